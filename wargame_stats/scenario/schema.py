"""The parts of which games describe their scenarios' files, and the messages for a file that does not fit."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from wargame_stats.errors import InputError, spelled, unknown
from wargame_stats.sources import Source, read_range, read_source

Value = TypeVar("Value")
T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)
_FIXES = {"int": "Give a whole number", "float": "Give a number", "bool": "Give true or false"}
_SHAPES = {
    "string_type": "Give it as text, in quotes",
    "list_type": "Give a list, in square brackets",
    **dict.fromkeys(("dict_type", "model_type"), "Give a table, such as { key = value }"),
}
_End = Annotated[int, Field(ge=0, le=9999)]
_LONGEST_SHOWN = 120

AnyCase = BeforeValidator(lambda text: spelled(text) if isinstance(text, str) else text)
Word = Annotated[T, AnyCase]
"""A choice, in any letter case."""


class TypedNumber(float):
    """One that a change gives, with its text, since 7.10 may be a hex."""

    def __init__(self, text: str) -> None:
        self.text = text


def _as_text(given: Any) -> Any:
    """A list that `--set` or a cell gives is still text, in its brackets."""
    if isinstance(given, str) and (inside := re.fullmatch(r"\s*\[(.*)\]\s*", given)):
        return re.sub("[\"']\\s*(?=,|$)|(?:^|(?<=,))\\s*[\"']", "", inside[1])
    if isinstance(given, TypedNumber):
        return given.text
    items = given if isinstance(given, list) else [given]
    return ", ".join(map(str, items)) if all(type(each) in (str, int) for each in items) else given


Items = Annotated[str, BeforeValidator(_as_text)]
"""Hexes or numbers: as text, as one number, or as a list of either."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _upward(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError("Give the low end first")
    return ends


class Marked(Strict, Generic[Value]):
    """A value with its source. A bare value counts as assumed."""

    value: Value
    source: Word[Source] = Source.ASSUMED
    range: Annotated[tuple[_End, _End], AfterValidator(_upward)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"value": given}


def among(names: Collection[str]) -> AfterValidator:
    def known(name: str) -> str:
        if name not in names:
            raise ValueError(f"Use one of: {', '.join(names)}")
        return name

    return AfterValidator(known)


def over(usual: Mapping[str, Mapping[str, Any]]) -> BeforeValidator:
    """For a table of tables, each of which need only say where it differs from the `usual`."""

    def laid_over(given: Any) -> Any:
        if not (isinstance(given, dict) and all(isinstance(each, dict) for each in given.values())):
            return given
        return {**usual, **{spelled(name): {**usual.get(spelled(name), {}), **each} for name, each in given.items()}}

    return BeforeValidator(laid_over)


def keys_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    """Those that a model allows in the table at a location."""
    for part in location:
        if part in model.model_fields:
            model = next(_models(model.model_fields[str(part)].annotation), model)
    return list(model.model_fields)


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models(inner)


def complaint(model: type[BaseModel], error: Mapping[str, Any], place: str) -> str:
    """One of pydantic's errors, as a message."""
    *table, last = location = error["loc"] or ("",)
    key = dotted(location)
    if error["type"] == "extra_forbidden":
        return str(unknown(f"{place}, {dotted(table)}" if table else place, last, keys_at(model, table)))
    if error["type"] == "missing":
        return f"{place}: {key} is missing. Add it."
    if error["type"] == "too_long":
        return f"{place}: {key} passes the limit of {error['ctx']['max_length']} items. Give fewer."
    fix = _SHAPES.get(error["type"]) or _FIXES.get(error["type"].partition("_")[0])
    fix = fix or error["msg"].removeprefix("Value error, ").replace("Input", "It")
    if _lacks_quotes(error, str(last)):
        fix += '. A hex with a dot goes in quotes, such as "7.05"'
    shown = repr(error["input"])
    return f"{place}: {key} is {shown[:_LONGEST_SHOWN]}{'...' * (len(shown) > _LONGEST_SHOWN)}. {fix}."


def _lacks_quotes(error: Mapping[str, Any], key: str) -> bool:
    """TOML reads 7.05 as a number, or as a key within a key."""
    given = error["input"]
    if isinstance(given, dict):
        return key.isdigit() and all(str(each).isdigit() for each in given) and error["type"] == "float_type"
    return error["type"] == "string_type" and float in map(type, given if isinstance(given, list) else [given])


def checked(model: type[Model], given: Mapping[str, Any], place: str) -> Model:
    """The model of what is given; or an error that has a message for each thing wrong with it."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        raise InputError(*(complaint(model, error, place) for error in errors_of(failure))) from None


def dotted(location: Sequence[str | int]) -> str:
    """Items of a list count from 1."""
    return ".".join(str(part + 1 if isinstance(part, int) else part) for part in location if part != "[key]")


def errors_of(failure: ValidationError) -> list[Any]:
    """Unknown keys first: a misspelt key also leaves the right one missing, and the misspelling is the cause."""
    return sorted(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")


def row_sources(
    row: BaseModel, names: tuple[str, ...], place: str, usual: Source = Source.ASSUMED
) -> dict[str, Source]:
    """The source of each named value, from a cell such as `assumed; turn printed`. One with a range is assumed."""
    ranged = [name for name in names if read_range(getattr(row, f"{name}_range", ""), f"{place}, {name}_range")]
    marks = dict.fromkeys(names, usual) | dict.fromkeys(ranged, Source.ASSUMED)
    parts = [part.split() for part in getattr(row, "source", "").lower().replace(",", ";").split(";")]
    for *named, source in sorted(filter(None, parts), key=len):
        for name in named or names:
            if name not in type(row).model_fields:
                raise unknown(f"{place}, source", name, names)
            marks[name] = read_source(source, f"{place}, source")
    return {name: marks[name] for name in names}
