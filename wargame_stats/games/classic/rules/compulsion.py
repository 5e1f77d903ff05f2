"""Whether some declarations can be completed so that every unit and every hex that must fight does.

Free units and free hexes that touch can always be shared out among new battles. An orphan is one that has no free
partner, and so needs a home in a battle that is already declared. No battle can take orphans of both kinds, since
those do not touch each other.
"""

from wargame_stats.board.grid import SIDES
from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import has_bit, stands_for_stack
from wargame_stats.games.classic.rules.odds import has_target, units_around, way_to
from wargame_stats.games.classic.rules.state import State
from wargame_stats.games.classic.rules.targets import may_extend, may_join
from wargame_stats.jit.rules import Record, rule

_UNIT, _HEX = 1, -1


@rule
def is_complete(state: State) -> bool:
    """Whether every unit that must attack does, and every hex that must be attacked is."""
    position = state.position
    for unit in position.units:
        for way in range(SIDES if unit.duties else 0):
            there = position.neighbours[unit.hex, way]
            if has_bit(unit.duties, way) and (unit.battle == NONE or position.stacks[there].battle == NONE):
                return False
    return True


@rule
def has_duty(state: State, unit: Record, here: int) -> bool:
    """Whether compulsory combat binds a unit and a hex."""
    return has_target(state, unit, here) and has_bit(unit.duties, way_to(state.position, unit.hex, here))


@rule
def _is_owed_outside(state: State, unit: Record, here: int, number: int) -> bool:
    """Of a duty with one party in a battle: whether the other party has a further duty that lies outside it."""
    position, around, found = state.position, state.mustered[1], False
    for way in range(SIDES * (unit.battle != number)):
        found |= has_bit(unit.duties, way) and position.stacks[position.neighbours[unit.hex, way]].battle != number
    for u in around[: units_around(position, state.decision.phasing, here, around) * (unit.battle == number)]:
        found |= position.units[u].battle != number and has_duty(state, position.units[u], here)
    return found


@rule
def lets_a_duty_lapse(state: State, number: int) -> bool:
    """Whether a unit or a hex that must fight would be bound no longer, if one battle were fought before the rest."""
    position = state.position
    for unit in position.units:
        for way in range(SIDES if unit.duties else 0):
            there = position.neighbours[unit.hex, way]
            is_split = has_bit(unit.duties, way) and (unit.battle == number) != (
                position.stacks[there].battle == number
            )
            if is_split and not _is_owed_outside(state, unit, there, number):
                return True
    return False


@rule
def _add_home(state: State, orphan: Record, number: int) -> None:
    for i in range(orphan.count):
        if orphan.homes[i] == number:
            return
    orphan.homes[orphan.count] = number
    orphan.count += 1


@rule
def _is_orphan_unit(state: State, unit: Record, orphan: Record) -> bool:
    orphan.count, orphan.sign = 0, _UNIT
    for way in range(SIDES):
        if has_bit(unit.targets, way):
            number = state.position.stacks[state.position.neighbours[unit.hex, way]].battle
            if number == NONE:
                return False
            if may_join(state, unit, state.battles[number]):
                _add_home(state, orphan, number)
    return True


@rule
def _is_orphan_hex(state: State, here: int, orphan: Record) -> bool:
    orphan.count, orphan.sign, around, is_target = 0, _HEX, state.mustered[1], False
    for u in around[: units_around(state.position, state.decision.phasing, here, around)]:
        unit = state.position.units[u]
        if has_target(state, unit, here):
            if unit.battle == NONE:
                return False
            is_target |= has_duty(state, unit, here)
            if may_extend(state, unit.battle, here):
                _add_home(state, orphan, unit.battle)
    return is_target


@rule
def _list_orphans(state: State) -> int:
    count = 0
    for unit in state.position.units:
        if unit.duties and unit.battle == NONE:
            count += _is_orphan_unit(state, unit, state.orphans[count])
        elif unit.side != state.decision.phasing and stands_for_stack(unit):
            is_free = state.position.stacks[unit.hex].battle == NONE
            count += is_free and _is_orphan_hex(state, unit.hex, state.orphans[count])
    return count


@rule
def _settle_the_uncontested(state: State, count: int) -> None:
    """Leave only one home to an orphan that has one which none of the other kind wants."""
    for battle in state.battles[: state.game.battles]:
        battle.grows = battle.wanted = 0
    for orphan in state.orphans[:count]:
        for i in range(orphan.count):
            state.battles[orphan.homes[i]].wanted |= 1 if orphan.sign == _UNIT else 2
    for orphan in state.orphans[:count]:
        orphan.chosen = NONE
        for i in range(orphan.count):
            if state.battles[orphan.homes[i]].wanted != 3:
                orphan.homes[0], orphan.count = orphan.homes[i], 1


@rule
def can_be_completed(state: State) -> bool:
    """It finds each orphan a home, by backtracking. A battle `grows` by the sum of its orphans' signs."""
    count, battles, i = _list_orphans(state), state.battles, 0
    for orphan in state.orphans[:count]:
        if orphan.count == 0:
            return False
    _settle_the_uncontested(state, count)
    while 0 <= i < count:
        orphan = state.orphans[i]
        if orphan.chosen != NONE:
            battles[orphan.homes[orphan.chosen]].grows -= orphan.sign
        orphan.chosen += 1
        while orphan.chosen < orphan.count and battles[orphan.homes[orphan.chosen]].grows * orphan.sign < 0:
            orphan.chosen += 1
        if orphan.chosen < orphan.count:
            battles[orphan.homes[orphan.chosen]].grows += orphan.sign
            i += 1
        else:
            orphan.chosen, i = NONE, i - 1
    return i == count
