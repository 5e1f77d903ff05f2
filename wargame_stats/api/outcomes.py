"""What a finished run says of its victory levels, its turning points and its dice."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.analysis import turning_points as turning
from wargame_stats.analysis.margins import share_with_ends, with_margin
from wargame_stats.analysis.thresholds import even_mix, floors_for, level_shares
from wargame_stats.api.diagnostics import with_warnings
from wargame_stats.api.pages import inputs_of, named
from wargame_stats.api.settings import repeated
from wargame_stats.chance.distribution import percent
from wargame_stats.errors import InputError
from wargame_stats.runs.folder import Run, open_run
from wargame_stats.scenario.changes import is_number
from wargame_stats.scenario.names import in_points
from wargame_stats.scenario.victory import DRAW
from wargame_stats.shell import pasteable

MISSED = 0.05
_UNAIMED = "The computer players do not play to the levels; people do."
_AIMED = (
    "These figures are for play that aimed at the present levels. The players would aim at the new ones, "
    "so run balance with those changes to see the true shares."
)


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
    sudden = run.games["winner"].where(sudden != "", "")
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
            f"That mix cannot be had: so many games {cause} "
            f"that a level misses its share by {in_points(round(100 * worst))}.",
            findings[0].replace("For that mix", "To come nearest"),
        ]
    notes = [f"From the run's {len(points):,} games. {_AIMED if 'practice' in run.summary else _UNAIMED}"]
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
    found = turning.forecasts(run.course, run.games, list(scenario.sides), scenario.variant_column)
    table, findings = turning_findings(found, run.games, scenario.sides)
    note = (
        f"From {len(found.chances):,} games; the shares that are settled are of those with a winner. "
        "Each side's chance after a turn is forecast from the first side's advance and the "
        "figures by turn, by logistic regression on other games. "
        f"A side takes the lead at {turning.LEAD:.0%}. A winner is settled once it stays over {turning.SURE:.0%}, and "
        "a favourite only once its risk is also down to two fifths of what it was before the game. "
        "A good judge of the map would often know sooner. The 95% intervals allow for the error of the fit."
    )
    more, table = table.attrs, _told(table, "turning_points", run, findings, [note])
    table.attrs |= more
    return table


def turning_findings(
    found: turning.Forecasts, games: pd.DataFrame, sides: Mapping[str, str]
) -> tuple[pd.DataFrame, list[str]]:
    """The table of the turning points, with `settled_by` and `lead_changes` in its attrs; and its sentences."""
    table, changes = turning.by_turn(found), turning.lead_changes(found.chances).sum(1)
    winners = games.set_index("game")["winner"][found.chances.index]
    leader = max(sides, key=lambda side: int((winners == side).sum()))
    wins, table.attrs = int((winners == leader).sum()), {"settled_by": None, "lead_changes": float(changes.mean())}
    if min(wins, len(winners) - wins) < turning.LEAST_UPSETS:
        table.loc[table.index[:-1], ["settled_low", "settled_high"]] = 0.0, 1.0
        return table, [
            f"It cannot be told when a game is decided: {sides[leader]} won {wins:,} of {len(winners):,}, "
            f"and a forecast needs {turning.LEAST_UPSETS} games that went each way."
        ]
    table.attrs["settled_by"] = int(table["turn"][table["settled"] >= 0.5].min())
    return table, [
        f"The winner is settled {' and '.join(_when_settled(table))}.",
        f"By this forecast the lead changes about {changes.mean():.1f} times a game, "
        f"and never in {percent((changes == 0).mean(), 0)} of these games.",
    ]


def _when_settled(table: pd.DataFrame) -> Iterator[str]:
    """The table's own figures, for the turns at which it passes a half and nine tenths; or else the last but one."""
    early = table.iloc[:-1]
    turns = dict.fromkeys(early[early["settled"] >= share].index.min() for share in (0.5, 0.9))
    rows = early.loc[[at for at in turns if pd.notna(at)] or early.index[-1:]]
    for row in rows.to_dict("records"):
        share = share_with_ends(row["settled"], row["settled_low"], row["settled_high"])
        yield f"by the end of turn {row['turn']} in {share} of the games"
    if rows.empty:
        yield "in the one turn that the games last"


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
