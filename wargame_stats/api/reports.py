"""Pages drawn from what a folder keeps."""

import json
from collections.abc import Iterator
from pathlib import Path

from jinja2 import TemplateError

from wargame_stats.api.diagnostics import with_warnings
from wargame_stats.api.pages import inputs_of, plot
from wargame_stats.errors import InputError
from wargame_stats.files import replace_together, write_new, writing
from wargame_stats.outputs import csv_text, spare_inputs
from wargame_stats.report.balance import balance_page
from wargame_stats.report.figures import as_bytes
from wargame_stats.report.ladder import ladder_page
from wargame_stats.report.replay import replay_page
from wargame_stats.report.study import HEADINGS, study_page, table_of
from wargame_stats.runs.checksums import check_files, column_marks, compare
from wargame_stats.runs.claims import locked
from wargame_stats.runs.folder import REPORT, SUMMARY, Run, open_run
from wargame_stats.runs.journal import FOLDER as JOURNAL


def replay(run: Run | str | Path, game: int, out: str | Path | None = None, overwrite: bool = False) -> Path:
    """Draw one game of a run as a page, by default in the run's folder, and give the page's path."""
    run = run if isinstance(run, Run) else open_run(run)
    if out is None:
        if run.folder is None:
            raise InputError("out: this run has no folder to put the page in. Give a path for it.")
        out, overwrite = run.folder / f"replay-{game}.html", True
    spare_inputs([Path(out)], inputs_of(run))
    write_new(Path(out), replay_page(run, game).encode(), overwrite)
    return Path(out)


def rebuild_reports(folder: str | Path) -> list[Path]:
    """Draw the pages of a finished run, ladder or study again from its folder alone, and give their paths."""
    folder = Path(folder)
    try:
        files = dict(_drawn(folder))
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError, TemplateError) as error:
        raise InputError(f"{folder}: is damaged ({error!r}). Restore its files, or use --resume.") from None
    if not files and (folder / JOURNAL).is_dir():
        raise InputError(f"{folder}: holds a run that is not finished. Give its command again with --resume.")
    if not files:
        raise InputError(f"{folder}: holds no results. Give a folder that balance, ladder or a study wrote.")
    with locked(folder, ()), writing(folder):
        replace_together(files)
    return [path for path in files if path.suffix == ".html"]


def _drawn(folder: Path) -> Iterator[tuple[Path, bytes]]:
    if (folder / SUMMARY).is_file():
        if (run := open_run(folder)).is_edited:
            raise InputError(f"{folder}: its copy of the scenario has been edited. Put that back as it was.")
        yield folder / REPORT, balance_page(with_warnings(run)).encode()
    if (kept := folder / "ladder.json").is_file():
        check_files(folder, kept.stem)
        yield kept.with_suffix(".html"), ladder_page(json.loads(kept.read_bytes())).encode()
    for kept in filter(Path.is_file, (folder / f"{kind}.json" for kind in HEADINGS)):
        has_checksums = check_files(folder, kept.stem)
        table = table_of(json.loads(kept.read_bytes()))
        if not has_checksums and (rows := kept.with_suffix(".csv")).is_file():
            compare(rows, column_marks(csv_text(table).encode()))
        yield kept.with_suffix(".html"), study_page(table).encode()
        yield kept.with_suffix(".png"), as_bytes(plot(table), "png")
