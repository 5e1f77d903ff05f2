"""Two further checks for studies/published_games.py: the garrison of Moscow, and what a game of Waterloo costs."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import wargame_stats
from wargame_stats.runs.loop import play

GAMES = 200
LAST_MOVES = 'format = 1\nscenario = {}\nturn = 7\nside = "soviet"\nphase = "movement"\nphase_number = 8\n[units]\n'


def could_be_relieved(scenario, units, city, path):
    """Whether a stronger army could march into the city from where it ended, were the garrison gone."""
    grid, names = scenario.map.grid, [piece.name for piece in scenario.pieces]
    lines = [
        f"{json.dumps(name)} = "
        + (
            f'{{ hex = "{grid.number(unit["hex"])}", steps = {unit["steps"] - unit["lost"]} }}'
            if unit["hex"] >= 0 and unit["hex"] != city
            else "{ steps = 0 }"
        )
        for name, unit in zip(names, units, strict=True)
    ]
    path.write_text(LAST_MOVES.format(json.dumps(str(scenario.folder.resolve()))) + "\n".join(lines), "utf-8")
    strengths, garrison = dict(zip(names, units["defense"], strict=True)), units["defense"][units["hex"] == city].sum()
    options = wargame_stats.start(path).options
    return any(option.hex == grid.number(city) and strengths[option.unit] > garrison for option in options)


def garrison(match, scratch: Path):
    """Of the games that the Soviets win."""
    city, weak = next(here for here, name in match.scenario.map.places.items() if name == "Moscow"), []
    for number in range(GAMES):
        row, state, _ = play(match, number)
        if row["winner"] == "soviet":
            weak.append(could_be_relieved(match.scenario, np.asarray(state.field.units), city, scratch / "end.toml"))
    return (
        f"Of {len(weak)} Soviet wins, {1 - np.mean(weak):.1%} ended with the strongest army in Moscow that could have "
        "marched there from where it stood."
    )


def cost(match, yardstick: Path):
    """Both are timed within one run, on one core."""
    play(match, 0)
    began = time.process_time()
    for number in range(GAMES):
        play(match, number)
    seconds = (time.process_time() - began) / GAMES
    bare = json.loads(subprocess.run([sys.executable, yardstick], check=True, capture_output=True).stdout)
    return (
        f"A game between veterans takes {1000 * seconds:.0f} ms, which is {seconds * bare['games_per_second']:.1f} of "
        "[the yardstick's](../../docs/performance.md) bare games."
    )
