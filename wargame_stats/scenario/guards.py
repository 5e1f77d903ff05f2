"""What is asked of a scenario's files before they are understood: that they are its own, and of a sane size."""

import os
from pathlib import Path
from typing import Any

from wargame_stats.errors import InputError

MAX_VALUES, MAX_DEPTH = 5000, 20
_PACKAGE = Path(__file__).parents[1]


def own_file(folder: Path, path: Path) -> Path:
    """A run keeps a copy of each file, so none may lie elsewhere. An installer may link the built-in ones."""
    real = Path(os.path.realpath(path))
    if not (real.is_relative_to(os.path.realpath(folder)) or folder.is_relative_to(_PACKAGE)):
        raise InputError(f"{path}: is a link to a file outside the scenario's folder. Put a copy in its place.")
    if os.path.exists(real) and not os.path.isfile(real):  # noqa: PTH110, PTH113 (these never raise)
        raise InputError(f"{path}: is not an ordinary file. Put one in its place.")
    return path


def check_size(tree: Any, place: str) -> None:
    """Of TOML's nested tables and lists."""
    layer, count = [tree], 0
    for _ in range(MAX_DEPTH + 1):
        holders = [each.values() if isinstance(each, dict) else each for each in layer if isinstance(each, dict | list)]
        layer = [value for holder in holders for value in holder]
        count += len(layer)
        if count > MAX_VALUES:
            raise InputError(f"{place}: passes the limit of {MAX_VALUES:,} values. Give fewer.")
    if layer:
        raise InputError(f"{place}: passes the limit of {MAX_DEPTH} tables or lists within one another. Nest fewer.")
