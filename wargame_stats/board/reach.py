"""The cheapest way to every hex in reach, by Dial's bucket queue. Costs are small whole numbers, from 1.

Call `begin`, then `seed` for each starting hex, then `expand`.

Whether a step is the cheapest so far is a branch that no processor can predict. So each bucket's steps are first listed
as offers and then taken, both by writing always and counting only those that hold.
"""

from typing import Any, NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import has_room
from wargame_stats.jit.columns import HEIGHT
from wargame_stats.jit.rules import Array, Record, Records, Values, copied, copied_record, inlined_rule, records, rule

CLOSED = 255
"""The cost of a hexside that cannot be crossed."""
FAR = 4000
"""No search spends this much, and a hex out of reach shows it."""
TARIFF_MARKS = 6
"""The first of the two marks that a tariff reads."""
_NONE = -1


def hex_type(hexes: int) -> str:
    """That of a hex's index. The narrow one is faster, and a map too large for `HEIGHT` is compiled anew anyway."""
    return "i2" if hexes <= HEIGHT else "i4"


def _node_fields(index: str) -> list[Any]:
    return [
        ("neighbours", index, SIDES),  # the hex itself, across an edge of the map
        ("costs", "u1", SIDES),
        ("marks", "u1"),  # the caller's own bits, which a `Mover` refers to
        ("toll", "u1"),  # paid on entering, on top of the hexside's cost
        ("spent", "i2"),
        ("came_from", index),
    ]


class Search(NamedTuple):
    nodes: Records
    reached: Array
    """The first `progress.reached` are the hexes in reach, each after the one that it is entered from."""
    buckets: Array
    queue: Records
    offers: Records
    """It and the queue have a spare place, for a write that does not count."""
    progress: Record


class Mover(NamedTuple):
    budget: int
    barred: int
    """Marks of the hexes that it may not enter."""
    halts: int
    """Marks of the hexes that end its move."""
    apart: int
    """It may not step between two hexes that both have one of these marks."""
    formations: int
    stacking: int
    limit: int
    """The stacking limit in the hexes that it passes through, or 0 for none."""


def new_search(neighbours: Array) -> Search:
    hexes, index = len(neighbours), hex_type(len(neighbours))
    nodes = records(hexes, _node_fields(index))
    nodes["neighbours"] = np.where(neighbours == OFF_MAP, np.arange(hexes)[:, None], neighbours)
    nodes["costs"], nodes["spent"] = CLOSED, FAR
    queue = records((SIDES + 1) * hexes + 1, [("hex", "i4"), ("next", "i4")])
    offers = records(SIDES * hexes + 1, [("hex", index), ("came_from", index), ("spent", "i4")])
    progress = records(1, [("reached", "i8"), ("queued", "i8")])[0]
    return Search(nodes, np.zeros(hexes, np.int64), np.full(FAR, _NONE, np.int32), queue, offers, progress)


def copied_search(unused: Search) -> Search:
    nodes, reached, buckets, queue, offers, progress = unused
    scratch = np.empty_like(queue), np.empty_like(offers)
    return Search(copied(nodes), reached.copy(), buckets.copy(), *scratch, copied_record(progress))


@rule
def copy_costs(node: Record, costs: Array) -> None:
    """All are read before any is written, so that they move as one word."""
    own = node.costs
    own[0], own[1], own[2], own[3], own[4], own[5] = costs[0], costs[1], costs[2], costs[3], costs[4], costs[5]


@rule
def begin(search: Search) -> None:
    nodes = search.nodes
    for here in search.reached[: search.progress.reached]:
        nodes[np.uint32(here)].spent = FAR
    search.progress.reached = search.progress.queued = 0


@rule
def begin_with(search: Search, costs: Array) -> None:
    """`begin`, with new costs and no tolls."""
    nodes = search.nodes
    for here in range(len(nodes)):
        nodes[here].toll, nodes[here].spent = 0, FAR
        copy_costs(nodes[here], costs[here])
    search.progress.reached = search.progress.queued = 0


@rule
def seed(search: Search, here: int, spent: int) -> None:
    """Start from a hex, having spent this much to be there. Seed a hex once at most."""
    if spent < search.nodes[here].spent:
        progress = search.progress
        search.nodes[here].spent, search.nodes[here].came_from = spent, OFF_MAP
        search.queue[progress.queued].hex, search.queue[progress.queued].next = here, search.buckets[spent]
        search.buckets[spent] = progress.queued
        progress.queued += 1


