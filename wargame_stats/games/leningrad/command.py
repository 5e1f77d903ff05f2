"""Where a headquarters' command points do most good."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt.answers import mean_of
from wargame_stats.crt.charts import MissingChart
from wargame_stats.errors import InputError
from wargame_stats.games.leningrad.declaration import AIMS, Declaration
from wargame_stats.games.leningrad.sequence import REFUSED, Sequence
from wargame_stats.games.leningrad.units import POINTS

MOST_PLACINGS = 300
_ATTACKERS = ("air", "artillery", "ground")


def open_checks(sequence: Sequence, defending: bool) -> list[str]:
    """Those that one side's command points can modify."""
    names = [check.name for check in sequence.checks if check.name != "refusal"]
    return [name for name in names if (name in _ATTACKERS) != defending]


def placings(declared: Declaration, points: int, defending: bool = False) -> list[dict[str, Any]]:
    """Each way to place so many more points among one side's checks, with what comes of it; the best first.

    Without the table they cannot be ranked, and the figures are the mean odds and the mean modifier.
    """
    names = open_checks(Sequence(declared), defending)
    points *= bool(names)
    if points and math.comb(len(names) + points - 1, points) > MOST_PLACINGS:
        raise InputError(f"command_points: can be placed in more ways than the limit of {MOST_PLACINGS}. Place some.")
    ways = [Counter(way) for way in combinations_with_replacement(names, points)]
    sequences = [Sequence(_placed(declared, way)) for way in ways]
    try:
        figures = [_results(sequence) for sequence in sequences]
    except MissingChart:
        figures = [_prospects(sequence) for sequence in sequences]
    rows = [{name: way[name] for name in names} | each for way, each in zip(ways, figures, strict=True)]
    if "takes_hex" not in rows[0]:
        return rows
    return sorted(rows, key=lambda row: _worth(row, declared.aim), reverse=not defending)


def _worth(row: dict[str, Any], aim: str) -> tuple[Fraction, Fraction]:
    both = row["takes_hex"], row["defender_losses"] - row["attacker_losses"]
    return both if aim == AIMS[0] else both[::-1]


def _placed(declared: Declaration, way: Counter[str]) -> Declaration:
    def more(had: int, name: str) -> int:
        return one_whole(f"the points for {name}", had + way[name], *POINTS)

    theirs = declared.theirs
    reacting = [replace(unit, points=more(unit.points, f"reaction {n}")) for n, unit in enumerate(theirs.reacting, 1)]
    keys = {name: f"{name.replace(' ', '_')}_points" for name in way if not name.startswith("reaction")}
    changes: dict[str, Any] = {key: more(getattr(declared, key), name) for name, key in keys.items()}
    defenders = [*theirs.ground, *reacting, *theirs.artillery, *theirs.air]
    placed = replace(declared, defenders=defenders, defending_artillery=0, **changes)
    vars(placed)["charts"] = declared.charts  # read once for all the placings
    return placed


def _results(sequence: Sequence) -> dict[str, Fraction]:
    outcomes = sequence.whole.exact()
    return {name: mean_of(outcomes, name) for name in ("takes_hex", "attacker_losses", "defender_losses")}


def _prospects(sequence: Sequence) -> dict[str, Fraction]:
    fought = sequence.to_the_roll.exact().given(lambda before: before.column != REFUSED)
    if not fought:
        return {}
    return {
        "mean_odds": fought.mean(lambda before: Fraction(before.attack, before.defense)),
        "mean_known_modifier" if sequence.lacking else "mean_modifier": mean_of(fought, "drm"),
    }


def share_points(attacks: Iterable[Declaration], points: int) -> list[dict[str, Any]]:
    """The best use of one headquarters' points over several attacks: a placing for each, by the sum of their aims."""
    budget = one_whole("points", points, *POINTS)
    best: dict[int, tuple[Fraction, list[dict[str, Any]]]] = {0: (Fraction(0), [])}
    for declared in attacks:
        Sequence(declared).whole.exact()
        active = 2 * sum(unit.inactive for unit in declared.ours.ground) < len(declared.ours.ground)
        options = [placings(declared, spent)[0] for spent in range(budget * active + 1)]
        before, best = best, {}
        for used, (worth, chosen) in before.items():
            for spent, row in enumerate(options[: budget - used + 1]):
                total = worth + _worth(row, declared.aim)[0]
                if used + spent not in best or total > best[used + spent][0]:
                    best[used + spent] = total, [*chosen, row]
    return max(best.values(), key=lambda each: each[0])[1]
