"""Whole games and their pages on ragged, named and large maps."""

import re

import pandas as pd
import pytest

import wargame_stats
from tests.board.maps import listed, read
from tests.board.test_lists import LISTS
from tests.board.test_tiled import OUTSIDE, TILESET, tmx
from tests.browser import evaluate, needs_browser
from tests.games.classic.makers import DUEL, REGULARS, written
from wargame_stats.report import board
from wargame_stats.runs.folder import open_run


def scenario(folder, files, red, blue, goal, grid="", move=2):
    """Red must walk to a hex, and Blue cannot move."""
    settings = f"""format = 1
game = "classic"
title = "Walk"
turns = 3
map = "{next(iter(files))}"
[grid]
{grid}
[sides.red]
objectives = {{ "{goal}" = 1 }}
[sides.blue]
kill = 1
[terrain]
clear = {{ letter = "." }}
woods = {{}}
deep-snow = {{}}
"""
    units = f"name,side,attack,move,place\nWalker,red,2,{move},{red}\nSitter,blue,1,0,{blue}\n"
    return written(folder, DUEL | files | {"scenario.toml": settings, "units.csv": units})


@pytest.fixture(params=["{letter}{row}", "{column}.{row:02}"])
def horseshoe(tmp_path, request):
    """A hole lies between the walker and its goal. Gives the folder, and the names of the way round and the rest."""
    cells = [(1, 9), (1, 10), (1, 11), (2, 11), (3, 11), (3, 10), (3, 9), (6, 9)]
    names = [request.param.format(letter=" ABCDEF"[column], column=column, row=row) for column, row in cells]
    return scenario(tmp_path / "walk", {"hexes.csv": listed(names)}, names[0], names[7], names[6]), names


def in_order(names):
    return [*names[:4], *names[6:3:-1], names[7]]


def test_a_unit_goes_round_a_hole_and_results_use_the_names(horseshoe, tmp_path):
    folder, names = horseshoe
    game = wargame_stats.start(folder, 1)
    assert {each.hex for each in game.options if each.kind == "move"} == set(names[1:3])
    game.play(next(each for each in game.options if each.hex == names[2]))
    game.save(tmp_path / "saved.toml")
    assert wargame_stats.start(tmp_path / "saved.toml", 1).units["hex"].tolist() == [names[2], names[7]]

    run = wargame_stats.balance(folder, 2, players=REGULARS, seed=1, jobs=1, out=tmp_path / "run")
    events = run.events(0)
    assert events["hex"][events["kind"] == "step"].tolist() == names[1:7]
    assert pd.read_csv(tmp_path / "run/hexes.csv", dtype=str)["hex"].tolist() == in_order(names)
    assert open_run(tmp_path / "run").hexes["red_held"].tolist() == [2] * 7 + [0]


def test_set_reaches_hexes_by_name(horseshoe):
    folder, names = horseshoe
    changes = [f"units.Walker.place={names[1]}", f"sides.red.objectives.{names[6]}=5", f"sides.red.home={names[5]}"]
    changes += [f"sides.red.objectives.{names[5]}=2"]
    game = wargame_stats.start(folder, 1, changes=changes)
    assert (game.units["hex"][0], game.control[names[5]]) == (names[1], "red")
    assert wargame_stats.balance(folder, 1, players=REGULARS, changes=changes, jobs=1).games["vp"][0] == 7


@pytest.mark.parametrize("line", ["home = 1.10", "each_turn = { 1.10 = 1 }"])
def test_a_dotted_name_needs_quotes_in_toml(duel, line):
    settings = DUEL["scenario.toml"].replace("[sides.blue]", f"{line}\n[sides.blue]")
    found = wargame_stats.check_scenario(written(duel, {"scenario.toml": settings}))
    assert found["line"].tolist() == [7]
    assert "goes in quotes" in found["message"][0]


@needs_browser
def test_the_pages_show_each_hex_and_no_hole(horseshoe, tmp_path):
    folder, names = horseshoe
    wargame_stats.check_scenario(folder, out=tmp_path / "check.html")
    check = (tmp_path / "check.html").read_text("utf-8")
    assert re.search(r'<path d="([^"]*)" fill="#f5f1e0"', check)[1].count("z") == len(names)
    assert re.findall(r'<text x="[\d.]+" y="[\d.]+">([^<]*)</text>', check) == in_order(names)
    run = wargame_stats.balance(folder, 1, players=REGULARS, seed=1, jobs=1)
    page = wargame_stats.replay(run, 0, tmp_path / "replay.html").read_text("utf-8")
    script = "show(99); return [...document.querySelectorAll('#numbers text')].map(each => each.textContent)"
    assert sorted(evaluate(page, script, tmp_path)) == sorted(names)


def test_no_two_kinds_are_drawn_alike(tmp_path, monkeypatch):
    more = ["ford", "road-bridge", "slope", *(f"wall{n}" for n in range(9))]
    monkeypatch.setattr("tests.board.maps.HEXSIDES", ["rail-bridge", "unused", *more])
    rows = "".join(f"0102,0201,{kind},\n" for kind in more)
    drawn = list(board.lines(read(tmp_path, LISTS | {"hexsides.csv": LISTS["hexsides.csv"] + rows})))
    names, pens, paths = map(set, zip(*drawn, strict=True))
    assert names == {"river", "road", "rail", "rail-bridge", *more}
    assert len(pens) == len(paths) == len(names)


def test_a_run_keeps_the_tileset(tmp_path):
    files = {"map.tmx": tmx(tileset=OUTSIDE), "ground.tsx": TILESET.format("")}
    wargame_stats.new_scenario(tmp_path / "copy", scenario(tmp_path / "first", files, "0102", "0404", "0103"))
    assert "mistake" not in set(wargame_stats.check_scenario(tmp_path / "copy")["kind"])


@pytest.mark.parametrize("player", ["regular", "veteran"])
def test_the_far_corner_of_the_largest_map(tmp_path, player):
    text = "[terrain]\n" + "".join(f"{row} {'.' * 200}\n" for row in range(1, 201))
    folder = scenario(tmp_path, {"map.txt": text}, "200191", "001001", "200200", move=4)
    events = wargame_stats.balance(folder, 1, players={"red": player, "blue": "regular"}, seed=1, jobs=1).events(0)
    assert "200200" in events["hex"][events["kind"] == "step"].tolist()
