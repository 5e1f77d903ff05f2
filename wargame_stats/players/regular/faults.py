"""A beginner's faults. A player without them rolls no die here."""

from wargame_stats.chance.streams import die_at, uniform
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Field, Mind

_APART = 2**50
"""Among the player's own dice, far from those that it draws in order."""


@rule
def misjudged(field: Field, mind: Mind, target: int) -> int:
    """Its error in the odds of an attack on a hex. It holds to that for the turn."""
    most = round(mind.plan.misjudgement)
    if most == 0:
        return 0
    return int(die_at(mind.rng.key, _APART + field.clock.turn * len(field.ground) + target, 2 * most + 1) - most - 1)


@rule
def overlooks(mind: Mind) -> bool:
    """Whether it forgets the unit now due to move."""
    return bool(mind.plan.disorder > 0 and uniform(mind.rng) < mind.plan.disorder)
