"""The overrun (42.0) and the close attack (43.0), which are fought inside the objective."""

from functools import cached_property

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.games.air_armor import firing
from wargame_stats.games.air_armor.exchange import OURS, THEIRS, State, Volley
from wargame_stats.games.air_armor.operation import Operation
from wargame_stats.games.air_armor.protection import on_the_move
from wargame_stats.games.air_armor.terms import OVERRUN, Fire
from wargame_stats.games.air_armor.units import TUBES, Unit
from wargame_stats.jit.rules import Values

GUNS_DOUBLED = "overrun.artillery_doubled"


class PointBlank(Operation):
    @property
    def is_overrun(self) -> bool:
        return self.declared.operation == OVERRUN

    @property
    def meets_fire_first(self) -> bool:
        return self.is_overrun and not self.declared.adjacent

    @property
    def needs(self) -> list[str]:
        guns = any(unit.kind in TUBES and unit.role is None for unit in self.declared.theirs)
        return [GUNS_DOUBLED] * (self.is_overrun and guns)

    @property
    def volleys(self) -> list[tuple[str, Volley]]:
        first = [(THEIRS, self.defensive(self.declared.hexes[0]))] * self.meets_fire_first
        defending = [(THEIRS, self._defending[bool(self.tables.charts.values[GUNS_DOUBLED])])]
        known = not self.tables.charts.lacks(*self.needs)
        return self.at_the_start([*first, *defending * known, (OURS, self._attacking)])

    def whole(self) -> Procedure:
        stages = [self.defensive_fire(self.declared.hexes[0])] * self.meets_fire_first
        if self.tables.wide and self.tables.charts.lacks(*self.needs):
            stages.append(Stage(lambda state, roll: state._replace(guns_doubled=roll == 1), 2))
        elif any(self.tables.charts.need(*self.needs)):
            stages.append(Stage(lambda state, roll: state._replace(guns_doubled=roll == 1), 1))
        round_ = [Stage(self._defender_fires), Stage(self._attacker_fires)]
        return self.procedure(stages + round_ * self.declared.rounds, self.outcome)

    @cached_property
    def _defending(self) -> list[Volley]:
        """With guns not doubled, and doubled. In a close attack only the usual doubling of infantry applies."""

        def volley(guns_doubled: bool) -> Volley:
            def effects(unit: Unit) -> firing.Effects | None:
                doubled = self.is_overrun and (guns_doubled or unit.kind not in TUBES)
                joins = unit.role is None and unit.has_zone
                return self.effects(unit, Fire.DEFENSIVE, False, objective=True, point_blank=doubled) if joins else None

            return self.volley("Defender at point blank", THEIRS, effects)

        return [volley(False), volley(True)]

    @cached_property
    def _attacking(self) -> Volley:
        def effects(unit: Unit) -> firing.Effects:
            inside = {"terrain": self.terrain, "smoke": self.declared.smoke, "gassed": unit.gassed or self.declared.gas}
            return self.effects(unit, Fire.OFFENSIVE, False, point_blank=True, **inside)

        return self.volley("Attacker at point blank", OURS, effects)

    def _goes_on(self, state: State) -> Values:
        return np.expand_dims(~state.broken_off & ~state.retreats, -1)

    def _defender_fires(self, state: State, roll: Values) -> State:
        plain, doubled = self._defending
        parts = np.where(np.expand_dims(state.guns_doubled, -1), doubled.parts, plain.parts)
        hits, _ = self.hits(parts, self.in_front(state) * plain.joins * self._goes_on(state), roll)
        defense = self.each(OURS, lambda unit: on_the_move(unit, self.terrain))
        lost = firing.lost_to(hits, defense, state.ours, firing.priority_of(defense, self.attacks(OURS)))
        return state._replace(ours=state.ours - lost)

    def _attacker_fires(self, state: State, roll: Values) -> State:
        """Then the attacker may withdraw, or failing that the defender (43.0)."""
        hits, fired = self.hits(self._attacking.parts, state.ours * self._goes_on(state), roll)
        state = self.take_offensive_fire(state, hits, fired)
        ours, theirs = state.ours.sum(axis=-1), self.in_objective(state).sum(axis=-1)
        quits = fired & (theirs > 0) & (ours <= self.declared.withdraw_at)
        yields = fired & (theirs > 0) & ~quits & (theirs <= self.declared.defender_withdraws_at)
        return state._replace(broken_off=state.broken_off | quits, retreats=state.retreats | yields)
