"""Whole games against answers that are known beforehand."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, chisquare

import wargame_stats
from tests.games.classic.makers import REGULARS, duel_chance, mirror
from wargame_stats.chance.intervals import wilson
from wargame_stats.runs import batches


def test_a_duel_comes_out_as_it_is_worked_by_hand(duel):
    games = wargame_stats.balance(duel, 3000, seed=1, jobs=1, players=REGULARS).games
    won = [((games["winner"] == "red") & (games["turns"] <= turn)).sum() for turn in (1, 2, 3)]
    assert won[0] == duel_chance(1) == 0
    assert all(binomtest(won[turn - 1], 3000, float(duel_chance(turn))).pvalue > 0.01 for turn in (2, 3))
    assert set(games["level"]) == {"Sudden victory of Red", "Blue victory"}


def test_the_intervals_of_whole_runs_cover_the_truth(duel):
    runs = [wargame_stats.balance(duel, seed=seed, jobs=1, margin=6, players=REGULARS).summary for seed in range(12)]
    assert all(run["games"] > batches.FIRST_ROUND for run in runs)
    assert sum(run["wins"]["red"]["low"] <= duel_chance() <= run["wins"]["red"]["high"] for run in runs) >= 10


@pytest.mark.parametrize(("truth", "margin"), [(0.5, 0.03), (0.8, 0.03), (0.95, 0.02)])
def test_stopping_at_a_margin_keeps_the_coverage(truth, margin):
    """The rule for stopping, over many more seeds, with a coin for the game."""
    rng, covered = np.random.default_rng(1), 0
    for _ in range(600):
        coins = pd.DataFrame({"winner": rng.random(10_000) < truth})
        *_, played = batches.rounds(coins.copy, len(coins), margin)
        share = wilson(coins["winner"][:played].sum(), played)
        covered += share.low <= truth <= share.high
    assert 0.925 <= covered / 600 <= 0.975


def test_a_mirror_image_comes_out_even(tmp_path):
    run = wargame_stats.balance(mirror(tmp_path), 1500, seed=1, jobs=1, players=REGULARS)
    red, blue = (run.summary["wins"][side]["count"] for side in ("red", "blue"))
    assert binomtest(red, red + blue).pvalue > 0.01
    assert run.games["red_attacks"].mean() > 3 and run.games["vp"].std() > 3


def test_weather_and_the_lot_fall_by_their_dice(duel):
    changes = {"first": "lot", "events.sky.dice": "2d6", "events.sky.turns": 1, "events.sky.outcomes.fog.rolls": "2..4"}
    rolls = wargame_stats.balance(duel, 1200, seed=1, jobs=1, changes=changes, players=REGULARS).rolls
    counts = rolls.groupby(["roll", "outcome"])["games"].sum()
    assert chisquare(counts["sky"][["fog", "none"]], [200, 1000]).pvalue > 0.01
    assert chisquare(counts["the first move"]).pvalue > 0.01


@pytest.mark.parametrize("side", ["red", "blue"])
def test_regular_beats_the_lower_levels_and_the_styles(side):
    def points(player):
        return wargame_stats.balance("tutorial", 100, seed=2, jobs=1, players=REGULARS | {side: player}).games["vp"]

    regular = points("regular")
    for player in ("random", "novice", "passive"):
        assert (regular - points(player)).mean() * (1 if side == "red" else -1) > 1


def test_a_side_makes_for_its_exit_and_the_other_bars_it():
    changes = ["sides.red.objectives={}", "sides.red.kill=0", "sides.red.exit.hexes=east edge"]

    def exits(blue):
        return (
            wargame_stats.balance("tutorial", 30, seed=1, jobs=1, changes=changes, players=REGULARS | {"blue": blue})
            .games["red_exits"]
            .mean()
        )

    assert exits("random") > max(exits("regular") + 1, 6)
