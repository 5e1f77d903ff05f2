"""Lists the legal options at each point of a game, and holds them against those that a player was offered.

The rest of the referee calls its methods as it reads the log. An option is compared by its `Effect`.
"""

from collections import Counter, deque, namedtuple

from .arrivals import is_doomed, may_sail, may_wait
from .overruns import overruns
from .paths import march_of, prizes
from .victory import parts

Decision = namedtuple("Decision", "turn side phase options refused chosen control vp units")
"""As a player met it. Its options have a `kind`, a `unit`, a `hex`, a `path` and a `what`."""
Effect = namedtuple("Effect", "kind unit hex taken lost what", defaults=[None, None, frozenset(), 0, None])
DONE = Effect("done")


def plain(option):
    return Effect(*option[:3], what=getattr(option, "what", None))


def shown(game):
    """The units, as a player is shown them."""
    return [(unit.name, unit.hex or "", unit.left) for unit in game.units.values()]


class Options:
    def __init__(self, game, decisions):
        self.game, self.log, self.decisions, self.battle = game, game.log, deque(decisions), None

    def decide(self, side, phase, legal, effect_of=plain):
        """The effect of what was chosen. `effect_of` gives None for an option whose path is illegal."""
        if len(legal) == 1:
            return next(iter(legal))
        self.require(self.decisions, f"a decision among {legal} is missing")
        met, game = self.decisions.popleft(), self.game
        offered = [effect_of(option) for option in met.options]
        self.require(met[:3] == (self.log.turn, side, phase), f"{met[:3]} should be {side}'s {phase}, among {legal}")
        illegal = [option for option, effect in zip(met.options, offered, strict=True) if effect not in legal]
        self.require(set(offered) == legal, f"{illegal} are illegal, and {legal - set(offered)} missing")
        self.require(len(offered) == len(legal), "two have the same effect")
        self.require(not any(map(effect_of, met.refused)), f"{met.refused} was legal")
        points = sum(parts(game).values()) + game.settings.get("handicap", 0)
        self.require((met.control, met.vp) == (game.control, points), "the control or the points are not as shown")
        self.require(met.units in (None, shown(game)), f"the units are not as shown, but {shown(game)}")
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

    def activate(self, side, names):
        chosen = self.decide(side, "activation", {Effect("activate", what=name) for name in names})
        self.require(self.log.at("declare", what=f"activated: {chosen.what}"), f"{chosen} was chosen")

    def replace(self, side, places):
        legal = {DONE} | {Effect("replace", unit.name, hex) for unit in places for hex in places[unit]}
        is_rebuilt = self.log.at("declare", what="rebuilt")
        self.follows(self.decide(side, "replacements", legal), "declare" if is_rebuilt else "wear")

    def moves_of(self, unit, march, to_take):
        """To come back with nothing taken is to have stayed."""
        found = {
            Effect(kind, unit.name, at.hex, taken)
            for at, taken in [(march.start, frozenset()), *march.ends(to_take)]
            for kind in ("move", "exit")
            if march.may_end(kind, at)
        } - {Effect("move", unit.name, unit.hex)}
        self.log.note("option: a round trip", any(each[:3] == ("move", unit.name, unit.hex) for each in found))
        if unit.waiting and not any(each.kind == "move" for each in found):
            found.add(Effect("wait", unit.name))
        return found | ({Effect("sail", unit.name, unit.hex)} if may_sail(self.game, unit) else set())

    def move(self, side, free):
        """Returns the kind of what was chosen. Those that wait are taken out of `free`, unless that is their end."""
        game, to_take, battles = self.game, prizes(self.game, side), overruns(self.game, side)
        marches = {unit.name: march_of(game, unit) for unit in free}

        def effect_of(option):
            if option.kind not in ("move", "exit"):
                return plain(option)
            at = option.unit in marches and marches[option.unit].follow(option.path)
            is_legal = at and at.hex == option.hex and marches[option.unit].may_end(option.kind, at)
            return Effect(*option[:3], to_take & set(option.path)) if is_legal else None

        legal = {each for unit in free for each in self.moves_of(unit, marches[unit.name], to_take)}
        legal |= {Effect("overrun", unit.name, hex) for unit, hex in battles}
        due = {unit.name for unit in free if unit.waiting and not may_wait(game, unit)}
        must_enter = any(each.unit in due and (each.kind == "move" or game.units[each.unit].drops) for each in legal)
        chosen = self.decide(side, "movement", legal if must_enter else legal | {DONE}, effect_of)
        unit = game.units.get(chosen.unit)
        self.battle = battles.get((unit, chosen.hex))
        if chosen.kind == "wait" and not is_doomed(game, unit):
            free.remove(unit)
            return self.move(side, free)
        if chosen.kind not in ("overrun", "done"):
            self.follows(chosen, {"sail": "declare", "wait": "eliminated"}.get(chosen.kind, "move"))
        return chosen.kind

    def overrun(self):
        """The battle of the one that was just chosen."""
        return self.battle

    def demolish(self, side, hexside, is_tried):
        chosen = self.decide(side, "demolition", {DONE, Effect("demolish", hex=hexside[0], what=hexside[1])})
        self.require((chosen != DONE) == is_tried, f"{chosen} was chosen")

    def commit(self, declaring, battles, stores):
        """One decision of the declarations. Returns what was chosen, and the battles after it."""
        onward = {Effect("attack", unit.name, hex): each for (unit, hex), each in declaring.onward(battles).items()}
        legal = onward.keys() | {Effect("spend", store.name) for store in stores if not battles}
        chosen = self.decide(declaring.side, "combat", legal | ({DONE} if declaring.may_end(battles) else set()))
        return chosen, onward.get(chosen, battles)

    def spend(self, declaring, stores, logged):
        self.require(self.commit(declaring, (), stores)[0] == Effect("spend", logged.name), "it was not spent")

    def declare(self, declaring, logged, stores):
        """`logged` has the battles in the order in which they were declared."""
        battles, chosen = (), None
        while chosen != DONE:
            chosen, battles = self.commit(declaring, battles, stores)
            self.require(chosen.kind != "spend", f"{chosen} was chosen")
        ours, theirs = ([[set(part) for part in battle] for battle in each] for each in (battles, logged))
        self.require(ours == theirs, "other battles are logged")

    def order(self, side, battles, logged):
        chosen = self.decide(side, "order", {Effect("fight", hex=each.hexes[0]) for each in battles})
        self.require(chosen.hex == logged.hexes[0], f"{chosen} was chosen")

    def support(self, side, guns, pools):
        legal = {
            DONE,
            *(Effect("support", gun.name) for gun in guns),
            *(Effect("support", what=name) for name in pools),
        }
        chosen, event = self.decide(side, "support", legal), self.log.next
        logged = (event.unit or event.what) if self.log.at("support", side=side) else None
        self.require((chosen.unit or chosen.what) == logged, f"{chosen} was chosen")

    def lower(self, side):
        chosen = self.decide(side, "odds", {DONE, Effect("lower")})
        self.require((chosen != DONE) == self.log.at("declare", what="lowered"), f"{chosen} was chosen")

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

    def retreat(self, side, ways, shortest):
        """Returns the unit that was chosen."""
        effects = {(unit.name, *way): self.retreat_effect(unit, way) for unit in ways for way in ways[unit]}
        legal = {
            *effects.values(),
            *(Effect("stand", unit.name) for unit in ways if not (ways[unit] and shortest[unit])),
        }
        self.log.note("option: which unit retreats first", len(ways) > 1)
        self.log.note("option: retreats that lose more or less", len({each[:4] for each in legal}) < len(legal))
        chosen = self.decide(
            side, "retreat", legal, lambda it: effects.get((it.unit, *it.path)) if it.path else plain(it)
        )
        self.require((chosen.kind == "retreat") == self.log.at("retreat", unit=chosen.unit), f"{chosen} was chosen")
        return self.game.units[chosen.unit]

    def advance(self, side, ways, must):
        legal = {Effect("advance", unit.name, way[-1]) for unit in ways for way in ways[unit]}
        chosen = self.decide(side, "advance", legal if must else legal | {DONE})
        logged = self.log.next.unit if self.log.at("advance", side=side) else None
        self.require(chosen.unit == logged, f"{chosen} was chosen")

    def end(self):
        self.require(not self.decisions, "there were further decisions")
