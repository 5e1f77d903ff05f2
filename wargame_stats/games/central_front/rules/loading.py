"""From a scenario's folder to the arrays that a game starts with."""

import collections
from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from wargame_stats.board.mapfile import HexMap, read_map
from wargame_stats.board.reach import CLOSED
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.engine.position import MP
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.games.central_front.chart import Chart, chart_of, printed_chart
from wargame_stats.games.central_front.mechanics.combat import column_of, read_chart
from wargame_stats.games.central_front.mechanics.scoring import SCENARIOS
from wargame_stats.games.central_front.rules import state
from wargame_stats.games.central_front.rules.checks import check_forces, check_map
from wargame_stats.games.central_front.rules.costs import tariffs
from wargame_stats.games.central_front.rules.forces import Entry, build_units, with_statics
from wargame_stats.games.central_front.rules.ground import LETTERS, last_column, lay_ground, mark_scenario
from wargame_stats.games.central_front.rules.log_names import LOG_NAMES
from wargame_stats.games.central_front.rules.schema import Counter, Force, Settings
from wargame_stats.games.central_front.terms import DESTROYED, AttackType, Terrain
from wargame_stats.jit.rules import Array, Record, Records, records
from wargame_stats.players.regular import prospects
from wargame_stats.players.regular.field import FOR_EXITS, FOR_HEXES, GOAL, new_field
from wargame_stats.scenario.limits import MAX_UNITS
from wargame_stats.scenario.listings import Listing
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.scenario import Piece, Scenario
from wargame_stats.scenario.schema import row_sources
from wargame_stats.scenario.victory import Scoring, levels_of
from wargame_stats.sources import Source

MAP, COUNTERS, FORCES = "map.txt", "counters.csv", "forces.csv"
PACE = 30
"""In the operation points of a fresh unit: a turn's march of three or four phases."""
PARTS = {
    "vp_exits": "Exits",
    "vp_objectives": "Objectives",
    "vp_kills": "NATO units destroyed",
    "vp_losses": "Soviet units lost",
}
FACTORS = {
    "pact_air": "Turns of Pact air superiority",
    "pact_first": "Turns on which the Pact moved first",
    "pact_attacks": "Pact attacks",
    "pact_exits": "Soviet units exited",
    "pact_losses": "Soviet units lost",
    "nato_losses": "NATO units lost",
}


_TRAITS = ("nationality", "formation", "type", "size")
_COUNTERS = Listing(
    "units", traits=_TRAITS, groups=dict.fromkeys(("attack", "defense", "range"), ("nationality", "type", "size"))
)
_FORCES = Listing("units", "unit", _TRAITS)


def load(loader: Loader) -> Scenario:
    folder, settings, mistakes = loader.folder, loader.settings(Settings), loader.mistakes
    shared = folder.parent if folder in SCENARIOS.values() else folder  # the built-in three share a map and counters
    hex_map = read_map(loader.keep(shared / MAP), LETTERS, mistakes)
    listed = _entries(loader, shared / COUNTERS, folder / FORCES)
    if settings is None:
        raise InputError(*mistakes)
    sources = _sources(settings, hex_map, listed)
    entries = with_statics(listed, settings.static_units)
    if len(entries) > MAX_UNITS:
        raise InputError(f"{loader.place('static_units')}: pass the limit of {MAX_UNITS:,} units. Give fewer.")
    formations = list(dict.fromkeys(entry.counter.formation for entry in entries))
    with mistakes.noted():
        _check_names(settings, formations, [entry.counter.name for entry in entries], str(loader.path))

    table, legend = printed_chart()
    chart = chart_of(loader.table(table, legend), legend)
    ground = lay_ground(hex_map, settings, shared / MAP)
    mark_scenario(ground, hex_map, settings, loader)
    check_map(ground, settings, loader, str(shared / MAP))
    units = build_units(entries, settings, formations, hex_map.grid, mistakes)
    check_forces(units, entries, hex_map.grid, ground, loader)
    goals = records(1, GOAL)
    goals["is_exit"], goals["earns"] = True, FOR_EXITS * bool(settings.exits) | FOR_HEXES * bool(settings.objectives)
    costs = np.full((2, len(ground), 6), CLOSED, np.uint8)
    home = np.where(ground["east_germany"], state.PACT, state.NATO)
    odds = prospects.tabulate(1, partial(_chances, chart))
    field = new_field(hex_map.grid, ground, costs, goals, odds, units, state.STACK, home)
    clock = field.clock
    clock.turns, clock.limits, clock.flank_drm, clock.pace, clock.last_stand = settings.turns, (3, 2), 1, PACE, PACE
    game = records(1, state.GAME)
    game["nuclear"] = [(points or 0) * settings.options.nuclear for _, points in settings.nuclear_points]

    return Scenario(
        game="central-front",
        title=settings.title,
        folder=folder,
        sides={"pact": "the Pact", "nato": "NATO"},
        turns=settings.turns,
        map=hex_map,
        home=home,
        objectives=ground["goals"] != 0,
        pieces=tuple(_piece(unit, entry, ground) for unit, entry in zip(units, entries, strict=True)),
        series=("The Pact's victory points", "Units lost so far", "Friction points on the map"),
        sources=sources,
        options=dict(settings.options),
        log_names=LOG_NAMES,
        start=state.Start(field, _rules(settings, formations, chart, hex_map), game),
        scoring=Scoring(levels_of(settings.levels, loader.place("levels")), PARTS, FACTORS),
    )


