"""Far from the end of a campaign, a side plays for the points of the next few turns, and to keep its army.

Who wins in the end says almost nothing of a move made thirty turns before, and an evaluator that learns from it learns
noise. So it is told of no more turns than the horizon, and its outlook is the margin with later gains discounted.
"""

from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.rules import Record, inlined_rule, rule
from wargame_stats.players.search.model import Model, Moment, Where

HORIZON, DISCOUNT = 5, 0.93
"""In turns; and what a gain counts for if it comes half a turn later."""
FOR_AN_ARMY, FOR_A_WIN = 0.7, 0.5
"""Shares of the stakes: for the strength of a usual side, and for a game that ends before the horizon does."""
FOLLOWER, STARVING = 0.5, 0.5
"""In usual units: a leader or a store; and the share of its worth that is left to a unit which attrition threatens."""
FEARED = 0.25
"""The share that counts of what the enemy's strongest attack on each stack would destroy, as not all can be made."""
SLOPE = 0.2
"""Of what stands for the chance of winning, against the outlook."""


@rule
def see_to_the_horizon(model: Model) -> None:
    """Once the scene has its turn and the moves that are left."""
    scene, horizon, count = model.scene, model.facts.terms.horizon, 0
    for side in range(2):
        scene.ahead[side] = min(scene.left[side], horizon)
    for piece in model.facts.pieces:
        count += piece.due <= scene.turn + horizon
    scene.army, scene.is_far = max(count, 2) / 2.0, scene.left[scene.side] >= horizon


@inlined_rule
def reserve_of(model: Model, unit: Record) -> float:
    """What a unit on the map is worth for the turns beyond the horizon, in usual units."""
    terms = model.facts.terms
    worth = (unit.attack + unit.defense) / (2.0 * terms.strength) if unit.defense else FOLLOWER
    return float(worth * (STARVING if terms.attrition and not unit.supplied else 1.0))


@inlined_rule
def lead_in_reserve(model: Model) -> float:
    """What the two armies add to our margin."""
    scene = model.scene
    lead = scene.reserve[scene.side] - scene.reserve[1 - scene.side]
    return float(FOR_AN_ARMY * lead / scene.army if scene.is_far else 0.0)


@rule
def gain_from_attack(model: Model, here: int, loss: float, cost: float) -> float:
    """To us, in usual units, of the next attack on a stack: from its share lost, and the attacker's steps."""
    cell, worth, u = model.cells[here], 0.0, model.cells[here].first + 0
    while u != NONE:
        worth, u = worth + reserve_of(model, model.units[u]), model.units[u].next
    if cell.side == model.scene.side:
        return float(-FEARED * max(loss * worth - cost, 0.0))
    is_bound = model.facts.terms.compulsory and model.facts.places[here].zoning != 0
    gain = loss * worth - cost if is_bound else max(loss * worth - cost, 0.0)
    return float(gain * (model.scene.moment == Moment.MOVED.value))


@rule
def lead_in_attacks(model: Model) -> float:
    """What the next attacks add to our margin. They are too small a part of an outlook for it to learn them unaided."""
    total = 0.0
    for unit in model.units:
        if unit.where == Where.ON_MAP.value and unit.next == NONE:
            total += model.cells[unit.cell].gain
    return float(FOR_AN_ARMY * total / model.scene.army)
