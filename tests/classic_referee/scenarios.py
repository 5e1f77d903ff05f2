"""Random scenarios that combine all the options of the classic rules.

A description is a plain dict. `settings` and `legend` are as in the TOML files, and `units` are the rows of units.csv.
`table` has a `kind`, `headings` (see chart.py; a lone one is named "") and `rows` by roll. `map` has `rows` (their
numbers from north to south), `width`, `first_column`, `holes`, `terrain` by hex, `rivers`, `roads` and `areas`.
files.py writes it out.
"""

import random

from .grid import Grid
from .tables import draw_legend, draw_table, some

SIDES, MOBILITIES = ("red", "blue"), ("foot", "horse", "wheel")
TERRAINS = {"clear": 12, "woods": 3, "hills": 2, "marsh": 2, "town": 2, "lake": 1}  # with how common each is
MULTIPLIERS, MODIFIERS, POINTS = [0.5, 0.5, 1.5, 2, "1/3", "2/3", 0.75], [-2, -1, -1, 1], [0.5, 1, 1, 2, 3]
BOTH = [True, False]


def draw_rectangle(rng, layout):
    return Grid(layout, list(range(1, rng.randint(6, 7) + 1))[:: rng.choice([1, -1])], rng.randint(7, 8))


def describe(seed, draw_grid=draw_rectangle):
    rng = random.Random(seed)
    layout = some(rng, 0.8, hexes=["columns", "rows"], shifted=["even", "odd"], numbers=["column-row", "row-column"])
    grid = draw_grid(rng, layout)
    drawn, table = draw_map(rng, grid), draw_table(rng)
    settings = {"format": 1, "game": "classic", "title": f"Random {seed}", "turns": rng.randint(3, 5), "grid": layout}
    settings |= draw_rules(rng) | draw_ground(rng, table) | {"events": draw_events(rng)} | draw_levels(rng)
    settings |= draw_spreadsheet(rng, grid, layout) if rng.random() < 0.3 else {}
    settings["sides"] = {side: draw_side(rng, side, grid) for side in SIDES}
    units = [row for side in SIDES for row in draw_units(rng, side, settings, drawn)]
    legend = draw_legend(rng, table, list(TERRAINS))
    return {"settings": settings, "legend": legend, "table": table, "units": units, "map": drawn}


def draw_map(rng, grid):
    """Each side has half of the map, and in it a camp on open ground where units choose their places."""
    terrain = {hex: rng.choices(list(TERRAINS), list(TERRAINS.values()))[0] for hex in grid.points}
    areas = {}
    for side, columns in zip(SIDES, (slice(0, 4), slice(4, None)), strict=True):
        half = [hex for line in grid.lines for hex in line[columns]]
        areas |= {f"{side} land": half, f"{side} camp": rng.sample(half, 6)}
        terrain |= {hex: rng.choice(["clear", "clear", "town"]) for hex in areas[f"{side} camp"]}
    hexsides = [(hex, other) for hex, around in grid.around.items() for other in around if hex < other]
    rivers = rng.sample(hexsides, rng.choice([0, 15, 35]))
    roads = [draw_road(rng, grid) for _ in range(rng.randint(0, 3))]
    return {
        "rows": grid.rows,
        "width": grid.width,
        "first_column": grid.columns[0],
        "holes": grid.holes,
        "terrain": terrain,
        "rivers": rivers,
        "roads": roads,
        "areas": areas,
    }


def draw_spreadsheet(rng, grid, layout):
    """A sheet has a frame of numbers, or else a `first_row`."""
    framed, bare = {"blank": "clear"}, {"first_row": "top" if grid.rows[0] == 1 else "bottom"}
    return {"map": "map.csv", "features": "features.txt", "grid": layout | rng.choice([framed, bare])}


def draw_road(rng, grid):
    road, goal = [rng.choice(grid.lines)[0]], rng.choice(grid.lines)[-1]
    steps = grid.steps_to(goal)
    while far := steps[road[-1]]:
        road.append(rng.choice([hex for hex in grid.around[road[-1]] if steps[hex] < far]))
    return road


