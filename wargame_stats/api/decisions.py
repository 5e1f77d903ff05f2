"""Playing a game by its decisions."""

from pathlib import Path
from typing import cast

from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import issue
from wargame_stats.api.settings import seed_of
from wargame_stats.games import get_game
from wargame_stats.players.door import Door
from wargame_stats.players.game import Game, Venue
from wargame_stats.players.protocols import DecisionEngine, check_decisions
from wargame_stats.runs.loop import Match
from wargame_stats.scenario.changes import Changes
from wargame_stats.scenario.scenario import Scenario


def start(scenario: str | Path, seed: int | None = None, *, changes: Changes = None) -> Game:
    """A game at its first decision, from a built-in scenario, a scenario's folder or a saved position.

    seed: it has the dice of game 0 of `balance` with this seed. By default a fresh one is drawn.
    changes: key to value, as `--set` takes them.
    """
    loaded = load_to_play(scenario, changes)
    check_decisions(loaded, str(scenario))
    issue(loaded.warnings, loaded)
    return game_of(loaded, seed_of(seed))


def game_of(scenario: Scenario, seed: int) -> Game:
    """As `start`, for a scenario that has been loaded."""
    engine = cast(DecisionEngine, get_game(scenario.game).engine)
    return Game(Venue(Door(scenario, engine), Match.adviser), engine.set_up(scenario, seed, 0), scenario.opening)
