"""The doubts that a scenario of any game may raise."""

import math
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from wargame_stats.doubts import Doubt, Weight
from wargame_stats.play.changes import is_number
from wargame_stats.play.levels import Level
from wargame_stats.play.names import twins
from wargame_stats.play.reading import RANGES, Reading
from wargame_stats.play.scenario import Scenario

_CODES = ("results", "convert")
"""Tables of a legend in which `Dr` and `DR` are rightly two keys."""


def common_doubts(scenario: Scenario, reading: Reading) -> Iterator[Doubt]:
    """With those that were noted in the reading."""
    yield from (*reading.doubts, *scenario.map.doubts)
    yield from (reading.doubt(location, text, Weight.SLIP) for location, text in _twin_keys(reading.header))
    for location, text in _twin_keys(reading.legend_keys):
        yield reading.doubt(("legend", *location), text, Weight.SLIP)
    for index, name, earlier in twins(level.name for level in (scenario.scoring.levels if scenario.scoring else ())):
        yield reading.doubt(
            ("levels", index, "name"), f"'{name}' is hard to tell from '{earlier}'. Rename one.", Weight.SLIP
        )
    for key, value, span, _, place in reading.values.values():
        if span and is_number(value) and not span.listed and not span.low <= value <= span.high:
            text = f"{key} is {value}, outside its range of {span}. Mend either."
            yield Doubt(f"{RANGES}.{key}", f"{place or reading.place(RANGES, key)}: {text}")
        if place and key.endswith(".turn") and value > scenario.turns:
            yield Doubt(key, f"{place}: arrives after the last turn. Bring it forward.")


def _twin_keys(tree: Mapping[str, Any], *location: str) -> Iterator[tuple[tuple[str, ...], str]]:
    for _, name, earlier in twins(tree if not location or location[-1] not in _CODES else ()):
        yield (*location, name), f"is hard to tell from '{earlier}'. Keep one, or rename it."
    for name, each in tree.items():
        if isinstance(each, dict):
            yield from _twin_keys(each, *location, name)


def unattainable(scenario: Scenario, least: float, most: float, reading: Reading, step: float = 0) -> Iterator[Doubt]:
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
        yield reading.doubt(("levels", number), text)


def _falls_between(level: Level, above: Level, step: float, handicap: float) -> bool:
    if level.least is None or above.least is None:
        return False
    return math.ceil((level.least - handicap) / step) * step + handicap >= above.least
