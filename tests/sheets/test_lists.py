"""Unit lists, logs and records: each line is used, is plainly a title or a note, or is refused by its number."""

import csv
import json
from fractions import Fraction

import icepool
import openpyxl
import pytest

import wargame_stats
from tests.tables import CLASSIC, CLASSIC_RESULTS, STEPS
from wargame_stats import InputError, luck, record
from wargame_stats.games import load_scenario

TUTORIAL_UNITS = 22


def units_of(folder):
    return [(piece.name, piece.side) for piece in load_scenario(folder).pieces]


def rewritten(folder, change):
    """The tutorial's units, once `change` has had the rows of its list."""
    rows = list(csv.reader((folder / "units.csv").read_text("utf-8").splitlines()))
    (folder / "units.csv").write_text(change(rows), "utf-8")
    return units_of(folder)


def lines(rows, separator=","):
    return "".join(f"{separator.join(row)}\n" for row in rows)


def test_an_unclosed_quote_is_a_mistake_with_its_line(tutorial, command):
    folder, edit = tutorial
    edit("units.csv", "0,,East Bank,\nDragoons", '0,,East Bank,"weak\nDragoons')
    for words in (["check", folder, "--no-page"], ["balance", folder, "--games", 2]):
        status, printed, message = command(*words)
        assert status != 0
        assert "line 8: has a quote that is not closed" in " ".join((printed + message).split())
    assert len(wargame_stats.check_scenario(folder)) == 1


def test_two_stray_quotes_do_not_swallow_the_rows_between(tutorial):
    folder, edit = tutorial
    edit("units.csv", "0,,East Bank,\nDragoons", '0,,East Bank,"weak\nDragoons')
    edit("units.csv", "east edge,", 'east edge,moves 6"')
    with pytest.raises(InputError, match="line 8: has a quote that runs on"):
        units_of(folder)


def without_turn(rows):
    return [[*row[:9], *row[11:]] for row in rows]


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: lines(without_turn(rows[:4])) + "\nThe rest\n" + lines([rows[0], *rows[4:]]),
        lambda rows: lines([rows[0], *([*row[:-1], "a, b, c, d, " * 9] for row in rows[1:])], ";"),
        lambda rows: f'# Draft 3, "rough\n{lines(rows[:3])}# Cut,red,infantry,1,9\n{lines(rows[3:])}#the end',
        lambda rows: f"Order of battle, June 1815\n\n{lines(rows[:5])}Blue's forces:\n{lines(rows[5:])}",
        lambda rows: lines([*rows[:-1], [*rows[-1][:-1], '"late,\nand tired"  ']]),
        lambda rows: lines([*rows[:-1], [*rows[-1][:-1], '"late" as ever']]),
        lambda rows: lines([["", *row, ""] for row in rows], " | "),
    ],
    ids=["two blocks", "semicolons", "comments", "titles", "line break", "quoted word", "markdown"],
)
def test_a_list_of_units_as_people_save_it(tutorial, change):
    clean = units_of(tutorial[0])
    assert len(clean) == TUTORIAL_UNITS
    assert rewritten(tutorial[0], change) == clean


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: lines([rows[7], *rows[:7], *rows[8:]]), "line 1: looks like a row of the list, but stands above"),
        (lambda rows: lines(rows[:-1]) + lines(rows[-1:], ";"), "line 10: is all in one cell"),
        (lambda rows: lines([*without_turn(rows), ["Turn 5 arrivals:"]]), "line 11: gives the turn in a heading"),
        (lambda rows: lines([*rows, ["Lancers"]]), "line 11: is all in one cell"),
        (lambda rows: lines([*rows[:-1], ["#REF!", *rows[-1][1:]]]), "line 10, name: #REF! is a spreadsheet's error"),
    ],
)
def test_a_stray_row_of_units_is_refused_by_its_number(tutorial, change, message):
    with pytest.raises(InputError, match=message):
        rewritten(tutorial[0], change)


def test_a_workbook_may_have_empty_sheets_and_notes(tutorial):
    folder, edit = tutorial
    clean, book = units_of(folder), openpyxl.Workbook()
    book.active["H500"].number_format = "0.00"
    book.create_sheet("About").append(["Typed in from the counter sheet"])
    forces = book.create_sheet("Forces")
    for row in csv.reader((folder / "units.csv").read_text("utf-8").splitlines()):
        forces.append([int(cell) if cell.isdigit() else cell for cell in row])
    forces["L5"].number_format = "0000"
    book.save(folder / "units.xlsx")
    (folder / "units.csv").unlink()
    edit("scenario.toml", '"units.csv"', '"units.xlsx"')
    assert units_of(folder) == clean


