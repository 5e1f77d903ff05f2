"""The numbers by which the evaluator knows a unit, an objective and the game. None holds a hex's number or a scale.

A change to any alters what every evaluator means: raise `evaluator.FORMAT`, and learn the general one again.
"""

import math

from wargame_stats.engine.conditions import Test
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import count_bits
from wargame_stats.jit.rules import Array, Record, inlined_rule, rule
from wargame_stats.players.search.model import GRAIN, Model, Moment, Where
from wargame_stats.players.search.network import ANNEX, FURTHER_FEATURES, GAME_FEATURES, ROW
from wargame_stats.players.search.outlook import lead_of, result_of
from wargame_stats.players.search.threats import Force, Threat, is_in_range, their_force


@inlined_rule
def squashed(value: float) -> float:
    """From -2 to 2, and close to the value while that is small."""
    return value / (1.0 + 0.5 * abs(value))


@inlined_rule
def in_units(model: Model, points: float) -> float:
    """Points, on a scale where all that are at stake are worth an army."""
    return float(points * model.scene.army / model.facts.terms.stakes)


@inlined_rule
def stake_in(model: Model, here: int) -> float:
    """Of the objective in a cell, if it has one."""
    number = model.facts.places[here].objective
    return 0.0 if number == NONE else float(model.objectives[number].stake)


@inlined_rule
def _describe_moment(model: Model, row: Array) -> None:
    scene, terms = model.scene, model.facts.terms
    ours, theirs = scene.ahead[scene.side], scene.ahead[1 - scene.side]
    row[0], row[1], row[2] = 2.0 / (2.0 + ours), ours == 0, theirs == 0
    row[3], row[4], row[5] = scene.moment == Moment.FOUGHT.value, terms.compulsory, terms.lock


@rule
def describe_unit(model: Model, u: int, here: int, row: Array) -> None:
    """What holds of a unit in a cell until it, or the control of an objective, changes."""
    facts, terms, unit = model.facts, model.facts.terms, model.units[u]
    is_ours = unit.side == model.scene.side
    _describe_moment(model, row)
    row[6], row[7] = squashed(unit.strength / terms.strength), squashed(unit.defense / terms.strength)
    row[8], row[9], row[10] = min(unit.steps, 4) / 2.0, unit.steps == 1, unit.worn
    row[11], row[12] = squashed(in_units(model, unit.bounty)), squashed(unit.pace / (4.0 * terms.usual_cost))
    row[13], row[14], row[15] = not unit.supplied, not unit.zone, facts.terrain[facts.places[here].terrain].cover
    row[16] = stake_in(model, here)
    row[17] = is_ours / (1.0 + model.distance[here] * terms.usual_cost / max(unit.pace, terms.usual_cost))
    row[18] = is_ours * squashed(model.influence[0, here])
    _describe_aims(model, unit, here, row)
    if not terms.is_plain:
        _describe_further(model, u, here, row)


@rule
def _describe_further(model: Model, u: int, here: int, row: Array) -> None:
    """The annex. An area that counts is also told as an exit is, and a lack of command as one of supply."""
    terms, unit, piece, annex, targets = model.facts.terms, model.units[u], model.facts.pieces[u], row[ANNEX:], 0
    for other in model.units[: len(model.units) * (unit.barrage > 0)]:
        is_stack = other.side != unit.side and other.where == Where.ON_MAP.value and other.next == NONE
        targets += is_stack and is_in_range(model, u, here, other.cell)
    annex[0], annex[1] = squashed(unit.later / (2.0 * terms.usual_cost)), model.scene.fights_again
    annex[2], annex[3] = squashed((unit.barrage + unit.protection) / terms.strength), squashed(float(targets))
    annex[4], annex[5], annex[6], annex[7] = piece.command >= 0, piece.feeds >= 0, not unit.led, not unit.fed
    annex[8], annex[9], annex[10], annex[11] = unit.hunger, not unit.fights, not unit.moves_first, 0.0
    row[13] = max(row[13], piece.needs_command and not unit.led)
    if terms.area[1 - unit.side] != NONE:
        distance = model.facts.areas[terms.area[1 - unit.side], unit.mobility, here]
        row[27] = max(row[27], 1.0 / (1.0 + distance / (4.0 * terms.usual_cost)))
    if piece.area != NONE:
        turns = model.facts.areas[piece.area, unit.mobility, here] / max(unit.pace, 1e-3)
        worth, annex[11] = squashed(in_units(model, piece.area_worth)), turns == 0
        row[25] = max(row[25], 2.0 * worth / (2.0 + turns))
        row[26] = max(row[26], worth * min(max(model.scene.ahead[unit.side] - turns + 0.5, 0.0), 1.0))


