"""How `regular` takes its losses, retreats and advances."""

import math

from wargame_stats.chance.streams import uniform
from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine.decisions import NONE, Kind, Stage
from wargame_stats.engine.position import is_on_map
from wargame_stats.engine.routes import trace_route
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.rules.advances import root_at, way_of_advance
from wargame_stats.games.classic.rules.combat import factors_hit, is_hit_whole
from wargame_stats.games.classic.rules.door import give, offer
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.retreats import A_HEX
from wargame_stats.games.classic.rules.state import State
from wargame_stats.games.classic.rules.tables import Advance
from wargame_stats.jit.rules import Record, Records, rule
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import step_worth

_STEP_LOST = 1000.0


@rule
def lose_one(state: State, mind: Mind) -> None:
    """The step or the unit that costs least, for as much of the loss as it meets."""
    game, whole, best, chosen = state.game, is_hit_whole(state), math.inf, NONE
    for u in members_of(state, game.role):
        unit = state.position.units[u]
        if is_on_map(unit):
            cost = unit.value * (1.0 if whole or unit.lost + 1 == unit.steps else 0.6 / (unit.steps - unit.lost))
            cost /= max(min(factors_hit(state, unit), game.owed), 0.01) if game.in_factors else 1.0
            cost = uniform(mind.rng) if mind.plan.random else cost
            if cost < best:
                best, chosen = cost, u
    give(state, Kind.LOSE.value, chosen, NONE + 0, 0)


@rule
def retreat_one(state: State, aide: Aide, mind: Mind) -> None:
    """The next unit of the battle, to the best hex among those that cost it fewest steps; or an enemy to the worst."""
    units, found, u = state.position.units, state.routes.found, state.decision.unit
    options, best, chosen = state.options.listed[: offer(state, u, 0)], -math.inf, NONE
    if options[0].kind == Kind.STAND.value:
        give(state, Kind.STAND.value, u, NONE + 0, 0)
        return
    for i in range(len(options)):
        route = _safest_route(options, found, i)
        if route != NONE:
            worth = _retreat_worth(aide, mind, units[u], options[i].hex, found[route].burden % A_HEX)
            if worth > best:
                best, chosen = worth, route
    if options[len(options) - 1].kind == Kind.STAND.value and best <= 0:
        give(state, Kind.STAND.value, u, NONE + 0, 0)
        return
    give(state, Kind.RETREAT.value, u, found[chosen].hex + 0, trace_route(state.routes, chosen, state.path))


@rule
def _retreat_worth(aide: Aide, mind: Mind, unit: Record, here: int, losses: int) -> float:
    """An enemy is best sent away from the ground that counts, and out of cover."""
    if unit.side == mind.side or mind.plan.random:
        return float(step_worth(aide.field, mind, unit, here) - _STEP_LOST * losses)
    return float(_STEP_LOST * losses + aide.field.ground[here].drm + 0.1 * aide.field.distances[mind.side, here])


@rule
def _safest_route(options: Records, found: Records, first: int) -> int:
    """To the hex of an option; or `NONE` if an earlier one has that hex too."""
    route = options[first].route
    for i in range(len(options) * (route != NONE)):
        if options[i].hex == options[first].hex:
            if i < first:
                return NONE
            is_safer = found[options[i].route].burden % A_HEX < found[route].burden % A_HEX
            route = options[i].route if is_safer else route
    return int(route)


@rule
def advance_all(state: State, aide: Aide, mind: Mind) -> None:
    """The keenest units go into each emptied hex."""
    role, battle = state.game.role, state.game.fought
    for at in range(state.game.trail):
        target = state.trail[at].hex + 0
        u = _keenest(state, aide, mind, target)
        while u != NONE:
            give(state, Kind.ADVANCE.value, u, target, 0)
            mind.outlook[target].capture_worth = 0.0
            if state.decision.stage != Stage.ADVANCE.value or state.game.role != role or state.game.fought != battle:
                return
            u = _keenest(state, aide, mind, target)
    give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _keenest(state: State, aide: Aide, mind: Mind, target: int) -> int:
    must = state.rules.settings.advance == Advance.COMPULSORY and state.position.stacks[target].units == 0
    must &= state.game.role == ATTACKER and root_at(state, target) != NONE
    best, chosen = -math.inf if must else 0.0, NONE
    for u in members_of(state, state.game.role):
        if way_of_advance(state, state.position.units[u], target) != NONE:
            worth = step_worth(aide.field, mind, state.position.units[u], target)
            if worth > best:
                best, chosen = worth, u
    return chosen
