"""What a scenario's endings and arrivals make its tallies worth. The players count that as further points."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wargame_stats.engine.conditions import Conditions, Test
from wargame_stats.games.classic.loading.victory import exit_points
from wargame_stats.games.classic.rules.state import NONE
from wargame_stats.games.classic.rules.tables import COUNTS, MAX_STEPS, NO_LIMIT, Count, Counts, Per, Rules
from wargame_stats.jit.rules import Array, Record, Records

WITHOUT_POINTS, FOR_A_BASE = 10.0, 0.02
"""What an ending is worth where no points are at stake; and the share of the stakes that a port or a city is."""


class Aims(NamedTuple):
    """All are to the first side."""

    of_points: Array
    """By side: what each of its points counts for it."""
    centre: float | None
    """The lead that is midway between winning and losing, if the endings go by points."""
    of_tallies: Array
    """By the scenario's own tallies: for each 1 at the end of the game, and at the end of each turn."""
    pulls: Array
    enough: Array
    """Likewise: the part of the first that comes of endings, and the count beyond which they gain nothing."""
    amounts: Array
    """By those tallies, unit and steps lost: what the unit adds, if it is where the tally looks for it."""


def points_at_stake(rules: Rules, ground: Records, units: Records, turns: int) -> float:
    """About all that could change hands, but for tallies."""
    bounty = units["points"] + units["steps"] * rules.sides["step"][1 - units["side"]]
    held = ground["at_the_end"].sum() + ground["each_turn"].sum() * turns / 2
    return float(held + bounty.sum() / 2 + exit_points(rules.sides, units).sum() / 2)


def _amounts(rules: Rules, units: Records) -> Array:
    left = (units["steps"][:, None] - np.arange(MAX_STEPS + 1)).clip(0)
    by_per = {Per.STEP: left, Per.FACTOR: np.pad(units["attacks"], ((0, 0), (0, 1))) * (left > 0)}
    found = np.zeros((len(rules.tallies), *left.shape))
    for row, tally in zip(found, rules.tallies, strict=True):
        now = by_per.get(tally.per, left > 0) * (rules.chosen[tally.units] & (tally.counts != Counts.HELD))[:, None]
        at_first = now[np.arange(len(units)), units["start_lost"]][:, None]
        row[:] = (at_first - now.astype(float)).clip(0) if tally.counts == Counts.LOST else now
    return found


def most_of_tallies(rules: Rules, ground: Records, units: Records) -> Array:
    """A count that each of the scenario's own can never pass."""
    tallies = rules.tallies
    hexes = (ground["tallies"] >> np.arange(len(tallies))[:, None] & 1).sum(1)
    most = np.where(tallies["counts"] == Counts.HELD, hexes, _amounts(rules, units).max(2, initial=0).sum(1))
    capped: Array = np.where(tallies["per"] == Per.HEX, np.minimum(most, hexes), most)
    return capped


def _comparisons(conditions: Conditions, trigger: int, share: float) -> Iterator[tuple[Record, float]]:
    """Those that a trigger wants to hold, each with its share in one of the clauses."""
    span = conditions.triggers[trigger]
    for clause in conditions.clauses[span.first : span.last]:
        tests = [test for number, test in enumerate(conditions.tests) if clause.on >> number & 1]
        for test in tests:
            if test.kind == Test.CONDITION:
                yield from _comparisons(conditions, test.trigger, share / len(tests))
            else:
                yield _as_a_bound(test), share / len(tests)


def _weights(test: Record) -> Array:
    return np.bincount(test.tallies, test.times, COUNTS)


def _as_a_bound(test: Record) -> Record:
    """A tally that is to equal 0 must fall to it, and one that is to equal more must rise."""
    bound, weights = test.copy(), _weights(test)
    is_backward = test.constant > 0 or (test.constant == 0 and weights.sum() > 0)
    if test.kind == Test.EQUAL and np.count_nonzero(weights) == 1 and is_backward:
        bound.times, bound.constant = -test.times, -test.constant
    return bound


