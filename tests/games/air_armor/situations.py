"""Seeded legal situations: attackers, defenders and options."""

import random

from tests.games.air_armor.twin import CLOSE, FOOT, GUNS

TERRAINS = ("clear", "clear", "light-woods", *CLOSE)
OPEN = ("clear", "light-woods")
FIRES = ("offensive", "defensive", "infiltration", "retreat", "strike")
OPERATIONS = ("hasty", "assault", "overrun", "close-attack")


class Dealer(random.Random):
    def flags(self, chance, *names):
        return {name: True for name in names if self.random() < chance}

    def some(self, low, high, make):
        return [make() for _ in range(self.randint(low, high))]

    def unit(self, *kinds, most=2, **keys):
        kind = self.choice(kinds)
        unit = {
            "kind": kind,
            "attack": self.randint(1, 9),
            "defense": self.randint(2, 7),
            "steps": self.randint(1, most),
        }
        if kind == "hq":
            unit |= {"attack": 0, "steps": 1}
        if kind in ("armor", "mech"):
            unit |= self.flags(0.25, "thermal")
        return unit | keys | ({} if kind in ("air", "helicopter") else self.flags(0.1, "gassed"))

    def place(self, *more):
        terrain = self.choice(TERRAINS)
        return {"terrain": terrain} | self.flags(0.2, "smoke", *more, *["mined"] * (terrain not in ("town", "city")))

    def gun(self, *kinds, **keys):
        return self.unit(*kinds or GUNS[:2], most=3, **keys) | self.flags(0.15, "mined")

    def helicopter(self, options, **keys):
        path = ",".join(str(self.randint(0, 4)) for _ in range(self.randint(0, 3)))
        unit = self.unit("helicopter", **keys) | self.flags(0.3, "cautious", "hunting", "thermal")
        return unit | ({"flak": path} if path else {}) | ({"thermal": True} if options.get("night") else {})

    def holders(self, masks=True):
        units = [self.unit("armor", *FOOT, most=3), *self.some(0, 1, lambda: self.unit("armor", *FOOT, most=1))]
        units += self.some(0, 1, lambda: self.unit("hq", "engineer", *GUNS))
        if masks and len(units) > 1:
            units[-1] |= self.flags(0.25, "masked")
        return [unit | self.flags(0.08, "disrupted") for unit in units]

    def firer(self, *kinds):
        return self.unit(*kinds, most=3) | self.place("upslope", "river")

    def fire(self, fire, options):
        options |= {"fire": fire} | self.flags(0.25, "smoke", "night")
        if fire in ("offensive", "strike"):
            options |= self.flags(0.3, "improved")
        if fire == "strike":
            return self.strikers(options), self.holders()
        if fire == "offensive":
            options["retreat"] = self.choice(("hold", "save", "survive", "always"))
            firers = self.some(1, 2, lambda: self.firer("armor", *FOOT))
            return firers + self.some(0, 2, self.gun) + self.some(
                0, 1, lambda: self.helicopter(options)
            ), self.holders()
        firers = self.some(1, 3, lambda: self.firer("armor", *FOOT, *GUNS[:2]))
        firers = [unit | self.flags(0.2, "disrupted") for unit in firers]
        if fire == "defensive":
            firers[0] |= self.flags(0.6, "objective")
            firers += self.some(0, 1, lambda: self.gun(role="support"))
            firers += self.some(0, 1, lambda: self.helicopter(options))
        else:
            options["terrain"] = self.choice(OPEN)
            firers = [unit | self.flags(0.3, "sitting_duck") for unit in firers]
        return firers, self.some(1, 2, lambda: self.unit("armor", *FOOT))

    def strikers(self, options):
        if self.random() < 0.5:
            return self.some(1, 2, lambda: self.gun(*GUNS)) + self.some(0, 1, lambda: self.helicopter(options))
        options.pop("night", None)
        high = {"sam": self.randint(0, 6)} | self.flags(0.5, "stand_off")
        profile = high if self.random() < 0.6 else {"flak": str(self.randint(0, 6))}
        return [self.unit("air", most=3) | profile | self.flags(0.3, "cautious")]

    def stacks(self, kinds, hexes, options):
        units = []
        for number in range(1, hexes + 1):
            place = self.place("river", self.choice(("upslope", "downslope"))) | {"hex": number}
            place |= self.flags(0.5, "covers", *["bridge"] * ("river" in place))
            place |= self.flags(0.3 * ("covers" in place and options["terrain"] in OPEN), "sitting_duck")
            stack = [self.unit(*kinds, most=3), *self.some(0, 1, lambda: self.unit("engineer", *kinds, most=1))]
            units += [unit | place | self.flags(0.12, "stays") for unit in stack]
        return units

    def battle(self, options):
        assault, nato, hexes = options["operation"] == "assault", options["attacker"] == "nato", self.randint(1, 2)
        options |= self.flags(0.2, "improved", "smoke", "gas", "night") | self.flags(0.08, "obstacle")
        options |= self.flags(0.35 * (options["terrain"] not in ("town", "city")), "mines") | self.flags(0.5, "jam")
        options |= self.flags(0.3 * ("jam" in options), "out_of_command")
        options |= self.flags(0.6 * (nato and not assault), "counterattack")
        options["retreat"] = self.choice(("hold", "save", "survive", "always", "always"))
        if options["retreat"] != "hold":
            options["retreat_terrain"] = self.choice(TERRAINS)
        attackers = self.stacks(("armor", "mech", *("motorized", "leg") * assault), hexes, options)
        if nato and not assault:
            attackers[0]["steps"] = min(attackers[0]["steps"], 2)
        attackers += self.some(0, 1 + assault, self.gun)
        attackers += self.some(0, assault, lambda: self.helicopter(options) | self.flags(0.5, "covers"))
        if options["retreat"] != "hold" and self.random() < 0.3:
            attackers.append(self.firer("armor", "mech", "towed") | {"role": "blocking"} | self.flags(0.2, "disrupted"))
        defenders = self.holders()
        stacked = sum(unit["steps"] for unit in defenders if unit["kind"] in ("armor", *FOOT[:3]))
        if stacked < 4 and self.random() < 0.4 and not any("masked" in unit for unit in defenders):
            defenders.append(self.unit("armor", "mech", most=1, role="reacting"))
        defenders += self.some(0, 1, lambda: self.firer("armor", "mech", "artillery") | {"role": "flank"})
        defenders += self.some(0, 1 + (assault and not nato), lambda: self.gun(role="support"))
        if assault and not nato and self.random() < 0.4:
            defenders.append(self.helicopter(options, role="support"))
        return attackers, [unit | ({"target": 2} if hexes == 2 and self.random() < 0.4 else {}) for unit in defenders]

    def point_blank(self, options):
        options |= self.flags(0.25, "improved", "smoke", "gas", "night") | {"rounds": self.choice((1, 2, 5, 5))}
        defenders = self.holders()
        if options["operation"] == "overrun":
            options |= {"terrain": "clear"} | self.flags(0.4, "adjacent")
            place = {"terrain": self.choice(TERRAINS)} | self.flags(0.3, "smoke", "downslope")
            if "adjacent" not in options:
                defenders += self.some(0, 1, lambda: self.firer("armor", "mech") | {"role": "flank"})
            return self.some(1, 2, lambda: self.unit("armor", "mech", **place)), defenders
        options |= {"terrain": self.choice(CLOSE)}
        options |= {"withdraw_at": self.choice((0, 0, 1, 2)), "defender_withdraws_at": self.choice((0, 0, 1, 2))}
        return [self.unit(*FOOT[:3]), *self.some(0, 1, lambda: self.unit(*FOOT))], defenders


def deal(kind, seed):
    dealer = Dealer(f"{kind} {seed}")
    options = {"terrain": dealer.choice(TERRAINS)}
    if kind in FIRES:
        return *dealer.fire(kind, options), options
    options |= {"operation": kind, "attacker": dealer.choice(("pact", "nato"))}
    return *(dealer.battle if kind in OPERATIONS[:2] else dealer.point_blank)(options), options
