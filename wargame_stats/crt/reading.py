"""Reads a table from its file, and settles what the file leaves open: which way up it is, its dice and its kind."""

import re
from pathlib import Path

from wargame_stats.chance.notation import D66, Roller, read_dice
from wargame_stats.crt.labels import QUOTIENTS, Kind
from wargame_stats.crt.layout import DIE_WORDS, Found, Misfit, find_table
from wargame_stats.crt.sheets import Grid, read_grids
from wargame_stats.crt.table import Table
from wargame_stats.errors import InputError, look_up

LAYOUTS = {"down": ((False,), False), "across": ((True,), False), "cells": ((False, True), True)}
"""Where the rolls are."""
COMMON_DICE = ("1d6", "2d6", "3d6", "1d10", "1d10-1", "1d12", "2d10", "1d20", "d66", "d100", "d100-1")
_DICE_WORDS = (
    (r"\b(\d?)w(?=\d)", r"\1d"),
    (r"six[- ]sided( dic?e)?", "d6"),
    (r"ten[- ]sided( dic?e)?", "d10"),
    (r"percentile|d%", "d100"),
    (r"\b(two|2) (dice|d6)", "2d6"),
    (r"\b(three|3) (dice|d6)", "3d6"),
    (r"\btwo d10", "2d10"),
)
_KIND_WORDS = {
    Kind.DIFFERENTIAL: r"differen",
    Kind.PERCENTAGE: r"percent|%",
    Kind.RATIO: r"\bodds\b|\bratio",
    Kind.FIREPOWER: r"fire",
}


def read_table(path: Path, sheet: str | None = None, rolls: str | None = None, dice: Roller | None = None) -> Table:
    """`rolls` and `dice` matter only where the file could be read more than one way up."""
    place = str(path) + (f", sheet {sheet}" if sheet else "")
    layouts = list(LAYOUTS.values()) if rolls is None else [look_up("rolls", rolls, LAYOUTS)]
    misfits = [Misfit(-1, f"{place}: is empty. Save the table in it.")]
    for grid in filter(None, read_grids(path, sheet)):
        tried = [_attempt(place, grid, across, inside_out) for ways, inside_out in layouts for across in ways]
        found = [each for each in tried if isinstance(each, Found)]
        faults = [each for each in tried if isinstance(each, Misfit)]
        # A table at fault may still pass, wrongly, for one in another layout.
        if found and (rolls or _is_sure(found, dice) or all(fault.progress < 3 for fault in faults)):
            return _choose(found, dice).table
        misfits += faults
        if any(fault.progress >= 3 for fault in faults):
            break
    raise InputError(str(max(misfits, key=lambda misfit: misfit.progress)))


def _attempt(place: str, grid: Grid, across: bool, inside_out: bool) -> Found | Misfit:
    try:
        return find_table(place, grid, across, inside_out)
    except Misfit as misfit:
        return misfit


def _is_sure(found: list[Found], dice: Roller | None) -> bool:
    return any(
        _tiles(each.table) if each.inside_out else each.table.kind in QUOTIENTS or _fitting(each.table, dice)
        for each in found
    )


def _tiles(table: Table) -> bool:
    """Whether every column spans the same rolls, as one does whose cells hold them."""
    ends = {(column[0].rolls.low, column[-1].rolls.high) for column in table.columns}
    return len(ends) == 1 and any(entry.rolls.low < entry.rolls.high for column in table.columns for entry in column)


