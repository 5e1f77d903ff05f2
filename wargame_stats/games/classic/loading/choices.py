"""Choices of units, such as `german and not armor`."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.forces import Counter
from wargame_stats.games.classic.loading.logic import clauses_of
from wargame_stats.games.classic.loading.schema import UnitRow
from wargame_stats.games.classic.rules.tables import EVERYONE
from wargame_stats.jit.rules import Array
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import key_of


def _words_of(row: UnitRow) -> list[str]:
    return [spelled(word) for word in (row.name, row.type, row.formation, row.mobility) if word]


class Choices:
    """Gives each a row of `Rules.chosen`."""

    def __init__(
        self, counters: Sequence[Counter], listed: Sequence[UnitRow], sides: Mapping[str, str], loader: Loader
    ) -> None:
        """`listed` has even the rows whose count is 0, which may be named though they choose nobody."""
        self.counters, self.listed, self.sides, self.loader = counters, listed, sides, loader
        self.rows: list[Array] = [np.ones(len(counters), bool)]

    @cached_property
    def _words(self) -> dict[str, list[int]]:
        words: dict[str, list[int]] = {word: [] for row in self.listed for word in _words_of(row)}
        for u, (_, row, piece) in enumerate(self.counters):
            key, name = list(self.sides.items())[piece.side]
            for word in {"all", key, key_of(name), row.type, row.formation, row.mobility, row.name, piece.name} - {""}:
                words.setdefault(spelled(word), []).append(u)
        return words

    def _named(self, word: str, place: str) -> Array:
        if spelled(word) not in self._words:
            if "," in word:
                raise InputError(f"{place}: a comma in '{word}' could mean either. Write 'and' or 'or'.")
            raise unknown(place, word, self._words)
        return np.isin(np.arange(len(self.counters)), self._words[spelled(word)])

    def units(self, items: Sequence[str], *key: str | int) -> Array:
        """Whether each unit is in any of the items. With a mistake in one, it is noted and all are."""
        found = np.zeros(len(self.counters), bool)
        for text in items:
            place, own = self.loader.place(*key), ~np.zeros_like(found)
            with self.loader.mistakes.noted():
                is_word = spelled(text) in self._words
                own = self._named(text, place) if is_word else self._joined(text, place)
                if not (is_word or own.any()):
                    self._doubt_nobody(text, key)
            found |= own
        return found

    def _joined(self, text: str, place: str) -> Array:
        clauses = clauses_of(text, place)
        return np.asarray(
            np.any([np.all([self._named(word, place) == holds for word, holds in each], 0) for each in clauses], 0)
        )

    def _doubt_nobody(self, text: str, key: Sequence[str | int]) -> None:
        """Of an item that chooses nobody, unless a count of 0 may be the cause."""
        words = {spelled(term.word) for clause in clauses_of(text, "") for term in clause}
        if not any(words.intersection(_words_of(row)) for row in self.listed if not row.count):
            fix = "For units of either kind, write 'or'." if "and" in text.casefold().split() else "Mend it."
            self.loader.diagnostics.append(self.loader.diagnostic(key, f"no unit is '{text}'. {fix}"))

    def row(self, items: Sequence[str], *key: str | int, blank: int | None = EVERYONE) -> int:
        """That of some items; or if there are none, `blank`, or with None a row of nobody."""
        if not items and blank is not None:
            return blank
        self.rows.append(self.units(items, *key))
        return len(self.rows) - 1

    def sides_in(self, chosen: Array) -> set[int]:
        """Those that have any of the chosen units."""
        return {piece.side for (_, _, piece), is_chosen in zip(self.counters, chosen, strict=True) if is_chosen}

    def side_of(self, row: int, *key: str | int) -> int:
        """Of a choice that must be of one side."""
        sides = self.sides_in(self.rows[row])
        if len(sides) > 1 and not self.loader.mistakes:
            self.loader.mistakes.append(f"{self.loader.place(*key)}: has units of both sides. Add 'and' and a side.")
        return min(sides, default=0)
