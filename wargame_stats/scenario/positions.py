"""The file of a saved position: how it names its scenario, and its text. Each game says what the rest of it holds."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.errors import InputError, spelled
from wargame_stats.files import read_text
from wargame_stats.scenario.limits import SETTINGS
from wargame_stats.scenario.toml_lines import read_typed_toml

FORMAT, POSITION = 1, "position.toml"
"""The second is its name in a run's copy of the scenario."""
_NAMES_A_SCENARIO = re.compile(r"""^\s*["']?scenario["']?\s*=""", re.MULTILINE)
Tree = dict[str, Any]


class PositionFile(NamedTuple):
    """One that has been read, but not yet checked against its scenario."""

    path: Path
    folder: Path
    """Its scenario's."""
    changes: list[str]
    tree: Tree
    """All its other keys."""


def may_be_position(name: str | Path) -> bool:
    """Whether it is a TOML file other than a scenario's settings."""
    path = Path(name)
    return path.suffix.lower() == ".toml" and path.name != SETTINGS and path.is_file()


def is_position(name: str | Path) -> bool:
    """As against a legend or a file of weights."""
    with suppress(InputError):
        return may_be_position(name) and bool(_NAMES_A_SCENARIO.search(read_text(Path(name))))
    return False


def read_position(path: Path, built_in: Mapping[str, Path]) -> PositionFile:
    """Read its heading, and find its scenario."""
    tree = read_typed_toml(path)
    version, name, last_seen = tree.pop("format", None), tree.pop("scenario", None), tree.pop("last_seen", "")
    changes = tree.pop("set", [])
    if not (name and isinstance(name, str) and isinstance(last_seen, str)):
        raise InputError(
            f'{path}: names no scenario, so it is not a saved position. Give a line such as scenario = "tutorial".'
        )
    if version != FORMAT:
        raise InputError(
            f"{path}: its format is {'missing' if version is None else repr(version)}, and this version reads format "
            f"{FORMAT}. Begin the file with 'format = {FORMAT}', or upgrade wargame-stats if the file is newer."
        )
    if not (isinstance(changes, list) and all(isinstance(each, str) for each in changes)):
        raise InputError(f'{path}: set is not a list of changes. Give such as set = ["stacking=3"].')
    return PositionFile(path, built_in.get(spelled(name)) or _found(path, name, last_seen), changes, tree)


def _found(path: Path, name: str, last_seen: str) -> Path:
    """The folder that it names; or else one of that name beside it, around it, or where it was last seen."""
    named = Path(name.replace("\\", "/").removesuffix(SETTINGS))
    own_name = Path(last_seen).name if named.name in ("", "..") else named.name
    elsewhere = (path.parent / own_name, path.resolve().parent, Path(last_seen))
    for folder in (path.parent / named, *(each for each in elsewhere if own_name and each.name == own_name)):
        if os.path.isfile(folder / SETTINGS):  # noqa: PTH113 (this never raises)
            return folder
    raise InputError(
        f"{path}: its scenario, '{name}', is not there. Put that folder beside this file, or give its path as scenario."
    )


def heading(path: Path, folder: Path, built_in_as: str, changes: Sequence[str]) -> Tree:
    """The keys by which a file at `path` names a scenario."""
    names: Tree = {"scenario": built_in_as}
    if not built_in_as:
        folder = folder.resolve()
        names = {"scenario": folder.as_posix(), "last_seen": folder.as_posix()}
        with suppress(ValueError):  # it is on another drive
            relative = Path(os.path.relpath(folder, path.resolve().parent)).as_posix()
            names["scenario"] = relative if relative.startswith(".") else f"./{relative}"
    return names | ({"set": list(changes)} if changes else {})


def position_text(tree: Tree, comments: Mapping[str, str]) -> bytes:
    """As TOML, with a line for each item of a table. `comments` are by top-level key."""
    import tomlkit  # only here, so that an odds look-up does not wait for it

    document = tomlkit.document()
    document.add(
        tomlkit.comment("A position saved by wargame-stats, which you may edit. Its manual explains the keys.")
    )
    for key, value in {"format": FORMAT, **tree}.items():
        if isinstance(value, dict):
            value = {name: _in_one_line(each, tomlkit) for name, each in value.items()}
        item = tomlkit.item(value)
        document.add(key, item.comment(comments[key]) if key in comments else item)
    return tomlkit.dumps(document).encode()


def _in_one_line(value: Any, tomlkit: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({name: _in_one_line(each, tomlkit) for name, each in value.items()})
    return table
