"""From each `when` to the tables of `engine.conditions`."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from wargame_stats.diagnostics import Diagnostic
from wargame_stats.engine.conditions import ALWAYS, CLAUSE, ENDING, MAX_TESTS, TEST, TRIGGER, Conditions, Judged, Test
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.events import numbers_in
from wargame_stats.games.classic.loading.logic import clauses_of
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.values import fraction
from wargame_stats.games.classic.rules.state import NONE, Mark
from wargame_stats.games.classic.rules.tables import COUNTS, TWELFTHS, Count
from wargame_stats.jit.rules import Array, Records, record_type, records
from wargame_stats.scenario.limits import MAX_TURNS
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.victory import DRAW

FIRST_CONDITION = max(Mark) + 1
"""Among the log's declarations."""
_COMPARISON = re.compile(r"(>=|<=|==?|>|<|≥|≤)")
_NUMBER = r"-?\d{1,7}(?:\.\d{1,4})?(?:/[1-9]\d{0,3})?"
_JUDGED = {"once": Judged.ALWAYS, "turn": Judged.TURN, "end": Judged.END}


def _dotted(name: str) -> str:
    return ".".join(map(spelled, name.split(".")))


def _number(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


class Triggers:
    """Gathers them as the settings are read. The named conditions are read first."""

    def __init__(
        self, settings: Settings, sides: Mapping[str, str], outcomes: Sequence[tuple[str, str]], loader: Loader
    ) -> None:
        self.settings, self.sides, self.loader = settings, sides, loader
        self.tallies = {"turn": Count.TURN + 0} | {f"{key}.points": Count.POINTS + i for i, key in enumerate(sides)}
        self._outcomes = {
            f"{event}.{name}": (list(settings.events).index(event), i) for i, (event, name) in enumerate(outcomes)
        }
        self._tests: dict[tuple[Any, ...], int] = {}
        self._named: dict[str, int] = {}
        self._compared: list[tuple[str, str, int, float, Test]] = []
        """Each test that a tally reaches a number: its place and words, the tally, the number, and its kind."""
        self._clauses, self._triggers = [(0, 0)], [(0, 1, (-1, -1))]
        self._take_names()
        for number, (name, given) in enumerate(settings.conditions.items()):
            trigger = self.of(given, "conditions", name)
            with loader.mistakes.noted():
                test = (
                    (0, 0),
                    (0, 0),
                    0,
                    Test.CONDITION,
                    trigger,
                    given.for_phases,
                    FIRST_CONDITION + number,
                    given.for_good,
                )
                self._named[name] = self._test(test, loader.place("conditions", name))

    def _take_names(self) -> None:
        taken = {"turn", "and", "or", "not"}
        for table, start in (("pools", Count.POOLS), ("tallies", Count.OWN), ("conditions", None)):
            for number, name in enumerate(getattr(self.settings, table)):
                if name in taken or name[0].isdigit():
                    cause = "is taken" if name in taken else "begins with a digit"
                    self.loader.mistakes.append(f"{self.loader.place(table, name)}: this name {cause}. Give another.")
                taken.add(name)
                self.tallies |= {} if start is None else {name: start + number}

    def tally(self, name: str, place: str) -> int:
        """Its place among them all."""
        if _dotted(name) not in self.tallies:
            raise unknown(f"{place} (a tally)", name, self.tallies)
        return self.tallies[_dotted(name)]

    def rates(self, given: Mapping[str, Any], *key: str) -> Array:
        """By tally, in twelfths."""
        found = np.zeros(COUNTS, np.int64)
        for name, rate in given.items():
            with self.loader.mistakes.noted():
                found[self.tally(name, self.loader.place(*key))] += int(TWELFTHS * fraction(rate))
        return found

    def _test(self, fields: tuple[Any, ...], place: str) -> int:
        if fields not in self._tests and len(self._tests) == MAX_TESTS:
            raise InputError(f"{place}: passes the limit of {MAX_TESTS} different tests and conditions. Use fewer.")
        return self._tests.setdefault(fields, len(self._tests))

    def _amount(self, text: str, place: str) -> tuple[int, float, float]:
        """One side of a comparison: a tally, what multiplies it, and a constant."""
        numbers, names = list[str](), list[str]()
        for part in map(str.strip, text.replace("×", "*").split("*")):
            (numbers if re.fullmatch(_NUMBER, part) else names).append(part)
        if len(names) > 1 or len(numbers) > 1 or "" in names:
            raise InputError(f"{place}: '{text.strip()}' cannot be read. Give a number, a tally, or such as 2 * TALLY.")
        number = _number(numbers[0]) if numbers else 1.0
        return (self.tally(names[0], place), number, 0.0) if names else (0, 0.0, number)

    def _flag(self, word: str, place: str) -> int:
        parts = _COMPARISON.split(word)
        if len(parts) == 3:
            sides = [self._amount(parts[at], place) for at in ((2, 0) if parts[1][0] in "<≤" else (0, 2))]
            (more, by, plus), (less, times, minus) = sides
            kind = Test.ABOVE if parts[1] in "<>" else Test.EQUAL if parts[1][0] == "=" else Test.AT_LEAST
            if by > 0 and times == 0:
                self._compared.append((place, word, more, minus / by, kind))
            return self._test(((more, less), (by, -times), plus - minus, kind, 0, 0, 0, False), place)
        name = _dotted(word)
        if name in self._outcomes:
            event, outcome = self._outcomes[name]
            return self._test(((Count.OUTCOMES + event, 0), (1, 0), -outcome, Test.EQUAL, 0, 0, 0, False), place)
        if name in self._named:
            return self._named[name]
        if len(parts) > 3 or name in self.tallies:
            raise InputError(f"{place}: '{word}' is no test. Give one comparison, such as {parts[0].strip()} >= 1.")
        if name in self.settings.conditions:
            raise InputError(f"{place}: the condition '{word}' does not stand above it. List that one first.")
        raise unknown(place, word, [*self._named, *self._outcomes, *self.tallies])

    def of_text(self, when: str, place: str, turns: Sequence[int] = range(MAX_TURNS + 1)) -> int:
        """The number of a new trigger."""
        clauses = [
            tuple(sum({1 << self._flag(word, place) for word, holds in each if holds == on}) for on in (True, False))
            for each in (clauses_of(when, place) if when.strip() else [()])
        ]
        bits = np.packbits(np.isin(np.arange(128), turns), bitorder="little").view("<i8")
        self._triggers.append((len(self._clauses), len(self._clauses) + len(clauses), tuple(bits)))
        self._clauses += clauses  # type: ignore[arg-type]
        return len(self._triggers) - 1

    def of(self, given: Any, *key: str | int) -> int:
        """Likewise, for whatever has `when` and `turns`."""
        with self.loader.mistakes.noted():
            if given.when or given.turns:
                turns = numbers_in(given.turns or f"0..{MAX_TURNS}", self.loader.place(*key, "turns"))
                return self.of_text(given.when, self.loader.place(*key, "when"), list(turns))
        return ALWAYS

    def endings(self) -> Records:
        """Of `victory`."""
        endings, winners = records(len(self.settings.victory), ENDING), [*self.sides, DRAW]
        for number, (ending, given) in enumerate(zip(endings, self.settings.victory, strict=True)):
            ending.trigger, ending.judged = self.of(given, "victory", number), _JUDGED[given.at]
            with self.loader.mistakes.noted():
                place = self.loader.place("victory", number, "winner")
                ending.winner = [0, 1, NONE][winners.index(side_named(place, given.winner, {**self.sides, DRAW: DRAW}))]
        return endings

    def out_of_reach(self, most_of_tallies: Array) -> Iterator[Diagnostic]:
        """A warning for each test that asks more of the turn, or of a tally of the scenario's own, than can be."""
        limits = {Count.TURN + 0: self.settings.turns} | dict(enumerate(most_of_tallies.tolist(), Count.OWN))
        for place, word, tally, wanted, kind in self._compared:
            most = limits.get(tally, math.inf)
            if most < wanted or (most == wanted and kind == Test.ABOVE):
                name = next(name for name, number in self.tallies.items() if number == tally)
                text = f"'{word}' can never hold, since {name} is at most {most:g}. Mend the number, or the tally."
                yield Diagnostic(f"when.{name}", f"{place}: {text}")

    def tables(self) -> Conditions:
        """Once every other `when` has been read."""
        endings = self.endings()
        rows: Iterable[tuple[Any, Any]] = zip(
            (self._tests, self._clauses, self._triggers), (TEST, CLAUSE, TRIGGER), strict=True
        )
        tests, clauses, triggers = (
            np.array(list(each), record_type(tuple(kind))).view(np.recarray) for each, kind in rows
        )
        return Conditions(tests, clauses, triggers, endings)
