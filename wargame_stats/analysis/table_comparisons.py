"""Two tables side by side: their odds, and the cells in which they differ."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import pandas as pd

from wargame_stats.analysis import profiles
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.forces import Number, number, tidy
from wargame_stats.crt.labels import QUOTIENTS, Kind
from wargame_stats.crt.odds import FIGURES, aftermath_of
from wargame_stats.crt.return_fire import one_fire_only
from wargame_stats.crt.table import RollFault
from wargame_stats.crt.unit_counts import means, own_figures, usual_case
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
    stated, (a, b) = (a, b), with_like_stacks(a, b)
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
    for side, each in zip("ab", stated, strict=True):
        table = table.join(_by_units(each, side, _points(a, b, defense), table))
    return table.where(table.notna(), None)


def with_like_stacks(a: Conditions, b: Conditions) -> tuple[Conditions, Conditions]:
    """Both with as many units as the one that needs more, on any side whose number no option gives."""
    stacks = [max(max(each.legend.usual_stack, each.fewest(side)) for each in (a, b)) for side in (0, 1)]
    a, b = (replace(each, counts=(each.counts[0] or stacks[0], each.counts[1] or stacks[1])) for each in (a, b))
    return a, b


def cases_compared(a: Conditions, b: Conditions, table: pd.DataFrame) -> list[str]:
    """For each table that has figures, a note of the units that they are for."""
    return [
        " ".join([f"{side.upper()}: {usual_case(each)}", *one_fire_only(each)])
        for side, each in zip("ab", with_like_stacks(a, b), strict=True)
        if f"defender_losses_{side}" in table
    ]


def _by_units(
    conditions: Conditions, side: str, points: list[tuple[Number, Number]], table: pd.DataFrame
) -> pd.DataFrame:
    """One table's chance of the hex for each number of units, in columns such as `1 on 2+: takes_hex_a`."""
    read = [row for row, results in enumerate(table.get(f"results_{side}", ())) if isinstance(results, dict)]
    positions = [conditions.position(conditions.rung(*points[row])) for row in read]
    found = profiles.hex_by_units(conditions, [(at, conditions.results(at)) for at in positions if at])
    found = found if found.empty else found.set_axis(read)
    return found.add_suffix(f": {profiles.hex_figure(conditions)}_{side}")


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
        row |= {f"{name}_{side}": value for name, value in means(aftermath).items() if name in own_figures(conditions)}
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