@inlined_rule
def _describe_aims(model: Model, unit: Record, here: int, row: Array) -> None:
    """How near it is to the objectives that its side lacks, to those that it holds, and to the exits."""
    left, to_take, in_time, pull, to_keep, guard = model.scene.ahead[unit.side], 0.0, 0.0, 0.0, 0.0, 0.0
    for way in model.facts.nearest[unit.mobility, here]:
        objective, turns = model.objectives[way.objective], way.distance / max(unit.pace, 1e-3)
        nearness, is_held = 1.0 / (1.0 + turns), objective.control == unit.side
        to_take, to_keep = max(to_take, nearness * (not is_held)), max(to_keep, nearness * is_held)
        in_time += objective.stake * ((turns <= left) & (not is_held))
        pull += objective.stake * nearness * (not is_held)
        guard += objective.stake * nearness * nearness * is_held
    row[19], row[20], row[21], row[22], row[23] = to_take, squashed(in_time), squashed(pull), to_keep, squashed(guard)
    row[24] = min(max(left + 1.0 - 1.0 / max(to_take, 1e-3), -2.0), 6.0) / 4.0
    to_exit, worth = model.facts.places[here].to_exit, squashed(in_units(model, unit.exit_worth))
    worth += model.facts.terms.exits[unit.side] > 0
    turns = to_exit[unit.side] / max(unit.pace, 1e-3)
    row[25], row[26] = 2.0 * worth / (2.0 + turns), worth * min(max(left - turns + 0.5, 0.0), 1.0)
    row[27] = 1.0 / (1.0 + to_exit[1 - unit.side] / (4.0 * model.facts.terms.usual_cost))


@rule
def describe_danger(
    model: Model, unit: Record, here: int, defense: float, size: int, force: Force, threat: Threat, row: Array
) -> None:
    """What depends on the units around one, in a stack of some defense and size."""
    terms, cell, side = model.facts.terms, model.cells[here], unit.side
    row[28], row[29] = squashed(defense / terms.strength), size >= terms.limits[side]
    row[30], row[31], row[32], row[33] = 2.0 * threat.odds, count_bits(force.fronts) / 3.0, threat.share, threat.dies
    row[34], row[35], row[36], row[37] = threat.driven, threat.cost, threat.ways_out / 3.0, threat.ways_out == 0
    row[38], row[39], row[40], row[41] = (
        threat.could_be_trapped,
        threat.loss,
        threat.loss * row[11],
        threat.cleared * row[16],
    )
    row[42], row[43] = cell.beside[side] / 2.0, cell.beside[1 - side] / 2.0
    row[44], row[45] = squashed(cell.near[side] / (3.0 * GRAIN)), squashed(cell.near[1 - side] / (3.0 * GRAIN))
    if side == model.scene.side:
        row[46], row[47] = squashed(force.shared / 3.0), threat.loss * row[7]
    else:
        usual = unit.pace / terms.usual_cost
        row[46], row[47] = (
            force.shared / max(force.attack, 1e-9),
            min(unit.room / (1.0 + 2.0 * usual * (usual + 1.0)), 2.0),
        )


@rule
def describe_objective(model: Model, number: int, row: Array) -> None:
    """Who holds it, with what, and who could come."""
    facts, objective, goal, ours = model.facts, model.objectives[number], model.facts.goals[number], model.scene.side
    cell, terms, theirs, can_enter = model.cells[goal.cell], model.facts.terms, 1 - ours, 0
    for word in range(len(model.stale)):
        can_enter += count_bits(model.reachers[goal.cell, word])
    force, worth = their_force(model, goal.cell), objective.prize[0] + objective.prize[1]
    _describe_moment(model, row)
    row[6], row[7] = objective.stake, squashed(in_units(model, goal.each_turn[0] + goal.each_turn[1]))
    row[8], row[9], row[10] = objective.prize[ours] / max(worth, 1e-9), goal.sudden[ours], goal.sudden[theirs]
    row[11], row[12], row[13], row[14] = (
        objective.control == ours,
        objective.control == theirs,
        cell.side == ours,
        cell.side == theirs,
    )
    row[15], row[16], row[17] = squashed(cell.defense / terms.strength), min(cell.steps, 6) / 3.0, cell.cleared
    row[18], row[19] = can_enter > 0, squashed(force.attack / (3.0 * terms.strength))
    row[20], row[21] = squashed(objective.within_two / 3.0), facts.terrain[facts.places[goal.cell].terrain].cover
    for i in range(2):
        side, at = ours ^ i, 22 + 6 * i
        row[at], row[at + 1] = squashed(cell.near[side] / (2.0 * GRAIN)), squashed(objective.near[side])
        row[at + 2], row[at + 3] = squashed(objective.nearness[side]), squashed(objective.soon[side] / 3.0)
        row[at + 4], row[at + 5] = squashed(objective.in_time[side] / 4.0), objective.arrivals[side] > 0
    row[34] = (objective.near[ours] - objective.near[theirs]) / (objective.near[0] + objective.near[1] + 0.1)
    row[35] = squashed(can_enter / 2.0)
    sudden = goal.sudden[0] / max(terms.holds[0], 1) + goal.sudden[1] / max(terms.holds[1], 1)
    row[ROW - 1] = worth / terms.stakes + 0.25 * sudden
    row[ANNEX], row[ANNEX + 1] = model.scene.moves_again, model.scene.fights_again
    row[ANNEX + 2], row[ANNEX + 3] = goal.is_base[ours], goal.is_base[theirs]
    row[ANNEX + 4], row[ANNEX + 5] = squashed(objective.later), objective.later > 1e-6 and cell.side != theirs


