"""compare, sweep, tune and sensitivity, on scenarios whose answers are known."""

import json
from fractions import Fraction

import pandas as pd
import pytest

import wargame_stats
from tests.games.classic.makers import duel_chance
from wargame_stats import InputError
from wargame_stats.experiments.tuning import Tuning

QUICK = {"seed": 1, "jobs": 1}


def test_a_scenario_differs_from_itself_by_nothing_at_all(tutorial):
    wargame_stats.new_scenario(tutorial[0] / "copy", tutorial[0])
    table = wargame_stats.compare(tutorial[0], tutorial[0] / "copy", 60, **QUICK)
    assert table["measure"].tolist() == ["red", "blue", "draw", "vp"]
    assert not table[["difference", "low", "high"]].any(axis=None) and 0 < table["a"][0] < 1


def test_a_difference_is_found_and_judged_against_targets(duel, command, tmp_path):
    words = "--set", "turns=2", "--games", 800, "--seed", 1, "--jobs", 1, "--out", tmp_path, "--format", "json"
    targets = "red=25..45", "blue=0..50", "red.change=-18..0"
    status, text, _ = command("compare", duel, *words, *(word for each in targets for word in ("--target", each)))
    found = json.loads(text)
    red = found["rows"][0]
    assert red["low"] < duel_chance(2) - duel_chance(3) < red["high"] < 0
    assert red["saving"] > 2
    assert (status, [each["result"] for each in found["targets"]]) == (1, ["pass", "fail", "unclear"])
    assert {path.suffix for path in tmp_path.glob("compare.*")} == {".html", ".png", ".csv", ".json"}


def test_a_sweep_follows_the_exact_curve(duel):
    table = wargame_stats.sweep(duel, {"turns": "1..4", "units.Wall.move": [0, 0]}, 500, **QUICK)
    assert len(table) == 8
    for row in table.itertuples():
        assert row.win_rate == pytest.approx(duel_chance(row.turns), abs=0.06)
    assert len(wargame_stats.plot(table).axes) == 2


def test_a_swept_handicap_gives_what_a_run_with_it_gives():
    table = wargame_stats.sweep("tutorial", {"handicap": "-8..8:8"}, 40, changes="handicap=3", **QUICK)
    for row in table.itertuples():
        games = wargame_stats.balance("tutorial", 40, changes={"handicap": row.handicap}, **QUICK).games
        assert (row.win_rate, row.vp) == ((games["winner"] == "red").mean(), games["vp"].mean())


class Curve:
    """Stands for the games, with a win rate that is a function of the setting."""

    def __init__(self, rate):
        self.rate, self.seeds = rate, []

    def rates(self, settings, seed, games):
        self.seeds += [seed] * len(settings)
        return [{"win_rate": self.rate(**each)} for each in settings]


@pytest.mark.parametrize(
    ("rate", "usual", "best"),
    [
        (lambda x: min(max((x - 710) / 20, 0), 1), 0, 720),  # a cliff between two flats
        (lambda x: min(x / 600, 0.5), 900, 900),  # all from 300 up are equal
        (lambda x: min(x / 60, 0.5), 0, 30),
        (lambda x: 0.9 - x / 10_000, 0, 900),  # none comes near, and the last hundred are equal
    ],
)
def test_tuning_finds_the_smallest_change_that_comes_nearest(rate, usual, best):
    curve = Curve(rate)
    table = Tuning(curve, {"x": range(1001)}, {"x": usual}, 0.5).run(1, 100)
    assert table["x"].iloc[-1] == best
    assert len(table) < 40 and curve.seeds.count(curve.seeds[-1]) == 1


def test_of_two_keys_it_changes_the_one_that_needs_less():
    curve = Curve(lambda x, y: 0.2 + 0.015 * x + 0.05 * y)
    best = Tuning(curve, {"x": range(21), "y": range(21)}, {"x": 0, "y": 0}, 0.5).run(1, 100).iloc[-1]
    assert (best["x"], best["y"]) == (0, 6)


