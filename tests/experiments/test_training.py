import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import wargame_stats
from wargame_stats import InputError
from wargame_stats.experiments import training
from wargame_stats.experiments.training import CANDIDATES, SIZE, Fit, Training
from wargame_stats.games import load_scenario
from wargame_stats.players.regular.weights import UNTRAINED
from wargame_stats.players.stored import weights_of
from wargame_stats.runs.workers import Workers


def test_the_search_finds_a_planted_best_through_noise():
    fit, rng = Fit({"caution": 0.3, "south": 0.0, "block": 50.0, "disorder": 0.5}, 1, 0.45), np.random.default_rng(1)
    for _ in range(60):
        tried = np.array([[each["caution"], each["south"], each["block"]] for each in fit.ask()])
        misses = np.log(tried[:, 0] / 3 + 0.01) ** 2 + (tried[:, 1] - 2) ** 2 + np.log(tried[:, 2] / 10 + 0.01) ** 2
        fit.tell(-misses + rng.normal(0, 0.3, CANDIDATES))
    assert fit.best == pytest.approx({"caution": 3, "south": 1, "block": 10, "disorder": 0.5}, rel=0.3)


def trained(scenario, sides, merit, monkeypatch):
    """With `merit(first, second, number)` in place of a game."""
    monkeypatch.setattr(training, "merit_of", lambda match, number: merit(*match.players, number))
    return Training(scenario, sides, 1).run(4000, Workers(1, {}), lambda *_: None)


def test_each_side_learns_its_own_good_on_equal_dice(monkeypatch):
    scenario, games = replace(load_scenario("battle-for-fulda"), stored={}), []

    def merit(first, second, number):
        games.append((first, second, number))
        return first.weights["drive"]["clearing"] - second.weights["delay"]["clearing"]

    weights = trained(scenario, [0, 1], merit, monkeypatch)
    assert all(weights[name]["clearing"] > 3 * UNTRAINED[name]["clearing"] for name in ("drive", "delay"))
    assert len(games) <= 4000
    for side in range(2):
        dice = Counter(id(game[side]) for game in games if game[2] < SIZE)
        assert list(dice.values()).count(SIZE) == CANDIDATES


def test_a_sure_win_is_worth_more_than_half_a_point(monkeypatch):
    """The Pact needs 16 points. Much `clearing` always scores that, and little scores 13 or 20 by the dice."""

    def merit(first, second, number):
        return 16 if first.weights["raid"]["clearing"] > UNTRAINED["raid"]["clearing"] else 13 + 7 * (number % 2)

    weights = trained(replace(load_scenario("rhein-main-raid"), stored={}), [0], merit, monkeypatch)
    assert weights["raid"]["clearing"] > 1.2 * UNTRAINED["raid"]["clearing"]


def test_train_writes_the_scenarios_veteran_and_mends_a_planted_weakness(command, tmp_path):
    for name, content in load_scenario("rhein-main-raid").files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "players.toml").write_text("[raid]\nfriction = 30\nadvance = 0.003\n")
    words = "train", tmp_path, "--games", 1600, "--side", "pact", "--seed", 1, "--spread", 1, "--format", "json"
    assert command(*words)[0] == 2
    done = json.loads(command(*words, "--overwrite")[1])
    ((gain, margin),) = [(row["gain"], row["margin"]) for row in done["gains"]]
    weights = weights_of(load_scenario(tmp_path))
    assert gain > margin
    assert (weights["raid"], weights["intercept"]) == (done["weights"]["raid"], UNTRAINED["intercept"])
    assert "--games 1600 --seed 1 --side pact --spread 1.0" in (tmp_path / "players.toml").read_text()


@pytest.mark.parametrize("options", [{"games": 10}, {"side": "red"}, {"spread": 0}, {"out": "weights.csv"}])
def test_bad_options_are_refused_before_any_game(options):
    with pytest.raises(InputError):
        wargame_stats.train("hamburg", **options)
