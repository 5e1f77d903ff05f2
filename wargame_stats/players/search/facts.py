"""What a game tells the searching players of a scenario: plain tables, which mean the same in any game.

The map is laid out as cells, row after row with a margin around, so that a step in each direction is a fixed offset and
a set of cells is a few words of bits. Costs are in ticks, which are as fine as `MOST_TICKS` in a move allow.
"""

import heapq
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import SIDES, Grid
from wargame_stats.board.reach import CLOSED
from wargame_stats.engine.conditions import Conditions
from wargame_stats.jit.rules import Array, Record, Records, records

MOST_TICKS, NEAREST, MOST_SIZE, NO_WAY = 24, 5, 6, 1e6
"""A unit minds only the `NEAREST` objectives, and stacks of more than `MOST_SIZE` steps are all alike."""
AROUND = 19
"""The cells within two of one: itself, the six beside it, and the ring beyond."""

MOST_TALLIES, MOST_COUNTS = 20, 40
"""Of a scenario's own, and of all kinds together."""

TERMS = [
    *((name, "i8") for name in ("tick", "row", "first_word", "last_word", "enter", "leave", "turns")),
    ("horizon", "i8"),  # the most turns to come that the evaluator is told of
    *((name, "i8") for name in ("most_guns", "sight", "first_points", "unopposed", "patience")),  # the third is a tally
    *(
        (name, "i8") for name in ("bonus", "bonus_rows")
    ),  # the free steps along a route; a bit for each class that has them
    *((name, "i8", 2) for name in ("limits", "holds", "kills", "exits", "from_turn")),  # the last four of sudden death
    *((name, "f8", 2) for name in ("lead", "in_a_hex")),  # the second is how many usual units fit
    ("area", "i8", 2),  # by side: the row of `areas` that is worth most to it, or -1
    ("by_standing", "i8", (2, 2)),  # the effects that may hold for a unit, by whether it is supplied and commanded
    ("strength", "f8"),  # of a usual unit
    ("stakes", "f8"),  # about all the points that could change hands
    ("grain", "f8"),  # of which every lead is a multiple
    ("centre", "f8"),  # the first side's lead that is midway between winning and losing
    ("draws", "f8"),  # the span of leads around that which are draws
    ("of_points", "f8", 2),  # what each side's count for, where endings weigh them unevenly
    ("offset", "f8"),  # and how far those move the centre
    ("usual_cost", "f8"),  # of a step
    ("measure", "f8", (2, 3)),  # what an attack, a defense and 1 count above the line of the odds, and below
    ("table", "f8", 4),  # in the open, at 1 and at 3 to one: the share of a usual stack lost, and the cost
    *(
        (name, "?")
        for name in (
            *("stop", "lock", "direct", "compulsory", "attrition", "advance", "by_lot", "in_units"),
            *(
                "friends_negate",
                "friends_cover",
                "zones_block_supply",
                "zones_block_retreat",
                "trap_kills",
                "trap_wounds",
            ),
            *("is_plain", "has_overruns", "fire_in_zone"),  # the first if it has none of the further mechanisms
        )
    ),
]
PLACE = [
    ("to_exit", "f4", 2),  # by side
    *((name, "i4") for name in ("objective", "hex", "effects", "tallies")),  # the first is a number, or -1
    ("far_port", "i4", 2),  # by side: where a unit that sails from it is taken to land
    *((name, "i2") for name in ("terrain", "row", "axial")),
    ("steps", "i1", 6),  # by class: a bit for each side across which it can attack
    ("crossings", "i1", 6),
    *((name, "i1") for name in ("touching", "zoning", "rivers")),  # those that any class can, zones do, have a crossing
    ("is_gate", "?"),  # of an entry
    ("by_objective", "?"),  # on or beside one
    ("by_bridge", "?"),  # at which our moves must stop
]
GROUND = [("attack", "f8", 6), ("defense", "f8"), ("cover", "f8")]
"""A terrain: what multiplies an attack by each class and the defense, and about how much safer it is than the first."""
CROSSING = [("attack", "f8"), ("defense", "f8"), ("effects", "i8")]
GOAL = [("hex", "i8"), ("cell", "i8"), *((name, "f8", 2) for name in ("at_the_end", "each_turn", "aim", "is_base"))]
GOAL += [("sudden", "i8", 2), ("is_post", "i8")]
"""Its `aim` is what tallies and the like make it worth to each side, beyond its own points. A post must be stood in."""
WAY = [("objective", "i4"), ("distance", "f4")]
PROSPECT = [(name, "f4") for name in ("share", "dies", "driven", "cost")]
"""The share of the defenders lost; the chances that all are, and that some retreat; the attacker's steps lost."""
PIECE = [
    *((name, "i8") for name in ("side", "mobility", "size", "due", "home")),  # the last is the cell for its place
    *((name, "i8") for name in ("range", "command", "feeds", "formation")),  # the second and third are ranges, or -1
    *((name, "i8") for name in ("line", "source_of", "area")),  # its own, a bit for each, and its row of `areas`; or -1
    *((name, "f8") for name in ("pace", "area_worth", "if_unfed")),  # the first is its usual move in a turn
    *((name, "?") for name in ("zone", "needs_command", "overruns")),
]
LINE = [*((name, "i8") for name in ("side", "length", "edges", "routes")), ("keeps", "?")]
"""Of supply. The last two numbers are classes of `edges`, and `routes` may be -1."""
TALLY = [
    *((name, "i8") for name in ("number", "holder", "supplied", "in_zone")),  # among all; and then each may be -1
    *((name, "f8", 2) for name in ("worth", "at_the_end", "each_turn")),  # to the first side, at those two times
    *(
        (name, "f8") for name in ("pull", "enough")
    ),  # the part of its worth that comes of endings, and all that they need
    *((name, "?") for name in ("on_map", "exited", "per_hex", "of_survivors")),  # the last if it counts a unit anywhere
]


