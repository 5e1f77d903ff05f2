"""Records of real plays."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.analysis.playtests import agreement, games_needed, record_table, record_verdict
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.files import read_rows
from wargame_stats.play.changes import is_number
from wargame_stats.runs.folder import Run, open_run

MOST_PLAYS = 10**9
HEADINGS = ("winner", "winning-side", "victor", "won-by", "result", "outcome")
SIDE_HEADINGS, ALIKE = ("side", "my-side", "played", "played-as", "playing"), 0.85
DRAWN = ("draw", "drawn", "tie", "tied", "d")
WON, LOST = ("win", "won", "w"), ("loss", "lost", "lose", "l")


def record(
    wins: int | str | Path,
    draws: int | None = None,
    losses: int | None = None,
    *,
    side: str | None = None,
    margin: float = 5,
    against: Run | str | Path | None = None,
) -> pd.DataFrame:
    """What a side's wins, draws and losses show; or a file of plays, with a column `winner`. It gives a row for each.

    side: whose record it is. By default the run's first side, or the first that a file names.
    margin: say how many games would give an interval of ± so many percentage points.
    against: a run or its folder, to set beside the record.
    """
    run = against if against is None or isinstance(against, Run) else open_run(against)
    sides = dict(run.match.scenario.sides) if run else {}
    if not (is_number(margin) and 0.1 <= margin <= 50):
        raise InputError(f"margin is {margin}. Give percentage points from 0.1 to 50: 5 means ±5%.")
    if sides and side and look_up("side", side, _keys(sides)) != next(iter(sides)):
        sides = dict(reversed(sides.items()))
    notes: list[str] = []
    if isinstance(wins, str | Path) and draws is None and losses is None:
        counts, names, notes = _read_plays(Path(wins), side, sides)
    elif draws is None or losses is None:
        raise InputError("Give the wins, the draws and the losses; or a file of plays alone.")
    else:
        given: dict[str, Any] = {"wins": wins, "draws": draws, "losses": losses}
        counts = [one_whole(name, each, 0, MOST_PLAYS) for name, each in given.items()]
        names = list(sides.values()) or [side or "this side", "the other side"]
    if not sum(counts):
        raise InputError("There are no games, so there is no share to estimate. Give at least one.")
    simulated = run and [
        int((run.games["winner"] == each).sum()) for each in (next(iter(sides)), "draw", list(sides)[1])
    ]
    table, (kind, sentence), needed = (
        record_table(counts, simulated or None),
        record_verdict(counts, names),
        games_needed(counts, margin / 100),
    )
    more = f", which is {needed - sum(counts):,} more" if needed > sum(counts) else ", so there are enough"
    findings = [sentence, f"An interval of ±{margin:g} points takes about {needed:,} games{more}."]
    agrees, told = agreement(table, names[0]) if run else (None, "")
    notes.append("Intervals are Wilson's, at 95%. They take the plays to be alike, and between equal players.")
    table.attrs = {
        "kind": "record",
        "title": "Record of plays",
        "findings": [*findings, *filter(None, [told])],
        "notes": notes,
    }
    table.attrs |= {"side": names[0], "games": sum(counts), "verdict": {"kind": kind, "sentence": sentence}}
    table.attrs |= table.set_index("outcome")[["count", "share", "low", "high"]].to_dict("index")
    table.attrs |= {"margin": margin, "games_needed": needed, "agrees": agrees}
    return table


def _keys(sides: dict[str, str]) -> dict[str, str]:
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


def _read_plays(path: Path, side: str | None, sides: dict[str, str]) -> tuple[list[int], list[str], list[str]]:
    """The counts, the two sides' names, and notes."""
    plays, keys = _plays(path), _keys(sides)
    decided = [play for play in plays if play.winner and spelled(play.winner) not in DRAWN]
    named, losses = dict(sides) or ({spelled(side): side} if side else {}), 0
    as_results = all(spelled(play.winner) in {*WON, *LOST} - keys.keys() for play in decided)
    for play in decided:
        name, is_other = play.side if as_results else play.winner, False
        if name or any(each.side for each in decided[:1]):
            key = look_up(play.place, name, keys) if sides else _side_named(play.place, name, named)
            is_other = key != next(iter(named))
        losses += is_other != (as_results and spelled(play.winner) in LOST)
    blank, names = (
        sum(not play.winner for play in plays),
        [*named.values(), *("this side", "the other side")[len(named) :]],
    )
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
