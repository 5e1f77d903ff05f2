"""A run, and the folder that keeps it. docs/balance.md lists the files."""

import json
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.errors import InputError
from wargame_stats.files import read_text, replace_together, writing
from wargame_stats.games import load_scenario
from wargame_stats.play.players import Player
from wargame_stats.play.scenario import Scenario
from wargame_stats.play.weights import as_toml, read_weights
from wargame_stats.runs.events import event_table
from wargame_stats.runs.journal import FOLDER as JOURNAL, is_begun
from wargame_stats.runs.loop import Match, Planner, Thinker, play
from wargame_stats.runs.roster import get_player

FORMAT, KIND = 1, "balance"
SUMMARY, REPORT, SCENARIO = "summary.json", "report.html", "scenario"
TABLES = ("games", "turns", "hexes", "course", "rolls")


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

    def events(self, game: int) -> pd.DataFrame:
        """Play one of the games again, and give its log. Refuses if it does not come out as it did."""
        if game not in range(len(self.games)):
            raise InputError(f"game: this run has no game {game}. Give a number from 0 to {len(self.games) - 1}.")
        game = int(game)
        if play(self.match, game).row["checksum"] != self.games["checksum"].iloc[game]:
            edited = self.match.scenario.digest != self.summary["hashes"]["scenario"]
            cause = "its copy of the scenario has been edited" if edited else "the rules or the players have changed"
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
    """Clear an earlier run, and keep a copy of all that this one is played from."""
    for path in (
        folder / SUMMARY,
        folder / REPORT,
        *map(partial(_table, folder), TABLES),
        *folder.glob("replay-*.html"),
    ):
        path.unlink(missing_ok=True)
    staged = folder / JOURNAL / SCENARIO
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir()
    replace_together({staged / name: content for name, content in match.scenario.files.items()})
    shutil.rmtree(folder / SCENARIO, ignore_errors=True)
    staged.rename(folder / SCENARIO)
    for side, player in zip(match.scenario.sides, match.players, strict=True):
        (folder / f"{side}.toml").unlink(missing_ok=True)
        if isinstance(player, Player) and player.weights and player.name.lower().endswith(".toml"):
            replace_together({folder / f"{side}.toml": as_toml(player.weights).encode()})


def save(run: Run, report: str, folder: Path) -> None:
    """The summary goes last, and marks the run as finished."""
    texts = {_table(folder, name): getattr(run, name).to_csv(index=False, lineterminator="\n") for name in TABLES}
    texts |= {folder / REPORT: report, folder / SUMMARY: json.dumps(run.summary, indent=2) + "\n"}
    replace_together({path: text.encode() for path, text in texts.items()})
    run.folder = folder


def _table(folder: Path, name: str) -> Path:
    return folder / f"{name}.csv"


@dataclass(frozen=True)
class _Absent:
    """A user's own object, which a folder does not keep."""

    name: str

    def sit(self, match: Match, side: int, number: int) -> Planner:
        raise InputError(f"The player {self.name} was a Python object. Replay from the run that balance returned.")


def _player(folder: Path, summary: dict[str, Any], scenario: Scenario, side: str) -> Player | Thinker:
    name = summary["players"][side]
    if side in summary["own_players"]:
        return _Absent(name)
    if name.lower().endswith(".toml"):
        return Player(name, read_weights(folder / f"{side}.toml", scenario.weights))
    return get_player(name, scenario)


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
        scenario = load_scenario(folder / SCENARIO)
        match = Match(
            scenario, tuple(_player(folder, summary, scenario, side) for side in scenario.sides), summary["seed"]
        )
        text = {"hex": str, "sudden": str, "level": str, "winner": str, "side": str, scenario.variant_column: str}
        games, turns, hexes, course, rolls = (
            pd.read_csv(_table(folder, name), dtype=text, na_filter=False) for name in TABLES
        )
        _check_whole(run := Run(match, games, turns, hexes, course, rolls, summary, folder))
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: is damaged ({error}). Restore its files, or make the run again.") from None
    return run


def _check_whole(run: Run) -> None:
    scenario, games = run.match.scenario, run.games
    if games["game"].tolist() != list(range(run.summary["games"])) or "checksum" not in games:
        raise ValueError("games.csv has been sorted or cut")
    if any((games["winner"] == side).sum() != wins["count"] for side, wins in run.summary["wins"].items()):
        raise ValueError(f"games.csv and {SUMMARY} disagree")
    if len(run.turns) != (games["turns"].max() + 1) * len(scenario.series) * 2:
        raise ValueError("turns.csv has been cut")
    if len(run.hexes) != len(scenario.variants) * len(scenario.map.grid):
        raise ValueError("hexes.csv is not of this map")
