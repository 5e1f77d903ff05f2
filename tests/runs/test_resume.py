"""A run that is broken off and resumed ends with the files of one that was not."""

import os
import signal
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import psutil
import pytest

import wargame_stats
from tests.games.classic.makers import REGULARS
from tests.runs.stopping import PATIENCE, has_games, posix_only, results, started, wait_until
from wargame_stats import InputError, Stopped, balance, open_run
from wargame_stats.api import runs
from wargame_stats.runs import answers as series, batches, results as batch_results

GAMES = 1500
SEATS = ("--player", "red=regular", "--player", "blue=regular")
WORDS = ("balance", "tutorial", "--seed", 1, "--games", GAMES, *SEATS)
quick = partial(balance, seed=1, jobs=1)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return results(quick("tutorial", GAMES, players=REGULARS, out=tmp_path_factory.mktemp("unbroken")).folder)


class Games(list):
    """The numbers of the games that are played in this process."""

    breaks_after, error = None, KeyboardInterrupt

    def note(self, match, number):
        if len(self) == self.breaks_after:
            self.breaks_after = None
            raise self.error
        self.append(number)


@pytest.fixture
def played(monkeypatch):
    games, naming = Games(), series.naming

    def noting(match, number):
        with naming(match, number):
            games.note(match, number)
        return naming(match, number)

    monkeypatch.setattr(batches, "SAVING", 0)
    for module in (series, batch_results):
        monkeypatch.setattr(module, "naming", noting)
    return games


@pytest.fixture
def no_page(monkeypatch):
    """Drawing would be most of the time."""
    monkeypatch.setattr(runs, "balance_page", lambda run: run.verdict)


def kill_a_worker(process):
    workers = [each for each in psutil.Process(process.pid).children() if "popen_loky" in " ".join(each.cmdline())]
    workers[0].kill()


FAULTS = {
    "Ctrl-C": (lambda process: os.killpg(process.pid, signal.SIGINT), 130, "Stopped. The games so far are kept."),
    "kill": (lambda process: os.killpg(process.pid, signal.SIGKILL), -9, ""),
    "dead worker": (kill_a_worker, 1, "Error: A worker died."),
}


@posix_only
@pytest.mark.parametrize("fault", FAULTS)
def test_a_process_that_is_stopped_resumes(fault, unbroken, played, command, tmp_path):
    stop, status, opening = FAULTS[fault]
    default = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with started(*WORDS, "--jobs", 2, "--out", tmp_path, preexec_fn=default) as process:
        wait_until(lambda: has_games(tmp_path))
        stop(process)
        message = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, message.startswith(opening), "Traceback" in message) == (status, True, False), message
    with pytest.raises(InputError, match="not finished"):
        open_run(tmp_path)
    assert "unfinished run" in command(*WORDS, "--out", tmp_path)[2]
    assert command("balance", "tutorial", *SEATS, "--jobs", 1, "--out", tmp_path, "--resume")[0] == 0
    assert 0 < len(played) < GAMES
    assert results(tmp_path) == unbroken


@posix_only
def test_workers_do_not_outlive_a_run_that_is_killed(tmp_path):
    with started("balance", "tutorial", "--games", 10**6, "--jobs", 2, "--out", tmp_path) as process:
        wait_until(lambda: has_games(tmp_path))
        workers = [each for each in psutil.Process(process.pid).children() if "popen_loky" in " ".join(each.cmdline())]
        process.kill()
        process.communicate(timeout=60)  # they hold its standard error open for as long as they live
        assert len(workers) == 2


@posix_only
def test_a_full_disk_resumes(unbroken, played, command, tmp_path):
    """The system cuts a write short in the middle of a batch."""
    import resource

    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (300_000, 300_000))
    with started(*WORDS, "--jobs", 2, "--out", tmp_path, preexec_fn=limit) as process:
        message = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, message.count("\n")) == (1, 1), message
    assert "cannot be written" in message and "--resume" in message
    assert (tmp_path / "journal" / "balance.log").stat().st_size == 300_000
    assert command(*WORDS, "--jobs", 1, "--out", tmp_path, "--resume")[0] == 0
    assert 0 < len(played) < GAMES
    assert results(tmp_path) == unbroken


