"""Balance runs."""

import json
import platform
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.metadata import version
from numbers import Real
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from wargame_stats.analysis.points import mean_in
from wargame_stats.analysis.turning_points import LEAST_GAMES
from wargame_stats.analysis.wins import listed, needs_practice, on_pairs, pointer, verdict, win_table
from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.ladders import FEWEST, MOST_GAMES, climbed, effort_of
from wargame_stats.api.outcomes import swings, turning_points
from wargame_stats.api.pages import results_in
from wargame_stats.api.running import Options, Request, Underway, check_no_fewer, running
from wargame_stats.api.seating import more_practice, notes_on, on_strength, practice_summary
from wargame_stats.api.sensitivity import factors_and_games, tried
from wargame_stats.api.settings import MAX_GAMES, MAX_JOBS, command_line, players_of, repeated, set_words, weights_files
from wargame_stats.api.studies import Study
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.experiments.ladder import Ladder
from wargame_stats.games import load_scenario
from wargame_stats.outputs import spare_inputs
from wargame_stats.players.own import OwnPlayer
from wargame_stats.players.roster import evaluators_of
from wargame_stats.report.balance import balance_page
from wargame_stats.report.study import summary_of
from wargame_stats.runs import folder as run_folder
from wargame_stats.runs.batches import games_needed, play_many
from wargame_stats.runs.checksums import check_files
from wargame_stats.runs.folder import Run
from wargame_stats.runs.hashes import digest, hash_of_rules
from wargame_stats.runs.loop import Match
from wargame_stats.runs.practice import PAIRS, Practice
from wargame_stats.runs.terms import Sizes
from wargame_stats.scenario.changes import Changes
from wargame_stats.scenario.loader import CHANGES
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import DRAW

DEFAULT_GAMES, LEAST_MARGIN, MOST_SWINGS = 2000, 0.1, 6
PARTS = ("ladder", "sensitivity")


class _Request(Request):
    def folder_name(self) -> str:
        return self.seated[0][0].folder.resolve().name

    def check_outputs(self, folder: Path) -> None:
        """A run may be played again from its own copy of the scenario, which is then left as it is."""
        scenario, copy = self.seated[0][0], folder / run_folder.SCENARIO
        spare_inputs(results_in(folder, scenario), self.inputs)
        if scenario.folder.resolve() != copy.resolve():
            spare_inputs(copy.glob("*"), self.inputs)
        elif scenario.files.get(CHANGES) != load_scenario(copy).files.get(CHANGES):
            raise InputError(f"{scenario.folder}: is this run's own copy, which takes no --set. Choose another --out.")

    def is_finished(self, folder: Path) -> bool:
        return run_folder.holds_run(folder)

    def make_room(self, folder: Path) -> None:
        run_folder.make_room(folder, self.matches(0)[0])

    def check_copy(self, folder: Path) -> None:
        run_folder.check_copy(folder, self.seated[0][0])

    def most_workers(self, sizes: Sizes) -> int:
        games = max(int(sizes["games"] or MAX_JOBS), PAIRS if evaluators_of(self.seated[0][1]) else 1)
        return MAX_JOBS if sizes["ladder"] or sizes["sensitivity"] else games

    def sizes_after(self, before: Sizes) -> Sizes:
        """What is not given again stands, but games or a margin replaces both."""
        check_no_fewer({name: self.sizes[name] for name in PARTS}, before)
        given = {name: size for name, size in self.sizes.items() if size is not None}
        ends: Sizes = {"games": None, "margin": None} if given.keys() & {"games", "margin"} else {}
        return self.sizes | before | ends | given


