"""Fitting the computer players to a scenario: the veteran's evaluators, or the weights of `regular`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Unpack

import pandas as pd

from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import TRAINING, Options, Request, Underway, running
from wargame_stats.api.settings import MAX_GAMES, command_line, players_of, set_words, side_of
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.practice_gains import practise_on
from wargame_stats.experiments.training import LEAST_GAMES, SPREAD, train_weights
from wargame_stats.files import replace_together
from wargame_stats.games import built_in_scenarios, folder_of, load_scenario
from wargame_stats.outputs import spare_inputs
from wargame_stats.players import practised
from wargame_stats.players.evaluator import General
from wargame_stats.players.practised import Practised
from wargame_stats.players.regular.turn_plans import postures_of
from wargame_stats.players.regular.weights import FILE, Weights, as_toml, trained_by
from wargame_stats.players.roster import REGULAR, VETERAN
from wargame_stats.players.stored import practised_of, weights_of
from wargame_stats.runs.practice import PAIRS, Practice, files_digest
from wargame_stats.scenario.changes import Changes
from wargame_stats.scenario.loader import CHANGES
from wargame_stats.scenario.scenario import Scenario

DEFAULT_GAMES = 20_000


class Trained(NamedTuple):
    """What `train` made."""

    weights: Weights
    """Those of `regular`, for the scenario's postures. A side that gained nothing keeps what it had."""
    gains: pd.DataFrame
    """On fresh dice, a row for each side that was trained. Its `attrs` have the scenario's `warnings`, and the `level`
    that was trained: `veteran` or `regular`."""
    seed: int
    file: Path | None


def train(
    scenario: str | Path,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    side: str | None = None,
    spread: float | None = None,
    **options: Unpack[Options],
) -> Trained:
    """Let the veteran practise a classic scenario, going on from any evaluators that its folder has.

    It tunes the weights of `regular` instead if `side`, `spread` or a .toml file is given, and in a published game.

    side: tune only this one's weights, against the other's fixed play.
    spread: how far the first candidates stray. By default most weights change by less than a half.
    out: the file to write. Later runs use `evaluators.json`, or `players.toml`, in the scenario's folder.
    Until it is written, the work is kept for `resume` in a folder beside it, whose name ends in `.training`.
    options: `seed`, `jobs`, `scheduler`, `overwrite` and `progress`, as for `balance`.
    """
    if strange := options.keys() & {"practice", "practice_seed"}:
        raise TypeError(f"train() got an unexpected keyword argument {min(strange)!r}")
    loaded, path = load_to_play(scenario, changes), None if (out := options.get("out")) is None else Path(out)
    practises = _practises(loaded, side, spread) and not (path and path.suffix.lower() == ".toml")
    games = one_whole("games", games, PAIRS if practises else LEAST_GAMES, MAX_GAMES)
    sides = [0, 1] if side is None else [side_of(loaded, side, "side")]
    if not (isinstance(spread := SPREAD if spread is None else spread, int | float) and 0.05 <= spread <= 2):
        raise InputError(f"spread is {spread}. Give a number from 0.05 to 2.")
    if path:
        _check_file(path, loaded, practises, bool(options.get("overwrite")))
    question = [*(["--side", list(loaded.sides)[sides[0]]] if side else []), *["--spread", spread] * (spread != SPREAD)]
    seats = players_of(loaded, {} if practises else dict.fromkeys(loaded.sides, REGULAR))
    request = Request("train", [(loaded, seats)], {"games": games}, question, practice=Practice())
    with running(request, **options | {"out": path and path.with_suffix(TRAINING), "under": None}) as underway:
        words = ["--games", games, "--seed", underway.seed, *question, *set_words(changes)]
        words += ["--spread", spread] if loaded.is_searched and not (practises or question) else []
        command = command_line("train", scenario, *words)
        if practises:
            weights, gains, content = _practise(loaded, games, command, underway)
        else:
            weights, gains, content = _tune(loaded, games, command, underway, sides, spread)
        if path and (journal := underway.journal):
            with journal.writing():
                replace_together({path: content})
                journal.discard()
    gains.attrs |= {"warnings": list(loaded.warnings), "level": VETERAN if practises else REGULAR}
    return Trained(weights, gains, underway.seed, path)


def _practises(scenario: Scenario, side: str | None, spread: float | None) -> bool:
    return scenario.is_searched and side is None and spread is None


def _check_file(path: Path, scenario: Scenario, practises: bool, overwrite: bool) -> None:
    if practises and path.name != practised.FILE:
        raise InputError(
            f"{path}: is neither {practised.FILE}, for the veteran, nor a .toml file, for the weights of regular. "
            "Choose another name."
        )
    if not practises and path.suffix.lower() != ".toml":
        raise InputError(f"{path}: does not end in .toml, as a file of weights must. Choose another name.")
    spare_inputs([path], (each for each in scenario.paths if each.name != (practised.FILE if practises else FILE)))
    if path.name == CHANGES:
        raise InputError(f"{path}: is the name of a scenario's stored changes. Choose another.")
    if path.exists() and not overwrite:
        fix = "Give --overwrite to train on from it" if practises else "Choose another name, or ask to overwrite it"
        raise InputError(f"{path}: already exists. {fix}.")


def _practise(scenario: Scenario, games: int, command: str, underway: Underway) -> tuple[Weights, pd.DataFrame, bytes]:
    coach = replace(underway.coach, practice=Practice(games, underway.seed))
    before = practised_of(scenario) or Practised((coach.general(General.of(scenario)),))
    after, gains = practise_on(scenario, before.evaluators, games, underway.seed, coach)
    made = Practised(
        after, files_digest(scenario), scenario.changes, before.games + games, (*before.trained_by, command)
    )
    weights = {name: weights_of(scenario)[name] for name in postures_of(scenario.start.field.goals, None)}
    return weights, gains, practised.as_json(made)


def _tune(
    scenario: Scenario, games: int, command: str, underway: Underway, sides: Sequence[int], spread: float
) -> tuple[Weights, pd.DataFrame, bytes]:
    weights, gains = train_weights(scenario, sides, games, underway.seed, spread, underway.workers, underway.progress)
    return weights, gains, as_toml(weights, [*trained_by(scenario.files), command]).encode()


def usual_file(scenario: str, changes: Changes = None, side: str | None = None, spread: float | None = None) -> Path:
    """In the scenario's own folder. A built-in one has no room for any, and gets a file of weights here."""
    folder = folder_of(scenario)
    if folder in built_in_scenarios().values():
        return Path(f"{folder.name}.toml")
    return folder / (practised.FILE if _practises(load_scenario(scenario, changes), side, spread) else FILE)
