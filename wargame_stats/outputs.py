"""What every file that is written owes its user: it replaces no input, and as CSV it opens rightly in a spreadsheet."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wargame_stats.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_NUMBER = re.compile(r"[+-]?[\d.]+")
_FORMULA_OR_DATE = re.compile(r"\s*[=+@-].*|\d+([-:/]\d+){1,2}", re.DOTALL)


def spare_inputs(outputs: Iterable[Path], inputs: Iterable[str | Path]) -> None:
    """Refuse to write a file that was read for it, under any spelling of its path or through any link."""
    read = [each for each in inputs if os.path.exists(each)]  # noqa: PTH110 (this never raises)
    for path in outputs:
        real = Path(os.path.realpath(path))  # a folder on the way may not have been made yet
        for source in read if os.path.exists(real) else ():  # noqa: PTH110
            if real.samefile(source):
                alias = "" if Path(source).absolute() == path.absolute() else f" (it is {source})"
                raise InputError(f"{path}: is an input{alias}, and would be written over. Choose another place.")


def as_text(cell: Any) -> Any:
    """With an apostrophe before text that a spreadsheet would take for a formula, a date or a time."""
    is_changed = isinstance(cell, str) and _FORMULA_OR_DATE.fullmatch(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_changed else cell


def csv_text(table: "pd.DataFrame") -> str:
    """A table as CSV whose text stays text in a spreadsheet."""
    words = table.select_dtypes(exclude=["number", "bool"]).map(as_text)
    return table.assign(**dict(words.items())).rename(columns=as_text).to_csv(index=False, lineterminator="\n")  # type: ignore[arg-type]


def csv_bytes(text: str) -> bytes:
    """Excel needs a byte-order mark to read UTF-8. Plain ASCII goes without, since a mark trips some programs."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
