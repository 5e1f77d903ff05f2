"""Scenarios whose files are each sound, but which the rules could not play."""

from collections.abc import Sequence

import numpy as np

from wargame_stats.board.grid import OFF_MAP, Grid, hexes_apart
from wargame_stats.errors import InputError, Mistakes
from wargame_stats.games.central_front.rules.forces import Entry
from wargame_stats.games.central_front.rules.schema import Settings
from wargame_stats.games.central_front.rules.state import NATO, NATO_GROUND, PACT, Arrival
from wargame_stats.jit.rules import Array, Record, Records
from wargame_stats.scenario.loader import Loader

LEAST_HEXES = 8
"""`State.path` has a place for each hex, and must also hold the longest retreat."""
MAX_GATES, MAX_DIVISIONS = 400, 62


def check_map(ground: Records, settings: Settings, loader: Loader, place: str) -> None:
    if len(ground) < LEAST_HEXES:
        loader.mistakes.append(f"{place}: has {len(ground)} hexes. Give at least {LEAST_HEXES}.")
    elif settings.interdiction > len(ground):
        loader.mistakes.append(f"{loader.place('interdiction')}: is more than the {len(ground)} hexes. Lower it.")
    if np.count_nonzero(ground["entries"]) > MAX_GATES:
        loader.mistakes.append(f"{loader.place('entries')}: pass the limit of {MAX_GATES} road hexes. Give fewer.")


def check_forces(units: Records, entries: Sequence[Entry], grid: Grid, ground: Records, loader: Loader) -> None:
    for unit, entry in zip(units, entries, strict=True):
        with loader.mistakes.noted():
            _check_arrival(unit, entry)
    beyond = np.flatnonzero(units["column"] >= 2 * MAX_DIVISIONS)
    if len(beyond):
        place = entries[beyond[0]].place
        loader.mistakes.append(f"{place}: passes the limit of {MAX_DIVISIONS} Soviet divisions. Merge some.")
    with loader.mistakes.noted():
        _check_hiding_places(units, grid, ground, loader.place("entries"))
    _check_set_up(units, entries, ground, loader.mistakes)


def _check_arrival(unit: Record, entry: Entry) -> None:
    named = f"{entry.place}: {entry.counter.name}"
    if unit.static and unit.side == PACT:
        raise InputError(f"{named} is static, as only NATO's units may be (16.1). Change its type.")
    if unit.arrival == Arrival.DROP and unit.side == NATO:
        raise InputError(f"{named} is NATO's, and only Soviet units drop (17). Give it an entry.")
    if unit.arrival == Arrival.DROP and unit.slow:
        raise InputError(f"{named} is slow on the turn that it drops, and on no other. Remove its restriction.")


def _check_hiding_places(units: Records, grid: Grid, ground: Records, place: str) -> None:
    """A static unit is found from beside it, so no column may enter on top of one."""
    entered = ground["entries"] & np.bitwise_or.reduce(units["entry"][units["side"] == PACT]) != 0
    cities = np.flatnonzero(entered & ground["city"] & (ground["areas"] & NATO_GROUND != 0))
    if len(cities) and units["static"].any():
        raise InputError(
            f"{place}: the Pact enters at {grid.number(cities[0])}, a city where a static unit could hide. "
            "Leave that hex out."
        )


def _set_up_area(ground: Records, place: int, within: int) -> Array:
    near = ground["town"] | ground["city"] if place == OFF_MAP else hexes_apart(ground, ground[place]) <= within
    return np.asarray(near & (ground["areas"] & NATO_GROUND != 0))


def _check_set_up(units: Records, entries: Sequence[Entry], ground: Records, mistakes: Mistakes) -> None:
    """Each must find an empty hex, wherever those before it have gone. They go in the order of `deploy`."""
    order = sorted(np.flatnonzero(units["arrival"] == Arrival.SET_UP).tolist(), key=lambda u: units["within"][u])
    spots = [(int(units["place"][u]), int(units["within"][u])) for u in order]
    numbers = {spot: number for number, spot in enumerate(dict.fromkeys(spots))}
    areas = np.array([_set_up_area(ground, *spot) for spot in numbers], np.float32).reshape(-1, len(ground))
    shared, placed = areas @ areas.T, np.zeros(len(numbers))
    for u, own in zip(order, map(numbers.__getitem__, spots), strict=True):
        if np.minimum(placed, shared[own]).sum() >= shared[own, own]:
            with mistakes.noted():
                raise InputError(
                    f"{entries[u].place}: has no hex of its own to set up in, if the others take theirs first. "
                    "Widen within, or move it."
                )
        placed[own] += 1
