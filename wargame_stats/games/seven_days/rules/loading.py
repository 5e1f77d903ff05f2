"""From a scenario's folder to the arrays that a game starts with."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from wargame_stats.board.mapfile import HexMap, read_map
from wargame_stats.errors import InputError, spelled
from wargame_stats.games.seven_days.chart import Chart, chart_of, printed_chart
from wargame_stats.games.seven_days.mechanics.combat import chances_on
from wargame_stats.games.seven_days.mechanics.retreat import NATO_STACK, PACT_STACK
from wargame_stats.games.seven_days.rules import state
from wargame_stats.games.seven_days.rules.forces import Places, build_support, build_units, counted_out
from wargame_stats.games.seven_days.rules.ground import LETTERS, lay_ground, movement_costs
from wargame_stats.games.seven_days.rules.log_names import LOG_NAMES
from wargame_stats.games.seven_days.rules.schema import Order, Settings, SupportRow, UnitRow
from wargame_stats.games.seven_days.terms import Nationality, Result, Side
from wargame_stats.jit.rules import Array, Record, Records, records
from wargame_stats.players.regular import prospects
from wargame_stats.players.regular.field import new_field
from wargame_stats.scenario.limits import MAX_UNITS
from wargame_stats.scenario.listings import Listing
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.scenario import Measure, Piece, Scenario
from wargame_stats.scenario.schema import Marked, row_sources
from wargame_stats.sources import Source

MAP, UNITS, SUPPORT = "map.txt", "units.csv", "support.csv"
_UNITS = Listing(
    "units",
    traits=("nationality", "formation", "type"),
    groups={"strength": ("nationality", "type"), "turn": ("nationality", "formation"), "count": ("type",)},
)
_SUPPORT = Listing(
    "support", traits=("nationality", "kind"), groups=dict.fromkeys(("markers", "turn"), ("nationality", "kind"))
)


def load(loader: Loader) -> Scenario:
    folder, settings, mistakes = loader.folder, loader.settings(Settings), loader.mistakes
    unit_rows = counted_out(loader.rows(folder / UNITS, UnitRow, _UNITS))
    support_rows = loader.rows(folder / SUPPORT, SupportRow, _SUPPORT)
    hex_map = read_map(loader.keep(folder / MAP), LETTERS, mistakes, unused=("road", "access"))
    if settings is None or not unit_rows:
        mistakes.refuse()
        raise InputError(f"{folder / UNITS}: has 0 units. Give from 1 to {MAX_UNITS:,}.")

    table, legend = printed_chart()
    chart = chart_of(loader.table(table, legend), legend)
    ground = lay_ground(hex_map, settings, folder / MAP)
    goals = _goals(settings, hex_map, ground, loader)
    units = build_units(unit_rows, _places(settings, hex_map, ground, loader), mistakes)
    costs = movement_costs(hex_map, ground, with_mountain=(units["mobility"] > state.FLYING).any())
    home = np.where(hex_map.area("east-germany", str(folder / MAP)), Side.PACT, Side.NATO)  # 12.2
    odds = prospects.tabulate(2, partial(_chances, chart))
    field = new_field(hex_map.grid, ground, costs, goals, odds, units, state.STACK, home)
    field.clock.turns, field.clock.limits, field.clock.flank_drm = settings.turns.value, (PACT_STACK, NATO_STACK), 1
    field.clock.pace, field.clock.last_stand = 14, 2
    game = records(1, state.GAME)
    game["set_up_range"], game["air_side"], game["ew_side"] = settings.set_up_range.value, Side.NONE, Side.NONE
    for option, chosen in settings.options:
        game[option] = chosen
    gates = {bit: tuple(np.flatnonzero(ground["entries"] & bit).tolist()) for bit in set(units["entry"].tolist())}

    return Scenario(
        game="seven-days",
        title=settings.title,
        folder=folder,
        sides={"pact": "the Pact", "nato": "NATO"},
        turns=settings.turns.value,
        map=hex_map,
        home=home,
        objectives=ground["goals"] != 0,
        pieces=tuple(_piece(unit, row, gates[unit.entry]) for unit, (_, row) in zip(units, unit_rows, strict=True)),
        variant_column="order",
        variants=tuple(settings.orders),
        measures=_measures(settings),
        series=("Units lost so far", "Artillery markers on hand", "Airpower markers"),
        sources=_sources(settings, hex_map, unit_rows, support_rows),
        options=dict(settings.options),
        log_names=LOG_NAMES,
        start=state.Start(field, chart, build_support(support_rows), game),
    )


def _piece(unit: Record, row: UnitRow, gates: tuple[int, ...]) -> Piece:
    hexes = gates or (int(unit.place),) * int(unit.place >= 0)
    nationality = spelled(Nationality(unit.nationality).name)
    return Piece(row.name, int(unit.side), nationality, row.type, row.strength, row.turn, hexes)


def _land_hexes(hex_map: HexMap, text: str, place: str) -> list[int]:
    land = hex_map.land
    hexes = [here for here in hex_map.grid.indexes(text, place) if land[here]]
    if not hexes:
        raise InputError(f"{place}: names no land hex. Give at least one.")
    return hexes


def _places(settings: Settings, hex_map: HexMap, ground: Records, loader: Loader) -> Places:
    entries, drops = {name: 1 << bit for bit, name in enumerate(settings.entries)}, dict.fromkeys(settings.drops, 0)
    for name, hexes in settings.entries.items():
        with loader.mistakes.noted():
            ground["entries"][_land_hexes(hex_map, hexes.value, loader.place("entries", name))] |= entries[name]
    for name, at in settings.drops.items():
        with loader.mistakes.noted():
            drops[name] = hex_map.grid.index(at.value, loader.place("drops", name))
    return Places(hex_map.grid, ground, entries, drops, settings.set_up_range.value)


def _goals(settings: Settings, hex_map: HexMap, ground: Records, loader: Loader) -> Records:
    goals = records(len(settings.orders), state.GOAL)
    for bit, (goal, (name, order)) in enumerate(zip(goals, settings.orders.items(), strict=True)):
        with loader.mistakes.noted():
            hexes = _hexes_of(order, hex_map, loader.place("orders", name))
            ground["goals"][hexes] |= 1 << bit
            goal.side, goal.is_exit, goal.hexes = Side.PACT, order.exit is not None, len(hexes)
            goal.needed, goal.last_turn_only = order.needed.value, order.checked.value == "last-turn"
    return goals


def _hexes_of(order: Order, hex_map: HexMap, place: str) -> list[int]:
    if order.exit is not None and order.hold is None:
        return _land_hexes(hex_map, order.exit.value, place)
    if order.hold is None or order.exit is not None:
        raise InputError(f"{place}: must have either exit or hold. Give one of the two.")
    hexes: list[int] = np.flatnonzero(hex_map.area(order.hold, place) & hex_map.land).tolist()
    if order.needed.value > len(hexes):
        raise InputError(f"{place}: needs {order.needed.value} hexes of an area of {len(hexes)}. Need fewer.")
    return hexes


def _measures(settings: Settings) -> tuple[Measure, ...]:
    return tuple(
        Measure(f"{name}_hexes", f"{order.hold} hexes held", order.needed.value, name)
        if order.hold
        else Measure(f"{name}_exits", "Units exited", order.needed.value, name)
        for name, order in settings.orders.items()
    )


def _chances(
    chart: Chart, side: Array, terrain_type: Array, cut_off: Array, attack: Array, defense: Array, drm: Array
) -> dict[str, Array]:
    chances = chances_on(chart, attack, defense, drm, side, terrain_type == state.CITY, cut_off == 0)
    _, attacker_loses, defender_loses = chart
    return {
        "attacker_one": chances @ (attacker_loses == 1),
        "attacker_all": chances @ (attacker_loses > 1),
        "defender_one": chances @ (defender_loses == 1),
        "defender_all": chances @ (defender_loses > 1),
        "retreat": chances[..., Result.DR],
    }


def _sources(
    settings: Settings,
    hex_map: HexMap,
    unit_rows: Sequence[tuple[str, UnitRow]],
    support_rows: Sequence[tuple[str, SupportRow]],
) -> dict[str, Counter[Source]]:
    units = [row_sources(row, ("strength", "turn", "place"), place) for place, row in unit_rows]
    support = [row_sources(row, ("markers", "turn"), place) for place, row in support_rows]
    orders: list[Marked[Any] | None] = [
        value for order in settings.orders.values() for value in (order.exit, order.needed, order.checked)
    ]
    places: list[Marked[Any]] = [settings.set_up_range, *settings.entries.values(), *settings.drops.values()]
    return {
        "the map": hex_map.marks(),
        "unit strengths": Counter(marks["strength"] for marks in units),
        "set-up and arrivals": Counter(marks[name] for marks in units for name in ("turn", "place"))
        + Counter(value.source for value in places),
        "support markers": Counter(source for marks in support for source in marks.values()),
        "victory conditions": Counter(value.source for value in (settings.turns, *orders) if value),
    }
