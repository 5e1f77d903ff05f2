"""The options of a question, which are the annotated parameters of its function."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, get_args

import numpy as np

from wargame_stats.chance import inputs
from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.stages import Procedure
from wargame_stats.errors import InputError, look_up, spelled, unknown

COUNTS, EXTRA = "counts", "extra"
"""Groups of options that some commands leave out: the size of a bare total; what changes the column or the roll."""

_FLAGS = dict.fromkeys(("true", "yes", "y", "1", "x"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_Options = ParamSpec("_Options")
_Answer = TypeVar("_Answer")
_Word = TypeVar("_Word", bound=str)


class Help(NamedTuple):
    """Annotates a parameter of a question. The command line makes an option of each."""

    text: str
    group: str = ""
    span: tuple[int, int] | None = None
    """The least and the most of a whole number."""
    choices: Sequence[str] = ()
    flag: str = ""
    """Its name on the command line, if that is not the parameter's."""


def parameters(question: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(question).parameters)


def one_of(place: str, name: str, choices: Iterable[_Word]) -> _Word:
    """The word, or the member of an enum of words, that a user named."""
    return look_up(place, name, {str(each): each for each in choices})


def in_group(question: Callable[..., Any], group: str) -> list[str]:
    """The names of a question's options that are in a group."""
    abouts = {name: get_args(each.annotation)[1:] for name, each in parameters(question).items()}
    return [name for name, about in abouts.items() if about and about[0].group == group]


def check_options(question: Callable[..., Any], options: Mapping[str, Any]) -> None:
    """Refuse options that a question does not take, or lacks."""
    known = parameters(question)
    for name in options:
        if name not in known:
            raise unknown("option", name, known)
    for parameter in known.values():
        if parameter.default is parameter.empty and parameter.name not in options:
            raise InputError(f"option: {parameter.name} is missing. Give it.")


def single_valued(question: Callable[_Options, _Answer]) -> Callable[_Options, _Answer]:
    """For a question that hands its options to mechanics which would take arrays. Its flags are checked too."""
    known = parameters(question)
    flags = {name for name, parameter in known.items() if get_args(parameter.annotation)[0] is bool}

    @wraps(question)
    def checking(*given: _Options.args, **named: _Options.kwargs) -> _Answer:
        for name, value in (*zip(known, given, strict=False), *named.items()):
            if isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim):
                raise InputError(f"{name} is an array. Give one value.")
            if name in flags:
                inputs.flags(name, value)  # type: ignore[arg-type]
        return question(*given, **named)

    return checking


def checked(question: Callable[..., Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Flags, and values with a span or choices, once checked. The first two may be arrays."""
    known, values = parameters(question), dict(given)
    for name, value in given.items():
        kind, about = get_args(known[name].annotation) or (None, None)
        if not isinstance(about, Help) or (value is None and known[name].default is None):
            continue
        if about.choices:
            values[name] = one_of(name, value, about.choices)
        elif about.span:
            values[name] = inputs.whole(name, value, *about.span)
        elif kind is bool:
            values[name] = inputs.flags(name, value)
        elif hasattr(value, "tolist"):  # of units or of hexes, and so no array of cases
            values[name] = value.tolist()
    return values


def check_fields(record: Any) -> None:
    """Check a frozen dataclass of single values in place, by its annotations."""
    for name, value in checked(type(record), vars(record)).items():
        if isinstance(value, np.ndarray) and value.ndim:
            raise InputError(f"{name} is an array. Give one value.")
        object.__setattr__(record, name, value.item() if isinstance(value, np.ndarray) else value)


def mechanic(question: Callable[_Options, Procedure]) -> Callable[_Options, Procedure]:
    """Checks a procedure's options by their annotations. Its numbers and flags may be arrays, which broadcast."""

    @wraps(question)
    def checking(*given: _Options.args, **named: _Options.kwargs) -> Procedure:
        bound = inspect.signature(question).bind(*given, **named)
        bound.apply_defaults()
        values = checked(question, bound.arguments)
        arrays = inputs.together(**{name: each for name, each in values.items() if isinstance(each, np.ndarray)})
        return replace(question(**values), shape=arrays[0].shape if arrays else ())  # type: ignore[call-arg]

    return checking


def counted(*procedures: Callable[..., Procedure]) -> dict[str, Callable[..., Distribution[Any]]]:
    """The exact form of each procedure, by its name on the command line."""

    def exact(procedure: Callable[..., Procedure]) -> Callable[..., Distribution[Any]]:
        return wraps(procedure)(lambda **options: procedure(**options).exact())

    return {spelled(procedure.__name__): exact(procedure) for procedure in procedures}


def by_name(*questions: Callable[..., Distribution[Any]]) -> dict[str, Callable[..., Distribution[Any]]]:
    """Likewise, for questions that give their exact chances themselves."""
    return {spelled(question.__name__): single_valued(question) for question in questions}


def from_text(question: Callable[..., Any], texts: Mapping[str, str], place: str) -> dict[str, Any]:
    """Options that were written in a file or inside an argument, as the types that the question takes."""
    known, options = {spelled(name): each for name, each in parameters(question).items()}, {}
    known = {name: each for name, each in known.items() if get_args(each.annotation)}
    for name, text in texts.items():
        parameter = look_up(place, name, known)
        kind = get_args(parameter.annotation)[0]
        value: Any = text
        if kind is bool:
            value = look_up(f"{place}, {name}", text, _FLAGS)
        elif int in (kind, *get_args(kind)):
            value = whole_number(text, f"{place}, {name}")
        elif list[str] in get_args(kind):
            value = re.split("," if "=" in text else "[,+]", text)
        options[parameter.name] = value
    return options


def whole_number(text: str, place: str) -> int:
    try:
        value = float(text.replace("\u2212", "-").replace("\u2013", "-").replace(",", "."))
        if value == int(value):
            return int(value)
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{place}: '{text}' is not a whole number. Give one.")


def whole_numbers(name: str, given: object, most: int, longest: int) -> list[int]:
    """A list such as `1,3,2`, each from 0 to `most`."""
    parts = given if isinstance(given, list | tuple) else str(given).replace(",", " ").split()
    if len(parts) > longest:
        raise InputError(f"{name}: has more than the limit of {longest} numbers. Give fewer.")
    return [inputs.one_whole(name, whole_number(str(part), name), 0, most) for part in parts]
