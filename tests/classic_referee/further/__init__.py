"""Random scenarios that combine the mechanisms of docs/mechanisms.md.

Each is one of scenarios.py, with some mechanisms added. Its `map` may also have `hexsides` and `routes`, each by kind;
and a style of `names`, with the files that its hexes are `named_in`.
"""

from ..scenarios import draw_rectangle
from . import fighting, forces, ground, maps, scoring, sequence
from .draft import Draft

MECHANISMS = {
    ground.terrain: 0.5,
    ground.routes: 0.5,
    ground.hexsides: 0.5,
    ground.bridges: 0.3,
    forces.guns: 0.5,
    forces.leaders: 0.35,
    forces.stores: 0.3,
    forces.untried: 0.25,
    forces.lines: 0.4,
    scoring.tallies: 0.7,
    scoring.conditions: 0.6,
    forces.arrivals: 0.5,
    forces.ports: 0.25,
    forces.replacements: 0.5,
    fighting.pools: 0.5,
    fighting.combat: 0.7,
    fighting.return_fire: 0.7,
    fighting.retreats: 0.6,
    fighting.advances: 0.5,
    fighting.overruns: 0.35,
    sequence.phases: 0.55,
    sequence.effects: 0.7,
    scoring.endings: 0.5,
}
"""With the chance of each. One may use what those before it have added."""
OF_MAPS = {maps.borders: 0.7, maps.forms: 1, maps.names: 0.9}


def describe_further(seed, *, any_map=False):
    """With `any_map` the map has holes, and may be given in lists and have names for its hexes."""
    draft = Draft(seed, maps.draw_ragged if any_map else draw_rectangle)
    for mechanism, chance in (MECHANISMS | OF_MAPS if any_map else MECHANISMS).items():
        if draft.rng.random() < chance:
            mechanism(draft)
    return draft.description
