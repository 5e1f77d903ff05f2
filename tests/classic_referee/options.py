"""Lists the legal options at each point of a game, and holds them against those that a player was offered.

The rest of the referee calls its methods as it reads the log. An option is compared by its `Effect`.
"""

from collections import Counter, deque, namedtuple

from .declaring import Declaring
from .movement import entries
from .paths import March, prizes
from .retreats import paths
from .victory import parts

Decision = namedtuple("Decision", "turn side phase options refused chosen control vp")
"""As a player met it. Its options have a `kind`, a `unit`, a `hex` and a `path`."""
Effect = namedtuple("Effect", "kind unit hex taken lost", defaults=[None, None, frozenset(), 0])
DONE = Effect("done")


class Options:
    def __init__(self, game, decisions):
        self.game, self.log, self.decisions, self.marches = game, game.log, deque(decisions), {}

    def decide(self, side, phase, legal, effect_of=lambda option: Effect(*option[:3])):
        """The effect of what was chosen. `effect_of` gives None for an option whose path is illegal."""
        if len(legal) == 1:
            return next(iter(legal))
        self.require(self.decisions, f"a decision among {legal} is missing")
        met, game = self.decisions.popleft(), self.game
        offered = [effect_of(option) for option in met.options]
        self.require(met[:3] == (self.log.turn, side, phase), f"{met[:3]} should be {side}'s {phase}")
        self.require(set(offered) == legal, f"{set(offered) - legal} are illegal, and {legal - set(offered)} missing")
        self.require(len(offered) == len(legal), "two have the same effect")
        self.require(not any(map(effect_of, met.refused)), f"{met.refused} was legal")
        points = sum(parts(game).values()) + game.settings.get("handicap", 0)
        self.require((met.control, met.vp) == (game.control, points), "the control or the points are not as shown")
        self.require(chosen := effect_of(met.chosen), f"{met.chosen} was illegal")
        self.log.note(f"chosen: {chosen.kind}")
        self.log.note(f"chosen: done, in {phase}", chosen == DONE)
        self.log.note(f"chosen: a path of its own, in {phase}", met.chosen not in met.options)
        self.log.note(f"refused: a path, in {phase}", met.refused)
        self.log.note(f"option: done is withheld, in {phase}", DONE not in legal)
        self.log.note(f"option: several paths, in {phase}", max(Counter(each[:3] for each in legal).values()) > 1)
        return chosen

    def require(self, condition, fault):
        self.log.require(condition, "options", fault)

    def follows(self, chosen, *kinds):
        """That the log goes on with what was chosen."""
        unit = self.log.next.unit if self.log.next.kind in kinds else None
        self.require(unit == chosen.unit, f"{chosen} was chosen")

    def place(self, units, places):
        """The next unit is the one with the fewest hexes, and of those the largest, and then the first listed."""
        game, unit = self.game, min(units, key=lambda unit: (len(places[unit]), -unit.size))
        hexes = [hex for hex in places[unit] if game.has_room(unit, hex) and not game.holds_enemy(hex, unit.side)]
        self.follows(self.decide(unit.side, "set-up", {Effect("place", unit.name, hex) for hex in hexes}), "place")

    def replace(self, side, left):
        game, zone, back = self.game, self.game.enemy_zone(side), self.game.hexes(side, "rebuild_at")
        units = [unit for unit in game.on_map(side) if unit.lost and unit.supplied and unit.hex not in zone]
        dead = [unit for unit in game.units.values() if unit.side == side and not unit.left]
        units += [unit for unit in dead if any(game.board.entry_cost(unit.mobility, hex) for hex in back)]
        legal = {DONE} | {Effect("replace", unit.name) for unit in units if left}
        self.follows(self.decide(side, "replacements", legal), "wear", "declare")

    def march(self, unit):
        key = unit, self.log.turn
        if key not in self.marches:
            self.marches[key] = March(self.game, unit, entries(self.game, unit) if unit.waiting else [])
        return self.marches[key]

    def moves_of(self, unit, to_take):
        """To come back with nothing taken is to have stayed."""
        march, stay = self.march(unit), (unit.hex, frozenset())
        ends = march.ends(to_take) | ({stay: march.allowance} if unit.hex else {})
        found = {
            Effect(kind, unit.name, *end)
            for end, left in ends.items()
            for kind in ("move", "exit")
            if march.may_end(kind, end[0], left) and (kind, end) != ("move", stay)
        }
        self.log.note("option: a round trip", any(each[:3] == ("move", unit.name, unit.hex) for each in found))
        has_no_place = unit.waiting and not any(each.kind == "move" for each in found)
        return found | ({Effect("wait", unit.name)} if has_no_place else set())

    def move(self, side, unmoved):
        """Those that wait are taken out of `unmoved`."""
        game, to_take = self.game, prizes(self.game, side)

        def effect_of(option):
            if option.kind not in ("move", "exit"):
                return Effect(*option[:3])
            march = self.march(game.units[option.unit])
            left, end = march.follow(option.path), (march.start, *option.path)[-1]
            is_legal = left is not None and end == option.hex and march.may_end(option.kind, end, left)
            return Effect(*option[:3], to_take & set(option.path)) if is_legal else None

        while True:
            legal = {each for unit in unmoved for each in self.moves_of(unit, to_take)}
            must_enter = any(each.kind == "move" and game.units[each.unit].waiting for each in legal)
            chosen = self.decide(side, "movement", legal if must_enter else legal | {DONE}, effect_of)
            if chosen.kind != "wait":
                return self.follows(chosen, "move")
            unmoved.remove(game.units[chosen.unit])

    def declare(self, side, logged):
        """`logged` has the battles in the order in which they are to be fought."""
        declaring, battles, chosen = Declaring(self.game, side), (), None
        while chosen != DONE:
            onward = {Effect("attack", unit.name, hex): each for (unit, hex), each in declaring.onward(battles).items()}
            chosen = self.decide(side, "combat", onward.keys() | ({DONE} if declaring.may_end(battles) else set()))
            battles = onward.get(chosen, battles)
        declared = [(set(hexes), set(units)) for hexes, units in battles]
        self.require(
            declared == [(set(each.hexes), set(each.attackers)) for each in logged], "other battles are logged"
        )

    def lose(self, units):
        chosen = self.decide(units[0].side, "losses", {Effect("lose", unit.name) for unit in units})
        self.follows(chosen, "wear", "eliminated")

    def retreat_effect(self, unit, path):
        """Nothing counts after the unit's last step."""
        game, taken, lost = self.game, set(), 0
        costly = game.uncancelled_zone(unit.side) if game.zones["retreat"] == "loses-step" else ()
        for hex in path:
            if lost < unit.left:
                taken, lost = taken | {hex}, lost + (hex in costly)
        return Effect("retreat", unit.name, path[-1], prizes(game, unit.side) & taken, lost)

    def retreat(self, units, length, awaiting):
        """Those that stand and stay, which the log does not show, are taken out of `units`."""
        while units:
            ways = {unit: paths(self.game, unit, length, awaiting) for unit in units}
            effects = {(u.name, *way): self.retreat_effect(u, way) for u in units for way in ways[u]}
            legal = {*effects.values(), *(Effect("stand", unit.name) for unit in units if not ways[unit])}
            self.log.note("option: which unit retreats first", units[1:])
            self.log.note("option: retreats that lose more or less", len({e[:4] for e in legal}) < len(legal))

            def effect_of(option, effects=effects):
                return effects.get((option.unit, *option.path)) if option.path else Effect(*option[:3])

            chosen = self.decide(units[0].side, "retreat", legal, effect_of)
            if chosen.kind != "stand" or self.game.combat["no_retreat"] != "stays":
                return self.follows(chosen, "retreat", "wear", "eliminated")
            units.remove(self.game.units[chosen.unit])

    def advance(self, side, open_to, must):
        legal = {Effect("advance", unit.name, hex) for unit, hexes in open_to.items() for hex in hexes}
        self.follows(self.decide(side, "advance", legal if must else legal | {DONE}), "advance")

    def end(self):
        self.require(not self.decisions, "there were further decisions")
