"""The levels and styles whose plans follow from their weights alone."""

from collections.abc import Callable
from dataclasses import dataclass

from wargame_stats.players.regular.weights import WEIGHTS, Posture, Weights


@dataclass(frozen=True)
class Player:
    name: str
    weights: Weights | None
    """With none, it plays at random."""


def _novice(regular: Posture) -> Posture:
    """The same aims, weighed unevenly. It mistakes the odds, overlooks units, and moves each as if it were alone."""
    alone = {"focus": 0.0, "encircle": 0.0, "plug": 0.0, "spacing": 1.0, "wider_spacing": 1.0}
    return _with(regular, alone) | {"variety": 0.8, "misjudgement": 3.0, "disorder": 0.05}


def _passive(regular: Posture) -> Posture:
    """It marches and holds ground, but never attacks."""
    return _with(regular, {"attack_bar": 1000.0, "aggression": 0.0, "encircle": 0.0})


def _reckless(regular: Posture) -> Posture:
    """It seeks attacks and makes any that can harm the enemy, whatever the cost."""
    heedless = {"caution": 0.0, "wariness": 0.0, "friction": 0.0, "tempo": 0.0, "attack_bar": 0.0}
    return _with(regular, heedless | {"aggression": WEIGHTS["aggression"].held(3 * regular["aggression"] + 1)})


def _with(posture: Posture, changes: Posture) -> Posture:
    return {name: changes.get(name, value) for name, value in posture.items()}


VARIATIONS: dict[str, Callable[[Posture], Posture]] = {
    "novice": _novice,
    "regular": dict,
    "passive": _passive,
    "reckless": _reckless,
}


def varied(name: str, regular: Weights) -> Player:
    """A level or a style, from `regular`'s weights for a scenario."""
    return Player(name, {key: VARIATIONS[name](posture) for key, posture in regular.items()})
