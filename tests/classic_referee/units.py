"""A unit: what is printed on it, and what has become of it."""

from fractions import Fraction
from math import ceil, inf


def listed(text):
    return [int(word) for word in str(text).split()]


def by_step(full, reduced, steps):
    """A strength for each number of steps lost, the last being 0."""
    return [full, *reduced, 0] if reduced else [ceil(Fraction(full * left, steps)) for left in range(steps, -1, -1)]


class Unit:
    def __init__(self, name, row):
        self.name, self.side, self.move, self.place = name, row["side"], int(row["move"]), row.get("place", "")
        self.mobility, self.formation = row.get("mobility", row.get("type")), row.get("formation") or None
        self.words = {"all", name, self.side, row.get("type"), self.mobility, self.formation}
        self.size, self.turn, self.points = int(row.get("size", 1)), int(row.get("turn", 0)), row.get("points")
        self.command, self.range, self.shots = row.get("command"), row.get("range", 0), row.get("shots", inf)
        self.when, self.drops, self.untried = row.get("when"), row.get("drop") == "yes", row.get("untried")
        self.read_strengths(row)
        self.fights, self.is_gun = any(self.printed[key][0] for key in ("attack", "defense")), self.range >= 2
        self.zone = self.fights and row.get("zone", "yes") == "yes"
        self.lost = self.lost_at_first = self.steps - row.get("start_steps", self.steps)
        self.hex, self.waiting, self.exited, self.at_sea = None, self.left > 0, False, False
        self.is_rested = True  # False from an overrun that uses up its next attack
        self.refresh()

    def read_strengths(self, row):
        attacks = listed(row.get("reduced_attack", ""))
        defenses = listed(row.get("reduced_defense", "")) or ([] if "defense" in row else attacks)
        self.steps = int(row.get("steps", 1 + max(len(attacks), len(defenses))))
        self.printed = {
            "attack": by_step(int(row["attack"]), attacks, self.steps),
            "defense": by_step(int(row.get("defense", row["attack"])), defenses, self.steps),
            **{key: by_step(row[key], [], self.steps) for key in ("barrage", "protective_fire") if key in row},
        }
        self.listed = self.printed  # which differs for an untried unit

    def refresh(self):
        """As it is off the map."""
        self.supplied, self.commanded, self.spent, self.hungry = True, True, False, 0
        self.states = {}  # the last turn of each

    @property
    def left(self):
        return self.steps - self.lost

    def factors(self, strength):
        if strength not in self.printed:
            return self.factors("attack") if strength == "barrage" else 0
        return self.printed[strength][self.lost]

    def worth(self, per, lost=None):
        lost = self.lost if lost is None else lost
        return {"unit": int(lost < self.steps), "step": self.steps - lost, "factor": self.printed["attack"][lost]}[per]

    def __repr__(self):
        return self.name


def units_of(rows):
    for row in rows:
        count = int(row.get("count", 1))
        for number in range(1, count + 1):
            yield Unit(row["name"] if count == 1 else f"{row['name']} {number}", row)
