import datetime
import json
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from tests.tables import CLASSIC
from wargame_stats import InputError, odds
from wargame_stats.chance.notation import read_dice
from wargame_stats.crt.labels import read_scale

SIXTH = Fraction(1, 6)


def under(*labels):
    """A table whose every cell names its column."""
    rows = [["Die", *labels], *([str(roll), *(f"c{i}" for i in range(len(labels)))] for roll in range(1, 7))]
    return "\n".join("\t".join(row) for row in rows)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("labels", "kind", "lows"),
    [
        ("1-2|1-1|2-1", "ratio", [0.5, 1, 2]),
        ("1-4|1-3|1-2", "ratio", [0.25, 1 / 3, 0.5]),
        ("1-2|3-4|5-6", None, [1, 3, 5]),
        ("1/2|1/1|3/2", "ratio", [0.5, 1, 1.5]),
        ("<1:2|1:2|1½:1|2,5:1|3:1, 4:1|5:1/6:1|7:1+", "ratio", [0.5, 0.5, 1.5, 2.5, 3, 5, 7]),
        ("1 to 3+|1 to 1.25|3+ to 1", "ratio", [1 / 3, 0.8, 3]),
        ("-7|-6,5|-4,3|-2|0|+2,3", "differential", [-7, -6, -4, -2, 0, 2]),
        ("≤−3|−2 to −1|±0|+1/+2|+3 or more", "differential", [-3, -2, 0, 1, 3]),
        ("<1|1|2-3|4+", None, [1, 1, 2, 4]),
        ("1/2|1|2|4", None, [0.5, 1, 2, 4]),
        ("0,5|1,5|3|4,5", None, [0.5, 1.5, 3, 4.5]),
        ("1,000|2,000|3,500", None, [1000, 2000, 3500]),
        ("0,125|1|1,125|1,25", None, [0.125, 1, 1.125, 1.25]),
        ("≤49%|50-99%|100%-199%|200%+", "percentage", [49, 50, 100, 200]),
        ("1:02|01:01|2:01:00|12:01:00 PM|1:01 PM", "ratio", [0.5, 1, 2, 12, 13]),
    ],
)
def test_labels(labels, kind, lows):
    scale = read_scale(labels.split("|"))
    assert (scale.kind, [float(span.low) for span in scale.spans]) == (kind, pytest.approx(lows))


@pytest.mark.parametrize(
    "text",
    [
        CLASSIC.replace(",", "   "),
        CLASSIC.replace(",", " "),
        CLASSIC.replace("Die,", "").replace(",", "\t"),
        "sep=;\n" + CLASSIC.replace(",", ";"),
        CLASSIC + "Die,1:1,2:1,3:1\n\nAL,Attacker loses a step\n",
        "Column,1,2,3\n" + CLASSIC,
        "\n".join(",".join([*row.split(",")[1:], row.split(",")[0]]) for row in CLASSIC.split()),
        "\n".join(
            f"{row},{note}"
            for row, note in zip(CLASSIC.split(), ["Key", "AL: a step", "NE: nothing", *[""] * 4], strict=True)
        ),
    ],
    ids=["aligned", "spaces", "no corner", "sep line", "key below", "numbered", "rolls at right", "key at right"],
)
def test_other_layouts(saved, text):
    assert dict(odds(saved(text), 4, 2).results) == {"NE": SIXTH, "EX": 2 * SIXTH, "DR": 2 * SIXTH, "DE": SIXTH}


def test_terrain_rows_with_blank_ends(saved):
    path = saved('"Woods, Town",2:1,3:1,\nOpen,,1:1,2:1\n' + CLASSIC.split("\n", 1)[1])
    assert odds(path, 3, 1, terrain="town").results == odds(path, 1, 1, terrain="OPEN").results
    assert odds(path, 1, 9, terrain="open").column == "1:1"
    with pytest.raises(InputError, match=r"Woods, Town, Open\. Choose one with --terrain"):
        odds(path, 1, 1)


