"""One package a game. None imports another."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from wargame_stats.errors import InputError, look_up, spelled, unknown
from wargame_stats.play.game import Game

if TYPE_CHECKING:
    from wargame_stats.play.scenario import Scenario

REGISTRY = {
    "seven-days": "seven_days",
    "central-front": "central_front",
    "frankfurt": "frankfurt",
    "air-armor": "air_armor",
    "leningrad": "leningrad",
}


def get_game(name: str, place: str = "game") -> Game:
    game: Game = import_module(f"{__name__}.{look_up(place, name, REGISTRY)}").GAME
    return game


def all_games() -> list[Game]:
    return [get_game(name) for name in REGISTRY]


def load_scenario(scenario: "str | Path") -> "Scenario":
    """A built-in scenario by name, or a scenario's folder."""
    from wargame_stats.play.scenario import SETTINGS, read_header, with_weights

    built_in = {name: folder for game in all_games() for name, folder in game.scenarios.items()}
    folder = Path(scenario)
    if folder.name == SETTINGS:
        folder = folder.parent
    elif isinstance(scenario, str) and spelled(scenario) in built_in:
        if (folder / SETTINGS).exists():
            raise InputError(
                f"scenario: '{scenario}' is both built in and a folder here. "
                f"Write ./{scenario} for the folder, or work from elsewhere for the built-in one."
            )
        folder = built_in[spelled(scenario)]
    elif not folder.is_dir():
        raise unknown("scenario (a built-in name, or a folder)", scenario, built_in)
    game = get_game(read_header(folder).get("game", ""), f"{folder / SETTINGS}, game")
    return with_weights(game.engine.load(folder))