@pytest.mark.parametrize("hidden_as", [None, AttributeError])
def test_a_ctrl_c_that_a_library_hides_still_stops_the_run(hidden_as, duel):
    class Hides:
        def plan(self, view):
            with suppress(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
            if hidden_as:
                raise hidden_as

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        quick(duel, 2, players={"red": Hides()})
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler


class Killed(BaseException):
    pass


@pytest.mark.parametrize("how", ["overwrite", "resume"])
def test_a_kill_at_any_change_to_the_folder_resumes(how, duel, no_page, tmp_path, monkeypatch):
    """It replaces or extends an earlier run. From the kill on, nothing more is changed."""
    wanted, left = results(quick(duel, 6, out=tmp_path / "whole").folder), [None]

    def mortal(change):
        def changed(path, *words, **options):
            if left[0] is not None and tmp_path in path.parents and (left.append(left.pop() - 1) or left[0] < 0):
                raise Killed
            return change(path, *words, **options)

        return changed

    for name in ("open", "replace", "rename", "unlink", "touch", "mkdir"):
        monkeypatch.setattr(Path, name, mortal(getattr(Path, name)))
    for changes in count():
        folder = quick(duel, 2, out=tmp_path / str(changes)).folder
        left[0] = changes
        try:
            quick(duel, 6, out=folder, **{how: True})
            break
        except Killed:
            left[0] = None
        if (folder / "summary.json").exists():
            assert len(open_run(folder).games) in (2, 6)
        assert results(quick(duel, 6, out=folder, resume=True, overwrite=how == "overwrite").folder) == wanted, changes
    assert changes > 30


@pytest.mark.parametrize("scenario", ["tutorial", "hamburg", "rhein-main-raid"])
def test_a_finished_run_is_extended(scenario, played, tmp_path):
    whole = quick(scenario, 9, out=tmp_path / "whole")
    quick(scenario, 5, out=tmp_path / "part")
    played.clear()
    extended = balance(scenario, 9, jobs=1, out=tmp_path / "part", resume=True)
    assert played == [5, 6, 7, 8]
    assert results(extended.folder) == results(whole.folder)
    assert extended.games.equals(whole.games)


def test_sums_of_decimal_points_do_not_depend_on_the_batches(no_page, tmp_path):
    run = partial(quick, "rhein-main-raid", changes={"objectives.1114": 0.7, "objectives.2621": 0.1})
    run(7, out=tmp_path)
    turns = run(30, out=tmp_path, resume=True).turns
    assert turns.equals(run(30).turns) and (turns["sum"] % 0.5).any()


def test_a_margin_stops_where_it_would_have(duel, played, no_page, tmp_path):
    whole = quick(duel, margin=4, out=tmp_path / "whole")
    played.breaks_after = len(played) + 333
    with pytest.raises(KeyboardInterrupt):
        quick(duel, margin=4, out=tmp_path / "part")
    assert results(quick(duel, out=tmp_path / "part", resume=True).folder) == results(whole.folder)
    assert len(quick(duel, margin=20, out=tmp_path / "part", resume=True).games) == len(whole.games) > 333


@pytest.mark.parametrize("name", ["balance.log", "balance.sums"])
def test_a_damaged_journal_is_played_again(name, duel, no_page, tmp_path):
    wanted = results(quick(duel, 120, out=tmp_path / "run").folder)
    path = tmp_path / "run" / "journal" / name
    assert b"3," in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"3,", b"2,"))
    assert results(quick(duel, out=tmp_path / "run", resume=True).folder) == wanted


