"""A game in progress, and its rules, as arrays. A multiplier is a numerator and a denominator."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board import stacks
from wargame_stats.board.reach import copied_search
from wargame_stats.chance.streams import pick
from wargame_stats.engine import position
from wargame_stats.engine.decisions import DECISION, NONE as NONE, Options, Stage, new_options
from wargame_stats.engine.log import Log, new_log
from wargame_stats.engine.position import Course, Position
from wargame_stats.engine.routes import Routes, new_routes
from wargame_stats.jit.rules import (
    Array,
    Record,
    Records,
    copied,
    copied_record,
    read,
    record_type,
    records,
    rule,
    unfilled,
)

MAX_STEPS, MAX_EVENTS, MAX_STATES, MAX_CLASSES = 8, 4, 4, 6
BY_LOT, BY_LOT_EACH_TURN = 2, 3
PER_FACTOR = 100
"""The log holds strengths in hundredths."""


class Phase(IntEnum):
    SET_UP = 0
    EVENTS = 1
    MOVEMENT = 2
    COMBAT = 3
    SAVED_POSITION = 4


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
    PLAYERS = 7  # and 8, which the rules never draw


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


class Fractions(IntEnum):
    """What becomes of a multiplied unit's fraction."""

    KEEP = 0
    UP = 1
    DOWN = 2


class ZoneRetreat(IntEnum):
    """What an enemy zone does to a retreat."""

    BLOCKED = 0
    LOSES_STEP = 1
    FREE = 2


class NoRetreat(IntEnum):
    """The fate of a unit that cannot retreat."""

    ELIMINATED = 0
    LOSES_STEP = 1
    STAYS = 2


class Advance(IntEnum):
    """After combat."""

    NONE = 0
    OPTIONAL = 1
    COMPULSORY = 2


class Losses(IntEnum):
    """What the legend counts them in."""

    STEPS = 0
    UNITS = 1
    FACTORS = 2


class ExitPer(IntEnum):
    """What an exit scores by."""

    UNIT = 0
    STEP = 1
    FACTOR = 2


class Effect(IntEnum):
    """Of a battle's result, in the order in which they are suffered."""

    FIRST_LOSS = 0
    SECOND_LOSS = 1
    ATTACKER_STATE = 2
    ATTACKER_FURTHER_STATE = 3
    DEFENDER_STATE = 4
    DEFENDER_FURTHER_STATE = 5
    DEFENDER_RETREAT = 6
    ATTACKER_RETREAT = 7
    ADVANCE = 8
    END = 9


_MULTIPLIER = ("i8", 2)
UNIT = [
    *position.UNIT,
    ("attacks", "i4", MAX_STEPS),  # by the steps that it has lost
    ("defenses", "i4", MAX_STEPS),
    ("states", "i4", MAX_STATES),  # the last turn of each
    ("values", "f4", MAX_STEPS),  # its `value` by the steps that it has lost, which the rules only copy
    ("full_value", "f8"),
    ("points", "f8"),  # the enemy's, for its elimination
    ("steps", "i8"),
    ("lost", "i8"),
    ("move", "i8"),
    ("battle", "i8"),
    ("first_place", "i8"),  # its span of `Rules.places`
    ("last_place", "i8"),
    ("targets", "u1"),  # as battles are declared, a bit for each side across which it may attack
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
    ("counts", "?"),  # whether its control bears on victory
]
STACK = [*stacks.STACK, ("battle", "i8"), ("surrounded", "?")]  # the last as it was when its battle was declared
BATTLE = [("hexes", "i8", 6), ("count", "i8"), ("grows", "i8"), ("wanted", "i8")]
"""One with no hexes is not fought. The last two are scratch for `compulsion`, as are the `ORPHAN`s."""
ORPHAN = [("homes", "i4", 18), ("count", "i4"), ("chosen", "i4"), ("sign", "i4")]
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
    ("most_events", "i8"),  # in a turn
    ("longest_path", "i8"),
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
    ("first", "i8"),
    ("placed", "i8"),  # how far the set-up has come, in three passes over `Rules.set_up_order`
    ("replacements", "i8"),  # left to take
    ("battles", "i8"),  # one more than the last number
    ("battle", "i8"),  # in hand. The rest are of that battle
    ("members", "i8", 2),  # how many attack and defend
    ("effect", "i8"),  # the next
    ("role", "i8"),  # the attacker or the defender, whichever is losing or retreating
    ("owed", "i8"),
    ("in_factors", "?"),
    ("factors", "i8"),  # lost so far
    ("further", "i8"),  # the state that a repeated one leads to
    ("retreats", "i8", 2),  # in hexes
]
LINES = MAX_CLASSES
SCRATCH = [("laid_out", "i8")]
"""What `Position.reach` holds: the costs of a class, the phasing side's `LINES` of supply, or `NONE`."""
_NOTHING_LAID_OUT = np.rec.array(np.array([(NONE,)], record_type(tuple(SCRATCH))))[0]


class Chart(NamedTuple):
    measures: Array
    """By chart: what an attack, a defense and a factor count in the numerator of the odds, and in the denominator."""
    rungs: Array
    """By chart and rung, each as a `crt.rungs.Rung`."""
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
    counting: Array
    """The hexes that count for victory."""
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
    """All that is needed to go on with a game, from any decision."""

    position: Position
    decision: Record
    game: Record
    battles: Records
    members: Array
    """By role: the units of the battle in hand."""
    tallies: Array
    rules: Rules
    streams: Records
    log: Log
    # The rest is scratch, and holds nothing from one order to the next.
    options: Options
    routes: Routes
    path: Array
    mustered: Array
    orphans: Records
    scratch: Record


def new_state(start: Position, rules: Rules) -> State:
    """Before the set-up. It has no dice, log or scratch, so that it is small to send; play on a `copied_state`."""
    units, game, decision = len(start.units), records(1, GAME)[0], records(1, DECISION)[0]
    game["outcomes"], decision["stage"], decision["side"] = NONE, Stage.BETWEEN_TURNS, NONE
    tallies = np.zeros((start.clock["turns"] + 1, len(Tally), 2))
    kept = start, decision, game, records(2 * units, BATTLE), np.zeros((2, units), np.int64), tallies, rules
    return State(*kept, *[None] * (len(State._fields) - len(kept)))  # type: ignore[arg-type]


def copied_state(state: State, streams: Records) -> State:
    """The same position with other dice and an empty log. The two share nothing that changes."""
    old, settings = state.position, state.rules.settings
    hexes, units, longest = len(old.ground), len(old.units), read(settings, "longest_path")
    changing = copied(old.units), copied(old.stacks), copied_record(old.clock), copied_search(old.reach)
    routes = new_routes(hexes)
    return State(
        Position(old.neighbours, old.ground, old.gates, *changing, Course(*(each.copy() for each in old.course))),
        copied_record(state.decision),
        copied_record(state.game),
        copied(state.battles),
        state.members.copy(),
        state.tallies.copy(),
        state.rules,
        streams,
        new_log(read(settings, "most_events")),
        new_options(2 * len(routes.found) + 12 * units, longest),
        routes,
        np.empty(longest, np.int64),
        np.empty((2, units), np.int64),
        unfilled(units + 1, ORPHAN),
        copied_record(_NOTHING_LAID_OUT),
    )


@rule
def require(holds: bool) -> None:
    """Of an order."""
    if not holds:
        raise AssertionError("a player gave an order that the rules do not allow")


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
