"""A game's log, as a data frame in the game's own names."""

import numpy as np
import pandas as pd

from wargame_stats.play.log import NA, Event
from wargame_stats.runs.loop import Match, turns


def event_table(match: Match, number: int) -> pd.DataFrame:
    """A row an event. `play.log.Event` says which columns each kind uses; the others hold "" or 0."""
    scenario, words = match.scenario, match.scenario.words
    events = pd.concat(
        [pd.DataFrame(played.copy()).assign(turn=turn) for turn, (_, played) in enumerate(turns(match, number))],
        ignore_index=True,
    )
    named = {
        Event.PHASE: words.phases,
        Event.DECLARE: words.declarations,
        Event.ROLL: words.rolls,
        Event.MARKER: words.markers,
        Event.CLEAR: words.markers,
        Event.MOVE: words.moves,
        Event.STEP: words.moves,
        Event.SUPPORT: words.support,
        Event.COMBAT: words.results,
        Event.ADVANCE: words.advances,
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
        **{name: events[name] / words.per_factor for name in ("attack", "defense") if words.per_factor != 1},
    )[["turn", *events.columns[:-1]]]
