import pytest

from tests.edits import edit
from wargame_stats import InputError, balance
from wargame_stats.games import load_scenario

PACT_WINS_FROM = {"rhein-main-raid": 16, "battle-for-fulda": 76, "fifth-corps": 85}  # 14.6, 20.8, 21.8


@pytest.mark.parametrize(("name", "least"), PACT_WINS_FROM.items())
def test_the_veteran_beats_the_random_player(name, least):
    mean = {
        side: balance(name, 20, seed=11, jobs=1, players={side: "random"}).games["vp"].mean()
        for side in ("pact", "nato")
    }
    assert mean["pact"] < least <= mean["nato"]


@pytest.fixture
def fulda(tmp_path):
    for name, content in load_scenario("battle-for-fulda").files.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_the_options_are_played_and_reported(fulda):
    edit(fulda / "scenario.toml", "nuclear = true", "nuclear = false")
    edit(fulda / "scenario.toml", "pact_initiative = false", "pact_initiative = true")
    run = balance(fulda, 6, seed=1, jobs=1, players={"pact": "random"}, out=fulda / "run")
    printed = balance("battle-for-fulda", 6, seed=1, jobs=1, players={"pact": "random"})
    assert set(run.games["pact_first"]) == {4} != set(printed.games["pact_first"])
    assert run.games["pact_air"].equals(printed.games["pact_air"])  # the dice are paired
    assert "nuclear" in set(printed.events(0)["what"]) - set(run.events(0)["what"])
    assert "nuclear <strong>off</strong>" in (run.folder / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("forces.csv", "D/1/11C,0,1738", "D/1/11X,0,1738", "line 2.*D/1/11C"),
        ("forces.csv", "D/1/11C,0,1738", "D/1/11C,0,1750", "line 2.*no hex of its own"),
        ("forces.csv", ",1,east", ",1,eest", "east"),
        ("counters.csv", "B/1/11C", "A/1/11C", "listed twice"),
        ("scenario.toml", "least = 46", "least = 6", "levels: are out of order"),
        ("scenario.toml", "2J = [4]", "3J = [4]", "formation"),
        ("scenario.toml", 'west = "0126..3926"', 'west = "0101"', "no road hex"),
    ],
)
def test_a_broken_scenario_names_the_place(fulda, file, old, new, message):
    edit(fulda / file, old, new)
    with pytest.raises(InputError, match=message):
        load_scenario(fulda)
