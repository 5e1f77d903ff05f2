"""The commands `sweep`, `tune`, `sensitivity`, `thresholds` and `record`, and `compare` of scenarios."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wargame_stats.cli.options import (
    Jobs,
    Out,
    Overwrite,
    Players,
    Practice,
    PracticeSeed,
    Resume,
    Scenario,
    Scheduler,
    Seed,
    Set,
    Vary,
    practising,
    print_warnings,
    running,
)
from wargame_stats.cli.output import Format, FormatOption, pairs, print_findings, print_json, print_notes, print_rows
from wargame_stats.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Games = Annotated[int, typer.Option(help="For each setting.")]
Page = Annotated[Path | None, typer.Option("--out", help="Also write a page, with a plot, into this folder.")]
MOST_SHOWN = 15


def show(table: "pd.DataFrame", format: Format) -> None:
    """A table with its findings, and where its page is."""
    from wargame_stats.report.study import summary_of, text_rows

    about = table.attrs
    report = [f"Report: {about['folder'] / about['kind']}.html"] if "folder" in about else []
    if format == Format.JSON:
        typer.echo("".join(report), err=True, nl=bool(report))
        return print_json(summary_of(table))
    print_findings(about["findings"])
    print_warnings(about.get("warnings", ()))
    print()
    most = MOST_SHOWN if about["kind"] == "sensitivity" else None
    print_rows(rows := list(text_rows(table, most)), "<" + ">" * (len(rows[0]) - 1))
    print("\n" + f"The report lists all {len(table)}.\n" * (len(table) > (most or len(table))), end="")
    print_findings(about["notes"])
    print_notes(([f"Seed: {about['seed']}"] if "command" in about else []) + report)


def _written(table: "pd.DataFrame", out: Path | None, overwrite: bool) -> "pd.DataFrame":
    from wargame_stats.api.pages import write_study

    if out:
        table.attrs["folder"] = write_study(table, out, overwrite).parent
    return table


def _ranges(given: list[str] | None) -> dict[str, str]:
    return pairs("--vary", given, str)


def sweep(
    scenario: Scenario,
    vary: Vary = None,
    games: Games = 1000,
    changes: Set = None,
    player: Players = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """The win rate and the points over one or two settings, as a curve or a heat map."""
    from wargame_stats.api import varying

    options = running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed)
    players = pairs("--player", player)
    show(varying.sweep(scenario, _ranges(vary), games, changes=changes, players=players, **options), format)


def tune(
    scenario: Scenario,
    vary: Vary = None,
    target: Annotated[float, typer.Option(help="The first side's win rate, in percent.")] = 50,
    games: Games = 1000,
    changes: Set = None,
    player: Players = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find the setting that comes nearest a wanted win rate, and confirm it on fresh dice."""
    from wargame_stats.api import varying

    options = running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed)
    players = pairs("--player", player)
    table = varying.tune(scenario, _ranges(vary), games, target=target, changes=changes, players=players, **options)
    show(table, format)


def sensitivity(
    scenario: Scenario,
    games: Annotated[int | None, typer.Option(help="In all; by default 4,000, or more for many values.")] = None,
    vary: Vary = None,
    changes: Set = None,
    player: Players = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Vary all the assumed values, rank them, and tell whether the verdict survives."""
    from wargame_stats.api.sensitivity import sensitivity as vary_all

    options = running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed)
    players = pairs("--player", player)
    show(vary_all(scenario, games, vary=_ranges(vary), changes=changes, players=players, **options), format)


def compare_scenarios(a: str, b: str | None, format: Format, **options: Any) -> None:
    from wargame_stats.api.comparing import compare

    show(table := compare(a, b, **options), format)
    if not table.attrs["passed"]:
        raise typer.Exit(1)


def thresholds(
    run: Annotated[Path, typer.Argument(help="A folder that balance wrote.")],
    mix: Annotated[
        str | None, typer.Option(help="The percent wanted at each level, from the lowest: 10,40,40,10.")
    ] = None,
    out: Page = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Propose victory levels from the points that a run's games ended with."""
    from wargame_stats.api import outcomes
    from wargame_stats.scenario.changes import value_of

    shares = None if mix is None else [value_of(each) for each in mix.replace("%", " ").replace(",", " ").split()]
    show(_written(outcomes.thresholds(run, shares), out, overwrite), format)


def record(
    wins: Annotated[str, typer.Argument(help="A side's wins; or a file of plays, with a column winner.")],
    draws: Annotated[int | None, typer.Argument()] = None,
    losses: Annotated[int | None, typer.Argument()] = None,
    side: Annotated[str | None, typer.Option(help="Whose record it is.")] = None,
    margin: Annotated[float, typer.Option(help="Tell the games needed for ± so many points.")] = 5,
    against: Annotated[Path | None, typer.Option(metavar="RUN", help="A folder that balance wrote.")] = None,
    sides: Annotated[str | None, typer.Option(metavar="ONE,OTHER", help="The names of the two sides.")] = None,
    out: Page = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """What a record of real plays shows: record WINS DRAWS LOSSES, or record FILE."""
    from wargame_stats.api import playtests

    if draws is not None and not (wins.isascii() and wins.isdigit()):
        raise InputError(f"wins is '{wins}'. Give a whole number from 0.")
    first = int(wins[:12]) if wins.isascii() and wins.isdigit() else wins
    table = playtests.record(first, draws, losses, side=side, margin=margin, against=against, sides=sides)
    show(_written(table, out, overwrite), format)
