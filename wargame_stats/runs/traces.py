"""What is kept of a game's course: where it stood after each turn, and how its dice fell."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wargame_stats.engine.log import EVENT, Event
from wargame_stats.jit.rules import Array, Records, read
from wargame_stats.players.regular.field import Field
from wargame_stats.scenario.scenario import Scenario

TRACED = 2000
"""The games whose standing is kept, turn by turn."""
SPEARHEAD = 8
"""The units whose advance is measured."""
_KEPT = np.isin(np.arange(len(Event)), (Event.ROLL, Event.COMBAT, Event.ELIMINATED))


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
        self.turns = 0
        """With the set-up."""
        self.events: list[Array] = []
        """The rolls, combats and losses, in parts. Each row has its turn, and then the log's columns."""

    def add(self, events: Records) -> None:
        """Those of the turns played since the last call."""
        log = np.asarray(events).view(np.int32).reshape(-1, len(EVENT))
        self.checksum = zlib.crc32(log.data, self.checksum)
        kept = np.flatnonzero(_KEPT.take(log[:, 0]))
        ends = self.field.course.logged[self.turns : read(self.field.clock, "turn") + 1]
        turns = self.turns + ends.searchsorted(kept, "right")
        self.events.append(np.concatenate([turns[:, None], log.take(kept, axis=0)], axis=1))
        self.turns += len(ends)

    def progress(self, aim: int) -> Array:
        course = self.field.course
        return nearness(self.field, aim, course.hexes[: self.turns], course.counts[: self.turns, aim])


def joined(games: Sequence[list[Array]], **of_each: Sequence[int]) -> dict[str, Array]:
    """The `Trace.events` of some games as one set of columns, with further ones that have a value for each game."""
    rows = np.concatenate([part for parts in games for part in parts])
    game = np.repeat(np.arange(len(games)), [sum(map(len, parts)) for parts in games])
    columns = dict(zip(("turn", *dict(EVENT)), rows.T, strict=True))
    return columns | {"game": game} | {name: np.take(values, game) for name, values in of_each.items()}


def course_table(scenario: Scenario, courses: Mapping[int, Array]) -> pd.DataFrame:
    """A row for each game and turn: the first side's progress toward its aim, and each series of each side."""
    columns = ["progress", *(f"{series}: {side}" for series in scenario.series for side in scenario.sides)]
    table = pd.DataFrame(np.concatenate(list(courses.values())).round(3), columns=columns)
    table.insert(0, "turn", np.concatenate([np.arange(len(each)) for each in courses.values()]))
    table.insert(0, "game", np.repeat(list(courses), [len(each) for each in courses.values()]))
    return table[table["turn"] >= scenario.first_turn].reset_index(drop=True)
