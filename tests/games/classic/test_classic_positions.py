"""Saved positions as people edit, move and measure them."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import wargame_stats
from tests.games.classic.makers import duel_chance
from wargame_stats import InputError, balance, open_run, start
from wargame_stats.games import load_scenario

QUICK = {"players": {"red": "regular", "blue": "novice"}, "seed": 1, "jobs": 1}
POSITION = """format = 1
scenario = "tutorial"
set = ["units.Line.count=1", "units.Foot.count=1"]
turn = 6
side = "red"
phase = "combat"

[units]
"Guards 1" = { hex = "0705", steps = 1 }
"Guards 2" = "0706"
Line = "0704"
"Hussars 1" = "0902"
"Hussars 2" = { steps = 0 }
Foot = "0806"
Militia = "1306"

[entered]
red = "1002"
blue = "0505"

[[battles]]
hexes = "0805"
attackers = ["Guards 2"]
"""
FIGHTING = '[fighting]\nhexes = "0805"\nattackers = ["Guards 1", "Guards 2"]\nresult = "EX"\nrole = "attacker"\n'
IN_BATTLE = POSITION.replace("combat", "losses").partition("[[battles]]")[0] + FIGHTING


@pytest.fixture
def position(tmp_path):
    """Writes one, with some of its text replaced."""

    def write(*edits, text=POSITION):
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "position.toml").write_text(text, "utf-8")
        return tmp_path / "position.toml"

    return write


def test_what_is_left_out_is_as_the_scenario_has_it(position):
    game = start(position(), 1)
    units = game.units.set_index("name")[["hex", "steps", "attack", "status"]]
    assert tuple(units.loc["Town Guard"]) == ("0805", 2, 2, "on map")
    assert tuple(units.loc["Guards 1"]) == ("0705", 1, 3, "on map")
    assert (tuple(units.loc["Hussars 2"]), units["status"]["Relief 1"]) == (("", 0, 0, "eliminated"), "waiting")
    assert [game.control[here] for here in ("0101", "0902", "1002", "0505", "1401")] == [*["red"] * 3, *["blue"] * 2]
    assert (game.turn, game.side, game.phase, game.vp) == (6, "red", "combat", 3 - 1)


def test_edits_need_no_others(position):
    game = start(
        position('"0902"', '"0505"', '"0704"', '"1009"', '"1306"', '{ hex = "1306", steps = 0 }', "= 6", "= 8")
    )
    assert (game.turn, game.control["0505"], game.control["1009"], game.vp) == (8, "red", "red", 3 + 3 + 1 - 1)


@pytest.mark.parametrize(
    ("keys", "met"),
    [("", ("red", "movement")), ('side = "Blue"', ("blue", "replacements")), ('side = "red"', ("red", "movement"))],
)
def test_without_a_phase_it_begins_the_turn_or_the_sides_half(keys, met, position):
    text = POSITION.partition("[[battles]]")[0].replace('"0806"', '{ hex = "1305", steps = 1 }')
    game = start(position('side = "red"\nphase = "combat"', keys, text=text), 1)
    assert (game.turn, game.side, game.phase) == (6, *met)
    assert (game.events["kind"] == "roll").sum() == (not keys)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format is 2"),
        ('scenario = "tutorial"', "", "names no scenario"),
        ('"tutorial"', '"../nowhere"', "is not there"),
        ("turn = 6", "trun = 6", "Did you mean 'turn'"),
        ("turn = 6", "turn = 9", "line 4, turn: is 9, and the game ends with 8"),
        ("turn = 6", "turn = 0", "the set-up is turn 0"),
        ('side = "red"', 'side = "green"', "'green' is unknown"),
        ('side = "red"', "", "side: is missing"),
        ('side = "red"', 'side = "red"\nfirst = "blue"', "other side move first"),
        ('side = "red"', 'side = "red"\nevents = { weather = "snow" }', "'snow' is unknown"),
        ('side = "red"', 'side = "blue"', "Guards 2 is of the other side"),
        ('"combat"', '"lunch"', "Use one of: start, set-up"),
        ('"combat"', '"movement"', "battles: has no place in the phase 'movement'"),
        ('"combat"', '"retreat"', "fighting: is missing"),
        ("Militia", "Milita", "Did you mean 'Militia'"),
        ('Militia = "1306"', "", "Militia: has no hex"),
        ('Militia = "1306"', 'Militia = "1306"\nmilitia = "1305"', "listed twice"),
        ('"1306"', '"1511"', "off the map"),
        ('"1306"', '"1306 1305"', "is in 2 hexes"),
        ('"0902"', "0902", "goes in quotes"),
        ('"1306"', '"0609"', "line 15, units.Militia: may not stand in 0609, since lake is prohibited"),
        ('"1306"', '"0902"', "both sides are in one hex"),
        ('"0706"\nLine = "0704"', '"0705"\nLine = "0705"', "overstacked"),
        ("steps = 1", "steps = 3", "has 3 steps. Give from 0 to 2"),
        ("steps = 1", "steps = -1", "has -1 steps"),
        ("steps = 1", "stepz = 1", "Did you mean 'steps'"),
        ("steps = 1", "exited = true", "has no exit"),
        ("steps = 1", "states = { shaken = 1 }", "'shaken' is unknown"),
        ("steps = 0", "rebuilt = true", "cannot have been rebuilt"),
        ("[entered]", '[control]\nred = "Millbrook"\n[entered]', "cannot control 0805, since Town Guard is there"),
        ('"0505"', '"1002"', "1002 is given to both sides"),
        ('["Guards 2"]', '["Hussars 1"]', "Hussars 1 and 0805 do not touch"),
        ('["Guards 2"]', '["Hussars 2"]', "Hussars 2 is not on the map"),
        ('["Guards 2"]', "[]", "has no attackers"),
        ('hexes = "0805"', 'hexes = "0707"', "0707 holds no enemy"),
        ('hexes = "0805"', 'hexes = "0805 0806"', "at most 1"),
        ('["Guards 2"]', '["Guards 2"]\n[[battles]]\nhexes = "0806"\nattackers = "Guards 2"', "is in two battles"),
        ('["Guards 2"]', '["Guards 1"]\n[[battles]]\nhexes = "0806"\nattackers = "Guards 2"', "table forbids"),
        ('count=1"]', 'count=1", "terrain.town.defense=9"]', "the table forbids this attack"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(old, new, cause, position):
    with pytest.raises(InputError, match=rf"position\.toml.*{re.escape(cause)}"):
        start(position(old, new))


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (('"EX"', '"XX"'), "'XX' is unknown"),
        (('"EX"', '"DR"'), "DR costs the attacker nothing"),
        (("role", "owed = 2\nrole"), "more than the whole loss"),
        (("role", "again = true\nrole"), "no state with an again"),
        (("role", "defender_retreats = 9\nrole"), "no retreat is over 2"),
        (("role", 'defenders = ["Foot"]\nrole'), "Foot is not in its hexes"),
        (("losses", "retreat"), "EX makes no attacker retreat"),
        (("losses", "advance", '"EX"', '"AR"'), "allow no advance"),
    ],
)
def test_an_impossible_battle_is_refused(edits, cause, position):
    assert [option.unit for option in start(position(text=IN_BATTLE)).options] == ["Guards 1", "Guards 2"]
    with pytest.raises(InputError, match=cause):
        start(position(*edits, text=IN_BATTLE))


def test_a_set_up_that_could_leave_a_unit_no_room_is_refused(position):
    text = 'format = 1\nscenario = "tutorial"\nset = ["units.Militia.place=1306 1305"]\nturn = 0\n[units]\n'
    assert start(position(text=text + '"Line 1" = "1306"')).options[0].unit == "Foot 1"
    with pytest.raises(InputError, match="Militia: has no sure room"):
        start(position(text=text + '"Line 1" = "1306"\n"Line 2" = "1305"'))


def test_it_finds_its_scenario_when_either_is_moved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wargame_stats.new_scenario("home/tutorial", changes={"turns": 5})
    game = start("home/tutorial", 1, changes={"units.Guards.attack+": 1})
    digest = load_scenario(game.save("home/saves/one.toml")).digest
    shutil.copy("home/saves/one.toml", "alone.toml")
    assert load_scenario("alone.toml").digest == digest
    Path("home").rename("away")
    for path in ("away/saves/one.toml", "away/one.toml", "away/tutorial/one.toml"):
        shutil.copy("alone.toml", path)
        assert (load_scenario(path).digest, start(path).units["attack"][0]) == (digest, 7)
    assert load_scenario("away/tutorial").position is None


def test_a_misspelt_scenario_is_not_replaced_by_another(tutorial):
    path = start(tutorial[0], 1).save(tutorial[0] / "position.toml")
    path.write_text(path.read_text("utf-8").replace('scenario = "."', 'scenario = "../varaint"'), "utf-8")
    with pytest.raises(InputError, match="varaint', is not there"):
        start(path)


def test_a_position_does_not_have_the_number_of_its_units_varied(tutorial):
    folder, edit = tutorial
    edit("units.csv", "attack_range", "count_range")
    edit("units.csv", "5..7", "1..3")
    path = start(folder, 1).save(folder / "position.toml")
    ranges = [wargame_stats.settings(each).set_index("key")["range"]["units.Guards.count"] for each in (folder, path)]
    assert ranges == ["1..3", ""]


def test_saving_replaces_only_a_position(tutorial):
    game, folder = start(tutorial[0], 1), tutorial[0]
    assert game.save(folder / "position.toml") == game.save(folder / "position.toml")
    for name in ("combat.toml", "scenario.toml", "players.toml", "changes.toml", "units.csv"):
        with pytest.raises(InputError, match=r"position"):
            game.save(folder / name)


def test_the_digest_has_the_position_but_not_its_comments(position):
    one, commented, moved = (load_scenario(position(*each)) for each in ((), ("\n", " # !\n"), ("0902", "0903")))
    bare = load_scenario("tutorial", one.changes)
    assert one.digest == commented.digest
    assert len({one.digest, moved.digest, bare.digest}) == 3
    assert one.without_position.digest == moved.without_position.digest == bare.digest


def test_the_balance_of_a_position_is_as_worked_by_hand(duel):
    (duel / "late.toml").write_text('format = 1\nscenario = "."\nturn = 2\nunits.Wall.steps = 1\n')
    wins = balance(duel / "late.toml", 1500, **QUICK).summary["wins"]["red"]
    assert wins["low"] < duel_chance(turns=2, red=2, blue=1) < wins["high"]
    assert not wins["low"] < duel_chance() < wins["high"]


def test_a_run_from_a_position_is_kept_whole(position, tmp_path, command):
    path, out = position(text=IN_BATTLE), tmp_path / "run"
    players = ["--player", "red=regular", "--player", "blue=novice", "--jobs", 1, "--seed", 1, "--out", out]
    assert command("balance", path, "--games", 100, *players)[0] == 0
    status, printed, _ = command("balance", path, "--games", 200, *players, "--resume")
    assert (status, "from a position on turn 6" in " ".join(printed.split())) == (0, True)
    whole = balance(path, 200, **QUICK)
    assert "scenario has changed" in command("balance", position("= 6", "= 7", text=IN_BATTLE), *players, "--resume")[2]
    path.unlink()
    run = open_run(out.rename(tmp_path / "moved"))
    assert (list(run.games["checksum"]), run.is_edited) == (list(whole.games["checksum"]), False)
    for table in (run.turns, run.course, run.events(0), wargame_stats.turning_points(run)):
        assert list(table["turn"].unique()) == [6, 7, 8]
    assert wargame_stats.rebuild_reports(run.folder)
    page = wargame_stats.replay(run, 0).read_text("utf-8")
    frames = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])["frames"]
    assert [frame["title"] for frame in frames[:2]] == ["Turn 6: saved position", "Turn 6: combat of Red"]
    assert ["place", "red", "Hussars 1", "0902", "", 0] in frames[0]["events"]
    pd.testing.assert_frame_equal(balance(run.folder / "scenario/position.toml", 200, **QUICK).games, whole.games)


def test_the_studies_take_a_position(position, command):
    path = position()
    assert command("check", path, "--no-page")[0] == 0
    compared = wargame_stats.compare(path, games=30, changes={"handicap": 3}, **QUICK)
    swept = wargame_stats.sweep(path, {"units.Guards.attack": [6, 9]}, 30, **QUICK)
    varied = wargame_stats.sensitivity(path, 500, **QUICK)
    for table in (compared, swept, varied):
        assert "from a position on turn 6" in table.attrs["title"]
    assert "steps" in command("check", position("steps = 1", "steps = 5"), "--no-page")[1]
