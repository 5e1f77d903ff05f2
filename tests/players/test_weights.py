import numpy as np
import pandas as pd
import pytest

from wargame_stats import InputError, balance, open_run
from wargame_stats.games import load_scenario
from wargame_stats.games.seven_days import rules as engine
from wargame_stats.players.regular.turn_plans import plan_of
from wargame_stats.players.regular.weights import UNTRAINED, WEIGHTS, as_toml, read_weights, strayed
from wargame_stats.players.stored import weights_of


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return tmp_path / "mine.toml"

    return write


def test_every_shipped_weight_is_explained_and_in_its_range(file):
    assert read_weights(file(as_toml(UNTRAINED, ['a "quoted" command'])), UNTRAINED) == UNTRAINED
    unused = set(WEIGHTS) - {name for posture in UNTRAINED.values() for name in posture}
    assert unused == {"misjudgement", "disorder"}


def test_a_file_changes_only_what_it_names(file):
    weights = read_weights(file("[Defend]\nAttack-Bar = 2\ndisorder = 0.5\n"), UNTRAINED)
    assert weights == UNTRAINED | {"defend": UNTRAINED["defend"] | {"attack_bar": 2.0, "disorder": 0.5}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[defend]\ncauton = 1", "Did you mean 'caution'"),
        ("[defnd]\ncaution = 1", "Did you mean 'defend'"),
        ("[exit]\nblock = 1", "'block' is unknown"),
        ("caution = 1", "under no posture"),
        ("[defend]\ndepth = 0", "from 0.1 to 300"),
        ("[defend]\ncaution = nan", "from 0 to 30"),
        ('[defend]\ncaution = "1"', "from 0 to 30"),
        ("format = 2", "Upgrade"),
    ],
)
def test_a_mistake_is_named(file, text, message):
    with pytest.raises(InputError, match=message):
        read_weights(file(text), UNTRAINED)


def test_a_player_that_would_only_be_the_veteran_is_refused(file):
    for player, message in ((file("[delay]\ncaution = 1"), r"under \[defend\]"), ("expert:2", "from 5")):
        with pytest.raises(InputError, match=message):
            balance("hamburg", 1, players={"nato": player})


def test_a_late_weight_is_so_many_times_greater_on_the_last_turn(hamburg):
    field, advances = engine.set_up(hamburg, 1, 0).field, []
    for played in (0, 11):
        field.clock["turn"] = played
        advances.append(plan_of({"advance": 3.0, "late_advance": 4.0}, 0, field)["advance"][0])
    assert advances == [1.5, 6.0]


def test_weights_stray_evenly_by_up_to_their_variety():
    usual = {"variety": 0.35, "block": 100.0, "pull_range": 100.0, "plug": 0.0, "south": 1.0, "disorder": 0.5}
    games = pd.DataFrame([strayed(usual, key) for key in range(2000)])
    factors = np.log(games["block"] / 100)
    assert [factors.min(), factors.mean(), factors.max()] == pytest.approx([-0.35, 0, 0.35], abs=0.02)
    assert abs(games["block"].corr(games["pull_range"])) < 0.1
    assert (games["plug"].max(), games["south"].max(), set(games["disorder"])) == (0, 1, {0.5})


def test_only_variety_changes_a_set_up_that_has_no_dice(file):
    def set_ups(nato):
        run = balance("hamburg", 4, seed=1, jobs=1, players={"nato": nato})
        return {tuple(run.events(game).query("turn == 0")["hex"]) for game in range(4)}

    assert (len(set_ups("veteran")), len(set_ups(file("[defend]\nvariety = 0")))) == (4, 1)


def test_a_run_keeps_a_users_weights_and_replays_without_the_file(file, tmp_path):
    mine = file("[defend]\nattack_bar = 1000\n")
    balance("hamburg", 2, seed=1, jobs=1, players={"nato": mine}, out=tmp_path / "run")
    mine.unlink()
    run = open_run(tmp_path / "run")
    attacks = run.events(1).query("kind == 'combat'")["side"]
    assert (run.summary["players"]["nato"], set(attacks)) == ("mine.toml", {"pact"})


def test_a_scenarios_own_file_is_its_veteran(hamburg, hamburg_copy):
    assert weights_of(hamburg)["defend"] != UNTRAINED["defend"]
    (hamburg_copy / "players.toml").unlink()
    assert weights_of(load_scenario(hamburg_copy)) == UNTRAINED


@pytest.mark.parametrize("name", ["hamburg", "battle-for-fulda", "fifth-corps"])
def test_games_finish_at_the_ends_of_the_weights_ranges(name, file):
    rng = np.random.default_rng(1)
    for _ in range(4):
        weights = {
            key: {each: float(rng.choice(WEIGHTS[each].range)) for each in posture}
            for key, posture in UNTRAINED.items()
        }
        mine = file(as_toml(weights))
        run = balance(name, 1, seed=1, jobs=1, players={"pact": mine, "nato": mine})
        assert run.games["winner"][0] in ("pact", "nato", "draw")
