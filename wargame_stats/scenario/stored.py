"""What the players keep in a scenario's folder, as it was read."""

from collections.abc import Iterator, Mapping
from typing import Any

from wargame_stats.errors import InputError

SOMETIMES_USED = ("evaluators.json",)
"""The files that only some players read. Damage to one stops only those who ask for it."""


class Stored(Mapping[str, Any]):
    """Each sound file's contents, by its name. To ask for a damaged one raises its `InputError`."""

    def __init__(self, sound: Mapping[str, Any], damaged: Mapping[str, str]) -> None:
        self._sound, self._damaged = sound, damaged

    def __getitem__(self, name: str) -> Any:
        if name in self._damaged:
            raise InputError(self._damaged[name])
        return self._sound[name]

    def __contains__(self, name: object) -> bool:
        return name in self._sound

    def __iter__(self) -> Iterator[str]:
        return iter(self._sound)

    def __len__(self) -> int:
        return len(self._sound)
