"""Plays a scenario with all its assumed values drawn at once from their ranges, on a Latin hypercube."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wargame_stats.analysis.rates import results_of
from wargame_stats.analysis.sensitivities import effects
from wargame_stats.errors import InputError
from wargame_stats.experiments.trials import Trials
from wargame_stats.jit.rules import Array
from wargame_stats.runs.answers import Fixture
from wargame_stats.scenario.loader import Value
from wargame_stats.scenario.spans import Span

LEAST_SETTINGS, SETTINGS_A_FACTOR, LEAST_EACH = 100, 2, 5


class Varied(NamedTuple):
    table: pd.DataFrame
    results: Array
    """By setting and game."""


def factors_of(values: Iterable[Value]) -> dict[str, list[Value]]:
    """Values of one group rise and fall together, each within its own range."""
    factors: dict[str, list[Value]] = {}
    for value in values:
        if value.span and len(value.span.values) > 1:
            factors.setdefault(value.group, []).append(value._replace(span=_ascending(value.key, value.span)))
    return factors


def _ascending(key: str, span: Span) -> Span:
    """False comes before true, and two words stay in their order."""
    if all(isinstance(each, int | float) for each in span.listed):
        return span._replace(listed=tuple(sorted(span.listed)))
    if len(span.listed) > 2:
        raise InputError(f"{key}: {span} have no lowest and highest. Give two at a time, or use sweep.")
    return span


def settings_for(factors: int) -> int:
    return max(LEAST_SETTINGS, SETTINGS_A_FACTOR * factors)


def _drawn(factors: Mapping[str, Sequence[Value]], shares: Array) -> tuple[dict[str, object], list[float]]:
    """A setting; and how far along its range each factor then stands, from 0 to 1."""
    setting, positions = dict[str, object](), []
    for values, share in zip(factors.values(), shares, strict=True):
        choices = {value.key: value.span.values for value in values if value.span}
        setting |= {key: each[int(share * len(each))] for key, each in choices.items()}
        positions.append(float(np.mean([int(share * len(each)) / (len(each) - 1) for each in choices.values()])))
    return setting, positions


def vary_assumed(trials: Trials, factors: Mapping[str, Sequence[Value]], seed: int, games: int) -> Varied:
    """Each setting has dice of its own. The rows are the factors, from the one that moves the win rate most."""
    count, rng = settings_for(len(factors)), np.random.Generator(np.random.PCG64(seed))
    each = games // count
    shares = (np.argsort(rng.random((count, len(factors))), axis=0) + rng.random((count, len(factors)))) / count
    settings, positions = zip(*(_drawn(factors, row) for row in shares), strict=True)
    matches = trials.matches(settings, seed, one_pair_each=True)
    fixtures = (Fixture(match, range(i * each, (i + 1) * each)) for i, match in enumerate(matches))
    runs = [rows.filter(["winner", "vp"]) for rows in trials.play(fixtures, count * each)]
    results = np.array([results_of(rows, trials.sides) for rows in runs])
    table = pd.DataFrame(
        {"key": list(factors), "values": list(map(len, factors.values())), "range": map(_range_of, factors.values())}
    )
    table = pd.concat([table, effects(np.array(positions), results.mean(1), 1 / each)], axis=1)
    if trials.scenario.scoring:
        points = effects(np.array(positions), np.array([rows["vp"].mean() for rows in runs]))
        table = pd.concat([table, points.add_prefix("vp_")], axis=1)
    table["clear"] = table["effect"].abs() > table["margin"]
    order = [name for name in ("effect", "vp_effect") if name in table]
    table = table.sort_values(order, key=lambda values: values.abs().round(9), ascending=False, ignore_index=True)
    return Varied(table, results)


def _range_of(values: Sequence[Value]) -> str:
    spans = list(dict.fromkeys(str(value.span) for value in values))
    return ", ".join(spans[:3]) + " and others" * (len(spans) > 3)
