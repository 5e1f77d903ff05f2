"""A game in progress, as arrays."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board import stacks
from wargame_stats.board.grid import SIDES
from wargame_stats.chance.streams import game_streams, roll
from wargame_stats.engine import position
from wargame_stats.engine.log import Log, new_log
from wargame_stats.games.central_front.chart import Chart
from wargame_stats.jit.rules import Array, Record, Records, copied, records, rule
from wargame_stats.players.regular.field import Field, Mind, fresh
from wargame_stats.players.regular.turn_plans import new_mind

PACT, NATO = 0, 1
NATO_GROUND = 2
"""The bit of `areas` for the hexes that NATO may enter (15.3)."""
NO_DIVISION = NO_COLUMN = -1
MOST_IN_A_HEX = 3
MOST_PLOTS = 4


class Arrival(IntEnum):
    SET_UP = 0
    EDGE = 1
    DROP = 2
    HIDDEN = 3
    OFF_MAP = 4


class Phase(IntEnum):
    SET_UP = 0
    PREPARATION = 1
    INITIAL_PHASE = 2
    LATER_PHASE = 3


class Declare(IntEnum):
    """The first three are the types of attack."""

    PREPARED = 0
    HASTY = 1
    MARCH = 2
    ACT = 3
    DONE = 4
    COLUMN = 5
    HIDDEN = 6
    OFF_MAP = 7
    NUCLEAR_PLOT = 8
    CHEMICALS = 9


class Roll(IntEnum):
    AIR = 0
    INITIATIVE = 1
    STRIKE = 2
    NUCLEAR = 3
    AIRDROP = 4
    BRIDGE = 5
    LEAVE_ZONE = 6
    EW = 7


class Fire(IntEnum):
    DIRECT_FIRE = 0
    INDIRECT_FIRE = 1
    HELICOPTER = 2
    AIR = 3
    CHEMICALS = 4
    SMOKE = 5


class Stream(IntEnum):
    """What dice are for. Each purpose has dice of its own."""

    AIR = 0
    INITIATIVE = 1
    COMBAT = 2
    EW = 3
    ZONES = 4
    STRIKES = 5
    BRIDGES = 6
    DROPS = 7
    PLAYERS = 8  # and 9: one for each player


class Tally(IntEnum):
    POINTS = 0
    LOSSES = 1
    FRICTION = 2


class Score(IntEnum):
    EXITS = 0
    OBJECTIVES = 1
    KILLS = 2
    LOSSES = 3


UNIT = [
    *position.UNIT,
    ("points", "f8"),  # for its destruction
    ("place", "i8"),  # the hex that it sets up near, or `OFF_MAP` for any town
    ("gate", "i8"),  # its column's entry hex
    ("column", "i8"),
    ("formation", "i8"),
    ("division", "i8"),
    ("nationality", "i8"),
    ("friction", "i8"),
    ("arm", "i8"),
    ("overrun_attack", "i8"),
    ("overrun_defense", "i8"),
    ("within", "i2"),
    ("arrival", "i1"),
    ("halted", "i1"),  # up to this turn, as are the next two
    ("slow", "i1"),
    ("unready", "i1"),
    ("flipped", "?"),  # is on its FP side
    ("acting", "?"),
    ("overrun", "?"),  # has lost its zone to the units now acting
    ("soft", "?"),
    ("self_propelled", "?"),
    ("regiment", "?"),
    ("company", "?"),  # for 6.24
    ("engineer", "?"),
    ("airborne", "?"),
    ("static", "?"),
    ("us", "?"),
]
GROUND = [
    *position.GROUND,
    ("terrain", "i8"),
    ("entering", "i1"),  # its cost, off the roads
    ("exit", "i8"),  # its row of `Rules.multipliers`, or 0
    ("column", "i2"),
    ("links", "i1", SIDES),
    ("rivers", "u1"),  # a bit for each side
    ("sources", "u1"),  # of supply: a bit for each player
    ("town", "?"),
    ("city", "?"),
    ("east_germany", "?"),
    ("on_road", "?"),
    ("on_autobahn", "?"),
    ("halves_exit", "?"),
]
STACK = [
    *stacks.STACK,
    ("blown", "u1"),  # a bit for each side
    ("queue", "i1"),  # units that have entered here in this phase
    ("interdicted", "?"),
    ("closed", "?"),  # to NATO, since a Soviet unit left by it (5.45)
    ("supplied", "?"),
]
SETTINGS = [
    ("air_points", "i8", 2),
    ("interdiction", "i8"),
    ("strike_targets", "i8"),
    ("north_of_row", "i8"),
    ("last_column", "i8"),
    ("us_sheltered_until", "i8"),
    ("strike_area", "?"),
    ("full_rules", "?"),
    ("nato_chemicals_once", "?"),
    ("pact_initiative", "?"),
]
GAME = [
    ("phasing", "i8"),
    ("phases", "i8"),  # played in this turn
    ("passes", "i8"),  # in a row
    ("air", "i8", 2),  # points left
    ("air_side", "i8"),
    ("nuclear", "i8", 2),
    ("first_nuclear", "i8"),  # the turn of the Pact's first attack, or 0
    ("nato_chemicals", "i8"),  # the one turn that it chose, or 0
    ("score", "f8", len(Score)),
    ("route", "i8"),  # the length of `State.route`
    ("route_column", "i8"),
    ("turns_of_air", "i8"),  # these three are the Pact's, for the report
    ("turns_first", "i8"),
    ("attacks", "i8"),
    ("initial", "?"),
    ("fog", "?"),
]
PARTY = [
    ("units", "i8", MOST_IN_A_HEX),
    ("count", "i8"),
    ("hex", "i8"),
    ("left", "i8"),  # operation points, in halves
    ("begun", "?"),
    ("flipped", "?"),
    ("disengaged", "?"),
    ("stopped", "?"),
    ("leads", "?"),  # a column onto the map
    ("follows", "?"),
]
# What one side could bring to a combat, in the order in which it would.
OFFER = [("unit", "i8"), ("kind", "i8"), ("strength", "i8"), ("price", "f8")]
ATTACK = [
    ("target", "i8"),
    ("kind", "i8"),
    ("count", "i8"),  # of `Field.force`
    ("attack", "i8"),
    ("defense", "i8"),
    ("row", "i8"),
    ("shift", "i8"),
    ("offers", "i8", 2),  # these five are by side
    ("taken", "i8", 2),
    ("releaser", "i8", 2),  # the gun that could release chemicals, or `NOBODY`
    ("chemicals", "i1", 2),
    ("by_air", "i1", 2),
    ("smoke", "?"),
    ("overrun", "?"),
    ("joint", "?"),
    ("surprise", "?"),
]
PLOT = [("hex", "i8"), ("side", "i8"), ("points", "i8")]


class Rules(NamedTuple):
    """What a scenario fixes."""

    settings: Record
    chart: Chart
    tariffs: Array
    chemicals: Array
    """Column shifts, by turn and side."""
    electronic_warfare: Array
    """Points, by turn and formation."""
    multipliers: Array
    """By exit and turn."""


class State(NamedTuple):
    field: Field
    minds: tuple[Mind, Mind]
    rules: Rules
    game: Record
    party: Record
    """The units that are spending operation points together."""
    proxy: Record
    """The party as one unit, for the player to place."""
    attack: Record
    offers: Records
    ew: Array
    stations: Array
    """By hex, the static unit that is hidden there. It is NATO's secret, as the plots are each side's."""
    plots: Records
    route: Array
    """The hexes that the head of the entering column has passed."""
    path: Array
    streams: Records
    log: Log
    tallies: Array


class Start(NamedTuple):
    """What a scenario's files come to."""

    field: Field
    rules: Rules
    game: Records


def new_game(start: Start, seed: int, number: int) -> State:
    streams = game_streams(seed, number, Stream.PLAYERS + 2)
    hexes, units = len(start.field.ground), len(start.field.units)
    return State(
        fresh(start.field)._replace(costs=start.field.costs.copy(), costs_back=start.field.costs_back.copy()),
        (new_mind(0, hexes, streams[Stream.PLAYERS]), new_mind(1, hexes, streams[Stream.PLAYERS + 1])),
        start.rules,
        copied(start.game)[0],
        records(1, PARTY)[0],
        copied(start.field.units[:1])[0],
        records(1, ATTACK)[0],
        records((2, units + 100), OFFER),
        start.rules.electronic_warfare[0].copy(),
        np.full(hexes, stacks.NOBODY, np.int64),
        records(MOST_PLOTS, PLOT),
        np.zeros(100, np.int64),
        np.zeros(hexes, np.int64),
        streams,
        new_log(500 * units + 4 * hexes),
        np.zeros((start.field.clock["turns"] + 1, len(Tally), 2)),
    )


@rule
def die(state: State, purpose: Stream) -> int:
    return roll(state.streams[purpose.value], 1, 6)
