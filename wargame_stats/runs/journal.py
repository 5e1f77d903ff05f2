"""The games that have been played so far, kept on disk as they come in.

The log only grows. A line holds a batch, and counts only if it matches its checksum, so a batch is kept whole or not
at all. What is missing is played again, and comes out the same.
"""

import json
import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.errors import InputError, Stopped
from wargame_stats.files import read_bytes, replace_together
from wargame_stats.runs.terms import FORMAT, Terms

FOLDER, ENDINGS = "journal", ("json", "log", "sums")


class Entry(NamedTuple):
    key: str
    """Of a match, and of what was asked about its games."""
    first: int
    answers: Sequence[Any]
    """One for each game from the `first` on."""


def is_begun(folder: Path, kind: str) -> bool:
    return any((folder / FOLDER / f"{kind}.{ending}").is_file() for ending in ENDINGS)


def has_log(folder: Path, kind: str) -> bool:
    """With games in it."""
    return (log := folder / FOLDER / f"{kind}.log").is_file() and log.stat().st_size > 0


def terms_in(folder: Path, kind: str) -> Terms | None:
    """Of the run of this kind that was begun in a folder, if one was."""
    path = folder / FOLDER / f"{kind}.json"
    if not path.is_file():
        return None
    text = read_bytes(path)
    try:
        terms = Terms.model_validate_json(text)
    except ValueError:
        raise InputError(f"{path}: is damaged. Restore it, or start again with --overwrite.") from None
    if terms.format != FORMAT:
        raise InputError(f"{path}: is in format {terms.format}, which is newer. Upgrade wargame-stats.")
    return terms


class Journal:
    """A new one writes nothing until there are games to keep. Then it calls `make_room`, to clear an earlier run."""

    def __init__(self, folder: Path, kind: str, terms: Terms, make_room: Callable[[], None] | None) -> None:
        self.folder, self.terms, self._make_room = folder, terms, make_room
        self._terms, self._log, self._sums = (folder / FOLDER / f"{kind}.{end}" for end in ENDINGS)
        self._index: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self._terms_written, self._kind = False, kind
        self._waiting: dict[str, str] = {}
        if self.has_games and self._log.is_file():
            self._read_index()

    @property
    def has_games(self) -> bool:
        return self._make_room is None

    def _read_index(self) -> None:
        with self._log.open("rb") as log:
            offset = 0
            for line in log:
                if text := _checked(line):
                    key, first, count, _ = text.split(b" ", 3)
                    self._index[key.decode()].append((int(first), int(count), offset))
                offset += len(line)

    def _stretches(self, key: str, numbers: range) -> Iterator[tuple[int, slice]]:
        """The lines that hold the first of these games without a gap, each with the part of it that is wanted."""
        reached = numbers.start
        for first, count, offset in sorted(self._index.get(key, ())):
            if first <= reached < (end := min(first + count, numbers.stop)):
                yield offset, slice(reached - first, end - first)
                reached = end

    def held(self, key: str, numbers: range) -> int:
        """How many of these games, from the first, it had when it was opened."""
        return sum(part.stop - part.start for _, part in self._stretches(key, numbers))

    def recall(self, key: str, numbers: range) -> Iterator[list[Any]]:
        """Their answers, a batch at a time."""
        for offset, part in self._stretches(key, numbers):
            with self._log.open("rb") as log:
                log.seek(offset)
                yield _unfolded(json.loads(log.readline().split(b" ", 4)[4]))[part]

    def keep(self, entries: Iterable[Entry]) -> None:
        texts = [f"{key} {first} {len(found)} {_json(_folded(found))}" for key, first, found in entries if found]
        with self.writing(), self._log.open("ab") as log:
            log.write(b"".join(b"\n" + _sealed(text) for text in texts))

    def keep_sums(self, sums: Any) -> None:
        """They replace the last, and never reach the disk before the games that they count."""
        with self.writing(), self._log.open("ab") as log:
            os.fsync(log.fileno())
            replace_together({self._sums: _sealed(_json(sums))})

    def sums(self) -> Any:
        text = _checked(self._sums.read_bytes()) if self.has_games and self._sums.is_file() else None
        return text and json.loads(text)

    def keep_checkpoint(self, key: str, text: str, is_new: bool) -> None:
        """Of practice, in place of the last with this key. One that is only copied waits until there are games."""
        self._waiting[key] = text
        if is_new or self.has_games:
            with self.writing():
                self._write_checkpoints()

    def checkpoint(self, key: str) -> bytes | None:
        """What was kept under a key, unless it is damaged."""
        path = self._checkpoint(key)
        return _checked(path.read_bytes()) if self.has_games and path.is_file() else None

    def _checkpoint(self, key: str) -> Path:
        return self.folder / FOLDER / f"{self._kind}-{key}.checkpoint"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Around any write to the folder."""
        try:
            self._begin()
            yield
        except OSError as error:
            raise Stopped(f"{self.folder}: cannot be written ({error.strerror}). Mend that first.") from None

    def _begin(self) -> None:
        if self._make_room:
            self.discard()
            self._log.touch()
            self._make_room()
        if not self._terms_written:
            replace_together({self._terms: self.terms.model_dump_json(indent=2).encode()})
        self._make_room, self._terms_written = None, True
        self._write_checkpoints()

    def _write_checkpoints(self) -> None:
        for key in list(self._waiting):
            replace_together({self._checkpoint(key): _sealed(self._waiting.pop(key))})

    def discard(self) -> None:
        for path in (self._terms, self._sums, self._log, *self._log.parent.glob(self._checkpoint("*").name)):
            path.unlink(missing_ok=True)


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=lambda numpy_value: numpy_value.tolist())


def _sealed(text: str) -> bytes:
    return b"%08x %s" % (zlib.crc32(text.encode()), text.encode())


def _checked(line: bytes) -> bytes | None:
    mark, _, text = line.rstrip(b"\r\n").partition(b" ")
    return text if mark == b"%08x" % zlib.crc32(text) else None


def _folded(answers: Sequence[Any]) -> Any:
    """Rows go by column, so that the names are written once."""
    return {name: [row[name] for row in answers] for name in answers[0]} if isinstance(answers[0], dict) else answers


def _unfolded(kept: Any) -> list[Any]:
    if isinstance(kept, dict):
        return [dict(zip(kept, row, strict=True)) for row in zip(*kept.values(), strict=True)]
    return list(kept)
