"""A stack that spends operation points: its steps, its leaving a zone and its exit from the map (5.0, 6.0)."""

from .arrivals import interdiction
from .board import westward
from .costs import step_cost
from .position import ENEMY
from .victory import exit_points


class Stack:
    def __init__(self, phase, units):
        self.phase, self.game, self.side, self.members = phase, phase.game, phase.side, units
        slow = any(unit in phase.arrivals.dropped or self.game.restricted(unit, "slow") for unit in units)
        self.spent, self.allowance = 0, 6 if slow and phase.initial else 12
        self.stopped = None  # the rule that ended its expenditure
        self.left_zone = self.may_leave = False
        self.breach = None  # the hex just overrun, which it may enter for nothing (8.78)

    @property
    def units(self):
        return [unit for unit in self.members if unit.state in ("due", "on map")]

    @property
    def hex(self):
        places = {unit.hex for unit in self.units}
        self.game.require(len(places) == 1, "7.2", "a stack acts from one hex")
        return places.pop()

    @property
    def flipped(self):
        return any(unit.flipped for unit in self.units)

    def spend(self, points):
        game = self.game
        game.require(not self.stopped, self.stopped, "it may spend no more points")
        game.require(all(unit.level < 5 for unit in self.units), "5.24", "a unit at level 5 spends no points")
        self.spent += points
        if self.spent > self.allowance:
            game.require(False, "5.1", f"{self.units} spent {self.spent} points")
        self.breach = None

    def leave_zone(self, event):
        game, here = self.game, self.hex
        game.require(not self.spent, "6.2", "it has spent points already")
        enemies = game.controllers(here, ENEMY[self.side]) if here else []
        game.require(enemies, "6.2", "it is in no zone")
        self.spend(6 + self.flipped)
        covered = any(unit.zone and unit not in self.members for unit in game.at(here, self.side))
        automatic = covered or (len(enemies) == 1 and enemies[0].small_zone)
        game.require(automatic == (event.roll == 0), "6.21", f"whether it leaves without a roll is {automatic}")
        self.left_zone = self.may_leave = automatic or game.log.die(event) <= 3
        game.require(event.amount == self.left_zone, "6.21", "the die says otherwise")
        self.stopped = None if self.left_zone else "6.22"
        game.note("zone left" if self.left_zone else "held in a zone")

    def move(self):
        game, log, paths = self.game, self.game.log, {}
        for _ in self.units:
            event = log.expect("7.2", "move")
            unit = game.unit(event)
            game.require(unit in self.units and unit not in paths, "5.11", "it is not its turn to move")
            game.require(event.hex == unit.hex, "5.0", f"it is in {unit.hex}")
            paths[unit] = [step.hex for step in log.each("step")]
        path = paths[unit]
        game.require(path or log.at("exit"), "5.0", "it goes nowhere")
        game.require(all(other == path for other in paths.values()), "7.2", "a stack has one path")
        for there in path:
            self.step(there)
        game.require(not game.at(self.hex, ENEMY[self.side]), "8.78", "it must leave the hex it overran")

    def require_freedom(self, here):
        held = self.game.controllers(here, ENEMY[self.side])
        self.game.require(self.may_leave or not held, "5.22", f"it is held in {here} by {held}")
        self.may_leave = False

    def step(self, there):
        game, here, units, enemy = self.game, self.hex, self.units, ENEMY[self.side]
        game.require(there in game.board.hexes, "5.0", f"{there} is not in play")
        if not here:
            self.spend(self.phase.arrivals.enter(units[0], there) + interdiction(game, units[0], there))
        elif there == self.breach:
            self.breach = None
            game.note("overrun hex entered")
        else:
            game.require(there in game.board.around[here], "5.0", f"{there} is not beside {here}")
            game.require(not game.at(there, enemy), "5.21", f"the enemy holds {there}")
            if not game.at(here, enemy):
                self.require_freedom(here)
            game.require(obeys_doctrine(game, units, here, there), "15.1", f"{here} to {there} is against doctrine")
            self.spend(step_cost(game, units, here, there))
        game.require(self.side == "pact" or there not in game.scenario.closed_to_nato, "15.3", f"{there} is closed")
        game.require(not (self.left_zone and game.controllers(there, enemy)), "6.25", f"{there} is in a zone")
        for unit in units:
            game.put(unit, there)
            game.reveal_around(unit)
            self.phase.arrivals.follow(unit, there)

    def exit(self):
        game, here, units = self.game, self.hex, self.units
        leaving = [game.log.expect("7.2", "exit", hex=here).unit for _ in units]
        game.require(set(leaving) == {unit.name for unit in units}, "7.2", "a stack exits as one")
        game.require(self.side == "pact" and here in game.scenario.exits, "5.41", "there is no exit here")
        game.require(not any(unit.airborne for unit in units), "17.44", "airborne units never exit")
        game.note("exit from a zone", game.controllers(here, ENEMY[self.side]))
        self.require_freedom(here)
        if here in game.board.autobahn_hexes:
            self.spend(0.5 + 0.5 * self.flipped)
        else:
            bulky = len(units) > 1 or units[0].size == "regiment"
            self.spend((1 if bulky and len(game.at(here, self.side)) > len(units) else 0.5) + self.flipped)  # 5.32
        for unit in units:
            game.exit_points += exit_points(game, unit)
            game.lift(unit, "exited")
            if unit.zone:
                game.exited_from.add(here)
        game.note("exit")


def obeys_doctrine(game, units, here, there):
    bound = game.scenario.full_rules and any(unit.side == "pact" and not unit.airborne for unit in units)
    return not bound or westward(here, there) or game.highway(here, there)
