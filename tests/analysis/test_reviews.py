import math
import tomllib
from fractions import Fraction

import pytest

from tests.tables import CLASSIC, CLASSIC_RESULTS, STEPS, STEPS_LEGEND
from wargame_stats import InputError, check, compare_tables, odds, write_review
from wargame_stats.crt.drafts import guess_all
from wargame_stats.crt.legend import ALL, MATCH


def found(review, kind):
    return [finding.cells for finding in review.findings if finding.kind == kind]


def test_a_sound_table_has_no_findings(saved):
    assert check(saved(CLASSIC, CLASSIC_RESULTS)).findings == []
    assert {finding.kind for finding in check("seven-days").findings} == {"dead-column"}  # DE on every roll from 11:1


@pytest.mark.parametrize("legend", [None, CLASSIC_RESULTS])
def test_a_planted_reversal_is_one_finding_with_its_cell_first(saved, legend):
    review = check(saved(CLASSIC.replace("5,EX,DR,DE", "5,EX,DR,AL"), legend))
    (cells,) = found(review, "reversal")
    assert (cells[0], set(cells)) == ((5, 3), {(5, 3), (4, 3), (5, 2)})
    assert review.findings[0].provisional == (legend is None)


def test_reversals_where_low_is_good_and_the_table_lies_on_its_side(saved):
    review = check(saved("Odds,1,2,3,4,5,6\n1:1,DE,DR,NE,AR,AE,AE\n2:1,DE,DE,DR,NE,AR,DR\n3:1,DE,DE,DE,DR,NE,AR\n"))
    assert [cells[0] for cells in found(review, "reversal")] == [(2, 6)]


def test_a_step_where_both_lose_more_is_no_reversal(saved):
    assert not found(check(saved("Die,1:1,2:1\n1-2,1/0,0/1\n3-4,0/1,1/2\n5-6,1/2,1/3\n")), "reversal")


def test_an_odd_cell_among_unknown_codes(saved):
    assert found(check(saved("Die,1:1,2:1\n1-2,Q,Z\n3-4,Q,Q\n5-6,Z,Z\n")), "odd-cell") == [((2, 2), (1, 2), (3, 2))]


def test_gaps_and_overlaps(saved):
    review = check(saved("Die,1-2,4-6,6-9\n1-2,a,b,c\n2-4,b,c,d\n6,c,d,e\n"), dice="1d6")
    messages = [finding.message for finding in review.findings]
    assert messages[:4] == [
        "Neither of the columns 1-2 and 4-6 holds 3.",
        "The columns 4-6 and 6-9 both hold 6.",
        "In every column, two entries hold the roll 2.",
        "In every column, no entry holds the roll 5.",
    ]


def test_dead_duplicate_and_weaker_columns_and_cliffs(saved):
    columns = [
        "NE NE NE NE NE NE",
        "NE NE NE NE NE DR",
        "NE NE NE NE NE DR",
        "AL NE NE NE NE DR",
        "NE DR DR DR DR DE",
        "DR DR DR DR DE DE",
    ]
    rows = [",".join(map(str, row)) for row in zip(range(1, 7), *map(str.split, columns), strict=True)]
    review = check(saved("\n".join(["Die,1:1,2:1,3:1,4:1,5:1,6:1", *rows]), CLASSIC_RESULTS))
    kinds = ("dead-column", "duplicate-column", "weaker-column", "cliff")
    assert [[cells[0][1] for cells in found(review, kind)] for kind in kinds] == [[1], [3], [4], [5]]


def test_codes_that_look_like_slips(saved):
    review = check(saved(CLASSIC.replace("6,DR", "6,dr").replace("1,AL", "1,")))
    assert (found(review, "similar-codes"), found(review, "blank-cell")) == ([((6, 1),)], [((1, 1),)])


def test_the_profile(saved):
    profile = check(saved(STEPS, STEPS_LEGEND)).profile.set_index("column")
    assert profile.loc["2:1", ["attacker_losses", "defender_losses", "retreats", "exchange_ratio"]].tolist() == [
        Fraction(25, 18),
        Fraction(41, 18),
        Fraction(5, 12),
        Fraction(41, 25),
    ]
    assert profile["attacker_losses_given_retreat"].tolist()[:2] == [None, Fraction(14, 15)]
    assert profile.loc["1:2", "attacker_spread"] == pytest.approx(math.sqrt(15 / 36 * 21 / 36))


def test_break_even(saved):
    """Attacker's and defender's mean losses: 29/12 and 31/36; 25/18 and 41/18; 7/12 and 47/18."""
    table = check(saved(STEPS, STEPS_LEGEND)).break_even.set_index("definition")["from"]
    assert table.to_dict() == {
        "success": "3:1",
        "equal-losses": "2:1",
        "equal-fractions": "2:1",
        "inverse-losses": "3:1",
    }


def test_on_the_seven_days_chart_a_shift_is_one_point_of_modifier():
    shifts = check("seven-days").shifts.head(12)
    assert set(shifts["like_drm"]) == {1}
    assert set(shifts["difference"]) == {0}
    assert shifts["shift_net_losses"].equals(shifts["drm_net_losses"])


