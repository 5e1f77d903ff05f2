"""Each mechanic but the whole combat, against values worked out from the rules."""

from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations, product
from math import comb

import numpy as np
import pytest

from tests.games.frankfurt import frankfurt_twin as twin
from wargame_stats import chances
from wargame_stats.games import frankfurt


def single(mechanic, **options):
    return {outcome[0]: chance for outcome, chance in chances("frankfurt", mechanic, **options).items()}


def test_nato_air_strikes():
    assert single("nato-air-strikes", turn=3) == {0: F(2, 5), 1: F(1, 5), 2: F(1, 5), 3: F(1, 5)}
    for turn in 5, 7:
        assert single("nato-air-strikes", turn=turn) == dict.fromkeys(range(5), F(1, 5))
    assert single("nato-air-strikes", turn=4) == {0: 1}


def test_soviet_strikes_follow_the_charts(own):
    found = frankfurt.air_allocation("soviet", [3, 4, 5, 7], close_support=2, crt=own).sample()
    assert (found.close_support.tolist(), found.bombardment.tolist()) == ([2, 0, 1, 2], [3, 0, 0, 1])


@pytest.mark.parametrize(("nationality", "drm", "rolls"), [("soviet", 0, 5), ("west-german", 0, 6), ("us", -1, 7)])
def test_activation_is_a_roll_for_each_stack(own, nationality, drm, rolls):
    expected = {n: comb(3, n) * F(rolls, 10) ** n * F(10 - rolls, 10) ** (3 - n) for n in range(4)}
    assert single("activation", nationality=nationality, stacks=3, drm=drm, crt=own) == expected


def test_markers_stay_on_0_to_2():
    assert single("marker-removal", turns=2) == {True: F(9, 100), False: F(91, 100)}
    assert single("marker-removal", empty=True) == {False: 1}


def test_impulses():
    assert single("end-of-impulses", wanted=3) == {1: F(2, 5), 2: F(6, 25), 3: F(9, 25)}
    assert single("pregame-impulses") == {1: F(1, 2), 2: F(1, 2)}


def test_both_ends_of_every_victory_level():
    ends = {
        "NATO overwhelming victory": (-20, 49),
        "NATO substantial victory": (50, 69),
        "NATO marginal victory": (70, 89),
        "Draw": (90, 99),
        "Soviet marginal victory": (100, 129),
        "Soviet substantial victory": (130, 149),
        "Soviet overwhelming victory": (150, 400),
    }
    assert frankfurt.victory_level(list(ends.values())).sample().level.tolist() == [[name] * 2 for name in ends]
    assert frankfurt.victory_level([64, 65], 4).sample().level.tolist() == [
        "Play goes on",
        "Soviet overwhelming victory",
    ]


@pytest.mark.parametrize(
    ("side", "kind", "hexes", "drm", "rolls"),
    [
        ("soviet", "area", 6, 0, 8),
        ("soviet", "area", 7, 0, 4),
        ("soviet", "area", 12, 1, 5),
        ("soviet", "formation", 12, 0, 2),
        ("soviet", "formation", 13, 9, 0),
        ("nato", "area", 3, 0, 5),
        ("nato", "area", 4, 0, 0),
        ("nato", "formation", 8, 0, 4),
        ("nato", "formation", 9, 0, 0),
    ],
)
def test_jamming(own, side, kind, hexes, drm, rolls):
    assert single("jamming", side=side, kind=kind, hexes=hexes, drm=drm, crt=own).get(True, 0) == F(rolls, 10)


def test_markers_are_not_put_back(own):
    hands = list(combinations(twin.MARKERS["soviet", 2], 2))
    totals = Counter((first[1][0] + second[1][0], first[1][1] + second[1][1]) for first, second in hands)
    found = frankfurt.strength_markers("soviet", 2, "mech", units=2, crt=own).exact()
    assert dict(found) == {total: F(count, len(hands)) for total, count in totals.items()}


@pytest.mark.parametrize(
    ("nationality", "target", "spotter", "given", "column", "drm"),
    [
        ("us", "armor", 1, {"artillery": 4}, 0, 0),
        ("us", "armor", 1, {"artillery": 9}, 1, 0),
        ("us", "armor", 4, {"artillery": 10}, 2, 0),
        ("us", "armor", 5, {"artillery": 10}, 1, 0),
        ("us", "armor", 9, {"artillery": 20}, 0, 0),
        ("us", "cavalry", 1, {"helicopters": 5}, 2, 0),
        ("us", "base", 1, {"helicopters": 5}, 1, 0),
        ("us", "mech", 1, {"helicopters": 2, "air": 1}, 3, 0),
        ("west-german", "mech", 1, {"helicopters": 2, "air": 1}, 2, 0),
        ("us", "mech", 5, {"helicopters": 2, "air": 2}, 3, 0),
        ("soviet", "mech", 1, {"helicopters": 1, "air": 1}, 1, 0),
        ("soviet", "artillery", 2, {"artillery": 9}, 2, 0),
        ("soviet", "ew", 1, {"artillery": 9, "terrain": "woods"}, 4, -2),
        ("soviet", "hq", 1, {"artillery": 12, "terrain": "town", "drm": 2}, 3, 1),
    ],
)
def test_bombardment(own, nationality, target, spotter, given, column, drm):
    expected = Counter()
    for roll in (min(max(die + drm, 0), 9) for die in range(10)):
        expected[roll >= 10 - 2 * column, int(roll >= 10 - column and target not in ("hq", "base", "ew"))] += F(1, 10)
    assert dict(frankfurt.bombardment(nationality, target, spotter, crt=own, **given).exact()) == expected


