"""All that decides an attack but the strengths: the table, its legend, the dice, the terrain and the modifiers.

Strengths give a rung among the columns, a rung and the shifts give a position, and a position and a roll give a
result. Every exact question is asked through these three steps. A built-in game overrides them with its own rules.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from typing import ClassVar, NamedTuple

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.notation import D66, Roller
from wargame_stats.crt import forces, rungs
from wargame_stats.crt.forces import Force, LossOrder, Number, Unit, Units
from wargame_stats.crt.labels import QUOTIENTS, Kind, read_value
from wargame_stats.crt.legend import Counted, Edge, Legend, Meaning, Rounding, Timing, matching
from wargame_stats.crt.rungs import Rung
from wargame_stats.crt.table import Entry, Heading, Table, paired, shown
from wargame_stats.errors import InputError

ALREADY_MULTIPLIED = "The column that you named is taken to allow already for strengths that are halved or multiplied."
_MEASURES: dict[Kind, Callable[[Number, Number], tuple[Number, Number]]] = {
    Kind.RATIO: lambda attack, defense: (attack, defense),
    Kind.PERCENTAGE: lambda attack, defense: (100 * attack, defense),
    Kind.DIFFERENTIAL: lambda attack, defense: (attack - defense, 1),
    Kind.FIREPOWER: lambda attack, _: (attack, 1),
}


class Position(NamedTuple):
    column: int
    """Among the heading's labels. One beyond either end is that edge's automatic result."""
    drm: int = 0
    """From an edge's rule."""


class Aftermath(NamedTuple):
    """What one result does to the units in the fight."""

    attacker_losses: Number
    defender_losses: Number
    retreats: bool
    clears_hex: bool
    takes_hex: bool


class Reply(NamedTuple):
    """The defenders' return fire."""

    when: Timing
    conditions: Callable[[], "Conditions"]
    """Of their fire, in which they stand as the attacker. Only a question that needs their table reads it."""


