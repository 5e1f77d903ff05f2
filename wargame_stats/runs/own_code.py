"""The code of a user's own player, which goes to the workers as it stands in this process."""

import io
import secrets
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from wargame_stats.scenario.scenario import Scenario

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_INSTALLED = {"site-packages", "dist-packages"}
_runs: set[str] = set()
_at_the_start: set[str] = set()


def is_users(name: str) -> bool:
    """Whether an imported module is neither installed, nor Python's, nor this package's."""
    about = getattr(sys.modules.get(name), "__dict__", {})
    if name.partition(".")[0] == "wargame_stats" or not str(about.get("__file__")).endswith(".py"):
        return name == "__main__"
    source = Path(about["__file__"])
    return not (source.is_relative_to(_STANDARD_LIBRARY) or _INSTALLED.intersection(source.parts))


@contextmanager
def sending_code_of(players: Iterable[Any]) -> Iterator[None]:
    """Meanwhile, `pickled` sends by value the modules that define these objects, and all the user's others."""
    names = {type(player).__module__ for player in players}
    names |= set(filter(is_users, list(sys.modules))) if names else set()
    with ExitStack() as stack:
        for name in (names & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value():
            if (module := sys.modules[name]).__name__ == name:
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A module is made first and filled afterwards, since two may import each other."""
        if isinstance(value, ModuleType) and is_users(value.__name__):
            members = {name: each for name, each in vars(value).items() if not name.startswith("__")}
            return _empty_module, (value.__name__,), members
        if isinstance(value, Scenario):  # a worker plays without the files, which may be large
            return object.__new__, (Scenario,), vars(value) | {"digest": value.digest, "files": {}}
        return super().reducer_override(value)


def _empty_module(name: str) -> ModuleType:
    return ModuleType(name)


def pickled(value: Any) -> bytes:
    """For a worker."""
    with io.BytesIO() as file:
        _Pickler(file).dump(value)
        return file.getvalue()


def new_run() -> str:
    """A name for it. This process knows the name already, so a worker that is one of its threads forgets nothing."""
    _runs.add(name := secrets.token_hex(8))
    return name


def forget_for(run: str) -> None:
    """On a worker, at its first task of a run: the user's modules that earlier runs imported are to be read again."""
    if run not in _runs:
        _runs.add(run)
        if not _at_the_start:
            _at_the_start.update(sys.modules)
        for name in [name for name in list(sys.modules) if name not in _at_the_start and is_users(name)]:
            del sys.modules[name]
        invalidate_caches()
