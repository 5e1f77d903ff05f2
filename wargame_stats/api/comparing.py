"""Whether a change moved the balance."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from wargame_stats.analysis.comparisons import CHANGE, DRAWS, PASS, POINTS, against_targets, compared
from wargame_stats.analysis.margins import with_ends
from wargame_stats.analysis.series import LEAST_FOR_INTERVAL
from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import Options
from wargame_stats.api.settings import MAX_GAMES, repeated, set_words
from wargame_stats.api.studies import study_of
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError, look_up
from wargame_stats.runs.answers import Fixture
from wargame_stats.scenario.changes import Changes, is_number
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.spans import read_span

DEFAULT_GAMES = 1000


def compare(
    a: str | Path,
    b: str | Path | None = None,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    changes_a: Changes = None,
    targets: Mapping[str, Any] | None = None,
    players: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Play two scenarios on the same dice, and give a row for each side's wins, for draws and for points.

    b: by default the same as `a`.
    changes, changes_a: made to `b`, and to `a`.
    targets: for `b`, such as `{"red": "45..55", "draw": "0..10", "vp.change": "-2..2"}`. Shares are in percent.
    options: `seed`, `jobs`, `scheduler`, `out`, `resume` and the others of `balance`.
    """
    first, second = load_to_play(a, changes_a), load_to_play(a if b is None else b, changes)
    games = one_whole("games", games, LEAST_FOR_INTERVAL, MAX_GAMES)
    if list(first.sides) != list(second.sides):
        raise InputError(
            f"{b}: its sides are {', '.join(second.sides)}. To be compared they must be {', '.join(first.sides)}."
        )
    wanted = dict(_targets(targets or {}, first, second))
    names = [", ".join([str(name), *each.changes]) for name, each in ((a, first), (a if b is None else b, second))]
    words = [*[b] * (b is not None), "--games", games, *set_words(changes)]
    words += repeated("--target", [f"{name}={low:g}..{high:g}" for name, (low, high) in wanted.items()])
    with study_of("compare", a, changes_a, players, games, other=second, **options) as study:
        fixtures = [Fixture(match, range(games)) for match in study.trials.coach.prepared(study.matches)]
        one, other = study.trials.play(fixtures, 2 * games)
        table = compared(one, other, study.trials.sides, first.digest == second.digest)
        results = against_targets(table, wanted)
        findings = [f"A is {names[0]}. B is {names[1]}.", *_findings(table, first, games), *map(_on_target, results)]
        passed = all(each["result"] == PASS for each in results)
        study.warnings = _of_both(first.warnings, second.warnings)
        return study.saved(study.told(table, words, findings, games=games, targets=results, passed=passed))


def _of_both(a: Sequence[str], b: Sequence[str]) -> list[str]:
    """Their warnings."""
    return [f"In {'A and B' if each in b else 'A'}: {each}" for each in a] + [
        f"In B: {each}" for each in b if each not in a
    ]


def _targets(given: Mapping[str, Any], first: Scenario, second: Scenario) -> Iterator[tuple[str, tuple[float, float]]]:
    measures = [*first.sides, DRAWS, *[POINTS] * bool(first.scoring and second.scoring)]
    known = {name + end: name + end for end in ("", CHANGE) for name in measures} | {"draws": DRAWS}
    for name, text in given.items():
        span = read_span(text.replace("%", "") if isinstance(text, str) else text, f"target {name}")
        if span.listed or not is_number(span.low):
            raise InputError(f"target {name}: '{text}' is not a range. Give its low and high ends, such as 45..55.")
        side = name[: -len(CHANGE)] if name.lower().endswith(CHANGE) else name
        with suppress(InputError):
            name = side_named("", side, first.sides) + name[len(side) :]
        measure = look_up("target", name, known)
        if not measure.startswith(POINTS) and 0 < span.low < span.high < 1:
            raise InputError(f"target {name}: {text} looks like shares of 1. Give percent, such as 45..55.")
        yield measure, (span.low, span.high)


def _findings(table: pd.DataFrame, scenario: Scenario, games: int) -> Iterator[str]:
    row, name = table.iloc[0], next(iter(scenario.sides.values()))
    change = with_ends(100 * row["difference"], 100 * row["low"], 100 * row["high"], sign="+").replace(
        " (", " points ("
    )
    shown = "The change is real" if row["low"] > 0 or row["high"] < 0 else "No change is shown"
    if not table[["difference", "low", "high"]].any(axis=None):
        yield f"There is no difference at all in {games:,} games."
    else:
        yield (
            f"{shown}: the wins of {name} go from {row['a']:.1%} to {row['b']:.1%}, by {change}, "
            f"over {games:,} games of each."
        )
    if row["saving"] > 1.05:
        yield f"On unrelated dice, as narrow an interval would take {row['saving']:.1f} times as many games."


def _on_target(each: Mapping[str, Any]) -> str:
    found = with_ends(each["value"], each["low"], each["high"])
    result = {"pass": "Pass", "fail": "FAIL", "unclear": "UNCLEAR, so play more games"}[each["result"]]
    return f"{result}: {each['target']} is {found}, against a target of {each['least']:g} to {each['most']:g}."
