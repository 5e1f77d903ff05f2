"""What one side adds to a combat: guns, air points, chemicals and smoke (10.0)."""

from tests.referee.board import distance

from .board import column
from .position import ENEMY


class Support:
    def __init__(self, fight, side):
        self.fight, self.game, self.side = fight, fight.game, side
        self.attacking = side == fight.side
        self.own, self.foes = (fight.attackers, fight.defenders)[:: 1 if self.attacking else -1]
        self.strength = 0
        self.firing, self.exposed, self.releasing = set(), set(), set()
        self.direct, self.chemicals, self.smoke = set(), 0, False

    def read(self):
        game = self.game
        for event in game.log.each("support", side=self.side):
            game.require(not all(unit.static for unit in self.own), "16.22", "a lone static unit has no support")
            if event.what == "air":
                self.use_air(event.amount)
                self.strength += event.amount
            elif event.what in ("chemicals", "smoke"):
                self.release(event)
            else:
                self.fire(self.gun(event), event.what)
            game.note(event.what)
        for unit in self.releasing:
            fires = unit in self.firing or unit in self.own
            game.require(unit.level + fires < 5, "10.33", f"{unit} is too worn to fire and release")

    def gun(self, event):
        game, unit = self.game, self.game.unit(event)
        game.require(unit.gun and unit.side == self.side, "10.0", "it is none of this side's guns")
        game.require(unit.state in ("on map", "off map"), "10.0", "it is not in play")
        game.require(unit.level < 5, "9.43", "it is too worn")
        game.require(not game.restricted(unit, "unready"), "21.61", "it is not ready")
        return unit

    def beside_troops(self, unit):
        return any(other.hex == unit.hex and not other.gun for other in self.own)

    def fire(self, unit, manner):
        game, fight = self.game, self.fight
        game.require(unit not in self.firing and unit not in self.own, "10.0", "it is in the combat already")
        game.require(unit.helicopter == (manner == "helicopter"), "10.5", f"it does not give {manner}")
        strength = 1 if fight.overrun else unit.attack if self.attacking else unit.defense
        if manner == "direct fire":
            game.require(self.beside_troops(unit), "10.1", "it is not stacked with an attacker")
            strength *= 2 if self.side == "pact" else 1
            self.direct.add(unit)
        else:
            self.require_reach(unit)
        if manner == "indirect fire":
            game.require(not self.beside_troops(unit), "10.2", "its fire would be direct")
            if self.side == "pact":
                game.require(all(u.gun for u in game.at(unit.hex, "pact")), "10.23", "it is stacked with troops")
                game.require(fight.kind == "prepared" or not self.attacking, "10.23", "the attack is not prepared")
        else:
            self.exposed.add(unit)
        self.firing.add(unit)
        self.strength += strength

    def require_reach(self, unit):
        game, target = self.game, self.fight.target
        if unit.state == "off map":
            game.require(column(target) >= game.board.helicopter_reach, "20.32", "the combat is too far west")
            return
        game.require(distance(unit.hex, target) <= unit.range, "10.21", "it is out of range")
        pinning = game.controllers(unit.hex, ENEMY[self.side])
        if unit.helicopter:
            game.require(not pinning, "10.53", "it is in an enemy zone")
        game.require(all(enemy in self.foes for enemy in pinning), "10.22", "it is in an enemy zone")
        game.note("fire from a zone", pinning)
        if self.side == "nato":
            akin = all(other.nationality == unit.nationality for other in self.own if other.line)
            game.require(akin, "10.24", "it is of another nation")
        self.require_division(unit)

    def require_division(self, unit):
        if self.side == "pact" and unit.division:
            akin = all(other.division in (None, unit.division) for other in self.own if other.line)
            self.game.require(akin, "10.23", "it is of another division")

    def use_air(self, points):
        game = self.game
        game.require(game.superiority == self.side and 0 < points <= game.air_points, "10.61", "no such air points")
        allowed = self.fight.kind != "march" or (self.side == "nato" and not self.attacking)
        game.require(allowed, "10.65", "no air points in a march attack")
        game.air_points -= points

    def release(self, event):
        game, scenario = self.game, self.game.scenario
        if event.unit:
            unit = self.gun(event)
            game.require(unit.artillery, "10.47", "helicopters release nothing")
            if not self.beside_troops(unit):
                game.require(unit not in self.own, "10.41", "it is itself under attack")
                self.require_reach(unit)
            self.require_division(unit)
            game.note("chemicals from the attacked hex", unit in self.own)
            self.releasing.add(unit)
        else:
            game.require(event.what == "chemicals", "10.47", "air points make no smoke")
            self.use_air(1)
        if event.what == "smoke":
            game.require(self.attacking, "10.44", "smoke never aids the defender")
            self.smoke = True
            return
        self.chemicals = scenario.by_turn("chemicals", self.side, game.turn)
        game.require(self.chemicals, "10.43", "this side has no chemicals now")
        if self.side == "nato":
            declared = game.nato_chemical_turn == game.turn or not scenario.settings.get("nato_chemicals_once")
            game.require(declared, "21.52", "this is not NATO's turn of chemicals")
            game.require(self.fight.target not in game.board.cities, "10.48", "the hex is a city")

    def pay(self, result):
        for unit in self.firing | self.releasing:
            self.game.wear(unit, result * (unit in self.exposed) + (unit in self.firing) + (unit in self.releasing))
