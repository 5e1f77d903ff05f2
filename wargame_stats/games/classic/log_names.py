"""The names of what a log holds, and sentences for a replay."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wargame_stats.crt.legend import MATCH
from wargame_stats.crt.table import shown
from wargame_stats.games.classic.rules.state import PER_FACTOR, Declare, Phase
from wargame_stats.scenario.log_names import LogNames, names_of
from wargame_stats.scenario.names import capitalised
from wargame_stats.scenario.scenario import Scenario

if TYPE_CHECKING:
    from wargame_stats.games.classic.loading.chart import Charts

FIRST_MOVE = "first move"
"""The first of the rolls. The outcomes of the random events follow."""


def log_names_of(charts: "Charts", outcomes: Sequence[tuple[str, str]]) -> LogNames:
    dice, (ours, theirs) = charts.conditions[0].dice, charts.chart.meanings["loses"].T
    return LogNames(
        phases=names_of(Phase),
        declarations=(*names_of(Declare), *(f"state: {name}" for name in charts.legend.states)),
        rolls=(FIRST_MOVE, *(f"{event}: {outcome}" for event, outcome in outcomes)),
        support=(),
        markers=(),
        moves=("normal",),
        advances=("after combat",),
        results=tuple(map(shown, charts.results)),
        setbacks=tuple(
            shown(code) for code, bad in zip(charts.results, (ours > theirs) & (theirs != MATCH), strict=True) if bad
        ),
        roll="shift {amount:+d}, roll {roll}{drm:+d}",
        middle_roll=sum(roll * ways for roll, ways in dice.ways.items()) / dice.total,
        luck=dict(enumerate([(f"the {FIRST_MOVE}", ""), *outcomes])),
        amount="",
        per_factor=PER_FACTOR,
    )


def describe(scenario: Scenario, event: Any) -> str:
    if event.kind == "roll":
        return (
            f"{capitalised(scenario.side_with(event.side, 'moves', 'move'))} first."
            if event.what == FIRST_MOVE
            else f"{event.what} (rolled {event.roll})."
        )
    if event.what in ("battle", "defends"):
        return ""
    return f"  {event.unit} is {event.what.removeprefix('state: ')}."
