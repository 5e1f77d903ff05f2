"""How the dice fell in a run's games, and who then won. A roll and its game's winner are packed into one number."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial

import numpy as np
import pandas as pd

from wargame_stats.engine.log import NA, Event
from wargame_stats.jit.rules import Array
from wargame_stats.scenario.log_names import LogNames
from wargame_stats.scenario.scenario import Scenario

RARE = 0.02
"""The share of games below which a roll is not kept."""
ATTACK = -1
_SHAPE = (2**7, 2**16, 2**3, 2**16, 2**2, 2**2)
"""Turn; `what`, or `ATTACK`; side; hex, or its outcome a turn before; whether it was high; winner. Each from -1."""

Events = Mapping[str, Array]
"""The columns of some games' traces, with each event's `game` and its `winner`: 0, 1, or `NA` for a draw."""


def packed_rolls(events: Events, log_names: LogNames) -> list[int]:
    return [*_attacks(events, log_names).tolist(), *_others(events, log_names).tolist()]


def _packed(events: Events, rows: Array, what: Array | int, place: Array, high: Array | int) -> Array:
    parts = events["turn"][rows], what, events["side"][rows], place, high, events["winner"][rows]
    return np.asarray(np.ravel_multi_index([part + 1 for part in parts], _SHAPE))


def _attacks(events: Events, log_names: LogNames) -> Array:
    """Only a side's first on each hex in a turn."""
    rows = np.flatnonzero(events["kind"] == Event.COMBAT)
    targets = _packed(events, rows, ATTACK, events["hex"][rows], 0) + events["game"][rows] * np.prod(_SHAPE)
    rows = rows[np.unique(targets, return_index=True)[1]]
    return _packed(events, rows, ATTACK, events["hex"][rows], events["roll"][rows] > log_names.middle_roll)


def _others(events: Events, log_names: LogNames) -> Array:
    """Those that are made once a turn."""
    found = [np.zeros(0, np.int64)]
    for name in {name for name, _ in log_names.luck.values()}:
        outcomes = {what: outcome for what, (each, outcome) in log_names.luck.items() if each == name}
        rows = np.flatnonzero((events["kind"] == Event.ROLL) & np.isin(events["what"], list(outcomes)))
        what, game = events["what"][rows], events["game"][rows]
        fell = np.where(np.isin(what, [each for each in outcomes if outcomes[each]]), what, events["side"][rows])
        before = np.where(np.diff(game, prepend=NA) == 0, np.roll(fell, 1), NA)
        found.append(_packed(events, rows, what, before, 0))
    return np.concatenate(found)


def roll_table(scenario: Scenario, counts: Mapping[int, int], games: int) -> pd.DataFrame:
    """A row for each outcome of each roll, and for each outcome that the same roll had `before`."""
    names = [*scenario.sides.values(), "neither side"]
    name_of, totals = cache(partial(_roll_name, scenario, names)), Counter[tuple[int, str]]()
    parts = [(part - 1).tolist() for part in np.unravel_index(np.fromiter(counts, np.int64), _SHAPE)]
    for turn, what, side, place, _, _, count in zip(*parts, counts.values(), strict=True):
        totals[turn, name_of(what, side, place)] += count
    rows = []
    for turn, what, side, place, high, winner, count in zip(*parts, counts.values(), strict=True):
        roll = name_of(what, side, place)
        if totals[turn, roll] >= RARE * games:
            outcome = ("a low roll", "a high roll")[high] if what == ATTACK else scenario.log_names.luck[what][1]
            before = NA if what == ATTACK else place
            wins = count * (1.0, 0.0, 0.5)[winner]
            rows.append((turn, roll, outcome or f"a win for {names[min(side, 2)]}", before, count, wins))
    keys = ["turn", "roll", "outcome", "before"]
    return pd.DataFrame(rows, columns=[*keys, "games", "wins"]).groupby(keys, as_index=False).sum()


def _roll_name(scenario: Scenario, sides: Sequence[str], what: int, side: int, place: int) -> str:
    if what == ATTACK:
        return f"the attack of {sides[side]} on {scenario.map.grid.number(place)}"
    return scenario.log_names.luck[what][0]
