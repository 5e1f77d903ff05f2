"""Valid lists, logs and tables, damaged in ordinary ways, are each read whole or refused."""

import csv
import io
import random
from collections import Counter

import openpyxl
import pytest

from tests.tables import CLASSIC
from wargame_stats import InputError, luck, new_scenario, record
from wargame_stats.chance.notation import read_dice
from wargame_stats.crt.settling import settle_dice
from wargame_stats.crt.table_files import read_table
from wargame_stats.games import load_scenario

NOTES = ["", "", "slow, but sure", 'the "old" guard', "a; b", "late"]
SIDES = [("red", "infantry", "Camp"), ("blue", "cavalry", "East Bank")]
LIST_FORMS = [",", ",", ";", "\t", "|", "html", "xlsx"]


def line_of(cells, form):
    if form in (" ", "|"):
        return f" {form} ".join(cells) if form == "|" else " ".join(cells)
    if form == "html":
        return "<tr>" + "".join(f"<td>{cell}" for cell in cells)
    text = io.StringIO()
    csv.writer(text, delimiter=form, lineterminator="").writerow(cells)
    return text.getvalue()


def second_header(rng, rows):
    at = rng.randrange(2, len(rows))
    rows[at:at] = [*rng.choice([[], [[]], [[], ["Part two"]]]), rows[0]]


def moved_row(rng, rows):
    row = rows.pop(rng.choice([1, -1, rng.randrange(1, len(rows))]))
    at = rng.choice([0, len(rows), rng.randrange(len(rows))])
    rows[at:at] = rng.choice([[row], [[], row, []], [["This was left over from the last page."], row]])


def moved_header(rng, rows):
    rows.insert(rng.randrange(1, len(rows)), rows.pop(0))


def stray_cell(rng, rows):
    at = rng.randrange(len(rows))
    rows[at] = [*rows[at], *[""] * rng.randrange(2), rng.choice(["x", "77", "check this", rows[at][-1] or "x"])]


def stray_line(rng, rows):
    rows.insert(rng.randrange(len(rows) + 1), [*[""] * rng.randrange(len(rows[0]) + 1), "See the rules."])


def shifted_row(rng, rows):
    at = rng.randrange(1, len(rows))
    rows[at] = ["", *rows[at]]


def lost_quote(rng, rows, lines, form):
    """A cell is opened and not closed; and a later one may be closed and not opened."""
    for mark, at in zip(('"{}', '{}"'), sorted(rng.sample(range(len(rows)), rng.choice([1, 2]))), strict=False):
        which = rng.choice([len(rows[at]) - 1, rng.randrange(len(rows[at]))])
        marked = line_of([*rows[at][:which], "CELL", *rows[at][which + 1 :]], form)
        lines[at] = marked.replace("CELL", mark.format(rows[at][which].replace('"', '""')))


def other_separator(rng, rows, lines, form):
    at = rng.choice([1, len(rows) - 1])
    lines[at] = line_of(rows[at], rng.choice([each for each in ",;\t " if each != form]))


def quoted_whole(rng, rows, lines, form):
    at = rng.choice([1, len(rows) - 1])
    lines[at] = line_of([lines[at]], form)


def saved_damaged(rng, folder, name, rows, forms):
    """The file's path, and the name of the damage."""
    form, rows = rng.choice(forms), list(rows)
    of_text = [lost_quote, lost_quote, other_separator, quoted_whole] if form in (",", ";", "\t") else []
    damage = rng.choice(
        [second_header, moved_row, moved_row, moved_header, stray_cell, stray_line, shifted_row, *of_text]
    )
    if damage not in of_text:
        damage(rng, rows)
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() and cell[0] != "0" else cell or None for cell in row])
        book.save(folder / f"{name}.xlsx")
        return folder / f"{name}.xlsx", damage.__name__
    lines = [line_of(row, form) for row in rows]
    if damage in of_text:
        damage(rng, rows, lines, form)
    text = "\n".join([*rng.choice([[], ["Our club's file", ""]]), *["<table>"] * (form == "html"), *lines])
    (folder / f"{name}.csv").write_text(text, "utf-8")
    return folder / f"{name}.csv", damage.__name__


