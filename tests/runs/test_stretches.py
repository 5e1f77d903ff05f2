import zlib

import numpy as np
import pytest

from wargame_stats.engine.log import SPARE, Event
from wargame_stats.games import load_scenario
from wargame_stats.players.roster import get_player
from wargame_stats.runs.loop import Match, play, turns, whole_turn


@pytest.mark.parametrize(
    ("name", "player"),
    [("hamburg", "veteran"), ("tutorial", "novice"), ("tutorial", "veteran"), ("fifth-corps", "random")],
)
def test_many_turns_at_a_time_are_the_same_as_one_by_one(name, player):
    scenario = load_scenario(name)
    match = Match(scenario, (get_player(player, scenario),) * 2, 3)
    one_by_one = [(state.field.units["hex"].tolist(), events.copy()) for state, events in turns(match, 0)]
    hexes, logs = zip(*one_by_one, strict=True)
    row, state, trace = play(match, 0)
    kept = [log[np.isin(log["kind"], (Event.ROLL, Event.COMBAT, Event.ELIMINATED))].tolist() for log in logs]
    assert row["checksum"] == zlib.crc32(b"".join(log.tobytes() for log in logs))
    assert np.concatenate(trace.events).tolist() == [[turn, *row] for turn, rows in enumerate(kept) for row in rows]
    assert state.field.course.hexes[: len(hexes)].tolist() == list(hexes)


@pytest.mark.parametrize(("logged", "last"), [(0, 3), (SPARE, 1)])
def test_a_stretch_ends_before_the_log_could_overflow(hamburg, logged, last):
    match = Match(hamburg, (get_player("veteran", hamburg),) * 2, 3)
    state, _ = next(turns(match, 0))
    state.log.head["count"] = logged
    whole_turn(match.engine, state, [match.planner(side, 0, 3) for side in range(2)])
    assert state.field.clock["turn"] == last
