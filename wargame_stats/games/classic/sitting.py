"""A game of these rules with all that its players keep beside it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame_stats.board.reach import copied_search
from wargame_stats.engine.log import Log
from wargame_stats.engine.position import Position, new_course
from wargame_stats.games.classic.advice.aide import Aide, new_aide
from wargame_stats.games.classic.rules.state import State, Stream, copied_state, new_state
from wargame_stats.games.classic.rules.tables import Rules
from wargame_stats.games.classic.rules.untried import give_strengths
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.regular.field import Field


class Start(NamedTuple):
    """What every game of a scenario begins from."""

    state: State
    field: Field
    """As `regular` sees it."""

    @property
    def rules(self) -> Rules:
        """The scenario's tables."""
        return self.state.rules


def new_start(field: Field, rules: Rules) -> Start:
    """Before the set-up."""
    course = new_course(int(field.clock["turns"]), len(field.units), len(field.goals))
    position = Position(*(getattr(field, name) for name in Position._fields))._replace(course=course)
    state = new_state(position, rules)
    for word in np.unique(field.units["untried"][field.units["untried"] > 0]):
        give_strengths(state._replace(mustered=state.members.copy()), word)
    return Start(state, field)


class Board:
    """One game in progress."""

    def __init__(self, start: Start, streams: Records, at: State | None = None) -> None:
        """It stands as the start does, or else as another state."""
        self.start, self.own_streams = start, streams[Stream.PLAYERS :]
        self.state = copied_state(at or start.state, streams[: Stream.PLAYERS])
        self.field = start.field._replace(**self.state.position._asdict())

    @property
    def log(self) -> Log:
        """Of the turns since it was last drained."""
        return self.state.log

    @property
    def tallies(self) -> Array:
        """By turn, series and side."""
        return self.state.tallies

    @cached_property
    def aide(self) -> Aide:
        """For the sides that `regular` plays."""
        field = self.field
        scratch = {name: np.empty_like(getattr(field, name)) for name in ("force", "ceilings", "line_up", "rises")}
        return new_aide(field._replace(routes=copied_search(field.routes), **scratch), self.own_streams)
