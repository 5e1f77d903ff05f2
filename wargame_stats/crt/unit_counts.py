"""What an attack does to sides whose number of units was not stated. Nothing is guessed: each case is worked out.

A bare total such as 26 settles the column, but not whether the loss of a unit empties the hex. A figure that is the
same in every case is determined. Any other is given case by case.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.forces import Force, Number, Units
from wargame_stats.crt.labels import QUOTIENTS
from wargame_stats.crt.legend import Counted, Rounding
from wargame_stats.crt.return_fire import OF_BOTH_FIRES

FEWEST_SHOWN, MOST_SHOWN = 4, 10
"""Cases of one side's number of units."""
SIDES = ("attacking", "defending")

Counts: TypeAlias = tuple[int | None, int | None]
Sides: TypeAlias = tuple[Force, Force]
Outcomes: TypeAlias = Callable[[Units, Units], Distribution[Aftermath]]
"""What an attack does to these attackers and defenders."""


class Case(NamedTuple):
    """The numbers of units for which a figure is given. None is a side whose number does not matter, or is known."""

    attacking: int | None
    defending: int | None
    or_more: tuple[bool, bool] = (False, False)
    """For each side, whether the figure is the same for any greater number."""

    def label(self, side: int) -> str:
        """One side's number, such as `2+`."""
        return f"{self[side]}{'+' * self.or_more[side]}"

    def as_json(self) -> dict[str, object]:
        """The keys are those of the options that choose the case."""
        return {
            key: value
            for side, name in enumerate(SIDES)
            if self[side] is not None
            for key, value in ((f"{name}_units", self[side]), (f"{name}_or_more", self.or_more[side]))
        }

    def __str__(self) -> str:
        sides = [side for side in (0, 1) if self[side] is not None]
        return " on ".join(map(self.label, sides)) if len(sides) > 1 else f"{self.label(sides[0])} {SIDES[sides[0]]}"


class Figures(NamedTuple):
    """The means of an `Aftermath`'s fields, by name. One that depends on strengths that are not known is in neither."""

    determined: dict[str, Fraction]
    by_units: dict[str, dict[Case, Fraction]]


class Listing(NamedTuple):
    """How one side's cases are listed."""

    shown: int
    """How many of the numbers that were tried, at most."""
    uneven: bool = False
    """Whether the figure may change again after two cases agree."""
    with_last: bool = False
    """Whether the greatest number is shown as well: that of units of one factor."""


def cases_as_json(by_units: dict[str, dict[Case, Fraction]]) -> dict[str, object]:
    """The key `by_units`, if there are any cases."""
    listed = {
        name: [case.as_json() | {"value": str(value)} for case, value in cases.items()]
        for name, cases in by_units.items()
    }
    return {"by_units": listed} if listed else {}


class Expected(dict[str, Fraction]):
    """The figures that are determined. Asking for another says what it needs."""

    def __missing__(self, name: str) -> Fraction:
        raise KeyError(
            f"{name} is not determined. If it depends on the number of units, by_units has each case, and the "
            "answer's notes say how to choose one."
        )


def means(aftermath: Distribution[Aftermath]) -> dict[str, Fraction]:
    """Of each of its fields."""
    return {name: sum((p * each[i] for each, p in aftermath.items()), Fraction(0)) for i, name in _FIELDS}


_FIELDS = list(enumerate(Aftermath._fields))


def bare(total: Number) -> Force:
    """A side of which only the total is known."""
    return Force(((total,),), "", bare=True)


def is_unstated(conditions: Conditions, side: int, force: Force) -> bool:
    """Whether nothing says how many units a side has."""
    return force.bare and conditions.stated_count(side) is None


def stack_of(conditions: Conditions, side: int, force: Force, count: int | None = None) -> Units:
    """A side's units: as they are stated, or so many."""
    if count is None and not force.bare and len(force.units) == len(force.units[0]) == 1:  # such as 1x7
        if conditions.counts[side] not in (None, 1):
            raise conditions.miscounted(side, 1)
        count = 1
    if count is not None:
        conditions = replace(conditions, counts=(count, count))
    return conditions.stack(side, force.units)


def shown_counts(conditions: Conditions, side: int) -> range:
    """The numbers of units that figures are given for: up to one past the fewest that survive any numbered loss."""
    least = conditions.fewest(side)
    return range(least, least + min(max(conditions.legend.usual_stack + 1, FEWEST_SHOWN), MOST_SHOWN))


