"""The file that holds practised evaluators, in a scenario's folder or a run's. It is JSON, and only data."""

import json
from base64 import b64decode, b64encode
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, NonNegativeInt, ValidationError

from wargame_stats.errors import InputError
from wargame_stats.files import read_text
from wargame_stats.players import evaluator
from wargame_stats.players.evaluator import Evaluator

FORMAT, FILE = 1, "evaluators.json"
NETWORK = [evaluator.FORMAT, *evaluator.SHAPE]


class Practised(NamedTuple):
    """Some evaluators, and what they last practised on."""

    evaluators: tuple[Evaluator, ...]
    """One for each pair of players. There are none if they were made for another version's network."""
    files: str = ""
    """A digest of the scenario's own files."""
    changes: tuple[str, ...] = ()
    games: int = 0
    trained_by: tuple[str, ...] = ()
    """The commands that made them, in order."""


class _Weights(BaseModel, extra="forbid"):
    digest: str
    weights: str


class _File(BaseModel, extra="forbid"):
    format: int
    network: list[int]
    files: str
    changes: tuple[str, ...]
    games: NonNegativeInt
    trained_by: tuple[str, ...]
    evaluators: list[_Weights]


def as_text(each: Evaluator) -> str:
    """Its weights, as little-endian 32-bit floats in Base64."""
    return b64encode(each.weights.tobytes()).decode()


def from_text(text: str) -> Evaluator:
    """The reverse. It raises `ValueError` for any other text."""
    weights = np.frombuffer(b64decode(text, validate=True), "<f4")
    if not np.isfinite(weights).all():
        raise ValueError("a weight is not a number")
    return Evaluator(weights)


def as_json(practised: Practised) -> bytes:
    """The file's content."""
    weights = [{"digest": each.digest, "weights": as_text(each)} for each in practised.evaluators]
    about = {name: value for name, value in practised._asdict().items() if name != "evaluators"}
    return json.dumps({"format": FORMAT, "network": NETWORK, **about, "evaluators": weights}, indent=2).encode() + b"\n"


def read_practised(path: Path) -> Practised:
    """A file that is damaged is refused, with the cause."""
    text = read_text(path)
    try:
        tree = json.loads(text)
        if isinstance(tree, dict) and isinstance(tree.get("format"), int) and tree["format"] != FORMAT:
            raise InputError(f"{path}: is in format {tree['format']}, and not {FORMAT}. Upgrade wargame-stats.")
        kept = _File.model_validate(tree)
        evaluators = _evaluators(kept) if kept.network == NETWORK else ()
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is damaged ({_cause(error)}). Restore it, or remove it and train again.") from None
    return Practised(evaluators, kept.files, kept.changes, kept.games, kept.trained_by)


def _evaluators(kept: _File) -> tuple[Evaluator, ...]:
    if not kept.evaluators:
        raise ValueError("it has no evaluators")
    return tuple(_checked(each, number) for number, each in enumerate(kept.evaluators, 1))


def _checked(kept: _Weights, number: int) -> Evaluator:
    try:
        found = from_text(kept.weights)
    except ValueError:
        found = None
    if found is None or found.digest != kept.digest:
        raise ValueError(f"the weights of evaluator {number} have been edited or cut")
    return found


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return f"its entry {'.'.join(map(str, error.errors()[0]['loc'])) or 'at the top'} is not as it was written"
    return f"it is not whole JSON, at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else str(error)
