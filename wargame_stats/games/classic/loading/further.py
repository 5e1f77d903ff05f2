"""The keys of the further mechanisms. docs/mechanisms.md explains each."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from wargame_stats.games.classic.loading.values import (
    ByTurn,
    Colour,
    Cost,
    Count,
    Drm,
    Extra,
    Multiplier,
    Name,
    Phrase,
    Rate,
    Shift,
    Small,
    SomeUnits,
    Text,
    Toll,
    Units,
    Words,
)
from wargame_stats.games.classic.rules.tables import MAX_EFFECTS, MAX_LINES, MAX_POOLS, MAX_TALLIES
from wargame_stats.scenario.schema import Items, Strict, Word

MAX_HEXSIDES, MAX_ROUTES, MAX_FORMATIONS, MAX_ENDINGS = 12, 7, 60, 20
"""Besides the river and the road."""


def _none(kind: type[list[Any]] | type[dict[str, Any]] = list, most: int | None = None) -> Any:
    return Field(default_factory=kind, max_length=most)


class When(Strict):
    """Whatever holds only at some times."""

    when: Phrase = ""
    turns: Items | None = None


class Condition(When):
    for_good: bool = False
    for_phases: Annotated[int, Field(ge=0, le=9999)] = 0


class Tally(Strict):
    count: Word[Literal["lost", "exited", "on-map", "held"]]
    units: Units = _none()
    per: Word[Literal["unit", "step", "factor", "hex"]] = "unit"
    hexes: Items | None = None
    side: Word[str] | None = None
    supplied: bool | None = None
    in_zone: bool | None = None


class Phase(When):
    do: Word[Literal["replacements", "move", "combat", "bombard", "attrition"]]
    name: Annotated[Text, Field(max_length=60)] = ""
    units: Units = _none()
    along: Word[str] | None = None


class OuterPhase(Phase):
    do: Word[Literal["replacements", "move", "combat", "bombard", "attrition", "activations"]]  # type: ignore[assignment]
    side: Word[str] | None = None
    formations: Annotated[Words, Field(max_length=MAX_FORMATIONS)] = _none()
    order: Word[Literal["chits", "in-turn"]] = "chits"
    count: Count | None = None
    phases: list[Phase] = _none()


class Route(Strict):
    cost: Cost = 1
    reserved: bool = False
    bonus: Small = 0
    colour: Colour | None = None


class Demolition(Strict):
    side: Word[str]
    rolls: Items
    dice: str = "1d6"
    repaired_by: Units = _none()


class Hexside(Strict):
    cost: Toll = 0
    attack: Multiplier = 1
    defense: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0
    heading: str | None = None
    zones: bool | None = None
    supply: bool | None = None
    attacks: bool | None = None
    retreats: bool = True
    blocks_sight: bool = False
    cancels: Words = _none()
    crosses: Words = _none()
    demolition: Demolition | None = None
    colour: Colour | None = None


_WITH: dict[str, Any] = {"with": (Units, _none())}  # a word that Python keeps for itself
_Accompanied: Any = create_model("_Accompanied", __base__=When, **_WITH)


class Effect(_Accompanied):  # type: ignore[misc]
    units: Units = _none()
    phases: Words = _none()
    commanded: bool | None = None
    supplied: bool | None = None
    terrain: Words = _none()
    hexes: Items | None = None
    across: Words = _none()
    against: Units = _none()
    move: Multiplier = 1
    extra_move: Annotated[int, Field(ge=-99, le=99)] = 0
    most_hexes: Annotated[int, Field(ge=1, le=99)] | None = None
    attack: Multiplier = 1
    defense: Multiplier = 1
    shift: Shift = 0
    drm: Drm = 0
    shift_against: Shift = 0
    drm_against: Drm = 0
    shorter_retreat: Small = 0


class Fire(Strict):
    in_zone: bool = True
    most_guns: Count | None = None
    several_hexes: bool = False
    against_bombardment: bool = False
    displaced: bool = False
    retreat_after: Words = _none()


class Gain(When):
    points: Annotated[int, Field(ge=-99, le=99)]


class Pool(When):
    side: Word[str]
    points: ByTurn = Field(default=[0])
    gains: list[Gain] = _none(most=20)
    wear: Multiplier = 0
    losses: dict[str, Rate] = _none(dict)
    saved: bool = False
    attack: Small = 0
    defense: Small = 0
    shift: Shift = 0
    drm: Drm = 0
    shift_against: Shift = 0
    drm_against: Drm = 0
    most: Annotated[int, Field(ge=1, le=99)] | None = None
    near: Units = _none()
    within: Small | None = None
    rebuilds: Units = _none()
    cost: Word[Literal["step", "factor"]] = "step"

    @property
    def modifies(self) -> bool:
        """Whether a point gives a shift or a modifier."""
        return any((self.shift, self.drm, self.shift_against, self.drm_against))


class Retreats(Strict):
    steered_by: Word[Literal["owner", "enemy"]] = "owner"
    bends: bool = False
    further: bool = False
    displace: bool = False


class Advances(Strict):
    defenders: bool = False
    along_retreat: bool = False
    into: Words = _none()
    most: Count | None = None


class Overruns(Strict):
    units: SomeUnits
    cost: Extra
    least: Text | None = None
    shift: Shift = 0
    together: bool = False
    moves_on: bool = True
    attacks_again: bool = True


class Line(Strict):
    units: SomeUnits
    sources: Items | None = None
    from_units: Units = _none()
    length: Annotated[int, Field(ge=0, le=999)] | None = None
    along: Words = _none()
    keeps: bool = False


class Stores(Strict):
    units: SomeUnits
    range: Small
    unfed_attack: Multiplier = 1
    unfed_column: Text | None = None
    captured: bool = False


class Arrivals(Strict):
    may_wait: Units = _none()
    in_zone: bool = True
    empty: bool = False
    queue: bool = False
    drop_move: Small = 0
    garrison: bool = False
    by_sea: bool = False


class Replacements(Strict):
    in_zone: bool = False
    once: bool = False
    placed: bool = False


class Ending(When):
    name: Annotated[str, Field(max_length=80)]
    winner: Word[str]
    at: Word[Literal["once", "turn", "end"]] = "once"


class Mechanisms(Strict):
    """Those at the top of `scenario.toml`."""

    omitted: Words = _none()
    tallies: dict[Name, Tally] = _none(dict, MAX_TALLIES)
    conditions: dict[
        Name, Annotated[Condition, BeforeValidator(lambda given: {"when": given} if isinstance(given, str) else given)]
    ] = _none(dict)
    phases: list[OuterPhase] = _none()
    routes: dict[Name, Route] = _none(dict, MAX_ROUTES)
    hexsides: dict[Name, Hexside] = _none(dict, MAX_HEXSIDES)
    effects: dict[Name, Effect] = _none(dict, MAX_EFFECTS)
    fire: Fire = Fire()
    pools: dict[Name, Pool] = _none(dict, MAX_POOLS)
    retreats: Retreats = Retreats()
    advances: Advances = Advances()
    overruns: Overruns | None = None
    lines: dict[Name, Line] = _none(dict, MAX_LINES)
    stores: Stores | None = None
    arrivals: Arrivals = Arrivals()
    replacements: Replacements = Replacements()
    victory: list[Ending] = _none(most=MAX_ENDINGS)
