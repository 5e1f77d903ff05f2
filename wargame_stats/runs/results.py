"""What a balance run keeps of its games: a row each, and sums whose size does not grow with their number."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wargame_stats.engine.log import NA, Event
from wargame_stats.jit.rules import Array
from wargame_stats.runs.answers import naming
from wargame_stats.runs.loop import Match, play
from wargame_stats.runs.rolls import packed_rolls
from wargame_stats.runs.traces import TRACED, joined
from wargame_stats.scenario.scenario import Scenario

SCALE = 10**6
"""Tallies are summed as whole millionths, which come out the same in any order."""


@dataclass
class Sums:
    games: int
    by_turn: Array
    """By turn, series and side: the games that reached it, and the sum of their values and of their squares."""
    by_hex: Array
    """By variant, hex and side: the games that ended with the side in control, and the units that it lost there."""
    rolls: Counter[int] = field(default_factory=Counter)
    """The games by each of their `packed_rolls`."""

    @classmethod
    def of_none(cls, scenario: Scenario) -> "Sums":
        by_turn = np.zeros((scenario.turns + 1, len(scenario.series), 2, 3), object)
        return cls(0, by_turn, np.zeros((len(scenario.variants), len(scenario.map.grid), 2, 2), np.int64))

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> "Sums":
        rolls = Counter(dict(kept["rolls"]))
        return cls(kept["games"], np.array(kept["by_turn"], object), np.array(kept["by_hex"], np.int64), rolls)

    def for_json(self) -> dict[str, Any]:
        return vars(self) | {"rolls": list(self.rolls.items())}

    def add(self, other: "Sums") -> None:
        self.games += other.games
        self.by_turn += other.by_turn
        self.by_hex += other.by_hex
        self.rolls.update(other.rolls)


class Batch(NamedTuple):
    rows: list[dict[str, float | str]]
    courses: list[Array]
    """Of those among the run's first games."""
    sums: Sums


def play_batch(match: Match, numbers: range) -> Batch:
    scenario = match.scenario
    rows, courses, events, sums = [], [], [], Sums.of_none(scenario)
    tallied = np.zeros((len(numbers), *sums.by_turn.shape[:-1]))
    control, turns = np.zeros((len(numbers), len(scenario.map.grid)), np.int8), np.zeros(len(numbers), np.int64)
    for at, number in enumerate(numbers):
        with naming(match, number):
            row, state, trace = play(match, number)
        rows.append(row)
        events.append(trace.events)
        tallies = tallied[at, : trace.turns] = state.tallies[: trace.turns]
        control[at], turns[at] = np.asarray(state.field.stacks)["control"], trace.turns
        if number < TRACED:
            progress = trace.progress(match.engine.aims(state)[0])
            courses.append(np.column_stack([progress, tallies.reshape(len(tallies), -1)]).round(3))
    sums.games = len(rows)
    _sum_turns(sums, tallied, turns)
    _sum_map_and_rolls(sums, scenario, rows, control, events)
    return Batch(rows, courses, sums)


def _sum_turns(sums: Sums, tallied: Array, turns: Array) -> None:
    reached = (turns[:, None] > np.arange(len(sums.by_turn))).sum(0)
    whole = (tallied * SCALE).round().astype(np.int64).astype(object)
    sums.by_turn[..., 0] = reached.astype(object)[:, None, None]
    sums.by_turn[..., 1], sums.by_turn[..., 2] = whole.sum(0), (whole * whole).sum(0)


def _sum_map_and_rolls(
    sums: Sums, scenario: Scenario, rows: list[dict[str, float | str]], control: Array, traced: list[list[Array]]
) -> None:
    sides = {side: number for number, side in enumerate(scenario.sides)}
    variants = [scenario.variants.index(str(row.get(scenario.variant_column, ""))) for row in rows]
    events = joined(traced, variant=variants, winner=[sides.get(str(row["winner"]), NA) for row in rows])
    for variant, side in product(set(variants), sides.values()):
        sums.by_hex[variant, :, side, 0] = (control[np.equal(variants, variant)] == side).sum(0)
    lost = events["kind"] == Event.ELIMINATED
    np.add.at(sums.by_hex[..., 1], (events["variant"][lost], events["hex"][lost], events["side"][lost]), 1)
    sums.rolls.update(packed_rolls(events, scenario.log_names))


def turn_table(scenario: Scenario, sums: Sums) -> pd.DataFrame:
    index = pd.MultiIndex.from_product(
        [range(scenario.turns + 1), list(scenario.series), list(scenario.sides)], names=["turn", "series", "side"]
    )
    values = (sums.by_turn.reshape(-1, 3) / np.array([1, SCALE, SCALE**2], object)).astype(float)
    table = pd.DataFrame(values, index, ["games", "sum", "sum_of_squares"]).reset_index()
    return (
        table[(table["games"] > 0) & (table["turn"] >= scenario.first_turn)]
        .reset_index(drop=True)
        .astype({"games": int})
    )


def hex_table(scenario: Scenario, sums: Sums) -> pd.DataFrame:
    grid = scenario.map.grid
    index = pd.MultiIndex.from_product(
        [list(scenario.variants), [grid.number(here) for here in range(len(grid))]],
        names=[scenario.variant_column, "hex"],
    )
    columns = [f"{side}_{what}" for side in scenario.sides for what in ("held", "lost")]
    table = pd.DataFrame(sums.by_hex.reshape(-1, 4), index, columns)[np.tile(grid.present, len(scenario.variants))]
    return (table if scenario.variant_column else table.droplevel(0)).reset_index()
