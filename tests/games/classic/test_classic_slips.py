"""A slip in any key of the further mechanisms is told by its file, its line and its cause."""

import re

import pytest

from tests.games.classic.makers import written
from tests.games.classic.slips import FILES, SETTINGS, UNITS
from wargame_stats import check_scenario

LINES = SETTINGS.split("\n")
FREE_TEXT = {"format", "game", "title", "omitted", "letter", "name"}
KEYS = {
    f"{number}-{line.split()[0]}": (number, *line.split(" = ", 1))
    for number, line in enumerate(LINES, 1)
    if " = " in line and line.split()[0] not in FREE_TEXT
}
HEADER, *ROWS = UNITS.splitlines()
COLUMNS = HEADER.split(",")


def told(folder, **files):
    found = check_scenario(written(folder, FILES | {name.replace("_", "."): text for name, text in files.items()}))
    return [(row.file, row.line, row.message) for row in found.itertuples() if row.kind == "mistake"]


def assert_told(found, file, number, *words):
    there = [message for *place, message in found if place == [file, number]]
    assert any(all(word in message for word in (f"{file}, line {number}", *words)) for message in there), found


def with_line(number, line):
    return "\n".join([*LINES[: number - 1], line, *LINES[number:]])


def test_the_scenario_is_clean_without_a_slip(tmp_path):
    assert check_scenario(written(tmp_path, FILES))["message"].tolist() == []


@pytest.mark.parametrize(("number", "key", "value"), KEYS.values(), ids=KEYS)
def test_a_wrong_value(number, key, value, tmp_path):
    wrong = re.sub(r'"[^"]*"', '"zzz"', value, count=1) if '"' in value else '"zzz"'
    assert_told(
        told(tmp_path, scenario_toml=with_line(number, f"{key} = {wrong}")), "scenario.toml", number, key, "zzz"
    )


FIRST_OF_EACH_TABLE = {name: each for name, each in KEYS.items() if LINES[each[0] - 2].startswith("[")}


@pytest.mark.parametrize(("number", "key", "value"), FIRST_OF_EACH_TABLE.values(), ids=FIRST_OF_EACH_TABLE)
def test_a_misspelt_key(number, key, value, tmp_path):
    found = told(tmp_path, scenario_toml=with_line(number, f"{key}x = {value}"))
    assert_told(found, "scenario.toml", number, f"'{key}x' is unknown")


@pytest.mark.parametrize("column", COLUMNS[COLUMNS.index("range") : COLUMNS.index("untried")])
def test_a_wrong_cell(column, tmp_path):
    cells = ROWS[-1].split(",")
    cells[COLUMNS.index(column)] = "zzz"
    found = told(tmp_path, units_csv="\n".join([HEADER, *ROWS[:-1], ",".join(cells)]))
    assert_told(found, "units.csv", len(ROWS) + 1, column, "zzz")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('when = "fallen >= 4"', 'when = "fallen"', "is no test"),
        ('when = "fallen >= 4"', 'when = "(fallen >= 4"', "a bracket is not closed"),
        ('when = "fallen >= 4"', 'when = "fallen >= 4 and"', "a name is missing"),
        ('when = "fallen >= 4"', 'when = "falen >= 4"', "Did you mean"),
        ('when = "fallen >= 4"', 'when = "shaken"', "does not stand above it"),
        ('near = "foot"', 'near = "red, foot"', "could mean either"),
        ('rolls = "1..2"', 'rolls = "6..7"', "1d6 cannot roll"),
        ('rolls = "1..2"', 'rolls = ""', "names no roll"),
        ('formations = ["first", "blue"]', 'formations = ["all"]', "both sides"),
        ('units = "wagon"', 'units = ""', "Name some units"),
        ("objectives = { towns = 2 }", "objectives = { town = 2 }", "Did you mean"),
        ("losses = { fallen = 0.5 }", "losses = 0.5", "Give a table"),
        ("losses = { fallen = 0.5 }", "losses = { dead = 0.5 }", "'dead' is unknown"),
        ('wear = "1/4"', "wear = 0.1", "halves, thirds, quarters"),
        ("most_hexes = 3", "most_hexes = 0", "greater than or equal to 1"),
    ],
)
def test_a_likely_slip(right, wrong, cause, tmp_path):
    number = LINES.index(right) + 1
    assert_told(told(tmp_path, scenario_toml=with_line(number, wrong)), "scenario.toml", number, cause)


def test_a_gain_cannot_wait_for_an_event(tmp_path):
    settings = SETTINGS.replace('points = 1, when = "shaken"', 'points = 1, when = "sky.clear"')
    (message,) = check_scenario(written(tmp_path, FILES | {"scenario.toml": settings}))["message"]
    assert "before the events are rolled" in message