def flight(fires, aborts, kills, home=None, airmobile=False, hot=False):
    """Each die in turn, from 5.3."""
    shots = [(-1, 0)] * airmobile
    shots += [(at, 4 * (hot and at == len(fires) - 1)) for at, count in enumerate(fires) for _ in range(count)]

    def back(arrives, count):
        survives = F(kills, 10) ** count
        return Counter({(arrives, False): survives, (arrives, True): 1 - survives})

    @cache
    def onward(done):
        if done == len(shots):
            return back(True, 0 if airmobile else sum(fires[:-1]) if home is None else home)
        (at, drm), found = shots[done], Counter()
        for roll in range(drm, 10 + drm):
            aborted = back(False, sum(fires[: max(at, 0)]))
            after = {(False, True): 1} if roll >= kills else aborted if roll >= aborts else onward(done + 1)
            found.update({outcome: F(chance) / 10 for outcome, chance in after.items()})
        return found

    return +onward(0)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"over": "2"}, flight([1, 3, 0, 2], 6, 9)),
        ({"side": "nato"}, flight([1, 1, 0, 2], 5, 8)),
        ({"home": 5}, flight([1, 1, 0, 2], 6, 9, home=5)),
        ({"home": 0}, flight([1, 1, 0, 2], 6, 9, home=0)),
        ({"airmobile": True}, flight([1, 1, 0, 2], 6, 9, airmobile=True)),
        ({"airmobile": True, "hot_landing": True}, flight([1, 1, 0, 2], 6, 9, airmobile=True, hot=True)),
    ],
)
def test_air_defense(own, given, expected):
    assert dict(frankfurt.air_defense("1,1,0,2", crt=own, **given).exact()) == expected


def test_samples_of_arrays_follow_each_case(own):
    for sample, means in [
        (frankfurt.activation("soviet", [1, 4], drm=[0, 2]), [0.5, 2.8]),
        (frankfurt.marker_removal([1, 2, 1], [False, False, True]), [0.3, 0.09, 0]),
        (frankfurt.end_of_impulses([1, 3]), [1, 1.96]),
        (frankfurt.nato_air_strikes([3, 4, 5]), [1.2, 0, 2]),
        (frankfurt.jamming("soviet", "area", [6, 7, 13], crt=own), [0.8, 0.4, 0]),
        (frankfurt.bombardment("us", "mech", [1, 5, 1], [3, 8, 2], [0, 0, 1], [0, 0, 1], crt=own), [0, 0.2, 0.8]),
        (frankfurt.air_defense("1", airmobile=[False, True], crt=own), [0.6, 0.36]),
    ]:
        assert sample.sample(20_000, rng=1)[0].mean(axis=0) == pytest.approx(means, abs=0.045)


def test_halvings_add_up_and_keep_fractions():
    kinds = [["armor"], ["cavalry"], ["mech"], ["infantry"]]
    assert frankfurt.attack_strength(7, kinds, urban=True).tolist() == [3.5, 3.5, 7, 7]
    assert frankfurt.attack_strength(7, kinds, urban=True, hasty=True, river=True).tolist() == [1.75] * 4
    assert frankfurt.attack_strength(7, kinds, from_clear=True).tolist() == [3.5, 3.5, 7, 7]
    assert frankfurt.attack_strength([10, 7], ["armor", "mech"], river=[False, True]) == 13.5


def test_losses_are_spread_evenly():
    sides = np.array(list(product(range(4), repeat=3)))
    for losses in range(6):
        for steps, lost in zip(sides, frankfurt.spread_losses(sides, losses), strict=True):
            assert (lost <= steps).all() and lost.sum() == min(losses, steps.sum())
            assert (lost[lost < steps] >= lost.max() - 1).all()
    assert frankfurt.spread_losses([1, 2], [1, 2]).tolist() == [[0, 1], [1, 1]]


def test_retreats():
    found = frankfurt.may_retreat_into([False, True, True, False], [False, False, True, True], [0, 0, 0, 1])
    assert found.tolist() == [True, False, True, False]
    assert frankfurt.is_blocked([0, 1, 2], [[False], [True]]).tolist() == [[True, False, False], [True, True, False]]


def test_jamming_is_taken_off_before_the_halving():
    assert frankfurt.movement_allowance([7, 7, 1], True, [False, True, False]).tolist() == [5, 2.5, 0]


def test_combat_reads_both_ends_of_every_column(own):
    attack = [29, 30, 39, 40, 59, 60, 89, 90, 119, 120, 179, 180, 299, 300, 479, 480, 6000]
    columns = [None, *(label for label in twin.COLUMNS for _ in range(2))]
    for drm, roll in (-20, -3), (20, 12):
        cells = [twin.TABLE.get((column, roll), "2R/0").split("/") for column in columns]
        found = frankfurt.combat(attack, 60, drm, crt=own, rng=1)
        expected = [[int(ours[0]), int(theirs[0]), "R" in ours, "R" in theirs] for ours, theirs in cells]
        assert np.transpose(found).tolist() == expected


def test_combat_rolls_0_to_9(own):
    found = frankfurt.combat(np.full(40_000, 3.3), 1.1, crt=own, rng=1)
    rolls = sum(twin.TABLE["3:1", roll].endswith("R") for roll in range(10))
    assert found.defender_retreats.mean() == pytest.approx(rolls / 10, abs=0.012)
