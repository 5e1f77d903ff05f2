"""Hex geometry. A hex has a printed number, and an index into the arrays.

The arrays hold the map as `rows` of hexes that touch side by side, with a `column` along each. A `Layout` says how
those lie on the printed map, where they may be its columns. The arrays are always a rectangle, in which a ragged map
has `holes`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame_stats.board.names import LETTERED, Style, key_of, letter_number
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array, Record, Values, rule

OFF_MAP = -1
SIDES = 6
# Row and axial steps, anticlockwise from the east, so that opposite sides are 3 apart.
STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))

PLACE = [("row", "i2"), ("axial", "i2")]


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


USUAL, FOUR_DIGITS = Layout(), Style()


@dataclass(frozen=True)
class Grid:
    first_row: int
    rows: int
    columns: int
    first_column: int = 1
    layout: Layout = USUAL
    holes: frozenset[int] = frozenset()
    """The indexes that stand for no hex."""
    style: Style = FOUR_DIGITS
    labels: tuple[str, ...] = ()
    """By index, the hexes' names, if they do not follow from their rows and columns."""
    aliases: tuple[str, ...] = ()
    """By index, other names that are understood."""

    def __len__(self) -> int:
        return self.rows * self.columns

    @cached_property
    def present(self) -> Array:
        """Whether each index stands for a hex."""
        return ~np.isin(np.arange(len(self)), list(self.holes))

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
        north, east = np.array(STEPS).T
        row = self.row[:, None] + north
        around = self._index(row, self.axial[:, None] + east + self._skew(row))
        return np.where(self.present[:, None] & self.present[around], around, OFF_MAP)

    def _index(self, row: Values, column: Values) -> Array:
        row, column = row - self.first_row, column - self.first_column
        inside = (row >= 0) & (row < self.rows) & (column >= 0) & (column < self.columns)
        return np.where(inside, row * self.columns + column, OFF_MAP)

    @property
    def _order(self) -> int:
        """1 if a number begins with the arrays' row, and otherwise -1."""
        return 1 if self.layout.upright == self.layout.column_first else -1

    @property
    def _letter_order(self) -> int:
        """1 if letters count the arrays' rows, and otherwise -1."""
        if not self.layout.lettered:
            return self._order
        return 1 if self.layout.upright == (self.layout.lettered == "columns") else -1

    def counts(self, index: int) -> tuple[int, ...]:
        """The two parts of a hex's plain number, by which hexes are put in order whatever their names."""
        row, column = divmod(int(index), self.columns)
        return (row + self.first_row, column + self.first_column)[:: self._order]

    def number(self, index: int) -> str:
        """A hex's name, as results give it. That of a hole is like no other."""
        if self.labels:
            return self.labels[index] or f"#{index}"
        row, column = divmod(int(index), self.columns)
        order = self._order if self.style.first else self._letter_order
        return self.style.name(*(row + self.first_row, column + self.first_column)[::order])

    @property
    def has_names(self) -> bool:
        """Whether its style can write the first hex and the last so that they are read back."""
        is_from_zero = not self.style.first and not (self.first_row, self.first_column)[:: self._letter_order][0]
        return not is_from_zero and all(self._readings(self.number(here))[:1] == [here] for here in (0, len(self) - 1))

    @cached_property
    def _listed(self) -> dict[str, int]:
        return {key_of(name): here for names in (self.aliases, self.labels) for here, name in enumerate(names) if name}

    @property
    def _has_letters(self) -> bool:
        return bool(self.layout.lettered or not self.style.first)

    def is_number(self, text: str) -> bool:
        """Whether a word is meant for a hex, and not for a name."""
        return bool(text.isdigit() or ((self._has_letters or self._listed) and LETTERED.fullmatch(text)))

    def _readings(self, name: str) -> list[int]:
        """The indexes that a name could stand for, whether or not they are on the map."""
        if self._listed and key_of(name) in self._listed:
            return [self._listed[key_of(name)]]
        if self.labels:
            return [OFF_MAP] * self.is_number(name.replace(".", ""))
        if digits := self.style.digits(name):
            counts = [digits[:: self._order]]
        elif self._has_letters and (parts := LETTERED.fullmatch(name)):
            letter = letter_number(parts[1], self.style.doubled)
            counts = [(letter, int(parts[2]))[:: self._letter_order]] if letter else []
        else:
            counts = [each[:: self._order] for each in self.style.dotted(name)]
        return [int(self._index(*each)) for each in counts]

    def _cell(self, name: str, place: str) -> int:
        """The index for a name, which may be that of a hole."""
        readings = self._readings(name)
        inside = [here for here in readings if here != OFF_MAP]
        if len(inside) == 1:
            return inside[0]
        if inside:
            either = " or ".join(map(self.number, inside))
            raise InputError(f"{place}: '{name}' could be {either}. Give it in full, and in a spreadsheet as text.")
        hexes = np.flatnonzero(self.present)
        if not readings:
            order = "column and row" if self.layout.column_first else "row and column"
            example = self.number(hexes[len(hexes) // 2])
            raise InputError(f"{place}: '{name}' is not a hex number. Give its {order}, such as {example}.")
        corners = f"{self.number(hexes[0])} to {self.number(hexes[-1])}"
        raise InputError(f"{place}: hex {name} is off the map. Give one from {corners}.")

    def index(self, number: str, place: str) -> int:
        index = self._cell(number, place)
        if index in self.holes:
            raise InputError(f"{place}: hex {number} is off the map, which leaves it out. Give another, or add it.")
        return index

    def indexes(self, text: str, place: str) -> list[int]:
        """Hexes listed one by one, or as spans along a row or a column: `2541 4832..4839 1001..4801`."""
        found: dict[int, None] = {}
        for item in dict.fromkeys(
            "..".join(map(str.strip, text.replace(",", " ").replace(";", " ").split(".."))).split()
        ):
            start, _, end = item.partition("..")
            found |= dict.fromkeys(self._span(start, end, place) if end else [self.index(start, place)])
        return list(found)

    def _span(self, start: str, end: str, place: str) -> list[int]:
        """It passes over holes."""
        low, high = sorted((self._cell(start, place), self._cell(end, place)))
        along_row = self.row[low] == self.row[high]
        if not along_row and self.column[low] != self.column[high]:
            raise InputError(
                f"{place}: {start}..{end} runs along neither a row nor a column. Split it into spans that do."
            )
        hexes = [here for here in range(low, high + 1, 1 if along_row else self.columns) if here not in self.holes]
        if not hexes:
            raise InputError(f"{place}: all of {start}..{end} is off the map, which leaves it out. Give other hexes.")
        return hexes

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
