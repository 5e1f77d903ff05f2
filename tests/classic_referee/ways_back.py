"""The paths by which a unit may retreat."""

from .effects import given
from .odds import Battle

MOST_FURTHER = 6


class WaysBack:
    """After one battle. `chain` has the units that have retreated or been displaced to make one unit room."""

    def __init__(self, game, battle, later):
        self.game, self.battle, self.later, self.rules = game, battle, later, game.retreats
        self.awaiting = {hex for each in later for hex in each.hexes}

    def shortest(self, unit, length):
        own_hex = Battle(self.game, self.battle.side, [unit.hex], [], is_trial=True)
        return max(0, length - max(given(self.game, [unit], "shorter_retreat", own_hex), default=0))

    def by_length(self, unit, chain):
        """The paths of one hex, then those of two, and so on, with room or without."""
        game, grid = self.game, self.game.board.grid
        barred = self.awaiting | {other.hex for other in game.on_map(game.enemy(unit.side))}
        barred |= game.uncancelled_zone(unit.side) if game.zones["retreat"] == "blocked" else set()
        barred |= {*self.battle.hexes, *self.battle.origins} if chain else set()
        found = [(unit.hex,)] if unit.move else []
        while True:
            found = [
                (*path, hex)
                for path in found
                for hex in grid.around[path[-1]]
                if hex not in barred
                and (hex not in path if self.rules["bends"] else grid.distance(unit.hex, hex) == len(path))
                and game.could_step(unit, path[-1], hex)
                and game.board.lets("retreats", path[-1], hex, True)
            ]
            yield [path[1:] for path in found]

    def paths(self, unit, shortest, length, chain=()):
        def with_room(paths):
            return [path for path in paths if self.game.has_room(unit, path[-1])]

        lengths = self.by_length(unit, chain)
        right = [path for _ in range(length) for path in next(lengths) if len(path) >= shortest]
        found = with_room(right)
        if not shortest:
            return found
        for _ in range(MOST_FURTHER if self.rules["further"] and not chain else 0):
            found = found or with_room(next(lengths))
        if found or not self.rules["displace"]:
            return found
        return [path for path in right if self.can_displace(unit, path[-1], chain)]

    def displaced_by(self, unit, hex, chain):
        game, exempt = self.game, [unit, *chain, *self.battle.attackers, *self.battle.guns, *self.battle.defenders]
        friends = (each for each in game.stack(hex, unit.side) if each.move and each not in exempt)
        return next((each for each in friends if game.has_room(unit, hex, without=each)), None)

    def can_displace(self, unit, hex, chain):
        friend, start = self.displaced_by(unit, hex, chain), unit.hex
        unit.hex = hex
        can = friend and self.paths(friend, 1, 1, (*chain, unit))
        unit.hex = start
        return bool(can)
