"""What the files of a scenario may say. docs/classic.md explains each key."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from wargame_stats.errors import spelled
from wargame_stats.games.classic.loading.board import GridSettings
from wargame_stats.games.classic.rules.state import MAX_EVENTS, MAX_STEPS
from wargame_stats.scenario.limits import MAX_TURNS, MAX_UNITS
from wargame_stats.scenario.names import key_of
from wargame_stats.scenario.schema import Items, Strict, Word
from wargame_stats.sources import Source

PROHIBITED, OTHERS = "prohibited", "others"
MAX_TERRAINS, MAX_FILE_NAME = 30, 60


def fraction(given: Any) -> Fraction:
    """Such as 2, 0.5 or "1/3". 0.33 is a third."""
    try:
        value = Fraction(str(given).replace(" ", "").replace(",", ".")[:12].replace("e", "?").replace("E", "?"))
    except (ValueError, ZeroDivisionError):
        raise ValueError('Give a number, such as 2, 0.5 or "1/3"') from None
    twelfths = Fraction(round(12 * value), 12)
    if abs(twelfths - value) > Fraction(1, 200):
        raise ValueError("Give it in whole numbers, halves, thirds, quarters or sixths")
    return twelfths


def _amount(given: Any, low: Fraction, high: int) -> Any:
    if not low <= fraction(given) <= high:
        raise ValueError(f"Give a number from {low} to {high}")
    return given


def _multiplier(given: Any) -> Any:
    return _amount(given, Fraction(0), 10)


def _toll(given: Any) -> Any:
    return PROHIBITED if spelled(str(given)) == PROHIBITED else _amount(given, Fraction(0), 20)


def _cost(given: Any) -> Any:
    return PROHIBITED if spelled(str(given)) == PROHIBITED else _amount(given, Fraction(1, 12), 20)


def _by_class(check: Any) -> PlainValidator:
    """One value; or a table of them by movement class, where `others` stands for the rest."""
    return PlainValidator(
        lambda given: {spelled(k): check(v) for k, v in given.items()} if isinstance(given, dict) else check(given)
    )


def _listed(given: Any) -> Any:
    return given if isinstance(given, list) else [given]


def _text(given: Any) -> Any:
    return str(given) if isinstance(given, int) and not isinstance(given, bool) else given


def _numbers(given: Any) -> Any:
    """Several in one cell, such as `4 2`."""
    return re.findall(r"[^\s;,/\[\]]+", given) if isinstance(given, str) else _listed(given)


def _named_as_typed(sides: Any) -> Any:
    """A side's heading is its name, unless it has another. One in small letters is given capitals later."""
    if not isinstance(sides, dict):
        return sides
    return {
        key: side | {"name": key} if isinstance(side, dict) and not side.get("name") and _is_name(key) else side
        for key, side in sides.items()
    }


def _is_name(heading: str) -> bool:
    return heading != heading.lower() or key_of(heading) != spelled(heading)


def _file_name(given: str) -> str:
    if len(given) > MAX_FILE_NAME or not re.fullmatch(r"[^/\\:\x00]+\.\w+", given):
        raise ValueError(f"Give the name of a file in the scenario's own folder, in {MAX_FILE_NAME} letters at most")
    return given


Multiplier = Annotated[Any, PlainValidator(_multiplier)]
Extra = Annotated[Any, PlainValidator(lambda given: _amount(given, Fraction(0), 20))]
Text = Annotated[str, BeforeValidator(_text)]
Shift = Annotated[int, Field(ge=-9, le=9)]
Drm = Annotated[int, Field(ge=-50, le=50)]
Points = Annotated[float, Field(ge=0, le=9999, multiple_of=0.5)]
Count = Annotated[int, Field(ge=1, le=9999)]
Factor = Annotated[int, Field(ge=0, le=999)]
_Key = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=40)]
Name = Word[_Key]
SideKey = Annotated[_Key, BeforeValidator(key_of)]
File = Annotated[str, AfterValidator(_file_name)]
Files = Annotated[
    list[str], Field(max_length=10), BeforeValidator(_listed), AfterValidator(lambda names: [*map(_file_name, names)])
]


class Terrain(Strict):
    letter: Text | None = None
    cost: Annotated[Any, _by_class(_cost)] = 1
    attack: Annotated[Any, _by_class(_multiplier)] = 1
    defense: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0
    heading: str | None = None
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None


class Road(Strict):
    cost: Annotated[Any, _by_class(_cost)] = 1


class River(Strict):
    cost: Annotated[Any, _by_class(_toll)] = 0
    attack: Multiplier = 1
    defense: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0


class Movement(Strict):
    one_hex: bool = False


class Zones(Strict):
    stop: bool = True
    lock: bool = False
    direct: bool = False
    enter: Extra = 0
    leave: Extra = 0
    retreat: Word[Literal["blocked", "loses-step", "free"]] = "blocked"
    block_supply: bool = True
    friends_negate: bool = True


class Combat(Strict):
    compulsory: bool = False
    advance: Word[Literal["none", "optional", "compulsory"]] = "optional"
    no_retreat: Word[Literal["eliminated", "loses-step", "stays"]] = "eliminated"
    fractions: Word[Literal["keep", "up", "down"]] = "keep"


class Supply(Strict):
    length: Annotated[int, Field(ge=0, le=999)] = 999
    attack: Multiplier = 0.5
    defense: Multiplier = 1
    move: Multiplier = 0.5
    attrition: bool = False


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
    replacements: Annotated[list[Annotated[int, Field(ge=0, le=99)]], BeforeValidator(_listed), Field(min_length=1)] = (
        Field(default=[0])
    )
    rebuild_at: Items | None = None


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


class LevelRow(Strict):
    name: str
    winner: Word[str]
    least: Annotated[float, Field(ge=-1e6, le=1e6)] | None = None


class Settings(Strict):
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
    road: Road = Road()
    river: River = River()
    movement: Movement = Movement()
    zones: Zones = Zones()
    combat: Combat = Combat()
    supply: Supply = Supply()
    sides: Annotated[dict[SideKey, Side], BeforeValidator(_named_as_typed), Field(min_length=2, max_length=2)]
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
    defense: Annotated[int, Field(ge=1, le=999)] | None = None
    defense_range: str = ""
    move: Annotated[int, Field(ge=0, le=99)]
    move_range: str = ""
    mobility: Word[str] = ""
    steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] | None = None
    reduced_attack: Annotated[list[Factor], BeforeValidator(_numbers)] = Field(default_factory=list)
    reduced_defense: Annotated[list[Annotated[int, Field(ge=1, le=999)]], BeforeValidator(_numbers)] = Field(
        default_factory=list
    )
    size: Annotated[int, Field(ge=0, le=20)] = 1
    zone: bool = True
    points: Points | None = None
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    turn_range: str = ""
    place: Items
    source: str = ""


ALIASES = {
    **dict.fromkeys(("unit", "id"), "name"),
    **dict.fromkeys(("strength", "combat"), "attack"),
    **dict.fromkeys(("movement", "ma", "mp"), "move"),
    **dict.fromkeys(("hex", "setup", "set_up", "entry"), "place"),
    **dict.fromkeys(("arrives", "arrival"), "turn"),
    **dict.fromkeys(("quantity", "qty"), "count"),
    "defence": "defense",
    "defence_range": "defense_range",
    "reduced": "reduced_attack",
    "reduced_defence": "reduced_defense",
    "class": "mobility",
    "zoc": "zone",
    "vp": "points",
}