def by_mobility(rng, values):
    """The one choice of a plain value, or of a value that differs for one mobility."""
    special = {rng.choice(MOBILITIES): rng.choice(values), "others": rng.choice(values)}
    return [rng.choice([rng.choice(values), special])]


def draw_ground(rng, table):
    terrain = {"clear": {"letter": "."}, "lake": {"cost": "prohibited"}}
    for name in ("woods", "hills", "marsh", "town"):
        costs = [1, 2, 1.5, "4/3", 3] + ["prohibited"] * 2 * (name != "town")
        terrain[name] = some(rng, 0.9, cost=by_mobility(rng, costs)) | some(
            rng, 0.4, attack=by_mobility(rng, [*MULTIPLIERS, 0]), defense=MULTIPLIERS, shift=MODIFIERS, drm=MODIFIERS
        )
    if len(table["headings"]) > 1:
        for name in terrain.keys() - table["headings"].keys():
            terrain[name]["heading"] = "town" if name in ("hills", "lake") else "clear"
    river = some(rng, 0.8, cost=by_mobility(rng, [1, 2, 0.5, "prohibited"]))
    river |= some(rng, 0.5, attack=MULTIPLIERS, defense=MULTIPLIERS, shift=MODIFIERS, drm=MODIFIERS)
    road = some(rng, 0.8, cost=by_mobility(rng, [0.5, "1/3", 1, 1.5, 0.5, "prohibited"]))
    return {"terrain": terrain, "river": river, "road": road}


def draw_rules(rng):
    zones = some(rng, 0.7, stop=BOTH, lock=[True, False, False], direct=BOTH, enter=[0, 1, 0.5], leave=[0, 1, 2])
    zones |= some(rng, 0.8, retreat=["blocked", "loses-step", "free"], friends_negate=BOTH, block_supply=BOTH)
    combat = some(rng, 0.9, compulsory=BOTH, fractions=["keep", "up", "down"])
    combat |= some(
        rng, 0.9, no_retreat=["eliminated", "loses-step", "stays"], advance=["optional", "none", "compulsory"]
    )
    supply = some(rng, 0.6, length=[3, 5, 8], attack=[0, *MULTIPLIERS], defense=[0.5, "2/3"], move=[0, 1, "1/3", 0.75])
    return some(rng, 0.8, first=[*SIDES, "lot", "lot-each-turn"], stacking=[1, 2, 3, 4], handicap=[0, 0, -2, 1.5]) | {
        "zones": zones,
        "combat": combat,
        "supply": supply | some(rng, 0.6, attrition=BOTH),
        "movement": some(rng, 0.8, one_hex=BOTH),
    }


def draw_events(rng):
    events = {}
    for name in rng.sample(["weather", "orders", "morale"], rng.randint(0, 2)):
        dice, spans = rng.choice([("1d6", ["1..2", "4, 6"]), ("2d6", ["2..5", "9, 10..12"])])
        outcomes = {key: draw_outcome(rng, rolls) for key, rolls in zip(("low", "high"), spans, strict=True)}
        events[name] = {"dice": dice, "outcomes": outcomes} | some(rng, 0.4, turns=["2..3", "1, 3"])
    return events


def draw_outcome(rng, rolls):
    outcome = some(rng, 0.35, move=MULTIPLIERS, attack=MULTIPLIERS, shift=MODIFIERS, drm=MODIFIERS, delay=[True])
    if rng.random() < 0.5:
        outcome |= {"side": rng.choice(SIDES)} | some(rng, 0.5, points=POINTS)
    return {"rolls": rolls} | outcome


def draw_levels(rng):
    low = rng.choice([-4, -1.5, 0])
    levels = [{"name": "Rout", "winner": "blue"}, {"name": "Stalemate", "winner": "draw", "least": low}]
    levels += [{"name": "Gain", "winner": "red", "least": low + 3}, {"name": "Triumph", "winner": "red", "least": 9}]
    return some(rng, 0.6, levels=[levels])


