"""The sequence of combat, from refusal to the result, as one tree of rolls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.crt.charts import Term
from wargame_stats.crt.lookups import Lookup, Result
from wargame_stats.errors import InputError
from wargame_stats.games.leningrad import mechanics
from wargame_stats.games.leningrad.charts import BONUS_AGAINST
from wargame_stats.games.leningrad.declaration import Declaration, Force
from wargame_stats.games.leningrad.mechanics import passes
from wargame_stats.games.leningrad.units import ANTI_TANK, ARMOR, MOBILE, MOTORIZED, Unit, lead_of
from wargame_stats.jit.rules import Values

REFUSED = "refused"
UNCOORDINATED, NO_RETREAT, COMBINED_ARMS, ENGINEER = 2, 1, -1, -1


class State(NamedTuple):
    defense: Values
    """On the ground."""
    steps: Values
    anti_tank: Values
    refused: Values = False
    no_retreat: Values = False
    air: Values = False
    defending_air: Values = False
    artillery: Values = 0
    defending_artillery: Values = 0
    uncoordinated: Values = False
    roll: Values = 0


class Before(NamedTuple):
    """How things stand before the combat roll. If combat is refused, that is the column, and the rest is 0."""

    column: Values
    drm: Values
    attack: Values
    defense: Values
    no_retreat: Values


class Outcome(NamedTuple):
    column: Values
    drm: Values
    result: Values
    attacker_losses: Values
    defender_losses: Values
    retreats: Values
    clears_hex: Values
    takes_hex: Values


class Check(NamedTuple):
    name: str
    er: int
    terms: dict[str, Term]
    then: Callable[[State, int, Values], State]
    """From the state, the rating and the modified roll."""


@dataclass(frozen=True)
class Sequence:
    declared: Declaration

    @cached_property
    def table(self) -> Lookup:
        lookup: Lookup = self.declared.charts.table(self.declared.use_table)
        return lookup

    @cached_property
    def ground_strength(self) -> int:
        ground, charts = self.declared.ours.ground, self.declared.charts
        halved = [unit.halved or bool(unit.river and charts.need("halved.river")[0]) for unit in ground]
        total = int(mechanics.attack_strength([unit.strength for unit in ground], halved))
        if not total:
            raise InputError("attackers: have no strength once they are halved. Give more.")
        return total

    @cached_property
    def checks(self) -> list[Check]:
        """In their order."""
        return [*self._defenders_choices(), *self._coordination()]

    def _defenders_choices(self) -> Iterator[Check]:
        declared, lead = self.declared, self.declared.theirs.lead
        if declared.refusal:
            yield Check("refusal", _rating("defenders", lead), {}, partial(_set, "refused"))
        for number, unit in enumerate(declared.theirs.reacting, 1):
            yield Check(f"reaction {number}", _rating("defenders", unit), _points(unit.points), partial(_react, unit))
        if declared.no_retreat:
            worn = {"disruption or supply": Term(None, _rating("defenders", lead) - lead.efficiency)}
            yield Check("no retreat", _rating("defenders", lead), worn | _points(declared.no_retreat_points), _stand)

    def _coordination(self) -> Iterator[Check]:
        declared, sides = self.declared, (("", self.declared.ours), ("defending_", self.declared.theirs))
        woods, sequence, weather = declared.terrain == "woods", declared.sequence, declared.weather
        for side, force in sides:
            if force.air:
                terms = _terms(
                    "air_check", MOBILE * (sequence == MOBILE), "woods" * woods, weather * (weather != "clear")
                )
                yield self._check(side + "air", force, force.air, terms, partial(_set, side + "air"))
        for side, force in sides:
            if force.artillery:
                terms = _terms("artillery_check", sequence, "woods" * woods)
                yield self._check(side + "artillery", force, force.artillery, terms, partial(self._fire, side, force))
        if declared.must_coordinate:
            terms = _terms("ground_check", sequence, "three_hexes" * (declared.hexes >= 3))
            yield self._check("ground", declared.ours, declared.ours.ground, terms, _coordinate)

    def _check(self, name: str, force: Force, units: list[Unit], terms: dict[str, Term], then: Any) -> Check:
        points = _points(getattr(self.declared, f"{name}_points"))
        return Check(name.replace("_", " "), _rating(force.name, lead_of(force.name, units)), terms | points, then)

    def _fire(self, side: str, force: Force, state: State, er: int, roll: Values) -> State:
        declared, values = self.declared, [gun.strength for gun in force.artillery]
        wet = declared.terrain == "swamp" or (declared.terrain == "marsh" and declared.weather == "rain")
        halvings = np.array([gun.halved + (wet and not side) for gun in force.artillery])
        full, half = (mechanics.artillery_strength(values, halvings + failed) for failed in (0, 1))
        given = mechanics.support_given(full, half, er, roll, state.defense if side else self.ground_strength)
        return state._replace(**{side + "artillery": given})

    def terms(self, state: State) -> dict[str, Term]:
        """The modifiers of the combat roll."""
        declared, ours, theirs = self.declared, self.declared.ours, self.declared.theirs
        difference = 0 if ours.lead.er is None else theirs.lead.efficiency - ours.lead.efficiency
        return {
            declared.terrain: Term(f"terrain.{declared.terrain}", 1),
            "strongpoint": Term("modifiers.strongpoint", declared.strongpoint),
            "stream": Term("modifiers.stream", declared.stream),
            "river": Term("modifiers.river", declared.across_river),
            "no retreat": Term(None, NO_RETREAT * state.no_retreat),
            "air": Term("modifiers.attacking_air", state.air * sum(unit.strength for unit in ours.air)),
            "defending air": Term("modifiers.defending_air", state.defending_air * sum(u.strength for u in theirs.air)),
            "uncoordinated": Term(None, UNCOORDINATED * state.uncoordinated),
            "efficiency": Term(None, int(mechanics.limited(declared.charts, "differential", difference))),
            "combined arms": Term(None, COMBINED_ARMS * (self._combines & np.logical_not(state.anti_tank))),
            "engineer": Term(None, ENGINEER * self._engineers),
            "other": Term(None, declared.drm),
        }

    @cached_property
    def lacking(self) -> list[str]:
        """The modifiers that may apply, and whose size is unknown."""
        return self.declared.charts.lacks_terms(self.terms(self.start._replace(air=True, defending_air=True)))

    @property
    def _combines(self) -> bool:
        declared = self.declared
        able = {unit.kind for unit in declared.ours.ground if not (unit.disrupted or unit.river)}
        barred = declared.terrain in ("swamp", "town") or declared.strongpoint or declared.weather == "rain"
        return {ARMOR, MOTORIZED} <= able and not barred

    @property
    def _engineers(self) -> bool:
        declared = self.declared
        present = declared.stream, declared.strongpoint, declared.terrain == "town"
        sizes = [declared.charts.values[key] for key, there in zip(BONUS_AGAINST, present, strict=True) if there]
        return any(unit.engineer for unit in declared.ours.ground) and any(size in (None, 1, 2) for size in sizes)

    @cached_property
    def start(self) -> State:
        ground = self.declared.theirs.ground
        return State(sum(u.strength for u in ground), sum(u.steps for u in ground), any(map(_stops_tanks, ground)))

    @cached_property
    def to_the_roll(self) -> Procedure:
        charts = self.declared.charts
        charts.need(*(key for check in self.checks for key in charts.lacks_terms(check.terms)))

        def stage(check: Check) -> Stage:
            drm = charts.total(check.terms)
            return Stage(lambda state, roll: check.then(state, check.er, roll + drm))

        return Procedure(self.start, [stage(check) for check in self.checks], self._before)

    @cached_property
    def whole(self) -> Procedure:
        roll = Stage(lambda state, roll: state._replace(roll=roll))
        return Procedure(self.start, [*self.to_the_roll.stages, roll], self._outcome)

    def _strengths(self, state: State) -> tuple[Values, Values]:
        return self.ground_strength + state.artillery, state.defense + state.defending_artillery

    def _before(self, state: State) -> Before:
        """Its modifier leaves out any whose size is unknown."""
        declared, strengths, fought = self.declared, self._strengths(state), ~state.refused
        if self.table.is_blank:
            column = mechanics.whole_odds(*strengths, declared.shift)
        else:
            column = self.table.labels[mechanics.column_of(self.table, *strengths, declared.shift)]
        known = sum(size for size in declared.charts.named(self.terms(state)).values() if size is not None)
        drm = mechanics.limited(declared.charts, "net_modifier", known)
        rest = drm * fought, strengths[0] * fought, strengths[1] * fought, state.no_retreat & fought
        return Before(np.where(fought, column, REFUSED), *rest)

    def _outcome(self, state: State) -> Outcome:
        charts, before, fought = self.declared.charts, self._before(state), ~state.refused
        charts.need(*charts.lacks_terms(self.terms(state)))
        column = mechanics.column_of(self.table, *self._strengths(state), self.declared.shift)
        cell = self.table.read(charts, column, state.roll + before.drm, fought)
        attackers = sum(unit.steps for unit in self.declared.ours.ground)
        after = mechanics.aftermath(self.table.does(cell, Result), attackers, state.steps, state.no_retreat)
        losses, hexes = (each * fought for each in after[:2]), (each | state.refused for each in after[2:])
        return Outcome(before.column, before.drm, np.where(fought, self.table.results[cell], REFUSED), *losses, *hexes)


def _rating(name: str, unit: Unit) -> int:
    if unit.er is None:
        raise InputError(f"{name}: a unit that makes an efficiency check has no rating. Give its er.")
    return unit.er


def _points(points: int) -> dict[str, Term]:
    return {"command points": Term("command.point", points)}


def _terms(section: str, *names: str | None) -> dict[str, Term]:
    return {name.replace("_", " "): Term(f"{section}.{name}", 1) for name in names if name}


def _stops_tanks(unit: Unit) -> bool:
    return unit.kind in (ARMOR, ANTI_TANK)


def _set(field: str, state: State, er: int, roll: Values) -> State:
    return state._replace(**{field: passes(er, roll)})


def _react(unit: Unit, state: State, er: int, roll: Values) -> State:
    joins = passes(er, roll)
    return state._replace(
        defense=state.defense + unit.strength * joins,
        steps=state.steps + unit.steps * joins,
        anti_tank=state.anti_tank | (joins & _stops_tanks(unit)),
    )


def _stand(state: State, er: int, roll: Values) -> State:
    return state._replace(no_retreat=passes(er, roll) & (state.steps >= 2))


def _coordinate(state: State, er: int, roll: Values) -> State:
    return state._replace(uncoordinated=~passes(er, roll))
