"""From the list of units to their records."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.mapfile import MAX_NAMED, HexMap
from wargame_stats.board.stacks import ANY_FORMATION
from wargame_stats.engine.position import LAND, MAX_BITS, MP
from wargame_stats.errors import MOST_LISTED, InputError, Mistakes
from wargame_stats.games.classic.loading.ground import USUAL_MOVE, costs_by_key, hexes_of
from wargame_stats.games.classic.loading.schema import Settings, UnitRow
from wargame_stats.games.classic.rules.state import NONE, UNIT
from wargame_stats.games.classic.rules.tables import MAX_CLASSES, MAX_STEPS
from wargame_stats.jit.rules import Array, Record, Records, divide_up, records
from wargame_stats.scenario.limits import MAX_UNITS
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.scenario import Piece


class Counter(NamedTuple):
    place: str
    """Of its row."""
    row: UnitRow
    piece: Piece


def mobility_of(row: UnitRow) -> str:
    return row.mobility or row.type


def tables_of(settings: Settings) -> dict[tuple[str, ...], dict[str, Any]]:
    """The costs and multipliers that differ by mobility, by their keys."""
    values = {(*key, "cost"): cost for key, cost in costs_by_key(settings).items()}
    values |= {("terrain", name, "attack"): each.attack for name, each in settings.terrain.items()}
    return {key: value for key, value in values.items() if isinstance(value, dict)}


def classes_of(rows: Sequence[tuple[str, UnitRow]], settings: Settings) -> list[str]:
    """The mobilities that some cost or multiplier names, and "" for all others."""
    tables = tables_of(settings).values()
    used = list(dict.fromkeys(mobility_of(row) for _, row in rows))
    plain = [name for name in used if all(name not in table and "others" in table for table in tables)]
    classes = [name for name in used if name not in plain] + [""] * (bool(plain) or not used)
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"{rows[-1][0]}: there may be at most {MAX_CLASSES} kinds of mobility, and the units have "
            f"{', '.join(name or 'others' for name in classes[:MOST_LISTED])}. "
            "Give several types the same word in a column mobility."
        )
    return classes


def counters_of(
    rows: Sequence[tuple[str, UnitRow]], sides: Mapping[str, str], hex_map: HexMap, mistakes: Mistakes
) -> list[Counter]:
    """A row with a `count` gives so many, numbered."""
    counters: dict[str, Counter] = {}
    places: dict[str, tuple[int, ...]] = {}
    for place, row in rows:
        with mistakes.noted():
            side = list(sides).index(side_named(f"{place}, side", row.side, sides))
            if not row.place and row.start_steps != 0:
                raise InputError(f"{place}: place is missing. Add it.")
            hexes = places.get(row.place) or tuple(hexes_of(hex_map, row.place, f"{place}, place") if row.place else ())
            places[row.place] = hexes
            for name in [row.name] if row.count == 1 else (f"{row.name} {n}" for n in range(1, row.count + 1)):
                if name in counters:
                    raise InputError(f"{place}: the name {name} is used twice. Give each unit its own.")
                counters[name] = Counter(place, row, Piece(name, side, row.side, row.type, row.attack, row.turn, hexes))
        if len(counters) > MAX_UNITS:
            raise InputError(f"{place}: passes the limit of {MAX_UNITS:,} units. Give fewer.")
        if sum(map(len, places.values())) > MAX_NAMED:
            raise InputError(f"{place}: the units' different places pass the limit of {MAX_NAMED:,} hexes. Share some.")
    return list(counters.values())


def build_units(counters: Sequence[Counter], settings: Settings, classes: list[str], mistakes: Mistakes) -> Records:
    units, sides = records(len(counters), UNIT), list(settings.sides.values())
    for unit, (place, row, piece) in zip(units, counters, strict=True):
        unit.side, unit.arrives, unit.move = piece.side, row.turn, row.move
        unit.mobility = classes.index(mobility_of(row) if mobility_of(row) in classes else "")
        unit.stacking, unit.exerts_zone, unit.areas = row.size, row.zone and row.defense != 0, 2 * LAND << unit.mobility
        unit.points = sides[1 - piece.side].kill if row.points is None else row.points
        unit.steps, unit.defenses = 1, 1
        with mistakes.noted():
            _give_steps(unit, row, place)
    units["attack"], units["defense"] = units["attacks"][:, 0], units["defenses"][:, 0]
    units["allowance"] = USUAL_MOVE * MP * (units["move"] > 0)
    units["hex"], units["formations"], units["battle"], units["supplied"] = OFF_MAP, ANY_FORMATION, NONE, True
    return units


def _give_steps(unit: Record, row: UnitRow, place: str) -> None:
    """Where no reduced strengths are listed, each step takes an equal share, and a fraction is rounded up."""
    defense = row.attack if row.defense is None else row.defense
    if row.defense is None and not defense:
        raise InputError(f"{place}: has no defense, and an attack of 0. Give it a defense, or 0 if it does not fight.")
    if row.attack and not defense:
        raise InputError(f"{place}: its defense is 0, which is for units that do not fight. Give it 1 or more.")
    defenses = row.reduced_defense or (row.reduced_attack if row.defense is None else [])
    steps = row.steps or 1 + max(len(row.reduced_attack), len(defenses))
    for field, full, reduced in (("attacks", row.attack, row.reduced_attack), ("defenses", defense, defenses)):
        strengths = [full, *(reduced or shares(full, steps))]
        if len(strengths) != steps or steps > MAX_STEPS or strengths != sorted(strengths, reverse=True):
            raise InputError(
                f"{place}: its reduced strengths do not fit. Give one for each later step, none above the last."
            )
        if field == "defenses" and full and not strengths[-1]:
            raise InputError(f"{place}: is reduced to a defense of 0. Give it a reduced_defense.")
        unit[field][:steps] = strengths
    unit.steps = steps


def shares(full: int, steps: int) -> list[int]:
    """A strength on each step after the first, where none is listed."""
    return [divide_up(full * left, steps) for left in range(steps - 1, 0, -1)]


class Entries:
    """Gives each set of hexes through which units enter a bit of `GROUND.entries`."""

    def __init__(self, ground: Records) -> None:
        self.ground, self.bits = ground, dict[tuple[int, ...], int]()

    def bit(self, hexes: Sequence[int], place: str) -> int:
        key = tuple(sorted(hexes))
        if key not in self.bits:
            if len(self.bits) == MAX_BITS:
                raise InputError(f"{place}: units may enter at no more than {MAX_BITS} different places. Merge some.")
            self.bits[key] = 1 << len(self.bits)
            self.ground["entries"][list(key)] |= self.bits[key]
        return self.bits[key]


def place_units(
    units: Records, counters: Sequence[Counter], entries: Entries, limits: Sequence[int], mistakes: Mistakes
) -> tuple[Array, Array]:
    """`Rules.places`, and the order of the set-up: those with the least choice first, so that each finds a hex."""
    places: list[int] = []
    spans: dict[tuple[int, ...], tuple[int, int]] = {}
    allowed: dict[int, tuple[int, ...]] = {}
    open_to = cache(partial(_open_hexes, entries.ground["areas"]))
    for u, (unit, (place, row, piece)) in enumerate(zip(units, counters, strict=True)):
        if row.start_steps == 0:
            continue
        hexes = open_to(piece.hexes, int(unit.areas))
        with mistakes.noted():
            if not hexes:
                raise InputError(f"{place}: this unit may not stand in {row.place}. Give it another place.")
            if row.size > limits[unit.side]:
                raise InputError(f"{place}: its size is over the stacking limit of {limits[unit.side]}. Lower it.")
            if row.turn:
                unit.entry = entries.bit(piece.hexes, place)
            else:
                allowed[u] = hexes
                unit.first_place, unit.last_place = spans.setdefault(hexes, (len(places), len(places) + len(hexes)))
                places += hexes if unit.first_place == len(places) else ()
    for u, hexes in allowed.items():
        if len(hexes) > 1 and len(entries.bits) < MAX_BITS:  # so that the enemy, setting up first, knows where to face
            units[u].entry = entries.bit(hexes, "")
    order = sorted(allowed, key=lambda u: (len(allowed[u]), -units[u].stacking))
    _check_room(units, counters, {u: allowed[u] for u in order}, limits, mistakes)
    return np.array(places, np.int64), np.array(order, np.int64)


def _open_hexes(ground: Array, hexes: tuple[int, ...], areas: int) -> tuple[int, ...]:
    named = np.array(hexes)
    return tuple(named[ground[named] & areas != 0].tolist())


def _check_room(
    units: Records,
    counters: Sequence[Counter],
    allowed: dict[int, tuple[int, ...]],
    limits: Sequence[int],
    mistakes: Mistakes,
) -> None:
    """Each must find a hex, wherever those before it have gone. The sides may not choose among the same hexes."""
    before: dict[tuple[int, int], int] = {}  # the sizes so far, by side and area. An area has a bit for each hex
    as_bits = cache(lambda hexes: sum(1 << here for here in hexes))
    for u, hexes in allowed.items():
        side, size, own = int(units[u].side), int(units[u].stacking), as_bits(hexes)
        sharing = [(whose, theirs, sizes) for (whose, theirs), sizes in before.items() if own & theirs]
        enemy = [theirs for whose, theirs, _ in sharing if whose != side]
        free = 0 if any(theirs.bit_count() > 1 for theirs in enemy) else len(hexes) - len(enemy)
        taken = sum(
            min(sizes, (theirs & own).bit_count() * limits[side]) for whose, theirs, sizes in sharing if whose == side
        )
        if taken >= free * (limits[side] - size + 1):
            place, row, _ = counters[u]
            cause = "the enemy sets up there too" if enemy else f"it would be overstacked, past {limits[side]} a hex"
            with mistakes.noted():
                raise InputError(f"{place}: {row.name} has no sure room in {row.place}, since {cause}. Move it.")
        before[side, own] = before.get((side, own), 0) + size
