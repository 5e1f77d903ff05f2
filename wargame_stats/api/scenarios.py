"""A scenario's folder: starting one, checking it, and listing what can be set."""

import re
from pathlib import Path

import pandas as pd

from wargame_stats.api.doubts import doubts_of
from wargame_stats.doubts import Weight
from wargame_stats.errors import InputError
from wargame_stats.files import write_folder, write_new, writing
from wargame_stats.games import load_scenario, read_scenario
from wargame_stats.outputs import spare_inputs
from wargame_stats.play.changes import Changes, text_of
from wargame_stats.report.pages import is_ours
from wargame_stats.report.set_up import set_up_page

TUTORIAL = "tutorial"
MISTAKE, DOUBT = "mistake", "doubt"
_KINDS = {Weight.SLIP: MISTAKE, Weight.WARNING: DOUBT}
_PLACE = re.compile(
    r"(?P<file>[^/\\]*?\.(?:toml|txt|csv|tsv|md|xlsx|xlsm))(?:, (?:line |cell [A-Z]+)(?P<line>\d+))?[,:]", re.IGNORECASE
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
    """Every mistake, and once there are none every doubt, with its `file` and `line`.

    `attrs["unused"]` lists what is never used but does no harm.
    out: an .html page to write, which draws the map with the set-up as far as they can be read.
    """
    loaded, reading = read_scenario(scenario, changes)
    found = [(MISTAKE, message) for message in reading.mistakes]
    doubts = doubts_of(loaded, reading) if loaded and not found else []
    found += [(_KINDS[each.weight], each.message) for each in doubts if each.weight in _KINDS]
    table = pd.DataFrame(
        [_placed(kind, message, reading.folder) for kind, message in found], columns=["kind", "file", "line", "message"]
    )
    table = table.astype({"line": "Int64"}).sort_values(["file", "line"], kind="stable", ignore_index=True)
    table.attrs = {
        "title": loaded.full_title if loaded else reading.folder.name,
        "page": None,
        "changes": list(map(str, reading.changes)),
        "unused": [each.message for each in doubts if each.weight == Weight.SPARE],
    }
    if out is not None:
        spare_inputs([Path(out)], (reading.folder / name for name in reading.files))
        page = set_up_page(table, reading.sketch, loaded)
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
    _, reading = read_scenario(scenario, changes)
    reading.mistakes.refuse()
    rows = [
        (each.key, "" if each.value is None else text_of(each.value), str(each.span or ""))
        for each in reading.values.values()
    ]
    return pd.DataFrame(rows, columns=["key", "value", "range"])
