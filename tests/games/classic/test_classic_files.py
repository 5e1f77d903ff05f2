"""A designer's files as people save them, and what check says of them."""

import csv
import json

import numpy as np
import openpyxl
import pytest

import wargame_stats
from wargame_stats import InputError, check_scenario
from wargame_stats.games import load_scenario


def arrays(folder):
    start = load_scenario(folder).start
    return [start.field.units.tobytes(), start.field.ground.tobytes(), start.rules.ways.costs.tobytes()]


def save(path, rows, separator=","):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if str(cell).isdigit() else cell for cell in row])
        return book.save(path)
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        return csv.writer(file, delimiter=separator).writerows(rows)


@pytest.mark.parametrize(("name", "separator"), [("army.xlsx", ""), ("army.csv", ";"), ("army.tsv", "\t")])
def test_units_as_people_save_them(tutorial, name, separator):
    folder, edit = tutorial
    clean, (header, *rows) = arrays(folder), csv.reader((folder / "units.csv").read_text().splitlines())
    header = [{"defense": "Defence", "move": "Movement", "place": "Hex"}.get(each, each.upper()) for each in header]
    save(
        folder / name,
        [["Order of battle"], [], header, *([row[0], *map(str.upper, row[1:])] for row in rows)],
        separator,
    )
    edit("scenario.toml", '"units.csv" ', f'"{name}" ')
    assert arrays(folder) == clean


@pytest.mark.parametrize("name", ["ground.xlsx", "ground.csv"])
@pytest.mark.parametrize("frame", ["", "rows", "columns", "title rows columns", "blank rows columns"])
def test_a_map_in_a_spreadsheet_is_the_same_map(tutorial, name, frame):
    folder, edit = tutorial
    clean, text = arrays(folder), (folder / "map.txt").read_text()
    drawn, _, features = text.partition("[terrain]\n")[2].partition("\n\n")
    rows = [line.upper().split()[("rows" not in frame) :] for line in drawn.splitlines()]
    rows = [[""] * ("rows" in frame) + list(range(1, 15))] * ("columns" in frame) + rows
    rows = [["Millbrook"], []] * ("title" in frame) + [
        [each * (each != "." or "blank" not in frame) for each in row] for row in rows
    ]
    save(folder / name, rows)
    (folder / "features.txt").write_text(features)
    edit("scenario.toml", 'map = "map.txt"', f'map = "{name}"\nfeatures = "features.txt"')
    if "blank" in frame:
        assert "empty cell" in check_scenario(folder)["message"][0]
        edit("scenario.toml", "[grid]", '[grid]\nblank = "clear"')
    assert arrays(folder) == clean


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text().splitlines(), 1) if text in line)


