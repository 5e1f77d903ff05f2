"""The exact chances of each mechanic other than combat."""

from functools import partial
from typing import Annotated, NamedTuple

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6, exact
from wargame_stats.chance.distribution import Distribution, certain
from wargame_stats.crt.options import Help, by_name
from wargame_stats.games.central_front.chart import chart
from wargame_stats.games.central_front.mechanics import friction as wear, rolls, scoring
from wargame_stats.games.central_front.mechanics.rolls import Sky
from wargame_stats.games.central_front.terms import Side

Level = Annotated[int, Help("A friction level, 0 to 5.")]


class First(NamedTuple):
    side: Side


class Success(NamedTuple):
    succeeds: bool


class Friction(NamedTuple):
    friction: int


class Points(NamedTuple):
    vp: int


class Victory(NamedTuple):
    level: str


def airpower(turn: Annotated[int, Help("The turn. Odd turns are mornings.")]) -> Distribution[Sky]:
    """Air superiority, air points and ground fog (10.7)."""
    rolled = exact(partial(rolls.sky_on, inputs.one_whole("turn", turn, 1, 9), rolls.PACT_AIR, rolls.NATO_AIR), D6)
    return rolled.map(lambda sky: Sky(Side(sky[0]), *sky[1:]))


def initiative() -> Distribution[First]:
    """The first player, from turn 2 (4.0)."""
    return exact(rolls.first_player, D6, D6).map(lambda side: First(Side(side)))


def electronic_warfare(points: Annotated[int, Help("EW points committed, up to 4.")]) -> Distribution[Success]:
    """Whether the defender is denied its support (19.2)."""
    return exact(partial(rolls.jams, inputs.one_whole("points", points, 0, rolls.MOST_EW)), D6).map(Success)


def leave_zone(
    company: Annotated[bool, Help("Only one company or territorial unit controls the hex.")] = False,
    rearguard: Annotated[bool, Help("A unit with a zone stays behind.")] = False,
) -> Distribution[Success]:
    """Whether a stack gets out of an enemy zone (6.2)."""
    return exact(partial(rolls.gets_away, bool(company or rearguard)), D6).map(Success)


def airdrop(
    terrain: Annotated[str, Help("Any but city.")] = "flat",
    town: Annotated[bool, Help("The hex has a town.")] = False,
    river: Annotated[bool, Help("It has a river hexside.")] = False,
    contested: Annotated[bool, Help("Neither side has air superiority.")] = False,
) -> Distribution[Friction]:
    """The friction gained in a drop (17.5)."""
    return exact(partial(rolls.drop_friction, *rolls.drop_ground(terrain, town, river, contested)), D6).map(Friction)


def bridge_demolition() -> Distribution[Success]:
    """Whether a bridge is destroyed (18.1)."""
    return exact(rolls.bridge_falls, D6).map(Success)


def nuclear_strike(
    points: Annotated[int, Help("Nuclear points, 1 to 10.")],
    halved: Annotated[bool, Help("On US units west of column 27, on turns 2 to 4 of Fifth Corps.")] = False,
) -> Distribution[Friction]:
    """The friction that each unit in the hex gains (19.5)."""
    points = inputs.one_whole("points", points, 1, rolls.MOST_NUCLEAR)
    return exact(partial(rolls.strike_friction, chart(), points, halved), D6).map(Friction)


def pre_emptive_strike() -> Distribution[Friction]:
    """The friction that each target gains (20.51, 21.41)."""
    return nuclear_strike(rolls.PRE_EMPTIVE_POINTS)


def friction_average(one: Level, other: Level) -> Distribution[Friction]:
    """The level of a new stack (7.4). No die is rolled."""
    return certain(Friction(int(wear.average_friction(one, other))))


def friction_recovery(
    friction: Level,
    arm: Annotated[str, Help("line, artillery or helicopter.")] = "line",
    unsupplied: Annotated[bool, Help("It is out of supply.")] = False,
    airborne: Annotated[bool, Help("It is airborne.")] = False,
) -> Distribution[Friction]:
    """The level after a turn's removal segment (9.2). No die is rolled."""
    return certain(Friction(int(wear.recover_friction(friction, arm, not unsupplied, airborne))))


def artillery_attrition(
    friction: Level,
    result: Annotated[int, Help("The friction that its own side gains in the combat.")] = 0,
    arm: Annotated[str, Help("artillery or helicopter.")] = "artillery",
    direct: Annotated[bool, Help("It gives direct fire.")] = False,
    chemicals: Annotated[bool, Help("It also releases chemicals or smoke.")] = False,
) -> Distribution[Friction]:
    """A supporting unit's level after it fires; at 6 it is destroyed (10.3). No die is rolled."""
    return certain(
        Friction(int(wear.artillery_attrition(friction, result, arm=arm, direct=direct, releases=chemicals)))
    )


def exit_points(
    attack: Annotated[int, Help("The unit's attack strength.")],
    friction: Annotated[int, Help("Its level, with the point for leaving.")],
    multiplier: Annotated[int, Help("In The Battle for Fulda, that of 20.73.")] = 1,
    halved: Annotated[bool, Help("In Fifth Corps, an exit by road.")] = False,
) -> Distribution[Points]:
    """Victory points for leaving the map (20.72, 21.72). No die is rolled."""
    return certain(Points(int(scoring.exit_points(attack, friction, multiplier, halved))))


def victory_level(
    scenario: Annotated[str, Help("rhein-main-raid, battle-for-fulda or fifth-corps.")],
    vp: Annotated[float, Help("The Pact's victory points.")],
) -> Distribution[Victory]:
    """The level that a total reaches. No die is rolled."""
    return certain(Victory(str(scoring.victory_level(scenario, vp))))


MECHANICS = by_name(
    *(airpower, initiative, electronic_warfare, leave_zone, airdrop, bridge_demolition, nuclear_strike),
    *(pre_emptive_strike, friction_average, friction_recovery, artillery_attrition, exit_points, victory_level),
)
