"""A designer's review of one table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from wargame_stats.analysis import profiles
from wargame_stats.analysis.findings import find_all
from wargame_stats.analysis.records import as_records
from wargame_stats.analysis.targets import Outcome, try_target
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.return_fire import one_fire_only
from wargame_stats.crt.table import Finding
from wargame_stats.crt.unit_counts import usual_case
from wargame_stats.crt.unused import unused_settings


@dataclass(frozen=True)
class Review:
    conditions: Conditions
    findings: list[Finding]
    targets: list[Outcome]
    profile: pd.DataFrame
    break_even: pd.DataFrame
    shifts: pd.DataFrame
    dice: pd.DataFrame
    by_units: pd.DataFrame
    """Each column's chance of the hex for each number of units, if it depends on a number that was not stated."""

    @property
    def case(self) -> str:
        """The units that the other figures are for."""
        return usual_case(self.conditions)

    @property
    def passed(self) -> bool:
        return all(target.passed for target in self.targets)

    @property
    def notes(self) -> list[str]:
        notes, readable = list(self.conditions.notes), set(self.profile["column"])
        if spoiled := [span.label for span in self.conditions.heading.spans if span.label not in readable]:
            notes.append(f"No figures can be given for {', '.join(spoiled)}, where a roll has two results or none.")
        return notes + [self.case, *one_fire_only(self.conditions)] * profiles.has_figures(self.profile)

    def as_json(self) -> dict[str, Any]:
        tables = {
            "columns": self.profile,
            "by_units": self.by_units,
            "break_even": self.break_even,
            "shifts": self.shifts,
            "other_dice": self.dice,
        }
        return {
            "findings": [finding._asdict() for finding in self.findings],
            "targets": [
                {"target": each.target, "value": str(each.value), "passed": each.passed} for each in self.targets
            ],
            "dice": self.conditions.dice.name,
            **{name: as_records(table) for name, table in tables.items()},
            "notes": self.notes,
        }


def review(conditions: Conditions, in_terrain: Callable[[str | None], Conditions]) -> Review:
    legend = conditions.legend

    def settled(each: Conditions) -> Conditions:
        """What plain numbers count matters to no figure of a column."""
        return replace(each, kind=each.kind or Kind.FIREPOWER)

    conditions = settled(conditions)
    found = profiles.columns(conditions)
    by_units = profiles.hex_by_units(conditions, [(column.position, column.results) for column in found])
    if not by_units.empty:
        by_units.insert(0, "column", [column.label for column in found])
    return Review(
        conditions,
        [*find_all(conditions), *unused_settings(conditions)],
        [
            try_target(sentence, legend.place, lambda terrain: settled(in_terrain(terrain)))
            for sentence in legend.targets
        ],
        profiles.profile(conditions),
        profiles.break_even(conditions),
        profiles.shift_and_modifier(conditions),
        profiles.dice_table(conditions),
        by_units,
    )
