"""The balance over a range of settings, and the setting that mends it."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from wargame_stats.analysis.rates import rate_text
from wargame_stats.analysis.series import LEAST_FOR_INTERVAL
from wargame_stats.api.diagnostics import warnings_at
from wargame_stats.api.running import Options
from wargame_stats.api.settings import MAX_GAMES, repeated
from wargame_stats.api.studies import study_of
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError, spelled
from wargame_stats.experiments.trials import texts_of
from wargame_stats.experiments.tuning import COARSE, NEAR, Tuning, spaced
from wargame_stats.games import read_scenario
from wargame_stats.scenario.changes import Changes, changes_of, is_number
from wargame_stats.scenario.loader import HANDICAP
from wargame_stats.scenario.names import in_points
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.spans import Span, read_span
from wargame_stats.shell import pasteable

DEFAULT_GAMES, MOST_SETTINGS = 1000, 1000
USUAL_POINTS = (11, 7)
"""The most values of a range without a step that a sweep plays, for one key and for each of two."""


def spans_of(vary: Mapping[str, Any], most: int) -> dict[str, Span]:
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= most:
        raise InputError(f"vary: give from 1 to {most} settings, each as KEY=LOW..HIGH.")
    spans = {key: read_span(given, f"vary {key}") for key, given in vary.items()}
    for key, span in spans.items():
        if spelled(key) == HANDICAP and not all(map(is_number, span.values)):
            raise InputError(f"vary {key}: is {span}. Give numbers of victory points.")
    return spans


def vary_words(spans: Mapping[str, Span]) -> list[str]:
    return repeated(
        "--vary", [f"{key}={span}" + (f":{span.step:g}" if span.step else "") for key, span in spans.items()]
    )


def _games(games: int, settings: int) -> int:
    if settings > MOST_SETTINGS:
        raise InputError(
            f"vary: comes to {settings:,} settings, past the limit of {MOST_SETTINGS:,}. Give larger steps."
        )
    return one_whole("games", games, LEAST_FOR_INTERVAL, min(MAX_GAMES, 10 * MAX_GAMES // settings))


def sweep(
    scenario: str | Path,
    vary: Mapping[str, Any],
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    players: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """The first side's win rate and points over one or two settings: a row for each, of so many games on the same dice.

    vary: each key with `"LOW..HIGH"`, `"LOW..HIGH:STEP"`, a pair of ends in a tuple, or a list of values.
    options: `seed`, `jobs`, `scheduler`, `out`, `resume` and the others of `balance`.
    """
    spans = spans_of(vary, 2)
    values = {key: _thinned(span, USUAL_POINTS[len(spans) - 1]) for key, span in spans.items()}
    games = _games(games, math.prod(map(len, values.values())))
    settings = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
    warnings = warnings_at(scenario, changes, settings)
    with study_of("sweep", scenario, changes, players, games, vary_words(spans), **options) as study:
        study.warn(warnings)
        found = study.trials.rates(settings, study.seed, games)
        table = pd.DataFrame([each | row for each, row in zip(settings, found, strict=True)])
        findings = _of_sweep(table, settings, study.trials.scenario)
        return study.saved(study.told(table, [*vary_words(spans), "--games", games], findings, vary=list(spans)))


def _of_sweep(table: pd.DataFrame, settings: list[dict[str, Any]], scenario: Scenario) -> list[str]:
    name, rates = next(iter(scenario.sides.values())), table["win_rate"]

    def at(row: Any) -> str:
        return f"{rate_text(table.loc[row], len(table))} at {' and '.join(texts_of(settings[row]))}"

    return [
        f"The win rate of {name} runs from {at(rates.idxmin())} to {at(rates.idxmax())}.",
        f"The nearest to even is {at((rates - 0.5).abs().idxmin())}.",
        f"These intervals are wider than the table's, since the settings were picked out from {len(table):,}.",
    ]


def _thinned(span: Span, most: int) -> list[Any]:
    values = span.values
    return values if span.step or span.listed else [values[at] for at in spaced(len(values), most)]


def tune(
    scenario: str | Path,
    vary: Mapping[str, Any],
    games: int = DEFAULT_GAMES,
    *,
    target: float = 50,
    changes: Changes = None,
    players: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Find the setting whose win rate for the first side is nearest the `target`, in percent.

    It gives a row for each setting that it tried, of so many games, and a last for the best on fresh dice.
    `attrs["best"]` is that setting, and `attrs["near"]` says whether it came within 5 points.
    options: `seed`, `jobs`, `scheduler`, `out`, `resume` and the others of `balance`.
    """
    spans = spans_of(vary, len(COARSE))
    if not (is_number(target) and 1 <= target <= 99):
        raise InputError(f"target is {target}. Give the first side's win rate in percent, from 1 to 99.")
    games = _games(games, math.prod(len(span.listed) or 3 for span in spans.values()))
    values = {
        key: sorted(span.values) if all(map(is_number, span.values)) else span.values for key, span in spans.items()
    }
    usual = {key: _usual(scenario, changes, key, each) for key, each in values.items()}
    question = [*vary_words(spans), "--target", f"{target:g}"]
    with study_of("tune", scenario, changes, players, games, question, **options) as study:
        tuning = Tuning(study.trials, values, usual, target / 100)
        table = tuning.run(study.seed, games)
        best, fresh = tuning.setting(tuning.best()), table.iloc[-1]
        ends = [{key: each[end] for key, each in values.items()} for end in (0, -1)]
        study.warn(warnings_at(scenario, changes, [best, *(each for each in ends if each != best)]))
        near = bool(abs(fresh["win_rate"] - target / 100) <= NEAR + 1e-9)
        findings = list(_of_tuning(table, best, near, target, study.trials.scenario))
        confirmed = {name: float(fresh[name]) for name in ("win_rate", "low", "high")}
        more = {"vary": list(spans), "target": target, "best": best, "near": near, "confirmed": confirmed}
        return study.saved(study.told(table, [*question, "--games", games], findings, **more))


