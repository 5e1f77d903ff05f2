"""A log of rolls as people keep it: with the odds of each attack, or the dice alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wargame_stats.analysis.luck import MAX_ROLLS
from wargame_stats.chance.notation import D66, Roller
from wargame_stats.crt.options import whole_number
from wargame_stats.errors import InputError
from wargame_stats.sheets.records import Columns, Record, read_records

DICE = tuple(f"die_{number}" for number in range(1, 11))
"""The columns that hold one die each."""
ODDS = ("attack", "defense", "column")
IGNORED = ("turn", "phase", "hex", "date", "time", "id", "no", "#")
TALLIES = ("count", "times", "frequency")
ALIASES = {
    **dict.fromkeys(("die", "die_roll", "dice_roll", "rolls", "rolled", "dr"), "roll"),
    **dict.fromkeys(("defence", "defender", "def", "defense_strength", "defence_strength"), "defense"),
    **dict.fromkeys(("att", "attack_strength"), "attack"),
    **dict.fromkeys(("modifier", "mod"), "drm"),
    **dict.fromkeys(("player", "roller", "who"), "side"),
    **{f"{word}{gap}{name[4:]}": name for name in DICE for word in ("die", "dice", "roll") for gap in ("", "_")},
    **{"d1": DICE[0], "d2": DICE[1], "first_die": DICE[0], "second_die": DICE[1]},
    "odds": "column",
    "shifts": "shift",
}


class Log(NamedTuple):
    """The rows of a log."""

    records: list[Record]
    has_odds: bool


def read_log(path: Path, options: Sequence[str] | None) -> Log:
    """With odds, every column must be known, since one might change them. `options` is None if there is no table."""
    aliases = ALIASES | ({} if "attacker" in (options or ()) else {"attacker": "attack"})
    known = list(dict.fromkeys(["roll", "side", *ODDS, "result", "dice", *(options or ()), *IGNORED, *DICE]))
    columns = Columns([*known, "name", *TALLIES], aliases, keys=("roll", DICE[0], "dice"), allows_others=True)
    records = list(islice(read_records(path, columns, "log"), MAX_ROLLS + 1))
    if not 1 <= len(records) <= MAX_ROLLS:
        count = f"more than {MAX_ROLLS:,}" if records else 0
        raise InputError(f"{path}: has {count} attacks. Give from 1 to {MAX_ROLLS:,}.")
    for place, name in ((place, name) for place, row in records for name in TALLIES if row.get(name, "1") != "1"):
        raise InputError(f"{place}: the column {name} looks like a count of rolls. Give a row for each roll.")
    has_odds = options is not None and any(re.match(r"\W*\d", row.get(name, "")) for _, row in records for name in ODDS)
    if has_odds:
        records = list(read_records(path, replace(columns, known=known, allows_others=False), "log"))
    return Log([Record(place, _with_roll(row)) for place, row in records], has_odds)


def _with_roll(row: dict[str, str]) -> dict[str, str]:
    """A column `dice` holds the roll, unless it names the dice."""
    if "roll" in row or not re.fullmatch(r"[\d +]+", row.get("dice", "")):
        return row
    return {"roll" if name == "dice" else name: cell for name, cell in row.items()}


def rolls_in(row: Mapping[str, str], dice: Roller) -> list[int]:
    """A row's roll. If it lists several dice where a roll takes one, each is a roll."""
    faces = [whole_number(row[name], name) for name in DICE if name in row]
    written = [whole_number(die, "roll") for die in row["roll"].lstrip("+").split("+")] if "roll" in row else []
    if not faces and not written:
        raise InputError("roll is missing. Give the dice as they fell, before modifiers.")
    if faces and written and _totals(faces, dice) != [_checked(sum(written), dice)]:
        raise InputError(f"roll: is {row['roll']}, but the dice beside it are {_joined(faces)}. Mend one.")
    return _totals(faces, dice) if faces else [_checked(sum(written), dice)]


def _totals(faces: list[int], dice: Roller) -> list[int]:
    if len(faces) == 2 and (dice.name == D66 or len(dice.ways) == 100):  # tens, then units
        return [_checked(10 * (faces[0] % 10) + faces[1] % 10, dice)]
    alike = re.fullmatch(r"(\d+)d(\d+)", dice.name)
    if len(set(dice.ways.values())) == 1:  # a single die
        return [_checked(face, dice) for face in faces]
    faces = [10 if alike and face == 0 and alike[2] == "10" else face for face in faces]
    if not alike or len(faces) != int(alike[1]) or not all(1 <= face <= int(alike[2]) for face in faces):
        raise InputError(f"roll: {dice.name} cannot fall as {_joined(faces)}. Give every die, or the total.")
    return [sum(faces)]


def _checked(roll: int, dice: Roller) -> int:
    if roll == 0 and dice.rolls in (range(1, 11), range(1, 101)):
        return dice.rolls[-1]
    if roll not in dice.ways:
        raise InputError(f"roll: {dice.name} cannot roll {roll}. Give the dice as they fell, before modifiers.")
    return roll


def _joined(faces: list[int]) -> str:
    return " and ".join(map(str, faces))
