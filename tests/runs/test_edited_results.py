"""Results that were edited or cut are never used. `stored/` has folders that version 0.1.0 wrote."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import wargame_stats
from tests.edits import edit
from tests.runs.stopping import results
from wargame_stats import InputError, balance, open_run, rebuild_reports

STORED = Path(__file__).with_name("stored")
USES = {
    "open_run": open_run,
    "thresholds": wargame_stats.thresholds,
    "report": rebuild_reports,
    "replay": lambda folder: wargame_stats.replay(folder, 0),
    "record": lambda folder: wargame_stats.record(3, 0, 2, against=folder),
}
CELLS = {"games": "vp", "turns": "sum", "hexes": "red_held", "course": "progress", "rolls": "wins"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return balance("tutorial", 12, seed=1, jobs=1, out=tmp_path_factory.mktemp("finished")).folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED / "balance", tmp_path / "stored")


def lower(path, column, by=1):
    table = pd.read_csv(path, dtype={"hex": str})
    table.loc[1, column] -= by
    table.to_csv(path, index=False)


def cut(path):
    path.write_text("".join(path.read_text("utf-8").splitlines(keepends=True)[:-1]), "utf-8")


@pytest.mark.parametrize("use", USES)
def test_lowered_points_are_refused_by_every_reader(use, folder):
    lower(folder / "games.csv", "vp")
    with pytest.raises(InputError, match=r"games\.csv: is damaged \(its column vp has been edited"):
        USES[use](folder)


@pytest.mark.parametrize("age", ["folder", "stored"])
@pytest.mark.parametrize(("name", "column"), CELLS.items())
def test_one_cell_of_any_table_is_noticed(name, column, age, request):
    folder = request.getfixturevalue(age)
    lower(folder / f"{name}.csv", column)
    with pytest.raises(InputError, match=rf"{name}\.csv: is damaged"):
        open_run(folder)


@pytest.mark.parametrize("age", ["folder", "stored"])
def test_rolls_that_lack_their_last_row_are_refused(age, request):
    cut((folder := request.getfixturevalue(age)) / "rolls.csv")
    with pytest.raises(InputError, match=r"rolls\.csv: is damaged"):
        rebuild_reports(folder)


def test_resuming_restores_the_tables_and_the_summary(folder, finished):
    lower(folder / "games.csv", "vp")
    cut(folder / "rolls.csv")
    edit(folder / "summary.json", '"seed": 1,', '"seed": 1, "ladder": {"findings": ["Made up."]}, "games": 11,')
    with pytest.raises(InputError, match=r"summary\.json: is damaged"):
        open_run(folder)
    balance("tutorial", jobs=1, out=folder, resume=True)
    assert results(folder) == results(finished)


def test_a_stored_run_opens_whole(stored):
    run = open_run(stored)
    assert (len(run.games), run.summary["versions"]["wargame-stats"]) == (12, "0.1.0")
    assert [len(getattr(run, name)) for name in CELLS] == [len(pd.read_csv(stored / f"{name}.csv")) for name in CELLS]
    assert rebuild_reports(stored) == [stored / "report.html"]


def test_a_stored_run_without_its_journal_is_checked_by_its_summary(stored):
    shutil.rmtree(stored / "journal")
    assert len(open_run(stored).games) == 12
    lower(stored / "games.csv", "vp")
    with pytest.raises(InputError, match="its points are not those of the summary"):
        open_run(stored)


def test_text_that_a_spreadsheet_would_change_is_kept_as_text_and_read_back(tmp_path):
    names = {"levels.2.name": "Défaite", "levels.3.name": "3-1"}
    played = balance("tutorial", 12, seed=1, jobs=1, changes=names, out=tmp_path)
    assert {"Défaite", "3-1"} <= set(played.games["level"])
    written = (tmp_path / "games.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfgame,") and b",'3-1," in written
    assert open_run(tmp_path).games["level"].tolist() == played.games["level"].tolist()


@pytest.fixture(params=["new", "stored"])
def study(request, tmp_path):
    if request.param == "stored":
        return shutil.copytree(STORED / "sweep", tmp_path / "sweep")
    return wargame_stats.sweep("tutorial", {"turns": "2..3"}, 30, seed=1, jobs=1, out=tmp_path).attrs["folder"]


def test_a_study_that_a_spreadsheet_only_saved_again_is_drawn(study):
    table = pd.read_csv(study / "sweep.csv").assign(note="mine")
    table.to_csv(study / "sweep.csv", index=False, float_format="%.10g", encoding="utf-8-sig", lineterminator="\r\n")
    assert rebuild_reports(study) == [study / "sweep.html"]


def test_an_edited_table_of_a_study_is_refused(study):
    lower(study / "sweep.csv", "win_rate", 0.01)
    with pytest.raises(InputError, match=r"sweep\.csv: is damaged \(its column win_rate"):
        rebuild_reports(study)


def test_edited_json_of_a_study_is_refused(study):
    kept = json.loads((study / "sweep.json").read_text("utf-8"))
    (study / "sweep.json").write_text(json.dumps(kept | {"rows": kept["rows"][1:]}), "utf-8")
    with pytest.raises(InputError, match="is damaged"):
        rebuild_reports(study)


def test_an_edited_ladder_is_refused(duel, tmp_path):
    wargame_stats.ladder(duel, 2, retrain=0, budget=30, seed=1, jobs=1, out=tmp_path / "ladder")
    cut(tmp_path / "ladder" / "ladder.csv")
    with pytest.raises(InputError, match=r"ladder\.csv: is damaged"):
        rebuild_reports(tmp_path / "ladder")


def test_a_study_with_no_rows_is_not_damaged(duel, tmp_path):
    table = wargame_stats.swings(wargame_stats.balance(duel, 4, seed=1, jobs=1))
    wargame_stats.write_study(table, tmp_path / "study")
    assert (len(table), wargame_stats.rebuild_reports(tmp_path / "study")) == (0, [tmp_path / "study" / "swings.html"])
