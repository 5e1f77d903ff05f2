"""What `check` knows of a scenario, told by every command that plays it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wargame_stats.analysis.findings import find_all
from wargame_stats.doubts import Doubt, Weight
from wargame_stats.errors import InputError, spelled
from wargame_stats.experiments.trials import texts_of
from wargame_stats.games import get_game, read_scenario
from wargame_stats.play.changes import Changes, changes_of
from wargame_stats.play.doubts import common_doubts
from wargame_stats.play.game import SETTINGS
from wargame_stats.play.reading import ACCEPT, Reading
from wargame_stats.play.scenario import Scenario
from wargame_stats.runs.folder import Run


def doubts_of(scenario: Scenario, reading: Reading) -> list[Doubt]:
    """Those that the scenario does not accept, each saying how it could."""
    own = get_game(scenario.game).engine.doubts(scenario, reading)
    found = list(dict.fromkeys((*common_doubts(scenario, reading), *own, *_reversals(reading))))
    kept = [_with_hint(each) for each in found if not any(_accepts(key, each) for key in reading.accepted)]
    idle = [key for key in reading.accepted if not any(_accepts(key, each) for each in found)]
    return kept + [reading.doubt((ACCEPT,), f"nothing has the key '{key}'.", Weight.SPARE) for key in idle]


def _accepts(key: str, doubt: Doubt) -> bool:
    return f"{spelled(doubt.key)}.".startswith(f"{spelled(key)}.")


def _with_hint(doubt: Doubt) -> Doubt:
    hint = f' If it is meant, put {ACCEPT} = ["{doubt.key}"] at the top of {SETTINGS}.'
    return doubt._replace(message=doubt.message + hint * (doubt.weight != Weight.SPARE and bool(doubt.key)))


def _reversals(reading: Reading) -> Iterator[Doubt]:
    if conditions := reading.own_table:
        for finding in find_all(conditions):
            if finding.kind == "reversal":
                yield Doubt("table.reversals", f"{conditions.table.place}: {finding.message}")


def _read(scenario: str | Path, changes: Changes, as_played: bool = False) -> tuple[Scenario, list[Doubt]]:
    loaded, reading = read_scenario(scenario, changes, as_played)
    reading.mistakes.refuse()
    assert loaded is not None
    return loaded, [each for each in doubts_of(loaded, reading) if each.weight != Weight.SPARE]


def _refuse_slips(doubts: Sequence[Doubt]) -> None:
    if slips := [each.message for each in doubts if each.weight == Weight.SLIP]:
        raise InputError(*slips)


def _text(doubt: Doubt, scenario: Scenario) -> str:
    """Without the folder, since it is kept with results that may move."""
    return doubt.message.removeprefix(f"{scenario.folder}{os.sep}")


def load_to_play(scenario: str | Path, changes: Changes = None) -> Scenario:
    """With its `warnings`. One that has a plain slip is refused."""
    loaded, doubts = _read(scenario, changes)
    _refuse_slips(doubts)
    return replace(loaded, warnings=tuple(_text(each, loaded) for each in doubts))


def warnings_at(scenario: str | Path, changes: Changes, settings: Sequence[Mapping[str, Any]]) -> list[str]:
    """Those that only some settings of a study bring about. A slip stops it only if every setting has that one."""
    texts = list(map(str, changes_of(changes)))
    loaded, usual = _read(scenario, texts)
    found: dict[str, dict[int, Doubt]] = {}
    for number, setting in enumerate(settings):
        for doubt in _read(scenario, [*texts, *texts_of(setting)])[1]:
            found.setdefault(doubt.key, {}).setdefault(number, doubt)
    _refuse_slips([each[0] for each in found.values() if len(each) == len(settings) > 1])
    warnings = []
    for (number, doubt), *others in (each.items() for key, each in found.items() if key not in {d.key for d in usual}):
        more = f", and {len(others)} more of the settings" * bool(others)
        warnings.append(f"At {' and '.join(texts_of(settings[number]))}{more}: {_text(doubt, loaded)}")
    return warnings


def with_warnings(run: Run) -> Run:
    """A folder whose summary lists no `warnings` gets those of its copy of the scenario, slips and all."""
    if "warnings" not in run.summary:
        loaded, doubts = _read(run.match.scenario.folder, None, as_played=True)
        run.summary["warnings"] = [_text(each, loaded) for each in doubts]
    return run
