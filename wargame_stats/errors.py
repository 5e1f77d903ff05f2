"""The one error that a user's mistake raises."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the fix."""


def spelled(name: str) -> str:
    """A name in the spelling used as a key: `West German` and `west_german` are `west-german`."""
    return "-".join(name.casefold().replace("_", " ").split())


def unknown(place: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is none of the `known` ones."""
    names = list(known)
    nearest = get_close_matches(str(name).casefold(), names, n=1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return InputError(f"{place}: '{name}' is unknown.{hint} Use one of: {', '.join(names)}.")


def look_up(place: str, name: str, known: Mapping[str, T]) -> T:
    """The entry for `name`, in any letter case."""
    key = spelled(str(name))
    if key not in known:
        raise unknown(place, name, known)
    return known[key]


def by_spelling(place: str, given: Mapping[str, T]) -> dict[str, T]:
    """The same entries under their usual spellings, none of which may then stand twice."""
    found: dict[str, T] = {}
    for name, value in given.items():
        if spelled(name) in found:
            raise InputError(f"{place}: {spelled(name)} is written in two ways. Keep one.")
        found[spelled(name)] = value
    return found
