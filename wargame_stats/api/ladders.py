"""How far a scenario's verdict depends on who plays."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import Options, Request, Underway, running
from wargame_stats.api.seating import notes_on, on_strength
from wargame_stats.api.settings import MAX_GAMES, command_line, players_of, set_words
from wargame_stats.chance.inputs import one_whole
from wargame_stats.experiments.ladder import Effort, Ladder, climb
from wargame_stats.experiments.training import LEAST_GAMES
from wargame_stats.files import replace_together
from wargame_stats.outputs import csv_bytes, csv_text
from wargame_stats.players.regular.racing import DEFAULT_BUDGET
from wargame_stats.players.roster import EXPERT, VETERAN, budget_of, get_player
from wargame_stats.report.ladder import ladder_page
from wargame_stats.runs.checksums import with_checksums
from wargame_stats.runs.terms import Sizes
from wargame_stats.scenario.changes import Changes
from wargame_stats.scenario.scenario import Scenario

DEFAULT_GAMES, FEWEST, MOST_GAMES = 300, 2, MAX_GAMES // 25
PAGE = "ladder.html"


def ladder(
    scenario: str | Path,
    games: int = DEFAULT_GAMES,
    *,
    changes: Changes = None,
    expert_games: int | None = None,
    budget: int = DEFAULT_BUDGET,
    retrain: int | None = None,
    **options: Unpack[Options],
) -> Ladder:
    """Play every pairing of the levels and styles, so many games each.

    expert_games: of each pairing with an expert; by default a third as many.
    budget: the expert's, as in `expert:BUDGET`.
    retrain: the games of further learning, whose gain against a fixed veteran is measured: 20 times `games`, or 0.
    options: `seed`, `jobs`, `scheduler`, `out`, `resume` and the others of `balance`.
    """
    loaded = load_to_play(scenario, changes)
    effort = effort_of(loaded, games, expert_games, budget, retrain)
    sizes: Sizes = {"games": effort.games, "expert-games": effort.expert_games, "retrain": effort.retrain}
    request = Request("ladder", [(loaded, players_of(loaded, {}))], sizes, ["--budget", effort.budget])
    with running(request, **options) as underway:
        found = climbed(scenario, changes, loaded, effort, underway)
        if not (journal := underway.journal):
            return found
        texts = {PAGE: ladder_page(found.summary), "ladder.json": json.dumps(found.summary, indent=2)}
        files = {"ladder.csv": csv_bytes(csv_text(found.games))} | {name: text.encode() for name, text in texts.items()}
        with journal.writing():
            replace_together(with_checksums({journal.folder / name: each for name, each in files.items()}, "ladder"))
        return replace(found, folder=journal.folder)


def climbed(name: str | Path, changes: Changes, scenario: Scenario, effort: Effort, underway: Underway) -> Ladder:
    found = climb(scenario, underway.seed, effort, underway.coach, underway.progress)
    words = [word for key, value in effort._asdict().items() for word in (f"--{key.replace('_', '-')}", value)]
    words += [*set_words(changes), "--seed", underway.seed, *underway.practice_words]
    best = [get_player(level, scenario) for level in (VETERAN, EXPERT)]
    notes = (*filter(None, [on_strength(scenario, best)]), *notes_on(scenario, best, underway.coach.practice))
    return replace(found, notes=notes, command=command_line("ladder", name, *words))


def effort_of(
    scenario: Scenario,
    games: int,
    expert_games: int | None = None,
    budget: int = DEFAULT_BUDGET,
    retrain: int | None = None,
) -> Effort:
    games = one_whole("games", games, FEWEST, MOST_GAMES)
    if retrain is None:
        retrain = max(20 * games, LEAST_GAMES)
    return Effort(
        games,
        one_whole("expert_games", max(games // 3, FEWEST) if expert_games is None else expert_games, FEWEST, games),
        budget_of(scenario, budget, "budget"),
        retrain and one_whole("retrain, unless it is 0,", retrain, LEAST_GAMES, MAX_GAMES),
    )
