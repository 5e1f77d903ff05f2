"""What the tests of broken runs share."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

PATIENCE = 600
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals and process groups")


def results(folder):
    """Every file but the journal's."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "journal")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def started(*words, module="wargame_stats", **options):
    """A process in a group of its own, none of which outlives the block."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
    line = [sys.executable, "-m", module, *map(str, words)]
    with subprocess.Popen(line, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def has_games(folder):
    return (folder / "journal" / "balance.sums").exists()
