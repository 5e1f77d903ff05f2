"""Joins a scenario's parts into its `Rules`."""

import math
from typing import NamedTuple

import numpy as np

from wargame_stats.board.reach import FAR
from wargame_stats.board.terrain_rows import MAX_SIZE
from wargame_stats.errors import InputError
from wargame_stats.games.classic.loading import victory, ways
from wargame_stats.games.classic.loading.chart import Charts, multiplier
from wargame_stats.games.classic.loading.effects import read_effects, read_lines, read_pools
from wargame_stats.games.classic.loading.events import Events, in_one_table, quickening
from wargame_stats.games.classic.loading.ground import Costs, for_class, hexsides_of
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.sequence import Sequence
from wargame_stats.games.classic.loading.switches import note_what_is_used, read_switches
from wargame_stats.games.classic.rules.retreats import MOST_FURTHER
from wargame_stats.games.classic.rules.state import LONGEST_TRAIL
from wargame_stats.games.classic.rules.tables import CROSSING, MAX_STEPS, TERRAIN, Does, Order, Rules
from wargame_stats.jit.rules import Array, Records, records

MOST_PARTS, MOST_MULTIPLIED = 100_000, 1000


class Parts(NamedTuple):
    """What has been read so far."""

    charts: Charts
    costs: Costs
    classes: list[str]
    events: Events
    sequence: Sequence
    sides: Records
    tallies: Records
    places: tuple[Array, Array]


def rules_of(reading: Reading, parts: Parts) -> Rules:
    """It reads the rest."""
    settings, units, kinds, dice = reading.settings, reading.units, parts.charts.crossings, list(parts.events.faces)
    ways.check_kinds(reading)
    fixed, terrain, crossings = (
        read_switches(reading, parts.charts, parts.costs),
        _terrain(reading, parts),
        _crossings(reading, kinds),
    )
    whole, bridges = ways.lay_ways(reading, parts.costs, kinds, reading.map.hexsides), ways.read_bridges(reading, dice)
    effects, (pools, gains) = (
        read_effects(reading, parts.sequence, terrain, crossings, kinds, fixed),
        read_pools(reading),
    )
    lines, incomes = read_lines(reading), [side.replacements for side in settings.sides.values()]
    rules = Rules(
        settings=fixed,
        sides=parts.sides,
        terrain=terrain,
        crossings=crossings,
        chart=parts.charts.chart,
        ways=whole,
        bridges=bridges,
        bridge_forms=ways.bridge_forms(reading, parts.costs, kinds, bridges, whole),
        sight=ways.lay_sight(reading),
        counting=np.flatnonzero(reading.ground["counts"]),
        places=parts.places[0],
        set_up_order=parts.places[1],
        chosen=np.array(reading.choices.rows),
        strengths=np.stack([units["attacks"], units["defenses"]], 1),
        incomes=victory.by_turn([*incomes, *(pool.points for pool in settings.pools.values())], settings.turns),
        event_turns=parts.events.turns,
        event_faces=in_one_table(dice),
        outcomes=parts.events.outcomes,
        phases=parts.sequence.phases,
        chits=parts.sequence.chits,
        conditions=reading.triggers.tables(),
        tallies=parts.tallies,
        effects=effects,
        pools=pools,
        gains=gains,
        lines=lines,
    )
    note_what_is_used(reading, rules)
    fixed.one = _parts_of_a_factor(reading, rules, parts.events)
    fixed.most_events, fixed.longest_path = _room_for(rules, _longest_moves(reading, rules))
    return rules


def _terrain(reading: Reading, parts: Parts) -> Records:
    settings, loader = reading.settings, reading.loader
    terrain = records(len(settings.terrain), TERRAIN)
    terrain["attack"] = 1
    terrain["bars_advance"] = ~reading.among(settings.advances.into, settings.terrain, "advances", "into")
    for record, (name, given) in zip(terrain, settings.terrain.items(), strict=True):
        record.shift, record.drm, record.defense = given.shift, given.drm, multiplier(given.defense)
        with loader.mistakes.noted():
            place = loader.place("terrain", name, "attack")
            record.attack[: len(parts.classes)] = [
                multiplier(for_class(given.attack, each, place)) for each in parts.classes
            ]
    return terrain


