"""How far a verdict rests on assumed values."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.rates import rate_text, rates
from wargame_stats.analysis.sensitivities import spread_of, survives
from wargame_stats.analysis.wins import EVEN
from wargame_stats.api.diagnostics import warnings_at
from wargame_stats.api.running import Options
from wargame_stats.api.settings import MAX_GAMES
from wargame_stats.api.studies import Study, study_of
from wargame_stats.api.varying import spans_of, vary_words
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.sensitivity import LEAST_EACH, Varied, factors_of, settings_for, vary_assumed
from wargame_stats.experiments.trials import fresh_seed, texts_of
from wargame_stats.games import read_scenario
from wargame_stats.runs.folder import Run
from wargame_stats.scenario.changes import Changes, changes_of
from wargame_stats.scenario.loader import Value
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.spans import Span

DEFAULT_GAMES, USUAL_EACH, MOST_FACTORS, AS_WRITTEN = 4000, 20, 500, 4
"""The scenario as it is written gets a quarter as many games as all the other settings."""
_SURVIVAL = {
    True: "survives them",
    False: "does not survive them",
    None: "may or may not survive them; more games might tell",
}


def sensitivity(
    scenario: str | Path,
    games: int | None = None,
    *,
    vary: Mapping[str, Any] | None = None,
    beside: Run | None = None,
    changes: Changes = None,
    players: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Vary all the assumed values that have a range, and give a row for each, from the one that matters most.

    games: in all, by default 4,000 or more.
    vary: further keys with their ranges.
    beside: a run of the scenario as it is written, whose verdict is the one to try. By default a short one is played.
    options: `seed`, `jobs`, `scheduler`, `out`, `resume` and the others of `balance`.
    `attrs` has the `low` and `high` ends of the first side's win rate, and whether the verdict `survives`, or None.
    """
    spans = spans_of(vary, MOST_FACTORS) if vary else {}
    factors, games = factors_and_games(scenario, changes, spans, games)
    with study_of("sensitivity", scenario, changes, players, games, vary_words(spans), **options) as study:
        study.warn(warnings_at(scenario, changes, _ends(spans)))
        return study.saved(tried(study, factors, games, beside, vary_words(spans)))


def tried(
    study: Study, factors: Mapping[str, list[Value]], games: int, beside: Run | None, words: Sequence[str] = ()
) -> pd.DataFrame:
    trials = study.trials
    if beside and beside.match.scenario.digest != trials.scenario.digest:
        raise InputError("beside: is a run of another scenario. Give one of this, or none.")
    varied = vary_assumed(trials, factors, fresh_seed(study.seed), games)
    own = rates(beside.games, trials.sides) if beside else trials.rates([{}], study.seed, games // AS_WRITTEN)[0]
    holds = survives(own["win_rate"], varied.results)
    findings = list(_findings(varied, own, holds, trials.scenario))
    more = {"survives": holds, "as_written": own, "settings": len(varied.results), "games": varied.results.size}
    more |= spread_of(varied.results)._asdict()
    return study.told(varied.table, [*words, "--games", games], findings, **more, scenario=trials.scenario.digest)


def _ends(spans: Mapping[str, Span]) -> list[dict[str, Any]]:
    return [{key: span.values[end] for key, span in spans.items()} for end in (0, -1)]


def factors_and_games(
    scenario: str | Path, changes: Changes, spans: Mapping[str, Span], games: int | None
) -> tuple[dict[str, list[Value]], int]:
    """Checked, before any game is played."""
    texts = list(map(str, changes_of(changes)))
    warnings_at(scenario, texts, _ends(spans))
    _, loader = read_scenario(scenario, [*texts, *texts_of({key: span.values[0] for key, span in spans.items()})])
    factors = factors_of([*loader.values.values(), *(Value(key, None, span, key) for key, span in spans.items())])
    if not 1 <= len(factors) <= MOST_FACTORS:
        raise InputError(
            f"{scenario}: has {len(factors)} values with a range. Give from 1 to {MOST_FACTORS}: "
            "in columns such as attack_range, under [ranges], or with --vary."
        )
    settings = settings_for(len(factors))
    games = max(DEFAULT_GAMES, USUAL_EACH * settings) if games is None else games
    return factors, one_whole("games for sensitivity", games, LEAST_EACH * settings, MAX_GAMES)


def _roughly(share: float) -> str:
    return "few or none" if share < 0.03 else "all or nearly all" if share > 0.97 else f"about {share:.0%}"


def _findings(varied: Varied, own: Mapping[str, Any], holds: bool | None, scenario: Scenario) -> Iterator[str]:
    (low, high, ahead), table = spread_of(varied.results), varied.table
    first, leads = (
        next(iter(scenario.sides.values())),
        [scenario.side_with(side, "is ahead", "are ahead") for side in scenario.sides],
    )
    claim = "it is even" if 1 - EVEN <= own["win_rate"] <= EVEN else leads[int(own["win_rate"] <= 0.5)]
    yield (
        f"Over the ranges of the assumed values, the win rate of {first} runs from {low:.0%} to {high:.0%}. "
        f"The verdict that {claim} {_SURVIVAL[holds]}."
    )
    yield (
        f"That span holds at least nine settings in ten, to judge by {len(varied.results)}; more games may narrow it. "
        f"In {_roughly(ahead)} of them {leads[0]}. "
        f"As the scenario is written, the rate is {rate_text(own)}."
    )
    if table["clear"].any():
        top = table[table["clear"]].iloc[0]
        yield (
            f"{top['key']} matters most: "
            f"{with_margin(100 * top['effect'], 100 * top['margin'], places=0)} points from its lowest to its highest."
        )
    else:
        yield "No one value is shown to matter. More games would show smaller effects."
    if "the map" in scenario.assumed:
        yield "The map is assumed too, and was not varied; nor is any value that has no range."
