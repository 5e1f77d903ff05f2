"""Balance runs, and replays of their games."""

import hashlib
import math
import platform
from collections.abc import Mapping
from importlib.metadata import version
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.analysis.points import mean_of
from wargame_stats.analysis.turning_points import LEAST_GAMES
from wargame_stats.analysis.wins import listed, verdict, win_table
from wargame_stats.api import ladders
from wargame_stats.api.outcomes import swings, turning_points
from wargame_stats.api.pages import summary_of
from wargame_stats.api.sensitivity import factors_and_games, sensitivity as vary_assumed
from wargame_stats.api.settings import MAX_GAMES, command_line, jobs_of, players_of, progress_bar, seed_of
from wargame_stats.api.studies import repeated
from wargame_stats.chance import inputs
from wargame_stats.chance.compiler import rules_hash
from wargame_stats.errors import InputError
from wargame_stats.experiments.ladder import Ladder
from wargame_stats.files import write_new
from wargame_stats.games import get_game, load_scenario
from wargame_stats.play.changes import Changes, changes_of
from wargame_stats.play.levels import DRAW
from wargame_stats.play.scenario import Scenario
from wargame_stats.report.balance import balance_page
from wargame_stats.report.replay import replay_page
from wargame_stats.runs import folder as run_folder
from wargame_stats.runs.batches import hex_table, play_many, turn_table
from wargame_stats.runs.folder import Run, open_run
from wargame_stats.runs.loop import Match
from wargame_stats.runs.own_players import OwnPlayer
from wargame_stats.runs.traces import course_table, roll_table

DEFAULT_GAMES, LEAST_MARGIN, MOST_SWINGS = 2000, 0.1, 6


