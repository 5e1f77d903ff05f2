"""A run, and the folder that keeps it. docs/balance.md lists the files."""

import json
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.errors import InputError
from wargame_stats.files import read_text, writing
from wargame_stats.games import load_scenario
from wargame_stats.play.players import Player
from wargame_stats.play.scenario import Scenario
from wargame_stats.play.weights import as_toml, read_weights
from wargame_stats.runs.events import event_table
from wargame_stats.runs.loop import Match, Planner, Thinker, play
from wargame_stats.runs.roster import get_player

FORMAT = 1
SUMMARY, REPORT, SCENARIO = "summary.json", "report.html", "scenario"
TABLES, TRACES = ("games", "turns", "hexes"), ("course", "rolls")
"""A folder need not have the second two."""


@dataclass
class Run:
    match: Match
    games: pd.DataFrame
    """A row a game."""
    turns: pd.DataFrame
    hexes: pd.DataFrame
    summary: dict[str, Any]
    folder: Path | None = None
    course: pd.DataFrame | None = None
    rolls: pd.DataFrame | None = None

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


def new_folder(parent: Path, name: str) -> Path:
    """Make a folder of this name, numbered if the name is taken."""
    with writing(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (name if number == 1 else f"{name}-{number}")
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            break
    return folder


def claim(folder: Path, overwrite: bool) -> None:
    """Check, before any game is played, that a run can be written here and would destroy nothing unasked."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            return
    if not all((folder / name).exists() for name in (SUMMARY, "games.csv", SCENARIO)):
        raise InputError(f"{folder}: holds files that are not a run. Choose a new or empty folder.")
    if not overwrite:
        raise InputError(f"{folder}: already holds a run. Choose another folder, or ask to overwrite it.")


def save(run: Run, report: str, folder: Path, overwrite: bool) -> None:
    claim(folder, overwrite)
    with writing(folder):
        for page in folder.glob("replay-*.html"):
            page.unlink()
        shutil.rmtree(folder / SCENARIO, ignore_errors=True)
        (folder / SCENARIO).mkdir()
        for name, content in run.match.scenario.files.items():
            (folder / SCENARIO / name).write_bytes(content)
        for side, player in zip(run.match.scenario.sides, run.match.players, strict=True):
            (folder / f"{side}.toml").unlink(missing_ok=True)
            if isinstance(player, Player) and player.weights and player.name.lower().endswith(".toml"):
                (folder / f"{side}.toml").write_text(as_toml(player.weights), "utf-8")
        for name in TABLES + TRACES:
            getattr(run, name).to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")
        (folder / REPORT).write_text(report, "utf-8")
        (folder / SUMMARY).write_text(json.dumps(run.summary, indent=2) + "\n", "utf-8")
    run.folder = folder


@dataclass(frozen=True)
class _Absent:
    """A user's own object, which a folder does not keep."""

    name: str

    def sit(self, match: Match, side: int, number: int) -> Planner:
        raise InputError(f"The player {self.name} was a Python object. Replay from the run that balance returned.")


def _player(folder: Path, summary: dict[str, Any], scenario: Scenario, side: str) -> Player | Thinker:
    name = summary["players"][side]
    if side in summary.get("own_players", ()):
        return _Absent(name)
    if name.lower().endswith(".toml"):
        return Player(name, read_weights(folder / f"{side}.toml", scenario.weights))
    return get_player(name, scenario)


def open_run(folder: str | Path) -> Run:
    """The run that a folder keeps."""
    folder = Path(folder)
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
        games, turns, hexes = (pd.read_csv(folder / f"{name}.csv", dtype=text, na_filter=False) for name in TABLES)
        traces = [folder / f"{name}.csv" for name in TRACES]
        course, rolls = (pd.read_csv(path, na_filter=False) if path.exists() else None for path in traces)
        if games["game"].tolist() != list(range(summary["games"])) or "checksum" not in games:
            raise ValueError("games.csv has been sorted or cut")
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: is damaged ({error}). Restore its files, or make the run again.") from None
    return Run(match, games, turns, hexes, summary, folder, course, rolls)
