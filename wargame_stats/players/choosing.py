"""A user's own player that takes each decision itself: an object with `choose(game)`."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, cast

from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.options import Option
from wargame_stats.engine.position import has_bit
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import read
from wargame_stats.players.door import Door
from wargame_stats.players.game import Game, Venue, seed_by_position
from wargame_stats.players.legality import legal
from wargame_stats.players.own import OwnPlayer
from wargame_stats.players.protocols import DecisionEngine, Planner, Sitting, check_decisions
from wargame_stats.scenario.scenario import Scenario


def own_player(given: Any, scenario: Scenario, place: str) -> OwnPlayer:
    """An object that has `plan` plays by weights, whatever else it has."""
    if callable(getattr(given, "plan", None)):
        return OwnPlayer(given)
    if isinstance(given, type) or not callable(getattr(given, "choose", None)):
        raise InputError(
            f"{place}: is {given!r}. Give a level, a file of weights, or an object with plan(view) or choose(game)."
        )
    check_decisions(scenario, place)
    return ChoosingPlayer(given)


class ChoosingPlayer(OwnPlayer):
    """The object, before it sits down."""

    def sit(self, match: Sitting, side: int, number: int) -> Planner:
        """Each game has a copy of the object, so that what it remembers cannot depend on the workers."""
        venue = Venue(Door(match.scenario, cast(DecisionEngine, match.engine)), match.adviser)
        seated = _Seated(deepcopy(self.given), self.name, venue)
        return lambda state: seated


@dataclass(frozen=True, eq=False)
class _Seated:
    """A `Decider`."""

    player: Any
    name: str
    venue: Venue
    turns: int = 1

    def decide(self, board: Any, seats: int, last_turn: int, once: bool) -> None:
        door = self.venue.door
        door.go_on(board, last_turn)
        while (side := read(board.state.decision, "side")) != NONE and has_bit(seats, side):
            options = door.options(board)
            door.give(board, self._chosen(board, options) if options[1:] else options[0], last_turn)
            if once:
                return

    def _chosen(self, board: Any, options: list[Option]) -> Option:
        """It sees only a copy, whose dice have nothing to do with the game's."""
        door = self.venue.door
        game = Game(self.venue, door.engine.copied(board, seed_by_position(board)), (), options)
        return legal(door, board, options, self.player.choose(game), f"{self.name}.choose")
