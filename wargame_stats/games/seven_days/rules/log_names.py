"""The names of what a log holds, and sentences for a replay."""

from typing import Any

from wargame_stats.games.seven_days.rules.state import Advance, Marker, Move, Phase, Roll
from wargame_stats.games.seven_days.terms import Result
from wargame_stats.scenario.log_names import LogNames, names_of
from wargame_stats.scenario.scenario import Scenario

LOG_NAMES = LogNames(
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
    middle_roll=3.5,
    luck={Roll.AIR: ("air superiority", ""), Roll.EW: ("electronic warfare", "")},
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


def describe(scenario: Scenario, event: Any) -> str:
    if event.side not in scenario.sides:
        return "The electronic war is a tie."
    text = "{side} will {what}." if event.kind == "declare" else _ROLLS[Roll(LOG_NAMES.rolls.index(event.what))]
    side = scenario.sides[event.side]
    plural = "" if event.amount == 1 else "s"
    return text.format(side=side[0].upper() + side[1:], unit=event.unit, what=event.what, amount=event.amount, s=plural)
