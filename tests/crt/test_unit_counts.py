"""A bare total does not say how many units it holds, and no figure may pretend that it does."""

import io
import json
from fractions import Fraction
from itertools import product

import pandas as pd
import pytest

from tests.browser import evaluate, needs_browser
from tests.tables import CLASSIC, CLASSIC_RESULTS, STEPS, STEPS_LEGEND
from wargame_stats import InputError, check, compare_tables, odds, odds_card, odds_csv, odds_heat_map, odds_table
from wargame_stats.api.subjects import subject_of
from wargame_stats.crt.unit_counts import undetermined

HALF = Fraction(1, 2)
FOREST = {"terrain": "forest", "artillery": 3}
"""At 3:1 with these, half the rolls are an exchange, and in the others the defender loses a unit."""
OLD_EXCHANGE = CLASSIC_RESULTS.replace(
    "attacker_loses = 1, defender_loses = 1", 'attacker_loses = "match", defender_loses = "all"'
)


def labelled(cases):
    return {str(case): value for case, value in cases.items()}


def test_a_figure_that_depends_on_the_units_is_given_for_each_case():
    found = odds("seven-days", 26, 7, **FOREST)
    assert found.expected == {"attacker_losses": HALF, "defender_losses": 1, "retreats": 0}
    assert labelled(found.by_units["clears_hex"]) == {"1 defending": 1, "2+ defending": 0}
    assert labelled(found.by_units["takes_hex"]) == {"1 on 1": HALF, "1 on 2+": 0, "2+ on 1": 1, "2+ on 2+": 0}
    assert found.aftermath is None
    with pytest.raises(KeyError, match="by_units has each case"):
        found.expected["takes_hex"]


def test_the_command_shows_no_guess(command):
    words = ["odds", "seven-days", 26, 7, "--terrain", "forest", "--artillery", 3]
    assert ["2+", "attacking", "100%", "0%"] in [line.split() for line in command(*words)[1].splitlines()]
    answer = json.loads(command(*words, "--format", "json")[1])
    assert not {"clears_hex", "takes_hex"} & set(answer)
    assert answer["by_units"]["clears_hex"][1] == {"defending_units": 2, "defending_or_more": True, "value": "0"}


@pytest.mark.parametrize(
    ("attack", "defense", "options"),
    [
        ("10+9+7", "1x7", {}),
        ([10, 9, 7], [7], {}),
        (26, 7, {"attacking_units": 3, "defending_units": 1}),
        (26, "1x7", {"hexes": 2, "drm": -1}),
    ],
)
def test_each_way_of_stating_the_units(attack, defense, options):
    drm = 2 - sum(odds("seven-days", attack, defense, **FOREST, **options).modifiers.values())
    found = odds("seven-days", attack, defense, **FOREST, **options | {"drm": options.get("drm", 0) + drm})
    assert (found.expected["takes_hex"], found.by_units) == (1, {})


def test_a_legend_that_gives_a_stack_has_stated_it(saved):
    # At 3:1: EX, EX, DR, DR, DE, DE.
    assert odds(saved(CLASSIC, "stack = 1\n" + CLASSIC_RESULTS), 3, 1).expected["clears_hex"] == 1
    assert odds(saved(CLASSIC, "stack = 2\n" + CLASSIC_RESULTS), 3, 1).expected["clears_hex"] == Fraction(2, 3)
    assert "clears_hex" not in odds(saved(CLASSIC, CLASSIC_RESULTS), 3, 1).expected


@pytest.mark.parametrize(
    ("table", "legend"),
    [
        (CLASSIC, CLASSIC_RESULTS),
        (STEPS, STEPS_LEGEND),
        (CLASSIC, OLD_EXCHANGE),
        (CLASSIC, 'losses = "factors"\n' + OLD_EXCHANGE),
    ],
    ids=["units", "steps", "match", "factors"],
)
@pytest.mark.parametrize("attack", [13, 24, 36])
def test_every_figure_holds_for_every_number_that_it_is_given_for(saved, table, legend, attack):
    path = saved(table, legend)
    found = odds(path, attack, 12)
    assert len({*found.expected, *found.by_units}) == 5
    for counts in product((1, 2, 3, 5, 6, 12), repeat=2):
        stated = odds(path, attack, 12, attacking_units=counts[0], defending_units=counts[1]).expected
        assert found.expected.items() <= stated.items()
        for name, cases in found.by_units.items():
            for case, value in cases.items():
                if all(case[i] in (None, n) or (case.or_more[i] and n > case[i]) for i, n in enumerate(counts)):
                    assert stated[name] == value


def test_an_exchange_at_nearly_even_odds_spares_only_a_large_stack(saved):
    path = saved("Die,1:1,2:1\n1-3,EX,EX\n4-6,EX,EX", OLD_EXCHANGE)
    assert "takes_hex" not in odds(path, 13, 12).expected  # 13 units of 1 lose 12; 12 units lose all
    assert odds(path, 12, 12).expected["takes_hex"] == 0


