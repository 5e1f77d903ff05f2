"""Whole games on the map (sections 4 to 21)."""

from collections.abc import Sequence
from typing import Any

from wargame_stats.chance.compiler import compiled
from wargame_stats.chance.rules import Records
from wargame_stats.games.central_front.engine import turn
from wargame_stats.games.central_front.engine.loading import PARTS, load
from wargame_stats.games.central_front.engine.secrets import imagine
from wargame_stats.games.central_front.engine.state import Declare, Fire, Phase, Roll, State, Tally, new_game
from wargame_stats.games.central_front.mechanics.combat import MAX_RESULT
from wargame_stats.games.central_front.mechanics.rolls import bridge_falls, jams
from wargame_stats.play.engine import Words, names_of
from wargame_stats.play.field import NO_AIM, Status
from wargame_stats.play.plans import Plan, adopt
from wargame_stats.play.scenario import Scenario

__all__ = ["WORDS", "aims", "describe", "imagine", "load", "play_turn", "score", "set_up", "unspent"]

WORDS = Words(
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
)


def set_up(scenario: Scenario, seed: int, game: int) -> State:
    return new_game(scenario.start, seed, game)


def aims(state: State) -> tuple[int, int]:
    return 0, NO_AIM


def unspent(state: State, events: Records) -> tuple[int, int]:
    """Air points. Guns are not counted, since they pay for each fire."""
    pact, nato = state.game["air"].tolist()
    return pact, nato


def play_turn(state: State, plans: Sequence[Plan]) -> None:
    adopt(state.minds, plans)
    compiled(turn.play_turn)(state)


def score(scenario: Scenario, state: State) -> dict[str, float | str]:
    parts = state.game["score"].tolist()
    pact, nato = state.tallies[-1, Tally.LOSSES].astype(int).tolist()
    return {
        "vp": sum(parts),
        **dict(zip(PARTS, parts, strict=True)),
        "pact_air": int(state.game["turns_of_air"]),
        "pact_first": int(state.game["turns_first"]),
        "pact_attacks": int(state.game["attacks"]),
        "pact_exits": int((state.field.units["status"] == Status.EXITED).sum()),
        "pact_losses": pact,
        "nato_losses": nato,
    }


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
