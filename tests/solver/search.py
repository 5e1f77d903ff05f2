"""Expectiminimax with alpha-beta windows, Ballard's Star1 at the rolls, and a memory of bounds."""

from .game import children, chooser, verdict
from .state import HALF, HELD, PHASE, ROLL, TARGETS, get, hex_of

TOO_BIG = -1.0
HABITS = 8 * 256


def habit(state, child):
    """A number for a kind of choice: a unit and its new hex, or else a declaration, in a given player turn."""
    for unit in range(6):
        if hex_of(state, unit) != hex_of(child, unit):
            return 256 * get(state, HALF) + 32 * unit + hex_of(child, unit)
    return 256 * get(state, HALF) + 192 + get(child, TARGETS)


def pop_likeliest(state, found, habits):
    """Take out the choice to try next: one that takes an objective, and then the kind that was best most lately."""
    best, top = 0, -1
    for index in range(len(found)):
        child = found[index]
        rank = habits[habit(state, child)] + (int(get(state, HELD) != get(child, HELD)) << 40)
        if rank > top:
            best, top = index, rank
    child, found[best] = found[best], found[-1]
    found.pop()
    return child


def pop_alike(found):
    """Take out the last outcome of a roll, with its neighbours that are the same. Gives it and their number."""
    child, faces = found.pop(), 1
    while len(found) and found[-1] == child:
        found.pop()
        faces += 1
    return child, faces


def search(rules, state, alpha, beta, memory, habits, cap):
    """Red's chance if it lies between `alpha` and `beta`, or else a bound on it beyond the one that it passes.

    Gives `TOO_BIG` once `memory` has `cap` states. It is one function as Numba compiles only direct recursion.
    """
    sure = verdict(rules, state)
    if sure >= 0:
        return float(sure)
    kept = get(state, PHASE) <= ROLL
    low, high = memory[state] if kept and state in memory else (0.0, 1.0)
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high
    if len(memory) >= cap:
        return TOO_BIG
    alpha, beta, found = max(alpha, low), min(beta, high), children(rules, state)
    if get(state, PHASE) == ROLL:
        total = value = 0.0
        while len(found):
            child, faces = pop_alike(found)
            floor, ceiling = (6 * alpha - total - len(found)) / faces, (6 * beta - total) / faces
            chance = search(rules, child, floor, ceiling, memory, habits, cap)
            if chance == TOO_BIG:
                return TOO_BIG
            total += faces * chance
            value = total / 6
            if chance <= floor:  # min and max keep rounding from passing a bound off as exact
                value = min(alpha, (total + len(found)) / 6)
                break
            if chance >= ceiling:
                value = max(beta, value)
                break
    else:
        blue, floor, ceiling = chooser(state), alpha, beta
        value = float(blue)
        while len(found) and floor < ceiling:
            child = pop_likeliest(state, found, habits)
            chance = search(rules, child, floor, ceiling, memory, habits, cap)
            if chance == TOO_BIG:
                return TOO_BIG
            if chance < ceiling if blue else chance > floor:
                habits[habit(state, child)] = len(memory)
            value = min(value, chance) if blue else max(value, chance)
            floor, ceiling = (floor, min(ceiling, value)) if blue else (max(floor, value), ceiling)
    value = min(max(value, low), high)
    if kept:
        memory[state] = (value if value > alpha else low, value if value < beta else high)
    return value
