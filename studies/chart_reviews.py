"""The designer's review of each printed chart."""

from pathlib import Path

import wargame_stats
from wargame_stats.games import all_games

OUT = Path(__file__).parents[1] / "reports" / "chart-reviews"

for game in all_games():
    if game.conditions and game.charts is None:
        print(wargame_stats.write_review(wargame_stats.check(game.name), OUT / game.name).page)
