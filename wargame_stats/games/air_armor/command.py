"""Jamming (39.2), the counterattack (41.4), shatter (31.0) and victory (46.7)."""

from typing import Annotated, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage, no_roll, one_roll
from wargame_stats.crt.charts import Changes, Crt, Term, known_so_far
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.games.air_armor.charts import CHARTS, FULL_CALL, Tables
from wargame_stats.games.air_armor.terms import CLOSE, NATO, PACT, SIDES, TERRAINS, Terrain, terrain_of
from wargame_stats.jit.rules import Values

JAMMER_LOST_TO, COUNTERATTACK_FROM = 2, 5
CALLS = ("none", "one gun", "full")
MARGINS, LEVELS = (6, 11, 16), ("marginal", "tactical", "decisive")


class Jammed(NamedTuple):
    jammer_lost: Values
    no_reaction: Values
    fire_call: Values


class FiresFirst(NamedTuple):
    fires_first: Values


class Shattered(NamedTuple):
    shattered: Values


class Victory(NamedTuple):
    rank: Values
    """From -3, NATO's best, to 3."""
    level: Values


def jamming_terms(side: str, terrain: Terrain, hasty: Values, improved: Values, cut_off: Values) -> dict[str, Term]:
    applies = {
        "improved_position": improved,
        "nato_hasty_attack": hasty & (side == NATO),
        "close_terrain": terrain >= CLOSE,
        "nato_in_town": terrain >= Terrain.TOWN and side == PACT,
        "out_of_command": cut_off,
    }
    return {name: Term(f"jamming_modifiers.{name}", holds) for name, holds in applies.items()}


def jam(tables: Tables, terms: dict[str, Term], roll: Values) -> Jammed:
    lost, (no_reaction, call) = roll <= JAMMER_LOST_TO, tables.jamming(roll, terms)
    return Jammed(lost, no_reaction & ~lost, np.where(lost, FULL_CALL, call))


@mechanic
def jamming(
    side: Annotated[str, Help("Who jams.", choices=SIDES)] = PACT,
    terrain: Annotated[str, Help("The objective's.", choices=TERRAINS)] = "clear",
    hasty: Annotated[bool, Help("The operation is a hasty attack.")] = False,
    improved: Annotated[bool, Help("The objective is an improved position.")] = False,
    out_of_command: Annotated[bool, Help("Its units are beyond the range of any superior HQ.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether the jammer is lost, and what the defender may still do (39.2)."""
    tables = Tables(CHARTS.open(crt, changes))
    terms = jamming_terms(side, terrain_of(terrain), hasty, improved, out_of_command)
    with known_so_far(jammer_lost=f"{JAMMER_LOST_TO} in 10"):
        tables.jamming(1, terms)

    def outcome(roll: Values) -> Jammed:
        jammed = jam(tables, terms, roll)
        return jammed._replace(fire_call=np.array(CALLS)[jammed.fire_call])

    return one_roll(outcome)


@mechanic
def counterattack() -> Procedure:
    """Whether a West German Gegenangriff fires first (41.4)."""
    return one_roll(lambda roll: FiresFirst(roll >= COUNTERATTACK_FROM))


@mechanic
def shatter(
    steps: Annotated[int, Help("The maneuver steps that the regiment or brigade has left.", span=(0, 99))],
    value: Annotated[int, Help("Its shatter value. By default it is at or under that.", span=(0, 99))] = 99,
    turns: Annotated[int, Help("The turns on which it checks.", span=(1, 30))] = 1,
) -> Procedure:
    """Whether a formation shatters, on a roll above its steps (31.0)."""

    def check(turn: int) -> Stage:
        return Stage(lambda state, roll: Shattered(state[0] | ((turn < turns) & (steps <= value) & (roll > steps))))

    return Procedure(Shattered(False), [check(turn) for turn in range(np.max(turns, initial=0))])


@mechanic
def victory_level(
    vp: Annotated[int, Help("The Pact's points less NATO's.", span=(-9999, 9999))],
    gas: Annotated[bool, Help("The Pact used gas.")] = False,
) -> Procedure:
    """The level on the standard scale (46.7.1, 44.7). No die is rolled."""
    rank = np.maximum(np.sign(vp) * np.searchsorted(MARGINS, np.abs(vp), side="right") - gas, -len(LEVELS))
    names = [*(f"NATO {each} victory" for each in LEVELS[::-1]), "Draw", *(f"Pact {each} victory" for each in LEVELS)]
    return no_roll(Victory(rank, np.array(names)[rank + len(LEVELS)]))
