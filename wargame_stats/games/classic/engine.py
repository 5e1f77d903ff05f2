"""Joins these rules to their players, as `players.protocols.DecisionEngine` asks."""

from collections.abc import Sequence

import numpy as np

from wargame_stats.chance.streams import game_streams
from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import NOT_PAUSED
from wargame_stats.games.classic.advice.facts import facts_of
from wargame_stats.games.classic.advice.regular import play_by_weights
from wargame_stats.games.classic.advice.showing import play_by_search
from wargame_stats.games.classic.asking import ask, copied, dice_from, effect_of, standing
from wargame_stats.games.classic.loading.diagnostics import diagnostics
from wargame_stats.games.classic.loading.folder import load
from wargame_stats.games.classic.log_names import describe
from wargame_stats.games.classic.positions.restoring import restored
from wargame_stats.games.classic.positions.saving import saved
from wargame_stats.games.classic.rules import rehearsal  # noqa: F401
from wargame_stats.games.classic.rules.state import Part, Stream, copied_state
from wargame_stats.games.classic.rules.tables import Count
from wargame_stats.games.classic.sitting import Board
from wargame_stats.jit.compiler import compiled
from wargame_stats.jit.rules import Records, read
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.protocols import Decider
from wargame_stats.players.regular.turn_plans import Plan, coming_turn
from wargame_stats.players.search.model import new_model
from wargame_stats.players.search.searcher import Searcher, new_searcher
from wargame_stats.scenario.scenario import Scenario

__all__ = ["aims", "describe", "diagnostics", "load", "play_turn", "score", "set_up", "unspent"]
__all__ += ["ask", "copied", "effect_of", "let_decide", "restored", "saved", "standing"]


def set_up(scenario: Scenario, seed: int, game: int) -> Board:
    return Board(scenario.start, dice_from(scenario.start.state, seed, game))


def aims(board: Board) -> tuple[int, int]:
    return 0, 1


def unspent(board: Board, events: Records) -> tuple[int, int]:
    return 0, 0


def play_turn(board: Board, plans: Sequence["Plan | Decider"]) -> None:
    turn, board.field.clock["paused_for"] = coming_turn(board.field), NOT_PAUSED
    turns = min(len(plan) if isinstance(plan, np.ndarray) else plan.turns for plan in plans)
    if turn == 0 and isinstance(plans[0], np.ndarray) != isinstance(plans[1], np.ndarray):
        turns = 1  # so that `regular` can look around after the set-up
    side = 0
    while side != NONE:
        let_decide(board, plans, side, range(turn, turn + turns), False)
        side = read(board.state.decision, "side")


def let_decide(board: Board, plans: Sequence["Plan | Decider"], side: int, turns: range, once: bool) -> None:
    """Have one side's player go on within some turns until another must decide, or only `once`."""
    plan, other = plans[side], plans[1 - side]
    if not isinstance(plan, np.ndarray):
        plan.decide(board, 3 if not isinstance(other, np.ndarray) and plan == other else 1 << side, turns[-1], once)
    elif isinstance(other, np.ndarray):
        compiled(play_by_weights)(board.state, board.aide, plans[0], plans[1], 3, turns[0], once)
    else:
        own = plan[: len(turns)]
        compiled(play_by_weights)(board.state, board.aide, own, own, 1 << side, turns[0], once)


def searcher_for(scenario: Scenario) -> Searcher:
    """What a searching player needs for any game of a scenario. Its weights and its effort are yet to be set."""
    start, streams = scenario.start, game_streams(0, 0, Stream.PLAYERS)
    return new_searcher(
        new_model(facts_of(scenario), len(start.rules.bridges)), *(copied_state(start.state, streams) for _ in range(3))
    )


def search(board: Board, searcher: Searcher, lessons: Lessons, seats: int, last_turn: int, once: bool) -> None:
    """As `players.search.deciding.play`."""
    compiled(play_by_search)(board.state, searcher, lessons, seats, last_turn, once)


def imagined(board: Board, key: int) -> Board:
    """The same position with other dice, for the game and its players."""
    return Board(board.start, game_streams(key, 0, Stream.PLAYERS + 2), board.state)


def score(scenario: Scenario, board: Board) -> dict[str, float | str]:
    game, sides = board.state.game, list(scenario.sides)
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
    names, books = scenario.log_names, board.state.books
    row |= {name: int(books["tallies"][at]) for at, name in enumerate(names.tallies, Count.OWN)}
    if scenario.scoring and scenario.scoring.sudden:
        row["sudden"] = [*names.endings, [*sides, ""][board.field.clock["winner"]]][books["ending"]]
    return row
