"""A description that is being added to."""

import random

from ..chart import label
from ..grid import grid_of
from ..scenarios import MOBILITIES, SIDES, describe
from ..tables import some

FORMATIONS = {"red": ("guard", "line"), "blue": ("rifles", "militia")}
MULTIPLIERS, MODIFIERS, BOTH = [0.5, 1.5, 2], [-1, 1, 2], [True, False]


class Draft:
    def __init__(self, seed, draw_grid):
        self.rng, self.description = random.Random(f"further {seed}"), describe(f"F{seed}", draw_grid)
        self.settings, self.legend, self.table, self.rows, self.map = self.description.values()
        self.sides, self.grid = self.settings["sides"], grid_of(self.settings, self.map)
        self.map |= {"hexsides": {}, "routes": {}}
        self.settings["turns"] = min(self.settings["turns"], 4)
        self.tests = ["turn >= 2", "turn == 3", "turn < 3", "red.points > blue.points", "2 * blue.points >= 5"]
        self.tests += [f"{name}.{outcome}" for name in self.settings["events"] for outcome in ("low", "high")]
        for number, row in enumerate(self.rows):
            row["formation"] = FORMATIONS[row["side"]][number % 2]
            row["move"] = min(row["move"], 5)
        if self.rng.random() < 0.5:
            self.close_up()

    def close_up(self):
        """Those with one hex to stand in begin near the middle, so that there is more fighting."""
        for row in (row for row in self.rows if row["place"].isdigit() and "turn" not in row):
            row |= self.free_place(row["side"], depth=2)

    def free_place(self, side, depth=3):
        """An open hex of the side's, within `depth` of the middle. If few are left, the unit enters on turn 1."""
        taken = {*self.map["areas"][f"{side} camp"], *(row["place"] for row in self.rows if "turn" not in row)}
        columns = slice(4 - depth, 4) if side == "red" else slice(4, 4 + depth)
        free = [hex for line in self.grid.lines for hex in line[columns] if hex not in taken]
        if len(free) < 3:
            return {"place": f"{side} camp", "turn": 1}
        self.map["terrain"][hex := self.rng.choice(free)] = "clear"
        return {"place": hex}

    def add_unit(self, side, kind, **columns):
        row = {"name": f"{side} {kind} {chr(65 + sum(each['side'] == side for each in self.rows))}", "side": side}
        row |= {"type": kind, "mobility": self.rng.choice(MOBILITIES), "formation": self.rng.choice(FORMATIONS[side])}
        self.rows.append(row | {"move": 3} | ({} if "place" in columns else self.free_place(side)) | columns)
        return self.rows[-1]

    def some(self, chance, **choices):
        return some(self.rng, chance, **choices)

    def add(self, table, terms):
        self.settings.setdefault(table, {}).update(terms)

    def hexes(self, count, among=None):
        return " ".join(self.rng.sample(among or list(self.grid.points), count))

    def units(self, side=None):
        """Words that choose some units, perhaps of one side."""
        own = side or self.rng.choice(SIDES)
        formation, (one, other) = self.rng.choice(FORMATIONS[own]), self.rng.sample(MOBILITIES, 2)
        words = [own, own, formation, f"{own} and ({one} or {other})", f"{own} and not {formation}"]
        return self.rng.choice(words + ([] if side else ["all", one, [formation, one], f"not {own}"]))

    def test(self):
        one, two, three = self.rng.choices(self.tests, k=3)
        return self.rng.choice([one, one, f"not {one}", f"{one} or {two}", f"({one} or {two}) and not {three}"])

    def when(self, chance):
        return self.some(chance, when=[self.test()]) | self.some(chance / 2, turns=["2..3", "1, 3"])

    def labels(self):
        """Those of the table's columns, if it has one row of them."""
        return [label(self.table["kind"], *span) for span in self.table["headings"].get("", ())]
