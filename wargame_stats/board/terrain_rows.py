"""A map's terrain as rows of letters, from its text or from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import USUAL, Grid, Layout
from wargame_stats.board.names import Style, are_doubled, letter_number
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import InputError, Mistakes, unknown
from wargame_stats.jit.rules import Array
from wargame_stats.sheets.records import REMARKS
from wargame_stats.sheets.rows import Row
from wargame_stats.sheets.splitting import read_rows

MAX_SIZE, MAX_PLAIN_SIZE = 200, 99
"""Hexes a side: of a map that has a layout of its own, and of one that has not."""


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
    lettered: str = ""
    """As in `Layout`."""
    doubled: bool = False
    """As in `Style`."""


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,3}", text))


def _count(label: str, doubled: bool = False) -> int | None:
    """Of a row's or a column's label, such as `03` or `C`."""
    if _is_number(label):
        return int(label)
    return letter_number(label, doubled) if re.fullmatch("[A-Za-z]{1,8}", label) else None


def _counts(labels: Sequence[str]) -> list[int | None]:
    doubled = are_doubled(labels)
    return [_count(label, doubled) for label in labels]


def _are_labels(cells: Sequence[str], letters: Mapping[str, str]) -> bool:
    """Whether cells count up or down one by one, and could not as well be terrain."""
    counts = [count for count in _counts(cells) if count is not None]
    if not 0 < len(counts) == len(cells) or len({*map(_is_number, cells)}) > 1:
        return False
    is_terrain = all(cell.casefold() in letters for cell in cells)
    if _is_number(cells[0]) and not is_terrain:
        return True  # their order is checked later, for a better message
    return not is_terrain and {later - earlier for earlier, later in pairwise(counts)} in ({1}, {-1})


def text_rows(lines: Sequence[tuple[str, str]], letters: Mapping[str, str], most: int = MAX_SIZE) -> Rows:
    """Each line has its row's number and then its hexes. A line of the columns' numbers or letters may stand first."""
    split = [(place, text.split()) for place, text in lines]
    head = split[0][1] if len(split) > 1 else []
    counts = _counts(head)
    is_head = len(head) > 1 and len(head) == len(split[1][1]) - 1 and counts == list(range(1, len(head) + 1))
    body = [(place, words) for place, words in split if not (is_head and words == head)]
    lettered_rows = not _is_number(body[0][1][0]) and _are_labels([words[0] for _, words in body], letters)
    found, doubled = [], are_doubled([words[0] for _, words in body] + head * is_head)
    for place, (number, *hexes) in body:
        if not (lettered_rows or _is_number(number)):
            raise InputError(f"{place}: starts with '{number}'. Start each line with its own row number, up to {most}.")
        is_run_together = (
            len(hexes) == 1 and hexes[0].casefold() not in letters and {*hexes[0].casefold()} <= {*letters}
        )
        found.append(Line(place, _count(number, doubled) or 0, list(hexes[0]) if is_run_together else hexes))
    lettered = "rows" if lettered_rows else "columns" * (is_head and not _is_number(head[0]))
    return Rows(found, lettered=lettered, doubled=doubled)


def sheet_rows(path: Path, letters: Mapping[str, str]) -> Rows:
    """A cell a hex, as the map is seen. Titles, notes, and the labels of the columns and the rows may frame it."""
    rows = read_rows(path, "map")
    width = max((sum(cell.casefold() in letters for cell in row.cells if cell) for row in rows), default=0)
    inside = [i for i, row in enumerate(rows) if not _is_remark(row, letters, width)]
    rows = rows[inside[0] : inside[-1] + 1] if inside else []
    notes = [
        i for row in rows[:1] for i, cell in enumerate(row.cells) if i and cell.casefold() in {*REMARKS} - {*letters}
    ]
    rows = [row._replace(cells=row.cells[: min(notes, default=None)]) for row in rows]
    labels = _column_labels(rows[0], letters) if rows else {}
    body = [row for row in rows if not (labels and _column_labels(row, letters) == labels)]
    filled = [i for row in body for i, cell in enumerate(row.cells) if cell]
    if not filled:
        raise InputError(f"{path}: has no grid. Give a row of cells for each row of hexes, with a letter in each.")
    left, right = min(filled), max(filled) + 1
    firsts = [_padded(row, right)[left] for row in body]
    numbered = _are_labels(firsts, letters) or min(labels, default=0) > left
    doubled = are_doubled([*labels.values(), *firsts * numbered])
    for row, first in zip(body, firsts, strict=True) if numbered else ():
        if _count(first, doubled) is None:
            raise InputError(f"{path}, line {row.line}: starts with '{first}'. Start each row with its own number.")
    right -= numbered and right - left > 2 and firsts == [_padded(row, right)[-1] for row in body]
    start, first_column = left + numbered, 1
    if labels:
        numbers = {i: _count(label, doubled) for i, label in labels.items()}
        start, right, first_column = min(numbers), max(right, max(numbers) + 1), numbers[min(numbers)] or 0
        if start < left + numbered - 1 or start > left + numbered or numbers != _counted(start, right, first_column):
            raise InputError(
                f"{path}, line {rows[0].line}: does not number the columns one by one, from left to right."
            )
    lines = [
        Line(
            f"{path}, line {row.line}",
            (_count(first, doubled) or 0) if numbered else number,
            _padded(row, right)[start:],
        )
        for number, (row, first) in enumerate(zip(body, firsts, strict=True), 1)
    ]
    lettered = "columns" if labels and not _is_number(labels[start]) else "rows" * (numbered and firsts[0].isalpha())
    return Rows(lines, first_column, numbered, numbered and bool(labels), lettered, doubled)


def _is_remark(row: Row, letters: Mapping[str, str], width: int) -> bool:
    """Whether a row above or below the grid is plainly a title or a note: it has words, but no hex and no label."""
    texts = [cell for cell in row.cells if cell]
    if any(letters.get(cell.casefold()) for cell in texts) or _column_labels(row, letters):
        return False
    if len(texts) >= width:  # a merged cell; or else a row of a terrain that is unknown
        return len(set(texts)) == 1 and len(texts[0].split()) > 1
    return len(texts[0]) > 2 or (len(texts) == 1 and not _is_number(texts[0]))


def _column_labels(row: Row, letters: Mapping[str, str]) -> dict[int, str]:
    """By their places in a row that heads the columns, which may have a word in its corner. Otherwise none."""
    cells = {i: cell for i, cell in enumerate(row.cells) if cell}
    if not cells or (len(cells) > 1 and _are_labels(list(cells.values()), letters)):
        return cells
    corner, *others = cells
    rest = {i: cells[i] for i in others}
    is_corner = _count(cells[corner]) is None or len(cells[corner]) > 1
    if is_corner and not _is_number(cells[corner]) and _are_labels(list(rest.values()), letters):
        return rest
    counts = _counts(list(cells.values()))
    return cells if corner > 0 and len(cells) > 1 and counts == list(range(1, len(cells) + 1)) else {}


def _counted(start: int, stop: int, first: int) -> dict[int, int]:
    return {i: first + i - start for i in range(start, stop)}


def rows_out_of_order(rows: Rows) -> Iterator[Diagnostic]:
    """Their order says which way is north, so one that has been moved leaves that in doubt."""
    numbers = [line.number for line in rows.lines]
    if numbers not in (sorted(numbers), sorted(numbers, reverse=True)):
        before, line = next((one, other) for one, other in pairwise(rows.lines) if abs(one.number - other.number) > 1)
        text = f"row {line.number} follows row {before.number}. Put the rows in order, with the north at the top."
        yield Diagnostic("map.rows", f"{line.place}: {text}", Severity.SLIP)


def _padded(row: Row, width: int) -> list[str]:
    return (row.cells + [""] * width)[:width]


def laid_out(rows: Rows, letters: Mapping[str, str], layout: Layout | None, mistakes: Mistakes) -> tuple[Grid, Array]:
    """The grid, and each hex's terrain by name. An empty cell has the letter "", and a hole the terrain ""."""
    lines, lengths = rows.lines, [len(line.letters) for line in rows.lines]
    if "" in letters and not rows.framed:
        raise InputError(
            f"{lines[0].place}: with grid.blank, the map's edges cannot be seen. Number its rows and columns."
        )
    if not rows.numbered and layout and layout.northward:
        lines = [line._replace(number=len(lines) + 1 - line.number) for line in lines]
    width, by_number = Counter(lengths).most_common(1)[0][0], dict[int, list[str]]()
    most = MAX_SIZE if layout else MAX_PLAIN_SIZE
    if not 1 <= width <= most or len(lines) > most + (not layout):  # those may begin with a row 0
        raise InputError(f"{lines[0].place}: has {width} hexes, in {len(lines)} rows. Give from 1 to {most} of each.")
    for line in lines:
        if not layout and line.number > most:
            raise InputError(f"{line.place}: starts with '{line.number}'. Give row numbers up to {most}.")
        if line.number in by_number:
            raise InputError(f"{line.place}: starts with '{line.number}' again. Give each line its own row number.")
        by_number[line.number] = _terrain(line, width, letters, mistakes)
    numbers = range(min(by_number), max(by_number) + 1)
    if missing := [number for number in numbers if number not in by_number]:
        raise InputError(f"{lines[0].place}: row {missing[0]} is missing. Add it.")
    terrain = np.array([by_number[number] for number in numbers])
    if layout is None:
        layout = USUAL._replace(lettered=rows.lettered)
        return Grid(numbers.start, len(numbers), width, 1, layout, style=Style(doubled=rows.doubled)), terrain.ravel()
    layout = layout._replace(lettered=rows.lettered)
    if len(lines) > 1:
        falls = sum(np.sign(one.number - other.number) for one, other in pairwise(lines))
        layout = layout._replace(northward=bool((falls or lines[0].number - lines[-1].number) > 0))
    if not (terrain != "").any():
        raise InputError(f"{lines[0].place}: every hex of the map is left out. Give some a terrain.")
    grid, terrain = gridded(terrain, numbers.start, rows.first_column, layout)
    return replace(grid, style=grid.style._replace(doubled=rows.doubled)), terrain


