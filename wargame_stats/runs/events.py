"""The log of one of a run's games."""

import pandas as pd

from wargame_stats.engine.event_table import named_events
from wargame_stats.runs.loop import Match, turns


def event_table(match: Match, number: int) -> pd.DataFrame:
    """A row an event. That of a game from a saved position begins by laying the position out."""
    scenario = match.scenario
    played = ((turn, events.copy()) for turn, (_, events) in enumerate(turns(match, number), scenario.first_turn))
    return named_events(scenario, [*scenario.opening, *played])
