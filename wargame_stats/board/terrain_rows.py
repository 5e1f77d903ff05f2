"""A map's terrain as rows of letters, from its text or from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import Grid, Layout
from wargame_stats.chance.rules import Array
from wargame_stats.errors import InputError, Mistakes, unknown
from wargame_stats.files import Row, read_rows

MAX_SIZE = 99


class Line(NamedTuple):
    place: str
    number: int
    letters: list[str]


class Rows(NamedTuple):
    lines: list[Line]
    first_column: int = 1
    numbered: bool = True
    framed: bool = True
    """Whether numbers or letters mark its whole extent, so that empty cells at its edges are not lost."""


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,2}", text))


def text_rows(lines: Sequence[tuple[str, str]]) -> Rows:
    found = []
    for place, text in lines:
        number, *letters = text.split()
        if not _is_number(number):
            raise InputError(
                f"{place}: starts with '{number}'. Start each line with its own row number, up to {MAX_SIZE}."
            )
        found.append(Line(place, int(number), letters))
    return Rows(found)


def sheet_rows(path: Path) -> Rows:
    """A cell a hex, as the map is seen. A title, a row of column numbers and a column of row numbers may frame it."""
    rows = read_rows(path, "map")
    top = next((i for i, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), len(rows))
    head = rows[top] if top < len(rows) and _is_head(rows[top]) else None
    body = rows[top + bool(head) :]
    filled = [i for row in body for i, cell in enumerate(row.cells) if cell]
    if not filled:
        raise InputError(f"{path}: has no grid. Give a row of cells for each row of hexes, with a letter in each.")
    left, right = min(filled), max(filled) + 1
    numbered = all(_is_number("".join(row.cells[left : left + 1])) for row in body)
    start, first_column = left + numbered, 1
    if head:
        numbers = {i: int(cell) for i, cell in enumerate(head.cells) if _is_number(cell)}
        start, right, first_column = min(numbers), max(right, max(numbers) + 1), numbers[min(numbers)]
        if start < left + numbered - 1 or start > left + numbered or numbers != _counted(start, right, first_column):
            raise InputError(f"{path}, line {head.line}: does not number the columns one by one, from left to right.")
    lines = [
        Line(f"{path}, line {row.line}", int(row.cells[left]) if numbered else number, _padded(row, right)[start:])
        for number, row in enumerate(body, 1)
    ]
    return Rows(lines, first_column, numbered, numbered and bool(head))


def _is_head(row: Row) -> bool:
    return all(map(_is_number, list(filter(None, row.cells))[1:]))


def _counted(start: int, stop: int, first: int) -> dict[int, int]:
    return {i: first + i - start for i in range(start, stop)}


def _padded(row: Row, width: int) -> list[str]:
    return (row.cells + [""] * width)[:width]


def laid_out(rows: Rows, letters: Mapping[str, str], layout: Layout | None, mistakes: Mistakes) -> tuple[Grid, Array]:
    """The grid, and each hex's terrain by name. An empty cell has the letter ""."""
    lines, lengths = rows.lines, [len(line.letters) for line in rows.lines]
    if "" in letters and not rows.framed:
        raise InputError(
            f"{lines[0].place}: with grid.blank, the map's edges cannot be seen. Number its rows and columns."
        )
    if not rows.numbered and layout and layout.northward:
        lines = [line._replace(number=len(lines) + 1 - line.number) for line in lines]
    width, by_number = Counter(lengths).most_common(1)[0][0], dict[int, list[str]]()
    if not 1 <= width <= MAX_SIZE + 1 - rows.first_column or len(lines) > MAX_SIZE + rows.numbered:
        raise InputError(
            f"{lines[0].place}: has {width} hexes, in {len(lines)} rows. Give from 1 to {MAX_SIZE} of each."
        )
    for line in lines:
        if line.number in by_number:
            raise InputError(f"{line.place}: starts with '{line.number}' again. Give each line its own row number.")
        by_number[line.number] = _terrain(line, width, letters, mistakes)
    numbers = range(min(by_number), max(by_number) + 1)
    if missing := [number for number in numbers if number not in by_number]:
        raise InputError(f"{lines[0].place}: row {missing[0]} is missing. Add it.")
    terrain = np.array([by_number[number] for number in numbers])
    if layout is None:
        return Grid(numbers.start, *terrain.shape), terrain.ravel()
    layout = layout._replace(northward=lines[0].number > lines[-1].number) if len(lines) > 1 else layout
    if layout.upright:
        return Grid(rows.first_column, width, len(numbers), numbers.start, layout), terrain.T.ravel()
    return Grid(numbers.start, len(numbers), width, rows.first_column, layout), terrain.ravel()


def _terrain(line: Line, width: int, letters: Mapping[str, str], mistakes: Mistakes) -> list[str]:
    """A hex that cannot be read is noted, and given the first terrain."""
    if len(line.letters) != width:
        mistakes.append(f"{line.place}: has {len(line.letters)} hexes. Give every row the same number, {width}.")
    for letter in dict.fromkeys(line.letters):
        place = f"{line.place}, hex {line.letters.index(letter) + 1} from the left"
        if letter == "" and letter not in letters:
            mistakes.append(f"{place}: has an empty cell. Fill it, or say what one means with grid.blank.")
        elif letter.casefold() not in letters:
            mistakes.append(str(unknown(place, letter, filter(None, letters))))
    first = next(iter(letters.values()))
    return ([letters.get(letter.casefold(), first) for letter in line.letters] + [first] * width)[:width]
