"""The named values that a player's judgement is made of, and the files that hold them."""

import json
import math
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from wargame_stats.chance.streams import bits
from wargame_stats.errors import InputError, by_spelling, look_up, spelled
from wargame_stats.files import read_toml

FORMAT, FILE, TRAINED_BY = 1, "players.toml", "trained_by"
NOT_TRAINED = ("variety", "misjudgement", "disorder")
"""Any posture may have these."""

Posture: TypeAlias = dict[str, float]
Weights: TypeAlias = dict[str, Posture]
"""By posture."""


class Weight(NamedTuple):
    range: list[float]
    grain: float
    about: str

    def held(self, value: float) -> float:
        low, high = self.range
        return low if value < low else high if value > high else value

    def to_scale(self, value: float) -> float:
        """On a scale where like steps are like changes: logarithmic, but straight near 0."""
        return math.asinh(value / self.grain)

    def from_scale(self, position: float) -> float:
        (low, high), grain, _ = self
        value = grain * math.sinh(position if -30 < position < 30 else math.copysign(30, position))
        return low if value < low else high if value > high else value

    def moved(self, value: float, step: float) -> float:
        return self.from_scale(self.to_scale(value) + step)


WEIGHTS = {name: Weight(**given) for name, given in read_toml(Path(__file__).with_name("weights.toml")).items()}
UNTRAINED: Weights = {
    name: {key: float(value) for key, value in posture.items()}
    for name, posture in read_toml(Path(__file__).with_name("untrained.toml")).items()
    if isinstance(posture, dict)
}


def strayed(posture: Posture, key: int) -> Posture:
    """With each weight moved by up to its `variety`, by the dice of a key. One that is 0 stays so."""
    if not (variety := posture.get("variety")):
        return posture
    draws = bits(np.uint64(key), np.arange(len(WEIGHTS), dtype=np.uint64)) / 2.0**63 - 1
    steps, found = (variety * draws).tolist(), dict(posture)
    for name, index, position, weight in _on_their_scales(tuple(posture.items())):
        found[name] = weight.from_scale(position + steps[index])
    return found


@lru_cache(64)
def _on_their_scales(posture: tuple[tuple[str, float], ...]) -> list[tuple[str, int, float, Weight]]:
    """The weights that stray, each with its number among all."""
    straying = [(name, value) for name, value in posture if value and name not in NOT_TRAINED]
    return [(name, list(WEIGHTS).index(name), WEIGHTS[name].to_scale(value), WEIGHTS[name]) for name, value in straying]


def changed(posture: Posture, changes: Mapping[str, Any], place: str) -> Posture:
    """With some of a user's values, once they are checked."""
    names, found = {spelled(name): name for name in (*posture, *NOT_TRAINED)}, dict(posture)
    for key, value in by_spelling(place, changes).items():
        name = look_up(place, key, names)
        low, high = WEIGHTS[name].range
        if isinstance(value, bool | str) or not hasattr(value, "__float__") or not low <= value <= high:
            raise InputError(f"{place}: {name} is {value!r}. Give a number from {low:g} to {high:g}.")
        found[name] = float(value)
    return found


def read_weights(path: Path, base: Weights, used: Sequence[str] = ()) -> Weights:
    """A file's postures, laid over those of another player. It must have one of those that are `used`, if any are."""
    given, weights = by_spelling(str(path), read_toml(path)), dict(base)
    if given.pop("format", FORMAT) != FORMAT:
        raise InputError(f"{path}: is not in format {FORMAT}. Upgrade wargame-stats.")
    given.pop(spelled(TRAINED_BY), None)
    for name, changes in given.items():
        if not isinstance(changes, dict):
            raise InputError(f"{path}: {name} stands under no posture. Put it under one, such as [defend].")
        weights[name] = changed(look_up(f"{path}, posture", name, base), changes, f"{path}, {name}")
    if used and not given.keys() & used:
        raise InputError(f"{path}: has no weights that this side would use. Put them under [{'] or ['.join(used)}].")
    return weights


def trained_by(files: Mapping[str, bytes]) -> list[str]:
    """The commands that made a scenario's weights, in order."""
    with suppress(ValueError, TypeError):
        return list(map(str, tomllib.loads(files.get(FILE, b"").decode()).get(TRAINED_BY, [])))
    return []


def as_toml(weights: Weights, commands: Sequence[str] = ()) -> str:
    lines = [f"format = {FORMAT}"]
    if commands:
        lines += ["", "# Each began from the weights that the one before had made.", f"{TRAINED_BY} = ["]
        lines += [*(f"    {json.dumps(command, ensure_ascii=False)}," for command in commands), "]"]
    for name, posture in weights.items():
        settings = {key: f"{key} = {value!r}" for key, value in posture.items()}
        lines += ["", f"[{name}]", *(f"{text:<26}# {WEIGHTS[key].about}" for key, text in settings.items())]
    return "\n".join(lines) + "\n"
