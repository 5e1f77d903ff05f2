"""Whole games on the map (sections 4 to 21)."""

from collections.abc import Sequence

from wargame_stats.engine.position import Status
from wargame_stats.games.central_front.rules import turn
from wargame_stats.games.central_front.rules.diagnostics import diagnostics
from wargame_stats.games.central_front.rules.loading import PARTS, load
from wargame_stats.games.central_front.rules.log_names import describe
from wargame_stats.games.central_front.rules.secrets import imagine
from wargame_stats.games.central_front.rules.state import State, Tally, new_game
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import Records
from wargame_stats.players.regular.field import NO_AIM
from wargame_stats.players.regular.turn_plans import Plan
from wargame_stats.scenario.scenario import Scenario

__all__ = ["aims", "describe", "diagnostics", "imagine", "load", "play_turn", "score", "set_up", "unspent"]

_DECIMALS = 4
"""Of a score. An objective's points are kept in 32 bits, in which 0.7 would fall short of a level at 0.7."""


def set_up(scenario: Scenario, seed: int, game: int) -> State:
    return new_game(scenario.start, seed, game)


def aims(state: State) -> tuple[int, int]:
    return 0, NO_AIM


def unspent(state: State, events: Records) -> tuple[int, int]:
    """Air points. Guns are not counted, since they pay for each fire."""
    pact, nato = state.game["air"].tolist()
    return pact, nato


def play_turn(state: State, plans: Sequence[Plan]) -> None:
    compiled(turn.play_turns)(state, *plans)


def score(scenario: Scenario, state: State) -> dict[str, float | str]:
    parts = [round(points, _DECIMALS) for points in state.game["score"].tolist()]
    pact, nato = state.tallies[-1, Tally.LOSSES].astype(int).tolist()
    return {
        "vp": round(sum(parts), _DECIMALS),
        **dict(zip(PARTS, parts, strict=True)),
        "pact_air": int(state.game["turns_of_air"]),
        "pact_first": int(state.game["turns_first"]),
        "pact_attacks": int(state.game["attacks"]),
        "pact_exits": int((state.field.units["status"] == Status.EXITED).sum()),
        "pact_losses": pact,
        "nato_losses": nato,
    }
