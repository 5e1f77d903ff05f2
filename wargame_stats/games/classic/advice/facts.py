"""A scenario of these rules as the plain tables that the searching players read."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np

from wargame_stats.board.grid import SIDES, hexes_apart
from wargame_stats.board.reach import CLOSED
from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.engine.position import Position
from wargame_stats.games.classic.advice import further_facts as further
from wargame_stats.games.classic.advice.aims import aims_of, points_at_stake
from wargame_stats.games.classic.loading.events import quickening
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import (
    BY_LOT_EACH_TURN,
    MAX_CLASSES,
    Advance,
    Losses,
    NoRetreat,
    Rules,
    Ways,
    ZoneRetreat,
)
from wargame_stats.jit.rules import Array, Record, Records, one_record, records
from wargame_stats.players.evaluator import General
from wargame_stats.players.search import facts
from wargame_stats.players.search.facts import MOST_SIZE, MOST_TICKS, NEAREST, NO_WAY, Cells, Facts, nearest_goals
from wargame_stats.players.search.horizon import HORIZON
from wargame_stats.scenario.scenario import Scenario

STATE_COST, MOST_COST = 0.15, 3.0
"""The share of a stack that a state counts as losing, and the most steps that an attacker's loss counts."""


def facts_of(scenario: Scenario) -> Facts:
    """They do not depend on where the units stand, so they serve any position of it."""
    start, cells = scenario.without_position.start, Cells(scenario.map.grid)
    rules, position = start.rules, start.state.position
    ground, units, aims = (
        position.ground,
        position.units,
        aims_of(rules, position.ground, position.units, scenario.turns),
    )
    paces, classes = further.paces_of(rules, units), int(units["mobility"].max()) + 1
    tick = math.ceil(max(paces.max(), 1) * quickening(rules) * rules.settings["per_point"] / MOST_TICKS)
    forms = further.forms_of(rules)
    all_ticks = np.array([_ticks(rules, each, tick) for each in forms])
    ticks, goals = all_ticks[0, :classes], _goals(ground, rules, cells)
    marches = _marches(rules, units, ticks)
    nearest = _nearest(position.neighbours, marches, goals["hex"])
    pieces = _pieces(scenario, units, paces * rules.settings["per_point"] / tick, nearest, cells)
    places = np.array(
        [
            _places(position, each, own[:classes], goals, rules, cells)
            for each, own in zip(forms, all_ticks, strict=True)
        ]
    )
    edges = [cells.edges(each, all_ticks) for each in all_ticks]
    by_cell = records((len(ticks), places.shape[1], nearest.shape[-1]), facts.WAY)
    by_cell[:, cells.of_hex] = nearest
    prospects, rungs = _prospects(rules, units), _rungs(rules)
    terms = _terms(scenario, rules, units, ground, cells, tick)
    terms["usual_cost"] = np.median(ticks[ticks != CLOSED]) if (ticks != CLOSED).any() else 1
    further.weigh_tallies(terms, goals, aims, rules, ground, units)
    size = 1 if terms["in_units"] else min(int(np.median(units["steps"])), MOST_SIZE)
    gates, gate_spans = _gates(ground, cells, tick)
    lines, sources = further.lines_of(rules, ground, units, pieces, cells)
    areas = further.areas_of(pieces, aims, rules, position, marches, cells)
    terms["area"] = further.chief_areas(pieces)
    return Facts(
        terms=terms,
        cell_of=cells.of_hex,
        around=cells.around,
        slots=cells.slots,
        places=places[0].copy().view(np.recarray),
        terrain=_terrain(rules, terms, rungs[:, 0], prospects, size),
        costs=edges[0][0],
        edges=edges[0][1].copy(),
        halts=cells.bits(ground["halts"]),
        gates=gates,
        gate_spans=gate_spans,
        lines=lines,
        sources=sources,
        goals=goals,
        nearest=by_cell,
        in_a_move=_in_a_move(nearest, pieces, len(goals), cells),
        pieces=pieces,
        rungs=rungs,
        prospects=prospects,
        crossings=further.crossings_of(rules),
        shifts=further.shifts_of(rules),
        guns=np.flatnonzero(units["range"]),
        leaders=further.give_roles(pieces, rules, units),
        sight=rules.sight,
        areas=areas,
        tallies=further.tallies_of(rules, aims, ground),
        conditions=rules.conditions,
        edge_forms=np.array([each[1] for each in edges])[: 2 * (len(forms) - 1)],
        place_forms=places[: 2 * (len(forms) - 1)].view(np.recarray),
    )


