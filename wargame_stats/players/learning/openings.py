"""Games of practice whose first turns `regular` plays, so that they meet positions which the learner would shun."""

from typing import Any

import numpy as np

from wargame_stats.engine.log import drain
from wargame_stats.jit.rules import read
from wargame_stats.players.regular.turn_plans import Habits
from wargame_stats.players.regular.weights import UNTRAINED
from wargame_stats.players.veteran import Seat


def opened(seat: Seat, seed: int, number: int) -> Any:
    """A game after up to a third of its turns, with `regular` on one side or both. If that ends it, it starts anew."""
    engine, scenario = seat.engine, seat.scenario
    lot, length, *keys = np.random.SeedSequence(seed, spawn_key=(number, 3)).generate_state(4, np.uint64).tolist()
    own_side, turns = lot % 3, 1 + length % max(scenario.turns // 3, 2)
    board, habits = engine.set_up(scenario, seed, number), [Habits(UNTRAINED, key, scenario.turns) for key in keys]
    while read(board.field.clock, "turn") < turns:
        plans = [each.plan(aim, board.field) for each, aim in zip(habits, engine.aims(board), strict=True)]
        engine.play_turn(board, [seat if side == own_side else plan for side, plan in enumerate(plans)])
        drain(board.log)
        if read(board.field.clock, "over"):
            return engine.set_up(scenario, seed, number)
    return board
