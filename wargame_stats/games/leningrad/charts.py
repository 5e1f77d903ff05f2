"""The Assault and Mobile tables, from their files."""

import re
from collections.abc import Iterator
from functools import partial

from wargame_stats.crt.charts import Charts, ChartSet
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.legend import loosely
from wargame_stats.crt.lookups import Result, read_lookup
from wargame_stats.crt.table import Finding
from wargame_stats.games.leningrad.units import SEQUENCES

DIE = "1d10"
BONUS_AGAINST = ("modifiers.stream", "modifiers.strongpoint", "terrain.town")
SIGNS = {"command.point": -1, "modifiers.attacking_air": -1, "modifiers.defending_air": 1}


def read_result(text: str) -> tuple[str, Result]:
    """`A1/D1/R`. A star, for a shaded cell, is kept and has no effect."""
    plain = re.sub(r"(d\d)r", r"\1/r", text.lower().rstrip("* "))
    parts = [] if loosely(plain) in ("-", "--", "ne") else re.split(r"[\s/,+]+|(?<=\d)(?=d)", plain)
    parts = ["r" if part == "dr" else part for part in parts]
    kinds = [re.sub(r"\d", "", part) for part in parts]
    if not all(re.fullmatch(r"[ad]\d|a?r", part) for part in parts) or len(set(kinds)) < len(kinds):
        raise ValueError("Give such as A1, D2, R, A1/D1/R or -. R is the defender's retreat, and AR the attacker's.")
    losses = {part[0]: int(part[1]) for part in parts if part[-1].isdigit()}
    code = "/".join(sorted(parts, key=lambda part: ("a", "ar", "d", "r").index(part.rstrip("0123456789")))) or "-"
    result = Result(losses.get("a", 0), losses.get("d", 0), "ar" in parts, "r" in parts)
    return code.upper() + "*" * text.endswith("*"), result


def _faults(charts: Charts) -> Iterator[Finding]:
    for name in SEQUENCES:
        yield from charts.table(name).unfilled()
    for key in BONUS_AGAINST:
        if charts.values[key] not in (None, 1, 2):
            yield Finding("contradiction", f"{key} is not +1 or +2, as the sequence of combat implies.")
    for key, sign in SIGNS.items():
        if not charts.lacks(key) and charts.need(key)[0] * sign < 0:
            yield Finding("contradiction", f"{key} has the wrong sign: low is good for whoever rolls.")


CHARTS = ChartSet(
    "leningrad",
    {name: partial(read_lookup, name=name, kind=Kind.RATIO, dice=DIE, meaning=read_result) for name in SEQUENCES},
    _faults,
)