@rule
def include(search: Search, here: int, spent: int, came_from: int) -> None:
    """Count a hex as reached, without searching on from it."""
    if search.nodes[here].spent == FAR:
        search.nodes[here].spent, search.nodes[here].came_from = spent, came_from
        search.reached[search.progress.reached] = here
        search.progress.reached += 1


@inlined_rule
def expand(search: Search, stacks: Records, mover: Mover, guide: Records, leeway: int, tariff: Array | None) -> None:
    """With a `leeway`, follow only ways that waste no more than that, by the nodes of a search from where they lead.

    With a `tariff`, a node's `costs` are kinds of hexside. It prices them by kind and by the top two marks beyond.
    """
    nodes, reached, buckets, queue = search.nodes, search.reached, search.buckets, search.queue
    progress, offers = search.progress, search.offers
    count, queued, taken = progress.reached, progress.queued, 0
    budget, spent, direct = min(mover.budget, FAR - 1), 0, 2 * FAR
    while taken < queued:
        entry = np.int64(buckets[np.uint32(spent)])
        if entry == _NONE:
            spent += 1
            continue
        buckets[np.uint32(spent)], offered = _NONE, 0
        while entry != _NONE:
            here, entry = np.int64(queue[np.uint32(entry)].hex), np.int64(queue[np.uint32(entry)].next)
            node, taken = nodes[np.uint32(here)], taken + 1
            if node.spent != spent:
                continue
            reached[np.uint32(count)] = here
            count += 1
            if spent == budget or (spent and node.marks & mover.halts):
                continue
            if leeway:
                whole_way = spent + guide[np.uint32(here)].spent
                direct = min(direct, whole_way) if node.came_from == OFF_MAP else direct
                if whole_way > direct + leeway:
                    continue
            barred = mover.barred | (node.marks & mover.apart)
            for side in range(SIDES):
                there, cost = np.uint16(node.neighbours[side]), np.int64(node.costs[side])
                onward = nodes[there]
                if tariff is not None:
                    cost = np.int64(tariff[np.uint32(cost), onward.marks >> TARIFF_MARKS])
                total = spent + cost + np.int64(onward.toll)
                offer = offers[np.uint32(offered)]
                offer.hex, offer.came_from, offer.spent = there, here, total
                offered += (total < onward.spent) & (cost != CLOSED) & (onward.marks & barred == 0)
        queued = _take_offers(search, offered, queued, stacks, mover)
    progress.reached, progress.queued = count, 0


@inlined_rule
def _either(holds: bool, chosen: Values, otherwise: Values) -> Values:
    """`chosen if holds else otherwise`, with no branch."""
    return otherwise ^ ((otherwise ^ chosen) & -np.int64(holds))


@inlined_rule
def _take_offers(search: Search, offered: int, queued: int, stacks: Records, mover: Mover) -> int:
    """Queue the hexes to which an offer is still the cheapest way, and give the queue's new length."""
    nodes, buckets, queue, offers = search.nodes, search.buckets, search.queue, search.offers
    for i in range(offered):
        offer = offers[np.uint32(i)]
        there, total = np.uint16(offer.hex), np.uint16(offer.spent)
        node, first = nodes[there], buckets[total]
        better = (total < node.spent) & (total <= mover.budget)
        if mover.limit:
            better &= has_room(stacks[there], mover.formations, mover.stacking, mover.limit)
        node.spent = _either(better, total, node.spent)
        node.came_from = _either(better, offer.came_from, node.came_from)
        queue[np.uint32(queued)].hex, queue[np.uint32(queued)].next = there, first
        buckets[total] = _either(better, queued, first)
        queued += better
    return queued


@rule
def spread(search: Search, stacks: Records, budget: int) -> None:
    """`expand`, with nothing in the way but costs and tolls."""
    expand(search, stacks, Mover(budget + 0, 0, 0, 0, 0, 0, 0), search.nodes, 0, None)


@rule
def trace(search: Search, end: int, path: Array) -> int:
    """Write the way to a reached hex into `path`, from its end back to its start, and return its length."""
    if search.nodes[end].spent == FAR:
        raise AssertionError("a player proposed a hex out of reach")
    length, here = 0, end
    while here != OFF_MAP:
        path[length] = here
        length += 1
        here = search.nodes[here].came_from
    return length
