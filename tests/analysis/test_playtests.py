import json

import pytest
from scipy.stats import binomtest

import wargame_stats
from wargame_stats import InputError, record


@pytest.mark.parametrize(
    ("counts", "kind"),
    [
        ((3, 0, 0), "too-few-games"),
        ((243, 0, 256), "too-few-games"),
        ((0, 4, 0), "too-few-games"),
        ((30, 5, 5), "lopsided"),
    ],
)
def test_the_interval_is_wilsons(command, counts, kind):
    found = json.loads(command("record", *counts, "--format", "json")[1])
    interval = binomtest(counts[0], sum(counts)).proportion_ci(method="wilson")
    assert [found["wins"][key] for key in ("share", "low", "high")] == pytest.approx(
        [counts[0] / sum(counts), *interval]
    )
    assert found["verdict"]["kind"] == kind
    assert f"won {counts[0]} of {sum(counts)}" in " ".join(command("record", *counts)[1].split())


def test_the_games_needed_do_not_trust_a_short_record():
    assert record(3, 0, 0).attrs["games_needed"] == pytest.approx(1.96**2 / 4 / 0.05**2, abs=4)


@pytest.mark.parametrize("words", [(0, 0, 0), (3, 1), ("x", 1, 1), (3, -1, 2), (1, 1, 1, "--margin", 0), ("none.csv",)])
def test_what_is_no_record_is_refused(command, words):
    assert command("record", *words)[:2] == (2, "")


@pytest.mark.parametrize(
    "text",
    [
        "winner\nRed\nblue\nRED\ndraw\n",
        "Playtests\n\nDate;Winner;Notes\n1.5.;Red;close\n2.5.;Blue;\n;;\n3.5.;red;a, "
        "b\n4.5.;Tie;\n5.5.;;not finished\n",
        "Side,Result\nRed,win\nBlue,loss\nBlue,win\nRed,draw\n",
        "Game,Result\n1,W\n2,L\n3,Win\n4,D\n",
    ],
)
def test_plays_as_people_save_them(tmp_path, text):
    (tmp_path / "plays.csv").write_text(text)
    assert record(tmp_path / "plays.csv")["count"].tolist() == [2, 1, 1]


def test_a_third_side_is_named(tmp_path):
    (tmp_path / "plays.csv").write_text("winner\nRed\nBlue\nRde\n")
    with pytest.raises(InputError, match="line 4: 'Rde' would be a third side"):
        record(tmp_path / "plays.csv")


def test_a_misspelt_name_is_not_taken_for_the_enemy(tmp_path):
    (tmp_path / "plays.csv").write_text("winner\nGolden Horde\nGolden Hord\n")
    with pytest.raises(InputError, match="line 3: 'Golden Hord' looks like a slip"):
        record(tmp_path / "plays.csv")


def test_a_record_is_set_beside_a_run(duel, tmp_path):
    """Red wins a third of these games."""
    run = wargame_stats.balance(duel, 300, seed=1, jobs=1, changes="turns=2")
    assert [record(*each, against=run).attrs["agrees"] for each in ((7, 0, 13), (14, 0, 6))] == [True, False]
    assert record(14, 0, 6, side="Blue", against=run).attrs["agrees"]
    (tmp_path / "plays.csv").write_text("winner\n" + "Blue\n" * 14 + "Red\n" * 6)
    table = record(tmp_path / "plays.csv", against=run)
    assert (table["count"].tolist(), table.attrs["side"], table.attrs["agrees"]) == ([6, 0, 14], "Red", True)
    assert len(wargame_stats.plot(table).axes) == 1
