"""Games of one scenario under many settings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from wargame_stats.analysis.rates import rates
from wargame_stats.errors import Stopped, spelled
from wargame_stats.games import load_scenario
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import evaluators_of
from wargame_stats.runs.answers import Fixture, tables
from wargame_stats.runs.coach import Coach
from wargame_stats.runs.loop import Match, judged
from wargame_stats.runs.workers import Progress
from wargame_stats.scenario.changes import changes_of
from wargame_stats.scenario.loader import CHANGES, HANDICAP
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import Scoring

Setting: TypeAlias = Mapping[str, Any]
"""Changes by key."""


def texts_of(setting: Setting) -> list[str]:
    return list(map(str, changes_of(setting)))


def fresh_seed(seed: int) -> int:
    """For dice that share nothing with those of this seed."""
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


@dataclass
class Trials:
    name: str | Path
    changes: Sequence[str]
    """Those that every setting starts from."""
    scenario: Scenario
    """With those changes."""
    players: tuple[Player | Thinker, ...]
    coach: Coach
    progress: Progress
    played: int = 0
    planned: int = 0
    _kept: dict[tuple[Any, ...], tuple[pd.DataFrame, Scoring | None, float]] = field(default_factory=dict)

    @property
    def sides(self) -> list[str]:
        return list(self.scenario.sides)

    def matches(self, settings: Iterable[Setting], seed: int, one_pair_each: bool = False) -> Iterable[Match]:
        """One for each, with players that have practised it. If none needs to, each is loaded when it is wanted."""
        found = (self._match(each, seed) for each in settings)
        return self.coach.prepared(list(found), one_pair_each) if evaluators_of(self.players) else found

    def _match(self, setting: Setting, seed: int) -> Match:
        scenario = load_scenario(self.name, [*self.changes, *texts_of(setting)]) if setting else self.scenario
        for name in scenario.files.keys() & self.scenario.files.keys() - {CHANGES}:
            if scenario.files[name] != self.scenario.files[name]:
                raise Stopped(f"{scenario.folder / name}: was edited during the run. Put it back as it was.")
        if scenario.position and self.scenario.position and scenario.position.file != self.scenario.position.file:
            raise Stopped(f"{self.name}: was edited during the run. Put it back as it was.")
        return Match(scenario, self.players, seed)

    def play(self, fixtures: Iterable[Fixture], games: int) -> Iterator[pd.DataFrame]:
        """`games` is how many they come to."""
        self.planned += games
        return tables(self.coach.workers, fixtures, games, self._advance)

    def _advance(self, games: int) -> None:
        self.played += games
        self.progress(self.played, self.planned)

    def is_free(self, key: str) -> bool:
        """Whether its values can all be judged from the same games. Players by weights ignore a handicap."""
        by_weights = all(isinstance(player, Player) for player in self.players)
        return spelled(key) == HANDICAP and self.scenario.scoring is not None and by_weights

    def rates(self, settings: Sequence[Setting], seed: int, games: int) -> list[dict[str, Any]]:
        """Of each, on the same dice. All are loaded before any is played, so that a mistake shows at once."""
        played = [{key: value for key, value in each.items() if not self.is_free(key)} for each in settings]
        keys = [(seed, games, *texts_of(each)) for each in played]
        wanted = {key: each for key, each in zip(keys, played, strict=True) if key not in self._kept}
        new = dict(zip(wanted, self.matches(wanted.values(), seed), strict=True))
        fixtures = [Fixture(match, range(games)) for match in new.values()]
        for (key, match), rows in zip(new.items(), self.play(fixtures, games * len(new)), strict=True):
            self._kept[key] = (
                rows.filter(["winner", "vp", "sudden", "pair"]),
                match.scenario.scoring,
                match.scenario.handicap,
            )
        return [
            rates(self._judged(each, *self._kept[key]), self.sides) for key, each in zip(keys, settings, strict=True)
        ]

    def _judged(self, setting: Setting, rows: pd.DataFrame, scoring: Scoring | None, given: float) -> pd.DataFrame:
        """Under the setting's handicap, in place of that which was `given` when they were played."""
        for key in filter(self.is_free, setting):
            assert scoring is not None
            rows = rows.assign(**judged(scoring, rows.assign(vp=rows["vp"] - given), setting[key]))
        return rows
