"""What may write into a folder, and what may go on with the run that is there."""

import json
import pickle
import shutil
from functools import partial

import pytest

import wargame_stats
from tests.edits import edit
from tests.runs.stopping import has_games, posix_only, results, started, wait_until
from wargame_stats import InputError, Stopped, balance, open_run, rebuild_reports
from wargame_stats.runs import terms
from wargame_stats.runs.claims import locked

quick = partial(balance, jobs=1)


class Cautious:
    def __init__(self, bar):
        self.bar = bar

    def plan(self, view):
        return {"attack_bar": self.bar}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return quick("tutorial", 4, seed=1, out=tmp_path_factory.mktemp("finished")).folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"changes": {"turns": 7}}, "scenario has changed. It was begun with no --set"),
        (
            {"players": {"blue": "novice"}},
            "players have changed. It was begun with --player red=veteran --player blue=",
        ),
        ({"seed": 2}, "begun with --seed 1"),
        ({"games": 3}, "already has 4"),
    ],
    ids=str,
)
def test_another_request_does_not_resume(options, reason, finished, folder):
    with pytest.raises(InputError, match=reason):
        quick("tutorial", **{"games": 8} | options, out=folder, resume=True)
    assert results(folder) == results(finished)


def test_an_edited_scenario_does_not_resume_but_the_folders_copy_does(tutorial, folder):
    mine, change = tutorial
    change("scenario.toml", "stacking = 2", "stacking = 3")
    with pytest.raises(InputError, match="Put back its files"):
        quick(mine, 8, out=folder, resume=True)
    assert quick(folder / "scenario", 8, out=folder, resume=True).games.equals(quick("tutorial", 8, seed=1).games)


def test_other_rules_do_not_resume(folder, monkeypatch):
    """test_installed.py edits a real rule."""
    monkeypatch.setattr(terms, "hash_of_rules", lambda game: "other")
    with pytest.raises(InputError, match="rules have changed"):
        quick("tutorial", 8, out=folder, resume=True)


def test_a_player_of_the_same_name_resumes_only_if_it_plays_alike(tmp_path):
    quick("tutorial", 2, players={"red": Cautious(0)}, out=tmp_path)
    with pytest.raises(InputError, match="same names, but play differently"):
        quick("tutorial", 4, players={"red": Cautious(1000)}, out=tmp_path, resume=True)
    assert len(quick("tutorial", 4, players={"red": Cautious(0)}, out=tmp_path, resume=True).games) == 4


def test_another_question_does_not_resume(duel, tmp_path):
    sweep = partial(wargame_stats.sweep, duel, jobs=1, out=tmp_path / "sweep", resume=True)
    sweep({"turns": "2..3"}, 40)
    with pytest.raises(InputError, match=r"begun with --vary turns=2\.\.3"):
        sweep({"turns": "1..3"}, 40)
    with pytest.raises(InputError, match="begun with --games 40"):
        sweep({"turns": "2..3"}, 30)


def test_a_scenario_that_is_edited_during_a_study_stops_it(duel):
    class Meddles:
        def plan(self, view):
            (duel / "units.csv").write_text((duel / "units.csv").read_text().replace("Ram,red,4", "Ram,red,5"))

    with pytest.raises(Stopped, match=r"units\.csv: was edited during the run"):
        wargame_stats.tune(duel, {"turns": "2..3"}, 30, players={"red": Meddles()}, jobs=1)


def test_weights_are_read_once(tmp_path):
    weights = tmp_path / "mine.toml"

    class Meddles:
        def plan(self, view):
            weights.write_text("[first]\nattack_bar = 1000\naggression = 0")

    tune = partial(wargame_stats.tune, "tutorial", {"turns": "7..8"}, 30, seed=1, jobs=1)
    weights.write_text("[first]\nattack_bar = 0")
    assert tune(players={"red": weights, "blue": "regular"}).equals(tune(players={"red": weights, "blue": Meddles()}))


def test_overwriting_leaves_the_users_own_files(folder, duel):
    own = ["red.toml", "blue.toml", "scenario/notes.txt", "replay-notes.html"]
    for name in own:
        (folder / name).write_text("# mine\n[first]\ncaution = 1")
    quick(folder / "scenario", 2, players={"red": folder / "red.toml"}, out=folder, overwrite=True)
    quick("tutorial", 2, changes={"turns": 3}, out=folder, overwrite=True)
    quick(duel, 2, out=folder, overwrite=True)
    assert all((folder / name).read_text().startswith("# mine") for name in own)
    assert not open_run(folder).is_edited


def test_the_folders_copy_is_restored_if_lost_and_refused_if_edited(finished, folder):
    edit(folder / "scenario" / "scenario.toml", "turns = 8", "turns = 7")
    with pytest.raises(InputError, match="has been edited"):
        rebuild_reports(folder)
    with pytest.raises(InputError, match="not as the run was played"):
        quick("tutorial", out=folder, resume=True)
    with pytest.raises(InputError, match="takes no --set"):
        quick(folder / "scenario", changes="turns+=1", out=folder, overwrite=True)
    shutil.rmtree(folder / "scenario")
    assert results(quick("tutorial", out=folder, resume=True).folder) == results(finished)


