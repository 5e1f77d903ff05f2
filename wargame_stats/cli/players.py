"""The commands `train` and `ladder`."""

from pathlib import Path
from typing import Annotated

import typer

from wargame_stats.analysis.margins import with_margin
from wargame_stats.cli.options import (
    Jobs,
    Out,
    Overwrite,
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
from wargame_stats.cli.output import Format, FormatOption, print_findings, print_json, print_notes, print_rows

_WEIGHTS = (
    "These weights are for regular, which also plays for the veteran in the published games.",
    "To train the classic veteran, give a scenario's folder, without --side, --spread or --out.",
)


def train(
    scenario: Scenario,
    games: Annotated[int, typer.Option(help="How many to learn from.")] = 20_000,
    side: Annotated[str | None, typer.Option(help="Tune the weights of regular, for this side only.")] = None,
    spread: Annotated[
        float | None,
        typer.Option(help="Tune the weights of regular, trying ones that stray so far (0.35)."),
    ] = None,
    changes: Set = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Annotated[
        Path | None,
        typer.Option(help="By default in the scenario's folder. A .toml file gets the weights of regular."),
    ] = None,
    resume: Resume = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file if it exists.")] = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Let the veteran practise for longer, and store what it learns; or tune the weights of regular."""
    from wargame_stats.api import training

    out = out or training.usual_file(scenario, changes, side, spread)
    done = training.train(
        scenario,
        games,
        changes=changes,
        side=side,
        spread=spread,
        **running(seed, jobs, scheduler, out, resume, overwrite),
    )
    gains, warnings = done.gains.to_dict("records"), done.gains.attrs["warnings"]
    if format == Format.JSON:
        about = {"file": str(out), "seed": done.seed, "warnings": warnings, "level": done.gains.attrs["level"]}
        return print_json(about | {"gains": gains, "weights": done.weights})
    rows = [
        (
            row["side"],
            with_margin(row["gain"], row["margin"]),
            with_margin(row["win_rate_gain"], row["win_rate_margin"]),
            "adopted" if row["adopted"] else "no better, so left as they were",
        )
        for row in gains
    ]
    is_veteran = done.gains.attrs["level"] == "veteran"
    heads = "side", f"gain in {gains[0]['unit']}", "in win rate", "weights"
    print_rows([row[:3] if is_veteran else row for row in (heads, *rows)], "<>>")
    print_warnings(warnings)
    told = f"Gains are against the other side's earlier play, over {gains[0]['games']} fresh games, with 95% intervals."
    where = [f"Seed: {done.seed}", f"{'Evaluators' if is_veteran else 'Weights'}: {out}"]
    print_notes([told, *(() if is_veteran else _WEIGHTS), *where])


def ladder(
    scenario: Scenario,
    games: Annotated[int, typer.Option(help="Of each pairing.")] = 300,
    expert_games: Annotated[int | None, typer.Option(help="Of each with an expert; by default a third.")] = None,
    budget: Annotated[int | None, typer.Option(help="How far the expert looks, as in expert:BUDGET.")] = None,
    retrain: Annotated[
        int | None, typer.Option(help="Games of further learning; by default 20 times --games. 0 skips it.")
    ] = None,
    practice: Practice = None,
    practice_seed: PracticeSeed = None,
    changes: Set = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    format: FormatOption = Format.TEXT,
) -> None:
    """Play every pairing of the computer players, and tell whether the verdict changes with skill."""
    from wargame_stats.api import ladders
    from wargame_stats.players.regular.racing import DEFAULT_BUDGET
    from wargame_stats.report.ladder import matrix_rows, step_rows

    climbed = ladders.ladder(
        scenario,
        games,
        changes=changes,
        expert_games=expert_games,
        budget=DEFAULT_BUDGET if budget is None else budget,
        retrain=retrain,
        **running(seed, jobs, scheduler, out, resume, overwrite) | practising(practice, practice_seed),
    )
    summary = climbed.summary
    report = f"Report: {Path(climbed.folder or '') / ladders.PAGE}"
    if format == Format.JSON:
        typer.echo(report, err=True)
        return print_json(summary)
    print_findings([climbed.scenario.full_title, *climbed.findings])
    print_warnings(climbed.scenario.warnings)
    first, shared = next(iter(climbed.scenario.sides.values())), climbed.effort.expert_games
    print(f"\nGames won by {first}, in percent of the {shared:,} that every pairing played, with 95% intervals:")
    print_rows(rows := matrix_rows(summary), "<".ljust(len(rows[0]), ">"))
    print()
    print_rows(step_rows(summary), "<>>>")
    print_notes([f"Seed: {climbed.seed}", report])
