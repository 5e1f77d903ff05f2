from fractions import Fraction
from functools import partial

import icepool
import numpy as np
import pytest
from scipy.stats import chisquare

import wargame_stats
from wargame_stats import InputError
from wargame_stats.games import seven_days
from wargame_stats.games.seven_days import Result, Side, combat, combat_chances, losses, retreat, retreat_hexes
from wargame_stats.games.seven_days.chart import printed_chart
from wargame_stats.games.seven_days.mechanics import combat as combat_module

odds = partial(wargame_stats.odds, "seven-days")
COLUMNS = [(1, 3), (1, 2), *((n, 1) for n in range(1, 14))]


def printed(column, roll):
    """The chart by its pattern: one column is worth one point of the roll."""
    total = column + min(max(roll, -5), 10)
    return ["AE", "AL", "ENG", "DR", "EX", "DL", "DE"][min(max((total + 5) // 3, 0), 6)]


def test_every_cell_of_the_chart():
    cells = [[entry.result for entry in column] for column in printed_chart()[0].columns]
    assert cells == [[printed(column, roll) for roll in range(-5, 11)] for column in range(15)]
    assert cells[4][6:12] == ["DR", "DR", "EX", "EX", "EX", "DL"]  # 3:1, as printed


@pytest.mark.parametrize("drm", range(-12, 11))
def test_exact_odds_agree_with_icepool(drm):
    for column, (attack, defense) in enumerate(COLUMNS):
        die = (icepool.d6 + drm).map(lambda roll, column=column: printed(column, roll))
        assert dict(odds(attack, defense, drm=drm).results) == {code: die.probability(code) for code in die.outcomes()}
        assert combat_chances(attack, defense, drm).tolist() == [float(die.probability(r.name)) for r in Result]


def test_examples_of_11_6():
    assert odds(26, 7).column == "3:1"
    assert (odds(7, 24).column, dict(odds(7, 24).results)) == ("<1:3", {"AE": 1})
    assert odds(7, 24, shift=1).column == "1:3"  # so it was 1:4


@pytest.mark.parametrize("column", range(15))
def test_both_ends_of_each_column(column):
    attack, defense = COLUMNS[column]
    least = 600 * attack // defense
    most = (600 * Fraction(*[*COLUMNS, (14, 1)][column + 1])) - 1
    assert odds(least, 600).column == odds(int(most), 600).column == f"{attack}:{defense}"
    assert odds(least - 1, 600).column != f"{attack}:{defense}"
    assert (odds(least + 5, 600).wasted, odds(int(most), 600).needed) == (5, 1)


def test_decimal_strengths_are_exact():
    assert odds(3.3, 1.1).column == odds("1.1+2.2", "1.1").column == "3:1"
    assert odds(3.3, 1.1).needed == Fraction(11, 10)
    for kind in (float, np.float32):
        assert (
            combat_chances(np.array([3.3, 333.3], kind), np.array([1.1, 111.1], kind)) == combat_chances(3, 1)
        ).all()


def test_automatic_results_ignore_modifiers():
    assert combat(1, 4, drm=20, attacker=[Side.PACT, Side.NATO]).result.tolist() == [Result.AE, Result.AL]
    assert combat(14, 1, drm=-20).result == Result.DE
    assert dict(odds(27, 2, drm=-20).results) == {"EX": 1}


def test_a_shift_moves_the_column_and_what_is_needed():
    shifted = odds(26, 7, shift=-1)
    assert (shifted.column, shifted.wasted, shifted.needed) == ("2:1", 5, 2)
    assert odds(1, 4, shift=1).column == "1:3"
    assert (odds(1, 9).wasted, odds(1, 9).needed) == (None, 2)
    assert (odds(30, 2).wasted, odds(30, 2).needed) == (2, None)


def test_samples_agree_with_exact_odds():
    counts = np.bincount(combat(np.full(60_000, 26), 7, drm=-1, rng=1).result, minlength=7)
    assert counts[[Result.DR, Result.EX]].sum() == 60_000
    assert chisquare(counts[[Result.DR, Result.EX]]).pvalue > 0.001


def test_each_sample_is_the_printed_result_of_its_roll():
    rng = np.random.default_rng(1)
    column, drm = rng.integers(15, size=(40, 1)), rng.integers(-8, 8, size=50)
    fights = combat(np.array(COLUMNS)[column, 0], np.array(COLUMNS)[column, 1], drm=drm, rng=rng)
    assert fights.result.shape == (40, 50)
    expected = np.vectorize(printed)(column, fights.roll + drm)
    assert (np.array([result.name for result in Result])[fights.result] == expected).all()


def test_compiled_and_numpy_combat_give_the_same_fights(monkeypatch):
    rng = np.random.default_rng(1)
    given = rng.integers(1, 60, 100_000), rng.integers(1, 15, 100_000), rng.integers(-9, 9, 100_000)
    plain = combat(*given, rng=5)
    monkeypatch.setattr(combat_module, "COMPILE_FROM", 1)
    assert np.array_equal(combat(*given, rng=5), plain)


@pytest.mark.parametrize(
    ("name", "value"),
    [("attack", 0), ("attack", 1_000_001), ("defense", -3), ("defense", 2**62), ("drm", 1001), ("drm", -1001)],
)
@pytest.mark.parametrize("at", [0, 99_999])
def test_compiled_combat_names_a_value_out_of_range(monkeypatch, name, value, at):
    monkeypatch.setattr(combat_module, "COMPILE_FROM", 1)
    given = {each: np.ones(100_000, np.int64) for each in ("attack", "defense", "drm")}
    given[name][at] = value
    with pytest.raises(InputError, match=rf"{name}\[{at}\] is {value}"):
        combat(**given)


def test_compiled_combat_takes_decimals(monkeypatch):
    plain = combat(np.full(1000, 3.3), 1.1, rng=5)
    monkeypatch.setattr(combat_module, "COMPILE_FROM", 1)
    assert np.array_equal(combat(np.full(1000, 3.3), 1.1, rng=5), plain)


def test_narrow_types_do_not_overflow():
    assert combat(np.int8(127), np.int8(9), drm=np.int8(127)).result == Result.DE
    assert combat(np.uint8(3), np.uint8(200), drm=np.int8(-128)).result == Result.AE
    assert combat([], []).result.shape == (0,)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ((-1, 2), "attack is -1"),
        ((0, 0), "attack is 0"),
        ((3, [1, 2, np.nan]), r"defense\[2\] is nan"),
        ((np.inf, 1), "attack is inf"),
        ((1 / 3, 1), "decimal places"),
        (("ten", 1), "attack holds str"),
        ((3, 1, 0.5), "drm is 0.5"),
        (([1, 2], [1, 2, 3]), r"attack has shape \(2,\), defense has shape \(3,\)"),
    ],
)
def test_bad_input_is_named(given, message):
    with pytest.raises(InputError, match=message):
        combat(*given)


def test_each_unit_across_a_river_is_halved_rounding_up():
    assert seven_days.attack_strength([[9, 9, 10], [9, 9, 10]], [[True, True, False], [False] * 3]).tolist() == [20, 28]
    assert odds("9r+9r+10", 5).attack == 20
    assert odds("9+9", 5, river=True).attack == 10


def test_retreat_conversions():
    after = retreat(Result.DR, in_city=[False, True, False, True], can_retreat=[True, True, False, False])
    assert after.result.tolist() == [Result.DR, Result.EX, Result.DE, Result.EX]
    assert after.retreated.tolist() == [True, False, False, False]
    assert retreat(Result.DR, static=True).result == Result.DE
    others = [result for result in Result if result != Result.DR]
    assert retreat(others, in_city=True, can_retreat=False).result.tolist() == others


def test_a_retreat_needs_room_and_prefers_to_leave_enemy_zones():
    enterable, room = [False, True, True, True], [3, 1, 2, 3]
    assert retreat_hexes(enterable, room, [False, False, True, False], 2).tolist() == [False, False, False, True]
    assert retreat_hexes(enterable, room, [False, False, True, True], 2).tolist() == [False, False, True, True]
    assert not retreat_hexes(enterable, [3, 0, 0, 0], False).any()


def test_losses_of_each_result():
    lost = losses(list(Result), attackers=4, defenders=3, static=1)
    assert lost.attackers.tolist() == [4, 1, 0, 0, 1, 0, 0]
    assert lost.defenders.tolist() == [0, 0, 0, 1, 1, 1, 3]
    assert lost.cleared.tolist() == [False, False, False, True, False, False, True]


def test_expected_losses_and_the_hex():
    """At 3:1 the six faces give DR DR EX EX EX DL."""
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert list(odds("1x12", "1x4").expected.values()) == [half, 2 * third, third, 1, half]
    assert list(odds("6+6", "2+2").expected.values()) == [half, 2 * third, third, third, third]
    assert list(odds("6+6", "2+2", no_retreat=True).expected.values()) == [half, 4 * third, 0, third, third]
    assert dict(odds(12, 4, terrain="city", drm=3).results) == {"EX": Fraction(5, 6), "DL": Fraction(1, 6)}
