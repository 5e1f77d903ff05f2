"""The game as a tree: who chooses, among what, and who has won."""

from .battles import declarations, picks
from .movement import moves
from .results import advances, losses, retreats, rolls
from .state import (
    ADVANCE,
    DECLARE,
    DEFENDER_LOSS,
    DEFENDER_RETREAT,
    GONE,
    HALF,
    HELD,
    MOVE,
    OVER,
    PHASE,
    PICK,
    ROLL,
    get,
    hex_of,
    mover,
    stack,
)


def chooser(state):
    """The side that makes the next choice."""
    phase = get(state, PHASE)
    return mover(state) ^ int(phase in (DEFENDER_LOSS, DEFENDER_RETREAT))


def children(rules, state):
    """The states that can come next. Those of a roll are equally likely."""
    phase, found = get(state, PHASE), [state][:0]  # an empty list whose type Numba can tell
    if phase == MOVE:
        moves(rules, state, found)
    elif phase == DECLARE:
        declarations(rules, state, found)
    elif phase == PICK:
        picks(state, found)
    elif phase == ROLL:
        rolls(rules, state, found)
    elif phase <= DEFENDER_LOSS:
        losses(rules, state, chooser(state), found)
    elif phase < ADVANCE:
        retreats(rules, state, chooser(state), found)
    else:
        advances(rules, state, found)
    return found


def points(rules, state):
    """Red's points less Blue's, were the game to end now."""
    total = rules.worth[get(state, HELD)]
    for unit in range(6):
        if hex_of(state, unit) == GONE:
            total += rules.bounty[unit] if unit >= 3 else -rules.bounty[unit]
    return total


def verdict(rules, state):
    """1 if Red is sure to win, 0 if Blue is, or else -1."""
    phase, ahead = get(state, PHASE), points(rules, state) >= rules.least
    if phase == OVER:
        return int(ahead)
    if phase > DECLARE:
        return -1
    # A side that leads need only stand still, if the enemy will never move again.
    if ahead:
        return 1 if stack(state, 1, GONE) == 7 else -1
    return 0 if stack(state, 0, GONE) == 7 or get(state, HALF) == rules.last_half else -1
