"""The last search of each kind, kept for the next unit that starts alike: a stack's other units, or a column's.

The caller must `forget` whenever costs, tolls, marks or the guide change. It may set units down, and lift them from the
hex that it next searches from.
"""

from typing import NamedTuple

import numpy as np

from wargame_stats.board.reach import Mover, Search, hex_type
from wargame_stats.board.stacks import has_room
from wargame_stats.jit.rules import Array, Records, record_type, rule

_NOTHING = -1


class Terms(NamedTuple):
    """What a search depends on, beside its `Mover`."""

    origin: int
    entry: int
    """Where it has no origin on the map."""
    leeway: int


class Memory(NamedTuple):
    """Each member is by kind of search."""

    counts: Array
    movers: Array
    terms: Array
    ways: Records


def new_memory(kinds: int, hexes: int) -> Memory:
    movers, terms = (np.zeros((kinds, len(each._fields)), np.int64) for each in (Mover, Terms))
    way = record_type((("hex", hex_type(hexes)), ("spent", "i2"), ("came_from", hex_type(hexes))))
    return Memory(np.full(kinds, _NOTHING, np.int64), movers, terms, np.empty((kinds, hexes), way).view(np.recarray))


@rule
def forget(memory: Memory) -> None:
    for kind in range(len(memory.counts)):
        memory.counts[kind] = _NOTHING


@rule
def remember(memory: Memory, kind: int, search: Search, mover: Mover, terms: Terms) -> None:
    """Call it after `expand`."""
    nodes, reached, ways = search.nodes, search.reached, memory.ways[kind]
    for i in range(search.progress.reached):
        node = nodes[np.uint32(reached[i])]
        ways[i].hex, ways[i].spent, ways[i].came_from = reached[i], node.spent, node.came_from
    memory.counts[kind] = search.progress.reached
    for i in range(len(mover)):
        memory.movers[kind, i] = mover[i]
    for i in range(len(terms)):
        memory.terms[kind, i] = terms[i]


@rule
def recall(memory: Memory, kind: int, search: Search, stacks: Records, mover: Mover, terms: Terms) -> bool:
    """After `begin`, fill a search as `expand` would. False if that is not known."""
    for other in range(len(memory.counts)):
        if memory.terms[other, 0] != terms.origin:  # a unit has left, and may have made room
            memory.counts[other] = _NOTHING
    if not (_is_known(memory, kind, mover, terms) and _has_room_still(memory, kind, stacks, mover, terms.origin)):
        return False
    nodes, reached, ways = search.nodes, search.reached, memory.ways[kind]
    for i in range(memory.counts[kind]):
        node = nodes[np.uint16(ways[i].hex)]
        reached[i], node.spent, node.came_from = ways[i].hex, ways[i].spent, ways[i].came_from
    search.progress.reached = memory.counts[kind]
    return True


@rule
def _is_known(memory: Memory, kind: int, mover: Mover, terms: Terms) -> bool:
    known = memory.counts[kind] != _NOTHING
    for i in range(len(mover)):
        known &= memory.movers[kind, i] == mover[i]
    for i in range(len(terms)):
        known &= memory.terms[kind, i] == terms[i]
    return bool(known)


@rule
def _has_room_still(memory: Memory, kind: int, stacks: Records, mover: Mover, origin: int) -> bool:
    for way in memory.ways[kind, : memory.counts[kind] if mover.limit else 0]:
        if way.hex != origin and not has_room(stacks[way.hex], mover.formations, mover.stacking, mover.limit):
            return False
    return True