def test_check_tells_every_mistake_at_once_by_file_and_line(tutorial, command, tmp_path):
    folder, edit = tutorial
    planted = [
        ("scenario.toml", "stacking = 2", "stakcing = 2", "Did you mean 'stacking'"),
        ("scenario.toml", "leave = 1", "laeve = 1", "Did you mean 'leave'"),
        ("scenario.toml", "length = 16", "length = -3", "supply.length is -3"),
        ("scenario.toml", "Norwell = 3", "Norwel = 3", "Did you mean 'norwell'"),
        ("scenario.toml", '"5..6"', '"5..7"', "1d6 cannot roll"),
        ("units.csv", ",0105,", ",0199,", "off the map"),
        ("units.csv", "Town Guard,blue,infantry,1", "Town Guard,blue,infantry,3", "overstacked"),
        ("units.csv", "Hussars,red", "Hussars,rde", "Did you mean 'red'"),
        ("units.csv", "Foot,blue,infantry,4,3", "Foot,blue,infantry,4,three", "attack is 'three'"),
        ("units.csv", ",1406,", ",0610,", "may not stand"),
        ("map.txt", "03  . . . . h", "03  . . . . x", "'x' is unknown"),
        ("map.txt", "0706/0805", "0706/0905", "do not touch"),
    ]
    for name, old, new, _ in planted:
        edit(name, old, new)
    status, text, _ = command("check", folder, "--out", tmp_path, "--format", "json")
    found = {(each["file"], each["line"]): each["message"] for each in json.loads(text)["findings"]}
    assert (status, len(json.loads(text)["findings"])) == (1, len(planted))
    for name, _, new, words in planted:
        assert words in found[name, line_of(folder / name, new)]
    assert "<svg" in (tmp_path / "set-up.html").read_text("utf-8")
    with pytest.raises(InputError, match="There are 11 more"):
        wargame_stats.balance(folder)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (["river.cost=prohibited", "road.cost=prohibited"], "no unit of Red can reach 0805"),
        (["turns=1"], "no unit of Red can reach 1306 in 1 turn"),
        (["levels.4.least=99"], "Red triumph cannot be attained"),
        (["handicap=30"], "Blue triumph cannot be attained"),
        (["sides.red.sudden_death.kills=40"], "needs 40"),
        (["terrain.town.defense=0"], "defends with nothing"),
        (["units.Relief.turn=9"], "arrives after the last turn"),
    ],
)
def test_check_doubts_what_cannot_be_meant(changes, words):
    found = check_scenario("tutorial", changes)
    assert set(found["kind"]) == {"doubt"}
    assert found["message"].str.contains(words).any()


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("scenario.toml", '"combat.csv" ', '"../combat.csv" ', "table is '../combat.csv'"),
        ("scenario.toml", "[sides.blue]", "[sides.draw]", "means something else"),
        ("scenario.toml", "turns = 8", "turns = 100", "turns is 100"),
        ("scenario.toml", "defense = 2,", "defense = 1.37,", "halves, thirds"),
        ("scenario.toml", "{ infantry = 2, cavalry = 3 }", "{ infantry = 2, cavlary = 3 }", "cavalry"),
        ("scenario.toml", "{ cavalry = 0.5, others = 1 }", "{ cavlary = 0.5, others = 1 }", "Did you mean 'cavalry'"),
        ("scenario.toml", '"Blue triumph", winner = "blue"', '"Blue triumph", winner = "red"', "blue's first"),
        ("scenario.toml", '"Blue triumph"', '"=1+1"', "formula"),
        ("scenario.toml", '"river.cost"', '"river.cots"', "Did you mean 'river.cost'"),
        ("units.csv", "Line,red,infantry,7", "Line,red,infantry,2000", "limit of 2,000 units"),
        ("units.csv", "0,,Camp,a count", "0,,East Bank,a count", "the enemy sets up there too"),
        ("units.csv", "2,5,4..6", "2,3,4..6", "outside its range"),
        ("combat.csv", "D2,D2,D2", "D2,D2,A2", "6:1"),
        ("combat.csv", "4,AR,NE", "4,AR,EN", "cell C5"),
        ("combat.toml", "EX = {", "XX = {", "does not say what EX means"),
    ],
)
def test_a_mistake_is_named(tutorial, name, old, new, words):
    folder, edit = tutorial
    edit(name, old, new)
    assert any(words in message for message in check_scenario(folder)["message"])


def test_steps_share_a_units_strength_unless_they_are_listed(duel):
    (duel / "units.csv").write_text(
        "name,side,attack,defense,move,steps,reduced_attack,place\nA,red,5,7,0,3,,0101\nB,blue,6,,0,,4 1,0201\n"
    )
    units = load_scenario(duel).start.field.units
    assert np.array([units["attacks"], units["defenses"]])[..., :3].tolist() == [
        [[5, 4, 2], [6, 4, 1]],
        [[7, 5, 3], [6, 4, 1]],
    ]


def test_new_overwrites_nothing(tutorial, command):
    assert command("new", tutorial[0])[::2] == (
        2,
        f"Error: {tutorial[0]}: is not empty. Choose a new or empty folder.\n",
    )


def test_a_designers_text_stays_text(tutorial, tmp_path):
    folder, edit = tutorial
    planted = "</script><img src=x> $x^$"
    edit("scenario.toml", "[sides.red]", f'[sides.red]\nname = "{planted}"')
    edit("scenario.toml", "Millbrook Crossing", planted)
    edit("units.csv", "Guards", planted)
    run = wargame_stats.balance(folder, 200, seed=1, jobs=1, out=tmp_path / "run")
    check_scenario(folder, out=tmp_path / "map.html")
    swept = wargame_stats.sweep(folder, {"units.#1.attack": "5..6"}, 30, seed=1, jobs=1)
    for page in (
        tmp_path / "map.html",
        run.folder / "report.html",
        wargame_stats.replay(run, 0),
        wargame_stats.write_study(swept, tmp_path),
    ):
        assert "<img src=x" not in page.read_text("utf-8") and "&lt;img src=x" in page.read_text("utf-8")


def test_a_table_that_lacks_a_roll_is_not_read_on_its_side(duel):
    rows = "2d6,-2 or less,-1,0,+1,+2/+3,+4 or more", "2-4,A,A,A,N,N,D", "5-6,A,A,N,N,D,D", "8-12,N,N,D,D,D,D"
    (duel / "combat.csv").write_text("\n".join(rows))
    assert "the roll 7 has no result" in check_scenario(duel, "legend.dice=2d6")["message"][0]
