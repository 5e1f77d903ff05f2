"""Work on a Dask cluster, through its client.

joblib's own bridge to Dask would wait for ever on a task that kills its workers, or on a scheduler that has gone.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from wargame_stats.errors import InputError, Stopped

AHEAD, CONNECTING = 4, 10
"""The tasks that wait for each thread of the cluster; and the seconds that a scheduler has to answer."""


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('scheduler: needs Dask. In a clone of wargame-stats, run pip install ".[cluster]".') from None
    if not address.strip():
        raise InputError("scheduler: is empty. Give the address that dask scheduler printed.")
    try:
        client = Client(address, timeout=CONNECTING, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"scheduler: none answers at '{address}' ({error}). Give the address that dask scheduler printed."
        ) from None
    with client:
        yield client


def threads_of(client: Any) -> int:
    return max(sum(client.nthreads().values()), 1)


def _by_name(function: Callable[..., Any]) -> Callable[..., Any]:
    """Imported only where it is called, so that the scheduler does not need the package."""
    module, name = function.__module__, function.__name__

    def play_wargame(*arguments: Any) -> Any:
        return getattr(import_module(module), name)(*arguments)

    return play_wargame


def vet(client: Any, check: Callable[..., None], *arguments: Any) -> None:
    """Run the `check` on every worker that has joined so far."""
    if not client.nthreads():
        print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
    for address, fault in client.run(_by_name(check), *arguments, on_error="return").items():
        if isinstance(fault, InputError):
            raise InputError(f"{address}: {fault}")
        if fault is not None:
            raise InputError(f"{address}: cannot play ({fault!r}). Install this version of wargame-stats there.")


def in_order(client: Any, work: Callable[..., Any], calls: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
    """The answer to each call. Dask gives the tasks of a lost worker to the others."""
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    waiting: deque[Any] = deque()
    try:
        for number, call in enumerate(calls):
            if number % AHEAD == 0:
                most = AHEAD * threads_of(client)
            waiting.append(client.submit(_by_name(work), *call, pure=False))
            while len(waiting) > most:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except KilledWorker:
        raise Stopped("Several workers in turn died on one batch of games. See their logs.") from None
    except Exception as error:
        if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
            raise Stopped(f"The scheduler was lost ({type(error).__name__}). Start it again.") from None
        raise
