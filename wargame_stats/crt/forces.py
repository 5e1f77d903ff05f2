"""The units of one side in a fight, and how they take losses."""

import math
import re
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from wargame_stats.chance.inputs import DECIMALS, LARGEST
from wargame_stats.crt.effects import (
    ATTACKER,
    DEFENDER,
    first_to_lose,
    loses_whole_unit,
    loss_owed,
    rounded,
    still_owed,
)
from wargame_stats.crt.legend import Counted, Meaning
from wargame_stats.errors import InputError

MAX_STEPS = 200
MOST_ROUNDED = 6
"""The most units that a bare total is supposed to hide, where each unit's strength is rounded by itself."""

_DECIMAL_COMMA = r"\b0,|,(0\d*|50?|25|75|33|66|67)(?!\d)"
"""Halves, thirds and quarters, which are the fractions that games have."""
_PLAIN_LIST = r", |\.|,[^/]*,|/[^,]*,[^,]*/"
"""As in `6, 5`, `6.5,5`, `6,5,5` and `6/3,5/2`."""

Number: TypeAlias = int | Fraction
Unit: TypeAlias = tuple[Number, ...]
"""Its strength now, and after each step that it can lose and live."""
Units: TypeAlias = tuple[Unit, ...]
"""From the weakest to the strongest."""


class LossOrder(StrEnum):
    WEAKEST_FIRST = "weakest-first"
    STRONGEST_FIRST = "strongest-first"


class Force(NamedTuple):
    units: Units
    working: str
    bare: bool = False
    """It was given as one number, which does not say how many units there are."""
    regrouped: Number | None = None
    """What its strength might be instead, if it is a bare total whose units are each rounded by themselves."""


def tidy(value: Number) -> Number:
    return int(value) if value.denominator == 1 else value


def number(value: Number) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def read_strength(name: str, text: str, what: str = "strength") -> Number:
    if re.fullmatch(rf"\d{{1,7}}(\.\d{{0,{DECIMALS}}}0*)?|\.\d{{1,{DECIMALS}}}", text) and Fraction(text) <= LARGEST:
        return tidy(Fraction(text))
    if re.fullmatch(r"[\d.]+:[\d.]+", text):
        raise InputError(
            f"{name} is {text}, a column. Give a {what}; only odds takes a column, in place of both sides."
        )
    if re.fullmatch(r"\d+(, ?\d+)+", text):
        raise InputError(
            f"{name} is {text}, which could be a decimal or a list. Write 6.5 for one, or 6+5 for the other."
        )
    raise InputError(
        f"{name} is {text or 'empty'}. Give a {what} from 0 to {LARGEST:,}, with at most {DECIMALS} decimal places."
    )


def read_unit(name: str, text: str) -> tuple[Unit, str]:
    """`6`, or `6/3` for a unit of two steps."""
    steps = tuple(read_strength(name, step.strip()) for step in text.split("/"))
    if list(steps) != sorted(steps, reverse=True):
        raise InputError(
            f"{name}: {text} grows as it loses steps. Give 6/3 for a unit of two steps, and 0.5 for a half."
        )
    return steps, "/".join(str(number(step)) for step in steps)


def commas_list_units(*sides: object) -> bool:
    """Whether the commas in an attack's strengths part its units. If one could be a decimal comma, they do not."""
    texts = [side for side in sides if isinstance(side, str) and "," in side]
    if any(re.search(r"\b\d{1,3},\d{3}\b", text) for text in texts):  # or a thousands mark
        return False
    terms = [term.strip() for text in texts for term in text.split("+") if "," in term]
    plainly = any(re.search(_PLAIN_LIST, term) for term in terms)
    return plainly or not any("+" in text or re.search(_DECIMAL_COMMA, text) for text in texts)


def read_force(name: str, given: object, read: Callable[[str, str], tuple[Unit, str]], commas: bool) -> Force:
    """Units joined by `+`, or by `commas`, where `3x4` is three units of 4; or a list of them."""
    text = "+".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    units, words = [], []
    for term in re.split("[+,]" if commas else "[+]", text.lower()):
        count, times, one = (part.strip() for part in term.replace("×", "x").rpartition("x"))
        if times and not re.fullmatch(r"[1-9]\d{0,3}", count):
            raise InputError(f"{name}: '{term}' is not a strength. Give such as 6, or 3x6 for three units of 6.")
        unit, word = read(name, one)
        units += [unit] * int(count or 1)
        words.append(f"{count}x{word}" if times else word)
        if sum(map(len, units)) > MAX_STEPS:
            raise InputError(f"{name}: has more than the limit of {MAX_STEPS} steps. Give fewer.")
    total = f" = {number(strength(tuple(units)))}" if len(units) > 1 else ""
    bare = len(units) == len(units[0]) == 1 and not times and not isinstance(given, list | tuple)
    return Force(tuple(sorted(units)), " + ".join(words) + total, bare)


def multiplied(units: Units, multiplier: Fraction, fractions: str) -> Number:
    """Their strength. `fractions` says what becomes of each unit's: keep, up or down."""
    parts = [unit[0] * multiplier for unit in units]
    whole = (rounded(*each.as_integer_ratio(), fractions == "up") for each in parts)
    return tidy(sum(parts) if fractions == "keep" else sum(whole))


def regrouped(total: Number, multiplier: Fraction, fractions: str) -> Number | None:
    """The furthest that rounding could carry a multiplied total, were it several units. None if it cannot."""
    if fractions == "keep" or multiplier.denominator == 1:
        return None
    drift = min(total, MOST_ROUNDED) * (1 - Fraction(1, multiplier.denominator))
    exact = total * multiplier
    return math.floor(exact + drift) if fractions == "up" else max(math.ceil(exact - drift), 0)


def split(total: Number, count: int) -> Units:
    """A bare total, as so many like units."""
    return ((tidy(Fraction(total) / count),),) * count


def strength(units: Units) -> Number:
    return sum(unit[0] for unit in units)


def listed(units: Units) -> list[int | float]:
    """Their strengths, the strongest first."""
    return [number(unit[0]) for unit in reversed(units)]


def size(units: Units, counted: Counted) -> Number:
    if counted == Counted.FACTORS:
        return strength(units)
    return len(units) if counted == Counted.UNITS else sum(map(len, units))


def lose(units: Units, loss: Number, counted: Counted, order: LossOrder) -> Units:
    """Each step or unit comes off the weakest, or the strongest, still there. Factors are lost in whole steps."""
    left, at = list(units), 0 if order == LossOrder.WEAKEST_FIRST else -1
    while left and loss > 0:
        hit = left.pop(at)
        rest = () if loses_whole_unit(loss, counted == Counted.UNITS) else hit[1:]
        if rest:
            left = sorted([*left, rest])
        loss = still_owed(loss, counted == Counted.FACTORS, hit[0] - (rest[0] if rest else 0))
    return tuple(left)


def suffer(
    meaning: Meaning, attackers: Units, defenders: Units, counted: Counted, order: LossOrder
) -> tuple[Units, Units]:
    """What is left of each side after a result."""
    sides, loses = [attackers, defenders], (meaning.attacker_loses, meaning.defender_loses)
    first, factors = first_to_lose(meaning.attacker_loses), tidy(0)
    for role in (first, 1 - first):
        loss, in_factors = loss_owed(loses[role], counted == Counted.FACTORS, factors)
        left = lose(sides[role], loss, Counted.FACTORS if in_factors else counted, order)
        sides[role], factors = left, strength(sides[role]) - strength(left)
    return sides[ATTACKER], sides[DEFENDER]
