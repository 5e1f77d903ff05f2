"""A file of real plays, as people keep them: a winner for each, or a side and its result."""

from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.files import read_rows

HEADINGS = ("winner", "winning-side", "victor", "won-by", "result", "outcome")
SIDE_HEADINGS, ALIKE = ("side", "my-side", "played", "played-as", "playing"), 0.85
DRAWN = ("draw", "drawn", "tie", "tied", "d")
WON, LOST = ("win", "won", "w"), ("loss", "lost", "lose", "l")
UNNAMED = ("this side", "the other side")


def side_keys(sides: dict[str, str]) -> dict[str, str]:
    """By key, and by name with or without its article."""
    return {spelled(each): key for key, name in sides.items() for each in (name.removeprefix("the "), name, key)}


class Play(NamedTuple):
    place: str
    winner: str
    """A side, a draw, or a win or a loss."""
    side: str
    """Whose win or loss that is, if the file says."""


def _plays(path: Path) -> list[Play]:
    rows = read_rows(path, "plays")
    headings = [[spelled(cell) for cell in row.cells] for row in rows]
    found = next(
        ((top, cells.index(each)) for each in HEADINGS for top, cells in enumerate(headings) if each in cells), None
    )
    if found is None:
        raise InputError(
            f"{path}: has no column named winner or result. Add one, with a side's name or draw for each play."
        )
    top, at = found
    side = next((headings[top].index(each) for each in SIDE_HEADINGS if each in headings[top]), None)
    return [
        Play(
            f"{path}, line {row.line}",
            "".join(row.cells[at : at + 1]),
            "" if side is None else "".join(row.cells[side : side + 1]),
        )
        for row, own in zip(rows[top + 1 :], headings[top + 1 :], strict=True)
        if own != headings[top]
    ]


def read_plays(path: Path, side: str | None, sides: dict[str, str]) -> tuple[list[int], list[str], list[str]]:
    """The counts, the two sides' names, and notes."""
    plays, keys = _plays(path), side_keys(sides)
    decided = [play for play in plays if play.winner and spelled(play.winner) not in DRAWN]
    named, losses = dict(sides) or ({spelled(side): side} if side else {}), 0
    as_results = all(spelled(play.winner) in {*WON, *LOST} - keys.keys() for play in decided)
    for play in decided:
        name, is_other = play.side if as_results else play.winner, False
        if name or decided[0].side:
            key = look_up(play.place, name, keys) if sides else _side_named(play.place, name, named)
            is_other = key != next(iter(named))
        losses += is_other != (as_results and spelled(play.winner) in LOST)
    blank, names = sum(not play.winner for play in plays), [*named.values(), *UNNAMED[len(named) :]]
    notes = [f"Rows with no winner are left out: {blank}."] * bool(blank)
    return [len(decided) - losses, len(plays) - blank - len(decided), losses], names, notes


def _side_named(place: str, name: str, named: dict[str, str]) -> str:
    """Its key. One that is new is added to those `named`."""
    if spelled(name) not in named:
        if len(named) == 2 or not name:
            raise InputError(
                f"{place}: '{name}' would be a third side, beside {' and '.join(named.values())}. Mend it."
            )
        if alike := get_close_matches(spelled(name), named, 1, ALIKE):
            raise InputError(f"{place}: '{name}' looks like a slip for {named[alike[0]]}. Mend it, or give --against.")
        named[spelled(name)] = name
    return spelled(name)
