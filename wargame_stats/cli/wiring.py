"""Makes commands of questions, whose annotated parameters become options."""

import inspect
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from wargame_stats.api.subjects import game_of, is_game
from wargame_stats.crt import source
from wargame_stats.crt.options import parameters
from wargame_stats.errors import InputError, spelled
from wargame_stats.games import all_games, folder_of, get_game, is_scenario

FILE, FOLDER = "FILE", "FOLDER"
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

    Without a subject, the first argument is the file of a table, or a scenario.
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
    file = Annotated[str, typer.Argument(help="The path of a table's file, or of a scenario's folder.")]
    listed = [inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context), *own, *options]
    if subject is None:
        listed.insert(0, inspect.Parameter("file", inspect.Parameter.KEYWORD_ONLY, annotation=file))
    command.__signature__ = inspect.Signature(listed)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    return command


def table_command(show: Show, without: Collection[str], wanted: str) -> typer.Typer:
    """A command for each built-in game, for files and for scenarios. A `wanted` game or file imports no other."""
    group = typer.Typer(help=show.__doc__, subcommand_metavar="GAME|FILE|FOLDER [ARGS]...")
    for game in [get_game(wanted)] if is_game(wanted) else [] if wanted == FILE else all_games():
        options = options_of(game.question(show.__name__), without)
        group.command(game.name, help=game.title)(command_of(show, game.name, options))
        if game.own_table and wanted in (FOLDER, "--help"):
            options = options_of(game.own_table().conditions, without)
            group.command(FOLDER, help="A scenario's table. Give its folder here.")(command_of(show, None, options))
    about = "Your own table. Give its path here."
    group.command(FILE, help=about)(command_of(show, None, options_of(source.conditions, without)))
    return group


def routed(words: list[str]) -> list[str]:
    """The words after a table command, led by the game that they name or else by `FOLDER` or `FILE`."""
    naming = {"--out", *(f"--{name}" for name in parameters(source.conditions))}  # a sheet may be called Classic
    for i, (before, word) in enumerate(pairwise(["", *words])):
        if is_game(word) and before not in naming:
            return [spelled(word), *words[:i], *words[i + 1 :]]
    if not words or words[0] in ("--help", FILE, FOLDER):
        return words or ["--help"]
    words = [_as_argument(word, before) for before, word in pairwise(["", *words])]
    for i, (before, word) in enumerate(pairwise(["", *words])):
        if not word.startswith("-") and not _takes_value(before):
            if is_scenario(word):
                return _for_scenario(words, i)
            break
    if not words[0].startswith("-") and not Path(words[0]).suffix and not Path(words[0]).is_file():
        return words  # a misspelt game
    return [FILE, *words]


def _takes_value(word: str) -> bool:
    return word.startswith("--") and "=" not in word and word not in ("--river", "--overwrite", "--stop-on-retreat")


def _as_argument(word: str, before: str) -> str:
    """A column's label such as -2 would be taken for an option, but not with a true minus sign."""
    return f"\u2212{word[1:]}" if re.match(r"-\d", word) and not _takes_value(before) else word


def _for_scenario(words: list[str], at: int) -> list[str]:
    """A scenario of a game that has its own chart is asked about with that game's options."""
    with suppress(InputError):  # the command meets it again, and tells it
        game = game_of(folder_of(words[at]))
        if game.own_table is None:
            return [game.name, *words[:at], *words[at + 1 :]]
    return [FOLDER, *words]
