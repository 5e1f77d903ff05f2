"""A game as it stands, and the small changes that every rule makes to it."""

from collections import Counter
from math import ceil, floor, inf, prod

from tests.referee.log import Log

from .board import Board, exact
from .bridges import Bridges
from .conditions import Conditions
from .units import units_of
from .untried import Untried
from .wording import is_true

DEFAULTS = {
    "zones": {"stop": True, "lock": False, "direct": False, "enter": 0, "leave": 0}
    | {"retreat": "blocked", "friends_negate": True, "block_supply": True},
    "combat": {"compulsory": False, "fractions": "keep", "no_retreat": "eliminated", "advance": "optional"}
    | {"anywhere": False, "duty": "adjacent", "order": "declared", "lower_odds": False}
    | {"exchange": "printed", "weaker_loses_all": False},
    "movement": {"one_hex": False},
    "supply": {"length": 999, "attack": 0.5, "defense": 1, "move": 0.5, "attrition": False, "patience": 0},
    "fire": {"in_zone": True, "most_guns": inf, "several_hexes": False, "against_bombardment": False}
    | {"displaced": False, "retreat_after": []},
    "retreats": {"steered_by": "owner", "bends": False, "further": False, "displace": False},
    "advances": {"defenders": False, "along_retreat": False, "into": None, "most": inf},
    "overruns": {"units": [], "least": None, "shift": 0, "together": False, "moves_on": True, "attacks_again": True},
    "stores": {"units": [], "unfed_attack": 1, "unfed_column": None, "captured": False},
    "arrivals": {"may_wait": [], "in_zone": True, "empty": False, "queue": False, "drop_move": 0}
    | {"garrison": False, "by_sea": False},
    "replacements": {"in_zone": False, "once": False, "placed": False},
}


class Unwatched:
    """Stands for `options.Options` where only the log is known."""

    def __getattr__(self, name):
        return lambda *arguments: None


class Phase:
    """One as it is played, with what has been done in it."""

    def __init__(self, do=None, name=None, units=(), along=None):
        self.do, self.name, self.units, self.along = do, name, units, along
        self.attacked, self.defended, self.fired, self.displaced, self.replaced = (set() for _ in range(5))
        self.progress = {}  # of each unit that has moved or overrun
        self.marches = {}  # see paths.py
        self.entered, self.open_ports = Counter(), frozenset()


class Game:
    def __init__(self, description, events):
        self.settings, self.legend, self.table = (description[part] for part in ("settings", "legend", "table"))
        for name, defaults in DEFAULTS.items():
            setattr(self, name, defaults | self.part(name))
        self.log, self.sides, self.choices = Log(events), self.settings["sides"], {}
        self.units = {unit.name: unit for unit in units_of(description["units"])}
        self.board = Board(self.settings, description["map"], {unit.mobility for unit in self.units.values()})
        self.control = {hex: side for side in self.sides for hex in self.hexes(side, "home")}
        self.options, self.phase = Unwatched(), Phase()
        self.conditions, self.bridges, self.untried = Conditions(self), Bridges(self), Untried(self)
        self.outcomes = {}  # of this turn's random events
        self.points = Counter()  # by side and source
        self.kills, self.exits = Counter(), Counter()
        self.pools, self.spent = Counter(), Counter()

    def part(self, name):
        return self.settings.get(name, {})

    def chosen(self, text):
        """The units that some words choose."""
        if (key := str(text)) not in self.choices:
            self.choices[key] = [unit for unit in self.units.values() if is_true(text, unit.words.__contains__)]
        return self.choices[key]

    def enemy(self, side):
        return next(other for other in self.sides if other != side)

    def hexes(self, side, key):
        return self.board.hexes(self.sides[side].get(key, ""))

    def on_map(self, side):
        return [unit for unit in self.units.values() if unit.hex and unit.side == side]

    def stack(self, hex, side):
        return [unit for unit in self.units.values() if unit.hex == hex and unit.side == side]

    def fighters(self, hex, side):
        return [unit for unit in self.stack(hex, side) if unit.fights]

    def holds_enemy(self, hex, side):
        return bool(self.stack(hex, self.enemy(side)))

    def has_room(self, unit, hex, without=None):
        limit = self.sides[unit.side].get("stacking", self.settings.get("stacking", 1))
        return unit.size + sum(each.size for each in self.stack(hex, unit.side) if each not in (unit, without)) <= limit

    def could_step(self, unit, start, end):
        return self.board.cost(unit.mobility, start, end) is not None

    def could_stand(self, unit, hex):
        return self.board.entry_cost(unit.mobility, hex) is not None and not self.holds_enemy(hex, unit.side)

    def enemy_zone(self, side):
        return {hex for unit in self.on_map(self.enemy(side)) if unit.zone for hex in self.board.zones[unit.hex]}

    def uncancelled_zone(self, side, purpose="retreats"):
        """The enemy's zone as it counts for retreats, or for supply."""
        friends = {unit.hex for unit in self.on_map(side) if self.zones["friends_negate"] in (True, purpose)}
        return self.enemy_zone(side) - friends

    def of_events(self, side, key):
        return [each[key] for each in self.outcomes.values() if key in each and each.get("side", side) == side]

    def multiplied(self, unit, what, number, others=()):
        """A move, attack or defense after supply, events and any other multipliers, and rounded."""
        value = number * prod(map(exact, [*others, *self.of_events(unit.side, what)]))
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

    def place(self, unit, hex):
        unit.hex, unit.waiting, unit.at_sea = hex, False, False
        if self.control.get(hex) != unit.side:
            self.log.expect("control", "control", side=unit.side, hex=hex)
            self.control[hex] = unit.side

    def enter(self, unit, hex):
        self.place(unit, hex)
        self.bridges.approach(unit.side, hex)

    def bring_back(self, rule, unit, hex=None):
        """On its last step, and in a hex at once if one is given."""
        unit.refresh()
        unit.lost, unit.waiting, unit.drops, unit.when = unit.steps - 1, True, False, None
        self.log.expect(rule, "wear", unit=unit.name, amount=unit.lost)
        if hex:
            self.log.expect(rule, "place", side=unit.side, unit=unit.name, hex=hex)
            self.place(unit, hex)

    def shoot(self, gun):
        gun.shots -= 1
        self.phase.fired.add(gun)

    def lose(self, unit, steps):
        enemy = self.enemy(unit.side)
        unit.lost += steps
        self.points[enemy, "kills"] += steps * exact(self.sides[enemy].get("step", 0))
        if not unit.left:
            worth = self.sides[enemy].get("kill", 0) if unit.points is None else unit.points
            self.points[enemy, "kills"] += exact(worth)
            self.kills[enemy] += 1
            unit.hex, unit.waiting = None, False

    def expect_loss(self, rule, unit, steps=1):
        fields = {"side": unit.side, "unit": unit.name, "hex": unit.hex or ""}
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
