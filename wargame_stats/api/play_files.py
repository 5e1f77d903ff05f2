"""A file of real plays, as people keep them: a winner for each, or a side and its result."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from wargame_stats.api.winners import (
    Ending,
    Said,
    could_be_side,
    is_customary,
    is_usual,
    looks_like_slip,
    read_ending,
    stem,
)
from wargame_stats.errors import InputError, spelled
from wargame_stats.sheets.records import Columns, Record, read_records

HEADINGS = ("winner", "winning_side", "victor", "won_by", "result", "outcome")
"""The first of these that is filled tells how a play ended."""
SIDE_HEADINGS = ("side", "my_side", "played_as", "playing", "played")
GAME_HEADINGS = ("game", "match", "id")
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
    plays = _once_each(records, plays)
    decided = [play for play in plays if play.ending in (Ending.WIN, Ending.LOSS)]
    names, names_sides = dict(sides), any(play.side for play in decided)
    for play in decided:
        if play.side and stem(play.side) not in known:
            _check_new_side(play, list(names.values()))
            known[stem(play.side)], names[stem(play.side)] = stem(play.side), play.side
        elif not play.side and names_sides:
            raise InputError(f"{play.place}: '{play.text}' does not say whose it is, as other rows do. Name the side.")
    for name in (name for key, name in names.items() if key not in sides):
        _check_odd_name(name, decided, list(names.values()))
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


_COLUMNS = Columns(
    (*HEADINGS, *SIDE_HEADINGS, *GAME_HEADINGS, *TALLIES), keys=HEADINGS, allows_others=True, is_key=_is_outcome
)


def _play(record: Record, known: dict[str, str]) -> Play:
    text, side = (
        next((record.cells[x] for x in names if x in record.cells), "") for names in (HEADINGS, SIDE_HEADINGS)
    )
    said = Said(Ending.WIN, text) if stem(text) in known else read_ending(text)
    if said.ending == Ending.UNCLEAR:
        raise _unclear(record.place, text)
    others = [record.cells[name] for name in HEADINGS if name in record.cells][1:]
    if said.side and any(read_ending(other).ending == Ending.DRAW for other in others):
        raise InputError(f"{record.place}: names a winner, but calls the play a draw. Mend one.")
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


def _check_new_side(play: Play, names: list[str]) -> None:
    if len(names) == 2:
        raise InputError(f"{play.place}: '{play.side}' would be a third side, beside {' and '.join(names)}. Mend it.")
    if names and looks_like_slip(play.side, names[0]):
        raise InputError(f"{play.place}: '{play.side}' looks like a slip for {names[0]}. Mend it, or give --sides.")
    if play.side in play.text and not could_be_side(play.side):
        raise _unclear(play.place, play.side)


def _check_odd_name(name: str, plays: list[Play], names: list[str]) -> None:
    """A word that is no usual name is a side if the file calls it one, or if it wins twice against one as unusual."""
    own = [play for play in plays if stem(play.side) == stem(name)]
    if (
        not is_usual(name)
        and all(play.side == play.text for play in own)
        and (len(own) < 2 or any(map(is_usual, names)))
    ):
        raise _unclear(own[0].place, name)


def _once_each(records: list[Record], plays: list[Play]) -> list[Play]:
    """A file may give each game two rows, one for each side."""
    games: dict[str, list[Play]] = defaultdict(list)
    for record, play in zip(records, plays, strict=True):
        games["".join(record.cells.get(name, "") for name in GAME_HEADINGS)].append(play)
    mirrored = ({Ending.WIN, Ending.LOSS}, {Ending.DRAW}, {Ending.UNFINISHED})
    is_doubled = "" not in games and all(
        len(rows) == len({play.side for play in rows}) == 2 and {play.ending for play in rows} in mirrored
        for rows in games.values()
    )
    return [rows[0] for rows in games.values()] if is_doubled else plays
