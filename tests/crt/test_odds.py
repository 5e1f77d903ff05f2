from fractions import Fraction

import pytest

from tests.tables import CLASSIC, CLASSIC_RESULTS, SHOTS, STEPS, STEPS_LEGEND, TWO_STUNS_KILL
from wargame_stats import InputError, chances, odds

DIFFERENTIAL = "Die,-3 or less,-2 to -1,0,+1/+2,3+\n1-3,a,b,c,d,e\n4-6,b,c,d,e,f\n"
RATIOS = "Die,1:3,1:2,2:3,1:1,3:2,3:1\n1-3,a,b,c,d,e,f\n4-6,b,c,d,e,f,g\n"


def test_both_ends_of_every_differential(saved):
    found = [odds(saved(DIFFERENTIAL), attack, 5).column for attack in range(10)]
    assert found == [*["-3 or less"] * 3, *["-2 to -1"] * 2, "0", "+1/+2", "+1/+2", "3+", "3+"]
    assert odds(saved(DIFFERENTIAL), 4.5, 5).column == "-2 to -1"


def test_both_ends_of_every_ratio(saved):
    path, labels = saved(RATIOS), ["1:3", "1:2", "2:3", "1:1", "3:2", "3:1"]
    for below, label, least in zip(labels, labels[1:], [300, 400, 600, 900, 1800], strict=False):
        assert (odds(path, least - 1, 600).column, odds(path, least, 600).column) == (below, label)
        assert (odds(path, least - 1, 600).needed, odds(path, least + 7, 600).wasted) == (1, 7)
    assert odds(path, 3.3, 1.1).column == "3:1"
    with pytest.raises(InputError, match="a decimal or a list"):
        odds(path, "6,5", 4)


@pytest.mark.parametrize(
    ("rounding", "columns"),
    [
        ("defender", ["1:2", "1:1", "1:1", "2:1", "2:1", "1:3"]),
        ("attacker", ["1:1", "2:1", "2:1", "4:1", "4:1", "1:2"]),
        ("nearest", ["1:1", "1:1", "2:1", "4:1", "4:1", "1:3"]),
        ("nearest-whole", ["1:1", "1:1", "2:1", "2:1", "4:1", "1:3"]),
    ],
)
def test_rounding(saved, rounding, columns):
    path = saved("Die,1:3,1:2,1:1,2:1,4:1\n1-3,a,b,c,d,e\n4-6,b,c,d,e,f\n", f'rounding = "{rounding}"')
    assert [odds(path, attack, 10).column for attack in (7, 14, 15, 30, 35, 4)] == columns
    assert odds(path, 20, 10).column == "2:1"


def test_odds_says_when_it_relied_on_a_default(saved):
    def notes(attack, **options):
        return " ".join(odds(saved(CLASSIC), attack, 2, dice="1d6", **options).notes)

    assert "default" not in notes(4)
    assert "rounded for the defender by default" in notes(5)
    assert "end column by default" in notes(1)
    assert "end column by default" in notes(8)
    assert "stops at the end column" in notes(4, shift=2)
    assert "end row" in notes(4, drm=1)
    assert "Losses need a legend" in notes(4)
    assert "default" not in " ".join(odds(saved(CLASSIC, 'rounding = "defender"\nabove = "end-column"'), 9, 2).notes)


def test_a_strict_end_takes_in_the_number_that_it_leaves_out(saved):
    path = saved("Die,1,2-3,>4\n<1,a,b,c\n2-5,b,c,d\n>6,c,d,e\n")
    found = odds(path, 4, dice="1d6")
    assert (found.column, found.results["e"]) == (">4", Fraction(1, 6))
    assert "'>4' is taken to include 4" in " ".join(found.notes)
    assert "'>6' is taken to include 6" in " ".join(found.notes)


def test_automatic_results(saved):
    path = saved(SHOTS, TWO_STUNS_KILL)
    assert [dict(odds(path, *pair).results) for pair in ((1, 3), (10, 2), (1, 0))] == [
        {"miss": 1},
        {"kill": 1},
        {"kill": 1},
    ]
    assert (odds(path, 9, 2).column, odds(path, 9, 2).needed, odds(path, 9, 2, shift=1).column) == ("4:1", 1, "4:1")
    assert odds(saved(SHOTS, "shifts_leave = true\n" + TWO_STUNS_KILL), 9, 2, shift=1).column == ">4:1"


