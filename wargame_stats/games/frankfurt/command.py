"""Jamming, activation, air strikes, the end of a turn's impulses, and victory. The die is read from 0 to 9."""

from typing import Annotated, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage, no_roll, one_roll
from wargame_stats.crt.chart_values import key_of
from wargame_stats.crt.charts import Changes, Crt
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.charts import CHARTS, count_of
from wargame_stats.games.frankfurt.units import NATIONALITIES, NATO, SIDES, SOVIET
from wargame_stats.jit.rules import Values

JAMMING_RANGE = {SOVIET: 12, NATO: 8}
AIR_TURNS = (3, 5, 7)
SUDDEN_VICTORY = 65
LEVELS = {
    -np.inf: "NATO overwhelming victory",
    50: "NATO substantial victory",
    70: "NATO marginal victory",
    90: "Draw",
    100: "Soviet marginal victory",
    130: "Soviet substantial victory",
    150: "Soviet overwhelming victory",
}

Turn = Annotated[int, Help("The turn. Strikes are received on turns 3, 5 and 7.", span=(1, 8))]
Drm = Annotated[int, Help("Added to the roll.", span=(-99, 99))]


class Jammed(NamedTuple):
    jammed: Values


class Remains(NamedTuple):
    remains: Values


class Activated(NamedTuple):
    activated: Values


class Strikes(NamedTuple):
    strikes: Values


class Missions(NamedTuple):
    close_support: Values
    bombardment: Values


class Impulses(NamedTuple):
    impulses: Values


class Victory(NamedTuple):
    level: Values


@mechanic
def jamming(
    side: Annotated[str, Help("Who jams.", choices=SIDES)],
    kind: Annotated[str, Help("Of a hex, or of a formation through its HQ.", choices=("area", "formation"))],
    hexes: Annotated[int, Help("The range to the hex or the HQ.", span=(1, 99))],
    drm: Drm = 0,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether an attempt to jam succeeds (9.0). Out of range it never does."""
    charts, in_range = CHARTS.open(crt, changes), np.asarray(hexes <= JAMMING_RANGE[side])
    if not in_range.any():
        return no_roll(Jammed(False))
    within = np.where(in_range, hexes, np.min(hexes))

    def outcome(roll: Values) -> Jammed:
        succeeds = charts.at_range(f"jamming.{side}_{kind}", within, lambda rolls: rolls.hold(roll - 1 + drm))
        return Jammed(in_range & (succeeds > 0))

    return one_roll(outcome)


@mechanic
def marker_removal(
    turns: Annotated[int, Help("How many turns have ended, with the one it was placed in.", span=(1, 8))] = 1,
    empty: Annotated[bool, Help("It is an area jam marker, and its hex is empty.")] = False,
) -> Procedure:
    """Whether a jam or disruption marker is still there (9.0). At the end of each turn it stays on 0 to 2."""

    def end_of(turn: int) -> Stage:
        return Stage(lambda state, roll: Remains(state.remains & ~empty & ((roll - 1 <= 2) | (turn >= turns))))

    return Procedure(Remains(True), [end_of(turn) for turn in range(np.max(turns, initial=0))])


@mechanic
def activation(
    nationality: Annotated[str, Help("Whose formation is jammed, or has a disrupted HQ.", choices=NATIONALITIES)],
    stacks: Annotated[int, Help("The stacks or helicopters that try.", span=(1, 30))] = 1,
    drm: Drm = 0,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """How many stacks are activated under jamming (3.1)."""
    (needed,) = CHARTS.open(crt, changes).need(key_of(f"activation.{nationality}"))

    def attempt(stack: int) -> Stage:
        return Stage(lambda state, roll: Activated(state[0] + (needed.hold(roll - 1 + drm) & (stack < stacks))))

    return Procedure(Activated(0), [attempt(stack) for stack in range(np.max(stacks, initial=0))])


def nato_strikes(turn: Values, die: Values) -> Values:
    """Half the die, which is less 2 on turn 3 (10.0)."""
    return np.isin(turn, AIR_TURNS) * (np.maximum(die - 2 * (turn == 3), 0) // 2)


@mechanic
def nato_air_strikes(turn: Turn) -> Procedure:
    """The strikes that NATO receives (10.0)."""
    return one_roll(lambda roll: Strikes(nato_strikes(turn, roll - 1)))


@mechanic
def air_allocation(
    side: Annotated[str, Help("Whose strikes.", choices=SIDES)],
    turn: Turn,
    close_support: Annotated[int, Help("The most for close support. The rest bombard.", span=(0, 99))] = 0,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The strikes that each mission has for this turn and the next (10.0)."""
    charts = CHARTS.open(crt, changes)

    def missions(strikes: Values) -> Missions:
        return Missions(np.minimum(strikes, close_support), np.maximum(strikes - close_support, 0))

    if side == NATO:
        return one_roll(lambda roll: missions(nato_strikes(turn, roll - 1)))
    turns = [each for each in AIR_TURNS if np.any(turn == each)]
    numbers = [count_of(charts, f"soviet_strikes.turn_{each}") for each in turns]
    return no_roll(missions(sum(number * (turn == each) for number, each in zip(numbers, turns, strict=True))))


@mechanic
def end_of_impulses(
    wanted: Annotated[int, Help("The impulses wanted once the enemy has activated all his units.", span=(1, 30))],
) -> Procedure:
    """How many of them are played (3.4). After each, the turn ends on 0 to 3."""

    def after(played: int) -> Stage:
        return Stage(lambda state, roll: Impulses(state[0] + ((state[0] == played) & (played < wanted) & (roll > 4))))

    return Procedure(Impulses(1), [after(played) for played in range(1, np.max(wanted, initial=0))])


@mechanic
def pregame_impulses() -> Procedure:
    """NATO's impulses before the first turn (12.1)."""
    return one_roll(lambda roll: Impulses(1 + (roll - 1 >= 5)))


@mechanic
def victory_level(
    vp: Annotated[int, Help("Soviet points less NATO's.", span=(-9999, 9999))],
    turn: Annotated[int, Help("After turn 4 or turn 8.", span=(4, 8))] = 8,
) -> Procedure:
    """The level that a net total reaches (12.3). No die is rolled."""
    if not np.isin(turn, (4, 8)).all():
        raise InputError("turn: points are counted after turns 4 and 8 (12.3). Give one of those.")
    names = np.array(list(LEVELS.values()))
    final = names[np.searchsorted(list(LEVELS), vp, side="right") - 1]
    return no_roll(Victory(np.where(turn == 8, final, np.where(vp >= SUDDEN_VICTORY, names[-1], "Play goes on"))))