def _piece(unit: Record, entry: Entry, ground: Records) -> Piece:
    counter, hexes = entry.counter, np.flatnonzero(ground["entries"] & unit.entry).tolist()
    strength = counter.defense if unit.side else counter.attack
    hexes = hexes or [int(unit.place)] * int(unit.place >= 0)
    return Piece(
        counter.name, int(unit.side), counter.nationality, counter.type, strength, int(unit.arrives), tuple(hexes)
    )


def _entries(loader: Loader, counters_path: Path, forces_path: Path) -> list[Entry]:
    counters: dict[str, Counter] = {}
    before = len(loader.mistakes)
    for place, counter in loader.rows(counters_path, Counter, _COUNTERS):
        with loader.mistakes.noted():
            if counters.setdefault(counter.name, counter) is not counter:
                raise InputError(f"{place}: {counter.name} is listed twice. Give each counter its own name.")
            row_sources(counter, ("attack", "defense", "range"), place)
    entries: dict[str, Entry] = {}
    sound = len(loader.mistakes) == before
    for place, force in loader.rows(forces_path, Force, _FORCES, lambda force: counters.get(force.unit)):
        if force.unit in entries:
            loader.mistakes.append(f"{place}: {force.unit} is listed twice. Remove one of its lines.")
        elif force.unit in counters:
            entries[force.unit] = Entry(place, counters[force.unit], force)
        elif sound:
            loader.mistakes.append(str(unknown(f"{place}, unit", force.unit, counters)))
    if not entries:
        loader.mistakes.refuse()
        raise InputError(f"{forces_path}: has 0 units. Give from 1 to {MAX_UNITS:,}.")
    absent = tuple(f"units.{name}." for name in counters.keys() - entries.keys())
    loader.values = {key: value for key, value in loader.values.items() if not key.startswith(absent)}
    return list(entries.values())


def _check_names(settings: Settings, formations: list[str], units: list[str], path: str) -> None:
    groups = [each.formations for each in settings.restrictions] + [
        each.formations or [] for each in settings.destroyed
    ]
    for name in chain(settings.electronic_warfare, *groups):
        if name not in formations:
            raise unknown(f"{path}, formation", name, formations)
    for name in (name for bounty in settings.destroyed for name in bounty.units or ()):
        if name not in units:
            raise unknown(f"{path}, destroyed", name, units)


def _rules(settings: Settings, formations: list[str], chart: Chart, hex_map: HexMap) -> state.Rules:
    def by_turn(lists: Sequence[list[int] | None]) -> Array:
        """By turn, from 0. A list's last number holds for the turns after it."""
        turns = np.arange(-1, settings.turns)
        return np.array([np.take(each or [0], turns, mode="clip") for each in lists], np.int64).T.copy()

    fixed = records(1, state.SETTINGS)
    fixed["air_points"] = [points or 0 for _, points in settings.air_points]
    fixed["strike_targets"], fixed["strike_area"] = settings.strike.targets, settings.strike.area
    fixed["pact_initiative"] = settings.options.pact_initiative
    fixed["last_column"] = last_column(hex_map.grid, settings)
    for name in ("interdiction", "north_of_row", "us_sheltered_until", "full_rules", "nato_chemicals_once"):
        fixed[name] = getattr(settings, name)
    return state.Rules(
        fixed[0],
        chart,
        tariffs(tuple(MP * settings.terrain[spelled(terrain.name)].cost for terrain in Terrain)),
        by_turn([shifts for _, shifts in settings.chemicals]),
        by_turn([settings.electronic_warfare.get(name) for name in formations]),
        by_turn([None, *(way_out.multipliers for way_out in settings.exits)]).T.copy(),
    )


def _chances(
    chart: Chart, side: Array, terrain_type: Array, cut_off: Array, attack: Array, defense: Array, drm: Array
) -> dict[str, Array]:
    """A hasty attack on flat ground. A friction point counts as its share of a unit, and 2 or more as a retreat."""
    column = column_of(chart, ratio_step(attack, np.minimum(defense, 3)), Terrain.FLAT.value, drm)
    ours, theirs = read_chart(chart, column[..., None], AttackType.HASTY.value, np.arange(1, 7))
    return {
        "attacker_one": ours.mean(-1) / DESTROYED,
        "defender_one": np.mean(np.where(cut_off[..., None], theirs, np.minimum(theirs, 2)), -1) / DESTROYED,
        "retreat": 0.6 * np.mean(theirs >= 2, -1) * (1 - cut_off),
    }


def _sources(settings: Settings, hex_map: HexMap, entries: Sequence[Entry]) -> dict[str, collections.Counter[Source]]:
    def marks(row: Counter | Force, names: tuple[str, ...], place: str) -> list[Source]:
        return list(row_sources(row, names, place).values())

    return {
        "the map": hex_map.marks(),
        **({"the east edge": collections.Counter([settings.last_column.source])} if settings.last_column else {}),
        "unit strengths": collections.Counter(
            mark for place, counter, _ in entries for mark in marks(counter, ("attack", "defense"), place)
        ),
        "march order": collections.Counter(
            marks(counter, ("column",), place)[0] for place, counter, _ in entries if counter.column
        ),
        "set-up and arrivals": collections.Counter(
            mark for place, _, force in entries for mark in marks(force, ("turn", "place"), place)
        ),
        "victory conditions": collections.Counter([settings.source]),
    }
