"""What a game tells the searching players of a scenario: plain tables, which mean the same in any game.

The map is laid out as cells, row after row with a margin around, so that a step in each direction is a fixed offset and
a set of cells is a few words of bits. Costs are in ticks, which are as fine as `MOST_TICKS` in a move allow.
"""

import heapq
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import SIDES, Grid
from wargame_stats.board.reach import CLOSED
from wargame_stats.jit.rules import Array, Record, Records, records

MOST_TICKS, NEAREST, MOST_SIZE, NO_WAY = 24, 5, 6, 1e6
"""A unit minds only the `NEAREST` objectives, and stacks of more than `MOST_SIZE` steps are all alike."""
AROUND = 19
"""The cells within two of one: itself, the six beside it, and the ring beyond."""

TERMS = [
    *((name, "i8") for name in ("tick", "row", "first_word", "last_word", "enter", "leave", "supply_length", "turns")),
    *((name, "i8", 2) for name in ("limits", "holds", "kills", "exits", "from_turn")),  # the last four of sudden death
    *((name, "f8", 2) for name in ("lead", "in_a_hex")),  # the second is how many usual units fit
    ("strength", "f8"),  # of a usual unit
    ("army", "f8"),  # the units of a usual side
    ("stakes", "f8"),  # about all the points that could change hands
    ("grain", "f8"),  # of which every lead is a multiple
    ("centre", "f8"),  # the first side's lead that is midway between winning and losing
    ("draws", "f8"),  # the span of leads around that which are draws
    ("usual_cost", "f8"),  # of a step
    (
        "measure",
        "f8",
        (2, 3),
    ),  # what an attack, a defense and 1 count in the numerator of the odds, and the denominator
    *((name, "f8") for name in ("river_attack", "river_defense", "supply_attack", "supply_defense")),
    ("table", "f8", 4),  # in the open, at 1 and at 3 to one: the share of a usual stack lost, and the cost
    ("has_sources", "u1", 2),
    *(
        (name, "?")
        for name in (
            *("stop", "lock", "direct", "one_hex", "compulsory", "attrition", "advance", "by_lot", "in_units"),
            *("friends_negate", "zones_block_supply", "zones_block_retreat", "trap_kills", "trap_wounds"),
        )
    ),
]
PLACE = [
    ("to_exit", "f4", 2),  # by side
    ("objective", "i4"),  # its number, or -1
    ("terrain", "i2"),
    ("steps", "i1", 6),  # by class: a bit for each side that it can cross
    ("touching", "i1"),  # those that any class can, and that zones reach across
    ("rivers", "i1"),
    ("is_gate", "?"),  # of an entry
    ("by_objective", "?"),  # on or beside one
]
GROUND = [("attack", "f8", 6), ("defense", "f8"), ("cover", "f8")]
"""A terrain: what multiplies an attack by each class and the defense, and about how much safer it is than the first."""
GOAL = [("hex", "i8"), ("cell", "i8"), ("at_the_end", "f8", 2), ("each_turn", "f8", 2), ("sudden", "i8", 2)]
WAY = [("objective", "i4"), ("distance", "f4")]
PROSPECT = [(name, "f4") for name in ("share", "dies", "driven", "cost")]
"""The share of the defenders lost; the chances that all are, and that some retreat; the attacker's steps lost."""
PIECE = [("side", "i8"), ("mobility", "i8"), ("size", "i8"), ("home", "i8"), ("pace", "f8"), ("zone", "?")]
"""`home` is the cell that stands for where it sets up or enters, and `pace` is its usual move."""


class Facts(NamedTuple):
    """Of one scenario."""

    terms: Record
    cell_of: Array
    """By hex."""
    around: Array
    """The offsets of `AROUND`."""
    places: Records
    """By cell."""
    terrain: Records
    costs: Array
    """By class: the different costs of a step, and then 0."""
    edges: Array
    """By class, word, cost and direction: the cells that are entered so. A last class has one cost, for supply."""
    gates: Array
    """A row for each cell of each entry: the cell, and then its cost to each class."""
    gate_spans: Array
    sources: Array
    """By side and word."""
    goals: Records
    nearest: Records
    """By class and cell."""
    in_a_move: Array
    """By class, objective and word: the cells from which a usual unit could reach it."""
    pieces: Records
    rungs: Array
    """By terrain: the least odds of each column."""
    prospects: Records
    """By terrain, whether across a river, whether surrounded, rungs reached, and the defenders' size less one."""


class Cells:
    """The layout of one map."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.row = grid, grid.columns + 3
        self.margin = (2 * self.row + 2) // 64 + 2
        place = (grid.row - grid.first_row) * self.row + grid.axial
        self.of_hex = place - place.min() + 64 * self.margin
        self.words = int(self.of_hex.max()) // 64 + 1 + self.margin

    @property
    def around(self) -> Array:
        """For `Facts.around`."""
        beside = np.array([1, self.row, self.row - 1, -1, -self.row, 1 - self.row])
        return np.concatenate([[0], beside, 2 * beside, beside + np.roll(beside, 1)])

    def bits(self, hexes: Array) -> Array:
        """From a truth for each hex along the last axis, to words."""
        cells = np.zeros((*hexes.shape[:-1], 64 * self.words), bool)
        cells[..., self.of_hex] = hexes
        return np.packbits(cells, axis=-1, bitorder="little").view("<i8")

    def edges(self, ticks: Array) -> tuple[Array, Array]:
        """`Facts.costs` and `edges`, from the ticks by class, hex and side."""
        kinds = [np.unique(each[each != CLOSED]) for each in ticks]
        costs = np.zeros((len(ticks), max(map(len, kinds)) + 1), np.int64)
        entered = np.zeros((*costs.shape, SIDES, len(self.grid)), bool)
        for mobility, own in enumerate(ticks):
            costs[mobility, : len(kinds[mobility])] = kinds[mobility]
            here, way = np.nonzero(own != CLOSED)
            entered[mobility, kinds[mobility].searchsorted(own[here, way]), way, self.grid.neighbours[here, way]] = True
        return costs, np.ascontiguousarray(self.bits(entered).transpose(0, 3, 1, 2))


def nearest_goals(neighbours: Array, costs: Array, goals: list[list[int]], most: int) -> Records:
    """By hex: the nearest few of some goals, each of which is a list of hexes. `costs` are by hex and side."""
    into: list[list[tuple[int, int]]] = [[] for _ in neighbours]
    for here, way in np.argwhere(costs != CLOSED).tolist():
        into[neighbours[here, way]].append((here, int(costs[here, way])))
    found: list[dict[int, float]] = [{} for _ in neighbours]
    queue = [(0, number, here) for number, hexes in enumerate(goals) for here in sorted(hexes)]
    while queue:
        distance, number, here = heapq.heappop(queue)
        if len(found[here]) < most and number not in found[here]:
            found[here][number] = distance
            for before, cost in into[here]:
                if len(found[before]) < most and number not in found[before]:
                    heapq.heappush(queue, (distance + cost, number, before))
    table = records((len(neighbours), most), WAY)
    table[...] = np.array([[*each.items(), *[(0, NO_WAY)] * (most - len(each))] for each in found], WAY).reshape(
        table.shape
    )
    return table
