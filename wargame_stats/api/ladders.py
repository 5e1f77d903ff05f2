"""How far a scenario's verdict depends on who plays."""

import json
from dataclasses import replace
from pathlib import Path

from wargame_stats.api.settings import MAX_GAMES, command_line, jobs_of, progress_bar, seed_of
from wargame_stats.api.studies import repeated
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.ladder import Effort, Ladder, climb
from wargame_stats.experiments.training import LEAST_GAMES
from wargame_stats.files import write_new, writing
from wargame_stats.games import load_scenario
from wargame_stats.play.changes import Changes, changes_of
from wargame_stats.report.ladder import ladder_page
from wargame_stats.runs.batches import workers_for
from wargame_stats.runs.expert import DEFAULT_BUDGET, MOST_BUDGET, least_budget
from wargame_stats.runs.folder import new_folder

DEFAULT_GAMES, FEWEST = 300, 2
PAGE = "ladder.html"
FILES = (PAGE, "ladder.json", "ladder.csv")


def ladder(
    scenario: str | Path,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    expert_games: int | None = None,
    budget: int = DEFAULT_BUDGET,
    retrain: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    under: str | Path | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Ladder:
    """Play every pairing of the levels and styles, so many games each.

    expert_games: of each pairing with an expert; by default a third as many.
    budget: the expert's, in imagined games for each real one.
    retrain: the games in which each side learns against the other's fixed play: by default 20 times `games`; or 0.
    changes, out, under, overwrite: as for `balance`.
    """
    loaded, seed = load_scenario(scenario, changes), seed_of(seed)
    effort, jobs = _effort(games, expert_games, budget, retrain, loaded.turns), jobs_of(jobs)
    folder = None if out is None else Path(out)
    if folder is None and under is not None:
        folder = new_folder(Path(under), f"{loaded.folder.resolve().name}-ladder-{seed}")
    if folder:
        _claim(folder, overwrite)
    with workers_for(loaded, jobs) as workers, progress_bar(progress, seed) as show:
        climbed = climb(loaded, seed, effort, workers, show)
    words = [word for name, value in effort._asdict().items() for word in (f"--{name.replace('_', '-')}", value)]
    words += repeated("--set", list(map(str, changes_of(changes))))
    climbed = replace(climbed, command=command_line("ladder", scenario, *words, "--seed", seed), folder=folder)
    if folder:
        table = climbed.games.to_csv(index=False, lineterminator="\n")
        for name, text in zip(FILES, (ladder_page(climbed), json.dumps(climbed.summary, indent=2), table), strict=True):
            write_new(folder / name, text.encode(), overwrite)
    return climbed


def _effort(games: int, expert_games: int | None, budget: int, retrain: int | None, turns: int) -> Effort:
    games = one_whole("games", games, FEWEST, MAX_GAMES // 25)
    if retrain is None:
        retrain = max(20 * games, LEAST_GAMES)
    return Effort(
        games,
        one_whole("expert_games", max(games // 3, FEWEST) if expert_games is None else expert_games, FEWEST, games),
        one_whole("budget", budget, least_budget(turns), MOST_BUDGET),
        retrain and one_whole("retrain, unless it is 0,", retrain, LEAST_GAMES, MAX_GAMES),
    )


def _claim(folder: Path, overwrite: bool) -> None:
    """Before any game is played."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if not overwrite and any((folder / name).exists() for name in FILES):
        raise InputError(f"{folder}: already holds a ladder. Choose another folder, or ask to overwrite it.")
