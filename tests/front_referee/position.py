"""The state of a game, and the comparison of the referee's friction levels with the log's."""

from collections import Counter, defaultdict

from tests.referee.log import Illegal, Log

from .units import Unit

ENEMY = {"pact": "nato", "nato": "pact"}


def is_bookkeeping(event):
    if event.kind == "place":
        return event.unit.startswith("Static")
    return event.kind in ("wear", "eliminated", "control")


class Ledger(Log):
    """A log that sets aside the events which only report consequences, so that their order is free."""

    def __init__(self, events):
        super().__init__(events)
        self.aside = []
        self.ahead = -1
        self.look_ahead()

    def look_ahead(self):
        self.ahead += 1
        while is_bookkeeping(event := self.events[self.ahead]):
            self.aside.append((self.ahead, event))
            self.ahead += 1

    @property
    def next(self):
        return self.events[self.ahead]

    def take(self):
        self.index = self.ahead
        event = self.next
        self.require(event.turn == self.turn, "4.0", f"it is turn {self.turn}")
        self.look_ahead()
        return event

    def die(self, event):
        self.require(1 <= event.roll <= 6, "die", "a die has six faces")
        return event.roll


class Game:
    def __init__(self, scenario, events):
        self.scenario, self.board, self.log = scenario, scenario.board, Ledger(events)
        self.require, self.note = self.log.require, self.log.note
        self.units = {row["name"]: Unit(row) for row in scenario.forces}
        self.stacks = defaultdict(list)
        self.hidden = {}  # static units, by station
        self.changed, self.unreported = set(), set()  # since the last audit: levels, and losses or revelations
        self.blown = set()  # hexsides
        self.exited_from = set()
        self.exit_points = 0
        self.interdicted = set()
        self.overrun = set()  # units that have lost their zones for now
        self.superiority, self.air_points, self.fog = "none", 0, False
        self.ew_spent, self.nuclear_spent = Counter(), Counter()
        self.concerned = {}  # by happening: where in the log it first was, and to which unit
        self.plots, self.first_pact_blast, self.nato_chemical_turn = [], None, None

    @property
    def turn(self):
        return self.log.turn

    def unit(self, event):
        self.require(event.unit in self.units, "3.3", "there is no such unit")
        return self.units[event.unit]

    def note_of(self, units, happening):
        for unit in units:
            self.note(happening)
            self.concerned.setdefault(happening, (self.log.index, unit.name))

    def on_map(self, side):
        return [unit for unit in self.units.values() if unit.side == side and unit.state == "on map"]

    def at(self, here, side):
        return [unit for unit in self.stacks.get(here, ()) if unit.side == side]

    def controllers(self, here, side):
        """The units of this side whose zones reach the hex."""
        if here in self.board.cities:
            return []
        near = (unit for there in self.board.around[here] for unit in self.stacks.get(there, ()))
        return [unit for unit in near if unit.side == side and unit.zone and unit not in self.overrun]

    def unbridged(self, here, there):
        """The rules speak of "an unbridged river hexside or a destroyed bridge hexside" (18.2), as two things."""
        return (here, there) in self.board.rivers and (here, there) not in self.board.bridges

    def lacks_intact_bridge(self, here, there):
        return self.unbridged(here, there) or (here, there) in self.blown

    def highway(self, here, there):
        return (here, there) in self.board.highways and (here, there) not in self.blown

    def restricted(self, unit, kind):
        return self.scenario.restricted(unit, kind, self.turn)

    def lift(self, unit, state):
        if unit.state == "on map":
            self.stacks[unit.hex].remove(unit)
        unit.state, unit.hex = state, ""

    def put(self, unit, here):
        self.lift(unit, "on map")
        unit.hex = here
        self.stacks[here].append(unit)

    def reveal_around(self, unit):
        if unit.side == "pact" and self.hidden:
            for there in self.board.around[unit.hex]:
                if static := self.hidden.pop(there, None):
                    self.put(static, there)
                    self.unreported.add(("place", static.name, there))
                    self.note("static revealed")

    def destroy(self, unit):
        self.lift(unit, "destroyed")
        self.unreported.add(("eliminated", unit.name, ""))

    def wear(self, unit, points):
        if unit.state != "destroyed":
            unit.level = max(0, unit.level + points)
            unit.flipped |= unit.level == 5  # 9.34
            self.changed.add(unit)
            if unit.level > unit.limit:
                self.destroy(unit)

    def average(self, arrivals, residents):
        """Give one level to the line units that have come together in a hex (7.3)."""
        groups = [[unit for unit in group if unit.line and unit.state == "on map"] for group in (arrivals, residents)]
        if all(groups):
            flipped = any(unit.flipped for group in groups for unit in group)
            level = (sum(max(int(flipped), *(unit.level for unit in group)) for group in groups) + 1) // 2
            for unit in groups[0] + groups[1]:
                unit.flipped = flipped
                self.wear(unit, level - unit.level)
            self.note("averaging")

    def audit(self, rule):
        """The levels, losses and revelations logged so far must be the referee's own."""
        for index, event in self.log.aside:
            if event.kind == "wear":
                self.unit(event).logged_level = event.amount
                self.changed.add(self.unit(event))
            elif event.kind != "control":
                report = event.kind, event.unit, event.hex if event.kind == "place" else ""
                if report not in self.unreported:
                    raise Illegal("16.1" if event.kind == "place" else rule, "this has no cause", index, event)
                self.unreported.remove(report)
        self.log.aside.clear()
        for kind, name, _ in sorted(self.unreported):
            self.require(False, "16.1" if kind == "place" else rule, f"{kind} of {name} was due")
        for unit in self.changed:
            if unit.state != "destroyed" and unit.level != unit.logged_level:
                self.require(False, rule, f"{unit} should be at level {unit.level}, not {unit.logged_level}")
        self.changed.clear()


def fits(units):
    """Whether these units may share a hex, their nationalities aside (7.1)."""
    counted = [unit for unit in units if not unit.static]
    if counted and counted[0].side == "nato":
        return len(counted) <= 2
    return len(counted) <= 3 and sum(unit.size == "regiment" for unit in counted) <= 1


def one_nation(units):
    return len({unit.nationality for unit in units if not unit.static}) <= 1
