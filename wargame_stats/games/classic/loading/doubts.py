"""What the rules allow but a designer can hardly mean: objectives out of reach, and levels that no game attains."""

from collections.abc import Iterator

import numpy as np

from wargame_stats.board.reach import CLOSED
from wargame_stats.chance.rules import Array
from wargame_stats.errors import unknown
from wargame_stats.games.classic.loading.events import quickening
from wargame_stats.games.classic.loading.forces import tables_of
from wargame_stats.games.classic.loading.ground import hexes_of
from wargame_stats.games.classic.loading.schema import OTHERS, Settings, fraction
from wargame_stats.games.classic.loading.victory import exit_points, scoring_keys
from wargame_stats.play.marches import NOT_THERE, in_turns, within_march
from wargame_stats.play.reading import Reading, unattainable
from wargame_stats.play.scenario import Scenario


def doubts(scenario: Scenario, reading: Reading) -> Iterator[str]:
    settings: Settings = reading.found
    names, reach = list(scenario.sides.values()), [_reach(scenario, side) for side in range(2)]
    for side, key, text in scoring_keys(settings):
        hexes = np.array(hexes_of(scenario.map, text, ""))
        missed = hexes[~reach[side][hexes] & ((scenario.home[hexes] != side) | ("exit" in key))]
        if len(missed) == len(hexes) or (len(missed) and "exit" not in key):
            where = " ".join(map(scenario.map.grid.number, missed[:6]))
            yield f"{reading.place(*key)}: no unit of {names[side]} can reach {where} {in_turns(scenario.turns)}"
    kinds = {value.value for key, value in reading.values.items() if key.endswith((".type", ".mobility"))} - {""}
    for key, table in tables_of(settings).items():
        yield from (
            str(unknown(f"{reading.place(*key)} (no unit has this mobility)", name, sorted(kinds)))
            for name in table
            if name not in {*kinds, OTHERS}
        )
    yield from _idle_rules(scenario, settings, reading)
    most, least = zip(*(_points(scenario, side, reach) for side in range(2)), strict=True)
    if settings.levels or not any(side.sudden_death for side in settings.sides.values()):
        yield from unattainable(scenario, least[0] - most[1], most[0] - least[1], reading)


def _idle_rules(scenario: Scenario, settings: Settings, reading: Reading) -> Iterator[str]:
    for value in reading.values.values():
        if value.place and value.key.endswith(".turn") and value.value > scenario.turns:
            yield f"{value.place}: this unit arrives after the last turn. Bring it forward."
    for name in (name for name, terrain in settings.terrain.items() if fraction(terrain.defense) == 0):
        yield (
            f"{reading.place('terrain', name)}: a unit there defends with nothing. Its defense multiplies, "
            "so 1 is no effect."
        )
    armies = [sum(each.side == side and each.turn <= scenario.turns for each in scenario.pieces) for side in range(2)]
    for number, (key, side) in enumerate(settings.sides.items()):
        rebuilt = any(each.rebuild_at for each in settings.sides.values())
        for name, most in (("exits", armies[number]), ("kills", armies[1 - number])) if side.sudden_death else ():
            if (needed := getattr(side.sudden_death, name) or 0) > most and not (rebuilt and name == "kills"):
                yield (
                    f"{reading.place('sides', key, 'sudden_death')}: needs {needed} {name}, of {most} units. "
                    "Need fewer."
                )


def _reach(scenario: Scenario, side: int) -> Array:
    """The hexes that some unit could enter on an empty map, if no point of its movement were ever wasted."""
    field, rules = scenario.start.field, scenario.start.rules
    events, reached = quickening(rules), np.zeros(len(field.ground), bool)
    for kind in np.unique(field.units["mobility"]):
        left, costs = np.full(len(reached), NOT_THERE), rules.costs[kind].astype(float)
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
    replaced = rules.replacements[1:, 1 - side].sum() * (enemies["points"].max(initial=0) + rules.sides["step"][side])
    exits = exit_points(rules.sides, own).sum() * (reach[side] & (field.ground["exits"] >> side & 1 == 1)).any()
    outcomes = rules.outcomes[rules.event_faces["outcome"]]
    luck, rolls = outcomes["points"] * (outcomes["side"] == side), rules.event_turns[:, 1:].sum(1)
    at_home = scenario.home == side
    most = held[reach[side] | at_home].sum() + bounties.sum() + replaced + exits + luck.max(1) @ rolls
    return float(most), float(held[at_home & ~reach[1 - side]].sum() + luck.min(1) @ rolls)
