"""The command line: arguments in, text out. This file imports little, so that Ctrl-C is heeded from the start."""

import errno
import gc
import io
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

from wargame_stats.diagnostics import ScenarioWarning
from wargame_stats.runs.interrupts import heeding_ctrl_c, say_stopped

MOST_DIGITS = 200_000
"""Enough for the longest exact chance, of 5,000 rolls of 20d50. A file's number takes the square of its length."""
INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command, by default the one that was typed, and exit with its status."""
    with heeding_ctrl_c(), _tuned():
        try:
            status = _run(list(sys.argv[1:] if arguments is None else arguments) or ["--help"])
        except KeyboardInterrupt:
            status = INTERRUPTED
        except OSError as error:
            status = _failed(error)
        if status == INTERRUPTED:
            say_stopped()
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    with heeding_ctrl_c():
        from wargame_stats.cli.commands import run

        status = run(arguments)
        print(end="", flush=True)
    return status


@contextmanager
def _tuned() -> Iterator[None]:
    """Python's own settings, as a command wants them."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with ExitStack() as stack:
        stack.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
        stack.callback(gc.set_threshold, *gc.get_threshold())
        stack.enter_context(warnings.catch_warnings(action="ignore", category=ScenarioWarning))  # it prints them itself
        sys.set_int_max_str_digits(MOST_DIGITS)
        gc.set_threshold(50_000)  # at the usual 700, a sixth of the start goes on sifting the libraries for garbage
        yield


def _failed(error: OSError) -> int:
    """A reader that has closed the pipe, as `head` does, wants no message."""
    message = f"{error}."
    if error.errno in _NO_ROOM:
        message = f"{error.filename or 'The output'} cannot be written ({error.strerror}). Make room for it."
    if not isinstance(error, BrokenPipeError):
        with suppress(OSError):
            print(f"Error: {message}", file=sys.stderr)
    try:
        print(end="", flush=True)
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try it once more as it exits
    return 1
