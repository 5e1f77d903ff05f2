"""Settings of a scenario that can never take effect, and names that stand for two things."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import compress
from pathlib import Path

from wargame_stats.board.mapfile import EDGES
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import spelled
from wargame_stats.games.classic.loading.chart import RIVER
from wargame_stats.games.classic.loading.forces import tables_of
from wargame_stats.games.classic.loading.ground import hexes_of
from wargame_stats.games.classic.loading.idle_mechanisms import idle_mechanisms
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.unmatched import unmatched
from wargame_stats.games.classic.loading.values import OTHERS, PROHIBITED, fraction
from wargame_stats.scenario.limits import SETTINGS
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.names import bare, key_of, side_named, twins
from wargame_stats.scenario.scenario import Scenario

SHEETS, FEATURES = (".csv", ".tsv", ".txt", ".xlsx"), "features.txt"
ALIKE = 0.75
"""How near a word must be to another, to be taken for a slip."""


def idle_settings(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """All but those of the table and of the victory levels."""
    for find in (_mobilities, _files, _ground, _sides, _events, _two_things, idle_mechanisms, unmatched):
        yield from find(scenario, settings, loader)


def _mobilities(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """A word that is misspelt, in a table or in a unit's row, would fall to `others` unseen."""
    used: dict[str, str] = {}  # each mobility, and the place of the first row that has it
    for key, value in loader.values.items():
        if value.place and key.endswith(".mobility"):
            used.setdefault(value.value or loader.values[f"{key.removesuffix('mobility')}type"].value, value.place)
    tables = tables_of(settings)
    named = {name for table in tables.values() for name in table}
    for location, table in tables.items():
        for name in (name for name in table if name not in {*used, OTHERS}):
            if nearest := get_close_matches(name, [each for each in used if each and each not in table], 1):
                text = f"the mobility '{name}' is unknown. Did you mean '{nearest[0]}'?"
                yield loader.diagnostic((*location, name), text, Severity.SLIP)
            else:
                yield loader.unused((*location, name), f"no unit has the mobility '{name}'. Mend it, or leave it out.")
    for name, place in ((name, place) for name, place in used.items() if name not in named):
        others = [each for each in named & used.keys() if re.sub(r"\d", "", each) != re.sub(r"\d", "", name)]
        if nearest := get_close_matches(name, sorted(others), 1, ALIKE):
            text = f"no cost or multiplier names its mobility, '{name}'. Did you mean '{nearest[0]}'?"
            yield Diagnostic(f"units.{name}.mobility", f"{place}: {text}", Severity.SLIP)


