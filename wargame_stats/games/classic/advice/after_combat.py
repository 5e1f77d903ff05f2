"""How `regular` takes its losses, retreats and advances."""

import math

from wargame_stats.chance.streams import uniform
from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine.decisions import NONE, Kind, Stage
from wargame_stats.engine.position import is_on_map
from wargame_stats.engine.routes import trace_route
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.rules.combat import factors_hit, is_hit_whole
from wargame_stats.games.classic.rules.door import give, offer
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.retreats import may_advance
from wargame_stats.games.classic.rules.state import Advance, State
from wargame_stats.jit.rules import Records, rule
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
    """The next unit of the battle, to the best hex among those that cost it fewest steps."""
    units, found, u = state.position.units, state.routes.found, state.decision.unit
    options, best, chosen = state.options.listed[: offer(state, u, 0)], -math.inf, NONE
    if options[0].kind == Kind.STAND.value:
        give(state, Kind.STAND.value, u, NONE + 0, 0)
        return
    for i in range(len(options)):
        route = _safest_route(options, found, i)
        if route != NONE:
            worth = step_worth(aide.field, mind, units[u], options[i].hex) - _STEP_LOST * found[route].losses
            if worth > best:
                best, chosen = worth, route
    give(state, Kind.RETREAT.value, u, found[chosen].hex + 0, trace_route(state.routes, chosen, state.path))


@rule
def _safest_route(options: Records, found: Records, first: int) -> int:
    """To the hex of an option; or `NONE` if an earlier one has that hex too."""
    route = options[first].route
    for i in range(len(options)):
        if options[i].hex == options[first].hex:
            if i < first:
                return NONE
            route = options[i].route if found[options[i].route].losses < found[route].losses else route
    return int(route)


@rule
def advance_all(state: State, aide: Aide, mind: Mind) -> None:
    """The keenest attackers go into each emptied hex."""
    battle = state.battles[state.game.battle]
    for i in range(battle.count):
        target = battle.hexes[i]
        u = _keenest(state, aide, mind, target)
        while u != NONE:
            give(state, Kind.ADVANCE.value, u, target, 0)
            mind.outlook[target].capture_worth = 0.0
            if state.decision.stage != Stage.ADVANCE.value:
                return
            u = _keenest(state, aide, mind, target)
    give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _keenest(state: State, aide: Aide, mind: Mind, target: int) -> int:
    must = state.rules.settings.advance == Advance.COMPULSORY and state.position.stacks[target].units == 0
    best, chosen = -math.inf if must else 0.0, NONE
    for u in members_of(state, ATTACKER + 0):
        if may_advance(state, state.position.units[u], target):
            worth = step_worth(aide.field, mind, state.position.units[u], target)
            if worth > best:
                best, chosen = worth, u
    return chosen