def balance(
    scenario: str | Path,
    games: int | None = None,
    *,
    margin: float | None = None,
    players: Mapping[str, Any] | None = None,
    changes: Changes = None,
    ladder: int | Ladder | None = None,
    sensitivity: int | pd.DataFrame | None = None,
    **options: Unpack[Options],
) -> Run:
    """Play many games of a built-in scenario, a scenario's folder or a saved position, and judge its balance.

    games: how many to play, 2,000 by default. With a margin, the most to play.
    margin: play until each side's 95% interval reaches no further than this many points from its middle.
    players: side to a level, a style, a file of weights, or an object with `plan(view)` or `choose(game)`.
        By default it is the veteran.
    changes: key to value, as `--set` takes them; `settings` lists the keys.
    sensitivity: include the range over the assumed values, from so many games; or what `sensitivity` has returned.
    ladder: include a ladder of so many games a pairing; or one that `ladder` has returned for this scenario.

    The options, which all the functions that play games share:
    seed: the same seed gives the same games on any number of workers. By default a fresh one is drawn.
    jobs: workers; by default one for each core, or those of joblib's active backend.
    scheduler: the address of a Dask scheduler, whose workers play instead.
    out: keep the games in this folder as they are played, and then the report.
    under: or in a new folder inside this one, named for the scenario and the seed.
    resume: go on with the run in that folder, or extend it. What is not given of its seed and size stands.
    overwrite: replace that run instead.
    progress: show a bar, in a terminal or a notebook.
    practice: the games that a veteran or an expert first practises, under the classic rules. With 0 it has none.
    practice_seed: that of its practice, which is 0 by default whatever the `seed`.

    A scenario with a plain slip is refused. Its warnings are issued as a `ScenarioWarning` each, and kept in
    `summary["warnings"]`, or in a study's `attrs["warnings"]`.
    """
    loaded = load_to_play(scenario, changes)
    if isinstance(ladder, Ladder) and ladder.scenario.digest != loaded.digest:
        raise InputError("ladder: is of another scenario. Give one of this, or a number of games.")
    if isinstance(sensitivity, pd.DataFrame) and sensitivity.attrs.get("scenario") != loaded.digest:
        raise InputError("sensitivity: is of another scenario. Give one of this, or a number of games.")
    sizes = _checked(games, margin) | {"ladder": None, "sensitivity": None}
    if ladder is not None and not isinstance(ladder, Ladder):
        sizes["ladder"] = one_whole("ladder", ladder, FEWEST, MOST_GAMES)
    if sensitivity is not None and not isinstance(sensitivity, pd.DataFrame):
        sizes["sensitivity"] = factors_and_games(scenario, changes, {}, sensitivity)[1]
    seated = [(loaded, players_of(loaded, players or {}))]
    request = _Request(run_folder.KIND, seated, sizes, weights_files=weights_files(players))
    with running(request, **options) as underway:
        journal, rungs, varied = underway.journal, underway.sizes["ladder"], underway.sizes["sensitivity"]
        factors = factors_and_games(scenario, changes, {}, int(varied)) if varied else None
        earlier = _earlier_parts(journal.folder) if journal and journal.has_games else {}
        run = _played(underway)
        if rungs and not isinstance(ladder, Ladder):
            ladder = climbed(scenario, changes, loaded, effort_of(loaded, int(rungs)), underway)
        if factors and not isinstance(sensitivity, pd.DataFrame):
            sensitivity = tried(Study("sensitivity", scenario, changes, underway), *factors, run)
        run.summary["command"] = _command(scenario, changes, run, underway)
        run.summary |= earlier | _parts(run, ladder, sensitivity)
        if journal:
            with journal.writing():
                run_folder.save(run, balance_page(run), journal.folder)
    return run


def _command(scenario: str | Path, changes: Changes, run: Run, underway: Underway) -> str:
    sizes, words = (
        underway.sizes,
        repeated("--player", [f"{side}={name}" for side, name in run.summary["players"].items()]),
    )
    words += set_words(changes)
    words += [word for name in PARTS if sizes[name] for word in (f"--{name}", str(sizes[name]))]
    return command_line(
        "balance", scenario, "--games", len(run.games), "--seed", run.match.seed, *words, *underway.practice_words
    )


def _earlier_parts(folder: Path) -> dict[str, Any]:
    """Of a run that is being extended. They stand, unless they are made again or have been edited."""
    with suppress(OSError, ValueError, TypeError):
        check_files(folder, run_folder.KIND, run_folder.SUMMARY)
        summary = json.loads((folder / run_folder.SUMMARY).read_bytes())
        return {name: summary[name] for name in PARTS if name in summary}
    return {}


def _checked(games: Any, margin: Any) -> Sizes:
    if margin is not None and not (isinstance(margin, Real) and LEAST_MARGIN <= float(margin) <= 50):
        raise InputError(f"margin is {margin}. Give percentage points from {LEAST_MARGIN} to 50: 1 means ±1%.")
    return {
        "games": None if games is None else one_whole("games", games, 1, MAX_GAMES),
        "margin": None if margin is None else float(margin),
    }


def _played(underway: Underway) -> Run:
    (match,), margin = underway.coach.prepared(underway.matches), underway.sizes["margin"]
    games = int(underway.sizes["games"] or (DEFAULT_GAMES if margin is None else MAX_GAMES))
    results = play_many(match, games, margin and margin / 100, underway.workers, underway.progress)
    return Run(match, *results.tables(), _summary(match, results.games, margin, underway.coach.practice))


