"""One game, turn by turn."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from wargame_stats.chance.rules import Array, Records
from wargame_stats.errors import InputError
from wargame_stats.games import get_game
from wargame_stats.play.engine import Engine, State
from wargame_stats.play.field import NOT_PAUSED, Field, Status
from wargame_stats.play.levels import level_reached
from wargame_stats.play.log import Event, drain
from wargame_stats.play.plans import Habits, Plan
from wargame_stats.play.players import Player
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
        player = self.players[side]
        if not isinstance(player, Player):
            return player.sit(self, side, number)
        habits, aims = Habits(player.weights, self.key(side, number), self.scenario.turns), self.engine.aims
        return lambda state: habits.plan(aims(state)[side], state.field)

    def key(self, side: int, number: int) -> int:
        """Of the dice by which a side's weights stray in one game. They are neither the game's nor the other side's."""
        return int(np.random.SeedSequence(self.seed, spawn_key=(number, side, 1)).generate_state(1, np.uint64)[0])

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


def whole_turn(engine: Engine, state: State, planners: Sequence[Planner]) -> None:
    plans = [plan(state) for plan in planners]
    engine.play_turn(state, plans)
    while (side := state.field.clock["paused_for"]) != NOT_PAUSED:
        plans[side] = planners[side](state)
        engine.play_turn(state, plans)


def turns(match: Match, number: int) -> Iterator[tuple[State, Records]]:
    """The state after each turn of a game, from the set-up on, with that turn's events. Both change as it goes on."""
    engine, planners = match.engine, [match.planner(side, number) for side in range(2)]
    state = engine.set_up(match.scenario, match.seed, number)
    while not state.field.clock["over"]:
        try:
            whole_turn(engine, state, planners)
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
        deaths.append(events.take(np.flatnonzero(events["kind"] == Event.ELIMINATED.value)))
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
