"""A unit: what is printed on it, and what has become of it."""

from fractions import Fraction
from math import ceil


def listed(text):
    return [int(word) for word in str(text).split()]


def by_step(full, reduced, steps):
    """A strength for each number of steps lost, the last being 0."""
    return [full, *reduced, 0] if reduced else [ceil(Fraction(full * left, steps)) for left in range(steps, -1, -1)]


class Unit:
    def __init__(self, name, row):
        self.name, self.side, self.move, self.place = name, row["side"], int(row["move"]), row["place"]
        self.mobility = row.get("mobility", row.get("type"))
        self.size, self.turn = int(row.get("size", 1)), int(row.get("turn", 0))
        self.zone, self.points = row.get("zone", "yes") == "yes", row.get("points")
        attacks = listed(row.get("reduced_attack", ""))
        defenses = listed(row.get("reduced_defense", "")) or ([] if "defense" in row else attacks)
        self.steps = int(row.get("steps", 1 + max(len(attacks), len(defenses))))
        self.printed = {
            "attack": by_step(int(row["attack"]), attacks, self.steps),
            "defense": by_step(int(row.get("defense", row["attack"])), defenses, self.steps),
        }
        self.hex, self.waiting, self.lost, self.supplied = None, True, 0, True
        self.states = {}  # the last turn of each

    @property
    def left(self):
        return self.steps - self.lost

    def factors(self, strength):
        return self.printed[strength][self.lost]


def units_of(rows):
    for row in rows:
        count = int(row.get("count", 1))
        for number in range(1, count + 1):
            yield Unit(row["name"] if count == 1 else f"{row['name']} {number}", row)
