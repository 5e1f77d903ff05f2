"""One fire combat (18.2) or fire strike (23.1), by itself."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.games.air_armor import firing
from wargame_stats.games.air_armor.exchange import OURS, THEIRS, Exchange, State, Volley
from wargame_stats.games.air_armor.limits import is_indirect
from wargame_stats.games.air_armor.protection import on_the_move
from wargame_stats.games.air_armor.strikes import is_disrupted
from wargame_stats.games.air_armor.terms import Fire
from wargame_stats.jit.rules import Array, Values


class Fired(NamedTuple):
    hits: Values
    attacker_losses: Values
    """To anti-aircraft fire."""
    defender_losses: Values
    disrupted: Values
    """Units that survive a strike disrupted."""
    retreats: Values
    clears_hex: Values


class OneFire(Exchange):
    @cached_property
    def fire(self) -> Fire:
        return Fire[self.declared.action.upper()]

    @property
    def uses_cover(self) -> bool:
        return self.fire in (Fire.OFFENSIVE, Fire.STRIKE)

    @cached_property
    def volleys(self) -> list[tuple[str, Volley]]:
        name = self.fire.name.lower()
        title = "Strike" if self.fire == Fire.STRIKE else f"{name.capitalize()} fire"
        return [(OURS, self.volley(title, OURS, lambda unit: self.effects(unit, self.fire, is_indirect(unit, name))))]

    def defenses(self, state: State) -> Array:
        if self.uses_cover:
            return self.adjusted(state)
        return self.each(THEIRS, lambda unit: on_the_move(unit, self.terrain))

    def _play(self, state: State, roll: Values) -> State:
        hits, fired = self.hits(self.volleys[0][1].parts, self.firing_steps(state, OURS), roll)
        if self.fire == Fire.OFFENSIVE:
            return self.take_offensive_fire(state, hits, fired)._replace(hits=hits)
        defense = self.defenses(state)
        priority = firing.priority_of(defense, self.attacks(THEIRS), strike=self.fire == Fire.STRIKE)
        return state._replace(theirs=state.theirs - firing.lost_to(hits, defense, state.theirs, priority), hits=hits)

    def _outcome(self, state: State) -> Fired:
        shaken = is_disrupted(self.defenses(state), np.expand_dims(state.hits, -1), state.theirs)
        shaken = shaken | (self.where(THEIRS, lambda unit: unit.disrupted) & (state.theirs > 0))
        return Fired(
            state.hits,
            self.losses(state, OURS),
            self.losses(state, THEIRS),
            shaken.sum(axis=-1) * (self.fire == Fire.STRIKE),
            state.retreats,
            state.retreats | ~state.theirs.any(axis=-1),
        )

    def whole(self) -> Procedure:
        return self.procedure([*self.flights(OURS), Stage(self._play)], self._outcome, self.uses_cover)
