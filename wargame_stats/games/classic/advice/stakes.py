"""What the hexes and the units of a scenario are worth to `regular`."""

import numpy as np

from wargame_stats.board.reach import FAR
from wargame_stats.engine.position import MP
from wargame_stats.games.classic.advice.aims import FOR_A_BASE, aims_of, stakes_of_tallies
from wargame_stats.games.classic.loading.victory import exit_points
from wargame_stats.games.classic.rules.tables import MAX_STEPS, Rules
from wargame_stats.jit.rules import Records, records
from wargame_stats.players.regular.field import FOR_BOTH_SIDES, GOAL, Field, unit_values
from wargame_stats.scenario.marches import NOT_THERE, left_after_march


def weigh_stakes(rules: Rules, ground: Records, units: Records, turns: int) -> Records:
    """The goals. All the points together are worth an army, which settles the `worth` of one.

    It fills in each hex's `points` and each unit's `value`, in units.
    """
    sides, (by_hex, by_loss, by_exit) = (
        rules.sides,
        stakes_of_tallies(aims_of(rules, ground, units, turns), rules, ground, turns),
    )
    army, swing = len(units) / 2, ground["at_the_end"].sum(1) + ground["each_turn"].sum(1) * turns / 2 + by_hex
    bounty = units["points"] + units["steps"] * sides["step"][1 - units["side"]] + by_loss
    exits = exit_points(sides, units).sum() + by_exit.sum() / 2
    worth = rules.settings["worth"] = army / max(swing.sum() + bounty.sum() / 2 + exits, 0.5)
    ground["points"] = swing * worth + FOR_A_BASE * army * ((ground["ports"] | ground["rebuilds"]) > 0)
    goals = records(2, GOAL)
    goals["side"], goals["is_exit"], goals["earns"] = (0, 1), True, FOR_BOTH_SIDES
    for number, side in enumerate(sides):
        ground["points"] += (ground["sudden"] >> number & 1) * army / 2 / max(side.holds, 1)
        side.exit_worth = (side.exits > 0) + min(worth * by_exit[units["side"] == number].max(), 1)
    for number, side in enumerate(sides):
        aimed_at = (ground["points"] > 0) | (ground["exits"] >> number & 1 == 1)
        ground["goals"][aimed_at] |= 1 << number
        side.has_goal = aimed_at.any()
    strengths = units["attacks"][:, 0] + units["defenses"][:, 0]
    units["full_value"] = unit_values(strengths) + np.minimum(worth * bounty, 2)
    left = (units["steps"][:, None] - np.arange(MAX_STEPS)).clip(0)
    units["values"] = units["full_value"][:, None] * (0.3 + 0.7 * left / units["steps"][:, None])
    units["value"] = units["values"][np.arange(len(units)), np.minimum(units["lost"], units["steps"] - 1)]
    return goals


def measure_goals(field: Field) -> None:
    """Fill `Field.distances` and each goal's `start`, over the empty map."""
    ground, units = field.ground, field.units
    for side, goal in enumerate(field.goals):
        starts = np.where(ground["goals"] >> side & 1, FAR - 1, NOT_THERE)
        field.distances[side] = (FAR - 1 - left_after_march(field.neighbours, field.costs_back[side], starts)) / MP
        due = units[(units["side"] == side) & (units["arrives"] <= field.clock["turns"])]
        entries = ground["entries"] & np.bitwise_or.reduce(due["entry"]) != 0
        goal.start = field.distances[side, entries].min(initial=FAR)
