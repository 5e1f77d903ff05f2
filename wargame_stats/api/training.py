"""Fitting the veteran to a scenario."""

from pathlib import Path
from typing import NamedTuple, Unpack

import pandas as pd

from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import TRAINING, Options, Request, running
from wargame_stats.api.settings import MAX_GAMES, command_line, players_of, set_words, side_of
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.training import LEAST_GAMES, SPREAD, train_veteran
from wargame_stats.files import replace_together
from wargame_stats.games import built_in_scenarios, folder_of
from wargame_stats.outputs import spare_inputs
from wargame_stats.players.regular.weights import FILE, Weights, as_toml, trained_by
from wargame_stats.scenario.changes import Changes
from wargame_stats.scenario.loader import CHANGES

DEFAULT_GAMES = 20_000


class Trained(NamedTuple):
    weights: Weights
    """Those of the scenario's postures. A side that gained nothing keeps what it had."""
    gains: pd.DataFrame
    """On fresh dice, a row for each side that was trained. Its `attrs` have the scenario's `warnings`."""
    seed: int
    file: Path | None


def train(
    scenario: str | Path,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    side: str | None = None,
    spread: float = SPREAD,
    **options: Unpack[Options],
) -> Trained:
    """Tune the veteran's weights by self-play, from those that the scenario has.

    side: train only this one, against the other's fixed play.
    spread: how far the first candidates stray. By default most weights change by less than a half.
    out: a .toml file to write. As `players.toml` in a scenario's folder, it becomes that scenario's veteran.
    Until it is written, the games are kept for `resume` in a folder beside it, whose name ends in `.training`.
    options: `seed`, `jobs`, `scheduler`, `overwrite` and `progress`, as for `balance`.
    """
    loaded = load_to_play(scenario, changes)
    games = one_whole("games", games, LEAST_GAMES, MAX_GAMES)
    sides = [0, 1] if side is None else [side_of(loaded, side, "side")]
    if not (isinstance(spread, int | float) and 0.05 <= spread <= 2):
        raise InputError(f"spread is {spread}. Give a number from 0.05 to 2.")
    path = None if (out := options.get("out")) is None else Path(out)
    if path and path.suffix.lower() != ".toml":
        raise InputError(f"{path}: does not end in .toml. Choose another name.")
    if path:
        spare_inputs([path], (each for each in loaded.paths if each.name != FILE))
    if path and path.name == CHANGES:
        raise InputError(f"{path}: is the name of a scenario's stored changes. Choose another.")
    if path and path.exists() and not options.get("overwrite"):
        raise InputError(f"{path}: already exists. Choose another name, or ask to overwrite it.")
    question = [*(["--side", list(loaded.sides)[sides[0]]] if side else []), *["--spread", spread] * (spread != SPREAD)]
    request = Request("train", [(loaded, players_of(loaded, {}))], {"games": games}, question)
    with running(request, **options | {"out": path and path.with_suffix(TRAINING), "under": None}) as underway:
        seed = underway.seed
        weights, gains = train_veteran(loaded, sides, games, seed, spread, underway.workers, underway.progress)
        if path and (journal := underway.journal):
            command = command_line("train", scenario, "--games", games, "--seed", seed, *question, *set_words(changes))
            with journal.writing():
                replace_together({path: as_toml(weights, [*trained_by(loaded.files), command]).encode()})
                journal.discard()
    gains.attrs["warnings"] = list(loaded.warnings)
    return Trained(weights, gains, seed, path)


def usual_file(scenario: str) -> Path:
    """In the scenario's own folder, unless it is built in."""
    folder = folder_of(scenario)
    return Path(f"{folder.name}.toml") if folder in built_in_scenarios().values() else folder / FILE
