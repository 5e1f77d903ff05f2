"""Units whose strengths are shuffled among them."""

from fractions import Fraction
from math import floor


class Untried:
    def __init__(self, game):
        self.game, self.order = game, list(game.units.values())
        self.hidden = [unit for unit in self.order if unit.untried]
        self.undealt = list(self.hidden)  # those whose strengths nobody has been found to have
        self.average()

    def average(self):
        for unit in self.hidden:
            others = [each.listed for each in self.undealt if each.untried == unit.untried]
            unit.printed = unit.listed | {
                key: [
                    floor(Fraction(sum(step), len(others)) + Fraction(1, 2))
                    for step in zip(*(each[key] for each in others), strict=True)
                ]
                for key in ("attack", "defense")
            }

    def reveal(self, units):
        log = self.game.log
        for unit in self.game.each_of(unit for unit in units if unit in self.hidden):
            dealt = self.order[log.expect("untried", "declare", unit=unit.name, what="revealed").amount]
            log.require(dealt in self.undealt and dealt.untried == unit.untried, "untried", "those are not to be had")
            log.note("revealed")
            log.note("revealed as another", dealt is not unit)
            unit.printed = unit.listed | {key: dealt.listed[key] for key in ("attack", "defense")}
            self.hidden.remove(unit)
            self.undealt.remove(dealt)
        self.average()
