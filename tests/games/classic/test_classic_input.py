"""A scenario as people type it: changes that reach a whole unit, names of sides, lists of hexes, and maps."""

import json
import string

import numpy as np
import pytest
from hypothesis import given, strategies as st

import wargame_stats
from tests.games.classic.makers import DUEL, TUTORIAL, written
from tests.games.classic.test_classic_files import arrays, save
from tests.odd_scenarios.plain import central_front, seven_days
from wargame_stats import InputError, check_scenario
from wargame_stats.games import load_scenario
from wargame_stats.scenario.names import in_points, is_plural

UNITS = "name,side,attack,defense,move,steps,reduced_attack,reduced_defense,place\n{},0101\nWall,blue,1,2,0,,,,0201\n"
LISTED, BLANK, SHARED = "Ram,red,4,6,0,,2,3", "Ram,red,4,,0,,1,", "Ram,red,4,,0,2,,"


@pytest.mark.parametrize(
    ("row", "changes", "attacks", "defenses"),
    [
        (LISTED, "attack*=2", [8, 4], [6, 3]),
        (LISTED, "attack+=2", [6, 4], [6, 3]),
        (LISTED, "attack+=-3", [1, 1], [6, 3]),
        (LISTED, "defence*=0.5", [4, 2], [3, 2]),
        (LISTED, "attack=8", [8, 2], [6, 3]),
        (LISTED, "attack=6 attack*=2", [12, 4], [6, 3]),
        (LISTED, "attack*=2 reduced_attack*=2", [8, 4], [6, 3]),
        (LISTED, "reduced_attack=3 attack*=2", [8, 3], [6, 3]),
        (BLANK, "attack*=2", [8, 2], [8, 2]),
        (BLANK, "defense*=2", [4, 1], [8, 2]),
        (BLANK, "attack*=2 defense*=2", [8, 2], [8, 2]),
        (BLANK, "defense*=2 attack*=2", [8, 2], [8, 2]),
        (BLANK, "attack=6 defense+=1", [6, 1], [7, 2]),
        (BLANK, "reduced_defense+=1", [4, 1], [4, 2]),
        (SHARED, "defense*=3", [4, 2], [12, 6]),
        (SHARED, "reduced_attack+=1", [4, 3], [4, 3]),
        ("Ram,red,4,,0,,,", "steps+=1", [4, 2], [4, 2]),
    ],
)
def test_a_change_reaches_the_whole_unit_and_is_stored_so(row, changes, attacks, defenses, tmp_path):
    folder = written(tmp_path / "own", DUEL | {"units.csv": UNITS.format(row)})
    changes = [f"units.red.{each}" for each in changes.split()]
    wargame_stats.new_scenario(tmp_path / "copy", folder, changes)
    for scenario in (load_scenario(folder, changes), load_scenario(tmp_path / "copy")):
        unit = scenario.start.field.units[0]
        assert [unit.attacks[: unit.steps].tolist(), unit.defenses[: unit.steps].tolist()] == [attacks, defenses]


def test_a_plain_equals_that_leaves_a_reduced_strength_behind_says_so(tmp_path):
    folder = written(tmp_path, DUEL | {"units.csv": UNITS.format(LISTED)})
    told = [check_scenario(folder, f"units.Ram.attack{each}")["message"] for each in ("=8", "=4", "*=2")]
    assert [each.str.contains("leaves its reduced_attack").any() for each in told] == [True, False, False]


def test_blank_points_stand_for_the_enemys_kill():
    assert set(load_scenario("tutorial", "units.blue.points*=3").start.field.units["points"]) == {1, 3}


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("road.cost*=0.5", "road.cost", "0.5"),
        ("terrain.town.defense*=1.25", "terrain.town.defense", "2.5"),
        ("terrain.woods.cost*=2", "terrain.woods.cost.cavalry", "6"),
        ("terrain.hills.cost*=1/2", "terrain.hills.cost", "1"),
        ("sides.red.objectives*=2", "sides.red.objectives.Norwell", "6.0"),
        ("turns*=1.1", "turns", "9"),
    ],
)
def test_a_product_is_rounded_only_where_it_must_be_whole(change, key, value):
    assert dict(wargame_stats.settings("tutorial", change)[["key", "value"]].to_numpy())[key] == value


