"""A list under a header, such as units or a log of rolls. No row of data is ever passed over."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.sheets.rows import ERROR_VALUE, Row, Sheet
from wargame_stats.sheets.splitting import best_sheet

REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns that any list may have, and that are passed over."""
_NUMBER = re.compile(r"[-+]?\d[\d.,:/+ -]*")
_WORD = re.compile(r'[^\s,;|"]+')
_PROSE = re.compile(r"(\S+\s+){5}.*|.*[^\W\d][:.!]|[-=*_~\[(†].*[^\W\d]{2}.*|[-=*_~`]{3,}", re.DOTALL)
"""A sentence, a heading that is marked as one, or a ruled line."""


class Record(NamedTuple):
    """One row of a list."""

    place: str
    cells: dict[str, str]
    """Those that are filled, by their columns' known names."""


@dataclass(frozen=True)
class Columns:
    """What a kind of list may have in its header."""

    known: Sequence[str]
    aliases: Mapping[str, str] = field(default_factory=dict)
    keys: Sequence[str] = ()
    """Columns of which one is enough for a list. Without any, a header needs two known names."""
    allows_others: bool = False
    """Whether a column of another name is passed over."""
    is_key: Callable[[str], bool] = lambda _: False
    """Whether a text is plainly a value for one of the `keys`, and so no title."""

    def names(self, row: Row) -> list[str]:
        """A row's cells, as the names that they would be in a header."""
        return [self.aliases.get(name, name) for name in map(_as_name, row.cells)]

    def merit(self, row: Row) -> int:
        """How many known columns a row names, or 0 if it could not be a header."""
        named = set(self.names(row)) & set(self.known)
        is_comment = row.is_comment and _as_name(row.texts[0].lstrip("#")) in (*self.known, *self.aliases)
        return len(named) if (len(named) > 1 or named & set(self.keys)) and not is_comment else 0


class Header(NamedTuple):
    """The row that names the columns of one block of a list."""

    row: Row
    names: list[str]


@lru_cache(4096)
def _as_name(cell: str) -> str:
    return spelled(cell).replace("-", "_")


def read_records(path: Path, columns: Columns, usual_sheet: str) -> Iterator[Record]:
    """Each row of data. A list may come in blocks with a header each. Its mistakes are raised together, at the end."""

    def merit(sheet: Sheet) -> int:
        return max(map(columns.merit, sheet.rows), default=0)

    rows, mistakes = best_sheet(path, usual_sheet, merit), Mistakes()
    headers = _headers(rows, columns)
    if not headers:
        lacking = f"no column named {columns.keys[0]}" if columns.keys else "no header"
        example = ",".join(columns.keys[:1] or columns.known[:4])
        raise InputError(f"{path}: has {lacking}. Begin it with a line of column names, such as {example}.")
    rows = [row for row in rows if row.line in headers or not row.is_comment]
    header, values = None, _Values(rows, headers, columns)
    for before, row, after in zip([None, *rows], rows, [*rows[1:], None], strict=False):
        place = f"{path}, line {row.line}"
        with mistakes.noted():
            if row.line in headers:
                header = headers[row.line]
                _check_header(place, header, columns)
            elif columns.merit(row) and not _has_number(row):
                raise InputError(f"{place}: could be a header or a row. Give it the header's names, or reword it.")
            elif header is None:
                _check_title(place, row, headers[min(headers)], values)
            elif not _is_note(row, header, values, before, headers.get(after.line) if after else None):
                yield Record(place, _cells(place, row, header, columns))
            else:
                _check_heading(place, row, headers.get(after.line, header) if after else header, columns)
    mistakes.refuse()


def _headers(rows: Sequence[Row], columns: Columns) -> dict[int, Header]:
    """By line: the best, and any other row that is mostly names of columns."""
    merits = {row.line: merit for row in rows if (merit := columns.merit(row))}
    candidates = [row for row in rows if row.line in merits]
    if not candidates:
        return {}
    best = max(candidates, key=lambda row: (merits[row.line], not _has_number(row), len(row.texts)))
    familiar = {*columns.known, *REMARKS, *columns.names(best)} - {""}

    def is_header(row: Row) -> bool:
        mostly_names = 2 * sum(name in familiar for name in columns.names(row)) > len(row.texts)
        return row is best or (mostly_names and not _has_number(row))

    return {row.line: Header(row, columns.names(row)) for row in candidates if is_header(row)}


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row.cells))


def _check_header(place: str, header: Header, columns: Columns) -> None:
    """A misspelt name is noted and then mended, so that the rows under it can be checked too."""
    mistakes = Mistakes()
    for at, name in enumerate(list(header.names)):
        if name in columns.known and header.names.index(name) < at:
            mistakes.append(f"{place}: the column {name} stands twice. Remove one.")
        elif name and name not in (*columns.known, *REMARKS) and not columns.allows_others:
            mistakes.append(str(unknown(place, name, dict.fromkeys(columns.known))))
            header.names[at] = next(iter(get_close_matches(name, set(columns.known) - set(header.names), 1)), name)
    mistakes.refuse()


