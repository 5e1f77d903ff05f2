"""The plot and the files of any table that a question about a scenario gave."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wargame_stats.errors import InputError
from wargame_stats.files import replace_together, writing
from wargame_stats.report.figures import as_bytes
from wargame_stats.report.study import study_page, summary_of
from wargame_stats.report.study_plots import PLOTS, figure_of

ENDINGS = ("html", "png", "csv", "json")


def plot(table: pd.DataFrame) -> Figure:
    """Of what `compare`, `sweep`, `tune`, `sensitivity`, `thresholds`, `turning_points`, `swings` or `record` gave."""
    if table.attrs.get("kind") not in PLOTS:
        raise InputError(f"table: did not come from one of {', '.join(PLOTS)}. Plot it with pandas instead.")
    with figure_of(table) as figure:
        return figure


def files_of(folder: Path, kind: str) -> list[Path]:
    return [folder / f"{kind}.{ending}" for ending in ENDINGS]


def study_files(table: pd.DataFrame, folder: Path) -> dict[Path, bytes]:
    picture = as_bytes(plot(table), "png")
    rows = table.map(_as_text).rename(columns=_as_text).to_csv(index=False, lineterminator="\n")
    contents = study_page(table).encode(), picture, rows.encode(), json.dumps(summary_of(table), indent=2).encode()
    return dict(zip(files_of(folder, table.attrs["kind"]), contents, strict=True))


def write_study(table: pd.DataFrame, folder: str | Path, overwrite: bool = False) -> Path:
    """Write such a table into a folder as a page, a picture, CSV and JSON, and give the page's path."""
    files = study_files(table, Path(folder))
    if not overwrite and any(path.exists() for path in files):
        kind = table.attrs["kind"]
        raise InputError(f"{folder}: already holds the files of {kind}. Choose another folder, or ask to overwrite.")
    with writing(Path(folder)):
        Path(folder).mkdir(parents=True, exist_ok=True)
        replace_together(files)
    return next(iter(files))


def _as_text(cell: Any) -> Any:
    """So that a spreadsheet takes none for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
