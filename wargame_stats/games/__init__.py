"""One package a game. None imports another."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from wargame_stats.errors import InputError, look_up, spelled, unknown
from wargame_stats.games.game import Game
from wargame_stats.scenario.limits import SETTINGS
from wargame_stats.scenario.positions import POSITION, PositionFile, is_position, may_be_position, read_position

if TYPE_CHECKING:
    from wargame_stats.players.protocols import DecisionEngine
    from wargame_stats.scenario.changes import Changes
    from wargame_stats.scenario.loader import Loader
    from wargame_stats.scenario.scenario import Scenario

REGISTRY = {
    "seven-days": "seven_days",
    "central-front": "central_front",
    "frankfurt": "frankfurt",
    "air-armor": "air_armor",
    "leningrad": "leningrad",
    "classic": "classic",
}


def get_game(name: str, place: str = "game") -> Game:
    game: Game = import_module(f"{__name__}.{look_up(place, name, REGISTRY)}").GAME
    return game


def all_games() -> list[Game]:
    return [get_game(name) for name in REGISTRY]


def built_in_scenarios() -> dict[str, Path]:
    return {name: folder for game in all_games() for name, folder in game.scenarios.items()}


def folder_of(scenario: "str | Path") -> Path:
    """Of a built-in scenario's name, of a scenario's folder or its settings, or of a saved position."""
    folder, built_in = Path(scenario), built_in_scenarios()
    if folder.name == SETTINGS:
        return folder.parent
    if may_be_position(scenario):
        return read_position(folder, built_in).folder
    if isinstance(scenario, str) and spelled(scenario) in built_in:
        if (folder / SETTINGS).exists():
            raise InputError(
                f"scenario: '{scenario}' is both built in and a folder here. "
                f"Write ./{scenario} for the folder, or work from elsewhere for the built-in one."
            )
        return built_in[spelled(scenario)]
    if not folder.is_dir():
        raise unknown("scenario (a built-in name, a folder or a saved position)", scenario, built_in)
    return folder


def is_scenario(name: "str | Path") -> bool:
    """As against a game, or a table's file."""
    if isinstance(name, str) and spelled(name) in REGISTRY:
        return (Path(name) / SETTINGS).is_file()
    if Path(name).is_dir() or Path(name).name == SETTINGS or is_position(name):
        return True
    return isinstance(name, str) and not Path(name).suffix and spelled(name) in built_in_scenarios()


def read_scenario(
    scenario: "str | Path", changes: "Changes" = None, as_played: bool = False
) -> "tuple[Scenario | None, Loader]":
    """As far as it can be read, with the mistakes in its `Loader`."""
    from wargame_stats.players.protocols import SearchEngine
    from wargame_stats.players.stored import READERS
    from wargame_stats.scenario.changes import changes_of
    from wargame_stats.scenario.loader import Loader

    saved = read_position(Path(scenario), built_in_scenarios()) if may_be_position(scenario) else None
    if saved:
        changes = [*saved.changes, *map(str, changes_of(changes))]
    loader = Loader(saved.folder if saved else folder_of(scenario), changes, as_played)
    with loader.mistakes.noted():
        game = get_game(loader.open(), loader.place("game"))
        name = next((name for name, folder in game.scenarios.items() if folder == loader.folder), "")
        loaded = replace(game.engine.load(loader), is_searched=isinstance(game.engine, SearchEngine), built_in_as=name)
        loaded = loader.finish(loaded, READERS)
        return _at_position(loaded, saved, loader) if saved and not loader.mistakes else loaded, loader
    return None, loader


def _at_position(scenario: "Scenario", saved: PositionFile, loader: "Loader") -> "Scenario":
    from wargame_stats.players.protocols import check_decisions

    check_decisions(scenario, str(saved.path))
    if POSITION in scenario.files:
        raise InputError(f"{scenario.folder / POSITION}: has the name under which a run keeps its position. Rename it.")
    start, position = cast("DecisionEngine", get_game(scenario.game).engine).restored(scenario, saved)
    # A position says which units there are, so their number is no longer in doubt.
    loader.values |= {key: each._replace(span=None) for key, each in loader.values.items() if key.endswith(".count")}
    when = f"on turn {position.turn}" if position.turn else "in the set-up"
    return replace(scenario, start=start, position=position, title=f"{scenario.title} from a position {when}")


def load_scenario(scenario: "str | Path", changes: "Changes" = None, as_played: bool = False) -> "Scenario":
    """A built-in scenario by name, a folder or a saved position. `as_played` is for a run of version 0.1."""
    loaded, loader = read_scenario(scenario, changes, as_played)
    loader.mistakes.refuse()
    assert loaded is not None
    return loaded
