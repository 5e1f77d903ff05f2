"""The units that spend operation points together, from their first point to their friction (5.1, 7.2, 9.11)."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import NOBODY
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, is_on_map
from wargame_stats.games.central_front.rules.costs import ALLOWANCE, traits_of
from wargame_stats.games.central_front.rules.pieces import (
    can_act,
    in_zone,
    is_line,
    pick_up,
    set_down,
    set_zone,
    share_friction,
    wear,
)
from wargame_stats.games.central_front.rules.state import PACT, Declare, State
from wargame_stats.games.central_front.terms import SPENT
from wargame_stats.jit.rules import rule


@rule
def form_party(state: State, u: int) -> None:
    """Guns go alone, as do NATO's units out of contact. Otherwise a stack's line units go together."""
    party, units = state.party, state.field.units
    unit = units[u]
    party.units[0], party.count, party.hex, party.flipped = u, 1, unit.hex, unit.flipped
    party.begun = party.disengaged = party.stopped = party.leads = party.follows = False
    if unit.hex != OFF_MAP and is_line(unit):
        together = unit.side == PACT or state.field.stacks[unit.hex].zones[PACT] > 0
        other = state.field.stacks[unit.hex].first if together else NOBODY
        while other != NOBODY:
            mate = units[other]
            alike = is_line(mate) and mate.flipped == unit.flipped and mate.airborne == unit.airborne
            if other != u and alike and not mate.done and can_act(state, mate):
                party.units[party.count] = other
                party.count += 1
            other = mate.next
    slow = False
    for i in range(party.count):
        slow |= state.game.initial and state.field.clock.turn == units[party.units[i]].slow
    party.left = ALLOWANCE // 2 if slow else ALLOWANCE


@rule
def party_traits(state: State) -> int:
    party, traits = state.party, 0
    for i in range(party.count):
        traits |= traits_of(state, state.field.units[party.units[i]], party.flipped, party.count > 1)
    return traits


@rule
def lift_party(state: State) -> None:
    """Take the party off the map, and describe it in `State.proxy`."""
    party, proxy = state.party, state.proxy
    proxy.attack = proxy.defense = proxy.stacking = 0
    proxy.value, proxy.formations = 0.0, -1
    for i in range(party.count):
        unit = state.field.units[party.units[i]]
        proxy.side, proxy.areas, proxy.range, proxy.allowance = unit.side, unit.areas, unit.range, unit.allowance
        proxy.attack += unit.attack
        proxy.defense += unit.defense
        proxy.stacking += unit.stacking
        proxy.value += unit.value
        proxy.formations &= unit.formations
        pick_up(state, party.units[i])


@rule
def set_party_down(state: State, here: int) -> None:
    state.party.hex = here
    if here != OFF_MAP:
        for i in range(state.party.count):
            set_down(state, state.party.units[i], here)


@rule
def start_acting(state: State, u: int) -> None:
    unit = state.field.units[u]
    unit.acting = True
    note(state.log, Event.DECLARE, unit.side + 0, u, NA, Declare.ACT.value, 0)


@rule
def spend(state: State, points: int) -> None:
    party = state.party
    if not party.begun:
        for i in range(party.count):
            start_acting(state, party.units[i])
    party.begun, party.left = True, party.left - points
    if party.left < 0:
        raise AssertionError("a unit has spent more than its operation points")


@rule
def drop_the_fallen(state: State) -> None:
    """After a combat. A party at five friction points can do no more (5.24)."""
    party, kept = state.party, 0
    for i in range(party.count):
        unit = state.field.units[party.units[i]]
        if is_on_map(unit):
            party.units[kept], kept = party.units[i], kept + 1
            party.stopped |= unit.friction == SPENT
    party.count = kept
    party.stopped |= kept == 0


@rule
def declare_done(state: State, u: int) -> None:
    unit = state.field.units[u]
    if unit.acting and unit.status == Status.ON_MAP:
        note(state.log, Event.DECLARE, unit.side + 0, u, NA, Declare.DONE.value, 0)


@rule
def pay_for_acting(state: State, u: int) -> None:
    unit = state.field.units[u]
    if unit.acting and unit.status == Status.ON_MAP:
        unit.flipped = True
        wear(state, u, 1)
    unit.acting, unit.done = False, True


@rule
def finish_party(state: State) -> None:
    party, units = state.party, state.field.units
    for i in range(party.count):
        declare_done(state, party.units[i])
    for i in range(party.count):
        pay_for_acting(state, party.units[i])
    if not party.begun:
        return
    drop_the_fallen(state)
    if party.count:
        share_friction(state, party.hex, party.count)
    for u in range(len(units)):
        if units[u].overrun:
            set_zone(state, u, True)


@rule
def is_engaged(state: State) -> bool:
    return bool(state.party.hex != OFF_MAP and in_zone(state, state.game.phasing, state.party.hex))
