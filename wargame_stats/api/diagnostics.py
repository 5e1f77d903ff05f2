"""What `check` knows of a scenario, told by every command that plays it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wargame_stats.analysis.findings import find_all
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.errors import InputError, spelled
from wargame_stats.experiments.trials import texts_of
from wargame_stats.games import get_game, read_scenario
from wargame_stats.runs.folder import Run
from wargame_stats.scenario.changes import Changes, changes_of
from wargame_stats.scenario.diagnostics import common_diagnostics
from wargame_stats.scenario.limits import SETTINGS
from wargame_stats.scenario.loader import ACCEPT, Loader
from wargame_stats.scenario.scenario import Scenario


def diagnostics_of(scenario: Scenario, loader: Loader) -> list[Diagnostic]:
    """Those that the scenario does not accept, each saying how it could."""
    scenario = scenario.without_position
    own = get_game(scenario.game).engine.diagnostics(scenario, loader)
    found = list(dict.fromkeys((*common_diagnostics(scenario, loader), *own, *_reversals(loader))))
    kept = [_with_hint(each) for each in found if not any(_accepts(key, each) for key in loader.accepted)]
    idle = [key for key in loader.accepted if not any(_accepts(key, each) for each in found)]
    return kept + [loader.diagnostic((ACCEPT,), f"nothing has the key '{key}'.", Severity.SPARE) for key in idle]


def _accepts(key: str, diagnostic: Diagnostic) -> bool:
    return f"{spelled(diagnostic.key)}.".startswith(f"{spelled(key)}.")


def _with_hint(diagnostic: Diagnostic) -> Diagnostic:
    hint = f' If it is meant, put {ACCEPT} = ["{diagnostic.key}"] at the top of {SETTINGS}.'
    return diagnostic._replace(
        message=diagnostic.message + hint * (diagnostic.severity != Severity.SPARE and bool(diagnostic.key))
    )


def _reversals(loader: Loader) -> Iterator[Diagnostic]:
    if conditions := loader.own_table:
        for finding in find_all(conditions):
            if finding.kind == "reversal":
                yield Diagnostic("table.reversals", f"{conditions.table.place}: {finding.message}")


def _read(scenario: str | Path, changes: Changes, as_played: bool = False) -> tuple[Scenario, list[Diagnostic]]:
    loaded, loader = read_scenario(scenario, changes, as_played)
    loader.mistakes.refuse()
    assert loaded is not None
    return loaded, [each for each in diagnostics_of(loaded, loader) if each.severity != Severity.SPARE]


def _refuse_slips(diagnostics: Sequence[Diagnostic]) -> None:
    if slips := [each.message for each in diagnostics if each.severity == Severity.SLIP]:
        raise InputError(*slips)


def _text(diagnostic: Diagnostic, scenario: Scenario) -> str:
    """Without the folder, since it is kept with results that may move."""
    return diagnostic.message.removeprefix(f"{scenario.folder}{os.sep}")


def load_to_play(scenario: str | Path, changes: Changes = None) -> Scenario:
    """With its `warnings`. One that has a plain slip is refused."""
    loaded, diagnostics = _read(scenario, changes)
    _refuse_slips(diagnostics)
    return replace(loaded, warnings=tuple(_text(each, loaded) for each in diagnostics))


def warnings_at(scenario: str | Path, changes: Changes, settings: Sequence[Mapping[str, Any]]) -> list[str]:
    """Those that only some settings of a study bring about. A slip stops it only if every setting has that one."""
    texts = list(map(str, changes_of(changes)))
    loaded, usual = _read(scenario, texts)
    found: dict[str, dict[int, Diagnostic]] = {}
    for number, setting in enumerate(settings):
        for diagnostic in _read(scenario, [*texts, *texts_of(setting)])[1]:
            found.setdefault(diagnostic.key, {}).setdefault(number, diagnostic)
    _refuse_slips([each[0] for each in found.values() if len(each) == len(settings) > 1])
    warnings = []
    for (number, diagnostic), *others in (
        each.items() for key, each in found.items() if key not in {d.key for d in usual}
    ):
        more = f", and {len(others)} more of the settings" * bool(others)
        warnings.append(f"At {' and '.join(texts_of(settings[number]))}{more}: {_text(diagnostic, loaded)}")
    return warnings


def with_warnings(run: Run) -> Run:
    """A folder whose summary lists no `warnings` gets those of its copy of the scenario, slips and all."""
    if "warnings" not in run.summary:
        loaded, diagnostics = _read(run.match.scenario.folder, None, as_played=True)
        run.summary["warnings"] = [_text(each, loaded) for each in diagnostics]
    return run
