"""What all the commands that play games take: a seed, workers, players and a progress bar."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress as Bar

from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import VETERAN, get_player
from wargame_stats.scenario.changes import Changes, changes_of
from wargame_stats.scenario.names import side_named
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.shell import pasteable

MAX_GAMES, MAX_JOBS = 1_000_000, 1024


def seed_of(seed: int | None, place: str = "seed") -> int:
    if seed is None:
        return secrets.randbits(32)
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"{place} is {seed!r}. Give a whole number from 0.")
    return int(seed)


def jobs_of(jobs: int | None) -> int | None:
    return jobs if jobs in (None, -1) else one_whole("jobs", jobs, 1, MAX_JOBS)


def side_of(scenario: Scenario, name: str, place: str) -> int:
    return list(scenario.sides).index(side_named(place, name, scenario.sides))


def players_of(scenario: Scenario, chosen: Mapping[str, Any]) -> tuple[Player | Thinker, ...]:
    given = {side_of(scenario, side, "player's side"): player for side, player in chosen.items()}
    if len(given) < len(chosen):
        raise InputError(f"player: {' and '.join(chosen)} name a side twice. Give each side one player.")
    return tuple(
        get_player(given.get(number, VETERAN), scenario, f"player for {side}", number)
        for number, side in enumerate(scenario.sides)
    )


def weights_files(players: Mapping[str, Any] | None) -> list[Path]:
    """Those that players are read from."""
    return [Path(each) for each in (players or {}).values() if str(each).lower().endswith(".toml")]


@contextmanager
def progress_bar(wanted: bool, seed: int) -> Iterator[Callable[..., None]]:
    """It gives a `Progress`, which may also be told what the games are for."""
    console = Console(stderr=True)
    shown = wanted and (console.is_terminal or console.is_jupyter)
    bar = Bar(*Bar.get_default_columns(), MofNCompleteColumn(), console=console, disable=not shown, transient=True)
    with bar:
        task = bar.add_task(f"Seed {seed}", total=None)
        yield lambda played, planned, about=f"Seed {seed}": bar.update(
            task, completed=played, total=planned, description=about
        )


def repeated(option: str, texts: Sequence[str]) -> list[str]:
    return [word for text in texts for word in (option, text)]


def set_words(changes: Changes) -> list[str]:
    return repeated("--set", list(map(str, changes_of(changes))))


def command_line(command: str, scenario: str | Path, *words: object) -> str:
    """One that does the same again."""
    name = str(scenario)
    if name.startswith("-") or (isinstance(scenario, Path) and len(scenario.parts) == 1):
        name = f"./{name}"
    return pasteable(["wargame-stats", command, name, *words])