def test_a_side_is_picked_whether_its_rows_give_its_key_or_its_name(tutorial):
    folder, edit = tutorial
    edit("scenario.toml", "[sides.red]", '[sides.red]\nname = "the Invaders"')
    edit("units.csv", "Line,red", "Line,Invaders")
    for word in ("red", "The Invaders"):
        assert {each.strength for each in load_scenario(folder, f"units.{word}.attack=9").pieces if not each.side} == {
            9
        }


@pytest.mark.parametrize(
    ("formations", "words"), [(("", "Red"), "is the side and the formation"), (("I Corps", "I. Corps"), "hard to tell")]
)
def test_a_formation_that_could_be_taken_for_another_thing_is_told(formations, words, tmp_path):
    units = "name,side,formation,attack,move,place\nA,red,{},4,0,0101\nB,blue,{},2,0,0201\n".format(*formations)
    found = check_scenario(written(tmp_path, DUEL | {"units.csv": units}), "units.red.attack=5")
    assert found["message"].str.contains(words).any()


@pytest.mark.parametrize(
    ("name", "key", "wins"),
    [
        ("U.S.", "us", "wins"),
        ("NATO", "nato", "wins"),
        ("8th Army", "8th-army", "wins"),
        ("The Allies", "the-allies", "win"),
    ],
)
def test_a_side_is_read_and_printed_as_it_is_typed(name, key, wins, tmp_path, command):
    settings = (
        DUEL["scenario.toml"]
        .replace("[sides.blue]", f'[sides."{name}"]')
        .replace("turns = 3", f'turns = 1\nfirst = "{name}"')
    )
    settings += f'[events.luck]\noutcomes.good = {{ rolls = [1, 2], side = "{name}", points = 1 }}\n'
    settings += f'[[levels]]\nname = "Held"\nwinner = "{name}"\n[[levels]]\nname = "Lost"\nwinner = "red"\nleast = 1\n'
    folder = written(
        tmp_path / "own", DUEL | {"scenario.toml": settings, "units.csv": DUEL["units.csv"].replace("blue", name)}
    )
    changes = f"units.{name}.defense=9", f"sides.{name}.kill=2", f"sides.{key}.step=1"
    words = "--games", 30, "--jobs", 1, "--format", "json", "--player", f"{name}=novice"
    words += tuple(word for change in changes for word in ("--set", change))
    summary = json.loads(command("balance", folder, *words, "--out", tmp_path / "run")[1])
    assert f"novice as {name}, {name} {wins} 100%" in summary["verdict"]["sentence"]
    assert summary["players"] == {"red": "veteran", key: "novice"}
    loaded = wargame_stats.open_run(tmp_path / "run").match.scenario
    assert (loaded.start.field.units["defense"][1], loaded.start.field.units["points"][0]) == (9, 2)
    status, text, _ = command("compare", folder, *words, "--target", f"{name}=50..100", "--out", tmp_path / "both")
    assert (status, json.loads(text)["targets"][0]["target"]) == (0, key)


