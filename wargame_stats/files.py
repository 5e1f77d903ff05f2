"""Reading bytes, text and TOML as people save them, and writing files safely."""

import codecs
import io
import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError

MAX_BYTES = 2_000_000
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
"""Tried in order, on a file with no byte-order mark."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: is larger than the limit of {MAX_BYTES:,} bytes. Check that it is the right file.")
    return data


def read_text(path: Path) -> str:
    """The file's text, with every kind of line end as a newline."""
    data = read_bytes(path)
    text = data.decode("ascii") if data.isascii() else _decoded(data)
    if "\0" in text:
        raise InputError(f"{path}: is not text. Save it as UTF-8.")
    return io.StringIO(text, newline=None).read()


def _decoded(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # only here, since importing it takes a sixth of an odds look-up

    if data in (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # of which it would log a complaint
        return ""
    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}. Mend the TOML there.") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(f"{path}: has lists nested too deep, or a number too long, to be read. Mend it.") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None


def write_new(path: Path, content: bytes, overwrite: bool) -> None:
    """Write a file whole, or leave what was there."""
    if path.exists() and not overwrite:
        raise InputError(f"{path}: already exists. Choose another name, or ask to overwrite it.")
    with writing(path):
        if path.exists() and not path.is_file():  # such as a pipe, which cannot be replaced
            path.write_bytes(content)
        else:
            write_folder(path.resolve().parent, {path.resolve().name: content})


def write_folder(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """Write all of some files by their names, or none."""
    files = {folder / name: content for name, content in contents.items()}
    folder.mkdir(parents=True, exist_ok=True)
    replace_together(files)
    return list(files)


def replace_together(contents: Mapping[Path, bytes]) -> None:
    """None is seen half written, or replaced until all are on the disk. The last is missing while others move in."""
    parts = {path: path.with_name(f".{path.name}.part") for path in contents}
    try:
        for path, part in parts.items():
            part.unlink(missing_ok=True)
            with part.open("xb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        if len(parts) > 1:
            list(parts)[-1].unlink(missing_ok=True)
        for path, part in parts.items():
            part.replace(path)
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)
