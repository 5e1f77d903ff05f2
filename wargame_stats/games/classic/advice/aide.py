"""What `regular` keeps beside a game of these rules."""

from typing import NamedTuple

import numpy as np

from wargame_stats.games.classic.rules.state import BATTLE, NONE
from wargame_stats.jit.rules import Array, Record, Records, one_record, records
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.turn_plans import new_mind

NOTES = [
    ("usual", "f8", (2, 2)),  # each side's `advance` and `block`, as its plan gave them
    ("turn", "i8"),  # whose plans have been adopted
    ("battles", "i8"),  # in the draft
    ("line", "i8"),  # of supply, by which `is_cut_off` was filled
    ("has_looked", "u1", 2),
    ("looked_to_place", "u1", 2),
]


class Aide(NamedTuple):
    """Its `field` shares the game's own units and stacks, which it only reads. Battles are drafted here first."""

    field: Field
    minds: tuple[Mind, Mind]
    streams: Records
    notes: Record
    battles: Records
    ratings: Array
    is_open: Array
    """These three are by battle."""
    of_hex: Array
    of_unit: Array
    """The battle of each."""
    is_committed: Array
    enlisted: Array
    mustered: Array
    is_cut_off: Array
    """By hex."""


def new_aide(field: Field, streams: Records) -> Aide:
    """With a stream of dice for each side."""
    hexes, units, notes = len(field.ground), len(field.units), one_record(NOTES)
    notes["turn"] = NONE
    return Aide(
        field,
        (new_mind(0, hexes, streams[0]), new_mind(1, hexes, streams[1])),
        streams,
        notes,
        records(2 * units, BATTLE),
        np.empty(2 * units),
        np.empty(2 * units, bool),
        np.full(hexes, NONE),
        np.empty(units, np.int64),
        np.empty(units, bool),
        np.empty(units, np.int64),
        np.empty((2, units), np.int64),
        np.empty(hexes, bool),
    )
