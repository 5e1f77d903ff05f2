"""Two tables side by side: their odds, and the cells in which they differ."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import pandas as pd

from wargame_stats.analysis import profiles
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.forces import Number, number, tidy
from wargame_stats.crt.labels import QUOTIENTS, Kind
from wargame_stats.crt.odds import FIGURES, aftermath_of, expected
from wargame_stats.crt.table import RollFault
from wargame_stats.errors import InputError


def _points(a: Conditions, b: Conditions, defense: Number | None) -> list[tuple[Number, Number]]:
    """An attack and a defense wherever either table has a column."""
    kinds = {a.known_kind(), b.known_kind()}
    if defense is None and len(kinds) > 1 and kinds != set(QUOTIENTS):
        raise InputError(
            f"defense: one table goes by {a.kind} and the other by {b.kind}. Give a defense to compare them at."
        )
    attacks = set()
    against = defense or (1 if a.kind in QUOTIENTS else max(each.strengths(each.positions()[0])[1] for each in (a, b)))
    for each in (a, b):
        for position in each.positions():
            if position.column >= 0:
                attack, usual = each.strengths(position)
                by_kind = {Kind.DIFFERENTIAL: attack - usual + against, Kind.FIREPOWER: attack}
                attacks.add(by_kind.get(each.known_kind(), Fraction(attack, usual) * against))
    return [(tidy(attack), against) for attack in sorted(attacks) if attack > 0 or kinds == {Kind.FIREPOWER}]


def compare(a: Conditions, b: Conditions, defense: Number | None = None) -> pd.DataFrame:
    """A row wherever either table has a column. `difference` is None if they share no result."""
    if a.kind is b.kind is None:
        a, b = replace(a, kind=Kind.FIREPOWER), replace(b, kind=Kind.FIREPOWER)
    comparable = bool(set(a.table.results) & set(b.table.results))
    stack = max(each.legend.usual_stack for each in (a, b))
    a, b = (replace(each, counts=(each.counts[0] or stack, each.counts[1] or stack)) for each in (a, b))
    rows = []
    for attack, against in _points(a, b, defense):
        row: dict[str, Any] = {"at": _name(a, b, attack, against, defense)}
        found = [_read(each, side, attack, against, row) for each, side in ((a, "a"), (b, "b"))]
        row["difference"] = profiles.distance(found[0], found[1]) if comparable and all(found) else None
        rows.append(row)
    order = ["at", "column_a", "column_b", "difference"]
    order += [f"{name}_{side}" for name in (*FIGURES, "results") for side in "ab"]
    table = pd.DataFrame(rows, dtype=object)
    table = table[[name for name in order if name in table]]
    return table.where(table.notna(), None)


def _name(a: Conditions, b: Conditions, attack: Number, against: Number, defense: Number | None) -> str:
    if defense is not None:
        return f"{float(attack):g} against {number(against)}"
    if a.kind in QUOTIENTS:
        return f"{float(attack):.3g}:1" if attack >= 1 else f"1:{float(1 / Fraction(attack)):.3g}"
    return f"{float(attack - against):+g}" if a.kind == Kind.DIFFERENTIAL else f"{float(attack):g}"


def _read(conditions: Conditions, side: str, attack: Number, defense: Number, row: dict[str, Any]) -> Any:
    """Add one table's figures to a row, and give its results, if it allows the attack and can be read there."""
    position = conditions.position(conditions.rung(attack, defense))
    if position is None:
        row[f"column_{side}"] = "no attack"
        return None
    column = conditions.rung(attack, defense) + conditions.lowest
    beyond = conditions.edge(position.column).result is None and not 0 <= column < len(conditions.heading.spans)
    row[f"column_{side}"] = conditions.label(position) + " (end)" * beyond
    try:
        results = conditions.results(position)
    except RollFault:
        return None
    row[f"results_{side}"] = dict(results)
    if aftermath := aftermath_of(conditions, results, ((attack,),), ((defense,),)):
        row |= {f"{name}_{side}": value for name, value in expected(aftermath).items()}
    return results


def changed_cells(a: Conditions, b: Conditions) -> pd.DataFrame:
    """The cells that differ, among those that both tables have under the same column and roll."""

    def cells(each: Conditions) -> dict[tuple[Any, ...], tuple[str, str, str]]:
        return {
            (span[1:], entry.rolls[1:]): (span.label, entry.rolls.label, entry.result)
            for span, entries in zip(each.heading.spans, each.table.columns[each.heading.first :], strict=False)
            for entry in entries
        }

    versions = a.kind == b.kind and a.dice.ways == b.dice.ways and a.table.rolls == b.table.rolls
    versions = versions and bool(set(a.table.results) & set(b.table.results))
    ours, theirs = cells(a), cells(b) if versions else {}
    rows = [(*ours[key], theirs[key][2]) for key in ours if key in theirs and ours[key][2] != theirs[key][2]]
    return pd.DataFrame(rows, columns=["column", "roll", "a", "b"])
