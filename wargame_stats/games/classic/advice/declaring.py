"""How `regular` chooses its battles.

Where combat is compulsory, each enemy stack first gets the weakest unit beside it, or else joins a neighbour's battle.
The other units then go where they gain most.
"""

import math

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import NOBODY
from wargame_stats.chance.streams import pick
from wargame_stats.engine.position import stands_for_stack
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.advice.battle_worth import NO_ATTACK, battle_worth, drafted
from wargame_stats.games.classic.advice.further import spends_a_store
from wargame_stats.games.classic.rules.compulsion import has_duty
from wargame_stats.games.classic.rules.odds import has_target, units_around
from wargame_stats.games.classic.rules.state import NONE, State
from wargame_stats.games.classic.rules.targets import guns_among, may_bombard, may_fire_into, may_join
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.orders import declare_battle, finish_declaring
from wargame_stats.players.regular.field import Mind

SPARED_FOR = 0.1
"""The worth that a battle gives up, to free a unit that has another target."""


@rule
def declare_battles(state: State, aide: Aide, mind: Mind) -> None:
    """Draft them, and give the orders."""
    if spends_a_store(state, aide, mind):
        return
    _draft(state, aide, mind)
    is_fresh = state.game.battles == 0
    for number in range(aide.notes.battles):
        battle, hexes = aide.battles[number], aide.enlisted
        for i in range(battle.count):
            hexes[i], aide.of_hex[battle.hexes[i]] = battle.hexes[i], NONE
        if battle.count:
            declare_battle(state, drafted(state, aide, mind.side, number), hexes[: battle.count], number, is_fresh)
    finish_declaring(state, is_fresh)


@rule
def _draft(state: State, aide: Aide, mind: Mind) -> None:
    units, compulsory = aide.field.units, state.rules.settings.compulsory
    aide.notes.battles = 0
    for u in range(len(units)):
        aide.of_unit[u], aide.is_committed[u] = NONE, False
    for unit in units:
        if unit.side != mind.side and stands_for_stack(unit) and _weakest(state, aide, unit.hex, False) != NOBODY:
            _open_battle(aide, unit.hex)
    if compulsory:
        _cover_each_stack(state, aide)
    for number in range(aide.notes.battles):
        _rate(state, aide, mind, number)
    while _fill_best_battle(state, aide, mind):
        pass
    for number in range(aide.notes.battles):
        if aide.is_open[number] and not (compulsory and len(drafted(state, aide, mind.side, number))):
            aide.of_hex[aide.battles[number].hexes[0]], aide.battles[number].count = NONE, 0
    for u in range(len(units) if compulsory else 0):
        if units[u].duties and aide.of_unit[u] == NONE:
            _find_battle(state, aide, mind, u)
    for u in range(len(units) * state.rules.settings.has_guns):
        if units[u].may_bombard and aide.of_unit[u] == NONE:
            _aim_gun(state, aide, mind, u)


@rule
def _aim_gun(state: State, aide: Aide, mind: Mind, u: int) -> None:
    """At the battle that it helps most, or at a hex that nobody else attacks."""
    gun, best, chosen = aide.field.units[u], 1e-6, OFF_MAP
    for unit in aide.field.units:
        if stands_for_stack(unit) and may_bombard(state, gun, unit.hex):
            is_new = aide.of_hex[unit.hex] == NONE
            number = _open_battle(aide, unit.hex) if is_new else aide.of_hex[unit.hex]
            has_room = guns_among(state, drafted(state, aide, mind.side, number)) < state.rules.settings.most_guns
            without, aide.of_unit[u] = 0.0 if is_new else battle_worth(state, aide, mind, number), number
            if has_room and may_fire_into(state, gun, aide.battles[number]):
                gain = battle_worth(state, aide, mind, number) - without
                best, chosen = (gain, unit.hex) if gain > best else (best, chosen)
            aide.of_unit[u], aide.notes.battles = NONE, aide.notes.battles - is_new
            aide.of_hex[unit.hex] = NONE if is_new else number
    if chosen != OFF_MAP:
        aide.of_unit[u] = _open_battle(aide, chosen) if aide.of_hex[chosen] == NONE else aide.of_hex[chosen]


@rule
def _open_battle(aide: Aide, target: int) -> int:
    number = aide.notes.battles
    battle = aide.battles[number]
    battle.hexes[0], battle.count, aide.is_open[number], aide.of_hex[target] = target, 1, True, number
    aide.notes.battles += 1
    return int(number)


@rule
def _weakest(state: State, aide: Aide, target: int, free: bool) -> int:
    """Of the units that may attack a hex; or of those that have no battle yet."""
    least, chosen, around = math.inf, NOBODY, aide.mustered[0]
    for u in around[: units_around(state.position, state.decision.phasing, target, around)]:
        unit = aide.field.units[u]
        if not (free and aide.of_unit[u] != NONE) and unit.value < least and has_target(state, unit, target):
            least, chosen = unit.value, u
    return chosen


