"""From a scenario's folder to the arrays that a game starts with."""

from collections import Counter
from collections.abc import Sequence

from wargame_stats.board.mapfile import HexMap
from wargame_stats.errors import InputError
from wargame_stats.games.classic.advice.aims import most_of_tallies
from wargame_stats.games.classic.advice.outlook import field_for
from wargame_stats.games.classic.loading import forces, victory
from wargame_stats.games.classic.loading.board import read_board
from wargame_stats.games.classic.loading.chart import read_charts
from wargame_stats.games.classic.loading.choices import Choices
from wargame_stats.games.classic.loading.effects import read_tallies
from wargame_stats.games.classic.loading.events import read_events
from wargame_stats.games.classic.loading.ground import Costs, lay_ground
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.roles import give_roles
from wargame_stats.games.classic.loading.rulebook import Parts, rules_of
from wargame_stats.games.classic.loading.schema import Settings, UnitRow
from wargame_stats.games.classic.loading.sequence import read_sequence
from wargame_stats.games.classic.loading.table_diagnostics import table_diagnostics
from wargame_stats.games.classic.loading.triggers import Triggers
from wargame_stats.games.classic.loading.unit_changes import unit_listing
from wargame_stats.games.classic.log_names import log_names_of
from wargame_stats.games.classic.sitting import new_start
from wargame_stats.scenario.loader import Loader, Sketch
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.schema import row_sources
from wargame_stats.sources import Source


def load(loader: Loader) -> Scenario:
    settings, mistakes = loader.settings(Settings), loader.mistakes
    names = victory.side_names(settings, loader) if settings else {}
    listing = unit_listing(settings, names)
    rows = loader.rows(loader.folder / (settings.units if settings else "units.csv"), UnitRow, listing)
    if settings is None:
        raise InputError(*mistakes)
    events, charts = read_events(settings, names, loader), None
    with mistakes.noted():
        charts = read_charts(settings, any(row.range for _, row in rows), loader)
    hex_map, classes = read_board(settings, loader), forces.classes_of(rows, settings)
    costs = Costs(settings, classes, loader)
    ground = lay_ground(hex_map, settings, costs)

    counters, entries = forces.counters_of(rows, names, hex_map, mistakes), forces.Entries(ground)
    units = forces.build_units(counters, settings, classes, mistakes)
    choices = Choices(counters, [row for _, row in rows], names, loader)
    triggers = Triggers(settings, names, events.names, loader)
    reading = Reading(settings, loader, names, hex_map, ground, units, choices, triggers)
    give_roles(reading, counters)
    limits, tallies = [side.stacking or settings.stacking for side in settings.sides.values()], read_tallies(reading)
    sides, home = victory.mark_sides(reading, tallies, entries)
    places = forces.place_units(units, counters, entries, limits, mistakes)
    scoring, sources = victory.scoring_of(settings, names, loader), _sources(settings, hex_map, rows, loader)
    pieces = tuple(counter.piece for counter in counters)
    colours = {name: each.colour for name, each in settings.terrain.items() if each.colour}
    objectives = ground["counts"] | (ground["exits"] > 0)
    ground["counts"] |= (ground["ports"] | ground["rebuilds"]) > 0
    loader.sketch = Sketch(hex_map, pieces, home, objectives, colours)
    if charts is None or set(units["side"]) != {0, 1}:
        mistakes.refuse()
        raise InputError(f"{loader.folder / settings.units}: has no unit of one side. Give each at least one.")

    sequence = read_sequence(reading, len(classes))
    rules = rules_of(reading, Parts(charts, costs, classes, events, sequence, sides, tallies, places))
    field = field_for(hex_map.grid, ground, units, rules, home, settings.turns, charts.legend, charts.crossings)
    field.clock.limits = limits
    loader.diagnostics += table_diagnostics(settings, charts, rules, field, loader)
    loader.diagnostics += triggers.out_of_reach(most_of_tallies(rules, ground, units))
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
        log_names=log_names_of(settings, charts, events.names, sequence),
        start=new_start(field, rules),
        scoring=scoring,
        colours=colours,
        credit=settings.credit,
        reconstructed=False,
        plural=victory.plural_sides(settings, names),
        has_mechanisms=not rules.settings.is_plain,
        omitted=tuple(settings.omitted),
    )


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