def test_a_column_gives_no_loss_that_depends_on_the_strengths(saved):
    found = odds(saved(CLASSIC, 'losses = "factors"\n' + OLD_EXCHANGE), "3:1")
    assert found.expected == {"retreats": Fraction(1, 3), "clears_hex": 1}
    assert not {"attacker_losses", "defender_losses"} & set(found.by_units)


def test_what_is_undetermined_can_be_asked_for():
    conditions = subject_of("seven-days").conditions(FOREST)
    sides = conditions.force(0, "10+9+7", "attack"), conditions.force(1, 7, "defense")
    results = odds("seven-days", 26, 7, **FOREST).results
    assert undetermined(conditions, results, [sides]) == {"clears_hex", "takes_hex"}


def test_a_total_across_a_river_is_refused_where_its_units_decide_the_column():
    with pytest.raises(InputError, match="the column depends on the units"):
        odds("seven-days", 26, 7, river=True)  # 13 as one unit, but 9 + 9 + 8 make 14
    assert odds("seven-days", "9+9+8", 7, river=True).column == "2:1"
    assert odds("seven-days", "1x26", 7, river=True).column == odds("seven-days", 16, 7, river=True).column == "1:1"


def test_a_table_keeps_what_is_determined_and_adds_the_cases(saved):
    table = odds_table(saved(CLASSIC, CLASSIC_RESULTS), [0, 5], exact=True).set_index(["column", "drm"])
    row = table.loc["3:1", 0]
    assert pd.isna(row["clears_hex"])
    assert (row["1 defending: clears_hex"], row["2+ defending: clears_hex"]) == (1, Fraction(2, 3))
    assert table.loc[("3:1", 5), "clears_hex"] == 1  # every roll is DE
    read = pd.read_csv(io.StringIO(odds_csv(odds_table("seven-days", [0])))).set_index("column")
    assert read.loc["5 to 1", ["1 on 1: takes_hex", "2+ on 1: takes_hex"]].tolist() == [0.5, 1]


def test_cards_and_heat_maps_give_each_case():
    card = odds_card("seven-days", "md").decode()
    assert "| Hex taken, 2+ on 1 |" in card
    assert "| Hex taken |" not in card
    assert "| Hex taken |" in odds_card("seven-days", "md", attacking_units=3, defending_units=1).decode()
    picture = odds_heat_map(odds_table("seven-days", [0, 1]), kind="svg").decode()
    assert "Units: 1 defending" in picture
    assert "Units: 2+ defending" in picture


@needs_browser
def test_the_calculator_follows_the_units_typed(tmp_path):
    script = """return [["26", "7", ""], ["10+9+7", "1x7", ""], ["1x26", "1x7", ""],
        ["26", "7", "1"], ["20x1+6", "4,3", ""]]
      .map(([attack, defense, defending]) => {
        Object.entries({ attack, defense, defending, drm: "+2" }).forEach(([id, value]) => (field(id).value = value));
        show();
        return Object.fromEntries([...field("figures").rows].map(row => [0, 1].map(i => row.cells[i].textContent)));
      });"""
    shown = evaluate(odds_card("seven-days").decode(), script, tmp_path)
    assert [each.get("Hex taken") for each in shown] == [None, "100%", "50.0%", None, "0%"]
    assert [each.get("Hex cleared") for each in shown] == [None, "100%", "100%", "100%", "0%"]
    assert {each["Attacker loses"] for each in shown} == {"0.50"}


def test_a_review_and_a_comparison_name_their_case_and_give_the_others(saved, command):
    path = saved(CLASSIC, 'targets = ["3:1 takes the hex 60-70%"]\n' + CLASSIC_RESULTS)
    review = check(path)
    assert "2 attacking steps on 2" in review.case
    assert review.by_units.set_index("column").loc["3:1"].tolist() == [
        Fraction(2, 3),
        Fraction(2, 3),
        1,
        Fraction(2, 3),
    ]
    assert review.targets[0].shown == "66.7% (66.7% to 100% with other numbers of steps)"
    assert check(path, attacking_units=2, defending_units=1).by_units.empty
    both = compare_tables(path, "seven-days").table.set_index("at")
    assert both.loc["3:1", "2+ on 1: takes_hex_a"] == both.loc["5:1", "2+ on 1: takes_hex_b"] == 1
    assert "B: These figures are for 2 attacking units on 2" in command("compare", path, "seven-days")[1]


@pytest.mark.parametrize(("game", "sides"), [("frankfurt", (15, 7)), ("leningrad", (15, 7)), ("air-armor", (33, 5))])
def test_a_bare_total_has_no_guessed_steps_in_an_attack_of_several_rolls(game, sides):
    found = odds(game, *sides, crt="stand-in")
    assert "clears_hex" not in {*found.expected, *found.as_json()}
    for case, value in list(found.by_units["clears_hex"].items())[:3]:
        stated = odds(game, sides[0], f"{sides[1]} steps={case.defending}", crt="stand-in")
        assert stated.expected["clears_hex"] == value


@pytest.mark.parametrize("game", ["frankfurt", "leningrad"])
def test_nor_has_the_table_of_such_a_game(game):
    assert "1 defending: clears_hex" in odds_table(game, [0], crt="stand-in")
    assert odds_table(game, [0], crt="stand-in", steps=2)["clears_hex"].notna().all()
