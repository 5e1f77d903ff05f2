"""Parts of the further mechanisms that lack their counterpart: a side without a phase, or units without a leader."""

from collections.abc import Iterator

from wargame_stats.diagnostics import Diagnostic
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.rules.tables import FIRST_SIDE, Does
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.scenario import Scenario


def unmatched(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """Each is a warning."""
    for find in (_phases, _command, _exits):
        yield from find(scenario, settings, loader)


def _phases(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """A line that is copied for the other side may keep the first side's name."""
    phases, units = scenario.start.rules.phases, scenario.start.field.units
    for does, able, verb in ((Does.MOVE, units["move"], "moves"), (Does.COMBAT, units["attack"], "attacks")):
        served = set(phases["side"][phases["does"] == does].tolist())
        for side, (key, name) in enumerate(scenario.sides.items()):
            if served and not served & {side, FIRST_SIDE} and able[units["side"] == side].any():
                text = f"only the other side {verb}. Give {name} a phase of {does.name.lower()}."
                yield loader.diagnostic(("phases", key, does.name.lower()), text)


def _command(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """An effect for being out of command is for all units by default, even those of a side that has no leaders."""
    units = scenario.start.field.units
    leads = {(unit.side, unit.formation) for unit in units if unit.command >= 0}
    unled = [u for u, unit in enumerate(units) if leads and not leads & {(unit.side, 0), (unit.side, unit.formation)}]
    for number, (name, effect) in enumerate(settings.effects.items()):
        names = [scenario.pieces[u].name for u in unled if units[u].effects >> number & 1]
        if effect.commanded is False and names:
            who = names[0] + f" and {len(names) - 1} more" * bool(names[1:])
            text = f"always holds for {who}, whom no leader could command. Narrow its units, or mend the formations."
            yield loader.diagnostic(("effects", name, "commanded"), text)


def _exits(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    rules, units = scenario.start.rules, scenario.start.field.units
    has_exit = [side.exit is not None for side in settings.sides.values()]
    for (name, given), tally in zip(settings.tallies.items(), rules.tallies, strict=True):
        sides = units["side"][rules.chosen[tally.units]]
        if given.count == "exited" and len(sides) and not any(has_exit[side] for side in sides):
            yield loader.diagnostic(("tallies", name), "its units have no way off the map. Give their side an exit.")
