"""A table's file as grids of cells, each cell with its address."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wargame_stats.crt.labels import looks_like_label
from wargame_stats.crt.pasted import pasted_sheets
from wargame_stats.errors import InputError
from wargame_stats.files import read_text
from wargame_stats.sheets.rows import Sheet, column_letters
from wargame_stats.sheets.splitting import read_sheets
from wargame_stats.sheets.workbooks import is_workbook

MAX_CELLS, MAX_TEXT = 20_000, 200
"""Cells that hold anything, and the characters of one in the table itself."""


class Cell(NamedTuple):
    """One cell of a grid."""

    text: str
    line: int
    column: int
    is_missing: bool = False
    """Its row ended before it, where a blank cell would have had a separator."""
    halves: tuple[str, ...] = ()
    """The two cells that it joins, in a table of paired columns."""

    @property
    def address(self) -> str:
        """Such as `cell C5`."""
        return f"cell {column_letters(self.column)}{self.line}"


Grid = list[list[Cell]]


def table_sheets(path: Path) -> Iterator[Sheet]:
    """The sheets of a workbook; or the ways to split a text into cells, of which spaces are the last."""
    yield from read_sheets(path)
    if not is_workbook(path):
        yield from pasted_sheets(path, read_text(path))


def read_grids(path: Path) -> Iterator[Grid]:
    """Those of the file's sheets that could be read whole."""
    return (grid_of(path, sheet) for sheet in table_sheets(path) if not sheet.fault)


def grid_of(path: Path, sheet: Sheet) -> Grid:
    """Rows of equal length, without the columns that are empty."""
    columns = sorted({i for row in sheet.rows for i, text in enumerate(row.cells) if text})
    if sum(len(row.texts) for row in sheet.rows) > MAX_CELLS or len(sheet.rows) * len(columns) > 5 * MAX_CELLS:
        raise InputError(f"{path}: has more than the limit of {MAX_CELLS:,} cells. Save the table by itself.")
    return [
        [Cell(" ".join("".join(cells[i : i + 1]).split()), line, i, i >= len(cells)) for i in columns]
        for line, cells in sheet.rows
    ]


def texts_of(row: Sequence[Cell]) -> list[str]:
    """The texts of the cells that have any."""
    return [cell.text for cell in row if cell.text]


def is_caption(row: Sequence[Cell]) -> bool:
    """Whether a row is one text, alone or merged across, that is no label."""
    texts = set(texts_of(row))
    return len(texts) == 1 and not looks_like_label(texts.pop())


def transposed(grid: Grid) -> Grid:
    """With rows for columns, and without the captions."""
    columns = zip(*(row for row in grid if not is_caption(row)), strict=True)
    return [list(column) for column in columns if texts_of(column)]
