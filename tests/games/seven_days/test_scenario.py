import csv

import pytest

from tests.edits import edit
from wargame_stats import InputError, balance
from wargame_stats.games import load_scenario


def test_hamburg_is_full_size_and_says_what_is_assumed(hamburg):
    grid = hamburg.map.grid
    assert (grid.rows, grid.columns) == (40, 51)
    assert len(hamburg.pieces) >= 150
    assert {"the map", "unit strengths"} <= set(hamburg.assumed)
    assert "victory conditions" not in hamburg.assumed
    assert hamburg.map.places[grid.index("4750", "")] == "Eutin"
    assert "Lübeck" in hamburg.map.places.values()


@pytest.mark.parametrize(
    ("separator", "encoding", "title"),
    [(";", "cp1252", []), ("\t", "utf-16", []), (",", "utf-8-sig", [["Order of battle, 1983"], []])],
)
def test_units_as_people_save_them(hamburg, hamburg_copy, separator, encoding, title):
    path = hamburg_copy / "units.csv"
    header, *rows = csv.reader(path.read_text("utf-8").splitlines())
    rows = [[row[0] + "ü", *(cell.upper() for cell in row[1:]), ""] for row in rows]
    with path.open("w", encoding=encoding, newline="") as file:
        lines = [*title, [name.replace("_", " ").title() for name in header], *rows[:5], [""] * 12, *rows[5:]]
        csv.writer(file, delimiter=separator).writerows(lines)
    saved = load_scenario(hamburg_copy)
    assert saved.start.field.units.tobytes() == hamburg.start.field.units.tobytes()
    assert [piece.name for piece in saved.pieces] == [piece.name + "ü" for piece in hamburg.pieces]
    assert saved.sources == hamburg.sources


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("scenario.toml", "format = 1", "format = 2", "scenario.toml: its format is 2"),
        ("scenario.toml", "turns =", "truns =", "scenario.toml, line 7: 'truns' is unknown. Did you mean 'turns'"),
        ("scenario.toml", "value = 12", "value = 0", "scenario.toml, line 7: turns.value is 0"),
        ("scenario.toml", "[options]", "[options", "scenario.toml: .*line"),
        ("scenario.toml", "resupply =", "resuply =", "options: 'resuply' is unknown. Did you mean 'resupply'"),
        ("scenario.toml", "4832..4839", "4832..4899", "entries.danish: hex 4899 is off the map"),
        ("scenario.toml", "4832..4839", "4832..4739", "neither a row nor a column"),
        ("scenario.toml", 'hold = "Hamburg"', 'hold = "Hambrug"', "orders.hamburg: .*Did you mean 'hamburg'"),
        ("scenario.toml", "value = 21", "value = 99", "needs 99 hexes of an area of 31"),
        ("scenario.toml", "[orders.pincer]", '[orders."=cmd"]', "orders.=cmd"),
        ("units.csv", "armor,10", "armor,-10", "units.csv, line 2: strength is '-10'"),
        ("units.csv", "armor,10", "armor,nan", "units.csv, line 2: strength is 'nan'"),
        ("units.csv", "armor,10", "tank,10", "units.csv, line 2: type is 'tank'"),
        ("units.csv", "soviet", "sovjet", "line 2, nationality: 'sovjet' is unknown"),
        ("units.csv", "east-germany", "east", "line 2, place .*'east' is unknown"),
        ("units.csv", "283G/21M", "33/21M", "line 3: the name 33/21M is used twice"),
        ("units.csv", "8..12", "12..8", "line 2, strength_range: '12..8' is not a range"),
        ("units.csv", "place printed", "place guessed", "line 2, source: 'guessed' is unknown"),
        ("units.csv", "strength,", "strenght,", "line 1: 'strenght' is unknown"),
        ("support.csv", "artillery", "guns", "support.csv, line 2: kind is 'guns'"),
        ("map.txt", " . f f ", " . q f ", r"map.txt, line \d+, hex \d+ from the left: 'q' is unknown"),
        ("map.txt", "\n48  . ", "\n48  ", r"map.txt, line \d+: has 50 hexes"),
        ("map.txt", "2950/2850", "2950/2750", "2950 and 2750 do not touch"),
        ("map.txt", "[places]", "[towns]", "'towns' is unknown"),
    ],
)
def test_a_broken_file_gets_one_message(hamburg_copy, name, old, new, message):
    edit(hamburg_copy / name, old, new)
    with pytest.raises(InputError, match=message):
        load_scenario(hamburg_copy)


def test_a_missing_file_is_named(hamburg_copy):
    (hamburg_copy / "support.csv").unlink()
    with pytest.raises(InputError, match=r"support\.csv: cannot be read"):
        load_scenario(hamburg_copy)


def test_a_set_up_that_must_overstack_is_refused(hamburg_copy):
    edit(hamburg_copy / "scenario.toml", "value = 6", "value = 0")
    with pytest.raises(InputError, match="overstack"):
        balance(hamburg_copy, 1, jobs=1)


def test_an_edit_reaches_the_games(hamburg_copy):
    edit(hamburg_copy / "scenario.toml", "turns = { value = 12", "turns = { value = 2")
    assert set(balance(hamburg_copy, 4, seed=1, jobs=1).games["turns"]) <= {1, 2}
