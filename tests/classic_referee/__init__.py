"""An independent referee for the classic rules.

It is written from docs/classic.md and docs/tables.md, and shares no code with the engine: given a scenario's
description (see scenarios.py), it replays a game's events and raises `Illegal` at the first that breaks a rule. Keep it
so. When the two disagree, the rulebook decides which is to be changed.
"""

from tests.referee.log import Illegal

from .sequence import judge

__all__ = ["Illegal", "judge"]
