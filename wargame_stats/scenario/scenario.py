"""What the layers above know of a scenario, once it is loaded."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from wargame_stats.board.mapfile import HexMap
from wargame_stats.scenario.log_names import LogNames
from wargame_stats.scenario.positions import POSITION, PositionFile, position_text
from wargame_stats.scenario.victory import Scoring
from wargame_stats.sources import Source


class Piece(NamedTuple):
    """A unit, as a page draws it."""

    name: str
    side: int
    nationality: str
    kind: str
    strength: int
    turn: int = 0
    """Of its arrival, or 0 for the set-up."""
    hexes: tuple[int, ...] = ()
    """Where it sets up or enters; of an area around a hex, only that hex."""


class Measure(NamedTuple):
    """A column of the results whose distribution the report draws."""

    column: str
    label: str
    needed: int
    variant: str
    """The variant in which it decides the game."""


class SavedPosition(NamedTuple):
    """Where a scenario's games begin, if not with the set-up."""

    file: PositionFile
    turn: int
    opening: Any
    """Events that lay it out on an empty map, for a log to begin with."""
    scenario: "Scenario"
    """As it is without the position."""


@dataclass(frozen=True)
class Scenario:
    game: str
    title: str
    folder: Path
    sides: Mapping[str, str]
    """Each side's key, and its name in a sentence."""
    turns: int
    map: HexMap
    home: Any
    """The side that controls each hex at the start, or -1."""
    objectives: Any
    """Whether each hex counts for victory."""
    pieces: tuple[Piece, ...]
    series: tuple[str, ...]
    """What is counted for each side on each turn."""
    sources: Mapping[str, Counter[Source]]
    options: Mapping[str, bool]
    log_names: LogNames
    start: Any
    """The game's own arrays before set-up, or at the `position`."""
    variant_column: str = ""
    """The column of the results that says which of the `variants` a game drew, if the scenario has any."""
    variants: tuple[str, ...] = ("",)
    measures: tuple[Measure, ...] = ()
    scoring: Scoring | None = None
    stored: Mapping[str, Any] = field(default_factory=dict)
    """What the layers above have read from its folder, such as the players' weights, by the file's name."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """As they were read, so that a run stores what it played."""
    changes: tuple[str, ...] = ()
    """Made to what the files say, each as KEY=VALUE."""
    given_changes: tuple[str, ...] = ()
    """Those of them that its folder does not store."""
    handicap: float = 0
    """Added to the first side's points."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """By terrain, where the scenario chooses them."""
    credit: str = ""
    """Where it is not that of its game."""
    reconstructed: bool = True
    """Whether its assumed values stand for those of a published game."""
    plural: frozenset[str] = frozenset()
    """The sides whose names take a plural verb."""
    is_searched: bool = False
    """Whether its rules offer decisions, which the veteran and the expert search, and scripts take one by one."""
    has_mechanisms: bool = False
    """Whether it uses the further mechanisms of the classic rules, beyond moving and then fighting."""
    warnings: tuple[str, ...] = ()
    """What `check` warns of, once it has been loaded to be played."""
    built_in_as: str = ""
    """Its name, if it is built in."""
    position: SavedPosition | None = None
    omitted: tuple[str, ...] = ()
    """The rules of its printed game that it says it leaves out."""

    def side_with(self, side: str, singular: str, plural: str) -> str:
        """A side's name with the verb that agrees, such as `Red wins` or `the Allies win`."""
        return f"{self.sides[side]} {plural if side in self.plural else singular}"

    @property
    def assumed(self) -> list[str]:
        return [what for what, marks in self.sources.items() if marks[Source.ASSUMED]]

    @property
    def on_omissions(self) -> list[str]:
        """The sentence that lists what is `omitted`, if anything is."""
        rules = "; ".join(each.rstrip(". ") for each in self.omitted)
        return [f"These rules of the game are left out: {rules}."] * bool(self.omitted)

    @property
    def full_title(self) -> str:
        return self.title + (" (reconstructed)" if self.reconstructed else " (with assumed values)") * bool(
            self.assumed
        )

    @property
    def paths(self) -> list[Path]:
        """Of the files that it was read from."""
        return [*(self.folder / name for name in self.files), *([self.position.file.path] if self.position else [])]

    @property
    def without_position(self) -> "Scenario":
        """The same scenario from its set-up, with the `digest` that it has then."""
        return self.position.scenario if self.position else self

    @property
    def first_turn(self) -> int:
        """The one in which its games begin. The set-up is 0."""
        return self.position.turn if self.position else 0

    @property
    def opening(self) -> list[tuple[int, Any]]:
        """The events that lay out any saved position, with their turn."""
        return [(self.position.turn, self.position.opening)] if self.position else []

    @property
    def kept_files(self) -> dict[str, bytes]:
        """Those of a run's copy, in which any position names the folder that it lies in."""
        if self.position is None:
            return dict(self.files)
        return {**self.files, POSITION: position_text({"scenario": ".", **self.position.file.tree}, {})}

    @cached_property
    def digest(self) -> str:
        """Of its files and changes, and of what any position says, wherever that lies."""
        position = repr(self.position.file.tree) if self.position else ""
        return hashlib.sha256(f"{sorted(self.files.items())!r}{position}".encode()).hexdigest()[:16]
