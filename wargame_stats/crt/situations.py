"""The units of a situation, as typed on the command line or listed in a TOML file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

from wargame_stats.crt.chart_values import read_keys
from wargame_stats.crt.charts import STAND_IN
from wargame_stats.crt.options import check_options, from_text, parameters
from wargame_stats.errors import InputError, by_spelling, look_up, spelled

MOST_UNITS = 24
SIDES = ("attackers", "defenders")

Unit = TypeVar("Unit")
Counter = Callable[[str], dict[str, str]]
"""Reads the figures that a unit's text begins with."""


def one_strength(text: str) -> dict[str, str]:
    """`8`, or `8r` across a river."""
    return {"strength": text[:-1], "river": "yes"} if text.lower().endswith("r") else {"strength": text}


def read_units(name: str, given: object, unit: type[Unit], counter: Counter = one_strength) -> tuple[Unit, ...]:
    """From text such as `8 armor river + 7 steps=1`; or from a list of such texts, of tables or of units."""
    if given is None:
        raise InputError(f"{name}: are missing. Give both sides, or a situation's .toml file.")
    listed = given if isinstance(given, list | tuple) else [given]
    terms = [part for each in listed for part in (re.split(r"(?<!=)\+", each) if isinstance(each, str) else [each])]
    if not 0 < len(terms) <= MOST_UNITS:
        raise InputError(f"{name}: are {len(terms)} units. Give from 1 to the limit of {MOST_UNITS}.")
    units = []
    for number, term in enumerate(terms, 1):
        try:
            units.append(term if isinstance(term, unit) else _unit(term, unit, counter))
        except InputError as error:
            raise InputError(f"{name}, unit {number}: {error}") from None
    return tuple(units)


def _unit(term: object, unit: type[Unit], counter: Counter) -> Unit:
    texts = _texts(by_spelling("key", term)) if isinstance(term, Mapping) else _words(str(term), unit, counter)
    options = from_text(unit, texts, "key")
    check_options(unit, options)
    return unit(**options)


def _words(text: str, unit: type, counter: Counter) -> dict[str, str]:
    """A bare word is a kind of unit, or a flag that is set."""
    words = re.sub(r"\s*=\s*", "=", text).split() or [""]
    bare: dict[str, tuple[str, str]] = {}
    for name, parameter in parameters(unit).items():
        kind, about = get_args(parameter.annotation)
        bare |= {spelled(name): (name, "yes")} if kind is bool else {each: (name, each) for each in about.choices}
    texts = counter(words.pop(0)) if not words[0][:1].isalpha() else {}
    for word in words:
        key, value = word.split("=", 1) if "=" in word else look_up("word", word, bare)
        if (key := spelled(key)) in texts:
            raise InputError(f"{key} is given twice. Keep one.")
        texts[key] = value
    return texts


def _texts(table: Mapping[str, Any]) -> dict[str, str]:
    return {
        key: ",".join(map(str, each)) if isinstance(each, list | tuple) else str(each) for key, each in table.items()
    }


def read_situation(path: Path, game: str, situation: Callable[..., Any]) -> dict[str, Any]:
    """A file's options and its two lists of units. Its charts are looked for beside it."""
    given = read_keys(path, game)
    sides = {side: given.pop(side, None) for side in SIDES}
    for side, units in sides.items():
        if not units:
            raise InputError(f"{path}: has no {side}. Begin each unit with [[{side}]].")
    changes = given.pop("set", {})
    if not isinstance(changes, dict):
        raise InputError(f"{path}, set: is not a table. Write [set], and under it lines such as section.key = 1.")
    options = from_text(situation, _texts(given), str(path))
    if "crt" in options and spelled(options["crt"]) != STAND_IN:
        options["crt"] = str(path.parent / options["crt"])
    flat: list[str] = []
    for key, each in changes.items():
        flat += [f"{key}.{k}={v}" for k, v in each.items()] if isinstance(each, dict) else [f"{key}={each}"]
    return sides | options | ({"changes": flat} if flat else {})
