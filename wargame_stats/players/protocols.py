"""What a game that is played on a map must provide. Python hands over plans, and compiled code plays them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from wargame_stats.diagnostics import Diagnostic
from wargame_stats.engine.log import Log
from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.turn_plans import Plan
from wargame_stats.players.search.searcher import Searcher
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.positions import PositionFile, Tree
from wargame_stats.scenario.scenario import SavedPosition, Scenario


class State(Protocol):
    @property
    def field(self) -> Field: ...

    @property
    def minds(self) -> tuple[Mind, Mind]: ...

    @property
    def log(self) -> Log: ...

    @property
    def tallies(self) -> Array:
        """By turn, series and side."""


class Decider(Protocol):
    """A player, seated at a game whose rules offer decisions. Two that are equal are one, which plays both sides."""

    @property
    def turns(self) -> int:
        """The most that it may play at a stretch."""

    def decide(self, board: Any, seats: int, last_turn: int, once: bool) -> None:
        """`go_on` up to the last turn, and decide for the sides that have a bit in `seats` until another must.

        With `once`, it stops as soon as it has given some orders.
        """


class Engine(Protocol):
    def load(self, loader: Loader) -> Scenario:
        """It notes what mistakes it can and reads on, and stops only where it cannot."""

    def diagnostics(self, scenario: Scenario, loader: Loader) -> Iterable[Diagnostic]:
        """What is allowed but looks wrong, such as an objective out of reach."""

    def set_up(self, scenario: Scenario, seed: int, game: int) -> State:
        """The state before turn 0, in which the players deploy."""

    def aims(self, state: State) -> tuple[int, ...]:
        """The goal that each side has been given, which only its own player may learn."""

    def imagine(self, state: State, side: int, enemy_aim: int, seed: int, number: int) -> State:
        """A copy, between turns or at a pause, that holds only what one side knows, with dice of its own.

        Secrets are drawn anew. The enemy's mind is empty, so its next plan must `look_first`.
        """

    def unspent(self, state: State, events: Records) -> tuple[int, int]:
        """The support that each side had on the turn just played, and did not use."""

    def play_turn(self, state: State, plans: Sequence[Any]) -> None:
        """Play the next turn, or go on with one that has paused. It pauses wherever `pauses_for` says.

        If both sides give plans for further turns, it plays those too, for as long as the log has room.
        """

    def score(self, scenario: Scenario, state: State) -> dict[str, float | str]:
        """The columns that a finished game adds to its row. If the scenario has a `scoring`, one is `vp`."""

    def describe(self, scenario: Scenario, event: Any) -> str:
        """A sentence for a row of the event table of the kind `declare` or `roll`, or "" if it needs none."""


@runtime_checkable
class SearchEngine(Protocol):
    """What a game adds, whose rules offer decisions, so that the veteran and the expert can play it."""

    def set_up(self, scenario: Scenario, seed: int, game: int) -> Any:
        """A board: the game's `state`, with `own_streams` of dice for its players."""

    def aims(self, state: Any) -> tuple[int, ...]:
        """As `Engine.aims`."""

    def play_turn(self, state: Any, plans: Sequence[Any]) -> None:
        """As `Engine.play_turn`."""

    def searcher_for(self, scenario: Scenario) -> Searcher:
        """What a searching player needs for any game of a scenario."""

    def search(self, board: Any, searcher: Searcher, lessons: Lessons, seats: int, last_turn: int, once: bool) -> None:
        """As `players.search.deciding.play`."""

    def imagined(self, board: Any, key: int) -> Any:
        """The same position with other dice, for the game and its players."""


class DecisionEngine(Engine, Protocol):
    """That of a game whose rules offer decisions. Its board has a `state`, as `engine.decisions` describes."""

    def ask(self, board: Any, order: tuple[int, int, int, int], last_turn: int, unit: int) -> int:
        """`give` an order, `go_on` and `offer`, in one call. The first two are left out where they are `NONE`."""

    def let_decide(self, board: Any, plans: Sequence[Any], side: int, turns: range, once: bool) -> None:
        """Have one side's player go on within some turns until another must decide, or only `once`."""

    def copied(self, board: Any, seed: int | None) -> Any:
        """With an empty log, and the dice that game 0 of a seed has from here on; or else with the same dice."""

    def effect_of(self, board: Any, kind: int, unit: int, entered: Sequence[int]) -> frozenset[Any]:
        """All by which one path to a hex can differ from another."""

    def standing(self, scenario: Scenario, board: Any) -> float:
        """The victory points, with the handicap, if the game ended here."""

    def saved(self, scenario: Scenario, board: Any) -> tuple[Tree, Mapping[str, str]]:
        """What a position's file holds, and comments on its keys."""

    def restored(self, scenario: Scenario, file: PositionFile) -> tuple[Any, SavedPosition]:
        """A `Scenario.start` at a position. An impossible one is refused."""


def check_decisions(scenario: Scenario, place: str) -> None:
    """Refuse a scenario that cannot be played by its decisions."""
    if not scenario.is_searched:
        raise InputError(
            f"{place}: the rules of {scenario.game} do not yet offer their decisions one by one, so they have no "
            "start, saved positions or players with choose(game). Use balance, or a scenario of the classic rules."
        )


class Sitting(Protocol):
    """What a player may know of the match that it sits down to."""

    @property
    def scenario(self) -> Scenario: ...

    @property
    def seed(self) -> int: ...

    @property
    def engine(self) -> Engine: ...

    def key(self, side: int, number: int) -> int:
        """Of a side's own dice in one game."""

    def merit(self, state: State) -> float:
        """How well a finished game went for the first side."""

    @staticmethod
    def adviser(scenario: Scenario, level: Any, side: int, seed: int) -> "Planner":
        """Any player, seated apart from this match, with the dice of a seed."""


Planner = Callable[[State], "Plan | Decider"]


@runtime_checkable
class Thinker(Protocol):
    """A player that looks at the game before each turn."""

    @property
    def name(self) -> str: ...

    def sit(self, match: Sitting, side: int, number: int) -> Planner: ...
