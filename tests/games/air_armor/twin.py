"""Air & Armor's combat, die by die, from the rulebook and the rulings. It shares no code with the package."""

from collections import defaultdict
from fractions import Fraction
from math import floor
from typing import NamedTuple

DIE = range(1, 11)
TENTH, HALF = Fraction(1, 10), Fraction(1, 2)
CLOSE = ("heavy-woods", "town", "city")
INFANTRY = ("mech", "motorized", "leg")
FOOT = (*INFANTRY, "engineer")
GUNS = ("artillery", "towed", "rocket")
UNARMED = ("hq", "rocket")
FLYING = ("helicopter", "air")


class Keys(dict):
    """A unit or the options, where a key that is left out reads as None."""

    __getattr__ = dict.get


class State(NamedTuple):
    steps: tuple  # of the attackers, and then the defenders
    flown: frozenset = frozenset()  # each aircraft, the hexes that it entered, and whether it got through
    call: str = "full"
    may_react: bool = True
    jammer_lost: bool = False
    first: bool = False
    reacted: bool = False
    retreats: bool = False
    hits: int = 0
    advanced: bool = False
    over: bool = False


def then(chances, step, *more):
    after = defaultdict(Fraction)
    for state, chance in chances.items():
        for new, share in step(state, *more):
            after[new] += chance * share
    return after


def less(state, index, lost=1):
    return state._replace(steps=tuple(n - lost * (i == index) for i, n in enumerate(state.steps)))


