"""A game in progress, as arrays."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board import stacks
from wargame_stats.board.memory import Memory, new_memory
from wargame_stats.board.reach import FAR
from wargame_stats.chance.streams import game_streams, pick
from wargame_stats.engine import position
from wargame_stats.engine.log import Log, emptied, new_log
from wargame_stats.games.seven_days.chart import Chart
from wargame_stats.games.seven_days.terms import Nationality, Side
from wargame_stats.jit.rules import Array, Record, Records, copied, copied_record, rule
from wargame_stats.players.regular import field
from wargame_stats.players.regular.field import Field, Mind, fresh
from wargame_stats.players.regular.turn_plans import imagined_minds, new_mind

LANDJUT, WEST_GERMANY = 2, 4
"""Bits of `areas`."""
FLYING = 2
"""The mobility of heliborne units. Mountain infantry of each side follows it."""
ARTILLERY, HELICOPTER = 0, 1
OPEN, CITY = 0, 1
"""Footings."""


class Arrival(IntEnum):
    SET_UP = 0
    EDGE = 1
    DROP = 2
    HOME_GUARD = 3


class Phase(IntEnum):
    SET_UP = 0
    AIR_AND_ELECTRONIC_WARFARE = 1
    MOVEMENT = 2
    COMBAT = 3
    ADMINISTRATION = 4


class Marker(IntEnum):
    AIR = 0
    EW = 1
    REFUGEES = 2


class Move(IntEnum):
    NORMAL = 0
    COLUMN = 1
    HELIBORNE = 2


class Advance(IntEnum):
    AFTER_COMBAT = 0
    PROBE = 1
    MOMENTUM_PROBE = 2


class Roll(IntEnum):
    AIR = 0
    EW = 1
    REFUGEES = 2
    JAMMED_FLIGHT = 3
    GUNS_LOST = 4  # the amount is the nationality
    HELICOPTER_LOST = 5  # likewise
    RESUPPLY = 6


class Stream(IntEnum):
    """What dice are for. Each purpose has dice of its own."""

    ORDER = 0
    AIR = 1
    EW = 2
    COMBAT = 3
    FLIGHT = 4
    ADMINISTRATION = 5
    REFUGEES = 6
    PLAYERS = 7  # and 8: one for each player


class Tally(IntEnum):
    LOSSES = 0
    ARTILLERY = 1
    AIR = 2


UNIT = [
    *position.UNIT,
    ("place", "i8"),  # the hex of its set-up or drop
    ("nationality", "i8"),
    ("supported_as", "i8"),
    ("arrival", "i1"),
    ("jammed", "i1"),  # EW markers on it
    ("recon", "?"),
    ("counts_for_guns", "?"),
    ("attacked", "?"),  # has been attacked in this phase
]
GROUND = [*position.GROUND, ("terrain", "i1"), ("entering", "i1"), ("exit_cost", "i1")]
STACK = [*stacks.STACK, ("air", "i1"), ("air_marker", "?"), ("refugees", "?")]  # `air` counts the markers in range
GOAL = [*field.GOAL, ("last_turn_only", "?")]
SUPPORT = [
    ("nationality", "i8"),
    ("side", "i8"),
    ("kind", "i8"),
    ("ready", "i8"),  # the `player_turn` from which it is on hand
    ("used", "?"),
    ("lost", "?"),
]
GAME = [
    ("order", "i8"),  # secret
    ("phasing", "i8"),
    ("air_side", "i8"),
    ("ew_side", "i8"),
    ("set_up_range", "i8"),
    ("mobility", "i8"),  # that `Field.reach` is now laid out for
    ("prepared", "i1", 2),
    ("piles", "i8", len(Nationality)),
    ("helicopter_attrition", "?"),
    ("resupply", "?"),
    ("grounded_exits", "?"),
]


class State(NamedTuple):
    field: Field
    minds: tuple[Mind, Mind]
    chart: Chart
    support: Records
    game: Record
    streams: Records
    log: Log
    tallies: Array
    path: Array
    memory: Memory
    """Of the last search for each kind of `Move`."""


class Start(NamedTuple):
    """What a scenario's files come to."""

    field: Field
    chart: Chart
    support: Records
    game: Records


def new_game(start: Start, seed: int, number: int) -> State:
    streams = game_streams(seed, number, Stream.PLAYERS + 2)
    game = copied(start.game)[0]
    with np.errstate(over="ignore"):
        game["order"] = pick(streams[Stream.ORDER], len(start.field.goals))
    hexes, units = len(start.field.ground), len(start.field.units)
    flown = min(hexes, FAR // position.MP) * int(np.count_nonzero(np.asarray(start.field.units)["flies"]))
    return State(
        fresh(start.field),
        (new_mind(0, hexes, streams[Stream.PLAYERS]), new_mind(1, hexes, streams[Stream.PLAYERS + 1])),
        start.chart,
        copied(start.support),
        game,
        streams,
        new_log(100 * units + 2 * hexes + flown + 4 * len(start.support)),
        np.zeros((start.field.clock["turns"] + 1, len(Tally), 2), np.int64),
        np.zeros(hexes, np.int64),
        new_memory(len(Move), hexes),
    )


def imagine(state: State, side: int, enemy_aim: int, seed: int, number: int) -> State:
    """The one secret is the Pact's order."""
    streams, game = game_streams(seed, number, Stream.PLAYERS + 2), copied_record(state.game)
    if side == Side.NATO:
        game["order"] = enemy_aim
    return state._replace(
        field=fresh(state.field),
        minds=imagined_minds(state.minds, side, streams[Stream.PLAYERS :]),
        support=copied(state.support),
        game=game,
        streams=streams,
        log=emptied(state.log),
        tallies=state.tallies.copy(),
        path=state.path.copy(),
        memory=new_memory(len(Move), len(state.path)),
    )


@rule
def dice(state: State, purpose: Stream) -> Record:
    return state.streams[purpose.value]


@rule
def player_turn(turn: int, side: int) -> int:
    """Counts the halves of the game turns."""
    return 2 * turn + side


@rule
def enemy_has_air(state: State, side: int) -> bool:
    return bool(state.game.air_side == Side.NATO - side)
