"""A scenario of these rules as the plain tables that the searching players read."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.board.reach import CLOSED
from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.games.classic.loading.events import quickening
from wargame_stats.games.classic.loading.victory import exit_points
from wargame_stats.games.classic.rules.state import (
    BY_LOT_EACH_TURN,
    MAX_CLASSES,
    NONE,
    Advance,
    Losses,
    NoRetreat,
    Rules,
    ZoneRetreat,
)
from wargame_stats.jit.rules import Array, Record, Records, one_record, records
from wargame_stats.players.search import facts
from wargame_stats.players.search.facts import MOST_SIZE, MOST_TICKS, NEAREST, NO_WAY, Cells, Facts, nearest_goals
from wargame_stats.scenario.scenario import Scenario

STATE_COST, MOST_COST = 0.15, 3.0
"""The share of a stack that a state counts as losing, and the most steps that an attacker's loss counts."""


def facts_of(scenario: Scenario) -> Facts:
    """They do not depend on where the units stand, so they serve any position of it."""
    rules, position = scenario.start.rules, scenario.start.state.position
    ground, units, cells = position.ground, position.units, Cells(scenario.map.grid)
    tick = math.ceil(max(units["move"].max(), 1) * quickening(rules) * rules.settings["per_point"] / MOST_TICKS)
    ticks = np.where(rules.costs == CLOSED, CLOSED, _in_ticks(rules.costs, tick).clip(1))
    goals, nearest = _goals(ground, rules, cells), _nearest(position.neighbours, ticks, rules.counting)
    pieces, places = (
        _pieces(scenario, units, nearest, cells, tick),
        _places(position.neighbours, ground, ticks, goals, cells),
    )
    by_cell = records((len(ticks), len(places), nearest.shape[-1]), facts.WAY)
    by_cell[:, cells.of_hex] = nearest
    prospects, rungs = _prospects(rules, units), _rungs(rules)
    terms = _terms(scenario, rules, units, ground, cells, tick)
    terms["usual_cost"] = np.median(ticks[ticks != CLOSED]) if (ticks != CLOSED).any() else 1
    return Facts(
        terms,
        cells.of_hex,
        cells.around,
        places,
        _terrain(
            rules, terms, rungs, prospects, 1 if terms["in_units"] else min(int(np.median(units["steps"])), MOST_SIZE)
        ),
        *cells.edges(np.concatenate([ticks, rules.passable[None]])),
        *_gates(ground, cells, tick),
        cells.bits(ground["sources"] >> np.arange(2)[:, None] & 1 == 1),
        goals,
        by_cell,
        _in_a_move(nearest, pieces, len(goals), cells),
        pieces,
        rungs,
        prospects,
    )


