"""Scenarios of the classic rules drawn at random, of every size from 4 units to about 50, for the general evaluator."""

import json
import random
from pathlib import Path

TERRAIN = {".": "clear", "w": "woods", "h": "hills", "t": "town", "~": "lake"}
MEANINGS = {
    "AE": {"attacker_loses": "all"},
    "A2": {"attacker_loses": 2, "attacker_retreats": 1},
    "A1": {"attacker_loses": 1},
    "AR": {"attacker_retreats": 1},
    "NE": {},
    "EX": {"attacker_loses": 1, "defender_loses": 1},
    "EM": {"attacker_loses": "match", "defender_loses": "all"},
    "DS": {"defender_state": "shaken"},
    "DR": {"defender_retreats": 1},
    "R2": {"defender_retreats": 2},
    "DL": {"defender_loses": 1},
    "D1": {"defender_loses": 1, "defender_retreats": 1},
    "D2": {"defender_loses": 2, "defender_retreats": 2},
    "DE": {"defender_loses": "all"},
}
"""From the attacker's worst to its best."""


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {inline(each)}' for key, each in value.items()) + " }"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)


def toml(table):
    return "".join(f"{key} = {inline(value)}\n" for key, value in table.items())


def number(column, row):
    return f"{column:02d}{row:02d}"


