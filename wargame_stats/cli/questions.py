"""The commands `games`, `odds` and `chance`."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Annotated, Any

import typer

from wargame_stats.api import questions
from wargame_stats.api.subjects import subject_of
from wargame_stats.cli.answers import plain, print_answer, print_cases, print_known, print_outcomes
from wargame_stats.cli.output import (
    Format,
    FormatOption,
    chance_cells,
    figure_cells,
    print_json,
    print_notes,
    print_rows,
    printable,
)
from wargame_stats.cli.wiring import command_of, options_of
from wargame_stats.crt.answers import Answer
from wargame_stats.crt.charts import MissingChart
from wargame_stats.crt.conditions import Conditions, signed
from wargame_stats.crt.forces import number
from wargame_stats.crt.odds import FIGURES
from wargame_stats.crt.table import shown
from wargame_stats.crt.unit_counts import counted_word
from wargame_stats.games import all_games


def games(format: FormatOption = Format.TEXT) -> None:
    """The built-in games, with their scenarios and mechanics."""
    listed: list[dict[str, Any]] = [
        {
            "name": game.name,
            "title": game.title,
            "credit": game.credit,
            "scenarios": list(game.scenarios),
            "mechanics": list(game.mechanics),
        }
        for game in all_games()
    ]
    if format == Format.JSON:
        return print_json({"games": listed})
    for game in listed:
        print(f"{game['name']}: {game['title']} ({game['credit']})")
        print_rows([(f"  {key}", ", ".join(game[key]) or "none") for key in ("scenarios", "mechanics")])


def odds(
    table: str,
    attack: Annotated[
        str, typer.Argument(help="A total; units, as 10+9 or 6,6,4; or a column, as 3:1. Some games take a .toml file.")
    ],
    defense: Annotated[
        str | None, typer.Argument(help="A total or units. A column takes none, and nor need a fire table.")
    ] = None,
    format: FormatOption = Format.TEXT,
    **options: Any,
) -> None:
    """The exact odds of an attack: odds GAME|FILE|FOLDER ATTACK DEFENSE."""
    found = questions.odds(table, attack, defense, **options)
    if format == Format.JSON:
        return print_json(found.as_json())
    if isinstance(found, Answer):
        return print_answer(found)
    modifiers = signed(found.modifiers)
    spare = [] if found.wasted is None else [f"{number(found.wasted)} wasted"]
    spare += [] if found.needed is None else [f"{number(found.needed)} more for the next column"]
    working = {**found.working, "Column": found.column, "Factors": ", ".join(spare)}
    working["Modifier"] = f"{found.drm:+d} ({modifiers})" if modifiers else "none"
    print_rows(row for row in working.items() if row[1])
    print()
    _print_results(found.conditions, {code: found.results[code] for code in found.order})
    if reply := found.return_fire:
        print()
        print(printable(f"Return fire on column {reply.column}{f', at {reply.drm:+d}' * bool(reply.drm)}"))
        _print_results(reply.conditions, reply.results)
    if found.expected:
        print()
        print_rows([(FIGURES[name], *figure_cells(name, value)) for name, value in found.expected.items()], "<>>")
    print_cases(found.by_units, FIGURES, counted_word(found.conditions))
    print_notes(found.notes)


def _print_results(conditions: Conditions, results: Mapping[str, Fraction]) -> None:
    names = {code: meaning.name for code in results if (meaning := conditions.legend.meaning(code))}
    print_rows([(shown(code), names.get(code, ""), *chance_cells(chance)) for code, chance in results.items()], "<<>>")


def chance_commands() -> typer.Typer:
    group = typer.Typer(help="The exact chances of another mechanic: chance GAME MECHANIC.")
    for game in (game for game in all_games() if game.mechanics):
        mechanics = typer.Typer(help=game.title)
        group.add_typer(mechanics, name=game.name)
        for name, mechanic in game.mechanics.items():
            mechanics.command(name, help=mechanic.__doc__)(command_of(_chance, (game.name, name), options_of(mechanic)))
    return group


def _chance(asked: tuple[str, str], format: FormatOption = Format.TEXT, **options: Any) -> None:
    try:
        outcomes = questions.chances(*asked, **options)
    except MissingChart as missing:
        return print_known(missing, format == Format.JSON)
    charts = subject_of(asked[0]).charts(options)
    if format == Format.JSON:
        rows = [
            {k: plain(v) for k, v in each._asdict().items()} | {"probability": str(p)} for each, p in outcomes.items()
        ]
        return print_json({"outcomes": rows} | ({"charts": charts.name} if charts and charts.name else {}))
    first = next(iter(outcomes))
    print_outcomes(outcomes, first._fields)
    if isinstance(first[0], Enum):
        print()
        totals = outcomes.map(lambda outcome: outcome[0])
        print_rows([(f"In all, {plain(key)}", *chance_cells(chance)) for key, chance in totals.items()], "<>>")
    print_notes(charts.notes if charts else ())
