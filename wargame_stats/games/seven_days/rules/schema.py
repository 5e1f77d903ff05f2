"""What the files of a scenario may say. docs/scenarios.md explains each key."""

from typing import Annotated, Literal

from pydantic import Field

from wargame_stats.engine.position import MAX_BITS
from wargame_stats.games.seven_days.mechanics.modifiers import TERRAIN_DRM
from wargame_stats.games.seven_days.terms import Terrain
from wargame_stats.scenario.limits import MAX_TURNS
from wargame_stats.scenario.schema import Items, Marked, Strict, Word, among, over

Turn = Annotated[int, Field(ge=0, le=MAX_TURNS)]
Name = Word[Annotated[str, Field(pattern=r"^\w[\w-]*$")]]
Hexes = Marked[Items]
MOVEMENT_COST = {Terrain.CLEAR: 1, Terrain.FOREST: 2, Terrain.MARSH: 3, Terrain.ROUGH: 3, Terrain.CITY: 1}
PRINTED = {each.name.lower(): {"cost": MOVEMENT_COST[each], "drm": int(TERRAIN_DRM[each])} for each in Terrain}
"""The terrain effects chart (13.2)."""


class Effects(Strict):
    cost: Annotated[int, Field(ge=1, le=20)]
    drm: Annotated[int, Field(ge=-9, le=9)]


class Options(Strict):
    helicopter_attrition: bool = False
    resupply: bool = False
    grounded_exits: bool = False


class Order(Strict):
    exit: Hexes | None = None
    hold: str | None = None
    needed: Marked[Annotated[int, Field(ge=1, le=9999)]]
    checked: Marked[Word[Literal["every-turn", "last-turn"]]]


class Settings(Strict):
    format: int
    game: str
    title: str
    turns: Marked[Annotated[int, Field(ge=1, le=MAX_TURNS)]]
    set_up_range: Marked[Annotated[int, Field(ge=0, le=99)]]
    options: Options = Options()
    terrain: Annotated[dict[Annotated[str, among(PRINTED)], Effects], over(PRINTED)] = Field({}, validate_default=True)
    entries: dict[Word[str], Hexes] = Field(default_factory=dict, max_length=MAX_BITS)
    drops: dict[Word[str], Hexes] = Field(default_factory=dict)
    orders: Annotated[dict[Name, Order], Field(min_length=1, max_length=MAX_BITS)]


class UnitRow(Strict):
    name: str
    nationality: str
    formation: Word[str]
    type: Word[Literal["armor", "mechanized", "infantry", "mountain", "paratroop", "recon", "heliborne", "static"]]
    strength: Annotated[int, Field(ge=1, le=999)]
    strength_range: str = ""
    turn: Turn
    turn_range: str = ""
    count: Annotated[int, Field(ge=0, le=99)] = 1
    count_range: str = ""
    place: Word[str]
    traits: str = ""
    source: str = ""


class SupportRow(Strict):
    nationality: str
    kind: Word[Literal["artillery", "helicopter"]]
    markers: Annotated[int, Field(ge=0, le=99)]
    markers_range: str = ""
    turn: Turn
    turn_range: str = ""
    source: str = ""
