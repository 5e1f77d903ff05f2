"""--set reaches every kind of value, in every game."""

import json

import pytest

import wargame_stats
from wargame_stats import InputError
from wargame_stats.games import load_scenario


def differing(name, changes):
    before, after = (dict(wargame_stats.settings(name, each)[["key", "value"]].to_numpy()) for each in (None, changes))
    return {key: value for key, value in after.items() if before.get(key) != value}


@pytest.mark.parametrize(
    ("name", "change", "changed"),
    [
        ("hamburg", "turns=10", {"turns": "10"}),
        ("hamburg", "Resupply=yes", {"options.resupply": "true"}),
        ("hamburg", "orders.pincer.needed+=-2", {"orders.pincer.needed": "10"}),
        ("hamburg", "drops.eutin=4749", {"drops.eutin": "4749"}),
        ("hamburg", "units.33/21m.strength=7", {"units.33/21M.strength": "7"}),
        ("hamburg", "units.21MRD,armor.strength*=1.25", {"units.33/21M.strength": "13"}),
        ("hamburg", "support.#1.markers=2", {"support.#1.markers": "2"}),
        ("battle-for-fulda", "air_points.pact=6", {"air_points.pact": "6"}),
        ("battle-for-fulda", "chemicals.pact=[1, 0]", {"chemicals.pact": "[1, 0]"}),
        ("battle-for-fulda", "levels.NATO tactical victory.least=50", {"levels.3.least": "50.0"}),
        ("rhein-main-raid", "units.5P.turn+=1", {f"units.{name}/5P.turn": "3" for name in ("132J", "134", "136")}),
        ("tutorial", "units.blue,cavalry.turn+=-5", {"units.Dragoons.turn": "1"}),
        ("tutorial", "chart.3-1.4=d2", {"chart.3:1.4": "D2"}),
        ("tutorial", "legend.results.DR.defender_retreats=2", {"legend.results.DR.defender_retreats": "2"}),
        ("tutorial", "terrain.woods.cost.cavalry=4", {"terrain.woods.cost.cavalry": "4"}),
    ],
)
def test_a_change_reaches_its_value_and_no_other(name, change, changed):
    assert differing(name, [change]) == changed


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("hamburg", "handicap=3", "not scored in points"),
        ("hamburg", "truns=3", "Did you mean 'turns'"),
        ("hamburg", "options.resuply=true", "Did you mean 'resupply'"),
        ("hamburg", "units.sovjet.strength=3", "Did you mean 'soviet'"),
        ("hamburg", "units.soviet.strenght=3", "is unknown"),
        ("hamburg", "units.soviet,danish.strength=3", "no row is all of these"),
        ("hamburg", "units.soviet.strength+=-20", "after set units.soviet.strength"),
        ("hamburg", "chart.3:1.4=ZZ", "'ZZ' is unknown"),
        ("hamburg", "title+=1", "needs numbers"),
        ("hamburg", "turns", "no '='"),
        ("hamburg", "game=classic", "is unknown"),
        ("tutorial", "handicap=nan", "number of victory points"),
        ("tutorial", "levels.9.least=3", "'9' is unknown"),
        ("tutorial", "turns.more=3", "has no parts"),
        ("tutorial", "attack=2", "is unknown"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(name, change, words):
    with pytest.raises(InputError, match=words):
        load_scenario(name, [change])


@pytest.mark.parametrize(("name", "result"), [("hamburg", "ENG"), ("rhein-main-raid", "1/1"), ("tutorial", "NE")])
def test_a_changed_chart_is_the_one_that_is_played(name, result):
    cells = [key for key in wargame_stats.settings(name)["key"] if key.startswith("chart.")]
    players = dict.fromkeys(load_scenario(name).sides, "random")
    run = wargame_stats.balance(name, 4, seed=1, jobs=1, changes=dict.fromkeys(cells, result), players=players)
    for game in range(4):
        combats = run.events(game).query("kind == 'combat'")
        on_the_table = (3 * combats["attack"] >= combats["defense"]) & (combats["attack"] < 14 * combats["defense"])
        cells += combats["what"][on_the_table].tolist()
    assert {each for each in cells if not each.startswith("chart.")} == {result}


def test_a_changed_terrain_chart_is_the_one_that_is_played():
    def played(name, changes):
        return wargame_stats.balance(name, 1, seed=1, jobs=1, changes=changes).events(0)

    better = {f"terrain.{name}.drm": 9 for name in ("clear", "forest", "marsh", "rough", "city")}
    modifiers = [played("hamburg", each).query("kind == 'combat'")["drm"].mean() for each in ({}, better)]
    assert modifiers[1] > modifiers[0] + 6
    for name, terrain in (("hamburg", "clear"), ("battle-for-fulda", "broken")):
        assert load_scenario(name).digest != load_scenario(name, {f"terrain.{terrain}.cost": 6}).digest
        assert not played(name, {}).equals(played(name, {f"terrain.{terrain}.cost": 6}))


def test_a_handicap_adds_points_to_the_same_games_and_its_run_opens_again(command, tmp_path):
    plain = wargame_stats.balance("battle-for-fulda", 6, seed=1, jobs=1).games
    words = "--games", 6, "--seed", 1, "--jobs", 1, "--set", "handicap=-400", "--out", tmp_path, "--format", "json"
    summary = json.loads(command("balance", "battle-for-fulda", *words)[1])
    run = wargame_stats.open_run(tmp_path)
    assert (run.games["vp"] == plain["vp"] - 400).all() and set(run.games["winner"]) == {"nato"}
    assert "(with handicap=-400)" in run.verdict and summary["command"].endswith("--set handicap=-400")
    assert run.match.scenario.handicap == -400 and len(run.events(5))


def test_stored_changes_come_before_later_ones(tmp_path):
    wargame_stats.new_scenario(tmp_path, "tutorial", {"turns+": 1})
    assert [load_scenario(tmp_path, each).turns for each in (None, "turns+=1", "turns=3")] == [9, 10, 3]
