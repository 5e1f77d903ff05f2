"""Whole games, as `players.protocols.Engine` asks."""

from collections.abc import Sequence

from wargame_stats.games.classic.engine import turn
from wargame_stats.games.classic.loading import load
from wargame_stats.games.classic.loading.diagnostics import diagnostics
from wargame_stats.games.classic.log_names import describe
from wargame_stats.games.classic.state import Part, State, imagine, new_game
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import Records
from wargame_stats.players.regular.turn_plans import Plan
from wargame_stats.scenario.scenario import Scenario

__all__ = ["aims", "describe", "diagnostics", "imagine", "load", "play_turn", "score", "set_up", "unspent"]


def set_up(scenario: Scenario, seed: int, game: int) -> State:
    return new_game(scenario.start, seed, game)


def aims(state: State) -> tuple[int, int]:
    return 0, 1


def unspent(state: State, events: Records) -> tuple[int, int]:
    return 0, 0


def play_turn(state: State, plans: Sequence[Plan]) -> None:
    compiled(turn.play_turns)(state, *plans)


def score(scenario: Scenario, state: State) -> dict[str, float | str]:
    game, sides = state.game, list(scenario.sides)
    first, second = game["score"].tolist()
    parts = {f"vp_{part.name.lower()}": first[part] - second[part] for part in Part}
    parts |= {"vp_kills": first[Part.KILLS], "vp_losses": 0.0 - second[Part.KILLS]}
    counts = {
        "attacks": game["attacks"].tolist(),
        "losses": game["kills"].tolist()[::-1],
        "exits": game["exits"].tolist(),
    }
    row: dict[str, float | str] = {"vp": sum(parts.values()), **parts}
    row |= {f"{side}_{name}": each[number] for name, each in counts.items() for number, side in enumerate(sides)}
    if scenario.scoring and scenario.scoring.sudden:
        row["sudden"] = [*sides, ""][state.field.clock["winner"]]
    return row
