"""The commands `table`, `check` and `compare`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from wargame_stats.api.subjects import subject_of
from wargame_stats.cli.answers import print_known
from wargame_stats.cli.options import (
    Jobs,
    Overwrite,
    Players,
    Practice,
    PracticeSeed,
    Resume,
    Scheduler,
    Seed,
    practising,
    running,
)
from wargame_stats.cli.output import Format, FormatOption, pairs, print_json, print_notes, print_rows, printable
from wargame_stats.cli.studies import compare_scenarios
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.options import from_text, one_of
from wargame_stats.errors import InputError
from wargame_stats.files import write_new
from wargame_stats.games import is_scenario
from wargame_stats.outputs import csv_bytes, spare_inputs

PICTURES = ("png", "svg", "pdf")
MOST_SHOWN = 30


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"
    XLSX = "xlsx"
    MD = "md"


def table(
    table: str,
    value: Annotated[
        str | None, typer.Option(help="The figure to show for every modifier: a result, or such as attacker-losses.")
    ] = None,
    format: Annotated[
        TableFormat, typer.Option(case_sensitive=False, help="html, xlsx and md are one-page cards.")
    ] = TableFormat.TEXT,
    out: Annotated[
        Path | None, typer.Option(help="A file: .csv, .html, .xlsx, .md, or a heat map as .png, .svg, .pdf.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file if it exists.")] = False,
    **options: Any,
) -> None:
    """The odds of every column at every modifier: table GAME|FILE."""
    from wargame_stats.api import tables
    from wargame_stats.report.cards import situation_of

    subject, kind = subject_of(table), format.value
    if out is None and format == TableFormat.XLSX:
        out = Path(f"{subject.name}-odds.xlsx")
    if out is not None:
        kind = one_of(f"{out}, ending", out.suffix[1:], ("csv", *tables.CARDS, *PICTURES))
        if format not in (TableFormat.TEXT, TableFormat.JSON, kind):
            raise InputError(f"{out}: does not end in .{format}. Give it that ending, or leave out --format.")
        spare_inputs([out], subject.files(options))
    if kind in (TableFormat.TEXT, TableFormat.JSON):
        try:
            return _print_table(table, value, options) if kind == TableFormat.TEXT else _print_rows(table, options)
        except MissingChart as missing:
            return print_known(missing, kind == TableFormat.JSON)
    if kind in tables.CARDS:
        content = tables.odds_card(table, kind, value, **options)
    elif kind in PICTURES:
        rows = tables.odds_table(table, **options)
        about = situation_of(subject.conditions(options).modifiers if "drm" in rows else {}, options)
        content = tables.odds_heat_map(rows, value, subject.name + about, kind)
    else:
        content = csv_bytes(tables.odds_csv(tables.odds_table(table, **options)))
    if out is None:
        return typer.echo(content, nl=False)
    write_new(out, content, overwrite)
    return print_json({"file": str(out)}) if format == TableFormat.JSON else print(printable(str(out)))


def _print_table(table: str, value: str | None, options: dict[str, Any]) -> None:
    from wargame_stats.api.tables import card_for

    card = card_for(subject_of(table), value, options)
    for block in card.blocks:
        print(printable(block.title))
        print_rows(block.texts(), "<" + ">" * len(block.heads[0]))
        print()
    print(*map(printable, card.notes), sep="\n")


def _print_rows(table: str, options: dict[str, Any]) -> None:
    from wargame_stats.analysis.records import as_records
    from wargame_stats.api.tables import odds_table

    rows = odds_table(table, exact=True, **options)
    print_json({"rows": as_records(rows)} | ({"charts": rows.attrs["charts"]} if "charts" in rows.attrs else {}))


def check(
    table: str,
    out: Annotated[Path | None, typer.Option(help="The folder for the review; by default reviews/NAME.")] = None,
    page: Annotated[
        bool, typer.Option(help="Whether to write the review, and a draft legend if there is none.")
    ] = True,
    format: FormatOption = Format.TEXT,
    **options: Any,
) -> None:
    """Review a combat table, or find a scenario's mistakes: check GAME|FILE|SCENARIO. A failure exits with 1."""
    from wargame_stats.analysis.reviews import Review
    from wargame_stats.api import reviews
    from wargame_stats.report.review_tables import of_review

    review, name = reviews.check(table, **options), subject_of(table).name
    folder = out or Path("reviews") / "-".join(filter(None, (name, options.get("sheet"))))
    written = reviews.write_review(review, folder, name) if page and isinstance(review, Review) else None
    if format == Format.JSON:
        print_json(review.as_json() | {"files": [str(path) for path in written or () if path]})
    else:
        print(f"Findings: {len(review.findings) or 'none'}")
        for finding in review.findings[:MOST_SHOWN]:
            print(printable(f"  {finding.kind}: {finding.message}{' (By guessed meanings.)' * finding.provisional}"))
        if len(review.findings) > MOST_SHOWN:
            print("  The review lists the rest.")
        if not isinstance(review, Review):
            return print_notes(review.notes)
        tables = of_review(review)
        targets = [["Pass" if each.passed else "FAIL", each.target, each.shown] for each in review.targets]
        if tables["profile"]:
            print(f"\n{review.case}", end="")
        for rows in filter(None, (tables["profile"], tables["break_even"], targets, tables["by_units"])):
            print()
            print_rows(rows, "<<" if rows is targets else "<" + ">" * len(rows[0]))
        notes = [note for note in review.notes if note != review.case]
        if written and written.draft:
            notes.append(
                f"For losses, check the draft legend {written.draft} and save it as {name}.toml beside the table."
            )
        print_notes([*notes, f"Review: {written.page}"] if written else notes)
    if not review.passed:
        raise typer.Exit(1)


