"""The steps that a lone unit loses, at each effective fire strength and adjusted defense."""

from fractions import Fraction
from itertools import product
from typing import Annotated, Any

import numpy as np

from wargame_stats.crt.answers import Grid
from wargame_stats.crt.charts import Crt
from wargame_stats.crt.options import Help, checked
from wargame_stats.games.air_armor.charts import CHARTS, COMBAT, FACES, MOST_HITS, Tables
from wargame_stats.games.air_armor.firing import absorb, hits_of

TITLE = "Air & Armor"
STRENGTHS, DEFENSES = np.arange(31), np.arange(1, 13)
TITLES = {
    "defense": "Adjusted defense",
    "strength": "Effective fire strength",
    "defender_losses": "Defender's mean loss",
    "any_loss": "Chance of any loss",
    "eliminated": "Chance of elimination",
    "least_losses": "The fewest steps lost, whatever the table",
    "most_losses": "The most steps lost, whatever the table",
}


def loss_grid(
    *,
    steps: Annotated[int, Help("The unit's steps.", span=(1, 9))] = 4,
    retreats: Annotated[bool, Help("It retreats.")] = False,
    crt: Crt = None,
) -> Grid:
    size, charts = int(checked(loss_grid, {"steps": steps, "retreats": retreats})["steps"]), CHARTS.open(crt)
    is_known = None not in charts.table("combat")

    def lost(hits: Any) -> Any:
        """By strength, defense and case."""
        return absorb(np.maximum(hits, 0)[:, None], DEFENSES[:, None, None], size, retreat=bool(retreats))[..., 0]

    ends = lost(STRENGTHS[:, None] + [-MOST_HITS, MOST_HITS])
    rolled = lost(hits_of(Tables(charts), STRENGTHS[:, None], np.array(FACES))) if is_known else None
    rows = []
    for (i, strength), (j, defense) in product(enumerate(STRENGTHS.tolist()), enumerate(DEFENSES.tolist())):
        totals = [] if rolled is None else [rolled[i, j].sum(), (rolled[i, j] > 0).sum(), (rolled[i, j] == size).sum()]
        means = {name: Fraction(int(total), len(FACES)) for name, total in zip(list(TITLES)[2:], totals, strict=False)}
        bounds = {"least_losses": int(ends[i, j, 0]), "most_losses": int(ends[i, j, 1])}
        rows.append({"defense": defense, "strength": strength} | means | bounds)
    notes = [f"A lone unit of {size} steps, which {'retreats' if retreats else 'holds'}.", *charts.notes]
    notes += [str(charts.missing(COMBAT))] * (not is_known)
    return Grid(f"{TITLE}, with {charts.title}", rows, TITLES, charts, notes)
