"""Players by name: the levels, the styles, and a user's own."""

from pathlib import Path
from typing import Any

from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.options import whole_number
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.players.own import OwnPlayer
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.racing import MOST_BUDGET, Expert, least_budget
from wargame_stats.players.regular.turn_plans import postures_of
from wargame_stats.players.regular.variations import VARIATIONS, Player, varied
from wargame_stats.players.regular.weights import read_weights
from wargame_stats.players.stored import weights_of
from wargame_stats.scenario.scenario import Scenario

RANDOM, NOVICE, VETERAN, EXPERT = LEVELS = ("random", "novice", "veteran", "expert")
STYLES = ("passive", "reckless")


def get_player(given: Any, scenario: Scenario, place: str = "player", side: int | None = None) -> Player | Thinker:
    """From a level or style, `expert:BUDGET`, a .toml file of weights, or an object that has `plan`."""
    if not isinstance(given, str | Path):
        if not callable(getattr(given, "plan", None)):
            raise InputError(f"{place}: is {given!r}. Give a level, a file of weights, or an object with plan(view).")
        return OwnPlayer(given)
    if str(given).lower().endswith(".toml"):
        used = postures_of(scenario.start.field.goals, side)
        return Player(Path(given).name, read_weights(Path(given), weights_of(scenario), used))
    name, colon, budget = spelled(str(given)).partition(":")
    if name == EXPERT:
        return (
            Expert(
                one_whole(f"{place}'s budget", whole_number(budget, place), least_budget(scenario.turns), MOST_BUDGET)
            )
            if colon
            else Expert()
        )
    if colon or name not in (RANDOM, *VARIATIONS):
        raise unknown(f"{place} (or a .toml file of weights)", given, (*LEVELS, *STYLES))
    return Player(RANDOM, None) if name == RANDOM else varied(name, weights_of(scenario))
