import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import wargame_stats
from wargame_stats import InputError
from wargame_stats.experiments.training import CANDIDATES, SIZE, Fit, Training
from wargame_stats.games import load_scenario
from wargame_stats.play.weights import UNTRAINED


def test_the_search_finds_a_planted_best_through_noise():
    fit, rng = Fit({"caution": 0.3, "south": 0.0, "block": 50.0, "disorder": 0.5}, 1, 0.45), np.random.default_rng(1)
    for _ in range(60):
        tried = np.array([[each["caution"], each["south"], each["block"]] for each in fit.ask()])
        misses = np.log(tried[:, 0] / 3 + 0.01) ** 2 + (tried[:, 1] - 2) ** 2 + np.log(tried[:, 2] / 10 + 0.01) ** 2
        fit.tell(-misses + rng.normal(0, 0.3, CANDIDATES))
    assert fit.best == pytest.approx({"caution": 3, "south": 1, "block": 10, "disorder": 0.5}, rel=0.3)


class Table:
    """Stands for the workers: a game's merit is the attacker's `clearing` less the defender's."""

    def __init__(self):
        self.games = []

    def merits(self, scenario, seed, games):
        self.games += games
        return [a.weights["drive"]["clearing"] - b.weights["delay"]["clearing"] for (a, b), _ in games]


def test_each_side_learns_its_own_good_on_equal_dice():
    scenario, table = replace(load_scenario("battle-for-fulda"), weights=UNTRAINED), Table()
    weights = Training(scenario, [0, 1], 1).run(4000, table, lambda *_: None)
    assert all(weights[name]["clearing"] > 3 * UNTRAINED[name]["clearing"] for name in ("drive", "delay"))
    assert len(table.games) <= 4000
    for side in range(2):
        dice = Counter(id(game.players[side]) for game in table.games if game.number < SIZE)
        assert list(dice.values()).count(SIZE) == CANDIDATES


class Lumps:
    """The Pact needs 16 points. Much `clearing` always scores that, and little scores 13 or 20 by the dice."""

    def merits(self, scenario, seed, games):
        steady = UNTRAINED["raid"]["clearing"]
        return [16 if a.weights["raid"]["clearing"] > steady else 13 + 7 * (number % 2) for (a, _), number in games]


def test_a_sure_win_is_worth_more_than_half_a_point():
    scenario = replace(load_scenario("rhein-main-raid"), weights=UNTRAINED)
    weights = Training(scenario, [0], 1).run(4000, Lumps(), lambda *_: None)
    assert weights["raid"]["clearing"] > 1.2 * UNTRAINED["raid"]["clearing"]


def test_train_writes_the_scenarios_veteran_and_mends_a_planted_weakness(command, tmp_path):
    for name, content in load_scenario("rhein-main-raid").files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "players.toml").write_text("[raid]\nfriction = 30\nadvance = 0.003\n")
    words = "train", tmp_path, "--games", 1600, "--side", "pact", "--seed", 1, "--spread", 1, "--format", "json"
    assert command(*words)[0] == 2
    done = json.loads(command(*words, "--overwrite")[1])
    ((gain, margin),) = [(row["gain"], row["margin"]) for row in done["gains"]]
    weights = load_scenario(tmp_path).weights
    assert gain > margin
    assert (weights["raid"], weights["intercept"]) == (done["weights"]["raid"], UNTRAINED["intercept"])
    assert "--games 1600 --seed 1 --side pact --spread 1.0" in (tmp_path / "players.toml").read_text()


@pytest.mark.parametrize("options", [{"games": 10}, {"side": "red"}, {"spread": 0}, {"out": "weights.csv"}])
def test_bad_options_are_refused_before_any_game(options):
    with pytest.raises(InputError):
        wargame_stats.train("hamburg", **options)
