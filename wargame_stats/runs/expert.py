"""The expert, who tries variations of the veteran's plan in imagined games before each turn.

A variation turns all the dials at once, each one notch up or down. So every playout says something about every dial,
and each drifts toward the side that does better. Playouts run to the end of the game, so no guess at a position's worth
can mislead it. It spends its budget on the last turns, where they are short and the dice hide least.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.chance.rules import Array
from wargame_stats.play.engine import State
from wargame_stats.play.field import NO_AIM, Field
from wargame_stats.play.log import drain
from wargame_stats.play.players import Plan, plan_of, posture_of
from wargame_stats.play.weights import WEIGHTS, Posture
from wargame_stats.runs.loop import Match, Planner

DEFAULT_BUDGET, MOST_BUDGET = 100, 10_000
DIALS: dict[str, dict[str, float]] = {
    "axis": {"north": 0.8},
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
DOUBT, SENSITIVITY, MOST_NOTCHES, MEMORY = 50, 20.0, 2.0, 0.5
"""A dial stands at its mean effect times the sensitivity, in deviations of a playout's merit. That mean also counts so
many doubting playouts of no effect. And this share of what has been learned still holds a turn later."""
ROUND, LEAST_ROUNDS = 16, 4
"""It looks at its dials after each round of playouts, and searches a turn only if it can afford so many."""
WATCHED_TURNS = 4


@dataclass(frozen=True)
class Expert:
    budget: int = DEFAULT_BUDGET
    """The turns that it may imagine in one game, counted in whole games."""

    @property
    def name(self) -> str:
        return "expert" if self.budget == DEFAULT_BUDGET else f"expert:{self.budget}"

    def sit(self, match: Match, side: int, number: int) -> Planner:
        return Search(match, side, number, self.budget).plan


def dialled(posture: Posture, notches: Array) -> Posture:
    moved = dict(posture)
    for dial, notch in zip(DIALS.values(), notches.tolist(), strict=True):
        for name in dial.keys() & posture.keys() if notch else ():
            moved[name] = WEIGHTS[name].from_scale(WEIGHTS[name].to_scale(moved[name]) + notch * dial[name])
    return moved


class Playout(NamedTuple):
    merit: float
    winner: int
    turns: int


class Search:
    """One expert in one game. Its dice come from the run's seed, but share nothing with the game's."""

    def __init__(self, match: Match, side: int, number: int, budget: int) -> None:
        self.match, self.engine, self.side = match, match.engine, side
        self.dice = np.random.PCG64(np.random.SeedSequence(match.seed, spawn_key=(number, side, 0)))
        self.turns_left = budget * match.scenario.turns
        self.evidence, self.playouts = np.zeros(len(DIALS)), 0.0
        self.misses: dict[int, float] = {}
        """By each aim that the enemy may have: how badly it has foretold its marches."""
        self.expected: dict[int, Array] = {}

    @property
    def notches(self) -> Array:
        return np.clip(SENSITIVITY * self.evidence / (self.playouts + DOUBT), -MOST_NOTCHES, MOST_NOTCHES)

    def plan(self, state: State) -> Plan:
        aim = self.engine.aims(state)[self.side]
        self.evidence, self.playouts = MEMORY * self.evidence, MEMORY * self.playouts
        if not self.misses:
            aims = [g for g, goal in enumerate(state.field.goals) if goal["side"] != self.side]
            self.misses = dict.fromkeys(aims or [NO_AIM], 0.0)
        self._watch(state)
        self._study(state)
        return plan_of(dialled(self._posture(aim, state), self.notches), aim, state.field)

    def _posture(self, aim: int, state: State) -> Posture:
        return self.match.scenario.weights[posture_of(aim, state.field.goals)]

    def _study(self, state: State) -> None:
        """It keeps enough for as many playouts on each later turn."""
        to_go = self.match.scenario.turns - int(state.field.clock["turn"])
        rounds = self.turns_left // (ROUND * to_go * (to_go + 1) // 2)
        if rounds < (LEAST_ROUNDS if to_go > 1 else 1):
            return
        aims, winners, squares = self._enemy_aims(), set(), 0.0
        for done in range(1, rounds + 1):
            patterns, ups, downs = zip(*(self._try(state, *aims) for _ in range(ROUND // 2)), strict=True)
            self.turns_left -= sum(each.turns for each in ups + downs)
            winners |= {each.winner for each in ups + downs}
            if len(winners) == 1 and not self.match.scenario.scoring:
                return  # the game looks decided
            gains = np.array([up.merit - down.merit for up, down in zip(ups, downs, strict=True)])
            if squares := squares + gains @ gains:
                self.evidence = self.evidence + gains @ np.array(patterns) / math.sqrt(squares / (done * ROUND))
                self.playouts += ROUND

    def _try(self, state: State, aims: list[int], chances: Array) -> tuple[Array, Playout, Playout]:
        """A variation and its opposite, on the same dice and against the same secrets."""
        seed, bits, draw = self.dice.random_raw(3).tolist()
        pattern = np.array([1.0 if bits >> dial & 1 else -1.0 for dial in range(len(DIALS))])
        enemy_aim = aims[min(int(np.searchsorted(np.cumsum(chances), draw / 2**64)), len(aims) - 1)]
        up, down = (self.playout(state, self.notches + sign * pattern, enemy_aim, seed) for sign in (1, -1))
        return pattern, up, down

    def playout(self, state: State, notches: Array, enemy_aim: int, seed: int) -> Playout:
        """To the end of an imagined game, against a veteran."""
        games = list(self._imagined(state, notches, enemy_aim, seed))
        merit = self.match.merit(games[-1]) * (1 - 2 * self.side)
        return Playout(merit, int(games[-1].field.clock["winner"]), len(games))

    def _imagined(self, state: State, notches: Array, enemy_aim: int, seed: int) -> Iterator[State]:
        """One imagined game, after each of its turns."""
        game, unseen = self.engine.imagine(state, self.side, enemy_aim, seed, 0), 1 - self.side
        aims = self.engine.aims(game)
        postures = [self._posture(aim, game) for aim in aims]
        postures[self.side] = dialled(postures[self.side], notches)
        while not game.field.clock["over"]:
            self.engine.play_turn(game, [plan_of(postures[s], aims[s], game.field, s == unseen) for s in range(2)])
            drain(game.log)
            unseen = -1
            yield game

    def _enemy_aims(self) -> tuple[list[int], Array]:
        """Those that it may have, each with its chance."""
        chances = np.exp(min(self.misses.values()) - np.array(list(self.misses.values())))
        return list(self.misses), chances / chances.sum()

    def _watch(self, state: State) -> None:
        """On the first turns it imagines the enemy's march under each order, and then sees which came nearest."""
        for aim, expected in self.expected.items():
            self.misses[aim] += _mean_miss(state.field, 1 - self.side, expected)
        self.expected = {}
        if len(self.misses) > 1 and state.field.clock["turn"] < WATCHED_TURNS:
            seed = int(self.dice.random_raw())
            for aim in self.misses:
                self.expected[aim] = next(self._imagined(state, np.zeros(len(DIALS)), aim, seed)).field.units["hex"]


def _mean_miss(field: Field, side: int, expected: Array) -> float:
    """How far, in hexes, a side's marching units stand from where they were expected."""
    units, ground = np.asarray(field.units), field.ground
    both = (units["side"] == side) & (units["hex"] != OFF_MAP) & (expected != OFF_MAP) & ~units["flies"]
    return float(np.mean(hexes_apart(ground[units["hex"][both]], ground[expected[both]]))) if both.any() else 0.0
