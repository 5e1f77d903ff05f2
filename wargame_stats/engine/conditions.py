"""Tests of a game's tallies, as tables. The rules judge them, and the searching players foresee them.

Each test sets a bit of some `flags`. A trigger is a `when`: it holds on some turns, if any one of its clauses does.
"""

from enum import IntEnum
from typing import NamedTuple

from wargame_stats.jit.rules import Array, Record, Records, rule

ALWAYS, MAX_TESTS = 0, 60
"""The first is the trigger that always holds."""


class Test(IntEnum):
    """What is asked of a test's `excess`; or that it is a named condition, which goes by a trigger."""

    AT_LEAST = 0
    ABOVE = 1
    EQUAL = 2
    CONDITION = 3


class Judged(IntEnum):
    """When an ending is. Each is also judged at the later ones."""

    ALWAYS = 0
    TURN = 1
    END = 2


TEST = [
    ("tallies", "i8", 2),
    ("times", "f8", 2),
    ("constant", "f8"),
    *((name, "i8") for name in ("kind", "trigger", "for_phases", "name")),
    ("for_good", "?"),
]
CLAUSE = [("on", "i8"), ("off", "i8")]
"""The flags that must be set, and those that must not."""
TRIGGER = [("first", "i8"), ("last", "i8"), ("turns", "i8", 2)]
"""Its span of the clauses, and a bit for each turn."""
ENDING = [("trigger", "i8"), ("winner", "i8"), ("judged", "i8")]


class Conditions(NamedTuple):
    """Of one scenario."""

    tests: Records
    clauses: Records
    triggers: Records
    endings: Records


@rule
def excess(test: Record, tallies: Array) -> float:
    """By how much a comparison's greater side is greater."""
    return float(test.times[0] * tallies[test.tallies[0]] + test.times[1] * tallies[test.tallies[1]] + test.constant)


@rule
def is_on_turn(trigger: Record, turn: int) -> bool:
    """Whether a trigger may hold on a turn."""
    return bool(trigger.turns[turn >> 6] >> (turn & 63) & 1)


@rule
def holds(conditions: Conditions, number: int, flags: int, turn: int) -> bool:
    """Of a trigger."""
    trigger, found = conditions.triggers[number], False
    for clause in conditions.clauses[trigger.first : trigger.last]:
        found |= flags & clause.on == clause.on and flags & clause.off == 0
    return found and is_on_turn(trigger, turn)


@rule
def passes(conditions: Conditions, number: int, tallies: Array, flags: int, turn: int) -> bool:
    """Of a test, once those before it are in the flags. How long a condition has held is the caller's to count."""
    test = conditions.tests[number]
    if test.kind == Test.CONDITION.value:
        return bool(test.for_good and flags >> number & 1) or holds(conditions, test.trigger, flags, turn)
    over = excess(test, tallies)
    return (
        over > 1e-9
        if test.kind == Test.ABOVE.value
        else over > -1e-9 and (test.kind != Test.EQUAL.value or over < 1e-9)
    )


@rule
def first_ending(conditions: Conditions, flags: int, turn: int, moment: int) -> int:
    """The number of the first that holds, or -1."""
    for number in range(len(conditions.endings)):
        ending = conditions.endings[number]
        if ending.judged <= moment and holds(conditions, ending.trigger, flags, turn):
            return number
    return -1
