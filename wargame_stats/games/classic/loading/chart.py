"""The scenario's combat table, as the calculator reads it, laid out as arrays for every attack that can occur."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import compress, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.notation import Roller
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.labels import Kind, read_value
from wargame_stats.crt.legend import Legend, Meaning, Timing, loosely, matching
from wargame_stats.crt.rungs import Rung
from wargame_stats.crt.source import conditions_of, open_table, with_return_fire
from wargame_stats.crt.table import Table, shown
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.classic.loading.ground import hexsides_of
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.values import PROHIBITED, fraction
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import FACE, FORBIDDEN, MAX_STATES, MEANING, NO_LIMIT, STATE, Chart, Fire
from wargame_stats.jit.rules import Array, Records, records
from wargame_stats.scenario.loader import Loader
from wargame_stats.shell import pasteable

MOST_CELLS, MOST_WAYS, MOST_WEIGHT, FOR_GOOD = 2_000_000, 2**40, 40_000, 999
MOST_ROLLS = 100
RIVER, SURROUNDED = "river", "surrounded"
OF_FIRE = {Fire.BOMBARDMENT: "bombardment", Fire.OVERRUN: "overrun"}
"""The situations that apply in a game, besides those that are named for a terrain or a kind of hexside."""
PLAYERS_SHIFT = 3
"""The players also read the table this far to either side, to allow for what they cannot foresee."""


class Charts(NamedTuple):
    chart: Chart
    conditions: list[Conditions]
    """By their numbers."""
    crossings: list[str]
    """The kinds of hexside that bear on combat."""
    results: list[str]
    least_shift: int
    least_drm: int

    @property
    def legend(self) -> Legend:
        return self.conditions[0].legend


def multiplier(given: Any) -> tuple[int, int]:
    return (given if isinstance(given, Fraction) else fraction(given)).as_integer_ratio()


def faces_of(dice: Roller, place: str) -> Records:
    if dice.total > MOST_WAYS:
        raise InputError(f"{place}: {dice.name} is too many dice for a game. Use fewer.")
    faces = records(len(dice.ways), FACE)
    faces["roll"], faces["ways"], faces["outcome"] = list(dice.ways), np.cumsum(list(dice.ways.values())), NONE
    return faces


def _open(settings: Settings, loader: Loader) -> tuple[Table, Legend, Roller | None]:
    path = loader.keep(loader.folder / settings.table)
    if not path.with_suffix(".toml").is_file():
        raise InputError(
            f"{path}: has no legend, {path.stem}.toml, to say what its results mean. "
            f"For a draft of one: {pasteable(['wargame-stats', 'check', path])}"
        )
    legend = loader.legend(path.with_suffix(".toml"))
    table, dice = open_table(path, legend, None, None, None)
    table = loader.table(table, legend)
    if legend.return_fire.table or legend.return_fire.sheet:
        raise InputError(
            f"{loader.place('legend', 'return_fire')}: in a classic game both sides fire on one table. "
            "Take out table and sheet."
        )
    if table.has_two_rolls:
        raise InputError(
            f"{path}: each of its paired columns has a roll, but in a classic game only the attacker rolls. "
            'If one roll reads both, put pairs = "one-roll" in the legend.'
        )
    _check_results(table, legend, path)
    return table, legend, dice


def _check_results(table: Table, legend: Legend, path: Path) -> None:
    known = {*legend.results, *(code for each in legend.situations.values() for code in each.convert)}
    cells = {cell.result: cell for column in table.columns[::-1] for cell in column[::-1]}
    if strangers := {code: cell for code, cell in cells.items() if matching(code, known) is None}:
        raise InputError(
            *(
                f"{path}, {cell.address}: {path.stem}.toml does not say what {shown(code)} means. "
                "Mend the cell, or add it under [results]."
                for code, cell in strangers.items()
            )
        )


def _headed(table: Table, legend: Legend, dice: Roller | None, heading: str | None, place: str) -> Conditions:
    try:
        bare = conditions_of(table, legend, dice, heading if len(table.headings) > 1 else None, [])
    except InputError as error:
        fix = " Name one of them with heading." * str(error).startswith("terrain: ")
        raise InputError(str(error).replace("terrain: ", f"{place}: ", bool(fix)) + fix) from None
    has_reply = legend.return_fire.when not in (None, Timing.NONE)
    return replace(bare, kind=bare.kind or Kind.FIREPOWER) if has_reply else bare


def _openness(conditions: Conditions) -> int:
    """The higher, the better its heading is for the attacker."""
    values = {span.low for heading in conditions.table.headings for span in heading.spans}
    last, first = len(conditions.heading.spans) - 1, conditions.heading.first
    return sum(first + min(max(conditions.rung_of(each) + conditions.lowest, 0), last) for each in values)


def crossings_of(settings: Settings, legend: Legend) -> list[str]:
    """The kinds of hexside that bear on combat, in order."""
    named = {RIVER, *legend.situations, *(spelled(kind) for each in settings.effects.values() for kind in each.across)}
    return [
        name
        for name, kind in hexsides_of(settings).items()
        if name in named
        or kind.shift
        or kind.drm
        or kind.heading
        or {fraction(kind.attack), fraction(kind.defense)} != {1}
    ]


def _every_roll(settings: Settings, has_guns: bool, loader: Loader) -> tuple[list[Conditions], Array, list[str]]:
    """The different conditions, `Chart.numbers`, and the crossings."""
    table, legend, dice = _open(settings, loader)
    crossings, found = crossings_of(settings, legend), dict[Any, Conditions]()
    numbers = np.zeros((len(settings.terrain), 1 + len(crossings), len(Fire), 2), np.int64)
    used = [True, has_guns, settings.overruns, legend.return_fire.when not in (None, Timing.NONE)]
    headed = {
        name: _headed(table, legend, dice, kind.heading, loader.place(*("hexsides", name)[name == RIVER :]))
        for name, kind in hexsides_of(settings).items()
        if kind.heading
    }
    for number, (name, terrain) in enumerate(settings.terrain.items()):
        heading = terrain.heading or (table.headings[-1].name if terrain.cost == PROHIBITED else name)
        bare = _headed(table, legend, dice, heading, loader.place("terrain", name))
        for at, crossing in enumerate(["", *crossings]):
            own = min(bare, headed[crossing], key=_openness) if crossing in headed else bare
            for fire, surrounded in product(compress(Fire, used), (0, 1)):
                each = _in_situations(own, {name, crossing, OF_FIRE.get(fire, ""), SURROUNDED * surrounded})
                key = each.heading, each.situations, fire == Fire.RETURN
                if key not in found:
                    found[key] = _reply_to(each, loader.folder / settings.table) if key[-1] else each
                numbers[number, at, fire:, surrounded] = list(found).index(key)
    return list(found.values()), numbers, crossings


def _reply_to(attack: Conditions, path: Path) -> Conditions:
    reply = with_return_fire(attack, path).reply
    assert reply is not None
    return reply.conditions()


def read_charts(settings: Settings, has_guns: bool, loader: Loader) -> Charts:
    """A terrain takes the table's heading, and the legend's situation, that has its name."""
    charts, numbers, crossings = _every_roll(settings, has_guns, loader)
    loader.own_table = _in_situations(max(charts, key=lambda each: len(each.heading.spans)), ())
    shifts, drms = _extremes(settings, "shift", PLAYERS_SHIFT), _extremes(settings, "drm", 0)
    if settings.combat.lower_odds or (settings.stores and settings.stores.unfed_column):
        shifts = range(shifts.start - len(loader.own_table.heading.spans) - _most_shifted(charts), shifts.stop)
    _check_size(charts, len(shifts) * len(drms))
    results: list[str] = []
    replies = set(numbers[:, :, Fire.RETURN].flat) - set(numbers[:, :, : Fire.RETURN].flat)
    positions = [
        _positions(each, shifts, settings.combat.compulsory and at not in replies) for at, each in enumerate(charts)
    ]
    cells = [_cells(each, own, drms, results) for each, own in zip(charts, positions, strict=True)]
    columns = [np.array([[FORBIDDEN if at is None else at.column for at in row] for row in each]) for each in positions]
    longest, never = max(map(len, cells)), Rung(1, 0, False)
    chart = Chart(
        numbers,
        np.array([_measure(each) for each in charts]),
        np.array([each.rungs + [never] * (longest - len(each.rungs)) for each in charts], np.int64),
        np.array([each.take(range(longest), 0, mode="clip") for each in cells], np.int16),
        np.array([each.take(range(longest), 0, mode="clip") for each in columns], np.int16),
        np.array([_bounds(each, settings, loader) for each in charts]),
        faces_of(charts[0].dice, str(loader.folder / settings.table)),
        *_meanings(charts[0], results, loader),
    )
    for code in settings.fire.retreat_after:
        with loader.mistakes.noted():
            if (known := matching(code, results)) is None:
                raise unknown(loader.place("fire", "retreat_after"), code, results)
            chart.meanings["guns_retreat"][results.index(known)] = True
    return Charts(chart, charts, crossings, results, shifts.start, drms.start)


def _most_shifted(charts: list[Conditions]) -> int:
    return max(0, *(each.shift for each in charts))


def _bounds(conditions: Conditions, settings: Settings, loader: Loader) -> tuple[int, int]:
    def column(label: str | None, otherwise: int, *key: str) -> int:
        if label is None or spelled(label) == "above":
            return otherwise if label is None else len(conditions.heading.spans)
        named = [at for at, span in enumerate(conditions.heading.spans) if loosely(span.label) == loosely(label)]
        value = None if named else read_value(label, conditions.kind, loader.place(*key))
        return named[0] if value is None else conditions.rung_of(value) + conditions.lowest

    unfed, least = settings.stores and settings.stores.unfed_column, settings.overruns and settings.overruns.least
    return column(unfed, NO_LIMIT, "stores", "unfed_column"), column(least, -1, "overruns", "least")  # type: ignore[arg-type]


def _in_situations(conditions: Conditions, names: Collection[str]) -> Conditions:
    """With those of them that the legend has, and not that of a heading which a terrain borrows."""
    own = {key: each for key, each in conditions.legend.situations.items() if key in names}
    drms, shift = {key: each.drm for key, each in own.items()}, sum(each.shift for each in own.values())
    return replace(conditions, situations=tuple(own), modifiers=drms, shift=shift)


def _extremes(settings: Settings, key: str, margin: int) -> range:
    """All that the terrain, a crossing, the events, the effects and the pools can add up to."""
    groups: list[list[Any]] = [list(settings.terrain.values()), list(hexsides_of(settings).values())]
    groups += [list(event.outcomes.values()) for event in settings.events.values()]
    values = [[0, *(getattr(each, key) for each in group)] for group in groups]
    values += [[0, getattr(settings.overruns, key, 0)]]
    for each, end in product((*settings.effects.values(), *settings.pools.values()), ("", "_against")):
        values.append([0, getattr(each, key + end) * (getattr(each, "most", 1) or 1)])
    return range(sum(map(min, values)) - margin, sum(map(max, values)) + margin + 1)


def _check_size(charts: list[Conditions], variants: int) -> None:
    """Each chart is laid out in so many `variants`, one for each shift and modifier."""
    place, dice = charts[0].table.place, charts[0].dice
    if len(dice.ways) > MOST_ROLLS:
        raise InputError(f"{place}: {dice.name} passes a game's limit of {MOST_ROLLS} different rolls. Use fewer dice.")
    if len(charts) * max(len(each.rungs) + 1 for each in charts) * len(dice.ways) * variants > MOST_CELLS:
        raise InputError(
            f"{place}: with every terrain, shift and modifier, passes the limit of {MOST_CELLS:,} cells. "
            "Use smaller shifts and modifiers."
        )


def _measure(conditions: Conditions) -> Array:
    """Whatever the columns measure, its numerator and denominator are sums of the two strengths and a constant."""
    if conditions.overlapping:
        raise InputError(f"{conditions.table.place}: two of its columns overlap. Mend a label.")
    none, attack, defense = (np.array(conditions.measure(*each), np.int64) for each in ((0, 0), (1, 0), (0, 1)))
    if any(max(abs(top), bottom * attack[0]) > MOST_WEIGHT for top, bottom, _ in conditions.rungs):
        raise InputError(f"{conditions.table.place}: a column's label is too large or too fine for a game. Round it.")
    return np.column_stack([attack - none, defense - none, none])


def _positions(conditions: Conditions, shifts: range, compulsory: bool) -> list[list[Position | None]]:
    """By rung and shift. Where combat is compulsory, one that the legend would forbid is the nearer end column."""
    last = len(conditions.heading.spans) - 1

    def position(rung: int, shift: int) -> Position | None:
        start = rung + conditions.lowest
        beyond = start if conditions.edge(start).no_attack else start + shift + conditions.shift
        end = Position(0 if beyond <= last / 2 else last)
        return conditions.position(rung, shift) or (end if compulsory else None)

    return [[position(rung, shift) for shift in shifts] for rung in range(len(conditions.rungs) + 1)]


def _cells(conditions: Conditions, positions: list[list[Position | None]], drms: range, results: list[str]) -> Array:
    @lru_cache(None)
    def column(position: Position | None) -> Array:
        if position is None:
            return np.full((len(drms), len(conditions.dice.ways)), NONE, np.int16)
        found = [
            [conditions.converted(conditions.printed(position, roll, drm)) for roll in conditions.dice.ways]
            for drm in drms
        ]
        results.extend(code for code in dict.fromkeys(code for row in found for code in row) if code not in results)
        return np.array([[results.index(code) for code in row] for row in found], np.int16)

    return np.array([[column(each) for each in row] for row in positions])


def _meanings(conditions: Conditions, results: list[str], loader: Loader) -> tuple[Records, Records]:
    """Of each result, and of each state. A result that only a state brings about is added to the `results`."""
    legend, names = conditions.legend, list(conditions.legend.states)
    if len(names) > MAX_STATES:
        raise InputError(f"{legend.place}: has more than the {MAX_STATES} states that a game can follow. Merge some.")
    states = records(len(names), STATE)
    for state, given in zip(states, legend.states.values(), strict=True):
        state.attack, state.defense, state.again = multiplier(given.attack), multiplier(given.defense), NONE
        state.turns = FOR_GOOD if given.turns is None else given.turns
        if given.again is not None:
            code = matching(given.again, results) or given.again
            results += [code] * (code not in results)
            state.again = results.index(code)
    meanings = records(len(results), MEANING)
    for record, code in zip(meanings, results, strict=True):
        meaning = Meaning()
        with loader.mistakes.noted():
            meaning = conditions.meaning(code)
        record.loses = meaning.attacker_loses, meaning.defender_loses
        record.retreats = meaning.attacker_retreats, meaning.defender_retreats
        record.state = [
            names.index(name) if name else NONE for name in (meaning.attacker_state, meaning.defender_state)
        ]
    return meanings, states
