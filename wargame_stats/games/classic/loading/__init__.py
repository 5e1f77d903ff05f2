"""From a scenario's folder to the arrays that a game starts with."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.mapfile import HexMap
from wargame_stats.board.reach import CLOSED, FAR
from wargame_stats.board.terrain_rows import MAX_SIZE
from wargame_stats.errors import InputError
from wargame_stats.games.classic.advice.prospects import prospects_of
from wargame_stats.games.classic.advice.stakes import measure_goals, weigh_stakes
from wargame_stats.games.classic.loading import forces, victory
from wargame_stats.games.classic.loading.board import read_board
from wargame_stats.games.classic.loading.chart import RIVER, SURROUNDED, Charts, multiplier, read_charts
from wargame_stats.games.classic.loading.events import Events, quickening, read_events
from wargame_stats.games.classic.loading.ground import (
    USUAL_MOVE,
    Costs,
    for_class,
    lay_ground,
    reckoned_costs,
)
from wargame_stats.games.classic.loading.schema import Settings, UnitRow, fraction
from wargame_stats.games.classic.loading.table_diagnostics import table_diagnostics
from wargame_stats.games.classic.loading.unit_changes import unit_listing
from wargame_stats.games.classic.log_names import log_names_of
from wargame_stats.games.classic.rules import state
from wargame_stats.games.classic.sitting import new_start
from wargame_stats.jit.rules import Array, Record, Records, records
from wargame_stats.players.regular.field import new_field
from wargame_stats.scenario.loader import Loader, Sketch
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.schema import row_sources
from wargame_stats.sources import Source

MOST_PARTS, MOST_MULTIPLIED = 100_000, 1000


def load(loader: Loader) -> Scenario:
    settings, mistakes = loader.settings(Settings), loader.mistakes
    names = victory.side_names(settings, loader) if settings else {}
    listing = unit_listing(settings, names)
    rows = loader.rows(loader.folder / (settings.units if settings else "units.csv"), UnitRow, listing)
    if settings is None:
        raise InputError(*mistakes)
    events, charts = read_events(settings, names, loader), None
    with mistakes.noted():
        charts = read_charts(settings, loader)
    hex_map, classes = read_board(settings, loader), forces.classes_of(rows, settings)
    costs = Costs(settings, classes, loader)
    ground = lay_ground(hex_map, settings, costs)

    counters, entries = forces.counters_of(rows, names, hex_map, mistakes), forces.Entries(ground)
    units = forces.build_units(counters, settings, classes, mistakes)
    limits = [side.stacking or settings.stacking for side in settings.sides.values()]
    sides, home = victory.mark_sides(settings, hex_map, entries, loader)
    places = forces.place_units(units, counters, entries, limits, mistakes)
    scoring, sources = victory.scoring_of(settings, names, loader), _sources(settings, hex_map, rows, loader)
    pieces = tuple(counter.piece for counter in counters)
    colours = {name: each.colour for name, each in settings.terrain.items() if each.colour}
    ground["counts"] = (ground["sudden"] > 0) | (ground["at_the_end"] + ground["each_turn"]).any(1)
    objectives = ground["counts"] | (ground["exits"] > 0)
    loader.sketch = Sketch(hex_map, pieces, home, objectives, colours)
    if charts is None or set(units["side"]) != {0, 1}:
        mistakes.refuse()
        raise InputError(f"{loader.folder / settings.units}: has no unit of one side. Give each at least one.")

    goals, worth = weigh_stakes(sides, ground, units, settings.turns)
    by_hexside, terrain = costs.by_hexside(hex_map, ground), _terrain(settings, charts, classes, loader)
    passable = (by_hexside != CLOSED).any(0)
    rules = state.Rules(
        _settings(settings, names, charts, costs, _parts(settings, terrain, charts, events, loader), worth, loader),
        sides,
        terrain,
        charts.chart,
        by_hexside,
        np.where(passable, 1, CLOSED).astype(np.uint8),
        np.where(passable, hex_map.grid.neighbours, OFF_MAP),
        np.flatnonzero(ground["counts"]),
        *places,
        victory.by_turn([side.replacements for side in settings.sides.values()], settings.turns),
        *events[:3],
    )
    rules.settings.most_events, rules.settings.longest_path = _room_for(
        rules, _longest_moves(rules, units, counters), by_hexside
    )
    odds, cover = prospects_of(rules, units)
    ground["drm"], ground["halving"] = cover[ground["terrain"]], ground["rivers"] * _rivers_hinder(settings, charts)
    there, back = reckoned_costs(by_hexside, costs.per_point, units, hex_map.grid.neighbours)
    field = new_field(hex_map.grid, ground, there, goals, odds, units, state.STACK, home)._replace(costs_back=back)
    field.stacks["battle"] = state.NONE
    field.clock.turns, field.clock.limits, field.clock.winner = settings.turns, limits, state.NONE
    field.clock.pace = field.clock.last_stand = 2 * USUAL_MOVE
    measure_goals(field)
    loader.diagnostics += table_diagnostics(settings, charts, rules, field, loader)
    return Scenario(
        game="classic",
        title=settings.title,
        folder=loader.folder,
        sides=names,
        turns=settings.turns,
        map=hex_map,
        home=home,
        objectives=objectives,
        pieces=pieces,
        series=("Victory points earned", "Steps lost so far", "Units out of supply"),
        sources=sources,
        options={},
        log_names=log_names_of(charts, events.names),
        start=new_start(field, rules),
        scoring=scoring,
        colours=colours,
        credit=settings.credit,
        reconstructed=False,
        plural=victory.plural_sides(settings, names),
    )


def _rivers_hinder(settings: Settings, charts: Charts) -> bool:
    """Whether the players should shun an attack across one."""
    river, situation = settings.river, charts.legend.situations.get(RIVER)
    weakens = fraction(river.attack) < 1 or fraction(river.defense) > 1 or river.shift < 0 or river.drm != 0
    return weakens or bool(situation and (situation.convert or situation.shift < 0 or situation.drm))


def _terrain(settings: Settings, charts: Charts, classes: list[str], loader: Loader) -> Records:
    terrain = records(len(settings.terrain), state.TERRAIN)
    terrain["chart"], terrain["attack"] = charts.of_terrain, 1
    for record, (name, given) in zip(terrain, settings.terrain.items(), strict=True):
        record.shift, record.drm, record.defense = given.shift, given.drm, multiplier(given.defense)
        with loader.mistakes.noted():
            place = loader.place("terrain", name, "attack")
            record.attack[: len(classes)] = [multiplier(for_class(given.attack, each, place)) for each in classes]
    return terrain


def _parts(settings: Settings, terrain: Records, charts: Charts, events: Events, loader: Loader) -> int:
    """Into how many a factor must be cut, so that any multipliers together leave whole parts."""
    river, supply = settings.river, settings.supply
    kinds = [[*terrain["attack"].reshape(-1, 2), *terrain["defense"]]]
    kinds += [[multiplier(each.attack), multiplier(each.defense)] for each in (river, supply)]
    kinds += [[each.attack, each.defense] for each in charts.chart.states]
    kinds += [list(events.outcomes["attack"][faces["outcome"]]) for faces in events.faces]
    parts = math.prod(math.lcm(*(int(bottom) for _, bottom in kind)) for kind in kinds)
    if (
        parts > MOST_PARTS
        or math.prod(max(1, *(top / bottom for top, bottom in kind)) for kind in kinds) > MOST_MULTIPLIED
    ):
        raise InputError(
            f"{loader.path}: its multipliers together are too many, or too large: the limits are {MOST_PARTS:,} "
            f"parts of a factor, and {MOST_MULTIPLIED:,} times a strength. Use fewer kinds of fraction."
        )
    return parts


def _settings(
    settings: Settings, names: dict[str, str], charts: Charts, costs: Costs, parts: int, worth: float, loader: Loader
) -> Record:
    fixed = records(1, state.SETTINGS)[0]
    zones = settings.zones
    combat = settings.combat
    river = settings.river
    supply = settings.supply
    with loader.mistakes.noted():
        firsts = names | {each: each for each in ("lot", "lot-each-turn")}
        fixed.first = (
            list(firsts).index(side_named(loader.place("first"), settings.first, firsts)) if settings.first else 0
        )
    for name, given in (*zones, *combat, *settings.movement, ("attrition", supply.attrition)):
        if isinstance(given, bool):
            fixed[name] = given
    for name, choices, word in (
        ("retreat", state.ZoneRetreat, zones.retreat),
        ("no_retreat", state.NoRetreat, combat.no_retreat),
        ("fractions", state.Fractions, combat.fractions),
        ("advance", state.Advance, combat.advance),
        ("losses", state.Losses, charts.legend.losses),
    ):
        fixed[name] = choices[word.upper().replace("-", "_")]
    fixed.per_point = costs.per_point
    fixed.enter = costs.enter
    fixed.leave = costs.leave
    fixed.one = parts
    fixed.worth, fixed.surrounding = worth, SURROUNDED in charts.legend.situations
    fixed.least_shift, fixed.least_drm = charts.least_shift, charts.least_drm
    fixed.river_shift, fixed.river_drm, fixed.supply_length = river.shift, river.drm, supply.length
    fixed.river_attack, fixed.river_defense = multiplier(river.attack), multiplier(river.defense)
    fixed.supply_attack, fixed.supply_defense, fixed.supply_move = map(
        multiplier, (supply.attack, supply.defense, supply.move)
    )
    return fixed


def _longest_moves(rules: state.Rules, units: Records, counters: Sequence[forces.Counter]) -> Array:
    """In parts of a movement point, with every multiplier that could lengthen them."""
    settings = rules.settings
    faster = quickening(rules) * max(1, settings.supply_move[0] / settings.supply_move[1])
    moves = np.ceil(units["move"] * faster) * settings.per_point
    if moves.max() >= FAR:
        raise InputError(
            f"{counters[moves.argmax()].place}: multiplied by supply and events, its move passes the limit of "
            f"{(FAR - 1) // settings.per_point:,} movement points. Lower the move, or the multipliers."
        )
    return np.asarray(moves)


def _room_for(rules: state.Rules, moves: Array, costs: Array) -> tuple[int, int]:
    """The most events in a turn, and the most hexes in a path."""
    move = moves / costs.min() + 2
    retreat = min(rules.chart.meanings["retreats"].max(), costs.shape[1], 2 * MAX_SIZE)
    events = 2 * move.sum() + len(moves) * (6 * retreat + 12 * state.MAX_STEPS) + rules.replacements.max() * 4 + 100
    return int(events), int(max(move.max(), retreat + 1)) + 1


def _sources(
    settings: Settings, hex_map: HexMap, rows: Sequence[tuple[str, UnitRow]], loader: Loader
) -> dict[str, Counter[Source]]:
    strengths, arrivals = Counter[Source](), Counter[Source]()
    for place, row in rows:
        with loader.mistakes.noted():
            marks = row_sources(row, ("count", "attack", "defense", "move", "turn", "place"), place, settings.source)
            strengths.update(marks[name] for name in ("count", "attack", "defense", "move"))
            arrivals.update(marks[name] for name in ("turn", "place"))
    return {
        "the map": hex_map.marks(settings.source),
        "unit strengths": strengths,
        "set-up and arrivals": arrivals,
        "rules and victory conditions": Counter([settings.source]),
    }
