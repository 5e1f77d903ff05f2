"""The file `charts.toml`: a game's modifiers and small tables, of which any may be unknown."""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.labels import Span, read_roll
from wargame_stats.crt.options import whole_number
from wargame_stats.errors import InputError, by_spelling, look_up, spelled
from wargame_stats.files import read_toml
from wargame_stats.jit.rules import Array, Values

FORMAT, FILE, BLANK = 1, "charts.toml", "?"
MOST, NEVER = 99, ("never", "none", "n.a.", "n/a", "na", "-")


class Rolls(NamedTuple):
    """The modified rolls that give a result, or the ranges that share a column."""

    span: Span | None

    def __str__(self) -> str:
        return self.span.label if self.span else NEVER[0]

    def hold(self, values: Values) -> Array:
        values, span = np.asarray(values), self.span
        if span is None or span.listed:
            return np.isin(values, [int(each) for each in span.listed] if span else [])
        low, high = int(span.low) + span.strict, int(span.high) - span.strict
        return np.asarray((span.below | (values >= low)) & (span.above | (values <= high)))


Cell: TypeAlias = int | Rolls | None
"""None while it is unknown."""
Value: TypeAlias = Cell | dict[Rolls, Cell]
"""A dictionary is a table by range."""


def key_of(name: str) -> str:
    return ".".join(spelled(part).replace("-", "_") for part in name.split("."))


def read_keys(path: Path, game: str) -> dict[str, Any]:
    """Those of a TOML file for one game, other than its `format` and `game`, which are checked."""
    keys = by_spelling(str(path), read_toml(path))
    if keys.pop("format", FORMAT) != FORMAT:
        raise InputError(f"{path}: is not in format {FORMAT}. Upgrade wargame-stats.")
    if spelled(str(keys.pop("game", game))) != game:
        raise InputError(f"{path}: is for another game than {game}. Name that game, or check the path.")
    return keys


def read_entries(path: Path, game: str) -> dict[str, Any]:
    """The file's values as they were typed, each under `section.key`."""
    entries: dict[str, Any] = {}
    for name, section in read_keys(path, game).items():
        if not isinstance(section, dict):
            raise InputError(f"{path}: {name} stands in no section. Put it under its [heading].")
        entries |= {key_of(f"{name}.{key}"): value for key, value in by_spelling(f"{path}, {name}", section).items()}
    return entries


def read_values(entries: Mapping[str, Any], models: Mapping[str, Any], place: str) -> dict[str, Value]:
    """Each entry, read as the same kind of value as the model of its name."""
    names = {spelled(key): key for key in models}
    keys = {look_up(place, name, names): given for name, given in entries.items()}
    return {key: _value(given, models[key], f"{place}, {key}") for key, given in keys.items()}


def _value(given: Any, model: Any, place: str) -> Value:
    if not isinstance(model, dict) or _is_blank(given):
        return _cell(given, model, place)
    like = next(iter(model.values()))
    if not isinstance(given, dict):
        return {_rolls("0+", place): _cell(given, like, place)}
    table = {_rolls(ranges, place): _cell(cell, like, f"{place}, {ranges}") for ranges, cell in given.items()}
    for one, other in combinations(table, 2):
        if (one.hold(range(MOST + 1)) & other.hold(range(MOST + 1))).any():
            raise InputError(f"{place}: the ranges {one} and {other} overlap. Mend one.")
    return table


def _is_blank(given: Any) -> bool:
    return isinstance(given, str) and given.strip() in (BLANK, "")


def _cell(given: Any, model: Any, place: str) -> Cell:
    if _is_blank(given):
        return None
    if not isinstance(model, str):
        return one_whole(place, whole_number(str(given), place), -MOST, MOST)
    if str(given).strip().lstrip("+-").isdigit():
        raise InputError(
            f'{place}: {given} could be one roll or a limit. Write "{given}+", "{given} or less" or "{given}-{given}".'
        )
    return _rolls(str(given), place)


def _rolls(text: str, place: str) -> Rolls:
    span = read_roll(text.strip())
    if span is None and text.strip().lower() not in NEVER:
        raise InputError(f'{place}: \'{text}\' is not a span. Give such as "3-5", "6+", "2 or less" or "never".')
    return Rolls(span)
