"""Where each column begins, once rounding is allowed for. All of it is exact."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wargame_stats.crt.labels import Kind, Span
from wargame_stats.crt.legend import Rounding
from wargame_stats.jit.rules import Array, rule


class Rung(NamedTuple):
    """The least value that is read on a column, as a fraction."""

    numerator: int
    denominator: int
    inclusive: bool = True

    @property
    def value(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


def _to_line(value: Fraction, kind: Kind | None) -> Fraction:
    """Odds as players count them: 1:3, 1:2, 1:1, 2:1 and 3:1 are -2, -1, 0, 1 and 2."""
    if kind != Kind.RATIO:
        return value
    return value - 1 if value >= 1 else 1 - 1 / max(value, Fraction(1, 10**6))


def _from_line(point: Fraction, kind: Kind | None) -> Fraction:
    return point if kind != Kind.RATIO else point + 1 if point >= 0 else 1 / (1 - point)


def rungs(spans: Sequence[Span], kind: Kind | None, rounding: Rounding, beyond: Fraction | None) -> list[Rung]:
    """One for each column that is not open below, and one for what lies `beyond` the last unless that is open above."""
    lows = [_to_line(span.low, kind) for span in spans]
    highs = [_to_line(span.high, kind) for span in spans]

    def pace(end: int, next_to_it: int) -> Fraction:
        """A range is followed by the next whole number, and a single value by one as far on as the last was."""
        ranged = kind != Kind.RATIO and any(low < high for low, high in zip(lows, highs, strict=True))
        return Fraction(1) if ranged or len(spans) == 1 else max(abs(lows[end] - lows[next_to_it]), Fraction(1))

    if len(spans) > 1 and spans[-1].strict and lows[-1] <= highs[-2]:  # >6:1 after 6:1
        lows[-1] += pace(-2, -3) if len(spans) > 2 else 1
    if len(spans) > 1 and spans[0].strict and highs[0] >= lows[1]:
        highs[0] -= 1
    gaps = list(zip([lows[0] - pace(0, 1), *highs], [*lows, highs[-1] + pace(-1, -2)], strict=True))
    found = [_rung(before, after, kind, rounding) for before, after in gaps]
    if beyond is not None:
        found[-1] = Rung(*beyond.as_integer_ratio())
    return found[spans[0].below : len(found) - spans[-1].above]


def _rung(before: Fraction, after: Fraction, kind: Kind | None, rounding: Rounding) -> Rung:
    point, inclusive = after, True
    outnumbered = kind not in (Kind.FIREPOWER, None) and after <= (100 if kind == Kind.PERCENTAGE else 0)
    if before < after and (rounding == Rounding.ATTACKER or (rounding == Rounding.DROP_FRACTION and outnumbered)):
        point, inclusive = before, False
    elif rounding in (Rounding.NEAREST, Rounding.NEAREST_WHOLE) and before < after:
        point = (before + after) / 2 if rounding == Rounding.NEAREST else math.ceil(after) - Fraction(1, 2)
        inclusive = kind != Kind.RATIO or point >= 0  # a half rounds the larger number up: 1:2.5 is 1:3
    return Rung(*_from_line(point, kind).as_integer_ratio(), inclusive)


@rule
def climbed(ordered: Sequence[Rung] | Array, numerator: int | Fraction, denominator: int | Fraction) -> int:
    """How many rungs a value reaches. With a denominator of 0 it reaches them all."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        top, bottom, inclusive = ordered[middle][0], ordered[middle][1], ordered[middle][2]
        lead = numerator * bottom - top * denominator
        if lead > 0 or (lead == 0 and inclusive):
            low = middle + 1
        else:
            high = middle
    return low