def test_a_game_that_fails_a_check_stops_the_run_and_is_named(duel, played, command, tmp_path):
    played.breaks_after, played.error = 77, AssertionError("a unit may not stand there")
    words = "balance", duel, "--games", 120, *SEATS, "--seed", 5, "--jobs", 1, "--out", tmp_path / "run"
    status, printed, message = command(*words)
    assert (status, printed, message.count("\n")) == (1, "", 1)
    assert "Game 77 of seed 5" in message and "a unit may not stand there" in message
    assert not (tmp_path / "run" / "games.csv").exists()
    played.clear()
    assert command(*words, "--resume")[0] == 0
    assert played == list(range(50, 120))


def test_a_failure_on_a_worker_is_named_too():
    class Fails:
        def __init__(self, error):
            self.error = error

        def plan(self, view):
            raise self.error

    with pytest.raises(Stopped, match=r"Game \d of seed 4, between Fails and veteran, with turns=.*\(lost\)"):
        wargame_stats.sweep(
            "tutorial", {"turns": [3, 4]}, 30, seed=4, jobs=2, players={"red": Fails(AssertionError("lost"))}
        )
    with pytest.raises(KeyError) as raised:
        balance("tutorial", 1, seed=4, jobs=2, players={"red": Fails(KeyError("mine"))})
    assert "Game 0 of seed 4" in raised.value.__notes__[0]


STUDIES = {
    "sweep": lambda **options: wargame_stats.sweep("tutorial", {"turns": "2..4"}, 70, **options),
    "tune": lambda **options: wargame_stats.tune("tutorial", {"turns": "1..3", "handicap": "0..9"}, 60, **options),
    "compare": lambda **options: wargame_stats.compare("tutorial", None, 110, changes={"turns": 3}, **options),
    "sensitivity": lambda **options: wargame_stats.sensitivity("tutorial", 500, changes={"turns": 2}, **options),
    "ladder": lambda **options: wargame_stats.ladder(
        "tutorial", 6, changes={"turns": 2}, retrain=0, budget=30, **options
    ),
    "train": lambda out, **options: wargame_stats.train(
        "tutorial", 1200, changes={"turns": 3}, out=out / "weights.toml", **options
    ),
    "balance": lambda **options: balance("tutorial", 30, changes={"turns": 2}, sensitivity=500, **options),
}


@pytest.mark.parametrize("kind", STUDIES)
def test_every_study_resumes_and_plays_only_what_was_lost(kind, played, tmp_path):
    study = partial(STUDIES[kind], jobs=1)
    study(seed=2, out=tmp_path / "whole")
    games = len(played)
    played.clear()
    played.breaks_after = 3 * games // 4
    with pytest.raises(KeyboardInterrupt):
        study(seed=2, out=tmp_path / "part")
    study(out=tmp_path / "part", resume=True)
    assert games - 3 * games // 4 > len(played) - 3 * games // 4 - 60
    wanted = results(tmp_path / "whole")
    assert results(tmp_path / "part") == wanted != {}
    assert not (tmp_path / "part" / "weights.training").exists()
    if kind != "train":
        pages = [path for path in (tmp_path / "part").iterdir() if path.suffix in (".html", ".png")]
        for page in pages:
            page.unlink()
        moved = (tmp_path / "part").rename(tmp_path / "moved")
        played.clear()
        assert [path.name for path in wargame_stats.rebuild_reports(moved)] == [
            page.name for page in pages if page.suffix == ".html"
        ]
        assert (results(moved), played) == (wanted, [])


def test_a_sweep_is_extended_on_other_workers(duel, played, tmp_path):
    sweep = partial(wargame_stats.sweep, duel, {"turns": "2..3"}, seed=1)
    sweep(45, jobs=2, out=tmp_path / "sweep")
    extended = sweep(60, jobs=1, out=tmp_path / "sweep", resume=True)
    assert played == [*range(45, 60)] * 2
    assert extended.equals(sweep(60, jobs=1))
