"""On which line of a TOML file a key stands. tomllib does not say."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError
from wargame_stats.files import read_text, read_toml
from wargame_stats.scenario.names import key_of

_KEY = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(key_of(part) for part in re.findall(_KEY, dotted))


def key_lines(text: str) -> dict[tuple[str, ...], int]:
    """Tables and keys, and the items of a list that begin lines of their own. Items count from 0."""
    lines: dict[tuple[str, ...], int] = {}
    counts: Counter[tuple[str, ...]] = Counter()
    table = key = tuple[str, ...]()
    for number, line in enumerate(text.split("\n"), 1):
        if head := re.match(rf"\s*\[(\[?)\s*({_DOTTED})\s*\]", line):
            found = table = _parts(head[2]) + (str(counts[_parts(head[2])]),) * bool(head[1])
            counts[_parts(head[2])] += 1
        elif pair := re.match(rf"\s*({_DOTTED})\s*=", line):
            found = key = table + _parts(pair[1])
        elif line.lstrip().startswith("{"):
            found = (*key, str(counts[key]))
            counts[key] += 1
        else:
            continue
        for length in range(1, len(found) + 1):
            lines.setdefault(found[:length], number)
    return lines


def line_of(lines: dict[tuple[str, ...], int], location: Sequence[str | int]) -> int | None:
    """That of the key, or else of the nearest table that holds it."""
    parts = tuple(key_of(str(part)) for part in location)
    return next((lines[parts[:length]] for length in range(len(parts), 0, -1) if parts[:length] in lines), None)


def read_typed_toml(path: Path) -> dict[str, Any]:
    """As `read_toml`, with a hint where quotes were left out."""
    try:
        return read_toml(path)
    except InputError as error:
        at = re.search(r"\(at line (\d+)", str(error))
        raise InputError(str(error) + (lacking_quotes(read_text(path), int(at[1])) if at else "")) from None


def lacking_quotes(text: str, number: int) -> str:
    """A hint for a line that is not TOML, if it has a name or a hex that needs quotes; or else nothing."""
    line = re.sub(r'"[^"]*"|#.*', "", text.split("\n")[number - 1])
    if heading := re.fullmatch(r"\s*\[(\w+)\.(.+)\]\s*", line):
        return f' A name with spaces or dots goes in quotes: [{heading[1]}."{heading[2]}"].'
    if hexes := re.search(r"=.*?\b(0\d{3})\b(?!\s*=)", line):
        return f' A hex whose number begins with 0 goes in quotes: "{hexes[1]}".'
    return ""
