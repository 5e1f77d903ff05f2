import math
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.tables import CLASSIC, CLASSIC_RESULTS, ONLY_KILLS, SHOTS, TWO_STUNS_KILL
from wargame_stats import InputError, odds, plan
from wargame_stats.analysis import plan_search

UNITS, TARGETS, SUPPORT = (9, 7, 7, 4, 3), (("4+3", "forest", 2), ("5", "city", 1), ("2+2", "clear", 1)), 2


def asked(aim):
    targets = [f"{units} terrain={terrain} value={value}" for units, terrain, value in TARGETS]
    return plan("seven-days", UNITS, targets, aim, support=SUPPORT)


@cache
def one_attack(target, units, support):
    if not units:
        return dict.fromkeys(("takes_hex", "attacker_losses", "defender_losses"), 0)
    return odds("seven-days", units, target[0].split("+"), terrain=target[1], drm=support).expected


def brute_force(aim):
    values = set()
    for where, support in product(product(range(4), repeat=len(UNITS)), product(range(3), repeat=SUPPORT)):
        found = [
            one_attack(target, tuple(u for u, w in zip(UNITS, where, strict=True) if w == t), support.count(t))
            for t, target in enumerate(TARGETS)
        ]
        worth = [(each, target[2]) for each, target in zip(found, TARGETS, strict=True)]
        values.add(
            {
                "hexes": sum(each["takes_hex"] * value for each, value in worth),
                "all": math.prod(each["takes_hex"] for each in found),
                "any": 1 - math.prod(1 - each["takes_hex"] for each in found),
                "losses": sum(each["defender_losses"] * value for each, value in worth),
                "net": sum(each["defender_losses"] * value - each["attacker_losses"] for each, value in worth),
            }[aim]
        )
    return values


@pytest.mark.parametrize("aim", ["hexes", "all", "any", "losses", "net"])
def test_the_best_plan_is_that_of_brute_force(aim, monkeypatch):
    possible, found = brute_force(aim), asked(aim)
    values = [each.value for each in found.plans]
    assert found.exact
    assert values[0] == max(possible)
    assert values == sorted(values, reverse=True)
    assert {value for value in possible if value > values[-1]} <= set(values) <= possible
    for each in found.plans:
        attacks = [attack for order in each.orders for attack in order.attacks]
        assert sum(support for _, support, _ in attacks) <= SUPPORT
        assert all(sum(units.count((n,)) for units, _, _ in attacks) <= UNITS.count(n) for n in UNITS)

    monkeypatch.setattr(plan_search, "MAX_CHOICES", 1)
    searched = asked(aim)
    assert not searched.exact
    assert searched.plans[0].value == max(possible)


def test_one_big_shot_or_several_small(saved):
    def by_split(legend):
        found = plan(saved(SHOTS, legend), "4x1", ["2"], attacks=4, runners_up=20)
        return {tuple(column for *_, column in each.orders[0].attacks): each.value for each in found.plans}

    only_kills, two_stuns = by_split(ONLY_KILLS), by_split(TWO_STUNS_KILL)
    assert only_kills[("1:2",) * 4] == 1 - Fraction(625, 1296)
    assert next(iter(two_stuns.items())) == (("1:1", "1:1"), Fraction(2, 3))
    assert two_stuns[("2:1",)] == Fraction(1, 2)


def test_support_helps_where_low_rolls_are_good(saved):
    head, *rows = CLASSIC.split()
    mirrored = "\n".join([head, *(f"{7 - int(row[0])}{row[1:]}" for row in rows)])
    best = [
        plan(saved(text, CLASSIC_RESULTS, name), "4", ["4"], support=2).plans[0].value
        for text, name in ((CLASSIC, "a.csv"), (mirrored, "b.csv"))
    ]
    assert best == [Fraction(1, 2)] * 2


def test_no_plan_has_an_attack_that_is_not_allowed(saved):
    found = plan(saved(CLASSIC, 'below = "no-attack"\n' + CLASSIC_RESULTS), "2,2", ["4", "5"], runners_up=9)
    assert [[len(order.attacks) for order in each.orders] for each in found.plans] == [[1, 0], [0, 0]]


def test_a_targets_option_is_checked():
    with pytest.raises(InputError, match="target 2: 'terain' is unknown"):
        plan("seven-days", "4", ["3", "3 terain=city"])


def test_an_option_that_a_plan_would_not_count_is_refused():
    with pytest.raises(InputError, match="static: is for a single attack"):
        plan("seven-days", "4", ["3,2 static=1"])


def test_support_in_central_front_is_strength():
    """4 and 8 points against 2 is 6 to 1."""
    best = plan("central-front", "4", ["2"], "losses", support=8).plans[0]
    assert best.value == plan("central-front", "12", ["2"], "losses").plans[0].value
    assert best.orders[0].attacks[0][2] == "6-1"
