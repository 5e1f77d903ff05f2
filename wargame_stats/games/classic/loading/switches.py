"""From the settings' plain values to `Rules.settings`."""

import numpy as np

from wargame_stats.crt.legend import Timing
from wargame_stats.games.classic.loading.chart import SURROUNDED, Charts, multiplier
from wargame_stats.games.classic.loading.ground import Costs, routes_of
from wargame_stats.games.classic.loading.reading import Reading
from wargame_stats.games.classic.loading.schema import Settings
from wargame_stats.games.classic.loading.sequence import reserved_routes
from wargame_stats.games.classic.loading.values import fraction
from wargame_stats.games.classic.rules import tables
from wargame_stats.games.classic.rules.tables import EITHER, NO_LIMIT, Rules
from wargame_stats.jit.rules import Record, records
from wargame_stats.scenario.names import side_named

_RENAMED = {
    "fire": {"in_zone": "fire_in_zone", "displaced": "fire_displaced"},
    "advances": {"defenders": "defenders_advance"},
    "arrivals": {"in_zone": "enter_in_zone", "empty": "enter_empty"},
    "replacements": {"in_zone": "replace_in_zone"},
}
_SECTIONS = ("zones", "combat", "movement", "supply", "retreats", "overruns", "stores", *_RENAMED)


def read_switches(reading: Reading, charts: Charts, costs: Costs) -> Record:
    """All but what the effects and the other tables settle."""
    settings, fixed = reading.settings, records(1, tables.SETTINGS)[0]
    with reading.loader.mistakes.noted():
        firsts = {**reading.sides, "lot": "lot", "lot-each-turn": "lot-each-turn"}
        first = side_named(reading.loader.place("first"), settings.first or next(iter(firsts)), firsts)
        fixed.first = list(firsts).index(first)
    for section in _SECTIONS:
        for name, given in getattr(settings, section) or ():
            if isinstance(given, bool) and name != "leaves_prohibited":
                fixed[_RENAMED.get(section, {}).get(name, name)] = given
    _read_words(fixed, settings, charts)
    _read_numbers(fixed, settings, costs)
    fixed.least_shift, fixed.least_drm = charts.least_shift, charts.least_drm
    fixed.surrounding = SURROUNDED in charts.legend.situations
    for number, (name, event) in enumerate(settings.events.items()):
        fixed.adds[number] = reading.triggers.rates(event.add, "events", name, "add")
    return fixed


def _read_words(fixed: Record, settings: Settings, charts: Charts) -> None:
    combat = settings.combat
    for name, choices, word in (
        ("retreat", tables.ZoneRetreat, settings.zones.retreat),
        ("no_retreat", tables.NoRetreat, combat.no_retreat),
        ("fractions", tables.Fractions, combat.fractions),
        ("advance", tables.Advance, combat.advance),
        ("order", tables.Order, combat.order),
        ("losses", tables.Losses, charts.legend.losses),
        ("return_fire", tables.ReturnFire, charts.legend.return_fire.when or Timing.NONE),
    ):
        fixed[name] = choices[word.upper().replace("-", "_")]
    fixed.duty_by_zones, fixed.exchange_multiplied = combat.duty == "zones", combat.exchange == "multiplied"
    fixed.friends_negate, fixed.friends_cover = (
        settings.zones.friends_negate in (True, each) for each in ("supply", "retreats")
    )
    fixed.enemy_steers = settings.retreats.steered_by == "enemy"


def _read_numbers(fixed: Record, settings: Settings, costs: Costs) -> None:
    supply, stores, overruns = settings.supply, settings.stores, settings.overruns
    fixed.per_point, fixed.enter, fixed.leave = costs.per_point, costs.enter, costs.leave
    fixed.supply_attack, fixed.supply_defense = multiplier(supply.attack), multiplier(supply.defense)
    fixed.supply_move, fixed.patience = multiplier(supply.move), supply.patience
    fixed.unfed_attack, fixed.store_range = (
        multiplier(stores.unfed_attack if stores else 1),
        stores.range if stores else 0,
    )
    fixed.most_guns, fixed.most_advancing = settings.fire.most_guns or NO_LIMIT, settings.advances.most or NO_LIMIT
    fixed.drop_move = settings.arrivals.drop_move
    if overruns:
        fixed.overrun_cost, fixed.overrun_shift = fraction(overruns.cost) * costs.per_point, overruns.shift
    for number, (name, route) in enumerate(routes_of(settings).items()):
        if route.bonus:
            fixed.bonus, fixed.bonus_route = route.bonus, 1 << number
            layers = [not route.reserved, *(each == name for each in reserved_routes(settings))]
            fixed.bonus_rows = (1 << np.flatnonzero(np.outer(layers, np.isfinite(costs.kinds[name])))).sum()


def note_what_is_used(reading: Reading, rules: Rules) -> None:
    """So that a game spends no time on the rest."""
    settings, fixed, units, ground = reading.settings, rules.settings, reading.units, reading.ground
    fixed.has_guns, fixed.has_helpless = units["range"].any(), not units["defenses"][:, 0].all()
    fixed.has_leaders, fixed.has_overruns = (units["command"] >= 0).any(), units["overruns"].any()
    tables_ = rules.conditions.tests, rules.conditions.endings, rules.effects, rules.tallies, rules.pools
    fixed.has_tests, fixed.sight = any(map(len, tables_)) or fixed.adds.any(), rules.sight.shape[1] // 2
    scoring = rules.tallies[(rules.tallies["at_the_end"] + rules.tallies["each_turn"]).any(1)]
    fixed.scores_supply = (scoring["supplied"] != EITHER).any()
    is_limited = (rules.effects["most_hexes"] != NO_LIMIT).any() or fixed.bonus or fixed.has_overruns
    fixed.has_plain_moves = not (is_limited or ground["halts"].any() or len(rules.bridges) or units["drops"].any())
    fixed.has_plain_moves &= not fixed.queue
    sections = ("retreats", "advances", "stores", "arrivals", "replacements", "lines", "phases")
    has_sections = any(
        getattr(settings, each) != Settings.model_fields[each].get_default(call_default_factory=True)
        for each in sections
    )
    has_units = fixed.has_guns or fixed.has_helpless or fixed.has_leaders or np.any(units["untried"])
    in_battle = fixed.lower_odds or fixed.order or fixed.return_fire or ground["ports"].any()
    fixed.is_plain = fixed.has_plain_moves and not (fixed.has_tests or has_sections or has_units or in_battle)
