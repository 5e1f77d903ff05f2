"""Every way for a unit to go that differs in its effect: where it ends, the prizes that it takes, and its burden.

A prize is a hex whose control matters and that the side does not hold. A burden is whatever else a game counts along
the way, such as the steps that a retreat loses. Call `begin_routes`, `add_route` for each
start, and then for each route that `next_route` gives, `add_route` for each step onward.
"""

from typing import NamedTuple

import numpy as np

from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.rules import Array, Record, Records, one_record, rule, unfilled

MOST_PRIZES, SPARE_ROUTES = 62, 20_000
ROUTE = [
    ("prizes", "i8"),  # a bit for each
    *((name, "i4") for name in ("hex", "before", "spent", "burden")),
    ("other", "i4"),  # the next route to the same hex
    ("waiting", "i4"),  # the next in the queue
    ("queued", "?"),
]


class Routes(NamedTuple):
    """A tree, in which each route is one step on from the one `before`."""

    found: Records
    first_to: Array
    """By hex."""
    prizes: Array
    """The hex of each bit."""
    head: Record


def new_routes(hexes: int) -> Routes:
    """With room for all that a map of so many hexes may need."""
    found = unfilled(8 * hexes + SPARE_ROUTES, ROUTE)
    fields = [(name, "i8") for name in ("count", "prizes", "most_prizes", "front", "back", "overflowed")]
    return Routes(found, np.full(hexes, NONE, np.int32), np.empty(MOST_PRIZES, np.int64), one_record(fields))


@rule
def begin_routes(routes: Routes, most_prizes: int) -> None:
    """Only the first so many prizes that are met will tell routes apart."""
    head = routes.head
    for route in routes.found[: head.count]:
        routes.first_to[route.hex] = NONE
    head.count, head.prizes, head.most_prizes, head.front, head.overflowed = 0, 0, most_prizes, NONE, False


@rule
def _bit_of(routes: Routes, here: int) -> int:
    head = routes.head
    for bit in range(head.prizes):
        if routes.prizes[bit] == here:
            return 1 << bit
    if head.prizes == head.most_prizes:
        return 0
    routes.prizes[head.prizes] = here
    head.prizes += 1
    return int(1 << head.prizes - 1)


@rule
def add_route(routes: Routes, before: int, here: int, spent: int, burden: int, is_prize: bool) -> None:
    """Keep it unless one with the same effect costs no more."""
    found, head = routes.found, routes.head
    prizes = (0 if before == NONE else found[before].prizes) | (_bit_of(routes, here) if is_prize else 0)
    at = routes.first_to[here] + 0
    while at != NONE and (found[at].prizes != prizes or found[at].burden != burden):
        at = found[at].other + 0
    if at == NONE:
        if head.count == len(found):
            head.overflowed = True
            return
        at, head.count = head.count, head.count + 1
        route = found[at]
        route.hex, route.prizes, route.burden, route.queued = here, prizes, burden, False
        route.other, routes.first_to[here] = routes.first_to[here], at
    elif found[at].spent <= spent:
        return
    route = found[at]
    route.before, route.spent = before, spent
    if not route.queued:
        route.queued, route.waiting = True, NONE
        if head.front == NONE:
            head.front = at
        else:
            found[head.back].waiting = at
        head.back = at


@rule
def next_route(routes: Routes) -> int:
    """The next from which to go on, or `NONE`."""
    at = routes.head.front
    if at == NONE or routes.head.overflowed:
        return NONE
    routes.head.front, routes.found[at].queued = routes.found[at].waiting, False
    return int(at)


@rule
def fewer_prizes(routes: Routes) -> int:
    """For another search, if there were too many routes to keep; and otherwise `NONE`."""
    return int(routes.head.prizes * 2 // 3) if routes.head.overflowed and routes.head.prizes else NONE


@rule
def trace_route(routes: Routes, at: int, path: Array) -> int:
    """Write a route's hexes into `path`, from its end back to its start, and count them."""
    length = 0
    while at != NONE:
        path[length], length, at = routes.found[at].hex, length + 1, routes.found[at].before + 0
    return length
