"""A side's plan for a turn: its aim and its weights, as the record that the compiled tactics read."""

import struct
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from wargame_stats.engine.position import NOT_PAUSED
from wargame_stats.jit.columns import columns, copy_columns
from wargame_stats.jit.rules import Record, Records, read, record_type
from wargame_stats.players.regular.field import FOR_BOTH_SIDES, FOR_EXITS, FOR_HEXES, NO_AIM, OUTLOOK, Field, Mind
from wargame_stats.players.regular.weights import WEIGHTS, Posture, Weights, strayed

FAR_OFF = 24
"""In movement points: hexes further off than this call for a deep strike."""
_FOR_POINTS = {
    FOR_EXITS: ("drive", "delay"),
    FOR_HEXES: ("raid", "intercept"),
    FOR_EXITS | FOR_HEXES: ("sweep", "withstand"),
    FOR_BOTH_SIDES: ("first", "second"),
}
"""The postures of the side that earns points, and of its enemy."""
_LATE = {name.removeprefix("late_"): name for name in WEIGHTS if name.startswith("late_")}

PLAN = np.dtype(
    [
        ("random", "?"),
        ("look_first", "?"),  # its mind is new, in an imagined game, and has yet to survey the map
        ("ponders", "?"),  # the turn pauses before each of its phases, for a new plan
        ("aim", "i8"),
        *((name, "f8") for name in WEIGHTS),
    ],
    align=True,
)
_PLAN_BYTES, _NO_WEIGHTS = struct.Struct(f"???q{len(WEIGHTS)}d"), dict.fromkeys(WEIGHTS, 0.0)
Plan: TypeAlias = Records
"""A record of `PLAN` for the coming turn, and perhaps one for each of the next."""


def posture_of(aim: int, goals: Records) -> str:
    if earns := int(np.asarray(goals)["earns"][0]):
        return _FOR_POINTS[earns][aim != 0]
    if aim == NO_AIM:
        return "defend"
    goal = np.asarray(goals)[aim]
    return "exit" if goal["is_exit"] else "strike" if goal["start"] > FAR_OFF else "seize"


def postures_of(goals: Records, side: int | None) -> tuple[str, ...]:
    """Those that a side, or either, may take in a scenario."""
    earns = int(np.asarray(goals)["earns"][0])
    sides = [(name,) for name in _FOR_POINTS[earns]] if earns else [("seize", "strike", "exit"), ("defend",)]
    return sides[0] + sides[1] if side is None else sides[side]


def plans_of(posture: Posture | None, aim: int, turns: int) -> Records:
    """One for each turn, from the set-up on. With no weights, every choice is left to chance."""
    values = _NO_WEIGHTS | (posture or {})
    first = _PLAN_BYTES.pack(posture is None, False, False, aim, *values.values())
    plans = np.frombuffer(bytearray(first * (turns + 1)), PLAN)
    for name, late in _LATE.items():
        if values[late]:
            elapsed = (max(turn - 1, 0) / max(turns - 1, 1) for turn in range(turns + 1))
            plans[name] *= [values[late] ** (share - 0.5) for share in elapsed]
    return plans


def coming_turn(field: Field) -> int:
    """The one that is about to be played, or that has paused."""
    clock = field.clock
    return int(read(clock, "turn")) + int(read(clock, "paused_for") == NOT_PAUSED)


def plan_now(plans: Records, field: Field) -> Plan:
    turn = coming_turn(field)
    return plans[turn : turn + 1]


def plan_of(posture: Posture | None, aim: int, field: Field) -> Plan:
    return plan_now(plans_of(posture, aim, int(field.clock["turns"])), field)


class Habits:
    """A player's weights for one game, which stray from its usual ones by the dice of a key."""

    def __init__(self, weights: Weights | None, key: int, turns: int) -> None:
        self.weights, self.key, self.turns = weights, key, turns
        self._plans: dict[tuple[int, str], Records] = {}
        self._settled: Records | None = None

    def posture(self, aim: int, field: Field) -> Posture:
        return strayed(self.weights[posture_of(aim, field.goals)], self.key) if self.weights else {}

    def plans(self, aim: int, field: Field) -> Records:
        known = aim, posture_of(aim, field.goals)
        if known not in self._plans:
            self._plans[known] = plans_of(self.posture(aim, field) or None, aim, self.turns)
        return self._plans[known]

    def plan(self, aim: int, field: Field, turns: int = 1) -> Plan:
        """For up to so many turns. Unless both sides score, the posture is settled only once the set-up is done."""
        turn = coming_turn(field)
        if turn == 0 and np.asarray(field.goals)["earns"][0] != FOR_BOTH_SIDES:
            turns = 1
        if turn <= 1 or self._settled is None:
            self._settled = self.plans(aim, field)
        return self._settled[turn : turn + turns]


def new_mind(side: int, hexes: int, rng: Record) -> Mind:
    return Mind(side, np.zeros(1, record_type(PLAN))[0], columns(hexes, OUTLOOK), rng)


def imagined_minds(minds: tuple[Mind, ...], side: int, rng: Sequence[Record]) -> tuple[Mind, Mind]:
    """A side's own outlook, and nothing of its enemy's."""
    first, second = (new_mind(each, len(minds[side].outlook), rng[each]) for each in range(2))
    copy_columns((first, second)[side].outlook, minds[side].outlook)
    return first, second
