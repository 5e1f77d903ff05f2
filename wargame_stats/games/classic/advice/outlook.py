"""A scenario of these rules as `regular` sees it."""

import numpy as np

from wargame_stats.board.grid import SIDES, Grid
from wargame_stats.crt.legend import Legend
from wargame_stats.games.classic.advice.prospects import prospects_of
from wargame_stats.games.classic.advice.stakes import measure_goals, weigh_stakes
from wargame_stats.games.classic.loading.ground import USUAL_MOVE, reckoned_costs
from wargame_stats.games.classic.rules.state import NONE, STACK
from wargame_stats.games.classic.rules.tables import Rules
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.regular.field import Field, new_field


def field_for(
    grid: Grid, ground: Records, units: Records, rules: Rules, home: Array, turns: int, legend: Legend, kinds: list[str]
) -> Field:
    """`kinds` names the crossings. The stacking limits are yet to be set."""
    goals, (odds, cover) = weigh_stakes(rules, ground, units, turns), prospects_of(rules, units)
    ground["drm"] = cover[ground["terrain"]]
    ground["halving"] = _hindering(rules, legend, kinds)[rules.ways.hexsides["crossing"]] @ (1 << np.arange(SIDES))
    there, back = reckoned_costs(rules.ways.costs, rules.settings.per_point, units, grid.neighbours)
    field = new_field(grid, ground, there, goals, odds, units, STACK, home)._replace(costs_back=back)
    field.stacks["battle"], field.clock.turns, field.clock.winner = NONE, turns, NONE
    field.clock.pace = field.clock.last_stand = 2 * USUAL_MOVE
    measure_goals(field)
    return field


def _hindering(rules: Rules, legend: Legend, kinds: list[str]) -> Array:
    """Whether it should shun an attack across each crossing."""
    each, situations = rules.crossings, [None, *map(legend.situations.get, kinds)]
    weakens = (np.diff(each["attack"])[:, 0] > 0) | (np.diff(each["defense"])[:, 0] < 0) | (each["shift"] < 0)
    told = [bool(own and (own.convert or own.shift < 0 or own.drm)) for own in situations]
    return np.asarray(weakens | (each["drm"] != 0) | told)
