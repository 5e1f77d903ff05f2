"""The options that the commands about scenarios share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wargame_stats.cli.output import printable

if TYPE_CHECKING:
    from wargame_stats.api.running import Options

MOST_WARNINGS = 8
_LEVELS = "random, novice, regular, veteran (default), expert[:BUDGET], passive, reckless, or a .toml file of weights."

Scenario = Annotated[str, typer.Argument(help="A built-in scenario, a scenario's folder or a saved position.")]
Seed = Annotated[int | None, typer.Option(help="By default a fresh one is drawn, and printed.")]
Jobs = Annotated[int | None, typer.Option(help="Workers; by default one for each core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster that it runs.")]
Practice = Annotated[
    int | None,
    typer.Option(metavar="GAMES", help="How long the veteran first practises a classic scenario; 0 for not at all."),
]
PracticeSeed = Annotated[int | None, typer.Option(help="That of its practice; 0 by default.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with a run that was stopped, or extend one.")]
Players = Annotated[list[str] | None, typer.Option("--player", metavar="SIDE=LEVEL", help=_LEVELS)]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a value; or KEY+=N, KEY*=N. The command settings lists the keys."
    ),
]
Vary = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=LOW..HIGH", help="A key of --set, with LOW..HIGH, LOW..HIGH:STEP or A,B,C."),
]
Out = Annotated[Path | None, typer.Option(help="The folder for the results; by default a new one under runs/.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what this command wrote there before.")]


def print_warnings(warnings: Sequence[str]) -> None:
    """The first few, to stand beside a verdict."""
    for each in warnings[:MOST_WARNINGS]:
        print(f"Warning: {printable(each)}")
    if len(warnings) > MOST_WARNINGS:
        print(f"There are {len(warnings) - MOST_WARNINGS} more, which the report and the JSON list.")


def running(
    seed: int | None, jobs: int | None, scheduler: str | None, out: Path | None, resume: bool, overwrite: bool
) -> "Options":
    """For the functions that play games."""
    where: Options = {"out": out, "under": "runs", "resume": resume, "overwrite": overwrite}
    return where | {"seed": seed, "jobs": jobs, "scheduler": scheduler}


def practising(games: int | None, seed: int | None) -> "Options":
    """For those of them that seat a veteran."""
    return {"practice": games, "practice_seed": seed}
