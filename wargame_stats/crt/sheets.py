"""A file as a grid of text: CSV, TSV, Markdown, a pasted table, or one sheet of a workbook."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.errors import InputError
from wargame_stats.files import read_bytes, read_text, split_rows
from wargame_stats.workbooks import is_workbook, workbook_rows

MAX_CELLS, MAX_TEXT = 20_000, 200
"""Cells that hold anything, and the characters of one in the table itself."""
_RULER = re.compile(r"[\s|:+=-]*[-=]{2}[\s|:+=-]*")


class Cell(NamedTuple):
    text: str
    address: str
    """Such as `cell C5`."""


Grid = list[list[Cell]]


def read_grids(path: Path, sheet: str | None) -> Iterator[Grid]:
    """The ways in which the file splits into cells, the likeliest first. Empty rows and columns are gone."""
    if is_workbook(path):
        yield _tidy(path, workbook_rows(path, read_bytes(path), sheet))
        return
    if sheet is not None:
        raise InputError(f"sheet: {path} is not a workbook. Leave the sheet out.")
    text = read_text(path)
    lines = list(enumerate(text.split("\n"), 1))
    if sum("|" in line for _, line in lines) > 1:
        yield _tidy(path, _markdown_rows(lines))
    for separator in "\t;,":
        if separator in text:
            yield _tidy(path, split_rows(path, text, separator))
    lines = [(number, line) for number, line in lines if line.strip() and not _RULER.fullmatch(line)]
    if "\t" not in text:
        yield _tidy(path, _aligned_rows(lines))
    for gap in (r"\s{2,}", r"\s+"):
        if rows := _spaced_rows(lines, gap):
            yield _tidy(path, rows)


def _aligned_rows(lines: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    """Cut where every line of the table has a space, so that a blank cell keeps its place."""
    table = {
        number: line for number, line in lines if re.search(r"\S\s{2,}\S", line) or re.match(r"\s*\S*\d\S*\s*$", line)
    }
    ink = [
        "x" if any(letter != " " for letter in column) else " "
        for column in zip_longest(*table.values(), fillvalue=" ")
    ]
    cuts = [found.span() for found in re.finditer("x+(?: x+)*", "".join(ink))]
    cells = {number: [line[start:end] for start, end in cuts] for number, line in table.items()}
    if any(re.search(r"\S\s{2,}\S", cell) for row in cells.values() for cell in row):
        return []
    return [(number, cells.get(number, [line])) for number, line in lines]


def _spaced_rows(lines: list[tuple[int, str]], gap: str) -> list[tuple[int, list[str]]]:
    """Cut at the gaps. Nothing, unless all the rows have as many cells, since none could then be placed."""
    rows = []
    for number, line in lines:
        words = re.match(r"[^\d+<>≤≥=\u2010-\u2015\u2212-]*[^\W\d]\s+(?=\S*\d)", line.strip())  # such as "Die Roll"
        rest = re.split(gap, line.strip()[words.end() if words else 0 :])
        rows.append((number, [words[0], *rest] if words else rest))
    counts = [len(cells) for _, cells in rows if len(cells) > 2]
    return rows if len(set(counts[1:])) == 1 and counts[1] - counts[0] in (0, 1) else []


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _tidy(path: Path, rows: list[Any]) -> Grid:
    filled = [
        (line, {i: " ".join(text.split()) for i, text in enumerate(cells) if text.strip()}) for line, cells in rows
    ]
    filled = [(line, cells) for line, cells in filled if cells]
    columns = sorted({i for _, cells in filled for i in cells})
    if sum(len(cells) for _, cells in filled) > MAX_CELLS or len(filled) * len(columns) > 5 * MAX_CELLS:
        raise InputError(f"{path}: has more than the limit of {MAX_CELLS:,} cells. Save the table by itself.")
    letters = {i: column_letters(i) for i in columns}
    return [[Cell(cells.get(i, ""), f"cell {letters[i]}{line}") for i in columns] for line, cells in filled]


def _markdown_rows(lines: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    rows = []
    for number, line in lines:
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
        if not all(re.fullmatch(r"\s*(:?-+:?)?\s*", cell) for cell in cells) and not _RULER.fullmatch(line):
            rows.append((number, [_without_markup(cell[: 5 * MAX_TEXT].strip()) for cell in cells]))
    return rows


def _without_markup(text: str) -> str:
    text = re.sub(r"<br ?/?>", " ", re.sub(r"^#+ |</?(b|i|em|strong)>|<sup>\w*</sup>|\[\^\w+\]", "", text))
    for mark in ("**", "__", "*", "_", "`"):
        edge = re.escape(mark)
        text = re.sub(rf"(?<![\\\w]){edge}(?=[^\s*_])(.+?)(?<![\s\\]){edge}(?!\w)", r"\1", text)
    text = re.sub(r"\\([\\|*_`<>#+.-])", r"\1", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ")
