"""Small, crowded scenarios of the published games, as the text of their files by name."""

from tests.classic_referee.files import toml, units_text
from tests.classic_referee.tables import some

BOTH = [True, False]
PACT, NATO = ["soviet", "soviet", "polish", "czechoslovakian"], ["us", "west-german", "west-german", "danish", "french"]
TYPES = ["armor", "mechanized", "infantry", "mountain", "paratroop", "recon", "heliborne"]
LINE = ["armor", "cavalry", "mechanized", "motorized", "airborne", "engineer"]
GUNS = ["artillery", "sp-artillery", "rocket", "airborne-artillery", "helicopter"]


class Sheet:
    """A map with a road along each row."""

    def __init__(self, rng, rows, columns):
        self.rng, self.rows, self.columns = rng, range(1, rows + 1), range(1, columns + 1)
        self.west, self.east = self.column(1), self.column(columns)

    def column(self, number):
        return f"01{number:02}..{self.rows[-1]:02}{number:02}"

    def hex(self):
        return f"{self.rng.choice(self.rows):02}{self.rng.choice(self.columns):02}"

    def hexes(self, count):
        return " ".join(self.hex() for _ in range(count))

    def text(self, letters, road, areas):
        terrain = {row: self.rng.choices(letters, k=len(self.columns)) for row in self.rows}
        lines = ["[terrain]", *(f"{row:02} {' '.join(terrain[row])}" for row in reversed(self.rows))]
        for row in (row for row in self.rows if "~" not in terrain[row]):
            lines += [f"[{self.rng.choice(road)} R{row}]", " ".join(f"{row:02}{each:02}" for each in self.columns)]
        for bank in self.rng.sample(self.columns[:-1], min(len(self.columns) - 1, self.rng.randint(0, 2))):
            lines += [f"[river R{bank}]", " ".join(f"{row:02}{bank:02}/{row:02}{bank + 1:02}" for row in self.rows)]
        for name, hexes in areas.items():
            lines += [f"[area {name}]", hexes]
        return "\n".join(lines)


def seven_days(rng):
    sheet = Sheet(rng, rng.choice([1, 2, 4, 7, 9]), rng.choice([2, 4, 8, 12, 20]))
    areas = {"East Germany": sheet.east, "Landjut": f"{sheet.west} {sheet.hexes(30)}", "Port": sheet.hexes(4)}
    checked = ["every-turn", "last-turn"]
    orders = {
        "pincer": {"exit": sheet.west, "needed": rng.choice([1, 4, 12]), "checked": rng.choice(checked)},
        "port": {"hold": "Port", "needed": rng.choice([1, 1, 2]), "checked": rng.choice(checked)},
    }
    settings = {
        "format": 1,
        "game": "seven-days",
        "title": "Odd",
        "turns": rng.randint(2, 7),
        "set_up_range": rng.choice([2, 3, 6]),
        "options": some(rng, 0.7, helicopter_attrition=BOTH, resupply=BOTH, grounded_exits=BOTH),
        "terrain": {name: some(rng, 0.4, cost=[1, 5, 20], drm=[-9, -3, 0, 4, 9]) for name in ("forest", "city")},
        "entries": {"east": sheet.east, "west": sheet.west, "inland": sheet.hexes(2)},
        "drops": {"field": sheet.hex()},
        "orders": dict(rng.sample(sorted(orders.items()), rng.randint(1, 2))),
    }
    support = [
        {"nationality": each, "kind": kind, "markers": rng.choice([0, 1, 3, 9]), "turn": rng.randint(0, 3)}
        for each in rng.sample(PACT + NATO, 4)
        for kind in ("artillery", "helicopter")
    ]
    return {
        "scenario.toml": toml(settings),
        "map.txt": sheet.text(rng.choice(["....fmrcc", "......fc~"]), ["autobahn"], areas),
        "units.csv": units_text([{"name": f"U{n}"} | row for n, row in enumerate(_seven_days_units(rng, sheet))]),
        "support.csv": units_text(support),
    }


