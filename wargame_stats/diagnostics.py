"""What a scenario's files allow, but its designer can hardly mean."""

from enum import IntEnum
from typing import NamedTuple


class Severity(IntEnum):
    """What is done about a diagnostic, unless the scenario accepts it."""

    SPARE = 0
    """It is never used, and does no harm. Only `check` mentions it."""
    WARNING = 1
    """It stands beside every result."""
    SLIP = 2
    """It is plainly a mistake, and no game is played."""


class Diagnostic(NamedTuple):
    """The scenario loads in spite of any, so that a run which was stored with one still opens."""

    key: str
    """By which the scenario's `accept` names it. One with no key cannot be accepted."""
    message: str
    severity: Severity = Severity.WARNING


class ScenarioWarning(UserWarning):
    """Issued for each of a scenario's warnings, before its games are played."""
