"""A hasty attack or an assault, from jamming to the advance (13.3, 13.4), with the counterattack (41.4)."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.crt.charts import Term
from wargame_stats.games.air_armor import firing
from wargame_stats.games.air_armor.charts import FULL_CALL, NO_CALL
from wargame_stats.games.air_armor.command import COUNTERATTACK_FROM, jam, jamming_terms
from wargame_stats.games.air_armor.exchange import OURS, THEIRS, Exchange, State, Volley
from wargame_stats.games.air_armor.hazards import hits_mine
from wargame_stats.games.air_armor.protection import on_the_move
from wargame_stats.games.air_armor.terms import CLOSE, HASTY, HOLD, Fire, terrain_of
from wargame_stats.games.air_armor.units import BLOCKING, ENGINEER, FLANK, HELICOPTER, REACTING, SUPPORT, TUBES, Unit
from wargame_stats.jit.rules import Values


class Outcome(NamedTuple):
    attacker_losses: Values
    defender_losses: Values
    retreats: Values
    clears_hex: Values
    takes_hex: Values
    reacted: Values
    jammer_lost: Values


class Operation(Exchange):
    uses_cover = True

    @property
    def volleys(self) -> list[tuple[str, Volley]]:
        fires = [(THEIRS, self.defensive(at)) for at in self.declared.hexes] + [(OURS, self.offensive())]
        return self.at_the_start(fires + [(OURS, self._pursuit)] * (self.declared.retreat != HOLD))

    def at_the_start(self, fires: list[tuple[str, Volley]]) -> list[tuple[str, Volley]]:
        """Those that anybody joins, while the masks are still on."""
        masked = {side: self.where(side, lambda unit: unit.masked and unit.role is None) for side in (OURS, THEIRS)}
        fires = [(side, volley._replace(joins=volley.joins & ~masked[side])) for side, volley in fires]
        return [(side, volley) for side, volley in fires if volley.joins.any()]

    def whole(self) -> Procedure:
        declared, unobserved = self.declared, self.offensive(unobserved=True)
        offensive = partial(self._offensive_fire, self.offensive(), unobserved)
        stages = [Stage(self._jam)] * declared.jam
        if declared.counterattack:
            stages.append(Stage(lambda state, roll: state._replace(fires_first=roll >= COUNTERATTACK_FROM)))
            stages.append(Stage(partial(offensive, True)))
        stages += [Stage(self._react, 1), *self.flights(THEIRS, lambda state: state.call == FULL_CALL)]
        stages += [self.defensive_fire(at) for at in declared.hexes]
        stages += [Stage(self._forget_the_call, 1), *self.flights(OURS), Stage(partial(offensive, False))]
        if declared.retreat != HOLD:
            stages += [*self._mines_on_retreat(), *[Stage(self._retreat_fire)] * bool(self._pursuit.joins.any())]
        return self.procedure([*stages, *self._mines_on_advance()], self.outcome)

    @property
    def jamming_terms(self) -> dict[str, Term]:
        declared, hasty = self.declared, self.declared.operation == HASTY
        return jamming_terms(declared.attacker, self.terrain, hasty, declared.improved, declared.out_of_command)

    def _jam(self, state: State, roll: Values) -> State:
        lost, no_reaction, call = jam(self.tables, self.jamming_terms, roll)
        return state._replace(jammer_lost=lost, no_reaction=no_reaction, call=call)

    def _react(self, state: State, _: Values) -> State:
        """After a counterattack's fire, only to a hex that is still held (41.4)."""
        held = self.in_objective(state).any(axis=-1) & ~state.retreats
        return state._replace(reacted=held & ~state.no_reaction & any(u.role == REACTING for u in self.declared.theirs))

    def _forget_the_call(self, state: State, _: Values) -> State:
        """So that states which now differ in nothing that matters are counted as one."""
        zero, hunts = 0 * state.call, self.where(THEIRS, lambda unit: unit.hunting).any()
        return state._replace(call=zero, no_reaction=zero > 0, theirs_airborne=np.minimum(state.theirs_airborne, hunts))

    def _aims_at(self, unit: Unit, at: int) -> bool:
        return (unit.target or self.declared.hexes[0]) == at

    def defensive(self, at: int) -> Volley:
        """At the attackers in one hex. Units in the objective have that hex's river and slope to fire over."""
        there = next(unit for unit in self.declared.ours if unit.role is None and unit.hex == at)
        aim = {"target": terrain_of(there.terrain), "target_smoke": there.smoke}

        def effects(unit: Unit) -> firing.Effects | None:
            if not self._aims_at(unit, at) or not (unit.has_zone or unit.role == SUPPORT):
                return None
            if unit.role == FLANK and unit.masked:
                return None
            inside = {"objective": True, "river": there.river, "upslope": there.downslope}
            more = aim | (inside if unit.is_inside else {"objective": False})
            return self.effects(unit, Fire.DEFENSIVE, unit.role == SUPPORT, **more)

        return self.volley("Defensive fire" + f" on hex {at}" * (len(self.declared.hexes) > 1), THEIRS, effects)

    def defensive_fire(self, at: int) -> Stage:
        volley, targets = self.defensive(at), self.where(OURS, lambda unit: unit.role is None and unit.hex == at)
        defense = self.each(OURS, lambda unit: on_the_move(unit, terrain_of(unit.terrain)))
        priority = firing.priority_of(defense, self.attacks(OURS))

        def play(state: State, roll: Values) -> State:
            hits, _ = self.hits(volley.parts, self._defenders_firing(state, at) * volley.joins, roll)
            return state._replace(ours=state.ours - firing.lost_to(hits, defense, state.ours * targets, priority))

        return Stage(play)

    def _defenders_firing(self, state: State, at: int) -> Values:
        """Support needs an observer beside its target (21.3.3). Jamming may cut it to the first gun, or to nothing."""
        flank = self.where(THEIRS, lambda unit: unit.role == FLANK and not unit.masked and self._aims_at(unit, at))
        near = self.in_front(state) + state.theirs * flank
        support = self.where(THEIRS, lambda unit: unit.role == SUPPORT)
        if not support.any():
            return near
        guns = self.where(THEIRS, lambda unit: unit.role == SUPPORT and unit.kind in TUBES)
        call = np.expand_dims(np.where(near.any(axis=-1), state.call, NO_CALL), -1)
        called = (support & (call == FULL_CALL)) | (guns & (np.cumsum(guns) == 1) & (call != NO_CALL))
        return near + self.firing_steps(state, THEIRS) * called

    def offensive(self, unobserved: bool = False) -> Volley:
        def effects(unit: Unit) -> firing.Effects | None:
            return None if unit.role == BLOCKING else self.effects(unit, Fire.OFFENSIVE, True, unobserved=unobserved)

        return self.volley("Offensive fire", OURS, effects)

    def attacking(self, state: State) -> Values:
        return state.ours * self.where(OURS, lambda unit: unit.role is None)

    def _offensive_fire(self, observed: Volley, blind: Volley, first: bool, state: State, roll: Values) -> State:
        """Guns are halved once no attacker or helicopter is left to observe (21.3.2)."""
        parts = observed.parts
        if (parts != blind.parts).any():
            sees = self.attacking(state).any(axis=-1) | (state.ours_airborne > 0)
            parts = np.where(sees[..., None], parts, blind.parts)
        steps = self.firing_steps(state, OURS) * observed.joins * np.expand_dims(state.fires_first == first, -1)
        return self.take_offensive_fire(state, *self.hits(parts, steps, roll))

    @cached_property
    def _pursuit(self) -> Volley:
        """Only a helicopter's zone reaches into Close Terrain. From over the objective it covers every exit (18.9)."""
        into = terrain_of(self.declared.retreat_terrain)

        def effects(unit: Unit) -> firing.Effects | None:
            ground = unit.role != SUPPORT and unit.fires_directly and into < CLOSE
            if not (unit.covers or unit.hunting or unit.role == BLOCKING) or not (ground or unit.kind == HELICOPTER):
                return None
            sides = {} if unit.role == BLOCKING else {"river": False, "upslope": False, "hunting": False}
            return self.effects(unit, Fire.RETREAT, False, target=into, target_smoke=False, **sides)

        return self.volley("Retreat fire", OURS, effects)

    def _retreat_fire(self, state: State, roll: Values) -> State:
        into, volley = terrain_of(self.declared.retreat_terrain), self._pursuit
        defense = self.each(THEIRS, lambda unit: on_the_move(unit, into))
        hits = state.retreats * self.hits(volley.parts, self.firing_steps(state, OURS) * volley.joins, roll)[0]
        lost = firing.lost_to(
            hits, defense, self.in_objective(state), firing.priority_of(defense, self.attacks(THEIRS))
        )
        return state._replace(theirs=state.theirs - lost)

    def _mines(
        self,
        side: str,
        moves: Callable[[Unit], object],
        when: Callable[[State], Values],
        zone: Callable[[State], Values],
        present: Callable[[Unit], object] | None = None,
    ) -> Iterator[Stage]:
        """A roll for each step of one force, its engineers first. One that is `present` and stays helps too (37.5)."""
        units, helps = self.units(side), present or moves
        engineers = self.where(side, lambda unit: helps(unit) and unit.kind == ENGINEER)

        def play(which: int, step: int, state: State, roll: Values) -> State:
            steps = getattr(state, side)
            struck = hits_mine(self.tables.charts, roll, (steps * engineers).any(axis=-1), zone(state))
            lost = when(state) & (step < steps[..., which]) & struck
            return state._replace(**{side: steps - lost[..., None] * (np.arange(len(units)) == which)})

        for which in sorted(np.flatnonzero(self.where(side, moves)).tolist(), key=lambda which: not engineers[which]):
            yield from (Stage(partial(play, which, step)) for step in reversed(range(units[which].size)))

    def _mines_on_retreat(self) -> Iterator[Stage]:
        def zone(state: State) -> Values:
            hunted = (state.ours_airborne > 0) & self.where(OURS, lambda unit: unit.hunting).any()
            return hunted | (self.attacking(state).any(axis=-1) & (self.terrain < CLOSE))

        return self._mines(THEIRS, lambda unit: self.declared.mines and not unit.role, lambda s: s.retreats, zone)

    def _advances(self, unit: Unit) -> bool:
        """18.5.2."""
        return unit.role is None and not (unit.stays or self.declared.obstacle or (unit.river and not unit.bridge))

    def _mines_on_advance(self) -> Iterator[Stage]:
        """Each hex's units leave it as one force, and all enter the objective as one."""

        def zone(state: State) -> Values:
            armed = self.in_objective(state) * self.where(THEIRS, lambda unit: unit.has_zone)
            return (state.theirs_airborne > 0) | (armed.any(axis=-1) & (self.terrain < CLOSE))

        for at in self.declared.hexes:
            yield from self._mines_on_leaving(at)
        yield from self._mines(OURS, lambda unit: self.declared.mines and self._advances(unit), self.is_clear, zone)

    def _mines_on_leaving(self, at: int) -> Iterator[Stage]:
        """A flank unit that fires on the hex is beside it, and a helicopter that hunts there is over it (37.5.1)."""

        def present(unit: Unit) -> bool:
            return unit.role is None and unit.hex == at

        is_open = self.where(OURS, lambda unit: present(unit) and terrain_of(unit.terrain) < CLOSE).any()
        beside = self.where(THEIRS, lambda unit: unit.role == FLANK and unit.has_zone and self._aims_at(unit, at))
        hunted = self.where(THEIRS, lambda unit: unit.hunting and self._aims_at(unit, at)).any()

        def zone(state: State) -> Values:
            return (hunted & (state.theirs_airborne > 0)) | (is_open & beside.any())

        return self._mines(OURS, lambda u: present(u) and u.mined and self._advances(u), self.is_clear, zone, present)

    def is_clear(self, state: State) -> Values:
        return state.retreats | ~self.in_objective(state).any(axis=-1)

    def outcome(self, state: State) -> Outcome:
        takes = self.is_clear(state) & (state.ours * self.where(OURS, self._advances)).any(axis=-1)
        losses = self.losses(state, OURS), self.losses(state, THEIRS)
        return Outcome(*losses, state.retreats, self.is_clear(state), takes, state.reacted, state.jammer_lost)
