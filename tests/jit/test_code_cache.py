"""The compile cache, tried on a rule that compiles in a moment."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wargame_stats.jit import code_cache, compiler


def double(number):
    return 2 * number


@pytest.fixture
def anew(tmp_path, monkeypatch):
    """Doubles 21 as a new process would, and gives whether it had to compile."""
    monkeypatch.setenv("WARGAME_STATS_CACHE", str(tmp_path))
    monkeypatch.setattr(compiler, "rules_hash", lambda module: "rules")
    code_cache._say_once.cache_clear()

    def run():
        dispatcher = compiler._dispatcher.__wrapped__(double)
        assert dispatcher(21) == 42
        return bool(dispatcher.stats.cache_misses)

    return run


@pytest.mark.parametrize(
    "spoil",
    [lambda kept: b"", lambda kept: kept[: len(kept) // 2], lambda kept: kept[:900] + bytes(99) + kept[999:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_file_is_compiled_again_once(spoil, anew, tmp_path):
    assert (anew(), anew()) == (True, False)
    (path,) = tmp_path.iterdir()
    path.write_bytes(spoil(path.read_bytes()))
    assert (anew(), anew()) == (True, False)


def test_a_full_disk_costs_only_the_compile_and_leaves_no_file(anew, tmp_path, monkeypatch, capsys):
    def fill(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert (anew(), anew(), list(tmp_path.iterdir())) == (True, True, [])
    assert capsys.readouterr().err.count("cannot be kept") == 1


def test_writers_at_once_leave_one_whole_file(tmp_path):
    path, codes = tmp_path / "rules-one.compiled", [bytes([n]) * (100_000 + n) for n in range(8)]

    def write_and_read(code):
        code_cache.keep(path, code)
        return code_cache.read_whole(path)

    with ThreadPoolExecutor(8) as writers:
        assert set(writers.map(write_and_read, codes * 5)) <= set(codes)
    assert list(tmp_path.iterdir()) == [path]


def test_the_files_that_lie_unused_longest_are_removed_and_no_others(tmp_path):
    paths = [tmp_path / f"rules-{n}.compiled" for n in range(code_cache.MOST_KEPT + 1)]
    (mine := tmp_path / "notes.txt").touch()
    for age, path in enumerate(paths[:-1]):
        code_cache.keep(path, b"code")
        os.utime(path, (age, age))
    code_cache.read_whole(paths[0])
    code_cache.keep(paths[-1], b"code")
    assert set(tmp_path.iterdir()) == {mine, *paths} - {paths[1]}


OTHER_CODE = """
import gc, os, signal, sys, warnings
import cloudpickle, joblib, numba, numpy as np, pandas, scipy.stats, matplotlib.figure

def settings():
    listeners = {kind: list(each) for kind, each in numba.core.event._registered.items() if each}
    return (
        gc.get_threshold(), gc.get_freeze_count(), sys.get_int_max_str_digits(), sys.unraisablehook, dict(os.environ),
        signal.getsignal(signal.SIGINT), signal.pthread_sigmask(signal.SIG_BLOCK, []), list(warnings.filters),
        np.geterr(), listeners, numba.config.CACHE_DIR, cloudpickle.list_registry_pickle_by_value(),
    )

class Mine:
    def plan(self, view):
        pass

before = settings()
import wargame_stats
from wargame_stats.cli import main
wargame_stats.balance("tutorial", 4, seed=1, jobs=2, players={"red": Mine()})
try:
    main(["odds", "seven-days", "26", "7"])
except SystemExit:
    pass
assert settings() == before, [pair for pair in zip(before, settings()) if pair[0] != pair[1]]

@numba.experimental.jitclass([("steps", numba.int64[:])])
class Unit:
    def __init__(self, count):
        self.steps = np.arange(count)

    def last(self):
        return self.steps[1:].copy()[-1]

assert Unit(4).last() == 3
"""


@pytest.mark.skipif(os.name != "posix", reason="reads the signal mask")
def test_the_package_changes_nothing_for_other_code_in_the_process():
    done = subprocess.run([sys.executable, "-c", OTHER_CODE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