class Drawing:
    """Red comes from the west, and either attacks or meets Blue in the middle."""

    def __init__(self, seed, units=None):
        self.rng = rng = random.Random(seed)
        self.units = units or rng.choice([4, 4, 5, 5, 6, 6, 7, 8, 10, 12, 14, 16, 18, 18, 20, 22, 24, 28, 34, 48])
        self.is_plain = rng.random() < (0.6 if self.units <= 8 else 0.3)
        self.stacking = rng.choice([1, 1, 1, 2, 2, 3])
        self.rows, self.columns, self.move, self.turns = self.extent()
        self.meeting, self.scale = rng.random() < 0.25, rng.choice([0.6, 1, 1, 1, 2])
        weights = [10, rng.uniform(0.5, 4), rng.uniform(0, 2), rng.uniform(0, 0.6), rng.uniform(0, 1.2)]
        hexes = [(column, row) for column in range(1, self.columns + 1) for row in range(1, self.rows + 1)]
        self.ground = {each: rng.choices(list(TERRAIN), weights)[0] for each in hexes}
        self.taken = set()

    def extent(self):
        """The rows and columns of the map, a usual move, and the turns."""
        rng = self.rng
        area = self.units * rng.uniform(4, 6 if self.units <= 8 else 10)
        rows = max(3, round((area / rng.uniform(1.1, 2)) ** 0.5))
        columns = max(5, round(area / rows))
        move = rng.choice([2, 2, 3] if columns < 8 else [3, 4, 4, 5, 6])
        return rows, columns, move, max(2, round(columns / move * rng.uniform(0.9, 2.6)))

    def maybe(self, chance, **settings):
        """Each of some settings, with its chance, as one of its values. A plain scenario has none."""
        odds = chance * (not self.is_plain)
        return {key: self.rng.choice(values) for key, values in settings.items() if self.rng.random() < odds}

    def band(self, west, east):
        """The open hexes between two shares of the map's width."""
        low = min(int(west * self.columns) + 1, self.columns - 1)
        high = max(round(east * self.columns), low + 1)
        return [each for each, letter in self.ground.items() if low <= each[0] <= high and letter != "~"]

    def table(self):
        rng, columns = self.rng, self.rng.randint(5, 8)
        optional = [code for code in MEANINGS if rng.random() < (0.15 if code in ("EM", "DS", "DL", "R2") else 0.6)]
        codes = [
            code for code in MEANINGS if code in {*optional, "DR", rng.choice(["A1", "AR"]), rng.choice(["D1", "DE"])}
        ]
        labels = ["1:3", "1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1", "7:1"][rng.choice([0, 1, 1]) :][:columns]
        if rng.random() < 0.15:
            labels = [f"{round(3 * self.scale) * (i - 2):+d}".replace("+0", "0") for i in range(columns)]
        by_roll, by_column, start = rng.uniform(0.4, 0.75), rng.uniform(0.55, 0.85), rng.uniform(-0.15, 0.05)

        def cell(roll, column):
            place = start + by_roll * roll / 5 + by_column * column / (columns - 1) + rng.uniform(-0.06, 0.06)
            return codes[min(max(int(place * len(codes)), 0), len(codes) - 1)]

        rows = [[str(roll + 1), *(cell(roll, column) for column in range(columns))] for roll in range(6)]
        legend = {"dice": "1d6", "results": {code: MEANINGS[code] for code in codes}}
        legend |= {"below": "no-attack"} if rng.random() < 0.75 else {}
        legend |= {"states": {"shaken": {"attack": 0.5, "defense": 0.5, "turns": 1}}} if "DS" in codes else {}
        return "\n".join(map(",".join, [["Die", *labels], *rows])), legend | self.maybe(
            0.12, losses=["units", "factors"]
        )

    def rules(self):
        rng, cover = (
            self.rng,
            [{"defense": 2}, {"defense": 2}, {"shift": -1}, {"defense": 1.5}, {"drm": -1}, {"defense": 3}],
        )
        terrain = {name: {"letter": letter} for letter, name in TERRAIN.items()}
        terrain["woods"] |= {"cost": rng.choice([2, 2, {"horse": 3, "others": 2}])} | rng.choice(cover)
        terrain["hills"] |= {"cost": rng.choice([1, 2, 2, 3])} | rng.choice(cover)
        terrain["town"] |= rng.choice(cover) | self.maybe(0.2, attack=[{"horse": 0.5, "others": 1}])
        terrain["lake"] |= {"cost": "prohibited"}
        weather = {"rolls": "5..6"} | self.maybe(0.6, move=[0.5], drm=[-1], shift=[-1], attack=[0.5])
        return {
            "terrain": terrain,
            "river": {"cost": rng.choice([1, 2, "prohibited"])}
            | rng.choice([{"shift": -1}, {"attack": 0.5}, {"defense": 2}]),
            "road": {"cost": rng.choice([1, 1, 0.5])},
            "zones": self.maybe(
                0.2, stop=[False], lock=[True], direct=[True], enter=[1], leave=[1, 2], friends_negate=[False]
            )
            | self.maybe(0.3, retreat=["loses-step", "free"]),
            "combat": self.maybe(0.3, compulsory=[True], no_retreat=["loses-step", "loses-step", "stays"])
            | self.maybe(0.2, advance=["none", "compulsory"], fractions=["up", "down"]),
            "supply": self.maybe(0.3, length=[self.columns], defense=[0.5], attrition=[True]),
            "movement": self.maybe(0.3, one_hex=[True]),
            **self.maybe(0.3, events=[{"weather": {"dice": "1d6", "outcomes": {"foul": weather}}}]),
            **self.maybe(0.3, first=["blue", "blue", "lot", "lot-each-turn"]),
        }

    def features(self):
        """Perhaps a river from north to south, and roads from west to east."""
        rng, lines = self.rng, []
        if not self.is_plain and self.columns > 6 and rng.random() < 0.5:
            west = rng.randint(self.columns // 3, 2 * self.columns // 3)
            banks = [
                (row, other) for row in range(1, self.rows + 1) for other in (row, row + (1 if west % 2 == 0 else -1))
            ]
            lines += [
                "[river Brook]",
                " ".join(f"{number(west, a)}/{number(west + 1, b)}" for a, b in banks if 0 < b <= self.rows),
            ]
        for row in rng.sample(
            range(1, self.rows + 1), rng.randint(2, 3) if lines or (not self.is_plain and rng.random() < 0.4) else 0
        ):
            lines += [f"[road Way {row}]", " ".join(number(column, row) for column in range(1, self.columns + 1))]
        return "\n".join(lines)

    def sides(self):
        rng, count = self.rng, self.rng.randint(1, 2 if self.units <= 8 else 3 + self.units // 8)
        towns = rng.sample(self.band(0.3, 0.7) if self.meeting else self.band(0.45, 1), count)
        self.ground |= {each: "t" for each in towns if rng.random() < 0.6}
        worth = rng.choice([[2], [3], [1, 2, 3], [2, 3, 5, 6]])
        points, kill = {number(*each): rng.choice(worth) for each in towns}, rng.choice([0, 1, 1, 1, 2])
        red, blue = (
            {"objectives": points, "kill": kill},
            {"kill": kill} | ({"objectives": points} if self.meeting else {}),
        )
        if self.maybe(0.15, each_turn=[1]):
            for side in (red, blue)[: 1 + self.meeting]:
                side["each_turn"] = dict.fromkeys(side.pop("objectives"), 1)
        if not self.meeting and rng.random() < 0.5:
            blue["home"] = " ".join(number(*each) for each in towns)
            blue |= {"objectives": points} if "objectives" in red and rng.random() < 0.3 else {}
        if kill and self.maybe(0.08, only_kills=[1]):
            red, blue = {"kill": kill}, {"kill": kill}
        shared = self.maybe(0.12, step=[0.5, 1])
        has_lines = self.maybe(0.5, supply=[1])
        for side, own, far in ((red, "west edge", "east edge"), (blue, "east edge", "west edge")):
            side |= shared | ({"supply": own} if has_lines else {}) | self.maybe(0.2, replacements=[1, 1, 2, [0, 0, 1]])
            side |= self.maybe(0.5, rebuild_at=[own]) if "replacements" in side else {}
            way_out = {"hexes": far, "points": rng.choice([1, 2]), "per": rng.choice(["unit", "unit", "step"])}
            side |= self.maybe(0.2 if side is red else 0.04, exit=[way_out])
            deaths = [{"kills": self.units // 4 + 1}, {"lead": 2 * sum(points.values()) // 3 + 3}]
            deaths += [{"holds": " ".join(points), "count": max(count - 1, 1)}] * 2 * (side is red or self.meeting)
            side |= self.maybe(0.15, sudden_death=deaths + [{"exits": self.units // 6 + 1}] * 2 * ("exit" in side))
        return {"red": red, "blue": blue}

    def force(self, side, count, band, edge):
        rng, attacks = self.rng, side == "red" and not self.meeting
        steps, chooses = rng.choice([[1], [1], [2], [2], [1, 2], [1, 2, 2, 3]]), self.maybe(0.35, area=[1])
        late, band = (
            rng.randint(1, count // 3 + 1) * bool(self.maybe(0.4, late=[1])),
            [each for each in band if each not in self.taken],
        )
        self.taken |= set(band) if chooses else set()
        free = rng.sample(band * self.stacking, len(band) * self.stacking)
        for index in range(count):
            strength, is_horse = rng.uniform(2, 7 if attacks else 5.5) * self.scale, rng.random() < 0.2
            attack, defense = (
                max(1, round(strength + rng.uniform(-1, 1) + lean * self.scale * (0.4 if attacks else -0.4)))
                for lean in (1, -1)
            )
            move = self.move + is_horse * max(1, self.move // 2) if rng.random() > 0.02 or attacks else 0
            if index >= count - min(late, count - 1) or index >= len(free) - 1:
                turn, place = rng.randint(1, max(1, self.turns // 2)), edge
            else:
                turn, place = 0, " ".join(number(*each) for each in (band if chooses else [free[index]]))
                self.taken.add(free[index])
            zone = "no" if self.maybe(0.04, weak=[1]) else "yes"
            kind = "horse" if is_horse else "foot"
            yield f"{side} {index},{side},{kind},{attack},{defense},{move},{rng.choice(steps)},{zone},{turn},{place}"

    def files(self):
        rng, (table, legend) = self.rng, self.table()
        reds = min(max(round(self.units * (0.5 if self.meeting else rng.uniform(0.48, 0.62))), 2), self.units - 2)
        settings = {"format": 1, "game": "classic", "title": "Drawn", "turns": self.turns, "stacking": self.stacking}
        settings |= {"map": "map.csv", "sides": self.sides()} | self.rules()
        levels = [{"name": "Lost", "winner": "blue"}, {"name": "Won", "winner": "red", "least": 1}]
        levels[1:1] = [{"name": "Drawn", "winner": "draw", "least": rng.choice([0, -1])}] * (rng.random() < 0.2)
        front = rng.uniform(0.2, 0.4)
        units = [*self.force("red", reds, self.band(0, front), "west edge")]
        units += self.force(
            "blue",
            self.units - reds,
            self.band(1 - front, 1) if self.meeting else self.band(front + 0.1, 0.95),
            "east edge",
        )
        features = self.features()
        rows = (
            ",".join(self.ground[column, row] for column in range(1, self.columns + 1))
            for row in range(1, self.rows + 1)
        )
        return {
            "scenario.toml": toml(settings | {"levels": levels} | ({"features": "features.txt"} if features else {})),
            "map.csv": "\n".join(rows),
            "features.txt": features,
            "combat.csv": table,
            "combat.toml": toml(legend),
            "units.csv": "\n".join(["name,side,type,attack,defense,move,steps,zone,turn,place", *units]),
        }


def write_drawn(folder: Path, seed: int, units: int | None = None) -> Path:
    """A few cannot be played, such as one whose units have no room."""
    return write_files(folder, Drawing(seed, units).files())


def write_files(folder: Path, texts: dict[str, str]) -> Path:
    """Into a folder, which it gives back."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text + "\n", "utf-8")
    return folder
