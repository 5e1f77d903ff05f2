"""The values that a setting is to take: `2..6`, `0.5..1.5:0.25` with a step, or a list such as `true,false`."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from wargame_stats.errors import InputError
from wargame_stats.scenario.changes import is_number, value_of

FINE_STEPS, MOST_VALUES = 20, 100_000


class Span(NamedTuple):
    low: Any
    high: Any
    step: float | None = None
    listed: tuple[Any, ...] = ()

    def __str__(self) -> str:
        if self.listed:
            return ",".join(str(each).lower() if isinstance(each, bool) else str(each) for each in self.listed)
        return f"{self.low:g}..{self.high:g}"

    @property
    def values(self) -> list[Any]:
        """Without a step: each whole number between whole ends, and otherwise 20 steps."""
        if self.listed or self.low == self.high:
            return list(self.listed or [self.low])
        whole = isinstance(self.low, int) and isinstance(self.high, int)
        step = self.step or (1 if whole else (self.high - self.low) / FINE_STEPS)
        return [round(self.low + i * step, 6) for i in range(math.floor((self.high - self.low) / step + 1e-9) + 1)]


def read_span(given: Any, place: str) -> Span:
    """From text; or from Python, a pair of ends in a tuple, or any other list of values."""
    if isinstance(given, Span):
        return given
    if isinstance(given, tuple) and len(given) == 2:
        given = f"{given[0]}..{given[1]}"
    if not isinstance(given, str):
        listed = (
            [each.item() if hasattr(each, "item") else each for each in given] if isinstance(given, Iterable) else []
        )
    elif ".." not in given:
        listed = [value_of(each.strip()) for each in given.split(",")]
    else:
        return _between(given, place)
    if not 2 <= len(listed) <= MOST_VALUES:
        raise InputError(f"{place}: '{given}' is not a range. Give LOW..HIGH, LOW..HIGH:STEP, or a list such as 1,2,4.")
    return Span(listed[0], listed[-1], None, tuple(listed))


def _between(text: str, place: str) -> Span:
    ends, _, step = text.partition(":")
    low, _, high = ends.partition("..")
    span = Span(value_of(low), value_of(high), value_of(step) if step else None)
    if not (is_number(span.low) and is_number(span.high) and span.low <= span.high):
        raise InputError(f"{place}: '{text}' is not a range. Give its low and high ends, such as -2..6.")
    if span.step is not None and not (is_number(span.step) and span.step > 0):
        raise InputError(f"{place}: '{step}' is not a step. Give a number above 0.")
    if (span.high - span.low) / (span.step or 1) > MOST_VALUES:
        raise InputError(f"{place}: {text} has more than {MOST_VALUES:,} values. Narrow it, or give a step: 0..100:10.")
    return span
