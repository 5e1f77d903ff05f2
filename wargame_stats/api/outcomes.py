"""What a finished run says of its victory levels, its turning points and its dice."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.analysis import turning_points as turning
from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.thresholds import even_mix, floors_for, level_shares
from wargame_stats.api.doubts import with_warnings
from wargame_stats.api.pages import inputs_of, named
from wargame_stats.api.settings import repeated
from wargame_stats.chance.intervals import Share, wilson
from wargame_stats.errors import InputError
from wargame_stats.play.changes import is_number
from wargame_stats.play.levels import DRAW
from wargame_stats.runs.folder import Run, open_run
from wargame_stats.shell import pasteable

MISSED = 0.05


def _opened(run: Run | str | Path) -> Run:
    return run if isinstance(run, Run) else open_run(run)


def _told(table: pd.DataFrame, kind: str, run: Run, findings: list[str], notes: list[str]) -> pd.DataFrame:
    scenario = run.match.scenario
    table.attrs = {"kind": kind, "title": scenario.full_title, "sides": dict(scenario.sides), "findings": findings}
    table.attrs |= {"notes": notes, "seed": run.match.seed, "inputs": named(inputs_of(run))}
    table.attrs["warnings"] = with_warnings(run).summary["warnings"]
    return table


def thresholds(run: Run | str | Path, mix: Sequence[float] | None = None) -> pd.DataFrame:
    """Propose the least points of each victory level, from a run or its folder. It gives a row for each level.

    mix: the percent of games wanted at each level, from the lowest up. By default the sides win alike, and a
    tenth are drawn if there is a level for that.
    """
    run = _opened(run)
    if (scoring := run.match.scenario.scoring) is None:
        raise InputError(
            f"{run.match.scenario.title}: is not scored in points, so it has no thresholds. Use tune instead."
        )
    names, now, winners = zip(*scoring.levels, strict=True)
    mix = even_mix(winners, DRAW) if mix is None else list(mix)
    if len(mix) != len(names) or not all(is_number(each) and each > 0 for each in mix) or abs(sum(mix) - 100) > 1:
        raise InputError(f"mix: give {len(names)} percentages above 0 that add up to 100, for: {'; '.join(names)}.")
    first, second = run.match.scenario.sides
    sudden = run.games.get("sudden", pd.Series("", run.games.index))
    points = run.games["vp"].mask(sudden == first, math.inf).mask(sudden == second, -math.inf)
    shown = points.clip(*(points[sudden == ""].agg(["min", "max"]).fillna(0) + np.array([-1, 1])))
    floors = floors_for(shown, mix)
    table = pd.DataFrame(
        {"level": names, "winner": winners, "least_now": now, "share_now": level_shares(points, now[1:])["share"]}
    )
    proposed: list[Any] = [None, *floors]
    table = pd.concat(
        [table.assign(wanted=[each / sum(mix) for each in mix], least=proposed), level_shares(points, floors)],
        axis=1,
    )
    changes = [f"levels.{number}.least={least:g}" for number, least in enumerate(floors, 2)]
    findings = [f"For that mix, move the levels with {pasteable(repeated('--set', changes))}"]
    if (worst := (table["share"] - table["wanted"]).abs().max()) > MISSED:
        cause = "end on the same totals" + " or by sudden death" * bool(scoring.sudden)
        findings = [
            f"That mix cannot be had: so many games {cause} that a level misses its share by {100 * worst:.0f} points.",
            findings[0].replace("For that mix", "To come nearest"),
        ]
    notes = [f"From the run's {len(points):,} games. The computer players do not play to the levels; people do."]
    notes += ["A sudden victory is counted in its side's outermost level."] * bool(scoring.sudden)
    table = _told(table, "thresholds", run, findings, notes)
    table.attrs |= {"changes": changes, "points": sorted(shown.value_counts().items())}
    return table


def turning_points(run: Run | str | Path) -> pd.DataFrame:
    """A row a turn: the shares of games whose winner is settled by its end, and whose lead changes in it."""
    run = _opened(run)
    if len(run.games) < turning.LEAST_GAMES:
        raise InputError(f"run: has fewer than {turning.LEAST_GAMES} games. Make a longer one.")
    scenario = run.match.scenario
    chances = turning.forecasts(run.course, run.games, list(scenario.sides), scenario.variant_column)
    table, changes = turning.by_turn(chances), turning.lead_changes(chances).sum(1)
    for column, games in (("settled", (chances.iloc[:, -1] != 0.5).sum()), ("lead_changes", len(chances))):
        shares = [wilson(round(share * games), games) if games else Share(0, 0, 1) for share in table[column]]
        table[[f"{column}_low", f"{column}_high"]] = [share[1:] for share in shares]
    half, most = (
        int(table["turn"][table["settled"] >= share].min()) if table["settled"].any() else None for share in (0.5, 0.9)
    )
    findings = [
        f"The winner is settled by the end of turn {half} in half the games, and of turn {most} in nine in ten."
    ] * bool(half)
    findings += [
        f"The lead changes {changes.mean():.1f} times a game, and never in {(changes == 0).mean():.0%} of games."
    ]
    note = (
        f"From {len(chances):,} games. "
        "Each side's chance after a turn is forecast from the first side's advance and the "
        "figures by turn, by logistic regression on other games. "
        f"A side takes the lead at {turning.LEAD:.0%}, and a winner "
        f"is settled once it stays over {turning.SURE:.0%}. A good judge of the map would often know sooner. "
        "The 95% intervals leave out the forecast's own error."
    )
    table = _told(table, "turning_points", run, findings, [note])
    table.attrs |= {"settled_by": half, "lead_changes": float(changes.mean())}
    return table


def swings(run: Run | str | Path) -> pd.DataFrame:
    """A row for each roll that recurs from game to game, from the one that swings the first side's win rate most."""
    run = _opened(run)
    table, name = turning.swings(run.rolls, len(run.games)), next(iter(run.match.scenario.sides.values()))
    findings = ["No one roll is shown to swing the game. More games would show smaller swings."]
    if table["clear"].any():
        top = table.iloc[0]
        when = f"on turn {top['turn']}" if top["turn"] else "before the set-up"
        findings = [
            f"The roll that swings the game most is {top['roll']} {when}: with {top['outcome']}, "
            f"the win rate of {name} moves by {with_margin(100 * top['swing'], 100 * top['margin'], places=0)} points."
        ]
    note = (
        "A swing compares the games with that outcome against the others that had the same roll. "
        f"The intervals allow for having tried {len(table):,} rolls."
    )
    return _told(table, "swings", run, findings, [note])
