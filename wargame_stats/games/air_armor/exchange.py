"""The parts that every fire and operation is made of: a state, a volley, and the ways that it is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.games.air_armor import firing
from wargame_stats.games.air_armor.aircraft import flying
from wargame_stats.games.air_armor.charts import FULL_CALL, Tables
from wargame_stats.games.air_armor.declaration import Declaration
from wargame_stats.games.air_armor.protection import MOST_BONUS, Cover
from wargame_stats.games.air_armor.terms import ALWAYS, HOLD, SURVIVE, Fire, Terrain, terrain_of
from wargame_stats.games.air_armor.units import FLYING, REACTING, Unit
from wargame_stats.jit.rules import Array, Values

OURS, THEIRS = "ours", "theirs"


class State(NamedTuple):
    ours: Values
    theirs: Values
    """The steps of each unit."""
    guesses: Values
    """For bounds: each unknown bonus for cover."""
    guns_doubled: Values = False
    ours_airborne: Values = 0
    theirs_airborne: Values = 0
    """The steps that a helicopter or air unit has over its target."""
    jammer_lost: Values = False
    no_reaction: Values = False
    call: Values = FULL_CALL
    fires_first: Values = False
    reacted: Values = False
    retreats: Values = False
    broken_off: Values = False
    hits: Values = 0
    # The flight in hand, as in `aircraft.Flight`.
    aloft: Values = 0
    on_mission: Values = True
    reached: Values = 0
    checked: Values = False
    firing: Values = 0


class Volley(NamedTuple):
    """What each unit of a side adds to one fire, for each of its steps."""

    name: str
    parts: Array
    joins: Array


@dataclass(frozen=True)
class Exchange:
    declared: Declaration
    tables: Tables

    @property
    def terrain(self) -> Terrain:
        return terrain_of(self.declared.terrain)

    def units(self, side: str) -> list[Unit]:
        return self.declared.ours if side == OURS else self.declared.theirs

    def each(self, side: str, read: Callable[[Unit], object], kind: type = int) -> Array:
        """One value of each unit."""
        return np.array([read(unit) for unit in self.units(side)], kind)

    def where(self, side: str, holds: Callable[[Unit], object]) -> Array:
        return self.each(side, lambda unit: bool(holds(unit)), bool)

    def attacks(self, side: str) -> Array:
        return self.each(side, lambda unit: unit.attack)

    @cached_property
    def cover(self) -> Cover:
        units = [unit if unit.is_inside else Unit() for unit in self.declared.theirs]
        return Cover(self.tables.charts, units, self.terrain, self.declared.improved)

    def adjusted(self, state: State) -> Array:
        return self.cover.adjusted(state.guesses if self.tables.wide else None)

    def procedure(self, stages: Sequence[Stage], outcome: Callable[[State], Any], covered: bool = True) -> Procedure:
        """For bounds, it begins by trying every bonus for cover that is unknown."""
        count = len(self.cover.unknown) * (self.tables.wide and covered)

        def guess(which: Array) -> Stage:
            return Stage(
                lambda state, roll: state._replace(guesses=state.guesses + roll[..., None] * which), MOST_BONUS
            )

        ours, theirs = (self.each(side, lambda unit: unit.size) for side in (OURS, THEIRS))
        start = State(ours, theirs, np.zeros(count, int))
        return Procedure(start, [*map(guess, np.eye(count, dtype=int)), *stages], outcome)

    def volley(self, name: str, side: str, effects: Callable[[Unit], firing.Effects | None]) -> Volley:
        """`effects` is None for a unit that does not join."""
        found = [(unit, effects(unit)) for unit in self.units(side)]
        parts = [
            0 if given is None else firing.in_parts(unit.attack, given if unit.kind else firing.Effects(0))
            for unit, given in found
        ]
        return Volley(name, np.array(parts, int), np.array([given is not None for _, given in found]))

    def effects(self, unit: Unit, fire: Fire, indirect: bool, **more: Any) -> firing.Effects:
        """Those that a unit carries with it, aimed at the objective unless `more` says otherwise."""
        own = {key: getattr(unit, key) for key in firing.Effects._fields[5:] if hasattr(unit, key)}
        aim = {"target": self.terrain, "target_smoke": self.declared.smoke, "terrain": terrain_of(unit.terrain)}
        return firing.Effects(unit.arm(indirect), fire, night=self.declared.night, **own | aim | more)

    def firing_steps(self, state: State, side: str) -> Values:
        airborne = np.expand_dims(getattr(state, f"{side}_airborne"), -1)
        flies = self.where(side, lambda unit: unit.kind in FLYING)
        return np.where(flies, airborne, getattr(state, side)) if flies.any() else getattr(state, side)

    def hits(self, parts: Values, steps: Values, roll: Values) -> tuple[Values, Values]:
        """The hits, and whether anybody fired. `steps` are 0 for those that do not join."""
        fired = steps @ np.ones(steps.shape[-1], int) > 0
        total = steps @ parts if np.ndim(parts) == 1 else (steps * parts).sum(axis=-1)
        return fired * firing.hits_of(self.tables, firing.effective(total), roll), fired

    def flights(self, side: str, called: Callable[[State], Values] = lambda _: True) -> list[Stage]:
        """The side's helicopter or air unit flies in and out. Its way out is independent of the fire between."""
        flies = self.where(side, lambda unit: unit.kind in FLYING)
        if not flies.any():
            return []
        unit = self.units(side)[int(np.argmax(flies))]

        def take_off(state: State, _: Values) -> State:
            return state._replace(aloft=state.aloft + unit.size * called(state))

        def land(state: State, _: Values) -> State:
            lost = np.expand_dims(unit.size * called(state) - state.aloft, -1) * flies
            zero, changes = 0 * state.aloft, {side: getattr(state, side) - lost, f"{side}_airborne": state.firing}
            return state._replace(**changes, aloft=zero, on_mission=zero == 0, reached=zero, firing=zero)

        return [Stage(take_off, 1), *flying(self.tables, unit.path, unit.defense, unit.cautious), Stage(land, 1)]

    def in_objective(self, state: State) -> Values:
        """The steps of each defender that is in the objective, or was until it retreated."""
        reacted = np.expand_dims(state.reacted, -1) & self.where(THEIRS, lambda unit: unit.role == REACTING)
        return state.theirs * (reacted | self.where(THEIRS, lambda unit: unit.role is None))

    def in_front(self, state: State) -> Values:
        """Those of them that may fire and observe. A mask lifts once no other unit is left (14.4.1)."""
        steps, masked = self.in_objective(state), self.where(THEIRS, lambda unit: unit.masked)
        return steps * ~(masked & (steps * ~masked).any(axis=-1, keepdims=True)) if masked.any() else steps

    def take_offensive_fire(self, state: State, hits: Values, fired: Values) -> State:
        """The defenders hold or retreat, once the hits are known (18.3.2, 18.4)."""
        steps, defense, attack = self.in_objective(state), self.adjusted(state), self.attacks(THEIRS)
        masked = self.where(THEIRS, lambda unit: unit.masked)
        held = firing.lost_to(hits, defense, steps, firing.priority_of(defense, attack, masked))
        policy = self.declared.retreat
        if policy == HOLD or self.is_pinned:
            return state._replace(theirs=state.theirs - held)
        fled = firing.lost_in_retreat(hits, defense, steps, attack)
        whole, holding, fleeing = (each.sum(axis=-1) for each in (steps, held, fled))
        wanted = (policy == ALWAYS) | ((fleeing < holding) & ((policy != SURVIVE) | (holding == whole)))
        goes = wanted & fired & ~state.reacted
        return state._replace(
            theirs=state.theirs - np.where(goes[..., None], fled, held),
            retreats=state.retreats | (goes & (fleeing < whole)),
        )

    @property
    def is_pinned(self) -> bool:
        """Whether the defenders may not retreat (18.4.2)."""
        return any(unit.disrupted or unit.masked for unit in self.declared.theirs if unit.role is None)

    def losses(self, state: State, side: str) -> Values:
        return sum(unit.size for unit in self.units(side)) - getattr(state, side).sum(axis=-1)
