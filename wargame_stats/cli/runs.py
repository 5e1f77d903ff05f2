"""The commands `balance`, `replay` and `report`."""

import textwrap
from pathlib import Path
from typing import Annotated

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
    practising,
    print_warnings,
    running,
)
from wargame_stats.cli.output import Format, FormatOption, pairs, print_findings, print_json, print_rows, printable


def balance(
    scenario: Scenario,
    games: Annotated[
        int | None, typer.Option(help="How many to play; 2,000 by default. With --margin, the most.")
    ] = None,
    margin: Annotated[float | None, typer.Option(help="Play until the interval is ± so many points.")] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Players = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    changes: Set = None,
    sensitivity: Annotated[
        int | None, typer.Option(metavar="GAMES", help="Include the range over the assumed values, from so many games.")
    ] = None,
    ladder: Annotated[
        int | None, typer.Option(metavar="GAMES", help="Include a ladder, with so many games of each pairing.")
    ] = None,
    out: Out = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play many games of a scenario, and write a balance report."""
    players = pairs("--player", player)
    from wargame_stats.analysis.points import Mean
    from wargame_stats.analysis.wins import interval_text
    from wargame_stats.api import runs
    from wargame_stats.report.balance import shortfall
    from wargame_stats.runs.folder import REPORT

    run = runs.balance(
        scenario,
        games,
        margin=margin,
        players=players,
        changes=changes,
        ladder=ladder,
        sensitivity=sensitivity,
        **running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed),
    )
    if format == Format.JSON:
        typer.echo(f"Report: {run.folder}/{REPORT}", err=True)
        return print_json(run.summary)
    print(textwrap.fill(printable(run.verdict), 100, break_on_hyphens=False))
    print_findings(run.summary["notes"])
    print_warnings(run.summary["warnings"])
    print()
    scenario_played, count = run.match.scenario, len(run.games)
    if scenario_played.scoring:
        shares = [(name, interval_text(level)) for name, level in reversed(run.summary["levels"].items())]
        print_rows([("level", "share (95%)"), *shares], "<>")
        print(f"\nMean victory points: {Mean(**run.summary['vp'])}")
    if column := scenario_played.variant_column:
        rows = [(column, "games", *(f"{side} wins (95%)" for side in run.summary["wins"]))]
        for name, wins in {"all": run.summary["wins"], **run.summary[f"wins_by_{column}"]}.items():
            played = count if wins is run.summary["wins"] else (run.games[column] == name).sum()
            rows.append((name, f"{played:,}", *(interval_text(side) for side in wins.values())))
        print_rows(rows, "<>>>")
    for names in (("turning_points", "swings"), ("sensitivity",), ("ladder",)):
        if names[0] in run.summary:
            print()
            print_findings(each for name in names for each in run.summary[name]["findings"])
    if missed := shortfall(run.summary):
        print(f"\n{missed}")
    print(f"\nSeed: {run.match.seed}\nReport: {Path(run.folder or '') / REPORT}")


def replay(
    run: Annotated[Path, typer.Argument(help="A folder that balance wrote.")],
    game: Annotated[int, typer.Argument(help="The game's number in games.csv.")] = 0,
    out: Annotated[Path | None, typer.Option(help="The page; by default replay-GAME.html in the run's folder.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file if it exists.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Draw one game of a run, phase by phase, as a page."""
    from wargame_stats.api import reports

    page = reports.replay(run, game, out, overwrite)
    return print_json({"file": str(page)}) if format == Format.JSON else print(page)


def report(
    folder: Annotated[Path, typer.Argument(help="A folder that balance, ladder or a study wrote.")],
    format: FormatOption = Format.TEXT,
) -> None:
    """Draw a folder's report again from its own files, without playing."""
    from wargame_stats.api.reports import rebuild_reports

    pages = list(map(str, rebuild_reports(folder)))
    return print_json({"files": pages}) if format == Format.JSON else print(*pages, sep="\n")
