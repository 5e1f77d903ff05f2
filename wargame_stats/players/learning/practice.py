"""Practice: an evaluator plays itself, and learns from each few games before the next."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wargame_stats.engine.log import drain
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import read
from wargame_stats.players.evaluator import Evaluator, General
from wargame_stats.players.learning.descent import BATCH, Learner, learn, new_learner
from wargame_stats.players.learning.lessons import Lessons, new_lessons
from wargame_stats.players.learning.openings import opened
from wargame_stats.players.protocols import SearchEngine
from wargame_stats.players.search.searcher import Effort
from wargame_stats.players.veteran import THOROUGH, USUAL, Seat, is_tiny, searcher_of
from wargame_stats.scenario.scenario import Scenario


class Method(NamedTuple):
    """How it learns."""

    rate: float = 4e-4
    """At first. It falls to nothing by the end of practice."""
    trace: float = 0.65
    exploration: float = 0.01
    tiny_exploration: float = 0.2
    tiny_effort: Effort = THOROUGH._replace(
        plans=2,
        rehearsals=2,
        passes=2,
        tries=4,
        breadth=3,
        following=0.5,
        battle_exploration=0.2,
        further_exploration=0.15,
    )
    """Less than it plays with, since twice the games teach it more."""
    replays: float = 5
    """How often each lesson is studied, on average."""
    games: int = 10
    """Between one spell of study and the next."""
    rows: int = 400_000
    """Of features, that it remembers."""
    choices: int = 16
    """It learns to propose from one choice in so many."""
    decay: float = 0.0
    openings: int = 0
    """The games in ten that `regular` opens. In the second half of practice they dwindle to none."""
    urges: tuple[float, ...] = (0.0,)
    """Each side draws one for each game: see `search.urges`. They dwindle likewise."""


METHOD, FURTHER_METHOD = Method(), Method(rate=8e-4, openings=6, urges=(0, 0.1, 0.3, 1))
CAMPAIGN_METHOD = Method(trace=0.75, rows=1_000_000, urges=(0, 0, 0.1, 0.3))


def method_for(scenario: Scenario) -> Method:
    """Under the further mechanisms it has more to learn, and may have to be shown that a side can win at all."""
    if General.of(scenario) == General.CAMPAIGN:
        return CAMPAIGN_METHOD
    return FURTHER_METHOD if scenario.has_mechanisms and not is_tiny(scenario) else METHOD


def urged(seat: Seat, method: Method, seed: int, number: int, strength: float) -> Seat:
    """For one game, with its urges drawn by lot and scaled by a `strength`."""
    lots = np.random.SeedSequence(seed, spawn_key=(number, 4)).generate_state(2).tolist()
    first, second = (strength * method.urges[lot % len(method.urges)] for lot in lots)
    return replace(seat, urges=(first, second))


def play_and_note(seat: Seat, seed: int, number: int, is_opened: bool = False) -> float:
    """One game against itself, whose lessons it keeps. It gives the first side's lead at the end."""
    board = opened(seat, seed, number) if is_opened else seat.engine.set_up(seat.scenario, seed, number)
    searcher = searcher_of(seat.engine, seat.scenario)
    board.state.decision["pauses"], searcher.notes["luck"] = True, 0
    while not read(board.field.clock, "over"):
        seat.decide(board, 3, seat.scenario.turns, False)
        drain(board.log)
    scene = searcher.model.scene
    return float(read(scene, "outlook") * (1 - 2 * read(scene, "side")))


def seat_for(engine: SearchEngine, scenario: Scenario, evaluator: Evaluator, lessons: Lessons, method: Method) -> Seat:
    """A veteran that explores."""
    effort, exploration = (
        (method.tiny_effort, method.tiny_exploration) if is_tiny(scenario) else (USUAL, method.exploration)
    )
    return Seat(engine, scenario, evaluator, effort._replace(exploration=exploration, strays=1), lessons=lessons)


def study(learner: Learner, lessons: Lessons, fresh: int, rate: float, method: Method) -> Evaluator:
    """Learn from the memory, for as long as so many fresh lessons call for."""
    compiled(learn)(learner, lessons, int(method.replays * fresh / BATCH) + 1, float(rate), float(method.decay))
    return Evaluator(learner.weights)


def practise(
    engine: SearchEngine,
    scenario: Scenario,
    start: Evaluator,
    seed: int,
    games: range,
    total: int,
    method: Method | None = None,
) -> Evaluator:
    """One stretch of the `total` games of a seed's practice. It depends on nothing but its arguments."""
    method = method or method_for(scenario)
    most_rows = len(scenario.pieces) + len(searcher_of(engine, scenario).model.objectives) + 1
    key = np.random.SeedSequence(seed, spawn_key=(games.start, 2)).generate_state(1, np.uint64)[0]
    learner, lessons = (
        new_learner(start.weights, most_rows, key),
        new_lessons(method.rows, method.choices, method.trace),
    )
    seat, studied = seat_for(engine, scenario, start, lessons, method), 0
    for played, number in enumerate(games, 1):
        guidance = min(2 * (1 - number / total), 1)
        is_opened = number % 10 < method.openings * guidance
        play_and_note(urged(seat, method, seed, number, guidance), seed, number, is_opened)
        if played == len(games) or (played % method.games == 0 and played >= 4 * method.games):
            count, rate = int(read(lessons.head, "count")), method.rate * (1 - number / total)
            seat, studied = replace(seat, evaluator=study(learner, lessons, count - studied, rate, method)), count
    return seat.evaluator
