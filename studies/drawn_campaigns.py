"""Campaigns drawn at random for their general evaluator: long games, most with far to march between ports."""

import random
from pathlib import Path

from drawn_mechanisms import CHANCES, SIDES, VICTORIES, FurtherDrawing
from drawn_scenarios import Drawing, number, write_files

SIZES, LEAST_TURNS = [12, 14, 16, 18, 20, 24, 28, 32, 40, 52], 17


class LongDrawing(Drawing):
    """Its map takes several moves to cross."""

    def extent(self):
        rng, move = self.rng, self.rng.randint(3, 7)
        columns = round(move * rng.uniform(4, 9))
        return rng.randint(6, 9 + self.units // 6), columns, move, rng.choice([17, 17, 18, 18, 20, 22, 26, 34])


class CampaignDrawing(FurtherDrawing):
    """A highway joins each side's base, and Blue holds the towns along it."""

    def __init__(self, seed):
        super().__init__(seed, LongDrawing(2 * 10**6 + seed, random.Random(seed).choice(SIZES)))
        rng, plain = self.rng, self.plain
        row, shares = rng.randint(1, plain.rows), sorted(rng.uniform(0.15, 0.8) for _ in range(rng.randint(1, 3)))
        columns = [1, *dict.fromkeys(round(share * plain.columns) for share in shares), plain.columns]
        first, *between, last = (number(column, row) for column in columns)
        self.bases, self.towns = {"red": first, "blue": last}, [*between, last]
        self.lay_highway(row, columns)
        self.open_ports(rng.sample(between, rng.choice([0, 1, 1])))
        self.delay_some()
        self.garrison_towns()

    def lay_highway(self, row, towns):
        lines, way = self.texts["map.csv"].splitlines(), range(1, self.plain.columns + 1)
        letters = lines[row - 1].replace("~", ".").split(",")
        lines[row - 1] = ",".join("t" if column in towns else letters[column - 1] for column in way)
        self.texts["map.csv"] = "\n".join(lines)
        self.texts["features.txt"] += "\n[road Highway]\n" + " ".join(number(column, row) for column in way)
        self.settings["features"] = "features.txt"
        self.settings["road"] |= self.some(0.5, bonus=[self.plain.move, 2 * self.plain.move])

    def open_ports(self, shared):
        for side, base in self.bases.items():
            self.sides[side] |= dict.fromkeys(("ports", "rebuild_at"), " ".join([base, *shared]))
        self.sides["red"]["home"], self.sides["blue"]["home"] = self.bases["red"], " ".join(self.towns)
        self.table("arrivals").update(self.some(0.5, garrison=[True], by_sea=[True], in_zone=[False], may_wait=["all"]))

    def delay_some(self):
        """More of Blue's units come late than of Red's, so time is against Red. Some are far stronger than others."""
        for side, share in (("red", self.rng.uniform(0.1, 0.5)), ("blue", self.rng.uniform(0.15, 0.5))):
            for unit in self.sample(side, share):
                unit["turn"] = self.rng.randint(3, self.turns - 2)
            for unit in self.of(side):
                unit["place"] = self.sides[side]["ports"] if int(unit["turn"]) else unit["place"]
            for unit in self.sample(side, self.rng.uniform(0, 0.3))[1:]:
                unit["attack"], unit["defense"] = (
                    self.rng.randint(2, 3) * int(unit[key]) for key in ("attack", "defense")
                )

    def garrison_towns(self):
        """With further units of Blue's, of which any more come late."""
        own, taken = self.of("blue"), " ".join(unit["place"] for unit in self.units if not int(unit["turn"]))
        starts = [{"turn": 0, "place": town} for town in self.towns if town not in taken and self.rng.random() < 0.8]
        for _ in range(round(self.rng.uniform(0, 0.6) * len(own))):
            starts.append({"turn": self.rng.randint(3, self.turns - 2), "place": self.sides["blue"]["ports"]})
        self.units += [self.rng.choice(own) | {"name": f"blue reserve {at}"} | each for at, each in enumerate(starts)]

    def convoys(self):
        """Stores land at an open port, up to a limit."""
        rng = self.rng
        unfed = rng.choice([{"unfed_attack": "1/3"}, {"unfed_attack": "1/4"}])
        self.settings["stores"] = (
            {"units": "wagon", "range": rng.randint(4, 6)} | unfed | self.some(0.5, captured=[True])
        )
        starves = rng.random() < 0.7
        for side in SIDES:
            store = self.of(side)[0] | {"type": "wagon", "attack": 0, "defense": 0, "size": 0, "steps": 1, "turn": 0}
            store |= {"move": rng.choice([1, 2]) * self.plain.move, "start_steps": 1, "drop": "no"}
            spare = store | {"start_steps": 0, "place": ""}
            self.units += [each | {"name": f"{side} wagon {at}"} for at, each in enumerate([store, *[spare] * 3])]
            self.table("tallies")[f"{side}-stores"] = {"count": "on-map", "units": f"{side} and wagon"}
            self.table("events")[f"{side}-sea"] = {"outcomes": {"calm": {"rolls": f"1..{rng.randint(3, 5)}"}}}
            gains = [{"points": 1, "when": f"{side}-sea.calm and {side}-stores < 3"}]
            self.table("pools")[f"{side}-convoys"] = {"side": side, "rebuilds": f"{side} and wagon", "gains": gains}
            self.sides[side].pop("replacements", None)
            if starves:
                self.sides[side].pop("supply", None)
                self.table("lines")[side] = {"units": f"{side} and not wagon", "from_units": f"{side} and wagon"}
                self.settings["supply"] = {"attrition": True, "patience": rng.randint(1, 2), "move": 1, "attack": 1}

    def bloody(self):
        """Units have one step, must attack what they touch, and are steered by the enemy as they retreat."""
        for unit in self.units:
            unit |= {"steps": 1, "start_steps": min(int(unit.get("start_steps", 1)), 1)}
        self.settings["combat"] |= {"compulsory": True, "no_retreat": "eliminated"}
        self.settings["zones"] |= {"retreat": "blocked"} | self.some(0.5, friends_negate=[False])

    def routs(self):
        """Overwhelming odds clear a hex during the move."""
        units = "not wagon" if "stores" in self.settings else "all"
        self.settings["overruns"] = {"units": units, "cost": 0, "least": "above", "together": True, "moves_on": False}

    def towns_score(self):
        self.without_points()
        self.sides["red"] |= {"objectives": dict.fromkeys(self.towns, self.rng.choice([3, 6, 10])), "kill": 1}
        self.sides["blue"] |= {"objectives": {self.bases["red"]: 10}, "kill": self.rng.choice([1, 1, 2])}

    def conquest(self):
        """Of the towns, or of every place; or of the enemy's army."""
        rng, tallies = self.rng, self.table("tallies")
        places, stands = [*self.towns, self.bases["red"]], rng.random() < 0.6
        wanted = {"red": rng.choice([places, places, places, self.towns, self.towns[:2]]), "blue": places}
        wins = {}
        for side, other in zip(SIDES, reversed(SIDES), strict=True):
            kind = {"count": "on-map", "units": side, "per": "hex"} if stands else {"count": "held", "side": side}
            tallies[f"{side}-places"] = kind | {"hexes": " ".join(wanted[side])}
            tallies[f"{side}-army"] = {
                "count": "on-map",
                "units": side + " and not wagon" * ("stores" in self.settings),
            }
            taken = {"when": f"{side}-places >= {len(wanted[side])}"} | self.some(0.5, for_phases=[4, 16])
            self.table("conditions")[f"{side}-conquers"] = taken
            wins[side] = {"when": f"{side}-conquers or {other}-army == 0", "turns": f"1..{self.turns}"}
        self.endings("blue", **wins)


OTHERS = {name: chance / 3 for name, chance in CHANCES.items() if name not in ("stores", "levies")}
CAMPAIGNS = OTHERS | {"after_combat": 0.5, "convoys": 0.6, "bloody": 0.5, "routs": 0.2}
AIMS = ["towns_score", "conquest"]
BATTLES = 0.25
"""The share that are battles of the further mechanisms, only given many more turns."""


def write_campaign(folder: Path, seed: int) -> Path:
    """As `write_drawn`."""
    if random.Random(f"campaign {seed}").random() >= BATTLES:
        return write_files(folder, CampaignDrawing(seed).add_some(CAMPAIGNS, AIMS).files())
    battle = FurtherDrawing(3 * 10**6 + seed).add_some(CHANCES, VICTORIES)
    battle.settings["turns"] = max(battle.turns, LEAST_TURNS)
    return write_files(folder, battle.files())