def _files(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """Those in the folder that look as if they were meant to be read, and the way that the map's is."""
    if settings.grid.first_row == "bottom" and not scenario.map.grid.layout.northward:
        yield loader.unused(("grid", "first_row"), "the map's own numbers put row 1 at the top. Mend either.")
    for path in sorted(loader.folder.iterdir()):
        twin = next((name for name in loader.files if Path(name).stem == path.stem and not name.endswith(".toml")), "")
        if path.name in loader.files or path.suffix.lower() not in SHEETS:
            continue
        if twin:
            yield Diagnostic(path.name, f"{path}: is not read, and {twin} is.", Severity.SPARE)
        elif path.name == FEATURES and not (settings.features or settings.map.lower().endswith(".txt")):
            yield Diagnostic("features", f'{path}: is not read. Name it in {SETTINGS}: features = "{FEATURES}".')


def _ground(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    hex_map, situations = scenario.map, loader.own_table.legend.situations if loader.own_table else {}
    for name, terrain in settings.terrain.items():
        if name not in hex_map.terrain:
            yield loader.unused(("terrain", name), "no hex of the map has this terrain.", Severity.SPARE)
            if name in situations and name != RIVER:
                yield loader.unused(("legend", "situations", name), "no hex has this terrain.", Severity.SPARE)
        if terrain.cost == PROHIBITED and name in situations and name != RIVER:
            yield loader.unused(("legend", "situations", name), "no unit may enter this terrain, so none fights there.")
        if fraction(terrain.defense) == 0:
            text = "a unit there defends with nothing. Its defense multiplies, so 1 is no effect."
            yield loader.diagnostic(("terrain", name, "defense"), text)
    where = " or ".join(settings.features) or (
        settings.map if settings.map.lower().endswith(".txt") else "a file named by features"
    )
    for name, hexsides in ((RIVER, hex_map.rivers), ("road", hex_map.roads)):
        rules, text = getattr(settings, name), f"the map has no {name}. Draw one in {where}, or leave this out."
        if not hexsides.any() and rules != type(rules)():
            yield loader.unused((name,), text)
        if not hexsides.any() and name == RIVER and name in situations and name not in hex_map.terrain:
            yield loader.unused(("legend", "situations", name), text)


def _sides(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    field, sides = scenario.start.field, settings.sides
    units = field.units[field.units["arrives"] <= scenario.turns]
    if (
        settings.supply != type(settings.supply)()
        and not settings.lines
        and all(side.supply is None for side in sides.values())
    ):
        yield loader.unused(("supply",), "neither side has a source, so both are always in supply. Give one a supply.")
    if settings.stacking != 1 and all(side.stacking for side in sides.values()):
        yield loader.unused(("stacking",), "each side has a limit of its own.", Severity.SPARE)
    for number, (key, side) in enumerate(sides.items()):
        own = units[units["side"] == number]
        if not len(own):
            yield loader.diagnostic(("sides", key), "has no unit that arrives in time. Bring one forward.")
        if side.rebuild_at and not any(side.replacements[: scenario.turns]) and not settings.pools:
            yield loader.diagnostic(("sides", key, "rebuild_at"), "the side gets no replacements. Give it some.")
        if any(side.replacements) and not any(side.replacements[: scenario.turns]) and not side.rebuild_at:
            yield loader.diagnostic(("sides", key, "replacements"), "all come after the last turn. Bring them forward.")
        if any(side.replacements) and not (side.rebuild_at or side.rebuild_in) and (own["steps"] == 1).all():
            text = "no unit of the side has a second step to restore. Give the side a rebuild_at."
            yield loader.diagnostic(("sides", key, "replacements"), text)
        for name in ("supply", "rebuild_at"):
            if (text := getattr(side, name)) and not field.ground["areas"][hexes_of(scenario.map, text, "")].any():
                yield loader.diagnostic(("sides", key, name), "no unit may stand in any of its hexes. Give others.")
        if side.sudden_death and side.sudden_death.from_turn > scenario.turns:
            yield loader.diagnostic(
                ("sides", key, "sudden_death", "from_turn"), "is after the last turn. Bring it forward."
            )


def _events(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    last_arrivals = [
        scenario.turns if side.rebuild_at else max(each.turn for each in scenario.pieces if each.side == number)
        for number, side in enumerate(settings.sides.values())
    ]
    for (name, event), turns in zip(settings.events.items(), scenario.start.rules.event_turns, strict=True):
        if not turns[1:].any():
            yield loader.diagnostic(
                ("events", name, "turns"), f"the game has only turns 1 to {scenario.turns}. Give some of those."
            )
        first = 1 + int(turns[1:].argmax())
        for label, outcome in event.outcomes.items():
            whose = [not outcome.side or side_named("", outcome.side, scenario.sides) == key for key in scenario.sides]
            if outcome.delay and max(compress(last_arrivals, whose), default=first) < first:
                text = "there are no reinforcements to delay on its turns."
                yield loader.diagnostic(("events", name, "outcomes", label, "delay"), text)


def _two_things(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    edges = [f"{edge} edge" for edge in EDGES]
    named = [each for each in dict.fromkeys(scenario.map.names) if each.name]
    for index, name, earlier in twins([*edges, *(each.name for each in named)]):
        text = f"the map has '{earlier}' already. Rename one; or, for several hexes, make them one [area {name}]."
        yield Diagnostic(f"map.{spelled(name)}", f"{named[index - len(edges)].place}: {text}", Severity.SLIP)
    for place, name, _ in (each for each in named if re.match(r"\d{4}\b", each.name) and each.hex is not None):
        text = f"the name '{name}' begins with a hex's number. A place has one hex; for several, make an [area]."
        yield Diagnostic(f"map.{spelled(name)}", f"{place}: {text}", Severity.SLIP)
    for (key, name), (other, theirs) in zip(scenario.sides.items(), list(scenario.sides.items())[::-1], strict=True):
        if settings.sides[key].name and (bare(name) == bare(theirs) or key_of(name) == other):
            yield loader.diagnostic(
                ("sides", key, "name"), f"'{name}' names the other side too. Rename one.", Severity.SLIP
            )
        for table in ("objectives", "each_turn"):
            first: dict[frozenset[int], str] = {}
            for text in (each for each in getattr(settings.sides[key], table) if spelled(each) not in settings.tallies):
                earlier = first.setdefault(frozenset(hexes_of(scenario.map, text, "")), text)
                if bare(earlier) != bare(text):
                    twice = f"is the same ground as {earlier}, so both would be paid. Keep one."
                    yield loader.diagnostic(("sides", key, table, text), twice, Severity.SLIP)
