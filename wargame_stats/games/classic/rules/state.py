"""A game in progress, as arrays."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board import stacks
from wargame_stats.board.reach import copied_search
from wargame_stats.chance.streams import pick
from wargame_stats.engine import position
from wargame_stats.engine.conditions import MAX_TESTS, holds
from wargame_stats.engine.decisions import DECISION, NONE as NONE, Options, Stage, new_options
from wargame_stats.engine.log import Log, new_log
from wargame_stats.engine.position import Course, Position
from wargame_stats.engine.routes import Routes, new_routes
from wargame_stats.games.classic.rules.tables import COUNTS, MAX_EVENTS, MAX_POOLS, MAX_STATES, MAX_STEPS, Rules, Ways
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

PER_FACTOR = 100
"""The log holds strengths in hundredths."""
GUNS = 2
"""The role of those that bombard, beside the attacker and the defender."""
LONGEST_TRAIL = 8
"""The most hexes of a retreat that an advance may follow."""


class Phase(IntEnum):
    """In the log. The names of a scenario's own follow these."""

    SET_UP = 0
    EVENTS = 1
    MOVEMENT = 2
    COMBAT = 3
    SAVED_POSITION = 4


class Declare(IntEnum):
    """The legend's states follow these, and then the rest of `Mark`, the conditions and the formations."""

    REBUILT = 0
    OUT_OF_SUPPLY = 1
    IN_SUPPLY = 2
    BATTLE = 3
    DEFENDS = 4


class Mark(IntEnum):
    """More of `Declare`."""

    LOWERED = len(Declare) + MAX_STATES
    CALLED_OFF = LOWERED + 1
    OVERRUN = LOWERED + 2
    RETURN_FIRE = LOWERED + 3
    REPAIRED = LOWERED + 4
    DISPLACED = LOWERED + 5
    SAILED = LOWERED + 6
    SPENT = LOWERED + 7
    CAPTURED = LOWERED + 8
    IN_COMMAND = LOWERED + 9
    OUT_OF_COMMAND = LOWERED + 10
    REVEALED = LOWERED + 11


class Stream(IntEnum):
    LOTS = 0  # the first move, chits, untried units and demolition
    COMBAT = 1  # and 2: one for each side's attacks
    EVENTS = 3  # one for each
    PLAYERS = 7  # and 8, which the rules never draw


class Part(IntEnum):
    OBJECTIVES = 0
    EACH_TURN = 1
    EXITS = 2
    KILLS = 3
    EVENTS = 4


class Series(IntEnum):
    """What is kept of each side as each turn ends."""

    POINTS = 0
    STEPS = 1
    UNSUPPLIED = 2


class Bridge(IntEnum):
    """Of a hexside that can be demolished."""

    UNTRIED = 0
    REACHED = 1
    STANDS = 2
    DESTROYED = 3


class Step(IntEnum):
    """Of a battle, in order."""

    ATTACKER_SUPPORT = 0
    DEFENDER_SUPPORT = 1
    LOWERING = 2
    ROLL = 3
    FIRST_LOSS = 4
    SECOND_LOSS = 5
    ATTACKER_STATE = 6
    ATTACKER_FURTHER_STATE = 7
    DEFENDER_STATE = 8
    DEFENDER_FURTHER_STATE = 9
    SECOND_ROLL = 10
    DEFENDER_RETREAT = 11
    ATTACKER_RETREAT = 12
    GUN_RETREAT = 13
    CAPTURES = 14
    ADVANCE = 15
    DEFENDER_ADVANCE = 16
    END = 17


