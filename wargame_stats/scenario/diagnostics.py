"""The diagnostics that a scenario of any game may raise."""

import math
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.scenario.changes import is_number
from wargame_stats.scenario.loader import RANGES, Loader
from wargame_stats.scenario.names import twins
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import VictoryLevel

_CODES = ("results", "convert")
"""Tables of a legend in which `Dr` and `DR` are rightly two keys."""


def common_diagnostics(scenario: Scenario, loader: Loader) -> Iterator[Diagnostic]:
    """With those that were noted in the reading."""
    yield from (*loader.diagnostics, *scenario.map.diagnostics)
    yield from (loader.diagnostic(location, text, Severity.SLIP) for location, text in _twin_keys(loader.header))
    for location, text in _twin_keys(loader.legend_keys):
        yield loader.diagnostic(("legend", *location), text, Severity.SLIP)
    for index, name, earlier in twins(level.name for level in (scenario.scoring.levels if scenario.scoring else ())):
        yield loader.diagnostic(
            ("levels", index, "name"), f"'{name}' is hard to tell from '{earlier}'. Rename one.", Severity.SLIP
        )
    for key, value, span, _, place in loader.values.values():
        if span and is_number(value) and not span.listed and not span.low <= value <= span.high:
            text = f"{key} is {value}, outside its range of {span}. Mend either."
            yield Diagnostic(f"{RANGES}.{key}", f"{place or loader.place(RANGES, key)}: {text}")
        if place and key.endswith(".turn") and value > scenario.turns:
            yield Diagnostic(key, f"{place}: arrives after the last turn. Bring it forward.")


def _twin_keys(tree: Mapping[str, Any], *location: str) -> Iterator[tuple[tuple[str, ...], str]]:
    for _, name, earlier in twins(tree if not location or location[-1] not in _CODES else ()):
        yield (*location, name), f"is hard to tell from '{earlier}'. Keep one, or rename it."
    for name, each in tree.items():
        if isinstance(each, dict):
            yield from _twin_keys(each, *location, name)


def unattainable(
    scenario: Scenario, least: float, most: float, loader: Loader, step: float = 0
) -> Iterator[Diagnostic]:
    """Each level that no total from `least` to `most` reaches, once the handicap is added.

    Where there is a `step`, every total is a multiple of it.
    """
    least, most = least + scenario.handicap, most + scenario.handicap
    levels, sudden = (scenario.scoring.levels, scenario.scoring.sudden) if scenario.scoring else ((), ())
    causes = {}
    for number, (level, above) in enumerate(zip_longest(levels, levels[1:])):
        if (level.least is not None and level.least > most) or (above and (above.least or 0) <= least):
            causes[number] = f"a game ends with {least:g} to {most:g} points"
        elif step and above and _falls_between(level, above, step, scenario.handicap):
            causes[number] = f"points come in steps of {step:g}"
    winners = {level.winner for number, level in enumerate((*levels, *sudden)) if number not in causes}
    for number, cause in causes.items():
        name, _, winner = levels[number]
        hopeless = f" So {scenario.sides[winner]} cannot win." if winner in scenario.sides.keys() - winners else ""
        text = f"{name} cannot be attained, since {cause}.{hopeless} Move the level, or change the points."
        yield loader.diagnostic(("levels", number), text)


def _falls_between(level: VictoryLevel, above: VictoryLevel, step: float, handicap: float) -> bool:
    if level.least is None or above.least is None:
        return False
    return math.ceil((level.least - handicap) / step) * step + handicap >= above.least
