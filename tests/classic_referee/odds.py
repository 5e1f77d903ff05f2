"""A battle's strengths, shift and modifier."""

from math import inf

from .board import exact
from .chart import Reading
from .effects import given
from .fire import reaches
from .stores import is_fed

OF_COMBAT = {"attack", "defense", "shift", "drm", "heading"}


def crossings(game):
    """The kinds of hexside that bear on combat, from none at all to the most defensible."""
    named = {"river", *game.legend.get("situations", ())}
    named.update(name for terms in game.part("effects").values() for name in terms.get("across", ()))
    return [None, *(name for name, terms in game.board.hexsides.items() if name in named or terms.keys() & OF_COMBAT)]


class Battle:
    """`attackers` are in contact, and `guns` bombard. A trial asks only whether a unit has any strength."""

    def __init__(self, game, side, hexes, attackers, guns=(), is_trial=False):
        self.game, self.side, self.hexes, self.is_trial = game, side, list(hexes), is_trial
        self.terrain = max((game.board.terrain[hex] for hex in hexes), key=list(game.board.kinds).index)
        self.ground, self.order = game.board.kinds[self.terrain], crossings(game)
        self.points, self.protectors, self.highest, self.is_overrun, self.is_fed = [], [], inf, False, False
        self.retreated, self.trails, self.displaced = set(), {}, set()
        self.muster(attackers, guns)
        self.is_surrounded = not is_trial and not self.has_a_way_out()  # as it is declared
        self.unfed = {unit for unit in self.attackers + self.guns if not is_fed(game, unit)}  # likewise

    def muster(self, attackers, guns):
        self.attackers, self.guns, enemy = list(attackers), list(guns), self.game.enemy(self.side)
        self.defenders = [unit for hex in self.hexes for unit in self.game.fighters(hex, enemy)]
        self.origins = {unit.hex for unit in attackers}
        self.crossing = min(map(self.crossing_of, attackers), key=self.order.index, default=None)
        self.hexside = self.game.board.hexsides.get(self.crossing, {})

    def has_a_way_out(self):
        game, side = self.game, self.game.enemy(self.side)
        closed = game.uncancelled_zone(side) | {unit.hex for unit in game.on_map(self.side)}
        return any(
            hex not in closed and game.could_step(unit, unit.hex, hex)
            for unit in self.defenders
            for hex in game.board.grid.around[unit.hex]
        )

    def crossing_of(self, unit):
        lying = (self.game.board.kinds_on(unit.hex, hex) for hex in self.hexes)
        return self.order[min(max(i for i, name in enumerate(self.order) if name in {None, *kinds}) for kinds in lying)]

    @property
    def situations(self):
        holds = {self.terrain: True, self.crossing: True, "surrounded": self.is_surrounded}
        holds |= {"bombardment": not self.origins, "overrun": self.is_overrun}
        return {name: each for name, each in self.game.legend.get("situations", {}).items() if holds.get(name)}

    def of_situations(self, key):
        return sum(each.get(key, 0) for each in self.situations.values())

    def of_points(self, key, is_defending):
        pools = (self.game.part("pools")[name] for name in self.points)
        return sum(terms.get(key, 0) for terms in pools if (terms["side"] != self.side) == is_defending)

    def strength(self, unit, what, multipliers, factors):
        states = [self.game.legend["states"][name].get(what, 1) for name in self.game.states(unit)]
        self.game.log.note(f"{what} in a state", any(each != 1 for each in states))
        effects = given(self.game, [unit], what, self)
        return self.game.multiplied(unit, what, unit.factors(factors), [*multipliers, *states, *effects])

    def is_unfed(self, unit):
        return unit in self.unfed and not self.is_fed

    def attack_of(self, unit):
        hexside = {} if unit in self.guns else self.game.board.hexsides.get(self.crossing_of(unit), {})
        multipliers = [exact(self.ground.get("attack", 1), unit.mobility), hexside.get("attack", 1)]
        multipliers += [self.game.stores["unfed_attack"]] * self.is_unfed(unit)
        return self.strength(unit, "attack", multipliers, "barrage" if unit in self.guns else "attack")

    def defense_of(self, unit):
        multipliers = [self.game.board.ground(unit.hex).get("defense", 1), self.hexside.get("defense", 1)]
        return self.strength(unit, "defense", multipliers, "defense")

    def totals(self):
        attack = sum(self.attack_of(unit) for unit in self.attackers + self.guns if unit.hex)
        defense = sum(self.defense_of(unit) for unit in self.defenders if unit.hex)
        protection = sum(gun.factors("protective_fire") for gun in self.protectors)
        return attack + self.of_points("attack", False), defense + protection + self.of_points("defense", True)

    def return_fire(self):
        return sum(self.strength(unit, "defense", [], "defense") for unit in self.defenders if unit.hex)

    def modifier(self, key):
        """The `shift` or `drm`, without the legend's own."""
        game, against = self.game, f"{key}_against"
        effects = given(game, self.attackers + self.guns, key, self) + given(game, self.defenders, against, self)
        own = game.overruns.get(key, 0) if self.is_overrun else 0
        points = self.of_points(key, False) + self.of_points(against, True)
        return sum(
            [self.ground.get(key, 0), self.hexside.get(key, 0), *game.of_events(self.side, key), *effects, own, points]
        )

    def heading(self):
        """The terrain's or the crossing's, whichever asks for the higher odds."""
        headings = self.game.table["headings"]
        names = [self.ground.get("heading", self.terrain), self.hexside.get("heading")]
        return max((name for name in names if name in headings), key=headings.get, default="")

    def reading(self):
        """To go down to a lower column is to be shifted there."""
        totals, shift = self.totals(), self.modifier("shift") + self.of_situations("shift")
        reading, highest = Reading(self.game, self.heading(), *totals, shift), self.highest
        if self.game.stores["unfed_column"] and any(self.is_unfed(u) for u in self.attackers + self.guns if u.hex):
            highest = min(highest, reading.labelled(self.game.stores["unfed_column"]))
            self.game.log.note("unfed: a lower column", reading.place > highest)
        while reading.place > highest and not reading.is_fixed:
            reading = Reading(self.game, self.heading(), *totals, shift := shift - 1)
        return reading


def can_attack(game, unit, hex, if_fed=False):
    """In contact."""
    if hex not in game.board.grid.around[unit.hex] or not game.fighters(hex, game.enemy(unit.side)):
        return False
    trial, is_open = Battle(game, unit.side, [hex], [unit], is_trial=True), game.could_step(unit, unit.hex, hex)
    trial.is_fed = if_fed
    return game.board.lets("attacks", unit.hex, hex, game.combat["anywhere"] or is_open) and trial.attack_of(unit) > 0


def can_bombard(game, gun, hex):
    return (
        reaches(game, gun, hex)
        and (game.fire["in_zone"] or gun.hex not in game.enemy_zone(gun.side))
        and Battle(game, gun.side, [hex], [], [gun], is_trial=True).attack_of(gun) > 0
    )
