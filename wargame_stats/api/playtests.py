"""Records of real plays."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from wargame_stats.analysis.playtests import agreement, games_needed, more_games, record_table, record_verdict
from wargame_stats.api.pages import inputs_of, named
from wargame_stats.api.play_files import UNNAMED, Tally, read_plays, side_keys
from wargame_stats.chance.groups import worth_of_each
from wargame_stats.chance.inputs import one_whole
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.runs.folder import Run, open_run
from wargame_stats.scenario.changes import is_number

MOST_PLAYS = 10**9


def record(
    wins: int | str | Path,
    draws: int | None = None,
    losses: int | None = None,
    *,
    side: str | None = None,
    margin: float = 5,
    against: Run | str | Path | None = None,
    sides: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    """What a side's wins, draws and losses show; or a file of plays, with a column `winner`. It gives a row for each.

    side: whose record it is. By default the run's first side, or the first that a file names.
    margin: say how many games would give an interval of ± so many percentage points.
    against: a run or its folder, to set beside the record.
    sides: the two sides' names, as a list or joined by a comma, where a file's words leave them unclear.
    """
    run = against if against is None or isinstance(against, Run) else open_run(against)
    known = _known_sides(run, sides, side)
    if not (is_number(margin) and 0.1 <= margin <= 50):
        raise InputError(f"margin is {margin}. Give percentage points from 0.1 to 50: 5 means ±5%.")
    if isinstance(wins, str | Path) and draws is None and losses is None:
        tally = read_plays(Path(wins), known)
    elif draws is None or losses is None:
        raise InputError("Give the wins, the draws and the losses; or a file of plays alone.")
    else:
        given: dict[str, Any] = {"wins": wins, "draws": draws, "losses": losses}
        counts = [one_whole(name, each, 0, MOST_PLAYS) for name, each in given.items()]
        tally = Tally(counts, [*known.values(), *UNNAMED[len(known) :]])
    if not sum(tally.counts):
        raise InputError("There are no finished games, so there is no share to estimate. Give at least one.")
    simulated = None
    if run:
        ours, theirs = known
        worth = min(worth_of_each(run.games["winner"] == each, run.games.get("pair")) for each in known)
        simulated = [worth * int((run.games["winner"] == each).sum()) for each in (ours, "draw", theirs)]
    table = _weighed(tally, simulated, margin)
    plays = [Path(wins)] if isinstance(wins, str | Path) else []
    table.attrs["inputs"] = named(plays + (inputs_of(run) if run else []))
    return table


def _known_sides(run: Run | None, given: str | Sequence[str] | None, side: str | None) -> dict[str, str]:
    """Their names by key, with the one whose record it is first."""
    if run and given:
        raise InputError("sides: are those of the run that is given as --against. Leave them out.")
    names = [name.strip() for name in (given.split(",") if isinstance(given, str) else given or ())]
    sides = dict(run.match.scenario.sides) if run else {spelled(name): name for name in names if name}
    if given and (len(sides), len(names)) != (2, 2):
        raise InputError("sides: are not two. Give both names, joined by a comma.")
    if not sides:
        return {spelled(side): side} if side else {}
    is_second = side and look_up("side", side, side_keys(sides)) != next(iter(sides))
    return dict(reversed(sides.items())) if is_second else sides


def _weighed(tally: Tally, simulated: list[float] | None, margin: float) -> pd.DataFrame:
    counts, names, unfinished = tally
    notes = [f"Plays that are unfinished or have no winner are left out: {unfinished:,}."] * bool(unfinished)
    table, needed = record_table(counts, simulated), games_needed(counts, margin / 100)
    kind, sentence = record_verdict(counts, names)
    findings = [sentence, more_games(counts, kind, needed, margin)]
    agrees, told = agreement(table, names[0]) if simulated else (None, "")
    notes.append("Intervals are Wilson's, at 95%. They take the plays to be alike, and between equal players.")
    table.attrs = {
        "kind": "record",
        "title": "Record of plays",
        "findings": [*findings, *filter(None, [told])],
        "notes": notes,
    }
    table.attrs |= {"side": names[0], "games": sum(counts), "verdict": {"kind": kind, "sentence": sentence}}
    table.attrs |= table.set_index("outcome")[["count", "share", "low", "high"]].to_dict("index")
    table.attrs |= {"margin": margin, "games_needed": needed, "agrees": agrees, "unfinished": unfinished}
    return table
