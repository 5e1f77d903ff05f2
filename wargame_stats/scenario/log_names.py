"""What a scenario calls the numbers in its log."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple


class LogNames(NamedTuple):
    """Names for the numbers in `what`, for a page to show."""

    phases: tuple[str, ...]
    declarations: tuple[str, ...]
    rolls: tuple[str, ...]
    support: tuple[str, ...]
    markers: tuple[str, ...]
    moves: tuple[str, ...]
    advances: tuple[str, ...]
    results: tuple[str, ...]
    setbacks: tuple[str, ...]
    """The results that cost the attacker more than the defender."""
    roll: str
    """How an attack's `roll` and `drm` are told."""
    middle_roll: float
    """The mean of an attack's dice."""
    luck: Mapping[int, tuple[str, str]]
    """The rolls that are made once a turn: each with its name, and its outcome or "" if that is the event's side."""
    amount: str = " (follow-up)"
    """What an attack is called if its event has one."""
    per_factor: int = 1
    """What a factor of strength counts in an attack's event."""
    formations: tuple[str, ...] = ()
    """Those that can be activated."""
    tallies: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()


def names_of(members: type[Enum]) -> tuple[str, ...]:
    return tuple(member.name.lower().replace("_", " ") for member in members)
