"""Questions as players type them, and legends with settings that do nothing."""

import json
from fractions import Fraction

import pytest

from tests.browser import evaluate, needs_browser
from tests.tables import CLASSIC, CLASSIC_RESULTS, SHOTS, TWO_STUNS_KILL
from wargame_stats import InputError, check, engage, odds, odds_card
from wargame_stats.games import load_scenario

BOTH_WAYS = "Die,1-4,1-3,1-2,1-1,2-1,3-1\n1-3,a,b,c,d,e,f\n4-6,b,c,d,e,f,g\n"
DIFFERENTIAL = "Die,-3 or less,-2 to -1,0,+1/+2,3+\n1-3,a,b,c,d,e\n4-6,b,c,d,e,f\n"


def dropped(attack, defense):
    return f"{min(attack // defense, 3)}-1" if attack >= defense else f"1-{min(defense // attack, 4)}"


def test_a_game_that_drops_the_fraction_both_ways(saved):
    path = saved(BOTH_WAYS, 'rounding = "drop-fraction"')
    assert [odds(path, *pair).column for pair in ((4, 15), (2, 3), (16, 9))] == ["1-3", "1-1", "1-1"]
    assert all(odds(path, a, d).column == dropped(a, d) for a in range(1, 13) for d in range(1, 13))
    assert (odds(path, 4, 15).needed, odds(path, 5, 15).needed, odds(path, 5, 15).wasted) == (2, 1, 1)


def test_a_scenario_drops_the_fraction_too(tutorial):
    folder, edit = tutorial
    edit("combat.toml", 'dice = "1d6"', 'dice = "1d6"\nrounding = "drop-fraction"')
    rungs = load_scenario(folder).start.rules.chart.rungs[0]
    reached = [
        sum(attack * bottom - top * defense >= 1 - inclusive for top, bottom, inclusive in rungs)
        for attack, defense in ((2, 6), (2, 5), (2, 4), (2, 3), (16, 9), (18, 9))
    ]
    assert reached == [0, 1, 1, 2, 2, 3]  # no attack, 1:2 twice, 1:1 twice, 2:1


@pytest.mark.parametrize(
    ("table", "label", "options", "strengths"),
    [
        ("seven-days", "3:1", {}, (3, 1)),
        ("seven-days", "3 to 1", {"terrain": "city", "shift": 1}, (3, 1)),
        ("seven-days", "7:2", {}, (7, 2)),
        ("seven-days", "<1:3", {}, (1, 4)),
        ("seven-days", "20:1", {"shift": -8}, (20, 1)),
        ("central-front", "3:1", {"terrain": "rough"}, (3, 1)),
        ("central-front", "5-1", {"terrain": "city", "shift": 1}, (5, 1)),
        (BOTH_WAYS, "1-3", {}, (1, 3)),
        (BOTH_WAYS, "1:2", {"drm": 1}, (1, 2)),
        (DIFFERENTIAL, "-1", {}, (4, 5)),
        (DIFFERENTIAL, "-3 or less", {}, (1, 5)),
        (DIFFERENTIAL, "0", {}, (5, 5)),
        (DIFFERENTIAL, "+1/+2", {"shift": 1}, (6, 5)),
        ("Die,50%,100%,200%\n1-3,a,b,c\n4-6,b,c,d", "150%", {}, (3, 2)),
        ("Die,1-2,3-5,6+\n1-3,a,b,c\n4-6,b,c,d", "3-5", {}, (4,)),
        ("Die,1-2,3-5,6+\n1-3,a,b,c\n4-6,b,c,d", "6+", {}, (7,)),
    ],
)
def test_a_column_stands_for_the_strengths(saved, command, table, label, options, strengths):
    table = saved(table) if "\n" in table else table
    flags = [f"--{name}={value}" for name, value in options.items()]
    answer, wanted = (
        json.loads(command("odds", table, label, *flags, "--format=json")[1]),
        odds(table, *strengths, **options),
    )
    assert (answer["column"], answer["results"], answer["attack"]) == (wanted.column, wanted.as_json()["results"], None)


@pytest.mark.parametrize("attack", ["6", "6/3", "6+4"])
def test_a_forgotten_defense_is_no_column(saved, attack):
    with pytest.raises(InputError, match="defense: is missing"):
        odds(saved(BOTH_WAYS), attack)


@pytest.mark.parametrize(
    ("attack", "defense", "totals"),
    [
        ("6,6,4", "4,3", (16, 7)),
        ("6,6,4", "4,5", (16, 9)),
        ("10,10", "4,3", (20, 7)),
        ("6, 5", "2", (11, 2)),
        ("6/3,5/2", "4,5", (11, 9)),
    ],
)
def test_commas_list_units(saved, attack, defense, totals):
    found = odds(saved(BOTH_WAYS), attack, defense)
    assert (found.attack, found.defense) == totals


