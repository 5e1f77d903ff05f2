"""Whole games on the map (sections 3 to 12)."""

from collections.abc import Sequence

import numpy as np

from wargame_stats.engine.log import Event
from wargame_stats.games.seven_days.rules import turn
from wargame_stats.games.seven_days.rules.diagnostics import diagnostics
from wargame_stats.games.seven_days.rules.loading import load
from wargame_stats.games.seven_days.rules.log_names import describe
from wargame_stats.games.seven_days.rules.state import State, Tally, imagine, new_game
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import Records, read
from wargame_stats.players.regular.field import NO_AIM
from wargame_stats.players.regular.turn_plans import Plan
from wargame_stats.scenario.scenario import Scenario

__all__ = ["aims", "describe", "diagnostics", "imagine", "load", "play_turn", "score", "set_up", "unspent"]


def set_up(scenario: Scenario, seed: int, game: int) -> State:
    return new_game(scenario.start, seed, game)


def aims(state: State) -> tuple[int, int]:
    return int(read(state.game, "order")), NO_AIM


def unspent(state: State, events: Records) -> tuple[int, int]:
    """Artillery and helicopter markers."""
    support, used = np.asarray(state.support), events["side"][events["kind"] == Event.SUPPORT.value]
    on_hand = support["side"][~support["lost"] & (support["ready"] <= 2 * state.field.clock["turn"] + 1)]
    pact, nato = np.maximum(np.bincount(on_hand, minlength=2) - np.bincount(used, minlength=2), 0).tolist()
    return pact, nato


def play_turn(state: State, plans: Sequence[Plan]) -> None:
    compiled(turn.play_turns)(state, *plans)


def score(scenario: Scenario, state: State) -> dict[str, float | str]:
    counts = state.field.goals["count"].tolist()
    pact, nato = state.tallies[state.field.clock["turn"], Tally.LOSSES].tolist()
    return {
        scenario.variant_column: scenario.variants[state.game["order"]],
        **{measure.column: count for measure, count in zip(scenario.measures, counts, strict=True)},
        "pact_losses": pact,
        "nato_losses": nato,
    }
