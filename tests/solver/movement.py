"""The choices of the movement phase, a unit at a time."""

from .state import ACTIVE, DECLARE, GONE, HELD, PHASE, count, get, hex_of, lowest, mover, presence, put, stack, take


def reach(rules, state, unit):
    """For each set of objectives that a path could take, the hexes where such a path ends, stacking aside."""
    side, move = unit // 3, rules.move[unit]
    enemies, zones = presence(rules, state, 1 - side)
    wanted = get(state, HELD) if side else ~get(state, HELD)
    ends = [0] * (4 * move + 4)  # by 4 * points spent + objectives taken
    ends[0] = 1 << hex_of(state, unit)
    for index in range(4 * move):
        sources, steps = ends[index] & ~zones if index else ends[0], 0
        barred = enemies | zones if sources & zones else enemies
        while sources:
            steps |= rules.around[lowest(rules, sources)] & ~barred
            sources &= sources - 1
        while steps:
            hex = lowest(rules, steps)
            spent = index // 4 + rules.cost[hex]
            if spent <= move:
                ends[4 * spent + (index & 3 | rules.objective[hex] & wanted)] |= 1 << hex
            steps &= steps - 1
    for index in range(4, len(ends)):
        ends[index & 3] |= ends[index]
    # Control never harms, so a path is dropped if another to the same hex takes more.
    return ends[0] & ~(ends[1] | ends[2] | ends[3]), ends[1] & ~ends[3], ends[2] & ~ends[3], ends[3]


def add_moves(rules, state, unit, found):
    """Add a unit's moves to `found`. True if a friend who has yet to move fills a hex in its reach."""
    side, own, hindered = unit // 3, 1 << unit % 3, False
    moved = get(state, ACTIVE)
    for taken, hexes in enumerate(reach(rules, state, unit)):
        after = take(put(state, ACTIVE, moved | own), side, taken)
        while hexes:
            hex = lowest(rules, hexes)
            friends = stack(state, side, hex) & ~own
            if count(friends) < rules.stacking:
                found.append(end_if_done(put(after, (6 * unit, 31), hex)))
            elif friends & ~moved:
                hindered = True
            hexes &= hexes - 1
    return hindered


def waiting(state):
    """The units that have yet to move, as three bits."""
    return 7 & ~get(state, ACTIVE) & ~stack(state, mover(state), GONE)


def end_if_done(state):
    """On to the declarations, if every unit has moved."""
    return state if waiting(state) else put(put(state, ACTIVE, 0), PHASE, DECLARE)


def moves(rules, state, found):
    """Add the states after one more unit has moved, or stood still."""
    if not waiting(state):
        found.append(end_if_done(state))
    for each in range(3):
        # Order matters only for stacking. Of three units, one that nobody hinders loses nothing by going next.
        if waiting(state) >> each & 1 and not add_moves(rules, state, 3 * mover(state) + each, found):
            break
