"""Ctrl-C, which libraries lose or turn into other errors when it lands in their imports or their callbacks."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_pressed, _held, _told = threading.Event(), threading.Event(), threading.Event()


def _press(*_: Any) -> None:
    _pressed.set()
    if not _held.is_set():
        raise KeyboardInterrupt


def _heed() -> None:
    if _pressed.is_set():
        raise KeyboardInterrupt


@contextmanager
def heeding_ctrl_c(show: Callable[..., None] = lambda *_: None) -> Iterator[Callable[..., None]]:
    """An error that follows Ctrl-C becomes `KeyboardInterrupt`. It gives `show`, made to raise one that was lost."""

    def heed_and_show(*progress: int) -> None:
        _heed()
        show(*progress)

    with ExitStack() as stack:
        is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if is_usual and threading.current_thread() is threading.main_thread():
            _take_over(stack)
        try:
            yield heed_and_show
        except BaseException:
            if _pressed.is_set():
                raise KeyboardInterrupt from None
            raise


def _take_over(stack: ExitStack) -> None:
    """Until the `stack` is closed."""
    report = sys.unraisablehook
    stack.callback(setattr, sys, "unraisablehook", report)
    stack.callback(_pressed.clear)
    stack.callback(_told.clear)
    stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, _press))
    sys.unraisablehook = lambda lost: None if _pressed.is_set() else report(lost)


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Put it off until the end of the block. Processes that are started meanwhile never receive it."""
    with ExitStack() as stack:
        _held.set()
        stack.callback(_held.clear)
        if os.name == "posix":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # its start would lift the block
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        yield
    _heed()


def say_stopped(more: str = "") -> None:
    """On standard error, once for each command."""
    if not _told.is_set():
        print(f"Stopped. {more}".strip(), file=sys.stderr)
    if signal.getsignal(signal.SIGINT) is _press:
        _told.set()
