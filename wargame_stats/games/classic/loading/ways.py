"""What crosses each hexside: units, zones, supply and attacks; and the bridges that change it."""

from collections.abc import Mapping

import numpy as np

from wargame_stats.board.grid import OFF_MAP, opposite
from wargame_stats.board.reach import CLOSED
from wargame_stats.chance.notation import read_dice
from wargame_stats.errors import InputError, spelled
from wargame_stats.games.classic.loading.chart import faces_of
from wargame_stats.games.classic.loading.events import numbers_in
from wargame_stats.games.classic.loading.further import Demolition
from wargame_stats.games.classic.loading.ground import Costs, hexsides_of, routes_of
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.sequence import reserved_routes
from wargame_stats.games.classic.loading.sight import sight_of
from wargame_stats.games.classic.rules.tables import BRIDGE, HEXSIDE, Ways
from wargame_stats.jit.rules import Array, Records, record_type, records

MAX_BRIDGES = 100
Drawn = Mapping[str, Array]
"""Whether each kind lies on, or runs across, each side of each hex."""


def _without(reading: Reading, drawn: Drawn, key: str) -> dict[str, Array]:
    """Less the kinds that another `cancels`, or `crosses`, where it lies too."""
    left = dict(drawn)
    for name, kind in hexsides_of(reading.settings).items():
        for other in {spelled(each) for each in getattr(kind, key)} & left.keys():
            left[other] = left[other] & ~drawn[name]
    return left


def _said(reading: Reading, drawn: Drawn, key: str) -> Array:
    """For each hexside, 1 where its kinds say true, -1 where any says false, and otherwise 0."""
    found = np.zeros(reading.map.grid.neighbours.shape, np.int8)
    for value, mark in ((True, 1), (False, -1)):
        for name, kind in hexsides_of(reading.settings).items():
            found[drawn[name] & (getattr(kind, key) is value)] = mark
    return found


def lay_ways(reading: Reading, costs: Costs, crossings: list[str], drawn: Drawn) -> Ways:
    """`crossings` names the kinds that bear on combat."""
    beyond, drawn = reading.map.grid.neighbours, _without(reading, drawn, "cancels")
    layers = [costs.by_hexside(beyond, _without(reading, drawn, "crosses"), reading.ground)]
    layers += [costs.along(name, drawn) for name in reserved_routes(reading.settings)]
    hexsides, is_open = records(beyond.shape, HEXSIDE), (layers[0] != CLOSED).any(0)
    hexsides["is_open"], hexsides["attacks"] = is_open, _said(reading, drawn, "attacks")
    hexsides["bars_retreat"] = _said(reading, drawn, "retreats") < 0
    for number, name in enumerate(crossings, 1):
        hexsides["crossing"][drawn[name]] = number
    for number, name in enumerate(routes_of(reading.settings)):
        hexsides["routes"][drawn[name]] |= 1 << number
    supply, zones = (2 * _said(reading, drawn, key) + is_open > 0 for key in ("supply", "zones"))
    has_zones = np.array([each.zones for each in reading.settings.terrain.values()])[reading.ground["terrain"]]
    touching = np.where(zones & has_zones[:, None] & has_zones[beyond], beyond, OFF_MAP)
    steps = np.ascontiguousarray(np.concatenate(layers))  # any other layout would have the rules compiled again
    return Ways(steps, np.where(supply, 1, CLOSED).astype(np.uint8), touching, hexsides)


def key_of_kind(name: str) -> tuple[str, ...]:
    """Of a kind of hexside, in the settings."""
    return (name,) if name == "river" else ("hexsides", name)


