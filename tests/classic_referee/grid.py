"""Hexes, known by their numbers, in any layout."""

from itertools import pairwise

WAYS = [(0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1)]
MOST_FALL = 3


class Grid:
    """A hex's point is in doubled coordinates: its line of hexes, and half hexes along that line.

    `cells` has the rows of the whole rectangle, and `lines` has them without the holes.
    """

    def __init__(self, settings, rows, width, first_column=1, holes=()):
        """`rows` are the rows' numbers, from north to south."""
        self.in_columns = settings.get("hexes", "columns") == "columns"
        self.shifted = int(settings.get("shifted", "even") == "odd")
        self.column_first = settings.get("numbers", "column-row") == "column-row"
        self.rows, self.width, self.holes = rows, width, sorted(holes)
        self.columns = range(first_column, first_column + width)
        self.cells = [[self.number(column, row) for column in self.columns] for row in rows]
        self.lines = [[hex for hex in line if hex not in holes] for line in self.cells]
        points = {self.number(column, row): self.point(column, row) for row in rows for column in self.columns}
        self.points = {hex: point for hex, point in points.items() if hex not in holes}
        self.at = at = {point: hex for hex, point in self.points.items()}
        self.around = {
            hex: [at[a + i, b + j] for i, j in WAYS if (a + i, b + j) in at] for hex, (a, b) in self.points.items()
        }

    def number(self, column, row):
        return f"{column:02}{row:02}" if self.column_first else f"{row:02}{column:02}"

    def point(self, column, row):
        down = self.rows.index(row)
        if self.in_columns:
            return column, 2 * down + (column % 2 == self.shifted)
        return down, 2 * column + (row % 2 == self.shifted)

    def distance(self, one, other):
        across, along = (abs(a - b) for a, b in zip(self.points[one], self.points[other], strict=True))
        return across + max(0, along - across) // 2

    def steps_to(self, goal):
        """From each hex that is joined to it, going round the holes."""
        steps = {goal: 0}
        for hex in (reached := [goal]):
            onward = {to: steps[hex] + 1 for to in self.around[hex] if to not in steps}
            steps |= onward
            reached += onward
        return steps

    def outlines(self):
        """For each edge, the first hex of each column or row as seen from there, and how deep it lies."""
        columns = list(zip(*self.cells, strict=True))
        inward = {"north edge": columns, "south edge": [line[::-1] for line in columns]}
        inward |= {"west edge": self.cells, "east edge": [line[::-1] for line in self.cells]}
        return {name: [each for line in lines for each in self.depths(line)[:1]] for name, lines in inward.items()}

    def depths(self, line):
        return [(hex, depth) for depth, hex in enumerate(line) if hex in self.points]

    def edges(self):
        return {name: edge_of(outline) for name, outline in self.outlines().items()}


def edge_of(outline):
    """It begins at each of the outermost hexes, and at any that lie one short of them."""
    least = min(depth for _, depth in outline)
    starts = [at for at, (_, depth) in enumerate(outline) if depth <= least + 1]
    return {hex for at in starts for way in (outline[at:], outline[at::-1]) for hex in followed(way)}


def followed(outline):
    yield outline[0][0]
    for (_, before), (hex, depth) in pairwise(outline):
        if depth - before > MOST_FALL:
            return
        yield hex


def grid_of(settings, drawn):
    outline = drawn["rows"], drawn["width"], drawn.get("first_column", 1), drawn.get("holes", ())
    return Grid(settings.get("grid", {}), *outline)


def spanned(word):
    """The hexes of `0304` or `0101..0110`."""
    first, last = sorted([word[:4], word[-4:]])
    highs, lows = range(int(first[:2]), int(last[:2]) + 1), range(int(first[2:]), int(last[2:]) + 1)
    return [f"{high:02}{low:02}" for high in highs for low in lows]
