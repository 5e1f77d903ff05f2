"""The veteran, who searches its whole side's moves and judges them by an evaluator."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from wargame_stats.players.evaluator import Evaluator
from wargame_stats.players.learning.lessons import Lessons, new_lessons
from wargame_stats.players.protocols import Planner, SearchEngine, Sitting
from wargame_stats.players.search.searcher import Effort, Searcher
from wargame_stats.scenario.scenario import Scenario

USUAL = Effort()
THOROUGH = Effort(
    tries=6, later_tries=4, strays=1, passes=3, assaults=2, plans=5, rehearsals=3, breadth=6, in_sequence=True
)
TINY = 8
"""With no more units than this, it can afford to be thorough."""
KEPT = 4
"""The scenarios for which each thread keeps a searcher."""

_own = threading.local()


def is_tiny(scenario: Scenario) -> bool:
    """Whether it has so few units that the players search it more thoroughly, and practise it for more games."""
    return len(scenario.pieces) <= TINY


def effort_for(scenario: Scenario) -> Effort:
    """The veteran's."""
    return THOROUGH if is_tiny(scenario) else USUAL


def searcher_of(engine: SearchEngine, scenario: Scenario) -> Searcher:
    """This thread's. It takes time to make, and keeps nothing of one game for the next."""
    kept: dict[str, Searcher] = vars(_own).setdefault("searchers", {})
    kept[scenario.digest] = kept.pop(scenario.digest) if scenario.digest in kept else engine.searcher_for(scenario)
    if len(kept) > KEPT:
        del kept[next(iter(kept))]
    return kept[scenario.digest]


@dataclass(frozen=True)
class Seat:
    """A `Decider` that searches with some effort."""

    engine: SearchEngine = field(compare=False)
    scenario: Scenario = field(compare=False)
    evaluator: Evaluator
    effort: Effort
    turns: int = 1
    lessons: Lessons = field(default=new_lessons(0), compare=False)
    urges: tuple[float, float] = (0.0, 0.0)

    def decide(self, board: Any, seats: int, last_turn: int, once: bool) -> None:
        """See `Decider`."""
        self.search(board, seats, last_turn, once, board.own_streams["key"])

    def search(
        self, board: Any, seats: int, last_turn: int, once: bool, keys: Sequence[int], halves: int = 0
    ) -> Searcher:
        """With each side's own dice from `keys`. A game that pauses stops after so many halves of a turn, if any."""
        searcher = searcher_of(self.engine, self.scenario)
        searcher.model.weights[:], searcher.efforts[0] = self.evaluator.weights, self.effort
        searcher.notes["keys"], searcher.notes["halves"], searcher.notes["urges"] = keys, halves, self.urges
        self.engine.search(board, searcher, self.lessons, seats, last_turn, once)
        return searcher


@dataclass(frozen=True)
class Veteran:
    """Its evaluators play a run's games in rotation."""

    evaluators: tuple[Evaluator, ...]
    name = "veteran"

    def sit(self, match: Sitting, side: int, number: int, stretch: int = 1) -> Planner:
        """For up to a `stretch` of turns at once."""
        evaluator = self.evaluators[number % len(self.evaluators)]
        seat = Seat(cast(SearchEngine, match.engine), match.scenario, evaluator, effort_for(match.scenario), stretch)
        return lambda board: seat
