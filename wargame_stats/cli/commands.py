"""All the commands, and the choice of one by the words that were typed."""

import re
import sys
from itertools import pairwise
from typing import Annotated

import typer

from wargame_stats.cli import fights, players, questions, runs, scenarios, studies, tables
from wargame_stats.cli.output import printable
from wargame_stats.cli.wiring import Show, routed, table_command
from wargame_stats.crt.options import COUNTS, EXTRA
from wargame_stats.errors import InputError, Stopped
from wargame_stats.games import is_scenario

TABLE_COMMANDS: dict[str, tuple[Show, tuple[str, ...]]] = {
    "odds": (questions.odds, ()),
    "table": (tables.table, (EXTRA,)),
    "engage": (fights.engage, (COUNTS,)),
    "plan": (fights.plan, (COUNTS,)),
    "luck": (fights.luck, ()),
    "check": (tables.check, (EXTRA,)),
}
"""Each takes a game or a file, with its options other than some groups."""


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print("wargame-stats", metadata.version("wargame-stats"))
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Those that stand before any command."""


def build(wanted: str = "", subject: str = "") -> typer.Typer:
    """With only the `wanted` command, if there is one of that name: Typer is slow to build them all."""
    about = "Exact odds and balance tests for hex-and-counter wargames."
    app = typer.Typer(help=about, add_completion=False, rich_markup_mode=None, callback=_options)
    if wanted == "check" and subject and is_scenario(subject):
        app.command()(scenarios.check)
        return app
    for name, (show, without) in TABLE_COMMANDS.items():
        if wanted == name or wanted not in TABLE_COMMANDS:
            app.add_typer(table_command(show, without, subject), name=name)
    if wanted not in TABLE_COMMANDS:
        app.add_typer(questions.chance_commands(), name="chance")
        for command in (
            questions.games,
            tables.compare,
            scenarios.new,
            scenarios.settings,
            runs.balance,
            runs.replay,
            runs.report,
            studies.sweep,
            studies.tune,
            studies.thresholds,
            studies.sensitivity,
            studies.record,
            players.train,
            players.ladder,
        ):
            app.command()(command)
    return app


def run(arguments: list[str]) -> int:
    """Carry out a command, and give its exit status."""
    if arguments[0] == "check" and (at := _scenario_among(arguments)):
        arguments.insert(1, arguments.pop(at))
    elif arguments[0] in TABLE_COMMANDS:
        arguments[1:] = routed(arguments[1:])
    try:
        status = typer.main.get_command(build(*arguments[:2])).main(arguments, "wargame-stats", standalone_mode=False)
    except InputError as error:
        return _refuse(str(error))
    except Stopped as error:
        return _refuse(str(error), 1)
    except typer.TyperException as error:
        return _refuse(_usage_message(error, arguments))
    return int(status or 0)


def _scenario_among(arguments: list[str]) -> int:
    """The place of the first word that is no option or option's value, if that is a scenario; otherwise 0."""
    for at, (before, word) in enumerate(pairwise(arguments), 1):
        if not word.startswith("-") and (not before.startswith("-") or "=" in before or before.endswith("page")):
            return at * is_scenario(word)
    return 0


def _usage_message(error: typer.TyperException, arguments: list[str]) -> str:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if negative := re.match(r"No such option: (-[\d.]|-i$)", message):
        word = next(word for word in arguments if word.startswith(negative[1]))
        return f"{word} is negative. Give a number above 0."
    if context is not None and hasattr(context.command, "list_commands") and "command" in message:
        return f"{message} Use one of: {', '.join(context.command.list_commands(context))}."
    return f"{message.rstrip('.')}. See '{context.command_path if context else 'wargame-stats'} --help'."


def _refuse(message: str, status: int = 2) -> int:
    print(f"Error: {printable(message)}", file=sys.stderr)
    return status
