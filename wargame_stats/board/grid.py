"""Hex geometry. A hex has a printed number, and an index into the arrays.

The arrays hold the map as `rows` of hexes that touch side by side, with a `column` along each. A `Layout` says how
those lie on the printed map, where they may be its columns.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array, Record, Values, rule

OFF_MAP = -1
SIDES = 6
# Row and axial steps, anticlockwise from the east, so that opposite sides are 3 apart.
_STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))
_LETTERED = re.compile("([A-Ca-c]?[A-Za-z])-?([0-9]{1,2})")

PLACE = [("row", "i2"), ("axial", "i2")]


def letter_number(letters: str) -> int:
    """As a spreadsheet counts its columns: A is 1, and AA is 27."""
    return sum(26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(reversed(letters.upper())))


class Layout(NamedTuple):
    """By default hexes stand in rows that count up to the north, and are numbered row then column."""

    upright: bool = False
    """The hexes stand in columns, with flat tops."""
    column_first: bool = False
    """In a hex's number."""
    northward: bool = True
    """Whether the printed rows count up to the north."""
    odd_shifted: bool = False
    """Whether the odd rows sit half a hex to the east of the even; or if upright, the odd columns to the south."""
    lettered: str = ""
    """`columns` or `rows`, if the map heads those A, B, C. A hex may then be given as `B3`."""


USUAL = Layout()


@dataclass(frozen=True)
class Grid:
    first_row: int
    rows: int
    columns: int
    first_column: int = 1
    layout: Layout = USUAL

    def __len__(self) -> int:
        return self.rows * self.columns

    @cached_property
    def row(self) -> Array:
        return np.arange(len(self)) // self.columns + self.first_row

    @cached_property
    def column(self) -> Array:
        return np.arange(len(self)) % self.columns + self.first_column

    @cached_property
    def axial(self) -> Array:
        """The column, counted along a straight line of hexes and not a zigzag."""
        return np.asarray(self.column - self._skew(self.row))

    def _skew(self, row: Array) -> Array:
        odd_ahead = self.layout.odd_shifted != (self.layout.upright and self.layout.northward)
        return np.asarray((row + (not odd_ahead)) // 2)

    @cached_property
    def printed(self) -> tuple[Array, Array]:
        """Each hex's row and column on the printed map."""
        return (self.column, self.row) if self.layout.upright else (self.row, self.column)

    @property
    def northing(self) -> Array:
        """From 0 on the south edge to 1 on the north."""
        count = np.arange(len(self))
        share = count % self.columns / self.columns if self.layout.upright else count / len(self)
        return np.asarray(share if self.layout.northward else 1 - share)

    @cached_property
    def neighbours(self) -> Array:
        """The six hexes around each, or `OFF_MAP`."""
        north, east = np.array(_STEPS).T
        row = self.row[:, None] + north
        return self._index(row, self.axial[:, None] + east + self._skew(row))

    def _index(self, row: Values, column: Values) -> Array:
        row, column = row - self.first_row, column - self.first_column
        inside = (row >= 0) & (row < self.rows) & (column >= 0) & (column < self.columns)
        return np.where(inside, row * self.columns + column, OFF_MAP)

    @property
    def _order(self) -> int:
        """1 if a number begins with the arrays' row, and otherwise -1."""
        return 1 if self.layout.upright == self.layout.column_first else -1

    def number(self, index: int) -> str:
        row, column = divmod(int(index), self.columns)
        return "{:02d}{:02d}".format(*(row + self.first_row, column + self.first_column)[:: self._order])

    def is_number(self, text: str) -> bool:
        """Whether a word is meant for a hex, and not for a name."""
        return bool(text.isdigit() or (self.layout.lettered and _LETTERED.fullmatch(text)))

    def index(self, number: str, place: str) -> int:
        typed = number
        if self.layout.lettered and (parts := _LETTERED.fullmatch(number)):
            is_first = (self.layout.lettered == "columns") == self.layout.column_first
            number = "{:02d}{:02d}".format(*(letter_number(parts[1]), int(parts[2]))[:: 1 if is_first else -1])
        # A spreadsheet drops the leading zero of 0613.
        if not re.fullmatch("[0-9]{3,4}", number):
            order = "column and row" if self.layout.column_first else "row and column"
            example = self.number(len(self) // 2)
            raise InputError(f"{place}: '{number}' is not a hex number. Give its {order}, such as {example}.")
        index = int(self._index(*divmod(int(number), 100)[:: self._order]))
        if index == OFF_MAP:
            corners = f"{self.number(0)} to {self.number(len(self) - 1)}"
            raise InputError(f"{place}: hex {typed} is off the map. Give one from {corners}.")
        return index

    def indexes(self, text: str, place: str) -> list[int]:
        """Hexes listed one by one, or as spans along a row or a column: `2541 4832..4839 1001..4801`."""
        found: dict[int, None] = {}
        for item in dict.fromkeys(
            "..".join(map(str.strip, text.replace(",", " ").replace(";", " ").split(".."))).split()
        ):
            start, _, end = item.partition("..")
            low, high = sorted((self.index(start, place), self.index(end or start, place)))
            along_row = self.row[low] == self.row[high]
            if not along_row and self.column[low] != self.column[high]:
                raise InputError(f"{place}: {item} runs along neither a row nor a column. Split it into spans that do.")
            found |= dict.fromkeys(range(low, high + 1, 1 if along_row else self.columns))
        return list(found)

    def side(self, here: int, there: int, place: str) -> int:
        """Which side of `here` faces `there`."""
        around = self.neighbours[here].tolist()
        if there not in around:
            raise InputError(f"{place}: {self.number(here)} and {self.number(there)} do not touch. Give hexes that do.")
        return int(around.index(there))


@rule
def opposite(side: int) -> int:
    return side + 3 if side < 3 else side - 3


@rule
def hexes_apart(one: Record, other: Record) -> Values:
    """The distance between two records with the fields of `PLACE`."""
    rows, along = one.row - other.row, one.axial - other.axial
    return (np.abs(rows) + np.abs(along) + np.abs(rows + along)) // 2
