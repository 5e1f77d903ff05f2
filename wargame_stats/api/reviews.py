"""A designer's questions about a table."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.analysis import reviews
from wargame_stats.analysis.reviews import Review
from wargame_stats.analysis.table_comparisons import changed_cells, compare
from wargame_stats.api.subjects import Subject, subject_of
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.drafts import draft_legend
from wargame_stats.crt.forces import read_strength
from wargame_stats.crt.options import check_options
from wargame_stats.crt.source import READING
from wargame_stats.crt.table import Finding
from wargame_stats.errors import InputError
from wargame_stats.files import write_new
from wargame_stats.outputs import spare_inputs

PAGE = "review.html"


class Written(NamedTuple):
    page: Path
    draft: Path | None


class Comparison(NamedTuple):
    a: Conditions
    b: Conditions
    table: pd.DataFrame
    """A row wherever either has a column. Figures are fractions."""
    cells: pd.DataFrame
    """The cells that differ, where both have the same dice and the same column and roll."""


class Checked(NamedTuple):
    """Of charts that are not whole, or that have no columns to give figures for."""

    findings: list[Finding]
    notes: list[str]
    passed: bool = True

    def as_json(self) -> dict[str, Any]:
        return {"findings": [finding._asdict() for finding in self.findings], "notes": self.notes}


def check(table: str | Path, **options: Any) -> Review | Checked:
    """Review a built-in game's chart or a table's file: its faults, its columns' figures, and its legend's targets.

    For a game whose rules came without charts, it also finds what is unfilled, and what differs from the rules.
    """
    subject = subject_of(table)
    check_options(subject.question, options)
    charts = subject.charts(options)
    if charts is None:
        return _review(subject, options)
    findings = charts.findings()
    if subject.game and subject.game.conditions is None:
        unfilled = [each for each in findings if each.kind == "unfilled"]
        return Checked(findings, charts.notes + [charts.how_to_fill] * bool(unfilled))
    try:
        review = _review(subject, options)
    except MissingChart as missing:
        return Checked(findings, [*charts.notes, str(missing)])
    return replace(review, findings=findings + review.findings)


def _review(subject: Subject, options: Mapping[str, Any]) -> Review:
    conditions = subject.whole_table(options)

    def in_terrain(terrain: str | None) -> Conditions:
        """A target stands by itself, so that the options of a review cannot make it pass."""
        reading = {name: value for name, value in options.items() if name in READING}
        return subject.conditions({**reading, "terrain": terrain} if terrain else reading)

    return reviews.review(conditions, in_terrain)


def write_review(review: Review, folder: str | Path, name: str = "table") -> Written:
    """Write the illustrated review, over any earlier one; and with no legend a draft, which is never replaced."""
    from wargame_stats.report.review import review_page

    conditions, page, draft = review.conditions, Path(folder) / PAGE, None
    if not conditions.legend.results:
        draft = Path(folder) / f"{name}.draft.toml"
        if not draft.exists():
            write_new(draft, draft_legend(f"{name}.toml", conditions).encode(), overwrite=False)
    _write_page(page, review_page(review), conditions)
    return Written(page, draft)


def compare_tables(
    a: str | Path,
    b: str | Path,
    defense: float | str | None = None,
    *,
    options_a: Mapping[str, Any] | None = None,
    options_b: Mapping[str, Any] | None = None,
    **options: Any,
) -> Comparison:
    """Two tables side by side, by probability. The options apply to both, and `options_a` and `options_b` to one.

    `defense` is needed only for tables of different kinds, such as odds and differentials.
    """
    one, other = (
        subject_of(name).conditions(options | dict(own or {})) for name, own in ((a, options_a), (b, options_b))
    )
    against = None if defense is None else read_strength("defense", str(defense))
    if against == 0:
        raise InputError("defense is 0. Give a strength above 0.")
    return Comparison(one, other, compare(one, other, against), changed_cells(one, other))


def write_comparison(comparison: Comparison, page: str | Path) -> None:
    from wargame_stats.report.review import comparison_page

    _write_page(Path(page), comparison_page(*comparison), comparison.a, comparison.b)


def _write_page(path: Path, page: str, *read: Conditions) -> None:
    """Over a page of ours, but over no other file."""
    from wargame_stats.report.pages import is_ours

    spare_inputs([path], (place for each in read for place in (each.table.place, each.legend.place)))
    if path.exists() and not is_ours(path):
        raise InputError(f"{path}: exists, and is not a page that this program wrote. Choose another place.")
    write_new(path, page.encode(), overwrite=True)
