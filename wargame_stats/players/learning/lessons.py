"""A memory of recent positions, each with what it led to; and of choices among moves, each with the best.

It holds only features, so one memory may serve many scenarios. The oldest are written over.
"""

from typing import NamedTuple

import numpy as np

from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import WIDTH
from wargame_stats.jit.rules import Array, Record, Records, one_record, overwrite_all, rule, unfilled
from wargame_stats.players.search.horizon import DISCOUNT, FOR_A_WIN, SLOPE
from wargame_stats.players.search.judging import is_settled
from wargame_stats.players.search.model import Model, Where
from wargame_stats.players.search.network import FOR_POINTS, FURTHER_FEATURES, GAME_FEATURES, POOLS, ROW

LESSON = [
    ("first", "i8"),  # of its rows, counted from the first that was ever written
    ("counts", "i4", POOLS),  # the rows of each pool, after that of the game; or for a choice, its rows and its best
    ("is_choice", "?"),
    ("with_annex", "?"),
    ("is_far", "?"),  # from the end, and so teaches only the outlook
    ("is_settled", "?"),  # and so needs no evaluator
    *((name, "f4") for name in ("sign", "army", "margin", "luck")),  # `sign` is 1 if "we" are the first side
    *((name, "f4") for name in ("chance", "outlook")),  # ours: as judged, and once the game is over, as they should be
]
HEAD = [*((name, "i8") for name in ("rows", "count", "game_began", "choices", "every")), ("trace", "f8")]
"""One choice in `every` is kept. `trace` is the weight of each later position beside the one before: TD's lambda."""


class Lessons(NamedTuple):
    """Two rings."""

    head: Record
    lessons: Records
    rows: Array


def new_lessons(rows: int, every: int = 1, trace: float = 0.0) -> Lessons:
    """With room for so many rows of features. With none, nothing is kept."""
    head = one_record(HEAD)
    head["every"], head["trace"] = every, trace
    return Lessons(head, unfilled(rows // 6, LESSON), np.empty((rows, ROW), np.float32))


@rule
def _room_for(lessons: Lessons, count: int) -> int:
    """The first of so many rows that lie together."""
    capacity, head = len(lessons.rows), lessons.head
    if head.rows % capacity + count > capacity:
        head.rows += capacity - head.rows % capacity
    return int(head.rows % capacity)


@rule
def _add(lessons: Lessons, model: Model, rows: int, is_choice: bool) -> Record:
    head = lessons.head
    lesson = lessons.lessons[head.count % len(lessons.lessons)]
    lesson.first, lesson.is_choice, lesson.is_settled = head.rows, is_choice, False
    lesson.with_annex = not model.facts.terms.is_plain
    head.rows, head.count = head.rows + rows, head.count + 1
    return lesson


@rule
def begin_choice(lessons: Lessons, count: int) -> int:
    """The first row for the proposals of a choice, or `NONE` if it is not to be kept."""
    lessons.head.choices += 1
    is_kept = len(lessons.rows) > 0 and count > 1 and lessons.head.choices % lessons.head.every == 0
    return _room_for(lessons, count) if is_kept else NONE


@rule
def end_choice(lessons: Lessons, model: Model, count: int, best: int) -> None:
    """Keep it."""
    lesson = _add(lessons, model, count, True)
    lesson.counts[0], lesson.counts[1] = count, best


@rule
def note_position(lessons: Lessons, model: Model, notes: Record) -> None:
    """Keep the one that has just been judged, with the luck on the way to it."""
    if len(lessons.rows) == 0:
        return
    scene, units = model.scene, len(model.units)
    count = 1 + round(scene.count[0] + scene.count[1]) + len(model.objectives)
    at, lesson = _room_for(lessons, count), _add(lessons, model, count, False)
    lesson.sign, lesson.army, lesson.margin = 1 - 2 * scene.side, scene.army, scene.margin
    lesson.chance, lesson.outlook, lesson.luck, notes.luck = scene.chance, scene.outlook, notes.luck, 0.0
    lesson.is_settled, lesson.is_far = is_settled(model), scene.is_far
    overwrite_all(lessons.rows[at, : GAME_FEATURES + FURTHER_FEATURES], model.head_inputs[POOLS * WIDTH :])
    for pool in range(POOLS):
        lesson.counts[pool] = 0
        for i in range(0 if pool < 2 else units, units if pool < 2 else units + len(model.objectives)):
            if pool == 2 or (model.units[i].where == Where.ON_MAP.value and model.units[i].side == scene.side ^ pool):
                at, lesson.counts[pool] = at + 1, lesson.counts[pool] + 1
                overwrite_all(lessons.rows[at], model.rows[i])


@rule
def _teach_outlook(lesson: Record, later: float, was_far: bool, ends_half: bool, trace: float) -> float:
    """Far from the end. `later` is the first side's outlook from the next position, and it gives that from this one."""
    margin, expected = lesson.sign * lesson.margin, lesson.sign * lesson.outlook
    target = margin + (DISCOUNT if ends_half else 1.0) * (later - margin) if was_far else expected
    luck = min(max(lesson.luck / (SLOPE + FOR_POINTS), -FOR_A_WIN), FOR_A_WIN)
    lesson.outlook = lesson.sign * target
    return float((target if lesson.is_settled else trace * target + (1.0 - trace) * expected) - luck)


@rule
def note_result(lessons: Lessons, scene: Record, notes: Record) -> None:
    """Work back from the end of a game, and give each of its positions its target, with the luck taken out."""
    head, sign = lessons.head, 1 - 2 * scene.side
    chance, outlook = sign * (scene.chance - 0.5) - notes.luck, sign * scene.outlook
    was_far = scene.is_far
    for number in range(head.count - 1, max(head.game_began, head.count - len(lessons.lessons)) - 1, -1):
        lesson = lessons.lessons[number % len(lessons.lessons)]
        if not lesson.is_choice and lesson.is_far:
            outlook = _teach_outlook(lesson, outlook, was_far, lesson.sign != sign, head.trace)
            sign, was_far = int(lesson.sign), True
        elif not lesson.is_choice:
            judged, expected = lesson.sign * (lesson.chance - 0.5), lesson.sign * lesson.outlook
            lesson.chance, lesson.outlook = 0.5 + lesson.sign * chance, lesson.sign * outlook
            chance = head.trace * chance + (1.0 - head.trace) * judged - lesson.luck
            outlook = head.trace * outlook + (1.0 - head.trace) * expected
    head.game_began = head.count
