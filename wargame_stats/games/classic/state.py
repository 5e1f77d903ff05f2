"""A game in progress, and its rules, as arrays. A multiplier is a numerator and a denominator."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board import stacks
from wargame_stats.chance.streams import game_streams, pick
from wargame_stats.engine import position
from wargame_stats.engine.log import Log, emptied, new_log
from wargame_stats.jit.rules import Array, Record, Records, copied, copied_record, records, rule
from wargame_stats.players.regular.field import Field, Mind, fresh
from wargame_stats.players.regular.turn_plans import imagined_minds, new_mind

MAX_STEPS, MAX_EVENTS, MAX_STATES, MAX_CLASSES = 8, 4, 4, 6
NONE = -1
"""No battle, result, state, side or outcome."""
BY_LOT, BY_LOT_EACH_TURN = 2, 3
PER_FACTOR = 100
"""The log holds strengths in hundredths."""


class Phase(IntEnum):
    SET_UP = 0
    EVENTS = 1
    MOVEMENT = 2
    COMBAT = 3


class Declare(IntEnum):
    """The legend's states follow these."""

    REBUILT = 0
    OUT_OF_SUPPLY = 1
    IN_SUPPLY = 2
    BATTLE = 3
    DEFENDS = 4


class Stream(IntEnum):
    FIRST_MOVE = 0
    COMBAT = 1  # and 2: one for each side's attacks
    EVENTS = 3  # one for each
    PLAYERS = 7  # and 8


class Part(IntEnum):
    OBJECTIVES = 0
    EACH_TURN = 1
    EXITS = 2
    KILLS = 3
    EVENTS = 4


class Tally(IntEnum):
    POINTS = 0
    STEPS = 1
    UNSUPPLIED = 2


class Choice(IntEnum):
    """Of a setting that has three, in the order that the schema lists them."""

    KEEP = BLOCKED = ELIMINATED = NO_ADVANCE = STEPS = PER_UNIT = 0
    UP = LOSES_STEP = OPTIONAL = UNITS = PER_STEP = 1
    DOWN = FREE = STAYS = COMPULSORY = FACTORS = PER_FACTOR = 2


_MULTIPLIER = ("i8", 2)
UNIT = [
    *position.UNIT,
    ("attacks", "i4", MAX_STEPS),  # by the steps that it has lost
    ("defenses", "i4", MAX_STEPS),
    ("states", "i4", MAX_STATES),  # the last turn of each
    ("full_value", "f8"),
    ("points", "f8"),  # the enemy's, for its elimination
    ("steps", "i8"),
    ("lost", "i8"),
    ("move", "i8"),
    ("battle", "i8"),
    ("first_place", "i8"),  # its span of `Rules.places`
    ("last_place", "i8"),
    ("supplied", "?"),
]
GROUND = [
    *position.GROUND,
    ("at_the_end", "f8", 2),  # each side's points for holding it
    ("each_turn", "f8", 2),
    ("terrain", "i8"),
    ("entering", "i2", MAX_CLASSES),  # from off the map
    ("rivers", "u1"),
    ("sources", "u1"),  # these three have a bit for each side
    ("exits", "u1"),
    ("sudden", "u1"),
]
STACK = [*stacks.STACK, ("battle", "i8"), ("surrounded", "?")]  # the last as it was when its battle was declared
BATTLE = [("hexes", "i8", 6), ("count", "i8"), ("rating", "f8"), ("open", "?")]
TERRAIN = [
    ("chart", "i8", (2, 2)),  # by whether the attack is across a river, and the defenders surrounded
    ("shift", "i8"),
    ("drm", "i8"),
    ("defense", *_MULTIPLIER),
    ("attack", "i8", (MAX_CLASSES, 2)),
]
MEANING = [("loses", "i8", 2), ("retreats", "i8", 2), ("state", "i8", 2)]
"""For the attacker and the defender."""
STATE = [("attack", *_MULTIPLIER), ("defense", *_MULTIPLIER), ("again", "i8"), ("turns", "i8")]
OUTCOME = [
    ("move", *_MULTIPLIER),
    ("attack", *_MULTIPLIER),
    ("shift", "i8"),
    ("drm", "i8"),
    ("points", "f8"),
    ("side", "i8"),
    ("delay", "?"),
]
FACE = [("roll", "i8"), ("ways", "i8"), ("outcome", "i8")]
"""`ways` counts those of the faces before it too."""
SIDE = [
    ("step", "f8"),
    ("exit_points", "f8"),
    ("exit_per", "i8"),
    ("rebuild_entry", "i8"),
    ("holds", "i8"),  # these five are for its sudden death, and 0 is never
    ("kills", "i8"),
    ("exits", "i8"),
    ("lead", "f8"),
    ("from_turn", "i8"),
    ("has_sources", "?"),
    ("has_goal", "?"),
]
SETTINGS = [
    *((name, "i8") for name in ("first", "enter", "leave", "retreat", "advance", "no_retreat", "fractions", "losses")),
    *((name, "i8") for name in ("supply_length", "river_shift", "river_drm", "least_shift", "least_drm")),
    ("per_point", "i8"),  # what a movement point counts in `Rules.costs`
    ("one", "i8"),  # what a factor counts in an attack
    ("surrounding", "?"),  # whether the legend has a situation for it
    ("worth", "f8"),  # of a victory point to the players, in units
    *(
        (name, *_MULTIPLIER)
        for name in ("river_attack", "river_defense", "supply_attack", "supply_defense", "supply_move")
    ),
    *(
        (name, "?")
        for name in ("stop", "lock", "direct", "block_supply", "friends_negate", "one_hex", "compulsory", "attrition")
    ),
]
GAME = [
    ("score", "f8", (2, len(Part))),
    ("kills", "i8", 2),
    ("steps", "i8", 2),  # lost
    ("exits", "i8", 2),
    ("attacks", "i8", 2),
    ("outcomes", "i8", MAX_EVENTS),
    ("usual", "f8", (2, 2)),  # each side's `advance` and `block`, as its plan gave them
    ("first", "i8"),
    ("battles", "i8"),
    ("mobility", "i8"),  # that `Field.reach` is laid out for
]


