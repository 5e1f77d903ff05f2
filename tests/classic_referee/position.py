"""A game as it stands, and the small changes that every rule makes to it."""

from collections import Counter
from math import ceil, floor, prod

from tests.referee.log import Log

from .board import Board, exact
from .units import units_of

DEFAULTS = {
    "zones": {"stop": True, "lock": False, "direct": False, "enter": 0, "leave": 0}
    | {"retreat": "blocked", "friends_negate": True, "block_supply": True},
    "combat": {"compulsory": False, "fractions": "keep", "no_retreat": "eliminated", "advance": "optional"},
    "movement": {"one_hex": False},
    "supply": {"length": 999, "attack": 0.5, "defense": 1, "move": 0.5, "attrition": False},
}


class Unwatched:
    """Stands for `options.Options` where only the log is known."""

    def __getattr__(self, name):
        return lambda *arguments: None


class Game:
    def __init__(self, description, events):
        self.settings, self.legend, self.table = (description[part] for part in ("settings", "legend", "table"))
        self.zones, self.combat, self.movement, self.supply = (
            defaults | self.settings.get(name, {}) for name, defaults in DEFAULTS.items()
        )
        self.log, self.sides = Log(events), self.settings["sides"]
        self.units = {unit.name: unit for unit in units_of(description["units"])}
        self.board = Board(self.settings, description["map"], {unit.mobility for unit in self.units.values()})
        self.control = {hex: side for side in self.sides for hex in self.hexes(side, "home")}
        self.options = Unwatched()
        self.outcomes = []  # of this turn's random events
        self.points = Counter()  # by side and source
        self.kills, self.exits = Counter(), Counter()

    def enemy(self, side):
        return next(other for other in self.sides if other != side)

    def hexes(self, side, key):
        return self.board.hexes(self.sides[side].get(key, ""))

    def on_map(self, side):
        return [unit for unit in self.units.values() if unit.hex and unit.side == side]

    def stack(self, hex, side):
        return [unit for unit in self.units.values() if unit.hex == hex and unit.side == side]

    def holds_enemy(self, hex, side):
        return bool(self.stack(hex, self.enemy(side)))

    def has_room(self, unit, hex):
        limit = self.sides[unit.side].get("stacking", self.settings.get("stacking", 1))
        return unit.size + sum(other.size for other in self.stack(hex, unit.side) if other is not unit) <= limit

    def could_step(self, unit, start, end):
        return self.board.cost(unit.mobility, start, end) is not None

    def enemy_zone(self, side):
        return {hex for unit in self.on_map(self.enemy(side)) if unit.zone for hex in self.board.open[unit.hex]}

    def uncancelled_zone(self, side):
        """The enemy's zone as it counts for retreats and supply."""
        friends = {unit.hex for unit in self.on_map(side)} if self.zones["friends_negate"] else set()
        return self.enemy_zone(side) - friends

    def effects(self, side, key):
        return [each[key] for each in self.outcomes if key in each and each.get("side", side) == side]

    def multiplied(self, unit, what, number, others=()):
        """A move, attack or defense after supply, events and any other multipliers, and rounded."""
        value = number * prod(map(exact, [*others, *self.effects(unit.side, what)]))
        value *= 1 if unit.supplied else exact(self.supply[what])
        self.log.note(f"{what} out of supply", not unit.supplied)
        self.log.note(f"fractions: {self.combat['fractions']}", value % 1)
        return {"keep": value, "up": ceil(value), "down": floor(value)}[self.combat["fractions"]]

    def states(self, unit):
        return [name for name, last in unit.states.items() if last >= self.log.turn]

    def named(self, event, among, rule):
        unit = self.units.get(event.unit)
        self.log.require(unit in among and event.side == unit.side, rule, "not a unit that may")
        return unit

    def enter(self, unit, hex):
        unit.hex, unit.waiting = hex, False
        if self.control.get(hex) != unit.side:
            self.log.expect("control", "control", side=unit.side, hex=hex)
            self.control[hex] = unit.side

    def lose(self, unit, steps):
        enemy = self.enemy(unit.side)
        unit.lost += steps
        self.points[enemy, "kills"] += steps * exact(self.sides[enemy].get("step", 0))
        if not unit.left:
            worth = self.sides[enemy].get("kill", 0) if unit.points is None else unit.points
            self.points[enemy, "kills"] += exact(worth)
            self.kills[enemy] += 1
            unit.hex = None

    def expect_loss(self, rule, unit, steps=1):
        fields = {"side": unit.side, "unit": unit.name, "hex": unit.hex}
        if steps < unit.left:
            self.log.expect(rule, "wear", amount=unit.lost + steps, **fields)
        else:
            self.log.expect(rule, "eliminated", **fields)
        self.lose(unit, steps)

    def each_of(self, units):
        """The units in the log's order, for the caller to expect an event of each."""
        due = {unit.name: unit for unit in units}
        while due:
            yield due.pop(self.log.next.unit, None) or due.popitem()[1]
