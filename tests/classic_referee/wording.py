"""The small languages of a scenario: spans of numbers, and words joined by `and`, `or`, `not` and brackets."""

import operator
import re
from fractions import Fraction
from math import prod

COMPARISONS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt}


def numbers(text):
    """Those of `2, 3` or `10..12`."""
    spans = [part.split("..") for part in text.split(",")]
    return {number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}


def is_true(text, test):
    """Python joins truths as the manual does, so it is given each word's."""
    if isinstance(text, list):
        return any(is_true(each, test) for each in text)
    parts = [part.strip() for part in re.split(r"([()]|\b(?:and|or|not)\b)", text)]
    return eval(" ".join(part if part in ("", "(", ")", "and", "or", "not") else str(test(part)) for part in parts))


def is_met(test, values):
    """A comparison of tallies, or the name of an outcome or a condition."""
    left, *rest = re.split(r"\s*(>=|<=|==|>|<)\s*", test)
    if not rest:
        return bool(values.get(left))
    sides = (prod(values[w] if w in values else Fraction(w) for w in each.split(" * ")) for each in (left, rest[1]))
    return COMPARISONS[rest[0]](*sides)
