"""What the three games without printed charts share: templates, stand-ins, situations and partial answers."""

import json
from fractions import Fraction

import openpyxl
import pytest

import wargame_stats
from tests.edits import edit
from wargame_stats import InputError, MissingChart
from wargame_stats.games import all_games

GAMES = [game for game in all_games() if game.charts]
NAMES = [game.name for game in GAMES]
SITUATION = 'crt = "charts"\n[[attackers]]\nstrength = 8\n[[Attackers]]\nstrength = 7\n[[defenders]]\nStrength = 7\n'


def frankfurt_table(separator=","):
    """The defender is beaten on a modified 6 or more, at any odds."""
    rows = [
        ["Roll", "1:2", "2:1", "8:1"],
        *([roll, *["0/2R" if roll >= 6 else "1r / O"] * 3] for roll in range(-3, 13)),
    ]
    return "\n".join(separator.join(map(str, row)) for row in rows)


@pytest.fixture
def charts(tmp_path):
    wargame_stats.new_charts(tmp_path / "charts", "frankfurt")
    (tmp_path / "charts" / "combat.csv").write_text(frankfurt_table())
    return tmp_path / "charts"


@pytest.mark.parametrize("name", NAMES)
def test_no_chance_is_given_without_a_chart_or_from_an_unfilled_template(name, command, tmp_path):
    assert command("new", tmp_path / "new", "--charts", name)[0] == 0
    for charts in ((), ("--crt", tmp_path / "new")):
        status, text, _ = command("odds", name, 12, 3, *charts)
        assert (status, "%" in text, ("Fill in" if charts else f"--charts {name}") in text) == (0, False, True)
        answer = json.loads(command("odds", name, 12, 3, *charts, "--format", "json")[1])
        assert answer["missing"] and not {"results", "outcomes", "takes_hex"} & set(answer)
        assert "%" not in command("table", name, *charts)[1]
        findings = json.loads(command("check", name, *charts, "--format", "json")[1])["findings"]
        assert {finding["kind"] for finding in findings} == {"unfilled"}
    with pytest.raises(MissingChart):
        wargame_stats.situation(name, 12, 3).sample(5)


@pytest.mark.parametrize("name", NAMES)
def test_a_stand_in_is_whole_and_contradicts_nothing(name):
    assert wargame_stats.check(name, crt="stand-in").findings == []


@pytest.mark.parametrize("name", NAMES)
def test_every_output_names_the_stand_in(name, command, tmp_path):
    for words in (("odds", name, 12, 3), ("table", name), ("check", name, "--out", tmp_path)):
        for form in ("text", "json"):
            assert "stand-in" in command(*words, "--crt", "stand-in", "--format", form)[1]
    for ending in ("csv", "md", "html", "svg", "xlsx"):
        assert command("table", name, "--crt", "Stand-In", "--out", tmp_path / f"out.{ending}")[0] == 0
    assert "stand-in" in openpyxl.load_workbook(tmp_path / "out.xlsx").active["A1"].value
    (tmp_path / "out.xlsx").unlink()
    assert all("stand-in" in path.read_text("utf-8") for path in tmp_path.iterdir())


def test_a_mechanic_names_the_stand_in_or_tells_what_it_knows(command):
    words = "chance", "frankfurt", "air-defense", "--path", "1,2"
    assert "stand-in" in command(*words, "--crt", "stand-in")[1]
    assert json.loads(command(*words, "--crt", "stand-in", "--format", "json")[1])["charts"] == "stand-in"
    known = json.loads(command(*words, "--format", "json")[1])
    assert (known["fires_by_hex"], "outcomes" in known) == ([1, 2], False)
    status, _, message = command("chance", "frankfurt", "activation", "--nationality", "us")
    assert (status, "--set activation.us=" in message) == (2, True)


def test_new_replaces_nothing(charts):
    with pytest.raises(InputError, match="already exists"):
        wargame_stats.new_charts(charts, "frankfurt")
    assert (charts / "combat.csv").read_text() == frankfurt_table()
    with pytest.raises(InputError, match="built in whole"):
        wargame_stats.new_charts(charts / "other", "seven-days")


