"""How lucky the rolls of a game were: by the dice alone, and by what they cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt.conditions import Aftermath
from wargame_stats.crt.forces import Number
from wargame_stats.errors import InputError

MAX_ROLLS, MAX_TOTALS = 5000, 200_000
EXACT_WORK = 30_000_000
"""Past so many multiplications a tail is summed in floating point."""
EVERYONE = "all"
_LOSSES = attrgetter("attacker_losses"), attrgetter("defender_losses")


class Roll(NamedTuple):
    """One attack of the log."""

    side: str
    roll: int
    rolls: Distribution[int]
    happened: Aftermath | None
    could_happen: Distribution[Aftermath] | None


class Standing(NamedTuple):
    """Where a total stands among those that the dice could have given."""

    actual: Number
    expected: Fraction
    at_most: Fraction | float
    at_least: Fraction | float

    @property
    def percentile(self) -> float:
        """Ties count half."""
        return 50 * float(1 + self.at_most - self.at_least)


class Luck(NamedTuple):
    side: str
    attacks: int
    rolls: Standing
    """Of the total of the side's own rolls."""
    own_losses: tuple[Number, Fraction] | None
    """Actual and expected, in attack and defense alike."""
    enemy_losses: tuple[Number, Fraction] | None
    net: Standing | None
    """Of the enemy's losses less its own."""


@dataclass(frozen=True)
class LuckReport:
    sides: list[Luck]
    notes: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        def standing(each: Standing | None) -> dict[str, Any] | None:
            if each is None:
                return None
            figures = {
                name: value if isinstance(value, float) else str(value) for name, value in each._asdict().items()
            }
            return figures | {"percentile": each.percentile}

        def pair(each: tuple[Number, Fraction] | None) -> dict[str, str] | None:
            return {"actual": str(each[0]), "expected": str(each[1])} if each else None

        sides = [
            {
                "side": luck.side,
                "attacks": luck.attacks,
                "rolls": standing(luck.rolls),
                "own_losses": pair(luck.own_losses),
                "enemy_losses": pair(luck.enemy_losses),
                "net": standing(luck.net),
            }
            for luck in self.sides
        ]
        return {"sides": sides, "notes": list(self.notes)}


def standing(terms: Sequence[Distribution[Any]], actual: Number) -> Standing:
    """For the sum of independent terms, by convolution."""
    scale = math.lcm(*(value.denominator for term in terms for value in term))
    width = 1 + sum(int((max(term) - min(term)) * scale) for term in terms)
    if width > MAX_TOTALS:
        raise InputError(
            f"log: its totals could take more than {MAX_TOTALS:,} values. Split it, or round the strengths."
        )
    exact = width * sum(map(len, terms)) <= EXACT_WORK
    sums: Any = np.ones(1, object if exact else float)
    for term in terms:
        low, whole = min(term), math.lcm(*(chance.denominator for chance in term.values()))
        before, sums = sums, np.zeros(len(sums) + int((max(term) - low) * scale), sums.dtype)
        for value, chance in term.items():
            start = int((value - low) * scale)
            sums[start : start + len(before)] += before * (int(chance * whole) if exact else float(chance))
    at = int((actual - sum(map(min, terms))) * scale)
    tails = [
        Fraction(part.sum(), sums.sum()) if exact else _inside(part.sum(), len(part) == len(sums))
        for part in (sums[: at + 1], sums[at:])
    ]
    return Standing(actual, sum((term.mean() for term in terms), Fraction(0)), *tails)


def _inside(chance: float, is_certain: bool) -> float:
    """Rounding must not make a certainty of what is not one."""
    return 1.0 if is_certain else min(max(float(chance), 1e-300), 1 - 1e-15)


def weigh(log: Sequence[Roll]) -> list[Luck]:
    """With two sides, each side's losses include those of defending. Otherwise only its own attacks count."""
    sides = list(dict.fromkeys(roll.side for roll in log))
    found = []
    for side in sides:
        own = [roll for roll in log if roll.side == side]
        rolls = standing([roll.rolls for roll in own], sum(roll.roll for roll in own))
        found.append(Luck(side, len(own), rolls, *_losses(side, log if len(sides) == 2 else own)))
    return found


def _losses(side: str, log: Sequence[Roll]) -> tuple[Any, Any, Standing | None]:
    own, enemy, own_mean, enemy_mean, net = 0, 0, Fraction(0), Fraction(0), []
    for roll in log:
        if roll.happened is None or roll.could_happen is None:
            return None, None, None
        ours, theirs = _LOSSES if roll.side == side else reversed(_LOSSES)
        own, enemy = own + ours(roll.happened), enemy + theirs(roll.happened)
        own_mean, enemy_mean = own_mean + roll.could_happen.mean(ours), enemy_mean + roll.could_happen.mean(theirs)
        net.append(Distribution((theirs(after) - ours(after), chance) for after, chance in roll.could_happen.items()))
    return (own, own_mean), (enemy, enemy_mean), standing(net, enemy - own)
