"""From the counters and a scenario's list of forces to the units' records."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, Grid
from wargame_stats.board.stacks import ANY_FORMATION
from wargame_stats.engine.position import LAND, MAX_BITS
from wargame_stats.errors import InputError, Mistakes, unknown
from wargame_stats.games.central_front.rules.costs import ALLOWANCE
from wargame_stats.games.central_front.rules.schema import Counter, Force, Settings
from wargame_stats.games.central_front.rules.state import NATO, NATO_GROUND, NO_COLUMN, NO_DIVISION, PACT, UNIT, Arrival
from wargame_stats.games.central_front.terms import Arm
from wargame_stats.jit.rules import Record, Records, records
from wargame_stats.players.regular.field import unit_values

NATIONALITIES = ("soviet", "us", "west-german")
GUNS = ("artillery", "sp-artillery", "rocket", "airborne-artillery")
ANY_TOWN = 99
"""The `within` of a unit that sets up in any town or city."""


class Entry(NamedTuple):
    place: str
    counter: Counter
    force: Force


def with_statics(entries: list[Entry], count: int) -> list[Entry]:
    """In march order: each division's own units, and then those that join its columns."""
    for number in range(1, count + 1):
        name = f"Static {number}"
        static = Counter(
            name=name, nationality="west-german", formation="", type="static", size="company", attack=0, defense=1
        )
        entries.append(Entry("", static, Force(unit=name, turn=0, place="hidden")))
    return sorted(entries, key=lambda entry: (not entry.counter.column, entry.counter.column))


def build_units(
    entries: Sequence[Entry], settings: Settings, formations: list[str], grid: Grid, mistakes: Mistakes
) -> Records:
    units = records(len(entries), UNIT)
    divisions = {entry.counter.formation for entry in entries if entry.counter.column[:1] in ("a", "b")}
    for unit, entry in zip(units, entries, strict=True):
        with mistakes.noted():
            _describe(unit, entry, settings)
        unit.formation = formations.index(entry.counter.formation)
        unit.division = (
            unit.formation if entry.counter.formation in divisions and unit.arm != Arm.HELICOPTER else NO_DIVISION
        )
        with mistakes.noted():
            _schedule(unit, entry, settings, grid)
    mistakes.refuse()
    _allow_stacking(units, entries)
    _form_columns(units, entries)
    _form_regiments(units, entries)
    # A unit's worth is partly its strength, and partly the points that its loss would bring.
    bounty = np.abs(units["points"])
    units["value"] = unit_values(units["attack"] + units["defense"]) + 0.5 * bounty / max(bounty.mean(), 1)
    units["value"][units["static"]] = 0.2
    return units


def _describe(unit: Record, entry: Entry, settings: Settings) -> None:
    counter = entry.counter
    unit.nationality, unit.us = NATIONALITIES.index(counter.nationality), counter.nationality == "us"
    unit.side = unit.mobility = PACT if counter.nationality == "soviet" else NATO
    unit.arm = Arm.ARTILLERY if counter.type in GUNS else Arm.HELICOPTER if counter.type == "helicopter" else Arm.LINE
    if (counter.range > 0) != (unit.arm != Arm.LINE):
        raise InputError(
            f"{entry.place}: {counter.name} has a range of {counter.range}. Give one to guns and helicopters only."
        )
    unit.attack, unit.defense, unit.range, unit.soft = counter.attack, counter.defense, counter.range, counter.soft
    unit.overrun_attack = counter.attack if counter.overrun in ("both", "attack") else 1
    unit.overrun_defense = counter.defense if counter.overrun in ("both", "defense") else 1
    unit.self_propelled = counter.type == "sp-artillery"
    unit.static, unit.engineer = counter.type == "static", counter.type == "engineer"
    unit.airborne, unit.regiment = counter.type.startswith("airborne"), counter.size == "regiment"
    unit.company = counter.size == "company" or counter.type == "motorized"  # 16.0
    unit.exerts_zone = unit.arm == Arm.LINE and not unit.engineer
    unit.allowance, unit.stacking = (0, 0) if unit.static else (ALLOWANCE, 1)
    unit.areas, unit.friction = NATO_GROUND if unit.side == NATO else LAND, entry.force.friction
    for restriction in settings.restrictions:
        if counter.formation in restriction.formations:
            setattr(unit, restriction.kind, restriction.until)
    fitting = (
        bounty.points
        for bounty in settings.destroyed
        if bounty.nationality in (None, counter.nationality)
        and (bounty.formations is None or counter.formation in bounty.formations)
        and (bounty.units is None or counter.name in bounty.units)
    )
    unit.points = 0 if unit.static else next(fitting, 0)


