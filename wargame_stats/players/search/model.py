"""A position as the evaluator sees it. "We" are the side whose half of the turn it is, and "they" move next."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.engine.conditions import MAX_TESTS
from wargame_stats.engine.decisions import State
from wargame_stats.jit.lanes import WIDTH
from wargame_stats.jit.rules import Array, Record, Records, game_rule, one_record, records
from wargame_stats.players.search.facts import MOST_COUNTS, MOST_TALLIES, MOST_TICKS, Facts
from wargame_stats.players.search.network import FURTHER_FEATURES, HEAD_INPUTS, POOLS, ROW, ROWS

GRAIN = 64
"""What a usual unit's strength counts in a cell's `near`."""


class Where(IntEnum):
    """Of a unit in the model."""

    NOWHERE = 0
    ON_MAP = 1
    WAITING = 2


class Moment(IntEnum):
    """Within our half of the turn."""

    SET_UP = 0
    MOVED = 1
    FOUGHT = 2


class FloodRow(IntEnum):
    """Of a flood of supply. From `STEPS` on, they are the passable cells that it has entered after each step."""

    SEEDS = 0
    PASSABLE = 1
    OPEN = 2
    REACHED = 3
    STEPS = 4


COUNTER = [
    *((name, "f8") for name in ("attack", "defense", "bounty", "exit_points", "worn", "pace")),  # as if in supply
    *((name, "i8") for name in ("version", "real_where")),  # the game's own, by which it notices a change
    *((name, "i8") for name in ("side", "mobility", "size", "steps", "where", "cell", "next", "wait", "entry")),
    ("ticks", "i8", 2),  # of its next move, out of supply and in
    *((name, "i8") for name in ("low", "high", "room")),  # the words of its reach, and the cells in that
    ("within_two", "i8"),  # a bit for each of its nearest objectives that it could reach in two moves
    *((name, "f8") for name in ("strength", "guard")),  # its attack and its defense, as supply and command leave them
    *((name, "f8", 2) for name in ("if_cut", "if_unled")),  # what multiplies those two
    *((name, "f8") for name in ("barrage", "protection", "exit_worth", "hunger")),
    ("later", "f8"),  # if it is ours: the ticks that it could yet move in this turn, after the move in hand
    ("unspent", "f8"),  # the part of that which is left of the move in hand, while overruns are weighed
    *((name, "i8") for name in ("way", "effects", "opposes", "traits")),  # the class of its next move; and see `put`
    ("amounts", "f4", MOST_TALLIES),  # that it adds to each, if it is where that looks for it
    *((name, "?") for name in ("led", "fed", "fights", "one_hex", "has_exited", "moves_first")),
    *((name, "?") for name in ("zone", "supplied", "is_new", "enters")),  # the last if it is theirs, and enters next
]
CELL = [
    ("traits", "i8"),  # of all its units
    ("near", "i4", 2),  # by side: the strength within two
    ("zones", "i2", 2),
    ("beside", "i2", 2),  # stacks
    *((name, "i2") for name in ("side", "count", "size", "steps", "first", "movers", "unsupplied", "is_marked")),
    *((name, "f4") for name in ("defense", "loss", "cleared", "gain")),  # the last three in the next attack on it
]
OBJECTIVE = [
    *(
        (name, "f8", 2) for name in ("worth", "prize", "near", "nearness", "soon", "in_time")
    ),  # by side; these last of units
    ("arrivals", "i8", 2),  # the units that could reach it in time
    ("within_two", "f8"),  # their strength
    ("later", "f8"),  # ours that could yet come in this turn
    ("stake", "f8"),  # in usual units
    *((name, "i8") for name in ("control", "real_control", "passes", "is_marked")),  # `passes` are our planned paths
]
SCENE = [
    *((name, "i8") for name in ("side", "turn", "moment", "marked_cells", "marked_objectives")),
    *((name, "i8", 2) for name in ("left", "holds", "kills", "exits")),  # `left` are the moves to come
    *((name, "f8", 2) for name in ("earned", "held", "standing", "replacements", "weather", "mud")),
    *((name, "f8", 2) for name in ("attack", "defense", "steps", "count", "bounty", "to_come", "exit_points")),
    *((name, "f8") for name in ("chance", "outlook", "margin")),  # as last judged
    ("ahead", "i8", 2),  # those of them within the horizon
    ("army", "f8"),  # the units of a usual side, of those that are due within it
    ("reserve", "f8", 2),  # the usual units that each side's are worth beyond it
    *((name, "f8") for name in ("urge", "urged")),  # to march; and what that adds to the margin of the plan in hand
    ("turn_ends", "i8"),  # to come
    *((name, "i8") for name in ("phase", "passing")),
    ("effects", "i8", 2),  # a bit for each that holds in a side's next battles
    ("support", "f8", (2, 2)),  # by side and role: the strength that its pools would add to a battle
    *((name, "f8", 2) for name in ("in_pools", "to_pools")),  # now and to come
    *((name, "f8", 2) for name in ("progress", "laggard")),  # toward an ending: of its tests on average, and at least
    ("tallies", "f8", MOST_COUNTS),
    ("reached", "f8", MAX_TESTS),  # how much of each test is met
    *((name, "f8") for name in ("for_tallies", "result")),  # to the first side; and ours, if nothing more changed
    *((name, "?") for name in ("fights_next", "moves_again", "fights_again")),  # before they next act
    ("is_far", "?"),  # whether the end of the game lies beyond the horizon
    ("is_amid_moves", "?"),  # and so counts what is `unspent`
    *((name, "?") for name in ("supply_stale", "command_stale", "is_decided")),
    ("is_last_half", "?"),  # of the turn
]


class Model(NamedTuple):
    """One is kept for each seat, and cleared for each phase."""

    facts: Facts
    weights: Array
    scene: Record
    units: Records
    cells: Records
    objectives: Records
    occupied: Array
    zoned: Array
    cut_off: Array
    """These three are by side and word."""
    reach: Array
    """By unit and word: where each of theirs could end its next move."""
    reachers: Array
    """The same by cell, with a bit for each unit."""
    stale: Array
    """A bit for each unit whose reach may have changed."""
    entering: Array
    """Likewise, for each of theirs that enters the map next."""
    floods: Array
    """By line of supply, stage, `FloodRow` and word. The stages are along its routes, and then overland."""
    depths: Array
    """By line and stage: the steps that are kept. Any further would be the same as the last."""
    bridges: Array
    """Whether each is down, as `Facts.edges` and `places` now have it."""
    pending: Array
    fronts: Array
    marked_cells: Array
    marked_objectives: Array
    queue: Array
    distance: Array
    influence: Array
    """These two are by cell, and of their units as the phase began. The last row of the second is how it spreads."""
    rows: Array
    """The features of each unit and then of each objective, and a spare row."""
    embeddings: Array
    pools: Array
    head: Array
    head_inputs: Array
    """The same numbers, in one row."""
    hidden: Array


def aligned(rows: int) -> Array:
    """A table of zeros, `WIDTH` wide, whose rows do not straddle the processor's cache lines."""
    spare = np.zeros((rows + 1) * WIDTH, np.float32)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + rows * WIDTH].reshape(rows, WIDTH)


