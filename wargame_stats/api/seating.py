"""How much the players practise, and what a result says of who played."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from wargame_stats.api.settings import MAX_GAMES, seed_of
from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.options import whole_number
from wargame_stats.players import practised
from wargame_stats.players.evaluator import General
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular import racing, weights
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import VETERAN, evaluators_of
from wargame_stats.runs.practice import Practice, is_start_of, syllabus_for
from wargame_stats.scenario.scenario import Scenario

VARIABLE = "WARGAME_STATS_PRACTICE"
"""Stands for `--practice` where that is not given."""
LONGER = 5
"""The multiple of their practice that is advised for players who disagree."""

Players = Sequence[Player | Thinker]


def practice_of(games: int | None, seed: int | None) -> Practice:
    """From the options `practice` and `practice_seed`."""
    place = "practice"
    if games is None and (text := os.environ.get(VARIABLE, "").strip()):
        games, place = whole_number(text, VARIABLE), VARIABLE
    games = None if games is None else one_whole(place, games, 0, MAX_GAMES)
    return Practice(games, Practice().seed if seed is None else seed_of(seed, "practice_seed"))


def practice_words(practice: Practice, scenario: Scenario) -> list[object]:
    """The options that ask for it again, where it has any effect."""
    given = zip(("--practice", "--practice-seed"), practice, Practice(), strict=True)
    return [
        word for option, value, usual in given if value != usual and scenario.is_searched for word in (option, value)
    ]


def practice_summary(scenario: Scenario, practice: Practice) -> dict[str, Any]:
    """The games that the players had, and those that `train` had stored before them."""
    stored, steps, _ = syllabus_for(scenario, practice)
    return {"games": sum(step.games for step in steps), "seed": practice.seed, "stored": stored.games if stored else 0}


def more_practice(scenario: Scenario, practice: Practice) -> str:
    """What to type, for players who disagree."""
    had = max(practice.games_for(scenario), practice_summary(scenario, practice)["stored"])
    return f"--practice {min(LONGER * had, MAX_GAMES)}"


def on_strength(scenario: Scenario, players: Players) -> str:
    """A sentence for players who may be weaker here than their level says; or else nothing."""
    if General.of(scenario) == General.CAMPAIGN and evaluators_of(players):
        return (
            "In a campaign this long the players look only some turns ahead, and may still be learning: "
            "the result understates a side that must gamble early to win. Watch some games."
        )
    if scenario.has_mechanisms and evaluators_of(players):
        return (
            "Under the further mechanisms the players may still be learning, even where they agree: "
            "see whether more practice moves the result, and watch some games."
        )
    levels = ["the veteran"] * any(isinstance(each, Player) and each.name == VETERAN for each in players)
    levels += ["the expert"] * any(isinstance(each, racing.Expert) for each in players)
    told = f"In this game {' and '.join(levels)} {'are' if levels[1:] else 'is'} played by regular, the quick player"
    return f"{told}, which does not search moves or practise." if levels else ""


def notes_on(scenario: Scenario, players: Players, practice: Practice) -> Iterator[str]:
    """Of files in the scenario's folder that do not work as their owner may expect."""
    if not evaluators_of(players):
        return
    if weights.FILE in scenario.stored:
        yield f"The weights in {weights.FILE} are for the level regular. The veteran and the expert do not use them."
    if (stored := scenario.stored.get(practised.FILE)) is None:
        return
    if practice.games == 0:
        yield f"{practised.FILE} was not used, since no practice was asked for."
    elif not stored.evaluators:
        yield f"{practised.FILE} was made by another version, and was not used. Run train again, with --overwrite."
    elif len(stored.evaluators) == 1:
        yield f"{practised.FILE} has only one pair of players, so the range allows only for the dice. Run train again."
    elif not is_start_of(stored, scenario):
        yield f"{practised.FILE} was made for another form of this scenario, so the players practised on from it."
