"""What the rules allow but a designer can hardly mean: objectives out of reach, and levels that no game attains."""

from collections.abc import Iterator

import numpy as np

from wargame_stats.board.reach import CLOSED
from wargame_stats.diagnostics import Diagnostic
from wargame_stats.games.classic.loading.events import outcomes_by_face, quickening
from wargame_stats.games.classic.loading.ground import hexes_of
from wargame_stats.games.classic.loading.idle import idle_settings
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.victory import exit_points, scoring_keys
from wargame_stats.jit.rules import Array
from wargame_stats.scenario.diagnostics import unattainable
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.marches import NOT_THERE, in_turns, within_march
from wargame_stats.scenario.names import in_points
from wargame_stats.scenario.scenario import Scenario


def diagnostics(scenario: Scenario, loader: Loader) -> Iterator[Diagnostic]:
    settings: Settings = loader.found
    names, reach = list(scenario.sides.values()), [_reach(scenario, side) for side in range(2)]
    for side, key, text in scoring_keys(settings):
        hexes = np.array(hexes_of(scenario.map, text, ""))
        missed = hexes[~reach[side][hexes] & ((scenario.home[hexes] != side) | ("exit" in key))]
        if len(missed) == len(hexes) or (len(missed) and "exit" not in key):
            where = " ".join(map(scenario.map.grid.number, missed[:6]))
            yield loader.diagnostic(key, f"no unit of {names[side]} can reach {where} {in_turns(scenario.turns)}")
    yield from idle_settings(scenario, settings, loader)
    if settings.victory or settings.tallies or settings.pools:  # no bound on their points is worked out
        return
    most, least = zip(*(_points(scenario, side, reach) for side in range(2)), strict=True)
    yield from _sudden_deaths(scenario, settings, [most[0] - least[1], most[1] - least[0]], loader)
    if settings.levels or not any(side.sudden_death for side in settings.sides.values()):
        step = _step_of_points(scenario) if settings.levels else 0
        yield from unattainable(scenario, least[0] - most[1], most[0] - least[1], loader, step)


def _sudden_deaths(scenario: Scenario, settings: Settings, leads: list[float], loader: Loader) -> Iterator[Diagnostic]:
    """`leads` has the most by which each side could be ahead."""
    armies = [sum(each.side == side and each.turn <= scenario.turns for each in scenario.pieces) for side in range(2)]
    rebuilt = any(each.rebuild_at for each in settings.sides.values())
    for number, (key, side) in enumerate(settings.sides.items()):
        limits = {"exits": armies[number], "kills": np.inf if rebuilt else armies[1 - number], "lead": leads[number]}
        for name, most in limits.items() if side.sudden_death else ():
            if (needed := getattr(side.sudden_death, name)) and needed > most:
                what = f"{in_points(needed)} of lead" if name == "lead" else f"{needed:g} {name}"
                text = f"needs {what}, and {most:g} are the most to be had. Need fewer."
                yield loader.diagnostic(("sides", key, "sudden_death", name), text)


def _step_of_points(scenario: Scenario) -> float:
    """Of which all points are multiples. They are given in halves."""
    field, rules = scenario.start.field, scenario.start.rules
    points = [field.ground["at_the_end"], field.ground["each_turn"], field.units["points"], rules.outcomes["points"]]
    points += [rules.sides["step"], rules.sides["exit_points"]]
    return float(np.gcd.reduce(np.concatenate([np.ravel(2 * each) for each in points]).astype(int)) / 2)


def _reach(scenario: Scenario, side: int) -> Array:
    """The hexes that some unit could enter on an empty map, if no point of its movement were ever wasted.

    Under the further mechanisms, all are taken to be in reach.
    """
    field, rules = scenario.start.field, scenario.start.rules
    events, reached = quickening(rules), np.full(len(field.ground), not rules.settings.is_plain)
    for kind in np.unique(field.units["mobility"]) if rules.settings.is_plain else ():
        left, costs = np.full(len(reached), NOT_THERE), rules.ways.costs[kind].astype(float)
        for unit, piece in zip(field.units, scenario.pieces, strict=True):
            if (unit.side, unit.mobility) == (side, kind) and piece.turn <= scenario.turns:
                pace = np.ceil(unit.move * events) * rules.settings["per_point"]
                pace = max(pace, costs[costs != CLOSED].max(initial=0)) if pace and rules.settings["one_hex"] else pace
                np.maximum.at(left, list(piece.hexes), pace * (scenario.turns - max(piece.turn, 1) + 1))
        reached |= within_march(field.neighbours, costs, left)
    return reached


def _points(scenario: Scenario, side: int, reach: list[Array]) -> tuple[float, float]:
    """The most and the least that a side could score."""
    field, rules, turns = scenario.start.field, scenario.start.rules, scenario.turns
    units = field.units[field.units["arrives"] <= turns]
    own, enemies = units[units["side"] == side], units[units["side"] != side]
    held = field.ground["at_the_end"][:, side] + turns * field.ground["each_turn"][:, side]
    bounties = enemies["points"] + rules.sides["step"][side] * enemies["steps"]
    replaced = rules.incomes[1:, 1 - side].sum() * (enemies["points"].max(initial=0) + rules.sides["step"][side])
    exits = exit_points(rules.sides, own).sum() * (reach[side] & (field.ground["exits"] >> side & 1 == 1)).any()
    outcomes = outcomes_by_face(rules)
    luck, rolls = outcomes["points"] * (outcomes["side"] == side), rules.event_turns[:, 1:].sum(1)
    at_home = scenario.home == side
    most = held[reach[side] | at_home].sum() + bounties.sum() + replaced + exits + luck.max(1) @ rolls
    return float(most), float(held[at_home & ~reach[1 - side]].sum() + luck.min(1) @ rolls)
