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


DOUBTS = {
    "no unit is 'foot and wagon'. For units of either kind, write 'or'": ('near = "foot"', 'near = "foot and wagon"'),
    "phases.2.units: no unit is 'red and blue'": ('units = "foot"\nalong', 'units = "red and blue"\nalong'),
    "effects.march.units: no unit is 'not all'": ('units = "red"\nwhen', 'units = "not all"\nwhen'),
    "phases.2.units: chooses no unit of Red": ('units = "foot"\nalong', 'units = "infantry"\nalong'),
    "effects.fight.against: chooses no unit of Red": (
        'against = "blue"\nwith = "foot"',
        'units = "blue"\nagainst = "blue"',
    ),
    "effects.fight.with: chooses no unit of Red": ('with = "foot"', 'units = "red"\nwith = "Guard"'),
    "pools.depot.rebuilds: chooses no unit of Red": ('rebuilds = "foot"', 'rebuilds = "Guard"'),
    "lines.own.from_units: chooses no unit of Red": ('from_units = "wagon"', 'from_units = "Guard"'),
    "pools.depot: its points do nothing": ('rebuilds = "foot"\n', ""),
    "only the other side attacks. Give Blue a phase of combat": (
        'phases = [{ do = "move" }, { do = "combat" }]',
        'phases = [{ do = "move" }]\n[[phases]]\ndo = "combat"\nside = "red"',
    ),
    "always holds for Guard, whom no leader": ("[effects.stand]", "[effects.stand]\ncommanded = false"),
    "'fallen >= 40' can never hold, since fallen is at most 4": ("fallen >= 4", "fallen >= 40"),
    "'fallen > 4' can never hold": ("fallen >= 4", "fallen > 4"),
    "'9 <= turn' can never hold, since turn is at most 8": ("fallen >= 4", "9 <= turn"),
    "tallies.fallen: its units have no way off the map": ('count = "lost"', 'count = "exited"'),
}


@pytest.mark.parametrize("cause", DOUBTS)
def test_a_setting_that_misses_its_units_earns_a_warning(cause, tmp_path):
    assert DOUBTS[cause][0] in SETTINGS
    found = check_scenario(written(tmp_path, FILES | {"scenario.toml": SETTINGS.replace(*DOUBTS[cause], 1)}))
    assert [(row.kind, cause in row.message, row.line > 0) for row in found.itertuples()] == [("doubt", True, True)]


def test_a_choice_that_a_count_of_0_empties_earns_no_warning(tmp_path):
    folder = written(tmp_path, FILES | {"scenario.toml": SETTINGS.replace('near = "foot"', 'near = "red and wagon"')})
    assert not check_scenario(folder, "units.Wagon.count=0")["message"].str.contains("no unit is").any()


def test_a_leader_of_nobody_earns_a_warning(tmp_path):
    units = UNITS.replace("Everyman,red,foot,first", "Everyman,red,foot,1st")
    (row,) = check_scenario(written(tmp_path, FILES | {"units.csv": units})).itertuples()
    assert (row.kind, row.file, row.line) == ("doubt", "units.csv", 5) and "formation '1st'" in row.message


def test_an_untried_unit_with_no_fellow_earns_a_warning(tmp_path):
    found = check_scenario(written(tmp_path, FILES | {"units.csv": UNITS.replace("green", "gren", 1)}))
    assert [(row.kind, row.file, row.line) for row in found.itertuples()] == [("doubt", "units.csv", n) for n in (2, 5)]
    assert "untried as 'gren'" in found["message"][0]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ('return_fire = "at-onse"', "Did you mean"),
        ("return_fire = { drm = 0.5 }", "Give a whole number"),
        ('return_fire = { table = "other.csv" }', "fire on one table"),
        ("situations.overrun = { shifts = 1 }", "'shifts' is unknown"),
        ('situations.bombardment = { defending_drm = "one" }', "Give a whole number"),
        ("stack = 0", "Give a whole number"),
    ],
)
def test_a_slip_in_the_legend(wrong, cause, tmp_path):
    first, second, *rest = FILES["combat.toml"].split("\n")
    assert_told(told(tmp_path, combat_toml="\n".join([first, second, wrong, *rest])), "combat.toml", 3, cause)
