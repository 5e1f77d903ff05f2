"""What every registered game, and every built-in scenario, must do."""

import json

import numpy as np
import pandas as pd
import pytest

import wargame_stats
from tests.games.recordings import RECORDED, SCENARIOS, record
from wargame_stats.games import REGISTRY, get_game


@pytest.mark.parametrize("name", [name for name in REGISTRY if name != "classic"])
def test_every_variant_has_whole_odds(name):
    game = get_game(name)
    charts = {"crt": "stand-in"} if game.charts else {}
    for options in ({}, *game.variants.values()):
        assert sum(wargame_stats.odds(name, 12, 3, **options, **charts).results.values()) == 1
    for options in ({}, *game.toggles.values()):
        assert len(wargame_stats.odds_table(name, **options, **charts)) > 10
    assert game.conditions is None or len(wargame_stats.check(name, **charts).profile) > 1


@pytest.fixture(scope="module", params=SCENARIOS)
def run(request, tmp_path_factory):
    return wargame_stats.balance(request.param, 4, seed=7, jobs=1, out=tmp_path_factory.mktemp("run"))


def test_the_copy_in_its_run_folder_plays_the_same_games(run):
    again = wargame_stats.balance(run.folder / "scenario", 2, seed=7, jobs=1)
    pd.testing.assert_frame_equal(again.games, run.games.head(2))
    assert run.games["checksum"].nunique() == 4


def test_its_run_folder_opens_whole(run):
    opened = wargame_stats.open_run(run.folder)
    for table in ("games", "turns", "hexes", "course", "rolls"):
        pd.testing.assert_frame_equal(getattr(opened, table), getattr(run, table))


def test_its_pages_say_that_it_has_assumed_values(run):
    mark = "with assumed values" if run.match.scenario.game == "classic" else "reconstructed"
    for page in (run.folder / "report.html", wargame_stats.replay(run, 3)):
        assert f"{run.match.scenario.title} ({mark})" in page.read_text("utf-8")


def test_units_step_between_neighbours_and_the_dead_stay_dead(run):
    grid, at, gone = run.match.scenario.map.grid, {}, set()
    for event in run.events(0).query("unit != ''").itertuples():
        assert event.unit not in gone
        if event.kind in ("step", "retreat", "advance") and event.unit in at:
            assert grid.index(event.hex, "") in grid.neighbours[at[event.unit]]
        if event.kind in ("place", "step", "retreat", "advance"):
            at[event.unit] = grid.index(event.hex, "")
        if event.kind in ("eliminated", "exit"):
            gone.add(event.unit)
    assert len(at) > 10


def test_check_finds_nothing_and_draws_it(run, tmp_path):
    assert wargame_stats.check_scenario(run.folder / "scenario", out=tmp_path / "map.html")["message"].tolist() == []
    assert (tmp_path / "map.html").read_text("utf-8").count("<rect") > 1


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_new_copy_with_every_setting_set_to_itself_plays_the_same_games(name, tmp_path):
    wargame_stats.new_scenario(tmp_path, name)
    listed = wargame_stats.settings(tmp_path).query("value != ''")
    kinds = listed["key"].str.partition(".")[0]
    listed = listed[~kinds.isin(["units", "support", "chart"]) | (kinds.groupby(kinds).cumcount() < 30)]
    changes = dict(zip(listed["key"], listed["value"], strict=True))
    runs = [
        wargame_stats.balance(each, 2, seed=7, jobs=1, changes=made) for each, made in ((name, {}), (tmp_path, changes))
    ]
    assert len(changes) > 60
    pd.testing.assert_frame_equal(runs[0].games, runs[1].games)


def test_its_points_add_up(run):
    scoring = run.match.scenario.scoring
    if scoring is None:
        assert "vp" not in run.games
        return
    assert np.array_equal(run.games[list(scoring.parts)].sum(axis=1), run.games["vp"])
    for game in run.games.itertuples():
        level = [level for level in scoring.levels if level.least is None or level.least <= game.vp][-1]
        assert (game.level, game.winner) == (level.name, level.winner)


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_recorded_game_plays_as_it_did(name):
    assert record(name) == json.loads(RECORDED.read_text("utf-8"))[name]
