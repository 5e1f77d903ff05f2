"""Giving the orders that a player has settled on."""

from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, State, Target, give, has_path, may_target, offer
from wargame_stats.engine.routes import trace_route
from wargame_stats.jit.rules import Array, rule


@rule
def take(state: State, index: int) -> None:
    """Give the order for one of the options that were last listed."""
    option = state.options.listed[index]
    detail = trace_route(state.routes, option.route, state.path) if has_path(option.kind) else option.detail
    give(state, option.kind, option.unit, option.hex, detail)


@rule
def declare_battle(state: State, attackers: Array, hexes: Array, number: int, is_fresh: bool) -> None:
    """Unless the declarations were fresh when it was planned, it gives only those of the orders that are on offer."""
    leader = attackers[0]
    for u in attackers[: len(attackers) * (len(hexes) > 1)]:
        leader = leader if _far_hex(state, leader, hexes) == NONE else u
    for here in hexes:
        _commit(state, leader, here, number, is_fresh)
    for u in attackers:
        if u != leader:
            far = _far_hex(state, u, hexes) if len(hexes) > 1 else NONE
            _commit(state, u, hexes[0] if far == NONE else far, number, is_fresh)


@rule
def _far_hex(state: State, u: int, hexes: Array) -> int:
    """One that a unit would have to attack from a distance, or `NONE`."""
    found = NONE
    for here in hexes:
        found = here if may_target(state, u, here) == Target.DISTANT.value else found
    return found


@rule
def _commit(state: State, u: int, here: int, number: int, is_fresh: bool) -> None:
    if is_fresh:
        give(state, Kind.ATTACK.value, u, here, number)
    for at in range(0 if is_fresh else offer(state, u, 0)):
        if state.options.listed[at].hex == here:
            take(state, at)
            break


@rule
def finish_declaring(state: State, is_fresh: bool) -> None:
    """Where another player began them, the rules may want more declarations than were planned."""
    while not is_fresh:
        if state.options.listed[offer(state, EVERY_UNIT + 0, 0) - 1].kind == Kind.DONE.value:
            break
        take(state, 0)
    give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)