def new_model(facts: Facts, bridges: int) -> Model:
    """Its weights are yet to be filled in."""
    units, goals, cells = len(facts.pieces), len(facts.goals), len(facts.places)
    words, head = cells // 64, aligned((HEAD_INPUTS + FURTHER_FEATURES) // WIDTH + 1)
    counters, longest_line = records(units, COUNTER), 2 * (facts.terms["row"] + cells // facts.terms["row"])
    for name in ("side", "mobility", "size", "pace", "zone"):
        counters[name] = facts.pieces[name]

    def zeros(*shape: int, kind: Any = np.int64) -> Array:
        return np.zeros(shape, kind)

    return Model(
        facts=facts,
        weights=aligned(ROWS),
        scene=one_record(SCENE),
        units=counters,
        cells=records(cells, CELL),
        objectives=records(goals, OBJECTIVE),
        occupied=zeros(2, words),
        zoned=zeros(2, words),
        cut_off=zeros(2, words),
        reach=zeros(units, words),
        reachers=zeros(cells, units // 64 + 1),
        stale=zeros(units // 64 + 1),
        entering=zeros(units // 64 + 1),
        floods=zeros(len(facts.lines), 2, FloodRow.STEPS + longest_line + 1, words),
        depths=zeros(len(facts.lines), 2),
        bridges=zeros(bridges),
        pending=zeros(MOST_TICKS + 1, words),
        fronts=zeros(4, words),
        marked_cells=zeros(cells),
        marked_objectives=zeros(goals),
        queue=zeros(cells),
        distance=zeros(cells, kind=np.float32),
        influence=np.outer([0, 0, 1 / 7], facts.places["touching"] > 0).astype(np.float32),
        rows=zeros(units + goals + 1, ROW, kind=np.float32),
        embeddings=aligned(units + goals),
        pools=aligned(POOLS),
        head=head,
        head_inputs=head.reshape(-1)[: HEAD_INPUTS + FURTHER_FEATURES],
        hidden=aligned(2),
    )


@game_rule
def set_scene(state: State, model: Model) -> None:
    """Fill in what holds for the whole phase: the scene's side, times and events, and each unit's `ticks`."""
    raise NotImplementedError


@game_rule
def show(state: State, model: Model) -> None:
    """Bring the units, the control of objectives and the points up to date with a game."""
    raise NotImplementedError
