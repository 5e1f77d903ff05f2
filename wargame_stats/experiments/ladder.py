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
from wargame_stats.experiments.practice_gains import practise_on
from wargame_stats.experiments.training import SPREAD, train_weights
from wargame_stats.players.protocols import Thinker
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import (
    EXPERT,
    LEVELS,
    NOVICE,
    RANDOM,
    STYLES,
    VETERAN,
    evaluators_of,
    get_player,
    levels_of,
)
from wargame_stats.runs.answers import Fixture, answers, row_of
from wargame_stats.runs.blunders import count_blunders
from wargame_stats.runs.coach import Coach
from wargame_stats.runs.loop import Match
from wargame_stats.runs.workers import Progress, Workers, compile_for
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
    notes: tuple[str, ...] = ()
    """On who played."""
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
            *self.notes,
        ]

    def _on_retraining(self, row: dict[Any, Any]) -> str:
        found = f"{with_margin(row['win_rate_gain'], row['win_rate_margin'])} points of win rate"
        warning = " So the verdict may move with better play." * (row["win_rate_gain"] >= SOUND)
        name = self.scenario.sides[row["side"]]
        if self.scenario.is_searched:
            practice = f"With {self.effort.retrain:,} more games of practice"
            return f"{practice}, a veteran as {name} gains {found} against one that has not had them.{warning}"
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


def climb(scenario: Scenario, seed: int, effort: Effort, coach: Coach, progress: Progress) -> Ladder:
    """Its intervals cover the dice only."""
    players, workers = _seated(scenario, effort, coach), coach.workers
    counts = {pair: effort.expert_games if EXPERT in pair else effort.games for pair in _pairings(scenario)}
    rows: list[dict[str, Any]] = []
    for pair, count in counts.items():
        fixtures = Fixture(Match(scenario, (players[pair[0]], players[pair[1]]), seed), range(count))
        for row in answers(workers, row_of, [fixtures], count):
            rows.append(dict(zip(scenario.sides, pair, strict=True)) | row)
            progress(len(rows), sum(counts.values()))
    retrained = _retrained(scenario, seed, effort.retrain, players[VETERAN], coach, progress) if effort.retrain else []
    return Ladder(
        scenario,
        seed,
        effort,
        Pairings(
            pd.DataFrame(rows).drop(columns="pair", errors="ignore"),
            scenario.sides,
            levels_of(scenario),
            VETERAN,
            STYLES,
            scenario.plural,
        ),
        pd.concat(retrained, ignore_index=True).drop(columns="adopted") if retrained else pd.DataFrame(),
        pd.concat(
            [watch(scenario, seed, players[name], min(WATCHED, effort.games), workers) for name in (NOVICE, VETERAN)],
            ignore_index=True,
        ),
    )


def _seated(scenario: Scenario, effort: Effort, coach: Coach) -> dict[str, Player | Thinker]:
    """Every level and style by its name, ready to play."""
    names = (*LEVELS, *STYLES)
    players = tuple(get_player(f"{name}:{effort.budget}" if name == EXPERT else name, scenario) for name in names)
    (match,) = coach.prepared([Match(scenario, players, 0)])
    seated = dict(zip(names, match.players, strict=True))
    coach.workers.compile(lambda: compile_for([Match(scenario, (seated[NOVICE], seated[VETERAN]), 0)]))
    return seated


def _retrained(
    scenario: Scenario, seed: int, games: int, veteran: Player | Thinker, coach: Coach, progress: Progress
) -> list[pd.DataFrame]:
    if evaluators := evaluators_of([veteran]):
        return [practise_on(scenario, evaluators, games, seed, coach)[1]]
    return [train_weights(scenario, [side], games, seed, SPREAD, coach.workers, progress)[1] for side in range(2)]


def watch(scenario: Scenario, seed: int, player: Any, games: int, workers: Workers) -> pd.DataFrame:
    """Each side's mean count of blunders in a game, when one player takes both."""
    fixtures = Fixture(Match(scenario, (player,) * 2, seed), range(games))
    counted = list(answers(workers, count_blunders, [fixtures], games))
    means = [pd.DataFrame([game[side] for game in counted]).mean().to_dict() for side in range(2)]
    return pd.DataFrame(
        [{"player": player.name, "side": s} | each for s, each in zip(scenario.sides, means, strict=True)]
    )
