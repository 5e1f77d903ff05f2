"""The door through which every player comes: what is being decided, its options, and the orders that take one.

A game gives each of the `game_rule`s here for its own state. That state has the members `position`, `decision`,
`options`, `routes`, `path` and `log`.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.jit.rules import Array, Record, Records, game_rule, one_record, rule, unfilled

NONE = -1
"""No side, unit, hex or route."""
EVERY_UNIT = -1
State = Any
"""A game's own named tuple of arrays."""


class Stage(IntEnum):
    """What a game waits for. Only those before the roll are a side's to decide."""

    PLACE = 0
    REPLACE = 1
    MOVE = 2
    DECLARE = 3
    ACTIVATE = 4
    DEMOLISH = 5
    ORDER = 6
    SUPPORT = 7  # from here to the roll, a battle is in hand
    LOWER = 8
    LOSE = 9
    RETREAT = 10
    ADVANCE = 11
    ROLL = 12
    AFTER_BATTLE = 13  # only a game that `pauses` stops at these two, until it is given `done`
    AFTER_PHASE = 14  # of combat, or of moves that no combat follows
    BETWEEN_TURNS = 15
    OVER = 16


class Kind(IntEnum):
    """Of an option."""

    PLACE = 0
    MOVE = 1
    EXIT = 2
    ATTACK = 3
    LOSE = 4
    RETREAT = 5
    ADVANCE = 6
    DONE = 7
    REPLACE = 8
    STAND = 9  # a unit that must retreat and cannot
    WAIT = 10  # a reinforcement that has no place to end
    RESULT = 11  # of a roll, which the dice choose. Its `hex` is the number of the result
    ACTIVATE = 12
    OVERRUN = 13
    SAIL = 14
    DEMOLISH = 15
    SPEND = 16
    FIGHT = 17
    SUPPORT = 18
    LOWER = 19


class Target(IntEnum):
    """What a hex is to a unit, as battles are declared."""

    NONE = 0
    DISTANT = 1
    ADJACENT = 2
    COMPULSORY = 3  # the unit must attack, and the hex be attacked


OPTION = [
    *((name, "i8") for name in ("kind", "unit", "hex")),
    ("route", "i8"),  # in the state's `routes`, if it has a path
    ("detail", "i8"),  # the number of a battle, a formation or a pool; a further hex; or the face of the dice
    ("ways", "i8"),  # in which a result can be rolled
]
DECISION = [
    ("stage", "i8"),
    ("side", "i8"),  # that decides, or `NONE`
    ("phasing", "i8"),  # whose half of the turn it is
    ("phase", "i8"),  # the game's own number for it
    ("unit", "i8"),  # one that has yet to retreat, while any has
    ("result", "i8"),  # of the last roll
    ("pauses", "?"),  # at the declarations, even if there are none to make, and after battles
    ("imagined", "?"),  # it is a player's copy, in which no die is rolled
]


class Options(NamedTuple):
    """The options that were last listed, and the first order that was given since `head.given` was 0."""

    listed: Records
    head: Record
    first: Record
    first_path: Array
    """With `first.detail` hexes."""


def new_options(capacity: int, hexes: int) -> Options:
    """With room for so many."""
    listed = unfilled(capacity, OPTION)
    head = one_record([("count", "i8"), ("given", "i8")])
    return Options(listed, head, one_record(OPTION), np.empty(hexes, np.int64))


@rule
def add_option(options: Options, kind: int, unit: int, here: int) -> Record:
    """Add one to the list."""
    option = options.listed[options.head.count]
    options.head.count += 1
    option.kind, option.unit, option.hex, option.route, option.detail, option.ways = kind, unit, here, NONE, 0, 0
    return option


@rule
def has_path(kind: int) -> bool:
    """Whether an order's `detail` counts the hexes of the state's `path`, which runs from its end back to its start."""
    return kind == Kind.MOVE.value or kind == Kind.EXIT.value or kind == Kind.RETREAT.value


