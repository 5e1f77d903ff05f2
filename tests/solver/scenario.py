"""A tiny scenario, as plain values. A hex is (column, row), each from 1."""

from dataclasses import dataclass, field

SIDES = ("red", "blue")
TERRAIN = {
    "clear": {"letter": "."},
    "woods": {"letter": "w", "cost": 2, "defense": 2},
    "town": {"letter": "t", "defense": 2},
    "lake": {"letter": "~", "cost": "prohibited"},
}


@dataclass(frozen=True)
class Unit:
    """A counter, and the hex where it starts."""

    side: str
    attack: int
    defense: int
    move: int
    place: tuple[int, int]
    steps: int = 1


@dataclass(frozen=True)
class Table:
    """A table of odds for one die: the columns as (attack, defense), six rows of codes, and their legend."""

    columns: list[tuple[int, int]]
    rows: list[list[str]]
    results: dict[str, dict]
    below: str = "no-attack"


@dataclass(frozen=True)
class Scenario:
    """Red moves first, and wins with `least` points. `map` has a string of letters for each row."""

    map: list[str]
    units: list[Unit]
    table: Table
    turns: int
    objectives: dict[tuple[int, int], int]
    least: int
    kill: tuple[int, int] = (0, 0)
    stacking: int = 1
    terrain: dict[str, dict] = field(default_factory=lambda: TERRAIN)
