"""A scenario as flat lists of integers, which the search can read whether it is compiled or not."""

from fractions import Fraction
from types import SimpleNamespace

from .scenario import SIDES
from .state import GONE, eliminate, enter

EFFECTS = ("attacker_loses", "defender_loses", "defender_retreats", "attacker_retreats")  # in the phases' order
ALL = 6  # steps: as many as a side can have
SIZE = 96  # the longest list


class Unsupported(ValueError):
    """The scenario uses something that the solver does not cover."""


def require(holds, what):
    """Refuse `what` unless the condition holds."""
    if not holds:
        raise Unsupported(f"The solver does not cover {what}")


def prepare(scenario):
    """The rules of a scenario, and its first state."""
    require(_within(scenario.turns, 1, 4), "more than 4 turns")
    require(_within(scenario.stacking, 1, 3), "stacks of more than 3")
    points = [scenario.least, *scenario.kill, *scenario.objectives.values()]
    require(all(_within(each, 0, 999) for each in points), "points that are negative or not whole")
    hexes, units = _hexes(scenario), _slots(scenario)
    rules = SimpleNamespace(
        last_half=2 * scenario.turns - 1,
        stacking=scenario.stacking,
        least=scenario.least,
        logarithm=[next((bit for bit in range(36) if (1 << bit) % 37 == rest), 0) for rest in range(37)],
        **_board(scenario, hexes),
        **_forces(scenario, units),
        **_chart(scenario.table),
    )
    return rules, _set_up(rules, units, list(hexes))


def _within(value, least, most):
    return type(value) is int and least <= value <= most


def _hexes(scenario):
    """The terrain of each hex that can be entered."""
    kinds = {kind["letter"]: kind for kind in scenario.terrain.values()}
    require(len(set(map(len, scenario.map))) == 1 and set("".join(scenario.map)) <= set(kinds), "this map")
    hexes = {(x, y): kinds[letter] for y, row in enumerate(scenario.map, 1) for x, letter in enumerate(row, 1)}
    hexes = {hex: kind for hex, kind in hexes.items() if kind.get("cost") != "prohibited"}
    require(len(hexes) <= GONE, f"more than {GONE} hexes")
    return hexes


def _touch(one, other):
    """Even columns sit half a hex lower."""
    across, down = abs(one[0] - other[0]), abs(2 * one[1] - one[0] % 2 - 2 * other[1] + other[0] % 2)
    return (across, down) in ((0, 2), (1, 1))


def _board(scenario, hexes):
    goals = list(scenario.objectives)
    require(len(goals) <= 2 and set(goals) <= set(hexes), "objectives other than two hexes of land at most")
    cost, cover = ([kind.get(key, 1) for kind in hexes.values()] for key in ("cost", "defense"))
    require(all(_within(each, 1, 99) for each in cost + cover), "costs and multipliers that are not whole")
    around = [sum(1 << bit for bit, other in enumerate(hexes) if _touch(hex, other)) for hex in hexes]
    return {
        "cost": cost,
        "cover": cover,
        "around": around + [0] * (GONE + 1 - len(hexes)),
        "objective": [1 << goals.index(hex) if hex in goals else 0 for hex in hexes],
        "worth": [sum(scenario.objectives[hex] for i, hex in enumerate(goals) if held >> i & 1) for held in range(4)],
    }


def _slots(scenario):
    """Three units a side, with None for those that it lacks."""
    for unit in scenario.units:
        require(unit.side in SIDES and unit.steps in (1, 2), "other sides, or units of more than 2 steps")
        require(min(unit.attack, unit.defense, unit.move) > 0, "a strength or move of 0")
    sides = [[unit for unit in scenario.units if unit.side == side] for side in SIDES]
    require(max(map(len, sides)) <= 3, "more than 3 units a side")
    return [unit for units in sides for unit in (units + [None] * 3)[:3]]


def _forces(scenario, units):
    def column(key):
        return [getattr(unit, key, 0) for unit in units]

    bounty = [scenario.kill[1 - slot // 3] if unit else 0 for slot, unit in enumerate(units)]
    return {key: column(key) for key in ("attack", "defense", "move", "steps")} | {"bounty": bounty}


def _chart(table):
    odds, codes = [Fraction(*column) for column in table.columns], list(table.results)
    require(odds == sorted(set(odds)) and len(odds) <= 16, "columns that do not rise, or more than 16")
    require(table.below in ("no-attack", "end-column") and len(codes) <= 16, "this `below`, or more than 16 results")
    require(all(len(row) == len(odds) and set(row) <= set(codes) for row in table.rows), "unexplained cells")
    return {
        "columns": len(odds),
        "weakest": 0 if table.below == "end-column" else -1,
        "odds": [part for column in table.columns for part in column],
        "cells": [codes.index(row[column]) for column in range(len(odds)) for row in table.rows],
        "effects": [_effect(key, result.get(key, 0)) for result in table.results.values() for key in EFFECTS],
    }


def _effect(key, value):
    is_loss = key.endswith("loses")
    amount = ALL if is_loss and value == "all" else value
    require(_within(amount, 0, ALL if is_loss else 1), f"{key} = {value!r}")
    return amount


def _set_up(rules, units, hexes):
    state = 0
    for slot, unit in enumerate(units):
        if unit is None:
            state = eliminate(state, slot)
            continue
        sides = [other.side for other in units if other and other.place == unit.place]
        require(unit.place in hexes and len(sides) <= rules.stacking and len(set(sides)) == 1, "this set-up")
        state = enter(rules, state, slot, hexes.index(unit.place))
    return state
