"""Hexes, known by their numbers, in any layout."""

WAYS = [(0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1)]


class Grid:
    """A hex's point is in doubled coordinates: its line of hexes, and half hexes along that line."""

    def __init__(self, settings, rows, width):
        """`rows` are the rows' numbers, from north to south."""
        self.in_columns = settings.get("hexes", "columns") == "columns"
        self.shifted = int(settings.get("shifted", "even") == "odd")
        self.column_first = settings.get("numbers", "column-row") == "column-row"
        self.rows, self.width = rows, width
        self.lines = [[self.number(column, row) for column in range(1, width + 1)] for row in rows]
        self.points = {self.number(c, row): self.point(c, row) for row in rows for c in range(1, width + 1)}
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

    def edges(self):
        west, *_, east = zip(*self.lines, strict=True)
        return {"north edge": self.lines[0], "south edge": self.lines[-1], "west edge": west, "east edge": east}


def spanned(word):
    """The hexes of `0304` or `0101..0110`."""
    first, last = sorted([word[:4], word[-4:]])
    highs, lows = range(int(first[:2]), int(last[:2]) + 1), range(int(first[2:]), int(last[2:]) + 1)
    return [f"{high:02}{low:02}" for high in highs for low in lows]
