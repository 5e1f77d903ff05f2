"""The expert, who races variations of the veteran's plan in imagined games before each of its phases.

The race is by successive halving (Karnin, Koren and Somekh, 2013). Playouts run to the end of the game, so no guess
at a position's worth can mislead it. Its budget goes to the last turns, where they are short and the dice hide least.
"""

import math
from dataclasses import dataclass

import numpy as np

from wargame_stats.engine.position import NOT_PAUSED
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.protocols import Planner, Sitting, State
from wargame_stats.players.regular.imagination import Imagination
from wargame_stats.players.regular.turn_plans import Habits, Plan, coming_turn, plan_now, plans_of
from wargame_stats.players.regular.weights import WEIGHTS, Posture, strayed
from wargame_stats.players.stored import weights_of

DEFAULT_BUDGET, MOST_BUDGET = 150, 10_000
DIALS: dict[str, dict[str, float]] = {
    "axis": {"south": 0.8},
    "boldness": {"caution": -0.7, "attack_bar": -0.6},
    "pace": {"advance": 0.7, "pull": 0.7},
    "effort": {"friction": -0.7, "fight_first": 1.0},
    "pursuit": {"aggression": 0.8, "encircle": 0.5},
    "way": {"stack_toll": 0.9, "zone_toll": 0.9, "standoff": 0.7},
    "ground": {"clearing": 0.8, "breach": 0.8, "give_ground": 0.8},
    "objectives": {"objective": 0.8, "garrison": 0.8, "capture": 0.8},
    "line": {"block": 0.7, "wariness": -0.7},
    "support": {"support_price": -0.8, "ammunition": -0.8},
}
"""How far a notch of each moves some weights, on their own scales."""
NOTCHES, STRAY = 1.5, 0.5
"""A variation turns each dial by up to so many notches either way, and lets every weight stray this far."""
LEAST_PLAYOUTS, HEATS, MOST_PHASES = 48, 4, 3
"""It races only if it can afford so many playouts: in so many heats, and in at most so many phases of a turn."""


@dataclass(frozen=True)
class Expert:
    budget: int = DEFAULT_BUDGET
    """The turns that it may imagine in one game, counted in whole games."""

    @property
    def name(self) -> str:
        return "expert" if self.budget == DEFAULT_BUDGET else f"expert:{self.budget}"

    def sit(self, match: Sitting, side: int, number: int) -> Planner:
        return Search(match, side, number, self.budget).plan


def least_budget(turns: int) -> int:
    """With less it could never race, and would be the veteran. About a game may go on watching the enemy."""
    return math.ceil(LEAST_PLAYOUTS / turns) + 1


def dialled(posture: Posture, notches: Array) -> Posture:
    moved = dict(posture)
    for dial, notch in zip(DIALS.values(), notches.tolist(), strict=True):
        for name in dial.keys() & posture.keys():
            moved[name] = WEIGHTS[name].moved(moved[name], notch * dial[name])
    return moved


class Search:
    """One expert in one game. Until it finds a better plan, it plays as the veteran would in that game."""

    def __init__(self, match: Sitting, side: int, number: int, budget: int) -> None:
        self.match, self.side, self.turns = match, side, match.scenario.turns
        self.habits = Habits(weights_of(match.scenario), match.key(side, number), self.turns)
        self.imagination = Imagination(match, side, number)
        self.allowance = budget * self.turns
        self.chosen: Records | None = None
        self.phases, self.usual_phases = 0, 1
        """Its own in this turn so far, and in the last."""

    def plan(self, state: State) -> Plan:
        aim = self.match.engine.aims(state)[self.side]
        if state.field.clock["paused_for"] == NOT_PAUSED:
            self.phases, self.usual_phases = 0, min(max(self.phases, 1), MOST_PHASES)
            self.imagination.watch(state, self._plans(aim, state))
        else:
            if (playouts := self._playouts(state)) >= LEAST_PLAYOUTS:
                self.chosen = self._race(state, aim, playouts)
            self.phases += 1
        plan = plan_now(self._plans(aim, state), state.field).copy()
        plan["ponders"] = self.phases < MOST_PHASES
        return plan

    def _plans(self, aim: int, state: State) -> Records:
        return self.habits.plans(aim, state.field) if self.chosen is None else self.chosen

    def _playouts(self, state: State) -> int:
        """It keeps enough for as many in each later phase. On the last turn it may spend all that it has on one."""
        to_go, left = self.turns - coming_turn(state.field) + 1, self.allowance - self.imagination.turns
        imagined = max(self.usual_phases - self.phases, 1) * to_go + self.usual_phases * to_go * (to_go - 1) // 2
        return left // imagined if to_go > 1 else max(left // imagined, min(left, LEAST_PLAYOUTS))

    def _variation(self, posture: Posture, aim: int) -> Records:
        key, *draws = self.imagination.dice.random_raw(1 + len(DIALS)).tolist()
        notches = NOTCHES * (np.array(draws, float) / 2**63 - 1)
        return plans_of(strayed(dialled(posture, notches) | {"variety": STRAY}, key), aim, self.turns)

    def _race(self, state: State, aim: int, playouts: int) -> Records:
        """Each heat drops the worse half. The plan in hand runs in all, and is kept unless another beats it."""
        posture, heat = self.habits.posture(aim, state.field), playouts // HEATS
        plans = [self._plans(aim, state), *(self._variation(posture, aim) for _ in range(heat - 1))]
        totals, running, winners = np.zeros(len(plans)), list(range(len(plans))), set()
        for _ in range(HEATS):
            for _ in range(heat // len(running)):
                ends = self.imagination.playouts(state, [plans[each] for each in running])
                totals[running] += [end.merit for end in ends]
                winners |= {end.winner for end in ends}
            if np.ptp(totals[running]) == 0 or (len(winners) == 1 and not self.match.scenario.scoring):
                return plans[0]  # its choice makes no difference, or the game looks decided
            running = [0, *sorted(running[1:], key=lambda each: -totals[each])[: max(len(running) // 2 - 1, 1)]]
        return plans[max(running, key=totals.__getitem__)]
