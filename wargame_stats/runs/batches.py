"""Many games on many cores. A game depends only on the seed and its number, so the workers change nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import joblib
import numpy as np
import pandas as pd

from wargame_stats.chance.intervals import trials_needed, wilson
from wargame_stats.chance.rules import Array
from wargame_stats.play.players import Player
from wargame_stats.play.scenario import Scenario
from wargame_stats.runs.loop import Match, Thinker, merit_of, play, turns
from wargame_stats.runs.traces import TRACED, Luck

BATCH, SLOW_BATCH = 50, 2
FIRST_ROUND = 200

Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]
"""Told the games played, and the games planned."""


@dataclass
class Results:
    """What is kept of some games: a row each, and sums whose size does not grow with their number."""

    rows: list[pd.DataFrame]
    by_turn: Array
    """By turn, series and side: the games that reached it, and the sum of their values and of their squares."""
    by_hex: Array
    """By variant, hex and side: the games that ended with the side in control, and the units that it lost there."""

    luck: Counter[tuple[Luck, str]] = field(default_factory=Counter)
    """The games by each roll's outcome and their winner."""
    courses: dict[int, Array] = field(default_factory=dict)
    """Of the first games, by their numbers."""

    def add(self, other: "Results") -> None:
        self.rows += other.rows
        self.by_turn += other.by_turn
        self.by_hex += other.by_hex
        self.luck.update(other.luck)
        self.courses |= other.courses

    @property
    def games(self) -> pd.DataFrame:
        return pd.concat(self.rows, ignore_index=True)


def no_results(match: Match) -> Results:
    scenario = match.scenario
    by_turn = np.zeros((scenario.turns + 1, len(scenario.series), 2, 3))
    return Results([], by_turn, np.zeros((len(scenario.variants), len(scenario.map.grid), 2, 2), np.int64))


def play_batch(match: Match, numbers: range) -> Results:
    results, rows, scenario = no_results(match), [], match.scenario
    for number in numbers:
        row, state, trace = play(match, number)
        tallies, control = state.tallies[: len(trace.turns)], np.asarray(state.field.stacks)["control"]
        rows.append(row)
        results.by_turn[: len(tallies)] += tallies[..., None] ** np.arange(3)
        by_hex = results.by_hex[scenario.variants.index(str(row.get(scenario.variant_column, "")))]
        by_hex[control >= 0, control[control >= 0], 0] += 1
        for here, side in trace.deaths():
            by_hex[here, side, 1] += 1
        results.luck.update((luck, str(row["winner"])) for luck in trace.luck(scenario))
        if number < TRACED:
            progress = trace.progress(match.engine.aims(state)[0])
            results.courses[number] = np.column_stack([progress, tallies.reshape(len(tallies), -1)])
    results.rows.append(pd.DataFrame(rows))
    return results


def is_slow(players: Sequence[Player | Thinker]) -> bool:
    return not all(isinstance(player, Player) for player in players)


