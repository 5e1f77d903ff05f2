"""Which units attack which hexes. All battles are declared before any is fought.

No option leads to a dead end: after each, the declarations can still be completed.
"""

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.stacks import NOBODY, in_enemy_zone
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit, is_on_map, stands_for_stack
from wargame_stats.games.classic.rules.compulsion import can_be_completed, is_complete, lets_a_duty_lapse
from wargame_stats.games.classic.rules.followers import judge_feeding, may_spend
from wargame_stats.games.classic.rules.odds import (
    column_of,
    has_target,
    is_surrounded,
    may_attack,
    muster,
    muster_defenders,
    odds_of,
    units_around,
)
from wargame_stats.games.classic.rules.state import Declare, State, require
from wargame_stats.games.classic.rules.tables import Does, Order
from wargame_stats.games.classic.rules.targets import (
    guns_among,
    is_open_to_attack,
    may_bombard,
    may_extend,
    may_fire_into,
    may_join,
)
from wargame_stats.jit.rules import Record, rule

MOST_TRIED = 12
"""Of the free units beside a battle that the table forbids, every group among so many is tried."""


@rule
def _note_targets(state: State, unit: Record) -> None:
    position, settings = state.position, state.rules.settings
    for way in range(SIDES):
        there = position.neighbours[unit.hex, way]
        if there != OFF_MAP and is_open_to_attack(state, unit.side + 0, there) and may_attack(state, unit, way):
            unit.targets |= 1 << way
            unit.duties |= (
                settings.compulsory and (not settings.duty_by_zones or _holds_in_zone(state, there, way))
            ) << way
            position.stacks[there].surrounded = settings.surrounding and is_surrounded(state, there)


@rule
def _holds_in_zone(state: State, there: int, way: int) -> bool:
    """Whether a stack's zone reaches back across the side by which it is faced."""
    u, has_zone = state.position.stacks[there].first, False
    while u != NOBODY:
        has_zone, u = has_zone or state.position.units[u].exerts_zone, state.position.units[u].next
    return bool(has_zone and state.rules.ways.touching[there, opposite(way)] != OFF_MAP)


@rule
def _note_gun(state: State, gun: Record) -> bool:
    """Whether it has any hex to bombard."""
    settings, stacks, found = state.rules.settings, state.position.stacks, False
    is_hindered = not settings.fire_in_zone and in_enemy_zone(stacks[gun.hex], gun.side + 0)
    gun.may_bombard = gun.shots != 0 and not is_hindered and (settings.fire_displaced or not gun.was_displaced)
    for unit in state.position.units:
        if stands_for_stack(unit) and unit.side != gun.side and may_bombard(state, gun, unit.hex):
            found, stacks[unit.hex].surrounded = True, settings.surrounding and is_surrounded(state, unit.hex)
    return found


@rule
def begin_declarations(state: State) -> bool:
    """Note each unit's targets, and which of those are surrounded. False if there is nothing to declare."""
    in_contact, found = state.rules.phases[state.decision.phase].does == Does.COMBAT.value, False
    state.game.battles, state.game.battle = 0, NONE
    judge_feeding(state)
    for unit in state.position.units:
        unit.battle, unit.done, unit.targets, unit.duties, unit.may_bombard = NONE, False, 0, 0, False
        if (
            unit.is_active
            and is_on_map(unit)
            and unit.defense
            and not (unit.has_attacked or (unit.rests and in_contact))
        ):
            if in_contact:
                _note_targets(state, unit)
            found |= (unit.range > 0 and _note_gun(state, unit)) or unit.targets > 0
        found |= may_spend_now(state, unit)
    return found


@rule
def may_spend_now(state: State, unit: Record) -> bool:
    """Stores are spent before the first battle of a combat phase is declared."""
    is_early = state.game.battles + state.game.fought == 0
    return may_spend(state, unit) and is_early and state.rules.phases[state.decision.phase].does == Does.COMBAT.value


@rule
def _has_room_for_a_gun(state: State, number: int) -> bool:
    guns = guns_among(state, muster(state, state.decision.phasing, number, state.mustered[0]))
    return bool(guns < state.rules.settings.most_guns)