def trial_of_units(rng, folder):
    if not (folder / "game").exists():
        new_scenario(folder / "game")
    rows = [
        [f"{rng.choice(['Foot', 'Old Guard', 'Horse, light'])} {n}", side, kind, str(rng.randint(1, 9)), "4", place]
        for n, (side, kind, place) in enumerate(SIDES * rng.randint(1, 3))
    ]
    grid = [["name", "side", "type", "attack", "move", "place", "notes"], *([*row, rng.choice(NOTES)] for row in rows)]
    path, damage = saved_damaged(rng, folder / "game", "forces", grid, LIST_FORMS)
    settings = folder / "game" / "scenario.toml"
    kept = [line for line in settings.read_text("utf-8").split("\n") if not line.startswith("units =")]
    settings.write_text("\n".join([f'units = "{path.name}"', *kept]), "utf-8")

    def read():
        return Counter(piece.name.strip('"') for piece in load_scenario(folder / "game").pieces)

    return path, damage, read, Counter(row[0] for row in rows)


def trial_of_log(rng, folder):
    (folder / "table.csv").write_text(CLASSIC)
    names = rng.choice(
        [["side", "attack", "defense", "roll", "note"], ["side", "roll"], ["turn", "note", "side", "roll"]]
    )
    rolls = [
        {"side": side, "attack": "6", "defense": "3", "roll": str(rng.randint(1, 6)), "turn": str(turn)}
        for turn, side in enumerate(rng.choices(["Red", "Blue"], k=rng.randint(3, 8)), 1)
    ]
    grid = [names, *([row.get(name) or rng.choice(NOTES) for name in names] for row in rolls)]
    path, damage = saved_damaged(rng, folder, "log", grid, LIST_FORMS)
    totals = Counter()
    for row in rolls:
        totals[row["side"]] += int(row["roll"])
    return (
        path,
        damage,
        lambda: {each.side: each.rolls.actual for each in luck(folder / "table.csv", path).sides},
        totals,
    )


def trial_of_plays(rng, folder):
    names = rng.choice([["winner", "notes"], ["date", "winner"], ["date", "notes", "winner", "turns"]])
    winners = rng.choices(["Red", "Blue", "draw"], k=rng.randint(3, 8))
    plays = [{"winner": winner, "date": f"{day} May", "turns": "8"} for day, winner in enumerate(winners, 1)]
    grid = [names, *([row.get(name) or rng.choice(NOTES) for name in names] for row in plays)]
    path, damage = saved_damaged(rng, folder, "plays", grid, LIST_FORMS)
    return (
        path,
        damage,
        lambda: record(path, side="Red")["count"].tolist(),
        [*map(winners.count, ("Red", "draw", "Blue"))],
    )


def trial_of_table(rng, folder):
    labels, codes = rng.choice(
        [
            (["1:2", "1:1", "2:1", "3:1", "4:1"], ["AE", "AR", "NE", "EX", "DR", "DE"]),
            (["-2", "-1", "0", "+1", "+2"], ["2/0", "1/0", "-", "1/1", "0/1", "0/2"]),
            (["2", "3-4", "5-7", "8-11", "12+"], ["0", "1", "2", "3", "4", "5"]),
            (["1-2", "1-1", "2-1", "3-1", "4-1"], ["A elim", "A back 2", "Contact", "Exchange", "D back 2", "D elim"]),
        ]
    )
    labels, rolls = labels[: rng.randint(3, 5)], range(rng.choice([0, 1]), rng.choice([7, 8, 9]))
    columns = [
        {n: codes[min(5, max(0, (n + 2 * c + rng.randint(-2, 1)) // 3))] for n in rolls} for c in range(len(labels))
    ]
    grid = [["Die", *labels], *([str(n), *(column[n] for column in columns)] for n in rolls)]
    if rng.random() < 0.25:
        grid = [["Attack \\ Die", *map(str, rolls)], *(list(row) for row in list(zip(*grid, strict=True))[1:])]
    path, damage = saved_damaged(rng, folder, "table", grid, [*LIST_FORMS, " ", " "])

    def read():
        table = read_table(path)
        settle_dice(table, read_dice("1d6"))
        found = [{n: table.look_up(c, n)[0].result for n in rolls} for c in range(len(table.columns))]
        return [span.label for span in table.headings[0].spans], found

    return path, damage, read, (labels, columns)


@pytest.mark.parametrize(
    ("trial", "seeds"), [(trial_of_units, 150), (trial_of_log, 300), (trial_of_plays, 300), (trial_of_table, 600)]
)
def test_a_damaged_file_is_read_whole_or_refused(trial, seeds, tmp_path):
    outcomes, misread = Counter(), []
    for seed in range(seeds):
        path, damage, read, meant = trial(random.Random(seed), tmp_path)
        try:
            found = read()
        except InputError as error:
            assert path.name in str(error), seed
            outcomes["refused"] += 1
        else:
            outcomes["whole"] += 1
            if found != meant:
                misread.append((seed, damage, found, path.suffix == ".csv" and path.read_text("utf-8")))
    assert misread == []
    assert min(outcomes["whole"], outcomes["refused"]) > seeds / 10
