"""The ladder's findings, on games that are made up so that the answers are known."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from wargame_stats.analysis.ladders import Pairings

LEVELS, STYLES = ("random", "novice", "veteran", "expert"), ("passive", "reckless")
RED = {"random": -40, "novice": -20, "veteran": 0, "expert": 20, "passive": -30, "reckless": 6}
BLUE = {"random": -40, "novice": -5, "veteran": 0, "expert": 5, "passive": -30, "reckless": -30}


def pairings(red=RED, blue=BLUE, games=400):
    """Points are the first side's skill, less the second's, and dice of deviation 10, of which half are shared."""
    rng, tables = np.random.default_rng(1), []
    shared = rng.normal(size=games)
    for one, other in product(red, blue):
        vp = red[one] - blue[other] + 10 * (shared + rng.normal(size=games)) / 2**0.5
        table = {"red": one, "blue": other, "game": range(games), "vp": vp, "winner": np.where(vp > 0, "red", "blue")}
        tables.append(pd.DataFrame(table).head(games // 2 if "expert" in (one, other) else games))
    return Pairings(pd.concat(tables), {"red": "Red", "blue": "Blue"}, LEVELS, "veteran", STYLES)


def test_a_step_is_the_paired_difference_of_the_games_that_both_played():
    found = pairings()
    step = found.steps().set_index(["side", "player"]).loc[("blue", "expert")]
    expert, veteran = found.met("veteran", "expert")["vp"], found.met("veteran", "veteran")["vp"].head(200)
    assert (step["over"], step["games"]) == ("veteran", 200)
    assert step["gain"] / step["error"] == pytest.approx(stats.ttest_rel(veteran, expert).statistic)
    assert step["gain"] == pytest.approx(5, abs=2)


def test_it_says_when_the_verdict_changes_with_skill():
    changes, sentence = pairings().on_skill()
    assert pairings().equal_skill()["leader"].tolist()[::2] == ["blue", "red"]
    assert changes and sentence.startswith("The verdict changes with skill: Red wins")


def test_it_does_not_say_so_when_skill_cancels_out():
    changes, sentence = pairings(red={name: skill + 12 for name, skill in BLUE.items()}).on_skill()
    assert not changes and "no change" in sentence


def test_the_side_that_gains_more_from_skill_is_harder_to_learn():
    assert pairings().on_learning().startswith("Red is harder to learn")
    assert pairings(BLUE, RED).on_learning().startswith("Blue is harder to learn")
    assert pairings(BLUE, BLUE).on_learning().startswith("Neither")


def test_the_share_of_skill_is_that_of_the_variance():
    skill = np.var([-20, 0, 20]) + np.var([-5, 0, 5])
    assert pairings().skill_share() == pytest.approx(skill / (skill + 100), abs=0.03)
    level = dict.fromkeys(RED, 0)
    assert pairings(level, level).skill_share() < 0.01


def test_a_style_that_beats_the_veteran_is_reported():
    (sentence,) = pairings().on_styles()
    assert sentence.startswith("As Red, reckless play beats the veteran's")
    assert pairings(BLUE, BLUE).on_styles()[0].startswith("Neither passive nor reckless")
