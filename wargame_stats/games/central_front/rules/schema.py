"""What the files of a scenario may say. docs/central-front.md explains each key."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from wargame_stats.errors import spelled
from wargame_stats.games.central_front.terms import Terrain
from wargame_stats.scenario.limits import MAX_TURNS
from wargame_stats.scenario.schema import Items, Marked, Strict, Word, among, over
from wargame_stats.sources import Source

T = TypeVar("T")
Turn = Annotated[int, Field(ge=0, le=MAX_TURNS)]
Small = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[float, Field(ge=-9999, le=9999)]
ByTurn = Annotated[list[Small], Field(min_length=1)]
Nationality = Word[Literal["soviet", "us", "west-german"]]
PRINTED = {spelled(each.name): {"cost": cost} for each, cost in zip(Terrain, (1, 3, 2, 4, 4, 6, 7, 1), strict=True)}
"""Operation points to enter each terrain."""


class Effects(Strict):
    cost: Annotated[int, Field(ge=1, le=20)]


class BySide(Strict, Generic[T]):
    pact: T | None = None
    nato: T | None = None


class Options(Strict):
    nuclear: bool = False
    pact_initiative: bool = False


class Strike(Strict):
    targets: Small = 0
    area: bool = False


class Exit(Strict):
    hexes: Items
    multipliers: Annotated[list[Annotated[int, Field(ge=1, le=99)]], Field(min_length=1)] = Field(default=[1])
    road_halved: bool = False


class Restriction(Strict):
    formations: list[str]
    kind: Word[Literal["halted", "slow", "unready"]]
    until: Turn


class Bounty(Strict):
    points: Points
    nationality: Nationality | None = None
    formations: list[str] | None = None
    units: list[str] | None = None


class LevelRow(Strict):
    name: str
    winner: Word[Literal["pact", "nato"]]
    least: Points | None = None


class Settings(Strict):
    format: int
    game: str
    title: str
    source: Word[Source] = Source.ASSUMED
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)]
    full_rules: bool = True
    first_column: Small = 1
    last_column: Marked[Annotated[int, Field(ge=1, le=99)]] | None = None
    static_units: Small = 0
    north_of_row: Small = 0
    interdiction: Small = 0
    us_sheltered_until: Turn = 0
    off_map_helicopters: bool = False
    nato_chemicals_once: bool = False
    strike: Strike = Strike()
    air_points: BySide[Small] = BySide()
    nuclear_points: BySide[Annotated[int, Field(ge=0, le=999)]] = BySide()
    chemicals: BySide[ByTurn] = BySide()
    supply: BySide[Items]
    entries: dict[Word[str], Items] = Field(max_length=8)
    exits: list[Exit] = Field(default_factory=list)
    objectives: dict[str, Annotated[float, Field(gt=0, le=9999)]] = Field(default_factory=dict)
    electronic_warfare: dict[str, ByTurn] = Field(default_factory=dict)
    restrictions: list[Restriction] = Field(default_factory=list)
    destroyed: list[Bounty] = Field(default_factory=list)
    levels: Annotated[list[LevelRow], Field(min_length=2)]
    options: Options = Options()
    terrain: Annotated[dict[Annotated[str, among(PRINTED)], Effects], over(PRINTED)] = Field({}, validate_default=True)


class Counter(Strict):
    name: str
    nationality: Nationality
    formation: str
    type: Word[
        Literal[
            "armor", "cavalry", "mechanized", "motorized", "airborne", "engineer", "static",
            "artillery", "sp-artillery", "rocket", "airborne-artillery", "helicopter",
        ]
    ]  # fmt: skip
    size: Word[Literal["company", "battalion", "regiment"]]
    attack: Small
    attack_range: str = ""
    defense: Annotated[int, Field(ge=1, le=99)]
    defense_range: str = ""
    overrun: Word[Literal["both", "attack", "defense", "none"]] = "none"
    range: Small = 0
    range_range: str = ""
    soft: bool = False
    column: Word[str] = ""
    source: str = ""


class Force(Strict):
    unit: str
    turn: Turn
    place: Word[str]
    within: Annotated[int, Field(ge=0, le=98)] = 0
    friction: Annotated[int, Field(ge=0, le=4)] = 0
    source: str = ""
