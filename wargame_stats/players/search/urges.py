"""A side may be urged to march, so that it comes to what only many moves together would gain.

In a campaign it marches on the objectives that it lacks. Otherwise it marches off the map, once an ending is half met.
Practice urges sides by lot. Far from the end of a campaign, one that would lose if nothing changed is always urged.
"""

from wargame_stats.engine.decisions import Kind
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.search.facts import NO_WAY
from wargame_stats.players.search.model import Model
from wargame_stats.players.search.outlook import foresee_endings
from wargame_stats.players.search.searcher import Searcher

HALF_MET, WHEN_LOSING = 0.5, 0.12


@rule
def _to_an_objective(model: Model, unit: Record, here: int) -> float:
    """In moves, to the nearest that the unit's side lacks."""
    for way in model.facts.nearest[unit.mobility, here]:
        if way.distance < NO_WAY and model.objectives[way.objective].real_control != unit.side:
            return float(way.distance / max(unit.pace, 1.0))
    return 0.0


@rule
def _toward_an_exit(model: Model, unit: Record, origin: int, end: Record) -> float:
    """The moves that an end gains. To leave counts as one more."""
    before, after = model.facts.places[origin].to_exit[unit.side], model.facts.places[end.cell].to_exit[unit.side]
    if unit.exit_worth <= 0 or max(before, after) >= NO_WAY:
        return 0.0
    return float((before - after) / max(unit.pace, 1.0) + (end.kind == Kind.EXIT.value))


@rule
def measure_marches(searcher: Searcher) -> None:
    """Give each of the listed ends its `march`, if the side is urged."""
    model, scene, terms = searcher.model, searcher.model.scene, searcher.model.facts.terms
    if searcher.notes.urges[scene.side] == 0 and not scene.is_far:
        return
    foresee_endings(model)
    scene.urge = searcher.notes.urges[scene.side] + WHEN_LOSING * (scene.is_far and scene.result == 0)
    for end in searcher.ends[: searcher.notes.ends * (scene.urge != 0)]:
        unit, origin = model.units[end.unit], searcher.movers[end.unit].origin
        if terms.horizon <= terms.turns:
            gain = _to_an_objective(model, unit, origin) - _to_an_objective(model, unit, end.cell + 0)
            end.march = gain * (end.kind == Kind.MOVE.value)
        elif scene.progress[scene.side] >= HALF_MET:
            end.march = _toward_an_exit(model, unit, origin, end)
