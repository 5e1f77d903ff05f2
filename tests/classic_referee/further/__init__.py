"""Random scenarios that combine the mechanisms of docs/mechanisms.md.

Each is one of scenarios.py, with some mechanisms added. Its `map` may also have `hexsides` and `routes`, each by kind.
"""

from . import fighting, forces, ground, scoring, sequence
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


def describe_further(seed):
    draft = Draft(seed)
    for mechanism, chance in MECHANISMS.items():
        if draft.rng.random() < chance:
            mechanism(draft)
    return draft.description
