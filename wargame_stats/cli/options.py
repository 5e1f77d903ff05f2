"""The options that the commands about scenarios share."""

from pathlib import Path
from typing import Annotated

import typer

_LEVELS = "random, novice, veteran (default), expert, expert:BUDGET, passive, reckless, or a .toml file of weights."

Scenario = Annotated[str, typer.Argument(help="A built-in scenario, or a scenario's folder.")]
Seed = Annotated[int | None, typer.Option(help="By default a fresh one is drawn, and printed.")]
Jobs = Annotated[int | None, typer.Option(help="Workers; by default one for each core.")]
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
Out = Annotated[Path | None, typer.Option(help="The folder for the page; by default a new one under runs/.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what this command wrote there before.")]
