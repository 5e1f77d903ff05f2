"""Verdicts from games that several pairs of players shared."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from wargame_stats.analysis.points import mean_in
from wargame_stats.analysis.rates import rates
from wargame_stats.analysis.wins import needs_practice, verdict, win_table
from wargame_stats.chance.intervals import wilson
from wargame_stats.runs.batches import rounds

SIDES = {"red": "Red", "blue": "Blue"}


def played(shares, each):
    """Each pair gives Red just its share, with the wins spread evenly."""
    won = np.diff(np.floor(np.outer(range(each + 1), shares) + 1e-9), axis=0).ravel() > 0
    pair = np.tile(range(len(shares)), each)
    return pd.DataFrame({"winner": np.where(won, "red", "blue"), "vp": 10.0 * won, "pair": pair})


def test_pairs_that_agree_leave_the_interval_of_the_dice():
    games = played([0.6] * 4, 500)
    assert tuple(win_table(games, SIDES).loc["red"]) == (1200, *wilson(1200, 2000))
    assert not needs_practice(games, SIDES)


def test_pairs_that_differ_give_students_interval_of_their_shares():
    shares = [0.47, 0.5, 0.52, 0.55]
    games, ends = played(shares, 5000), stats.t.interval(0.95, 3, np.mean(shares), stats.sem(shares))
    row = rates(games, list(SIDES))
    assert tuple(win_table(games, SIDES).loc["red", ["low", "high"]]) == pytest.approx(ends, abs=0.002)
    assert (row["low"], row["high"]) == pytest.approx(ends, abs=0.002)
    assert mean_in(games).margin == pytest.approx(5 * (ends[1] - ends[0]))


def test_the_judgement_allows_for_them():
    games = played([0.45, 0.5, 0.7, 0.75], 500)
    assert verdict(games.drop(columns="pair"), "It", SIDES, ["a", "b"], ()).kind == "leaning"
    kind, _, sentence = verdict(games, "It", SIDES, ["a", "b"], ())
    assert (kind, needs_practice(games, SIDES)) == ("too-few-games", True)
    assert sentence.startswith("The players disagree too much")


@pytest.mark.parametrize("each", [1, 4, 5, 500])
def test_pairs_that_could_not_differ_more_still_give_an_interval(each):
    row = win_table(played([0, 0, 1, 1], each), SIDES).loc["red"]
    dice = wilson(2 * each, 4 * each)
    assert 0 <= row["low"] <= dice.low and dice.high <= row["high"] <= 1
    assert (row["low"] == dice.low) == (each < 5)


@pytest.mark.parametrize(("shares", "most"), [([0.4, 0.5, 0.6, 0.7], 3000), ([0.485, 0.495, 0.505, 0.515], 20_000)])
def test_a_margin_that_the_players_put_out_of_reach_is_given_up(shares, most):
    games = played(shares, 25_000)
    *_, count = rounds(lambda: games, len(games), 0.02)
    assert wilson(count / 2, count).margin <= 0.021 and count <= most
