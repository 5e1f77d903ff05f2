"""The exact chances of each mechanic other than combat."""

from functools import partial
from typing import Annotated, NamedTuple

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6, Dice, exact
from wargame_stats.chance.distribution import Distribution, certain
from wargame_stats.crt.options import Help, by_name
from wargame_stats.errors import InputError
from wargame_stats.games.seven_days.mechanics import attrition, superiority
from wargame_stats.games.seven_days.mechanics.attrition import Guns
from wargame_stats.games.seven_days.mechanics.modifiers import UNLIMITED
from wargame_stats.games.seven_days.mechanics.superiority import Superiority
from wargame_stats.games.seven_days.terms import TURNS, Side, is_night

Turn = Annotated[int, Help("The turn of Objective Hamburg, 1 to 12. Turns 3, 6, 9 and 12 are night.")]
Previous = Annotated[str | None, Help("The side that won last turn, if known. Otherwise, the chances from turn 1 on.")]


class MarkersLost(NamedTuple):
    markers_lost: int


class Delay(NamedTuple):
    turns: int


class Flight(NamedTuple):
    eliminated: bool


class Refugees(NamedTuple):
    markers: int


def _previous(turn: int, previous: str, sides: int) -> Side:
    if turn == 1:
        raise InputError("previous: there is no turn before turn 1. Give a later turn, or leave it out.")
    return Side(int(inputs.members("previous", previous, Side, sides)))


def air_superiority(turn: Turn, previous: Previous = None) -> Distribution[Superiority]:
    """Who has the air on a turn, and with how many markers (5.0)."""
    turn = inputs.one_whole("turn", turn, 1, TURNS)
    if previous is None:
        return superiority.air_superiority_by_turn(turn)[-1]
    return superiority.air_odds(_previous(turn, previous, 2), is_night(turn))


def electronic_warfare(turn: Turn, previous: Previous = None) -> Distribution[Superiority]:
    """Who wins the electronic war on a turn, and with how many markers (6.1)."""
    turn = inputs.one_whole("turn", turn, 1, TURNS)
    if previous is None:
        return superiority.electronic_warfare_by_turn(turn)[-1]
    return superiority.ew_odds(_previous(turn, previous, 3))


def artillery_attrition(
    eliminated: Annotated[int, Help("Units eliminated this turn, without static, V and W units.")],
    nationality: Annotated[str, Help("Such as soviet, west-german, belgian or danish.")],
    carried: Annotated[int, Help("Units left in the pile from earlier turns.")] = 0,
) -> Distribution[Guns]:
    """Artillery markers lost, and the pile left over (4.7). No die is rolled."""
    return certain(Guns(*map(int, attrition.artillery_attrition(eliminated, nationality, carried))))


def helicopter_attrition(used: Annotated[int, Help("Helicopter markers used.")] = 1) -> Distribution[MarkersLost]:
    """Helicopter markers lost, by the optional rule (4.7.1)."""
    one, lost = exact(attrition.helicopter_lost, D6), certain(0)
    for _ in range(inputs.one_whole("used", used, 0, UNLIMITED)):
        lost = lost.then(lambda before: one.map(lambda now: before + now))
    return lost.map(MarkersLost)


def resupply(side: Annotated[str, Help("pact or nato.")]) -> Distribution[Delay]:
    """Turns until artillery that fired is back, by the optional rule (4.8)."""
    return exact(partial(attrition.resupply_turns, inputs.members("side", side, Side, 2)), D6).map(Delay)


def heliborne_attrition(
    hexes: Annotated[int, Help("Hexes with enemy units or zones that it flies through, before the last.")] = 0,
    zone: Annotated[bool, Help("It lands in an enemy zone.")] = False,
    city: Annotated[bool, Help("It lands in a city.")] = False,
    enemy_air: Annotated[bool, Help("The enemy has air superiority.")] = False,
) -> Distribution[Flight]:
    """Whether a heliborne unit is lost on one flight (10.6.1)."""
    lost = certain(False)
    for near_enemy, in_city in [(True, False)] * inputs.one_whole("hexes", hexes, 0, 100) + [(zone, city)]:
        check = exact(partial(attrition.heliborne_lost, enemy_air, near_enemy, in_city), D6)
        lost = lost.then({True: certain(True), False: check}.__getitem__)
    return lost.map(Flight)


def refugees(turn: Turn) -> Distribution[Refugees]:
    """Refugee markers placed at the end of a turn (10.10)."""
    markers = partial(attrition.refugee_markers, inputs.one_whole("turn", turn, 1, TURNS))
    return exact(markers, Dice(attrition.REFUGEE_DICE)).map(Refugees)


MECHANICS = by_name(
    *(air_superiority, electronic_warfare, artillery_attrition, helicopter_attrition, resupply),
    *(heliborne_attrition, refugees),
)
