"""Tallies, effects, pools and lines of supply. Each is also marked on the hexes and the units that it bears on."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from wargame_stats.games.classic.loading import further
from wargame_stats.games.classic.loading.chart import multiplier
from wargame_stats.games.classic.loading.ground import routes_of
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.sequence import Sequence
from wargame_stats.games.classic.loading.values import fraction
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import (
    EFFECT,
    EITHER,
    GAIN,
    LINE,
    NO_LIMIT,
    POOL,
    TALLY,
    TWELFTHS,
    Counts,
    Per,
)
from wargame_stats.jit.rules import Array, Record, Records, record_type, records

_TAKES = {"lost": {"units", "per"}, "exited": {"units", "per"}, "held": {"hexes", "side"}}


def _either(given: bool | None) -> int:
    return EITHER if given is None else int(given)


def read_tallies(reading: Reading) -> Records:
    """Their points are yet to be filled in."""
    tallies = records(len(reading.settings.tallies), TALLY)
    for number, (name, given) in enumerate(reading.settings.tallies.items()):
        key, tally, is_held = ("tallies", name), tallies[number], given.count == "held"
        takes = _TAKES.get(given.count, {"units", "per", "hexes", "supplied", "in_zone"})
        for spare in given.model_dump(exclude_defaults=True, exclude={"count", *takes}):
            reading.require(False, (*key, spare), f"has no meaning for '{given.count}'. Leave it out.")
        reading.require(given.per != "hex" or given.count == "on-map", (*key, "per"), "'hex' is for 'on-map' alone.")
        needs = given.hexes and given.side if is_held else given.units
        reading.require(needs, key, f"needs {'hexes and a side' if is_held else 'units'}. Add that.")
        tally.counts, tally.per = Counts[given.count.upper().replace("-", "_")], Per[given.per.upper()]
        tally.units = reading.choices.row(given.units, *key, "units")
        tally.side = reading.side(given.side, *key, "side") if given.side else 0
        tally.supplied, tally.in_zone = _either(given.supplied), _either(given.in_zone)
        hexes = reading.hexes(given.hexes, *key, "hexes") or slice(None)
        reading.ground["tallies"][hexes] |= 1 << number
        reading.ground["counts"][hexes] |= is_held and bool(given.hexes)
    return tallies


def read_effects(
    reading: Reading, sequence: Sequence, terrain: Records, crossings: Records, kinds: list[str], fixed: Record
) -> Records:
    """`kinds` names the crossings but for the first, and `fixed` is `Rules.settings`."""
    effects = records(len(reading.settings.effects), EFFECT)
    for number, (name, given) in enumerate(reading.settings.effects.items()):
        key, bit, own = ("effects", name), 1 << number, getattr(given, "with")
        _fill_effect(reading, effects[number], given, key)
        _mark_units(reading, given, bit, key)
        reading.ground["effects"][reading.hexes(given.hexes, *key, "hexes") or slice(None)] |= bit
        terrain["effects"] |= bit * reading.among(given.terrain, reading.settings.terrain, *key, "terrain")
        crossings["effects"] |= bit * np.append(not given.across, reading.among(given.across, kinds, *key, "across"))
        sequence.phases["effects"] |= bit * reading.among(given.phases, sequence.names, *key, "phases")
        fixed.unopposed, fixed.alone = fixed.unopposed | bit * (not given.against), fixed.alone | bit * (not own)
        fixed.anyhow |= bit * (not (given.against or own or given.across))
        fixed.everywhere |= fixed.anyhow & bit * (not (given.terrain or given.hexes))
        for supplied, commanded in np.ndindex(2, 2):
            fits = given.supplied in (None, supplied) and given.commanded in (None, commanded)
            fixed.by_standing[supplied, commanded] |= bit * fits
    return effects


def _mark_units(reading: Reading, given: further.Effect, bit: int, key: tuple[str, str]) -> None:
    """Those that an effect is for, against and with."""
    own = reading.choices.units(given.units or ["all"], *key, "units")
    reading.units["effects"] |= bit * own
    sides = reading.choices.sides_in(own)
    for name, column, wanted in (("against", "opposes", {1 - side for side in sides}), ("with", "joins", sides)):
        chosen = reading.choices.units(getattr(given, name), *key, name)
        reading.units[column] |= bit * chosen
        reading.expect_side(chosen, wanted, (*key, name))


def _fill_effect(reading: Reading, effect: Record, given: further.Effect, key: tuple[str, str]) -> None:
    effect.move, effect.attack, effect.defense = map(multiplier, (given.move, given.attack, given.defense))
    effect.trigger, effect.extra_move = reading.triggers.of(given, *key), given.extra_move
    effect.most_hexes, effect.shorter_retreat = given.most_hexes or NO_LIMIT, given.shorter_retreat
    effect.shift, effect.drm = (given.shift, given.shift_against), (given.drm, given.drm_against)
    moves = fraction(given.move) != 1 or given.extra_move or given.most_hexes
    by_foe = given.across or given.against or getattr(given, "with")
    is_fit = not (moves and (by_foe or given.terrain or given.hexes))
    reading.require(is_fit, key, "changes moves, so it cannot be limited to battles. Make two effects of it.")
    cause = "shortens a retreat, which goes by the unit's own hex, so it cannot have across, against or with."
    reading.require(not (given.shorter_retreat and by_foe), key, f"{cause} Make two effects of it.")


def read_pools(reading: Reading) -> tuple[Records, Records]:
    """And their gains."""
    pools, gains = records(len(reading.settings.pools), POOL), list[tuple[int, int]]()
    for pool, (name, given) in zip(pools, reading.settings.pools.items(), strict=True):
        key = ("pools", name)
        pool.side, pool.trigger = reading.side(given.side, *key, "side"), reading.triggers.of(given, *key)
        pool.wear, pool.losses = TWELFTHS * fraction(given.wear), reading.triggers.rates(given.losses, *key, "losses")
        pool.strength, pool.most = (given.attack, given.defense), given.most or (1 if given.modifies else NO_LIMIT)
        pool.shift, pool.drm = (given.shift, given.shift_against), (given.drm, given.drm_against)
        pool.near, pool.within = reading.choices.row(given.near, *key, "near", blank=NONE), given.within or 0
        pool.rebuilds = reading.choices.row(given.rebuilds, *key, "rebuilds", blank=NONE)
        if given.rebuilds:
            reading.expect_side(reading.choices.rows[pool.rebuilds], [pool.side], (*key, "rebuilds"))
        pool.saved, pool.by_factor, pool.first_gain = given.saved, given.cost == "factor", len(gains)
        gains += [(each.points, reading.triggers.of(each, *key, "gains", at)) for at, each in enumerate(given.gains)]
        pool.last_gain, fights = len(gains), given.attack or given.defense or given.modifies
        reading.require(not (fights and given.rebuilds), key, "rebuilds, so it can serve no battle. Make two pools.")
        reading.require(bool(given.near) == (given.within is not None), key, "needs both near and within, or neither.")
    return pools, np.array(gains, record_type(tuple(GAIN))).view(np.recarray)


def read_lines(reading: Reading) -> Records:
    """The sides' own come first."""
    settings, units = reading.settings, reading.units
    lines = records(2 + len(settings.lines), LINE)
    lines["side"][:2], lines["length"], lines["from_units"], lines["exists"] = (
        (0, 1),
        settings.supply.length,
        NONE,
        True,
    )
    lines["exists"][:2] = [side.supply is not None for side in settings.sides.values()]
    units["line"] = np.where(lines["exists"][units["side"]], units["side"], NONE)
    for number, (name, given) in enumerate(settings.lines.items(), 2):
        key, line = ("lines", name), lines[number]
        row, sources = reading.choices.row(given.units, *key, "units"), reading.hexes(given.sources, *key, "sources")
        line.side, line.keeps = reading.choices.side_of(row, *key, "units"), given.keeps
        line.length = settings.supply.length if given.length is None else given.length
        line.from_units = reading.choices.row(given.from_units, *key, "from_units", blank=NONE)
        if given.from_units:
            sides = reading.choices.sides_in(reading.choices.rows[row])
            reading.expect_side(reading.choices.rows[line.from_units], sides, (*key, "from_units"))
        units["line"][reading.choices.rows[row] & (units["line"] < 2)] = number
        reading.ground["sources"][sources] |= 1 << number
        reading.require(given.sources or given.from_units, key, "has no source. Give sources, or from_units.")
        reading.require(given.along or not given.keeps, (*key, "keeps"), "needs routes to keep to. Give along.")
        if given.along:
            routes = reading.among(given.along, routes_of(settings), *key, "along")
            line.routes = routes @ (1 << np.arange(len(routes)))
            reading.ground["network"][_joined(reading, routes, sources)] |= 1 << number
    return lines


def _joined(reading: Reading, routes: Array, sources: list[int]) -> Array:
    """Whether some routes join each hex to a source."""
    drawn = np.array([reading.map.hexsides[name] for name in routes_of(reading.settings)])[routes].any(0)
    (here, way), size = np.nonzero(drawn), len(reading.ground)
    steps = coo_array((np.ones(len(here)), (here, reading.map.grid.neighbours[here, way])), (size, size))
    parts = connected_components(steps)[1]
    return np.isin(parts, parts[sources])
