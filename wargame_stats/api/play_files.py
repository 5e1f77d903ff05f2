"""A file of real plays, as people keep them: a winner for each, or a side and its result."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wargame_stats.api.winners import Ending, Said, could_be_side, is_customary, looks_like_slip, read_ending, stem
from wargame_stats.errors import InputError, spelled
from wargame_stats.sheets.records import Columns, Record, read_records

HEADINGS = ("winner", "winning_side", "victor", "won_by", "result", "outcome")
"""The first of these that is filled tells how a play ended."""
SIDE_HEADINGS = ("side", "my_side", "played_as", "playing", "played")
TALLIES = ("count", "games", "plays", "wins", "times")
UNNAMED = ("this side", "the other side")


class Play(NamedTuple):
    """One row of the file."""

    place: str
    text: str
    ending: Ending
    side: str
    """Whose win or loss it is, if the file says."""


class Tally(NamedTuple):
    """What a file of plays comes to."""

    counts: list[int]
    """The first side's wins, draws and losses."""
    names: list[str]
    unfinished: int = 0


def side_keys(sides: dict[str, str]) -> dict[str, str]:
    """By key, and by name with or without its article."""
    return {spelled(each): key for key, name in sides.items() for each in (name.removeprefix("the "), name, key)}


def read_plays(path: Path, sides: dict[str, str]) -> Tally:
    """`sides` has the names by key of those that are known: both, the first, or none."""
    records = list(read_records(path, _COLUMNS, "plays"))
    known = {stem(name): key for name, key in side_keys(sides).items()}
    plays = [_play(record, known) for record in records]
    _refuse_tally(records, plays)
    decided = [play for play in plays if play.ending in (Ending.WIN, Ending.LOSS)]
    names, counts = dict(sides), Counter(stem(play.side) for play in decided)
    for play in decided:
        if play.side and stem(play.side) not in known:
            _check_new_side(play, list(names.values()), counts)
            known[stem(play.side)], names[stem(play.side)] = stem(play.side), play.side
        elif not play.side and len(counts) > 1:
            raise InputError(f"{play.place}: '{play.text}' does not say whose it is, as other rows do. Name the side.")
    losses = sum(
        (play.ending == Ending.LOSS) != (bool(play.side) and known[stem(play.side)] != next(iter(names)))
        for play in decided
    )
    draws = sum(play.ending == Ending.DRAW for play in plays)
    unfinished = len(plays) - len(decided) - draws
    return Tally([len(decided) - losses, draws, losses], [*names.values(), *UNNAMED[len(names) :]], unfinished)


def _is_outcome(text: str) -> bool:
    said = read_ending(text)
    is_decided = said.ending not in (Ending.UNCLEAR, Ending.UNFINISHED)
    return is_decided and len(text) > 1 and (not said.side or is_customary(said.side))


_COLUMNS = Columns((*HEADINGS, *SIDE_HEADINGS, *TALLIES), keys=HEADINGS, allows_others=True, is_key=_is_outcome)


def _play(record: Record, known: dict[str, str]) -> Play:
    text, side = (
        next((record.cells[x] for x in names if x in record.cells), "") for names in (HEADINGS, SIDE_HEADINGS)
    )
    said = Said(Ending.WIN, text) if stem(text) in known else read_ending(text)
    if said.ending == Ending.UNCLEAR:
        raise _unclear(record.place, text)
    return Play(record.place, text, said.ending, said.side or side)


def _unclear(place: str, text: str) -> InputError:
    return InputError(
        f"{place}: is '{text}' a side? If so, name both with --sides. If not, write the winner, draw or unfinished."
    )


def _refuse_tally(records: list[Record], plays: list[Play]) -> None:
    """A row for each side, with the number of its wins, is no list of plays."""
    for name in TALLIES:
        numbers = [record.cells.get(name, "") for record in records]
        is_numbering = numbers == [str(n) for n in range(1, len(records) + 1)] or set(numbers) == {"1"}
        if all(map(str.isdigit, numbers)) and len({play.text for play in plays}) == len(plays) and not is_numbering:
            raise InputError(
                f"{records[0].place}: the column {name} looks like a count of plays. "
                "Give a row for each play, or the counts themselves as WINS DRAWS LOSSES."
            )


def _check_new_side(play: Play, names: list[str], counts: Counter[str]) -> None:
    if len(names) == 2:
        raise InputError(f"{play.place}: '{play.side}' would be a third side, beside {' and '.join(names)}. Mend it.")
    if names and looks_like_slip(play.side, names[0]):
        raise InputError(f"{play.place}: '{play.side}' looks like a slip for {names[0]}. Mend it, or give --sides.")
    is_in_column_of_sides = play.side not in play.text
    plays = sum(count for name, count in counts.items() if name == stem(play.side) or looks_like_slip(name, play.side))
    if not is_in_column_of_sides and not could_be_side(play.side, plays + (play.side != play.text)):
        raise _unclear(play.place, play.side)
