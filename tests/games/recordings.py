"""One game of each built-in scenario, recorded to guard against change. It proves nothing right."""

import json
import zlib
from pathlib import Path

from wargame_stats.games import all_games, load_scenario
from wargame_stats.players.roster import get_player
from wargame_stats.runs.loop import Match, play, turns

RECORDED = Path(__file__).with_name("recorded.json")
SCENARIOS = [name for game in all_games() for name in game.scenarios]


def record(name):
    scenario = load_scenario(name)
    match = Match(scenario, (get_player("regular", scenario),) * 2, seed=1980)
    by_turn = [f"{len(events)} events, {zlib.crc32(events.data):08x}" for _, events in turns(match, 0)]
    return {"turns": by_turn, "result": play(match, 0).row}


if __name__ == "__main__":
    RECORDED.write_text(json.dumps({name: record(name) for name in SCENARIOS}, indent=1) + "\n", "utf-8")
