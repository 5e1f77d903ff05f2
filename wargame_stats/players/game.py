"""A game that is played by its decisions, one at a time."""

import zlib
from collections.abc import Callable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.event_table import named_events
from wargame_stats.engine.log import drain
from wargame_stats.engine.options import PHASES, Option
from wargame_stats.engine.position import NOT_PAUSED, Status
from wargame_stats.errors import InputError
from wargame_stats.files import write_new
from wargame_stats.jit.rules import Records, read
from wargame_stats.players.door import Door
from wargame_stats.players.legality import legal
from wargame_stats.players.protocols import Planner
from wargame_stats.players.stored import READERS
from wargame_stats.scenario.limits import SETTINGS
from wargame_stats.scenario.loader import CHANGES
from wargame_stats.scenario.positions import heading, is_position, position_text
from wargame_stats.scenario.scenario import Scenario

_STATUSES = np.array([status.name.lower().replace("_", " ") for status in Status])


class Venue(NamedTuple):
    """All that a game and its copies share. It holds no dice."""

    door: Door
    adviser: Callable[[Scenario, Any, int, int], Planner]
    """As `Sitting.adviser`."""


class Game:
    """A game at one of its decisions. `wargame_stats.start` begins one, and docs/decisions.md explains it."""

    def __init__(
        self, venue: Venue, board: Any, log: Sequence[tuple[int, Records]], options: list[Option] | None = None
    ) -> None:
        """Without its `options`, the board is played on to the first decision that has several."""
        self._venue, self._door, self._scenario = venue, venue.door, venue.door.scenario
        self._board, self._log = board, list(log)
        self._keep_log()
        self._options = self._settled() if options is None else options

    def __repr__(self) -> str:
        now = f"over, with a score of {self.vp:g}" if self.over else f"{self.phase}, {self.side} to decide"
        return f"<{self._scenario.without_position.title}: turn {self.turn}, {now}>"

    @property
    def turn(self) -> int:
        """The set-up is 0."""
        return int(read(self._board.state.position.clock, "turn"))

    @property
    def side(self) -> str | None:
        """The key of the side that is to decide, or None once the game is over."""
        return None if self.over else list(self._scenario.sides)[self._deciding]

    @property
    def phase(self) -> str:
        """`set-up`, `replacements`, `movement`, `combat`, `losses`, `retreat`, `advance` or `over`."""
        return PHASES.get(self._stage, "over")

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._stage == Stage.OVER

    @property
    def vp(self) -> float:
        """The first side's victory points less the second's, as they would be if the game ended here."""
        return self._door.engine.standing(self._scenario, self._board)

    @property
    def winner(self) -> str | None:
        """A side's key or `draw`; or None until the game is over."""
        scoring = self._scenario.scoring
        if not (self.over and scoring):
            return None
        sudden = self._door.engine.score(self._scenario, self._board).get("sudden", "")
        return scoring.outcomes[int(scoring.reached(self.vp, sudden))].winner

    @property
    def units(self) -> pd.DataFrame:
        """In the scenario's order: `name`, `side`, `hex`, the `steps` left, `attack`, `defense` and `status`."""
        units, sides = np.asarray(self._board.state.position.units), list(self._scenario.sides)
        steps = units["steps"] - units["lost"]
        return pd.DataFrame(
            {
                "name": [piece.name for piece in self._scenario.pieces],
                "side": [sides[side] for side in units["side"]],
                "hex": ["" if here == NONE else self._scenario.map.grid.number(here) for here in units["hex"]],
                "steps": steps,
                **{name: np.where(steps, units[name], 0) for name in ("attack", "defense")},
                "status": _STATUSES[units["status"]],
            }
        )

    @property
    def control(self) -> dict[str, str]:
        """The side that controls each hex, for those that have one."""
        sides, held = list(self._scenario.sides), np.asarray(self._board.state.position.stacks)["control"].tolist()
        return {self._scenario.map.grid.number(here): sides[side] for here, side in enumerate(held) if side != NONE}

    @property
    def options(self) -> list[Option]:
        """Every legal one: by unit in the scenario's order, and `done` last. There are none once the game is over."""
        return list(self._options)

    @property
    def events(self) -> pd.DataFrame:
        """The log so far, as `Run.events` gives one."""
        return named_events(self._scenario, self._log)

    def play(self, option: Option) -> None:
        """Take an option, roll any dice, and go on to the next decision. An illegal one changes nothing."""
        self._check_in_play("play")
        self._door.give(self._board, legal(self._door, self._board, self._options, option, "play"), self.turn)
        self._keep_log()
        self._options = self._settled()

    def suggest(self, level: Any = "veteran") -> Option:
        """The option that a level, a style or any other player would take now. The dice to come play no part."""
        self._check_in_play("suggest")
        engine, side, seed = self._door.engine, self._deciding, seed_by_position(self._board)
        board = engine.copied(self._board, seed)
        board.field.clock["paused_for"] = side  # so that the plan is for this turn, and not the next
        plan = self._venue.adviser(self._scenario, level, side, seed)(board)
        board.field.clock["paused_for"], board.state.options.head["given"] = NOT_PAUSED, 0
        while not board.state.options.head["given"]:  # to leave some units where they stand is no order
            engine.let_decide(board, (plan, plan), side, range(self.turn, self.turn + 1), True)
        return self._door.first_order(board, self._board, self._options)

    def copy(self, seed: int | None = None) -> "Game":
        """The same position, with the dice that a seed has from here on; or else with the same dice."""
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError(f"seed is {seed!r}. Give a whole number from 0.")
        return Game(self._venue, self._door.engine.copied(self._board, seed), self._log, self._options)

    def __copy__(self, memo: object = None) -> "Game":
        return self.copy()

    __deepcopy__ = __copy__

    def save(self, path: str | Path) -> Path:
        """Write the position, without its dice, to a .toml file. It replaces only another position."""
        self._check_in_play("save")
        path, scenario = Path(path), self._scenario
        if path.suffix.lower() != ".toml" or path.name in (SETTINGS, CHANGES, *READERS):
            raise InputError(f"{path}: is no name for a position. Choose one such as position.toml.")
        if path.exists() and not is_position(path):
            raise InputError(f"{path}: already exists, and is not a position. Choose another name.")
        tree, comments = self._door.engine.saved(scenario, self._board)
        names = heading(path, scenario.folder, scenario.built_in_as, scenario.given_changes)
        write_new(path, position_text(names | tree, comments), overwrite=True)
        return path

    @property
    def _stage(self) -> Stage:
        return Stage(read(self._board.state.decision, "stage"))

    @property
    def _deciding(self) -> int:
        return int(read(self._board.state.decision, "side"))

    def _check_in_play(self, place: str) -> None:
        if self.over:
            raise InputError(f"{place}: the game is over, so nothing is left to decide. Look at game.over first.")

    def _keep_log(self) -> None:
        events = drain(self._board.log)
        if len(events) or not self._log:
            self._log.append((self.turn, events.copy()))

    def _settled(self) -> list[Option]:
        """Go on to a decision that has several options, and give them."""
        while not self.over:
            if self._stage == Stage.BETWEEN_TURNS:
                self._door.go_on(self._board, self.turn + 1)
            elif len(options := self._door.options(self._board)) == 1:
                self._door.give(self._board, options[0], self.turn)
            else:
                return options
            self._keep_log()
        return []


def seed_by_position(board: Any) -> int:
    """For dice that depend on where the units stand, and on neither the game's dice nor the attacks declared."""
    state, units = board.state, np.asarray(board.state.position.units)
    moment = [read(state.position.clock, "turn"), read(state.decision, "stage"), read(state.decision, "side")]
    return zlib.crc32(np.concatenate([moment, units["hex"], units["lost"], units["status"]]).astype("<i8").tobytes())
