"""The event log, from which a game is replayed and refereed."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.jit.rules import Record, Records, one_record, read, record_type, rule

NA = -1
SPARE = 20_000
"""A log that holds no more events than this has room for another turn."""


class Event(IntEnum):
    """`what` is a number of the game's own wherever it is used."""

    PHASE = 0  # what
    DECLARE = 1  # what
    ROLL = 2  # what, amount: the outcome of dice other than an attack's
    MARKER = 3  # what, hex, amount: placed, or removed if the amount is negative
    CLEAR = 4  # what: all such markers leave the map
    PLACE = 5  # unit, hex
    MOVE = 6  # unit, hex that it leaves, what; its steps follow
    STEP = 7  # unit, hex
    EXIT = 8  # unit, hex
    CONTROL = 9  # hex
    ATTACKER = 10  # unit, hex attacked; its combat follows
    SUPPORT = 11  # what, amount
    COMBAT = 12  # hex, what (the result), attack, defense, drm, roll, amount (1 for a follow-up attack)
    ELIMINATED = 13  # unit, hex
    RETREAT = 14  # unit, hex
    ADVANCE = 15  # unit, hex, what
    WEAR = 16  # unit, amount: its new level of friction, fatigue or the like


EVENT = [
    (name, "<i4") for name in ("kind", "side", "unit", "hex", "what", "amount", "attack", "defense", "drm", "roll")
]
_EVENT = record_type(tuple(EVENT))


class Log(NamedTuple):
    events: Records
    head: Record


def new_log(capacity: int) -> Log:
    """From the most events that one turn can have."""
    return Log(np.empty(capacity + SPARE, _EVENT).view(np.recarray), one_record([("count", "i8")]))


def emptied(log: Log) -> Log:
    """A log of the same size, for another game."""
    return new_log(len(log.events) - SPARE)


def drain(log: Log) -> Records:
    """The events since the last call. They are valid until the next turn is played."""
    count, log.head["count"] = read(log.head, "count"), 0
    return np.asarray(log.events)[:count]


@rule
def note(log: Log, kind: Event, side: int, unit: int, here: int, what: int, amount: int) -> Record:
    if log.head.count == len(log.events):
        raise AssertionError("the event log is full")
    event = log.events[log.head.count]
    log.head.count += 1
    event.kind, event.side, event.unit, event.hex, event.what, event.amount = kind, side, unit, here, what, amount
    event.attack = event.defense = event.drm = event.roll = 0
    return event
