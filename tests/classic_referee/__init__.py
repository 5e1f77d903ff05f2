"""An independent referee for the classic rules.

It is written from docs/classic.md and docs/tables.md, and shares no code with the engine: given a scenario's
description (see scenarios.py), it replays a game's events and raises `Illegal` at the first that breaks a rule. Keep it
so. Given the decisions that its players met, it also lists the legal options at each. When the two disagree,
the rulebook decides which is to be changed.
"""

from tests.referee.log import Illegal

from .options import Decision
from .sequence import judge

__all__ = ["Decision", "Illegal", "judge"]
