"""On which line of a TOML file a key stands. tomllib does not say."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError
from wargame_stats.files import read_text, read_toml
from wargame_stats.scenario.names import key_of

_LONGEST = 80
"""Of a name or a value that a hint repeats."""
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
    """As `read_toml`, with a hint for the usual slips."""
    try:
        return read_toml(path)
    except InputError as error:
        at = re.search(r"\(at line (\d+), column (\d+)", str(error))
        hint = _hint(str(error), read_text(path).split("\n")[int(at[1]) - 1], int(at[2]) - 1) if at else ""
        raise InputError(f"{error} {hint}".rstrip()) from None


def _hint(error: str, line: str, column: int) -> str:
    """For a line that stops being TOML at a column; or nothing."""
    if re.search(r"Cannot declare .* twice", error):
        return "The file has this table already, so move these keys into it."
    if re.search("Cannot overwrite a value|Duplicate inline table key", error):
        return "This key is given twice. Keep one."
    if line[column : column + 1] in tuple("\u2018\u2019\u201c\u201d"):
        return 'Type straight quotes, such as "this", and not the curly ones of a word processor.'
    return _lacking_quotes(line) or _on_key(error, line, column) or _on_value(error, line, column)


def _lacking_quotes(line: str) -> str:
    line = re.sub(r'"[^"]*"|#.*', "", line)
    if heading := re.fullmatch(r"\s*\[(\w+)\.(.+)\]\s*", line):
        return f'A name with spaces or dots goes in quotes: [{heading[1]}."{heading[2]}"].'
    if hexes := re.search(r"=.*?\b(0\d{3})\b(?!\s*=)", line):
        return f'A hex whose number begins with 0 goes in quotes: "{hexes[1]}".'
    return ""


def _on_key(error: str, line: str, column: int) -> str:
    if not re.search("Expected '=' after a key|Invalid initial character|Invalid statement", error):
        return ""
    rest = line[column:].strip()
    if line.count("{") > line.count("}") and (not rest or rest.startswith("#")):
        return "All that is between { and } must stand on one line."
    if rest.startswith(": "):
        return "Write = between a key and its value."
    start = max(line.rfind(mark, 0, column) for mark in "{,") + 1
    key, equals, _ = line[start:].partition("=")
    is_name = equals and re.fullmatch(r'[^"#{}]*\w[^"#{}]*', key[:_LONGEST]) and len(key) <= _LONGEST
    return f'A name with spaces, accents or punctuation goes in quotes: "{key.strip()}".' if is_name else ""


def _on_value(error: str, line: str, column: int) -> str:
    start = line.rfind("=", 0, column) + 1
    value = re.split(r"[,}#]", line[start:])[0].strip()[:_LONGEST]
    if start and value.casefold() in ("true", "false", "yes", "no") and value not in ("true", "false"):
        return "Write true or false, in small letters."
    if start and re.fullmatch(r"\d+\s*(/|:|-|\.\.)\s*\d+|[^\W\d][^\"=]*", value):
        return f'Anything but a number, true or false goes in quotes: "{value}".'
    is_open = re.search("Unclosed (array|inline table)", error) and line[column:].strip()
    return "A comma may be missing just before that place." if is_open else ""
