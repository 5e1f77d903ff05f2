"""The tables of a review or a comparison, as rows of text for a page or the terminal. The first row is the heading."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from wargame_stats.analysis.reviews import Review
from wargame_stats.chance.distribution import percent

Rows = list[list[str]]
Columns = Mapping[str, tuple[str, Callable[[Any], str]]]


def _mean(value: Any) -> str:
    return f"{float(value):.2f}"


def _gain(value: Any) -> str:
    return f"{float(value):+.2f}"


def _points(value: Any) -> str:
    return f"{100 * float(value):+.1f}"


_PROFILE: Columns = {
    "column": ("Column", str),
    "attacker_losses": ("Attacker loses", _mean),
    "attacker_spread": ("±", _mean),
    "defender_losses": ("Defender loses", _mean),
    "defender_spread": ("±", _mean),
    "exchange_ratio": ("Exchange", _mean),
    "retreats": ("Retreats", percent),
    "takes_hex": ("Takes the hex", percent),
}
_ONE_FIRE: Columns = {**_PROFILE, "clears_hex": ("Clears the hex", percent)}
MOST_CASES = 9
"""Of the numbers of units, side by side. The JSON has all."""
_BREAK_EVEN: Columns = {
    "meaning": ("Break-even, if it means that", str),
    "first": ("First at", str),
    "from": ("Always from", str),
}
_SHIFTS: Columns = {
    "column": ("From column", str),
    "like_drm": ("A shift is most like", lambda drm: f"{drm:+d}"),
    "difference": ("Results still differing", percent),
    "shift_takes_hex": ("Hex: shift", _points),
    "drm_takes_hex": ("Hex: modifier", _points),
    "shift_net_losses": ("Net loss: shift", _gain),
    "drm_net_losses": ("Net loss: modifier", _gain),
}
_COMPARISON: Columns = {
    "at": ("At", str),
    "column_a": ("Column A", str),
    "column_b": ("B", str),
    "difference": ("Results differ", percent),
    **{
        f"{name}_{side}": (f"{title} A" if side == "a" else "B", text)
        for name, title, text in (
            ("attacker_losses", "Attacker loses", _mean),
            ("defender_losses", "Defender loses", _mean),
            ("takes_hex", "Takes the hex", percent),
        )
        for side in "ab"
    },
}


def _rows(table: pd.DataFrame, columns: Columns, missing: str = "-") -> Rows:
    """Empty if there is nothing to show but the first column."""
    kept = {name: column for name, column in columns.items() if name in table}
    if len(kept) < 2 or table.empty:
        return []
    body = [
        [missing if pd.isna(row[name]) else text(row[name]) for name, (_, text) in kept.items()]
        for row in table.to_dict("records")
    ]
    return [[title for title, _ in kept.values()], *body]


def _by_units(table: pd.DataFrame, first: str, cases: Mapping[str, str]) -> Rows:
    """Of too many cases, an even selection."""
    kept = list(cases.items())[:: -(-len(cases) // MOST_CASES) or 1]
    return _rows(table, {first: ("The hex, by units", str), **{name: (case, percent) for name, case in kept}}, "?")


def of_units_compared(table: pd.DataFrame) -> list[Rows]:
    """For each of the two tables whose chance of the hex depends on the number of units."""
    found = []
    for side in "ab":
        cases = {name: name.split(": ")[0] for name in table.columns if ": " in name and name.endswith(side)}
        if rows := _by_units(table, "at", cases):
            found.append([[f"{side.upper()}: {rows[0][0].lower()}", *rows[0][1:]], *rows[1:]])
    return found


def of_review(review: Review) -> dict[str, Rows]:
    return {
        "profile": _rows(review.profile, _ONE_FIRE if review.conditions.reply else _PROFILE),
        "by_units": _by_units(review.by_units, "column", {name: name for name in review.by_units.columns[1:]}),
        "break_even": _rows(review.break_even, _BREAK_EVEN, "never"),
        "shifts": _rows(review.shifts, _SHIFTS),
    }


def of_comparison(table: pd.DataFrame) -> Rows:
    return _rows(table, _COMPARISON)
