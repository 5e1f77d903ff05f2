"""A real Dask scheduler and two workers, on loopback."""

import importlib
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import joblib
import pytest
from distributed import Client

import wargame_stats
from tests.edits import edit
from tests.games.classic.makers import REGULARS
from tests.runs.stopping import PATIENCE, has_games, posix_only, results, started, wait_until
from wargame_stats import InputError, Stopped, balance
from wargame_stats.crt.table import BUILT_IN
from wargame_stats.runs import cluster as dask_cluster, coach

pytestmark = posix_only
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PLAYER = """
import os

def bar(view):
    return 1000 if view.turn < 3 else 0

class Late:
    def plan(self, view):
        return {"attack_bar": bar(view)}

class Fatal:
    def plan(self, view):
        os._exit(1)
"""


def without_package(folder):
    """A path that hides it."""
    (folder / "bare").mkdir(exist_ok=True)
    (folder / "bare" / "wargame_stats.py").write_text("raise ModuleNotFoundError('wargame_stats')")
    return str(folder / "bare")


@contextmanager
def cluster_in(folder, workers):
    """They work in a folder of their own."""
    with ExitStack() as stack:

        def start(*words, **environment):
            environment |= {
                "DASK_TEMPORARY_DIRECTORY": str(folder),
                "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1",
            }
            options = {"cwd": folder, "stderr": subprocess.DEVNULL, "env": os.environ | environment}
            return stack.enter_context(started(*words, *LOCAL, module="dask", **options))

        def join(*words, **environment):
            before = len(client.nthreads())
            process = start("worker", address, "--nthreads", 2, *words, **environment)
            client.wait_for_workers(before + 1, PATIENCE)
            return process

        scheduler, told = (
            start("scheduler", "--port", 0, "--scheduler-file", "scheduler.json", PYTHONPATH=without_package(folder)),
            folder / "scheduler.json",
        )
        wait_until(lambda: told.exists() and told.read_text().rstrip().endswith("}"))
        address = json.loads(told.read_text())["address"]
        client = stack.enter_context(Client(address, set_as_default=False))
        first = [join("--no-nanny") for _ in range(workers)]
        yield SimpleNamespace(address=address, client=client, scheduler=scheduler, workers=first, join=join)


@pytest.fixture(scope="module", autouse=True)
def compiled():
    balance("tutorial", 1, jobs=1)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with cluster_in(tmp_path_factory.mktemp("cluster"), 2) as made:
        yield made


@pytest.fixture
def my_players(tmp_path, monkeypatch):
    (tmp_path / "my_players.py").write_text(PLAYER)
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module("my_players")


def tasks_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_workers_need_none_of_the_users_files(cluster, tutorial, my_players, monkeypatch):
    """They could not find the scenario by its relative path, nor import the player."""
    monkeypatch.chdir(tutorial[0].parent)
    options = {"games": 120, "seed": 1, "players": {"red": my_players.Late()}}
    before = tasks_done(cluster.client)
    assert balance("mine", scheduler=cluster.address, **options).games.equals(balance("mine", jobs=1, **options).games)
    assert all(done > before[worker] for worker, done in tasks_done(cluster.client).items())


STUDIES = {
    "balance": lambda **options: balance("tutorial", 40, **options).games,
    "sweep": lambda **options: wargame_stats.sweep("tutorial", {"turns": "2..3"}, 30, **options),
    "tune": lambda **options: wargame_stats.tune("tutorial", {"handicap": "-5..5"}, 30, **options),
    "compare": lambda **options: wargame_stats.compare("tutorial", None, 30, changes={"turns": 3}, **options),
    "sensitivity": lambda **options: wargame_stats.sensitivity(
        "tutorial", 500, changes={"turns": 2}, players=REGULARS, **options
    ),
    "train": lambda **options: wargame_stats.train("tutorial", 1200, changes={"turns": 3}, spread=0.3, **options).gains,
    "ladder": lambda **options: (
        wargame_stats.ladder("tutorial", 3, changes={"turns": 2}, retrain=0, budget=30, **options).games
    ),
}


