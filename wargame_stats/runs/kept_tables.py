"""A run's tables, read back from its folder. Analysts open them in spreadsheets, and some save them again."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.errors import InputError
from wargame_stats.outputs import csv_text
from wargame_stats.runs.batches import Results
from wargame_stats.runs.checksums import as_written, column_marks, compare, damaged
from wargame_stats.runs.journal import Journal, terms_in
from wargame_stats.runs.loop import Match
from wargame_stats.runs.traces import TRACED
from wargame_stats.scenario.scenario import Scenario

TABLES = ("games", "turns", "hexes", "course", "rolls")
_WORDS = ("hex", "sudden", "level", "winner", "side", "series", "roll", "outcome")


def path_of(folder: Path, table: str) -> Path:
    return folder / f"{table}.csv"


def read_tables(folder: Path, scenario: Scenario, summary: dict[str, Any]) -> list[pd.DataFrame]:
    """In the order of `TABLES`. One that has been sorted or cut would give a wrong report, and is refused."""
    words = dict.fromkeys((*_WORDS, scenario.variant_column), str)
    first = scenario.first_turn

    @contextmanager
    def table(name: str, *needed: str) -> Iterator[pd.DataFrame]:
        path = path_of(folder, name)
        try:
            found = pd.read_csv(path, dtype=words, na_filter=False).rename(columns=as_written)
            texts = {name: found[name].map(as_written).astype(str) for name in words if name in found}
            yield _with_columns(found.assign(**texts), needed)
        except (OSError, ValueError, TypeError) as error:
            raise damaged(path, error) from None

    with table("games", "game", "winner", "turns", "checksum") as games:
        _in_order(games["game"], list(range(summary["games"])))
        _check_results(games, scenario, summary)
    with table("turns", "turn", "games", "sum", "sum_of_squares") as turns:
        lines = len(scenario.series) * len(scenario.sides)
        _in_order(turns["turn"], [turn for turn in range(first, games["turns"].max() + 1) for _ in range(lines)])
    with table("hexes", "hex", *(f"{side}_{what}" for side in scenario.sides for what in ("held", "lost"))) as hexes:
        grid = scenario.map.grid
        numbers = [grid.number(here) for here in range(len(grid)) if grid.present[here]] * len(scenario.variants)
        _in_order(hexes["hex"].map(_bare_hex), list(map(_bare_hex, numbers)))
        hexes["hex"] = numbers
    with table("course", "game", "turn", "progress") as course:
        _in_order(course["game"], games["game"][:TRACED].repeat(list(games["turns"][:TRACED] + 1 - first)).tolist())
    with table("rolls", "turn", "roll", "outcome", "before", "games", "wins") as rolls:
        return [games, turns, hexes, course, rolls]


def _bare_hex(name: str) -> str:
    """Without the zeros that a spreadsheet drops from 0613 or 1.10."""
    return name.strip("0") if "." in name else name.lstrip("0")


def check_by_summary(folder: Path, games: pd.DataFrame, rolls: pd.DataFrame, summary: dict[str, Any]) -> None:
    """For a folder without checksums: the summary has the mean points, the games at each level and some rolls."""
    if "vp" in summary and not math.isclose(games["vp"].mean(), summary["vp"]["mean"], abs_tol=1e-9):
        raise damaged(path_of(folder, "games"), "its points are not those of the summary")
    if any((games["level"] == name).sum() != level["count"] for name, level in summary.get("levels", {}).items()):
        raise damaged(path_of(folder, "games"), "its levels are not those of the summary")
    kept = set(zip(rolls["turn"], rolls["roll"], strict=True))
    if any((row["turn"], row["roll"]) not in kept for row in summary.get("swings", {}).get("rows", ())):
        raise damaged(path_of(folder, "rolls"), "it lacks a roll that the summary has")


def check_by_journal(folder: Path, kind: str, match: Match, games: int) -> None:
    """For a folder without checksums, if its journal has just these games. Of the sums, only the numbers are kept."""
    try:
        terms = terms_in(folder, kind)
    except InputError:
        return
    if terms and len(results := Results(match, Journal(folder, kind, terms, None))) == games:
        for name, table in zip(TABLES, results.tables(), strict=True):
            kept = table if name == "games" else table.select_dtypes("number")
            compare(path_of(folder, name), column_marks(csv_text(kept).encode()))


def _with_columns(table: pd.DataFrame, needed: tuple[str, ...]) -> pd.DataFrame:
    for name in needed:
        if name not in table:
            raise ValueError(f"its first line has no column {name}, between commas")
        if name not in _WORDS:
            _check_numbers(table[name])
    return table


def _check_numbers(column: "pd.Series[Any]") -> None:
    if len(column) and not (pd.api.types.is_numeric_dtype(column) and column.abs().max() < float("inf")):
        raise ValueError(f"its column {column.name} has a cell that is not a number")


def _in_order(found: "pd.Series[Any]", written: list[Any]) -> None:
    if found.tolist() != written:
        raise ValueError("its rows have been sorted, cut or added to")


def _check_results(games: pd.DataFrame, scenario: Scenario, summary: dict[str, Any]) -> None:
    if any((games["winner"] == side).sum() != wins["count"] for side, wins in summary["wins"].items()):
        raise ValueError("its winners are not those of the summary")
    if scoring := scenario.scoring:
        _with_columns(games, ("vp", "level", *scoring.factors, *(name for name in scoring.parts if name in games)))
        if strange := set(games["level"]) - set(summary["levels"]):
            raise ValueError(f"the summary has no level {min(strange)!r:.40}")
