"""The plot and the files of any table that a question about a scenario gave."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from wargame_stats.errors import InputError
from wargame_stats.files import replace_together, writing
from wargame_stats.outputs import csv_bytes, csv_text, spare_inputs
from wargame_stats.players.practised import FILE as EVALUATORS
from wargame_stats.report.balance import run_figure
from wargame_stats.report.figures import as_bytes
from wargame_stats.report.study import study_page, summary_of
from wargame_stats.report.study_plots import PLOTS, figure_of
from wargame_stats.runs.checksums import with_checksums
from wargame_stats.runs.folder import REPORT, SCENARIO, SUMMARY, Run
from wargame_stats.runs.journal import FOLDER as JOURNAL
from wargame_stats.runs.kept_tables import TABLES, path_of
from wargame_stats.scenario.scenario import Scenario

ENDINGS = ("html", "png", "csv", "json")


def plot(table: pd.DataFrame | Run) -> Figure:
    """Of what `compare`, `sweep`, `tune`, `sensitivity`, `thresholds`, `turning_points`, `swings` or `record` gave.

    Of what `balance` gave, it draws each side's share of the wins, and any victory points.
    """
    if isinstance(table, Run):
        return run_figure(table)
    with figure_of(_study(table)) as figure:
        return figure


def _study(table: object) -> pd.DataFrame:
    if not (isinstance(table, pd.DataFrame) and table.attrs.get("kind") in PLOTS):
        raise InputError(f"table: did not come from one of {', '.join(PLOTS)}. Give what one of those returned.")
    return table


def named(paths: Iterable[Path]) -> list[str]:
    """For a table's `attrs["inputs"]`: the files that it was worked from, which `write_study` will not replace."""
    return [str(path.absolute()) for path in paths]


def results_in(folder: Path, scenario: Scenario) -> list[Path]:
    """The files that a balance run keeps at the top of its folder."""
    played = [folder / f"{side}.played.toml" for side in scenario.sides]
    return [
        folder / SUMMARY,
        folder / REPORT,
        folder / EVALUATORS,
        *(path_of(folder, table) for table in TABLES),
        *played,
    ]


def inputs_of(run: Run) -> list[Path]:
    """The files that hold a run, and those of its scenario."""
    scenario, folder = run.match.scenario, run.folder
    if folder is None:
        return scenario.paths
    return [*scenario.paths, *results_in(folder, scenario), *folder.glob(f"{SCENARIO}/*"), *folder.glob(f"{JOURNAL}/*")]


def files_of(folder: Path, kind: str) -> list[Path]:
    return [folder / f"{kind}.{ending}" for ending in ENDINGS]


def study_files(table: pd.DataFrame, folder: Path) -> dict[Path, bytes]:
    picture = as_bytes(plot(table), "png")
    rows = csv_bytes(csv_text(table))
    contents = study_page(table).encode(), picture, rows, json.dumps(summary_of(table), indent=2).encode()
    kind = table.attrs["kind"]
    return with_checksums(dict(zip(files_of(folder, kind), contents, strict=True)), kind)


def write_study(table: pd.DataFrame, folder: str | Path, overwrite: bool = False) -> Path:
    """Write such a table into a folder as a page, a picture, CSV and JSON, and give the page's path."""
    files = study_files(_study(table), Path(folder))
    spare_inputs(files, table.attrs.get("inputs", ()))
    kind = table.attrs["kind"]
    if not overwrite and any(path.exists() for path in files_of(Path(folder), kind)):
        raise InputError(f"{folder}: already holds the files of {kind}. Choose another folder, or ask to overwrite.")
    with writing(Path(folder)):
        Path(folder).mkdir(parents=True, exist_ok=True)
        replace_together(files)
    return next(iter(files))
