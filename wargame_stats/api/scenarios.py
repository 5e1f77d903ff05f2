"""A scenario's folder: starting one, checking it, and listing what can be set."""

import re
from pathlib import Path

import pandas as pd

from wargame_stats.api.diagnostics import diagnostics_of
from wargame_stats.diagnostics import Severity
from wargame_stats.errors import InputError
from wargame_stats.files import write_folder, write_new, writing
from wargame_stats.games import load_scenario, read_scenario
from wargame_stats.outputs import spare_inputs
from wargame_stats.report.pages import is_ours
from wargame_stats.report.set_up import set_up_page
from wargame_stats.scenario.changes import Changes, text_of

TUTORIAL = "tutorial"
MISTAKE, DOUBT = "mistake", "doubt"
_KINDS = {Severity.SLIP: MISTAKE, Severity.WARNING: DOUBT}
_PLACE = re.compile(
    r"(?P<file>[^/\\]*?\.(?:toml|json|txt|csv|tsv|md|xlsx|xlsm))(?:, (?:line |cell [A-Z]+)(?P<line>\d+))?[,:]",
    re.IGNORECASE,
)


def new_scenario(folder: str | Path, like: str | Path | None = None, changes: Changes = None) -> list[Path]:
    """Write a commented scenario that runs as it stands; or a copy of another, with its players' weights.

    The folder must be new or empty. Any `changes` are kept in a file of their own.
    """
    folder, files = Path(folder), load_scenario(TUTORIAL if like is None else like, changes).files
    with writing(folder):
        if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
            raise InputError(f"{folder}: is not empty. Choose a new or empty folder.")
        return write_folder(folder, files)


def check_scenario(scenario: str | Path, changes: Changes = None, out: str | Path | None = None) -> pd.DataFrame:
    """Every mistake, and once there are none every warning (of the kind `doubt`), with its `file` and `line`.

    `attrs["unused"]` lists what is never used but does no harm.
    out: an .html page to write, which draws the map with the set-up as far as they can be read.
    """
    loaded, loader = read_scenario(scenario, changes)
    found = [(MISTAKE, message) for message in loader.mistakes]
    diagnostics = diagnostics_of(loaded, loader) if loaded and not found else []
    found += [(_KINDS[each.severity], each.message) for each in diagnostics if each.severity in _KINDS]
    found += [(MISTAKE, message) for message in loader.damaged.values()]
    table = pd.DataFrame(
        [_placed(kind, message, loader.folder) for kind, message in found], columns=["kind", "file", "line", "message"]
    )
    table = table.astype({"line": "Int64"}).sort_values(["file", "line"], kind="stable", ignore_index=True)
    table.attrs = {
        "title": loaded.full_title if loaded else loader.folder.name,
        "page": None,
        "has_map": loader.sketch is not None,
        "changes": list(map(str, loader.changes)),
        "unused": [each.message for each in diagnostics if each.severity == Severity.SPARE],
    }
    if out is not None:
        spare_inputs([Path(out)], (loader.folder / name for name in loader.files))
        page = set_up_page(table, loader.sketch, loaded)
        write_new(Path(out), page.encode(), Path(out).is_file() and is_ours(Path(out)))
        table.attrs["page"] = str(out)
    return table


def _placed(kind: str, message: str, folder: Path) -> tuple[str, str, int | None, str]:
    """TOML's own messages give the line last."""
    place, late = _PLACE.match(message.removeprefix(str(folder)).lstrip("/\\")), re.search(r"\(at line (\d+)", message)
    line = (place and place["line"]) or (late and late[1])
    return kind, place["file"] if place else "", int(line) if line else None, message


def settings(scenario: str | Path, changes: Changes = None) -> pd.DataFrame:
    """Every key that a change can reach, with its `value`, and its `range` if it is assumed to lie in one."""
    _, loader = read_scenario(scenario, changes)
    loader.mistakes.refuse()
    rows = [
        (each.key, "" if each.value is None else text_of(each.value), str(each.span or ""))
        for each in loader.values.values()
    ]
    return pd.DataFrame(rows, columns=["key", "value", "range"])