def test_extending_keeps_a_ladder_and_a_margin_that_was_not_reached(duel, command, tmp_path):
    ladder = wargame_stats.ladder(duel, 2, retrain=0, budget=20, jobs=1)
    first = quick(duel, 10, margin=1, ladder=ladder, out=tmp_path / "run")
    assert "the margin of 1 point." in command("balance", duel, "--jobs", 1, "--out", first.folder, "--resume")[1]
    assert quick(duel, 20, out=first.folder, resume=True).summary["ladder"]["findings"] == ladder.findings


def test_games_whose_terms_are_lost_are_not_discarded(folder):
    for name in ("summary.json", "journal/balance.json"):
        (folder / name).unlink()
    with pytest.raises(InputError, match="has lost"):
        quick("tutorial", out=folder, resume=True)


def test_resume_leaves_the_run_of_a_scenario_with_a_longer_name(duel, tmp_path):
    for name in ("duel-v2", "duel-2"):
        quick(shutil.copytree(duel, tmp_path / name), 2, seed=1, under=tmp_path / "runs")
    assert quick(duel, 3, seed=2, under=tmp_path / "runs", resume=True).folder.name == "duel-2"


def test_resume_finds_the_usual_folder(duel, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = "balance", duel, "--jobs", 1, "--format", "json"
    seed = json.loads(command(*words, "--games", 2)[1])["seed"]
    assert json.loads(command(*words, "--games", 3, "--resume")[1])["seed"] == seed
    command(*words, "--games", 2, "--seed", 1)
    assert f"runs/duel-{seed}" in command(*words, "--resume")[2].replace("\\", "/")
    command(*words, "--games", 4, "--seed", 1, "--resume")
    assert {each.name: len(open_run(each).games) for each in (tmp_path / "runs").iterdir()} == {
        f"duel-{seed}": 3,
        "duel-1": 4,
    }


def test_a_run_without_its_journal_is_not_replaced(finished, folder):
    shutil.rmtree(folder / "journal")
    with pytest.raises(InputError, match="no journal"):
        quick("tutorial", 8, out=folder, resume=True)
    assert results(folder) == results(finished)


def test_overwriting_destroys_nothing_until_there_are_new_games(duel, tmp_path):
    sweep = partial(wargame_stats.sweep, duel, games=30, jobs=1, out=tmp_path / "sweep", overwrite=True)
    sweep({"turns": "2..3"})
    before = results(tmp_path / "sweep")
    with pytest.raises(InputError, match="turns"):
        sweep({"turns": "0..3"})
    assert results(tmp_path / "sweep") == before


@posix_only
def test_two_runs_cannot_write_one_folder(command, tmp_path):
    words = "balance", "tutorial", "--games", 10**6, "--seed", 1, "--jobs", 1, "--out", tmp_path
    with started(*words) as first:
        wait_until(lambda: has_games(tmp_path))
        others = [words, (*words, "--resume"), (*words, "--overwrite"), ("compare", "tutorial", "--out", tmp_path)]
        for status, _, message in (command(*each) for each in others):
            assert (status, "another run is writing there" in message) == (2, True)
        assert first.poll() is None


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_nothing_in_a_run_folder_is_unpickled_or_executed(finished, tmp_path, monkeypatch):
    """Each file in turn is a pickle, and then Python, that would leave a mark."""
    mark, refused = tmp_path / "mark", 0
    monkeypatch.setattr("wargame_stats.api.runs.balance_page", lambda run: "")
    monkeypatch.setattr("wargame_stats.api.reports.balance_page", lambda run: "")
    for trap in (pickle.dumps(Trap(mark)), f"open({str(mark)!r}, 'w')".encode()):
        for path in filter(lambda each: each.is_file(), finished.rglob("*")):
            folder = shutil.copytree(finished, tmp_path / "run", dirs_exist_ok=True)
            (folder / path.relative_to(finished)).write_bytes(trap)
            for use in (rebuild_reports, lambda out: quick("tutorial", 5, out=out, resume=True)):
                try:
                    use(folder)
                except InputError:
                    refused += 1
    assert refused >= 10 and not mark.exists()


def test_no_report_is_drawn_from_a_damaged_summary(folder, command):
    edit(folder / "summary.json", '"verdict"', '"other"')
    status, _, message = command("report", folder)
    assert (status, "is damaged" in message) == (2, True)


def test_a_ctrl_c_while_an_empty_folder_is_removed_frees_its_lock(tmp_path, monkeypatch):
    """A notebook keeps the last traceback, and with it whatever the run still held."""

    def interrupted(path, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as kept, locked(tmp_path, ()):
        patch.setattr(type(tmp_path), "unlink", interrupted)
    with locked(tmp_path, ()):
        assert kept.tb and (tmp_path / "journal" / "lock").exists()