def test_times_and_dates_are_recovered_where_certain(tmp_path):
    days = [datetime.datetime(2024, month, day) for month, day in ((2, 4), (6, 5), (7, 12))]
    rows = [["Roll", datetime.time(1, 2), datetime.time(4, 1), datetime.timedelta(hours=24, minutes=1)]]
    path = workbook(
        tmp_path / "t.xlsx", Horse=rows + [[day, "a", code, "c"] for day, code in zip(days, "xyz", strict=True)]
    )
    found = odds(path, 12, 3)
    assert (found.column, dict(found.results)) == ("4:1", {"x": SIXTH, "y": Fraction(1, 4), "z": Fraction(7, 12)})
    assert odds(path, 48, 2).column == "24:1"
    assert "read as 1:2" in found.notes[0]


def test_ranges_that_became_dates(saved):
    assert odds(saved(under("1", "3-Feb", "5-Apr", "8-Jun", "13-16")), 7).column == "6-8"


def test_labels_in_thousands(saved):
    assert odds(saved(under("1-999", "1,000-1,999", "2,000+")), 1500).column == "1,000-1,999"


def test_a_sheet_may_have_the_name_of_a_game(tmp_path, command):
    path = workbook(tmp_path / "t.xlsx", Classic=[row.split(",") for row in CLASSIC.split()], Other=[["x"]])
    for words in ((path, 4, 2, "--sheet", "Classic"), ("--sheet", "Classic", path, 4, 2)):
        assert json.loads(command("odds", *words, "--format", "json")[1])["column"] == "2:1"


