"""Tables as their authors save them: copied from pages, in HTML, several to a file, and through a spreadsheet."""

from fractions import Fraction
from itertools import product

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import wargame_stats
from tests.tables import CLASSIC
from wargame_stats import InputError, odds
from wargame_stats.crt.labels import read_scale
from wargame_stats.crt.table_files import read_table

SIXTH = Fraction(1, 6)
ROWS = [row.split(",") for row in CLASSIC.split()]
SPACED = CLASSIC.replace(",", " ")
NIGHT = CLASSIC.replace("DE", "DR")
NIGHT_ROWS = [row.split(",") for row in NIGHT.split()]


def cells(path, **options):
    """Its labels, and each row's results."""
    table = read_table(path, **options)
    rows = zip(*([entry.result for entry in column] for column in table.columns), strict=True)
    return [span.label for span in table.headings[0].spans], [list(row) for row in rows]


def html(rows, title=""):
    return f"{title}<table>" + "".join("<tr>" + "".join(f"<td>{x}" for x in row) for row in rows) + "</table>"


def markdown(text):
    head, *body = (f"| {row.replace(',', ' | ')} |" for row in text.split("\n") if row)
    return "\n".join([head, "|-|-|-|-|", *body]) + "\n"


FORMS = {
    "pdf with notes": f"7.2 COMBAT TABLE\nUse it for 1 or 2 hexes.\n{SPACED}+1 if flanked\n1 step is 2 factors.\n12\n",
    "a note as wide as a row": f"{SPACED}7 or more counts as 6\n",
    "a modifier as wide as a row": f"{SPACED}-1 if in town\n",
    "page number": f"{SPACED}Printed in Leeds\n7\n",
    "slashes": CLASSIC.replace(",", " / "),
    "corner on two lines": SPACED.replace("Die", "Die\nRoll", 1),
    "wrapped labels": SPACED.replace("2:1 ", "2:1\n", 1),
    "page break": SPACED.replace("\n4 ", "\nPage 3 of 9\n4 "),
    "dice in the corner": SPACED.replace("Die", "1d6 roll"),
    "a cell on each line": "Combat\n" + "\n\n".join(cell for row in ROWS for cell in row) + "\nDE = destroyed\n",
    "box drawing": "┌───┐\n" + "\n├──┼──┤\n".join("│ " + " │ ".join(row) + " │" for row in ROWS),
    "html": html(ROWS, "<style>td { color: red }</style><h2>Combat</h2>") + "<p>1 step is 2 factors",
    "html with spans": "<table><thead><tr><th rowspan=2>Die<th colspan=3>Odds<tr><th>1:1<sup>a</sup><th><b>2</b>:1"
    "<th>3&#58;1</thead>" + html(ROWS[1:]).removeprefix("<table>"),
    "html with other charts": html([["Terrain", "Cost", "Shift"], ["Woods", "2", "-1"], ["Town", "1", "-2"]])
    + html(ROWS)
    + html([["Modifier", "Cause"], ["+1", "Flank"], ["-1", "River"]]),
    "a whole rulebook": "# Rules\n\nMove, then fight.\n\n## Terrain\n\n"
    + markdown("Kind,Foot,Horse,Shift\nWoods,2,3,-1\nTown,1,2,-2")
    + f"\n## Combat\n\n{markdown(CLASSIC)}\n## Weather\n\n"
    + markdown("Die,May,June,July\n1-3,Dry,Dry,Dry\n4-6,Mud,Dry,Hot"),
    "modifiers below": f"{CLASSIC}\n+1,Flank attack\n-2,Behind a river\n",
    "comments": f"# Exported: Monday, 3 May\n# Source: the rules\n{CLASSIC}",
    "heading repeated": CLASSIC.replace("\n4,", "\n\nDie,1:1,2:1,3:1\n4,"),
    "semicolons": "Notes: one, two, three, four, five, six, seven\n" + CLASSIC.replace(",", ";"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_as_the_clean_table(saved, form):
    assert cells(saved(FORMS[form])) == (ROWS[0][1:], [row[1:] for row in ROWS[1:]])


@pytest.mark.parametrize(
    "head",
    [
        "Die\nRoll\n-1 or\nless\n0 1 or\nmore\n",
        "Die -1 0 1\nRoll or less or more\n",
        "Die,-1 or,0,1\nRoll,less,,or more\n",
    ],
)
def test_labels_on_two_lines(saved, head):
    body = (CLASSIC if "," in head else SPACED).split("\n", 1)[1]
    assert cells(saved(head + body))[0] == ["-1 or less", "0", "1 or more"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Dr", "Dr", "Ex"], ["Dr", "Ex", "Ex"], ["Ex r1", "Ex r1", "Ex r2"]],
        [["A lost", "A falls 2", "Clash"], ["A falls 2", "Clash", "D lost"], ["Clash", "D falls 1", "D lost"]],
        [["A2 D0", "A1 D1", "A1 D2 R"], ["A1 D1", "A1 D2 R", "A0 D3 R"], ["A1 D1", "A0 D2", "A0 D3 R"]],
        [["2 / 0", "1 / 0", "1 / 1"], ["1 / 0", "1 / 1", "0 / 1"], ["1 / 1", "0 / 1", "0 / 2"]],
        [["-", "-", "1"], ["-", "1", "2"], ["1", "2", "3"]],
    ],
)
def test_spaces_inside_cells(saved, rows):
    lines = [f"{roll} {' '.join(row)}" for roll, row in zip(["2 or less", "3", "4 to 6"], rows, strict=True)]
    assert cells(saved("\n".join(["Die Roll 1 to 2 1 to 1 2 to 1", *lines]))) == (["1 to 2", "1 to 1", "2 to 1"], rows)


def test_end_rows_that_are_only_a_sign(saved):
    path = saved(CLASSIC.replace("\n", "\n-,AE,AE,AL\n", 1) + "+,DE,DE,WIPE\n")
    assert dict(odds(path, 1, 1, drm=-4).results) == {"AE": 4 * SIXTH, "AL": SIXTH, "NE": SIXTH}
    assert dict(odds(path, 3, 1, drm=4).results) == {"DE": 2 * SIXTH, "WIPE": 4 * SIXTH}
    assert odds(path, 1, 1).conditions.dice.name == "1d6"


def test_named_columns_beside_the_odds(saved):
    extra = [["Melee", "Mines", "Ram", "Storm"], *([["AL", "2", "NE", "DE"]] * 6)]
    path = saved("\n".join(",".join([*row, *more]) for row, more in zip(ROWS, extra, strict=True)))
    found = odds(path, 9, 1, shift=2)
    assert (found.column, found.results["DE"]) == ("3:1", 2 * SIXTH)
    assert "'Melee' in cell E1 is not on the scale" in found.notes[0]


THEIRS, OURS = "001122", "011112"
PAIRED = "Size,4 or fewer,,5+,\nDie,Def,Att,Def,Att\n" + "".join(
    f"{n},0,0,{d},{a}\n" for n, d, a in zip(range(1, 7), THEIRS, OURS, strict=True)
)
PAIRED_LEGEND = "[results]\n" + "".join(
    f'"{d}/{a}" = {{ defender_loses = {d}, attacker_loses = {a} }}\n' for d, a in product(range(3), repeat=2)
)


def counted(results):
    return {result: Fraction(results.count(result), len(results)) for result in results}


@pytest.mark.parametrize(
    "text",
    [
        PAIRED,
        PAIRED.replace("fewer,,5+,", "fewer,4 or fewer,5+,5+"),
        PAIRED.replace(",", " "),
        html([row.split(",") for row in PAIRED.split("\n")[1:-1]]).replace(
            "<tr><td>Die", "<tr><th rowspan=2>Die<th colspan=2>4 or fewer<th colspan=2>5+<tr>"
        ),
        "\n".join(map(",".join, zip(*(row.split(",") for row in PAIRED.split("\n")[:-1]), strict=True))),
    ],
    ids=["blank", "merged", "spaced", "html", "on its side"],
)
def test_paired_columns_have_a_die_for_each_side(saved, text):
    assert dict(odds(saved(text), 7).results) == counted([f"{d}/{a}" for d in THEIRS for a in OURS])


def test_the_rolls_of_paired_columns(saved):
    path, together = saved(PAIRED, PAIRED_LEGEND), counted([*map("/".join, zip(THEIRS, OURS, strict=True))])
    assert dict(odds(path, 7, pairs="one-roll").results) == together
    assert dict(odds(path, 7, pair_drm=["def=+2"]).results) == counted([f"{d}/{a}" for d in "112222" for a in OURS])
    fight = wargame_stats.engage(path, "3x2", "1", turns=2, columns="firepower")
    # Each turn the lone defender dies on 4 faces of 6. The attackers keep the column only if they lose nothing.
    assert fight.taken_by_turn[0] == 4 * SIXTH
    assert fight.taken == 4 * SIXTH + 2 * SIXTH * SIXTH * 4 * SIXTH
    assert "2/0" in wargame_stats.odds_table(path).columns
    by_odds = saved(PAIRED.replace("4 or fewer", "1:1").replace("5+", "2:1"), name="odds.csv")
    assert dict(odds(by_odds, 2, 1).results) == together


@pytest.mark.parametrize(
    "text",
    [
        f"By Day\n{CLASSIC}\nAt Night\n{NIGHT}",
        f"# Charts\n\n## By Day\n{markdown(CLASSIC)}\nDE: destroyed.\n\n## At Night\n\n{markdown(NIGHT)}",
        f"By Day\n{SPACED}At Night\n{NIGHT.replace(',', ' ')}",
        CLASSIC.replace("Die", "By Day") + NIGHT.replace("Die", "At Night"),
        html(ROWS, "<h2>By Day</h2>") + html(NIGHT_ROWS).replace(">", "><caption>At Night</caption>", 1),
    ],
    ids=["csv", "markdown", "spaced", "corners", "html"],
)
def test_several_titled_tables(saved, text):
    path = saved(text)
    assert [odds(path, 3, 1, sheet=title).results["DR"] for title in ("by day", "At Night", "night", "1")] == [
        Fraction(n, 6) for n in (2, 4, 4, 2)
    ]
    with pytest.raises(InputError, match=r"holds 2 tables: By Day, At Night\. Choose one with --sheet"):
        odds(path, 3, 1)


def test_a_fault_in_one_table_spares_the_other(saved):
    path = saved(f"Day\n{CLASSIC}\nNight\n{NIGHT.replace('2:1', '2:l')}")
    assert odds(path, 3, 1, sheet="day").column == "3:1"
    with pytest.raises(InputError, match="cell C11: '2:l'"):
        odds(path, 3, 1, sheet="night")


def test_the_dice_that_are_named_settle_a_last_zero(saved):
    path = saved("Die,1:1,2:1\n" + "".join(f"{n % 10},a,r{n % 10}\n" for n in range(1, 11)))
    assert odds(path, 2, 1, dice="1d10", drm=2).results["r0"] == Fraction(3, 10)
    assert odds(path, 2, 1, dice="1d10-1", drm=2).results["r9"] == Fraction(3, 10)
    assert odds(path, 2, 1, dice="1d10-1", drm=-1).results["r0"] == Fraction(2, 10)


@pytest.mark.parametrize(
    ("labels", "ends"),
    [
        ("1:3-4|1:2|2:1|3-4:1|5:1+", [(0.25, 1 / 3), (0.5, 0.5), (2, 2), (3, 4), (5, 5)]),
        ("1:1.33|1:1|1.33:1|1.67:1", [(0.75, 0.75), (1, 1), (4 / 3, 4 / 3), (5 / 3, 5 / 3)]),
        ("x1/2|x1|×1.5|2x|x3+", [(0.5, 0.5), (1, 1), (1.5, 1.5), (2, 2), (3, 3)]),
    ],
)
def test_odds_in_other_spellings(labels, ends):
    scale = read_scale(labels.split("|"))
    assert (scale.kind, [(float(span.low), float(span.high)) for span in scale.spans]) == ("ratio", ends)


@pytest.mark.parametrize("head", ["Die,Result", "Roll,2:1", "d6 Effect"])
def test_a_table_of_one_column(saved, head):
    path = saved(f"{head}\n1-2,miss\n3-5,hit\n6,kill\n".replace(",", "," if "," in head else " "))
    assert dict(odds(path, 4, 2).results) == {"miss": 2 * SIXTH, "hit": 3 * SIXTH, "kill": SIXTH}
    assert wargame_stats.check(path).findings == []


def test_tables_of_one_column_beside_another(saved):
    raid = [["Roll", "1-2", "3-5", "6"], ["Result", "0+", "1", "2"]]
    costs, coup = [["Item", "Cost"], ["Guns", "2"], ["Horse", "3"]], [["Die", "Effect"], ["1-5", "calm"], ["6", "riot"]]
    path = saved(html(raid, "<h2>Raid</h2>") + html(costs) + html(coup, "<h2>Coup</h2>") + html(ROWS))
    assert odds(path, 4, 2).column == "2:1"
    assert [odds(path, 1, sheet=name).results[x] for name, x in (("raid", "2"), ("coup", "riot"))] == [SIXTH, SIXTH]


@pytest.mark.parametrize("separator", ", ")
def test_a_corner_that_names_the_dice(saved, separator):
    found = odds(saved("d20 roll,1:1,2:1\n1-15,a,b\n16-20,b,c\n".replace(",", separator)), 2, 1)
    assert (found.conditions.dice.name, found.results["c"]) == ("d20", Fraction(1, 4))


@pytest.mark.parametrize(
    "text",
    ["{}Retreat 1d6 hexes on a DR.\n", "{}D6 = the defender loses six\n", "On a 10 roll 1d6 for the leader\n{}"],
)
def test_dice_for_something_else_are_not_the_tables(saved, text):
    with pytest.raises(InputError, match="does not settle its dice"):
        odds(saved(text.format(CLASSIC + "".join(f"{n},DE,DE,DE\n" for n in range(7, 11)))), 2, 1)


def test_a_terrain_whose_labels_count_from_one_is_kept(saved):
    path = saved("Fire\nWoods,2,4\nOpen,1,2\n1-3,a,b\n4-6,b,c\n")
    assert [list(odds(path, 2, terrain=name).results) for name in ("woods", "open")] == [["a", "b"], ["b", "c"]]


def test_a_superscript_is_kept_in_a_result_and_is_no_digit_of_a_label(saved, tmp_path):
    rows = [["Die", "4", "5<sup>1</sup>"], ["1-3", "D<sup>1</sup>", "2"], ["4-6", "D<sup>2</sup>", "2<sup>1</sup>"]]
    book, up = openpyxl.Workbook(), InlineFont(vertAlign="superscript")
    for row in rows:
        parts = [cell.removesuffix("</sup>").split("<sup>") for cell in row]
        book.active.append([CellRichText(text, *(TextBlock(up, x) for x in raised)) for text, *raised in parts])
    book.save(tmp_path / "t.xlsx")
    for path in (saved(html(rows)), saved("\n".join(map(" | ".join, rows)), name="t.md"), tmp_path / "t.xlsx"):
        assert cells(path) == (["4", "5"], [["D^1", "2"], ["D^2", "2^1"]])


def book_with(path, labels, number_format="General"):
    book = openpyxl.Workbook()
    book.active.title = "Chart"
    for row in [["Die", *labels], *([n, *(f"c{i}" for i in range(len(labels)))] for n in range(1, 7))]:
        book.active.append(row)
    for cell in book.active[1][1:]:
        cell.number_format = number_format
    book.create_sheet("Styled")["Z900000"].number_format = "0.00"
    book.create_sheet("Read me").append(["Typed in from the rules"])
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("values", "number_format", "shown"),
    [
        ([50, 100, 200], '0"%"', ["50%", "100%", "200%"]),
        ([50, 100, 200], "0\\%", ["50%", "100%", "200%"]),
        ([0.5, 1.5, 3], "# ?/?", ["1/2", "1 1/2", "3"]),
        ([0.5, 1, 1.5], "?/?", ["1/2", "1/1", "3/2"]),
        ([4, 3, 2], '"1:"0', ["1:4", "1:3", "1:2"]),
        ([1, 2, 3], "0\\:1", ["1:1", "2:1", "3:1"]),
        ([1, 1.5, 2], 'General":1"', ["1:1", "1.5:1", "2:1"]),
        ([-1, 0, 2], "[Blue]+0;[Red]-0;0", ["-1", "0", "+2"]),
        ([-6.5, -2, 0, 1, 2.3, 4.5, 9.1], "General", ["-6,5", "-2", "0", "1", "+2,3", "+4,5", "+9,10"]),
        ([1.5, 3, 4.5, 6], "General", ["1.5", "3", "4.5", "6"]),
    ],
)
def test_a_cell_reads_as_it_is_shown(tmp_path, values, number_format, shown):
    assert cells(book_with(tmp_path / "t.xlsx", values, number_format))[0] == shown


