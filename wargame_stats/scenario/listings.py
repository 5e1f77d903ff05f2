"""The rows of a scenario's lists, such as its units: how changes reach them, and names that stand twice."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import spelled
from wargame_stats.scenario.changes import Change
from wargame_stats.scenario.names import key_of, twins
from wargame_stats.scenario.schema import Model, checked

Cells: TypeAlias = dict[str, Any]


class Operand(NamedTuple):
    """A row, as `+=` or `*=` finds it."""

    cells: Cells
    as_set: Cells
    """With only the changes that were made with a plain `=`."""
    named: Collection[str]
    """The columns that any change names for this row."""


def operated(row: Operand, column: str, change: Change) -> Cells:
    """The cells that `+=` or `*=` alters. Shifting a turn moves only reinforcements, to turn 1 at best."""
    new = change.applied(row.cells[column])
    return {column: (row.cells[column] and max(new, 1)) if column == "turn" else new}


class Listing(NamedTuple):
    """How the rows of a list are named in a change, such as `units.soviet,armor.strength`."""

    label: str
    name: str = "name"
    traits: tuple[str, ...] = ()
    groups: Mapping[str, tuple[str, ...]] = {}
    """By column: the traits of rows whose values in it are likely to be wrong together."""
    aliases: Mapping[str, str] = {}
    synonyms: Mapping[str, Mapping[str, Collection[str]]] = {}
    """By trait and word: all the words that mean the same."""
    followers: Mapping[str, str] = {}
    """By column: the one that lists its values after losses."""
    operate: Callable[[Operand, str, Change], Cells] = operated

    def column_of(self, key: str) -> str:
        """That which a change's key names, or "" if it is not of this list."""
        first, *middle = key.split(".")
        column = spelled(middle[-1]).replace("-", "_") if spelled(first) == self.label and len(middle) > 1 else ""
        return self.aliases.get(column, column)

    def words_of(self, row: Cells, trait: str) -> set[str]:
        """Those by which a change can pick a row for one of its traits."""
        word = spelled(str(row.get(trait, "")))
        return {word, *self.synonyms.get(trait, {}).get(key_of(word), ())} - {""}


def changed_row(
    row: Model, made: Sequence[tuple[Change, str]], listing: Listing, place: str
) -> tuple[Model, set[Change]]:
    """After each change to its column; and those that altered it. A changed value no longer lies in a range."""
    cells, as_set, altering = dict(vars(row)), dict(vars(row)), set[Change]()
    named, typed = {column for _, column in made}, ""
    for change, column in made:
        if typed and change.operator:  # what a plain = gave is still text
            cells, as_set = (dict(vars(checked(type(row), each, typed))) for each in (cells, as_set))
        if change.operator:
            new, typed = listing.operate(Operand(cells, as_set, named), column, change), ""
        else:
            new, typed = {column: change.text}, f"{place}, after {change.place}"
            as_set |= new
        altering |= {change} if cells | new != cells else set()
        cells |= new | ({f"{column}_range": ""} if f"{column}_range" in cells else {})
    return checked(type(row), cells, f"{place}, after {made[-1][0].place}"), altering


def left_behind(
    listing: Listing, place: str, before: Cells, after: Cells, made: Sequence[tuple[Change, str]]
) -> Iterator[Diagnostic]:
    """A plain `=` sets one cell, and leaves the values that are listed for after losses."""
    named = {column for _, column in made}
    for change, column in made:
        follower = listing.followers.get(column)
        if (
            follower
            and not change.operator
            and follower not in named
            and after[follower]
            and before[column] != after[column]
        ):
            text = f"{change.place} leaves its {follower} as it was. Set that too, or use += or *=, which change both."
            yield Diagnostic(spelled(change.key), f"{place}: {text}")


def twin_names(listing: Listing, places: Sequence[str], rows: Sequence[Cells]) -> Iterator[Diagnostic]:
    """Rows of one name, and formations or types that are written in two ways and so count as two."""
    for column in (listing.name, *(trait for trait in listing.traits if trait not in listing.synonyms)):
        named = [(str(row[column]), place) for place, row in zip(places, rows, strict=True) if row.get(column)]
        if column != listing.name:
            named = list({name: (name, place) for name, place in reversed(named)}.values())[::-1]
        for index, name, earlier in twins(name for name, _ in named):
            fix = "Give each row its own." if column == listing.name else "Write both alike."
            message = f"{named[index][1]}: its {column} '{name}' is hard to tell from '{earlier}'. {fix}"
            yield Diagnostic(f"{listing.label}.{spelled(name)}.{column}", message, Severity.SLIP)


def two_meanings(listing: Listing, change: Change, selector: str, rows: Sequence[Cells]) -> Iterator[Diagnostic]:
    """A word that picks some rows for one trait, and others for another."""
    for term in map(spelled, selector.split(",")):
        picks = {
            each: {i for i, row in enumerate(rows) if term in listing.words_of(row, each)} for each in listing.traits
        }
        if picks and set().union(*picks.values()) not in picks.values():
            traits = " and the ".join(trait for trait, picked in picks.items() if picked)
            message = f"{change.place}: '{term}' is the {traits} of different rows, and all are changed. Rename one."
            yield Diagnostic(spelled(change.key), message)