@pytest.mark.parametrize("kind", STUDIES)
def test_an_active_joblib_backend_runs_any_study(kind, cluster):
    before = sum(tasks_done(cluster.client).values())
    with joblib.parallel_config("dask", client=cluster.client):
        spread = STUDIES[kind](seed=3)
    assert sum(tasks_done(cluster.client).values()) > before
    assert spread.equals(STUDIES[kind](seed=3, jobs=1))


def test_a_cluster_practises_to_the_same_bits(cluster, tmp_path, monkeypatch):
    runs = []
    for number, where in enumerate([{"scheduler": cluster.address}, {"jobs": 1}]):
        monkeypatch.setattr(coach, "cache_folder", partial(tmp_path.joinpath, str(number)))
        runs.append(balance("tutorial", 8, seed=1, practice=16, **where))
    assert runs[0].summary == runs[1].summary and len(runs[0].summary["pairs"]) > 1


def test_another_joblib_backend_is_followed_too():
    with joblib.parallel_config("threading", n_jobs=3):
        assert STUDIES["balance"](seed=3).equals(STUDIES["balance"](seed=3, jobs=1))


def test_a_worker_with_different_rules_is_refused(cluster, command, tmp_path):
    other = Path(shutil.copytree(Path(wargame_stats.__file__).parent, tmp_path / "site" / "wargame_stats"))
    shutil.copytree(BUILT_IN, other / "crt_tables", dirs_exist_ok=True)
    edit(other / "chance" / "streams.py", "total = 0", "total = 1")
    worker = cluster.join("--no-nanny", PYTHONPATH=str(other.parent))
    try:
        status, _, message = command("balance", "tutorial", "--scheduler", cluster.address, "--out", tmp_path / "run")
        assert (status, "tcp://127.0.0.1" in message, "different rules" in message) == (2, True, True)
        with pytest.MonkeyPatch.context() as patch, pytest.raises(InputError, match="different rules"):
            patch.setattr(dask_cluster, "vet", lambda *_: None)  # as if it had joined after the start
            balance("tutorial", scheduler=cluster.address)
    finally:
        worker.kill()
        wait_until(lambda: len(cluster.client.nthreads()) == 2)


def test_a_worker_without_the_package_is_refused(cluster, tmp_path):
    worker = cluster.join("--no-nanny", PYTHONPATH=without_package(tmp_path))
    try:
        with pytest.raises(InputError, match="Install this version"):
            balance("tutorial", scheduler=cluster.address)
    finally:
        worker.kill()
        wait_until(lambda: len(cluster.client.nthreads()) == 2)


def test_lost_workers_and_a_lost_scheduler_lose_no_game(my_players, command, tmp_path):
    words = (
        "balance",
        "tutorial",
        "--games",
        1500,
        "--seed",
        1,
        "--player",
        "red=regular",
        "--player",
        "blue=regular",
        "--out",
    )
    command(*words, tmp_path / "one", "--jobs", 1)
    with cluster_in(tmp_path, 2) as own:
        with started(*words, tmp_path / "many", "--scheduler", own.address) as run:
            wait_until(lambda: has_games(tmp_path / "many"))
            own.workers[0].kill()
            assert not (tmp_path / "many" / "summary.json").exists()
            assert run.wait(PATIENCE) == 0
        assert len(own.client.nthreads()) == 1
        assert results(tmp_path / "many") == results(tmp_path / "one")

        own.join()  # with a nanny, which starts it again
        with pytest.raises(Stopped, match="died on one batch"):
            balance("tutorial", 1, players={"red": my_players.Fatal()}, scheduler=own.address)

        with started(*words, tmp_path / "lost", "--scheduler", own.address) as run:
            wait_until(lambda: has_games(tmp_path / "lost"))
            own.scheduler.kill()
            message = run.communicate(timeout=PATIENCE)[1]
        assert run.returncode == 1 and message.splitlines()[-1].startswith("Error: The scheduler was lost"), message
    assert command(*words, tmp_path / "lost", "--jobs", 1, "--resume")[0] == 0
    assert results(tmp_path / "lost") == results(tmp_path / "one")


def test_a_scheduler_that_does_not_answer_is_a_message(command, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_cluster, "CONNECTING", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "nonsense://", ""):
            status, _, message = command("balance", "tutorial", "--scheduler", address, "--out", tmp_path / "run")
            assert (status, message.count("\n"), list(tmp_path.iterdir())) == (2, 1, []), message
