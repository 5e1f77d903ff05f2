"""Keeps compiled rules on the disk: a file for each, which counts only if it matches its checksum.

Numba's own cache notices an edit only to the file of the entry point, and would run a stale rule from any other. It
also crashes on a cut file or a full disk, and two processes can spoil its index.
"""
# mypy: allow-untyped-defs, allow-subclassing-any, allow-untyped-calls

import hashlib
import os
import pickle
import secrets
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from platformdirs import user_cache_path

MOST_KEPT = 30
"""Files, of up to 2 MB each. Those that have lain unused the longest are removed."""
_MARK = hashlib.sha256().digest_size


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)


def cache_folder() -> Path:
    """The user's, for all that is kept only to save time."""
    return Path(os.environ.get("WARGAME_STATS_CACHE") or user_cache_path("wargame-stats"))


class CodeCache(NullCache):
    """For one entry point. Its `version` must change whenever its rules do."""

    def __init__(self, version: str) -> None:
        self.version = version
        self.folder = cache_folder()

    def _path(self, signature, codegen):
        tools = sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK, codegen.magic_tuple()
        key = hashlib.sha256(repr((self.version, signature, tools)).encode())
        return self.folder / f"rules-{key.hexdigest()[:24]}.compiled"

    def load_overload(self, signature, context):
        context.refresh()
        if code := read_whole(self._path(signature, context.codegen())):
            return CompileResult._rebuild(context, *pickle.loads(code))
        _say_once("Compiling the rules. This takes a minute or two, and only once.")
        return None

    def save_overload(self, signature, result):
        if result.library.has_dynamic_globals:
            raise AssertionError("a rule holds an address, which another process could not use")
        try:
            keep(self._path(signature, result.codegen), serialize.dumps(result._reduce()))
        except OSError as error:
            _say_once(
                f"The compiled rules cannot be kept in {self.folder} ({error.strerror}), so the next run will "
                "compile them again. Make room there, or set WARGAME_STATS_CACHE to another folder."
            )


def read_whole(path: Path) -> bytes | None:
    """What `keep` wrote, unless it is missing or damaged."""
    try:
        kept = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    return kept[_MARK:] if hashlib.sha256(kept[_MARK:]).digest() == kept[:_MARK] else None


def keep(path: Path, code: bytes, most: int = MOST_KEPT) -> None:
    """Each writer has a file of its own, which it moves into place when it is whole. So many of its kind remain."""
    kind = f"{path.name.partition('-')[0]}-*{path.suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # another process may be clearing them too
        for old in sorted(path.parent.glob(kind), key=os.path.getmtime, reverse=True)[most - 1 :]:
            old.unlink()
    part = path.with_stem(f"{path.stem}-{secrets.token_hex(4)}")
    try:
        part.write_bytes(hashlib.sha256(code).digest() + code)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
