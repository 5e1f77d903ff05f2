"""Giving the orders that a player has settled on."""

from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, State, give, has_path, offer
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
    for i in range(len(attackers)):
        for here in hexes[: 1 if i else len(hexes)]:
            if is_fresh:
                give(state, Kind.ATTACK.value, attackers[i], here, number)
            for at in range(0 if is_fresh else offer(state, attackers[i], 0)):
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
