"""The sheets of an .xlsx workbook, with each cell as it is shown."""

import decimal
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError
from wargame_stats.sheets.rows import Sheet, filled_rows, raised

MAX_AREA, MAX_UNPACKED = 500_000, 20_000_000


def is_workbook(path: Path) -> bool:
    """By its ending. Other spreadsheets are refused."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as .xlsx or .csv.")
    return suffix in (".xlsx", ".xlsm")


def workbook_sheets(path: Path, content: bytes) -> list[Sheet]:
    """The sheets that hold anything. Formatting alone is nothing."""
    values, formulas = _open_workbook(path, content)
    sheets = [_sheet(path, each, formulas[each.title]) for each in values.worksheets]
    return [sheet for sheet in sheets if sheet.rows or sheet.fault]


def _sheet(path: Path, values: Any, formulas: Any) -> Sheet:
    # openpyxl's public walks would make every cell up to the furthest that is formatted.
    shown = {at: _shown(cell.value, cell.number_format) for at, cell in values._cells.items() if cell.value is not None}
    for merged in values.merged_cells.ranges:
        if text := shown.get((merged.min_row, merged.min_col)):
            shown |= dict.fromkeys(merged.cells, text)
    lines, width = sorted({row for row, _ in shown}), max((column for _, column in shown), default=0)
    if len(lines) * width > MAX_AREA:
        fault = f"{path}: the sheet spans more than {MAX_AREA:,} cells. Copy the table to a new workbook."
        return Sheet([], values.title, fault)
    rows = filled_rows((row, [shown.get((row, column), "") for column in range(1, width + 1)]) for row in lines)
    return Sheet(rows, values.title, next(_faults(path, values, formulas), ""))


def _faults(path: Path, values: Any, formulas: Any) -> Iterator[str]:
    for cell in formulas._cells.values():
        stored = values.cell(cell.row, cell.column) if cell.data_type == "f" else None
        if stored is not None and stored.value is None and stored.data_type == "n":
            yield f"{path}, cell {cell.coordinate}: is a formula with no saved value. Open and save it."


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
            return openpyxl.load_workbook(data, data_only=True, rich_text=True), openpyxl.load_workbook(data)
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
        return f"{value:.10g}" if number_format in ("General", "@") else _formatted(value, number_format)
    if isinstance(value, list):  # runs of text, each in its own font
        runs = zip(value, [*value[1:], ""], strict=True)
        return "".join(raised(str(run), str(after)) if _is_raised(run) else str(run) for run, after in runs)
    return str(value)


def _is_raised(run: Any) -> bool:
    return not isinstance(run, str) and run.font is not None and run.font.vertAlign == "superscript"


def _formatted(value: float, number_format: str) -> str:
    """A number as its format shows it."""
    from ssf import SSF

    # SSF wants literals in quotes, and drops whatever follows a leading General.
    quoted = re.sub(
        r'("[^"]*")|\\?(:\d*)|\\([^"])', lambda found: found[1] or f'"{found[2] or found[3]}"', number_format
    )
    with decimal.localcontext():  # which SSF sets
        try:
            return str(SSF(errors="raise", locale_support=False).format(f'""{quoted}', value))
        except ValueError:
            return f"{value:.10g} in the format {number_format}"
