"""Players by name: the levels, the styles, and a user's own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.options import whole_number
from wargame_stats.errors import spelled, unknown
from wargame_stats.players.choosing import own_player
from wargame_stats.players.evaluator import Evaluator, General, general
from wargame_stats.players.expert import Expert
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular import racing
from wargame_stats.players.regular.turn_plans import postures_of
from wargame_stats.players.regular.variations import VARIATIONS, Player, varied
from wargame_stats.players.regular.weights import read_weights
from wargame_stats.players.stored import practised_of, weights_of
from wargame_stats.players.veteran import Veteran
from wargame_stats.scenario.scenario import Scenario

RANDOM, NOVICE, REGULAR, VETERAN, EXPERT = LEVELS = ("random", "novice", "regular", "veteran", "expert")
STYLES = ("passive", "reckless")


def get_player(given: Any, scenario: Scenario, place: str = "player", side: int | None = None) -> Player | Thinker:
    """From a level or style, `expert:BUDGET`, a .toml file of weights, or an object that has `plan` or `choose`."""
    if not isinstance(given, str | Path):
        return own_player(given, scenario, place)
    if str(given).lower().endswith(".toml"):
        used = postures_of(scenario.start.field.goals, side)
        return Player(Path(given).name, read_weights(Path(given), weights_of(scenario), used))
    name, colon, budget = spelled(str(given)).partition(":")
    if name == EXPERT:
        return _expert(scenario, budget_of(scenario, whole_number(budget, place), f"{place}'s budget") if colon else 0)
    if colon or name not in (*LEVELS, *STYLES):
        raise unknown(f"{place} (or a .toml file of weights)", given, (*LEVELS, *STYLES))
    if name in VARIATIONS:
        return varied(name, weights_of(scenario))
    if name == RANDOM:
        return Player(RANDOM, None)
    return Veteran(_evaluators(scenario)) if scenario.is_searched else Player(VETERAN, weights_of(scenario))


def budget_of(scenario: Scenario, budget: int, place: str) -> int:
    """An expert's, once it is checked."""
    return one_whole(
        place, budget, 1 if scenario.is_searched else racing.least_budget(scenario.turns), racing.MOST_BUDGET
    )


def _expert(scenario: Scenario, budget: int) -> Thinker:
    given = [budget] if budget else []
    return Expert(_evaluators(scenario), *given) if scenario.is_searched else racing.Expert(*given)


def _evaluators(scenario: Scenario) -> tuple[Evaluator, ...]:
    """Before any practice."""
    return stored.evaluators if (stored := practised_of(scenario)) else (general(General.of(scenario)),)


def evaluators_of(players: Sequence[Player | Thinker]) -> tuple[Evaluator, ...]:
    """Those of the first that searches; or none, if none does."""
    return next((each.evaluators for each in players if isinstance(each, Veteran | Expert)), ())


def with_evaluators(
    players: Sequence[Player | Thinker], evaluators: tuple[Evaluator, ...]
) -> tuple[Player | Thinker, ...]:
    """The same, but those that search judge by these."""
    return tuple(
        replace(each, evaluators=evaluators) if isinstance(each, Veteran | Expert) else each for each in players
    )


def levels_of(scenario: Scenario) -> tuple[str, ...]:
    """Those that differ there, from the weakest. Where nobody searches, `regular` plays for the veteran."""
    return tuple(level for level in LEVELS if scenario.is_searched or level != REGULAR)
