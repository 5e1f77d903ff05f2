"""Units that are placed and do not march in: the set-up, drops and the home guard (12.1.3, 12.5.4, 12.5.6)."""

from wargame_stats.board.grid import OFF_MAP, SIDES, hexes_apart
from wargame_stats.board.reach import begin, include
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status
from wargame_stats.errors import InputError
from wargame_stats.games.seven_days.rules.pieces import eliminate, set_down
from wargame_stats.games.seven_days.rules.state import CITY, WEST_GERMANY, Arrival, State
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.moves import choose_hex, take_post
from wargame_stats.players.regular.survey import STRIKE_DISTANCE, find_posts, survey


@rule
def _arrives(field: Field, unit: Record, side: int, arrival: Arrival) -> bool:
    due = unit.status == Status.WAITING and unit.arrives == field.clock.turn
    return bool(due and unit.side == side and unit.arrival == arrival)


@rule
def _place(state: State, mind: Mind, u: int) -> bool:
    """Place a unit in the hex of `Field.reach` that its player chooses, if there is one with room."""
    unit = state.field.units[u]
    here, _ = choose_hex(state.field, mind, unit, unit.hex, 0.0)
    if here == OFF_MAP:
        return False
    note(state.log, Event.PLACE, unit.side, u, here, NA, 0)
    set_down(state, u, here)
    take_post(state.field, mind, unit)
    unit.done = True
    return True


@rule
def _offer_around(field: Field, centre: int, within: int, area: int) -> None:
    begin(field.reach)
    ground = field.ground
    columns = len(ground) // (ground[-1].row - ground[0].row + 1)
    row, column = divmod(centre, columns)
    for start in range(max(row - within, 0) * columns, min((row + within + 1) * columns, len(ground)), columns):
        for here in range(start + max(column - within, 0), start + min(column + within + 1, columns)):
            if ground[here].areas & area and hexes_apart(ground[here], ground[centre]) <= within:
                include(field.reach, here, 0, OFF_MAP)


@rule
def deploy(state: State, mind: Mind) -> None:
    field, placed = state.field, 0
    survey(field, mind)
    for u in range(len(field.units)):
        if _arrives(field, field.units[u], mind.side, Arrival.SET_UP):
            if placed % 16 == 0:
                find_posts(field, mind)
            _offer_around(field, field.units[u].place, state.game.set_up_range, WEST_GERMANY + 0)
            if not _place(state, mind, u):
                raise InputError("units.csv: the units of turn 0 overstack. Spread them, or raise set_up_range.")
            placed += 1


@rule
def make_drops(state: State, mind: Mind) -> None:
    field = state.field
    for u in range(len(field.units)):
        unit = field.units[u]
        if _arrives(field, unit, mind.side, Arrival.DROP):
            _offer_around(field, unit.place, 1, unit.areas + 0)
            if field.stacks[unit.place].control != unit.side or not _place(state, mind, u):
                eliminate(state, u, unit.place)


@rule
def raise_home_guard(state: State, mind: Mind) -> None:
    """One a hex, in friendly cities that no enemy is next to. A unit for which none is left never appears."""
    field, surveyed = state.field, False
    for u in range(len(field.units)):
        if _arrives(field, field.units[u], mind.side, Arrival.HOME_GUARD):
            if not surveyed:
                _survey_as_they_stand(field, mind)
                surveyed = True
            begin(field.reach)
            for here in range(len(field.ground)):
                if field.ground[here].terrain_type == CITY and _is_muster_point(field, mind.side, here):
                    include(field.reach, here, 0, OFF_MAP)
            _place(state, mind, u)


@rule
def _survey_as_they_stand(field: Field, mind: Mind) -> None:
    """Units far from the enemy are not counted, since the home guard can free them to march."""
    survey(field, mind)
    for unit in field.units:
        if unit.side == mind.side and unit.hex != OFF_MAP and mind.outlook[unit.hex].near < 2 * STRIKE_DISTANCE:
            take_post(field, mind, unit)
    find_posts(field, mind)


@rule
def _is_muster_point(field: Field, side: int, here: int) -> bool:
    for way in range(SIDES):
        there = field.neighbours[here, way]
        if there != OFF_MAP and holds_enemy(field.stacks[there], side):
            return False
    u = field.stacks[here].first
    while u != NOBODY:
        if field.units[u].arrival == Arrival.HOME_GUARD:
            return False
        u = field.units[u].next
    return bool(field.stacks[here].control == side and field.ground[here].areas & WEST_GERMANY != 0)