@rule
def is_in_battle(stage: int) -> bool:
    """Whether a battle is in hand."""
    return Stage.SUPPORT.value <= stage <= Stage.ROLL.value


@rule
def note_order(options: Options, kind: int, unit: int, here: int, detail: int, path: Array) -> None:
    """Keep the first order, which is what a player would suggest."""
    if options.head.given == 0:
        first = options.first
        first.kind, first.unit, first.hex, first.detail = kind, unit, here, detail
        for i in range(detail if has_path(kind) else 0):
            options.first_path[i] = path[i]
    options.head.given += 1


@rule
def wait_for(decision: Record, stage: int, side: int) -> None:
    """Stop at a stage."""
    decision.stage, decision.side = stage, side


@game_rule
def offer(state: State, unit: int, most_prizes: int) -> int:
    """List the legal options, or only one unit's, and count them. Those with a path come one unit at a time.

    So `EVERY_UNIT` leaves out moves and retreats. Only it has the advances and `done`, which is last. Paths
    are told apart by which of the nearest
    `most_prizes` hexes that count they take.
    """
    raise NotImplementedError


@game_rule
def give(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    """Carry out an order, and run on to the next stage. It fails an assertion if the order is illegal.

    A copy that is `imagined` takes any result before a roll, if the `detail` is `NONE`.
    """
    raise NotImplementedError


@game_rule
def go_on(state: State, last_turn: int) -> None:
    """Roll dice and begin turns up to the last, until a side must decide or the log must be drained."""
    raise NotImplementedError


@game_rule
def offer_ends(state: State, unit: int, most_prizes: int) -> int:
    """As `offer` for a unit that is to be placed or moved, but as if every hex had room and it were its turn."""
    raise NotImplementedError


@game_rule
def is_to_move(state: State, unit: int) -> bool:
    """Whether the deciding side has yet to place or move a unit in this phase, and may."""
    raise NotImplementedError


@game_rule
def may_follow(state: State, kind: int, unit: int, hexes: int) -> bool:
    """Whether a move or an exit along so many hexes of the state's `path` is legal now."""
    raise NotImplementedError


@game_rule
def may_target(state: State, unit: int, here: int) -> int:
    """As battles are declared: what `Target` a hex is to a unit."""
    raise NotImplementedError


@game_rule
def may_fight(state: State, attackers: Array, hexes: Array) -> bool:
    """Whether some units, each of which may attack one of some hexes, may attack them all in one battle."""
    raise NotImplementedError


@game_rule
def offer_results(state: State) -> int:
    """As `offer` at a roll, but at any stage before it too, as the battle then stands."""
    raise NotImplementedError


@game_rule
def offer_overruns(state: State) -> int:
    """As `offer` in a move phase, but with the overruns alone."""
    raise NotImplementedError


@game_rule
def withdraw_attacks(state: State) -> None:
    """In a copy: take back all that has been declared."""
    raise NotImplementedError


@game_rule
def next_battle(state: State) -> int:
    """The least number that a new battle may have."""
    raise NotImplementedError


@game_rule
def copy_game(state: State, other: State) -> None:
    """Make a state of the same scenario stand as `other` does, but for its dice, with an empty log."""
    raise NotImplementedError


@game_rule
def rehearse(state: State, attackers: Array, hexes: Array, battles: int, lowered: int) -> bool:
    """In a copy at the declarations: go straight to the roll of one battle, and stop again after it.

    So many `battles` might share the support, and the odds are `lowered` so many columns. True if they could go lower.
    """
    raise NotImplementedError


@game_rule
def rewind(state: State, other: State) -> None:
    """As `copy_game`, and quicker, for a copy of `other` in which only one battle has been rehearsed since."""
    raise NotImplementedError


@game_rule
def harms_attackers(state: State, result: int) -> bool:
    """Whether a result would cost the attackers anything."""
    raise NotImplementedError
