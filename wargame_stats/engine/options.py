"""An option as a person or a script sees it."""

from typing import NamedTuple

from wargame_stats.engine.decisions import Kind, Stage

KINDS = {kind.name.lower(): kind for kind in Kind if kind != Kind.RESULT}
PHASES = {
    Stage.PLACE: "set-up",
    Stage.REPLACE: "replacements",
    Stage.MOVE: "movement",
    Stage.DECLARE: "combat",
    Stage.LOSE: "losses",
    Stage.RETREAT: "retreat",
    Stage.ADVANCE: "advance",
}
"""The name of each stage that is a side's to decide."""
_BEFORE_THE_HEX = {"place": "in", "exit": "from", "attack": "on"}


class Option(NamedTuple):
    """One thing that a side may do."""

    kind: str
    """`place`, `replace`, `move`, `exit`, `wait`, `attack`, `lose`, `retreat`, `stand`, `advance` or `done`."""
    unit: str | None = None
    hex: str | None = None
    path: tuple[str, ...] = ()
    """The hexes that a move, an exit or a retreat enters, in order."""

    def __repr__(self) -> str:
        where = f" {_BEFORE_THE_HEX.get(self.kind, 'to')} {self.hex}" if self.hex else ""
        way = f" by {' '.join(map(str, self.path[:-1]))}" if self.path[:-1] else ""
        return f"<{self.kind}{f' {self.unit}' if self.unit else ''}{where}{way}>"
