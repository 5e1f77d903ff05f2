"""Has the players practise on the workers, and keeps each checkpoint: in the user's cache, and in a run's journal."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from wargame_stats.jit.code_cache import cache_folder, keep, read_whole
from wargame_stats.players.evaluator import Evaluator, General, general
from wargame_stats.players.practised import as_text, from_text
from wargame_stats.players.roster import evaluators_of, with_evaluators
from wargame_stats.runs.loop import Match
from wargame_stats.runs.practice import Checkpoint, Course, Practice, Syllabus, courses_of, go_on, syllabus_for
from wargame_stats.runs.workers import Progress, Workers
from wargame_stats.scenario.scenario import Scenario

MOST_KEPT = 1000
"""Checkpoints in the cache, of under 100 KB each. Those that have lain unused the longest are removed."""

Evaluators = tuple[Evaluator, ...]


@dataclass
class Coach:
    """For one command. What it finds in the cache saves time, and changes no answer."""

    practice: Practice
    workers: Workers
    progress: Progress = lambda played, planned: None
    _can_cache: bool = True

    def prepared(self, matches: Sequence[Match], one_pair_each: bool = False) -> list[Match]:
        """With any veteran or expert practised. For many short matches, the pairs may take one each in rotation."""
        searching = [at for at, match in enumerate(matches) if evaluators_of(match.players)]
        taught = self.taught([syllabus_for(matches[at].scenario, self.practice) for at in searching], one_pair_each)
        found = list(matches)
        for at, evaluators in zip(searching, taught, strict=True):
            found[at] = replace(found[at], players=with_evaluators(found[at].players, evaluators))
        return found

    def taught(self, syllabuses: Sequence[Syllabus], one_pair_each: bool = False) -> list[Evaluators]:
        """The evaluators that come of each."""
        found = [each.starts(self.general(each.general)) for each in syllabuses]
        wanted = [[at % len(each)] if one_pair_each else range(len(each)) for at, each in enumerate(found)]
        for depth in range(max((len(each.steps) for each in syllabuses), default=0)):
            courses = {
                at: courses_of(each.steps[depth], found[at], self.practice.seed)
                for at, each in enumerate(syllabuses)
                if depth < len(each.steps)
            }
            ends = self._finish(each[pair] for at, each in courses.items() for pair in wanted[at])
            for at, each in courses.items():
                found[at] = tuple(ends.get(course.key, course.start) for course in each)
        return [tuple(each[pair] for pair in pairs) for each, pairs in zip(found, wanted, strict=True)]

    def general(self, which: General) -> Evaluator:
        """The general evaluator with which the run was begun."""
        if kept := self._in_journal(which):
            return kept.evaluator
        self._keep_in_journal(which, Checkpoint(0, general(which)), False)
        return general(which)

    def _finish(self, given: Iterable[Course]) -> dict[str, Evaluator]:
        """By their keys. All that are unfinished take one stretch at a time, side by side."""
        courses = {course.key: course for course in given}
        reached = {key: self._recall(course) for key, course in courses.items()}
        played, planned = sum(each.played for each in reached.values()), sum(each.games for each in courses.values())
        if played < planned:
            self.progress(played, planned)
            first = next(iter(courses.values()))
            self.workers.compile(lambda: go_on((replace(first, games=1), Checkpoint(0, first.start))))
        while tasks := [(each, reached[key]) for key, each in courses.items() if reached[key].played < each.games]:
            for (course, before), after in zip(tasks, self.workers.map(go_on, tasks), strict=True):
                self._keep_in_cache(course.key, after)
                self._keep_in_journal(course.key, after, True)
                reached[course.key], played = after, played + after.played - before.played
                self.progress(played, planned)
        return {key: each.evaluator for key, each in reached.items()}

    def _recall(self, course: Course) -> Checkpoint:
        """The furthest that has been kept. The journal gets a copy, so that the run does not rest on the cache."""
        own = self._in_journal(course.key) or Checkpoint(0, course.start)
        if own.played < course.games and (cached := in_cache(course.key)) and cached.played > own.played:
            self._keep_in_journal(course.key, cached, False)
            return cached
        return own

    def _in_journal(self, key: str) -> Checkpoint | None:
        return _opened(self.workers.journal.checkpoint(key)) if self.workers.journal else None

    def _keep_in_journal(self, key: str, checkpoint: Checkpoint, is_new: bool) -> None:
        if self.workers.journal:
            self.workers.journal.keep_checkpoint(key, _packed(checkpoint), is_new)

    def _keep_in_cache(self, key: str, checkpoint: Checkpoint) -> None:
        try:
            keep(_path_of(key), _packed(checkpoint).encode(), MOST_KEPT)
        except OSError as error:
            if self._can_cache:
                print(
                    f"Practice cannot be kept in {cache_folder()} ({error.strerror}), so the next run will practise "
                    "again. Make room there, or set WARGAME_STATS_CACHE to another folder.",
                    file=sys.stderr,
                )
            self._can_cache = False


def in_cache(key: str) -> Checkpoint | None:
    """That of a course, unless it is missing or damaged."""
    return _opened(read_whole(_path_of(key)))


def at_hand(scenario: Scenario) -> Evaluators:
    """The first pair's evaluator after as much of the usual practice as the cache holds. No game is played."""
    syllabus = syllabus_for(scenario, Practice())
    starts = syllabus.starts(general(syllabus.general))
    for step in syllabus.steps:
        course = courses_of(step, starts, Practice().seed)[0]
        if not (kept := in_cache(course.key)) or kept.played < course.games:
            break
        starts = (kept.evaluator, *starts[1:])
    return starts[:1]


def _path_of(key: str) -> Path:
    return cache_folder() / f"practice-{key}.checkpoint"


def _packed(checkpoint: Checkpoint) -> str:
    return json.dumps([checkpoint.played, as_text(checkpoint.evaluator)])


def _opened(text: bytes | None) -> Checkpoint | None:
    with suppress(ValueError, TypeError):
        played, weights = json.loads(text or b"")
        return Checkpoint(int(played), from_text(weights))
    return None
