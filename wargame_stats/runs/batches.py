"""The games of a balance run. Each depends only on the seed and its number, so a run can stop and go on anywhere."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from wargame_stats.chance.groups import disagreement, grouped_share
from wargame_stats.chance.intervals import trials_needed, wilson
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array
from wargame_stats.runs.answers import key_of, row_of
from wargame_stats.runs.journal import Entry, Journal
from wargame_stats.runs.loop import Match
from wargame_stats.runs.results import Batch, Sums, hex_table, play_batch, turn_table
from wargame_stats.runs.rolls import roll_table
from wargame_stats.runs.traces import TRACED, course_table
from wargame_stats.runs.workers import BATCH, Progress, Workers

FIRST_ROUND = 200
SETTLED = 0.4
"""Once the dice's own margin is this share of that which is wanted, what remains is put down to the players."""
SAVING = 2.0
"""The seconds between savings of the sums."""


class Results:
    """Of the games so far, beginning with those that the journal holds."""

    def __init__(self, match: Match, journal: Journal | None) -> None:
        self.scenario, self.journal, self._saved = match.scenario, journal, -np.inf
        self._row_key, self._course_key = key_of(row_of.__name__, match), key_of("course", match)
        self._rows: list[pd.DataFrame] = []
        self.courses: list[Array] = []
        self.sums = Sums.of_none(match.scenario)
        if journal and (kept := journal.sums()):
            self._recall(journal, Sums.from_json(kept))

    def _recall(self, journal: Journal, sums: Sums) -> None:
        """The sums cannot be taken apart, so if a line that they count has been damaged, all is played again."""
        games = range(sums.games)
        wanted = (self._row_key, games), (self._course_key, games[:TRACED])
        if all(journal.held(key, numbers) == len(numbers) for key, numbers in wanted):
            self.sums, self._rows = sums, [pd.DataFrame(rows) for rows in journal.recall(*wanted[0])]
            self.courses = [np.array(course) for courses in journal.recall(*wanted[1]) for course in courses]

    def __len__(self) -> int:
        return self.sums.games

    @property
    def games(self) -> pd.DataFrame:
        self._rows = [pd.concat(self._rows, ignore_index=True)]
        return self._rows[0]

    def tables(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        """Of the games, the turns, the hexes, the course of each game, and the rolls."""
        scenario, sums = self.scenario, self.sums
        course, rolls = (
            course_table(scenario, dict(enumerate(self.courses))),
            roll_table(scenario, sums.rolls, len(self)),
        )
        return self.games, turn_table(scenario, sums), hex_table(scenario, sums), course, rolls

    def add(self, batch: Batch) -> None:
        if self.journal:
            first = len(self)
            self.journal.keep([Entry(self._row_key, first, batch.rows), Entry(self._course_key, first, batch.courses)])
        self._rows.append(pd.DataFrame(batch.rows))
        self.courses += batch.courses
        self.sums.add(batch.sums)
        if time.monotonic() > self._saved + SAVING:
            self.save()

    def save(self) -> None:
        if self.journal:
            self.journal.keep_sums(self.sums.for_json())
        self._saved = time.monotonic()


def rounds(games: Callable[[], pd.DataFrame], most: int, margin: float | None, least: int = 0) -> Iterator[int]:
    """How many games there are to be after each round. Only whole rounds decide whether another follows."""
    played, planned = 0, most if margin is None else min(FIRST_ROUND, most)
    while played < planned:
        yield planned
        played = planned
        if margin is not None and (needed := games_needed(games()[:played], margin)):
            planned = min(max(needed, played + BATCH), 4 * played, most)
        else:
            planned = max(played, least)


def games_needed(games: pd.DataFrame, margin: float) -> int:
    """About how many in all would give each share that margin; or 0, if these do or if no more are likely to."""
    outcomes, pairs = [games["winner"] == each for each in games["winner"].unique()], games.get("pair")
    by_dice = max((wilson(int(each.sum()), len(games)) for each in outcomes), key=lambda share: share.margin)
    if by_dice.margin > margin:
        return trials_needed(by_dice.share, margin)
    is_met = all(grouped_share(each, pairs).margin <= margin for each in outcomes)
    is_hopeless = by_dice.margin <= SETTLED * margin or any(disagreement(each, pairs) > margin for each in outcomes)
    return 0 if is_met or is_hopeless else 2 * len(games)


def play_many(match: Match, games: int, margin: float | None, workers: Workers, progress: Progress) -> Results:
    """Play so many games; or, given a margin, no more of them than make each side's interval that narrow."""
    results = Results(match, workers.journal)
    if len(results) > games:
        raise InputError(f"games: the run already has {len(results):,}. Give that many or more, or start another.")
    for planned in rounds(lambda: results.games, games, margin, len(results)):
        numbers = range(len(results), planned)
        size = workers.batch_size(match, len(numbers))
        progress(len(results), max(planned, len(results)))
        for batch in workers.map(
            partial(play_batch, match), (numbers[at : at + size] for at in range(0, len(numbers), size))
        ):
            results.add(batch)
            progress(len(results), planned)
    results.save()
    return results
