"""Playing a game by its decisions."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.running import issue
from wargame_stats.api.settings import seed_of
from wargame_stats.games import get_game
from wargame_stats.players.door import Door
from wargame_stats.players.game import Game, Venue
from wargame_stats.players.protocols import DecisionEngine, Planner, check_decisions
from wargame_stats.players.roster import evaluators_of, get_player, with_evaluators
from wargame_stats.runs.coach import Evaluators, at_hand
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
    return Game(Venue(Door(scenario, engine), _Adviser(scenario)), engine.set_up(scenario, seed, 0), scenario.opening)


@dataclass
class _Adviser:
    """As `Match.adviser`, but with any practice that the cache holds. The games of a run may not rest on that."""

    scenario: Scenario

    @cached_property
    def evaluators(self) -> Evaluators:
        return at_hand(self.scenario)

    def __call__(self, scenario: Scenario, level: Any, side: int, seed: int) -> Planner:
        players = (get_player(level, scenario, "level", side),) * 2
        seated = with_evaluators(players, self.evaluators) if evaluators_of(players) else players
        return Match(scenario, seated, seed).planner(side, 0)
