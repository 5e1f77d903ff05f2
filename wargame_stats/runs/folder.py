"""A run, and the folder that keeps it. docs/balance.md lists the files."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.errors import InputError
from wargame_stats.files import read_bytes, read_text, replace_together, writing
from wargame_stats.games import load_scenario, read_scenario
from wargame_stats.outputs import csv_bytes, csv_text
from wargame_stats.players.practised import FILE as EVALUATORS, Practised, as_json, read_practised
from wargame_stats.players.protocols import Planner, Sitting, Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.regular.weights import as_toml, read_weights
from wargame_stats.players.roster import VETERAN, evaluators_of, get_player, with_evaluators
from wargame_stats.players.stored import READERS, weights_of
from wargame_stats.runs.checksums import check_files, checksums_file, with_checksums
from wargame_stats.runs.events import event_table
from wargame_stats.runs.journal import FOLDER as JOURNAL, is_begun
from wargame_stats.runs.kept_tables import TABLES, check_by_journal, check_by_summary, path_of, read_tables
from wargame_stats.runs.loop import Match, play
from wargame_stats.scenario.changes import changes_of
from wargame_stats.scenario.loader import CHANGES
from wargame_stats.scenario.positions import POSITION
from wargame_stats.scenario.scenario import Scenario

FORMAT, KIND = 1, "balance"
SUMMARY, REPORT, SCENARIO = "summary.json", "report.html", "scenario"
UNNAMED = (CHANGES, *READERS)
"""The files of a scenario that count merely by being there."""


@dataclass
class Run:
    match: Match
    games: pd.DataFrame
    """A row a game."""
    turns: pd.DataFrame
    hexes: pd.DataFrame
    course: pd.DataFrame
    rolls: pd.DataFrame
    summary: dict[str, Any]
    folder: Path | None = None

    @property
    def verdict(self) -> str:
        return str(self.summary["verdict"]["sentence"])

    @property
    def is_edited(self) -> bool:
        """Whether the folder's copy of the scenario is no longer the one that was played."""
        return bool(self.match.scenario.digest != self.summary["hashes"]["scenario"])

    def events(self, game: int) -> pd.DataFrame:
        """Play one of the games again, and give its log. Refuses if it does not come out as it did."""
        if game not in range(len(self.games)):
            raise InputError(f"game: this run has no game {game}. Give a number from 0 to {len(self.games) - 1}.")
        game = int(game)
        if play(self.match, game).row["checksum"] != self.games["checksum"].iloc[game]:
            cause = (
                "its copy of the scenario has been edited"
                if self.is_edited
                else "the rules, the players, or the reach of += and *= have changed"
                if any(change.operator for change in changes_of(self.match.scenario.changes))
                else "the rules or the players have changed"
            )
            raise InputError(
                f"{self.folder or 'run'}: game {game} now plays differently, because {cause}. "
                f"Go back to the files and version ({self.summary['versions']['wargame-stats']}) that played it, "
                "or make a new run."
            )
        return event_table(self.match, game)


def holds_run(folder: Path) -> bool:
    """Whether a finished run is there. It refuses a folder that holds other things instead of a run."""
    if all((folder / name).exists() for name in (SUMMARY, "games.csv", SCENARIO)):
        return True
    with writing(folder):
        if folder.exists() and {each.name for each in folder.iterdir()} - {JOURNAL} and not is_begun(folder, KIND):
            raise InputError(f"{folder}: holds files that are not a run. Choose a new or empty folder.")
    return False


def make_room(folder: Path, match: Match) -> None:
    """Clear what an earlier run wrote, and nothing else; and keep a copy of all that this one is played from."""
    tables = (path_of(folder, name) for name in TABLES)
    pages = (page for page in folder.glob("replay-*.html") if page.stem.removeprefix("replay-").isdigit())
    for path in (folder / SUMMARY, folder / REPORT, folder / EVALUATORS, checksums_file(folder, KIND), *tables, *pages):
        path.unlink(missing_ok=True)
    copy = folder / SCENARIO
    if copy.is_symlink():
        copy.unlink()
    earlier = read_scenario(copy)[1].files.keys() if copy.is_dir() else set()
    for name in {*earlier, *UNNAMED, POSITION} - match.scenario.kept_files.keys():
        (copy / name).unlink(missing_ok=True)
    for side in match.scenario.sides:
        _weights(folder, side).unlink(missing_ok=True)
    _keep_copy(folder, match)


