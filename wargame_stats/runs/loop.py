"""One game, turn by turn."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from wargame_stats.chance.rules import Array, Records
from wargame_stats.errors import InputError
from wargame_stats.games import get_game
from wargame_stats.play.engine import Engine, State
from wargame_stats.play.field import Field, Status
from wargame_stats.play.levels import level_reached
from wargame_stats.play.log import Event, drain
from wargame_stats.play.players import Plan, Player
from wargame_stats.play.scenario import Scenario

DRAW = "draw"
NEAR_MISS, SPEARHEAD = 1.0, 8
"""In a game without points: the most that a near miss counts for in its merit, beside 1 more for the win; and the units
whose advance is measured."""

Planner = Callable[[State], Plan]


@runtime_checkable
class Thinker(Protocol):
    """A player that looks at the game before each turn."""

    @property
    def name(self) -> str: ...

    def sit(self, match: "Match", side: int, number: int) -> Planner: ...


@dataclass(frozen=True)
class Match:
    """All that decides a run's games, other than their numbers."""

    scenario: Scenario
    players: tuple[Player | Thinker, ...]
    seed: int

    @property
    def engine(self) -> Engine:
        return get_game(self.scenario.game).engine

    def planner(self, side: int, number: int) -> Planner:
        player, aims = self.players[side], self.engine.aims
        if isinstance(player, Player):
            return lambda state: player.plan(aims(state)[side], state.field)
        return player.sit(self, side, number)

    def merit(self, state: State) -> float:
        """How well a finished game went for the first side: its points; or its win, and how near its aim it came."""
        if self.scenario.scoring:
            return float(self.engine.score(self.scenario, state)["vp"])
        won = state.field.clock["winner"] == 0
        return float(1 + NEAR_MISS if won else NEAR_MISS * _nearness(state.field, self.engine.aims(state)[0]))


def _nearness(field: Field, aim: int) -> float:
    """From 0 to 1: half for the share of its aim that the first side reached, half for how far its spearhead came."""
    goal, units = np.asarray(field.goals)[aim], np.asarray(field.units)
    marching = units["hex"][(units["side"] == 0) & (units["status"] == Status.ON_MAP) & ~units["flies"]]
    nearest = np.sort(field.distances[aim, marching])[:SPEARHEAD]
    come = np.maximum(1 - nearest / max(goal["start"], 1), 0).sum() / SPEARHEAD
    return float(min(goal["count"] / max(goal["needed"], 1), 1) + come) / 2


class Played(NamedTuple):
    row: dict[str, float | str]
    tallies: Array
    """By turn, series and side, for the turns played."""
    control: Array
    """The side that controls each hex at the end."""
    deaths: Array
    """The side and hex of each unit lost."""


def turns(match: Match, number: int) -> Iterator[tuple[State, Records]]:
    """The state after each turn of a game, from the set-up on, with that turn's events. Both change as it goes on."""
    engine, planners = match.engine, [match.planner(side, number) for side in range(2)]
    state = engine.set_up(match.scenario, match.seed, number)
    while not state.field.clock["over"]:
        try:
            engine.play_turn(state, [plan(state) for plan in planners])
        except InputError as error:
            raise InputError(f"{match.scenario.folder}: {error}") from None
        except AssertionError as error:
            raise AssertionError(f"game {number} of seed {match.seed}: {error}") from error
        yield state, drain(state.log)


def merit_of(match: Match, number: int) -> float:
    *_, (state, _) = turns(match, number)
    return match.merit(state)


def play(match: Match, number: int) -> Played:
    checksum, deaths = 0, []
    for state, events in turns(match, number):  # noqa: B007
        checksum = zlib.crc32(events.data, checksum)
        deaths.append(events[events["kind"] == Event.ELIMINATED.value])
    clock, scenario = state.field.clock, match.scenario
    row: dict[str, float | str] = {
        "game": number,
        "winner": [*scenario.sides, DRAW][clock["winner"]],
        "turns": int(clock["turn"]),
        **match.engine.score(scenario, state),
    }
    if scenario.scoring:
        level = scenario.scoring.levels[level_reached(scenario.scoring.levels, row["vp"])]
        row |= {"winner": level.winner, "level": level.name}
    row["checksum"] = checksum
    where = np.concatenate([(lost["side"], lost["hex"]) for lost in deaths], axis=1)
    return Played(row, state.tallies[: clock["turn"] + 1], state.field.stacks["control"], where)
