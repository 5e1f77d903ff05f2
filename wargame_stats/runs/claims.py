"""Which folder a run writes into, and its sole right to do so."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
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


def begun_under(parent: Path, name: str, kind: str, fits: Callable[[Terms], bool]) -> Path | None:
    """Of the folders that `new_folder` made for a name, the one to resume: the only one, or the only that fits."""
    folders = sorted(each for each in parent.glob("*") if each.name.startswith(f"{name}-") or each.name == name)
    begun = {folder: terms for folder in folders if (terms := terms_in(folder, kind))}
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
    try:
        yield
    finally:
        with suppress(OSError):
            if {each.name for each in (folder / FOLDER).iterdir()} <= {LOCK}:
                (folder / FOLDER / LOCK).unlink(missing_ok=True)
                (folder / FOLDER).rmdir()
                for each in ours:
                    each.rmdir()
        lock.release()
