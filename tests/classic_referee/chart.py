"""A combat table, read as docs/tables.md says.

A heading lists each column's lowest and highest value. Odds count along a line: 1:3, 1:2, 1:1 and 2:1 are -2 to 1.
"""

from fractions import Fraction
from itertools import pairwise
from math import ceil, inf


def possible_rolls(dice):
    count, faces = map(int, dice.split("d"))
    return range(count, count * faces + 1)


def on_line(odds):
    return odds - 1 if odds >= 1 else 1 - 1 / odds if odds else -inf


def label(kind, low, high):
    if kind == "ratio":
        return f"{float(1 + low):g}:1" if low >= 0 else f"1:{float(1 - low):g}"
    form = {"differential": "{:+}", "percentage": "{}%", "firepower": "{}"}[kind]
    return " to ".join(map(form.format, sorted({low, high})))


def measure(kind, attack, defense):
    if kind in ("differential", "firepower"):
        return attack - defense if kind == "differential" else attack
    if not defense:
        return inf
    return on_line(Fraction(attack, defense)) if kind == "ratio" else Fraction(100 * attack, defense)


def rounds_up(value, before, after, rounding, kind):
    """Whether a value reaches the column that begins at `after`, when the last ended at `before`."""
    if rounding == "defender":
        return value >= after
    if rounding == "attacker":
        return value > before
    half = Fraction(before + after, 2) if rounding == "nearest" else ceil(after) - Fraction(1, 2)
    return value > half if kind == "ratio" and half < 0 else value >= half


def column_of(spans, value, legend, kind):
    """From -1, below the table, to the number of columns, above it."""
    ranged = any(low < high for low, high in spans)
    under = spans[0][0] - (1 if ranged else spans[1][0] - spans[0][0])
    over = spans[-1][1] + (1 if ranged else spans[-1][0] - spans[-2][0])
    gaps = [(one[1], other[0]) for one, other in pairwise([(under, under), *spans, (over, over)])]
    reached = [rounds_up(value, *gap, legend.get("rounding", "defender"), kind) for gap in gaps]
    if isinstance(above := legend.get("above"), dict) and "from" in above:
        reached[-1] = value >= on_line(Fraction(*map(int, above["from"].split(":"))))
    return sum(reached) - 1


class Reading:
    """Where an attack falls: on a `column`, perhaps with an edge's `drm`; or on an automatic `result`."""

    def __init__(self, game, heading, attack, defense, shift):
        self.legend, self.table = game.legend, game.table
        spans = self.table["headings"].get(heading) or self.table["headings"][""]
        self.last, self.drm, self.result, self.forbidden, self.edge = len(spans) - 1, 0, None, False, None
        kind = self.table["kind"]
        self.labels, found = [label(kind, *span) for span in spans], measure(kind, attack, defense)
        start = self.meet(column_of(spans, found, self.legend, kind))
        self.is_fixed = self.forbidden  # no shift moves it
        self.column = start if self.forbidden else self.nearest(start + shift)
        if shift and not self.forbidden and (self.legend.get("shifts_leave") or self.result):
            self.shift_among_edges(start, shift)
            self.is_fixed = self.forbidden and not game.combat["compulsory"]

    def nearest(self, column):
        return min(max(column, 0), self.last)

    def rule(self, column):
        edge = self.legend.get("below" if column < 0 else "above") if column != self.nearest(column) else None
        return {edge: True} if isinstance(edge, str) else edge or {}

    def meet(self, column):
        """Apply the rule of any edge. An automatic result stays one beyond the end; all else comes onto the table."""
        rule = self.rule(column)
        self.result, self.forbidden = rule.get("result"), "no-attack" in rule
        self.drm = rule.get("drm", self.drm)
        if rule:
            self.beyond = column
        self.edge = next((name for name in ("result", "drm", "no-attack") if name in rule), self.edge)
        return column if self.result else self.nearest(column)

    def shift_among_edges(self, start, shift):
        end = min(max(start + shift, -1), self.last + 1)
        if self.legend.get("shifts_leave"):
            self.meet(end)
        elif end != start:
            self.result = None

    @property
    def place(self):
        """Its column, or one beyond an end if that edge's result holds."""
        return self.beyond if self.result else self.column

    def labelled(self, name):
        return self.last + 1 if name == "above" else self.labels.index(name)

    def look_up(self, roll, drm):
        limit, rows = self.legend.get("drm_limit", inf), self.table["rows"]
        roll += min(max(drm + self.drm, -limit), limit)
        return self.result or rows[min(max(roll, min(rows)), max(rows))][self.column]
