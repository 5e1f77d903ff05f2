"""What a game offers to the layers above. Importing it is cheap, so that an odds look-up stays quick."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt.answers import Grid, Situation
from wargame_stats.crt.charts import Changes, ChartSet, Crt
from wargame_stats.crt.conditions import Conditions
from wargame_stats.errors import InputError

if TYPE_CHECKING:
    from wargame_stats.players.protocols import Engine


def _only_charts(*, crt: Crt = None, changes: Changes = None) -> Conditions:
    raise InputError("This game's table has no columns. Ask odds, table or check of it instead.")


def _no_table() -> Conditions:
    raise InputError("This game has no table of its own. Give your scenario's folder, or the file of its table.")


class OwnTable(Protocol):
    """The combat table that one scenario brings with it. It is made from the scenario's folder."""

    path: Path

    def __init__(self, folder: Path) -> None: ...

    def conditions(self) -> Conditions:
        """As a `Game`'s, with options of its own."""

    def choices(self) -> tuple[Mapping[str, Mapping[str, Any]], Mapping[str, Mapping[str, Any]]]:
        """As a `Game`'s variants and toggles."""


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    credit: str
    mechanics: Mapping[str, Callable[..., Distribution[Any]]]
    """Each gives a distribution of named tuples."""
    conditions: Callable[..., Conditions] | None = None
    """For a table by column and roll. Its parameters, annotated with `crt.options.Help`, are the questions' options."""
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The choices that the pocket calculator offers one of, each with its options."""
    toggles: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Those that it offers any of."""
    scenarios: Mapping[str, Path] = field(default_factory=dict)
    engine_module: str = ""
    charts: ChartSet | None = None
    """If its rules came without them."""
    situation: Callable[..., Situation] | None = None
    """Answers `odds`, where an attack takes several rolls."""
    most_steps: tuple[int, int] = (9, 9)
    """Of one attacker and one defender in a `situation`; or 0, for a side whose bare number needs no steps."""
    grid: Callable[..., Grid] | None = None
    """Answers `table`, where there are no `conditions`."""
    own_table: Callable[[], type[OwnTable]] | None = None
    """Imports the class of a scenario's table, in a game whose scenarios each have their own."""

    def question(self, command: str) -> Callable[..., Any]:
        """The function whose parameters are a command's options."""
        if self.conditions is None and self.charts is None:
            return _no_table
        own = {"odds": self.situation, "table": self.grid}.get(command)
        return own or self.conditions or _only_charts

    @property
    def engine(self) -> "Engine":
        if not self.engine_module:
            raise InputError(f"game: {self.name} is not played on a map here. Ask for its odds instead.")
        return cast("Engine", import_module(self.engine_module))
