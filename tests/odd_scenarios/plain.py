"""A plain scenario of each game, of any size, as the text of its files. The first side comes from the east."""

import tomllib

from tests.classic_referee.files import toml, units_text
from tests.games.classic.makers import TUTORIAL


def number(row, column):
    return f"{row:02}{column:02}"


def down(column, rows):
    return f"{number(1, column)}..{number(rows, column)}"


def terrain(rows, columns, letters):
    lines = (" ".join(letters[(row * 3 + n) % len(letters)] for n in range(columns)) for row in range(rows))
    return "[terrain]\n" + "".join(f"{row:02} {line}\n" for row, line in enumerate(lines, 1))


def roads(kind, rows, columns):
    along = {row: " ".join(number(row, n + 1) for n in range(columns)) for row in range(1, rows + 1)}
    return "".join(f"[{kind} R{row}]\n{hexes}\n" for row, hexes in along.items())


def spread(count, rows, columns):
    """Hexes a column apart, from the west."""
    return [number(n % rows + 1, 2 * (n // rows) % columns + 1) for n in range(count)]


def classic(rows=8, columns=8, units=8, turns=3, letters="....w", **settings):
    edges = {"red": "east edge", "blue": "west edge"}
    settings = {
        "grid": {"numbers": "row-column"},
        "stacking": 20,
        "sides": {side: {"supply": edge, "kill": 1, "objectives": {"north edge": 1}} for side, edge in edges.items()},
        "terrain": {"clear": {"letter": "."}, "woods": {"cost": 2, "shift": -1}},
    } | settings
    forces = [
        {"name": f"U{n}", "side": side, "attack": 2 + n % 5, "defense": 3, "move": 6, "steps": 2, "place": edges[side]}
        for n in range(units)
        for side in [list(edges)[n % 2]]
    ]
    return {
        "scenario.toml": toml({"format": 1, "game": "classic", "title": "Plain", "turns": turns} | settings),
        "map.txt": terrain(rows, columns, letters),
        "units.csv": units_text(forces),
        **{name: (TUTORIAL / name).read_text("utf-8") for name in ("combat.csv", "combat.toml")},
    }


def seven_days(rows=8, columns=8, units=8, turns=3, letters="....f.c", formations=2, **settings):
    order = {"exit": down(1, rows), "needed": 9999, "checked": "every-turn"}
    settings = {"set_up_range": 2, "entries": {"east": down(columns, rows)}, "orders": {"west": order}} | settings
    pact = [("soviet", 1 + n // 200, "east") for n in range(units - units // 2)]
    forces = [
        {"name": f"U{n}", "nationality": nationality, "formation": f"F{n % formations}", "strength": 4 + n % 7}
        | {"type": "heliborne" if n % 10 == 9 else "armor", "turn": turn, "place": place}
        for n, (nationality, turn, place) in enumerate(
            pact + [("us", 0, hex) for hex in spread(units // 2, rows, columns)]
        )
    ]
    features = roads("autobahn", 1, columns) + f"[area East Germany]\n{down(columns, rows)}\n"
    return {
        "scenario.toml": toml({"format": 1, "game": "seven-days", "title": "Plain", "turns": turns} | settings),
        "map.txt": terrain(rows, columns, letters) + features,
        "units.csv": units_text(forces),
        "support.csv": "nationality,kind,markers,turn\nsoviet,artillery,5,1\nus,helicopter,5,0\n",
    }


def central_front(rows=8, columns=8, units=8, turns=3, letters="....f.c", divisions=1, **settings):
    settings = {
        "entries": {"east": down(columns, rows)},
        "supply": {"pact": down(columns, rows), "nato": down(1, rows)},
        "exits": [{"hexes": down(1, rows)}],
        "levels": [{"name": "Held", "winner": "nato"}, {"name": "Lost", "winner": "pact", "least": 9}],
    } | settings
    counters, forces = [], []
    for n, place in enumerate(["east"] * (units - units // 2) + spread(units // 2, rows, columns)):
        soviet = place == "east"
        counters.append(
            {"name": f"U{n}", "nationality": "soviet" if soviet else "us", "formation": f"F{n % divisions}" * soviet}
            | {"type": "armor", "size": "battalion", "attack": 4 + n % 7, "defense": 5, "overrun": "both"}
            | {"column": "AB"[n // divisions % 2] * soviet}
        )
        counters[-1]["formation"] = counters[-1]["formation"] or "V"
        forces.append({"unit": f"U{n}", "turn": int(soviet), "place": place})
    areas = f"[area East Germany]\n{down(columns, rows)}\n[area Towns]\n0101\n"
    return {
        "scenario.toml": toml({"format": 1, "game": "central-front", "title": "Plain", "turns": turns} | settings),
        "map.txt": terrain(rows, columns, letters) + roads("road", rows, columns) + areas,
        "counters.csv": units_text(counters),
        "forces.csv": units_text(forces),
    }


PLAIN = {"classic": classic, "seven-days": seven_days, "central-front": central_front}


def changed(files, *changes):
    before = tomllib.loads(files.get("changes.toml", "set = []"))["set"]
    return files | {"changes.toml": toml({"format": 1, "set": [*before, *changes]})}


def added(files, name, text):
    return files | {name: f"{files[name]}\n{text}\n"}
