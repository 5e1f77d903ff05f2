"""A game's log, as a data frame in the game's own names."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from wargame_stats.engine.log import NA, Event
from wargame_stats.jit.rules import Records
from wargame_stats.scenario.scenario import Scenario


def named_events(scenario: Scenario, parts: Iterable[tuple[int, Records]]) -> pd.DataFrame:
    """From some events, each lot with its turn. `Event` says which columns each kind uses; the others hold "" or 0."""
    log_names, (turns, lots) = scenario.log_names, zip(*parts, strict=True)
    events = pd.DataFrame(np.concatenate(lots)).assign(turn=np.repeat(turns, list(map(len, lots))))
    named = {
        Event.PHASE: log_names.phases,
        Event.DECLARE: log_names.declarations,
        Event.ROLL: log_names.rolls,
        Event.MARKER: log_names.markers,
        Event.CLEAR: log_names.markers,
        Event.MOVE: log_names.moves,
        Event.STEP: log_names.moves,
        Event.SUPPORT: log_names.support,
        Event.COMBAT: log_names.results,
        Event.ADVANCE: log_names.advances,
    }
    what = ["" if what == NA else named[kind][what] for kind, what in zip(events["kind"], events["what"], strict=True)]
    # The empty name stands last, where NA finds it.
    sides = np.array([*scenario.sides, "none", ""])
    units = np.array([*(piece.name for piece in scenario.pieces), ""])
    hexes = np.array([*map(scenario.map.grid.number, range(len(scenario.map.grid))), ""])
    return events.assign(
        kind=np.array([kind.name.lower() for kind in Event])[events["kind"]],
        side=sides[events["side"]],
        unit=units[events["unit"]],
        hex=hexes[events["hex"]],
        what=what,
        **{name: events[name] / log_names.per_factor for name in ("attack", "defense") if log_names.per_factor != 1},
    )[["turn", *events.columns[:-1]]]
