"""Opens a file of any kind as sheets of rows, and picks the one that is wanted."""

from collections.abc import Callable, Iterator
from pathlib import Path

from wargame_stats.errors import InputError, spelled
from wargame_stats.files import read_bytes, read_text
from wargame_stats.sheets.delimited import SEPARATORS, delimited_sheet
from wargame_stats.sheets.markup import BAR, CELL_TAG, html_rows, markdown_rows
from wargame_stats.sheets.rows import Row, Sheet
from wargame_stats.sheets.workbooks import is_workbook, workbook_sheets


def read_sheets(path: Path) -> Iterator[Sheet]:
    """Each sheet of a workbook; or each way in which a text could be split into cells, the likeliest first."""
    if is_workbook(path):
        yield from workbook_sheets(path, read_bytes(path))
        return
    text = read_text(path)
    if CELL_TAG.search(text):
        yield Sheet(html_rows(path, text))
    if sum(bool(BAR.search(line)) for line in text.split("\n")) > 1:
        yield Sheet(markdown_rows(text))
    for separator in [each for each in SEPARATORS if each in text] or ",":
        yield delimited_sheet(path, text, separator)


def best_sheet(path: Path, usual_name: str, merit: Callable[[Sheet], int]) -> list[Row]:
    """The rows of the split with most merit. Of a workbook, those of the sheet so named, or the only one with any."""
    sheets = list(read_sheets(path))
    if is_workbook(path) and len(sheets) > 1:
        named = [sheet for sheet in sheets if spelled(sheet.name) == usual_name]
        wanted = named or [sheet for sheet in sheets if merit(sheet)]
        if len(wanted) != 1:
            names = ", ".join(sheet.name for sheet in sheets)
            raise InputError(f"{path}: its sheets with data are: {names}. Name the right one '{usual_name}'.")
        sheets = wanted
    best = max(sheets, key=merit, default=Sheet([]))
    if best.fault:
        raise InputError(best.fault)
    return best.rows


def read_rows(path: Path, usual_sheet: str) -> list[Row]:
    """The rows of a grid with no header, such as a map, split so as to fill most cells. Comments are left out."""

    def filled(sheet: Sheet) -> int:
        return sum(len(row.texts) - 1 for row in sheet.rows if not row.is_comment)

    return [row for row in best_sheet(path, usual_sheet, filled) if not row.is_comment]
