"""The commands `new` and `settings`, and `check` of a scenario."""

from pathlib import Path
from typing import Annotated

import typer

from wargame_stats.cli.options import Scenario, Set
from wargame_stats.cli.output import Format, FormatOption, print_json, print_notes, print_rows, printable
from wargame_stats.errors import InputError, spelled
from wargame_stats.shell import pasteable


def new(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    like: Annotated[str | None, typer.Option("--from", metavar="SCENARIO", help="Copy this one instead.")] = None,
    changes: Set = None,
    charts: Annotated[
        str | None, typer.Option(metavar="GAME", help="Write this game's charts to fill in, instead.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Write a commented scenario that runs as it stands; or the charts of a game whose rules came without them."""
    if charts is None:
        from wargame_stats.api.scenarios import new_scenario

        files = new_scenario(folder, like, changes)
        note = "Edit these. The command check finds mistakes and draws the map."
        if any(each.name == "changes.toml" for each in files):
            note += " changes.toml overrides the others, so edit those values there."
    elif like or changes:
        raise InputError("--charts writes no scenario. Leave it out, or leave out --from and --set.")
    else:
        from wargame_stats.api.charts import new_charts

        files = new_charts(folder, charts)
        option = pasteable(["--crt", folder])
        note = f"Replace each ? with what your copy prints. Then give {option} to odds, chance, table or check."
    if format == Format.JSON:
        return print_json({"files": list(map(str, files))})
    print(*(printable(str(each)) for each in files), sep="\n")
    print_notes([note])


def check(
    scenario: Scenario,
    changes: Set = None,
    out: Annotated[Path | None, typer.Option(help="The folder for the page; by default reviews/NAME.")] = None,
    page: Annotated[bool, typer.Option(help="Whether to draw the map.")] = True,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find every mistake in a scenario, and draw its map with the set-up. The exit status is 1 if there is any."""
    from wargame_stats.analysis.records import as_records
    from wargame_stats.api.scenarios import check_scenario
    from wargame_stats.games import folder_of

    folder = out or Path("reviews") / folder_of(scenario).resolve().name
    found = check_scenario(scenario, changes, folder / "set-up.html" if page else None)
    if format == Format.JSON:
        findings = [row | {"cells": ()} for row in as_records(found)]
        print_json({"findings": findings, "unused": found.attrs["unused"], "files": [found.attrs["page"]] * page})
    else:
        print(f"Findings: {len(found) or 'none'}")
        for kind, message in found[["kind", "message"]].to_numpy():
            print(printable(f"  {kind}: {message}"))
        laid_over = [f"Laid over the files, whatever they say: {', '.join(found.attrs['changes'])}."]
        unused = [f"Unused: {each}" for each in found.attrs["unused"]]
        drawn = f"Map: {found.attrs['page']}" if found.attrs["has_map"] else "The map is drawn once these are mended."
        print_notes(unused + laid_over * bool(found.attrs["changes"]) + [drawn] * page)
    if len(found):
        raise typer.Exit(1)


def settings(
    scenario: Scenario,
    word: Annotated[str, typer.Argument(help="Show only the keys that have this in them.")] = "",
    changes: Set = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """The keys that --set and --vary can reach, with their values. Without a word, units and charts are left out."""
    from wargame_stats.api import scenarios

    table = scenarios.settings(scenario, changes)
    table = table[table["key"].map(lambda key: spelled(word) in spelled(key))]
    if format == Format.JSON:
        return print_json({"settings": table.to_dict("records")})
    kinds = table["key"].str.partition(".")[0] if len(table) else table["key"]
    long = [kind for kind in ("units", "support", "chart", "legend") if not word and (kinds == kind).sum() > 1]
    listed = kinds.isin(long) & table["key"].str.contains(".", regex=False)
    print_rows([("key", "value", "range"), *table[~listed].to_numpy().tolist()])
    print_notes([f"For more, add a word, such as: {', '.join(long)}."] * bool(long))
