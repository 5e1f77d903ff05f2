"""Makes commands of questions, whose annotated parameters become options."""

import inspect
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from wargame_stats.api.subjects import is_game
from wargame_stats.crt import source
from wargame_stats.crt.options import parameters
from wargame_stats.errors import spelled
from wargame_stats.games import all_games, get_game

FILE = "FILE"
Show = Callable[..., None]


def options_of(question: Callable[..., Any], without: Collection[str] = ()) -> list[inspect.Parameter]:
    """A question's parameters, annotated for Typer, other than those of some groups."""
    options = []
    for name, parameter in parameters(question).items():
        kind, about = get_args(parameter.annotation) or (None, None)
        if about and about.group not in without:
            text = about.text + (f" One of: {', '.join(about.choices)}." if about.choices else "")
            option = typer.Option(about.flag or "--" + name.replace("_", "-"), help=text)
            annotation = Annotated[kind, option]  # type: ignore[valid-type]
            options.append(parameter.replace(kind=parameter.KEYWORD_ONLY, annotation=annotation))
    return options


def command_of(show: Show, subject: object | None, options: Sequence[inspect.Parameter]) -> Show:
    """A command that calls `show(subject, ...)` with its own parameters, and with those options that were given.

    Without a subject, the first argument is the file of a table.
    """

    def command(context: typer.Context, **given: Any) -> None:
        for option in options:
            if getattr(context.get_parameter_source(option.name), "name", "") == "DEFAULT":
                del given[option.name]
        show(given.pop("file") if subject is None else subject, **given)

    own = [
        each.replace(kind=each.KEYWORD_ONLY)
        for each in list(parameters(show).values())[1:]
        if each.kind != each.VAR_KEYWORD
    ]
    file = Annotated[str, typer.Argument(help="A table: .csv, .tsv, .md, .txt or .xlsx.")]
    listed = [inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context), *own, *options]
    if subject is None:
        listed.insert(0, inspect.Parameter("file", inspect.Parameter.KEYWORD_ONLY, annotation=file))
    command.__signature__ = inspect.Signature(listed)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    return command


def table_command(show: Show, without: Collection[str], wanted: str) -> typer.Typer:
    """A command for each built-in game, and one for files. Where one is `wanted`, no other game is imported."""
    group = typer.Typer(help=show.__doc__, subcommand_metavar="GAME|FILE [ARGS]...")
    for game in [get_game(wanted)] if is_game(wanted) else [] if wanted == FILE else all_games():
        options = options_of(game.question(show.__name__), without)
        group.command(game.name, help=game.title)(command_of(show, game.name, options))
    about = "Your own table. Give its path here."
    group.command(FILE, help=about)(command_of(show, None, options_of(source.conditions, without)))
    return group


def routed(words: list[str]) -> list[str]:
    """The words after a table command, led by the game that they name or else by `FILE`."""
    naming = {"--out", *(f"--{name}" for name in parameters(source.conditions))}  # a sheet may be called Classic
    for i, (before, word) in enumerate(pairwise(["", *words])):
        if is_game(word) and before not in naming:
            return [spelled(word), *words[:i], *words[i + 1 :]]
    if not words or words[0] in ("--help", FILE):
        return words or ["--help"]
    if not words[0].startswith("-") and not Path(words[0]).suffix and not Path(words[0]).is_file():
        return words  # a misspelt game
    return [FILE, *words]