@inlined_rule
def _sudden_death(model: Model, side: int) -> float:
    """The share of the nearest condition that is met."""
    scene, terms = model.scene, model.facts.terms
    lead = scene.earned[side] + scene.standing[side] - scene.earned[1 - side] - scene.standing[1 - side]
    share = scene.holds[side] / terms.holds[side] if terms.holds[side] else 0.0
    share = max(share, scene.kills[side] / terms.kills[side] if terms.kills[side] else 0.0)
    share = max(share, scene.exits[side] / terms.exits[side] if terms.exits[side] else 0.0)
    share = max(share, scene.progress[side])
    return float(min(max(share, lead / terms.lead[side] if terms.lead[side] else 0.0), 1.0))


@rule
def describe_game(model: Model, row: Array) -> None:
    """The points, the time and the two armies."""
    scene, terms, lead = model.scene, model.facts.terms, lead_of(model)
    _describe_moment(model, row)
    row[6], row[7], row[8] = (
        scene.moment == Moment.SET_UP.value,
        scene.is_last_half,
        min(scene.ahead[scene.side], 16) / 8.0,
    )
    row[9], row[10], row[11] = (
        squashed(3.0 * lead / terms.stakes),
        squashed(in_units(model, lead)),
        result_of(model) - 0.5,
    )
    row[12], row[13] = squashed(3.0 * terms.draws / terms.stakes), 2.0 / math.sqrt(min(scene.army, 40.0))
    row[14], row[15] = terms.trap_kills, terms.advance
    row[16], row[17] = terms.attrition, terms.by_lot
    row[18], row[19] = squashed(scene.weather[scene.side]), scene.mud[1 - scene.side]
    for i in range(len(terms.table)):
        row[44 + i] = terms.table[i]
    for i in range(2):
        side, at, per_army = scene.side ^ i, 20 + 12 * i, 1.0 / (scene.army * terms.strength)
        row[at], row[at + 1], row[at + 2] = (
            scene.attack[side] * per_army,
            scene.defense[side] * per_army,
            scene.to_come[side] * per_army,
        )
        row[at + 3], row[at + 4] = scene.steps[side] / (2.0 * scene.army), scene.count[side] / scene.army
        row[at + 5], row[at + 6] = scene.bounty[side] / terms.stakes, scene.exit_points[side] / terms.stakes
        row[at + 7], row[at + 8] = squashed(scene.replacements[side] / scene.army), 1.0 / terms.in_a_hex[side]
        share, is_on = _sudden_death(model, side), scene.turn >= terms.from_turn[side]
        row[at + 9], row[at + 10] = share, (share == 1.0) * (1.0 if is_on else 0.3)
        row[at + 11] = (
            terms.holds[side] + terms.kills[side] + terms.exits[side] + terms.lead[side] + scene.progress[side] > 0
        )
    if not terms.is_plain:
        _describe_further_game(model, row[GAME_FEATURES:])


@rule
def _describe_further_game(model: Model, annex: Array) -> None:
    scene, terms, tests, named = model.scene, model.facts.terms, model.facts.conditions.tests, 10
    annex[0], annex[1] = scene.moves_again, scene.fights_again
    for i in range(2):
        side, stores = scene.side ^ i, 0
        for u in model.facts.leaders:
            stores += (
                model.units[u].side == side
                and model.units[u].where == Where.ON_MAP.value
                and model.facts.pieces[u].feeds >= 0
            )
        annex[2 + i], annex[4 + i] = (
            squashed(scene.in_pools[side] / terms.strength),
            squashed(scene.to_pools[side] / (4.0 * terms.strength)),
        )
        annex[6 + i], annex[8 + i] = squashed(stores / 2.0), scene.laggard[side]
    for number in range(len(tests)):
        if tests[number].kind == Test.CONDITION.value and named < FURTHER_FEATURES:
            annex[named], named = (scene.passing >> number & 1) * (1 - 2 * scene.side), named + 1
