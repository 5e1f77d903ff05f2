"""A command that is interrupted, or cannot write, ends in one line."""

import errno
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.runs.stopping import PATIENCE, posix_only, started, wait_until

INTERRUPTED_IMPORT = """
import signal, sys
from wargame_stats.cli import main

class Interrupts:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("as a compiled library reports it") from None

sys.meta_path.insert(0, Interrupts())
main(["balance", "tutorial", "--out", sys.argv[2]])
"""


def test_the_version_is_printed(command):
    assert command("--version") == (0, f"wargame-stats {version('wargame-stats')}\n", "")


@pytest.mark.parametrize("library", ["typer", "pandas"])
def test_ctrl_c_during_an_import(library, tmp_path):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT, library, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_ctrl_c_while_the_workers_start(tmp_path):
    def a_worker_is_importing():
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
        return any("numpy" in Path(f"/proc/{child}/maps").read_text() for child in children[2:])

    with started("balance", "tutorial", "--games", 100_000, "--jobs", 2, "--out", tmp_path / "run") as run:
        wait_until(a_worker_is_importing)
        os.killpg(run.pid, signal.SIGINT)
        lines = [line for line in run.communicate(timeout=PATIENCE)[1].splitlines() if "Compiling" not in line]
    assert (run.returncode, [line[:8] for line in lines]) == (130, ["Stopped."]), lines


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("words", [["games"], ["table", "seven-days", "--format", "json"]], ids=["short", "long"])
def test_output_to_a_full_disk(words):
    with Path("/dev/full").open("w") as full, started(*words, stdout=full) as run:
        message = run.communicate(timeout=PATIENCE)[1]
    assert (run.returncode, message.count("\n")) == (1, 1) and "No space left on device" in message


@posix_only
def test_output_to_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with started("games", stdout=writer) as run:
        os.close(writer)
        assert (run.communicate(timeout=PATIENCE)[1], run.returncode) == ("", 1)


def test_a_full_disk_leaves_no_half_written_file(command, tmp_path, monkeypatch):
    def full_after(count):
        def fsync(_):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        room = iter(range(count))
        monkeypatch.setattr(os, "fsync", fsync)

    (tmp_path / "odds.csv").write_text("kept")
    full_after(0)
    assert "No space left" in command("table", "seven-days", "--out", tmp_path / "odds.csv", "--overwrite")[2]
    full_after(2)
    assert "No space left" in command("new", tmp_path / "game")[2]
    assert [(path.name, path.read_text()) for path in tmp_path.rglob("*") if path.is_file()] == [("odds.csv", "kept")]
