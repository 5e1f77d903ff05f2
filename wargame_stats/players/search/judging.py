"""The evaluator's judgement of the position in a model."""

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.engine.decisions import NONE, State
from wargame_stats.jit.lanes import WIDTH, Lanes, load, plus, store, times
from wargame_stats.jit.rules import inlined_rule, rule
from wargame_stats.players.search import network
from wargame_stats.players.search.changes import clear, mark, mark_objective
from wargame_stats.players.search.features import (
    describe_danger,
    describe_game,
    describe_objective,
    describe_unit,
    in_units,
    squashed,
)
from wargame_stats.players.search.floods import refresh_reach
from wargame_stats.players.search.horizon import SLOPE, gain_from_attack, lead_in_attacks, lead_in_reserve
from wargame_stats.players.search.model import Model, Moment, Where, set_scene, show
from wargame_stats.players.search.network import FOR_POINTS, HEAD_INPUTS, POOLS, ROW, outputs, tower
from wargame_stats.players.search.outlook import foresee_endings, lead_of, result_of
from wargame_stats.players.search.supply import refresh_command, refresh_supply
from wargame_stats.players.search.threats import defense_in, our_force, their_force, threat_of, ways_out

FURTHEST, SPREADS = 24.0, 6
"""In steps: how far off their nearest unit is noticed, and how far their influence spreads."""
FOR_GARRISONS = 1e-4
"""It only breaks ties between moves that end the game alike."""
_TOWER = network.STARTS[1]
_OBJECTIVE_TOWER = network.STARTS[2]


@rule
def begin_phase(state: State, model: Model, moment: int) -> None:
    """Take in a game afresh."""
    clear(model)
    set_scene(state, model)
    scene, terms = model.scene, model.facts.terms
    scene.moment = _as_it_is(model, moment)
    for number in range(len(model.objectives)):
        objective, goal, sudden = model.objectives[number], model.facts.goals[number], 0.0
        for side in range(2):
            objective.worth[side] = goal.at_the_end[side] + goal.each_turn[side] * scene.turn_ends
            objective.prize[side] = objective.worth[side] * terms.of_points[side] + goal.aim[side]
            sudden += goal.sudden[side] * scene.army / (4.0 * max(terms.holds[side], 1))
        objective.stake = squashed(0.5 * (in_units(model, objective.prize[0] + objective.prize[1]) + sudden))
        mark_objective(model, number)
    show(state, model)
    _measure_distance(model)
    _spread_influence(model)


@inlined_rule
def _as_it_is(model: Model, moment: int) -> int:
    """Moves that no battles follow leave things as battles do."""
    return Moment.FOUGHT.value if moment == Moment.MOVED.value and not model.scene.fights_next else moment


@rule
def set_moment(model: Model, moment: int) -> None:
    """Every row of features tells it."""
    moment = _as_it_is(model, moment)
    if model.scene.moment != moment:
        model.scene.moment = moment
        for unit in model.units:
            if unit.where == Where.ON_MAP.value:
                unit.is_new = True
                mark(model, unit.cell)
        for number in range(len(model.objectives)):
            mark_objective(model, number)


@rule
def _measure_distance(model: Model) -> None:
    distance, queue, count, taken = model.distance, model.queue, 0, 0
    for here in range(len(distance)):
        distance[here] = FURTHEST
    for unit in model.units:
        if (
            unit.side != model.scene.side
            and unit.where != Where.NOWHERE.value
            and unit.wait <= 1
            and distance[unit.cell]
        ):
            distance[unit.cell], queue[count], count = 0.0, unit.cell, count + 1
    while taken < count:
        here, taken = queue[taken], taken + 1
        touching, further = model.facts.places[here].touching, distance[here] + 1.0
        for way in range(SIDES):
            there = np.uint64(here + model.facts.around[way + 1])
            if touching >> way & 1 and further < distance[there]:
                distance[there], queue[count], count = further, there, count + 1


@rule
def _spread_influence(model: Model) -> None:
    influence, terms, row = model.influence, model.facts.terms, model.facts.terms.row
    for here in range(influence.shape[1]):
        influence[0, here] = 0.0
    for unit in model.units:
        if unit.side != model.scene.side and unit.where != Where.NOWHERE.value:
            influence[0, unit.cell] += 16.0 * unit.attack / (terms.strength * (1.0 + unit.wait))
    low, count = 64 * terms.first_word - row, 64 * (terms.last_word + 1 - terms.first_word) + 2 * row
    for spread in range(SPREADS):
        old, new = influence[spread % 2, low - row :], influence[1 - spread % 2, low:]
        south, level, north, spreads = old, old[row - 1 :], old[2 * row - 1 :], influence[2, low:]
        for i in range(count):
            new[i] = (
                south[i] + south[i + 1] + level[i] + level[i + 1] + level[i + 2] + north[i] + north[i + 1]
            ) * spreads[i]


