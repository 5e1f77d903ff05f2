"""CSV and its kin, read strictly, so that a lost quote cannot swallow rows."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import multimode

from wargame_stats.errors import InputError
from wargame_stats.sheets.rows import COMMENT, Sheet, filled_rows

SEPARATORS = "\t;,"
_UNPAIRED = "has a quote that is not closed, or stray. Close it, or remove it."


def delimited_sheet(path: Path, text: str, separator: str) -> Sheet:
    """The text split at one separator. With a broken quote it is at fault, and split as if it had no quotes."""
    try:
        rows = list(_split(path, _as_strict_csv(text, separator), separator))
        _check_line_breaks(path, rows, separator)
    except InputError as error:
        unquoted = (line.replace('"', "").split(separator) for line in text.split("\n"))
        return Sheet(filled_rows(enumerate(unquoted, 1)), fault=str(error))
    return Sheet(filled_rows(enumerate((cells for _, cells in rows), 1)))


def _as_strict_csv(text: str, separator: str) -> str:
    """Typed files have spaces after a closing quote, and cells that only begin with one, as `"Iron" Brigade` does."""
    text = re.sub(rf'(?m)" +(?={separator}|$)', '"', text)
    return re.sub(rf'(?m)(^|{separator}) *"([^"{separator}\n]+)"(?=[^"{separator}\n])', r"\1\2", text)


def _split(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it begins."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        # A cell may run over several lines, but a comment never does.
        is_comment = bool(COMMENT.match(line.lstrip()))
        row = [line] if is_comment else (f"{each}\n" for _, each in chain([(number, line)], lines))
        try:
            cells = next(csv.reader(row, delimiter=separator, skipinitialspace=True, strict=not is_comment))
        except csv.Error as error:
            is_long = "field limit" in str(error) and '"' not in line
            cause = f"is not CSV ({error}). Save it as CSV." if is_long else _UNPAIRED
            raise InputError(f"{path}, line {number}: {cause}") from None
        yield number, cells


def _check_line_breaks(path: Path, rows: list[tuple[int, list[str]]], separator: str) -> None:
    """Two stray quotes make one cell of the rows between them. That row then has separators enough for two."""
    usual = min(multimode(len(cells) for _, cells in rows if len(cells) > 1), default=1)
    for number, cells in rows:
        inner = [cell.count(separator) for cell in cells if "\n" in cell]
        if inner and sum(inner) + len(cells) - 1 >= max(2 * (min(usual, len(cells)) - 1), 1):
            raise InputError(
                f"{path}, line {number}: has a quote that runs on over what looks like another row. "
                "Close it on this line, or take the line break out of its cell."
            )