def test_no_attack_and_a_modifier_beyond_the_edges(saved):
    path = saved(CLASSIC, 'below = "no-attack"\nabove = { drm = 1 }\ndrm_limit = 2')
    with pytest.raises(InputError, match="no attack is allowed"):
        odds(path, 1, 3, shift=2)
    assert odds(path, 1, 1, shift=-3).column == "1:1"
    assert odds(path, 8, 2).results == odds(path, 7, 2, drm=1).results != odds(path, 7, 2).results
    assert odds(path, 2, 2, drm=-5).results == odds(path, 2, 2, drm=-2).results


@pytest.mark.parametrize("pair", [(0, 0), (0, 3), (3, 0)])
def test_a_zero_has_no_ratio(saved, pair):
    with pytest.raises(InputError, match="is 0"):
        odds(saved(CLASSIC), *pair)


@pytest.mark.parametrize(("rows", "helps"), [("1-3,NE,NE\n4-6,NE,DE", 1), ("1-3,NE,DE\n4-6,NE,NE", -1)])
def test_a_modifier_is_added_to_the_roll_whichever_end_is_good(saved, rows, helps):
    path = saved("Die,1:1,2:1\n" + rows, "[situations.flank]\ndrm = 1\n[situations.fort]\nshift = -1")
    assert (
        odds(path, 2, 1, drm=1).results["DE"]
        == odds(path, 2, 1, situation=["flank"]).results["DE"]
        == Fraction(3 + helps, 6)
    )
    assert odds(path, 2, 1, terrain="fort").column == odds(path, 2, 1, shift=-1).column == "1:1"


def test_conversions(saved):
    path = saved(
        CLASSIC,
        CLASSIC_RESULTS + '[situations.town]\nconvert = { dr = "EX" }\n[situations.cut-off]\nconvert = { DR = "DE" }',
    )
    assert odds(path, 3, 1, situation="cut off").results["DE"] == Fraction(2, 3)
    assert odds(path, 3, 1, situation=["cut-off", "town"]).results["EX"] == Fraction(2, 3)


def test_mean_losses_count_every_casualty(saved):
    found = odds(saved(STEPS, STEPS_LEGEND), 8, 4, attacking_units=5, defending_units=5).expected
    assert [found[name] for name in ("attacker_losses", "defender_losses", "retreats")] == [
        Fraction(25, 18),
        Fraction(41, 18),
        Fraction(5, 12),
    ]


def test_an_exchange_costs_whole_units(saved):
    legend = 'losses = "factors"\n[results]\nEX = { attacker_loses = "match", defender_loses = "all" }'
    path = saved("Die,1:1,2:1\n1-3,EX,EX\n4-6,EX,EX", legend)
    assert odds(path, 7, 3, attacking_units=1).expected["attacker_losses"] == 7
    assert odds(path, "3+4", 3).expected["attacker_losses"] == 3


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ('dise = "1d6"', "'dise' is unknown. Did you mean 'dice'"),
        ("dice = 6", "dice is 6. Give text"),
        ("format = 2", "newer format"),
        ('rounding = "down"', "rounding: 'down' is unknown"),
        ('below = "never"', "below: 'never' is unknown"),
        ('above = { result = "DE", from = "2:1" }', "not past the last column"),
        ("[results]\nDE = { defender_lose = 1 }", r"results\.DE: 'defender_lose' is unknown"),
        ("[results]\nDE = { defender_loses = -1 }", "defender_loses is -1"),
        ('[results]\nDE = "dead"', "Give a table"),
        ('[results]\nDE = { defender_state = "shaken" }', r"Add \[states.shaken\]"),
        ('[situations.town]\nconvert = { DX = "EX" }', "'DX' is unknown"),
    ],
)
def test_a_broken_legend_is_named(saved, legend, message):
    with pytest.raises(InputError, match=f"table.toml.*{message}"):
        odds(saved(CLASSIC, legend), 2, 1)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: odds("seven-days", 8, 2, no_retreat="no"), "no_retreat .* Give True or False"),
        (lambda: odds("seven-days", 8, 2, artillery=[1, 2]), "artillery is an array"),
        (lambda: chances("seven-days", "heliborne-attrition", zone="no"), "zone .* Give True or False"),
    ],
)
def test_an_exact_question_takes_single_values_and_true_flags(ask, message):
    with pytest.raises(InputError, match=message):
        ask()
