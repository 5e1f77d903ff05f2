"""A column that a question names by its label, such as `3:1`, in place of the strengths."""

import re

from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.labels import Kind, read_value
from wargame_stats.crt.legend import loosely

_NUMBER = r"\d+(?:\.\d+)?"
_VALUES = {
    Kind.RATIO: rf"{_NUMBER}(?::|-|to){_NUMBER}",
    Kind.PERCENTAGE: rf"{_NUMBER}%",
    Kind.DIFFERENTIAL: rf"[+-]{_NUMBER}",
}
"""What is plainly a point on the columns' scale, and no strength."""


def named_rung(conditions: Conditions, text: str) -> int | None:
    """The rung of a printed label, or of a value such as `7:2`, `+2` or `150%`. None if the text is neither."""
    plain, kind = loosely(text), conditions.kind
    if kind in (Kind.FIREPOWER, None) and re.fullmatch(rf"{_NUMBER}([+/,]{_NUMBER})*", plain):
        return None  # on a fire table a number is a strength, even if it heads a column
    columns = range(conditions.lowest, conditions.lowest + len(conditions.rungs) + 1)
    for column in range(-1, len(conditions.heading.spans) + 1):
        if column in columns and loosely(conditions.label(Position(column))) == plain:
            return column - conditions.lowest
    if kind in _VALUES and re.fullmatch(_VALUES[kind], plain):
        return conditions.rung_of(read_value(plain, kind, "attack"))
    return None