def test_other_dice(saved):
    """2d6 spread over six rows puts 2 and 3 on the first, and 11 and 12 on the last."""
    table = check(saved(CLASSIC, CLASSIC_RESULTS)).dice.set_index(["dice", "column"])["retreats"]
    assert (table["1d6", "1:1"], table["2d6", "1:1"], table["1d10", "1:1"]) == (
        Fraction(1, 6),
        Fraction(1, 12),
        Fraction(1, 5),
    )


def test_targets_set_the_exit_status(saved, command, tmp_path):
    def status(*targets):
        path = saved(CLASSIC, f"targets = {list(targets)}\n{CLASSIC_RESULTS}[situations.town]\ndrm = -1")
        return command("check", path, "--no-page")[0]

    assert (
        status(
            "3:1 takes the hex 50–70% of the time", "2 to 1 gives de at most 20%", "1:1 costs the attacker 0.5 to 0.5"
        )
        == 0
    )
    assert status("3:1 takes the hex at least 66.7%") == 1
    assert (status("3:1 in town takes the hex 50-50%"), status("3:1 in town takes the hex 51-70%")) == (0, 1)
    assert status("3:1 wins often") == status("3:1 takes the hex 0.5-0.7") == 2


@pytest.mark.parametrize(
    ("code", "meaning"),
    [
        ("A Elim", (ALL, 0, 0, 0)),
        ("D back 2", (0, 0, 0, 2)),
        ("A1 D3 R", (1, 3, 0, 1)),
        ("2A\\R", (2, 0, 1, 0)),
        ("1r–0", (1, 0, 1, 0)),
        ("-/1", (0, 1, 0, 0)),
        ("EX", (MATCH, ALL, 0, 0)),
        ("—", (0, 0, 0, 0)),
    ],
)
def test_guesses(code, meaning):
    assert guess_all([code, "Ao1"]).keys() == {code}
    assert guess_all([code])[code][1:5] == meaning


def test_a_draft_gives_losses_only_once_it_is_saved_beside_the_table(saved, tmp_path):
    path = saved(CLASSIC.replace("AL", 'A"1\\q'))
    draft = write_review(check(path), tmp_path).draft
    assert odds(path, 3, 1).expected == {}
    assert set(tomllib.loads(draft.read_text("utf-8"))["results"]) == {"NE", "EX", "DR", "DE"}
    draft.write_text(draft.read_text("utf-8") + "# mine", "utf-8")
    assert write_review(check(path), tmp_path).draft.read_text("utf-8").endswith("# mine")
    draft.rename(path.with_suffix(".toml"))
    assert odds(path, "1x3", "1x1").expected["takes_hex"] == Fraction(2, 3)


def test_a_review_replaces_no_other_file(saved, tmp_path):
    (tmp_path / "review.html").write_text("mine")
    with pytest.raises(InputError, match="not a page that this program wrote"):
        write_review(check(saved(CLASSIC)), tmp_path)


def test_compare_versions(saved):
    same = compare_tables("seven-days", "seven-days")
    assert (set(same.table["difference"]), len(same.cells)) == ({0}, 0)
    changed = compare_tables(saved(CLASSIC), saved(CLASSIC.replace("5,EX,DR", "5,EX,DE"), name="new.csv"))
    assert changed.table["difference"].tolist() == [0, Fraction(1, 6), 0]
    assert changed.cells.to_numpy().tolist() == [["2:1", "5", "DR", "DE"]]


def test_compare_other_columns_and_dice(saved):
    table = compare_tables(saved(CLASSIC, CLASSIC_RESULTS), saved(STEPS, STEPS_LEGEND, "steps.csv")).table.set_index(
        "at"
    )
    assert table["column_b"].to_dict() == {"1:2": "1:2", "1:1": "1:2", "2:1": "2:1", "3:1": "3:1"}
    assert table.loc["2:1", ["takes_hex_a", "takes_hex_b", "difference"]].tolist() == [
        Fraction(1, 2),
        Fraction(5, 12),
        None,
    ]
    differential = saved("Die,0,+2,+8\n1-3,NE,NE,DR\n4-6,NE,DR,DE\n", name="differential.csv")
    with pytest.raises(InputError, match="Give a defense"):
        compare_tables(saved(CLASSIC), differential)
    rows = compare_tables(saved(CLASSIC), differential, defense=4).table
    assert list(zip(rows["column_a"], rows["column_b"], strict=True)) == [
        ("1:1", "0"),
        ("1:1", "+2"),
        ("2:1", "+2"),
        ("3:1", "+8"),
    ]


def test_a_gap_beside_a_fraction_is_named(saved):
    review = check(saved("Die,0-1,2.5-4,5-6\n1-3,a,b,c\n4-6,b,c,d\n"))
    assert [each.message for each in review.findings if each.kind == "gap"] == [
        "Neither of the columns 0-1 and 2.5-4 holds 2."
    ]
