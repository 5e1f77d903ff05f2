"""Tries a grid each way up, and keeps the one reading that fits."""

import re
from dataclasses import replace

from wargame_stats.chance.notation import Roller, read_dice
from wargame_stats.crt.headings import joined_lines
from wargame_stats.crt.labels import DIE_WORDS, QUOTIENTS
from wargame_stats.crt.layout import Found, Layout, find_table
from wargame_stats.crt.misfits import Misfit, Progress, furthest
from wargame_stats.crt.pairs import joined_pairs
from wargame_stats.crt.settling import COMMON_DICE, fitting_dice
from wargame_stats.crt.sheets import Grid
from wargame_stats.crt.table import Table
from wargame_stats.errors import look_up

LAYOUTS = {
    "down": [Layout(across=False, inside_out=False)],
    "across": [Layout(across=True, inside_out=False)],
    "cells": [Layout(across=False, inside_out=True), Layout(across=True, inside_out=True)],
}
"""By where the rolls are."""


def oriented(place: str, grid: Grid, rolls: str | None, dice: Roller | None, one_column: bool) -> Found | Misfit:
    """The table that a grid holds, or why it holds none. `rolls` and `dice` settle which way up it is."""
    layouts = (
        [each for ways in LAYOUTS.values() for each in ways] if rolls is None else look_up("rolls", rolls, LAYOUTS)
    )
    lines = {row[0].line for row in grid}
    grid, pair = joined_pairs(joined_lines(grid))
    joined = lines - {cell.line for row in grid for cell in row}
    found, misfits = list[Found](), list[Misfit]()
    for layout in [each for each in layouts if not (each.inside_out and (one_column or pair))] or layouts:
        try:
            found.append(find_table(place, grid, layout, dice, one_column))
        except Misfit as misfit:
            misfits.append(misfit)
    # A table at fault may still pass, wrongly, for one in another layout.
    enough = Progress.BAD_LABEL if all(map(_defies_corner, found)) else Progress.AT_FAULT
    is_at_fault = any(misfit.progress >= enough for misfit in misfits)
    if not found or (is_at_fault and not rolls and not _is_sure(found, dice)):
        usual, worst = misfits[0], furthest(misfits)
        return Misfit(worst.progress, str(usual)) if Progress.BAD_LABEL <= usual.progress < Progress.AT_FAULT else worst
    try:
        chosen = _choose(found, dice)
    except Misfit as misfit:
        return misfit
    return chosen._replace(table=replace(chosen.table, pair=pair), lines=chosen.lines | joined)


def _is_sure(found: list[Found], dice: Roller | None) -> bool:
    """Whether a reading is plainly right. It is not if the corner puts the rolls the other way."""
    found = [each for each in found if each.table.kind in QUOTIENTS or not _defies_corner(each)]
    return any(
        _tiles(each.table)
        if each.layout.inside_out
        else each.table.kind in QUOTIENTS or fitting_dice(each.table, dice) or _corner_says_rolls(each)
        for each in found
    )


def _defies_corner(found: Found) -> bool:
    return not found.layout.inside_out and bool(DIE_WORDS.search(found.corner)) and not _corner_says_rolls(found)


def _tiles(table: Table) -> bool:
    """Whether every column spans the same rolls, as one does whose cells hold them."""
    ends = {(column[0].rolls.low, column[-1].rolls.high) for column in table.columns}
    return len(ends) == 1 and any(entry.rolls.low < entry.rolls.high for column in table.columns for entry in column)


def _choose(found: list[Found], dice: Roller | None) -> Found:
    """Each test narrows the readings, unless it would leave none."""
    tests = [
        lambda each: each.layout.inside_out and _tiles(each.table) and fitting_dice(each.table, dice),
        lambda each: not each.layout.inside_out,
        lambda each: each.table.kind in QUOTIENTS,
        lambda each: not _has_signed_rolls(each.table) or (dice is not None and dice.rolls.start < 0),
        lambda each: fitting_dice(each.table, dice),
        lambda each: not _has_signed_rolls(each.table),
        lambda each: _corner_says_rolls(each) and not _other_way_is_exact(each, found),
    ]
    for test in tests:
        found = [each for each in found if test(each)] or found  # type: ignore[no-untyped-call]
    if len(found) > 1:
        raise Misfit(
            Progress.AT_FAULT,
            f"{found[0].table.place}: the rolls could be the labels down the side or those across the top. "
            "Say which with --rolls down or --rolls across.",
        )
    return found[0]


def _has_signed_rolls(table: Table) -> bool:
    return any(entry.rolls.label.startswith("+") for entry in table.columns[0])


def _corner_says_rolls(found: Found) -> bool:
    """A corner names the side, or as in `Die / Strength` the side and then the top."""
    side, *top = re.split(r"[/\\]", found.corner, maxsplit=1)
    if top and not re.search(r"\w", top[0]):
        top = []
    named = bool(DIE_WORDS.search(side))
    return named != found.layout.across if named or (side.strip() and (not top or DIE_WORDS.search(top[0]))) else False


def _other_way_is_exact(found: Found, others: list[Found]) -> bool:
    """Whether only the other reading has exactly the rolls of some dice, which a bare corner cannot outweigh."""

    def exact(table: Table) -> bool:
        return any(read_dice(name).rolls == table.rolls for name in COMMON_DICE)

    is_bare = not re.search(r"[/\\]", found.corner)
    return is_bare and not exact(found.table) and any(exact(other.table) for other in others)
