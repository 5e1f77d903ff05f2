"""What a script asks of these rules, one decision at a time. `players.protocols.DecisionEngine` explains each."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wargame_stats.chance.streams import game_streams, wind_to_turn
from wargame_stats.engine.decisions import NONE, Kind, Stage
from wargame_stats.engine.routes import MOST_PRIZES
from wargame_stats.games.classic.rules.door import give, go_on, offer
from wargame_stats.games.classic.rules.pieces import is_prize
from wargame_stats.games.classic.rules.retreats import zone_hinders
from wargame_stats.games.classic.rules.state import State, Stream
from wargame_stats.games.classic.rules.tables import Count
from wargame_stats.games.classic.rules.tallies import count_tallies
from wargame_stats.games.classic.sitting import Board
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import Records, by_reference, copied_record, read, rule
from wargame_stats.scenario.scenario import Scenario


def ask(board: Board, order: tuple[int, int, int, int], last_turn: int, unit: int) -> int:
    """Give an order, go on, and list options."""
    return compiled(_entry)(board.state, *order, last_turn, unit)


def _entry(state: State, kind: int, unit: int, here: int, detail: int, last_turn: int, listed: int) -> int:
    return _ask(by_reference(state), kind, unit, here, detail, last_turn, listed)


@rule
def _ask(state: State, kind: int, unit: int, here: int, detail: int, last_turn: int, listed: int) -> int:
    if kind != NONE:
        give(state, kind, unit, here, detail)
    if last_turn != NONE:
        go_on(state, last_turn)
    return offer(state, listed, MOST_PRIZES + 0)


def dice_from(state: State, seed: int, game: int) -> Records:
    """Those that a game of a seed still has to come, once it stands as a state does."""
    streams, stage = game_streams(seed, game, Stream.PLAYERS + 2), int(read(state.decision, "stage"))
    if stage < Stage.ROLL:
        wind_to_turn(streams, read(state.position.clock, "turn"))
    if Stage.DECLARE < stage < Stage.ROLL:
        streams["position"][Stream.COMBAT + state.decision.phasing] += state.game.battle + (stage >= Stage.LOSE)
    return streams


def copied(board: Board, seed: int | None) -> Board:
    """The same position, with the same dice or those of a seed."""
    if seed is not None:
        return Board(board.start, dice_from(board.state, seed, 0), board.state)
    return Board(board.start, np.concatenate([board.state.streams, board.own_streams]).view(np.recarray), board.state)


def effect_of(board: Board, kind: int, unit: int, entered: Sequence[int]) -> frozenset[Any]:
    """The hexes that count which a path takes, and the steps that it costs."""
    state, own = board.state, board.state.position.units[unit]
    taken, lost = set[int](), 0
    for here in entered:
        if lost < own.steps - own.lost:
            taken |= {here} if is_prize(state, own.side, here) else set()
            lost += kind == Kind.RETREAT and zone_hinders(state, state.position.stacks[here], own.side)
    return frozenset([*taken, ("lost", lost)])


def standing(scenario: Scenario, board: Board) -> float:
    """The rules count the objectives only as a turn ends, so they are counted here as they now stand."""
    state = board.state._replace(books=copied_record(board.state.books))
    count_tallies(state)
    first, second = state.books["tallies"][Count.POINTS :][:2]
    return float(first - second + scenario.handicap)