@dataclass(frozen=True, eq=False)
class Conditions:
    table: Table
    legend: Legend
    dice: Roller
    kind: Kind | None
    heading: Heading
    modifiers: Mapping[str, int] = field(default_factory=dict)
    shift: int = 0
    situations: tuple[str, ...] = ()
    counts: tuple[int | None, int | None] = (None, None)
    """How many units make up each side's bare total, if that was given."""
    notes: tuple[str, ...] = ()
    reply: Reply | None = None
    multipliers: tuple[Fraction, Fraction] = (Fraction(1), Fraction(1))
    """Of the attack and the defense."""
    fractions: str = "keep"
    """What becomes of a multiplied unit's fraction: keep, up or down."""
    pair_drms: tuple[int, int] = (0, 0)
    """Further modifiers, for each of the two rolls of a table with paired columns."""

    has_own_results: ClassVar[bool] = False
    """Whether a fight of several attacks must ask `struck`, since what a result does depends on the units."""
    usual_support: ClassVar[str] = "drm"
    """What a point of support is: drm, shift or strength."""

    @property
    def title(self) -> str:
        return self.legend.title or self.table.title or self.table.place

    @cached_property
    def rungs(self) -> list[Rung]:
        spans, begins = self.heading.spans, self.legend.above and self.legend.above.begins
        beyond = read_value(begins, self.kind, f"{self.legend.place}, above.from") if begins else None
        if beyond is not None and beyond <= spans[-1].high:
            raise InputError(f"{self.legend.place}, above.from: {begins} is not past the last column. Raise it.")
        return rungs.rungs(spans, self.kind, self.legend.rounding or Rounding.DEFENDER, beyond)

    @cached_property
    def lowest(self) -> int:
        """The column of a value that reaches no rung."""
        return 0 if self.heading.spans[0].below else -1

    @cached_property
    def overlapping(self) -> bool:
        return any(one.high >= other.low for one, other in pairwise(self.heading.spans))

    def known_kind(self) -> Kind:
        if self.kind is None and not self.rungs:
            return Kind.DIFFERENTIAL  # with one column for every attack, any will do
        if self.kind is None:
            raise InputError(
                f"{self.table.place}: its columns are plain numbers. "
                "Say what they count with --columns: differential, firepower, ratio or percentage."
            )
        return self.kind

    def measure(self, attack: Number, defense: Number) -> tuple[Number, Number]:
        """The value on the columns' scale, as a numerator and a denominator."""
        return _MEASURES[self.known_kind()](attack, defense)

    def rung(self, attack: Number, defense: Number) -> int:
        top, bottom = self.measure(attack, defense)
        if self.overlapping and bottom:
            both = [span.label for span in self.heading.spans if span.holds(Fraction(top, bottom))]
            if len(both) > 1:
                value = forces.number(Fraction(top, bottom))
                raise InputError(f"{self.table.place}: {value} is in the columns {' and '.join(both)}. Mend a label.")
        return rungs.climbed(self.rungs, top, bottom)

    def rung_of(self, value: Fraction) -> int:
        """The rung of a value on the columns' scale."""
        return rungs.climbed(self.rungs, value, 1)

    def position(self, rung: int, shift: int = 0) -> Position | None:
        """None where no attack is allowed. Odds beyond an end are brought onto the table before they are shifted."""
        last, column, drm = len(self.heading.spans) - 1, rung + self.lowest, 0
        edge = self.edge(column)
        if edge.no_attack:
            return None
        if edge.result is None:
            column, drm = min(max(column, 0), last), edge.drm
        shifted = min(max(column + self.shift + shift, -1), last + 1)
        edge = self.edge(shifted)
        if shifted == column or (self.legend.shifts_leave and edge.result is not None):
            return Position(shifted, drm)
        if self.legend.shifts_leave and edge.no_attack:
            return None
        return Position(min(max(shifted, 0), last), (edge.drm or drm) if self.legend.shifts_leave else drm)

    def edge(self, column: int) -> Edge:
        beyond = self.legend.below if column < 0 else self.legend.above if column >= len(self.heading.spans) else None
        return beyond or Edge()

    def label(self, position: Position) -> str:
        spans = self.heading.spans
        if 0 <= position.column < len(spans):
            return spans[position.column].label
        return f"<{spans[0].label}" if position.column < 0 else f">{spans[-1].label}"

    def net_drm(self, position: Position, drm: int = 0) -> int:
        net, limit = sum(self.modifiers.values()) + position.drm + drm, self.legend.drm_limit
        return net if limit is None else min(max(net, -limit), limit)

    def printed(self, position: Position, roll: int, drm: int = 0) -> str:
        """The result of an unmodified roll, before any conversion."""
        if (automatic := self.edge(position.column).result) is not None:
            return automatic
        return self._entry(position, roll, drm).result

    def _entry(self, position: Position, roll: int, drm: int) -> Entry:
        modified = self.dice.modified(roll, self.net_drm(position, drm))
        return self.table.look_up(self.heading.first + position.column, modified)[0]

    def converted(self, result: str) -> str:
        for name in self.situations:
            convert = self.legend.situations[name].convert
            code = matching(result, convert)
            result = result if code is None else convert[code]
        return result

    def ways(self, position: Position, drm: int = 0) -> dict[str, int]:
        """The number of rolls that give each converted result, the lowest roll's first."""
        ways: dict[str, int] = {}
        for printed, count in self.printed_ways(position, drm):
            result = self.converted(printed)
            ways[result] = ways.get(result, 0) + count
        return ways

    def printed_ways(self, position: Position, drm: int = 0) -> list[tuple[str, int]]:
        """Results before any conversion, each with its ways out of `all_ways`. A result may stand more than once."""
        if not self.table.has_two_rolls:
            return [(self.printed(position, roll, drm), count) for roll, count in self.dice.ways.items()]
        if (automatic := self.edge(position.column).result) is not None:
            return [(automatic, self.all_ways)]
        halves = Counter[str](), Counter[str]()
        for which, (roll, count) in product((0, 1), self.dice.ways.items()):
            halves[which][self._entry(position, roll, drm + self.pair_drms[which]).half(which)] += count
        return [(paired(one, other), halves[0][one] * halves[1][other]) for one, other in product(*halves)]

    @property
    def all_ways(self) -> int:
        """The number of ways in which the dice of one attack can fall."""
        return int(self.dice.total ** (1 + self.table.has_two_rolls))

    def results(self, position: Position, drm: int = 0) -> Distribution[str]:
        return Distribution(self.ways(position, drm).items())

    def meaning(self, result: str) -> Meaning:
        meaning = self.legend.meaning(result)
        if meaning is not None:
            return meaning
        if self.legend.place:
            raise InputError(f"{self.legend.place}: does not say what {shown(result)} means. Add it under [results].")
        raise InputError(
            f"{self.table.place}: losses need a legend that says what each result means. check drafts one."
        )

    def aftermath(self, result: str, attackers: Units, defenders: Units) -> Aftermath:
        ours, theirs, retreats = self.struck(result, attackers, defenders)
        clears, counted = retreats or not theirs, self.legend.losses
        return Aftermath(
            forces.size(attackers, counted) - forces.size(ours, counted),
            forces.size(defenders, counted) - forces.size(theirs, counted),
            retreats,
            clears,
            bool(clears and ours and not self.meaning(result).attacker_retreats),
        )

    def struck(self, result: str, attackers: Units, defenders: Units) -> tuple[Units, Units, bool]:
        """What a result leaves of each side, and whether the defenders retreat."""
        meaning = self.meaning(result)
        ours, theirs = forces.suffer(meaning, attackers, defenders, self.legend.losses, LossOrder.WEAKEST_FIRST)
        return ours, theirs, bool(meaning.defender_retreats and theirs)

    def gathered(self, side: int, units: Units, into: Units = ()) -> Units:
        """Units as they fight together, with any that were there before."""
        return tuple(sorted(into + units))

    def attack_strength(self, units: Units, times: Number = 1) -> Number:
        return self.fighting_strength(0, units, times)

    def fighting_strength(self, side: int, units: Units, times: Number = 1) -> Number:
        """A side's strength once it is multiplied, by so many `times` more, and only then rounded."""
        multiplier = self.multipliers[side] * times
        return forces.strength(units) if multiplier == 1 else forces.multiplied(units, multiplier, self.fractions)

    def wear(self, units: Units) -> int | None:
        """The level of losses that units bear without growing weaker, in a game that has such a thing."""
        return None

    def counting(self, *stacks: Units | None) -> str:
        """What losses are in, and how much of that the attackers and defenders have. None is a side that is unknown."""
        counted = self.legend.losses
        said = [
            f"the {name} has {forces.number(forces.size(units, counted))}"
            for name, units in zip(("attacker", "defender"), stacks, strict=False)
            if units is not None
        ]
        return f"Losses are in {counted}" + f", of which {' and '.join(said)}" * bool(said) + "."

    def read_attacker(self, name: str, text: str) -> tuple[Unit, str]:
        return forces.read_unit(name, text)

    def force(self, side: int, given: object, name: str, commas: bool = False) -> Force:
        """A side, 0 for the attacker, as the user wrote it."""
        read = forces.read_unit if side else self.read_attacker
        force = forces.read_force(name, given, read, commas)
        if force.bare and self.stated_count(side) != 1:
            total = forces.strength(force.units)
            return force._replace(regrouped=forces.regrouped(total, self.multipliers[side], self.fractions))
        return force

    def stack(self, side: int, units: Units) -> Units:
        """The units that losses are counted in: those given, or those of a bare total, all alike.

        If their number is not stated this is only one case of it. `crt.unit_counts` tells when that matters.
        """
        count, total = self.counts[side], forces.strength(units)
        if forces.size(units, Counted.STEPS) > 1:
            if count not in (None, len(units)):
                raise self.miscounted(side, len(units))
            return units
        return forces.split(total, count or self.bare_stack(side, total))

    def miscounted(self, side: int, written: int) -> InputError:
        """The error for a number of units that differs from those written out."""
        option = "defending_units" if side else "attacking_units"
        return InputError(f"{option}: {written} {'is' if written == 1 else 'are'} written out. Leave it out.")

    def bare_stack(self, side: int, total: Number) -> int:
        """The units of a bare total in the case that stands for a table as a whole."""
        if self.legend.losses == Counted.FACTORS and not self.legend.stack:
            return min(max(math.ceil(total), 1), forces.MAX_STEPS)
        return max(self.legend.usual_stack, self.fewest(side))

    def stated_count(self, side: int) -> int | None:
        """The units in a side's bare total, if an option or the legend says."""
        return self.counts[side] or self.legend.stack

    def fewest(self, side: int) -> int:
        """The fewest units that a side can have."""
        return 1

    def positions(self) -> list[Position]:
        """Each column, with the automatic results beyond them."""
        columns = range(self.lowest, self.lowest + len(self.rungs) + 1)
        within = range(len(self.heading.spans))
        return [Position(column) for column in columns if column in within or self.edge(column).result is not None]

    def strengths(self, position: Position) -> tuple[Number, Number]:
        """An attack and a defense that stand for a column."""
        spans = self.heading.spans
        if position.column >= len(spans):
            value = self.rungs[-1].value if self.rungs else spans[-1].high
        else:
            value = spans[max(position.column, 0)].low
        if self.kind == Kind.DIFFERENTIAL:
            defense = max(10, 1 - math.floor(value))
            return forces.tidy(value + defense), defense
        if self.kind in QUOTIENTS:
            top, bottom = (value / (100 if self.kind == Kind.PERCENTAGE else 1)).as_integer_ratio()
            return top * self.legend.usual_stack, bottom * self.legend.usual_stack
        return forces.tidy(value), self.legend.usual_stack

    def defaults(self) -> list[str]:
        """For an answer that reads many columns: what the legend leaves to the defaults."""
        legend, spans = self.legend, self.heading.spans
        open_edge = (legend.below is None and not spans[0].below) or (legend.above is None and not spans[-1].above)
        rounds = legend.rounding is None and self.kind in QUOTIENTS
        said = ["attacks between columns are rounded for the defender"] * rounds
        said += ["attacks beyond the table are read on its end column"] * open_edge
        return [*self.notes, f"By default, {', and '.join(said)}."] if said else list(self.notes)

    def assumptions(self, rung: int, strengths: tuple[Number, Number] | None, position: Position) -> list[str]:
        """The defaults that one answer relies on. The strengths are None if a column was named instead."""
        column = rung + self.lowest
        said = [*self._assumed_of_column(column, strengths), *self._assumed_of_shift(column)]
        if strengths is None and any(each != 1 for each in self.multipliers):
            said.append(ALREADY_MULTIPLIED)
        return [*said, *self._assumed_of_roll(position)]

    def _assumed_of_column(self, column: int, strengths: tuple[Number, Number] | None) -> Iterator[str]:
        spans, legend = self.heading.spans, self.legend
        top, bottom = self.measure(*strengths) if strengths else (0, 0)
        if not 0 <= column < len(spans):
            if (legend.below if column < 0 else legend.above) is None:
                yield "The attack is beyond the table, and is read on the end column by default."
        elif bottom and not spans[column].holds(Fraction(top, bottom)):
            if spans[column].strict and spans[column].low == Fraction(top, bottom):
                yield f"The column '{spans[column].label}' is taken to include {forces.number(spans[column].low)}."
            elif legend.rounding is None:
                yield "The attack falls between columns, and is rounded for the defender by default."

    def _assumed_of_shift(self, column: int) -> Iterator[str]:
        spans = self.heading.spans
        if self.shift and self.legend.shifts_leave is None:
            if not 0 <= min(max(column, 0), len(spans) - 1) + self.shift < len(spans):
                yield "The shift stops at the end column, by default."
            elif not 0 <= column < len(spans):
                yield "The shift is counted from the end of the table, by default."

    def _assumed_of_roll(self, position: Position) -> Iterator[str]:
        if self.edge(position.column).result is not None:
            yield "The attack is off the table, so the result is automatic and no modifier counts."
            return
        net, column = self.net_drm(position), self.heading.first + position.column
        assumed = (self.table.look_up(column, self.dice.modified(roll, net))[1] for roll in self.dice.ways)
        yield from dict.fromkeys(filter(None, assumed))
        if net != sum(self.modifiers.values()) + position.drm:
            yield f"The legend limits the net modifier to {net:+d}."
        if net and self.table.has_two_rolls:
            yield "The modifier is added to both rolls; --pair-drm gives one to either."
        if own := signed(dict(zip(self.table.pair, self.pair_drms, strict=False))):
            yield f"The rolls have modifiers of their own: {own}."
        if net and self.dice.name == D66:
            yield "On d66 a modifier is counted in faces, so that 16 + 1 is 21."


def signed(sizes: Mapping[str, int]) -> str:
    """The modifiers or shifts that apply, such as `city -3, artillery +5`."""
    return ", ".join(f"{name} {size:+d}" for name, size in sizes.items() if size)
