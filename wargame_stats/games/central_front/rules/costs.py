"""Operation points to cross a hexside (5.3, 5.5, 15.1, 18.14, 18.2), in halves."""

from enum import IntEnum
from functools import cache

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY
from wargame_stats.engine.position import LAND, MP, has_bit
from wargame_stats.games.central_front.rules.state import NATO, NATO_GROUND, PACT, State
from wargame_stats.games.central_front.terms import Arm, Terrain
from wargame_stats.jit.rules import Array, Record, rule

ALLOWANCE, LEAVING_A_ZONE = 12 * MP, 6 * MP
ATTACK_COST = np.array([6 * MP, 3 * MP, 2 * MP], np.int64)
EASTERN_CITY, GROUNDS = 8, 9
EDGE = 2 * GROUNDS * 8
"""The kind of a hexside that leads out of play."""


class Link(IntEnum):
    NONE = 0
    ACCESS = 1
    ROAD = 2
    AUTOBAHN = 3
    RIVER = 4
    BLOWN = 5
    RIVER_WITH_ENGINEER = 6
    BLOWN_WITH_ENGINEER = 7


class Trait(IntEnum):
    """The bits of a tariff's number."""

    NATO = 0
    FLIPPED = 1
    BULKY = 2  # a regiment or a stack
    GUNS = 3
    ENGINEER = 4
    DOCTRINE = 5


@rule
def is_westward(way: int) -> bool:
    return 2 <= way <= 4


@cache
def tariffs(entering: tuple[int, ...]) -> Array:
    """By the mover's traits, the kind of hexside, and a friend in the hex beyond (1) or next along its road (2).

    `entering` is the cost of each terrain. A city in East Germany costs the Pact only what any city costs NATO.
    """
    traits, kind, crowd = np.ogrid[: 1 << len(Trait), : EDGE + 1, :4]
    nato, flipped, bulky, guns, engineer, doctrine = (traits >> bit & 1 == 1 for bit in Trait)
    link, ground, westward = kind // (2 * GROUNDS), kind // 2 % GROUNDS, kind % 2 == 1
    occupied, by_road = crowd & 1 == 1, (link == Link.ROAD) | (link == Link.AUTOBAHN)
    cost = np.select(
        [~nato & (ground == Terrain.CITY), link == Link.AUTOBAHN, link == Link.ROAD, (link == Link.ACCESS) & ~occupied],
        [2 * MP, MP // 2, np.where(occupied | (bulky & (crowd > 1)), MP, MP // 2), MP],
        np.array([*entering, entering[Terrain.CITY]])[ground],
    )
    river = np.isin(link, (Link.RIVER, Link.RIVER_WITH_ENGINEER))
    blown = np.isin(link, (Link.BLOWN, Link.BLOWN_WITH_ENGINEER))
    ferried = ~nato & (engineer | (link >= Link.RIVER_WITH_ENGINEER))
    cost = cost + (river | blown) * MP * np.where(ferried, 1, np.where(nato, 5, 3) - blown)
    cost = cost + flipped * np.where(link == Link.AUTOBAHN, MP // 2, MP)
    closed = (kind == EDGE) | (guns & river & ~ferried) | (doctrine & ~westward & ~by_road)
    return np.where(closed, CLOSED, cost).astype(np.uint8)


@rule
def follows_doctrine(state: State, unit: Record) -> bool:
    """Whether it must keep westward or on the roads (15.1)."""
    return bool(unit.side == PACT and state.rules.settings.full_rules and not unit.airborne)


@rule
def traits_of(state: State, unit: Record, flipped: bool, stacked: bool) -> int:
    return int(
        unit.side << Trait.NATO.value
        | int(flipped) << Trait.FLIPPED.value
        | int(stacked or unit.regiment) << Trait.BULKY.value
        | int(unit.arm != Arm.LINE) << Trait.GUNS.value
        | int(unit.engineer) << Trait.ENGINEER.value
        | int(follows_doctrine(state, unit)) << Trait.DOCTRINE.value
    )


@rule
def link_at(state: State, here: int, way: int) -> int:
    blown = has_bit(state.field.stacks[here].blown, way)
    return Link.BLOWN.value if blown else int(state.field.ground[here].links[way])


@rule
def is_unbridged(state: State, here: int, way: int) -> bool:
    """Whether it is a river that never had a bridge. The rules name a destroyed bridge apart from those (18.2)."""
    return link_at(state, here, way) == Link.RIVER


@rule
def is_road(state: State, here: int, way: int) -> bool:
    return bool(Link.ROAD <= link_at(state, here, way) <= Link.AUTOBAHN)


@rule
def _has_engineer(state: State, here: int) -> bool:
    u = state.field.stacks[here].first
    while u != NOBODY and not state.field.units[u].engineer:
        u = state.field.units[u].next
    return bool(u != NOBODY)


@rule
def _lay_hexside(state: State, here: int, way: int) -> None:
    field = state.field
    there, kind = field.neighbours[here, way], EDGE
    if there != OFF_MAP and field.ground[there].areas & field.ground[here].areas & LAND:
        link, beyond = link_at(state, here, way), field.ground[there]
        if link >= Link.RIVER and (_has_engineer(state, here) or _has_engineer(state, there)):
            link += 2
        ground = EASTERN_CITY if beyond.city and beyond.east_germany else beyond.terrain
        kind = (link * GROUNDS + ground) * 2 + is_westward(way)
    field.reach.nodes[here].costs[way] = kind
    # The players reckon with the costs of a fresh battalion.
    pact = state.rules.tariffs[int(state.rules.settings.full_rules) << Trait.DOCTRINE.value, kind, 0]
    nato = state.rules.tariffs[1 << Trait.NATO.value, kind, 0]
    if there != OFF_MAP and not field.ground[there].areas & NATO_GROUND:
        nato = CLOSED
    field.costs[PACT, here, way], field.costs[NATO, here, way] = pact, nato
    if there != OFF_MAP:
        field.costs_back[PACT, there, opposite(way)], field.costs_back[NATO, there, opposite(way)] = pact, nato


@rule
def lay_hexsides(state: State, here: int) -> None:
    """Price the ways into and out of a hex anew."""
    for way in range(SIDES):
        _lay_hexside(state, here, way)
        if state.field.neighbours[here, way] != OFF_MAP:
            _lay_hexside(state, state.field.neighbours[here, way], opposite(way))


@rule
def lay_map(state: State) -> None:
    for here in range(len(state.field.ground)):
        for way in range(SIDES):
            _lay_hexside(state, here, way)
