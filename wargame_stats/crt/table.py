"""A combat table as it is printed: its columns' labels, and in each column the result of each roll."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

from wargame_stats.crt.labels import Kind, Span
from wargame_stats.errors import InputError

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the charts inside the package; a checkout keeps them beside it.
BUILT_IN = _PACKAGE / "crt_tables" if (_PACKAGE / "crt_tables").is_dir() else _PACKAGE.parent / "crt_tables"


class RollFault(InputError):
    """A roll with two results or none. It spoils only the answers that need it."""


class Finding(NamedTuple):
    """Something that looks wrong with a table."""

    kind: str
    message: str
    cells: tuple[tuple[int, int], ...] = ()
    """Rows and columns in the grid of results as it was saved, from 1. The likeliest culprit is first."""
    provisional: bool = False
    """It rests on guessed meanings, there being no legend."""


class Entry(NamedTuple):
    rolls: Span
    result: str
    cell: tuple[int, int]
    """Its row and column in the grid of results as it was saved, counted from 1."""
    address: str
    halves: tuple[str, ...] = ()
    """In a table of paired columns, the two cells that its result joins."""

    def half(self, which: int) -> str:
        """The first or the second of them."""
        return self.halves[which] if self.halves else ""


class Heading(NamedTuple):
    """One row of column labels. A table has one for each terrain, or just the one."""

    name: str
    spans: tuple[Span, ...]
    """From the weakest attack to the strongest."""
    first: int
    """The column of the first."""


@dataclass(frozen=True)
class Table:
    place: str
    title: str
    captions: str
    """All the text above the rolls that is not a label."""
    kind: Kind | None
    headings: tuple[Heading, ...]
    columns: tuple[tuple[Entry, ...], ...]
    """From the weakest attack to the strongest, each from its lowest roll to its highest."""
    remarks: tuple[str, ...]
    """What was recovered or passed over in reading it."""
    pair: tuple[str, ...] = ()
    """The names of the two sub-columns, if every column has them."""
    has_two_rolls: bool = False
    """Whether each of those is read with a roll of its own."""

    @cached_property
    def results(self) -> list[str]:
        """Every result that it can give."""
        if self.has_two_rolls:
            halves = [[dict.fromkeys(entry.half(i) for entry in column) for i in (0, 1)] for column in self.columns]
            return list(dict.fromkeys(paired(*each) for both in halves for each in product(*both)))
        return list(dict.fromkeys(entry.result for column in self.columns for entry in column))

    @cached_property
    def rolls(self) -> range:
        """From the lowest roll that is printed to the highest."""
        spans = [entry.rolls for column in self.columns for entry in column]
        return range(int(min(span.low for span in spans)), int(max(span.high for span in spans)) + 1)

    def entries(self, column: int, roll: int) -> list[Entry]:
        """The entries that name a roll: one, unless the table is at fault."""
        named = self._by_roll[column]
        return named[roll] if roll in named else [entry for entry in self.columns[column] if entry.rolls.holds(roll)]

    @cached_property
    def _by_roll(self) -> list[dict[int, list[Entry]]]:
        def held(span: Span) -> list[int]:
            low, high = self.rolls[0] if span.below else int(span.low), self.rolls[-1] if span.above else int(span.high)
            return [roll for roll in range(low, high + 1) if not (span.strict or span.listed) or span.holds(roll)]

        index: list[dict[int, list[Entry]]] = [{roll: [] for roll in self.rolls} for _ in self.columns]
        for named, column in zip(index, self.columns, strict=True):
            for entry in column:
                for roll in held(entry.rolls):
                    named[roll].append(entry)
        return index

    def look_up(self, column: int, roll: int) -> tuple[Entry, str]:
        """A roll's entry; and, if it was not printed, what was assumed."""
        found, assumed, entries = self.entries(column, roll), "", self.columns[column]
        if not found:
            found = [entry for entry in entries if entry.rolls.strict and entry.rolls.low == roll]
            assumed = f"The row '{found[0].rolls.label}' is taken to include {roll}." if found else ""
        if not found and not entries[0].rolls.low <= roll <= max(entry.rolls.high for entry in entries):
            end = int(entries[0].rolls.low if roll < entries[0].rolls.low else max(e.rolls.high for e in entries))
            return self.look_up(column, end)[0], "Rolls beyond the table are read on its end row, by default."
        if len({entry.result for entry in found}) == 1:
            return found[0], assumed
        name = self.label(column)
        if found:
            cells = " and ".join(entry.address for entry in found)
            raise RollFault(f"{self.place}, {cells}: in column {name} the roll {roll} is listed twice. Keep one.")
        raise RollFault(f"{self.place}: in column {name} the roll {roll} has no result. Add it, or check the dice.")

    def label(self, column: int) -> str:
        """A column's name, for a message."""
        heading = next(each for each in self.headings if each.first <= column < each.first + len(each.spans))
        label = heading.spans[column - heading.first].label
        return f"{label} ({heading.name})" if len(self.headings) > 1 else label


def paired(one: str, other: str) -> str:
    """The result that the two cells of a pair make."""
    return f"{one}/{other}" if one or other else ""


def shown(result: str) -> str:
    return result or "(blank)"
