"""Settings of the further mechanisms that can never take effect."""

from collections.abc import Iterator

from wargame_stats.diagnostics import Diagnostic
from wargame_stats.errors import spelled
from wargame_stats.games.classic.loading.events import numbers_in
from wargame_stats.games.classic.loading.further import Effect, Fire
from wargame_stats.games.classic.loading.logic import clauses_of
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.sequence import reserved_routes
from wargame_stats.games.classic.rules.tables import Does
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.scenario import Scenario

_CHANGES = {"move", "extra_move", "most_hexes", "attack", "defense", "shift", "drm", "shift_against", "drm_against"}
Found = Iterator[tuple[object, tuple[str | int, ...], str]]
"""Whether a setting is idle, its key, and why."""


def idle_mechanisms(scenario: Scenario, settings: Settings, loader: Loader) -> Iterator[Diagnostic]:
    """Each is a warning."""
    for find in (_sequence, _ground, _units, _effects, _turns):
        yield from (loader.unused(key, text) for is_idle, key, text in find(scenario, settings) if is_idle)


def _sequence(scenario: Scenario, settings: Settings) -> Found:
    rules, does = scenario.start.rules, set(scenario.start.rules.phases["does"].tolist())
    replaces = rules.incomes[1:, :2].any() or any(pool.rebuilds for pool in settings.pools.values())
    yield replaces and Does.REPLACEMENTS not in does, ("phases",), "has no replacements, so none is taken. Add one."
    has_attrition = Does.ATTRITION in does
    yield settings.supply.attrition and not has_attrition, ("supply", "attrition"), "no phase does it. Add one."
    yield settings.supply.patience and not has_attrition, ("supply", "patience"), "there is no attrition. Add it."
    yield Does.BOMBARD in does and not rules.settings.has_guns, ("phases",), "bombards, but no unit has a range."
    is_idle = settings.combat.duty == "zones" and not settings.combat.compulsory
    yield is_idle, ("combat", "duty"), "combat is not compulsory. Make it so, or leave this out."


def _ground(scenario: Scenario, settings: Settings) -> Found:
    for table in ("hexsides", "routes"):
        for name in getattr(settings, table):
            yield not scenario.map.hexsides[name].any(), (table, name), "the map has none. Draw one, or leave this out."
    followed = {*reserved_routes(settings), *(route for line in settings.lines.values() for route in line.along)}
    for name, route in settings.routes.items():
        yield route.reserved and name not in followed, ("routes", name, "reserved"), "no phase goes along it. Add one."


def _units(scenario: Scenario, settings: Settings) -> Found:
    fixed, units, arrivals = scenario.start.rules.settings, scenario.start.field.units, settings.arrivals
    is_set = settings.fire.model_copy(update={"against_bombardment": False}) != Fire()
    yield is_set and not fixed.has_guns, ("fire",), "no unit has a range. Give the guns one."
    yield arrivals.drop_move and not units["drops"].any(), ("arrivals", "drop_move"), "no unit has drop. Mark some."
    has_ports = any(side.ports for side in settings.sides.values())
    for key in ("garrison", "by_sea"):
        yield getattr(arrivals, key) and not has_ports, ("arrivals", key), "neither side has ports. Give it some."
    for number, (key, side) in enumerate(settings.sides.items()):
        yield side.rebuild_in and not fixed.placed, ("sides", key, "rebuild_in"), "needs placed under [replacements]."
        waits = (
            (units["start_lost"] == units["steps"]) & (units["side"] == number) & ~(units["is_store"] & fixed.captured)
        )
        is_stuck = waits.any() and not (side.rebuild_at or side.rebuild_in)
        yield (
            is_stuck,
            ("sides", key),
            "has units that begin with no steps, and nowhere to rebuild them. Give rebuild_at.",
        )
    is_idle = settings.stores and settings.stores.unfed_attack == 1 and not settings.stores.unfed_column
    yield is_idle, ("stores",), "an attack loses nothing without them. Give unfed_attack or unfed_column."


def _effects(scenario: Scenario, settings: Settings) -> Found:
    fixed = scenario.start.rules.settings
    for name, effect in settings.effects.items():
        is_empty = all(getattr(effect, key) == getattr(Effect(), key) for key in (*_CHANGES, "shorter_retreat"))
        yield is_empty, ("effects", name), "changes nothing. Give it a move, a multiplier, a shift or a modifier."
        is_idle = effect.commanded is not None and not fixed.has_leaders
        yield is_idle, ("effects", name, "commanded"), "no unit has a range of command. Give a leader one."
    for name, pool in settings.pools.items():
        yield not (any(pool.points) or pool.gains), ("pools", name), "gets no points. Give it points or gains."
        is_idle = not (pool.attack or pool.defense or pool.modifies or pool.rebuilds or pool.saved)
        yield is_idle, ("pools", name), "its points do nothing. Give it a strength, a shift, a modifier or rebuilds."
        for number, gain in enumerate(pool.gains):
            words = (term.word for clause in clauses_of(gain.when.strip() or "turn", "") for term in clause)
            is_early = not pool.rebuilds and any(
                spelled(word.partition(".")[0]) in settings.events for word in words if "." in word
            )
            yield (
                is_early,
                ("pools", name, "gains", number),
                "comes before the events are rolled. Give the pool itself this when.",
            )


def _turns(scenario: Scenario, settings: Settings) -> Found:
    for table in ("phases", "victory", "conditions", "effects", "pools"):
        given = getattr(settings, table)
        for name, each in given.items() if isinstance(given, dict) else enumerate(given):
            is_idle = each.turns and not any(1 <= turn <= scenario.turns for turn in numbers_in(each.turns, ""))
            yield is_idle, (table, name, "turns"), f"the game has only turns 1 to {scenario.turns}. Give some of those."
