"""Sampled figures claim no more than their samples show. studies/interval_coverage.py measures this at length."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from studies import interval_coverage as study
from tests.analysis.test_ladders import pairings
from wargame_stats.analysis import turning_points
from wargame_stats.analysis.comparisons import compared
from wargame_stats.analysis.gains import WINS, gain_of
from wargame_stats.analysis.margins import share_with_ends, with_ends
from wargame_stats.analysis.points import mean_of
from wargame_stats.analysis.records import as_records
from wargame_stats.analysis.sensitivities import spread_of
from wargame_stats.api import outcomes
from wargame_stats.report.ladder import matrix_rows, verdict_rows
from wargame_stats.report.study import text_rows

SEED = 3
HARD_CASES = [
    (study.shares, "30 games at 0.5%", 400),
    (study.shares_to_a_margin, "±3 at 2.0%", 100),
    (study.shares_of_pairs, "2000 games at 50% ± 5%", 300),
    (study.shares_of_pairs_to_a_margin, "±5 at 50% ± 2%", 100),
    (study.win_rates, "30 games, 10% won, 90% drawn", 200),
    (study.means, "30 games, 0, or 10 in 3% of games", 200),
    (study.means_by_turn, "30 games, 0.01 losses a game", 100),
    (study.fifths, "150 games, skewed", 100),
    (study.nine_games_in_ten, "30 games", 100),
    (study.differences_in_wins, "30 games, 97.0% to 99.9%", 50),
    (study.differences_in_points, "30 games, of which 5.0% differ", 50),
    (study.gains, "10 games, 97.0% to 99.5%", 100),
    (study.gains, "2 games, in points, 100% differing", 100),
    (study.picked_settings, "30 games each, 49 at 97%", 200),
    (study.proposed_levels, "30 games, points spread by 3", 200),
    (study.spans, "4,000 games, 45% to 55%", 40),
    (study.survivals, "500 games, 50% ± 2.5%", 50),
    (study.effects_of_values, "40 values, 500 games, from 99%", 100),
    (study.swings, "2000 games, from 98.5%", 30),
    (study.turns_of_the_tide, "lead_changes, 200 games at 50%, late", 20),
    (study.records, "100 plays and 100 games at 98%", 50),
]


@pytest.mark.parametrize(("cases", "name", "runs"), HARD_CASES, ids=[each[0].__name__ for each in HARD_CASES])
def test_an_interval_holds_the_truth_about_as_often_as_it_says(cases, name, runs):
    claimed = dict(study.FIGURES.values())[cases]
    assert study.coverage(next(case for case in cases() if case.name == name), runs, SEED) >= claimed - 0.025


def test_the_span_of_a_sensitivity_study_is_never_of_no_width():
    rng = np.random.default_rng(SEED)
    spreads = [spread_of(study.varied(study.TRUE_RATES["45% to 55%"], 40, rng)) for _ in range(30)]
    assert min(high - low for low, high, _ in spreads) >= 0.05
    assert spread_of(np.ones((100, 40)))[:2] == (0.99, 1)


def test_games_that_all_ended_alike_do_not_make_a_figure_exact():
    alike, games = pd.Series([100.0] * 50), study.winners(np.arange(50) < 25).assign(vp=range(50))
    assert gain_of(alike, alike, WINS).margin > 5  # a difference in one game of 20 could well have been missed
    assert str(mean_of(alike)) == "100.0"
    assert compared(games, games, study.SIDES, same=False).iloc[-1]["high"] > 0
    assert compared(games, games.assign(vp=games["vp"] - 10), study.SIDES, same=False).iloc[-1]["high"] == -10


def test_the_ends_of_an_interval_never_look_alike():
    assert share_with_ends(0, 0, 0.0019) == "0% (0% to <1%)"
    assert share_with_ends(0.0005, 0.0001, 0.003) == "<1% (<0.1% to 0.3%)"
    assert with_ends(0, -0.02, 0.02, sign="+") == "+0.00 (-0.02 to +0.02)"


def turning_points_of(won, sign):
    """Of six-turn games in which one figure shows the `sign` of each from turn 4 on, and another means nothing."""
    count, rng = len(won), np.random.default_rng(SEED)
    game, turn = (each.ravel() for each in np.indices((count, 7)))
    course = pd.DataFrame(
        {"game": game, "turn": turn, "noise": rng.random(len(game)), "sign": sign[game] * (turn >= 4)}
    )
    games = study.winners(won).assign(game=range(count), turns=6)
    forecasts = turning_points.forecasts(course, games, study.SIDES, "")
    table, findings = outcomes.turning_findings(forecasts, games, {"red": "Red", "blue": "Blue"})
    table.attrs["kind"] = "turning_points"
    return SimpleNamespace(table=table, rows=list(text_rows(table)), text=" ".join(findings))


def test_the_sentence_on_turning_points_gives_the_figures_of_its_table():
    won = np.arange(2000) % 2 == 0
    found = turning_points_of(won, won)
    assert found.rows[4][:2] == [4, "100% (>99% to 100%)"]
    assert "settled by the end of turn 4 in 100% (>99% to 100%) of the games." in found.text
    assert [row[1] for row in found.rows[1:4]] == ["0% (0% to <1%)"] * 3
    assert not [cell for row in found.rows for cell in row if re.search(r"\((\S+) to \1\)", str(cell))]


def test_a_lopsided_game_is_not_settled_before_anything_has_happened():
    won = np.arange(2000) % 11 > 0
    found = turning_points_of(won, won)
    assert found.table["settled"].tolist() == [0, 0, 0, 1, 1, 1]
    assert "by the end of turn 4 in" in found.text
    assert "cannot be told when" in turning_points_of(np.arange(2000) > 3, won).text


def test_a_ladder_sets_its_levels_side_by_side_on_the_same_games():
    level = {"random": -40, "novice": 0, "veteran": 0, "expert": 0, "passive": -30, "reckless": -30}
    found = pairings(level, level, games=100)
    wins = int((found.met("veteran", "veteran")["winner"].head(50) == "red").sum())
    assert 2 * wins != (found.met("veteran", "veteran")["winner"] == "red").sum()
    summary = {
        "sides": found.sides,
        "same_games": as_records(found.shared.matrix()),
        "equal_skill": as_records(found.equal_skill()),
    }
    assert matrix_rows(summary)[2][2].startswith(f"{2 * wins} (")
    assert [row[1] for row in verdict_rows(summary)[1:]] == ["50"] * 3
    assert re.search(rf" {2 * wins}% \([^)]*\) between veterans .* over the same 50 games", found.on_skill()[1])