UNIT = [
    *position.UNIT,
    ("attacks", "i4", MAX_STEPS),  # by the steps that it has lost
    ("defenses", "i4", MAX_STEPS),
    ("states", "i4", MAX_STATES),  # the last turn of each
    ("values", "f4", MAX_STEPS),  # its `value` by the steps that it has lost, which the rules only copy
    ("full_value", "f8"),
    ("points", "f8"),  # the enemy's, for its elimination
    *((name, "i8") for name in ("steps", "lost", "move", "battle")),
    ("first_place", "i8"),  # its span of `Rules.places`
    ("last_place", "i8"),
    *((name, "i4") for name in ("effects", "opposes", "joins")),  # a bit for each that names it, as each of three keys
    *((name, "i2") for name in ("barrage", "protective_fire", "shots", "command", "formation")),
    *((name, "i2") for name in ("line", "start_lost", "trigger", "untried", "identity", "hunger")),
    *((name, "i2") for name in ("spent", "bonus_spent", "hexes_entered")),  # in this phase
    ("targets", "u1"),  # as battles are declared, a bit for each side across which it may attack
    ("duties", "u1"),  # and those of them that bind it
    *((name, "?") for name in ("drops", "may_wait", "is_store", "overruns")),
    *((name, "?") for name in ("supplied", "commanded", "fed", "is_spent", "rests")),  # it `rests` after an overrun
    *((name, "?") for name in ("is_active", "has_moved", "has_attacked", "was_attacked", "has_fired", "was_displaced")),
    *((name, "?") for name in ("may_bombard", "was_replaced", "must_retreat", "in_chain", "is_seen")),
]
STACK = [*stacks.STACK, ("battle", "i8"), ("surrounded", "?"), ("is_closed", "?"), ("entered", "i2")]
"""As it was when its battle was declared; whether it is a port that is not open; the units that have come in by it."""
BATTLE = [("hexes", "i8", 6), ("count", "i8"), ("grows", "i8"), ("wanted", "i8")]
"""One with no hexes is not fought. The last two are scratch for `compulsion`, as are the `ORPHAN`s."""
ORPHAN = [("homes", "i4", 18), ("count", "i4"), ("chosen", "i4"), ("sign", "i4")]
TRAIL = [("hex", "i4"), ("before", "i4"), ("role", "i4"), ("is_followed", "i4")]
"""A hex in which a side of the battle in hand stood, or through which it retreated from the one `before`."""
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
    ("layer", "i8"),  # the phase's
    ("effects", "i8"),  # a bit for each that holds now
    ("fought", "i8"),  # in this phase
    ("battles", "i8"),  # one more than the last number
    ("battle", "i8"),  # in hand. The rest are of that battle
    ("members", "i8", 3),  # how many have each role
    ("step", "i8"),  # the next
    ("role", "i8"),  # whichever is losing, retreating or advancing
    ("firing", "i8"),  # the role that rolled last
    ("loses", "i8", 2),
    ("owed", "i8"),
    ("factors", "i8"),  # lost so far
    ("further", "i8"),  # the state that a repeated one leads to
    ("retreats", "i8", 3),  # in hexes
    *((name, "i8") for name in ("trail", "advanced", "displaced", "rolls", "most")),  # the last is its highest column
    ("added", "i8", 2),  # by role, the strength from support
    ("at_first", "i8", 3),  # the strengths and the chart of return fire, as the battle began
    *((name, "i8") for name in ("shift", "drm", "protecting")),  # from support, and the guns that give it
    ("in_factors", "?"),
    ("is_overrun", "?"),
]
BOOKS = [
    ("tallies", "f8", COUNTS),
    ("since", "i8", MAX_TESTS),  # the phases that had ended when each condition's test began to hold, or `NONE`
    *((name, "i8", MAX_POOLS) for name in ("pools", "used", "in_battle")),  # points left, ever spent, and spent now
    *((name, "i8") for name in ("passing", "phases_ended", "ending", "drawn", "draws", "chooser")),
]
"""What only the further mechanisms need."""
LINES = 1000
SCRATCH = [("laid_out", "i8")]
"""What `Position.reach` holds: a row of the costs, the phasing side's `LINES` of supply, or `NONE`."""
_NOTHING_LAID_OUT = np.rec.array(np.array([(NONE,)], record_type(tuple(SCRATCH))))[0]


class State(NamedTuple):
    """All that is needed to go on with a game, from any decision."""

    position: Position
    decision: Record
    game: Record
    books: Record
    battles: Records
    members: Array
    """Of the battle in hand: the attackers in contact and then the guns, in one row; and the defenders."""
    trail: Records
    bridges: Array
    tallies: Array
    """By turn, `Series` and side."""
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
    game, decision, books = (records(1, each)[0] for each in (GAME, DECISION, BOOKS))
    game["outcomes"], decision["stage"], decision["side"] = NONE, Stage.BETWEEN_TURNS, NONE
    game["displaced"], books["since"], books["ending"] = NONE, NONE, NONE
    units, tallies = len(start.units), np.zeros((start.clock["turns"] + 1, len(Series), 2))
    battles, members = records(2 * units, BATTLE), np.zeros((2, units), np.int64)
    trail, bridges = records(12 * (1 + LONGEST_TRAIL), TRAIL), np.zeros(len(rules.bridges), np.int64)
    kept = start, decision, game, books, battles, members, trail, bridges, tallies, rules
    return State(*kept, *[None] * (len(State._fields) - len(kept)))  # type: ignore[arg-type]


def copied_state(state: State, streams: Records) -> State:
    """The same position with other dice and an empty log. The two share nothing that changes."""
    old, rules, settings = state.position, state.rules, state.rules.settings
    hexes, units, longest = len(old.ground), len(old.units), read(settings, "longest_path")
    changing = copied(old.units), copied(old.stacks), copied_record(old.clock), copied_search(old.reach)
    routes, is_plain = new_routes(hexes), read(settings, "is_plain")
    return State(
        Position(old.neighbours, old.ground, old.gates, *changing, Course(*(each.copy() for each in old.course))),
        copied_record(state.decision),
        copied_record(state.game),
        state.books if is_plain else copied_record(state.books),
        copied(state.battles),
        state.members.copy(),
        copied(state.trail),
        state.bridges.copy(),
        state.tallies.copy(),
        rules._replace(ways=Ways(*(each.copy() for each in rules.ways))) if len(state.bridges) else rules,
        streams,
        new_log(read(settings, "most_events")),
        new_options(2 * len(routes.found) + 12 * units + (not is_plain) * units * min(units + hexes, 1000), longest),
        routes,
        np.empty(longest, np.int64),
        np.empty((2, units), np.int64),
        unfilled(units + 1, ORPHAN),
        copied_record(_NOTHING_LAID_OUT),
    )


@rule
def require(is_legal: bool) -> None:
    """Of an order."""
    if not is_legal:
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


@rule
def is_triggered(state: State, trigger: int) -> bool:
    """Whether a `when` holds, as its tests were last judged."""
    return holds(state.rules.conditions, trigger, state.books.passing, state.position.clock.turn)


@rule
def effects_on(state: State, unit: Record) -> int:
    """A bit for each effect that holds for a unit now, in some battle or other."""
    if not state.game.effects:
        return 0
    return int(
        unit.effects & state.game.effects & state.rules.settings.by_standing[int(unit.supplied), int(unit.commanded)]
    )