class Chart(NamedTuple):
    rungs: Array
    """By chart and rung: what an attack, a defense and a factor count toward reaching it, and the least that does."""
    cells: Array
    """Results, by chart, rungs reached, shift, modifier and face; or `NONE` where no attack is allowed."""
    faces: Records
    meanings: Records
    states: Records


class Rules(NamedTuple):
    settings: Record
    sides: Records
    terrain: Records
    chart: Chart
    costs: Array
    """By class, hex and side."""
    passable: Array
    """By hex and side: 1 if any class can cross."""
    touching: Array
    """The neighbours that a zone reaches."""
    places: Array
    set_up_order: Array
    replacements: Array
    """By turn and side."""
    event_turns: Array
    """By event and turn."""
    event_faces: Records
    """By event and face."""
    outcomes: Records


class State(NamedTuple):
    field: Field
    minds: tuple[Mind, Mind]
    rules: Rules
    game: Record
    battles: Records
    defenders: Array
    enlisted: Array
    streams: Records
    log: Log
    tallies: Array
    path: Array


class Start(NamedTuple):
    field: Field
    rules: Rules
    most_events: int
    """In a turn."""


def new_game(start: Start, seed: int, number: int) -> State:
    streams = game_streams(seed, number, Stream.PLAYERS + 2)
    hexes, units = len(start.field.ground), len(start.field.units)
    game = records(1, GAME)[0]
    game["outcomes"] = NONE
    return State(
        fresh(start.field),
        (new_mind(0, hexes, streams[Stream.PLAYERS]), new_mind(1, hexes, streams[Stream.PLAYERS + 1])),
        start.rules,
        game,
        records(2 * units, BATTLE),
        np.zeros(units, np.int64),
        np.zeros(units, np.int64),
        streams,
        new_log(start.most_events),
        np.zeros((start.field.clock["turns"] + 1, len(Tally), 2)),
        np.zeros(hexes + 1, np.int64),
    )


def imagine(state: State, side: int, enemy_aim: int, seed: int, number: int) -> State:
    """Nothing is secret but the dice and the enemy's mind."""
    streams, game = game_streams(seed, number, Stream.PLAYERS + 2), copied_record(state.game)
    game["usual"] = 0
    return state._replace(
        field=fresh(state.field),
        minds=imagined_minds(state.minds, side, streams[Stream.PLAYERS :]),
        game=game,
        battles=copied(state.battles),
        defenders=state.defenders.copy(),
        enlisted=state.enlisted.copy(),
        streams=streams,
        log=emptied(state.log),
        tallies=state.tallies.copy(),
        path=state.path.copy(),
    )


@rule
def roll_face(stream: Record, faces: Records) -> int:
    """The index of a face, each as likely as its ways."""
    way, face = pick(stream, faces[len(faces) - 1].ways), 0
    while faces[face].ways <= way:
        face += 1
    return face


@rule
def outcome_for(state: State, event: int, side: int) -> int:
    """This turn's outcome of a random event, if it bears on a side."""
    outcome = state.game.outcomes[event]
    return NONE if outcome == NONE or state.rules.outcomes[outcome].side == 1 - side else int(outcome)