def test_a_name_takes_the_verb_that_english_gives_it():
    plural = (
        "the Allies",
        "Allies",
        "Central Powers",
        "the French",
        "British",
        "Japanese",
        "Soviets",
        "Forces of Mordor",
    )
    plural += "Britain and France", "ALLIES", "the Swiss"
    singular = (
        "Red",
        "the Axis",
        "U.S.",
        "US",
        "SS",
        "NATO",
        "the United States",
        "Army of the Alps",
        "II Corps",
        "日本",
    )
    assert [name for name in plural if not is_plural(name)] + [name for name in singular if is_plural(name)] == []
    named = ["sides.red.name=the Sioux", "sides.red.plural=true", "sides.blue.name=Cassels", "sides.blue.plural=false"]
    assert load_scenario("tutorial", named).plural == {"red"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('home = "West Bank"', 'home = ["West Bank"]'),
        ('supply = "west edge"', 'supply = ["0101..0108", 109, "0110"]'),
        ('supply = "east edge"', f"supply = {list(range(1401, 1411))}"),
    ],
)
def test_hexes_may_be_a_list(old, new, tutorial):
    folder, edit = tutorial
    edit("scenario.toml", old, new)
    assert arrays(folder) == arrays("tutorial")
    assert (load_scenario(folder).home == load_scenario("tutorial").home).all()


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("[sides.red]", "[sides.U.S.]", '[sides."U.S."]'),
        ("[sides.red]", "[sides.8th Army]", '[sides."8th Army"]'),
        ('"west edge"', "[1401, 0102]", 'goes in quotes: "0102"'),
    ],
)
def test_what_toml_wants_in_quotes_is_shown_so(old, new, hint, tutorial):
    folder, edit = tutorial
    edit("scenario.toml", old, new)
    assert hint in check_scenario(folder)["message"][0]


def test_a_file_that_looks_as_if_it_were_read_but_is_not_is_told(duel):
    save(duel / "map.csv", [[".", "."]])
    (duel / "features.txt").write_text("[river]\n0101/0201\n", "utf-8")
    found = check_scenario(duel, "map=map.csv")
    assert "features.txt" in set(found["file"]) and any(
        "map.txt: is not read" in each for each in found.attrs["unused"]
    )


def test_hexes_may_be_a_list_in_a_change_and_in_the_published_games(tmp_path):
    def ground(*arguments):
        return load_scenario(*arguments).start.field.ground.tobytes()

    for text in ("[0101, 0102]", '["0101", "0102"]', "[101,102]"):
        assert ground("tutorial", f"sides.red.supply={text}") == ground("tutorial", "sides.red.supply=0101 0102")
    for make in (seven_days, central_front):
        listed, typed = (make(entries={"east": each}) for each in (["0408", "0508"], "0408 0508"))
        assert ground(written(tmp_path / f"{make.__name__}1", listed)) == ground(
            written(tmp_path / make.__name__, typed)
        )


DRAWN, _, FEATURES = (TUTORIAL / "map.txt").read_text("utf-8").partition("[terrain]\n")[2].partition("\n\n")
ROWS = [line.split() for line in DRAWN.splitlines()]
LETTERS = list(string.ascii_uppercase[:14])
SHEETS = {
    "letters": [LETTERS, *(row[1:] for row in ROWS)],
    "letters and rows": [["", *LETTERS], *ROWS],
    "a corner": [["Row", *LETTERS], *ROWS],
    "a corner of a #": [["#", *LETTERS], *ROWS],
    "lettered rows": [["", *range(1, 15)], *([letter, *row[1:]] for letter, row in zip(LETTERS, ROWS, strict=False))],
    "a frame all round": [["", *LETTERS], *([*row, row[0]] for row in ROWS), ["", *LETTERS]],
    "titles and notes": [
        ["Millbrook", "draft 2"],
        ["Millbrook Crossing"] * 14,
        *ROWS,
        [],
        ["Scale: a mile to the hex"],
    ],
}


def as_sheet(folder, name, rows):
    save(folder / name, rows)
    (folder / "features.txt").write_text(FEATURES, "utf-8")
    return [f"map={name}", "features=features.txt"]


@pytest.mark.parametrize("name", ["map.csv", "map.xlsx"])
@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_in_any_frame_is_the_same_map(form, name, tutorial):
    folder, _ = tutorial
    loaded, clean = load_scenario(folder, as_sheet(folder, name, SHEETS[form])), load_scenario("tutorial")
    assert loaded.start.field.ground.tobytes() == clean.start.field.ground.tobytes()