def _schedule(unit: Record, entry: Entry, settings: Settings, grid: Grid) -> None:
    force = entry.force
    unit.hex = unit.place = unit.gate = OFF_MAP
    unit.arrives, unit.column = force.turn, NO_COLUMN
    if unit.static:
        unit.arrival = Arrival.HIDDEN
    elif force.turn == 0 and unit.side == NATO:
        unit.arrival, unit.within = Arrival.SET_UP, ANY_TOWN if force.place == "town" else force.within
        unit.place = OFF_MAP if force.place == "town" else grid.index(force.place, entry.place)
    elif force.turn and force.place == "drop" and unit.airborne:
        unit.arrival = Arrival.DROP
    elif not force.turn or force.place not in settings.entries:
        raise unknown(f"{entry.place}, place (only NATO sets up, on turn 0)", force.place, settings.entries)
    elif unit.side == PACT and unit.arm == Arm.HELICOPTER and settings.off_map_helicopters:
        unit.arrival = Arrival.OFF_MAP
    else:
        unit.arrival, unit.entry = Arrival.EDGE, 1 << list(settings.entries).index(force.place)


def _allow_stacking(units: Records, entries: Sequence[Entry]) -> None:
    """No two regiments share a bit, nor two of NATO's nationalities (7.1)."""
    regiments = np.flatnonzero(units["regiment"] & (units["side"] == PACT))
    if len(regiments) > MAX_BITS:
        raise InputError(f"{entries[regiments[MAX_BITS]].place}: passes the limit of {MAX_BITS} regiments. Give fewer.")
    units["formations"] = np.where((units["side"] == NATO) & ~units["static"], 1 << units["nationality"], ANY_FORMATION)
    units["formations"][regiments] = 1 << np.arange(len(regiments))


def _form_columns(units: Records, entries: Sequence[Entry]) -> None:
    """Non-divisional units are shared among the columns of their turn (12.25)."""
    marching = [(unit, entry) for unit, entry in zip(units, entries, strict=True) if unit.side == PACT and unit.entry]
    divisions = list(
        dict.fromkeys((unit.division, unit.arrives) for unit, _ in marching if unit.division != NO_DIVISION)
    )
    turns = {turn for _, turn in divisions}
    columns = {turn: cycle([c for c in range(2 * len(divisions)) if divisions[c // 2][1] == turn]) for turn in turns}
    for unit, entry in marching:
        if unit.division != NO_DIVISION:
            unit.column = 2 * divisions.index((unit.division, unit.arrives)) + entry.counter.column.startswith("b")
        elif unit.arrives in columns:
            unit.column = next(columns[unit.arrives])
        else:
            raise InputError(
                f"{entry.place}: has no division to enter with on turn {unit.arrives} (12.25). Change its turn."
            )


def _form_regiments(units: Records, entries: Sequence[Entry]) -> None:
    """The artillery drops with the first regiment (21.21)."""
    dropping = [(unit, entry) for unit, entry in zip(units, entries, strict=True) if unit.arrival == Arrival.DROP]
    regiments = list(dict.fromkeys(entry.counter.column for unit, entry in dropping if not unit.range))
    for unit, entry in dropping:
        unit.within = 0 if unit.range else regiments.index(entry.counter.column)
