"""Red's chance of winning under perfect play."""

from .compiling import compiled_search
from .rules import prepare
from .search import HABITS, TOO_BIG, search

PLAIN_STATES = 30_000  # beyond these, it is quicker to compile
MOST_STATES = 10_000_000


class TooBig(Exception):
    """The search met its cap on states."""


def chance(scenario, cap=MOST_STATES):
    """Red's exact chance. Raises `TooBig` if that takes more than `cap` states."""
    rules, start = prepare(scenario)
    value = search(rules, start, 0.0, 1.0, {}, [0] * HABITS, min(cap, PLAIN_STATES))
    if value == TOO_BIG and cap > PLAIN_STATES:
        value = compiled_search(rules, start, 0.0, 1.0, cap)
    if value == TOO_BIG:
        raise TooBig(f"The scenario has more than {cap:,} states")
    return value
