"""Which attacks may be declared next, found by trying every way to finish the declarations.

The battles so far are a tuple, each of a tuple of hexes and a tuple of attackers.
"""

from functools import cache
from itertools import combinations

from .odds import Battle, can_attack


class Declaring:
    def __init__(self, game, side):
        self.game, self.side, self.compulsory = game, side, game.combat["compulsory"]
        around = game.board.grid.around
        self.pairs = [(u, hex) for u in game.on_map(side) for hex in around[u.hex] if can_attack(game, u, hex)]
        self.is_forbidden = cache(self.is_forbidden)

    def is_forbidden(self, hexes, units):
        return not self.compulsory and Battle(self.game, self.side, hexes, units).reading().forbidden

    def after(self, battles, unit, hex):
        """The battles once a unit is committed against a hex, or None if it cannot be."""
        own, there = (next((each for each in battles if it in each[at]), None) for at, it in ((1, unit), (0, hex)))
        if own and (there or not self.compulsory):
            return None
        hexes, units = old = own or there or ((), ())
        new = (*hexes, *[hex] * (not there)), (*units, *[unit] * (not own))
        if not all((attacker, target) in self.pairs for target in new[0] for attacker in new[1]):
            return None
        return tuple(new if each == old else each for each in battles) if own or there else (*battles, new)

    def left_out(self, battles):
        engaged = {each for hexes, units in battles for each in (*hexes, *units)}
        return [each for pair in self.pairs for each in pair if each not in engaged]

    def may_end(self, battles):
        return not self.left_out(battles) if self.compulsory else not any(self.is_forbidden(*each) for each in battles)

    def can_be_finished(self, battles):
        if self.may_end(battles):
            return True
        if self.compulsory:  # whatever is left out must come in by one of its pairs
            first = self.left_out(battles)[0]
            onward = (self.after(battles, *pair) for pair in self.pairs if first in pair)
            return any(self.can_be_finished(each) for each in onward if each)
        ((hexes, units),) = (each for each in battles if self.is_forbidden(*each))
        free = [unit for unit, hex in self.pairs if hex in hexes and unit in self.left_out(battles)]
        groups = (group for size in range(len(free)) for group in combinations(free, size + 1))
        return any(not self.is_forbidden(hexes, units + group) for group in groups)

    def onward(self, battles):
        """The battles after each attack that may be declared. One that the table forbids must be finished first."""
        log, found = self.game.log, {}
        unfinished = [hex for each in battles if self.is_forbidden(*each) for hex in each[0]]
        for unit, hex in self.pairs:
            if not (after := self.after(battles, unit, hex)):
                continue
            if unfinished and hex not in unfinished:
                log.note("option: withheld until a forbidden battle is finished")
            elif not self.can_be_finished(after):
                log.note(f"option: withheld, since {'compulsion' if self.compulsory else 'the table'} could not be met")
            else:
                found[unit, hex] = after
                log.note("option: a battle is widened", unit not in self.left_out(battles))
        return found
