"""Short marks of all that decides a run's games, by which a change to any of it is noticed."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from wargame_stats.crt.table import BUILT_IN
from wargame_stats.games import get_game
from wargame_stats.jit.compiler import rules_hash
from wargame_stats.players.own import OwnPlayer
from wargame_stats.players.roster import with_evaluators
from wargame_stats.runs.fingerprints import fingerprint
from wargame_stats.runs.loop import Match, play

TRIAL_GAMES = 8
_PACKAGE = Path(__file__).parents[1]


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


@cache
def hash_of_rules(game: str) -> str:
    """Of its compiled rules, the Python that drives them, the built-in charts and the untrained weights."""
    found = (
        _PACKAGE.glob("runs/*.py"),
        _PACKAGE.glob("players/**/*.py"),
        _PACKAGE.glob("players/regular/*.toml"),
        BUILT_IN.glob("*.csv"),
        BUILT_IN.glob("*.toml"),
    )
    texts = [path.read_text("utf-8") for paths in found for path in sorted(paths, key=Path.as_posix)]
    return digest([rules_hash(get_game(game).engine_module), *texts])


def hash_of_players(match: Match) -> str:
    """A user's own object may rest on any code, so it is also known by how it plays a few games.

    Evaluators do not count, since a journal keeps its own.
    """
    own = [fingerprint(player.given) for player in match.players if isinstance(player, OwnPlayer)]
    trials = (play(replace(match, seed=0), number).row["checksum"] for number in range(TRIAL_GAMES * bool(own)))
    return digest([with_evaluators(match.players, ()), *own, *trials])