class Twin:
    def __init__(self, attackers, defenders, options, chart):
        self.units = [Keys(unit) for unit in attackers + defenders]
        self.o, self.chart = Keys(options), chart
        self.terrain = self.o.terrain or "clear"
        self.ours = list(range(len(attackers)))
        self.theirs = list(range(len(attackers), len(self.units)))
        self.force = [i for i in self.ours if not self.units[i].role and self.units[i].kind not in GUNS + FLYING]
        self.start = State(tuple(unit.steps for unit in self.units))

    # Who is where

    def having(self, side, role):
        return [i for i in side if self.units[i].role == role]

    def holders(self, s):
        there = self.having(self.theirs, None) + (self.having(self.theirs, "reacting") if s.reacted else [])
        return sorted(i for i in there if s.steps[i])

    def masked(self, s, i):
        """14.4.1: the mask lifts once those in front are gone."""
        if i in self.having(self.theirs, None):
            return bool(self.units[i].masked) and any(not self.units[j].masked for j in self.holders(s))
        return bool(self.units[i].masked)

    def armed(self, s, i):
        return s.steps[i] > 0 and self.units[i].kind not in UNARMED and not self.masked(s, i)

    def arrived(self, s, i):
        return s.steps[i] > 0 and (self.units[i].kind not in FLYING or any(f[0] == i and f[2] for f in s.flown))

    def own_hex(self, i):
        unit = self.units[i]
        return Keys(terrain=unit.terrain or "clear", smoke=unit.smoke, mined=unit.mined)

    def objective(self):
        return Keys(terrain=self.terrain, smoke=self.o.smoke, mined=self.o.mines, gas=self.o.gas)

    # 18.2

    def strength(self, s, i, here, there, **how):
        unit, how = self.units[i], Keys(how)
        halved, doubled = [], [how.duck, how.in_the_open and there.terrain == "clear", how.point_blank]
        if unit.kind in FLYING:
            halved += [there.terrain in CLOSE and not how.hunting, there.smoke and not unit.thermal]
        elif how.indirect:
            halved += [there.smoke, here.mined, unit.gassed, how.unobserved]
        else:
            halved += [unit.kind in GUNS, unit.kind not in FOOT and (here.terrain in CLOSE or there.terrain in CLOSE)]
            halved += [(here.smoke or there.smoke) and not unit.thermal, unit.disrupted, here.mined]
            halved += [here.gas or unit.gassed, how.upslope, how.river and not how.duck]
            doubled += [self.o.night and unit.thermal, how.objective and here.terrain in CLOSE and unit.kind in FOOT]
        factor = HALF ** sum(map(bool, halved)) * 2 ** sum(map(bool, doubled))
        return (unit.attack or 0) * s.steps[i] * min(factor, 2)

    def rolls(self, strengths):
        for die in DIE:
            yield max(0, floor(sum(strengths)) // 2 + self.chart["combat"][die - 1])

    # 18.3, 18.4 and 23.2

    def defense(self, i, terrain, offensive):
        unit = self.units[i]
        cover = 0 if terrain == "clear" else 1
        if offensive and cover and unit.kind in FOOT:
            cover = self.chart[terrain.replace("-", "_")][unit.kind]
        return unit.defense + cover + (2 if offensive and self.o.improved else 0)

    def absorb(self, s, hits, targets, terrain, offensive=False, strike=False, retreat=False):
        worth = {i: self.defense(i, terrain, offensive) for i in targets if s.steps[i]}
        attack = {i: self.units[i].attack or 0 for i in worth}
        if strike:
            queue = sorted(worth, key=lambda i: (worth[i], -attack[i]))
        else:
            queue = sorted(worth, key=lambda i: (offensive and self.masked(s, i), -worth[i], -attack[i]))
        if retreat:
            cover = min(worth, key=lambda i: (-worth[i], attack[i]))
            hits -= worth[cover]
            queue = [cover] + [i for i in queue if i != cover]
        for i in queue:
            while s.steps[i] and hits >= worth[i]:
                s, hits = less(s, i), hits - worth[i]
            if s.steps[i]:
                break
        return s

    def other_fire(self, s, strengths, targets, terrain):
        if not strengths or not any(s.steps[i] for i in targets):
            return [(s, 1)]
        return [(self.absorb(s, hits, targets, terrain), TENTH) for hits in self.rolls(strengths)]

    def hold_or_retreat(self, s, hits):
        there = self.holders(s)
        held = self.absorb(s, hits, there, self.terrain, offensive=True)
        if s.reacted or any(self.units[i].disrupted or self.units[i].masked for i in there):
            return held
        fled = self.absorb(s, hits, there, self.terrain, offensive=True, retreat=True)
        saves = sum(fled.steps) > sum(held.steps)
        wants = {"save": saves, "survive": saves and not self.holders(held), "always": True}.get(self.o.retreat)
        return fled._replace(retreats=bool(self.holders(fled))) if wants else held

    # 27

    def flak(self, s, i, strength, going_home):
        """Each state after one roll, with whether the flight is aborted."""
        unit = self.units[i]
        either, both = self.chart["anti_aircraft"]
        for die in DIE:
            roll = die + strength
            if roll < either or (roll < both and going_home):
                yield (s, False), TENTH
            elif roll < both and unit.cautious:
                yield (s, True), TENTH
            else:
                for check in DIE:
                    yield (less(s, i) if check >= unit.defense else s, roll >= both), TENTH * TENTH

    def path(self, i):
        unit = self.units[i]
        if unit.sam is not None:
            return [unit.sam - 2 * bool(unit.stand_off)]
        return [int(n) for n in unit.flak.split(",")] if unit.flak else []

    def fly_in(self, s, i, entered=0):
        if entered == len(self.path(i)):
            return [(s._replace(flown=s.flown | {(i, entered, True)}), 1)]

        def onward(rolled):
            new, aborted = rolled
            if aborted or not new.steps[i]:
                return [(new._replace(flown=new.flown | {(i, entered + 1, False)}), 1)]
            return self.fly_in(new, i, entered + 1)

        return then(then({s: 1}, self.flak, i, self.path(i)[entered], False), onward).items()

    def fly_home(self, s):
        def enter(s, i, strength):
            return [(new, p) for (new, _), p in self.flak(s, i, strength, True)] if s.steps[i] else [(s, 1)]

        chances = {s._replace(flown=frozenset()): 1}
        for i, entered, _ in s.flown:
            for strength in reversed(self.path(i)[:entered][:-1]):
                chances = then(chances, enter, i, strength)
        return chances.items()

    def call_aircraft(self, s, side):
        flyers = [i for i in side if self.units[i].kind in FLYING]
        if not flyers or (side is self.theirs and s.call != "full"):
            return [(s, 1)]
        return self.fly_in(s, flyers[0])

    # 37.5

    def mines(self, s, movers, enemy_zone, engineer_there=False):
        def roll(s, i, bonus):
            return [(less(s, i) if die + bonus - enemy_zone <= self.chart["mines"] else s, TENTH) for die in DIE]

        def each_step(s, group, bonus):
            chances = {s: 1}
            for i in group:
                for _ in range(s.steps[i]):
                    chances = then(chances, roll, i, bonus)
            return chances.items()

        engineers = [i for i in movers if self.units[i].kind == "engineer"]
        others = [i for i in movers if i not in engineers]
        chances = dict(each_step(s, engineers, 1))
        return then(chances, lambda s: each_step(s, others, engineer_there or any(s.steps[i] for i in engineers)))

    # 13.3, 13.4

    def jam(self, s):
        if not self.o.jam:
            return [(s, 1)]
        drm, nato = self.chart["jamming_modifiers"], self.o.attacker == "nato"
        total = drm["nato_hasty_attack"] * (nato and self.o.operation == "hasty") - 2 * bool(self.o.improved)
        total += drm["close_terrain"] * (self.terrain in CLOSE) + drm["out_of_command"] * bool(self.o.out_of_command)
        total += drm["nato_in_town"] * (not nato and self.terrain in ("town", "city"))
        found = [(s._replace(jammer_lost=True), 2 * TENTH)]
        for die in DIE[2:]:
            has = {effect: low <= die + total <= high for effect, (low, high) in self.chart["jamming"].items()}
            call = "none" if has["no_fire_call"] else "one gun" if has["one_gun"] else "full"
            found.append((s._replace(call=call, may_react=not has["no_reaction"]), TENTH))
        return found

    def counterattack(self, s):
        return [(s._replace(first=bool(self.o.counterattack) and die >= 5), TENTH) for die in DIE]

    def react(self, s):
        there = self.holders(s)
        allowed = s.may_react and there and not s.retreats and not any(self.masked(s, i) for i in there)
        return [(s._replace(reacted=bool(allowed and self.having(self.theirs, "reacting"))), 1)]

    def defensive_fire(self, s, number):
        targets = [i for i in self.force if (self.units[i].hex or 1) == number]
        first, there = self.units[targets[0]], self.own_hex(targets[0])
        default = self.units[self.force[0]].hex or 1
        aimed = [i for i in self.theirs if (self.units[i].target or default) == number]
        flank = self.having(self.theirs, "flank")
        strengths = []
        for i in aimed:
            unit = self.units[i]
            if i in self.holders(s) and self.armed(s, i):
                across = {"upslope": first.downslope, "river": first.river, "objective": True}
                strengths.append(self.strength(s, i, self.objective(), there, **across))
            elif i in flank and self.armed(s, i):
                strengths.append(self.strength(s, i, self.own_hex(i), there, upslope=unit.upslope, river=unit.river))
        called = self.having(self.theirs, "support")
        guns = [i for i in called if self.units[i].kind in GUNS]
        called = {"full": called, "one gun": guns[:1], "none": []}[s.call]
        if self.holders(s) or any(not self.units[i].masked for i in flank if i in aimed):  # an observer
            for i in called:
                if i in aimed and self.arrived(s, i):
                    how = {"indirect": True, "hunting": self.units[i].hunting}
                    strengths.append(self.strength(s, i, self.own_hex(i), there, **how))
        return self.other_fire(s, strengths, targets, there.terrain)

    def defend(self, s):
        chances = then(then({s: 1}, self.react), self.call_aircraft, self.theirs)
        for number in sorted({self.units[i].hex or 1 for i in self.force}):
            chances = then(chances, self.defensive_fire, number)
        return chances.items()

    def offensive_fire(self, s):
        support = [i for i in self.ours if self.units[i].kind in GUNS + FLYING and self.units[i].role != "blocking"]
        support = [i for i in support if self.arrived(s, i)]
        firers = [i for i in self.force if self.armed(s, i)]
        blind = self.o.operation and not firers and not any(self.units[i].kind in FLYING for i in support)
        strengths = []
        for i in firers + support:
            unit = self.units[i]
            how = {"upslope": unit.upslope, "river": unit.river, "hunting": unit.hunting}
            how |= {"indirect": unit.kind in GUNS, "unobserved": blind}
            strengths.append(self.strength(s, i, self.own_hex(i), self.objective(), **how))
        if not strengths:
            return [(s, 1)]
        keep = not self.o.operation
        return [(self.hold_or_retreat(s._replace(hits=hits * keep), hits), TENTH) for hits in self.rolls(strengths)]

    def attack(self, s):
        return then(then({s: 1}, self.call_aircraft, self.ours), self.offensive_fire).items()

    def exchange(self, s):
        one, other = (self.attack, self.defend) if s.first else (self.defend, self.attack)
        return then(then({s: 1}, one), other).items()

    def retreat_fire(self, s):
        there, strengths = Keys(terrain=self.o.retreat_terrain or "clear"), []
        for i in self.ours:
            unit, how = self.units[i], {"in_the_open": True, "duck": self.units[i].sitting_duck}
            if unit.kind == "helicopter":
                fires = (unit.covers or unit.hunting) and self.arrived(s, i)
            else:
                fires = (unit.covers or unit.role == "blocking") and self.armed(s, i) and there.terrain not in CLOSE
            if unit.role == "blocking":
                how |= {"upslope": unit.upslope, "river": unit.river}
            if fires:
                strengths.append(self.strength(s, i, self.own_hex(i), there, **how))
        return self.other_fire(s, strengths, self.holders(s), there.terrain)

    def retreat(self, s):
        if not s.retreats:
            return [(s, 1)]
        zone = self.terrain not in CLOSE and any(s.steps[i] for i in self.force)
        zone = zone or any(self.units[i].hunting and self.arrived(s, i) for i in self.ours)
        chances = self.mines(s, self.holders(s), zone) if self.o.mines else {s: 1}
        return then(chances, self.retreat_fire).items()

    def advance(self, s):
        if self.o.obstacle or (self.holders(s) and not s.retreats):
            return [(s, 1)]
        units = self.units
        movers = [i for i in self.force if not units[i].stays and (units[i].bridge or not units[i].river)]
        chances, hunters = {s: 1}, [i for i in self.theirs if units[i].hunting and self.arrived(s, i)]
        for number in sorted({units[i].hex or 1 for i in movers if units[i].mined}):
            stack = [i for i in self.force if (units[i].hex or 1) == number]
            default = units[self.force[0]].hex or 1
            beside = [i for i in self.having(self.theirs, "flank") if (units[i].target or default) == number]
            zone = self.own_hex(stack[0]).terrain not in CLOSE and any(units[i].kind not in UNARMED for i in beside)
            zone = zone or any((units[i].target or default) == number for i in hunters)
            stayer = any(units[i].kind == "engineer" and s.steps[i] and i not in movers for i in stack)
            leaving = [i for i in stack if i in movers]
            chances = then(chances, lambda s, *how: self.mines(s, *how).items(), leaving, zone, stayer)
        if self.o.mines:
            zone = bool(hunters) or (self.terrain not in CLOSE and any(self.armed(s, i) for i in self.holders(s)))
            chances = then(chances, lambda s: self.mines(s, movers, zone).items())
        return [(s._replace(advanced=any(s.steps[i] for i in movers)), p) for s, p in chances.items()]

    # 42, 43

    def defender_at_point_blank(self, s):
        here, strengths = self.objective(), []
        for i in self.holders(s):
            doubled = self.o.operation == "overrun" and (self.units[i].kind not in GUNS or self.chart["guns_doubled"])
            if self.armed(s, i) and not s.over:
                strengths.append(self.strength(s, i, here, here, objective=True, point_blank=doubled))
        return self.other_fire(s, strengths, self.force, self.terrain)

    def attacker_at_point_blank(self, s):
        here = self.objective()
        strengths = [self.strength(s, i, here, here, point_blank=True) for i in self.force if s.steps[i]]
        if s.over or not strengths:
            return [(s, 1)]
        return [
            (self.absorb(s, n, self.holders(s), self.terrain, offensive=True), TENTH) for n in self.rolls(strengths)
        ]

    def fight_or_flight(self, s):
        ours, theirs = sum(s.steps[i] for i in self.force), sum(s.steps[i] for i in self.holders(s))
        if s.over or not theirs or ours <= (self.o.withdraw_at or 0):
            return [(s._replace(over=True), 1)]
        leaves = theirs <= (self.o.defender_withdraws_at or 0)
        return [(s._replace(over=leaves, retreats=leaves), 1)]

    def point_blank(self):
        chances = {self.start: Fraction(1)}
        if self.o.operation == "overrun" and not self.o.adjacent:
            chances = then(chances, self.defensive_fire, self.units[self.force[0]].hex or 1)
        for _ in range(self.o.rounds or 5):
            for step in (self.defender_at_point_blank, self.attacker_at_point_blank, self.fight_or_flight):
                chances = then(chances, step)
        return then(chances, lambda s: [(s._replace(advanced=any(s.steps[i] for i in self.force)), 1)])

    # One fire

    def one_fire(self, s):
        fire, strengths = self.o.fire, []
        for i in self.ours:
            unit = self.units[i]
            how = {key: unit[key] for key in ("upslope", "river", "objective", "hunting") if key in unit}
            how |= {"duck": unit.sitting_duck, "in_the_open": fire in ("infiltration", "retreat")}
            indirect = unit.kind in GUNS and (fire == "strike" or unit.role == "support")
            if self.arrived(s, i) and (indirect or self.armed(s, i)):
                strengths.append(self.strength(s, i, self.own_hex(i), self.objective(), indirect=indirect, **how))
        if not strengths:
            return [(s, 1)]
        strike = fire == "strike"
        return [
            (self.absorb(s._replace(hits=hits), hits, self.theirs, self.terrain, strike, strike), TENTH)
            for hits in self.rolls(strengths)
        ]

    def outcome(self, s):
        lost = [sum(self.units[i].steps - s.steps[i] for i in side) for side in (self.ours, self.theirs)]
        clears = s.retreats or not self.holders(s)
        if self.o.operation:
            return [((*lost, s.retreats, clears, clears and s.advanced, s.reacted, s.jammer_lost), 1)]
        shaken = [
            i for i in self.holders(s) if self.defense(i, self.terrain, True) <= s.hits or self.units[i].disrupted
        ]
        return [((s.hits, *lost, len(shaken) * (self.o.fire == "strike"), s.retreats, clears), 1)]

    def odds(self):
        chances = {self.start: Fraction(1)}
        if self.o.operation in ("overrun", "close-attack"):
            chances, steps = self.point_blank(), []
        elif self.o.operation:
            steps = [self.jam, self.counterattack, self.exchange, self.retreat, self.advance]
        elif self.o.fire == "offensive":
            steps = [self.attack]
        else:
            steps = [lambda s: self.call_aircraft(s, self.ours), self.one_fire]
        for step in [*steps, self.fly_home, self.outcome]:
            chances = then(chances, step)
        return dict(chances)
