"""The names of what a log holds, and sentences for a replay."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wargame_stats.crt.legend import MATCH
from wargame_stats.crt.table import shown
from wargame_stats.games.classic.rules.state import PER_FACTOR, Declare, Mark
from wargame_stats.games.classic.rules.tables import MAX_STATES
from wargame_stats.scenario.log_names import LogNames, names_of
from wargame_stats.scenario.names import capitalised
from wargame_stats.scenario.scenario import Scenario

if TYPE_CHECKING:
    from wargame_stats.games.classic.loading import sequence
    from wargame_stats.games.classic.loading.chart import Charts
    from wargame_stats.games.classic.loading.schema import Settings

FIRST_MOVE = "first move"
"""The first of the rolls. The outcomes of the random events follow."""
_OF_A_HEX = {
    "lowered": "The attack on {} is lowered by a column.",
    "called off": "The attack on {} is called off.",
    "overrun": "{} is overrun.",
    "return fire": "The defenders of {} fire back.",
    "repaired": "The bridge at {} is repaired.",
}


def log_names_of(
    settings: "Settings", charts: "Charts", outcomes: Sequence[tuple[str, str]], turn: "sequence.Sequence"
) -> LogNames:
    states = [f"state: {name}" for name in charts.legend.states] + [""] * (MAX_STATES - len(charts.legend.states))
    own = [*(f"condition: {name}" for name in settings.conditions), *(f"activated: {name}" for name in turn.formations)]
    dice, (ours, theirs) = charts.conditions[0].dice, charts.chart.meanings["loses"].T
    return LogNames(
        phases=tuple(turn.logged),
        declarations=(*names_of(Declare), *states, *names_of(Mark), *own),
        rolls=(
            FIRST_MOVE,
            *(f"{event}: {outcome}" for event, outcome in outcomes),
            "demolition: stands",
            "demolition: destroyed",
        ),
        support=(*settings.pools, "protective fire"),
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
        formations=tuple(turn.formations),
        tallies=tuple(settings.tallies),
        endings=tuple(each.name for each in settings.victory),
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
    kind, _, name = event.what.partition(": ")
    if kind == "condition":
        return f"The condition {name} {'now holds' if event.amount else 'no longer holds'}."
    if kind == "activated":
        return f"{capitalised(name)} is activated."
    if event.what in _OF_A_HEX:
        return _OF_A_HEX[event.what].format(event.hex)
    if event.what in ("sailed", "captured"):
        return f"  {event.unit} {'puts to sea' if event.what == 'sailed' else 'is made up from what was captured'}."
    return f"  {event.unit} is {event.what.removeprefix('state: ')}."
