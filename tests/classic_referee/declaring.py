"""Which attacks may be declared next, found by trying every way to finish the declarations."""

from collections import namedtuple
from functools import cache

from .fire import has_room_for_a_gun
from .odds import Battle, can_attack, can_bombard

Declared = namedtuple("Declared", "hexes attackers guns", defaults=[(), (), ()])
"""The battles so far are a tuple of these."""


class Declaring:
    def __init__(self, game, side):
        self.game, self.side, self.compulsory, phase = game, side, game.combat["compulsory"], game.phase
        units = [unit for unit in phase.units if unit.hex and unit not in phase.attacked]
        units = [unit for unit in units if unit.is_rested or phase.do == "bombard"]
        hexes = {unit.hex for unit in game.on_map(game.enemy(side)) if unit.fights}
        every = [(unit, hex) for unit in units for hex in sorted(hexes - {each.hex for each in phase.defended})]
        self.pairs = [pair for pair in every if phase.do == "combat" and can_attack(game, *pair)]
        self.ranged = [pair for pair in every if pair not in self.pairs and can_bombard(game, *pair)]
        self.duties = [pair for pair in self.pairs if self.compulsory and self.binds(*pair)]
        self.is_forbidden = cache(self.is_forbidden)

    def binds(self, unit, hex):
        game = self.game
        has_zone = any(each.zone for each in game.stack(hex, game.enemy(self.side)))
        binds = game.combat["duty"] == "adjacent" or (has_zone and unit.hex in game.board.zones[hex])
        game.log.note("duty: none outside a zone", not binds)
        return binds

    def is_forbidden(self, battle):
        return not self.compulsory and Battle(self.game, self.side, *battle).reading().forbidden

    def is_sound(self, battle):
        if battle.hexes[1:] and not (self.compulsory and (self.game.fire["several_hexes"] or not battle.guns)):
            return False
        return all((unit, hex) in self.pairs for unit in battle.attackers for hex in battle.hexes) and all(
            any((gun, hex) in self.ranged for hex in battle.hexes) for gun in battle.guns
        )

    def after(self, battles, unit, hex):
        """The battles once a unit is committed against a hex, or None if it cannot be."""
        own = next((each for each in battles if unit in each.attackers + each.guns), None)
        there = next((each for each in battles if hex in each.hexes), None)
        old, is_ranged = own or there or Declared(), (unit, hex) in self.ranged
        if own and (there or is_ranged or unit in own.guns):
            return None
        if is_ranged and not has_room_for_a_gun(self.game, old.attackers + old.guns):
            return None
        joins = (unit,) * (not own)
        new = Declared(
            old.hexes + (hex,) * (not there), old.attackers + joins * (not is_ranged), old.guns + joins * is_ranged
        )
        if not self.is_sound(new):
            return None
        return tuple(new if each == old else each for each in battles) if own or there else (*battles, new)

    def left_out(self, battles, pairs):
        engaged = {each for battle in battles for part in battle for each in part}
        return [each for pair in pairs for each in pair if each not in engaged]

    def lets_a_duty_lapse(self, battle):
        fought = {*battle.hexes, *battle.attackers, *battle.guns}
        still_bound = {party for pair in self.duties if fought.isdisjoint(pair) for party in pair}
        return bool({party for pair in self.duties for party in pair} - fought - still_bound)

    def may_end(self, battles):
        return not self.left_out(battles, self.duties) and not any(map(self.is_forbidden, battles))

    def can_be_finished(self, battles):
        if self.may_end(battles):
            return True
        if self.compulsory:  # whatever is left out must come in by one of its pairs
            first = self.left_out(battles, self.duties)[0]
            onward = (self.after(battles, *pair) for pair in self.pairs if first in pair)
            return any(self.can_be_finished(each) for each in onward if each)
        (hex,) = next(filter(self.is_forbidden, battles)).hexes
        return self.can_be_joined(battles, [pair for pair in self.ranged + self.pairs if pair[1] == hex])

    def can_be_joined(self, battles, pairs):
        """Whether some of the pairs would bring a forbidden battle onto the table."""
        onward = ((self.after(battles, *pair), pairs[i + 1 :]) for i, pair in enumerate(pairs))
        return self.may_end(battles) or any(self.can_be_joined(after, rest) for after, rest in onward if after)

    def onward(self, battles):
        """The battles after each attack that may be declared. One that the table forbids must be finished first."""
        log, found = self.game.log, {}
        unfinished = [hex for each in battles if self.is_forbidden(each) for hex in each.hexes]
        for unit, hex in self.pairs + self.ranged:
            if not (after := self.after(battles, unit, hex)):
                continue
            if unfinished and hex not in unfinished:
                log.note("option: withheld until a forbidden battle is finished")
            elif not self.can_be_finished(after):
                log.note(f"option: withheld, since {'compulsion' if self.compulsory else 'the table'} could not be met")
            else:
                found[unit, hex] = after
                log.note("option: a battle is widened", any(unit in each.attackers for each in battles))
        return found
