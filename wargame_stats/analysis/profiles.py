"""What each column of a table costs and yields, and the designer's questions that follow from that."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple

import pandas as pd

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.notation import D66, Roller, read_dice
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.direction import better_roll, worst_first
from wargame_stats.crt.labels import QUOTIENTS
from wargame_stats.crt.odds import aftermath_of
from wargame_stats.crt.return_fire import OF_BOTH_FIRES
from wargame_stats.crt.table import RollFault
from wargame_stats.crt.unit_counts import figures_by_column, means

OTHER_DICE = ("1d6", "2d6", "1d10")
MOST_ROWS, MOST_TRIED = 21, 30
_OF_THE_ATTACKER = ("attacker_spread", "exchange_ratio", "attacker_losses_given_retreat")


class Column(NamedTuple):
    position: Position
    label: str
    results: Distribution[str]
    aftermath: Distribution[Aftermath] | None

    @property
    def figures(self) -> dict[str, Fraction]:
        return {} if self.aftermath is None else means(self.aftermath)


def column_of(conditions: Conditions, position: Position, results: Distribution[str]) -> Column:
    attack, defense = conditions.strengths(position)
    aftermath = aftermath_of(conditions, results, ((attack,),), ((defense,),))
    return Column(position, conditions.label(position), results, aftermath)


def column_at(conditions: Conditions, position: Position, drm: int = 0) -> Column | None:
    """None for a column that a fault of the table spoils."""
    try:
        return column_of(conditions, position, conditions.results(position, drm))
    except RollFault:
        return None


def columns(conditions: Conditions, drm: int = 0) -> list[Column]:
    """The printed columns that can be read."""
    found = (column_at(conditions, Position(i), drm) for i in range(len(conditions.heading.spans)))
    return [column for column in found if column]


def possible_rolls(conditions: Conditions) -> list[int]:
    """Those on the table that a roll, with some modifier, could be."""
    return [roll for roll in conditions.table.rolls if conditions.dice.name != D66 or 1 <= roll % 10 <= 6]


def modifier_span(conditions: Conditions) -> range:
    """From the modifier that puts every roll on the first row to the one that puts it on the last."""
    rows, dice, limit = conditions.table.rolls, conditions.dice, conditions.legend.drm_limit
    least = next(drm for drm in range(0, -3000, -1) if dice.modified(dice.rolls[-1], drm) <= rows[0])
    most = next(drm for drm in range(3000) if dice.modified(dice.rolls[0], drm) >= rows[-1])
    return range(least, most + 1) if limit is None else range(max(least, -limit), min(most, limit) + 1)


def modifier_rows(conditions: Conditions) -> list[int]:
    """The span, in steps that fit a page."""
    span = modifier_span(conditions)
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if len(span) <= MOST_ROWS * step)
    return [drm for drm in span if drm % step == 0]


def distance(one: Distribution[Any], other: Distribution[Any]) -> Fraction:
    """The share of rolls that would have to change their result to make one the other."""
    return sum((max(chance - other.get(code, Fraction(0)), Fraction(0)) for code, chance in one.items()), Fraction(0))


def profile(conditions: Conditions) -> pd.DataFrame:
    """A row a column. Means and chances are fractions, and a figure that is undefined is None."""
    rows = [{"column": column.label, **column.figures, **_further_figures(column)} for column in columns(conditions)]
    table = pd.DataFrame(rows, columns=None if rows else ["column"], dtype=object)
    if conditions.reply:
        table = table.drop(columns=[*OF_BOTH_FIRES, *_OF_THE_ATTACKER], errors="ignore")
    return table.where(table.notna(), None)


def hex_figure(conditions: Conditions) -> str:
    """The figure that stands for a column's success. Where the defenders fire back, one fire can only clear a hex."""
    return "clears_hex" if conditions.reply else "takes_hex"


def hex_by_units(conditions: Conditions, cells: Sequence[tuple[Position, Distribution[str]]]) -> pd.DataFrame:
    """The `hex_figure` of some columns' results, with a column for each number of units that it depends on.

    It is empty if the figure depends on none, or the legend lacks a result.
    """
    if not cells or any(conditions.legend.meaning(code) is None for _, results in cells for code in results):
        return pd.DataFrame()
    found = [figures.by_units.get(hex_figure(conditions), {}) for figures in figures_by_column(conditions, cells)]
    table = pd.DataFrame([{str(case): value for case, value in each.items()} for each in found], dtype=object)
    return table.where(table.notna(), None)


def _further_figures(column: Column) -> dict[str, Any]:
    if column.aftermath is None:
        return {}
    ours, theirs = (column.aftermath.map(attrgetter(name)) for name in ("attacker_losses", "defender_losses"))
    retreating = column.aftermath.given(attrgetter("retreats"))
    return {
        "attacker_spread": _spread(ours),
        "defender_spread": _spread(theirs),
        "exchange_ratio": theirs.mean() / ours.mean() if ours.mean() else None,
        "attacker_losses_given_retreat": retreating.mean(attrgetter("attacker_losses")) if retreating else None,
    }


def _spread(losses: Distribution[Any]) -> float:
    """The standard deviation."""
    return math.sqrt(losses.mean(lambda loss: loss * loss) - losses.mean() ** 2)


