"""The charts of a game whose rules came without them."""

from pathlib import Path

from wargame_stats.errors import InputError
from wargame_stats.games import all_games, get_game


def new_charts(folder: str | Path, game: str) -> list[Path]:
    """Write a game's charts as far as they are known, for an owner to fill in. No file is replaced."""
    charts = get_game(game, "charts").charts
    if charts is None:
        names = ", ".join(each.name for each in all_games() if each.charts)
        raise InputError(f"charts: those of {game} are built in whole. Name one of: {names}.")
    return charts.write(Path(folder))
