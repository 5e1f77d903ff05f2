"""The rows of a list that version 0.1 played. A run which it stored must open with those, whatever it left out."""

import csv
from pathlib import Path

from wargame_stats.errors import InputError
from wargame_stats.files import read_text
from wargame_stats.sheets.delimited import SEPARATORS
from wargame_stats.sheets.records import Columns, Record, read_records
from wargame_stats.sheets.rows import Row, filled_rows
from wargame_stats.sheets.splitting import best_sheet
from wargame_stats.sheets.workbooks import is_workbook


def records_as_played(path: Path, columns: Columns, usual_sheet: str) -> tuple[list[Record], str]:
    """The records under the header with most known names; and, if the file holds others, a warning."""
    rows = _rows(path, columns, usual_sheet)
    top = max(range(len(rows)), key=lambda at: columns.merit(rows[at]))
    header, played = columns.names(rows[top]), []
    for row in (row for row in rows[top + 1 :] if columns.names(row) != header):
        cells = {name: cell for name, cell in zip(header, row.cells, strict=False) if cell and name in columns.known}
        played.append(Record(f"{path}, line {row.line}", cells))
    warning = f"{path}: these games were played with {len(played)} of its rows, which is not what it means."
    try:
        meant = [each.cells for each in read_records(path, columns, usual_sheet)]
    except InputError as error:
        return played, f"{warning} Make the run again, once this is mended: {error}"
    return played, f"{warning} Make the run again." * (meant != [each.cells for each in played])


def _rows(path: Path, columns: Columns, usual_sheet: str) -> list[Row]:
    if is_workbook(path):
        return best_sheet(path, usual_sheet, lambda sheet: max(map(columns.merit, sheet.rows), default=0))
    lines = read_text(path).splitlines(keepends=True)
    splits = [filled_rows(enumerate(csv.reader(lines, delimiter=x, skipinitialspace=True), 1)) for x in SEPARATORS]
    return max(splits, key=lambda rows: sum(len(row.cells) - 1 for row in rows))
