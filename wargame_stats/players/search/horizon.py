"""Far from the end of a campaign, a side plays for the points of the next few turns, and to keep its army.

Who wins in the end says almost nothing of a move made thirty turns before, and an evaluator that learns from it learns
noise. So it is told of no more turns than the horizon, and its outlook is the margin with later gains discounted.
"""

from wargame_stats.jit.rules import Record, inlined_rule, rule
from wargame_stats.players.search.model import Model

HORIZON, DISCOUNT = 5, 0.93
"""In turns; and what a gain counts for if it comes half a turn later."""
FOR_AN_ARMY, FOR_A_WIN = 0.7, 0.5
"""Shares of the stakes: for the strength of a usual side, and for a game that ends before the horizon does."""
FOLLOWER, STARVING = 0.5, 0.5
"""In usual units: a leader or a store; and the share of its worth that is left to a unit which attrition threatens."""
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
    return float(FOR_AN_ARMY * lead / model.facts.terms.army if scene.is_far else 0.0)
