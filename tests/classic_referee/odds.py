"""A battle's strengths, shift and modifier."""

from .board import exact
from .chart import Reading


class Battle:
    def __init__(self, game, side, hexes, attackers):
        self.game, self.side, self.hexes, self.attackers = game, side, hexes, attackers
        self.defenders = [unit for hex in hexes for unit in game.stack(hex, game.enemy(side))]
        self.terrain = max((game.board.terrain[hex] for hex in hexes), key=list(game.board.kinds).index)
        self.ground = game.board.kinds[self.terrain]
        self.river = game.board.river if all(map(self.is_across, attackers)) else {}
        holds = {"river": all(map(self.is_across, attackers)), "surrounded": self.is_surrounded(), self.terrain: True}
        self.situations = {name: each for name, each in game.legend.get("situations", {}).items() if holds.get(name)}

    def is_surrounded(self):
        """As the battle is declared."""
        game, side = self.game, self.game.enemy(self.side)
        closed = game.uncancelled_zone(side) | {unit.hex for unit in game.on_map(self.side)}
        return not any(
            hex not in closed and game.could_step(unit, unit.hex, hex)
            for unit in self.defenders
            for hex in game.board.grid.around[unit.hex]
        )

    def of_situations(self, key):
        return sum(each.get(key, 0) for each in self.situations.values())

    def is_across(self, unit):
        return all(self.game.board.has_river(unit.hex, hex) for hex in self.hexes)

    def strength(self, unit, what, multipliers):
        states = [self.game.legend["states"][name].get(what, 1) for name in self.game.states(unit)]
        self.game.log.note(f"{what} in a state", any(each != 1 for each in states))
        return self.game.multiplied(unit, what, unit.factors(what), [*multipliers, *states])

    def attack_of(self, unit):
        river = self.game.board.river.get("attack", 1) if self.is_across(unit) else 1
        return self.strength(unit, "attack", [exact(self.ground.get("attack", 1), unit.mobility), river])

    def defense_of(self, unit):
        ground = self.game.board.kinds[self.game.board.terrain[unit.hex]]
        return self.strength(unit, "defense", [ground.get("defense", 1), self.river.get("defense", 1)])

    def totals(self):
        return sum(map(self.attack_of, self.attackers)), sum(map(self.defense_of, self.defenders))

    def modifier(self, key):
        """The `shift` or `drm`, without the legend's own."""
        return self.ground.get(key, 0) + self.river.get(key, 0) + sum(self.game.effects(self.side, key))

    def reading(self):
        shift = self.modifier("shift") + self.of_situations("shift")
        return Reading(self.game, self.ground.get("heading", self.terrain), *self.totals(), shift)


def can_attack(game, unit, hex):
    return (
        game.could_step(unit, unit.hex, hex)
        and game.holds_enemy(hex, unit.side)
        and Battle(game, unit.side, [hex], [unit]).attack_of(unit) > 0
    )
