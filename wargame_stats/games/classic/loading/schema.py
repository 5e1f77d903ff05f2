"""What the files of a scenario may say. docs/classic.md explains each key."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter, ValidationError

from wargame_stats.errors import spelled
from wargame_stats.games.classic.loading import further
from wargame_stats.games.classic.loading.board import GridSettings
from wargame_stats.games.classic.loading.values import (
    MAX_TERRAINS,
    ByTurn,
    Colour,
    Cost,
    Count,
    Drm,
    Extra,
    Factor,
    File,
    Files,
    Multiplier,
    Multipliers,
    Name,
    Phrase,
    Points,
    Rate,
    Shift,
    SideKey,
    Small,
    Text,
    named_as_typed,
    numbers,
)
from wargame_stats.games.classic.rules.tables import MAX_EVENTS, MAX_STEPS
from wargame_stats.scenario.limits import MAX_TURNS, MAX_UNITS
from wargame_stats.scenario.schema import Items, Strict, Word
from wargame_stats.sources import Source

MAX_RANGE = 15


class Terrain(Strict):
    letter: Text | None = None
    cost: Cost = 1
    attack: Multipliers = 1
    defense: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0
    heading: str | None = None
    colour: Colour | None = None
    halts: bool = False
    zones: bool = True
    blocks_sight: bool = False


class Movement(Strict):
    one_hex: bool = False
    leaves_prohibited: bool = False


def _negation(given: Any) -> Any:
    word = spelled(given) if isinstance(given, str) else None
    if word in ("supply", "retreats"):
        return word
    try:
        return TypeAdapter(bool).validate_python(given)
    except ValidationError:
        raise ValueError('Give true or false, or "supply" or "retreats" for only one') from None


class Zones(Strict):
    stop: bool = True
    lock: bool = False
    direct: bool = False
    enter: Extra = 0
    leave: Extra = 0
    retreat: Word[Literal["blocked", "loses-step", "free"]] = "blocked"
    block_supply: bool = True
    friends_negate: Annotated[bool | str, PlainValidator(_negation)] = True


class Combat(Strict):
    compulsory: bool = False
    advance: Word[Literal["none", "optional", "compulsory"]] = "optional"
    no_retreat: Word[Literal["eliminated", "loses-step", "stays"]] = "eliminated"
    fractions: Word[Literal["keep", "up", "down"]] = "keep"
    anywhere: bool = False
    duty: Word[Literal["adjacent", "zones"]] = "adjacent"
    order: Word[Literal["declared", "free", "one-by-one"]] = "declared"
    lower_odds: bool = False
    exchange: Word[Literal["printed", "multiplied"]] = "printed"
    weaker_loses_all: bool = False


class Supply(Strict):
    length: Annotated[int, Field(ge=0, le=999)] = 999
    attack: Multiplier = 0.5
    defense: Multiplier = 1
    move: Multiplier = 0.5
    attrition: bool = False
    patience: Small = 0


class Exit(Strict):
    hexes: Items
    points: Points = 1
    per: Word[Literal["unit", "step", "factor"]] = "unit"


class SuddenDeath(Strict):
    holds: Items | None = None
    count: Count | None = None
    kills: Count | None = None
    exits: Count | None = None
    lead: Annotated[Points, Field(gt=0)] | None = None
    from_turn: Annotated[int, Field(ge=1, le=MAX_TURNS)] = 1


class Side(Strict):
    name: str | None = None
    plural: bool | None = None
    stacking: Annotated[int, Field(ge=1, le=20)] | None = None
    home: Items | None = None
    supply: Items | None = None
    objectives: dict[str, Points] = Field(default_factory=dict)
    each_turn: dict[str, Points] = Field(default_factory=dict)
    kill: Points = 0
    step: Points = 0
    exit: Exit | None = None
    sudden_death: SuddenDeath | None = None
    replacements: ByTurn = Field(default=[0])
    rebuild_at: Items | None = None
    rebuild_in: Items | None = None
    ports: Items | None = None
    needs_no_supply: Items | None = None


class Outcome(Strict):
    rolls: Items
    side: Word[str] | None = None
    move: Multiplier = 1
    attack: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0
    points: Annotated[float, Field(ge=-9999, le=9999, multiple_of=0.5)] = 0
    delay: bool = False


class RandomEvent(Strict):
    dice: str = "1d6"
    turns: Items | None = None
    outcomes: Annotated[dict[Name, Outcome], Field(min_length=1, max_length=20)]
    add: dict[str, Rate] = Field(default_factory=dict)


class LevelRow(Strict):
    name: str
    winner: Word[str]
    least: Annotated[float, Field(ge=-1e6, le=1e6)] | None = None


class Settings(further.Mechanisms):
    format: int
    game: str
    title: str
    credit: str = ""
    source: Word[Source] = Source.PRINTED
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)]
    first: Word[str] | None = None
    stacking: Annotated[int, Field(ge=1, le=20)] = 1
    table: File = "combat.csv"
    units: File = "units.csv"
    map: File = "map.txt"
    features: Files = Field(default_factory=list)
    grid: GridSettings = GridSettings()
    terrain: Annotated[dict[Word[str], Terrain], Field(min_length=1, max_length=MAX_TERRAINS)]
    road: further.Route = further.Route()
    river: further.Hexside = further.Hexside()
    movement: Movement = Movement()
    zones: Zones = Zones()
    combat: Combat = Combat()
    supply: Supply = Supply()
    sides: Annotated[dict[SideKey, Side], BeforeValidator(named_as_typed), Field(min_length=2, max_length=2)]
    events: Annotated[dict[Name, RandomEvent], Field(max_length=MAX_EVENTS)] = Field(default_factory=dict)
    levels: list[LevelRow] = Field(default_factory=list)


class UnitRow(Strict):
    name: str
    side: Word[str]
    type: Word[str] = ""
    formation: Word[str] = ""
    count: Annotated[int, Field(ge=0, le=MAX_UNITS)] = 1
    count_range: str = ""
    attack: Factor
    attack_range: str = ""
    defense: Factor | None = None
    defense_range: str = ""
    move: Annotated[int, Field(ge=0, le=99)]
    move_range: str = ""
    mobility: Word[str] = ""
    steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] | None = None
    reduced_attack: Annotated[list[Factor], BeforeValidator(numbers)] = Field(default_factory=list)
    reduced_defense: Annotated[list[Annotated[int, Field(ge=1, le=999)]], BeforeValidator(numbers)] = Field(
        default_factory=list
    )
    size: Annotated[int, Field(ge=0, le=20)] = 1
    zone: bool = True
    points: Points | None = None
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    turn_range: str = ""
    place: Items = ""
    range: Annotated[int, Field(ge=0, le=MAX_RANGE)] = 0
    barrage: Factor | None = None
    protective_fire: Factor = 0
    shots: Factor | None = None
    command: Small | None = None
    start_steps: Annotated[int, Field(ge=0, le=MAX_STEPS)] | None = None
    when: Phrase = ""
    drop: bool = False
    untried: Word[str] = ""
    source: str = ""


ALIASES = {
    **dict.fromkeys(("unit", "id"), "name"),
    **dict.fromkeys(("strength", "combat"), "attack"),
    **dict.fromkeys(("movement", "ma", "mp"), "move"),
    **dict.fromkeys(("hex", "setup", "set_up", "entry"), "place"),
    **dict.fromkeys(("arrives", "arrival"), "turn"),
    **dict.fromkeys(("quantity", "qty"), "count"),
    **dict.fromkeys(("final_protective_fire", "fpf"), "protective_fire"),
    "defence": "defense",
    "defence_range": "defense_range",
    "reduced": "reduced_attack",
    "reduced_defence": "reduced_defense",
    "class": "mobility",
    "zoc": "zone",
    "vp": "points",
}
