"""One attack, from its declaration to the chart's result (8.0 to 8.7)."""

from . import chart
from .board import westward
from .costs import ATTACKS
from .position import ENEMY, fits, one_nation
from .results import apply_result
from .support import Support


class Fight:
    def __init__(self, phase, stacks, event):
        self.phase, self.game, self.side, self.stacks = phase, phase.game, phase.side, stacks
        self.kind, self.target, self.overrun = event.what, event.hex, bool(event.amount)
        self.attackers = [unit for stack in stacks for unit in stack.units if unit.line]
        self.defenders = self.game.at(self.target, ENEMY[self.side])
        self.origins = {unit.hex for unit in self.attackers}
        self.unready = any(self.game.restricted(unit, "unready") for unit in self.defenders)
        self.engineers = any(unit.engineer for unit in self.attackers)
        self.manned = any(not unit.gun for unit in self.defenders)
        self.attack_support, self.defense_support = Support(self, self.side), Support(self, ENEMY[self.side])

    def resolve(self):
        game, log = self.game, self.game.log
        self.check_declaration()
        named = [event.unit for event in log.each("attacker")]
        game.require(sorted(named) == sorted(u.name for u in self.attackers), "8.32", f"{self.attackers} attack")
        self.attack_support.read()
        if self.jam():
            game.require(not log.at("support"), "19.22", "the defender is jammed")
        self.defense_support.read()
        event = log.expect("8.0", "combat", hex=self.target)

        attack = sum(unit.overrun_attack if self.overrun else unit.attack for unit in self.attackers)
        attack += self.attack_support.strength
        own_defense = sum(map(self.defense_of, self.defenders))
        defense = own_defense + self.defense_support.strength
        game.require((event.attack, event.defense) == (attack, defense), "8.0", f"it is {attack} to {defense}")
        terrain = game.board.terrain[self.target]
        terrain = "r" if terrain == "c" and self.engineers else terrain
        game.require(chart.on_the_table(terrain, attack, own_defense), "8.22", "the odds are too low")
        shifts = self.shifts()
        game.require(event.drm == sum(shifts.values()), "8.4", f"the shifts are {shifts}")
        for name in shifts:
            game.note(f"shift: {name}")
        result = chart.result(terrain, attack, defense, event.drm, self.kind, log.die(event))
        game.require(event.what == result, "8.6", f"the chart gives {result}")
        apply_result(self, *map(int, result.split("/")))

    def check_declaration(self):
        game, board = self.game, self.game.board
        game.require(self.defenders, "8.1", "the hex holds no enemy")
        for stack in self.stacks:
            here = stack.hex
            game.require(any(unit.line for unit in stack.units), "8.21", "guns do not attack alone")
            game.require(here in board.around[self.target], "8.1", f"{here} is not beside the target")
            present = game.at(here, self.side)
            game.require(all(u in self.attackers for u in present if u.line), "8.32", f"all in {here} must attack")
            game.require(fits(present) and one_nation(present), "7.1", f"{present} may not attack from one hex")
            if len(self.stacks) > 1:
                game.require(self.kind == "prepared" and not stack.spent, "8.33", "it must be fresh and prepared")
            stack.spend(ATTACKS[self.kind] + any(unit.flipped for unit in stack.units if unit.line))
        if len(self.stacks) > 1:
            divisions = {unit.division for unit in self.attackers if unit.side == "pact"} - {None}
            game.require(len(divisions) <= 1 and one_nation(self.attackers), "8.33", "they may not attack together")
        if self.overrun:
            river = any(game.unbridged(here, self.target) for here in self.origins)
            game.require(self.target not in board.cities and not river, "8.7", "the hex cannot be overrun")
            game.note("overrun at a blown bridge", any((here, self.target) in game.blown for here in self.origins))
            game.require(not game.overrun.intersection(self.defenders), "8.79", "it has been overrun already")
            bound = [u for u in self.attackers if u.side == "pact" and not u.airborne and game.scenario.full_rules]
            game.require(all(westward(unit.hex, self.target) for unit in bound), "15.12", "no overrun to the east")

    def jam(self):
        game = self.game
        if not game.log.at("roll", what="ew"):
            return False
        event = game.log.take()
        game.require(1 <= event.amount <= 4, "19.21", "one to four points are committed")
        able = [
            unit.formation
            for unit in self.attackers
            if game.ew_spent[unit.formation] + event.amount
            <= game.scenario.by_turn("electronic_warfare", unit.formation, game.turn)
        ]
        game.require(able, "19.1", "the attackers lack these points")
        game.ew_spent[able[0]] += event.amount
        game.note("electronic warfare")
        return game.log.die(event) <= event.amount

    def defense_of(self, unit):
        if self.overrun or self.unready or unit.helicopter:
            return unit.overrun_defense
        if unit.artillery and (unit.level == 5 or not self.manned):
            return min(unit.defense, 2 if unit.type == "sp-artillery" and not unit.soft else 1)
        return unit.defense

    @property
    def surprise(self):
        if self.side == "pact" or self.overrun or not self.game.scenario.full_rules:
            return 0
        if any(unit.airborne for unit in self.defenders):
            return 0
        return sum(westward(here, self.target) for here in self.origins)

    def shifts(self):
        game, board, target = self.game, self.game.board, self.target
        across = [(here, target) in board.rivers for here in self.origins]
        ring = [here for here in board.around[target] if game.at(here, self.side) or game.controllers(here, self.side)]
        shifts = {
            "town": -(target in board.towns),
            "river": any(across) * (-1 if self.engineers else -4 if all(across) else -2),
            "surrounded": len(ring) == 6 and target not in board.cities,
            "several hexes": len(self.origins) - 1,
            "fog or smoke": self.overrun and (game.fog or self.attack_support.smoke),
            "attacker's chemicals": self.attack_support.chemicals,
            "defender's chemicals": -self.defense_support.chemicals,
            "surprise": self.surprise,
            "unready": self.unready,
        }
        return {name: int(shift) for name, shift in shifts.items() if shift}
