"""What the veteran and the expert practise before they play a scenario. It depends on nothing but the request.

They first practise the scenario as its files have it, or take the evaluators that `train` stored there. If it has been
changed, as by `--set`, they then practise on for a shorter time. So a setting has the same players in every command.
"""

import math
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

import numpy as np

from wargame_stats.errors import InputError, Stopped
from wargame_stats.files import write_folder
from wargame_stats.games import get_game, load_scenario
from wargame_stats.players.evaluator import Evaluator, General
from wargame_stats.players.learning.practice import practise
from wargame_stats.players.practised import Practised
from wargame_stats.players.protocols import SearchEngine
from wargame_stats.players.stored import READERS, practised_of
from wargame_stats.players.veteran import is_tiny
from wargame_stats.runs.hashes import digest, hash_of_rules
from wargame_stats.scenario.loader import CHANGES
from wargame_stats.scenario.scenario import Scenario

PAIRS = 4
"""Of players that practise independently. Each pair has one evaluator, which plays both sides."""
GAMES, MORE_GAMES = 2800, 12_000
"""Of practice by default, for all the pairs together: in most scenarios; and in tiny ones, or with the mechanisms."""
LARGE = 800
"""With more units times turns than this, the longer practice would take too long for a default."""
FURTHER = 0.25
"""The share of that which is added for a changed scenario."""
STRETCH, TINY_STRETCH = 250, 3000
"""About so many games lie between one checkpoint and the next."""


class Practice(NamedTuple):
    """What a command asks for."""

    games: int | None = None
    """By default the usual number, or none where `train` has stored some. With 0, the general evaluator plays."""
    seed: int = 0

    def games_for(self, scenario: Scenario) -> int:
        """Of a full practice."""
        needs_more = scenario.has_mechanisms and len(scenario.pieces) * scenario.turns <= LARGE
        return self.games or (MORE_GAMES if needs_more or is_tiny(scenario) else GAMES)


class Step(NamedTuple):
    """So many games of a scenario, shared among the pairs."""

    scenario: Scenario
    games: int


class Syllabus(NamedTuple):
    """All that a scenario's players learn."""

    stored: Practised | None
    """What they start from, in place of the general evaluator."""
    steps: tuple[Step, ...]
    general: General

    def starts(self, general: Evaluator) -> tuple[Evaluator, ...]:
        """Each pair's evaluator before the first step."""
        return self.stored.evaluators if self.stored else (general,) * (PAIRS if self.steps else 1)


def syllabus_for(scenario: Scenario, practice: Practice) -> Syllabus:
    """The players of a saved position are those of its scenario."""
    if practice.games == 0:
        return Syllabus(None, (), General.of(scenario))
    scenario, steps = scenario.without_position, []
    stored = practised_of(scenario)
    settled = stored.changes if stored and is_start_of(stored, scenario) else None
    if settled is None or practice.games:
        base = _with_only(scenario, settled or ())
        steps, settled = [Step(base, practice.games_for(base))], base.changes
    if settled != scenario.changes:
        steps.append(Step(scenario, math.ceil(FURTHER * practice.games_for(scenario))))
    return Syllabus(stored, tuple(steps), General.of(steps[0].scenario if steps else scenario))


def is_start_of(stored: Practised, scenario: Scenario) -> bool:
    """Whether they practised on these very files, with at most the first of the scenario's changes."""
    return stored.files == files_digest(scenario) and stored.changes == scenario.changes[: len(stored.changes)]


def files_digest(scenario: Scenario) -> str:
    """Of its files, without its changes or what the players keep there. Line ends and TOML's comments do not count."""
    return digest((name, _meaning(name, content)) for name, content in _own_files(scenario))


def _meaning(name: str, content: bytes) -> object:
    with suppress(ValueError):
        return tomllib.loads(content.decode("utf-8-sig")) if name.endswith(".toml") else content.replace(b"\r\n", b"\n")
    return content


def _own_files(scenario: Scenario) -> tuple[tuple[str, bytes], ...]:
    return tuple(sorted(each for each in scenario.files.items() if each[0] not in (CHANGES, *READERS)))


def _with_only(scenario: Scenario, changes: tuple[str, ...]) -> Scenario:
    """With only some of its changes, unless it cannot be loaded without the others."""
    if changes == scenario.changes:
        return scenario
    try:
        return _loaded(scenario.folder, _own_files(scenario), changes)
    except InputError:
        return scenario


@lru_cache(2)
def _loaded(folder: Path, files: tuple[tuple[str, bytes], ...], changes: tuple[str, ...]) -> Scenario:
    """From the files as they were read, since the folder may have been edited since, or hold changes of its own."""
    with TemporaryDirectory() as copy:
        write_folder(Path(copy), dict(files))
        return replace(load_scenario(Path(copy), list(changes)), folder=folder)


class Checkpoint(NamedTuple):
    """How far a course has come."""

    played: int
    evaluator: Evaluator


@dataclass(frozen=True)
class Course:
    """One pair's part in a step."""

    scenario: Scenario
    start: Evaluator
    seed: int
    games: int

    @cached_property
    def key(self) -> str:
        """Of all that decides what it learns."""
        scenario = self.scenario
        played = hash_of_rules(scenario.game), files_digest(scenario), scenario.changes
        return digest([*played, self.start, self.seed, self.games])

    def next_stretch(self, played: int) -> range:
        """The games up to the next checkpoint."""
        stretches = max(round(self.games / (TINY_STRETCH if is_tiny(self.scenario) else STRETCH)), 1)
        return range(played, min(played + math.ceil(self.games / stretches), self.games))


def courses_of(step: Step, starts: Sequence[Evaluator], seed: int) -> list[Course]:
    """One for each pair. Its dice are neither a run's, nor another pair's, nor those that it has learned from."""
    entropies = ([seed, pair, int(start.digest, 16)] for pair, start in enumerate(starts))
    seeds = (int(np.random.SeedSequence(each).generate_state(1, np.uint64)[0]) for each in entropies)
    games = math.ceil(step.games / len(starts))
    return [Course(step.scenario, start, own, games) for start, own in zip(starts, seeds, strict=True)]


def go_on(task: tuple[Course, Checkpoint]) -> Checkpoint:
    """Practise for one stretch, on any worker."""
    course, (played, evaluator) = task
    engine, games = cast(SearchEngine, get_game(course.scenario.game).engine), course.next_stretch(played)
    try:
        return Checkpoint(games.stop, practise(engine, course.scenario, evaluator, course.seed, games, course.games))
    except AssertionError as error:
        raise Stopped(f"A game of practice failed an internal check ({error}). Please report it.") from error
