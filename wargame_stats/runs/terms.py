"""What a run was asked to do, and whether another request may go on with it."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version

from pydantic import BaseModel, NonNegativeInt

from wargame_stats.runs.hashes import digest, hash_of_players, hash_of_rules
from wargame_stats.runs.loop import Match
from wargame_stats.shell import pasteable

FORMAT = 1
Sizes = dict[str, int | float | None]


class Terms(BaseModel, frozen=True):
    format: int = FORMAT
    version: str
    seed: NonNegativeInt
    hashes: dict[str, str]
    players: list[str]
    changes: list[str]
    question: list[str]
    """The options that cannot change, other than the above."""
    sizes: Sizes = {}
    """Those that can: how many games, and the like."""


def terms_of(matches: Sequence[Match], question: Sequence[object]) -> Terms:
    """Of one match, or of two that are compared."""
    marks = {
        "rules": [hash_of_rules(match.scenario.game) for match in matches],
        "scenario": [match.scenario.digest for match in matches],
        "players": [hash_of_players(match) for match in matches],
    }
    last = matches[-1]
    return Terms(
        version=version("wargame-stats"),
        seed=last.seed,
        hashes={name: digest(each) if each[1:] else each[0] for name, each in marks.items()},
        players=[f"{side}={player.name}" for side, player in zip(last.scenario.sides, last.players, strict=True)],
        changes=list(last.scenario.changes),
        question=list(map(str, question)),
    )


def differences(begun: Terms, asked: Terms) -> Iterator[str]:
    """Why the games that were `begun` are not those that are `asked` for, with what to do about it."""
    changed = [name for name, mark in asked.hashes.items() if begun.hashes.get(name) != mark]
    if "scenario" in changed and begun.changes != asked.changes:
        yield f"the scenario has changed. It was begun with {_options('--set', begun.changes) or 'no --set'}"
    elif "scenario" in changed:
        yield "the scenario has changed. Put back its files, any that train wrote too, and give the same changes"
    if "players" in changed and begun.players != asked.players:
        yield f"the players have changed. It was begun with {_options('--player', begun.players)}"
    elif "players" in changed:
        yield "the players have changed: they have the same names, but play differently or were edited. Put them back"
    if "rules" in changed:
        yield f"the rules have changed. Go back to the code that began it, wargame-stats {begun.version}"
    if begun.seed != asked.seed:
        yield f"the seed has changed. It was begun with --seed {begun.seed}"
    if begun.question != asked.question:
        options = pasteable(begun.question) or "fewer options"
        yield f"the question has changed. It was begun with {options}, so ask the same"


def _options(option: str, values: Sequence[str]) -> str:
    return pasteable(word for value in values for word in (option, value))