def _target_of(test: Record) -> float:
    """The count that passes a test of one tally against a number. Any other test has no such end."""
    weights = _weights(test)
    is_simple = np.count_nonzero(weights) == 1 and test.constant < 0 < weights.sum()
    return float(-test.constant / weights.sum() + (test.kind == Test.ABOVE)) if is_simple else NO_LIMIT


def _balance_of_points(conditions: Conditions) -> tuple[Array, float | None]:
    """From a draw that goes by points alone, or else from the middle one of the endings that do."""
    found = []
    for ending in conditions.endings:
        for test, _ in _comparisons(conditions, ending.trigger, 1):
            first, second = (weights := _weights(test))[Count.POINTS : Count.POINTS + 2]
            if first * second < 0 and np.count_nonzero(weights) == 2:
                found.append((ending.winner == NONE, -second / first, -test.constant / first))
    found = sorted([each for each in found if each[0]] or found)
    return (np.array([1, found[len(found) // 2][1]]), found[len(found) // 2][2]) if found else (np.ones(2), None)


def _wishes(conditions: Conditions, units: Records) -> Iterator[tuple[int, int, float]]:
    """Each trigger that ends the game or brings units, the side that gains by it, and its share of the stakes."""
    yield from ((ending.trigger, ending.winner, 1.0) for ending in conditions.endings if ending.winner != NONE)
    for (trigger, side), count in Counter(zip(units["trigger"].tolist(), units["side"].tolist(), strict=True)).items():
        yield trigger, side, count / len(units)


def aims_of(rules: Rules, ground: Records, units: Records, turns: int) -> Aims:
    """An ending is worth all the points at stake, and each 1 of a tally its share of what the ending needs."""
    amounts, tallies, (of_points, centre) = _amounts(rules, units), rules.tallies, _balance_of_points(rules.conditions)
    most = most_of_tallies(rules, ground, units).clip(1)
    worth, pulls = points_at_stake(rules, ground, units, turns) or WITHOUT_POINTS, np.zeros((2, len(tallies)))
    enough = np.zeros(len(tallies))
    for trigger, side, part in _wishes(rules.conditions, units):
        for test, share in _comparisons(rules.conditions, trigger, part):
            weights = _weights(test)[Count.OWN :][: len(tallies)] * (1 - 2 * side)
            needed = -test.constant if test.constant < 0 else abs(weights) @ most
            pull = worth * share * weights / max(needed, 1e-9)
            pulls = np.array([np.maximum(pulls[0], pull), np.minimum(pulls[1], pull)])
            enough = np.maximum(enough, (weights != 0) * _target_of(test))
    signs = of_points * (1, -1)
    return Aims(
        of_points,
        centre,
        np.column_stack([tallies["at_the_end"] @ signs + pulls.sum(0), tallies["each_turn"] @ signs]),
        pulls.sum(0),
        enough,
        amounts,
    )


def stakes_of_tallies(aims: Aims, rules: Rules, ground: Records, turns: int) -> tuple[Array, Array, Array]:
    """Without their signs: of holding or standing in each hex, of each unit's loss, and of each unit's exit."""
    worth, kinds = abs(aims.of_tallies @ (1, turns / 2)), rules.tallies["counts"]
    hexes = ground["tallies"] >> np.arange(len(kinds))[:, None] & 1
    most = aims.amounts.max(2, initial=0)
    whole = np.where(kinds == Counts.HELD, hexes.sum(1), np.minimum(most.sum(1) / 2, hexes.sum(1)))
    by_hex = (worth * whole / hexes.sum(1).clip(1) * (kinds >= Counts.ON_MAP) * ~hexes.all(1)) @ hexes
    is_lost = (kinds == Counts.LOST) | ((kinds == Counts.ON_MAP) & hexes.all(1) & (rules.tallies["supplied"] < 0))
    return by_hex, (worth * is_lost) @ most, (worth * (kinds == Counts.EXITED)) @ most
