"""Text, TOML and delimited files, as people save them."""

import csv
import io
import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.workbooks import is_workbook, workbook_rows

MAX_BYTES = 2_000_000
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns that any list may have, and that are passed over."""
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: is larger than the limit of {MAX_BYTES:,} bytes. Check that it is the right file.")
    return data


def read_text(path: Path) -> str:
    # A table of numbers looks like noise in any encoding, so the choice goes by order and not by looks.
    readings = from_bytes(read_bytes(path), cp_isolation=ENCODINGS, threshold=100)
    if not readings:
        raise InputError(f"{path}: is not text. Save it as UTF-8.")
    return "\n".join(str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding))).splitlines())


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}. Mend the TOML there.") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(f"{path}: has lists nested too deep, or a number too long, to be read. Mend it.") from None


def read_rows(path: Path, usual_sheet: str = "") -> list[Row]:
    """The rows that are not empty: of a workbook, or of a text split at the separator that fills most cells."""
    if is_workbook(path):
        rows = workbook_rows(path, read_bytes(path), None, usual_sheet)
        return [Row(line, [cell.strip() for cell in cells]) for line, cells in rows if "".join(cells).strip()]
    text = read_text(path)
    readings = [split_rows(path, text, separator) for separator in "\t;,"]
    return max(readings, key=lambda rows: sum(len(row.cells) - 1 for row in rows))


def split_rows(path: Path, text: str, separator: str) -> list[Row]:
    """Rows are numbered as a spreadsheet would number them."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [Row(line, [cell.strip() for cell in cells]) for line, cells in enumerate(reader, 1)]
    except csv.Error as error:
        raise InputError(f"{path}: is not CSV ({error}). Save it as CSV.") from None
    return [row for row in rows if any(row.cells)]


def read_records(
    path: Path, known: Sequence[str], aliases: Mapping[str, str] | None = None, usual_sheet: str = ""
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, and its filled cells by column. The header may stand under a title, and in any letter case."""
    rows, mistakes = read_rows(path, usual_sheet), Mistakes()
    keys = [[spelled(cell).replace("-", "_") for cell in row.cells] for row in rows]
    keys = [[(aliases or {}).get(name, name) for name in names] for names in keys]
    matches = [len(set(names) & set(known)) for names in keys]
    if max(matches, default=0) < 2:
        raise InputError(f"{path}: has no header. Begin it with a line of column names, such as {','.join(known[:4])}.")
    top = matches.index(max(matches))
    header = list(keys[top])
    for at, name in enumerate(keys[top]):
        with mistakes.noted():
            if name and name not in known and name not in REMARKS:
                header[at] = next(iter(get_close_matches(name, set(known) - set(header), 1)), name)  # to read on
                raise unknown(f"{path}, line {rows[top].line}", name, dict.fromkeys(known))
            if name and header.count(name) > 1:
                raise InputError(f"{path}, line {rows[top].line}: the column {name} stands twice. Remove one.")
    for row, names in zip(rows[top + 1 :], keys[top + 1 :], strict=True):
        place = f"{path}, line {row.line}"
        if any(cell and not (i < len(header) and header[i]) for i, cell in enumerate(row.cells)):
            mistakes.append(f"{place}: has a cell under no heading. Remove it, or quote a cell that has a separator.")
        elif names != keys[top]:
            yield place, {name: cell for name, cell in zip(header, row.cells, strict=False) if cell and name in known}
    mistakes.refuse()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None


def write_new(path: Path, content: bytes, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise InputError(f"{path}: already exists. Choose another name, or ask to overwrite it.")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def replace_together(contents: Mapping[Path, bytes]) -> None:
    """None is seen half written, or replaced until all are on the disk. The last is missing while others move in."""
    parts = {path: path.with_name(f".{path.name}.part") for path in contents}
    try:
        for path, part in parts.items():
            part.unlink(missing_ok=True)
            with part.open("xb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        if len(parts) > 1:
            list(parts)[-1].unlink(missing_ok=True)
        for path, part in parts.items():
            part.replace(path)
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)
