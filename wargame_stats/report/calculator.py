"""The answers of the pocket calculator, worked out beforehand."""

from collections.abc import Callable, Mapping
from itertools import compress, pairwise, product
from typing import Any, NamedTuple

from wargame_stats.analysis.profiles import modifier_span
from wargame_stats.chance.distribution import percent
from wargame_stats.crt import unit_counts
from wargame_stats.crt.conditions import Aftermath, Conditions, Position, signed
from wargame_stats.crt.legend import Counted
from wargame_stats.crt.odds import SHORT_NAMES
from wargame_stats.crt.return_fire import one_fire_only
from wargame_stats.crt.table import RollFault, shown
from wargame_stats.errors import InputError

MOST_UNITS = 12
"""On a side, unless the legend's losses call for more."""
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
    """Every column that the calculator can reach, and what each result does to each number of units.

    The page only finds the rung, looks up its results, and adds up what they do to the units that were typed.
    """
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
    variants, codes = {}, dict[str, int]()
    for (t, terrain), chosen in product(enumerate(terrains.values() or [{}]), sets):
        given = _combined(options, terrain, *compress(toggles.values(), chosen))
        variants[f"{t}/{''.join('01'[on] for on in chosen)}"] = _variant(conditions_for(given), drms, answers, codes)
    return {
        "kind": kind,
        **_units(conditions, list(codes)),
        "terrains": list(terrains),
        "toggles": list(toggles),
        "together": len(toggles) <= MOST_TOGGLES,
        "drms": drms,
        "shifts": list(SHIFTS),
        "variants": variants,
        "answers": list(answers),
    }


def _units(conditions: Conditions, codes: list[str]) -> dict[str, Any]:
    """`effects` is by result, attackers and defenders, and holds the values of `figures`."""
    legend, names = conditions.legend, unit_counts.own_figures(conditions)
    stated = [conditions.stated_count(side) for side in (0, 1)]
    most = 1 if conditions.has_own_results else max(MOST_UNITS, min(legend.usual_stack + 1, 30), *filter(None, stated))
    stacks = [
        [
            unit_counts.stack_of(conditions, side, unit_counts.bare(n), n)
            for n in range(conditions.fewest(side), most + 1)
        ]
        for side in (0, 1)
    ]

    def effects(code: str) -> list[list[list[int]]] | None:
        # What goes by the units' strengths cannot be worked out beforehand.
        if legend.meaning(code) is None or legend.goes_by_strength:
            return None
        return [[told(conditions.aftermath(code, ours, theirs)) for theirs in stacks[1]] for ours in stacks[0]]

    def told(done: Aftermath) -> list[int]:
        return [int(getattr(done, name)) for name in names]

    return {
        "figures": [[SHORT_NAMES[name], name.endswith("_losses")] for name in names],
        "effects": [effects(code) for code in codes],
        "counted": None if conditions.has_own_results else unit_counts.counted_word(conditions),
        "by_steps": legend.losses != Counted.UNITS,
        "fewest": [conditions.fewest(side) for side in (0, 1)],
        "most": most,
        "stated": stated,
        "counting": " ".join([conditions.counting(), *one_fire_only(conditions)]),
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


def _variant(conditions: Conditions, drms: list[int], answers: dict[Any, int], codes: dict[str, int]) -> dict[str, Any]:
    reached = [[conditions.position(rung, shift) for shift in SHIFTS] for rung in range(len(conditions.rungs) + 1)]
    positions = list(dict.fromkeys(position for row in reached for position in row if position))
    known: dict[Any, int] = {}

    def answer(position: Position, drm: int) -> int | None:
        try:
            ways = tuple(conditions.ways(position, drm).items())
        except RollFault:
            return None
        if ways not in known:
            known[ways] = answers.setdefault(_answer(conditions, position, drm, codes), len(answers))
        return known[ways]

    return {
        "rungs": [[str(rung.numerator), str(rung.denominator), rung.inclusive] for rung in conditions.rungs],
        "reached": [[position and positions.index(position) for position in row] for row in reached],
        "positions": [
            {"label": conditions.label(at), "answers": [answer(at, drm) for drm in drms]} for at in positions
        ],
        "implied": signed(conditions.modifiers),
        "multipliers": [[str(part) for part in each.as_integer_ratio()] for each in conditions.multipliers],
        "fractions": conditions.fractions,
        "walkover": conditions.legend.has_walkover,
        "overlaps": [
            [str(end) for value in (other.low, one.high) for end in value.as_integer_ratio()]
            for one, other in pairwise(conditions.heading.spans)
            if one.high >= other.low and not (one.strict or other.strict)
        ],
    }


def _answer(conditions: Conditions, position: Position, drm: int, codes: dict[str, int]) -> tuple[Any, ...]:
    """For each result: its name, its chance for reading and as a fraction, and its place among the `codes`."""
    results, legend = conditions.results(position, drm), conditions.legend
    names = {code: meaning.name for code in results if (meaning := legend.meaning(code))}
    return tuple(
        (
            f"{shown(code)} {names.get(code, '')}".strip(),
            percent(results[code]),
            str(results[code]),
            codes.setdefault(code, len(codes)),
        )
        for code in conditions.ways(position, drm)
    )
