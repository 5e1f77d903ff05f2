"""The plot and the page of any table that a question about a scenario gave."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wargame_stats.analysis.reviews import as_records
from wargame_stats.errors import InputError
from wargame_stats.files import write_new, writing
from wargame_stats.report.figures import as_bytes
from wargame_stats.report.study import study_page
from wargame_stats.report.study_plots import PLOTS, figure_of

ENDINGS = ("html", "png", "csv", "json")


def plot(table: pd.DataFrame) -> Figure:
    """Of what `compare`, `sweep`, `tune`, `sensitivity`, `thresholds`, `turning_points`, `swings` or `record` gave."""
    if table.attrs.get("kind") not in PLOTS:
        raise InputError(f"table: did not come from one of {', '.join(PLOTS)}. Plot it with pandas instead.")
    with figure_of(table) as figure:
        return figure


def summary_of(table: pd.DataFrame) -> dict[str, Any]:
    return {str(key): value for key, value in table.attrs.items()} | {"rows": as_records(table)}


def claim(folder: Path, kind: str, overwrite: bool) -> None:
    """Before any game is played."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if not overwrite and any((folder / f"{kind}.{ending}").exists() for ending in ENDINGS):
        raise InputError(
            f"{folder}: already holds the files of {kind}. Choose another folder, or ask to overwrite them."
        )


def write_study(table: pd.DataFrame, folder: str | Path, overwrite: bool = False) -> Path:
    """Write such a table into a folder as a page, a picture, CSV and JSON, and give the page's path."""
    picture, folder, kind = as_bytes(plot(table), "png"), Path(folder), table.attrs["kind"]
    claim(folder, kind, overwrite)
    rows = table.map(_as_text).rename(columns=_as_text).to_csv(index=False, lineterminator="\n")
    contents = study_page(table).encode(), picture, rows.encode(), json.dumps(summary_of(table), indent=2).encode()
    for ending, content in zip(ENDINGS, contents, strict=True):
        write_new(folder / f"{kind}.{ending}", content, overwrite)
    return folder / f"{kind}.html"


def _as_text(cell: Any) -> Any:
    """So that a spreadsheet takes none for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
