"""The set-up. Units with one hex come first, then the rest of the side that moves second, and then the other's."""

from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status
from wargame_stats.games.classic.rules.pieces import has_place, set_down
from wargame_stats.games.classic.rules.state import State, require
from wargame_stats.jit.rules import Array, Record, rule, view_rule

PASSES = 3


@view_rule
def places_of(state: State, unit: Record) -> Array:
    """The hexes in which a unit may set up."""
    return state.rules.places[unit.first_place : unit.last_place]


@rule
def is_to_place(state: State, unit: Record) -> bool:
    """Whether a unit has yet to be placed in this pass."""
    places, done = unit.last_place - unit.first_place, state.game.placed // max(len(state.rules.set_up_order), 1)
    own_pass = 0 if places == 1 else 1 + (unit.side == state.game.first)
    return bool(places > 0 and unit.status == Status.WAITING and own_pass == done)


@rule
def next_to_place(state: State) -> int:
    """Those with the least choice go first, so that each finds room. Any set-up can be reached in this order."""
    order, game = state.rules.set_up_order, state.game
    while game.placed < PASSES * len(order):
        if is_to_place(state, state.position.units[order[game.placed % len(order)]]):
            return int(order[game.placed % len(order)])
        game.placed += 1
    return NONE


@rule
def note_starting_losses(state: State) -> None:
    """Log the units that begin without some of their steps."""
    for u in range(len(state.position.units)):
        unit = state.position.units[u]
        if 0 < unit.lost < unit.steps:
            note(state.log, Event.WEAR, unit.side, u, NA, NA, unit.lost)


@rule
def offer_places(state: State, u: int, with_room: bool) -> None:
    """List a unit's hexes; or only those that have room for it."""
    unit = state.position.units[u]
    for here in places_of(state, unit):
        if has_place(state, unit, here) or (not with_room and state.position.stacks[here].side != 1 - unit.side):
            add_option(state.options, Kind.PLACE.value, u, here)


@rule
def place(state: State, u: int, here: int) -> None:
    """Set up the next unit."""
    unit, allowed = state.position.units[u], False
    for each in places_of(state, unit):
        allowed |= each == here
    require(allowed and u == next_to_place(state))
    note(state.log, Event.PLACE, unit.side, u, here, NA, 0)
    set_down(state, u, here)
