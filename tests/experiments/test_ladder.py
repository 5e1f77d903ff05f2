import json

import pandas as pd
import pytest

import wargame_stats
from wargame_stats import InputError

RAID = "rhein-main-raid"


@pytest.fixture(scope="module")
def climbed(tmp_path_factory):
    options = {"expert_games": 2, "budget": 17, "retrain": 0, "seed": 4, "jobs": 1}
    return wargame_stats.ladder(RAID, 5, **options, out=tmp_path_factory.mktemp("ladder"))


def test_a_classic_ladder_has_regular_as_a_rung_and_measures_further_practice():
    found = wargame_stats.ladder("tutorial", 2, changes={"turns": 1}, budget=1, retrain=1200, seed=1, jobs=1)
    assert [row["level"] for row in found.summary["equal_skill"]] == ["novice", "regular", "veteran", "expert"]
    assert found.retraining["side"].tolist() == ["red", "blue"]
    assert sum("1,200 more games of practice" in each for each in found.findings) == 2


def test_it_plays_every_pairing_as_balance_would(climbed):
    counts = climbed.games.groupby(["pact", "nato"]).size()
    assert (len(counts), counts["novice", "reckless"], counts["passive", "expert"]) == (27, 5, 2)
    for pact, nato in (("novice", "reckless"), ("veteran", "expert:17")):
        run = wargame_stats.balance(RAID, 2, seed=4, jobs=1, players={"pact": pact, "nato": nato})
        assert (
            climbed.pairings.met(pact, nato.split(":")[0])["checksum"].head(2).tolist()
            == run.games["checksum"].tolist()
        )


def test_its_folder_has_the_page_the_summary_and_the_games(climbed):
    summary = json.loads((climbed.folder / "ladder.json").read_text())
    assert summary["command"].endswith("--games 5 --expert-games 2 --budget 17 --retrain 0 --seed 4")
    assert len(pd.read_csv(climbed.folder / "ladder.csv")) == sum(row["games"] for row in summary["matrix"])
    page = (climbed.folder / "ladder.html").read_text("utf-8")
    assert "(reconstructed)" in page and "harder to learn" in page
    with pytest.raises(InputError, match="already holds a run of ladder"):
        wargame_stats.ladder(RAID, out=climbed.folder)


def test_balance_includes_it(climbed, tmp_path):
    run = wargame_stats.balance(RAID, 3, seed=1, jobs=1, ladder=climbed, out=tmp_path)
    assert run.summary["ladder"]["findings"] == climbed.findings
    assert "How far it depends on who plays" in (tmp_path / "report.html").read_text("utf-8")
    with pytest.raises(InputError, match="another scenario"):
        wargame_stats.balance("hamburg", 3, ladder=climbed)


def test_the_command_prints_the_matrix(command, tmp_path):
    status, text, _ = command(
        "ladder", RAID, "--games", 2, "--budget", 17, "--retrain", 0, "--jobs", 1, "--out", tmp_path
    )
    assert (status, "pact \\ nato" in text, "expert over veteran" in text) == (0, True, True)
