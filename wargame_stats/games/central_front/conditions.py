"""The conditions of one attack, from a player's options. Exact questions reach the game's own rules through these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from wargame_stats.chance import inputs
from wargame_stats.chance.notation import read_dice
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Aftermath, Conditions, Position, signed
from wargame_stats.crt.forces import Number, Units
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.options import EXTRA, Help, single_valued
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.crt.source import pick_heading
from wargame_stats.errors import InputError
from wargame_stats.games.central_front.chart import COLUMNS, ROWS, chart, printed_chart
from wargame_stats.games.central_front.mechanics import combat
from wargame_stats.games.central_front.mechanics.combat import MAX_RESULT, MAX_SHIFT, Outcome
from wargame_stats.games.central_front.terms import DESTROYED, SPENT, AttackType, Terrain


@dataclass(frozen=True, eq=False)
class Attack(Conditions):
    """A side is one stack, whose steps are the friction points that it has left. Its strength never changes."""

    row: Terrain = Terrain.FLAT
    attack_type: AttackType = AttackType.PREPARED
    overrun: bool = False
    friction: tuple[int, int] = (0, 0)
    retreat: int = 0
    soft: bool = False
    named_shifts: Mapping[str, int] = field(default_factory=dict)

    has_own_results = True
    usual_support = "strength"  # 10.11

    @cached_property
    def lowest(self) -> int:
        return -1

    def rung(self, attack: Number, defense: Number) -> int:
        step = int(ratio_step(*Fraction(attack, defense).as_integer_ratio()))
        return min(max(step - int(chart().lowest[self.row]) + 1, 0), len(self.rungs))

    def position(self, rung: int, shift: int = 0) -> Position | None:
        step = chart().lowest[self.row] + rung - 1
        if not combat.is_allowed(chart(), step, self.row):
            return None
        return Position(int(combat.column_of(chart(), step, self.row, self.shift + shift)) - self.heading.first)

    def positions(self) -> list[Position]:
        return [Position(column - self.heading.first) for column in range(COLUMNS)]

    def label(self, position: Position) -> str:
        """A column that a shift has reached, and that has no label in this row, is named from the nearest."""
        nearest = min(max(position.column, 0), len(self.heading.spans) - 1)
        beyond = position.column - nearest
        return self.heading.spans[nearest].label + (f" {beyond:+d}" if beyond else "")

    def printed(self, position: Position, roll: int, drm: int = 0) -> str:
        row = min(max(roll + self.attack_type + self.net_drm(position, drm), 1), ROWS)
        return "{}/{}".format(*combat.read_chart(chart(), position.column + self.heading.first, 0, row))

    def gathered(self, side: int, units: Units, into: Units = ()) -> Units:
        return ((forces.strength(units),) * (DESTROYED - self.friction[side]),)

    def stack(self, side: int, units: Units) -> Units:
        return self.gathered(side, units)

    def force(self, side: int, given: object, name: str, commas: bool = False) -> forces.Force:
        force = super().force(side, given, name, commas)
        if "/" in force.working or not forces.strength(force.units):
            raise InputError(f"{name}: is 0, or has steps. Give plain strengths, and the friction as an option.")
        return force

    def attack_strength(self, units: Units, times: Number = 1) -> Number:
        return 0 if not units or _level(units) == SPENT else forces.strength(units) * times

    def wear(self, units: Units) -> int | None:
        return _level(units) if units else None

    def _settle(self, result: str, defenders: Units) -> Outcome:
        meaning = self.meaning(result)
        printed = meaning.attacker_loses, meaning.defender_loses
        return combat.settle(printed, _level(defenders), self.retreat, soft=self.soft, overrun=self.overrun)

    def aftermath(self, result: str, attackers: Units, defenders: Units) -> Aftermath:
        outcome = self._settle(result, defenders)
        gained, clears = min(int(outcome.attacker), len(attackers[0])), bool(outcome.retreat or outcome.eliminated)
        return Aftermath(
            gained, int(outcome.defender), bool(outcome.retreat), clears, clears and gained + 1 < len(attackers[0])
        )

    def struck(self, result: str, attackers: Units, defenders: Units) -> tuple[Units, Units, bool]:
        """The attacker also gains the point for acting (9.11)."""
        outcome = self._settle(result, defenders)
        ours, theirs = attackers[0][int(outcome.attacker) + 1 :], defenders[0][int(outcome.defender) :]
        return (ours,) if ours else (), (theirs,) if theirs else (), bool(outcome.retreat)

    def defaults(self) -> list[str]:
        return [*self.notes, "Each attack is one phase: it costs the attacker a point more, and nobody recovers."]

    def assumptions(self, rung: int, strengths: tuple[Number, Number] | None, position: Position) -> list[str]:
        named = signed(self.named_shifts)
        notes = [f"Shifts: {named}."] if named else []
        return [*notes, "Results are as printed. The attacker's point for acting comes on top (9.11)."]

    def counting(self, *stacks: Units | None) -> str:
        hexes = f"{self.retreat} hex{'es' * (self.retreat != 1)}"
        choice = "may not retreat" if self.overrun else f"retreats up to {hexes}" if self.retreat else "stands"
        ours, theirs = self.friction
        return f"Losses are friction points, from levels of {ours} and {theirs}. The defender {choice}."


def _level(units: Units) -> int:
    return DESTROYED - len(units[0])


@single_valued
def conditions(
    *,
    terrain: Annotated[
        str, Help("flat, flat-woods, broken, broken-woods, rough, rough-woods, marsh or city.")
    ] = "flat",
    attack_type: Annotated[str, Help("prepared, hasty or march.")] = "prepared",
    town: Annotated[bool, Help("The defender is in a town.")] = False,
    river: Annotated[str, Help("Which attackers are across a river: none, some or all.")] = "none",
    engineer: Annotated[bool, Help("An engineer is among the attackers.")] = False,
    surrounded: Annotated[bool, Help("All six hexes around the defender are held or controlled by the enemy.")] = False,
    hexes: Annotated[int, Help("Hexes that a prepared attack comes from.")] = 1,
    overrun: Annotated[bool, Help("An overrun. Give the overrun strengths.")] = False,
    smoke: Annotated[bool, Help("Smoke or ground fog, which helps an overrun.")] = False,
    chemicals: Annotated[int, Help("The scenario's shifts for the attacker's chemicals.")] = 0,
    defending_chemicals: Annotated[int, Help("Likewise for the defender's.")] = 0,
    surprise: Annotated[int, Help("Hexes east of a Soviet unit from which NATO attacks.")] = 0,
    unready: Annotated[bool, Help("The defenders are US units on turns 1 to 3 of Fifth Corps.")] = False,
    attacker_friction: Annotated[int, Help("The attackers' friction level.")] = 0,
    defender_friction: Annotated[int, Help("The defenders' friction level.")] = 0,
    retreat: Annotated[int, Help("The most hexes that the defender will trade for friction.")] = 0,
    soft: Annotated[bool, Help("The defender is a soft target.")] = False,
    shift: Annotated[int, Help("Columns to the right, on top of those that the other options imply.", EXTRA)] = 0,
    drm: Annotated[int, Help("Added to the roll, where low is good. The rules have none.", EXTRA)] = 0,
) -> Attack:
    ground = Terrain(inputs.one_whole("terrain", inputs.members("terrain", terrain, Terrain)))
    kind = AttackType(inputs.one_whole("attack_type", inputs.members("attack_type", attack_type, AttackType)))
    named = combat.shifts(
        terrain=ground,
        town=town,
        river=river,
        engineer=engineer,
        surrounded=surrounded,
        hexes=hexes,
        overrun=overrun,
        obscured=smoke,
        chemicals=chemicals,
        defending_chemicals=defending_chemicals,
        surprise=surprise,
        unready=unready,
    )
    if hexes > 1 and kind != AttackType.PREPARED:
        raise InputError("hexes: only a prepared attack may come from several (8.33). Change the attack type.")
    shifts = {name.replace("_", " "): int(value) for name, value in named._asdict().items()}
    shifts["other"] = inputs.one_whole("shift", shift, -MAX_SHIFT, MAX_SHIFT)
    (table, legend), row = printed_chart(), Terrain(combat.chart_row(ground, engineer))
    return Attack(
        table,
        legend,
        read_dice("1d6"),
        Kind.RATIO,
        pick_heading(table, row.name),
        modifiers={"other": inputs.one_whole("drm", drm, -MAX_SHIFT, MAX_SHIFT)},
        shift=sum(shifts.values()),
        row=row,
        attack_type=kind,
        overrun=overrun,
        friction=(
            inputs.one_whole("attacker_friction", attacker_friction, 0, SPENT - 1),
            inputs.one_whole("defender_friction", defender_friction, 0, SPENT),
        ),
        retreat=inputs.one_whole("retreat", retreat, 0, MAX_RESULT),
        soft=soft,
        named_shifts=shifts,
    )