def gridded(terrain: Array, first_row: int, first_column: int, layout: Layout) -> tuple[Grid, Array]:
    """From the terrain by printed row and column, to the grid and the terrain by index."""
    last_row, last_column = first_row + len(terrain) - 1, first_column + terrain.shape[1] - 1
    style = Style(3, 3) if (last_row if layout.column_first else last_column) > MAX_PLAIN_SIZE else Style()
    if layout.upright:
        terrain, first_row, first_column = terrain.T, first_column, first_row
    holes = frozenset(np.flatnonzero(terrain == "").tolist())
    return Grid(first_row, len(terrain), terrain.shape[1], first_column, layout, holes, style), terrain.ravel()


def _terrain(line: Line, width: int, letters: Mapping[str, str], mistakes: Mistakes) -> list[str]:
    """A hex that cannot be read is noted, and given the first terrain."""
    if len(line.letters) != width:
        hole = next((f" Where there is no hex, write {each}." for each in letters if each and not letters[each]), "")
        mistakes.append(f"{line.place}: has {len(line.letters)} hexes. Give every row the same number, {width}.{hole}")
    for letter in dict.fromkeys(line.letters):
        place = f"{line.place}, hex {line.letters.index(letter) + 1} from the left"
        if letter == "" and letter not in letters:
            mistakes.append(f"{place}: has an empty cell. Fill it, or say what one means with grid.blank.")
        elif letter.casefold() not in letters:
            mistakes.append(str(unknown(place, letter, filter(None, letters))))
    first = next(iter(letters.values()))
    return ([letters.get(letter.casefold(), first) for letter in line.letters] + [first] * width)[:width]