def _cells(place: str, row: Row, header: Header, columns: Columns) -> dict[str, str]:
    names = header.names + [""] * len(row.cells)
    is_torn = len(row.cells) > len(header.names) and any(cell.count('"') % 2 for cell in row.cells)
    if is_torn or any(cell and not name for name, cell in zip(names, row.cells, strict=False)):
        raise InputError(f"{place}: has a cell under no heading. Remove it, or quote a cell that has a separator.")
    if len(row.texts) == 1 and (not columns.keys or re.search(r"[,;\t|]\S", row.texts[0])):
        raise InputError(f"{place}: is all in one cell. Part its cells as the header does; or begin a note with a #.")
    cells = {name: cell for name, cell in zip(names, row.cells, strict=False) if cell and name in columns.known}
    is_short = len(row.texts) == 1 or len(row.cells) < len(header.names)
    words = _WORD.findall(" ".join(row.texts)) if is_short else []
    if not cells.keys() & set(columns.keys) and any(map(columns.is_key, [*row.texts, *words])):
        raise InputError(f"{place}: has no {columns.keys[0]}, but seems to give one in another column. Move it.")
    for name in (name for name, cell in cells.items() if ERROR_VALUE.fullmatch(cell)):
        raise InputError(f"{place}, {name}: {cells[name]} is a spreadsheet's error. Type the value again, as text.")
    return cells


class _Values:
    """What each column holds, by which a row of data is told from a title."""

    def __init__(self, rows: Sequence[Row], headers: Mapping[int, Header], columns: Columns) -> None:
        self.columns, names = columns, list[str]()
        self.lines: dict[tuple[str, str], set[int]] = defaultdict(set)
        """The lines on which a column holds a text. Any number is the text `0`."""
        for row in rows:
            if row.line in headers:
                names = headers[row.line].names
                continue
            for name, cell in zip(names, row.cells, strict=False):
                if cell and name in columns.known:
                    self.lines[name, _kind(cell)].add(row.line)

    def fit(self, row: Row, header: Header) -> bool:
        """Whether a row is like the others, as it is split or with another separator."""
        keys = [cell for name, cell in zip(header.names, row.cells, strict=False) if cell and name in self.columns.keys]
        if any(map(self.columns.is_key, keys)) or (keys and len(set(row.texts)) == len(header.row.texts) > 1):
            return True
        splits = [row.cells, *([re.split(r"[,;\t|]", row.texts[0]), row.texts[0].split()] * (len(row.texts) == 1))]
        return any(self._fit(row.line, cells, header, cells is not row.cells) for cells in splits)

    def _fit(self, line: int, cells: list[str], header: Header, is_guess: bool) -> bool:
        if is_guess and 2 * len(cells) <= len(header.names):
            return False
        pairs = [(name, _kind(cell)) for name, cell in zip(header.names, cells, strict=False) if cell]
        alike = sum(self._holds(name, kind, line) for name, kind in pairs)
        unlike = sum(kind != "0" and self._holds(name, "0", line) for name, kind in pairs)
        numbers = sum(kind == "0" for _, kind in pairs)
        return alike > unlike or (not is_guess and numbers + (2 * len(pairs) > len(header.names) > 3) > 1)

    def fill(self, row: Row, header: Header) -> bool:
        """Whether the words of a text, in any order, would do for half the columns."""
        words = _WORD.findall(row.texts[0])
        names = [name for name in header.names if name in self.columns.known]
        filled = sum(any(self._holds(name, _kind(word), row.line) for word in words) for name in names)
        has_numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words) > 1
        return any(map(self.columns.is_key, words)) or (has_numbers and 2 * filled >= len(names))

    def _holds(self, name: str, kind: str, other_than: int) -> bool:
        lines = self.lines.get((name, kind), set())
        return len(lines) > (other_than in lines)


def _kind(cell: str) -> str:
    return "0" if _NUMBER.fullmatch(cell.strip()) else spelled(cell)


def _check_title(place: str, row: Row, header: Header, values: _Values) -> None:
    if values.fit(row, header):
        raise InputError(
            f"{place}: looks like a row of the list, but stands above the header of line {header.row.line}. "
            "Move it below; or, if it is a title, begin it with a #."
        )


def _check_heading(place: str, row: Row, header: Header, columns: Columns) -> None:
    """A heading such as `Turn 5:` would be lost on rows that have no column for it."""
    for name in map(_as_name, re.findall(r"(\w+) \d+\b", row.texts[0])):
        if name in columns.known and name not in header.names and not columns.keys:
            raise InputError(f"{place}: gives the {name} in a heading, where it does nothing. Add a column {name}.")


def _is_note(row: Row, header: Header, values: _Values, before: Row | None, next_header: Header | None) -> bool:
    """Whether a row under a header is one text that could be no record: a sentence, or the next block's title."""
    text, is_merged = row.texts[0], len(row.texts) > 1
    name = "".join(header.names[row.cells.index(text) :][:1])
    if len(set(row.texts)) > 1 or _NUMBER.fullmatch(text) or values.fit(row, header) or values.fill(row, header):
        return False
    if name in values.columns.keys and not is_merged:  # a word there is a whole record, unless it is set apart
        return next_header is not None and before is not None and before.line < row.line - 1
    return next_header is not None or len(row.texts) > 2 or name in REMARKS or bool(_PROSE.fullmatch(text))
