"""Settles what a table's file leaves open: its dice, what plain numbers over its columns count, and its pairs."""

import re
from dataclasses import replace

from wargame_stats.chance.notation import D66, Roller, read_dice
from wargame_stats.crt.labels import Kind
from wargame_stats.crt.table import Table
from wargame_stats.errors import InputError, look_up

PAIRS = {"one-roll": False, "two-rolls": True}
"""How paired columns may be read."""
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


def uncovered(table: Table, dice: Roller) -> list[int]:
    """The unmodified rolls that no column has a result for."""
    spans = {entry.rolls for column in table.columns for entry in column}
    named = {roll for span in spans for roll in span.listed or range(int(span.low), int(span.high) + 1)}
    ends = [span for span in spans if span.below or span.above]
    return [roll for roll in dice.ways if roll not in named and not any(span.holds(roll) for span in ends)]


def fitting_dice(table: Table, dice: Roller | None, gaps: bool = False) -> list[Roller]:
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
    text = re.sub(
        r"\d*d\d+ ?(?=for (?!the (?:combat|attack|result))|hex|step|turn|=)", "", text
    )  # dice for something else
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
        fitting, reason = fitting_dice(table, None) or fitting_dice(table, None, gaps=True), rows
    if len(fitting) == 1:
        return fitting[0], f"The dice are taken to be {fitting[0].name}, since {reason}."
    choice = " or ".join(each.name for each in fitting) or "1d6, 2d6, 1d10, d66, d100 and the like"
    raise InputError(f"{table.place}: {rows}, which does not settle its dice. Give --dice: {choice}.")


def settle_pairs(table: Table, given: str | None) -> tuple[Table, str]:
    """The table, with how many rolls read its paired columns; and, if that was not given, how it was found."""
    if given is not None and not table.pair:
        raise InputError(f"{table.place}: has no paired columns. Leave pairs out.")
    if given is not None:
        return replace(table, has_two_rolls=look_up("pairs", given, PAIRS)), ""
    if not table.pair:
        return table, ""
    # Odds weigh the sides against each other, and one roll settles both; by size alone, each side fires for itself.
    two = table.kind is None or bool(re.search(r"\b(each|both) (side|player)s? rolls?", table.captions, re.IGNORECASE))
    how, other = ("a roll of its own each", "one-roll") if two else ("the same roll", "two-rolls")
    note = f"{' and '.join(table.pair)} are taken to be read with {how}; --pairs {other} changes that."
    return replace(table, has_two_rolls=two), note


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
