"""An option as a person or a script sees it."""

from typing import NamedTuple

from wargame_stats.engine.decisions import Kind, Stage

KINDS = {kind.name.lower(): kind for kind in Kind if kind != Kind.RESULT}
PHASES = {
    Stage.PLACE: "set-up",
    Stage.REPLACE: "replacements",
    Stage.MOVE: "movement",
    Stage.DECLARE: "combat",
    Stage.ACTIVATE: "activation",
    Stage.DEMOLISH: "demolition",
    Stage.ORDER: "order",
    Stage.SUPPORT: "support",
    Stage.LOWER: "odds",
    Stage.LOSE: "losses",
    Stage.RETREAT: "retreat",
    Stage.ADVANCE: "advance",
}
"""The name of each stage that is a side's to decide."""
_BEFORE_THE_HEX = {"place": "in", "exit": "from", "attack": "on", "replace": "in", "overrun": "on", "sail": "from"}
_BEFORE_THE_HEX |= {"fight": "at", "demolish": "at"}


class Option(NamedTuple):
    """One thing that a side may do."""

    kind: str
    """Such as `move`, `attack` or `done`. docs/decisions.md lists them."""
    unit: str | None = None
    hex: str | None = None
    path: tuple[str, ...] = ()
    """The hexes that a move, an exit or a retreat enters, in order."""
    what: str | None = None
    """A formation, a pool, or the hex across a hexside."""

    def __repr__(self) -> str:
        where = f" {_BEFORE_THE_HEX.get(self.kind, 'to')} {self.hex}" if self.hex else ""
        way = f" by {' '.join(map(str, self.path[:-1]))}" if self.path[:-1] else ""
        return f"<{self.kind}{f' {self.unit}' if self.unit else ''}{where}{way}{f' {self.what}' if self.what else ''}>"
