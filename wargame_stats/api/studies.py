"""What the questions about a scenario share: their trials, and the findings that their tables carry."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from wargame_stats.analysis.wins import listed
from wargame_stats.api.diagnostics import load_to_play
from wargame_stats.api.pages import named, study_files
from wargame_stats.api.running import Options, Request, Underway, issue, running
from wargame_stats.api.seating import notes_on, on_strength
from wargame_stats.api.settings import command_line, players_of, repeated, weights_files
from wargame_stats.experiments.trials import Trials
from wargame_stats.files import replace_together
from wargame_stats.players.roster import evaluators_of
from wargame_stats.scenario.changes import Changes, changes_of
from wargame_stats.scenario.scenario import Scenario


class Study:
    def __init__(self, kind: str, scenario: str | Path, changes: Changes, underway: Underway) -> None:
        self.kind, self.matches, self.seed = kind, underway.matches, underway.seed
        self._practice_words = underway.practice_words
        texts, match = list(map(str, changes_of(changes))), underway.matches[0]
        self.trials = Trials(scenario, texts, match.scenario, match.players, underway.coach, underway.progress)
        self.warnings = list(match.scenario.warnings)

    def warn(self, warnings: Sequence[str]) -> None:
        """Of some of its settings."""
        self.warnings += warnings
        issue(warnings, self.trials.scenario)

    def told(self, table: pd.DataFrame, words: Sequence[object], findings: list[str], **more: Any) -> pd.DataFrame:
        """The table, with its findings and the command that makes it again in its `attrs`."""
        kind, trials, scenario = self.kind, self.trials, self.trials.scenario
        names = [player.name for player in trials.players]
        seats = [f"{side}={name}" for side, name in zip(scenario.sides, names, strict=True)]
        players = " and ".join(f"{name} as {side}" for name, side in zip(names, scenario.sides.values(), strict=True))
        notes = [f"The computer players were {players.removesuffix('.')}. {self._on_intervals()}"]
        notes += filter(None, [on_strength(scenario, trials.players)])
        practice = trials.coach.practice
        notes += dict.fromkeys(
            note for each in self.matches for note in notes_on(each.scenario, each.players, practice)
        )
        if scenario.changes and kind != "compare":
            notes.append(f"The scenario is changed by {listed(scenario.changes)}.")
        if scenario.assumed and kind != "sensitivity":
            notes.append(f"It has assumed values for {listed(scenario.assumed)}.")
        notes += scenario.on_omissions
        changes = repeated("--a" if kind == "compare" else "--set", trials.changes)
        command = command_line(
            kind,
            trials.name,
            *words,
            "--seed",
            self.seed,
            *changes,
            *repeated("--player", seats),
            *self._practice_words,
        )
        table.attrs = {"kind": kind, "title": scenario.full_title, "sides": dict(scenario.sides), "findings": findings}
        table.attrs.update(warnings=self.warnings, notes=notes, **more, seed=self.seed, command=command)
        table.attrs["inputs"] = named(path for match in self.matches for path in match.scenario.paths)
        return table

    def _on_intervals(self) -> str:
        if not evaluators_of(self.trials.players):
            return "Intervals are 95%, and cover the dice only."
        if self.trials.coach.practice.games == 0:
            return "They had no practice. Intervals are 95%, and cover the dice only."
        return "They practised each setting. Intervals are 95%, and cover the dice and how far the pairs differ."

    def saved(self, table: pd.DataFrame) -> pd.DataFrame:
        """If there is a folder, its files are written there, and `attrs` has the `folder`."""
        if journal := self.trials.coach.workers.journal:
            with journal.writing():
                replace_together(study_files(table, journal.folder))
            table.attrs["folder"] = journal.folder
        return table


@contextmanager
def study_of(
    kind: str,
    scenario: str | Path,
    changes: Changes,
    players: Mapping[str, Any] | None,
    games: int,
    question: Sequence[object] = (),
    other: Scenario | None = None,
    **options: Unpack[Options],
) -> Iterator[Study]:
    """`other` is a second scenario that it plays."""
    scenarios = [load_to_play(scenario, changes), *([other] if other else [])]
    seated = [(each, players_of(each, players or {})) for each in scenarios]
    request = Request(kind, seated, {"games": games}, question, weights_files(players))
    with running(request, **options) as underway:
        yield Study(kind, scenario, changes, underway)
