"""The keys of a position's file, which docs/decisions.md explains."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from wargame_stats.engine.options import PHASES
from wargame_stats.games.classic.rules.state import Step
from wargame_stats.scenario.limits import MAX_TURNS
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.schema import AnyCase, Items, Strict, Word, among

START = "start"
ROLES = ("attacker", "defender")
Count = Annotated[int, Field(ge=0, le=10**9)]
Balance = Annotated[int, Field(ge=-(10**9), le=10**9)]
Points = Annotated[float, Field(ge=-1e12, le=1e12)]
Names = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


MARKS = {
    "stopped": "has_moved",
    "attacked": "has_attacked",
    "was-attacked": "was_attacked",
    "fired": "has_fired",
    "displaced": "was_displaced",
    "replaced": "was_replaced",
    "spent": "is_spent",
    "fed": "fed",
    "rests": "rests",
    "dropped": "drops",
    "out-of-command": "commanded",
}
"""Each with the field of a unit that it sets, or for the last, clears."""
UNIT_COUNTS = ("spent", "bonus_spent", "hexes_entered", "shots", "hunger")


def _as_table(given: Any) -> Any:
    return given if isinstance(given, dict) else {"hex": given}


class UnitNow(Strict):
    """What has become of a unit."""

    hex: Items | None = None
    steps: int | None = None
    moved: bool = False
    exited: bool = False
    rebuilt: bool = False
    supplied: bool | None = None
    states: dict[str, Count] = Field(default_factory=dict)
    marks: list[Annotated[str, AnyCase, among(MARKS)]] = Field(default_factory=list)
    counts: dict[Annotated[str, among(UNIT_COUNTS)], Annotated[int, Field(ge=0, le=3999)]] = Field(default_factory=dict)
    revealed_as: str | None = None
    lands: Annotated[int, Field(ge=1, le=MAX_TURNS + 1)] | None = None


class Earlier(Strict):
    """What a side's units and hexes do not show of the game so far."""

    attacks: Count = 0
    each_turn: Points = 0
    events: Points = 0
    replaced: Balance = 0
    rebuilt: Balance = 0
    rebuilt_points: Points = 0


class Battle(Strict):
    """One that has been declared."""

    hexes: Items
    attackers: Names
    surrounded: bool | None = None


class Fighting(Strict):
    """The battle whose result is being suffered. It lists only the units that still have a part in that."""

    hexes: Items
    attackers: Names
    defenders: Names | None = None
    result: str
    role: Word[Literal["attacker", "defender"]] = "defender"
    owed: Annotated[int, Field(ge=1)] | None = None
    again: bool = False
    factors: Count = 0
    attacker_retreats: Count | None = None
    defender_retreats: Count | None = None
    fought: Count = 0


PARTIES = ("attackers", "defenders", "guns")
BATTLE_NUMBERS = (
    *("role", "firing", "rolls", "loses", "owed", "factors", "in_factors", "further", "retreats", "advanced"),
    *("most", "added", "shift", "drm", "protecting", "at_first", "is_overrun"),
)
"""Fields of `GAME`."""
Number = Annotated[int, Field(ge=-9999, le=10**12)]


class InHand(Strict):
    """A battle under the further mechanisms, as the rules keep it."""

    hexes: Items
    attackers: Names
    defenders: Names
    guns: Names
    step: Annotated[str, among([each.name.lower() for each in Step])]
    result: str | None = None
    surrounded: bool
    retreating: Names
    chain: Names
    committed: Names
    displaced: Names
    points: list[Count]
    trail: list[tuple[Annotated[str, Field(pattern=r"\S")], Number, Literal[0, 1], Literal[0, 1]]]
    numbers: dict[Annotated[str, among(BATTLE_NUMBERS)], list[Number]]


class PoolNow(Strict):
    """Its points that are left, and all that it has ever spent."""

    points: Annotated[int, Field(ge=0, le=99_999)] = 0
    spent: Count = 0


class Saved(Strict):
    """A whole position."""

    turn: int
    side: str | None = None
    phase: Annotated[str, AnyCase, among([START, *PHASES.values()])] | None = None
    first: str | None = None
    replacements: Count | None = None
    events: dict[str, str] = Field(default_factory=dict)
    units: dict[str, Annotated[UnitNow, BeforeValidator(_as_table)]] = Field(default_factory=dict)
    entered: dict[str, Items] = Field(default_factory=dict)
    control: dict[str, Items] = Field(default_factory=dict)
    earlier: dict[str, Earlier] = Field(default_factory=dict)
    fighting: Fighting | None = None
    battles: list[Battle] = Field(default_factory=list)
    in_hand: InHand | None = None
    phase_number: Annotated[int, Field(ge=1)] | None = None
    fought: Count = 0
    activated: Names = Field(default_factory=list)
    pools: dict[str, PoolNow] = Field(default_factory=dict)
    conditions: Names = Field(default_factory=list)
    held_for: dict[str, Count] = Field(default_factory=dict)
    judged: Annotated[str, Field(pattern="^[01]{1,60}$")] | None = None
    bridges: dict[str, Word[Literal["reached", "stands", "destroyed"]]] = Field(default_factory=dict)
    closed: Items | None = None
    queued: dict[str, Annotated[int, Field(ge=0, le=2000)]] = Field(default_factory=dict)


def state_names(scenario: Scenario) -> list[str]:
    """The legend's, by their numbers."""
    return [each.removeprefix("state: ") for each in scenario.log_names.declarations if each.startswith("state: ")]


def outcome_names(scenario: Scenario) -> list[tuple[str, str]]:
    """Each outcome's event and its own name, by their numbers."""
    return list(scenario.log_names.luck.values())[1:]
