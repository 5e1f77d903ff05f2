"""Scenarios whose values are each allowed, but which could not be played, or not as they were meant."""

import numpy as np
import pytest

import wargame_stats
from tests.games.classic.makers import written
from tests.odd_scenarios.plain import added, central_front, changed, classic, seven_days
from tests.odd_scenarios.trials import match_of, play_soundly
from wargame_stats.errors import InputError
from wargame_stats.games import built_in_scenarios, load_scenario
from wargame_stats.runs.loop import play, turns

DROP = ["units.U0.type=airborne", "units.U0.place=drop"]
SLOW = [{"formations": ["F0"], "kind": "slow", "until": 1}]
HOLD = {"port": {"hold": "Port", "needed": 1, "checked": "last-turn"}}
PORT = "[area Port]\n0101"
REFUSED = {
    "no hex of its own": changed(central_front(), "units.us.within=1", "units.us.place=0101", "units.U4.place=0102")
    | {"map.txt": central_front(2, 8)["map.txt"], "scenario.toml": central_front(2, 8)["scenario.toml"]},
    "set up in": changed(central_front(letters="."), "units.us.place=town"),
    "at least 8": central_front(1, 7, 1),
    "more than the 64 hexes": central_front(interdiction=65),
    "only NATO's units": changed(central_front(), "units.U0.type=static"),
    "only Soviet units drop": changed(
        central_front(), "units.U7.type=airborne", "units.U7.place=drop", "units.U7.turn=1"
    ),
    "Remove its restriction": changed(central_front(restrictions=SLOW), *DROP),
    "static unit could hide": central_front(letters="c", static_units=1, entries={"east": "0404 0504"}),
    "low end first": seven_days(set_up_range={"value": 2, "range": [3, 1]}),
}
OUT_OF_REACH = {
    "orders.west: no unit": lambda turns: (
        changed(seven_days(2, 40, 2, turns), "orders.west.needed=1")
        | {"map.txt": seven_days(2, 40, letters="f")["map.txt"].replace("[autobahn R1]", "[area R1]")}
    ),
    "orders.port: needs 1 hexes": lambda turns: added(seven_days(2, 99, 2, turns, "f", orders=HOLD), "map.txt", PORT),
    "objectives.0101: no unit": lambda turns: _off_the_roads(turns, objectives={"0101": 9}),
}


def _off_the_roads(turns, **settings):
    files = central_front(2, 40, 2, turns, "m", exits=[], supply={"pact": "0140", "nato": "0140"}, **settings)
    terrain, areas = files["map.txt"].split("[road")[0], files["map.txt"].split("[area", 1)[1]
    return files | {"map.txt": f"{terrain}[road]\n0140 0240\n[area{areas}"}


@pytest.mark.parametrize("message", REFUSED)
def test_it_is_refused_before_any_game(message, tmp_path):
    with pytest.raises(InputError, match=message):
        load_scenario(written(tmp_path, REFUSED[message]))


@pytest.mark.parametrize("diagnostic", OUT_OF_REACH)
def test_an_aim_is_doubted_only_if_it_is_out_of_reach(diagnostic, tmp_path):
    short, long = (wargame_stats.check_scenario(written(tmp_path, OUT_OF_REACH[diagnostic](turns))) for turns in (2, 9))
    assert [diagnostic in message for message in short.message] == [True]
    assert long.empty


@pytest.mark.parametrize("name", built_in_scenarios())
def test_no_built_in_aim_is_out_of_reach(name):
    assert not [message for message in wargame_stats.check_scenario(name).message if "unopposed" in message]


def test_a_name_with_an_equals_sign_goes_by_its_row(tmp_path):
    written(tmp_path, added(classic(), "units.csv", "A=B,red,1,1,1,1,0404"))
    assert "units.#9.attack" in wargame_stats.settings(tmp_path).key.tolist()
    assert load_scenario(tmp_path, "units.#9.attack=5").pieces[8][::4] == ("A=B", 5)
    with pytest.raises(InputError, match="goes by its row"):
        load_scenario(tmp_path, "units.A=B.attack=5")


def test_no_retreat_ends_on_a_hidden_unit(tmp_path):
    files = changed(central_front(6, 20, 40, 6, "c", static_units=25), "units.us.attack=20")
    scenario = load_scenario(written(tmp_path, files))
    for seed in range(0, 60, 2):
        play_soundly(match_of(scenario, ("veteran", "reckless"), seed))


def test_a_fraction_of_a_point_reaches_its_level(tmp_path):
    """As a 32-bit number, 0.7 is a little less."""
    levels = [{"name": "Held", "winner": "nato"}, {"name": "Lost", "winner": "pact", "least": 0.7}]
    files = central_front(units=1, exits=[], objectives={"0406": 0.7}, levels=levels)
    row = play(match_of(load_scenario(written(tmp_path, files)), ("veteran", "veteran"), 1), 0).row
    assert (row["vp"], row["level"]) == (0.7, "Lost")


def test_an_easy_target_is_no_detour(tmp_path):
    """The toll of a stack falls as its terrain's modifier rises, but must not fall below nothing and wrap."""
    files = changed(seven_days(1, 30, 2, 1, ".", set_up_range=0), "terrain.clear.drm=9", "units.us.place=0103")
    *_, (state, _) = turns(match_of(load_scenario(written(tmp_path, files)), ("veteran", "passive"), 1), 0)
    assert 0 < np.asarray(state.minds[0].outlook)["way"][-1] < 60
