"""What the questions about a scenario share: their trials, and the findings that their tables carry."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.analysis.wins import listed
from wargame_stats.api.settings import command_line, jobs_of, players_of, progress_bar
from wargame_stats.experiments.trials import Trials
from wargame_stats.games import load_scenario
from wargame_stats.play.changes import Changes, changes_of
from wargame_stats.runs.batches import workers_for


@contextmanager
def trials_of(
    scenario: str | Path,
    changes: Changes,
    players: Mapping[str, Any] | None,
    seed: int,
    jobs: int | None,
    progress: bool,
) -> Iterator[Trials]:
    loaded, seat = load_scenario(scenario, changes), partial(players_of, chosen=players or {})
    seat(loaded)
    with workers_for(loaded, jobs_of(jobs)) as workers, progress_bar(progress, seed) as show:
        yield Trials(scenario, list(map(str, changes_of(changes))), seat, workers, show)


def repeated(option: str, texts: Sequence[str]) -> list[str]:
    return [word for text in texts for word in (option, text)]


def told(
    table: pd.DataFrame, kind: str, trials: Trials, seed: int, words: Sequence[object], findings: list[str], **more: Any
) -> pd.DataFrame:
    """The table, with its findings and the command that makes it again in its `attrs`."""
    scenario, names = trials.scenario, [player.name for player in trials.seat(trials.scenario)]
    seats = [f"{side}={name}" for side, name in zip(scenario.sides, names, strict=True)]
    players = " and ".join(f"{name} as {side}" for name, side in zip(names, scenario.sides.values(), strict=True))
    notes = [f"The computer players were {players}. Intervals are 95%, and cover the dice only."]
    notes += (
        [f"The scenario is changed by {listed(scenario.changes)}."] if scenario.changes and kind != "compare" else []
    )
    notes += (
        [f"It has assumed values for {listed(scenario.assumed)}."] if scenario.assumed and kind != "sensitivity" else []
    )
    changes = repeated("--a" if kind == "compare" else "--set", trials.changes)
    command = command_line(kind, trials.name, *words, "--seed", seed, *changes, *repeated("--player", seats))
    table.attrs = {"kind": kind, "title": scenario.full_title, "sides": dict(scenario.sides), "findings": findings}
    table.attrs.update(notes=notes, **more, seed=seed, command=command)
    return table
