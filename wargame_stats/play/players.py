"""The computer players. A player turns what its side knows into a plan, which the compiled tactics carry out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from wargame_stats.chance.rules import Record, Records, records
from wargame_stats.play.field import FOR_EXITS, FOR_HEXES, NO_AIM, OUTLOOK, Field, Mind
from wargame_stats.play.weights import WEIGHTS, Posture, Weights

FAR_OFF = 24
"""In movement points: hexes further off than this call for a deep strike."""
_FOR_POINTS = {
    FOR_EXITS: ("drive", "delay"),
    FOR_HEXES: ("raid", "intercept"),
    FOR_EXITS | FOR_HEXES: ("sweep", "withstand"),
}
"""The postures of the side that earns points, and of its enemy."""
_LATE = {name.removeprefix("late_"): name for name in WEIGHTS if name.startswith("late_")}

PLAN = np.dtype(
    [
        ("random", "?"),
        ("look_first", "?"),  # its mind is new, in an imagined game, and has yet to survey the map
        ("aim", "i8"),
        *((name, "f8") for name in WEIGHTS),
    ],
    align=True,
)
Plan: TypeAlias = Records
"""One record of `PLAN`."""


def posture_of(aim: int, goals: Records) -> str:
    if earns := int(np.asarray(goals)["earns"][0]):
        return _FOR_POINTS[earns][aim == NO_AIM]
    if aim == NO_AIM:
        return "defend"
    goal = np.asarray(goals)[aim]
    return "exit" if goal["is_exit"] else "strike" if goal["start"] > FAR_OFF else "seize"


def plan_of(posture: Posture | None, aim: int, field: Field, look_first: bool = False) -> Plan:
    """For the turn about to be played. With no weights, every choice is left to chance."""
    values, clock = dict.fromkeys(WEIGHTS, 0.0) | (posture or {}), field.clock
    elapsed = max(int(clock["turn"]), 0) / max(int(clock["turns"]) - 1, 1)
    for name, late in _LATE.items():
        values[name] *= (values[late] or 1.0) ** (elapsed - 0.5)
    return np.array([(posture is None, look_first, aim, *values.values())], PLAN)


@dataclass(frozen=True)
class Player:
    """One whose plan follows from its weights alone."""

    name: str
    weights: Weights | None

    def plan(self, aim: int, field: Field) -> Plan:
        return plan_of(self.weights[posture_of(aim, field.goals)] if self.weights else None, aim, field)


def _novice(veteran: Posture) -> Posture:
    """The same aims; but it mistakes the odds, overlooks units, and moves each with little thought for the others."""
    alone = {"focus": 0.0, "encircle": 0.0, "plug": 0.0, "spacing": 1.0, "wider_spacing": 1.0}
    return _with(veteran, alone) | {"misjudgement": 3.0, "disorder": 0.05}


def _passive(veteran: Posture) -> Posture:
    """It marches and holds ground, but never attacks."""
    return _with(veteran, {"attack_bar": 1000.0, "aggression": 0.0, "encircle": 0.0})


def _reckless(veteran: Posture) -> Posture:
    """It seeks attacks and makes any that can harm the enemy, whatever the cost."""
    heedless = {"caution": 0.0, "wariness": 0.0, "friction": 0.0, "tempo": 0.0, "attack_bar": 0.0}
    return _with(veteran, heedless | {"aggression": WEIGHTS["aggression"].held(3 * veteran["aggression"] + 1)})


def _with(posture: Posture, changes: Posture) -> Posture:
    return {name: changes.get(name, value) for name, value in posture.items()}


VARIATIONS: dict[str, Callable[[Posture], Posture]] = {
    "novice": _novice,
    "veteran": dict,
    "passive": _passive,
    "reckless": _reckless,
}


def varied(name: str, veteran: Weights) -> Player:
    """A level or a style, from the veteran's weights for a scenario."""
    return Player(name, {key: VARIATIONS[name](posture) for key, posture in veteran.items()})


def new_mind(side: int, hexes: int, whims: Record) -> Mind:
    return Mind(side, records(1, PLAN)[0], records(hexes, OUTLOOK), whims)


def adopt(minds: tuple[Mind, ...], plans: Sequence[Plan]) -> None:
    """Give each side its own plan, and no sight of the other's."""
    for mind, plan in zip(minds, plans, strict=True):
        np.frombuffer(mind.plan.base, np.uint8)[:] = np.frombuffer(plan, np.uint8)  # by the byte, for speed


def imagined_minds(minds: tuple[Mind, ...], side: int, whims: Sequence[Record]) -> tuple[Mind, Mind]:
    """A side's own outlook, and nothing of its enemy's."""
    first, second = (new_mind(each, len(minds[side].outlook), whims[each]) for each in range(2))
    np.frombuffer((first, second)[side].outlook, np.uint8)[:] = np.frombuffer(minds[side].outlook, np.uint8)
    return first, second