def _batches(numbers: range, jobs: int, slow: bool) -> Iterator[range]:
    size = max(1, min(SLOW_BATCH if slow else BATCH, len(numbers) // (2 * jobs)))
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _rounds(results: Results, most: int, margin: float | None) -> Iterator[range]:
    """The numbers of the games to play, a round at a time. Only finished rounds decide whether another follows."""
    played, planned = 0, most if margin is None else min(FIRST_ROUND, most)
    while played < planned:
        yield range(played, planned)
        played = planned
        widest = max((wilson(int(n), played) for n in results.games["winner"].value_counts()), key=lambda s: s.margin)
        if margin is not None and widest.margin > margin:
            planned = min(max(trials_needed(widest.share, margin), played + BATCH), 4 * played, most)


def play_many(match: Match, games: int, margin: float | None, jobs: int, progress: Progress) -> Results:
    """Play so many games; or, given a margin, no more of them than make each side's interval that narrow."""
    results, played, slow = no_results(match), 0, is_slow(match.players)
    with _parallel(match.scenario, jobs) as parallel:
        for numbers in _rounds(results, games, margin):
            progress(played, numbers.stop)
            for batch in parallel(joblib.delayed(play_batch)(match, some) for some in _batches(numbers, jobs, slow)):
                results.add(batch)
                played += len(batch.rows[0])
                progress(played, numbers.stop)
    return results


class Game(NamedTuple):
    players: tuple[Player | Thinker, ...]
    number: int


class Workers:
    """For experiments, in which the players differ from game to game."""

    def __init__(self, jobs: int, parallel: joblib.Parallel) -> None:
        self.jobs, self._parallel = jobs, parallel

    def each(
        self, ask: Callable[[Match, int], Answer], scenario: Scenario, seed: int, games: Sequence[Game]
    ) -> Iterator[Answer]:
        """What `ask` makes of each game, in order."""
        slow = any(is_slow(game.players) for game in games)
        parts = (games[some.start : some.stop] for some in _batches(range(len(games)), self.jobs, slow))
        for answers in self._parallel(joblib.delayed(_ask_each)(ask, scenario, seed, part) for part in parts):
            yield from answers

    def matches(self, matches: Iterable[tuple[Match, range]]) -> Iterator[pd.DataFrame]:
        """The rows of some games of each. A match is asked for only as the workers come to need it."""
        tasks = (
            joblib.delayed(_rows_of)(match, some, some.stop == numbers.stop)
            for match, numbers in matches
            for some in _batches(numbers, 1 if len(numbers) <= BATCH else self.jobs, is_slow(match.players))
        )
        rows = []
        for some, last in self._parallel(tasks):
            rows += some
            if last:
                yield pd.DataFrame(rows)
                rows = []

    def merits(self, scenario: Scenario, seed: int, games: Sequence[Game]) -> list[float]:
        return list(self.each(merit_of, scenario, seed, games))

    def rows(self, scenario: Scenario, seed: int, games: Sequence[Game]) -> pd.DataFrame:
        """As those of a run."""
        return pd.DataFrame(self.each(row_of, scenario, seed, games))


def row_of(match: Match, number: int) -> dict[str, float | str]:
    return play(match, number).row


def _rows_of(match: Match, numbers: range, last: bool) -> tuple[list[dict[str, float | str]], bool]:
    return [row_of(match, number) for number in numbers], last


def _ask_each(
    ask: Callable[[Match, int], Answer], scenario: Scenario, seed: int, games: Sequence[Game]
) -> list[Answer]:
    return [ask(Match(scenario, game.players, seed), game.number) for game in games]


def _parallel(scenario: Scenario, jobs: int) -> joblib.Parallel:
    next(turns(Match(scenario, (Player("random", None),) * 2, 0), 0))  # compile here, once, for the workers to load
    return joblib.Parallel(n_jobs=jobs, return_as="generator", max_nbytes=None, batch_size=1)


@contextmanager
def workers_for(scenario: Scenario, jobs: int) -> Iterator[Workers]:
    with _parallel(scenario, jobs) as parallel:
        yield Workers(jobs, parallel)


def turn_table(match: Match, results: Results) -> pd.DataFrame:
    scenario = match.scenario
    index = pd.MultiIndex.from_product(
        [range(scenario.turns + 1), list(scenario.series), list(scenario.sides)], names=["turn", "series", "side"]
    )
    table = pd.DataFrame(results.by_turn.reshape(-1, 3), index, ["games", "sum", "sum_of_squares"]).reset_index()
    return table[table["games"] > 0].reset_index(drop=True).astype({"games": int})


def hex_table(match: Match, results: Results) -> pd.DataFrame:
    scenario, grid = match.scenario, match.scenario.map.grid
    index = pd.MultiIndex.from_product(
        [list(scenario.variants), [grid.number(here) for here in range(len(grid))]],
        names=[scenario.variant_column, "hex"],
    )
    columns = [f"{side}_{what}" for side in scenario.sides for what in ("held", "lost")]
    table = pd.DataFrame(results.by_hex.reshape(-1, 4), index, columns)
    return (table if scenario.variant_column else table.droplevel(0)).reset_index()
