"""Scenarios with the further mechanisms, drawn at random for their general evaluator. Each adds some to a plain one."""

import csv
import io
import random
import re
import tomllib
from pathlib import Path

from drawn_scenarios import Drawing, number, toml, write_files

SIZES = [4, 5, 5, 6, 6, 7, 8, 10, 12, 14, 16, 18, 20, 24, 28, 32, 38, 44, 52]
SIDES = EDGES = {"red": "west edge", "blue": "east edge"}
MOVE, COMBAT = {"do": "move"}, {"do": "combat"}


class FurtherDrawing:
    """Each of `CHANCES` names a method that adds one mechanism."""

    def __init__(self, seed, plain=None):
        self.rng = random.Random(f"further {seed}")
        self.plain = plain or Drawing(10**6 + seed, self.rng.choice(SIZES))
        self.texts = self.plain.files()
        self.settings = tomllib.loads(self.texts["scenario.toml"])
        self.units = list(csv.DictReader(self.texts["units.csv"].splitlines()))
        self.sides, self.turns = self.settings["sides"], self.settings["turns"]
        red = self.sides["red"]
        self.towns = list(red.get("objectives") or red.get("each_turn") or [number(*self.plain.band(0.6, 0.9)[0])])

    def table(self, name):
        return self.settings.setdefault(name, {})

    def some(self, chance, **settings):
        return {key: self.rng.choice(values) for key, values in settings.items() if self.rng.random() < chance}

    def of(self, side):
        return [unit for unit in self.units if unit["side"] == side]

    def sample(self, side, share):
        own = [unit for unit in self.of(side) if unit["type"] == "foot"][1:]
        return self.rng.sample(own, min(max(round(share * len(own)), 1), len(own)))

    def horse(self):
        """There is then one for a key to name."""
        for unit in self.sample("red", self.rng.uniform(0.1, 0.4)) or self.units[:1]:
            unit["type"] = "horse"
        return "horse"

    def followers(self, side, kind, **columns):
        """Units that do not fight, each beside a friend."""
        own = self.of(side)
        for index, friend in enumerate(self.rng.sample(own, len(own) // 7 + 1)):
            name = {"name": f"{side} {kind} {index}", "type": kind, "attack": 0, "defense": 0, "size": 0, "steps": 1}
            self.units.append({key: friend[key] for key in ("side", "move", "turn", "place")} | name | columns)

    def guns(self):
        protects, shots = self.rng.random() < 0.4, self.some(0.15, shots=[2, 4])
        for side in SIDES:
            for unit in self.sample(side, self.rng.uniform(0.1, 0.3)):
                unit |= {
                    "type": "gun",
                    "range": self.rng.choice([2, 2, 3, 5]),
                    "defense": max(int(unit["defense"]) // 2, 1),
                }
                unit |= shots | ({"protective_fire": self.rng.randint(1, 3)} if protects else {})
        self.settings["fire"] = self.some(0.5, in_zone=[False], most_guns=[2, 3], several_hexes=[True])
        self.settings["terrain"]["woods"] |= self.some(0.5, blocks_sight=[True])

    def phases(self):
        mounted = {"units": self.horse()}
        orders = [[MOVE, COMBAT, MOVE | mounted], [MOVE | mounted, COMBAT, MOVE], [COMBAT, MOVE], [MOVE, COMBAT, MOVE]]
        orders += [[MOVE, COMBAT, MOVE | mounted, COMBAT | mounted], [MOVE | mounted, COMBAT, MOVE]]
        orders += [[{"do": "bombard"}, MOVE, COMBAT]] * 4 * ("fire" in self.settings)
        orders += [[MOVE | {"along": "road"}, COMBAT, MOVE], [MOVE | {"along": "road"}, MOVE, COMBAT]] * (
            "[road" in self.texts["features.txt"]
        )
        self.sequence(self.rng.choice(orders))

    def sequence(self, phases):
        withers = self.settings["supply"].get("attrition", False)
        self.settings["phases"] = [{"do": "replacements"}, *phases, *[{"do": "attrition"}] * withers]

    def activations(self):
        for side in SIDES:
            own, count = self.of(side), self.rng.choice([1, 2, 2, 3])
            for index, unit in enumerate(own):
                unit["formation"] = f"{side}-corps-{index * count // len(own)}"
        formations = sorted({unit["formation"] for unit in self.units})
        self.sequence([{"do": "activations", "formations": formations, "order": self.rng.choice(["chits", "in-turn"])}])

    def pools(self):
        for side in self.rng.sample(list(SIDES), self.rng.choice([1, 2])):
            point = self.rng.choice(
                [{"attack": 1, "defense": 1}, {"attack": 3}, {"shift": 1}, {"shift": 1, "shift_against": -1}]
            )
            pool = {"side": side, "points": self.rng.randint(1, len(self.of(side)) // 4 + 2)} | point
            self.table("pools")[f"{side}-support"] = pool | self.some(0.3, saved=[True], wear=["1/4", "1/2"])

    def weather(self):
        turn = self.rng.randint(1, self.turns)
        effect = self.rng.choice([{"move": 0.5}, {"most_hexes": 1, "attack": 0.5}, {"shift": -1}])
        self.table("effects")["season"] = {"turns": f"{turn}..{min(turn + 1, self.turns)}"} | effect

    def shifts(self):
        choices = [{"units": self.horse(), "terrain": ["clear"]}, {"units": self.rng.choice(list(SIDES))}]
        self.table("effects")["edge"] = self.rng.choice(choices) | {"shift": 1}

    def fallen(self, side):
        """The name of a tally of its lost factors, and all that it has."""
        self.table("tallies")[f"{side}-fallen"] = {"count": "lost", "units": side, "per": "factor"}
        return f"{side}-fallen", sum(int(unit["attack"]) for unit in self.of(side))

    def has_lost(self, side, share):
        name, whole = self.fallen(side)
        return f"{name} >= {max(round(share * whole), 1)}"

    def morale(self):
        side = self.rng.choice(list(SIDES))
        self.table("conditions")["shaken"] = {"when": self.has_lost(side, self.rng.uniform(0.2, 0.5)), "for_good": True}
        self.table("effects")["wavering"] = {"units": side, "when": "shaken", "shift": -1, "shift_against": 1}

    def melee(self):
        self.settings["zones"] |= {"lock": True, "retreat": "blocked"}
        self.settings["combat"] |= {"compulsory": True} | self.some(0.6, order=["one-by-one"])

    def after_combat(self):
        self.settings["combat"] |= self.some(0.3, lower_odds=[True])
        self.settings["retreats"] = self.some(0.4, steered_by=["enemy"], displace=[True], further=[True])
        self.settings["advances"] = self.some(0.3, defenders=[True], along_retreat=[True])

    def overruns(self):
        self.settings["overruns"] = {"units": self.horse(), "cost": self.rng.choice([1, 2])} | self.some(
            0.4, shift=[-1]
        )

    def leaders(self):
        for side in SIDES:
            self.followers(side, "leader", command=self.rng.randint(2, 4))
        lack = self.rng.choice([{"attack": 0.5}, {"move": 0.5}, {"attack": 0.5, "move": 0.5}])
        self.table("effects")["leaderless"] = {"units": "not leader", "commanded": False} | lack

    def stores(self):
        self.settings["stores"] = {"units": "wagon", "range": self.rng.randint(3, 5), "unfed_attack": "1/3"}
        starves = self.rng.random() < 0.5
        for side in list(SIDES)[: self.rng.choice([1, 2])]:
            self.followers(side, "wagon"), self.followers(side, "cart")
            for unit in self.of(side):
                unit["type"] = unit["type"].replace("cart", "wagon")
            self.sides[side]["rebuild_at"] = EDGES[side]
            self.table("pools")[f"{side}-convoys"] = {"side": side, "points": 1, "rebuilds": f"{side} and wagon"}
            if starves:
                self.table("lines")[side] = {"units": f"{side} and not wagon", "from_units": f"{side} and wagon"}
                self.settings["supply"] |= {"attrition": True, "patience": self.rng.randint(0, 2)}

    def levies(self):
        """Blue begins weak, and is rebuilt quickly."""
        own = self.of("blue")
        for unit in own:
            unit |= {"steps": 2, "start_steps": self.rng.choice([1, 1, 1, 2])}
        self.sides["blue"] |= {"replacements": self.rng.randint(1, len(own) // 3 + 1), "rebuild_at": EDGES["blue"]}
        self.sides["blue"] |= {"rebuild_in": " ".join(self.towns), "home": " ".join(self.towns)}
        self.settings["replacements"] = {"placed": True} | self.some(0.6, in_zone=[True], once=[True])

    def drops(self):
        for unit in self.sample("red", 0.3):
            zone = self.rng.sample(self.plain.band(0.4, 0.9), 3)
            unit |= {"drop": "yes", "turn": self.rng.randint(1, 2), "place": " ".join(number(*each) for each in zone)}
        self.table("arrivals")["drop_move"] = self.rng.randint(0, 2)

    def bridges(self):
        text = self.texts["features.txt"]
        roads = set(map(int, re.findall(r"\[road Way (\d+)", text)))
        spans = [pair for pair in re.findall(r"\d{4}/\d{4}", text) if pair[2:4] == pair[7:] and int(pair[7:]) in roads]
        if spans:
            self.texts["features.txt"] += "\n[bridge]\n" + " ".join(spans)
            demolition = {"side": "blue", "rolls": self.rng.choice(["1..2", "1..4"])}
            self.settings["hexsides"] = {"bridge": {"cancels": ["river"], "demolition": demolition}}

    def without_points(self):
        for side in self.sides.values():
            for key in ("objectives", "each_turn", "kill", "step", "exit", "sudden_death"):
                side.pop(key, None)

    def endings(self, otherwise, **winning):
        self.without_points()
        del self.settings["levels"]
        self.settings["victory"] = [{"name": f"{side} wins", "winner": side} | when for side, when in winning.items()]
        self.settings["victory"].append({"name": "Time", "winner": otherwise, "at": "end"})

    def one_city(self):
        self.without_points()
        self.sides["red"]["objectives"], self.sides["blue"]["home"] = {self.towns[0]: 1}, " ".join(self.towns)
        self.settings["levels"] = [{"name": "Lost", "winner": "blue"}, {"name": "Won", "winner": "red", "least": 1}]

    def first_to_break(self):
        share, count = self.rng.uniform(0.25, 0.5), len(self.of("red")) // 4 + 1
        red, blue = self.has_lost("blue", share), self.has_lost("red", share * self.rng.uniform(0.6, 1))
        marches = self.rng.random() < 0.4
        self.endings(
            self.rng.choice(["draw", "blue"]),
            red={"when": red + f" and away >= {count}" * marches},
            blue={"when": blue},
        )
        if marches:
            self.sides["red"]["exit"] = {"hexes": EDGES["blue"], "points": 0}
            self.table("tallies")["away"] = {"count": "exited", "units": "red"}

    def occupation(self):
        towns = self.towns[: self.rng.randint(1, 3)]
        kinds = [{"count": "held", "side": "red"}, {"count": "on-map", "units": "red", "per": "hex"}]
        self.table("tallies")["taken"] = self.rng.choice(kinds) | {"hexes": " ".join(towns)}
        self.endings("blue", red={"when": f"taken >= {len(towns)}", "at": self.rng.choice(["turn", "end"])})
        self.sides["blue"]["home"] = " ".join(towns)
        self.sides["blue"] |= self.some(0.5, ports=[" ".join(towns)])

    def breakthrough(self):
        area = " ".join(number(*each) for each in self.plain.band(self.rng.uniform(0.6, 0.8), 1))
        supplied = {"supplied": True} if "supply" in self.sides["red"] else {}
        self.without_points()
        self.table("tallies")["beyond"] = {"count": "on-map", "units": "red", "hexes": area} | supplied
        self.sides["red"] |= {self.rng.choice(["objectives", "each_turn"]): {"beyond": 2}, "kill": 1}
        self.sides["blue"]["kill"] = self.rng.choice([1, 3])
        if supplied:
            self.table("tallies")["cut-off"] = {"count": "on-map", "units": "red", "supplied": False}
            self.sides["blue"]["each_turn"] = {"cut-off": 1}

    def add_some(self, chances, victories):
        for name, chance in chances.items():
            if self.rng.random() < chance:
                getattr(self, name)()
        if victory := self.rng.choice(victories):
            getattr(self, victory)()
        return self

    def files(self):
        columns, units = dict.fromkeys(key for unit in self.units for key in unit), io.StringIO()
        writer = csv.DictWriter(units, list(columns), lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.units)
        return self.texts | {"scenario.toml": toml(self.settings), "units.csv": units.getvalue()}


CHANCES = {
    "guns": 0.35,
    "levies": 0.2,
    "drops": 0.08,
    "leaders": 0.1,
    "stores": 0.12,
    "phases": 0.45,
    "activations": 0.12,
    "pools": 0.25,
    "weather": 0.2,
    "shifts": 0.15,
    "morale": 0.15,
    "melee": 0.25,
    "after_combat": 0.5,
    "overruns": 0.12,
    "bridges": 0.4,
}
VICTORIES = [*[""] * 4, *["one_city", "first_to_break"] * 2, "first_to_break", "occupation", "breakthrough"]
"""Each is as likely as another. The first keep the points of the plain scenario."""


def write_further(folder: Path, seed: int) -> Path:
    """As `write_drawn`."""
    return write_files(folder, FurtherDrawing(seed).add_some(CHANCES, VICTORIES).files())
