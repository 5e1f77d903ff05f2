"""Declaring battles, picking the next, and rolling for it."""

from .state import (
    ACTIVE,
    BATTLE,
    GONE,
    HALF,
    MOVE,
    OVER,
    PHASE,
    PICK,
    RESULT,
    ROLL,
    TARGETS,
    get,
    hex_of,
    mover,
    put,
    stack,
    worn,
)


def attackers_of(targets, enemy):
    """Those declared against the stack whose first unit is `enemy` (0 to 2), as three bits."""
    found = 0
    for each in range(3):
        found |= int(targets >> 2 * each & 3 == enemy + 1) << each
    return found


def enemy_hex(state, enemy):
    """The hex of a unit (0 to 2) of the side that is not moving."""
    return hex_of(state, 3 - 3 * mover(state) + enemy)


def strength(state, printed, side, units):
    """The total of some units. One that has lost a step has half, rounded up."""
    total = 0
    for each in range(3):
        if units >> each & 1:
            lost = worn(state, 3 * side + each)
            total += printed[3 * side + each] + lost >> lost
    return total


def column(rules, state, attackers, hex):
    """The column of an attack, or -1 if it is forbidden."""
    side, found = mover(state), rules.weakest
    attack = strength(state, rules.attack, side, attackers)
    defense = strength(state, rules.defense, 1 - side, stack(state, 1 - side, hex)) * rules.cover[hex]
    for each in range(rules.columns):
        if attack * rules.odds[2 * each + 1] >= defense * rules.odds[2 * each]:
            found = each
    return found


def options(rules, state, each):
    """What an attacker may have in `TARGETS`, as four bits."""
    side, found = mover(state), 1
    around = rules.around[hex_of(state, 3 * side + each)]
    for enemy in range(3):
        hex = enemy_hex(state, enemy)
        if hex != GONE and around >> hex & 1:
            found |= 2 << enemy
            around &= ~(1 << hex)
    return found


def allowed(rules, state, targets):
    """Whether every battle of a declaration is on the table."""
    for enemy in range(3):
        attackers = attackers_of(targets, enemy)
        if attackers and column(rules, state, attackers, enemy_hex(state, enemy)) < 0:
            return False
    return True


def declarations(rules, state, found):
    """Add every legal set of battles, the empty one last."""
    first, second, third = options(rules, state, 0), options(rules, state, 1), options(rules, state, 2)
    for high in range(3, -1, -1):
        for low in range(15 if third >> high & 1 else -1, -1, -1):
            if first >> (low & 3) & second >> (low >> 2) & 1 and allowed(rules, state, 16 * high + low):
                found.append(next_battle(rules, put(state, TARGETS, 16 * high + low)))


def next_battle(rules, state):
    """On to the choice of a battle, or if none is left to the next player turn."""
    state = put(put(put(state, ACTIVE, 0), BATTLE, 0), RESULT, 0)
    if get(state, TARGETS):
        return put(state, PHASE, PICK)
    if get(state, HALF) == rules.last_half:
        return put(state, PHASE, OVER)
    return put(put(state, HALF, get(state, HALF) + 1), PHASE, MOVE)


def picks(state, found):
    """Add each declared battle, as the one to be fought next."""
    targets = get(state, TARGETS)
    for enemy in range(3):
        attackers, rest = attackers_of(targets, enemy), targets
        for each in range(3):
            rest &= ~(3 * (attackers >> each & 1) << 2 * each)
        if attackers:
            battle = put(put(state, ACTIVE, attackers), BATTLE, enemy_hex(state, enemy))
            found.append(put(put(battle, TARGETS, rest), PHASE, ROLL))


def awaiting(state):
    """The hexes whose battles are still to come."""
    hexes = 0
    for enemy in range(3):
        if attackers_of(get(state, TARGETS), enemy):
            hexes |= 1 << enemy_hex(state, enemy)
    return hexes
