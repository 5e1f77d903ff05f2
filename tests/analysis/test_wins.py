import numpy as np
import pandas as pd
import pytest
from scipy.stats import t

from wargame_stats.analysis.series import with_means
from wargame_stats.analysis.wins import share_text, verdict, win_table

SIDES = {"red": "Red", "blue": "Blue"}


def record(red, blue, draws=0):
    return pd.DataFrame({"winner": ["red"] * red + ["blue"] * blue + ["draw"] * draws})


@pytest.mark.parametrize(
    ("red", "blue", "kind", "words"),
    [
        (1000, 1000, "even", "Test is even"),
        (3, 0, "too-few-games", "too few games"),
        (243, 256, "too-few-games", "too few games"),
        (800, 1200, "leaning", "leans toward Blue:"),
        (9, 1, "leaning", "and may be lopsided"),
        (1500, 500, "lopsided", "lopsided in favour of Red"),
    ],
)
def test_verdicts(red, blue, kind, words):
    found = verdict(record(red, blue), "Test", SIDES, ["veteran", "random"], ["the map"])
    assert found.kind == kind
    assert words in found.sentence
    assert "veteran as Red and random as Blue" in found.sentence
    assert "assumed values for the map" in found.sentence


def test_draws_are_not_hidden_in_wins():
    assert win_table(record(5, 1, 4), [*SIDES, "draw"])["share"].tolist() == [0.5, 0.1, 0.4]


def test_digits_follow_the_sample():
    assert share_text(10_000, 20_000) == "50.0% (49.3% to 50.7%)"
    assert share_text(2, 3).startswith("67% (")


def test_means_from_sums():
    values = np.arange(50) ** 2
    means = with_means(
        pd.DataFrame({"games": [50, 2], "sum": [values.sum(), 3], "sum_of_squares": [values @ values, 5]})
    )
    padded = values.var(ddof=1) * (1 + 2 / 49)  # by two games that lie one deviation from the mean
    wanted = [values.mean(), t.ppf(0.975, 49) * np.sqrt(padded / 50)]
    assert means.loc[0, ["mean", "margin"]].tolist() == pytest.approx(wanted, rel=1e-4)
    assert np.isnan(means.loc[1, "margin"])