def balance(
    scenario: str | Path,
    games: int | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    margin: float | None = None,
    players: Mapping[str, Any] | None = None,
    changes: Changes = None,
    ladder: int | Ladder | None = None,
    sensitivity: int | pd.DataFrame | None = None,
    out: str | Path | None = None,
    under: str | Path | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> Run:
    """Play many games of a built-in scenario or a scenario's folder, and judge its balance.

    games: how many to play, 2,000 by default. With a margin, the most to play.
    seed: the same seed gives the same games on any number of workers. By default a fresh one is drawn.
    jobs: workers; by default one for each core.
    margin: play until each side's 95% interval reaches no further than this many points from its middle.
    players: side to a level, a style, a file of weights or an object with `plan(view)`; by default the veteran.
    changes: key to value, as `--set` takes them; `settings` lists the keys.
    sensitivity: include the range over the assumed values, from so many games; or what `sensitivity` has returned.
    ladder: include a ladder of so many games a pairing; or one that `ladder` has returned for this scenario.
    out: write the run and its report into this folder. One that holds a run needs `overwrite`.
    under: or write them into a new folder inside this one, named for the scenario and the seed.
    """
    loaded = load_scenario(scenario, changes)
    match = Match(loaded, players_of(loaded, players or {}), seed_of(seed))
    if games is None:
        games = DEFAULT_GAMES if margin is None else MAX_GAMES
    games = inputs.one_whole("games", games, 1, MAX_GAMES)
    jobs = jobs_of(jobs)
    if margin is not None and not (isinstance(margin, Real) and math.isfinite(margin) and LEAST_MARGIN <= margin <= 50):
        raise InputError(f"margin is {margin}. Give percentage points from {LEAST_MARGIN} to 50: 1 means ±1%.")
    if isinstance(ladder, Ladder) and ladder.scenario.digest != loaded.digest:
        raise InputError("ladder: is of another scenario. Give one of this, or a number of games.")
    if isinstance(sensitivity, pd.DataFrame) and sensitivity.attrs.get("scenario") != loaded.digest:
        raise InputError("sensitivity: is of another scenario. Give one of this, or a number of games.")
    if sensitivity is not None and not isinstance(sensitivity, pd.DataFrame):
        factors_and_games(scenario, changes, {}, sensitivity)
    if out is not None:
        run_folder.claim(Path(out), overwrite)
    elif under is not None:
        out = run_folder.new_folder(Path(under), f"{loaded.folder.resolve().name}-{match.seed}")

    shared: dict[str, Any] = {"changes": changes, "seed": match.seed, "jobs": jobs, "progress": progress}
    if ladder is not None and not isinstance(ladder, Ladder):
        ladder = ladders.ladder(scenario, ladder, **shared)
    with progress_bar(progress, match.seed) as show:
        results = play_many(match, games, None if margin is None else margin / 100, min(jobs, games), show)
    rows = results.games
    run = Run(match, rows, turn_table(match, results), hex_table(match, results), _summary(match, rows, margin))
    run.course, run.rolls = course_table(loaded, results.courses), roll_table(loaded, results.luck, len(rows))
    words = repeated("--player", [f"{side}={name}" for side, name in run.summary["players"].items()])
    words += repeated("--set", list(map(str, changes_of(changes))))
    if sensitivity is not None and not isinstance(sensitivity, pd.DataFrame):
        words += ["--sensitivity", str(sensitivity)]
        sensitivity = vary_assumed(scenario, sensitivity, beside=run, players=players, **shared)
    run.summary["command"] = command_line("balance", scenario, "--games", len(rows), "--seed", match.seed, *words)
    run.summary |= {"ladder": ladder.summary} if ladder else {}
    studies = {} if sensitivity is None else {"sensitivity": sensitivity}
    if len(rows) >= LEAST_GAMES:
        studies |= {"turning_points": turning_points(run), "swings": swings(run).head(MOST_SWINGS)}
    run.summary |= {name: summary_of(table) for name, table in studies.items()}
    if out is not None:
        run_folder.save(run, balance_page(run, ladder, studies), Path(out), overwrite)
    return run


def replay(run: Run | str | Path, game: int, out: str | Path | None = None, overwrite: bool = False) -> Path:
    """Draw one game of a run as a page, by default in the run's folder, and give the page's path."""
    run = run if isinstance(run, Run) else open_run(run)
    if out is None:
        if run.folder is None:
            raise InputError("out: this run has no folder to put the page in. Give a path for it.")
        out, overwrite = run.folder / f"replay-{game}.html", True
    write_new(Path(out), replay_page(run, game).encode(), overwrite)
    return Path(out)


def _summary(match: Match, games: pd.DataFrame, margin: float | None) -> dict[str, Any]:
    scenario, names = match.scenario, [player.name for player in match.players]
    wins = win_table(games, [*scenario.sides, DRAW])
    title = scenario.title + (f" (with {listed(scenario.changes)})" if scenario.changes else "")
    widest = 50 * float((wins["high"] - wins["low"]).max())
    return {
        "format": run_folder.FORMAT,
        "title": scenario.full_title,
        "verdict": verdict(games, title, scenario.sides, names, scenario.assumed, scenario.reconstructed)._asdict(),
        "games": len(games),
        "seed": match.seed,
        "players": dict(zip(scenario.sides, names, strict=True)),
        "own_players": [
            side for side, each in zip(scenario.sides, match.players, strict=True) if isinstance(each, OwnPlayer)
        ],
        "wins": wins.drop(DRAW).to_dict("index"),
        "draws": wins.to_dict("index")[DRAW],
        **_breakdown(scenario, games),
        "options": dict(scenario.options),
        "changes": list(scenario.changes),
        "margin": None if margin is None else {"wanted": float(margin), "reached": widest <= margin},
        "assumed": scenario.assumed,
        "versions": {name: version(name) for name in ("wargame-stats", "numpy", "numba")}
        | {"python": platform.python_version()},
        "hashes": {
            "rules": rules_hash(get_game(scenario.game).engine_module),
            "scenario": scenario.digest,
            "players": hashlib.sha256(repr(match.players).encode()).hexdigest()[:16],
        },
    }


def _breakdown(scenario: Scenario, games: pd.DataFrame) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if column := scenario.variant_column:
        groups = games.groupby(column)
        found[f"wins_by_{column}"] = {name: win_table(drawn, scenario.sides).to_dict("index") for name, drawn in groups}
    if scenario.scoring:
        found["vp"] = mean_of(games["vp"])._asdict()
        found["levels"] = win_table(games, [level.name for level in scenario.scoring.outcomes], "level").to_dict(
            "index"
        )
    return found