def compare(
    a: Annotated[str, typer.Argument(help="A scenario; or a built-in game, or a table's file.")],
    b: Annotated[str | None, typer.Argument(help="Another. A scenario is by default compared with itself.")] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A change to scenario B.")
    ] = None,
    target: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=LOW..HIGH",
            help="For B: a side's wins or draws in percent, or vp. NAME.change is for B less A.",
        ),
    ] = None,
    games: Annotated[int | None, typer.Option(help="Of each scenario; 1,000 by default.")] = None,
    player: Players = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    resume: Resume = False,
    dice: Annotated[str | None, typer.Option(help="For both files.")] = None,
    for_a: Annotated[
        list[str] | None,
        typer.Option(
            "--a", metavar="KEY=VALUE", help="A change to scenario A; or an option of odds for table A: sheet=Normal."
        ),
    ] = None,
    for_b: Annotated[list[str] | None, typer.Option("--b", metavar="KEY=VALUE", help="Likewise for B.")] = None,
    defense: Annotated[
        str | None, typer.Option(help="The defense to compare at, for tables of different kinds.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="For tables, an .html page to write. For scenarios, the page's folder.")
    ] = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Two scenarios on the same dice, or two combat tables by probability. It exits with 1 unless all targets pass."""
    if is_scenario(a):
        if dice or defense:
            raise InputError("--dice and --defense are for tables. Leave them out.")
        options: dict[str, Any] = {
            "changes": [*(for_b or ()), *(changes or ())],
            "changes_a": for_a,
            "targets": pairs("--target", target),
        }
        options |= {"players": pairs("--player", player)} | ({} if games is None else {"games": games})
        return compare_scenarios(
            a,
            b,
            format,
            **options,
            **running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed),
        )
    of_games = games, seed, jobs, scheduler, practice, practice_seed
    plays = changes or target or player or resume or any(each is not None for each in of_games)
    if b is None or plays:
        subject_of(a)  # a misspelt name is the likelier mistake
        raise InputError(
            f"{a}: is a table. Give another, and none of the options for scenarios, such as --set and --games."
        )
    return _compare_tables(a, b, dice, for_a, for_b, defense, out, format)


def _compare_tables(
    a: str,
    b: str,
    dice: str | None,
    for_a: list[str] | None,
    for_b: list[str] | None,
    defense: str | None,
    out: Path | None,
    format: Format,
) -> None:
    from wargame_stats.analysis.records import as_records
    from wargame_stats.analysis.table_comparisons import cases_compared
    from wargame_stats.api import reviews
    from wargame_stats.report.review_tables import of_comparison, of_units_compared

    def options(name: str, flag: str, given: list[str] | None) -> dict[str, Any]:
        subject = subject_of(name)
        return ({"dice": dice} if dice and subject.path else {}) | from_text(subject.question, pairs(flag, given), flag)

    try:
        comparison = reviews.compare_tables(
            a, b, defense, options_a=options(a, "--a", for_a), options_b=options(b, "--b", for_b)
        )
    except InputError as error:
        hint = " Here, give it for one table as --a KEY=VALUE or --b KEY=VALUE." if " --" in str(error) else ""
        raise InputError(f"{error}{hint}") from None
    if out is not None:
        reviews.write_comparison(comparison, out)
    cases = cases_compared(*comparison[:3])
    if format == Format.JSON:
        return print_json({"rows": as_records(comparison.table), "cells": as_records(comparison.cells), "notes": cases})
    for case in cases:
        print(printable(case))
    print_rows(of_comparison(comparison.table), "<" + ">" * 9)
    for rows in of_units_compared(comparison.table):
        print()
        print_rows(rows, "<" + ">" * len(rows[0]))
    if len(comparison.cells):
        print(f"\nCells that differ: {len(comparison.cells)}")
        print_rows([("Column", "Roll", "A", "B"), *comparison.cells.head(MOST_SHOWN).to_numpy().tolist()])
    notes = [f"{side}: {note}" for side, each in zip("AB", comparison[:2], strict=True) for note in each.notes]
    if len(cases) < 2:
        notes.append("Losses and the chance of the hex need a legend for each table; check drafts one.")
    print_notes(notes + [f"Page: {out}"] * (out is not None))
