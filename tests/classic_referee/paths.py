"""Where a unit may go, and what each way there would take."""

from collections import namedtuple
from functools import cache
from math import inf

from .arrivals import entries, queued
from .board import exact
from .effects import given

Progress = namedtuple("Progress", "hex left hexes free stop", defaults=[0, 0, None])
"""A point of a move: the movement left, the hexes entered, the free steps taken, and any rule that ends it there."""


def prizes(game, side):
    """The hexes that count for victory, and that the side does not hold."""
    texts = [
        text for terms in game.sides.values() for key in ("objectives", "each_turn") for text in terms.get(key, {})
    ]
    texts = [text for text in texts if text not in game.part("tallies")]
    texts += [terms.get("sudden_death", {}).get("holds", "") for terms in game.sides.values()]
    texts += [terms.get(key, "") for terms in game.sides.values() for key in ("ports", "rebuild_in")]
    texts += [terms["hexes"] for terms in game.part("tallies").values() if terms["count"] == "held"]
    return frozenset(hex for text in texts for hex in game.board.hexes(text) if game.control.get(hex) != side)


def allowance(game, unit):
    move = game.multiplied(unit, "move", unit.move, given(game, [unit], "move"))
    return move and max(0, move + sum(map(exact, given(game, [unit], "extra_move"))))


def progress_of(game, unit):
    """Where its move in this phase stands."""
    if unit in game.phase.progress:
        return game.phase.progress[unit]._replace(hex=unit.hex)
    return Progress(unit.hex, allowance(game, unit))


def march_of(game, unit):
    """It is worked out again only if something that bears on it has changed."""
    ways_in = tuple((*each, queued(game, each[0])) for each in entries(game, unit).items()) if unit.waiting else ()
    enemies = frozenset(other.hex for other in game.on_map(game.enemy(unit.side)))
    most = min(given(game, [unit], "most_hexes"), default=inf)
    zone, bridges = frozenset(game.enemy_zone(unit.side)), game.bridges.stopping(unit.side)
    key = unit, progress_of(game, unit), ways_in, enemies, zone, bridges, most
    if (key, game.board.destroyed) not in game.phase.marches:
        game.phase.marches[key, game.board.destroyed] = March(game, *key)
    return game.phase.marches[key, game.board.destroyed]


class March:
    """One unit's move from where it stands."""

    def __init__(self, game, unit, start, ways_in, enemies, zone, bridges, most):
        self.game, self.board, self.unit, self.start, self.most = game, game.board, unit, start, most
        self.enemies, self.zone, self.bridges = enemies, zone, bridges
        self.is_fresh = unit not in game.phase.progress
        self.has_any_move = start.left > 0 or not self.is_fresh
        self.entries = {hex: (cost, ahead) for hex, cost, ahead in ways_in}
        self.exits = game.board.hexes(game.sides[unit.side].get("exit", {"hexes": ""})["hexes"]) - zone
        self.step, self.follow, self.ends = cache(self.step), cache(self.follow), cache(self.ends)

    def toll(self, way, hex):
        return exact(self.game.zones[way]) if hex in self.zone else 0

    def stop_in(self, hex):
        if hex in self.zone and (self.game.zones["stop"] or self.game.zones["lock"]):
            return "zones"
        return "halts" if self.board.halts(hex) else "demolition" if hex in self.bridges else None

    def arrive(self, at, hex):
        if hex not in self.entries:
            return "reinforcements"
        cost, ahead = self.entries[hex]
        left = at.left - cost - self.toll("enter", hex)
        if self.unit.drops:
            left = min(at.left, self.game.arrivals["drop_move"])
        return (
            "allowance" if ahead and left < 0 else Progress(hex, left, int(not self.unit.drops), 0, self.stop_in(hex))
        )

    def is_free(self, at, hex):
        along, routes = self.game.phase.along, self.board.routes_on(at.hex, hex)
        return self.has_any_move and any(
            at.free < self.board.routes[name].get("bonus", 0)
            and self.board.cost(self.unit.mobility, at.hex, hex, name) is not None
            for name in ([along] if along else self.board.unreserved(routes))
        )

    def step(self, at, hex):
        """The progress after it, or else the name of the rule that forbids it."""
        if at.hex is None:
            return self.arrive(at, hex)
        zones, cost = self.game.zones, self.board.cost(self.unit.mobility, at.hex, hex, self.game.phase.along)
        if not self.unit.move:
            return "movement"
        if cost is None or hex in self.enemies:
            return "terrain" if cost is None else "enemy hex"
        is_held = at.hexes and (zones["stop"] or zones["lock"])
        if at.hex in self.zone and (is_held or (hex in self.zone and not zones["direct"])):
            return "zones"
        if at.stop or at.hexes >= self.most:
            return at.stop or "most hexes"
        is_free = self.is_free(at, hex)
        left = at.left - (0 if is_free else cost) - self.toll("leave", at.hex) - self.toll("enter", hex)
        always = self.is_fresh and at == self.start and (self.game.movement["one_hex"] or self.most == 1)
        if left < 0 and not always:
            return "allowance"
        return Progress(hex, left, at.hexes + 1, at.free + is_free, self.stop_in(hex))

    def follow(self, path):
        """The progress after it, or None."""
        if not path:
            return self.start
        at = self.follow(path[:-1])
        after = at and self.step(at, path[-1])
        return after if isinstance(after, Progress) else None

    def ends(self, prizes):
        """Each progress after at least one step, with the prizes taken, unless another like it has more left."""
        best, front = {}, [(self.start, frozenset())]
        for at, taken in front:
            for hex in self.board.grid.around[at.hex] if at.hex else self.entries:
                if isinstance(after := self.step(at, hex), Progress):
                    end = after, taken | (prizes & {hex})
                    key = hex, end[1], after.free, self.most < inf and after.hexes
                    if key not in best or after.left > best[key][0].left:
                        best[key] = end
                        front.append(end)
        return list(best.values())

    def may_end(self, kind, at):
        if kind == "move":
            may_stand = at.hex is not None and self.board.entry_cost(self.unit.mobility, at.hex) is not None
            return may_stand and self.game.has_room(self.unit, at.hex)
        return at.hex in self.exits and at.left >= 1 and not at.stop and at.hexes < self.most
