"""The map: names of hexes, what lies between them, and what it costs to cross."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise

from .grid import grid_of, spanned


def exact(value, mobility=None):
    """A cost or multiplier for one mobility; None if prohibited."""
    if isinstance(value, dict):
        value = value.get(mobility, value.get("others"))
    return None if value == "prohibited" else number(value)


@cache
def number(value):
    """Whole numbers stay plain, which is quicker."""
    found = Fraction(str(value))
    return found.numerator if found.denominator == 1 else found


def cheapest(*costs):
    return min((cost for cost in costs if cost is not None), default=None)


def between(one, other):
    """A hexside."""
    return min(one, other), max(one, other)


class Board:
    def __init__(self, settings, drawn, mobilities):
        self.grid = grid_of(settings, drawn)
        self.kinds, self.terrain, self.mobilities = settings["terrain"], drawn["terrain"], mobilities
        self.routes = {"road": settings.get("road", {})} | settings.get("routes", {})
        self.hexsides = settings.get("hexsides", {}) | {"river": settings.get("river", {})}
        self.leaves_prohibited = settings.get("movement", {}).get("leaves_prohibited")
        self.names = {**self.grid.edges(), **drawn["areas"]}
        self.lying, self.links, self.paved = defaultdict(set), defaultdict(set), defaultdict(set)
        for name, pairs in ({"river": drawn["rivers"]} | drawn.get("hexsides", {})).items():
            for pair in pairs:
                self.lying[between(*pair)].add(name)
        for name, chains in ({"road": drawn["roads"]} | drawn.get("routes", {})).items():
            for pair in (pair for chain in chains for pair in pairwise(chain)):
                self.links[between(*pair)].add(name)
                for hex in pair:
                    self.paved[hex].add(name)
        self.cost, self.hexes = cache(self.cost), cache(self.hexes)
        self.survey(frozenset())

    def survey(self, destroyed):
        """For each hex, the neighbours that some unit could step to, and those that zones and supply reach."""
        self.destroyed = destroyed
        self.cost.cache_clear()
        self.open = self.neighbours(lambda *step: any(self.cost(each, *step) is not None for each in self.mobilities))
        self.supplies = self.neighbours(lambda hex, to: self.lets("supply", hex, to, to in self.open[hex]))
        self.zones = self.neighbours(
            lambda hex, to: (
                self.lets("zones", hex, to, to in self.open[hex])
                and all(self.ground(each).get("zones", True) for each in (hex, to))
            )
        )

    def neighbours(self, test):
        return {hex: [to for to in around if test(hex, to)] for hex, around in self.grid.around.items()}

    def hexes(self, text):
        found = set()
        for part in map(str.strip, text.split(",")):
            found.update(self.names.get(part) or (hex for word in part.split() for hex in spanned(word)))
        return frozenset(found).difference(self.grid.holes)

    def ground(self, hex):
        return self.kinds[self.terrain[hex]]

    def kinds_on(self, one, other, cancelling=("cancels",)):
        """Those that are neither destroyed nor cancelled."""
        kinds = self.lying[between(one, other)]
        if between(one, other) in self.destroyed:
            kinds = {name for name in kinds if "demolition" not in self.hexsides[name]}
        return kinds - {each for name in kinds for key in cancelling for each in self.hexsides[name].get(key, ())}

    def routes_on(self, one, other):
        return set() if between(one, other) in self.destroyed else self.links[between(one, other)]

    def unreserved(self, routes):
        return [name for name in routes if not self.routes[name].get("reserved")]

    def lets(self, key, one, other, otherwise):
        """Whether zones, supply, attacks or retreats cross a hexside."""
        said = [self.hexsides[name][key] for name in self.kinds_on(one, other) if key in self.hexsides[name]]
        return all(said) if said else otherwise

    def halts(self, hex):
        return bool(self.ground(hex).get("halts")) and not self.unreserved(self.paved[hex])

    def ground_cost(self, mobility, hex):
        return exact(self.ground(hex).get("cost", 1), mobility)

    def route_costs(self, mobility, routes):
        return [exact(self.routes[name].get("cost", 1), mobility) for name in routes]

    def cost(self, mobility, start, end, along=None):
        """Of one step; None if it cannot be taken."""
        if end not in self.grid.around[start]:
            return None
        if along:
            return cheapest(*self.route_costs(mobility, self.routes_on(start, end) & {along}))
        kinds = self.kinds_on(start, end, ("cancels", "crosses"))
        parts = [self.ground_cost(mobility, end), *(exact(self.hexsides[k].get("cost", 0), mobility) for k in kinds)]
        is_stuck = self.ground_cost(mobility, start) is None and not self.leaves_prohibited
        overland = None if is_stuck or None in parts else sum(parts)
        return cheapest(overland, *self.route_costs(mobility, self.unreserved(self.routes_on(start, end))))

    def entry_cost(self, mobility, hex):
        """Of coming onto the map; None where the unit may not stand."""
        return cheapest(self.ground_cost(mobility, hex), *self.route_costs(mobility, self.unreserved(self.paved[hex])))
