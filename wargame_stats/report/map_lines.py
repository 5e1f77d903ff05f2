"""How each kind of hexside and route is drawn, so that no two look alike."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from wargame_stats.board.mapfile import HexMap


class Pen(NamedTuple):
    """The stroke of a line."""

    colour: str
    width: float
    dashes: str = "none"
    is_bar: bool = False
    """Whether it is a short bar across the hexside, as a bridge is."""


_BROWN = "#8a6d3b"
_HEXSIDES = {
    "river": Pen("#3f8fd0", 2.6),
    "stream": Pen("#56b4e9", 1.2),
    "canal": Pen("#1f5f8b", 1.4),
    "slope": Pen("#a0522d", 1.6, "0.1 2.4"),
    "prohibited": Pen("#c1121f", 2.2),
}
_ROUTES = {
    "road": Pen(_BROWN, 1.2),
    "autobahn": Pen(_BROWN, 2),
    "access": Pen(_BROWN, 0.5, "1.5 2"),
    "trail": Pen(_BROWN, 0.7, "1.5 2"),
    **dict.fromkeys(("rail", "railway", "railroad"), Pen("#222222", 1, "4 2")),
}
_CROSSINGS = {"bridge", "bridges", "ford", "ferry"}
_COLOURS = ("#222222", "#d55e00", "#009e73", "#cc79a7", "#332288", "#999933", "#882255", "#777777")
_DASHES = ("none", "3 3", "0.1 2.6")


def pens(hex_map: HexMap) -> dict[str, Pen]:
    """For each kind that the map has, in the order of drawing: routes, hexsides, and last what crosses those."""
    kinds = {name: kind for name, kind in hex_map.kinds.items() if hex_map.hexsides[name].any()}
    found: dict[str, Pen] = {}
    for name, (is_route, colour) in kinds.items():
        choices = [each._replace(colour=colour or each.colour) for each in _choices(name, is_route)]
        found[name] = next((each for each in choices if each not in found.values()), choices[0])
    if "autobahn" in found and "road" in found and not kinds["road"].colour:
        found["road"] = Pen(_BROWN, 0.7)
    return dict(sorted(found.items(), key=lambda item: (item[1].is_bar, not kinds[item[0]].is_route)))


def _choices(name: str, is_route: bool) -> Iterator[Pen]:
    if usual := (_ROUTES if is_route else _HEXSIDES).get(name):
        yield usual
    if not is_route and _CROSSINGS & {*name.split("-")}:
        yield from (Pen(colour, width, is_bar=True) for width, colour in product((2.8, 1.4), _COLOURS))
    for dashes, colour in product(_DASHES, _COLOURS[1:]):
        yield Pen(colour, 1.1 if is_route else 2, dashes)