def test_every_block_of_a_log_is_read(saved):
    log = saved("attack,defense,roll\n4,2,1\n4,2,2\n\nturn,attack,defense,roll\n2,4,2,6\n", name="log.csv")
    assert luck(saved(CLASSIC), log).sides[0].rolls.actual == 9
    with pytest.raises(InputError, match="line 1: looks like a row"):
        luck(saved(CLASSIC), saved("4,2,1\nattack,defense,roll\n4,2,2\n", name="log.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "side,roll\nRed,9\nBlue,2\nRed,11\n",
        "Turn,Player,Die 1,Die 2,Purpose,Total\n1,Red,4,5,Rally,9\n1,Blue,1,1,Weather,2\n2,red,6,5,Fire,11\n",
        "Who;Dice\nRed;4+5\nBlue;2\nRed;11\n",
    ],
)
def test_a_log_of_dice_alone_gives_the_mean_roll_and_its_tails(saved, command, text):
    log, two_rolls = saved(text, name="log.csv"), 4 @ icepool.d6
    for report in (luck(saved(STEPS), log), luck(log, dice="2d6")):
        assert report.sides[0].rolls == (20, 14, two_rolls.probability("<=", 20), two_rolls.probability(">=", 20))
        assert (report.sides[1].rolls.at_most, report.sides[0].net) == (Fraction(1, 36), None)
    assert "Mean roll   10.00" in command("luck", log, "--dice", "2d6")[1]


def test_two_dice_beside_a_table_of_one_are_two_rolls(saved):
    (side,) = luck("seven-days", saved("Player,Die 1,Die 2\nPact,6,6\n", name="log.csv")).sides
    assert (side.attacks, side.rolls.at_least) == (2, Fraction(1, 36))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("die 1,die 2\n7,1", "line 2: roll: 2d6 cannot fall as 7 and 1"),
        ("die 1,die 2\n5,", "line 2: roll: 2d6 cannot fall as 5"),
        ("roll,die 1,die 2\n8,5,4", "line 2: roll: is 8, but the dice beside it are 5 and 4"),
        ("side,roll\nRed,3\nRed,4\nTotal,7", "line 4: is a total"),
        ("side,roll\nRed,3\nBlue,4\nRed,3\nBlue,4\nBleu,7", "line 6: 'Bleu' looks like a slip for Blue"),
        ("side,roll,count\nRed,7,12", "line 2: the column count looks like a count of rolls"),
        ("column,roll,bonus\n2:1,7,1", "line 1: 'bonus' is unknown"),
    ],
)
def test_a_log_that_cannot_be_so_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        luck(saved(STEPS), saved(text, name="log.csv"))


def test_luck_does_not_guess_the_units_of_a_total(saved):
    """DE costs the defender as many steps as it has."""
    table = saved(CLASSIC, CLASSIC_RESULTS)
    report = luck(table, saved("attack,defense,roll\n6,2,6\n", name="log.csv"))
    assert (report.sides[0].enemy_losses, "how many units fought, as on line 2" in report.notes[-1]) == (None, True)
    report = luck(table, saved("attack,defense,roll,defending_units\n6,2,6,2\n", name="log.csv"))
    assert report.sides[0].enemy_losses == (2, Fraction(2 * 1 + 2 * 2, 6))
    report = luck(table, saved("attack,defense,roll\n6,2,6\n6,1+1,1\n", name="log.csv"))
    assert report.sides[0].enemy_losses == (1 + 1, Fraction(2 * 1 + 2 * 1, 6) + Fraction(2 * 1 + 2 * 2, 6))


def plays(saved, winners, **options):
    table = record(saved("winner\n" + winners.replace("|", "\n"), name="plays.csv"), **options)
    return table.attrs["side"], table["count"].tolist(), table.attrs["unfinished"]


@pytest.mark.parametrize(
    ("winners", "meant"),
    [
        ("Incomplete|Axis|Axis", ("Axis", [2, 0, 0], 1)),
        ("Red victory|Red victory|Red triumph", ("Red", [3, 0, 0], 0)),
        ("Allied marginal victory|the Allies|Axis (sudden death)|n/a|?", ("Allied", [2, 0, 1], 2)),
        ("Germans|German win on points|Soviet resigned|Stalemate|Abandoned (turn 3)", ("Germans", [3, 1, 0], 1)),
        ("Decisive victory for Rome|Carthage|Rome lost", ("Rome", [1, 0, 2], 0)),
        ("Elves|Orcs|Elves", ("Elves", [2, 0, 1], 0)),
        ("Player 1|Player 2|Player 1|Player 2", ("Player 1", [2, 0, 2], 0)),
        ("8th Army|Afrika Korps|8th Army", ("8th Army", [2, 0, 1], 0)),
    ],
)
def test_only_a_side_is_a_side(saved, winners, meant):
    assert plays(saved, winners) == meant


