"""Which folder a run writes into, and its sole right to do so."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from wargame_stats.errors import InputError
from wargame_stats.files import writing
from wargame_stats.runs.journal import FOLDER, terms_in
from wargame_stats.runs.terms import Terms

LOCK = "lock"


def new_folder(parent: Path, name: str) -> Path:
    """Make a folder of this name, numbered if the name is taken."""
    with writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (name if number == 1 else f"{name}-{number}")
            with suppress(FileExistsError):
                folder.mkdir()
                break
    return folder


def begun_under(parent: Path, name: str, kind: str, seed: int | None) -> dict[Path, Terms]:
    """The folders that `new_folder` made for runs of this name, and of this seed if one is given."""
    named = {each: re.fullmatch(rf"{re.escape(name)}-(\d+)(-\d+)?", each.name) for each in sorted(parent.glob("*"))}
    begun = [(folder, int(found[1]), terms_in(folder, kind)) for folder, found in named.items() if found]
    return {folder: terms for folder, own, terms in begun if terms and terms.seed == own and seed in (None, own)}


def one_to_resume(begun: dict[Path, Terms], fits: Callable[[Terms], bool]) -> Path | None:
    """The only one, or the only one that fits."""
    found = [folder for folder, terms in begun.items() if fits(terms)] or list(begun)
    if len(found) > 1:
        raise InputError(f"resume: could mean any of {', '.join(map(str, found))}. Name one with --out.")
    return found[0] if found else None


@contextmanager
def locked(folder: Path, ours: Iterable[Path]) -> Iterator[None]:
    """The system frees the lock if the process dies. Folders that are `ours` are removed if left empty."""
    lock = FileLock(folder / FOLDER / LOCK, blocking=False)
    with writing(folder):
        (folder / FOLDER).mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"{folder}: another run is writing there. Wait for it, or choose another folder."
            ) from None
    with ExitStack() as leaving:  # each step is taken, last first, even if one is interrupted
        leaving.callback(lock.release)
        leaving.callback(_remove_if_empty, folder / FOLDER, ours)
        yield


def _remove_if_empty(journal: Path, ours: Iterable[Path]) -> None:
    with suppress(OSError):
        if {each.name for each in journal.iterdir()} <= {LOCK}:
            (journal / LOCK).unlink(missing_ok=True)
            for each in (journal, *ours):
                each.rmdir()
