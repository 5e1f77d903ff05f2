"""Attacks in a move phase."""

from wargame_stats.board.grid import SIDES
from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.combat import begin_battle
from wargame_stats.games.classic.rules.followers import feeds, judge_feeding, may_spend, spend
from wargame_stats.games.classic.rules.movement import is_pinned, limits_of
from wargame_stats.games.classic.rules.odds import (
    column_number,
    is_surrounded,
    may_attack,
    muster_defenders,
    odds_of,
    units_around,
    way_to,
)
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import Mark, State, require
from wargame_stats.games.classic.rules.targets import is_open_to_attack
from wargame_stats.jit.rules import Array, Record, rule, view_rule


@rule
def _is_poised(state: State, unit: Record, here: int) -> bool:
    """Whether a unit could take part in an overrun of a hex."""
    if (
        not (unit.overruns and unit.is_active and is_on_map(unit) and unit.move)
        or unit.has_attacked
        or state.game.layer
    ):
        return False
    way, was_fed, unit.fed = way_to(state.position, unit.hex, here), unit.fed, True
    is_able, unit.fed = way != NONE and may_attack(state, unit, way), was_fed
    return is_able and limits_of(state, unit).budget >= state.rules.settings.overrun_cost


@view_rule
def party_of(state: State, leader: Record, here: int) -> Array:
    """Those that would join in, with the hex as their one target. It also drafts the battle."""
    units, into, count, battle = state.position.units, state.mustered[0], 0, state.battles[0]
    for u in into[: units_around(state.position, leader.side + 0, here, into)]:
        if (state.rules.settings.together or units[u].hex == leader.hex) and _is_poised(state, units[u], here):
            into[count], count, units[u].targets = u, count + 1, 1 << way_to(state.position, units[u].hex, here)
    battle.hexes[0], battle.count = here, 1
    state.position.stacks[here].surrounded = state.rules.settings.surrounding and is_surrounded(state, here)
    return into[:count]  # type: ignore[no-any-return]


@rule
def _store_for(state: State, party: Array) -> int:
    """One that would feed them all: a spent one if there is any, and otherwise the first; or `NONE`."""
    units, chosen = state.position.units, NONE
    for s in range(len(units) * state.rules.sides[state.decision.phasing].has_stores):
        serves = units[s].side == state.decision.phasing and units[s].is_store and (chosen == NONE or units[s].is_spent)
        for u in party:
            serves = serves and feeds(state, units[s], units[u])
        chosen = s if serves else chosen
    return chosen


@rule
def may_overrun(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may open one against a hex."""
    if not (is_open_to_attack(state, unit.side + 0, here) and _is_poised(state, unit, here)):
        return False
    party, battle = party_of(state, unit, here), state.battles[0]
    judge_feeding(state)
    for u in party[: len(party) * (_store_for(state, party) != NONE)]:
        state.position.units[u].fed = True
    state.game.is_overrun = True
    odds = odds_of(state, unit.side + 0, battle, party, muster_defenders(state, battle, state.mustered[1]))
    state.game.is_overrun = False
    judge_feeding(state)
    return bool(column_number(state, odds) >= state.rules.chart.bounds[odds.chart, 1])


@rule
def offer_overruns(state: State) -> None:
    """Of every unit."""
    for u in range(len(state.position.units) * state.rules.settings.has_overruns):
        unit = state.position.units[u]
        for way in range(SIDES if unit.overruns and unit.is_active and is_on_map(unit) else 0):
            here = state.position.neighbours[unit.hex, way]
            if here != NONE and may_overrun(state, unit, here):
                add_option(state.options, Kind.OVERRUN.value, u, here)


@rule
def overrun(state: State, u: int, here: int) -> None:
    """Pay for it, and take its battle in hand."""
    units, settings = state.position.units, state.rules.settings
    require(may_overrun(state, units[u], here))
    note(state.log, Event.DECLARE, units[u].side, NA, here, Mark.OVERRUN.value, 0)
    for unit in units:
        unit.battle = NONE
    party = party_of(state, units[u], here)
    for other in party:
        unit = units[other]
        unit.battle, unit.spent, unit.rests = 0, unit.spent + settings.overrun_cost, not settings.attacks_again
    store = _store_for(state, party)
    if store != NONE and may_spend(state, units[store]):
        spend(state, store)
    state.game.is_overrun, state.game.battles, state.scratch.laid_out = True, 1, NONE
    begin_battle(state, 0)


@rule
def end_overrun(state: State) -> None:
    """Those that have cleared the hex may move on."""
    game, side = state.game, state.decision.phasing
    is_cleared = state.position.stacks[state.battles[0].hexes[0]].side != 1 - side and not game.retreats[ATTACKER]
    for u in members_of(state, ATTACKER + 0):
        unit = state.position.units[u]
        unit.done = not (state.rules.settings.moves_on and is_cleared and is_on_map(unit)) or is_pinned(state, unit)
        unit.has_moved = False
    game.is_overrun, game.battles, state.scratch.laid_out = False, 0, NONE