def _seven_days_units(rng, sheet):
    def unit(nationalities, types, turn, place):
        row = {"nationality": rng.choice(nationalities), "formation": rng.choice("AB"), "type": rng.choice(types)}
        row |= {"strength": rng.choice([1, 3, 6, 10, 20]), "turn": turn, "place": place}
        return row | some(rng, 0.15, traits=["attached"])

    for _ in range(rng.randint(1, 24)):
        yield unit(PACT, TYPES, rng.randint(1, 3), rng.choice(["east", "east", "east", "inland", "field"]))
    for _ in range(rng.randint(0, len(sheet.rows) * len(sheet.columns) // 6)):
        yield unit(NATO[:3], [*TYPES, "static"], 0, sheet.hex())
    for _ in range(rng.randint(1, 8)):
        yield unit(NATO, TYPES, rng.randint(1, 3), rng.choice(["west", "west", "field", "home-guard"]))


def central_front(rng):
    sheet = Sheet(rng, rng.choice([2, 4, 7, 12]), rng.choice([3, 6, 9, 14, 24]))
    counters, forces = zip(*_front_units(rng, sheet), strict=True)
    formations = sorted({each["formation"] for each in counters})
    settings = {
        "format": 1,
        "game": "central-front",
        "title": "Odd",
        "turns": rng.randint(2, 5),
        "entries": {"east": rng.choice([sheet.east, sheet.east, sheet.hexes(5)]), "west": sheet.west},
        "supply": {"pact": sheet.east, "nato": sheet.west},
        "exits": [{"hexes": sheet.west, "multipliers": [3, 1], "road_halved": rng.choice(BOTH)}] * rng.randint(0, 1),
        "objectives": {sheet.hex(): rng.choice([1, 2.5, 8]) for _ in range(rng.randint(1, 4))},
        "electronic_warfare": {rng.choice(formations): [7, 2]},
        "restrictions": [
            {"formations": [rng.choice(formations)], "kind": kind, "until": rng.randint(1, 3)}
            for kind in rng.sample(["halted", "slow", "unready"], rng.randint(0, 2))
        ],
        "destroyed": [{"nationality": "soviet", "points": -1}, {"points": 2}],
        "levels": [{"name": "Held", "winner": "nato"}, {"name": "Lost", "winner": "pact", "least": 9}],
        "options": some(rng, 0.8, nuclear=BOTH, pact_initiative=BOTH),
    }
    settings |= some(rng, 0.5, full_rules=BOTH, off_map_helicopters=BOTH, nato_chemicals_once=BOTH)
    settings |= some(rng, 0.5, static_units=[1, 6], interdiction=[2, 9], north_of_row=[1], us_sheltered_until=[2])
    by_side = {"air_points": (8, 12), "nuclear_points": (40, 25), "chemicals": ([3, 2], [0, 1])}
    settings |= some(rng, 0.6, **{key: [{"pact": pact, "nato": nato}] for key, (pact, nato) in by_side.items()})
    settings |= some(rng, 0.5, strike=[{"targets": 6, "area": area} for area in BOTH])
    areas = {"East Germany": sheet.east, "Towns": sheet.hexes(12)}
    return {
        "scenario.toml": toml(settings),
        "map.txt": sheet.text("....fbwrxmcc", ["road", "road", "autobahn"], areas),
        "counters.csv": units_text(counters),
        "forces.csv": units_text(forces),
    }


def _front_units(rng, sheet):
    groups = [
        ("soviet", "1G", LINE * 2 + GUNS, ["A1", "A2", "B1", "B2"], 1, ["east"], rng.randint(1, 9)),
        ("soviet", "2G", LINE * 2 + GUNS, ["A1", "B1"], rng.randint(1, 2), ["east"], rng.randint(0, 8)),
        ("soviet", "Army", LINE + GUNS, [""], 1, ["east"], rng.randint(0, 3)),
        ("soviet", "103", ["airborne"] * 3 + ["airborne-artillery"], ["1", "2"], 2, ["drop"], rng.randint(0, 6)),
        ("us", "11C", LINE * 2 + GUNS, [""], 0, [None] * 4 + ["town"], len(sheet.rows) * len(sheet.columns) // 16),
        ("west-german", "5P", LINE + GUNS, [""], rng.randint(1, 2), ["west"], rng.randint(1, 9)),
    ]
    for nationality, formation, types, columns, turn, places, count in groups:
        for number in range(count):
            name, kind = f"{number}/{formation}", rng.choice(types)
            counter = {"name": name, "nationality": nationality, "formation": formation, "type": kind}
            counter |= {"size": rng.choice(["company", "battalion", "regiment"]), "column": rng.choice(columns)}
            counter |= {"attack": rng.choice([0, 2, 5, 11]), "defense": rng.choice([1, 3, 12])}
            counter |= {"range": rng.choice([1, 5, 20]) * (kind in GUNS), "soft": rng.choice(["yes", "no"])}
            counter |= {"overrun": rng.choice(["both", "attack", "defense", "none"])}
            force = {"unit": name, "turn": turn, "place": rng.choice(places) or sheet.hex()}
            yield counter, force | {"within": rng.choice([2, 3, 5]), "friction": rng.choice([0, 0, 1, 4])}