def _in_ticks(parts: Array, tick: int) -> Array:
    return np.asarray((2 * np.asarray(parts, np.int64) + tick) // (2 * tick))


def _ratio(multipliers: Array) -> Array:
    return np.asarray(multipliers[..., 0] / multipliers[..., 1])


def _goals(ground: Records, rules: Rules, cells: Cells) -> Records:
    goals, counting = records(len(rules.counting), facts.GOAL), ground[rules.counting]
    goals["hex"], goals["cell"] = rules.counting, cells.of_hex[rules.counting]
    goals["at_the_end"], goals["each_turn"] = counting["at_the_end"], counting["each_turn"]
    goals["sudden"] = counting["sudden"][:, None] >> np.arange(2) & 1
    return goals


def _nearest(neighbours: Array, ticks: Array, hexes: Array) -> Records:
    goals = [[here] for here in hexes.tolist()]
    return np.stack([nearest_goals(neighbours, each, goals, min(NEAREST, len(goals))) for each in ticks])


def _in_a_move(nearest: Records, pieces: Records, goals: int, cells: Cells) -> Array:
    found = np.zeros((len(nearest), goals, cells.words), np.int64)
    for mobility, ways in enumerate(nearest):
        paces = pieces["pace"][pieces["mobility"] == mobility]
        here, slot = np.nonzero(ways["distance"] <= (np.median(paces) if len(paces) else 0))
        cell = cells.of_hex[here]
        np.bitwise_or.at(found[mobility], (ways["objective"][here, slot], cell >> 6), 1 << (cell & 63))
    return found


def _pieces(scenario: Scenario, units: Records, nearest: Records, cells: Cells, tick: int) -> Records:
    """A unit's home is the hex of its place that is nearest the objectives, or else nearest the middle of the map."""
    pieces, grid = records(len(units), facts.PIECE), scenario.map.grid
    pieces["side"], pieces["mobility"], pieces["size"] = units["side"], units["mobility"], units["stacking"]
    pieces["pace"], pieces["zone"] = (
        units["move"] * scenario.start.rules.settings["per_point"] / tick,
        units["exerts_zone"],
    )
    off_centre = abs(grid.row - grid.row.mean()) + abs(grid.column - grid.column.mean())
    remoteness = nearest["distance"].sum(-1, dtype=float) + off_centre / 1024
    for piece, given in zip(pieces, scenario.pieces, strict=True):
        hexes = np.array(given.hexes)
        piece["home"] = cells.of_hex[hexes[remoteness[piece["mobility"], hexes].argmin()]]
    return pieces


def _places(neighbours: Array, ground: Records, ticks: Array, goals: Records, cells: Cells) -> Records:
    places, at, bits = records(64 * cells.words, facts.PLACE), cells.of_hex, 1 << np.arange(SIDES)
    places["objective"], places["to_exit"] = NONE, NO_WAY
    places["objective"][goals["cell"]] = np.arange(len(goals))
    places["by_objective"][goals["cell"][:, None] + cells.around[: SIDES + 1]] = True
    places["terrain"][at], places["rivers"][at] = ground["terrain"], ground["rivers"]
    places["is_gate"][at] = ground["entries"] != 0
    places["steps"][at, : len(ticks)] = ((ticks != CLOSED) @ bits).T
    places["touching"][at] = (ticks != CLOSED).any(0) @ bits
    for side in range(2):
        if exits := np.flatnonzero(ground["exits"] >> side & 1).tolist():
            places["to_exit"][at, side] = nearest_goals(neighbours, ticks.min(0), [exits], 1)["distance"][:, 0] + 1
    return places


def _gates(ground: Records, cells: Cells, tick: int) -> tuple[Array, Array]:
    """Entries are numbered by their bits. A cost of 0 is closed."""
    entry, here = np.nonzero(ground["entries"] >> np.arange(64)[:, None] & 1)
    entering = ground["entering"][here]
    costs = np.where(entering == CLOSED, 0, _in_ticks(entering, tick).clip(1))
    return np.column_stack([cells.of_hex[here], costs.reshape(-1, MAX_CLASSES)]), entry.searchsorted(np.arange(65))


def _rungs(rules: Rules) -> Array:
    """Each a little to the side of its edge on which that is not reached."""
    top, bottom, inclusive = rules.chart.rungs[rules.terrain["chart"][:, 0, 0]].transpose(2, 0, 1)
    edges = np.where(bottom == 0, 1e30, top / np.maximum(bottom, 1))
    return np.ascontiguousarray(edges + (1e-6 * abs(edges) + 1e-9) * (1 - 2 * inclusive))


def _prospects(rules: Rules, units: Records) -> Records:
    chart, settings, terrain = rules.chart, rules.settings, rules.terrain
    across = np.arange(2)[:, None]
    shift = terrain["shift"][:, None, None] + across * settings["river_shift"] - settings["least_shift"]
    drm = terrain["drm"][:, None, None] + across * settings["river_drm"] - settings["least_drm"]
    results = chart.cells[terrain["chart"], :, shift, drm][..., None, :]
    ways, meanings = np.diff(chart.faces["ways"], prepend=0) * (results != NONE), chart.meanings[results]
    factors = units["defenses"][:, 0].sum() / units["steps"].sum() if settings["losses"] == Losses.FACTORS else 1
    loses = np.where(meanings["loses"] == MATCH, meanings["loses"][..., ::-1], meanings["loses"]).clip(0)
    steps = np.where(loses == ALL, MOST_SIZE, np.ceil(loses / factors))
    share, shaken = np.minimum(steps[..., 1] / np.arange(1, MOST_SIZE + 1)[:, None], 1), meanings["state"] != NONE
    table = records(share.shape[:-1], facts.PROSPECT)
    for name, by_face in {
        "share": share + (1 - share) * STATE_COST * shaken[..., 1],
        "dies": share == 1,
        "driven": (share < 1) & (meanings["retreats"][..., 1] > 0),
        "cost": np.minimum(steps[..., 0], MOST_COST)
        + STATE_COST * (shaken[..., 0] + (meanings["retreats"][..., 0] > 0)),
    }.items():
        table[name] = (ways * np.round(1024 * by_face).astype(np.int64)).sum(-1) / (1024 * chart.faces["ways"][-1])
    return table


def _terrain(rules: Rules, terms: Record, rungs: Array, prospects: Records, size: int) -> Records:
    """Its cover is how much less often a usual unit is cleared from it than from the most open.

    It also fills the terms' `table`, for a unit of some size.
    """
    terrain = records(len(rules.terrain), facts.GROUND)
    terrain["attack"], terrain["defense"] = _ratio(rules.terrain["attack"]), _ratio(rules.terrain["defense"])
    (top, bottom), strength = terms["measure"], terms["strength"]
    attack, defense = strength * np.arange(1, 6) * terrain["attack"][:, :1], strength * terrain["defense"][:, None]
    odds = (top[0] * attack + top[1] * defense + top[2]) / (bottom[1] * defense + bottom[2] + 1e-12)
    reached = (odds[..., None] >= rungs[:, None]).sum(-1)
    found, usual = prospects[np.arange(len(terrain))[:, None], 0, 0, reached, 0], prospects[:, 0, 0, :, size - 1]
    cleared = np.array([math.fsum(each) for each in (found["dies"] + found["driven"]).tolist()])
    terrain["cover"], most_open = (cleared.max() - cleared) / 2, cleared.argmax()
    terms["table"] = [each[name] for each in usual[most_open, reached[most_open, [0, 2]]] for name in ("share", "cost")]
    return terrain


def _terms(scenario: Scenario, rules: Rules, units: Records, ground: Records, cells: Cells, tick: int) -> Record:
    terms, settings, sides = one_record(facts.TERMS), rules.settings, rules.sides
    for name in ("stop", "lock", "direct", "one_hex", "compulsory", "attrition", "friends_negate", "supply_length"):
        terms[name] = settings[name]
    for name in ("river_attack", "river_defense", "supply_attack", "supply_defense"):
        terms[name] = _ratio(settings[name])
    for name in ("holds", "kills", "exits", "lead", "from_turn", "has_sources"):
        terms[name] = sides[name]
    terms["row"], terms["first_word"], terms["last_word"] = cells.row, cells.margin, cells.words - cells.margin - 1
    terms["tick"], terms["enter"], terms["leave"] = (
        tick,
        *_in_ticks(np.array([settings["enter"], settings["leave"]]), tick),
    )
    terms["turns"], terms["limits"] = scenario.turns, scenario.start.state.position.clock["limits"]
    sizes = [max(np.median(units["stacking"][units["side"] == side]), 0.5) for side in range(2)]
    terms["in_a_hex"], terms["measure"] = np.maximum(terms["limits"] // np.array(sizes), 1), rules.chart.measures[0]
    terms["strength"], terms["army"] = (
        (units["attacks"][:, 0] + units["defenses"][:, 0]).sum() / (2 * len(units)),
        len(units) / 2,
    )
    terms["advance"], terms["by_lot"] = settings["advance"] != Advance.NONE, settings["first"] == BY_LOT_EACH_TURN
    terms["in_units"], terms["zones_block_supply"] = settings["losses"] == Losses.UNITS, settings["block_supply"]
    terms["zones_block_retreat"], costs_a_step = (
        settings["retreat"] != ZoneRetreat.FREE,
        settings["retreat"] == ZoneRetreat.LOSES_STEP,
    )
    terms["trap_kills"] = settings["no_retreat"] == NoRetreat.ELIMINATED and not costs_a_step
    terms["trap_wounds"] = settings["no_retreat"] == NoRetreat.LOSES_STEP or costs_a_step
    terms["stakes"], terms["grain"], terms["centre"], terms["draws"] = _scale_of_points(scenario, rules, units, ground)
    return terms


def _scale_of_points(scenario: Scenario, rules: Rules, units: Records, ground: Records) -> tuple[float, ...]:
    """The stakes, the grain, the centre and the span of draws. Each edge lies between two totals that can occur."""
    sides = rules.sides
    awards = [ground["at_the_end"], ground["each_turn"], units["points"], sides["step"], sides["exit_points"]]
    halves = np.concatenate([2 * np.ravel(each) for each in (*awards, rules.outcomes["points"])]).astype(np.int64)
    grain = Fraction(int(np.gcd.reduce(halves)) or 2, 2)
    bounty = units["points"] + units["steps"] * sides["step"][1 - units["side"]]
    stakes = ground["at_the_end"].sum() + ground["each_turn"].sum() * scenario.turns / 2
    stakes = max(stakes + bounty.sum() / 2 + exit_points(sides, units).sum() / 2, grain)
    edges = [
        float((math.ceil(Fraction(least) / grain) - Fraction(1, 2)) * grain) for least in _changes_of_winner(scenario)
    ]
    low, high = (edges[0], edges[-1]) if edges else (0.0, 0.0)
    return float(stakes), float(grain), (low + high) / 2, high - low


def _changes_of_winner(scenario: Scenario) -> list[float]:
    """The points scored in play at which the winner changes. If a side can at best draw, it plays for that."""
    levels = scenario.scoring.levels if scenario.scoring else ()
    return [(above.least or 0) - scenario.handicap for below, above in pairwise(levels) if below.winner != above.winner]