@pytest.mark.parametrize("head", [" ".join(LETTERS), " ".join(f"{number:02}" for number in range(1, 15))])
def test_a_text_map_may_head_its_columns_and_run_its_letters_together(head, tutorial):
    folder, edit = tutorial
    edit("map.txt", "[terrain]\n", f"[terrain]\n    {head}\n")
    edit("map.txt", "03  . . . . h . . . . . . . . .", "03 ....h.........")
    assert arrays(folder) == arrays("tutorial")


def test_with_lettered_columns_a_hex_may_be_given_by_its_letter(tutorial):
    folder, edit = tutorial
    edit("map.txt", "[terrain]\n", f"[terrain]\n{' '.join(LETTERS)}\n")
    edit("map.txt", "0805 Millbrook", "H5 Millbrook")
    edit("map.txt", "0701/0801 ", "G1/h1 ")
    edit("map.txt", "0105 0205 0306", "A5-B5-C6")
    edit("units.csv", ",1406,", ",N6,")
    edit("scenario.toml", '"west edge"', '"A1..A10"')
    assert arrays(folder) == arrays("tutorial")


def test_terrain_that_is_written_in_digits_or_in_a_b_c_is_not_taken_for_labels(tmp_path):
    for letters in ("123", "abc"):
        terrain = "".join(f'{name} = {{ letter = "{letter}" }}\n' for name, letter in zip("xyz", letters, strict=True))
        settings = DUEL["scenario.toml"].replace("[terrain]\n", f"[terrain]\n{terrain}")
        rows = [letters, letters[1:] + letters[0], letters[2:] + letters[:2]]
        files = {"scenario.toml": settings, "map.csv": "\n".join(map(",".join, rows))}
        loaded = load_scenario(written(tmp_path / letters, DUEL | files), "map=map.csv")
        assert "".join(loaded.map.terrain) == "xyzyzxzxy"


@given(st.integers(0, 9), st.integers(0, 14), st.sampled_from(["cut", "blank", "stray", "note", "head", "twice"]))
def test_a_damaged_sheet_is_read_whole_or_refused(tmp_path_factory, row, column, damage):
    folder, rows = tmp_path_factory.mktemp("map"), [list(each) for each in ROWS]
    wargame_stats.new_scenario(folder)
    rows[row : row + 1] = {
        "cut": [rows[row][: max(column, 1)]],
        "blank": [[*rows[row][:column], "", *rows[row][column + 1 :]]],
        "stray": [[*rows[row], "w"]],
        "note": [["see the rules"], rows[row]],
        "head": [["", *LETTERS], rows[row]],
        "twice": [rows[row], rows[row]],
    }[damage]
    changes = as_sheet(folder, "map.csv", rows)
    found = check_scenario(folder, changes)
    if found.empty:
        assert np.array_equal(load_scenario(folder, changes).map.terrain, load_scenario("tutorial").map.terrain)
    else:
        assert "map.csv" in set(found["file"])


def test_a_whole_row_of_an_unknown_terrain_is_not_taken_for_a_note(tutorial):
    folder, _ = tutorial
    changes = as_sheet(folder, "map.csv", [*(row[1:] for row in ROWS), ["ocean"] * 14])
    assert "line 11, hex 1 from the left: 'ocean' is unknown" in check_scenario(folder, changes)["message"][0]


def test_one_section_may_hold_several_roads(tutorial):
    folder, edit = tutorial
    edit("map.txt", "[road North Lane]\n", "")
    edit("map.txt", "\n[road South Lane]\n", "; ")
    edit("map.txt", "0705 0805 ", "0705 0805\n0805 ")
    assert np.array_equal(load_scenario(folder).map.roads, load_scenario("tutorial").map.roads)
    assert check_scenario(folder).empty