def draw_side(rng, side, grid):
    hexes, (own, far) = list(grid.points), ("west edge", "east edge")[:: 1 if side == "red" else -1]
    one, two, three, four = rng.sample(hexes, 4)
    span = next(f"{line[2]}..{line[4]}" for line in grid.lines if len(line) > 4)
    terms = some(rng, 0.7, home=[f"{side} land"], supply=[own, own, f"{side} camp", f"{one} {two}"], kill=POINTS)
    terms |= some(rng, 0.5, replacements=[1, 2, [0, 2, 1]], step=POINTS, each_turn=[{three: rng.choice(POINTS)}])
    terms |= some(rng, 0.9, objectives=[{f"{one} {four}": rng.choice(POINTS), two: 4}, {span: 1.5}])
    terms |= some(rng, 0.25, stacking=[2, 3], name=[side.title()])
    if "replacements" in terms:
        terms |= some(rng, 0.6, rebuild_at=[own, f"{side} camp"])
    if rng.random() < 0.4:
        terms["exit"] = {"hexes": rng.choice([far, f"{far}, south edge"])}
        terms["exit"] |= some(rng, 0.8, points=POINTS, per=["unit", "step", "factor"])
    goals = [
        {"holds": f"{one} {two} {three}"} | some(rng, 0.6, count=[2]),
        {"kills": 3},
        {"lead": rng.choice([3, 6.5])},
    ]
    if rng.random() < 0.35:
        first, second = rng.choices(goals + [{"exits": 2}] * 2 * ("exit" in terms), k=2)
        terms["sudden_death"] = first | second | some(rng, 0.8, from_turn=[2, 3])
    return terms


def draw_units(rng, side, settings, drawn):
    """Some have a hex, up to four choose one in the camp, and the rest arrive later."""
    limit, camp = settings["sides"][side].get("stacking", settings.get("stacking", 1)), drawn["areas"][f"{side} camp"]
    free = [
        hex for hex in drawn["areas"][f"{side} land"] if hex not in camp and drawn["terrain"][hex] in ("clear", "town")
    ]
    places = [{"place": hex} for hex in rng.sample(free, min(len(free), rng.randint(3, 4)))]
    places += [{"place": f"{side} camp", "count": rng.randint(1, 2)} for _ in range(rng.randint(1, 2))]
    entries = ["west edge" if side == "red" else "east edge", f"north edge, {camp[0]}", camp[1], camp[1]]
    places += [{"place": rng.choice(entries), "turn": rng.randint(1, 3)} for _ in range(rng.randint(1, 2))]
    places += [{"place": camp[0], "count": 0}] * (rng.random() < 0.1)
    for number, place in enumerate(places):
        row = {"name": f"{side} {chr(65 + number)}", "side": side, "type": MOBILITIES[number % 3]} | place
        row |= {"move": rng.choice([0, 1, 2, 3, 3, 4, 4, 5, 6, 8])} | draw_strengths(rng)
        row |= some(rng, 0.25, size=range(1, limit + 1), zone=["no", "yes"], points=[0, *POINTS])
        yield row | some(rng, 0.2 * (number > 2), mobility=MOBILITIES)


def draw_strengths(rng):
    row = {"attack": rng.choice([0, 1, 2, 3, 4, 5, 6, 7, 9, 12])}
    row |= some(rng, 0.6 if row["attack"] else 1, defense=range(1, 8))
    if row["attack"] < 3 or rng.random() < 0.7:
        return row | some(rng, 0.8, steps=[1, 2, 2, 3, 4])
    row["reduced_attack"] = rng.choice(["2", "2 1", "3 0"] if "defense" in row else ["2", "2 1"])
    if "defense" in row:
        row |= some(rng, 0.5, reduced_defense=[" ".join("1" for _ in row["reduced_attack"].split())])
    return row
