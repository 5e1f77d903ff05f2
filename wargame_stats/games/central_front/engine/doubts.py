"""What the rules allow but a designer can hardly mean: objectives out of reach, and levels that no game attains."""

from collections.abc import Iterator

import numpy as np

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.reach import CLOSED
from wargame_stats.chance.rules import Array, Records
from wargame_stats.doubts import Doubt
from wargame_stats.games.central_front.engine.costs import ALLOWANCE, Link
from wargame_stats.games.central_front.engine.state import PACT, Arrival
from wargame_stats.games.central_front.terms import SPENT
from wargame_stats.play.doubts import unattainable
from wargame_stats.play.field import MP
from wargame_stats.play.marches import NOT_THERE, in_turns, within_march
from wargame_stats.play.reading import Reading
from wargame_stats.play.scenario import Scenario


def doubts(scenario: Scenario, reading: Reading) -> Iterator[Doubt]:
    """At most, every unit exits fresh for the best multiplier, every objective is held and all of NATO is destroyed."""
    field, multipliers = scenario.start.field, scenario.start.rules.multipliers
    units = field.units[field.units["arrives"] <= scenario.turns]
    grid, reach = scenario.map.grid, _reach(scenario, units[units["side"] == PACT])
    aims = {("objectives", name): np.array([grid.index(name, "")]) for name in reading.found.objectives}
    ways_out = {("exits", n): np.flatnonzero(field.ground["exit"] == n + 1) for n in range(len(reading.found.exits))}
    for key, hexes in (*aims.items(), *ways_out.items()):
        if len(hexes) and not reach[hexes].any():
            yield reading.doubt(key, f"no unit of the Pact can reach it {in_turns(scenario.turns)}")
    exits = np.maximum(units["attack"][units["side"] == PACT] * multipliers.max(), int(multipliers.any()))
    most = exits.sum() + field.ground["points"].sum() + units["points"].clip(0).sum()
    yield from unattainable(scenario, units["points"].clip(None, 0).sum(), most, reading)


def _reach(scenario: Scenario, units: Records) -> Array:
    """In as many phases as friction allows, at the least cost of each hexside. A drop may be anywhere in play."""
    ground, beyond = np.asarray(scenario.start.field.ground), scenario.start.field.neighbours
    in_play, left = ground["areas"] != 0, np.full(len(ground), NOT_THERE)
    if (units["arrival"] == Arrival.DROP).any():
        return np.asarray(in_play)
    for unit in units:
        gates = ground["entries"] & unit.entry != 0
        left[gates] = np.maximum(left[gates], SPENT * ALLOWANCE * (scenario.turns - int(unit.arrives) + 1))
    by_road, cheap = np.isin(ground["links"], (Link.ROAD, Link.AUTOBAHN)), ground["links"] == Link.ACCESS
    costs = np.select([by_road, cheap | ground["city"][beyond]], [MP // 2, MP], ground["entering"][beyond]).astype(int)
    passable = (beyond != OFF_MAP) & in_play[beyond] & (costs <= ALLOWANCE)
    return within_march(beyond, np.where(passable, costs, CLOSED), left)