def _tried_counts(conditions: Conditions, side: int, pairs: Sequence[Sides]) -> list[int | None]:
    """Those that are shown, and enough beyond them to tell whether a figure goes on changing."""
    if not is_unstated(conditions, side, pairs[0][side]):
        return [None]
    legend, shown = conditions.legend, shown_counts(conditions, side)
    beyond = {legend.usual_stack + 1, *[forces.MAX_STEPS] * legend.goes_by_strength}
    if legend.losses == Counted.FACTORS:  # no unit is weaker than a factor
        most = min(max(math.ceil(forces.strength(each[side].units)) for each in pairs), forces.MAX_STEPS)
        return [*sorted({min(count, max(most, 1)) for count in (*shown, *beyond)})]
    return [*sorted({*shown, *(count for count in beyond if count > shown[-1])})]


Tried: TypeAlias = dict[Counts, list[dict[str, Fraction]]]
"""For each case, the figures under each pair of strengths."""


def try_cases(
    conditions: Conditions, outcomes: Outcomes, pairs: Sequence[Sides], counts: Sequence[Counts] = ()
) -> Tried:
    """`pairs` are the two sides; or where their strengths are not known, several that they might be."""
    counts = counts or cases_for(conditions, pairs)
    stacks = [
        [{n: stack_of(conditions, side, pair[side], n) for n in {each[side] for each in counts}} for side in (0, 1)]
        for pair in pairs
    ]
    return {(a, d): [means(outcomes(ours[a], theirs[d])) for ours, theirs in stacks] for a, d in counts}


def cases_for(conditions: Conditions, pairs: Sequence[Sides]) -> list[Counts]:
    """The attackers' and the defenders' numbers to try."""
    return list(product(_tried_counts(conditions, 0, pairs), _tried_counts(conditions, 1, pairs)))


def sort_out(conditions: Conditions, answers: Sequence[Tried], names: Iterable[str]) -> list[Figures]:
    """The figures of several attacks that were tried in the same cases, so that they can stand in one table.

    A figure that varies in any of them is given by the same cases in all.
    """
    found = [Figures({}, {}) for _ in answers]
    for name in names:
        # Leave out the attacks in which it depends on the strengths.
        kept = [
            (figures, {counts: each[0][name] for counts, each in tried.items()})
            for figures, tried in zip(found, answers, strict=True)
            if all(other[name] == each[0][name] for each in tried.values() for other in each)
        ]
        # Such a loss rises and falls with how the units divide it, so that two cases may agree and the next not.
        uneven = conditions.legend.goes_by_strength and name.endswith("_losses")
        in_factors = conditions.legend.losses == Counted.FACTORS
        listings = [Listing(len(shown_counts(conditions, side)), uneven, in_factors) for side in (0, 1)]
        cases = distinct_cases([values for _, values in kept], listings) if kept else {}
        for figures, values in kept:
            if len(set(values.values())) == 1:
                figures.determined[name] = next(iter(values.values()))
            if cases:
                figures.by_units[name] = {case: values[counts] for case, counts in cases.items()}
    return found


def distinct_cases(tables: Sequence[dict[Counts, Fraction]], listings: Sequence[Listing]) -> dict[Case, Counts]:
    """The cases worth showing, each with the counts that stand for it. There are none if no figure varies."""
    (ours, we_go_on), (theirs, they_go_on) = (_distinct_counts(side, tables, listings[side]) for side in (0, 1))
    if len(ours) == len(theirs) == 1:
        return {}
    return {
        Case(
            a if len(ours) > 1 else None,
            d if len(theirs) > 1 else None,
            (we_go_on and a == ours[-1] and len(ours) > 1, they_go_on and d == theirs[-1] and len(theirs) > 1),
        ): (a, d)
        for a, d in product(ours, theirs)
    }


def _distinct_counts(
    side: int, tables: Sequence[dict[Counts, Fraction]], listing: Listing
) -> tuple[list[int | None], bool]:
    """One side's numbers, up to that from which nothing changes; and whether there is such a number among them."""
    counts = list(dict.fromkeys(each[side] for each in tables[0]))
    slices = [[value for table in tables for each, value in table.items() if each[side] == n] for n in counts]
    last = min(i for i in range(len(counts)) if all(later == slices[i] for later in slices[i:]))
    if last == 0 or (last < min(len(counts) - 1, listing.shown) and not listing.uneven):
        return counts[: last + 1], True
    return counts[: listing.shown] + counts[listing.shown :][-1:] * listing.with_last, False


