"""What docs/maps.md adds: holes and ragged edges, lists, and names of hexes."""

from ..grid import Grid
from ..map_files import features_by_hexside
from ..names import STYLES
from ..scenarios import SIDES

FIRSTS = [1, 1, 4, 23, 24]  # of the rows and the columns. The last two take letters past Z


def draw_ragged(rng, layout):
    first_row, first_column = rng.choices(FIRSTS, k=2)
    rows = list(range(first_row, first_row + rng.randint(7, 8)))[:: rng.choice([1, -1])]
    whole = Grid(layout, rows, 9, first_column)
    while True:
        grid = Grid(layout, rows, whole.width, first_column, draw_holes(rng, whole))
        if is_playable(grid):
            return grid


def draw_holes(rng, whole):
    """Some lie anywhere, and the rest are bays that reach in from the border."""
    holes = set(rng.sample(list(whole.points), rng.randint(1, 5)))
    for _ in range(rng.randint(1, 4)):
        lines = rng.choice([whole.cells, list(zip(*whole.cells, strict=True))])
        at, way, depth = rng.randrange(len(lines)), rng.choice([1, -1]), rng.randint(1, 5)
        holes.update(hex for line in lines[at : at + rng.randint(1, 2)] for hex in line[::way][:depth])
    return holes


def is_playable(grid):
    """It is in one piece, and has room for the eastern side."""
    has_room = min(map(len, grid.lines)) > 1 and sum(len(line[4:]) for line in grid.lines) >= 18
    return has_room and len(grid.steps_to(grid.lines[0][0])) == len(grid.points)


def borders(draft):
    """An edge and a span are the only home, since a game shows each hex of that."""
    rng, grid = draft.rng, draft.grid
    for side in SIDES:
        draft.sides[side].pop("home", None)
    line = rng.choice(grid.lines)
    draft.sides[rng.choice(SIDES)]["home"] = f"{rng.choice(list(grid.edges()))}, {line[0]}..{line[-1]}"


def forms(draft):
    rng, settings = draft.rng, draft.settings
    own = settings["map"] = rng.choice(["map.txt", "map.csv", "hexes.csv", "hexes.csv"])
    layout = {key: value for key, value in settings["grid"].items() if key not in ("blank", "first_row")}
    settings["grid"] = layout | draw_frame(rng, draft.grid, own)
    settings.pop("features", None)
    settings |= {"features": features} if (features := draw_features(rng, draft.map, own)) else {}


def draw_frame(rng, grid, own):
    """A list needs a `first_row` only if that is the bottom. A sheet with one has no numbers, and counts from 1."""
    first_row = {"first_row": "top" if grid.rows[0] < grid.rows[-1] else "bottom"}
    sheets = [{}, {"blank": "clear"}, {"blank": "off-map"}] + [first_row] * (min(grid.rows) == grid.columns[0] == 1)
    lists = [first_row] + [{}] * (first_row["first_row"] == "top")
    return rng.choice({"map.txt": [{}], "map.csv": sheets, "hexes.csv": lists}[own])


def draw_features(rng, drawn, own):
    """A text takes what neither the lists nor the map's own file can hold."""
    has_hexsides = bool(features_by_hexside(drawn))
    lists_hexsides, lists_areas = has_hexsides and rng.random() < 0.7, rng.random() < 0.5
    has_text = (has_hexsides and not lists_hexsides and own != "map.txt") or (not lists_areas and own == "map.csv")
    return ["hexsides.csv"] * lists_hexsides + ["zones.csv"] * lists_areas + ["features.txt"] * has_text


def names(draft):
    """Some files keep to the plain numbers. A list of hexes that has the names need not be told of them."""
    rng, files = draft.rng, ["scenario.toml", "units.csv", draft.settings["map"], *draft.settings.get("features", ())]
    style = draft.map["names"] = rng.choice(list(STYLES))
    named = draft.map["named_in"] = [name for name in files if rng.random() < 0.8]
    if "hexes.csv" not in named or rng.random() < 0.5:
        draft.settings["grid"]["names"] = style
