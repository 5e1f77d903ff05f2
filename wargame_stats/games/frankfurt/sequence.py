"""One ground combat as a tree of rolls: markers are turned up, helicopters fly in, the die is rolled."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from wargame_stats.chance.inputs import DECIMALS
from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.games.frankfurt import ground
from wargame_stats.games.frankfurt.declaration import Declaration
from wargame_stats.games.frankfurt.flights import one_fire
from wargame_stats.games.frankfurt.markers import Draw, drawing
from wargame_stats.games.frankfurt.support import Force
from wargame_stats.games.frankfurt.units import HELICOPTER, Unit, side_of
from wargame_stats.jit.rules import Values

SCALE: int = 8 * 10**DECIMALS
"""Strengths are whole in these parts, even after three halvings."""


class State(NamedTuple):
    attack: Values
    defense: Values
    left: Values
    """The markers still in the mix."""
    paired: Values = False
    """A US helicopter has joined an air strike."""
    flying: Values = True
    roll: Values = 0


class Before(NamedTuple):
    attack: Values
    defense: Values
    column: Values
    air_with_helicopter: Values


class Outcome(NamedTuple):
    column: Values
    result: Values
    attacker_losses: Values
    defender_losses: Values
    attacker_retreats: Values
    retreats: Values
    clears_hex: Values
    takes_hex: Values


@dataclass(frozen=True)
class Sequence:
    declared: Declaration

    @cached_property
    def to_the_roll(self) -> Procedure:
        """Up to the moment when the strengths are known."""
        totals, draws, flights, paired = [0, 0], [], [], False
        for side, force in enumerate(self.declared.forces):
            for unit in force.fighting:
                share = SCALE if side else SCALE >> self.declared.halvings(unit)
                totals[side] += int(unit.strength * share)
                weights = (0, share) if side else (share, 0)
                draws += [Draw(force.nationality, unit.steps or 0, str(unit.kind), *weights)] * unit.marker
            for unit in force.of_kind(HELICOPTER):
                totals[side] += int(unit.strength * SCALE) * (not unit.fires)
                paired |= force.may_pair and not unit.fires
                flights += [self._fire(force, unit, fire == unit.fires - 1) for fire in range(unit.fires)]
        left, stages = drawing(self.declared.charts, draws)
        forget = Stage(lambda state, _: state._replace(left=state.left[..., :0]), 1)
        return Procedure(State(totals[0], totals[1], left, paired), [*stages, forget, *flights], self._before)

    def _fire(self, force: Force, helicopter: Unit, is_last: bool) -> Stage:
        def play(state: State, roll: Values) -> State:
            flying = state.flying & ~one_fire(self.declared.charts, side_of(force.nationality), roll - 1)[0]
            added = int(helicopter.strength * SCALE) * (flying & is_last)
            return state._replace(
                attack=state.attack + added * (not force.defends),
                defense=state.defense + added * force.defends,
                paired=state.paired | (flying & is_last & force.may_pair),
                flying=flying | is_last,
            )

        return Stage(play)

    def _column(self, state: State) -> Values:
        return ground.column_of(self.declared.charts, state.attack, state.defense, self.declared.shift)

    def _before(self, state: State) -> Before:
        label = ground.labels(self.declared.charts, self._column(state))
        return Before(state.attack / SCALE, state.defense / SCALE, label, state.paired)

    def _outcome(self, state: State) -> Outcome:
        declared, charts, column = self.declared, self.declared.charts, self._column(state)
        net = charts.total(declared.terms) if (column != ground.BELOW).any() else 0
        cell = ground.cell_of(charts, column, state.roll + net + declared.pairing_bonus * state.paired)
        ours, theirs = (force.steps for force in declared.forces)
        after = ground.aftermath(
            ground.result_of(charts, cell), ours, theirs, declared.attacker_blocked, declared.no_retreat
        )
        return Outcome(ground.labels(charts, column), ground.code_of(charts, cell), *after)

    @cached_property
    def whole(self) -> Procedure:
        for force in self.declared.forces:
            force.check_guns(self.declared.attack_type, self.declared.charts)
        roll = Stage(lambda state, roll: state._replace(roll=roll - 1))
        return replace(self.to_the_roll, stages=[*self.to_the_roll.stages, roll], outcome=self._outcome)