def test_merged_cells_and_percentages(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Die", 0.5, 1, 1.5], ["1-3", "a", "b", None], ["4-6", "a", "c", "d"]]:
        book.active.append(row)
    for cell in book.active[1][1:]:
        cell.number_format = "0%"
    book.active.merge_cells("C2:D2")
    book.save(tmp_path / "t.xlsx")
    found = odds(tmp_path / "t.xlsx", 3, 2)
    assert (found.column, list(found.results)) == ("150%", ["b", "d"])


def test_a_roll_listed_twice_spoils_only_its_column(saved):
    path = saved("Result,1:1,2:1\nNE,1-4,1-3\nDE,5-6,3-6\n")
    assert odds(path, 1, 1).results["DE"] == 2 * SIXTH
    with pytest.raises(InputError, match="cell C2 and cell C3: in column 2:1 the roll 3 is listed twice"):
        odds(path, 2, 1)


def test_two_ways_up_must_be_settled(saved):
    path = saved(
        "\n".join([",1,2,3,4,5,6", *(f"{n}," + ",".join(f"s{n}t{m}" for m in range(1, 7)) for n in range(1, 7))])
    )
    with pytest.raises(InputError, match="--rolls down or --rolls across"):
        odds(path, 2)
    assert "s1t2" in odds(path, 2, rolls="down").results
    assert "s2t1" in odds(path, 2, rolls="across").results


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("just some words\nand more", {}, "no row of column labels"),
        (CLASSIC.replace("2:1", "2:l"), {}, "cell C1: '2:l' is not a column's label"),
        (CLASSIC.replace("3:1", "3;l"), {}, "cell D1: '3;l' is not a column's label"),
        (CLASSIC.replace("2:1", "5:1"), {}, "cell D1: '3:1' is no label, or is out of order"),
        (CLASSIC.replace("4,EX", "four,EX"), {}, "cell A5: 'four' is not a roll"),
        (CLASSIC.replace("6,DR", "six,DR"), {}, "cell A7: 'six' is not a roll"),
        (CLASSIC.replace("1,AL", "l,AL"), {}, "cell A2: 'l' is not a roll"),
        (CLASSIC.replace("4,EX,DR,DR\n", ""), {}, "the roll 4 has no result"),
        (CLASSIC.replace("4,EX,DR", "4,EX,A1,D1"), {}, "cell E5: 'DR' stands under no label"),
        (CLASSIC.replace("\n", "\nBad,X,X,X\n", 1), {}, "cell A2: 'Bad' is not a roll"),
        (CLASSIC.replace("1:1", "l:1"), {}, "cell B1: 'l:1' is not a column's label"),
        (CLASSIC.replace(",", " ").replace("4 EX", "4 EX A"), {}, "line 5: .* part the cells"),
        (under("1/20", "2/30", "4/40"), {}, "cell "),
        ("Die,1:1,2:1\n01-10,a,b\n11-90,b,c\n91+,c,d", {}, "does not settle its dice"),
        ("Die,1:1,2:1\n1-4,a,b\n5-8,b,c", {}, "1d6 or 1d8"),
        (CLASSIC + "\nAt night\n" + CLASSIC, {}, "holds 2 tables: 1, At night"),
        (CLASSIC.replace("5,EX", "5,2-Jan"), {}, "cell B6: '2-Jan' is a date"),
        (under("2-Jan", "1-Jan", "1-Feb"), {}, "cell B1: '2-Jan' is a date .* two ways"),
        (under("1", "2", "3"), {}, "--columns"),
        (under("1:1", "2:1"), {"columns": "firepower"}, "plainly by ratio"),
        (
            CLASSIC + "".join(f"{n},DE,DE,DE\n" for n in range(7, 11)),
            {},
            "does not settle its dice. Give --dice: 1d6 or 1d10",
        ),
        (CLASSIC, {"dice": "2d6"}, "2d6 can roll 7"),
        (CLASSIC, {"dice": "6"}, "is not dice"),
        (CLASSIC, {"dice": "99d99"}, "limit of 20 dice"),
        (CLASSIC, {"sheet": "One"}, "sheet: 'One' is unknown"),
        (CLASSIC, {"terrain": "woods"}, "knows no terrain"),
        (CLASSIC.replace("6,DR", "6-99999,DR"), {}, "limit of 1,000"),
        (CLASSIC.replace("AL", "A" * 500), {}, "limit of 200 characters"),
        (under(*(f"{n}:1" for n in range(1, 150))), {}, "limit of 100 columns"),
        ("a,b\n" * 15_000, {}, "limit of 20,000 cells"),
        ("a" * 2_100_000, {}, "limit of 2,000,000 bytes"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_what_cannot_be_read_is_named(saved, text, options, message):
    with pytest.raises(InputError, match=message):
        odds(saved(text), 4, 2, **options)


def test_workbooks_that_cannot_be_read(tmp_path, saved):
    rows = [row.split(",") for row in CLASSIC.split()]
    path = workbook(tmp_path / "t.xlsx", Day=rows, Night=[*rows[:-1], ["6", "=B6", "DE", "DE"]])
    assert odds(path, 1, 1, sheet="day").column == "1:1"
    for options, message in [({}, "Day, Night. Choose one with --sheet"), ({"sheet": "night"}, "B7: is a formula")]:
        with pytest.raises(InputError, match=message):
            odds(path, 1, 1, **options)
    with pytest.raises(InputError, match="not a workbook"):
        odds(saved(CLASSIC, name="text.xlsx"), 1, 1)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("padding", b" " * 21_000_000)
    with pytest.raises(InputError, match="limit once unpacked"):
        odds(path, 1, 1)


def test_dice():
    assert list(read_dice("1d10-1").ways) == list(range(10))
    assert read_dice("D6 - d6").ways == {n: 6 - abs(n) for n in range(-5, 6)}
    assert len(read_dice("d66").ways) == 36
    assert [read_dice("d66").modified(16, drm) for drm in (1, 7, -6)] == [21, 31, 6]


def test_a_ten_sided_dies_zero(saved):
    path = saved("Die,1:1,2:1\n" + "".join(f"{n % 10},a,r{n}\n" for n in range(1, 11)))
    assert odds(path, 2, 1, dice="1d10").results["r10"] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("corner", "rows", "dice"),
    [
        ("d100", ("00-09", "10-99"), "d100-1"),
        ("Die", ("00-69", "70-99"), "d100-1"),
        ("1d6+1", ("0-4", "5-8"), "1d6+1"),
        ("Roll two dice", ("≤1", "2+"), "2d6"),
        ("2W6", ("0-7", "8-14"), "2d6"),
    ],
)
def test_the_dice_that_a_file_names(saved, corner, rows, dice):
    assert odds(saved(f"{corner},1:1,2:1\n{rows[0]},a,b\n{rows[1]},b,c"), 1, 1).conditions.dice.name == dice


def test_blank_cells_of_aligned_text_keep_their_place(saved):
    path = saved("Die Roll   1:1   2:1   3:1\n1-3                     DR\n4-6         DR    DE    DE\n")
    assert (list(odds(path, 1, 1).results), list(odds(path, 3, 1).results)) == (["", "DR"], ["DE", "DR"])
    assert odds(saved(CLASSIC.replace(",", " ").replace("Die", "Die Roll")), 3, 1).results["DE"] == 2 * SIXTH
