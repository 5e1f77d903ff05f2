"""A designer's targets for a table, written in its legend as sentences."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from wargame_stats.analysis.profiles import column_of
from wargame_stats.chance.distribution import percent
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.labels import read_value
from wargame_stats.crt.legend import matching
from wargame_stats.crt.unit_counts import counted_word, figures_by_column, own_figures
from wargame_stats.errors import InputError, unknown

VERBS = {
    "takes the hex": "takes_hex",
    "clears the hex": "clears_hex",
    "forces a retreat": "retreats",
    "costs the attacker": "attacker_losses",
    "costs the defender": "defender_losses",
}
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,9})?) ?%?"
_SENTENCE = (
    rf"(.+?)(?: in (.+?))? ({'|'.join(VERBS)}|gives (.+?)) "
    rf"(?:(?:between )?{_NUMBER} ?(?:[-\u2010-\u2015]|to|and) ?{_NUMBER}|at (least|most) {_NUMBER})"
    r"(?: of the time| steps?| units?| factors?)?\.?"
)


class Outcome(NamedTuple):
    target: str
    value: Fraction
    shown: str
    passed: bool


def try_target(sentence: str, place: str, in_terrain: Callable[[str | None], Conditions]) -> Outcome:
    place = f"{place}, target '{sentence[:80]}'"
    found = re.fullmatch(_SENTENCE, " ".join(sentence.split()), re.IGNORECASE) if len(sentence) < 200 else None
    if not found:
        raise InputError(
            f"{place}: cannot be read. Write such as '3:1 takes the hex 50-70% of the time', '2:1 in woods gives DE at "
            f"most 10%' or '1:1 costs the attacker 1 to 1.5'. The verbs are: gives, {', '.join(VERBS)}."
        )
    label, terrain, verb, code, low, high, end, bound = found.groups()
    conditions = in_terrain(terrain)
    position = conditions.position(conditions.rung_of(read_value(label, conditions.kind, place)))
    if position is None:
        raise InputError(f"{place}: no attack is allowed at {label}. Name a column.")
    column = column_of(conditions, position, conditions.results(position))
    others: list[Fraction] = []
    if code is not None:
        known = dict.fromkeys([*conditions.table.results, *conditions.legend.results])
        if (code := matching(code, known)) is None:
            raise unknown(place, found[4], known)
        value = column.results.get(code, Fraction(0))
    else:
        for result in column.results:
            conditions.meaning(result)  # refuses one that the legend lacks
        if (name := VERBS[verb.lower()]) not in own_figures(conditions):
            name = _without_return_fire(name, place)
        value = column.figures[name]
        others += figures_by_column(conditions, [(position, column.results)])[0].by_units.get(name, {}).values()
    is_chance = not verb.lower().startswith("costs")
    if end:
        low, high = (bound, None) if end.lower() == "least" else (None, bound)
    scale = 100 if is_chance else 1
    least, most = (Fraction(limit.replace(",", ".")) / scale if limit else None for limit in (low, high))
    if is_chance and "%" not in sentence.removeprefix(label):
        raise InputError(f"{place}: its bounds have no % sign. Give chances as percentages.")
    passed = (least is None or value >= least) and (most is None or value <= most)

    def text(figure: Fraction) -> str:
        return percent(figure) if is_chance else f"{float(figure):.2f}"

    spread = (
        f" ({text(min(others))} to {text(max(others))} with other numbers of {counted_word(conditions)})"
        if others
        else ""
    )
    return Outcome(sentence, value, text(value) + spread, passed)


def _without_return_fire(figure: str, place: str) -> str:
    """One side's fire can be said to take a hex that it clears, but what it costs depends on the other's."""
    if figure == "takes_hex":
        return "clears_hex"
    raise InputError(f"{place}: the attacker's loss comes from the return fire, which has its own column. Remove it.")
