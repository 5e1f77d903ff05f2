"""The order of battle and the support markers, from their rows to their arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wargame_stats.board.grid import OFF_MAP, Grid, hexes_apart
from wargame_stats.board.stacks import ANY_FORMATION
from wargame_stats.chance import inputs
from wargame_stats.engine.position import LAND, MAX_BITS, MP
from wargame_stats.errors import InputError, Mistakes, spelled, unknown
from wargame_stats.games.seven_days.mechanics.modifiers import ARMOR_DRM
from wargame_stats.games.seven_days.rules.schema import SupportRow, UnitRow
from wargame_stats.games.seven_days.rules.state import (
    ARTILLERY,
    FLYING,
    HELICOPTER,
    LANDJUT,
    SUPPORT,
    UNIT,
    WEST_GERMANY,
    Arrival,
    player_turn,
)
from wargame_stats.games.seven_days.terms import Nationality, Side, side_of
from wargame_stats.jit.rules import Record, Records, records
from wargame_stats.players.regular.field import unit_values
from wargame_stats.scenario.limits import MAX_UNITS

TRAITS = ("landjut", "home-guard", "attached")
HOME_GUARD = "home-guard"
ALLOWANCE = {"recon": 9, "static": 0}
"""Movement factors. Every other type has 6 (10.0), which for heliborne units only says that they can move."""
GROUND_TEAM, LANDJUT_TEAM, HELIBORNE_TEAM = 0, 1, 2
MAX_SUPPORT = 1000


class Places(NamedTuple):
    """What the column `place` may name."""

    grid: Grid
    ground: Records
    entries: Mapping[str, int]
    drops: Mapping[str, int]
    set_up_range: int


def _nationality(place: str, name: str) -> Nationality:
    return Nationality(int(inputs.members(f"{place}, nationality", name, Nationality)))


def _traits(place: str, row: UnitRow) -> set[str]:
    traits = spelled(row.traits.replace(",", " ").replace(";", " ")).replace("home-guard", "home_guard").split("-")
    for trait in (found := {trait.replace("_", "-") for trait in traits if trait}):
        if trait not in TRAITS:
            raise unknown(f"{place}, traits", trait, TRAITS)
    return found


def counted_out(rows: Sequence[tuple[str, UnitRow]]) -> list[tuple[str, UnitRow]]:
    """A row for each unit. Where a row has a `count` above 1, the further units have numbers after their name."""
    units: list[tuple[str, UnitRow]] = []
    for place, row in rows:
        if len(units) + row.count > MAX_UNITS:
            raise InputError(f"{place}: its count passes the limit of {MAX_UNITS:,} units. Give fewer.")
        units += [(place, row)] * (row.count > 0)
        units += [(place, row.model_copy(update={"name": f"{row.name} ({n})"})) for n in range(2, row.count + 1)]
    return units


def build_units(rows: Sequence[tuple[str, UnitRow]], places: Places, mistakes: Mistakes) -> Records:
    units = records(len(rows), UNIT)
    names: set[str] = set()
    for unit, (place, row) in zip(units, rows, strict=True):
        if row.name in names:
            mistakes.append(f"{place}: the name {row.name} is used twice. Give each unit its own.")
        names.add(row.name)
        with mistakes.noted():
            _describe(unit, place, row)
            _schedule(unit, place, row, places)
    units["hex"], units["value"] = OFF_MAP, unit_values(units["defense"])
    _assign_formations(units, rows)
    return units


def _describe(unit: Record, place: str, row: UnitRow) -> None:
    nationality, traits, static = _nationality(place, row.nationality), _traits(place, row), row.type == "static"
    unit.nationality, unit.side = nationality, side_of(nationality)
    if unit.side == Side.PACT and (static or traits & {"landjut", HOME_GUARD}):
        raise InputError(f"{place}: only NATO has static, Landjut and home guard units. Change the type or traits.")
    landjut = "landjut" in traits or nationality == Nationality.DANISH  # 12.4.2
    unit.attack, unit.defense = 0 if static else row.strength, row.strength
    unit.allowance = ALLOWANCE.get(row.type, 6) * MP
    unit.stacking = unit.exerts_zone = not static  # 7.3, 8.0
    unit.recon, unit.flies = row.type == "recon", row.type == "heliborne"
    unit.mobility = FLYING if unit.flies else unit.side + (FLYING + 1 if row.type == "mountain" else 0)
    unit.armor = ARMOR_DRM[nationality] if row.type == "armor" else 0
    unit.areas = LANDJUT if landjut else LAND
    unit.supported_as = Nationality.DANISH if landjut else nationality
    unit.counts_for_guns = not (static or HOME_GUARD in traits or unit.supported_as != nationality)  # 4.7, 12.4.2
    pact_heliborne = unit.flies and unit.side == Side.PACT  # 10.6.1
    unit.team = HELIBORNE_TEAM + nationality if pact_heliborne else LANDJUT_TEAM if landjut else GROUND_TEAM


def _schedule(unit: Record, place: str, row: UnitRow, places: Places) -> None:
    unit.arrives, unit.place = row.turn, OFF_MAP
    if row.turn == 0:
        if unit.side == Side.PACT:
            raise InputError(f"{place}: no Pact unit starts on the map (12.1.4). Give it a turn from 1, and an entry.")
        unit.arrival, unit.place = Arrival.SET_UP, places.grid.index(row.place, f"{place}, place")
        _check_set_up(unit, place, places)
    elif row.place in places.entries:
        unit.arrival, unit.entry = Arrival.EDGE, places.entries[row.place]
        if (
            unit.allowance == 0
            or not (places.ground["areas"][places.ground["entries"] & unit.entry != 0] & unit.areas).any()
        ):
            raise InputError(f"{place}: this unit cannot move into any hex of '{row.place}'. Give it another place.")
    elif row.place in places.drops:
        unit.arrival, unit.place = Arrival.DROP, places.drops[row.place]
    elif row.place == HOME_GUARD and unit.side == Side.NATO:
        unit.arrival, unit.counts_for_guns = Arrival.HOME_GUARD, False
    else:
        known = [*places.entries, *places.drops, *([HOME_GUARD] if unit.side == Side.NATO else [])]
        raise unknown(f"{place}, place (a hex number needs turn 0)", row.place, known)


def _check_set_up(unit: Record, place: str, places: Places) -> None:
    ground = places.ground
    near = hexes_apart(ground, ground[unit.place]) <= places.set_up_range
    if not (near & (ground["areas"] & WEST_GERMANY != 0) & (ground["areas"] & unit.areas != 0)).any():
        raise InputError(f"{place}: no hex in range of its place is open to this unit (12.1.3). Give it another.")


def _assign_formations(units: Records, rows: Sequence[tuple[str, UnitRow]]) -> None:
    """A bit for each division of each nationality (7.2, 7.3). The Pact's heliborne units are in none (10.6.1)."""
    bits: list[dict[tuple[int, str], int]] = [{}, {}]
    for unit, (place, row) in zip(units, rows, strict=True):
        known = bits[unit.side]
        key = unit.nationality, "" if unit.team >= HELIBORNE_TEAM else row.formation
        if key not in known and len(known) == MAX_BITS:
            raise InputError(f"{place}: a side may have at most {MAX_BITS} formations. Merge some.")
        unit.formations = known.setdefault(key, 1 << len(known))
    for unit, (place, row) in zip(units, rows, strict=True):
        if row.type == "static":
            unit.formations = ANY_FORMATION
        elif "attached" in _traits(place, row):  # 12.4.1
            unit.formations = sum(bit for (nation, _), bit in bits[unit.side].items() if nation == unit.nationality)


def build_support(rows: Sequence[tuple[str, SupportRow]]) -> Records:
    markers: list[tuple[int, ...]] = []
    for place, row in rows:
        nationality = _nationality(place, row.nationality)
        side, kind = int(side_of(nationality)), ARTILLERY if row.kind == "artillery" else HELICOPTER
        markers += [(nationality, side, kind, player_turn(row.turn, side), False, False)] * row.markers  # 12.1.1
        if len(markers) > MAX_SUPPORT:
            raise InputError(f"{place}: there may be at most {MAX_SUPPORT:,} support markers. Remove some.")
    support = records(len(markers), SUPPORT)
    support[:] = markers or 0
    return support
