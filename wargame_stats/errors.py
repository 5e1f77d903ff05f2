"""The errors that end in a message: a user's mistake, and a run that cannot go on."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar
from unicodedata import normalize

T = TypeVar("T")
MOST_LISTED, MOST_MISTAKES = 40, 200


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the fix."""

    def __str__(self) -> str:
        more = len(self.args) - 1
        return (
            f"{self.args[0]}"
            + f" There {'is' if more == 1 else 'are'} {more} more; for a scenario, check lists them." * (more > 0)
        )


class Stopped(RuntimeError):
    """A run could not go on, through no fault of its input: a worker died, the disk is full, or a game failed."""


class Mistakes(list[str]):
    """Messages gathered while reading on, so that all can be told at once."""

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note an `InputError`, and go on after the block. After very many, stop the reading."""
        if len(self) >= MOST_MISTAKES:
            raise InputError(*self, f"The reading stopped after {MOST_MISTAKES} mistakes. Mend those first.")
        try:
            yield
        except InputError as error:
            known = set(self)
            self.extend(message for message in dict.fromkeys(map(str, error.args)) if message not in known)

    def refuse(self) -> None:
        """Stop here, if there are any."""
        if self:
            raise InputError(*self)


def spelled(name: str) -> str:
    """A name in the spelling used as a key: `West German` and `west_german` are `west-german`."""
    return "-".join(normalize("NFC", name.casefold()).replace("_", " ").split())


def unknown(place: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is none of the `known` ones."""
    names = list(known)
    nearest = get_close_matches(str(name).casefold(), names, n=1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    listed = ", ".join(names[:MOST_LISTED]) + " and others" * (len(names) > MOST_LISTED)
    return InputError(f"{place}: '{name}' is unknown.{hint}" + f" Use one of: {listed}." * bool(names))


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