def _usual(scenario: str | Path, changes: Changes, key: str, values: list[Any]) -> Any:
    """The value of a key that changes nothing; of several units, their mean. Both ends of its range are checked."""
    texts = list(map(str, changes_of(changes)))
    tried = [[*texts, *texts_of({key: value})] for value in (values[0], values[-1])]
    warnings_at(scenario, changes, [{key: values[0]}, {key: values[-1]}])
    if key.endswith(("+", "*")):
        return int(key.endswith("*"))
    own, low, high = (read_scenario(scenario, each)[1].values for each in (texts, *tried))
    usual = [own[name].value for name in own.keys() & low.keys() & high.keys() if low[name].value != high[name].value]
    return sum(usual) / len(usual) if usual and all(map(is_number, usual)) else next(iter(usual), None)


def _of_tuning(
    table: pd.DataFrame, best: Mapping[str, Any], near: bool, target: float, scenario: Scenario
) -> Iterator[str]:
    found, fresh = (row for _, row in table[table["best"]].iterrows())
    (first, second), setting = scenario.sides.values(), pasteable(repeated("--set", texts_of(best)))
    measured = f"the win rate of {first} is {rate_text(fresh)} on {fresh['games']:,} fresh games"
    if near:
        yield f"The best setting is {setting}: {measured}, against a target of {target:g}%."
    elif abs(found["win_rate"] - target / 100) <= NEAR:
        yield f"The nearest setting, {setting}, was not confirmed: {measured}. Tune with more games."
    else:
        tried = table["win_rate"] * 100
        yield f"No setting that was tried comes near {target:g}%. The nearest is {setting}: {measured}."
        yield (
            "The target lies between two settings, so add a finer one."
            if tried.min() < target < tried.max()
            else "Widen the range, or vary something else."
        )
    if near and target == 50 and list(map(spelled, best)) == [HANDICAP]:
        points = next(iter(best.values())) - scenario.handicap
        yield (
            f"So a fair bid to play {second if points > 0 else first} is {in_points(abs(points))}, "
            "given to the other side."
        )