Holds = Callable[[dict[str, Fraction], Fraction], bool]
BREAK_EVEN: dict[str, tuple[str, bool, Holds]] = {  # its meaning, whether it needs odds, its test
    "success": ("the attacker takes the hex at least half the time", False, lambda f, _: 2 * f["takes_hex"] >= 1),
    "equal-losses": (
        "the defender loses at least as much as the attacker",
        False,
        lambda f, _: 0 < f["defender_losses"] >= f["attacker_losses"],
    ),
    "equal-fractions": (
        "the defender loses at least as large a share of its strength",
        True,
        lambda f, odds: 0 < f["defender_losses"] * odds >= f["attacker_losses"],
    ),
    "inverse-losses": (
        "losses go inversely to strength, or better for the attacker",
        True,
        lambda f, odds: 0 < f["defender_losses"] >= f["attacker_losses"] * odds,
    ),
}


def break_even(conditions: Conditions) -> pd.DataFrame:
    """Under each definition, the first column at which it holds, and the one from which it holds to the end."""
    found, rows = columns(conditions), []
    has_losses = bool(found) and not conditions.reply and all(column.aftermath for column in found)
    for name, (meaning, needs_odds, holds) in BREAK_EVEN.items():
        if not has_losses or (needs_odds and conditions.kind not in QUOTIENTS):
            continue
        odds = [Fraction(*conditions.strengths(column.position)) if needs_odds else Fraction(1) for column in found]
        met = [holds(column.figures, ratio) for column, ratio in zip(found, odds, strict=True)]
        first = next((column.label for column, yes in zip(found, met, strict=True) if yes), None)
        onward = next((column.label for i, column in enumerate(found) if all(met[i:])), None)
        rows.append((name, meaning, first, onward))
    return pd.DataFrame(rows, columns=["definition", "meaning", "first", "from"], dtype=object)


def shift_and_modifier(conditions: Conditions) -> pd.DataFrame:
    """For each column: the modifier whose results are most like the next column's, and what each of the two gains."""
    sign, span = -1 if better_roll(conditions) == "low" else 1, modifier_span(conditions)
    by_position, rows = {column.position.column: column for column in columns(conditions)}, []
    order = worst_first(conditions, [*conditions.table.results, *conditions.legend.results])
    helpful = [drm for drm in sorted(span, key=abs) if drm * sign >= 0][:MOST_TRIED]
    for i, column in by_position.items():
        shifted, helped = by_position.get(i + 1), column_at(conditions, column.position, sign)
        if shifted is None or helped is None:
            continue
        tried = _with_modifiers(conditions, column, helpful)
        like = min((_lag(results, shifted.results, order), abs(drm), drm) for drm, results in tried.items())[2]
        row = {"column": column.label, "like_drm": like, "difference": distance(tried[like], shifted.results)}
        if column.aftermath and shifted.aftermath and helped.aftermath:
            for name, other in (("shift", shifted.figures), ("drm", helped.figures)):
                row[f"{name}_takes_hex"] = other["takes_hex"] - column.figures["takes_hex"]
                row[f"{name}_net_losses"] = _net(other) - _net(column.figures)
        rows.append(row)
    return pd.DataFrame(rows, dtype=object)


def _with_modifiers(conditions: Conditions, column: Column, drms: Iterable[int]) -> dict[int, Distribution[str]]:
    found = {}
    for drm in drms:
        with suppress(RollFault):
            found[drm] = conditions.results(column.position, drm)
    return found


def _lag(one: Distribution[str], other: Distribution[str], order: list[str]) -> Fraction:
    """How far chance must be moved along the order of results to make one the other: the earth mover's distance."""
    never = Fraction(0)
    gaps = [one.get(code, never) - other.get(code, never) for code in order if code in one or code in other]
    return sum((abs(behind) for behind in accumulate(gaps)), never)


def _net(figures: dict[str, Fraction]) -> Fraction:
    return figures["defender_losses"] - figures["attacker_losses"]


def stretched(own: Roller, other: Roller) -> Distribution[int]:
    """The table's own rolls, as they would come up if the other dice's totals were spread evenly over them."""
    rolls, ways = list(own.ways), list(other.ways.values())
    return Distribution((rolls[(2 * i + 1) * len(rolls) // (2 * len(ways))], count) for i, count in enumerate(ways))


def under_other_dice(conditions: Conditions) -> dict[str, list[Column]]:
    own, readable = conditions.dice, [column.position for column in columns(conditions)]
    others = [each for each in map(read_dice, OTHER_DICE) if list(each.ways.values()) != list(own.ways.values())]

    def rolled(at: Position, dice: Roller) -> Column:
        ways = {roll: int(chance * dice.total) for roll, chance in stretched(own, dice).items()}
        return column_of(conditions, at, replace(conditions, dice=Roller(own.name, ways)).results(at))

    return {dice.name: [rolled(at, dice) for at in readable] for dice in (own, *others)}


def dice_table(conditions: Conditions) -> pd.DataFrame:
    """A row for each dice and column."""
    found = under_other_dice(conditions)
    own = found[conditions.dice.name]
    rows = [
        {"dice": name, "column": column.label, "difference": distance(column.results, usual.results), **column.figures}
        for name, others in found.items()
        for column, usual in zip(others, own, strict=True)
    ]
    return pd.DataFrame(rows, dtype=object)


def has_figures(table: pd.DataFrame) -> bool:
    return "defender_losses" in table and bool(table["defender_losses"].notna().all())
