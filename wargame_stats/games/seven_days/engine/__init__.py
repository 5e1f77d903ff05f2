"""Whole games on the map (sections 3 to 12)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wargame_stats.chance.compiler import compiled
from wargame_stats.chance.rules import Records
from wargame_stats.games.seven_days.engine import turn
from wargame_stats.games.seven_days.engine.loading import load
from wargame_stats.games.seven_days.engine.state import (
    Advance,
    Marker,
    Move,
    Phase,
    Roll,
    State,
    Tally,
    imagine,
    new_game,
)
from wargame_stats.games.seven_days.terms import Result
from wargame_stats.play.engine import Words, names_of
from wargame_stats.play.field import NO_AIM
from wargame_stats.play.log import Event
from wargame_stats.play.plans import Plan, adopt
from wargame_stats.play.scenario import Scenario

__all__ = ["WORDS", "aims", "describe", "imagine", "load", "play_turn", "score", "set_up", "unspent"]


WORDS = Words(
    phases=names_of(Phase),
    declarations=("move, then fight", "fight, then move"),
    rolls=names_of(Roll),
    support=("artillery", "helicopter"),
    markers=names_of(Marker),
    moves=names_of(Move),
    advances=names_of(Advance),
    results=tuple(result.name for result in Result),
    setbacks=(Result.AE.name, Result.AL.name),
    roll="die {roll}{drm:+d}",
)

_ROLLS = {
    Roll.AIR: "{side} has the air, with {amount} marker{s}.",
    Roll.EW: "{side} wins the electronic war, with {amount} marker{s}.",
    Roll.REFUGEES: "{side} places {amount} refugee markers.",
    Roll.JAMMED_FLIGHT: "{unit} is jammed, and may fly {amount} hexes.",
    Roll.GUNS_LOST: "{side} loses an artillery marker to attrition.",
    Roll.HELICOPTER_LOST: "{side} loses a helicopter marker.",
    Roll.RESUPPLY: "{side} waits {amount} turn{s} for the artillery that fired.",
}


def set_up(scenario: Scenario, seed: int, game: int) -> State:
    return new_game(scenario.start, seed, game)


def aims(state: State) -> tuple[int, int]:
    return int(state.game["order"]), NO_AIM


def unspent(state: State, events: Records) -> tuple[int, int]:
    """Artillery and helicopter markers."""
    support, used = np.asarray(state.support), events["side"][events["kind"] == Event.SUPPORT.value]
    on_hand = support["side"][~support["lost"] & (support["ready"] <= 2 * state.field.clock["turn"] + 1)]
    pact, nato = np.maximum(np.bincount(on_hand, minlength=2) - np.bincount(used, minlength=2), 0).tolist()
    return pact, nato


def play_turn(state: State, plans: Sequence[Plan]) -> None:
    adopt(state.minds, plans)
    compiled(turn.play_turn)(state)


def score(scenario: Scenario, state: State) -> dict[str, float | str]:
    counts = state.field.goals["count"].tolist()
    pact, nato = state.tallies[state.field.clock["turn"], Tally.LOSSES].tolist()
    return {
        scenario.variant_column: scenario.variants[state.game["order"]],
        **{measure.column: count for measure, count in zip(scenario.measures, counts, strict=True)},
        "pact_losses": pact,
        "nato_losses": nato,
    }


def describe(scenario: Scenario, event: Any) -> str:
    if event.side not in scenario.sides:
        return "The electronic war is a tie."
    text = "{side} will {what}." if event.kind == "declare" else _ROLLS[Roll(WORDS.rolls.index(event.what))]
    side = scenario.sides[event.side]
    plural = "" if event.amount == 1 else "s"
    return text.format(side=side[0].upper() + side[1:], unit=event.unit, what=event.what, amount=event.amount, s=plural)
