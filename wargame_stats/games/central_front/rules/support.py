"""The guns, helicopters, air points and chemicals that each side could bring to the combat in hand (10)."""

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.stacks import NOBODY
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status
from wargame_stats.games.central_front.mechanics.friction import attacking_fire, may_support, support_wear
from wargame_stats.games.central_front.rules.forces_in_combat import are_akin, goes_with, has_line_unit
from wargame_stats.games.central_front.rules.judgement import cost_of_wear
from wargame_stats.games.central_front.rules.pieces import in_zone, is_unready, just_dropped, wear
from wargame_stats.games.central_front.rules.state import NATO, PACT, Fire, State
from wargame_stats.games.central_front.terms import SPENT, Arm, AttackType
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Mind

OFF_MAP_REACH = 20
SHARED_RESULT = 0.5
"""The chance, roughly, that a unit which shares its side's result gains a point by it."""


@rule
def chemical_shift(state: State, side: int) -> int:
    turn = state.field.clock.turn
    if side == NATO:
        withheld = state.rules.settings.nato_chemicals_once and state.game.nato_chemicals != turn
        if withheld or state.field.ground[state.attack.target].city:  # 21.52, 10.48
            return 0
    return int(state.rules.chemicals[turn, side])


@rule
def gather_offers(state: State, mind: Mind) -> None:
    """List a side's support, the cheapest for its strength first, and find a gun to release chemicals."""
    field, attack, side = state.field, state.attack, mind.side
    attacking = side == state.game.phasing
    attack.offers[side] = attack.taken[side] = 0
    attack.releaser[side], attack.chemicals[side], attack.by_air[side] = NOBODY, False, False
    stack = field.stacks[attack.target]
    if not attacking and stack.units == 1 and field.units[stack.first].static:
        return  # 16.22
    for u in range(len(field.units)):
        unit = field.units[u]
        if not (unit.range and unit.side == side and _is_fit(state, unit)):
            continue
        if unit.hex == attack.target:
            _offer_release_under_attack(state, u)
        elif _can_reach(state, unit, attacking):
            _offer_fire(state, mind, u, attacking)
    if attack.kind != AttackType.MARCH or (side == NATO and not attacking):  # 10.65
        attack.by_air[side] = state.game.air[side] > 0 and attack.releaser[side] == NOBODY
        for _ in range(state.game.air[side] - (attack.by_air[side] and chemical_shift(state, side) > 0)):
            _offer(state, side, NOBODY, Fire.AIR.value, 1, mind.plan.support_price)


@rule
def _is_fit(state: State, unit: Record) -> bool:
    """One that has just dropped must keep room for the point that it owes (17.4)."""
    return bool(unit.friction < SPENT and not is_unready(state, unit) and (unit.done or not just_dropped(state, unit)))


@rule
def _can_reach(state: State, unit: Record, attacking: bool) -> bool:
    field, target = state.field, state.field.ground[state.attack.target]
    if unit.status == Status.OFF_MAP:
        return bool(state.rules.settings.last_column - target.column <= OFF_MAP_REACH)
    if unit.status != Status.ON_MAP or hexes_apart(field.ground[unit.hex], target) > unit.range:
        return False
    if attacking and _is_direct(state, unit):
        return True
    return not _is_pinned(state, unit, attacking) and _is_akin_to_all(state, unit, attacking)


@rule
def _is_pinned(state: State, unit: Record, attacking: bool) -> bool:
    """By an enemy zone: a helicopter by any, and a gun by that of a unit which is not in the combat (10.22, 10.53)."""
    field, attack = state.field, state.attack
    if not in_zone(state, unit.side + 0, unit.hex):
        return False
    if unit.arm == Arm.HELICOPTER:
        return True
    for there in field.neighbours[unit.hex]:
        u = NOBODY if there == OFF_MAP else field.stacks[there].first
        while u != NOBODY:
            other = field.units[u]
            involved = there == attack.target if attacking else _is_attacker(state, u)
            if other.side != unit.side and other.exerts_zone and not involved:
                return True
            u = other.next
    return False


@rule
def _is_attacker(state: State, u: int) -> bool:
    found = False
    for i in range(state.attack.count):
        found |= state.field.force[i] == u
    return found


@rule
def _is_direct(state: State, unit: Record) -> bool:
    for i in range(state.attack.count):
        if state.field.units[state.field.force[i]].hex == unit.hex:
            return bool(unit.arm == Arm.ARTILLERY)
    return False


@rule
def _is_akin_to_all(state: State, unit: Record, attacking: bool) -> bool:
    if attacking:
        return goes_with(state, unit, state.attack.count)
    units, u, akin = state.field.units, state.field.stacks[state.attack.target].first, True
    while u != NOBODY:
        akin &= units[u].arm != Arm.LINE or are_akin(unit, units[u])
        u = units[u].next
    return akin


