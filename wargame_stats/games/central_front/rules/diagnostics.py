"""What the rules allow but a designer can hardly mean: objectives out of reach, and levels that no game attains."""

from collections.abc import Iterator

import numpy as np

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.reach import CLOSED
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.engine.position import MP
from wargame_stats.games.central_front.rules.arrivals import COLUMNS_APART
from wargame_stats.games.central_front.rules.costs import ALLOWANCE, Link
from wargame_stats.games.central_front.rules.state import PACT, Arrival
from wargame_stats.games.central_front.terms import SPENT
from wargame_stats.jit.rules import Array, Records
from wargame_stats.scenario.diagnostics import unattainable
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.marches import NOT_THERE, in_turns, within_march
from wargame_stats.scenario.scenario import Scenario


def diagnostics(scenario: Scenario, loader: Loader) -> Iterator[Diagnostic]:
    """At most, every unit exits fresh for the best multiplier, every objective is held and all of NATO is destroyed."""
    field, multipliers = scenario.start.field, scenario.start.rules.multipliers
    units = field.units[field.units["arrives"] <= scenario.turns]
    grid, reach = scenario.map.grid, _reach(scenario, units[units["side"] == PACT])
    aims = {("objectives", name): np.array([grid.index(name, "")]) for name in loader.found.objectives}
    ways_out = {("exits", n): np.flatnonzero(field.ground["exit"] == n + 1) for n in range(len(loader.found.exits))}
    for key, hexes in (*aims.items(), *ways_out.items()):
        if len(hexes) and not reach[hexes].any():
            yield loader.diagnostic(key, f"no unit of the Pact can reach it {in_turns(scenario.turns)}")
    yield from _idle_settings(scenario, loader)
    yield from _shut_entries(field.ground, units[units["side"] == PACT], loader)
    exits = np.maximum(units["attack"][units["side"] == PACT] * multipliers.max(), int(multipliers.any()))
    most = exits.sum() + field.ground["points"].sum() + units["points"].clip(0).sum()
    yield from unattainable(scenario, units["points"].clip(None, 0).sum(), most, loader)


def _idle_settings(scenario: Scenario, loader: Loader) -> Iterator[Diagnostic]:
    settings, grid = loader.found, scenario.map.grid
    if not settings.options.nuclear and any(points for _, points in settings.nuclear_points):
        yield loader.unused(("nuclear_points",), "options.nuclear is off.", Severity.SPARE)
    used = {value.value for key, value in loader.values.items() if key.endswith(".place")}
    for name in (name for name in settings.entries if name not in used):
        yield loader.unused(("entries", name), "no unit has it for its place.", Severity.SPARE)
    first: dict[int, str] = {}
    for name in (name for name in settings.objectives if first.setdefault(grid.index(name, ""), name) != name):
        yield loader.diagnostic(("objectives", name), "is the same hex as another. Keep one.", Severity.SLIP)
    paid = scenario.start.field.units["points"]
    for number in (i for i, bounty in enumerate(settings.destroyed) if not np.isclose(paid, bounty.points).any()):
        yield loader.unused(("destroyed", number), "no unit fits it that does not fit an earlier one. Move it up.")


def _shut_entries(ground: Records, units: Records, loader: Loader) -> Iterator[Diagnostic]:
    """A division enters only where its two columns find a hex each (12.21, 20.3)."""
    lack = f"two road hexes within {COLUMNS_APART} of each other, which a Soviet division needs to enter (12.21)"
    for bit, name in enumerate(loader.found.entries):
        gates, turns = ground[ground["entries"] >> bit & 1 == 1], units["arrives"][units["entry"] == 1 << bit]
        if len(turns) and not _has_pair(gates):
            yield loader.diagnostic(("entries", name), f"lacks {lack}. Add one.", Severity.SLIP)
        elif 1 in turns and not _has_pair(gates[gates["row"] > loader.found.north_of_row]):
            yield loader.diagnostic(
                ("north_of_row",), f"beyond it, the entry {name} lacks {lack}. Lower it.", Severity.SLIP
            )


def _has_pair(gates: Records) -> bool:
    return any(np.count_nonzero(hexes_apart(gates, gate) <= COLUMNS_APART) > 1 for gate in gates)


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