def test_labels_that_a_spreadsheet_changed_give_the_right_column(tmp_path):
    assert odds(book_with(tmp_path / "a.xlsx", [50, 100, 200, 300], '0"%"'), 10, 5).column == "200%"
    assert odds(book_with(tmp_path / "b.xlsx", [-1, 0, 1, 2.3, 4.5]), 6, 4).column == "+2,3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLASSIC.replace("3,NE", '3,"NE'), "line 4: has a quote that is not closed"),
        (CLASSIC.replace("Die", '"Die'), "line 1: has a quote that is not closed"),
        (CLASSIC.replace("4,EX,", "4,"), "line 5: has fewer cells"),
        (SPACED.replace("4 EX", "4"), "line 5: has 2 entries for 3 columns"),
        (SPACED.replace("2:1", "2:l"), "'2:l' is not a column's label"),
        (f"0,AL,AL,NE\n{CLASSIC}", "cell A1: '0' stands above the heading"),
        (CLASSIC.replace("\n", "\n,AL,AL,AL\n", 1), "cell B2: 'AL' begins what looks like a row"),
        (f"{CLASSIC}7;DE;DE;DE\n", "cell A8: '7;DE;DE;DE' begins what looks like a row"),
        (f"{CLASSIC}\nseven,DE,DE,DE\n", "cell A9: 'seven'"),
        (CLASSIC.replace("5,EX", "5,#NAME?"), "cell B6: '#NAME.' is an error that a spreadsheet made"),
        (CLASSIC.replace("1:1,2:1,3:1", "Weak,Even,Strong"), "cell B1: 'Weak' is not a column's label"),
        ("\n".join(f"{row},,{row}" for row in CLASSIC.split()), "put two tables one above the other"),
        (CLASSIC.split("\n", 1)[1], "no row of column labels"),
        ("Open 1:1 2:1 3:1\nWoods 2:1 3:1\n" + SPACED.split("\n", 1)[1], "line 2: has 2 entries for 3 columns"),
        ("<table><tr><td colspan=999999>x<td>y</table>", "limit of 200 tables or 30,000 cells"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_refusal_names_the_true_cause(saved, text, message):
    with pytest.raises(InputError, match=message):
        odds(saved(text), 4, 2)
