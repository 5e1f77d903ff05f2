"""Every pairing of the computer players, on the same dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.analysis.ladders import Pairings
from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.records import as_records
from wargame_stats.experiments.training import SPREAD, train_veteran
from wargame_stats.players.roster import EXPERT, LEVELS, NOVICE, RANDOM, STYLES, VETERAN, get_player, levels_of
from wargame_stats.runs.answers import Fixture, answers, row_of
from wargame_stats.runs.blunders import count_blunders
from wargame_stats.runs.loop import Match
from wargame_stats.runs.workers import Progress, Workers
from wargame_stats.scenario.scenario import Scenario

WATCHED = 40
"""The games in which blunders are counted."""
SOUND = 10
"""In points of win rate: a side that gains less than this by retraining was not far from its best reply."""


class Effort(NamedTuple):
    games: int
    """Of each pairing."""
    expert_games: int
    """Of each that has an expert."""
    budget: int
    retrain: int
    """For each side to learn from, or 0."""


@dataclass(frozen=True)
class Ladder:
    scenario: Scenario
    seed: int
    effort: Effort
    pairings: Pairings
    retraining: pd.DataFrame
    """What each side gains by training against the other's fixed play."""
    blunders: pd.DataFrame
    """The mean count in a game, by level and side, between equals."""
    command: str = ""
    folder: Path | None = None

    @property
    def games(self) -> pd.DataFrame:
        return self.pairings.games

    @property
    def findings(self) -> list[str]:
        skill = self.pairings.skill_share()
        return [
            self.pairings.on_skill()[1],
            self.pairings.on_learning(),
            f"With each side's level drawn by lot, about {skill:.0%} of the variance of results is skill, "
            f"and {1 - skill:.0%} is dice.",
            *self.pairings.on_styles(),
            *map(self._on_retraining, self.retraining.to_dict("records")),
        ]

    def _on_retraining(self, row: dict[Any, Any]) -> str:
        found = f"{with_margin(row['win_rate_gain'], row['win_rate_margin'])} points of win rate"
        warning = " So the verdict may move with better play." * (row["win_rate_gain"] >= SOUND)
        name = self.scenario.sides[row["side"]]
        return f"Retraining {name} for {self.effort.retrain:,} games against fixed play gains {found}.{warning}"

    @property
    def summary(self) -> dict[str, Any]:
        tables = {
            "matrix": self.pairings.matrix(),
            "same_games": self.pairings.shared.matrix(),
            "equal_skill": self.pairings.equal_skill(),
            "steps": self.pairings.steps(),
            "retraining": self.retraining,
            "blunders": self.blunders,
        }
        return {
            "title": self.scenario.full_title,
            "sides": dict(self.scenario.sides),
            "seed": self.seed,
            **self.effort._asdict(),
            "unit": self.pairings.unit,
            "verdict_changes": self.pairings.on_skill()[0],
            "skill_share": self.pairings.skill_share(),
            "findings": self.findings,
            "warnings": list(self.scenario.warnings),
            **{name: as_records(table) for name, table in tables.items()},
            "command": self.command,
        }


def _pairings(scenario: Scenario) -> Iterator[tuple[str, str]]:
    yield from ((RANDOM, VETERAN), (VETERAN, RANDOM))
    yield from product((*levels_of(scenario)[1:], *STYLES), repeat=2)


def climb(scenario: Scenario, seed: int, effort: Effort, workers: Workers, progress: Progress) -> Ladder:
    players = {name: get_player(name, scenario) for name in (*LEVELS, *STYLES)}
    players[EXPERT] = get_player(f"{EXPERT}:{effort.budget}", scenario)
    counts = {pair: effort.expert_games if EXPERT in pair else effort.games for pair in _pairings(scenario)}
    rows: list[dict[str, Any]] = []
    for pair, count in counts.items():
        fixtures = Fixture(Match(scenario, (players[pair[0]], players[pair[1]]), seed), range(count))
        for row in answers(workers, row_of, [fixtures], count):
            rows.append(dict(zip(scenario.sides, pair, strict=True)) | row)
            progress(len(rows), sum(counts.values()))
    retrained = [
        train_veteran(scenario, [side], effort.retrain, seed, SPREAD, workers, progress)[1]
        for side in range(2 * bool(effort.retrain))
    ]
    return Ladder(
        scenario,
        seed,
        effort,
        Pairings(pd.DataFrame(rows), scenario.sides, levels_of(scenario), VETERAN, STYLES, scenario.plural),
        pd.concat(retrained, ignore_index=True).drop(columns="adopted") if retrained else pd.DataFrame(),
        pd.concat(
            [watch(scenario, seed, players[name], min(WATCHED, effort.games), workers) for name in (NOVICE, VETERAN)],
            ignore_index=True,
        ),
    )


def watch(scenario: Scenario, seed: int, player: Any, games: int, workers: Workers) -> pd.DataFrame:
    """Each side's mean count of blunders in a game, when one player takes both."""
    fixtures = Fixture(Match(scenario, (player,) * 2, seed), range(games))
    counted = list(answers(workers, count_blunders, [fixtures], games))
    means = [pd.DataFrame([game[side] for game in counted]).mean().to_dict() for side in range(2)]
    return pd.DataFrame(
        [{"player": player.name, "side": s} | each for s, each in zip(scenario.sides, means, strict=True)]
    )
