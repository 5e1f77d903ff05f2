"""The answers of a game that resolves an attack in several rolls, and may lack the charts for some."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.charts import Charts, MissingChart
from wargame_stats.crt.unit_counts import Case, Expected, cases_as_json


@dataclass(frozen=True)
class Answer:
    """All that could be worked out of one attack."""

    charts: Charts
    working: dict[str, str]
    """For reading."""
    facts: dict[str, Any]
    """The same for a program: the strengths, `column`, `modifiers` and the like. None is unknown, or not yet rolled."""
    remarks: Sequence[str] = ()
    before: Distribution[Any] | None = None
    """How things may stand before the last roll."""
    outcomes: Distribution[Any] | None = None
    """Everything that can come of it, jointly; None if a chart is missing."""
    code: Callable[[Any], str] = attrgetter("result")
    """An outcome's result, as it is written."""
    figures: Mapping[str, str] = field(default_factory=dict)
    """The fields of an outcome whose means are told, with their titles."""
    bounds: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The least and the most of some figures, whatever the missing charts hold."""
    advice: Sequence[Mapping[str, Any]] = ()
    """Choices, from the best."""
    missing: MissingChart | None = None
    by_units: dict[str, dict[Case, Fraction]] = field(default_factory=dict)
    """The figures that depend on the steps of a side that was only a number, for each case."""

    @property
    def expected(self) -> dict[str, Fraction]:
        """The figures that are determined."""
        outcomes, names = self.outcomes, [name for name in self.figures if name not in self.by_units]
        return Expected({name: mean_of(outcomes, name) for name in names} if outcomes else {})

    @property
    def order(self) -> list[str]:
        """The results, from the attacker's worst."""
        return sorted(self.results or (), key=self._merits.__getitem__)

    @cached_property
    def _merits(self) -> dict[str, tuple[int, bool]]:
        return {
            self.code(each): (each.defender_losses - each.attacker_losses, each.retreats)
            for each in self.outcomes or ()
        }

    @cached_property
    def results(self) -> Distribution[str] | None:
        return self.outcomes and self.outcomes.map(self.code)

    @property
    def notes(self) -> list[str]:
        return [*self.remarks, *self.charts.notes, *([str(self.missing)] if self.missing else [])]

    def as_json(self) -> dict[str, Any]:
        found = {
            "results": self.results and {code: str(self.results[code]) for code in self.order},
            **{name: str(value) for name, value in self.expected.items()},
            **cases_as_json(self.by_units),
            "before": self.before and listed(self.before),
            "outcomes": not self.by_units and self.outcomes and listed(self.outcomes),
            "bounds": self.bounds,
            "advice": [{k: str(v) if isinstance(v, Fraction) else v for k, v in row.items()} for row in self.advice],
        }
        return {
            **self.facts,
            **{name: value for name, value in found.items() if value},
            "charts": self.charts.name or None,
            "missing": list(self.missing.needs if self.missing else ()),
            "notes": self.notes,
        }


def mean_of(outcomes: Distribution[Any], name: str) -> Fraction:
    return outcomes.mean(lambda outcome: getattr(outcome, name))


def only(outcomes: Distribution[Any] | None, name: str) -> Any:
    """A field's value if it is certain, or else None."""
    values = {getattr(each, name) for each in outcomes or ()}
    return values.pop() if len(values) == 1 else None


def listed(outcomes: Distribution[Any]) -> list[dict[str, Any]]:
    return [outcome._asdict() | {"probability": str(chance)} for outcome, chance in outcomes.items()]


def holding(remarks: Mapping[str, object]) -> list[str]:
    """Those whose condition is true."""
    return [text for text, holds in remarks.items() if holds]


def modifiers_text(modifiers: Mapping[str, int | None]) -> str:
    """Such as `+1 (air +2, artillery -1)`, with `?` for a size that is unknown."""
    parts = ", ".join(f"{name} {'?' if size is None else f'{size:+d}'}" for name, size in modifiers.items())
    net = net_of(modifiers)
    return f"{'?' if net is None else f'{net:+d}'} ({parts})" if parts else "none"


def net_of(modifiers: Mapping[str, int | None]) -> int | None:
    return None if None in modifiers.values() else sum(size or 0 for size in modifiers.values())


class Situation(Protocol):
    """One attack with its units. Its other fields, annotated with `Help`, are the options of `odds`."""

    def odds(self) -> Answer: ...

    def sample(self, trials: int | None = None, rng: Rng = None) -> Any: ...


class Grid(NamedTuple):
    """A game's own table of odds, where that is not by column and modifier."""

    title: str
    rows: list[dict[str, Any]]
    """Each has the label across, the label down, and then the figures."""
    titles: Mapping[str, str]
    """Of each of those."""
    charts: Charts
    notes: Sequence[str]