@rule
def _fits(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may open or join the battle against a hex, or bring that hex into its own."""
    number = state.position.stacks[here].battle
    if not has_target(state, unit, here):
        if unit.battle != NONE or not may_bombard(state, unit, here):
            return False
        return number == NONE or (
            may_fire_into(state, unit, state.battles[number]) and _has_room_for_a_gun(state, number)
        )
    if unit.battle == NONE:
        return number == NONE or may_join(state, unit, state.battles[number])
    may_grow = state.rules.settings.compulsory and number == NONE and may_join(state, unit, state.battles[unit.battle])
    return bool(may_grow and may_extend(state, unit.battle, here))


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
    for unit in state.position.units[: len(state.position.units) * state.rules.settings.has_guns]:
        if unit.may_bombard and not may_join(state, unit, battle) and unit.done:
            unit.battle, unit.done = NONE, False
    for unit in state.position.units[: len(state.position.units) * state.rules.settings.has_guns]:
        if unit.battle == NONE and not may_join(state, unit, battle) and may_fire_into(state, unit, battle):
            if group != NONE and (free >= MOST_TRIED or has_bit(group, free)) and _has_room_for_a_gun(state, number):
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
    position, unit = state.position, state.position.units[u]
    forbidden = _forbidden_battle(state) if unit.targets or unit.may_bombard else NONE
    for way in range(SIDES if unit.targets else 0):
        if has_bit(unit.targets, way):
            _offer_attack(state, u, position.neighbours[unit.hex, way], forbidden)
    for other in position.units[: len(position.units) * unit.may_bombard]:
        if stands_for_stack(other) and may_bombard(state, unit, other.hex):
            _offer_attack(state, u, other.hex, forbidden)
    if may_spend_now(state, unit):
        add_option(state.options, Kind.SPEND.value, u, NONE + 0)


@rule
def _offer_attack(state: State, u: int, here: int, forbidden: int) -> None:
    unit, is_open = state.position.units[u], forbidden in (NONE, state.position.stacks[here].battle)
    if is_open and _fits(state, unit, here) and _leads_on(state, unit, here):
        add_option(state.options, Kind.ATTACK.value, u, here).detail = state.game.battles


@rule
def next_declared(state: State, after: int) -> int:
    """The number of the next battle that is to be fought, or `NONE`."""
    for number in range(after + 1, state.game.battles):
        if state.battles[number].count:
            return number
    return NONE


@rule
def withdraw(state: State, first: int) -> None:
    """Take back the battles from a number on."""
    for battle in state.battles[first : state.game.battles]:
        for i in range(battle.count):
            state.position.stacks[battle.hexes[i]].battle = NONE
    for unit in state.position.units:
        unit.battle = NONE if unit.battle >= first else unit.battle
    state.game.battles = min(first, state.game.battles)


@rule
def end_declarations(state: State) -> None:
    """Log the battles. Where they are fought one by one, only one stands."""
    side = state.decision.phasing
    for number in range(state.game.battles):
        battle = state.battles[number]
        for i in range(battle.count):
            note(state.log, Event.DECLARE, side, NA, battle.hexes[i], Declare.DEFENDS.value, number)
        if battle.count:
            for u in muster(state, side, number, state.mustered[0]):
                note(state.log, Event.DECLARE, side, u, battle.hexes[0], Declare.BATTLE.value, number)
    if state.rules.settings.order == Order.ONE_BY_ONE.value:
        _keep_one_battle(state)


@rule
def _keep_one_battle(state: State) -> None:
    """The first that lets no duty lapse, or else the first."""
    first = number = next_declared(state, NONE + 0)
    while number != NONE and lets_a_duty_lapse(state, number):
        number = next_declared(state, number)
    if number not in (NONE, first):
        bring_forward(state, state.battles[number].hexes[0])
    withdraw(state, first + 1)


@rule
def offer_battles(state: State) -> None:
    """Those that are still to be fought."""
    for battle in state.battles[state.game.battle + 1 : state.game.battles]:
        if battle.count:
            add_option(state.options, Kind.FIGHT.value, NONE + 0, battle.hexes[0])


@rule
def bring_forward(state: State, here: int) -> None:
    """Let the battle against a hex trade numbers with the next."""
    one, other = next_declared(state, state.game.battle), state.position.stacks[here].battle
    require(other >= one and state.battles[other].hexes[0] == here)
    first, second = state.battles[one], state.battles[other]
    for i in range(SIDES):
        first.hexes[i], second.hexes[i] = second.hexes[i], first.hexes[i]
    first.count, second.count = second.count, first.count
    for number in (one, other):
        for i in range(state.battles[number].count):
            state.position.stacks[state.battles[number].hexes[i]].battle = number
    for unit in state.position.units:
        unit.battle = one if unit.battle == other else other if unit.battle == one else unit.battle
