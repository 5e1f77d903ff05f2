"""Thresholds, turning points, swings and the intervals of comparisons, on figures whose truth is known."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import wargame_stats
from tests.games.classic.makers import REGULARS, duel_chance
from wargame_stats.analysis import turning_points
from wargame_stats.analysis.comparisons import compared
from wargame_stats.analysis.rates import rates
from wargame_stats.analysis.sensitivities import spread_of, survives
from wargame_stats.analysis.thresholds import floors_for

SIDES = ("red", "blue")


@pytest.mark.parametrize("seed", range(5))
def test_thresholds_are_the_best_of_all_that_there_are(seed):
    points, mix = pd.Series(np.random.default_rng(seed).geometric(0.4, 300)), [10, 35, 10, 45]

    def miss(floors):
        return sum(
            abs((points < floor).mean() - share / 100) for floor, share in zip(floors, np.cumsum(mix), strict=False)
        )

    assert miss(floors_for(points, mix)) == pytest.approx(min(map(miss, combinations(sorted(set(points))[1:], 3))))


def test_proposed_thresholds_give_their_shares_when_they_are_set(tmp_path):
    run = wargame_stats.balance("tutorial", 200, seed=1, jobs=1, players=REGULARS, out=tmp_path)
    table = wargame_stats.thresholds(tmp_path, [20, 30, 30, 20])
    again = wargame_stats.balance("tutorial", 200, seed=1, jobs=1, players=REGULARS, changes=table.attrs["changes"])
    assert [each["share"] for each in again.summary["levels"].values()] == table["share"].tolist()
    assert [each["share"] for each in run.summary["levels"].values()] == table["share_now"].tolist()
    assert (table["share"] - table["wanted"]).abs().max() < 0.1


def test_thresholds_from_a_veterans_games_say_that_it_aimed_at_the_present_levels():
    runs = [wargame_stats.balance("tutorial", 30, seed=1, jobs=1, players=each) for each in ({}, REGULARS)]
    notes = [wargame_stats.thresholds(run).attrs["notes"][0] for run in runs]
    assert ["aimed at the present levels" in each for each in notes] == [True, False]


def test_a_game_that_one_turn_decides_is_settled_on_that_turn():
    rng = np.random.default_rng(1)
    won = rng.random(400) < 0.5
    games = pd.DataFrame({"game": range(400), "winner": np.where(won, *SIDES), "turns": 6})
    course = pd.DataFrame(
        [(game, turn, rng.random(), won[game] * (turn >= 3)) for game in range(400) for turn in range(7)]
    )
    chances = turning_points.forecasts(course.set_axis(["game", "turn", "noise", "sign"], axis=1), games, SIDES, "")
    table = turning_points.by_turn(chances)
    assert table["settled"].tolist() == [0, 0, 1, 1, 1, 1]
    assert table["lead_changes"].sum() < 0.02


def test_a_lead_changes_only_when_the_other_side_takes_it():
    chances = pd.DataFrame([[0.49, 0.51, 0.45, 0.55, 1], [0.7, 0.45, 0.65, 0.3, 1]])
    assert turning_points.lead_changes(chances).sum(1).tolist() == [0, 2]


def test_the_duels_first_roll_swings_it_by_the_exact_amount(duel):
    changes = {"events.bird.outcomes.seen.rolls": "1..3"}
    table = wargame_stats.swings(wargame_stats.balance(duel, 2000, seed=1, jobs=1, changes=changes))
    high = (2 * duel_chance(2, 2, 1) + duel_chance(2, 1, 1)) / 3
    low = (duel_chance(2, 1, 2) + 2 * duel_chance(2, 2, 2)) / 3
    first = table.query("turn == 1 and roll != 'bird'").iloc[0]
    assert (first["outcome"], first["clear"]) == ("a high roll", True)
    assert first["swing"] == pytest.approx(high - low, abs=first["margin"])
    assert table.query("roll == 'bird'")["clear"].tolist() == [False] * 3


def test_the_intervals_of_the_turning_points_take_in_wilsons(duel):
    table = wargame_stats.turning_points(wargame_stats.balance(duel, 200, seed=1, jobs=1))
    for name, rows in (("settled", table[:-1]), ("lead_changes", table[1:])):
        for row in rows.to_dict("records"):
            least = binomtest(round(200 * row[name]), 200).proportion_ci(method="wilson")
            assert row[f"{name}_low"] <= least.low + 1e-9 and row[f"{name}_high"] >= least.high - 1e-9


def test_a_roll_is_not_credited_with_the_luck_of_the_one_before():
    """The second mostly follows the first, which alone matters."""
    rows = [(2, "air", outcome, before, games, games * rate) for before, rate in ((0, 0.8), (1, 0.2))
            for outcome, games in (("ours", (900, 100)[before]), ("theirs", (100, 900)[before]))]  # fmt: skip
    found = turning_points.swings(
        pd.DataFrame(rows, columns=["turn", "roll", "outcome", "before", "games", "wins"]), 2000
    )
    assert found["swing"].tolist() == pytest.approx([0])


def test_the_interval_of_a_difference_covers_the_truth():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(300):
        luck = rng.random(200)
        a, b = (pd.DataFrame({"winner": np.where(luck < chance, *SIDES)}) for chance in (0.5, 0.56))
        row = compared(a, b, SIDES, False).iloc[0]
        covered += row["low"] <= 0.06 <= row["high"]
    assert 0.92 <= covered / 300 <= 0.99


def test_the_spread_over_settings_leaves_out_the_dice():
    rng = np.random.default_rng(1)
    truths = rng.normal(0.6, 0.05, (2000, 1))
    found = spread_of((rng.random((2000, 40)) < truths) * 1.0)
    # Each tail is 3.5%, and the ends are rounded outward.
    assert (found.low, found.high) == pytest.approx((0.595 - 1.812 * 0.05, 0.605 + 1.812 * 0.05), abs=0.015)


def test_the_dice_alone_seldom_overturn_a_verdict():
    rng = np.random.default_rng(1)
    assert [survives(0.5, (rng.random((100, 20)) < 0.5) * 1.0) for _ in range(200)].count(False) <= 10


def test_a_win_rate_with_many_draws_has_the_interval_of_its_own_variance():
    row = rates(pd.DataFrame({"winner": ["red"] * 100 + ["draw"] * 800 + ["blue"] * 100}), SIDES)
    assert row["high"] - row["low"] == pytest.approx(2 * 1.96 * (0.05 / 1000) ** 0.5, rel=0.02)


def test_thresholds_count_sudden_victories_in_the_outer_levels():
    run = wargame_stats.balance("tutorial", 100, seed=1, jobs=1, changes="sides.red.sudden_death.kills=2")
    table = wargame_stats.thresholds(run)
    assert table["share"].iloc[-1] >= (run.games["sudden"] == "red").mean() > 0.5
    assert "cannot be had" in table.attrs["findings"][0]
