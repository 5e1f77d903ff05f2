"""The map. A hex is its four-digit number as text: the row, then the column."""

from functools import cache
from itertools import pairwise

from tests.referee.board import both_ways, number, row_and_column, sections, spans


def column(here):
    return int(here[2:])


@cache
def beside(here):
    """The six hexes around this one, anticlockwise from the east, whether on the map or not."""
    row, middle = row_and_column(here)
    east = middle + 1 - row % 2
    steps = (0, middle + 1), (1, east), (1, east - 1), (0, middle - 1), (-1, east - 1), (-1, east)
    return [number(row + rise, across) for rise, across in steps]


def westward(here, there):
    return there in beside(here)[2:5]


class Board:
    def __init__(self, text, first_column, last_column):
        self.terrain, self.areas = {}, {}
        self.sides = {kind: set() for kind in ("river", "access", "road", "autobahn")}
        for kind, name, lines in sections(text):
            self.read_section(kind, name, lines)
        self.rivers, self.access, self.roads, self.autobahns = self.sides.values()
        self.highways = self.roads | self.autobahns
        self.bridges = self.rivers & self.highways
        self.hexes = {here for here, kind in self.terrain.items() if kind != "~"}
        self.hexes = {here for here in self.hexes if first_column <= column(here) <= last_column}
        self.around = {here: [there for there in beside(here) if there in self.hexes] for here in self.hexes}
        self.cities = {here for here in self.hexes if self.terrain[here] == "c"}
        self.towns, self.east_germany = self.areas["Towns"], self.areas["East Germany"]
        self.road_hexes = {here for here, _ in self.highways} & self.hexes
        self.autobahn_hexes = {here for here, _ in self.autobahns}
        edge = max(map(column, self.hexes))
        self.east_edge = east_edge = {here for here in self.hexes if column(here) == edge}
        self.closed_to_nato = self.east_germany | east_edge | {t for here in east_edge for t in self.around[here]}
        self.helicopter_reach = edge - 20  # the lowest column that off-map helicopters support (20.32)

    def read_section(self, kind, name, lines):
        words = " ".join(lines).split()
        if kind == "terrain":
            for row, *letters in map(str.split, lines):
                self.terrain |= {number(int(row), c): letter for c, letter in enumerate(letters, 1)}
        elif kind in ("river", "access"):
            self.sides[kind] |= both_ways(word.split("/") for word in words)
        elif kind in ("road", "autobahn"):
            self.sides[kind] |= both_ways(pairwise(words))
        elif kind == "area":
            self.areas[name] = spans(words)

    def road_hexes_of(self, text):
        return (self.east_edge if text == "east edge" else spans(text.split())) & self.road_hexes
