"""The commands `sweep`, `tune`, `sensitivity`, `thresholds` and `record`, and `compare` of scenarios."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wargame_stats.cli.options import Jobs, Out, Overwrite, Players, Scenario, Seed, Set, Vary
from wargame_stats.cli.output import Format, FormatOption, pairs, print_findings, print_json, print_notes, print_rows
from wargame_stats.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Games = Annotated[int, typer.Option(help="For each setting.")]
Page = Annotated[Path | None, typer.Option("--out", help="Also write a page, with a plot, into this folder.")]
MOST_SHOWN = 15


def answer(
    kind: str, ask: Callable[[], "pd.DataFrame"], out: Path | None, overwrite: bool, format: Format, scenario: str = ""
) -> "pd.DataFrame":
    """Print a table with its findings, and write its page. That of a `scenario` has a folder under runs/ by default."""
    from wargame_stats.api import pages
    from wargame_stats.games import folder_of
    from wargame_stats.report.study import text_rows
    from wargame_stats.runs.folder import new_folder

    if out:
        pages.claim(out, kind, overwrite)
    table = ask()
    if scenario and not out:
        out = new_folder(Path("runs"), f"{folder_of(scenario).resolve().name}-{kind}-{table.attrs['seed']}")
    report = [f"Report: {pages.write_study(table, out, overwrite)}"] if out else []
    if format == Format.JSON:
        typer.echo("".join(report), err=True, nl=bool(report))
        print_json(pages.summary_of(table))
        return table
    print_findings(table.attrs["findings"])
    print()
    most = MOST_SHOWN if kind == "sensitivity" else None
    print_rows(rows := list(text_rows(table, most)), "<" + ">" * (len(rows[0]) - 1))
    print("\n" + f"The report lists all {len(table)}.\n" * (len(table) > (most or len(table))), end="")
    print_findings(table.attrs["notes"])
    print_notes(([f"Seed: {table.attrs['seed']}"] if scenario else []) + report)
    return table


def _ranges(given: list[str] | None) -> dict[str, str]:
    return pairs("--vary", given, str)


def sweep(
    scenario: Scenario,
    vary: Vary = None,
    games: Games = 1000,
    changes: Set = None,
    player: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Out = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """The win rate and the points over one or two settings, as a curve or a heat map."""
    from wargame_stats.api import varying

    options: dict[str, Any] = {"changes": changes, "players": pairs("--player", player), "seed": seed, "jobs": jobs}
    answer("sweep", lambda: varying.sweep(scenario, _ranges(vary), games, **options), out, overwrite, format, scenario)


def tune(
    scenario: Scenario,
    vary: Vary = None,
    target: Annotated[float, typer.Option(help="The first side's win rate, in percent.")] = 50,
    games: Games = 1000,
    changes: Set = None,
    player: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Out = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find the setting that comes nearest a wanted win rate, and confirm it on fresh dice."""
    from wargame_stats.api import varying

    options: dict[str, Any] = {"changes": changes, "players": pairs("--player", player), "seed": seed, "jobs": jobs}
    answer(
        "tune",
        lambda: varying.tune(scenario, _ranges(vary), games, target=target, **options),
        out,
        overwrite,
        format,
        scenario,
    )


def sensitivity(
    scenario: Scenario,
    games: Annotated[int | None, typer.Option(help="In all; by default 4,000, or more for many values.")] = None,
    vary: Vary = None,
    changes: Set = None,
    player: Players = None,
    seed: Seed = None,
    jobs: Jobs = None,
    out: Out = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Vary all the assumed values, rank them, and tell whether the verdict survives."""
    from wargame_stats.api.sensitivity import sensitivity as vary_all

    options: dict[str, Any] = {"changes": changes, "players": pairs("--player", player), "seed": seed, "jobs": jobs}
    answer(
        "sensitivity",
        lambda: vary_all(scenario, games, vary=_ranges(vary), **options),
        out,
        overwrite,
        format,
        scenario,
    )


def compare_scenarios(a: str, b: str | None, out: Path | None, overwrite: bool, format: Format, **options: Any) -> None:
    from wargame_stats.api.comparing import compare

    if not answer("compare", lambda: compare(a, b, **options), out, overwrite, format, a).attrs["passed"]:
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
    from wargame_stats.play.changes import value_of

    shares = None if mix is None else [value_of(each) for each in mix.replace("%", " ").replace(",", " ").split()]
    answer("thresholds", lambda: outcomes.thresholds(run, shares), out, overwrite, format)


def record(
    wins: Annotated[str, typer.Argument(help="A side's wins; or a file of plays, with a column winner.")],
    draws: Annotated[int | None, typer.Argument()] = None,
    losses: Annotated[int | None, typer.Argument()] = None,
    side: Annotated[str | None, typer.Option(help="Whose record it is.")] = None,
    margin: Annotated[float, typer.Option(help="Tell the games needed for ± so many points.")] = 5,
    against: Annotated[Path | None, typer.Option(metavar="RUN", help="A folder that balance wrote.")] = None,
    out: Page = None,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """What a record of real plays shows: record WINS DRAWS LOSSES, or record FILE."""
    from wargame_stats.api import playtests

    if draws is not None and not (wins.isascii() and wins.isdigit()):
        raise InputError(f"wins is '{wins}'. Give a whole number from 0.")
    first = int(wins[:12]) if wins.isascii() and wins.isdigit() else wins
    answer(
        "record",
        lambda: playtests.record(first, draws, losses, side=side, margin=margin, against=against),
        out,
        overwrite,
        format,
    )
