"""The expert, who searches harder than the veteran for several plans, and plays each forward against the veteran.

The plans are raced by successive halving (Karnin, Koren and Somekh, 2013), all on the same imagined dice. The luck of
each battle is taken out of a playout, so that a few tell much.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.jit.rules import Array, read
from wargame_stats.players.evaluator import Evaluator
from wargame_stats.players.protocols import Planner, SearchEngine, Sitting
from wargame_stats.players.search.searcher import Effort
from wargame_stats.players.veteran import Seat, effort_for, is_tiny, searcher_of

DEFAULT_BUDGET = 150
HARDER = Effort(
    tries=10, later_tries=5, strays=1, passes=3, assaults=2, plans=1, rehearsals=0, breadth=2, in_sequence=False
)
HALVES, TINY_HALVES = 3, 8
"""Of a turn, in a playout. The first is the rest of its own."""


@dataclass(frozen=True)
class ExpertSeat:
    """A `Decider`."""

    veteran: Seat
    """Plays both sides of each playout."""
    own: Seat
    plans: int
    playouts: int
    halves: int
    turns: int = 1

    def decide(self, board: Any, seats: int, last_turn: int, once: bool) -> None:
        """See `Decider`."""
        while True:
            self.own.decide(board, 0, last_turn, once)
            side, stage = (int(read(board.state.decision, name)) for name in ("side", "stage"))
            if side == NONE or not seats >> side & 1:
                return
            keys = self._keys(board, side)
            key = self._race(board, side, keys) if stage in (Stage.PLACE, Stage.MOVE) else keys[0]
            self.own.search(board, seats, last_turn, True, [key] * 2)
            if once:
                return

    def _keys(self, board: Any, side: int) -> list[int]:
        """Of its own dice for this turn: one for each plan, and then one for each playout."""
        dice = np.random.SeedSequence([int(board.own_streams["key"][side]), int(read(board.field.clock, "turn"))])
        return dice.generate_state(self.plans + self.playouts, np.uint64).tolist()  # type: ignore[no-any-return]

    def _race(self, board: Any, side: int, keys: list[int]) -> int:
        """The key of the search that finds the best plan."""
        found = {_mark(plan): (key, plan) for key in keys[: self.plans] for plan in [self._plan(board, key)]}
        plans, dice = list(found.values()), iter(keys[self.plans :])
        running, totals = list(range(len(plans))), np.zeros(len(plans))
        heats = math.ceil(math.log2(len(plans)))
        for _ in range(heats):
            for _ in range(max(self.playouts // (heats * len(running)), 1)):
                key = next(dice)
                totals[running] += [self._playout(plans[each][1], side, key) for each in running]
            running = sorted(running, key=lambda each: -totals[each])[: math.ceil(len(running) / 2)]
        return plans[running[0]][0]

    def _plan(self, board: Any, key: int) -> Any:
        """A copy in which one search has been carried out."""
        plan = self.own.engine.imagined(board, key)
        plan.state.decision["pauses"] = True
        self.own.search(plan, 3, NONE, True, [key] * 2)
        return plan

    def _playout(self, plan: Any, side: int, key: int) -> float:
        veteran = self.veteran
        game, searcher = veteran.engine.imagined(plan, key), searcher_of(veteran.engine, veteran.scenario)
        searcher.notes["luck"] = 0
        veteran.search(game, 3, veteran.scenario.turns, False, game.own_streams["key"], self.halves)
        value, luck = read(searcher.notes, "value"), read(searcher.notes, "luck")
        return float((value if read(searcher.model.scene, "side") == side else 1 - value) - luck * (1 - 2 * side))


def _mark(board: Any) -> bytes:
    units: Array = np.asarray(board.field.units)
    return bytes(units["hex"].tobytes() + np.asarray(board.field.stacks)["control"].tobytes())


@dataclass(frozen=True)
class Expert:
    """Its evaluators play a run's games in rotation."""

    evaluators: tuple[Evaluator, ...]
    budget: int = DEFAULT_BUDGET
    """The playouts of five races."""

    @property
    def name(self) -> str:
        """As it is asked for."""
        return "expert" if self.budget == DEFAULT_BUDGET else f"expert:{self.budget}"

    def sit(self, match: Sitting, side: int, number: int, stretch: int = 1) -> Planner:
        """For up to a `stretch` of turns at once."""
        scenario, evaluator = match.scenario, self.evaluators[number % len(self.evaluators)]
        veteran = Seat(cast(SearchEngine, match.engine), scenario, evaluator, effort_for(scenario))
        own = veteran if is_tiny(scenario) else replace(veteran, effort=HARDER)
        plans, halves = max(round(math.sqrt(self.budget / 4)), 1), TINY_HALVES if is_tiny(scenario) else HALVES
        seat = ExpertSeat(veteran, own, plans, max(self.budget // 5, plans), halves, stretch)
        return lambda board: seat
