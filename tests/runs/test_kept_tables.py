"""A run's tables after a spreadsheet has saved them."""

import csv
import shutil

import pandas as pd
import pytest

from wargame_stats import balance, open_run

ORDERED = ["games", "turns", "hexes", "course"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return balance("tutorial", 12, seed=1, jobs=1, out=tmp_path_factory.mktemp("finished")).folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


def refusal(command, folder, name):
    status, _, message = command("report", folder)
    assert status == 2 and f"{name}.csv: is damaged" in message
    return message


def test_tables_that_were_only_saved_again_give_the_same_report(folder, finished, command):
    for path in folder.glob("*.csv"):
        table = pd.read_csv(path).assign(**{"my notes": "x"} if path.stem == "games" else {})
        table.to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n", quoting=csv.QUOTE_ALL)
    assert '"101"' in (folder / "hexes.csv").read_text("utf-8")
    assert command("report", folder)[0] == 0
    assert (folder / "report.html").read_bytes() == (finished / "report.html").read_bytes()
    assert open_run(folder).hexes["hex"][0] == "0101"


@pytest.mark.parametrize("name", ORDERED)
@pytest.mark.parametrize("rows", [slice(None, None, -1), slice(-2)], ids=["sorted", "cut"])
def test_a_table_that_was_sorted_or_cut_is_named_and_can_be_written_again(name, rows, folder, finished, command):
    path = folder / f"{name}.csv"
    pd.read_csv(path)[rows].to_csv(path, index=False)
    assert "sorted, cut" in refusal(command, folder, name)
    balance("tutorial", jobs=1, out=folder, resume=True)
    assert path.read_bytes() == (finished / path.name).read_bytes()


@pytest.mark.parametrize("name", [*ORDERED, "rolls"])
def test_another_separator_is_named(name, folder, command):
    path = folder / f"{name}.csv"
    pd.read_csv(path).to_csv(path, index=False, sep=";", decimal=",")
    assert "between commas" in refusal(command, folder, name)


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [("vp", "#REF!", "not a number"), ("vp", "inf", "not a number"), ("level", "Rout", "no level 'Rout'")],
)
def test_a_spoiled_cell_is_named(column, cell, cause, folder, command):
    games = pd.read_csv(folder / "games.csv", dtype=str)
    games.loc[3, column] = cell
    games.to_csv(folder / "games.csv", index=False)
    assert cause in refusal(command, folder, "games")
