import json
import shlex
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from tests.edits import edit
from wargame_stats import InputError, balance, open_run, replay
from wargame_stats.chance.intervals import wilson


def test_the_same_games_on_any_number_of_workers(tmp_path):
    for jobs in ("1", "2", "4"):
        words = ["balance", "hamburg", "--games", "101", "--seed", "1", "--jobs", jobs, "--out", tmp_path / jobs]
        subprocess.run([sys.executable, "-m", "wargame_stats", *words], check=True, capture_output=True)
    for name in ("games.csv", "turns.csv", "hexes.csv", "summary.json", "report.html"):
        assert len({(tmp_path / jobs / name).read_bytes() for jobs in "124"}) == 1
    assert pd.read_csv(tmp_path / "4" / "games.csv")["game"].tolist() == list(range(101))


def test_without_a_seed_a_fresh_one_is_drawn_and_kept():
    one, other = (balance("hamburg", 2, jobs=1) for _ in range(2))
    assert one.summary["seed"] != other.summary["seed"]
    assert balance("hamburg", 2, seed=one.summary["seed"], jobs=1).games.equals(one.games)


def test_a_margin_plays_until_it_is_met(saved_run):
    run = balance("hamburg", seed=3, jobs=2, margin=5)
    wins = int((run.games["winner"] == "pact").sum())
    assert wilson(wins, len(run.games)).margin <= 0.05
    assert len(run.games) < 500  # 381 are enough for any share
    assert run.games.head(40).equals(saved_run.games)
    assert balance("hamburg", 10, seed=3, jobs=1, margin=1).summary["margin"] == {"wanted": 1, "reached": False}


def test_the_folder_holds_the_run(saved_run):
    summary = json.loads((saved_run.folder / "summary.json").read_text())
    assert (summary["games"], summary["seed"]) == (40, 3)
    assert summary["wins"]["pact"]["count"] == (saved_run.games["winner"] == "pact").sum()
    assert set(summary["wins"]["nato"]) == {"count", "share", "low", "high"}
    opened = open_run(saved_run.folder)
    for table in ("games", "turns", "hexes"):
        pd.testing.assert_frame_equal(getattr(opened, table), getattr(saved_run, table))


def test_the_tables_agree_with_the_logs():
    run = balance("hamburg", 3, seed=2, jobs=1)
    events = pd.concat([run.events(game) for game in range(3)])
    deaths = events[(events["kind"] == "eliminated") & (events["side"] == "nato")]
    by_hex = run.hexes.groupby("hex")["nato_lost"].sum()
    assert by_hex[by_hex > 0].to_dict() == deaths["hex"].value_counts().to_dict()
    assert run.games["nato_losses"].sum() == len(deaths)
    third = run.turns[(run.turns["turn"] == 3) & (run.turns["side"] == "nato")].set_index("series")["sum"]
    assert third["Units lost so far"] == (deaths["turn"] <= 3).sum()
    assert (
        third["Airpower markers"]
        == events.query("turn == 3 and kind == 'roll' and what == 'air' and side == 'nato'")["amount"].sum()
    )
    assert (run.hexes.groupby("hex")[["pact_held", "nato_held"]].sum().sum(axis=1) == 3).all()


def test_the_printed_command_reproduces_the_run(saved_run, command, tmp_path):
    status, _, _ = command(*shlex.split(saved_run.summary["command"])[1:], "--jobs", 1, "--out", tmp_path)
    assert status == 0
    assert (tmp_path / "games.csv").read_bytes() == (saved_run.folder / "games.csv").read_bytes()


def test_a_run_is_not_overwritten_unasked(saved_run, tmp_path):
    folder = shutil.copytree(saved_run.folder, tmp_path / "run")
    with pytest.raises(InputError, match="already holds a run"):
        balance("hamburg", 1, out=folder)
    assert len(open_run(folder).games) == 40
    balance(folder / "scenario", 2, jobs=1, out=folder, overwrite=True)
    assert len(open_run(folder).games) == 2
    with pytest.raises(InputError, match="not a run"):
        balance("hamburg", 1, out=tmp_path, overwrite=True)


def test_runs_under_one_folder_get_names_of_their_own(tmp_path):
    names = [balance("hamburg", 1, seed=1, jobs=1, under=tmp_path).folder.name for _ in range(2)]
    assert names == ["hamburg-1", "hamburg-1-2"]


def test_replay_refuses_a_different_game(saved_run, tmp_path):
    folder = shutil.copytree(saved_run.folder, tmp_path / "run")
    assert replay(folder, 7).exists()
    with pytest.raises(InputError, match="no game 40"):
        replay(folder, 40)
    of_other_rules = open_run(folder)
    of_other_rules.games.loc[0, "checksum"] = 1
    with pytest.raises(InputError, match="rules or the players have changed"):
        replay(of_other_rules, 0)
    edit(folder / "scenario" / "units.csv", "armor,10", "armor,3", -1)
    with pytest.raises(InputError, match="scenario has been edited"):
        replay(folder, 7)
    (folder / "games.csv").write_text("game\n1\n")
    with pytest.raises(InputError, match="damaged"):
        replay(folder, 0)
