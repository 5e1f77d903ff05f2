"""Which units attack which hexes. All battles are declared before any is fought.

Where combat is compulsory, each enemy stack first gets the weakest unit beside it, or else joins a neighbour's battle.
The other units then go where they gain most.
"""

import math

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick
from wargame_stats.engine.position import is_on_map, stands_for_stack
from wargame_stats.games.classic.engine.judgement import NO_ATTACK, battle_worth
from wargame_stats.games.classic.engine.odds import is_surrounded, may_attack
from wargame_stats.games.classic.state import NONE, State
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Mind

SPARED_FOR = 0.1
"""The worth that a battle gives up, to free a unit that has another target."""


@rule
def declare_battles(state: State, mind: Mind) -> None:
    """Fill `State.battles`, and each attacker's `battle`. One that has no hexes has been called off."""
    field, compulsory = state.field, state.rules.settings.compulsory
    state.game.battles = 0
    for unit in field.units:
        unit.battle, unit.done = NONE, False
    for unit in field.units:
        is_target = unit.side != mind.side and stands_for_stack(unit)
        if is_target and _weakest(state, mind.side, unit.hex, False) != NOBODY:
            _open_battle(state, unit.hex)
            field.stacks[unit.hex].surrounded = state.rules.settings.surrounding and is_surrounded(state, unit.hex + 0)
    if compulsory:
        _cover_each_stack(state, mind.side)
    for number in range(state.game.battles):
        _rate(state, mind, number)
    while _fill_best_battle(state, mind):
        pass
    for number in range(0 if compulsory else state.game.battles):
        if state.battles[number].open:
            field.stacks[state.battles[number].hexes[0]].battle, state.battles[number].count = NONE, 0
    for u in range(len(field.units) if compulsory else 0):
        if field.units[u].side == mind.side and is_on_map(field.units[u]) and field.units[u].battle == NONE:
            _find_battle(state, mind, u)


@rule
def _open_battle(state: State, target: int) -> int:
    number = state.game.battles
    battle = state.battles[number]
    battle.hexes[0], battle.count, battle.open, state.field.stacks[target].battle = target, 1, True, number
    state.game.battles += 1
    return int(number)


@rule
def _weakest(state: State, side: int, target: int, free: bool) -> int:
    """Of the units that may attack a hex; or of those that have no battle yet."""
    field, least, chosen = state.field, math.inf, NOBODY
    for there in field.neighbours[target]:
        u = field.stacks[there].first if there != OFF_MAP and field.stacks[there].side == side else NOBODY
        while u != NOBODY:
            unit = field.units[u]
            if not (free and unit.battle != NONE) and unit.value < least and may_attack(state, unit, target):
                least, chosen = unit.value, u
            u = unit.next
    return chosen


@rule
def _cover_each_stack(state: State, side: int) -> None:
    field = state.field
    for number in range(state.game.battles):
        battle = state.battles[number]
        target = battle.hexes[0]
        u = _weakest(state, side, target, True)
        if u != NOBODY:
            field.units[u].battle, field.units[u].done = number, True
        else:
            joined = field.units[_weakest(state, side, target, False)].battle
            other = state.battles[joined]
            other.hexes[other.count], field.stacks[target].battle = target, joined
            other.count, battle.count, battle.open = other.count + 1, 0, False


@rule
def _may_join(state: State, unit: Record, battle: Record) -> bool:
    for i in range(battle.count):
        if not may_attack(state, unit, battle.hexes[i]):
            return False
    return bool(battle.count > 0)


@rule
def _enlist(state: State, side: int, number: int, enlisted: bool) -> int:
    """Let every free unit that may join a battle do so, leaving them in `State.enlisted`; or let them go again."""
    field, battle, count = state.field, state.battles[number], 0
    for there in field.neighbours[battle.hexes[0]]:
        u = field.stacks[there].first if there != OFF_MAP and field.stacks[there].side == side else NOBODY
        while u != NOBODY:
            unit = field.units[u]
            if not unit.done and _may_join(state, unit, battle):
                unit.battle, state.enlisted[count], count = number if enlisted else NONE, u, count + 1
            u = unit.next
    return count


@rule
def _rate(state: State, mind: Mind, number: int) -> None:
    """What all the free units would add to a battle."""
    battle = state.battles[number]
    if battle.open:
        alone = battle_worth(state, mind, number) if state.rules.settings.compulsory else 0.0
        joining = _enlist(state, mind.side, number, True)
        battle.rating = battle_worth(state, mind, number) - alone if joining else NO_ATTACK
        _enlist(state, mind.side, number, False)


@rule
def _best_battle(state: State) -> int:
    best, chosen = NO_ATTACK, NONE
    for number in range(state.game.battles):
        if state.battles[number].open and state.battles[number].rating > best:
            best, chosen = state.battles[number].rating, number
    return chosen


@rule
def _fill_best_battle(state: State, mind: Mind) -> bool:
    """False once none is worth its units."""
    field, number = state.field, _best_battle(state)
    bar = 0.0 if state.rules.settings.compulsory else mind.plan.attack_bar
    if number == NONE or state.battles[number].rating <= bar:
        return False
    joining = _enlist(state, mind.side, number, True)
    state.battles[number].open, whole = False, battle_worth(state, mind, number)
    for u in state.enlisted[:joining]:
        unit = field.units[u]
        unit.battle = NONE
        without = battle_worth(state, mind, number)
        if mind.plan.random:
            spared = without > NO_ATTACK and pick(mind.rng, 3) == 0
        else:
            spared = without > whole - (SPARED_FOR if _has_other_target(state, unit) else -1e-6)
        unit.battle, unit.done = NONE if spared else number, not spared
    for u in state.enlisted[:joining]:
        _mark_stale(state, field.units[u].hex)
    for other in range(state.game.battles):
        if math.isnan(state.battles[other].rating):
            _rate(state, mind, other)
    return True


@rule
def _mark_stale(state: State, here: int) -> None:
    """The open battles beside a hex must be rated again."""
    for there in state.field.neighbours[here]:
        number = NONE if there == OFF_MAP else state.field.stacks[there].battle
        if number != NONE and state.battles[number].open:
            state.battles[number].rating = math.nan


@rule
def _has_other_target(state: State, unit: Record) -> bool:
    for there in state.field.neighbours[unit.hex]:
        number = NONE if there == OFF_MAP else state.field.stacks[there].battle
        if number != NONE and state.battles[number].open and _may_join(state, unit, state.battles[number]):
            return True
    return False


@rule
def _find_battle(state: State, mind: Mind, u: int) -> None:
    """A unit that must attack joins where it does least harm. If it can join none, it takes a hex out of one."""
    field, unit = state.field, state.field.units[u]
    best, chosen, target = NO_ATTACK, NONE, OFF_MAP
    for there in field.neighbours[unit.hex]:
        if there != OFF_MAP and holds_enemy(field.stacks[there], mind.side) and may_attack(state, unit, there):
            number, target = field.stacks[there].battle, there
            if _may_join(state, unit, state.battles[number]):
                without = battle_worth(state, mind, number)
                unit.battle = number
                gain = battle_worth(state, mind, number) - without
                unit.battle = NONE
                if gain > best:
                    best, chosen = gain, number
    if chosen == NONE and target != OFF_MAP:
        battle, kept = state.battles[field.stacks[target].battle], 0
        for i in range(battle.count):
            battle.hexes[kept], kept = battle.hexes[i], kept + (battle.hexes[i] != target)
        battle.count, chosen = kept, _open_battle(state, target)
    unit.battle = chosen
