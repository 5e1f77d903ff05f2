"""Bombardment (8.0)."""

from typing import Annotated, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, no_roll, one_roll
from wargame_stats.crt.chart_values import key_of
from wargame_stats.crt.charts import Changes, Crt, known_so_far
from wargame_stats.crt.lookups import Lookup
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.crt.source import pick_heading
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.charts import CHARTS, Blow, count_of
from wargame_stats.games.frankfurt.units import COMBAT, NATIONALITIES, TERRAINS, US, side_of
from wargame_stats.jit.rules import Values

TARGETS = (*COMBAT, "artillery", "hq", "ew", "base")
_STRENGTH = (0, 999)


class Bombarded(NamedTuple):
    disrupted: Values
    steps_lost: Values


@mechanic
def bombardment(
    nationality: Annotated[str, Help("Who bombards.", choices=NATIONALITIES)],
    target: Annotated[str, Help("The unit under it.", choices=TARGETS)],
    spotter: Annotated[int, Help("The hexes from the target to the nearest unit that may spot.", span=(0, 99))],
    artillery: Annotated[int, Help("The guns' bombardment values, added up.", span=_STRENGTH)] = 0,
    helicopters: Annotated[int, Help("The printed values of the helicopters that arrive.", span=_STRENGTH)] = 0,
    air: Annotated[int, Help("Air strikes.", span=(0, 99))] = 0,
    terrain: Annotated[str, Help("The target's.", choices=TERRAINS)] = "clear",
    drm: Annotated[int, Help("Added to the roll.", span=(-99, 99))] = 0,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether a bombardment disrupts a unit, and costs it a step (8.0)."""
    charts = CHARTS.open(crt, changes, "bombardment")
    strikes = air * count_of(charts, f"air_bombardment.{side_of(nationality)}") if np.any(air) else 0
    strength = np.asarray(artillery + helicopters * (2 if target in ("armor", "cavalry") else 1) + strikes)
    if not np.all(strength):
        raise InputError("The bombardment has no strength. Give artillery, helicopters or air.")
    right = (nationality == US) & (np.minimum(helicopters, air) > 0)
    with known_so_far(strength=strength.tolist(), columns_right=(right + 0).tolist()):
        left = count_of(charts, key_of(f"spotting.{nationality}"), spotter)
        with known_so_far(columns_left=left.tolist()):
            table: Lookup = charts.table("bombardment")
            if table.is_blank:
                raise charts.missing("the bombardment table")
            net = drm + charts.need(f"bombardment_terrain.{terrain}")[0]
    heading = pick_heading(table.table, target)
    reached = table.reached(strength, heading=heading)
    column = np.minimum(reached + right, len(heading.spans) - 1) - left
    on_table = (reached >= 0) & (column >= 0)
    if not on_table.any():
        return no_roll(Bombarded(False, 0))
    steps = count_of(charts, f"star.{target}") if target in ("artillery", "ew") else int(target in COMBAT)

    def outcome(roll: Values) -> Bombarded:
        at = heading.first + np.clip(column, 0, len(heading.spans) - 1)
        blow = table.does(table.read(charts, at, roll - 1 + net, on_table), Blow)
        return Bombarded(blow.disrupts & on_table, steps * (blow.star & on_table))

    return one_roll(outcome)