def _crossings(reading: Reading, kinds: list[str]) -> Records:
    crossings = records(1 + len(kinds), CROSSING)
    crossings["attack"], crossings["defense"] = 1, 1
    for record, name in zip(crossings[1:], kinds, strict=True):
        given = hexsides_of(reading.settings)[name]
        record.shift, record.drm = given.shift, given.drm
        record.attack, record.defense = multiplier(given.attack), multiplier(given.defense)
    return crossings


def _parts_of_a_factor(reading: Reading, rules: Rules, events: Events) -> int:
    """Into how many it must be cut, so that any multipliers together leave whole parts."""
    fixed = rules.settings
    kinds = [[*rules.terrain["attack"].reshape(-1, 2), *rules.terrain["defense"]]]
    kinds += [[*rules.crossings["attack"], *rules.crossings["defense"]], [fixed.supply_attack, fixed.supply_defense]]
    kinds += [[each.attack, each.defense] for each in (*rules.chart.states, *rules.effects)] + [[fixed.unfed_attack]]
    kinds += [list(events.outcomes["attack"][faces["outcome"]]) for faces in events.faces]
    parts = math.prod(math.lcm(*(int(bottom) for _, bottom in kind)) for kind in kinds)
    largest = math.prod(max(1, *(top / bottom for top, bottom in kind)) for kind in kinds)
    if parts > MOST_PARTS or largest > MOST_MULTIPLIED:
        raise InputError(
            f"{reading.loader.path}: its multipliers together are too many, or too large: the limits are "
            f"{MOST_PARTS:,} parts of a factor, and {MOST_MULTIPLIED:,} times a strength. Use fewer kinds of fraction."
        )
    return parts


def _longest_moves(reading: Reading, rules: Rules) -> Array:
    """In parts of a movement point, with all that could lengthen them."""
    settings, extra = rules.settings, rules.effects["extra_move"].clip(0).sum()
    faster = quickening(rules) * max(1, settings.supply_move[0] / settings.supply_move[1])
    moves = (np.ceil(reading.units["move"] * faster) + extra) * settings.per_point
    if moves.max() >= FAR or math.prod(rules.effects["move"][:, 1].tolist()) > MOST_PARTS:
        raise InputError(
            f"{reading.choices.counters[moves.argmax()].place}: multiplied by supply and events, its move passes the "
            f"limit of {(FAR - 1) // settings.per_point:,} movement points. Lower the move, or the multipliers."
        )
    return np.asarray(moves)


def _room_for(rules: Rules, moves: Array) -> tuple[int, int]:
    """The most events in a turn, and the most hexes in a path."""
    fixed, units, costs = rules.settings, len(moves), rules.ways.costs
    move = moves / costs.min() + 2 + fixed.bonus
    retreat = min(rules.chart.meanings["retreats"].max(), costs.shape[1], 2 * MAX_SIZE) + MOST_FURTHER * fixed.further
    events = 2 * move.sum() + units * (6 * retreat + 12 * MAX_STEPS) + rules.incomes.sum(1).max() * 4 + 100
    if not fixed.is_plain:
        again = units * (fixed.order == Order.ONE_BY_ONE or fixed.displace or len(rules.conditions.tests) > 0)
        events += units * (2 * LONGEST_TRAIL + 4 * min(again, 200)) + rules.incomes.sum() + 100 * len(rules.gains)
        events *= np.count_nonzero(rules.phases["does"] != Does.ATTRITION) / 2
    return int(min(events, 20_000_000)), int(max(move.max(), retreat + 1, LONGEST_TRAIL)) + 1
