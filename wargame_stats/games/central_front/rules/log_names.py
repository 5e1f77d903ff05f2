"""The names of what a log holds, and sentences for a replay."""

from typing import Any

from wargame_stats.games.central_front.mechanics.combat import MAX_RESULT
from wargame_stats.games.central_front.mechanics.rolls import bridge_falls, jams
from wargame_stats.games.central_front.rules.state import Declare, Fire, Phase, Roll
from wargame_stats.scenario.log_names import LogNames, names_of
from wargame_stats.scenario.scenario import Scenario

LOG_NAMES = LogNames(
    phases=names_of(Phase),
    declarations=names_of(Declare),
    rolls=names_of(Roll),
    support=names_of(Fire),
    markers=("interdiction",),
    moves=("normal",),
    advances=("after combat",),
    results=tuple(f"{ours}/{theirs}" for ours in range(3) for theirs in range(MAX_RESULT + 1)),
    setbacks=("1/0", "2/0", "2/1"),
    roll="shift {drm:+d}, die {roll}",
    middle_roll=3.5,
    luck={Roll.AIR: ("air superiority", ""), Roll.INITIATIVE: ("the first move", "")},
)


def describe(scenario: Scenario, event: Any) -> str:
    side = scenario.sides.get(event.side, "neither side")
    side, what = side[0].upper() + side[1:], event.what
    if what in ("prepared", "hasty", "march"):
        return f"{what.capitalize()} {'overrun' if event.amount else 'attack'}:"
    sentences: dict[str, str] = {
        "air": f"{side} has the air"
        + f", with {event.amount} points" * bool(event.amount)
        + ", in fog" * event.drm
        + ".",
        "initiative": f"{side} moves first.",
        "strike": f"A pre-emptive strike falls on {event.hex}.",
        "nuclear": f"{side} strikes {event.hex} with {event.amount} nuclear points"
        + ", in vain" * (not event.roll)
        + ".",
        "chemicals": "NATO will use chemicals on this turn.",
        "airdrop": f"{event.unit} drops on {event.hex}.",
        "bridge": f"A bridge at {event.hex} {'is destroyed' if bridge_falls(event.roll) else 'stands'}.",
        "leave zone": "" if event.amount else f"The stack in {event.hex} fails to get away.",
        "ew": f"  Electronic warfare {'succeeds' if jams(event.amount, event.roll) else 'fails'}.",
    }
    return sentences.get(what, "")
