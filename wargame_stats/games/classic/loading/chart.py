"""The scenario's combat table, as the calculator reads it, laid out as arrays for every attack that can occur."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.notation import Roller
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.legend import Legend, Meaning, Timing, matching
from wargame_stats.crt.rungs import Rung
from wargame_stats.crt.source import conditions_of, open_table
from wargame_stats.crt.table import shown
from wargame_stats.errors import InputError
from wargame_stats.games.classic.loading.schema import Settings, fraction
from wargame_stats.games.classic.rules.state import FACE, MAX_STATES, MEANING, NONE, STATE, Chart
from wargame_stats.jit.rules import Array, Records, records
from wargame_stats.scenario.loader import Loader
from wargame_stats.shell import pasteable

MOST_CELLS, MOST_WAYS, MOST_WEIGHT, FOR_GOOD = 2_000_000, 2**40, 40_000, 999
MOST_ROLLS = 100
RIVER, SURROUNDED = "river", "surrounded"
"""The situations that apply in a game, besides those that are named for a terrain."""
PLAYERS_SHIFT = 3
"""The players also read the table this far to either side, to allow for what they cannot foresee."""


class Charts(NamedTuple):
    chart: Chart
    conditions: list[Conditions]
    """By terrain, and in each as `TERRAIN.chart` is laid out."""
    of_terrain: Array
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


def read_charts(settings: Settings, loader: Loader) -> Charts:
    """A terrain takes the table's heading, and the legend's situation, that has its name."""
    path = loader.keep(loader.folder / settings.table)
    if not path.with_suffix(".toml").is_file():
        raise InputError(
            f"{path}: has no legend, {path.stem}.toml, to say what its results mean. "
            f"For a draft of one: {pasteable(['wargame-stats', 'check', path])}"
        )
    legend = loader.legend(path.with_suffix(".toml"))
    table, dice = open_table(path, legend, None, None, None)
    table, by_terrain = loader.table(table, legend), list[Conditions]()
    if legend.return_fire.when not in (None, Timing.NONE):
        raise InputError(
            f'{legend.place}, return_fire: in a classic game only the attacker rolls. Give return_fire = "none", '
            "and put the attacker's losses into the results."
        )
    if table.has_two_rolls:
        raise InputError(
            f"{path}: each of its paired columns has a roll, but in a classic game only the attacker rolls. "
            'If one roll reads both, put pairs = "one-roll" in the legend.'
        )
    converted = [code for each in legend.situations.values() for code in each.convert]
    strangers = {cell.result: cell for column in table.columns[::-1] for cell in column[::-1]}
    strangers = {
        code: cell for code, cell in strangers.items() if matching(code, {*legend.results, *converted}) is None
    }
    if strangers:
        raise InputError(
            *(
                f"{path}, {cell.address}: {path.stem}.toml does not say what {shown(code)} means. "
                "Mend the cell, or add it under [results]."
                for code, cell in strangers.items()
            )
        )
    for name, terrain in settings.terrain.items():
        heading = (terrain.heading or name) if len(table.headings) > 1 else None
        if heading and terrain.cost == "prohibited" and not terrain.heading:
            heading = table.headings[-1].name
        try:
            bare = conditions_of(table, legend, dice, heading, [])
        except InputError as error:
            fix = " Name one of them with heading." * str(error).startswith("terrain: ")
            raise InputError(
                str(error).replace("terrain: ", f"{loader.place('terrain', name)}: ", bool(fix)) + fix
            ) from None
        by_terrain += [_in_situations(bare, {name, *more}) for more in ((), [SURROUNDED], [RIVER], [RIVER, SURROUNDED])]
    loader.own_table = _in_situations(max(by_terrain, key=lambda each: len(each.heading.spans)), ())
    shifts, drms = _extremes(settings, "shift", PLAYERS_SHIFT), _extremes(settings, "drm", 0)
    charts = {(each.heading, each.situations): each for each in by_terrain}
    _check_size(list(charts.values()), len(shifts) * len(drms))
    results: list[str] = []
    cells = [_cells(each, shifts, drms, settings.combat.compulsory, results) for each in charts.values()]
    longest, never = max(map(len, cells)), Rung(1, 0, False)
    chart = Chart(
        np.array([_measure(each) for each in charts.values()]),
        np.array([each.rungs + [never] * (longest - len(each.rungs)) for each in charts.values()], np.int64),
        np.array([np.pad(each, ((0, longest - len(each)), (0, 0), (0, 0), (0, 0)), "edge") for each in cells]),
        faces_of(by_terrain[0].dice, str(path)),
        *_meanings(by_terrain[0], results, loader),
    )
    numbers = [list(charts).index((each.heading, each.situations)) for each in by_terrain]
    return Charts(chart, by_terrain, np.reshape(numbers, (-1, 2, 2)), results, shifts.start, drms.start)


def _in_situations(conditions: Conditions, names: Collection[str]) -> Conditions:
    """With those of them that the legend has, and not that of a heading which a terrain borrows."""
    own = {key: each for key, each in conditions.legend.situations.items() if key in names}
    drms, shift = {key: each.drm for key, each in own.items()}, sum(each.shift for each in own.values())
    return replace(conditions, situations=tuple(own), modifiers=drms, shift=shift)


def _extremes(settings: Settings, key: str, margin: int) -> range:
    """All that the terrain, a river and the events can add up to."""
    groups: list[list[Any]] = [list(settings.terrain.values()), [settings.river]]
    groups += [list(event.outcomes.values()) for event in settings.events.values()]
    values = [[0, *(getattr(each, key) for each in group)] for group in groups]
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


def _cells(conditions: Conditions, shifts: range, drms: range, compulsory: bool, results: list[str]) -> Array:
    """Where combat is compulsory, an attack that the legend would forbid is read on the nearer end column."""
    rungs, last = range(len(conditions.rungs) + 1), len(conditions.heading.spans) - 1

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

    def position(rung: int, shift: int) -> Position | None:
        start = rung + conditions.lowest
        beyond = start if conditions.edge(start).no_attack else start + shift + conditions.shift
        end = Position(0 if beyond <= last / 2 else last)
        return conditions.position(rung, shift) or (end if compulsory else None)

    columns = np.array([column(position(*each)) for each in product(rungs, shifts)])
    return columns.reshape(len(rungs), len(shifts), len(drms), -1)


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
