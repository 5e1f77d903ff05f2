"""The kinds of value that a scenario's files may hold."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from wargame_stats.errors import spelled
from wargame_stats.scenario.names import key_of
from wargame_stats.scenario.schema import Word

PROHIBITED, OTHERS = "prohibited", "others"
MAX_TERRAINS, MAX_FILE_NAME = 30, 60


def fraction(given: Any) -> Fraction:
    """Such as 2, 0.5 or "1/3". 0.33 is a third."""
    try:
        value = Fraction(str(given).replace(" ", "").replace(",", ".")[:12].replace("e", "?").replace("E", "?"))
    except (ValueError, ZeroDivisionError):
        raise ValueError('Give a number, such as 2, 0.5 or "1/3"') from None
    twelfths = Fraction(round(12 * value), 12)
    if abs(twelfths - value) > Fraction(1, 200):
        raise ValueError("Give it in whole numbers, halves, thirds, quarters, sixths or twelfths")
    return twelfths


def _amount(given: Any, low: Fraction, high: int) -> Any:
    if not low <= fraction(given) <= high:
        raise ValueError(f"Give a number from {low} to {high}")
    return given


def _multiplier(given: Any) -> Any:
    return _amount(given, Fraction(0), 10)


def _toll(given: Any) -> Any:
    return PROHIBITED if spelled(str(given)) == PROHIBITED else _amount(given, Fraction(0), 20)


def _cost(given: Any) -> Any:
    return PROHIBITED if spelled(str(given)) == PROHIBITED else _amount(given, Fraction(1, 12), 20)


def by_class(check: Any) -> PlainValidator:
    """One value; or a table of them by movement class, where `others` stands for the rest."""
    return PlainValidator(
        lambda given: {spelled(k): check(v) for k, v in given.items()} if isinstance(given, dict) else check(given)
    )


def listed(given: Any) -> Any:
    """One value stands for a list of it."""
    return given if isinstance(given, list) else [given]


def _text(given: Any) -> Any:
    return str(given) if isinstance(given, int) and not isinstance(given, bool) else given


def numbers(given: Any) -> Any:
    """Several in one cell, such as `4 2`."""
    return re.findall(r"[^\s;,/\[\]]+", given) if isinstance(given, str) else listed(given)


def named_as_typed(sides: Any) -> Any:
    """A side's heading is its name, unless it has another. One in small letters is given capitals later."""
    if not isinstance(sides, dict):
        return sides
    return {
        key: side | {"name": key} if isinstance(side, dict) and not side.get("name") and _is_name(key) else side
        for key, side in sides.items()
    }


def _is_name(heading: str) -> bool:
    return heading != heading.lower() or key_of(heading) != spelled(heading)


def _some(choices: list[str]) -> list[str]:
    if not choices:
        raise ValueError("Name some units, such as by their side or type")
    return choices


def _file_name(given: str) -> str:
    if len(given) > MAX_FILE_NAME or not re.fullmatch(r"[^/\\:\x00]+\.\w+", given):
        raise ValueError(f"Give the name of a file in the scenario's own folder, in {MAX_FILE_NAME} letters at most")
    return given


Multiplier = Annotated[Any, PlainValidator(_multiplier)]
Extra = Annotated[Any, PlainValidator(lambda given: _amount(given, Fraction(0), 20))]
Text = Annotated[str, BeforeValidator(_text)]
Shift = Annotated[int, Field(ge=-9, le=9)]
Drm = Annotated[int, Field(ge=-50, le=50)]
Points = Annotated[float, Field(ge=0, le=9999, multiple_of=0.5)]
Count = Annotated[int, Field(ge=1, le=9999)]
Factor = Annotated[int, Field(ge=0, le=999)]
_Key = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=40)]
Name = Word[_Key]
SideKey = Annotated[_Key, BeforeValidator(key_of)]
File = Annotated[str, AfterValidator(_file_name)]
Files = Annotated[
    list[str], Field(max_length=10), BeforeValidator(listed), AfterValidator(lambda names: [*map(_file_name, names)])
]
Cost = Annotated[Any, by_class(_cost)]
Toll = Annotated[Any, by_class(_toll)]
Multipliers = Annotated[Any, by_class(_multiplier)]
Rate = Annotated[Any, PlainValidator(lambda given: _amount(given, Fraction(-99), 99))]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Small = Annotated[int, Field(ge=0, le=99)]
ByTurn = Annotated[list[Small], BeforeValidator(listed), Field(min_length=1)]
Phrase = Annotated[Text, Field(max_length=500)]
Words = Annotated[list[Phrase], BeforeValidator(listed), Field(max_length=200)]
Units = Annotated[list[Phrase], BeforeValidator(lambda given: ["all"] if given is True else listed(given or []))]
"""Any of several choices of units."""
SomeUnits = Annotated[Units, AfterValidator(_some)]