@pytest.mark.parametrize(
    ("roads", "words"),
    [("0101 0102\n0104 0105", "are not joined"), ("0901 0902\n0101 0102\n0103 0104", "so they are joined")],
)
def test_a_line_of_road_that_could_be_read_either_way_is_doubted(roads, words, tutorial):
    folder, edit = tutorial
    edit("map.txt", "[road High Road]", f"[road Paths]\n{roads}\n[road High Road]")
    (message,) = check_scenario(folder)["message"]
    assert words in message


def test_a_side_is_given_only_one_player(tutorial):
    with pytest.raises(InputError, match="name a side twice"):
        wargame_stats.balance("tutorial", 1, changes="sides.red.name=Reds", players={"red": "novice", "Reds": "random"})


TOML_SLIPS = {
    'goes in quotes: "deep woods"': ("woods = {", "deep woods = {"),
    'goes in quotes: "Yel\'nya"': ("Norwell = 3", "Yel'nya = 3"),
    'goes in quotes: "Évora"': ("Norwell = 3", "Évora = 3"),
    'goes in quotes: "1/2"': ("cavalry = 0.5", "cavalry = 1/2"),
    'goes in quotes: "2..8"': ('turns = "2..8"', "turns = 2..8"),
    'goes in quotes: "West Bank"': ('"West Bank"', "West Bank"),
    "in small letters": ("lock = false", "lock = False"),
    "Write true or false": ("lock = false", "lock = no"),
    "straight quotes": ('first = "red"', "first = \u201cred\u201d"),
    "Write = between": ("turns = 8", "turns: 8"),
    "has this table already": ("[supply]", "[combat]"),
    "given twice": ("stacking = 2", "stacking = 2\nstacking = 3"),
    "must stand on one line": ("Norwell = 3,", "Norwell = 3,\n"),
    "A comma may be missing": ('winner = "blue" },', 'winner = "blue" }'),
    "just before that place": ("Norwell = 3,", "Norwell = 3"),
    "whole scenario's omitted, move it above": ("[supply]", 'omitted = ["Fog"]\n[supply]'),
    "whole scenario's accept, move it above": ("[road]", 'accept = ["levels"]\n[road]'),
}


@pytest.mark.parametrize("hint", TOML_SLIPS)
def test_a_usual_slip_in_toml_has_its_hint(hint, tutorial):
    folder, edit = tutorial
    edit("scenario.toml", *TOML_SLIPS[hint])
    (row,) = check_scenario(folder).itertuples()
    assert hint in row.message and row.line > 0


CAUSES = {
    "'w' is taken by woods, small or capital": ("scenario.toml", 'letter = "h"', 'letter = "W"'),
    "'a b' has a space or a #": ("scenario.toml", 'letter = "h"', 'letter = "a b"'),
    "sixths or twelfths": ("scenario.toml", "cost = 1 ", 'cost = "1/5" '),
    "Write 0103..0107.": ("units.csv", "0105", "0103-0107"),
    "the units have infantry, cavalry, a, b, c, d, e.": (
        "units.csv",
        "1406,",
        "1406," + "".join(f"\nCorps {kind},blue,{kind},1,1,,1,1,1,2,,1406," for kind in "abcde"),
    ),
}


@pytest.mark.parametrize("cause", CAUSES)
def test_a_mistake_is_told_with_its_own_cause(cause, tutorial):
    folder, edit = tutorial
    edit(*CAUSES[cause])
    assert any(cause in message for message in check_scenario(folder)["message"])


def test_check_points_to_no_map_that_it_could_not_draw(tutorial, command, tmp_path):
    folder, edit = tutorial
    assert "Map: " in command("check", folder, "--out", tmp_path / "review")[1]
    edit("scenario.toml", "turns = 8", "turns: 8")
    assert "Map: " not in command("check", folder, "--out", tmp_path / "review")[1]


def test_one_point_is_singular():
    assert list(map(in_points, (1, np.float64(-1), 0, 1.5))) == ["1 point", "-1 point", "0 points", "1.5 points"]