def _ticks(rules: Rules, ways: Ways, tick: int) -> Array:
    """By class, hex and side; then for supply, and for each line's routes; and last for a route that has a bonus."""
    routes = [each for each in (*rules.lines["routes"], rules.settings["bonus_route"]) if each]
    along = [np.where(ways.hexsides["routes"] & each, ways.passable, CLOSED) for each in routes]
    costs = np.where(ways.costs == CLOSED, CLOSED, _in_ticks(ways.costs, tick).clip(1))
    return np.array([*costs, ways.passable, *along])


def _marches(rules: Rules, units: Records, ticks: Array) -> Array:
    """The ticks of a march of several turns, in which a bonus makes its route cheaper."""
    bonus, move = rules.settings["bonus"], max(np.median(units["move"]), 1)
    has_bonus = (rules.ways.hexsides["routes"] & rules.settings["bonus_route"] != 0) & (ticks != CLOSED)
    return np.where(has_bonus, ticks * move / (bonus + move), ticks)


def _in_ticks(parts: Array, tick: int) -> Array:
    return np.asarray((2 * np.asarray(parts, np.int64) + tick) // (2 * tick))


def _ratio(multipliers: Array) -> Array:
    return np.asarray(multipliers[..., 0] / multipliers[..., 1])


def _goals(ground: Records, rules: Rules, cells: Cells) -> Records:
    hexes = np.flatnonzero(ground["counts"] | (ground["tallies"] & further.tallies_of_posts(rules, ground) != 0))
    goals, counting = records(len(hexes), facts.GOAL), ground[hexes]
    goals["hex"], goals["cell"] = hexes, cells.of_hex[hexes]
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


def _pieces(scenario: Scenario, units: Records, paces: Array, nearest: Records, cells: Cells) -> Records:
    """A unit's home is the hex of its place that is nearest the objectives, or else nearest the middle of the map."""
    pieces, grid = records(len(units), facts.PIECE), scenario.map.grid
    pieces["side"], pieces["mobility"], pieces["size"] = units["side"], units["mobility"], units["stacking"]
    pieces["due"] = units["arrives"].clip(0, scenario.turns)
    pieces["pace"], pieces["zone"], ground = paces, units["exerts_zone"], scenario.start.field.ground
    off_centre = abs(grid.row - grid.row.mean()) + abs(grid.column - grid.column.mean())
    remoteness = nearest["distance"].sum(-1, dtype=float) + off_centre / 1024
    for piece, given in zip(pieces, scenario.pieces, strict=True):
        rebuilt_at = ground["entries"] & scenario.start.rules.sides[given.side].rebuild_entry
        hexes = np.array(given.hexes or np.flatnonzero(rebuilt_at).tolist() or [0])
        piece["home"] = cells.of_hex[hexes[remoteness[piece["mobility"], hexes].argmin()]]
    return pieces


def _places(position: Position, ways: Ways, ticks: Array, goals: Records, rules: Rules, cells: Cells) -> Records:
    places, at, bits = records(64 * cells.words, facts.PLACE), cells.of_hex, 1 << np.arange(SIDES)
    ground, hexsides = position.ground, ways.hexsides
    places["objective"], places["to_exit"] = NONE, NO_WAY
    places["objective"][goals["cell"]] = np.arange(len(goals))
    places["by_objective"][goals["cell"][:, None] + cells.around[: SIDES + 1]] = True
    for name in ("terrain", "row", "axial", "tallies"):
        places[name][at] = ground[name]
    places["effects"][at] = ground["effects"] & rules.terrain["effects"][ground["terrain"]]
    places["crossings"][at], places["rivers"][at] = hexsides["crossing"], (hexsides["crossing"] > 0) @ bits
    places["is_gate"][at], places["hex"][at] = ground["entries"] != 0, np.arange(len(ground))
    is_free = (hexsides["attacks"] > 0) | (rules.settings["anywhere"] & (position.neighbours != NONE))
    places["steps"][at, : len(ticks)] = ((((ticks != CLOSED) | is_free) & (hexsides["attacks"] >= 0)) @ bits).T
    places["touching"][at] = ((ticks != CLOSED).any(0) | (hexsides["attacks"] > 0)) @ bits
    places["zoning"][at] = (ways.touching != NONE) @ bits
    for side in range(2):
        if exits := np.flatnonzero(ground["exits"] >> side & 1).tolist():
            distances = nearest_goals(position.neighbours, ticks.min(0), [exits], 1)["distance"][:, 0]
            places["to_exit"][at, side] = distances + 1
        if len(ports := ground[is_port := ground["ports"] >> side & 1 == 1]):
            furthest = hexes_apart(ports[:, None], ports[None]).argmax(1)
            places["far_port"][at[is_port], side] = at[is_port][furthest]
    return places


def _gates(ground: Records, cells: Cells, tick: int) -> tuple[Array, Array]:
    """Entries are numbered by their bits. A cost of 0 is closed."""
    entry, here = np.nonzero(ground["entries"] >> np.arange(64)[:, None] & 1)
    entering = ground["entering"][here]
    costs = np.where(entering == CLOSED, 0, _in_ticks(entering, tick).clip(1))
    return np.column_stack([cells.of_hex[here], costs.reshape(-1, MAX_CLASSES)]), entry.searchsorted(np.arange(65))


def _rungs(rules: Rules) -> Array:
    """Each a little to the side of its edge on which that is not reached. A chart's last is only padding."""
    top, bottom, inclusive = np.moveaxis(rules.chart.rungs[rules.chart.numbers[:, :, 0, 0], :-1], -1, 0)
    edges = np.where(bottom == 0, 1e30, top / np.maximum(bottom, 1))
    return np.ascontiguousarray(edges + (1e-6 * abs(edges) + 1e-9) * (1 - 2 * inclusive))


def _prospects(rules: Rules, units: Records) -> Records:
    chart, settings, terrain = rules.chart, rules.settings, rules.terrain
    shift = terrain["shift"][:, None, None] + rules.crossings["shift"][:, None] - settings["least_shift"]
    drm = terrain["drm"][:, None, None] + rules.crossings["drm"][:, None] - settings["least_drm"]
    results = chart.cells[chart.numbers[:, :, 0], :, shift, drm][..., None, :]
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
    for name in (
        "stop",
        "lock",
        "direct",
        "compulsory",
        "attrition",
        "friends_negate",
        "friends_cover",
        *further.COPIED,
    ):
        terms[name] = settings[name]
    for name in ("holds", "kills", "exits", "lead", "from_turn"):
        terms[name] = sides[name]
    terms["row"], terms["first_word"], terms["last_word"] = cells.row, cells.margin, cells.words - cells.margin - 1
    terms["tick"], terms["enter"], terms["leave"] = (
        tick,
        *_in_ticks(np.array([settings["enter"], settings["leave"]]), tick),
    )
    terms["turns"], terms["limits"] = scenario.turns, scenario.start.state.position.clock["limits"]
    terms["horizon"] = HORIZON if General.of(scenario) == General.CAMPAIGN else scenario.turns + 2
    sizes = [max(np.median(units["stacking"][units["side"] == side]), 0.5) for side in range(2)]
    terms["in_a_hex"], terms["measure"] = np.maximum(terms["limits"] // np.array(sizes), 1), rules.chart.measures[0]
    terms["strength"] = (units["attacks"][:, 0] + units["defenses"][:, 0]).sum() / (2 * len(units))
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
    stakes = max(points_at_stake(rules, ground, units, scenario.turns), float(grain))
    edges = [
        float((math.ceil(Fraction(least) / grain) - Fraction(1, 2)) * grain) for least in _changes_of_winner(scenario)
    ]
    low, high = (edges[0], edges[-1]) if edges else (0.0, 0.0)
    return float(stakes), float(grain), (low + high) / 2, high - low


def _changes_of_winner(scenario: Scenario) -> list[float]:
    """The points scored in play at which the winner changes. If a side can at best draw, it plays for that."""
    levels = scenario.scoring.levels if scenario.scoring else ()
    return [(above.least or 0) - scenario.handicap for below, above in pairwise(levels) if below.winner != above.winner]