@rule
def _must_be_attacked(state: State, aide: Aide, target: int) -> bool:
    around, must = aide.mustered[0], False
    for u in around[: units_around(state.position, state.decision.phasing, target, around)]:
        must |= has_duty(state, aide.field.units[u], target)
    return must


@rule
def _cover_each_stack(state: State, aide: Aide) -> None:
    for number in range(aide.notes.battles):
        battle = aide.battles[number]
        target = battle.hexes[0]
        if not _must_be_attacked(state, aide, target):
            continue
        u = _weakest(state, aide, target, True)
        if u != NOBODY:
            aide.of_unit[u], aide.is_committed[u] = number, True
        else:
            joined = aide.of_unit[_weakest(state, aide, target, False)]
            other = aide.battles[joined]
            other.hexes[other.count], aide.of_hex[target] = target, joined
            other.count, battle.count, aide.is_open[number] = other.count + 1, 0, False


@rule
def _enlist(state: State, aide: Aide, number: int, enlisted: bool) -> int:
    """Let every free unit that may join a battle do so, leaving them in `Aide.enlisted`; or let them go again."""
    battle, count, around = aide.battles[number], 0, aide.enlisted
    for u in around[: units_around(state.position, state.decision.phasing, battle.hexes[0], around)]:
        if not aide.is_committed[u] and may_join(state, aide.field.units[u], battle):
            aide.of_unit[u], around[count], count = number if enlisted else NONE, u, count + 1
    return count


@rule
def _rate(state: State, aide: Aide, mind: Mind, number: int) -> None:
    """What all the free units would add to a battle."""
    if aide.is_open[number]:
        alone = battle_worth(state, aide, mind, number) if state.rules.settings.compulsory else 0.0
        alone = 0.0 if alone == NO_ATTACK else alone
        joining = _enlist(state, aide, number, True)
        aide.ratings[number] = battle_worth(state, aide, mind, number) - alone if joining else NO_ATTACK
        _enlist(state, aide, number, False)


@rule
def _best_battle(aide: Aide) -> int:
    best, chosen = NO_ATTACK, NONE
    for number in range(aide.notes.battles):
        if aide.is_open[number] and aide.ratings[number] > best:
            best, chosen = aide.ratings[number], number
    return chosen


@rule
def _fill_best_battle(state: State, aide: Aide, mind: Mind) -> bool:
    """False once none is worth its units."""
    units, number = aide.field.units, _best_battle(aide)
    bar = 0.0 if state.rules.settings.compulsory else mind.plan.attack_bar
    if number == NONE or aide.ratings[number] <= bar:
        return False
    joining = _enlist(state, aide, number, True)
    aide.is_open[number], whole = False, battle_worth(state, aide, mind, number)
    for u in aide.enlisted[:joining]:
        aide.of_unit[u] = NONE
        without = battle_worth(state, aide, mind, number)
        if mind.plan.random:
            spared = without > NO_ATTACK and pick(mind.rng, 3) == 0
        else:
            spared = without > whole - (SPARED_FOR if _has_other_target(state, aide, units[u]) else -1e-6)
        aide.of_unit[u], aide.is_committed[u] = NONE if spared else number, not spared
    for u in aide.enlisted[:joining]:
        _mark_stale(aide, units[u].hex)
    for other in range(aide.notes.battles):
        if aide.is_open[other] and math.isnan(aide.ratings[other]):
            _rate(state, aide, mind, other)
    return True


@rule
def _mark_stale(aide: Aide, here: int) -> None:
    """The open battles beside a hex must be rated again."""
    for there in aide.field.neighbours[here]:
        number = NONE if there == OFF_MAP else aide.of_hex[there]
        if number != NONE and aide.is_open[number]:
            aide.ratings[number] = math.nan


@rule
def _has_other_target(state: State, aide: Aide, unit: Record) -> bool:
    for there in aide.field.neighbours[unit.hex]:
        number = NONE if there == OFF_MAP else aide.of_hex[there]
        if number != NONE and aide.is_open[number] and may_join(state, unit, aide.battles[number]):
            return True
    return False


@rule
def _find_battle(state: State, aide: Aide, mind: Mind, u: int) -> None:
    """A unit that must attack joins where it does least harm. If it can join none, it takes a hex out of one."""
    unit, best, chosen, target = aide.field.units[u], NO_ATTACK, NONE, OFF_MAP
    for there in aide.field.neighbours[unit.hex]:
        if there != OFF_MAP and has_duty(state, unit, there):
            number, target = aide.of_hex[there], there
            if may_join(state, unit, aide.battles[number]):
                without = battle_worth(state, aide, mind, number)
                aide.of_unit[u] = number
                gain = battle_worth(state, aide, mind, number) - without
                aide.of_unit[u] = NONE
                if gain > best:
                    best, chosen = gain, number
    if chosen == NONE:
        battle, kept = aide.battles[aide.of_hex[target]], 0
        for i in range(battle.count):
            battle.hexes[kept], kept = battle.hexes[i], kept + (battle.hexes[i] != target)
        battle.count, chosen = kept, _open_battle(aide, target)
    aide.of_unit[u] = chosen
