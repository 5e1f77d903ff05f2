"""One game, turn by turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.engine.log import drain
from wargame_stats.engine.position import NOT_PAUSED
from wargame_stats.errors import InputError
from wargame_stats.games import get_game
from wargame_stats.jit.rules import Records, read
from wargame_stats.players.expert import Expert
from wargame_stats.players.protocols import Engine, Planner, State, Thinker
from wargame_stats.players.regular.turn_plans import Habits
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import evaluators_of, get_player
from wargame_stats.players.veteran import Veteran
from wargame_stats.runs.traces import Trace, nearness
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import DRAW, Scoring

NEAR_MISS = 1.0
"""In a game without points: the most that a near miss counts for in its merit, beside 1 more for the win."""


@cache
def _engine_of(game: str) -> Engine:
    return get_game(game).engine


@dataclass(frozen=True)
class Match:
    """All that decides a run's games, other than their numbers."""

    scenario: Scenario
    players: tuple[Player | Thinker, ...]
    seed: int

    @property
    def engine(self) -> Engine:
        return _engine_of(self.scenario.game)

    def planner(self, side: int, number: int, stretch: int = 1) -> Planner:
        """A player that does not look at the game plans for up to a `stretch` of turns at once."""
        player = self.players[side]
        if isinstance(player, Veteran | Expert):
            return player.sit(self, side, number, stretch)
        if not isinstance(player, Player):
            return player.sit(self, side, number)
        habits, aims = Habits(player.weights, self.key(side, number), self.scenario.turns), self.engine.aims
        return lambda state: habits.plan(aims(state)[side], state.field, stretch)

    @staticmethod
    def adviser(scenario: Scenario, level: Any, side: int, seed: int) -> Planner:
        """Any player, seated apart from this match, with the dice of a seed."""
        return Match(scenario, (get_player(level, scenario, "level", side),) * 2, seed).planner(side, 0)

    def key(self, side: int, number: int) -> int:
        """Of the dice by which a side's weights stray in one game. They are neither the game's nor the other side's."""
        return int(np.random.SeedSequence(self.seed, spawn_key=(number, side, 1)).generate_state(1, np.uint64)[0])

    def merit(self, state: State) -> float:
        """How well a finished game went for the first side: its points; or its win, and how near its aim it came."""
        if scoring := self.scenario.scoring:
            return _merit_in_points(scoring, self.engine.score(self.scenario, state), self.scenario)
        field, aim = state.field, self.engine.aims(state)[0]
        if field.clock["winner"] == 0:
            return 1 + NEAR_MISS
        return NEAR_MISS * float(
            nearness(field, aim, np.asarray(field.units)["hex"], np.asarray(field.goals)["count"][aim])
        )


def _merit_in_points(scoring: Scoring, score: Mapping[str, Any], scenario: Scenario) -> float:
    """A sudden victory counts as well beyond the last level."""
    points = score["vp"] + scenario.handicap
    if not score.get("sudden"):
        return float(points)
    winner = scoring.outcomes[int(scoring.reached(points, score["sudden"]))].winner
    if winner == DRAW:
        return float(points)
    low, high = scoring.levels[1].least or 0, scoring.levels[-1].least or 0
    beyond = max(high - low, 1)
    return float(max(points, high) + beyond if winner == next(iter(scenario.sides)) else min(points, low) - beyond)


def judged(scoring: Scoring, rows: Any, handicap: float) -> dict[str, Any]:
    """The columns that follow from the points that were scored in play: of one game's row, or of a table of them."""
    points = rows["vp"] + handicap
    level = scoring.reached(points, rows.get("sudden", ""))
    names, _, winners = (np.array(each, object)[level] for each in zip(*scoring.outcomes, strict=True))
    return {"vp": points, "winner": winners, "level": names} | ({"vp_handicap": handicap} if handicap else {})


class Played(NamedTuple):
    row: dict[str, float | str]
    state: State
    """At the end."""
    trace: Trace


def whole_turn(engine: Engine, state: State, planners: Sequence[Planner]) -> None:
    plans = [plan(state) for plan in planners]
    engine.play_turn(state, plans)
    while (side := read(state.field.clock, "paused_for")) != NOT_PAUSED:
        plans[side] = planners[side](state)
        engine.play_turn(state, plans)


def turns(match: Match, number: int) -> Iterator[tuple[State, Records]]:
    """The state after each turn of a game, from its first on, with that turn's events. Both change as it goes on."""
    return _stretches(match, number, 1)


def _stretches(match: Match, number: int, stretch: int) -> Iterator[tuple[State, Records]]:
    """As `turns`, but with up to so many at a time, which is quicker."""
    engine, planners = match.engine, [match.planner(side, number, stretch) for side in range(2)]
    state = engine.set_up(match.scenario, match.seed, number)
    while not read(state.field.clock, "over"):
        try:
            whole_turn(engine, state, planners)
        except InputError as error:
            raise InputError(f"{match.scenario.folder}: {error}") from None
        except AssertionError as error:
            raise AssertionError(f"game {number} of seed {match.seed}: {error}") from error
        yield state, drain(state.log)


def merit_of(match: Match, number: int) -> float:
    *_, (state, _) = _stretches(match, number, match.scenario.turns + 1)
    return match.merit(state)


def play(match: Match, number: int) -> Played:
    trace = None
    for state, events in _stretches(match, number, match.scenario.turns + 1):
        trace = trace or Trace(state.field)
        trace.add(events)
    assert trace is not None
    clock, scenario = state.field.clock, match.scenario
    row: dict[str, float | str] = {
        "game": number,
        "winner": [*scenario.sides, DRAW][clock["winner"]],
        "turns": int(clock["turn"]),
        **match.engine.score(scenario, state),
    }
    if scenario.scoring:
        row |= judged(scenario.scoring, row, scenario.handicap)
    if (pairs := len(evaluators_of(match.players))) > 1:
        row["pair"] = number % pairs + 1
    row["checksum"] = trace.checksum
    return Played(row, state, trace)