def check_kinds(reading: Reading) -> None:
    """Their names, and those by which they name each other."""
    settings = reading.settings
    for table in ("hexsides", "routes"):
        for name in getattr(settings, table):
            others = {"river", "road", "terrain", "area", "places", *settings.routes.keys() & settings.hexsides.keys()}
            reading.require(name not in others, (table, name), "this name means something else. Give another.")
    for name, kind in hexsides_of(settings).items():
        for key in ("cancels", "crosses"):
            reading.among(getattr(kind, key), hexsides_of(settings), *key_of_kind(name), key)
    bonuses = [name for name, route in routes_of(settings).items() if route.bonus]
    reading.require(len(bonuses) < 2, ("routes",), f"{' and '.join(bonuses)} each have a bonus. Give it to one.")


def _dice_of(given: Demolition, dice_place: str, place: str) -> Records:
    faces, rolls = faces_of(read_dice(given.dice, dice_place), dice_place), numbers_in(given.rolls, place)
    if not rolls:
        raise InputError(f"{place}: names no roll. Give those that destroy it.")
    if not rolls <= set(faces["roll"].tolist()):
        raise InputError(f"{place}: {given.dice} cannot roll all of {given.rolls}. Change the rolls or the dice.")
    faces["outcome"] = np.isin(faces["roll"], list(rolls))
    return faces


def read_bridges(reading: Reading, dice: list[Records]) -> Records:
    """In the order of their hexes' numbers. Their dice are added to some others."""
    grid, found = reading.map.grid, dict[tuple[tuple[int, ...], ...], tuple[object, ...]]()
    for name, kind in hexsides_of(reading.settings).items():
        if kind.demolition:
            key = (*key_of_kind(name), "demolition")
            side = reading.side(kind.demolition.side, *key, "side")
            menders = reading.choices.row(kind.demolition.repaired_by, *key, "repaired_by", blank=None)
            with reading.loader.mistakes.noted():
                dice.append(
                    _dice_of(kind.demolition, *(reading.loader.place(*key, each) for each in ("dice", "rolls")))
                )
            for here, way in np.argwhere(reading.map.hexsides[name]).tolist():
                hexes = here, int(grid.neighbours[here, way])
                reading.ground["bridges"][here] |= 1 << side
                if (numbers := (grid.counts(hexes[0]), grid.counts(hexes[1])))[0] < numbers[1]:
                    found.setdefault(numbers, (hexes, (way, opposite(way)), side, menders, len(dice) - 1))
            reading.require(len(found) <= MAX_BRIDGES, key, f"passes the limit of {MAX_BRIDGES} such hexsides.")
    return np.array([found[each] for each in sorted(found)], record_type(tuple(BRIDGE))).view(np.recarray)


def bridge_forms(reading: Reading, costs: Costs, crossings: list[str], bridges: Records, whole: Ways) -> Ways:
    """Each bridge's two ends, as they are and as they would be once it is destroyed."""
    at, drawn = (bridges["hexes"], bridges["ways"]), dict(reading.map.hexsides)
    for name, kind in (hexsides_of(reading.settings) | routes_of(reading.settings)).items():
        if len(bridges) and getattr(kind, "demolition", True):
            drawn[name] = drawn[name].copy()
            drawn[name][at] = False
    broken = lay_ways(reading, costs, crossings, drawn) if len(bridges) else whole
    forms = (np.stack([one[..., *at], other[..., *at]], -2) for one, other in zip(whole, broken, strict=True))
    return Ways(*(np.ascontiguousarray(each.reshape(*each.shape[:-3], 2 * len(bridges), 2)) for each in forms))


def lay_sight(reading: Reading) -> Array:
    """As far as the longest range; or nothing, if nothing blocks it."""
    settings, far = reading.settings, int(reading.units["range"].max(initial=0))
    hexes = np.array([each.blocks_sight for each in settings.terrain.values()])[reading.ground["terrain"]]
    drawn = _without(reading, reading.map.hexsides, "cancels")
    hexsides = np.any([drawn[name] & kind.blocks_sight for name, kind in hexsides_of(settings).items()], 0)
    if not (far and (hexes.any() or hexsides.any())):
        return np.zeros((0, 1, 1), bool)
    return sight_of(reading.map.grid, hexes & reading.map.present, hexsides, far)