def test_answers_follow_a_filled_template(charts):
    def taken(**options):
        return wargame_stats.odds("frankfurt", 15, 7, crt=charts, **options).expected.get("takes_hex")

    assert (taken(), taken(terrain="woods")) == (Fraction(4, 10), None)
    edit(charts / "charts.toml", 'woods = "?"', "Woods = -3")
    assert taken(terrain="woods") == Fraction(1, 10)
    assert taken(terrain="woods", changes=["terrain.woods=+2"]) == Fraction(6, 10)
    row = wargame_stats.odds_table("frankfurt", [0], True, crt=charts, terrain="woods").set_index("column").loc["2:1"]
    assert (row["takes_hex"], row["1R/0"]) == (Fraction(1, 10), Fraction(9, 10))


def test_a_table_in_another_form_counts_in_place_of_the_unfilled_one(tmp_path):
    wargame_stats.new_charts(tmp_path, "frankfurt")
    (tmp_path / "Combat.tsv").write_text("My table\n\n" + frankfurt_table("\t"))
    for crt in (tmp_path, tmp_path / "Combat.tsv", tmp_path / "charts.toml"):
        assert wargame_stats.odds("frankfurt", 15, 7, crt=crt).results == {
            "0/2R": Fraction(2, 5),
            "1R/0": Fraction(3, 5),
        }
    (tmp_path / "combat.csv").write_text(frankfurt_table())
    with pytest.raises(InputError, match="has both"):
        wargame_stats.odds("frankfurt", 15, 7, crt=tmp_path)


def test_a_row_that_was_left_out_is_missing_and_not_guessed(charts):
    edit(charts / "combat.csv", "\n12,0/2R,0/2R,0/2R", "")
    assert wargame_stats.odds("frankfurt", 15, 7, crt=charts, drm=2).results
    assert wargame_stats.odds("frankfurt", 15, 7, crt=charts, drm=3).results is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('woods = "?"', "wods = 1", "Did you mean 'terrain.woods'"),
        ('woods = "?"', "woods = 1.5", "not a whole number"),
        ('us = "?"', "us = 3", "one roll or a limit"),
        ('soviet_area = "?"', 'soviet_area = { "1-4" = "3+", "4-8" = "5+" }', "overlap"),
        ('"frankfurt"', '"leningrad"', "another game"),
        ("format = 1", "format = 2", "Upgrade"),
    ],
)
def test_a_mistake_in_the_charts_is_named(charts, old, new, message):
    edit(charts / "charts.toml", old, new)
    with pytest.raises(InputError, match=message):
        wargame_stats.odds("frankfurt", 15, 7, crt=charts)


def test_check_finds_what_differs_from_the_rules(charts):
    edit(charts / "charts.toml", "soviet_attack = 2", "soviet_attack = 3")
    edit(charts / "combat.csv", "5,1r / O,1r / O", "5,1r / O,0/1R")
    found = [each for each in wargame_stats.check("frankfurt", crt=charts).findings if each.kind == "contradiction"]
    assert ["air.soviet_attack" in found[0].message, found[1].cells] == [True, ((9, 2),)]


def test_a_situation_finds_its_charts_beside_it_and_yields_to_options(charts, command):
    path = charts.parent / "attack.toml"
    path.write_text("terrain = 'Woods'\n" + SITUATION.replace("Attackers", "attackers") + "[set]\nterrain.woods = -1\n")
    assert json.loads(command("odds", "frankfurt", path, "--format", "json")[1])["takes_hex"] == "3/10"
    assert (
        json.loads(command("odds", "frankfurt", path, "--terrain", "clear", "--format", "json")[1])["takes_hex"]
        == "2/5"
    )
    assert wargame_stats.odds("frankfurt", path, changes={"terrain.woods": -2}).expected["takes_hex"] == Fraction(1, 5)


def test_a_list_of_units_under_two_spellings_loses_none(charts):
    path = charts.parent / "attack.toml"
    path.write_text(SITUATION)
    with pytest.raises(InputError, match="attackers is written in two ways"):
        wargame_stats.odds("frankfurt", path)


@pytest.mark.parametrize(
    ("attack", "message"),
    [("8 armour", "unit 1: .*Did you mean 'armor'"), ("8 + 7 steps=4", "unit 2: steps"), ("+".join("1" * 25), "limit")],
)
def test_a_mistake_in_a_unit_is_named(attack, message):
    with pytest.raises(InputError, match=message):
        wargame_stats.odds("frankfurt", attack, 4)


@pytest.mark.parametrize("name", NAMES)
def test_questions_of_one_roll_refuse_these_games(name, command):
    status, _, message = command("engage", name, 6, 3)
    assert (status, "more than one roll" in message) == (2, True)