@pytest.mark.parametrize(
    "word",
    ["Rained off", "Mislaid", "None", "Both", "Conceded?", "Axis?", "Timeout", "1-0", "Axis beat Allies"],
)
def test_an_unclear_winner_is_asked_about(saved, word):
    with pytest.raises(InputError, match=r"line 3: .*--sides"):
        plays(saved, f"Axis|{word}|Axis")


def test_sides_that_are_named_need_no_asking(saved):
    assert plays(saved, "Tom|Mislaid|Tom", sides="Mislaid, Tom") == ("Mislaid", [1, 0, 2], 0)
    with pytest.raises(InputError, match="line 3: 'France' looks like a slip for French"):
        plays(saved, "French|France")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Blue\nwinner\nRed\nRed", "line 1: looks like a row"),
        ("3 May,Orcs\ndate,winner\n4 May,Elves", "line 1: looks like a row"),
        ("winner,notes\nRed,\n,Blue", "line 3: has no winner, but seems to give one"),
        ("winner,games\nRed,279\nBlue,325", "looks like a count of plays"),
        ("winner\nGerman\nAxis", "line 3: 'Axis' looks like a slip for German"),
        ("winner\nRed\nSolo\nSolo", "line 3: is 'Solo' a side"),
        ("winner,result\nRed,draw", "line 2: names a winner, but calls the play a draw"),
        ("winner\nRed\nwin", "line 3: 'win' does not say whose it is"),
    ],
)
def test_a_stray_play_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        record(saved(text, name="plays.csv"))


def test_every_block_of_plays_is_read(saved):
    text = "date,winner\n3 May,Red\n4 May,Blue\n\nThis year\ndate,turns,winner,result\n1 May,8,Red,\n2 May,9,,draw\n"
    assert record(saved(text, name="plays.csv"))["count"].tolist() == [2, 1, 1]


def test_a_game_with_a_row_for_each_side_counts_once(saved):
    text = "game,side,result\n1,Red,win\n1,Blue,loss\n2,Red,loss\n2,Blue,win\n3,Red,draw\n3,Blue,draw\n"
    assert record(saved(text, name="plays.csv"))["count"].tolist() == [1, 1, 1]


def test_a_name_may_begin_with_a_number_sign(tutorial):
    folder, edit = tutorial
    edit("units.csv", "Militia", "#II Corps")
    edit("units.csv", "Dragoons", "#2 Horse")
    assert len(units_of(folder)) == TUTORIAL_UNITS


def test_a_record_does_not_contradict_itself():
    """325 of 604 is 53.8%. The interval leaves out 50% once 1.96 * 0.5 / sqrt(n) is under 0.038, at about 662."""
    verdict, more = record(279, 0, 325).attrs["findings"]
    assert ("too few games" in verdict, "enough" in more) == (True, False)
    assert 604 + int(more.split()[-3]) == pytest.approx(662, abs=25)
    assert "there are enough" in record(200, 0, 404).attrs["findings"][1]


@pytest.mark.parametrize("lost", ["Spare,red,9,9,1,0101\n{}", '{},"weak\nSpare,red,9,9,1,0101\n'])
def test_a_run_that_version_0_1_played_with_rows_lost_still_opens(duel, tmp_path, command, monkeypatch, lost):
    """That version took a row above the header for a title, and let an open quote swallow the rest."""
    head, *rows = (duel / "units.csv").read_text("utf-8").splitlines()
    (duel / "units.csv").write_text(lost.format("\n".join([f"{head},notes", *rows])), "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr("wargame_stats.api.runs.load_to_play", lambda *_: load_scenario(duel, as_played=True))
        played, run = wargame_stats.balance(duel, 20, seed=1, jobs=1, out=tmp_path / "run"), tmp_path / "run"
    (run / "balance-checksums.json").unlink()
    (run / "summary.json").write_text(json.dumps({k: v for k, v in played.summary.items() if k != "warnings"}))
    assert wargame_stats.open_run(run).events(3).equals(played.events(3))
    for _ in range(2):
        assert command("report", run)[0] == 0
        assert "played with 2 of its rows" in (run / "report.html").read_text("utf-8")
