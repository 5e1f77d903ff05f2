"""Checksums of the tables and summaries in a folder. They are of the values, which a spreadsheet saves unchanged."""

import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.errors import InputError
from wargame_stats.outputs import as_text

FORMAT = 1
DIGITS, DECIMALS = 9, 6
"""The most of a fraction that count. A spreadsheet saves only those that it shows."""


def checksums_file(folder: Path, kind: str) -> Path:
    """Of the files that the command `kind` writes."""
    return folder / f"{kind}-checksums.json"


def with_checksums(files: Mapping[Path, bytes], kind: str) -> dict[Path, bytes]:
    """One more file, before the last, which stays the mark of a finished folder."""
    *others, last = files.items()
    marks = {path.name: _marks(path, content) for path, content in files.items() if path.suffix in (".csv", ".json")}
    kept = json.dumps({"format": FORMAT, "files": marks}, indent=2).encode()
    return dict([*others, (checksums_file(last[0].parent, kind), kept), last])


def check_files(folder: Path, kind: str, only: str | None = None) -> bool:
    """Refuse a file that differs from its checksums. False if the folder has none, as those of version 0.1 do not."""
    if not (path := checksums_file(folder, kind)).is_file():
        return False
    try:
        files = {name: dict(marks) for name, marks in json.loads(path.read_bytes())["files"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path, "it is not as it was written") from None
    for name, marks in files.items():
        if only in (None, name) and (file := folder / Path(name).name).is_file():
            compare(file, marks)
    return True


def compare(path: Path, wanted: Mapping[str, str]) -> None:
    """Refuse a file whose parts do not have these checksums. Columns that were added to a table are passed over."""
    try:
        found = _marks(path, path.read_bytes())
    except (OSError, ValueError) as error:
        raise damaged(path, error) from None
    for name, mark in wanted.items():
        if found.get(name) != mark:
            part = "column" if path.suffix == ".csv" else "entry"
            raise damaged(path, f"its {part} {name} has been edited or cut since it was written")


def damaged(path: Path, cause: object) -> InputError:
    """The error for a file that cannot be trusted."""
    fix = "Restore it, or write it again by giving its command with --resume."
    return InputError(f"{path}: is damaged ({str(cause).strip()}). {fix}")


def as_written(cell: Any) -> Any:
    """Without the apostrophe that kept it text in a spreadsheet."""
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and as_text(cell[1:]) == cell else cell


def column_marks(content: bytes) -> dict[str, str]:
    """A checksum for each column of a CSV file."""
    if not content.strip():
        return {}
    table = pd.read_csv(io.BytesIO(content), na_filter=False, low_memory=False)
    return {as_written(name): _column_mark(table[name]) for name in table}


def _marks(path: Path, content: bytes) -> dict[str, str]:
    if path.suffix == ".csv":
        return column_marks(content)
    return {name: _mark(json.dumps(value).encode()) for name, value in dict(json.loads(content)).items()}


def _column_mark(column: "pd.Series[Any]") -> str:
    codes, cells = pd.factorize(column)
    numbers = np.asarray(pd.to_numeric(cells.to_numpy(), errors="coerce"), np.float64)
    is_number = np.isfinite(numbers)
    numbers = np.where(is_number, numbers, 0)
    scale = 10 ** np.clip(DIGITS - 1 - np.floor(np.log10(np.maximum(np.abs(numbers), 1))), 0, DECIMALS)
    shown = np.round(numbers * scale) / scale + 0.0
    words = np.full(len(cells), "", object)
    words[~is_number] = [_word(cell) for cell in cells[~is_number]]
    return _mark(shown[codes].astype("<f8").tobytes() + "\n".join(words[codes]).encode())


def _word(cell: object) -> str:
    """A spreadsheet saves True as TRUE."""
    return str(cell).title() if str(cell) in ("TRUE", "FALSE") else as_written(str(cell))


def _mark(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