def _choose(found: list[Found], dice: Roller | None) -> Found:
    """Each test narrows the readings, unless it would leave none."""
    tests = [
        lambda each: each.inside_out and _tiles(each.table) and _fitting(each.table, dice),
        lambda each: not each.inside_out,
        lambda each: each.table.kind in QUOTIENTS,
        lambda each: not _has_signed_rolls(each.table) or (dice is not None and dice.rolls.start < 0),
        lambda each: _fitting(each.table, dice),
        lambda each: not _has_signed_rolls(each.table),
        lambda each: _corner_says_rolls(each) and not _other_way_is_exact(each, found),
    ]
    for test in tests:
        found = [each for each in found if test(each)] or found  # type: ignore[no-untyped-call]
    if len(found) > 1:
        raise InputError(
            f"{found[0].table.place}: the rolls could be the labels down the side or those across the top. "
            "Say which with --rolls down or --rolls across."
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
    return named != found.across if named or (side.strip() and (not top or DIE_WORDS.search(top[0]))) else False


def _other_way_is_exact(found: Found, others: list[Found]) -> bool:
    """Whether only the other reading has exactly the rolls of some dice, which a bare corner cannot outweigh."""

    def exact(table: Table) -> bool:
        return any(read_dice(name).rolls == table.rolls for name in COMMON_DICE)

    is_bare = not re.search(r"[/\\]", found.corner)
    return is_bare and not exact(found.table) and any(exact(other.table) for other in others)


def uncovered(table: Table, dice: Roller) -> list[int]:
    """The unmodified rolls that no column has a result for."""
    spans = {entry.rolls for column in table.columns for entry in column}
    named = {roll for span in spans for roll in span.listed or range(int(span.low), int(span.high) + 1)}
    ends = [span for span in spans if span.below or span.above]
    return [roll for roll in dice.ways if roll not in named and not any(span.holds(roll) for span in ends)]


def _fitting(table: Table, dice: Roller | None, gaps: bool = False) -> list[Roller]:
    """The dice, of those given or else of the common ones, that the rows could have been made for."""
    if dice is not None:
        return [] if uncovered(table, dice) else [dice]
    fitting = []
    rolls = table.rolls
    for each in map(read_dice, (*COMMON_DICE, "1d8") if rolls == range(1, 9) else COMMON_DICE):
        # An open end may hide a roll or so. Rows for modified rolls may reach well past the dice, within reason.
        near = rolls.start - 1 <= each.rolls.start and each.rolls.stop <= rolls.stop + 1
        snug = rolls[0] > 6 and rolls[-1] < 80 if each.name == D66 else 3 * len(each.rolls) >= len(rolls)
        if near and snug and not (_beyond(table, each) if gaps else uncovered(table, each)):
            fitting.append(each)
    return fitting


def _beyond(table: Table, dice: Roller) -> list[int]:
    return [roll for roll in uncovered(table, dice) if roll not in table.rolls]


def _stated_dice(captions: str) -> list[Roller]:
    """What the file's own words could mean. A ten-sided die may count from 0 or from 1."""
    text = captions.lower()
    for words, name in _DICE_WORDS:
        text = re.sub(words, name, text)
    names = re.findall(r"(?<![\w.])(?:[1-4] ?)?d(?:4|6|8|10|12|20|66|100)(?: ?[+-] ?(?:\d?d)?\d\d?)?(?!\w)", text)
    names += [f"{name}-1" for name in names if re.fullmatch("(1 ?)?d100?", name)]
    return list({tuple(dice.ways.items()): dice for dice in map(read_dice, names)}.values())


def settle_dice(table: Table, given: Roller | None) -> tuple[Roller, str]:
    """The dice; and, if they were not given, how they were found."""
    rows = f"its rolls run from {table.rolls[0]} to {table.rolls[-1]}"
    if given is not None:
        if beyond := _beyond(table, given):
            raise InputError(
                f"{table.place}: {rows}, but {given.name} can roll {beyond[0]}. "
                "Give other --dice; 1d10-1 and d100-1 count from 0."
            )
        return given, ""
    if stated := _stated_dice(table.captions):
        fitting, reason = [each for each in stated if not _beyond(table, each)], "the file says so"
    else:
        fitting, reason = _fitting(table, None) or _fitting(table, None, gaps=True), rows
    if len(fitting) == 1:
        return fitting[0], f"The dice are taken to be {fitting[0].name}, since {reason}."
    choice = " or ".join(each.name for each in fitting) or "1d6, 2d6, 1d10, d66, d100 and the like"
    raise InputError(f"{table.place}: {rows}, which does not settle its dice. Give --dice: {choice}.")


def settle_kind(table: Table, given: Kind | None) -> tuple[Kind | None, str]:
    """What plain numbers over the columns count, if that is given or the file says; and how it was found."""
    if given is not None and table.kind not in (None, given):
        raise InputError(f"{table.place}: its columns are plainly by {table.kind}, not {given}. Leave that out.")
    if given or table.kind:
        return given or table.kind, ""
    named = [kind for kind, words in _KIND_WORDS.items() if re.search(words, table.captions, re.IGNORECASE)]
    if named == [Kind.RATIO] and table.headings[0].spans[0].low == 0:  # no odds are 0 to 1
        return None, ""
    if len(named) != 1:
        return None, ""
    return named[0], f"The columns are taken to be by {named[0]}, as the file says."
