"""Games as one side imagines them: on dice of its own, against a veteran whose secrets it has to guess."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.engine.log import drain
from wargame_stats.jit.rules import Array, Records, read
from wargame_stats.players.protocols import Sitting, State
from wargame_stats.players.regular.field import NO_AIM, Field
from wargame_stats.players.regular.turn_plans import Habits, coming_turn
from wargame_stats.players.stored import weights_of

WATCHED_TURNS = 4


class Playout(NamedTuple):
    merit: float
    """For the side that imagines it."""
    winner: int


class Imagination:
    """Its dice come from the run's seed, but share nothing with the game's."""

    def __init__(self, match: Sitting, side: int, number: int) -> None:
        self.match, self.side = match, side
        self.dice = np.random.PCG64(np.random.SeedSequence(match.seed, spawn_key=(number, side, 0)))
        self.turns = 0
        """Imagined so far."""
        self.misses: dict[int, float] = {}
        """By each aim that the enemy may have: how badly it has foretold its marches."""
        self.expected: dict[int, Array] = {}

    def enemy_aims(self, field: Field) -> dict[int, float]:
        """Those that it may have, each with its chance."""
        aims = [g for g, goal in enumerate(field.goals) if goal["side"] != self.side] or [NO_AIM]
        misses = np.array([self.misses.get(aim, 0.0) for aim in aims])
        chances = np.exp(misses.min() - misses)
        return dict(zip(aims, (chances / chances.sum()).tolist(), strict=True))

    def watch(self, state: State, own: Records) -> None:
        """On the first turns it imagines the enemy's march under each order, and then sees which came nearest."""
        for aim, expected in self.expected.items():
            self.misses[aim] = self.misses.get(aim, 0.0) + _mean_miss(state.field, 1 - self.side, expected)
        self.expected, aims = {}, self.enemy_aims(state.field)
        if len(aims) > 1 and 0 <= state.field.clock["turn"] < WATCHED_TURNS:
            seed = int(self.dice.random_raw())
            for aim in aims:
                game = self._game(state, own, self._enemy(state, aim, seed), seed, coming_turn(state.field))
                self.expected[aim] = game.field.units["hex"]

    def playouts(self, state: State, plans: Sequence[Records]) -> list[Playout]:
        """Each to the end of the game, on the same dice and against the same secrets."""
        seed, draw = self.dice.random_raw(2).tolist()
        aims = self.enemy_aims(state.field)
        aim = list(aims)[min(int(np.searchsorted(np.cumsum(list(aims.values())), draw / 2**64)), len(aims) - 1)]
        enemy, ends = self._enemy(state, aim, seed), []
        for own in plans:
            end = self._game(state, own, enemy, seed, self.match.scenario.turns)
            ends.append(Playout(self.match.merit(end) * (1 - 2 * self.side), int(end.field.clock["winner"])))
        return ends

    def _enemy(self, state: State, aim: int, seed: int) -> Records:
        return Habits(weights_of(self.match.scenario), seed, self.match.scenario.turns).plans(aim, state.field)

    def _game(self, state: State, own: Records, enemy: Records, seed: int, last: int) -> State:
        """One imagined game, up to the end of a turn."""
        game = self.match.engine.imagine(state, self.side, int(enemy["aim"][0]), seed, 0)
        first = turn = coming_turn(game.field)
        enemy = enemy.copy()
        enemy["look_first"][first] = True
        while turn <= last and not read(game.field.clock, "over"):
            ours, theirs = own[turn : last + 1], enemy[turn : last + 1]
            self.match.engine.play_turn(game, (theirs, ours) if self.side else (ours, theirs))
            drain(game.log)
            turn = coming_turn(game.field)
        self.turns += turn - first
        return game


def _mean_miss(field: Field, side: int, expected: Array) -> float:
    """How far, in hexes, a side's marching units stand from where they were expected."""
    units, ground = np.asarray(field.units), field.ground
    both = (units["side"] == side) & (units["hex"] != OFF_MAP) & (expected != OFF_MAP) & ~units["flies"]
    return float(np.mean(hexes_apart(ground[units["hex"][both]], ground[expected[both]]))) if both.any() else 0.0
