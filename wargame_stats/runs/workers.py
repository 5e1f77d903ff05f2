"""Where games are played: here, on this machine's cores, or on a cluster. The answers are the same, and in order."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import joblib
from joblib.parallel import LokyBackend

from wargame_stats.errors import InputError, Stopped
from wargame_stats.players.own import OwnPlayer
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import evaluators_of
from wargame_stats.players.veteran import Veteran
from wargame_stats.runs import cluster
from wargame_stats.runs.hashes import hash_of_rules
from wargame_stats.runs.interrupts import holding_ctrl_c
from wargame_stats.runs.journal import Journal
from wargame_stats.runs.loop import Match, turns
from wargame_stats.runs.own_code import forget_for, new_run, pickled, sending_code_of

BATCH, VETERAN_BATCH, SLOW_BATCH = 50, 24, 2

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]
"""Told the games played, and the games planned."""
Spread = Callable[[Iterable[tuple[Any, ...]]], Iterable[Any]]
"""Has `_serve` called elsewhere with each tuple of arguments."""

_alone, _compiled = threading.Lock(), set[str]()


def _usual_batch(player: Player | Thinker) -> int:
    return BATCH if isinstance(player, Player) else VETERAN_BATCH if isinstance(player, Veteran) else SLOW_BATCH


@dataclass(frozen=True)
class Workers:
    count: int
    rules: dict[str, str]
    """Each game that is to be played, with the hash that a worker's rules must have."""
    spread: Spread | None = None
    journal: Journal | None = None
    run: str = field(default_factory=new_run)
    share_cache: bool = False
    """Whether they are other processes on this machine."""

    def compile(self, sample: Callable[[], object]) -> None:
        """Do a sample of some work here, if that saves each worker from compiling it."""
        if self.share_cache:
            sample()

    def batch_size(self, match: Match, games: int) -> int:
        """Small enough to give each worker two batches of so many games."""
        return max(1, min(*map(_usual_batch, match.players), games // (2 * self.count)))

    def map(self, work: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[Answer]:
        """A task is asked for only as the workers come to need it."""
        if self.spread is None:
            yield from map(work, tasks)
            return
        packed = _packed(work)
        try:
            yield from self.spread((self.rules, self.run, packed, _packed(task)) for task in tasks)
        except BrokenExecutor:
            raise Stopped("A worker died. If memory ran out, ask for fewer --jobs.") from None


def _packed(value: Any) -> bytes:
    """Opened only by a worker whose rules have been checked."""
    return zlib.compress(pickled(value), 1)


def _check(rules: dict[str, str]) -> None:
    for game, wanted in rules.items():
        if (found := hash_of_rules(game)) != wanted:
            raise InputError(
                f"a worker has different rules ({found}, not {wanted}). "
                "Install the same version of wargame-stats on every machine, and start the workers again."
            )


def _serve(rules: dict[str, str], run: str, *packed: bytes) -> Any:
    """On a worker. Its first task runs alone, so that its threads do not all compile."""
    _check(rules)
    with _alone:
        forget_for(run)
    try:
        work, task = (pickle.loads(zlib.decompress(each)) for each in packed)
    except ImportError as error:
        raise InputError(f"A worker cannot load your player ({error}). Install that module there.") from None
    with _alone:
        if not _compiled.issuperset(rules):
            answer = work(task)
            _compiled.update(rules)
            return answer
    return work(task)


@contextmanager
def workers_for(
    matches: Sequence[Match],
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: Journal | None = None,
    most: int = sys.maxsize,
) -> Iterator[Workers]:
    """For games like the `matches`. Without a `scheduler` it follows joblib's backend, up to `most` workers."""
    rules = {match.scenario.game: hash_of_rules(match.scenario.game) for match in matches}
    backend, usual = joblib.parallel.get_active_backend()
    with ExitStack() as stack:
        client = None if jobs == 1 else getattr(backend, "client", None)
        client = client if scheduler is None else stack.enter_context(cluster.connected(scheduler))
        count = 0 if client else min(joblib.effective_n_jobs(jobs or usual or -1), most)
        own = [player for player in matches[0].players if isinstance(player, OwnPlayer)]
        if client or (count > 1 and not getattr(backend, "supports_sharedmem", False)):
            stack.enter_context(sending_code_of(player.given for player in own))
        if count == 1 or not all(map(_can_be_sent, own)):
            yield Workers(1, rules, None, journal)
        elif client:
            cluster.vet(client, _check, rules)
            yield Workers(
                cluster.threads_of(client), rules, lambda calls: cluster.in_order(client, _serve, calls), journal
            )
        elif not backend.supports_return_generator:
            raise InputError(f"joblib's {type(backend).__name__} cannot give results as they come. Choose another.")
        else:
            compile_for(matches)
            setup = {"initializer": _settle, "initargs": (os.getpid(),)} if isinstance(backend, LokyBackend) else {}
            parallel = stack.enter_context(joblib.Parallel(count, return_as="generator", batch_size=1, **setup))
            yield Workers(count, rules, partial(_through, parallel), journal, share_cache=True)


def _can_be_sent(player: OwnPlayer) -> bool:
    try:
        pickled(player)
    except (TypeError, RuntimeError, pickle.PicklingError) as error:
        print(f"{player.name} cannot be sent to workers ({error}), so this process plays alone.", file=sys.stderr)
        return False
    return True


def _through(parallel: joblib.Parallel, calls: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
    """A run that stops early has said why, so joblib's warning about the tasks left over is not shown."""
    answers = None
    try:
        with holding_ctrl_c():  # the workers start here, and take a second to reach `_settle`
            answers = parallel((_serve, call, {}) for call in calls)
        for answer in answers:  # noqa: UP028
            yield answer
    finally:
        if answers:
            with warnings.catch_warnings(action="ignore"):
                answers.close()


def _settle(parent: int) -> None:
    """A worker on this machine leaves Ctrl-C to its parent, and ends if the parent is killed."""

    def watch(first: int) -> None:
        with suppress(ProcessLookupError):
            while os.getppid() == first:
                os.kill(parent, 0)  # it may have died before this worker had started
                time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()
    gc.freeze()  # joblib collects garbage every second, and would go through all the libraries each time
    gc.set_threshold(50_000)


def compile_for(matches: Sequence[Match]) -> None:
    """Here, once, for the workers to load: the search, and the play by weights, as far as the players need them."""
    for match in matches:
        found = (evaluators_of([player]) for player in match.players)
        quick = tuple(Veteran(evaluators) if evaluators else Player("random", None) for evaluators in found)
        list(islice(turns(Match(match.scenario, quick, 0), 0), 2))
