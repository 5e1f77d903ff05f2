"""Putting units on the map and taking them off, with what follows: control (3.0) and EW markers (6.2)."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import NOBODY, lift, put
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, may_stand
from wargame_stats.games.seven_days.rules.state import State
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Field


@rule
def jamming(field: Field, here: int) -> int:
    """The EW markers on a stack."""
    first = field.stacks[here].first
    return 0 if first == NOBODY else int(field.units[first].jammed + 0)


@rule
def jam(field: Field, here: int, markers: int) -> None:
    u = field.stacks[here].first
    while u != NOBODY:
        field.units[u].jammed = markers
        u = field.units[u].next


@rule
def pick_up(field: Field, u: int) -> None:
    if field.units[u].hex != OFF_MAP:
        lift(field.neighbours, field.stacks, field.units, u)


@rule
def set_down(state: State, u: int, here: int) -> None:
    """End a move, advance or retreat in a hex. The units there then share their EW markers."""
    field = state.field
    unit = field.units[u]
    pick_up(field, u)
    if not may_stand(field.ground[here], field.stacks[here], unit, field.clock.limits[unit.side]):
        raise AssertionError("a player proposed a hex in which the unit may not stand")
    markers = max(jamming(field, here), unit.jammed)
    put(field.neighbours, field.stacks, field.units, u, here)
    unit.status = Status.ON_MAP
    jam(field, here, markers)
    take_control(state.field.stacks, state.log, unit.side, here)


@rule
def eliminate(state: State, u: int, here: int) -> None:
    unit = state.field.units[u]
    note(state.log, Event.ELIMINATED, unit.side, u, here, NA, 0)
    pick_up(state.field, u)
    unit.status = Status.ELIMINATED
    state.game.piles[unit.nationality] += unit.counts_for_guns
