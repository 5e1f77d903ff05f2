"""Where a unit may go, and what each way there would take."""

from functools import cache

from .board import exact


def prizes(game, side):
    """The hexes that count for victory, and that the side does not hold."""
    texts = [
        text for terms in game.sides.values() for key in ("objectives", "each_turn") for text in terms.get(key, {})
    ]
    texts += [terms.get("sudden_death", {}).get("holds", "") for terms in game.sides.values()]
    return frozenset(hex for text in texts for hex in game.board.hexes(text) if game.control.get(hex) != side)


class March:
    """One unit's in one phase, in which the enemy stands still. A point on it is a hex and the movement left there."""

    def __init__(self, game, unit, entries):
        self.game, self.unit, self.entries, self.start = game, unit, entries, unit.hex
        self.zone, self.allowance = game.enemy_zone(unit.side), game.multiplied(unit, "move", unit.move)
        self.enemies = {other.hex for other in game.on_map(game.enemy(unit.side))}
        self.exits = game.board.hexes(game.sides[unit.side].get("exit", {"hexes": ""})["hexes"]) - self.zone
        self.cost, self.follow, self.ends = cache(self.cost), cache(self.follow), cache(self.ends)

    def toll(self, way, hex):
        return exact(self.game.zones[way]) if hex in self.zone else 0

    def cost(self, here, there, is_first):
        """Of a step, from None for one that enters the map. None if it may not be taken."""
        game, zones, mobility = self.game, self.game.zones, self.unit.mobility
        if here is None:
            return game.board.entry_cost(mobility, there) + self.toll("enter", there) if there in self.entries else None
        held = zones["lock"] or (zones["stop"] and not is_first) or (there in self.zone and not zones["direct"])
        cost = game.board.cost(mobility, here, there)
        if cost is None or not self.unit.move or there in self.enemies or (here in self.zone and held):
            return None
        return cost + self.toll("leave", here) + self.toll("enter", there)

    def step(self, here, there, left, is_first):
        """The movement that is left after it, or None."""
        cost = self.cost(here, there, is_first)
        always = is_first and (here is None or self.game.movement["one_hex"])
        return left - cost if cost is not None and (cost <= left or always) else None

    def follow(self, path):
        """The movement that is left after it, or None."""
        if not path:
            return self.allowance if self.start else None
        left = self.follow(path[:-1]) if path[1:] else self.allowance
        return left if left is None else self.step(path[-2] if path[1:] else self.start, path[-1], left, not path[1:])

    def ends(self, prizes):
        """The most movement that can be left, for each hex and set of prizes taken, after at least one step."""
        best, front = {}, [(self.start, frozenset(), self.allowance, True)]
        for here, taken, left, is_first in front:
            for there in self.game.board.grid.around[here] if here else self.entries:
                after, end = self.step(here, there, left, is_first), (there, taken | (prizes & {there}))
                if after is not None and (end not in best or after > best[end]):
                    best[end] = after
                    front.append((*end, after, False))
        return best

    def may_end(self, kind, hex, left):
        return self.game.has_room(self.unit, hex) if kind == "move" else hex in self.exits and left >= 1
