"""Which units attack which hexes. All battles are declared before any is fought.

No option leads to a dead end: after each, the declarations can still be completed.
"""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.compulsion import can_be_completed, is_complete
from wargame_stats.games.classic.rules.odds import (
    column_of,
    is_surrounded,
    may_attack,
    muster,
    muster_defenders,
    odds_of,
    units_around,
)
from wargame_stats.games.classic.rules.state import Declare, State, require
from wargame_stats.games.classic.rules.targets import has_target, may_extend, may_join
from wargame_stats.jit.rules import Record, rule

MOST_TRIED = 12
"""Of the free units beside a battle that the table forbids, every group among so many is tried."""


@rule
def begin_declarations(state: State) -> bool:
    """Note each unit's targets, and which of those are surrounded. False if there are none."""
    position, side, found = state.position, state.decision.phasing, False
    state.game.battles = 0
    for unit in position.units:
        unit.battle, unit.done, unit.targets = NONE, False, 0
        in_contact = unit.side == side and is_on_map(unit)
        for way in range(SIDES if in_contact else 0):
            there = position.neighbours[unit.hex, way]
            if there != OFF_MAP and holds_enemy(position.stacks[there], side) and may_attack(state, unit, there):
                unit.targets, found = unit.targets | 1 << way, True
                position.stacks[there].surrounded = state.rules.settings.surrounding and is_surrounded(state, there)
    return found


@rule
def _fits(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may open or join the battle against a hex, or bring that hex into its own."""
    if not has_target(state, unit, here):
        return False
    number = state.position.stacks[here].battle
    if unit.battle == NONE:
        return number == NONE or may_join(state, unit, state.battles[number])
    return bool(state.rules.settings.compulsory and number == NONE and may_extend(state, unit.battle, here))


@rule
def _commit(state: State, unit: Record, here: int, number: int) -> None:
    game, stack = state.game, state.position.stacks[here]
    if unit.battle == NONE and stack.battle == NONE:
        for skipped in range(game.battles, number + 1):
            state.battles[skipped].count = 0
        unit.battle, game.battles = number, number + 1
    if stack.battle == NONE:
        battle = state.battles[unit.battle]
        battle.hexes[battle.count], battle.count, stack.battle = here, battle.count + 1, unit.battle
    unit.battle = stack.battle


@rule
def declare(state: State, u: int, here: int, number: int) -> None:
    """Battles are fought by their numbers. A new one may have any that is above those so far."""
    unit = state.position.units[u]
    opens = unit.battle == NONE and state.position.stacks[here].battle == NONE
    require(_fits(state, unit, here) and (not opens or state.game.battles <= number < len(state.battles)))
    _commit(state, unit, here, number)


@rule
def is_allowed(state: State, number: int) -> bool:
    """By the table, as the battle stands."""
    battle, side = state.battles[number], state.decision.phasing
    attackers = muster(state, side, number, state.mustered[0])
    odds = odds_of(state, side, battle, attackers, muster_defenders(state, battle, state.mustered[1]))
    return bool(column_of(state, odds, 0)[0] != NONE)


@rule
def _forbidden_battle(state: State) -> int:
    for number in range(state.game.battles):
        if state.battles[number].count and not is_allowed(state, number):
            return number
    return NONE


@rule
def _enlist(state: State, number: int, group: int) -> int:
    """Let some of the free units join a battle: those of the bits of `group`, and any after them. Counts the free."""
    battle, free, around = state.battles[number], 0, state.mustered[0]
    for u in around[: units_around(state.position, state.decision.phasing, battle.hexes[0], around)]:
        unit = state.position.units[u]
        if unit.done:
            unit.battle, unit.done = NONE, False
        if unit.battle == NONE and may_join(state, unit, battle):
            if group != NONE and (free >= MOST_TRIED or has_bit(group, free)):
                unit.battle, unit.done = number, True
            free += 1
    return free


@rule
def can_be_allowed(state: State, number: int) -> bool:
    """As it stands, or with some of the free units."""
    allowed, group = is_allowed(state, number), (1 << min(_enlist(state, number, NONE + 0), MOST_TRIED)) - 1
    while group and not allowed:
        _enlist(state, number, group)
        allowed, group = is_allowed(state, number), group - 1
    _enlist(state, number, NONE + 0)
    return allowed


@rule
def _leads_on(state: State, unit: Record, here: int) -> bool:
    """Whether the declarations could be completed after one more, which is made and then taken back."""
    game, stack = state.game, state.position.stacks[here]
    battles, own, there = game.battles, unit.battle, stack.battle
    _commit(state, unit, here, battles)
    number = unit.battle
    leads_on = can_be_completed(state) if state.rules.settings.compulsory else can_be_allowed(state, number)
    state.battles[number].count -= there == NONE
    game.battles, unit.battle, stack.battle = battles, own, there
    return leads_on


@rule
def may_end_declarations(state: State) -> bool:
    """Whether the table allows every battle, and compulsory combat has left nothing out."""
    return is_complete(state) if state.rules.settings.compulsory else _forbidden_battle(state) == NONE


@rule
def offer_attacks(state: State, u: int) -> None:
    """While the table forbids a battle as it stands, units may be committed only to that."""
    unit = state.position.units[u]
    forbidden = _forbidden_battle(state) if unit.targets else NONE
    for way in range(SIDES if unit.targets else 0):
        there = state.position.neighbours[unit.hex, way]
        is_open = has_bit(unit.targets, way) and (forbidden == NONE or state.position.stacks[there].battle == forbidden)
        if is_open and _fits(state, unit, there) and _leads_on(state, unit, there):
            add_option(state.options, Kind.ATTACK.value, u, there).detail = state.game.battles


@rule
def end_declarations(state: State) -> None:
    """Log the battles."""
    side = state.decision.phasing

    for number in range(state.game.battles):
        battle = state.battles[number]
        for i in range(battle.count):
            note(state.log, Event.DECLARE, side, NA, battle.hexes[i], Declare.DEFENDS.value, number)
        if battle.count:
            for u in muster(state, side, number, state.mustered[0]):
                note(state.log, Event.DECLARE, side, u, battle.hexes[0], Declare.BATTLE.value, number)
