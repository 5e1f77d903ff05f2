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
from wargame_stats.crt.legend import Counted
from wargame_stats.crt.table import Finding


@dataclass(frozen=True)
class Review:
    conditions: Conditions
    findings: list[Finding]
    targets: list[Outcome]
    profile: pd.DataFrame
    break_even: pd.DataFrame
    shifts: pd.DataFrame
    dice: pd.DataFrame

    @property
    def passed(self) -> bool:
        return all(target.passed for target in self.targets)

    @property
    def notes(self) -> list[str]:
        notes, readable = list(self.conditions.notes), set(self.profile["column"])
        if spoiled := [span.label for span in self.conditions.heading.spans if span.label not in readable]:
            notes.append(f"No figures can be given for {', '.join(spoiled)}, where a roll has two results or none.")
        return notes + [self.conditions.counting()] * profiles.has_figures(self.profile)

    def as_json(self) -> dict[str, Any]:
        tables = {
            "columns": self.profile,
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
        """What plain numbers count matters to no figure of a column. Stacks are large enough to tell results apart."""
        stack = None if each.legend.losses == Counted.FACTORS else each.legend.usual_stack
        counts = each.counts[0] or (stack and max(stack, each.bare_stack(0, 1))), each.counts[1] or stack
        return replace(each, kind=each.kind or Kind.FIREPOWER, counts=counts)

    conditions = settled(conditions)
    return Review(
        conditions,
        find_all(conditions),
        [
            try_target(sentence, legend.place, lambda terrain: settled(in_terrain(terrain)))
            for sentence in legend.targets
        ],
        profiles.profile(conditions),
        profiles.break_even(conditions),
        profiles.shift_and_modifier(conditions),
        profiles.dice_table(conditions),
    )
