"""Fitting the veteran to a scenario."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from wargame_stats.api.settings import MAX_GAMES, command_line, jobs_of, progress_bar, seed_of, side_of
from wargame_stats.api.studies import repeated
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.training import LEAST_GAMES, SPREAD, train_veteran
from wargame_stats.files import write_new
from wargame_stats.games import built_in_scenarios, folder_of, load_scenario
from wargame_stats.play.changes import Changes, changes_of
from wargame_stats.play.weights import FILE, Weights, as_toml, trained_by
from wargame_stats.runs.batches import workers_for

DEFAULT_GAMES = 20_000


class Trained(NamedTuple):
    weights: Weights
    """Those of the scenario's postures. A side that gained nothing keeps what it had."""
    gains: pd.DataFrame
    """On fresh dice, a row for each side that was trained."""
    seed: int
    file: Path | None


def train(
    scenario: str | Path,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    side: str | None = None,
    spread: float = SPREAD,
    seed: int | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Trained:
    """Tune the veteran's weights by self-play, from those that the scenario has.

    side: train only this one, against the other's fixed play.
    spread: how far the first candidates stray. By default most weights change by less than a half.
    out: a .toml file to write. As `players.toml` in a scenario's folder, it becomes that scenario's veteran.
    """
    loaded, seed = load_scenario(scenario, changes), seed_of(seed)
    games = one_whole("games", games, LEAST_GAMES, MAX_GAMES)
    sides = [0, 1] if side is None else [side_of(loaded, side, "side")]
    if not (isinstance(spread, int | float) and 0.05 <= spread <= 2):
        raise InputError(f"spread is {spread}. Give a number from 0.05 to 2.")
    path = None if out is None else Path(out)
    if path and (path.suffix.lower() != ".toml" or (path.exists() and not overwrite)):
        raise InputError(f"{path}: exists, or does not end in .toml. Choose another name, or ask to overwrite it.")
    with workers_for(loaded, jobs_of(jobs)) as workers, progress_bar(progress, seed) as show:
        weights, gains = train_veteran(loaded, sides, games, seed, spread, workers, show)
    if path:
        words = ["--games", games, "--seed", seed, *(["--side", side] if side else [])]
        words += repeated("--set", list(map(str, changes_of(changes))))
        command = command_line("train", scenario, *words, *(["--spread", spread] if spread != SPREAD else []))
        write_new(path, as_toml(weights, [*trained_by(loaded.files), command]).encode(), overwrite)
    return Trained(weights, gains, seed, path)


def usual_file(scenario: str) -> Path:
    """In the scenario's own folder, unless it is built in."""
    folder = folder_of(scenario)
    return Path(f"{folder.name}.toml") if folder in built_in_scenarios().values() else folder / FILE
