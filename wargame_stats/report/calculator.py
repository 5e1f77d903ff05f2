"""The answers of the pocket calculator, worked out beforehand."""

from collections.abc import Callable, Mapping
from itertools import compress, pairwise, product
from typing import Any, NamedTuple

from wargame_stats.analysis.grids import figure_text
from wargame_stats.analysis.profiles import column_of, modifier_span
from wargame_stats.chance.distribution import percent
from wargame_stats.crt.conditions import Conditions, Position, signed
from wargame_stats.crt.legend import MATCH, Counted
from wargame_stats.crt.odds import SHORT_NAMES
from wargame_stats.crt.table import RollFault, shown
from wargame_stats.errors import InputError

SHIFTS, MOST_DRM, MOST_TOGGLES = range(-6, 7), 40, 4
MOST_WORK = 3_000_000
"""In rolls looked up for the calculator."""

Options = Mapping[str, Any]


class Choices(NamedTuple):
    """What the calculator lets a player change."""

    terrains: Mapping[str, Options]
    toggles: Mapping[str, Options]
    options: Options
    conditions: Callable[[Options], Conditions]


def calculator(conditions: Conditions, choices: Choices) -> dict[str, Any]:
    """Every answer that the calculator can give. The page only finds the rung, and looks the rest up."""
    terrains, toggles, options, conditions_for = choices
    terrains = {} if options.get("terrain") else terrains
    toggles = {name: more for name, more in toggles.items() if not any(options.get(key) for key in more)}
    sets = _toggle_sets(len(toggles))
    kind, span = conditions.known_kind(), modifier_span(conditions)
    drms = [drm for drm in range(span.start - 3, span.stop + 3) if abs(drm) <= MOST_DRM]
    cells = len(conditions.positions()) * len(drms) * len(conditions.dice.ways)
    if len(sets) * max(len(terrains), 1) * cells > MOST_WORK:
        raise InputError(
            "card: the calculator would be past its limit of size. Choose one --terrain and one --situation."
        )
    answers: dict[Any, int] = {}
    variants = {}
    for (t, terrain), chosen in product(enumerate(terrains.values() or [{}]), sets):
        given = _combined(options, terrain, *compress(toggles.values(), chosen))
        variants[f"{t}/{''.join('01'[on] for on in chosen)}"] = _variant(conditions_for(given), drms, answers)
    return {
        "kind": kind,
        "counting": conditions.counting(),
        "terrains": list(terrains),
        "toggles": list(toggles),
        "together": len(toggles) <= MOST_TOGGLES,
        "drms": drms,
        "shifts": list(SHIFTS),
        "variants": variants,
        "answers": list(answers),
    }


def _toggle_sets(count: int) -> list[tuple[bool, ...]]:
    """Every combination; or of too many toggles, one at a time."""
    if count <= MOST_TOGGLES:
        return list(product((False, True), repeat=count))
    return [tuple(i == on for i in range(count)) for on in range(-1, count)]


def _combined(*parts: Options) -> Options:
    """Later values replace earlier ones, but lists are joined."""
    given: dict[str, Any] = {}
    for key, value in (item for part in parts for item in part.items()):
        given[key] = [*(given.get(key) or ()), *value] if isinstance(value, list) else value
    return given


def _variant(conditions: Conditions, drms: list[int], answers: dict[Any, int]) -> dict[str, Any]:
    reached = [[conditions.position(rung, shift) for shift in SHIFTS] for rung in range(len(conditions.rungs) + 1)]
    positions = list(dict.fromkeys(position for row in reached for position in row if position))
    known: dict[Any, int] = {}

    def answer(position: Position, drm: int) -> int | None:
        try:
            ways = tuple(conditions.ways(position, drm).items())
        except RollFault:
            return None
        if ways not in known:
            known[ways] = answers.setdefault(_answer(conditions, position, drm), len(answers))
        return known[ways]

    return {
        "rungs": [[str(rung.numerator), str(rung.denominator), rung.inclusive] for rung in conditions.rungs],
        "reached": [[position and positions.index(position) for position in row] for row in reached],
        "positions": [
            {"label": conditions.label(at), "answers": [answer(at, drm) for drm in drms]} for at in positions
        ],
        "implied": signed(conditions.modifiers),
        "walkover": conditions.legend.has_walkover,
        "overlaps": [
            [str(end) for value in (other.low, one.high) for end in value.as_integer_ratio()]
            for one, other in pairwise(conditions.heading.spans)
            if one.high >= other.low and not (one.strict or other.strict)
        ],
    }


def _answer(conditions: Conditions, position: Position, drm: int) -> tuple[Any, ...]:
    """Rows of a name, a figure and its fraction."""
    legend, column = conditions.legend, column_of(conditions, position, conditions.results(position, drm))
    names = {code: meaning.name for code in column.results if (meaning := legend.meaning(code))}
    results = [
        (f"{shown(code)} {names.get(code, '')}".strip(), column.results[code])
        for code in conditions.ways(position, drm)
    ]
    # Losses in factors depend on the strengths, which are not known yet.
    by_strength = legend.losses == Counted.FACTORS or any(MATCH in meaning[1:3] for meaning in legend.results.values())
    figures = {} if by_strength else column.figures
    return (
        tuple((name, percent(chance), str(chance)) for name, chance in results),
        tuple((SHORT_NAMES[name], figure_text(name, value, 1), str(value)) for name, value in figures.items()),
    )
