"""Strength markers, drawn face down from the mix and not put back (6.5)."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from wargame_stats.chance.inputs import one_whole
from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.crt.charts import Charts, Crt
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.charts import CHARTS, Marker
from wargame_stats.games.frankfurt.units import NATIONALITIES, SOVIET
from wargame_stats.jit.rules import Array, Values


class Draw(NamedTuple):
    nationality: str
    steps: int
    kind: str
    attack: int
    defense: int
    """What each of the marker's values is multiplied by, as it is added to the state's."""


class Strengths(NamedTuple):
    attack: Values
    defense: Values


class _Drawing(NamedTuple):
    attack: Values
    defense: Values
    left: Values


def check_size(nationality: str, steps: int) -> None:
    if steps > 2 and nationality != SOVIET:
        raise InputError("steps: a NATO unit has two at most (6.5). Give 1 or 2.")


def drawing(charts: Charts, draws: Sequence[Draw]) -> tuple[Array, list[Stage]]:
    """How many there are of each marker, and the stages that draw from them into `attack`, `defense` and `left`."""
    pools = dict.fromkeys(draw[:2] for draw in draws)
    mix: list[Marker] = [marker for marker in charts.table("markers") if marker[:2] in pools] if draws else []
    stages = []
    for i, draw in enumerate(draws):
        pool, name = [marker for marker in mix if marker[:2] == draw[:2]], f"{draw.nationality} {draw.steps}-step"
        if not pool or any(marker.number is None or getattr(marker, draw.kind) is None for marker in pool):
            raise charts.missing(f"the {name} strength markers")
        size = sum(marker.number or 0 for marker in pool) - sum(earlier[:2] == draw[:2] for earlier in draws[:i])
        if size < 1:
            raise InputError(f"marker: the mix has too few {name} markers for these units. Give their strengths.")
        stages.append(_draw(mix, draw, size))
    return np.array([marker.number for marker in mix], int), stages


def _draw(mix: list[Marker], draw: Draw, size: int) -> Stage:
    in_pool = np.array([marker[:2] == draw[:2] for marker in mix])
    attack, defense = np.array([getattr(marker, draw.kind) or (0, 0) for marker in mix]).T

    def play(state: Any, roll: Values) -> Any:
        which = (np.cumsum(state.left * in_pool, axis=-1) < np.expand_dims(roll, -1)).sum(axis=-1)
        return state._replace(
            attack=state.attack + draw.attack * attack[which],
            defense=state.defense + draw.defense * defense[which],
            left=state.left - np.eye(len(mix), dtype=int)[which],
        )

    return Stage(play, size)


@mechanic
def strength_markers(
    nationality: Annotated[str, Help("Whose markers.", choices=NATIONALITIES)],
    steps: Annotated[int, Help("Their size.")],
    kind: Annotated[str, Help("Which of their values.", choices=("armor", "mech"))] = "armor",
    units: Annotated[int, Help("How many are drawn.")] = 1,
    crt: Crt = None,
) -> Procedure:
    """The total values of some strength markers (6.5)."""
    draw = Draw(nationality, one_whole("steps", steps, 1, 3), kind, 1, 1)
    check_size(nationality, draw.steps)
    left, stages = drawing(CHARTS.open(crt, table="markers"), [draw] * one_whole("units", units, 1, 12))
    return Procedure(_Drawing(0, 0, left), stages, lambda state: Strengths(state.attack, state.defense))