def _keep_copy(folder: Path, match: Match) -> None:
    files = {folder / SCENARIO / name: content for name, content in match.scenario.kept_files.items()}
    for side, player in zip(match.scenario.sides, match.players, strict=True):
        if isinstance(player, Player) and player.weights and player.name.lower().endswith(".toml"):
            files[_weights(folder, side)] = as_toml(player.weights).encode()
    (folder / SCENARIO).mkdir(exist_ok=True)
    for path, content in files.items():
        if not path.is_file() or path.read_bytes() != content:
            replace_together({path: content})


def check_copy(folder: Path, scenario: Scenario) -> None:
    """Files that are missing from it will be written again."""
    kept = scenario.kept_files
    for path in (folder / SCENARIO / name for name in {*kept, *UNNAMED}):
        if path.is_file() and read_bytes(path) != kept.get(path.name):
            raise InputError(f"{path}: is not as the run was played. Move it out of the run's folder.")


def save(run: Run, report: str, folder: Path) -> None:
    """The summary goes last, and marks the run as finished."""
    files = {path_of(folder, name): csv_bytes(csv_text(getattr(run, name))) for name in TABLES}
    if evaluators := evaluators_of(run.match.players):
        files[folder / EVALUATORS] = as_json(Practised(evaluators))
    files |= {folder / REPORT: report.encode(), folder / SUMMARY: (json.dumps(run.summary, indent=2) + "\n").encode()}
    _keep_copy(folder, run.match)
    replace_together(with_checksums(files, KIND))
    run.folder = folder


def _weights(folder: Path, side: str) -> Path:
    return folder / f"{side}.played.toml"


@dataclass(frozen=True)
class _Absent:
    """A player that cannot play again, such as a user's own object, which a folder does not keep."""

    name: str
    cause: str

    def sit(self, match: Sitting, side: int, number: int) -> Planner:
        raise InputError(f"The player {self.name} {self.cause}.")


def _player(folder: Path, summary: dict[str, Any], scenario: Scenario, side: str) -> Player | Thinker:
    name = summary["players"][side]
    if side in summary["own_players"]:
        return _Absent(name, "was a Python object. Replay from the run that balance returned")
    if name.lower().endswith(".toml"):
        return Player(name, read_weights(_weights(folder, side), weights_of(scenario)))
    player = get_player(name, scenario)
    if not evaluators_of([player]):
        return player
    if "practice" in summary and (evaluators := read_practised(folder / EVALUATORS).evaluators):
        return with_evaluators([player], evaluators)[0]
    if "practice" not in summary and name == VETERAN:  # before the veteran searched, it was what `regular` is
        return Player(name, weights_of(scenario))
    return _Absent(
        name,
        "of this run chose its moves in a way that has since been replaced, so its games cannot be replayed. "
        "Go back to the version that played them, or make a new run",
    )


def _with_levels(scenario: Scenario, names: list[str]) -> Scenario:
    """Levels that are named after a side keep the names that the run gave them, such as `Nato victory`."""
    if scenario.scoring is None or len(names) != len(scenario.scoring.outcomes):
        return scenario
    levels = tuple(level._replace(name=name) for level, name in zip(scenario.scoring.outcomes, names, strict=True))
    count = len(scenario.scoring.levels)
    return replace(scenario, scoring=scenario.scoring._replace(levels=levels[:count], sudden=levels[count:]))


def open_run(folder: str | Path) -> Run:
    """The run that a folder keeps."""
    folder = Path(folder)
    if not (folder / SUMMARY).is_file() and is_begun(folder, KIND):
        raise InputError(f"{folder}: holds a run that is not finished. Give its command again with --resume.")
    if not (folder / SUMMARY).is_file():
        raise InputError(f"{folder}: has no {SUMMARY}, so it is not a run. Give a folder that balance wrote.")
    try:
        summary = json.loads(read_text(folder / SUMMARY))
        if summary["format"] != FORMAT:
            raise InputError(f"{folder}: is in format {summary['format']}, which is newer. Upgrade wargame-stats.")
        if not (folder / SCENARIO).is_dir():
            raise ValueError(f"it has no folder {SCENARIO}")
        check_files(folder, KIND, SUMMARY)
        copy = folder / SCENARIO / POSITION if "position" in summary else folder / SCENARIO
        stored = load_scenario(copy, as_played="warnings" not in summary)
        scenario = _with_levels(stored, list(summary.get("levels", ())))
        match = Match(
            scenario, tuple(_player(folder, summary, scenario, side) for side in scenario.sides), summary["seed"]
        )
        games, turns, hexes, course, rolls = read_tables(folder, scenario, summary)
        if not check_files(folder, KIND):
            check_by_summary(folder, games, rolls, summary)
            check_by_journal(folder, KIND, match, len(games))
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: is damaged ({error}). Restore its files, or make the run again.") from None
    return Run(match, games, turns, hexes, course, rolls, summary, folder)
