"""The conditions of one attack, from a player's options. Exact questions reach the game's own rules through these."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from wargame_stats.chance import inputs
from wargame_stats.chance.notation import read_dice
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import ALREADY_MULTIPLIED, Aftermath, Conditions, Position
from wargame_stats.crt.forces import Number, Unit, Units
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import Edge
from wargame_stats.crt.options import COUNTS, EXTRA, Help, single_valued
from wargame_stats.crt.ratios import ratio_step, step_ratio
from wargame_stats.crt.rungs import Rung
from wargame_stats.crt.source import unit_counts
from wargame_stats.errors import InputError
from wargame_stats.games.seven_days.chart import HIGHEST_STEP, LOWEST_STEP, chart, printed_chart
from wargame_stats.games.seven_days.mechanics.combat import MAX_DRM, chart_result, losses, unit_strength
from wargame_stats.games.seven_days.mechanics.modifiers import modifiers
from wargame_stats.games.seven_days.mechanics.retreat import converted
from wargame_stats.games.seven_days.terms import TURNS, Nationality, Result, Side, Terrain, is_night, side_of

MAX_SHIFT = 20
_BOTTOM, _TOP = LOWEST_STEP - MAX_SHIFT - 1, HIGHEST_STEP + MAX_SHIFT + 1
_NAMES = {"hexes": "attacking hexes", "armor": "armor superiority", "ew": "EW", "defending_ew": "defending EW"}


@dataclass(frozen=True, eq=False)
class Attack(Conditions):
    """Odds go on beyond the chart in whole steps, so a shift counts from the true odds."""

    attacker: Side = Side.PACT
    in_city: bool = False
    can_retreat: bool = True
    river: bool = False
    hexes: int = 1
    static: int = 0

    @cached_property
    def rungs(self) -> list[Rung]:
        return [Rung(*step_ratio(step).as_integer_ratio()) for step in range(_BOTTOM + 1, _TOP + 1)]

    @cached_property
    def lowest(self) -> int:
        return _BOTTOM - LOWEST_STEP

    def rung(self, attack: Number, defense: Number) -> int:
        ratio = Fraction(attack, defense)
        return min(max(int(ratio_step(ratio.numerator, ratio.denominator)), _BOTTOM), _TOP) - _BOTTOM

    def position(self, rung: int, shift: int = 0) -> Position:
        step = rung + _BOTTOM + self.shift + shift
        return Position(min(max(step, LOWEST_STEP - 1), HIGHEST_STEP + 1) - LOWEST_STEP)

    def positions(self) -> list[Position]:
        return [Position(column) for column in range(-1, len(self.heading.spans) + 1)]

    def edge(self, column: int) -> Edge:
        return Edge() if 0 <= column < len(self.heading.spans) else Edge(result=self.printed(Position(column), 1))

    def printed(self, position: Position, roll: int, drm: int = 0) -> str:
        step, modified = position.column + LOWEST_STEP, roll + self.net_drm(position, drm)
        return Result(chart_result(chart(), step, modified, self.attacker)).name

    def converted(self, result: str) -> str:
        return Result(converted(Result[result], self.in_city, self.can_retreat)).name

    def aftermath(self, result: str, attackers: Units, defenders: Units) -> Aftermath:
        if self.static >= len(defenders):
            raise InputError("static: must be fewer than the defenders. For static units alone, give no_retreat.")
        lost = losses(Result[result], len(attackers), len(defenders), self.static)
        takes = lost.cleared and lost.attackers < len(attackers)
        return Aftermath(int(lost.attackers), int(lost.defenders), result == "DR", bool(lost.cleared), bool(takes))

    def read_attacker(self, name: str, text: str) -> tuple[Unit, str]:
        unit, words = forces.read_unit(name, text.removesuffix("r"))
        if not (self.river or text.endswith("r")):
            return unit, words
        halved = int(unit_strength(inputs.whole(f"{name} across a river", float(unit[0])), True))
        return (halved,), f"{halved} ({words} halved)"

    def force(self, side: int, given: object, name: str, commas: bool = False) -> forces.Force:
        force = super().force(side, given, name, commas)
        if "/" in force.working:
            raise InputError(f"{name}: units of this game have one step. Give one strength for each.")
        if min(force.units) == (0,):
            raise InputError(f"{name} is 0, for which the chart has no meaning. Give each unit a strength above 0.")
        if "halved" in force.working and len(force.units) < max(self.counts[0] or 0, self.hexes):
            raise InputError(
                f"{name}: each unit across a river is halved by itself. Write them all out, such as 9r+9r."
            )
        if "halved" in force.working and force.bare and "r" not in str(given).lower() and self.counts[0] != 1:
            return force._replace(regrouped=forces.regrouped(Fraction(str(given)), Fraction(1, 2), "up"))
        return force._replace(bare=force.bare and "r" not in str(given).lower())

    def stack(self, side: int, units: Units) -> Units:
        stack = super().stack(side, units)
        if side == 0 and len(stack) < self.hexes:
            raise InputError(f"hexes: {len(stack)} units cannot attack from {self.hexes} hexes. Give fewer hexes.")
        return stack

    def fewest(self, side: int) -> int:
        return self.static + 1 if side else self.hexes

    def defaults(self) -> list[str]:
        return []

    def assumptions(self, rung: int, strengths: tuple[Number, Number] | None, position: Position) -> list[str]:
        automatic = "The odds are off the chart, so the result is automatic and no modifier counts (13.1)."
        is_off = self.edge(position.column).result is not None
        return [ALREADY_MULTIPLIED] * (self.river and strengths is None) + [automatic] * is_off


@single_valued
def conditions(
    *,
    terrain: Annotated[str, Help("clear, forest, marsh, rough or city.")] = "clear",
    attacker: Annotated[str | None, Help("pact (the default) or nato.")] = None,
    nationality: Annotated[str | None, Help("The attackers', for armor and turn 1: soviet, dutch, ...")] = None,
    river: Annotated[bool, Help("Every attacker is across a river. Or mark single units so: 10+9r.", EXTRA)] = False,
    hexes: Annotated[int, Help("Hexes that the attack comes from.")] = 1,
    armor: Annotated[bool, Help("The attackers have armor and the defenders none.")] = False,
    artillery: Annotated[int, Help("The attacker's artillery markers.")] = 0,
    helicopters: Annotated[int, Help("The attacker's helicopter markers.")] = 0,
    air: Annotated[int, Help("The attacker's airpower markers in range.")] = 0,
    ew: Annotated[int, Help("The attacker's EW markers, on the defenders.")] = 0,
    defending_artillery: Annotated[int, Help("The defender's artillery markers.")] = 0,
    defending_helicopters: Annotated[int, Help("The defender's helicopter markers.")] = 0,
    defending_air: Annotated[int, Help("The defender's airpower markers in range.")] = 0,
    defending_ew: Annotated[int, Help("The defender's EW markers, on the attackers.")] = 0,
    moves_first: Annotated[bool, Help("The attacker moves first, and so may fire one artillery marker.")] = False,
    refugees: Annotated[bool, Help("NATO attacks into or out of a hex with refugees.")] = False,
    night: Annotated[bool, Help("A night turn.")] = False,
    turn: Annotated[int | None, Help("The turn, for the night and for the first turn's surprise.")] = None,
    no_retreat: Annotated[bool, Help("The defenders have no hex to retreat to, or are all static.")] = False,
    attacking_units: Annotated[int | None, Help("How many units make up a bare total.", COUNTS)] = None,
    defending_units: Annotated[int | None, Help("How many units make up a bare total.", COUNTS)] = None,
    static: Annotated[int, Help("Static units stacked with others, which die if those retreat.", COUNTS)] = 0,
    shift: Annotated[int, Help("Columns to the right, or left if negative.", EXTRA)] = 0,
    drm: Annotated[int, Help("A modifier on top of those that the other options imply.", EXTRA)] = 0,
) -> Attack:
    nation, ground = _nationality(attacker, nationality), Terrain(_member("terrain", terrain, Terrain))
    named = modifiers(
        nationality=nation,
        terrain=ground,
        hexes=hexes,
        armor=armor,
        artillery=artillery,
        helicopters=helicopters,
        air=air,
        ew=ew,
        defending_artillery=defending_artillery,
        defending_helicopters=defending_helicopters,
        defending_air=defending_air,
        defending_ew=defending_ew,
        prepared=not moves_first,
        refugees=refugees,
        night=_night(night, turn),
        first_turn=turn == 1,
    )
    names = _NAMES | {"terrain": ground.name.lower()}
    applied = {names.get(name, name.replace("_", " ")): int(value) for name, value in named._asdict().items()}
    table, legend = printed_chart()
    return Attack(
        table,
        legend,
        read_dice("1d6"),
        Kind.RATIO,
        table.headings[0],
        modifiers=applied | {"other": inputs.one_whole("drm", drm, -MAX_DRM, MAX_DRM)},
        shift=inputs.one_whole("shift", shift, -MAX_SHIFT // 2, MAX_SHIFT // 2),
        counts=unit_counts(attacking_units, defending_units),
        attacker=Side(side_of(nation)),
        in_city=ground == Terrain.CITY,
        can_retreat=not no_retreat,
        river=river,
        hexes=hexes,
        static=inputs.one_whole("static", static, 0, forces.MAX_STEPS - 1),
    )


def _member(name: str, given: str, kind: type[Side | Terrain | Nationality], count: int | None = None) -> int:
    return inputs.one_whole(name, inputs.members(name, given, kind, count))


def _nationality(attacker: str | None, nationality: str | None) -> Nationality:
    side = None if attacker is None else Side(_member("attacker", attacker, Side, 2))
    if nationality is None:
        return Nationality.WEST_GERMAN if side == Side.NATO else Nationality.SOVIET
    nation = Nationality(_member("nationality", nationality, Nationality))
    if side is not None and side_of(nation) != side:
        raise InputError(f"nationality: {nationality} units are not on the attacker's side. Leave out attacker.")
    return nation


def _night(night: bool, turn: int | None) -> bool:
    if turn is None:
        return night
    dark = bool(is_night(inputs.one_whole("turn", turn, 1, TURNS)))
    if night and not dark:
        raise InputError(f"night: turn {turn} is a day turn (4.6). Leave out one of the two.")
    return dark
