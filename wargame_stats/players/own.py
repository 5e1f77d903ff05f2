"""A user's own player: an object that picks each turn's plan."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wargame_stats.engine.position import Status
from wargame_stats.errors import InputError
from wargame_stats.players.protocols import Planner, Sitting, State
from wargame_stats.players.regular.field import NO_AIM
from wargame_stats.players.regular.turn_plans import Habits, Plan, coming_turn, plan_of
from wargame_stats.players.regular.weights import changed
from wargame_stats.players.stored import weights_of


@dataclass(frozen=True)
class View:
    """What a side knows before a turn. Turn 0 is the set-up."""

    side: str
    turn: int
    turns: int
    order: str
    """Its own secret order, if it has one."""
    weights: dict[str, float]
    """Those of `regular`, for this posture and this game."""
    units: pd.DataFrame
    """Those on the map: `name`, `side`, `hex`, `attack` and `defense`."""


@dataclass(frozen=True)
class OwnPlayer:
    given: Any

    @property
    def name(self) -> str:
        return str(getattr(self.given, "name", type(self.given).__name__))

    def __repr__(self) -> str:
        return f"OwnPlayer({self.name!r})"

    def sit(self, match: Sitting, side: int, number: int) -> Planner:
        """Each game has a copy of the object, so that what it remembers cannot depend on the workers."""
        player = deepcopy(self.given)
        habits = Habits(weights_of(match.scenario), match.key(side, number), match.scenario.turns)

        def plan(state: State) -> Plan:
            aim = match.engine.aims(state)[side]
            posture = habits.posture(aim, state.field)
            changes = player.plan(_view(match, state, side, dict(posture))) or {}
            if not isinstance(changes, Mapping):
                raise InputError(f"{self.name}.plan gave {changes!r}. Return a dictionary of the weights to change.")
            return plan_of(changed(posture, changes, f"{self.name}.plan"), aim, state.field)

        return plan


def _view(match: Sitting, state: State, side: int, weights: dict[str, float]) -> View:
    scenario, units, aim = match.scenario, np.asarray(state.field.units), match.engine.aims(state)[side]
    shown, sides = np.flatnonzero(units["status"] == Status.ON_MAP), list(scenario.sides)
    table = pd.DataFrame(
        {
            "name": [scenario.pieces[u].name for u in shown],
            "side": [sides[each] for each in units["side"][shown]],
            "hex": [scenario.map.grid.number(here) for here in units["hex"][shown]],
            **{name: units[name][shown] for name in ("attack", "defense")},
        }
    )
    order = scenario.variants[aim] if scenario.variant_column and aim != NO_AIM else ""
    return View(sides[side], coming_turn(state.field), scenario.turns, order, weights, table)
