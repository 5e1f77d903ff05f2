"""Words joined by `and`, `or`, `not` and brackets."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from wargame_stats.errors import InputError

MOST_CLAUSES, DEEPEST = 32, 20
_JOINS = re.compile(r"([()]|(?<![^\s()])(?:and|or|not)(?![^\s()]))", re.IGNORECASE)


class Term(NamedTuple):
    """A word, and whether it must hold or must not."""

    word: str
    holds: bool


Clauses = list[tuple[Term, ...]]
"""The whole holds if all the terms of any one clause do."""


def clauses_of(text: str, place: str) -> Clauses:
    """With the brackets multiplied out."""
    reader = _Reader(text, place)
    found = reader.any_of(True, 0)
    if reader.tokens:
        raise reader.fault(f"'{reader.tokens[0]}' stands where 'and' or 'or' should")
    return found


class _Reader:
    """By recursive descent. Each method reads its part as it is, or else as its opposite."""

    def __init__(self, text: str, place: str) -> None:
        self.text, self.place = text, place
        self.tokens = [each.strip() for each in _JOINS.split(text) if each.strip()]

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: '{self.text}' cannot be read, since {cause}. Mend it.")

    def _takes(self, token: str) -> bool:
        is_next = bool(self.tokens) and self.tokens[0].lower() == token
        del self.tokens[:is_next]
        return is_next

    def _joined(self, parts: Iterator[Clauses], all_hold: bool) -> Clauses:
        found = next(parts)
        for part in parts:
            found = [one + other for one, other in product(found, part)] if all_hold else found + part
            if len(found) > MOST_CLAUSES:
                raise InputError(f"{self.place}: passes the limit of {MOST_CLAUSES} alternatives. Name a part of it.")
        return found

    def any_of(self, holds: bool, depth: int) -> Clauses:
        def parts() -> Iterator[Clauses]:
            yield self._all_of(holds, depth)
            while self._takes("or"):
                yield self._all_of(holds, depth)

        return self._joined(parts(), not holds)

    def _all_of(self, holds: bool, depth: int) -> Clauses:
        def parts() -> Iterator[Clauses]:
            yield self._one(holds, depth)
            while self._takes("and"):
                yield self._one(holds, depth)

        return self._joined(parts(), holds)

    def _one(self, holds: bool, depth: int) -> Clauses:
        while self._takes("not"):
            holds = not holds
        if depth > DEEPEST:
            raise self.fault(f"it has brackets over {DEEPEST} deep")
        if self._takes("("):
            inside = self.any_of(holds, depth + 1)
            if not self._takes(")"):
                raise self.fault("a bracket is not closed")
            return inside
        if not self.tokens or _JOINS.fullmatch(self.tokens[0]):
            raise self.fault("a name is missing" + (f" before '{self.tokens[0]}'" if self.tokens else " at its end"))
        return [(Term(self.tokens.pop(0), holds),)]