@inlined_rule
def _pool(model: Model, pool: int, row: int, embedding: Lanes) -> None:
    change = plus(embedding, times(load(model.embeddings, row), -1.0))
    store(model.pools, pool, plus(load(model.pools, pool), change))
    store(model.embeddings, row, embedding)


@rule
def _describe_stack(model: Model, here: int) -> None:
    cell, u = model.cells[here], model.cells[here].first + 0
    is_ours = cell.side == model.scene.side
    force = their_force(model, here) if is_ours else our_force(model, here)
    ways = ways_out(model, here, cell.side + 0) * (cell.movers > 0)
    threat = threat_of(model, here, force, defense_in(cell), ways, is_ours)
    cell.loss, cell.cleared = threat.loss, threat.cleared
    if model.scene.is_far:
        part = 1.0 if is_ours else force.shared / max(force.attack, 1e-9)
        cell.gain = gain_from_attack(model, here, part * threat.loss, threat.cost)
    while u != NONE:
        unit, row, pool = model.units[u], model.rows[u], int(not is_ours)
        if unit.is_new:
            describe_unit(model, u, here, row)
            unit.is_new = False
        describe_danger(model, unit, here, cell.defense + 0.0, cell.size + 0, force, threat, row)
        _pool(
            model,
            pool,
            u,
            tower(
                model.weights,
                pool * _TOWER,
                row,
                network.UNIT_FEATURES,
                model.hidden,
                0,
                not model.facts.terms.is_plain,
            ),
        )
        u = unit.next


@rule
def _describe_what_changed(model: Model) -> None:
    scene = model.scene
    for here in model.marked_cells[: scene.marked_cells]:
        model.cells[here].is_marked = False
        if model.cells[here].count:
            _describe_stack(model, here)
        if model.facts.places[here].objective != NONE:
            mark_objective(model, model.facts.places[here].objective + 0)
    for number in model.marked_objectives[: scene.marked_objectives]:
        model.objectives[number].is_marked, at = False, len(model.units) + number
        row = model.rows[at]
        describe_objective(model, number, row)
        embedding = tower(
            model.weights,
            _OBJECTIVE_TOWER,
            row,
            network.OBJECTIVE_FEATURES,
            model.hidden,
            0,
            not model.facts.terms.is_plain,
        )
        _pool(model, network.OBJECTIVES, at, times(embedding, row[ROW - 1]))
    scene.marked_cells = scene.marked_objectives = 0


@rule
def is_settled(model: Model) -> bool:
    """Whether nothing is left to happen that could change the result."""
    scene, terms = model.scene, model.facts.terms
    sudden = terms.holds[0] + terms.holds[1] + terms.kills[0] + terms.kills[1] + terms.exits[0] + terms.exits[1]
    is_last = scene.moment == Moment.FOUGHT.value and scene.left[0] + scene.left[1] == 0
    is_last &= not (scene.moves_again or scene.fights_again)
    return bool(scene.is_decided or (is_last and not (sudden or terms.lead[0] or terms.lead[1] or terms.attrition)))


@rule
def _garrisons(model: Model) -> float:
    """How strongly we stand on the objectives. Under the further mechanisms a side may move after all is decided."""
    total, terms = 0.0, model.facts.terms
    for number in range(0 if terms.is_plain else len(model.objectives)):
        cell = model.cells[model.facts.goals[number].cell]
        total += (
            model.objectives[number].stake * squashed(cell.defense / terms.strength) * (cell.side == model.scene.side)
        )
    return total


@rule
def judge(model: Model) -> float:
    """What the position is worth to us. It leaves its chance and its margins in the scene."""
    scene, terms = model.scene, model.facts.terms
    if not terms.is_plain:
        refresh_supply(model)
        refresh_command(model)
        foresee_endings(model)
    scene.margin = lead_of(model) / terms.stakes + lead_in_reserve(model)
    if is_settled(model):
        scene.chance, scene.outlook = result_of(model), scene.margin
        return float(scene.chance + FOR_POINTS * scene.outlook + FOR_GARRISONS * _garrisons(model))
    refresh_supply(model)
    refresh_reach(model)
    _describe_what_changed(model)
    if scene.is_far:
        scene.margin += lead_in_attacks(model)
    for pool in range(POOLS):
        store(model.head, pool, times(load(model.pools, pool), 1.0 if pool == network.OBJECTIVES else 1.0 / scene.army))
    inputs = model.head_inputs
    describe_game(model, inputs[POOLS * WIDTH :])
    top = tower(model.weights, network.HEAD, inputs, HEAD_INPUTS, model.hidden, 0, not model.facts.terms.is_plain)
    scene.chance, scene.outlook, _ = outputs(model.weights, top, scene.margin + scene.urged)
    if scene.is_far:
        scene.chance = 0.5 + SLOPE * scene.outlook
    return float(scene.chance + FOR_POINTS * scene.outlook)
