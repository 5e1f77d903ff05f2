"""Commands and hints that can be pasted into cmd.exe as well as a POSIX shell. Both know double quotes."""

import os
import re
from collections.abc import Iterable

_PLAIN = r"[\w@+=:,./-]+"
_UNQUOTED = re.compile(rf"(%|(?<=[$!]){_PLAIN})")
"""What stands between two pairs of quotes, so that neither shell finds a variable's name in `%PATH%` or `$HOME`."""


def pasteable(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """The words as a line for either shell. The few that no spelling suits in both are written for this machine's."""
    return " ".join(_quoted(str(word), windows) for word in words)


def _quoted(word: str, windows: bool) -> str:
    if re.fullmatch(_PLAIN, word):
        return word
    escaped = _for_windows if windows else _for_posix
    parts = enumerate(_UNQUOTED.split(word))
    return "".join(part if number % 2 else f'"{escaped(part)}"' for number, part in parts)


def _for_windows(text: str) -> str:
    return re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""')


def _for_posix(text: str) -> str:
    text = re.sub(r'(\\+)(?=["$`!\n]|\Z)|(\\{2,})', r"\1\1\2\2", text)
    text = re.sub(r'["`]|\$(?! |\Z)', r"\\\g<0>", text)
    return re.sub(r"!(?! |\Z)", r'"\\!"', text)
