"""All that a searching player works with."""

from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.chance.streams import STREAM
from wargame_stats.engine.decisions import State
from wargame_stats.jit.rules import Array, Record, Records, one_record, records, unfilled
from wargame_stats.players.search.model import Model

MOST_PLANS, MOST_TRIES, DEEPEST, MOST_RESULTS, MEMO = 32, 64, 48, 100, 2**12
MOST_ENDS, MOST_PLACES = 520_000, 256
"""A phase with more ends is planned in several groups; and of a larger area to set up in, each unit weighs a sample."""


class Effort(NamedTuple):
    """How hard a player searches. The defaults won matches against others of the same cost."""

    tries: int = 2
    """The most promising ends that each unit has judged, in the first pass over the units."""
    later_tries: int = 2
    strays: float = 0.25
    """How many more it tries at random, on average."""
    passes: int = 2
    assaults: float = 4
    """How often it tries sending several units at each stack."""
    plans: int = 1
    """Searches of the whole side's moves, each from another start."""
    rehearsals: int = 0
    """The best few plans whose battles are worked out before one is chosen."""
    breadth: int = 1
    """The options that it weighs at each choice within an imagined battle."""
    in_sequence: bool = False
    """Whether it works out a phase's battles one after another, and not each by itself."""
    trades: float = 2
    """How much less promise a friend's end may have than its own, for a unit to try taking it."""
    recall: float = 1.5
    """Likewise, for it to weigh a quiet end again."""
    exploration: float = 0.0
    """In practice: the chance that a unit's planned move is replaced by any other."""
    following: float = 0.0
    """And the chance that the rest then plan again around it."""
    battle_exploration: float = 0.0
    """In practice: the chance that a loss, a retreat or an advance is chosen by lot."""
    further_exploration: float = 0.0
    """Likewise for the battles to declare, and for each choice that only the further mechanisms have."""


EFFORT = [(name, {int: "i8", float: "f8", bool: "?"}[kind]) for name, kind in Effort.__annotations__.items()]
END = [
    *((name, "i4") for name in ("unit", "kind", "hex", "cell", "before")),
    ("other", "i4"),  # the next end in the same cell
    ("promise", "f4"),
    ("march", "f4"),  # the moves that it gains, if its side is urged
]
MOVER = [(name, "i8") for name in ("first", "last", "chosen", "origin", "wait", "aim", "is_ordered", "is_planned")]
MOVER += [("must_attack", "i8"), ("has_strayed", "i8")]
"""By unit: its span of the ends, the one in the plan, its cell, its `wait` if off the map, and its target."""
TARGET = [*((name, "i8") for name in ("hex", "first", "guns", "last", "must", "count")), ("hexes", "i8", SIDES)]
TARGET += [("worth", "f8")]
"""A hex that could be attacked, with its span of the units that could, those at a distance last; and its battle."""
LEVEL = [("choice", "i8"), ("count", "i8"), ("sign", "i8"), ("weight", "f8"), ("ways", "f8"), ("value", "f8")]
"""Of the look ahead: the option in hand, how many there are, who chooses (0 for the dice), and the value so far."""
NOTES = [
    *(
        (name, "i8")
        for name in ("ends", "movers", "plans", "targets", "stamp", "staged", "forced", "attackers", "halves")
    ),
    *((name, "i8") for name in ("lowered", "could_lower")),  # the odds of the battle that is staged
    ("value", "f8"),  # of the plan in hand
    ("unfought", "f8"),  # of the position before any battle
    ("luck", "f8"),  # the first side's, from the dice and from exploration, since it was last counted
    ("urges", "f8", 2),  # by side: the share of the stakes that it is worth for its whole army to march one move
    ("keys", "u8", 2),  # of each side's own dice
    ("is_whole", "?"),  # whether there was room for the ends of every unit
    ("is_current", "?"),  # whether the model has this phase
]


class Searcher(NamedTuple):
    """It carries nothing from one decision to the next that could change a choice."""

    model: Model
    effort: Record
    efforts: Records
    """It alone, as an array."""
    notes: Record
    rng: Record
    draft: State
    declared: State
    trial: State
    """Copies of the game: as a plan would leave it, with its battles declared, and as they are tried."""
    ends: Records
    first_end: Array
    load: Array
    """These two are by cell."""
    movers: Records
    order: Array
    sequence: Array
    picks: Array
    plans: Array
    plan_values: Array
    targets: Records
    candidates: Array
    attackers: Array
    levels: Records
    values: Array
    """Of each option at the root of the look ahead."""
    results: Array
    memo: Records


def new_searcher(model: Model, draft: State, declared: State, trial: State) -> Searcher:
    """Its effort is yet to be set."""
    units, cells, efforts = len(model.units), len(model.cells), records(1, EFFORT)
    ends = min(units * len(draft.routes.found), MOST_ENDS) + len(draft.options.listed)
    return Searcher(
        model=model,
        effort=efforts[0],
        efforts=efforts,
        notes=one_record(NOTES),
        rng=one_record(STREAM),
        draft=draft,
        declared=declared,
        trial=trial,
        ends=unfilled(ends, END),
        first_end=np.zeros(cells, np.int64),
        load=np.zeros(cells, np.int64),
        movers=records(units, MOVER),
        order=np.zeros(units, np.int64),
        sequence=np.zeros(units, np.int64),
        picks=np.zeros((2, MOST_TRIES + 2), np.int64),
        plans=np.zeros((MOST_PLANS, units), np.int64),
        plan_values=np.zeros(MOST_PLANS),
        targets=records(units, TARGET),
        candidates=np.zeros((SIDES + len(model.facts.guns)) * units, np.int64),
        attackers=np.zeros((2, units), np.int64),
        levels=records(DEEPEST, LEVEL),
        values=np.empty(len(draft.options.listed)),
        results=np.zeros((MOST_RESULTS, 2), np.int64),
        memo=records(MEMO, [("key", "i8"), ("stamp", "i8"), ("value", "f8")]),
    )
