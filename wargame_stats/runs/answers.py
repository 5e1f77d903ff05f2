"""One answer for each game of many matches. Those that the journal holds are not played again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.errors import InputError, Stopped
from wargame_stats.runs.hashes import digest
from wargame_stats.runs.journal import Entry
from wargame_stats.runs.loop import Match, play
from wargame_stats.runs.workers import Answer, Workers


class Fixture(NamedTuple):
    """Some games of one match."""

    match: Match
    numbers: range


class _Part(NamedTuple):
    """Of a fixture, in the order in which its answers are given."""

    key: str
    recalled: range
    played: range
    is_last: bool


_Task = list[tuple[Match | None, _Part]]


def row_of(match: Match, number: int) -> dict[str, float | str]:
    return play(match, number).row


def key_of(asked: str, match: Match) -> str:
    return digest([asked, match.scenario.digest, match.players, match.seed])


@contextmanager
def naming(match: Match, number: int) -> Iterator[None]:
    """Around one game, so that a failure says which it was."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        players, changes = " and ".join(player.name for player in match.players), ", ".join(match.scenario.changes)
        which = f"Game {number} of seed {match.seed}, between {players}" + f", with {changes}" * bool(changes)
        if isinstance(error, AssertionError):
            raise Stopped(
                f"{which}, failed an internal check ({error.__cause__ or error}). Please report it."
            ) from error
        error.add_note(f"{which}, raised this.")
        raise


def answers(
    workers: Workers, ask: Callable[[Match, int], Answer], fixtures: Iterable[Fixture], games: int
) -> Iterator[Answer]:
    """What `ask` makes of each game, in order. It must suit JSON. `games` is how many the fixtures come to."""
    for some, _ in _batches(workers, ask, fixtures, games):
        yield from some


def tables(
    workers: Workers, fixtures: Iterable[Fixture], games: int, advance: Callable[[int], None] = lambda games: None
) -> Iterator[pd.DataFrame]:
    """The rows of each fixture, as those of a run. `advance` is told of the games as they come in."""
    parts = []
    for rows, is_last in _batches(workers, row_of, fixtures, games):
        parts += [pd.DataFrame(rows)] if rows else []
        advance(len(rows))
        if is_last:
            yield pd.concat(parts, ignore_index=True)
            parts = []


def _batches(
    workers: Workers, ask: Callable[[Match, int], Any], fixtures: Iterable[Fixture], games: int
) -> Iterator[tuple[list[Any], bool]]:
    """Some answers, and whether they end their fixture."""
    journal = workers.journal
    for done in workers.map(partial(_answer, ask), _tasks(workers, ask.__name__, fixtures, games)):
        if journal:
            journal.keep(Entry(part.key, part.played.start, found) for part, found in done)
        for part, found in done:
            if journal:
                yield from ((some, False) for some in journal.recall(part.key, part.recalled))
            yield found, part.is_last


def _tasks(workers: Workers, asked: str, fixtures: Iterable[Fixture], games: int) -> Iterator[_Task]:
    """A long fixture is cut into batches, and short ones share a batch."""
    task: _Task = []
    filled = 0.0
    for match, numbers in fixtures:
        size, key = workers.batch_size(match, games), key_of(asked, match) if workers.journal else ""
        held = workers.journal.held(key, numbers) if workers.journal else 0
        for start in range(held, len(numbers), size) or [held]:
            played = numbers[start : start + size]
            part = _Part(key, numbers[: held * (start == held)], played, played.stop == numbers.stop)
            task.append((match if played else None, part))
            if (filled := filled + max(len(played), 0.1) / size) > 0.99:
                yield task
                task, filled = [], 0
    if task:
        yield task


def _answer(ask: Callable[[Match, int], Any], task: _Task) -> list[tuple[_Part, list[Any]]]:
    def answer(match: Any, number: int) -> Any:
        with naming(match, number):
            return ask(match, number)

    return [(part, [answer(match, number) for number in part.played]) for match, part in task]