def _parts(run: Run, ladder: Ladder | int | None, sensitivity: pd.DataFrame | int | None) -> dict[str, Any]:
    """Of the summary, that not every run has."""
    studies = {"sensitivity": sensitivity} if isinstance(sensitivity, pd.DataFrame) else {}
    if len(run.games) >= LEAST_GAMES:
        studies |= {"turning_points": turning_points(run), "swings": swings(run).head(MOST_SWINGS)}
    rungs = {"ladder": ladder.summary} if isinstance(ladder, Ladder) else {}
    return rungs | {name: summary_of(table) for name, table in studies.items()}


def _summary(match: Match, games: pd.DataFrame, margin: float | None, practice: Practice) -> dict[str, Any]:
    scenario, names = match.scenario, [player.name for player in match.players]
    wins = win_table(games, [*scenario.sides, DRAW])
    title = scenario.title + (f" (with {listed(scenario.changes)})" if scenario.changes else "")
    judged = verdict(games, title, scenario.sides, names, scenario.assumed, scenario.reconstructed, scenario.plural)
    sentences = [judged.sentence, *_on_players(match, games, judged.leader, practice), *scenario.on_omissions]
    widest = 50 * float((wins["high"] - wins["low"]).max())
    return {
        "format": run_folder.FORMAT,
        "title": scenario.full_title,
        "verdict": judged._replace(sentence=" ".join(sentences) + pointer(scenario.warnings))._asdict(),
        "warnings": list(scenario.warnings),
        "notes": list(notes_on(scenario, match.players, practice)),
        "games": len(games),
        "seed": match.seed,
        "players": dict(zip(scenario.sides, names, strict=True)),
        "own_players": [
            side for side, each in zip(scenario.sides, match.players, strict=True) if isinstance(each, OwnPlayer)
        ],
        "wins": wins.drop(DRAW).to_dict("index"),
        "draws": wins.to_dict("index")[DRAW],
        **_breakdown(scenario, games),
        **_practice(match, games, practice),
        "options": dict(scenario.options),
        "changes": list(scenario.changes),
        **({"position": {"turn": scenario.first_turn}} if scenario.position else {}),
        "margin": None if margin is None else _margin(games, margin, widest),
        "assumed": scenario.assumed,
        **({"omitted": list(scenario.omitted)} if scenario.omitted else {}),
        "versions": {name: version(name) for name in ("wargame-stats", "numpy", "numba")}
        | {"python": platform.python_version()},
        "hashes": {
            "rules": hash_of_rules(scenario.game),
            "scenario": scenario.digest,
            "players": digest([match.players]),
        },
    }


def _on_players(match: Match, games: pd.DataFrame, leader: str, practice: Practice) -> Iterator[str]:
    """The sentences that follow the verdict's first."""
    scenario = match.scenario
    yield from filter(None, [on_strength(scenario, match.players)])
    if "pair" in games:
        yield on_pairs(games, leader, scenario.sides[leader])
    elif evaluators_of(match.players) and practice.games == 0:
        yield "The players had no practice on this scenario, and the range allows only for the dice."
    if needs_practice(games, scenario.sides):
        yield f"They need more practice to agree: run this again with {more_practice(scenario, practice)}."


def _margin(games: pd.DataFrame, wanted: float, widest: float) -> dict[str, Any]:
    """`limit` is what kept it from being reached: the number of `games`, or the `players`."""
    limit = None if widest <= wanted else "games" if games_needed(games, wanted / 100) else "players"
    return {"wanted": float(wanted), "reached": widest <= wanted} | ({"limit": limit} if "pair" in games else {})


def _practice(match: Match, games: pd.DataFrame, practice: Practice) -> dict[str, Any]:
    """If a player searches: what it practised, and the results of each pair that had games."""
    scenario, evaluators = match.scenario, evaluators_of(match.players)
    if not evaluators:
        return {}
    shares = (games[at :: len(evaluators)] for at in range(min(len(evaluators), len(games))))
    pairs = [
        {"pair": at + 1, "evaluator": evaluators[at].digest, "games": len(own)}
        | {"wins": win_table(own, scenario.sides).to_dict("index"), "vp": mean_in(own)._asdict()}
        for at, own in enumerate(shares)
    ]
    more = {"needs_more": needs_practice(games, scenario.sides), "longer": more_practice(scenario, practice)}
    return {"practice": practice_summary(scenario, practice) | more, "pairs": pairs}


def _breakdown(scenario: Scenario, games: pd.DataFrame) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if column := scenario.variant_column:
        groups = games.groupby(column)
        found[f"wins_by_{column}"] = {name: win_table(drawn, scenario.sides).to_dict("index") for name, drawn in groups}
    if scenario.scoring:
        found["vp"] = mean_in(games)._asdict()
        found["levels"] = win_table(games, [level.name for level in scenario.scoring.outcomes], "level").to_dict(
            "index"
        )
    return found
