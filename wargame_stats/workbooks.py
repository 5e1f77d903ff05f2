"""One sheet of an .xlsx workbook, as the text that a CSV file would hold."""

import re
import zipfile
from datetime import date, time, timedelta
from io import BytesIO
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError, look_up, spelled

MAX_AREA, MAX_UNPACKED = 500_000, 20_000_000


def is_workbook(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as .xlsx or .csv.")
    return suffix in (".xlsx", ".xlsm")


def workbook_rows(path: Path, content: bytes, sheet: str | None, usual: str = "") -> list[tuple[int, list[str]]]:
    """Of the sheet that is named; or else of the only one with data, or the one with the `usual` name."""
    values, formulas = _open_workbook(path, content)
    sheets = {spelled(each.title): each for each in values.worksheets if each.max_row > 1}
    sheet = usual if sheet is None and usual in sheets else sheet
    if sheet is None and len(sheets) != 1:
        names = ", ".join(each.title for each in sheets.values()) or "none"
        fix = f"Name the right one '{usual}'" if usual else "Choose one with --sheet"
        raise InputError(f"{path}: its sheets with data are: {names}. {fix}.")
    chosen = look_up(f"{path}, sheet", next(iter(sheets)) if sheet is None else sheet, sheets)
    if chosen.max_row * chosen.max_column > MAX_AREA:
        raise InputError(f"{path}: the sheet spans more than {MAX_AREA:,} cells. Copy the table to a new workbook.")
    rows = [[_shown(cell.value, cell.number_format) for cell in row] for row in chosen.iter_rows()]
    for row in formulas[chosen.title].iter_rows():
        for cell in row:
            stored = chosen[cell.coordinate] if cell.data_type == "f" else None
            if stored is not None and stored.value is None and stored.data_type == "n":
                raise InputError(f"{path}, cell {cell.coordinate}: is a formula with no saved value. Open and save it.")
    for merged in chosen.merged_cells.ranges:
        for row, column in merged.cells:
            rows[row - 1][column - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return list(enumerate(rows, 1))


def _open_workbook(path: Path, content: bytes) -> tuple[Any, Any]:
    """With the values of its formulas, and with the formulas."""
    import openpyxl
    from openpyxl.worksheet.cell_range import CellRange

    data = BytesIO(content)
    try:
        with zipfile.ZipFile(data) as parts:
            unpacked = sum(part.file_size for part in parts.infolist())
            # openpyxl makes an object for every cell of a merged or linked range.
            spans = re.findall(
                rb"""(?:mergeCell|hyperlink)\b[^<>]*?\bref=["']([^"']+)""",
                b"".join(map(parts.read, parts.namelist())) if unpacked <= MAX_UNPACKED else b"",
            )
        sizes = (CellRange(span.decode()).size for span in spans)
        if unpacked <= MAX_UNPACKED and sum(size["rows"] * size["columns"] for size in sizes) <= MAX_AREA // 10:
            return openpyxl.load_workbook(data, data_only=True), openpyxl.load_workbook(data)
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{path}: is not a workbook that can be read ({error}). Save it again as .xlsx.") from None
    raise InputError(f"{path}: is larger than the limit once unpacked. Copy the table to a new workbook.")


def _shown(value: Any, number_format: str) -> str:
    """A workbook's value as text, with times and dates as a CSV file would have them."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
    if isinstance(value, time):
        return f"{value.hour}:{value.minute:02d}:{value.second:02d}"
    if isinstance(value, date):
        return f"{value.month}/{value.day if 'd' in number_format.lower() else value.year % 100}/{value.year}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        if re.search(r'0"? ?\\?: ?\\?1', number_format):
            return f"{value:.10g}:1"
        sign = "+" if value > 0 and number_format.lstrip('\\"').startswith("+") else ""
        return f"{sign}{100 * value:.10g}%" if "%" in number_format else f"{sign}{value:.10g}"
    return "" if value is None else str(value)