@rule
def _offer_release(state: State, u: int) -> None:
    """The freshest gun does it."""
    units, side = state.field.units, state.field.units[u].side + 0
    if state.attack.releaser[side] == NOBODY or units[u].friction < units[state.attack.releaser[side]].friction:
        state.attack.releaser[side] = u


@rule
def _offer_release_under_attack(state: State, u: int) -> None:
    """A gun that stands with troops is bound to fire, and may release chemicals too (10.1, 10.33, 10.41)."""
    unit = state.field.units[u]
    fires = unit.arm == Arm.ARTILLERY and has_line_unit(state, unit.hex, True)
    if fires and may_support(unit.friction, 1, 1) and (unit.side == NATO or _is_akin_to_all(state, unit, False)):
        _offer_release(state, u)


@rule
def _offer_fire(state: State, mind: Mind, u: int, attacking: bool) -> None:
    attack, side, unit = state.attack, mind.side, state.field.units[u]
    direct = attacking and _is_direct(state, unit)
    kind = Fire.HELICOPTER.value
    if unit.arm == Arm.ARTILLERY:
        kind = Fire.DIRECT_FIRE.value if direct else Fire.INDIRECT_FIRE.value
        if _is_akin_to_all(state, unit, attacking):
            _offer_release(state, u)
        hurried = attacking and attack.kind != AttackType.PREPARED
        if side == PACT and not direct and (hurried or has_line_unit(state, unit.hex, False)):  # 10.23
            return
    printed = unit.attack if attacking else unit.defense
    strength = attacking_fire(printed + 0, attack.overrun, direct and side == PACT)
    price = cost_of_wear(state, unit, 1)
    if kind != Fire.INDIRECT_FIRE:
        price += SHARED_RESULT * (cost_of_wear(state, unit, 2) - price)
    if strength > 0:
        _offer(state, side, u, kind, strength, mind.plan.friction * mind.plan.ammunition * price)


@rule
def _offer(state: State, side: int, u: int, kind: int, strength: int, price: float) -> None:
    offers, at = state.offers[side], state.attack.offers[side]
    state.attack.offers[side] += 1
    while at and offers[at - 1].price * strength > price * offers[at - 1].strength:
        offers[at] = offers[at - 1]
        at -= 1
    offers[at].unit, offers[at].kind, offers[at].strength, offers[at].price = u, kind, strength, price


@rule
def may_take(state: State, side: int, index: int, releases: bool) -> bool:
    """A gun at four points may fire or release, but not both (10.33)."""
    u = state.offers[side, index].unit
    if u == NOBODY or not releases or u != state.attack.releaser[side]:
        return True
    return bool(may_support(state.field.units[u].friction, 1, 1))


@rule
def is_releasing(state: State, side: int) -> bool:
    attack = state.attack
    return bool(
        attack.releaser[side] != NOBODY and (attack.chemicals[side] or (attack.smoke and side == state.game.phasing))
    )


@rule
def commit(state: State, side: int) -> int:
    """Declare what a side has chosen, and give the strength that it adds."""
    attack, strength, air = state.attack, 0, 0
    for i in range(attack.taken[side]):
        offer = state.offers[side, i]
        if may_take(state, side, i, is_releasing(state, side)):
            strength, air = strength + offer.strength, air + (offer.kind == Fire.AIR)
            if offer.kind != Fire.AIR:
                note(state.log, Event.SUPPORT, side, offer.unit, NA, offer.kind, offer.strength)
        else:
            offer.unit = NOBODY
    if air:
        note(state.log, Event.SUPPORT, side, NA, NA, Fire.AIR.value, air)
    if attack.chemicals[side]:
        note(state.log, Event.SUPPORT, side, attack.releaser[side], NA, Fire.CHEMICALS.value, 0)
    if attack.smoke and side == state.game.phasing:
        note(state.log, Event.SUPPORT, side, attack.releaser[side], NA, Fire.SMOKE.value, 0)
    state.game.air[side] -= air + (attack.chemicals[side] and attack.by_air[side])
    return strength


@rule
def wear_support(state: State, side: int, result: int) -> None:
    """8.53, 9.12, 10.32."""
    attack = state.attack
    releaser = attack.releaser[side] if is_releasing(state, side) else NOBODY
    for i in range(attack.taken[side]):
        offer = state.offers[side, i]
        if offer.unit != NOBODY:
            arm, releases = state.field.units[offer.unit].arm, offer.unit == releaser
            wear(state, offer.unit, support_wear(arm, offer.kind == Fire.DIRECT_FIRE, True, releases, result))
            releaser = NOBODY if releases else releaser
    if releaser != NOBODY:
        wear(state, releaser, 1)
