"""What is kept of a game's course: where it stood after each turn, and how its dice fell."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import pandas as pd

from wargame_stats.chance.rules import Array, Records, read
from wargame_stats.play.field import Field
from wargame_stats.play.log import EVENT, Event
from wargame_stats.play.scenario import Scenario

TRACED = 2000
"""The games whose standing is kept, turn by turn."""
SPEARHEAD, RARE = 8, 0.02
"""The units whose advance is measured; and the share of games below which a roll is not kept."""
ATTACK = -1
_KEPT = np.isin(np.arange(len(Event)), (Event.ROLL, Event.COMBAT, Event.ELIMINATED))

Luck: TypeAlias = tuple[int, int, int, int, int]
"""A roll's turn; its `what`, or `ATTACK`; its side; its hex, or its outcome a turn before; and whether it was high."""


def nearness(field: Field, aim: int, hexes: Array, count: Array) -> Array:
    """From 0 to 1: half for the share of its aim that the first side reached, half for how far its spearhead came.

    `hexes` has every unit's along its last axis.
    """
    goal, units = np.asarray(field.goals)[aim], np.asarray(field.units)
    marching = hexes[..., (units["side"] == 0) & ~units["flies"]]
    nearest = np.sort(np.where(marching < 0, np.inf, field.distances[aim, marching]))[..., :SPEARHEAD]
    come = np.maximum(1 - nearest / max(goal["start"], 1), 0).sum(-1) / SPEARHEAD
    return np.asarray((np.minimum(count / max(goal["needed"], 1), 1) + come) / 2)


class Trace:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.checksum = 0
        """Of the whole log."""
        self.turns: list[Array] = []
        """The rolls, combats and losses of each."""

    def add(self, events: Records) -> None:
        """Those of the turns played since the last call."""
        log = np.asarray(events).view(np.int32).reshape(-1, len(EVENT))
        self.checksum = zlib.crc32(log.data, self.checksum)
        kept = np.flatnonzero(_KEPT.take(log[:, 0]))
        ends = self.field.course.logged[len(self.turns) : read(self.field.clock, "turn") + 1]
        rows = log.take(kept, axis=0)
        self.turns += [rows[start:end] for start, end in pairwise([0, *kept.searchsorted(ends).tolist()])]

    @cached_property
    def events(self) -> list[list[list[int]]]:
        """`turns`, as lists."""
        return [turn.tolist() for turn in self.turns]

    def deaths(self) -> list[tuple[int, int]]:
        """The hex and side of each unit lost."""
        lost = Event.ELIMINATED.value
        return [(event[3], event[1]) for turn in self.events for event in turn if event[0] == lost]

    def progress(self, aim: int) -> Array:
        course, turns = self.field.course, len(self.turns)
        return nearness(self.field, aim, course.hexes[:turns], course.counts[:turns, aim])

    def luck(self, scenario: Scenario) -> Iterator[Luck]:
        """Of attacks, only a side's first on each hex in a turn."""
        words, before, combat, rolled = scenario.words, dict[str, int](), Event.COMBAT.value, Event.ROLL.value
        for turn, events in enumerate(self.events):
            attacked = set()
            for kind, side, _, here, what, _, _, _, _, roll in events:
                if kind == combat and (side, here) not in attacked:
                    attacked.add((side, here))
                    yield turn, ATTACK, side, here, roll > words.middle_roll
                elif kind == rolled and what in words.luck:
                    name, outcome = words.luck[what]
                    yield turn, what, side, before.get(name, -1), 0
                    before[name] = what if outcome else side


def roll_table(scenario: Scenario, counts: Mapping[tuple[Luck, str], int], games: int) -> pd.DataFrame:
    """A row for each outcome of each roll, and for each outcome that the same roll had `before`."""
    first, names = next(iter(scenario.sides)), [*scenario.sides.values(), "neither side"]
    name_of, totals = cache(partial(_roll_name, scenario, names)), Counter[tuple[int, str]]()
    for ((turn, what, side, place, _), _), count in counts.items():
        totals[turn, name_of(what, side, place)] += count
    rows = []
    for ((turn, what, side, place, high), winner), count in counts.items():
        roll = name_of(what, side, place)
        if totals[turn, roll] >= RARE * games:
            outcome = ("a low roll", "a high roll")[high] if what == ATTACK else scenario.words.luck[what][1]
            before = -1 if what == ATTACK else place
            wins = count * (1.0 if winner == first else 0.0 if winner in scenario.sides else 0.5)
            rows.append((turn, roll, outcome or f"a win for {names[min(side, 2)]}", before, count, wins))
    keys = ["turn", "roll", "outcome", "before"]
    return pd.DataFrame(rows, columns=[*keys, "games", "wins"]).groupby(keys, as_index=False).sum()


def _roll_name(scenario: Scenario, sides: Sequence[str], what: int, side: int, place: int) -> str:
    if what == ATTACK:
        return f"the attack of {sides[side]} on {scenario.map.grid.number(place)}"
    return scenario.words.luck[what][0]


def course_table(scenario: Scenario, courses: Mapping[int, Array]) -> pd.DataFrame:
    """A row for each game and turn: the first side's progress toward its aim, and each series of each side."""
    columns = ["progress", *(f"{series}: {side}" for series in scenario.series for side in scenario.sides)]
    table = pd.DataFrame(np.concatenate(list(courses.values())).round(3), columns=columns)
    table.insert(0, "turn", np.concatenate([np.arange(len(each)) for each in courses.values()]))
    table.insert(0, "game", np.repeat(list(courses), [len(each) for each in courses.values()]))
    return table