def one_roll(
    conditions: Conditions, results: Distribution[str], known: dict[object, Aftermath] | None = None
) -> Outcomes:
    """The outcomes of a roll with these results. `known` keeps what each does, to share among a table's columns."""
    kept = {} if known is None else known
    by_strength = conditions.legend.goes_by_strength

    def outcomes(ours: Units, theirs: Units) -> Distribution[Aftermath]:
        sides = [(len(units), units[0] if by_strength else len(units[0])) for units in (ours, theirs)]
        for result in results:
            if (result, *sides) not in kept:
                kept[result, *sides] = conditions.aftermath(result, ours, theirs)
        return results.map(lambda result: kept[result, *sides])

    return outcomes


def standing_for(conditions: Conditions, position: Position) -> list[Sides]:
    """Sides that might meet on a column: one pair, or several if their strengths could matter."""
    attack, defense = conditions.strengths(position)
    pairs = [(attack, defense)]
    if conditions.legend.goes_by_strength:
        pairs += [(19 * attack, 10 * defense) if conditions.kind in QUOTIENTS else (attack + 100, defense + 100)]
        is_helped = conditions.shift or conditions.legend.rounding not in (
            None,
            Rounding.DEFENDER,
            Rounding.DROP_FRACTION,
        )
        pairs += [(defense, defense)] * bool(is_helped)  # an attack that is weaker than the label may be read here
    return [(bare(ours), bare(theirs)) for ours, theirs in pairs]


def figures_of(conditions: Conditions, outcomes: Outcomes, pairs: Sequence[Sides], names: Iterable[str]) -> Figures:
    """Those of one attack that have these names."""
    return sort_out(conditions, [try_cases(conditions, outcomes, pairs)], names)[0]


def figures_by_column(conditions: Conditions, cells: Sequence[tuple[Position, Distribution[str]]]) -> list[Figures]:
    """Of some columns' results, whose strengths are not known, all by the same cases."""
    sides = {position: standing_for(conditions, position) for position, _ in cells}
    counts, known = cases_for(conditions, [pair for pairs in sides.values() for pair in pairs]), {}  # type: ignore[var-annotated]
    tried: dict[object, Tried] = {}
    keys = [(at if conditions.legend.goes_by_strength else None, *results.items()) for at, results in cells]
    for key, (at, results) in zip(keys, cells, strict=True):
        if key not in tried:
            tried[key] = try_cases(conditions, one_roll(conditions, results, known), sides[at], counts)
    found = dict(zip(tried, sort_out(conditions, list(tried.values()), own_figures(conditions)), strict=True))
    return [found[key] for key in keys]


def own_figures(conditions: Conditions) -> list[str]:
    """The figures that the attacker's roll settles by itself: all, unless the defenders fire back."""
    return [name for name in Aftermath._fields if conditions.reply is None or name not in OF_BOTH_FIRES]


def stated_stacks(conditions: Conditions) -> str:
    """What the losses of a whole table are in, and for how many units if that is stated."""
    in_factors = conditions.legend.losses == Counted.FACTORS
    counts = [None if in_factors else conditions.stated_count(side) for side in (0, 1)]
    return conditions.counting(*(forces.split(count, count) if count else None for count in counts))


def usual_case(conditions: Conditions) -> str:
    """Names the one case for which a review of a whole table gives its losses."""
    if conditions.has_own_results:
        return conditions.counting()
    legend = conditions.legend
    ours, theirs = (conditions.counts[side] or conditions.bare_stack(side, 1) for side in (0, 1))
    units = f"{ours} attacking {counted_word(conditions)} on {theirs}"
    if legend.losses == Counted.FACTORS and not any(map(conditions.stated_count, (0, 1))):
        units = "units of one factor"
    strengths = ", at the least strengths that give each column" * legend.goes_by_strength
    return f"These figures are for {units}{strengths}. {conditions.counting()}"


def undetermined(conditions: Conditions, results: Distribution[str], pairs: Sequence[Sides]) -> set[str]:
    """The fields of an `Aftermath` whose mean depends on something that was not stated.

    The legend must say what each of the results means. `pairs` is `[(attackers, defenders)]`, from
    `Conditions.force`; or for a column, `standing_for` it.
    """
    figures = figures_of(conditions, one_roll(conditions, results), pairs, Aftermath._fields)
    return set(Aftermath._fields) - set(figures.determined)


def counted_word(conditions: Conditions) -> str:
    """What the number of a case counts. A bare total's units have one step each."""
    return "steps" if conditions.legend.losses == Counted.STEPS else "units"
