"""Scenario folders: what their files have in common, and what the layers above know of a loaded one."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from wargame_stats.board.mapfile import HexMap
from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.files import read_bytes, read_records, read_toml
from wargame_stats.play import weights
from wargame_stats.play.levels import Scoring
from wargame_stats.play.weights import UNTRAINED, Weights
from wargame_stats.sources import Source, read_range, read_source

FORMAT = 1
SETTINGS = "scenario.toml"

Model = TypeVar("Model", bound=BaseModel)
Value = TypeVar("Value")
T = TypeVar("T")

AnyCase = BeforeValidator(lambda text: spelled(text) if isinstance(text, str) else text)
Word = Annotated[T, AnyCase]
"""A choice, in any letter case."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Marked(Strict, Generic[Value]):
    """A value with its source. A bare value counts as assumed."""

    value: Value
    source: Word[Source] = Source.ASSUMED
    range: tuple[int, int] | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"value": given}


class Piece(NamedTuple):
    """A unit, as a page draws it."""

    name: str
    side: int
    nationality: str
    kind: str
    strength: int


class Measure(NamedTuple):
    """A column of the results whose distribution the report draws."""

    column: str
    label: str
    needed: int
    variant: str
    """The variant in which it decides the game."""


@dataclass(frozen=True)
class Scenario:
    game: str
    title: str
    folder: Path
    files: Mapping[str, bytes]
    """As they were read, so that a run stores what it played."""
    sides: Mapping[str, str]
    """Each side's key, and its name in a sentence."""
    turns: int
    map: HexMap
    home: Any
    """The side that controls each hex at the start."""
    objectives: Any
    """Whether each hex counts for victory."""
    pieces: tuple[Piece, ...]
    series: tuple[str, ...]
    """What is counted for each side on each turn."""
    sources: Mapping[str, Counter[Source]]
    options: Mapping[str, bool]
    start: Any
    """The game's own arrays before set-up."""
    variant_column: str = ""
    """The column of the results that says which of the `variants` a game drew, if the scenario has any."""
    variants: tuple[str, ...] = ("",)
    measures: tuple[Measure, ...] = ()
    scoring: Scoring | None = None
    weights: Weights = field(default_factory=UNTRAINED.copy)
    """The veteran's, from the scenario's own file if it has one."""

    @property
    def assumed(self) -> list[str]:
        return [what for what, marks in self.sources.items() if marks[Source.ASSUMED]]

    @property
    def full_title(self) -> str:
        return self.title + " (reconstructed)" * bool(self.assumed)

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()[:16]


def with_weights(scenario: Scenario) -> Scenario:
    path = scenario.folder / weights.FILE
    if not path.exists():
        return scenario
    files = {**scenario.files, weights.FILE: read_bytes(path)}
    return replace(scenario, files=files, weights=weights.read_weights(path, UNTRAINED))


def keep_files(folder: Path, *names: str) -> dict[str, bytes]:
    return {name: read_bytes(folder / name) for name in (SETTINGS, *names)}


def read_header(folder: Path) -> dict[str, Any]:
    """A scenario's settings, once its format is known to be one that can be read."""
    path = folder / SETTINGS
    settings = read_toml(path)
    if settings.get("format") != FORMAT:
        found = repr(settings["format"]) if "format" in settings else "missing"
        raise InputError(
            f"{path}: its format is {found}, and this version reads format {FORMAT}. "
            f"Begin the file with 'format = {FORMAT}', or upgrade wargame-stats if the file is newer."
        )
    return settings


def checked(model: type[Model], given: Mapping[str, Any], place: str) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        errors = failure.errors()
        error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
        key = ".".join(str(part) for part in error["loc"])
        if error["type"] == "extra_forbidden":
            if len(error["loc"]) == 1:
                raise unknown(place, key, model.model_fields) from None
            raise InputError(f"{place}: the key {key} is unknown. Mend its spelling, or remove it.") from None
        if error["type"] == "missing":
            raise InputError(f"{place}: {key} is missing. Add it.") from None
        raise InputError(f"{place}: {key} is {error['input']!r}. {error['msg']}.") from None


def read_list(path: Path, model: type[Model]) -> Iterator[tuple[str, Model]]:
    """Each row of a CSV file, with its place."""
    for place, row in read_records(path, list(model.model_fields)):
        yield place, checked(model, row, place)


def row_sources(row: BaseModel, names: tuple[str, ...], place: str) -> dict[str, Source]:
    """The source of each named value, from a cell such as `assumed; turn printed`. Checks their ranges too."""
    marks = dict.fromkeys(names, Source.ASSUMED)
    parts = [part.split() for part in getattr(row, "source", "").lower().replace(",", ";").split(";")]
    for *named, source in sorted(filter(None, parts), key=len):
        for name in named or names:
            if name not in type(row).model_fields:
                raise unknown(f"{place}, source", name, names)
            marks[name] = read_source(source, f"{place}, source")
    for name in names:
        read_range(getattr(row, f"{name}_range", ""), f"{place}, {name}_range")
    return {name: marks[name] for name in names}