class Facts(NamedTuple):
    """Of one scenario."""

    terms: Record
    cell_of: Array
    """By hex."""
    around: Array
    """The offsets of `AROUND`."""
    slots: Array
    """By side of a hex: its direction in `edges`."""
    places: Records
    """By cell."""
    terrain: Records
    costs: Array
    """By class: the different costs of a step, and then 0."""
    edges: Array
    """By class, word, cost and direction: the cells that are entered so. The last classes have one cost, for supply.

    If a route has a bonus, the very last is that route.
    """
    halts: Array
    """By word: the cells in which a move ends."""
    gates: Array
    """A row for each cell of each entry: the cell, and then its cost to each class."""
    gate_spans: Array
    lines: Records
    sources: Array
    """By line, kind and word: its sources; the cells on its routes; and those that need no supply."""
    goals: Records
    nearest: Records
    """By class and cell."""
    in_a_move: Array
    """By class, objective and word: the cells from which a usual unit could reach it."""
    pieces: Records
    rungs: Array
    """By terrain and crossing: the least odds of each column."""
    prospects: Records
    """By terrain, crossing, whether surrounded, rungs reached, and the defenders' size less one."""
    crossings: Records
    shifts: Array
    """By effect and role: about what it is worth to an attack, in columns."""
    guns: Array
    leaders: Array
    """These two are units. The stores are among the second."""
    sight: Array
    areas: Array
    """By area, class and cell: how far off it is."""
    tallies: Records
    conditions: Conditions
    edge_forms: Array
    place_forms: Records
    """The `edges` and the `places` with every bridge whole, and with every bridge down; or nothing, without bridges."""


class Cells:
    """The layout of one map. A long one is turned, so that its rows are short and a move spans few words."""

    def __init__(self, grid: Grid) -> None:
        is_turned = grid.columns > 2 * grid.rows
        self.grid, self.row = grid, (grid.rows if is_turned else grid.columns) + 3
        self.margin = (2 * self.row + 2) // 64 + 2
        self.slots = (1 - np.arange(SIDES)) % SIDES if is_turned else np.arange(SIDES)
        place = grid.axial * self.row + grid.row if is_turned else grid.row * self.row + grid.axial
        self.of_hex = place - place.min() + 64 * self.margin
        self.words = int(self.of_hex.max()) // 64 + 1 + self.margin

    @property
    def around(self) -> Array:
        """For `Facts.around`."""
        beside = np.array([1, self.row, self.row - 1, -1, -self.row, 1 - self.row])[self.slots]
        return np.concatenate([[0], beside, 2 * beside, beside + np.roll(beside, 1)])

    def bits(self, hexes: Array) -> Array:
        """From a truth for each hex along the last axis, to words."""
        cells = np.zeros((*hexes.shape[:-1], 64 * self.words), bool)
        cells[..., self.of_hex] = hexes
        return np.packbits(cells, axis=-1, bitorder="little").view("<i8")

    def edges(self, ticks: Array, forms: Array) -> tuple[Array, Array]:
        """`Facts.costs` and `edges`, from the ticks by class, hex and side; with room for the costs of other forms."""
        kinds = [np.unique(each[each != CLOSED]) for each in forms.swapaxes(0, 1)]
        costs = np.zeros((len(ticks), max(map(len, kinds)) + 1), np.int64)
        entered = np.zeros((*costs.shape, SIDES, len(self.grid)), bool)
        for mobility, own in enumerate(ticks):
            costs[mobility, : len(kinds[mobility])] = kinds[mobility]
            here, way = np.nonzero(own != CLOSED)
            kind = kinds[mobility].searchsorted(own[here, way])
            entered[mobility, kind, self.slots[way], self.grid.neighbours[here, way]] = True
        return costs, np.ascontiguousarray(self.bits(entered).transpose(0, 3, 1, 2))


def nearest_goals(neighbours: Array, costs: Array, goals: list[list[int]], most: int) -> Records:
    """By hex: the nearest few of some goals, each of which is a list of hexes. `costs` are by hex and side."""
    into: list[list[tuple[int, float]]] = [[] for _ in neighbours]
    for here, way in np.argwhere(costs != CLOSED).tolist():
        into[neighbours[here, way]].append((here, float(costs[here, way])))
    found: list[dict[int, float]] = [{} for _ in neighbours]
    queue = [(0.0, number, here) for number, hexes in enumerate(goals) for here in sorted(hexes)]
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