@pytest.mark.parametrize(
    ("attack", "defense"), [("4,5", "3"), ("6,6", "1,5"), ("0,3", "1"), ("1,000", "300"), ("3,3+2", "1"), ("2,25", "1")]
)
def test_a_comma_that_could_be_a_decimal_is_asked_about(saved, attack, defense):
    with pytest.raises(InputError, match="a decimal or a list"):
        odds(saved(BOTH_WAYS), attack, defense)


def test_a_scenario_stands_for_its_table_with_its_terrain(tutorial, command):
    folder, _ = tutorial

    def column(*words):
        return json.loads(command("odds", folder, *words, "--format", "json")[1])["column"]

    # A town doubles the defense and halves cavalry. Woods and a river are each a shift to the left.
    assert column(12, 3) == "4:1"
    assert column(12, 3, "--terrain", "town") == "2:1"
    assert column(12, 3, "--terrain", "town", "--mobility", "cavalry") == "1:1"
    assert column("--river", 12, 3, "--terrain", "woods") == "2:1"
    assert engage(folder, "6,6", "3", 1, terrain="town").taken == Fraction(2, 3)  # EX, DR, DR and D1 at 2:1
    for words in (["table"], ["plan", "--attackers", "6,6", "--target", "3 terrain=town"]):
        assert command(words[0], folder, *words[1:])[0] == 0
    assert command("table", folder, "--out", folder / "combat.csv", "--overwrite")[0] == 2
    assert command("odds", "hamburg", "3:1", "--armor")[1] == command("odds", "seven-days", "3:1", "--armor")[1] != ""


def test_a_scenario_rounds_each_unit(tutorial):
    folder, edit = tutorial
    edit("scenario.toml", "[combat]", '[combat]\nfractions = "down"')
    assert odds(folder, "5+5+3", 1, terrain="town", mobility="cavalry").attack == 5
    with pytest.raises(InputError, match="the column depends on the units"):
        odds(folder, 13, 1, terrain="town", mobility="cavalry")


@needs_browser
def test_the_calculator_of_a_scenario_multiplies(tutorial, tmp_path):
    script = """return ["clear", "woods", "town, attacked by others", "town, attacked by cavalry"].map(terrain => {
        Object.entries({ attack: "6+6", defense: "3", terrain }).forEach(([id, value]) => (field(id).value = value));
        return answer()[0];
      });"""
    columns = evaluate(odds_card(tutorial[0]).decode(), script, tmp_path)
    assert columns == ["Column 4:1", "Column 3:1", "Column 2:1", "Column 1:1"]


@pytest.mark.parametrize(
    ("table", "legend", "message"),
    [
        (CLASSIC, CLASSIC_RESULTS + "[states.shaken]\nattack = 0.5", "states.shaken can never apply"),
        (CLASSIC, CLASSIC_RESULTS + "AE = {}", "result AE can never apply"),
        (CLASSIC, CLASSIC_RESULTS + 'AE = {}\n[situations.fort]\nconvert = { AE = "NE" }', "fort.convert can never"),
        ("Die,1:1,2:1+\n1-3,a,b\n4-6,b,c", 'above = { result = "c" }', "above can never apply"),
        ("Die,-1 or less,0,+1\n1-3,a,b,c\n4-6,b,c,d", 'below = "no-attack"', "below can never apply"),
        (CLASSIC, "shifts_leave = true", "shifts_leave can never apply"),
        (CLASSIC, "drm_limit = 0\n[situations.fort]\ndrm = 1", "fort.drm can never apply"),
        (CLASSIC, "[situations.fort]\ndefending_shift = 1", "defenders do not fire back"),
        (CLASSIC + "7,DE,DE,DE\n8,DE,DE,DE", 'dice = "1d6"\ndrm_limit = 1', "never the row 8"),
    ],
)
def test_check_finds_a_setting_that_can_never_apply(saved, table, legend, message):
    found = [each.message for each in check(saved(table, legend)).findings if each.kind == "unused-setting"]
    assert message in " ".join(found)


def test_what_only_an_edge_a_conversion_or_a_state_gives_is_used(saved):
    legend = TWO_STUNS_KILL.replace('again = "kill"', 'again = "rout"').replace(
        "miss = {}", "miss = {}\nrout = {}\npin = {}"
    )
    path = saved(SHOTS, legend + '[situations.fort]\nconvert = { stun = "pin" }')
    for table in (path, "seven-days", "central-front"):
        assert [each.message for each in check(table).findings if each.kind == "unused-setting"] == []