def test_tune_finds_the_exact_answer_or_says_that_none_comes_near(duel):
    assert min(range(1, 9), key=lambda turns: abs(duel_chance(turns) - Fraction(1, 2))) == 3
    found = wargame_stats.tune(duel, {"turns": (1, 5)}, 600, changes="turns=1", **QUICK).attrs
    assert (found["best"], found["near"]) == ({"turns": 3}, True)
    found = wargame_stats.tune(duel, {"turns": "1..2"}, 200, **QUICK).attrs
    assert (found["best"], found["near"]) == ({"turns": 2}, False)
    assert found["findings"][0].startswith("No setting that was tried comes near 50%")


def test_tune_evens_fulda_by_a_handicap_and_names_the_bid(command, tmp_path):
    words = "--vary", "handicap=-100..100", "--games", 600, "--seed", 1, "--out", tmp_path, "--format", "json"
    found = json.loads(command("tune", "battle-for-fulda", *words)[1])
    assert 0.45 <= found["confirmed"]["win_rate"] <= 0.55
    assert f"is {abs(found['best']['handicap'])} points" in found["findings"][1]


def test_sensitivity_ranks_a_decisive_value_first_and_an_idle_one_last(duel):
    """No hex is a swamp. Against a defense of 6, Red attacks at 1:1 at best."""
    (duel / "units.csv").write_text(
        "name,side,attack,defense,defense_range,move,steps,place\nRam,red,4,9,,0,2,0101\nWall,blue,0,2,1..4,0,2,0201\n"
    )
    with (duel / "scenario.toml").open("a") as file:
        file.write('[ranges]\n"terrain.swamp.cost" = "1..4"\n')
    table = wargame_stats.sensitivity(duel, 3000, vary={"turns": "6,5,4,3"}, **QUICK)
    assert table["key"].tolist() == ["units.Wall.defense", "turns", "terrain.swamp.cost"]
    assert table["clear"].tolist() == [True, True, False]
    assert table.attrs["low"] < 0.35 and table.attrs["high"] > 0.8 and table.attrs["survives"] is False
    assert table["effect"][0] < 0 < table["effect"][1]


def test_idle_values_leave_the_verdict_standing_and_balance_can_show_it(duel, tmp_path):
    table = wargame_stats.sensitivity(duel, 2000, vary={"terrain.swamp.cost": "1..4"}, changes="turns=2", **QUICK)
    assert table.attrs["survives"] and table.attrs["high"] - table.attrs["low"] < 0.15
    run = wargame_stats.balance(duel, 30, changes="turns=2", sensitivity=table, out=tmp_path / "run", **QUICK)
    assert "The verdict that Blue is ahead survives them." in (run.folder / "report.html").read_text("utf-8")
    with pytest.raises(InputError, match="another scenario"):
        wargame_stats.balance(duel, 30, sensitivity=table)


def test_the_workers_change_nothing():
    one, two = (wargame_stats.sweep("tutorial", {"turns": "2..3"}, 60, seed=1, jobs=jobs) for jobs in (1, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.parametrize(
    "words",
    [
        ("sweep", "tutorial"),
        ("sweep", "tutorial", "--vary", "turns=5"),
        ("sweep", "tutorial", "--vary", "turns=0..5"),
        ("sweep", "tutorial", "--vary", "handicap=0..5000:1"),
        ("tune", "tutorial", "--vary", "turns=9..5"),
        ("tune", "tutorial", "--vary", "handicap=a,b"),
        ("tune", "tutorial", "--vary", "turns=5..9", "--target", "0.5"),
        ("tune", "hamburg", "--vary", "handicap=-5..5"),
        ("compare", "tutorial", "hamburg"),
        ("compare", "tutorial", "--target", "red=0.45..0.55"),
        ("compare", "seven-days"),
        ("sensitivity", "tutorial", "--games", "50"),
        ("odds", "classic", "3", "1"),
    ],
    ids=" ".join,
)
def test_a_bad_question_is_refused_before_any_game(command, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, text, message = command(*words)
    assert (status, text, message.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
