"""Text and JSON on standard output."""

import json
import textwrap
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any

import typer

from wargame_stats.chance.distribution import percent
from wargame_stats.errors import InputError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="json prints only JSON.")]


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def print_rows(rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Aligned columns. `align` has a < or > for each; those that it leaves out go to the left."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        layout = zip(row, align.ljust(len(widths), "<"), widths, strict=False)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in layout).rstrip())


def chance_cells(chance: Fraction) -> tuple[str, str]:
    """A chance as a percentage, and as a fraction if that is short enough to read."""
    return percent(chance), str(chance) if chance.denominator < 10**7 else ""


def figure_cells(name: str, value: Fraction) -> tuple[str, str]:
    """Likewise a mean loss, or any other figure as a chance."""
    text, fraction = chance_cells(value)
    return f"{float(value):.2f}" if name.endswith("_losses") else text, fraction


def print_findings(findings: Iterable[str]) -> None:
    """One that has options to paste stays on one line."""
    wrapper = textwrap.TextWrapper(100, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
    for each in map(printable, findings):
        print(each if " --" in each else wrapper.fill(each))


def print_notes(notes: Iterable[str]) -> None:
    if lines := [printable(note) for note in notes]:
        print("", *lines, sep="\n")


def pairs(option: str, given: list[str] | None, spelling: Callable[[str], str] = str.lower) -> dict[str, str]:
    """The values of an option that is repeated as KEY=VALUE."""
    found: dict[str, str] = {}
    for text in given or ():
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals or spelling(key) in found:
            raise InputError(f"{option}: '{text}' has no '=', or repeats its key. Give KEY=VALUE, once for each key.")
        found[spelling(key)] = value
    return found
