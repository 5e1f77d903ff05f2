"""The map: names of hexes, and what it costs to cross."""

from fractions import Fraction
from itertools import pairwise

from .grid import Grid, spanned


def exact(value, mobility=None):
    """A cost or multiplier for one mobility; None if prohibited."""
    if isinstance(value, dict):
        value = value.get(mobility, value.get("others"))
    return None if value == "prohibited" else Fraction(str(value))


def cheapest(*costs):
    return min((cost for cost in costs if cost is not None), default=None)


class Board:
    def __init__(self, settings, drawn, mobilities):
        self.grid = Grid(settings.get("grid", {}), drawn["rows"], drawn["width"])
        self.kinds, self.road, self.river = settings["terrain"], settings.get("road", {}), settings.get("river", {})
        self.terrain, self.names = drawn["terrain"], {**self.grid.edges(), **drawn["areas"]}
        self.rivers = {frozenset(banks) for banks in drawn["rivers"]}
        self.roads = {frozenset(pair) for road in drawn["roads"] for pair in pairwise(road)}
        # The neighbours across hexsides that some unit of the scenario could cross.
        self.open = {
            hex: [to for to in around if any(self.cost(each, hex, to) is not None for each in mobilities)]
            for hex, around in self.grid.around.items()
        }

    def hexes(self, text):
        found = set()
        for part in map(str.strip, text.split(",")):
            found.update(self.names.get(part) or (hex for word in part.split() for hex in spanned(word)))
        return found

    def has_river(self, one, other):
        return {one, other} in self.rivers

    def ground_cost(self, mobility, hex):
        return exact(self.kinds[self.terrain[hex]].get("cost", 1), mobility)

    def road_cost(self, mobility):
        return exact(self.road.get("cost", 1), mobility)

    def cost(self, mobility, start, end):
        """Of one step; None if it cannot be taken."""
        if end not in self.grid.around[start]:
            return None
        river = exact(self.river.get("cost", 0), mobility) if self.has_river(start, end) else 0
        left, entered = self.ground_cost(mobility, start), self.ground_cost(mobility, end)
        overland = None if None in (left, entered, river) else entered + river
        return cheapest(overland, self.road_cost(mobility) if {start, end} in self.roads else None)

    def entry_cost(self, mobility, hex):
        """Of coming onto the map; None where the unit may not stand."""
        paved = any(hex in road for road in self.roads)
        return cheapest(self.ground_cost(mobility, hex), self.road_cost(mobility) if paved else None)
