"""The roll, and the choices that its result leaves: losses, retreats and the advance."""

from .battles import awaiting, column, next_battle
from .state import (
    ACTIVE,
    ADVANCE,
    ATTACKER_LOSS,
    ATTACKER_RETREAT,
    BATTLE,
    GONE,
    PHASE,
    RESULT,
    count,
    eliminate,
    enter,
    get,
    hex_of,
    lowest,
    mover,
    presence,
    put,
    stack,
    worn,
)


def effect(rules, state, phase):
    """The steps or hexes that the result asks for in a phase."""
    return rules.effects[4 * get(state, RESULT) + phase - ATTACKER_LOSS]


def fighters(state, side):
    """A side's units that are still in the battle, as three bits."""
    if side == mover(state):
        return get(state, ACTIVE) & ~stack(state, side, GONE)
    return stack(state, side, get(state, BATTLE))


def onward(rules, state):
    """On to the next phase in which the result does something."""
    for phase in range(get(state, PHASE) + 1, ADVANCE):
        if effect(rules, state, phase):
            return put(state, PHASE, phase)
    if effect(rules, state, ATTACKER_RETREAT) or fighters(state, 1 - mover(state)):
        return next_battle(rules, state)
    return put(state, PHASE, ADVANCE)


def rolls(rules, state, found):
    """Add the state after each face of the die."""
    first = 6 * column(rules, state, get(state, ACTIVE), get(state, BATTLE))
    for face in range(6):
        found.append(onward(rules, put(state, RESULT, rules.cells[first + face])))


def losses(rules, state, side, found):
    """Add each way to share out a side's loss."""
    units = fighters(state, side)
    steps = [(rules.steps[3 * side + i] - worn(state, 3 * side + i)) * (units >> i & 1) for i in range(3)]
    owed = min(effect(rules, state, get(state, PHASE)), steps[0] + steps[1] + steps[2])
    for first in range(steps[0] + 1):
        for second in range(steps[1] + 1):
            if 0 <= owed - first - second <= steps[2]:
                after = lose(rules, lose(rules, state, 3 * side, first), 3 * side + 1, second)
                found.append(onward(rules, lose(rules, after, 3 * side + 2, owed - first - second)))


def lose(rules, state, unit, steps):
    """The state after a unit has lost so many steps."""
    if not steps:
        return state
    return eliminate(state, unit) if steps + worn(state, unit) >= rules.steps[unit] else state | 32 << 6 * unit


def retreats(rules, state, side, found):
    """Add each retreat of each unit that has yet to go. One that is trapped when its turn comes is eliminated."""
    units = fighters(state, side)
    enemies, zones = presence(rules, state, 1 - side)
    barred = enemies | awaiting(state) | zones & ~presence(rules, state, side)[0]
    if not units:
        found.append(onward(rules, state))
    for each in range(3):
        if units >> each & 1:
            after = put(state, ACTIVE, units & ~(1 << each)) if side == mover(state) else state
            add_retreats(rules, after, 3 * side + each, barred, found)


def add_retreats(rules, state, unit, barred, found):
    """Add a unit's retreats, or else its elimination."""
    hexes, before = rules.around[hex_of(state, unit)] & ~barred, len(found)
    while hexes:
        hex = lowest(rules, hexes)
        if count(stack(state, unit // 3, hex)) < rules.stacking:
            found.append(enter(rules, state, unit, hex))
        hexes &= hexes - 1
    if len(found) == before:
        found.append(eliminate(state, unit))


def advances(rules, state, found):
    """Add the advance of each group of attackers that fits the hex, the empty group last."""
    side = mover(state)
    for group in range(7, -1, -1):
        if not group & ~fighters(state, side) and count(group) <= rules.stacking:
            after = state
            for each in range(3):
                if group >> each & 1:
                    after = enter(rules, after, 3 * side + each, get(state, BATTLE))
            found.append(next_battle(rules, after))
