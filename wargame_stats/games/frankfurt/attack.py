"""One ground combat from declaration to retreat: helicopters fly in, markers are turned up, the die is rolled."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from wargame_stats.chance.distribution import Distribution
from wargame_stats.chance.inputs import DECIMALS
from wargame_stats.chance.rules import Values
from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.answers import Answer, modifiers_text, net_of, only
from wargame_stats.crt.charts import Changes, Charts, Crt, MissingChart, Term
from wargame_stats.crt.forces import number
from wargame_stats.crt.odds import FIGURES
from wargame_stats.crt.options import Help, check_fields
from wargame_stats.crt.situations import read_units
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt import ground
from wargame_stats.games.frankfurt.charts import CHARTS
from wargame_stats.games.frankfurt.flights import one_fire
from wargame_stats.games.frankfurt.markers import Draw, drawing
from wargame_stats.games.frankfurt.support import Force
from wargame_stats.games.frankfurt.units import (
    ATTACK_TYPES,
    COMBAT,
    HASTY,
    HELICOPTER,
    NATO,
    SIDES,
    SOVIET,
    SUPPORT,
    TERRAINS,
    US,
    WEST_GERMAN,
    Kind,
    Unit,
    side_of,
)

SCALE = 8 * 10**DECIMALS
"""Strengths are whole in these parts, even after three halvings."""
_SUPPORT, _EXTRA = (0, 99), (-ground.MOST_DRM, ground.MOST_DRM)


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
class Attack:
    attackers: Any
    defenders: Any
    attack_type: Annotated[str | None, Help("Without it, no modifier is counted for it.", choices=ATTACK_TYPES)] = None
    terrain: Annotated[str, Help("The defender's.", choices=TERRAINS)] = "clear"
    attacker: Annotated[str, Help("Who attacks.", choices=SIDES)] = SOVIET
    nato: Annotated[str, Help("Who the NATO units are.", choices=(US, WEST_GERMAN))] = US
    kind: Annotated[str | None, Help("What the attackers are, where they do not say.", choices=COMBAT)] = None
    river: Annotated[bool, Help("All attack across a major river.")] = False
    minor_river: Annotated[bool, Help("All attack across a minor river.")] = False
    from_clear: Annotated[bool, Help("All attack from clear terrain.")] = False
    artillery: Annotated[int, Help("The modifiers of the attacker's guns, added up.", span=_SUPPORT)] = 0
    defending_artillery: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    helicopters: Annotated[int, Help("The values of the attacker's helicopters that arrive.", span=_SUPPORT)] = 0
    defending_helicopters: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    air: Annotated[int, Help("The attacker's air strikes.", span=_SUPPORT)] = 0
    defending_air: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    attacker_jammed: Annotated[bool, Help("All the attackers are area-jammed or disrupted.")] = False
    defender_jammed: Annotated[bool, Help("Likewise the defenders.")] = False
    attacker_blocked: Annotated[bool, Help("The attackers could not retreat a hex.")] = False
    no_retreat: Annotated[bool, Help("The defenders could not retreat two.")] = False
    shift: Annotated[int, Help("Columns to the right. The rules have none.", span=_EXTRA)] = 0
    drm: Annotated[int, Help("Added to the roll, on top of what the other options imply.", span=_EXTRA)] = 0
    crt: Crt = None
    changes: Changes = None

    def __post_init__(self) -> None:
        check_fields(self)
        for force in self.forces:
            force.check(self.attack_type)
        if self.minor_river and any(unit.river for unit in self.forces[0].fighting):
            raise InputError("minor_river: is for when all attack across one, but a unit crosses a major. Keep one.")
        for unit in self.forces[0].fighting:
            if (self.terrain == "urban" or unit.from_clear) and self.attack_type != HASTY:
                if unit.kind is None:
                    raise InputError("kind: decides whether an attacker is halved here (6.1). Give it.")
                if self.attack_type is None and not ground.is_exposed(Kind[unit.kind.upper()], False):
                    raise InputError("attack_type: decides whether infantry is halved here (6.1). Give it.")

    @cached_property
    def charts(self) -> Charts:
        return CHARTS.open(self.crt, self.changes)

    @cached_property
    def forces(self) -> tuple[Force, Force]:
        ours, theirs = (SOVIET, self.nato) if self.attacker == SOVIET else (self.nato, SOVIET)
        shared = {"river": self.river, "from_clear": self.from_clear, "jammed": self.attacker_jammed, "kind": self.kind}
        attackers = _units("attackers", self.attackers, self.helicopters, shared)
        defenders = _units("defenders", self.defenders, self.defending_helicopters, {"jammed": self.defender_jammed})
        return (
            Force("attackers", ours, attackers, self.artillery, self.air),
            Force("defenders", theirs, defenders, self.defending_artillery, self.defending_air),
        )

    def _exposed(self, unit: Unit) -> bool:
        return bool(ground.is_exposed(Kind[(unit.kind or "mech").upper()], self.attack_type == HASTY))

    def _share(self, unit: Unit) -> int:
        """What each point of an attacker counts for, in parts."""
        from_clear = (
            unit.from_clear and self._exposed(unit) and self.charts.need(f"halved_from_clear.{self.terrain}")[0]
        )
        kind, hasty = Kind[(unit.kind or "mech").upper()], self.attack_type == HASTY
        return int(SCALE) >> int(ground.halvings(kind, hasty, self.terrain == "urban", unit.river, bool(from_clear)))

    @cached_property
    def terms(self) -> dict[str, Term]:
        """Each modifier but the bonus for air with a helicopter, which depends on its arriving."""
        ours, theirs = self.forces
        terms = {str(self.attack_type): Term(f"attack_type.{self.attack_type}", 1)} if self.attack_type else {}
        return terms | {
            self.terrain: Term(f"terrain.{self.terrain}", 1),
            "minor river": Term("modifiers.minor_river", self.minor_river),
            "major river": Term("modifiers.major_river", all(unit.river for unit in ours.fighting)),
            "from clear": Term("modifiers.from_clear", any(u.from_clear and self._exposed(u) for u in ours.fighting)),
            "attacker jammed": Term("modifiers.attacker_jammed", ours.jammed),
            "defender jammed": Term("modifiers.defender_jammed", theirs.jammed),
            "artillery": Term(None, ours.guns_modifier(self.attack_type)),
            "defending artillery": Term(None, -theirs.guns_modifier(self.attack_type)),
            "air": Term(f"air.{side_of(ours.nationality)}_attack", ours.air),
            "defending air": Term(f"air.{side_of(theirs.nationality)}_defense", theirs.air),
            "other": Term(None, self.drm),
        }

    @property
    def _pairing(self) -> int:
        return 1 if self.attacker == NATO else -1

    @cached_property
    def _approach(self) -> Procedure:
        """Up to the moment when the strengths are known."""
        totals, draws, flights, paired = [0, 0], [], [], False
        for side, force in enumerate(self.forces):
            for unit in force.fighting:
                share = SCALE if side else self._share(unit)
                totals[side] += int(unit.strength * share)
                weights = (0, share) if side else (share, 0)
                draws += [Draw(force.nationality, unit.steps or 0, str(unit.kind), *weights)] * unit.marker
            for unit in force.of_kind(HELICOPTER):
                totals[side] += int(unit.strength * SCALE) * (not unit.fires)
                paired |= force.may_pair and not unit.fires
                flights += [self._fire(force, unit, fire == unit.fires - 1) for fire in range(unit.fires)]
        left, stages = drawing(self.charts, draws)
        forget = Stage(lambda state, _: state._replace(left=state.left[..., :0]), 1)
        return Procedure(State(totals[0], totals[1], left, paired), [*stages, forget, *flights], self._before)

    def _fire(self, force: Force, helicopter: Unit, is_last: bool) -> Stage:
        def play(state: State, roll: Values) -> State:
            flying = state.flying & ~one_fire(self.charts, side_of(force.nationality), roll - 1)[0]
            added = int(helicopter.strength * SCALE) * (flying & is_last)
            return state._replace(
                attack=state.attack + added * (not force.defends),
                defense=state.defense + added * force.defends,
                paired=state.paired | (flying & is_last & force.may_pair),
                flying=flying | is_last,
            )

        return Stage(play)

    def _column(self, state: State) -> Values:
        return ground.column_of(self.charts, state.attack, state.defense, self.shift)

    def _before(self, state: State) -> Before:
        label = ground.labels(self.charts, self._column(state))
        return Before(state.attack / SCALE, state.defense / SCALE, label, state.paired)

    def _outcome(self, state: State) -> Outcome:
        charts, column = self.charts, self._column(state)
        net = charts.total(self.terms) if (column != ground.BELOW).any() else 0
        cell = ground.cell_of(charts, column, state.roll + net + self._pairing * state.paired)
        ours, theirs = (force.steps for force in self.forces)
        after = ground.aftermath(ground.result_of(charts, cell), ours, theirs, self.attacker_blocked, self.no_retreat)
        return Outcome(ground.labels(charts, column), ground.code_of(charts, cell), *after)

    @cached_property
    def _whole(self) -> Procedure:
        for force in self.forces:
            force.check_guns(self.attack_type, self.charts)
        roll = Stage(lambda state, roll: state._replace(roll=roll - 1))
        return replace(self._approach, stages=[*self._approach.stages, roll], outcome=self._outcome)

    def sample(self, trials: int | None = None, rng: Rng = None) -> Outcome:
        outcome: Outcome = self._whole.sample(trials, rng)
        return outcome

    def odds(self) -> Answer:
        before = outcomes = missing = None
        try:
            before = self._approach.exact()
            outcomes = self._whole.exact()
        except MissingChart as error:
            cells = [] if self.charts.table("combat").is_whole else ["the combat table"]
            others = [need for need in error.needs if not need.startswith("the combat table")]
            missing = self.charts.missing(*cells, *self.charts.lacks_terms(self.terms), *others)
            missing = missing if missing.needs else error
        modifiers = self.charts.named(self.terms)
        paired = self._is_paired(before)
        if paired is not False:
            modifiers["air with a US helicopter"] = self._pairing
        is_sure = paired is not None
        facts = {name: only(before, name) for name in ("column", "attack", "defense")}
        working = {"Attack": self._sum(0, facts["attack"]), "Defense": self._sum(1, facts["defense"])}
        return Answer(
            self.charts,
            working | {"Column": facts["column"] or "", "Modifier": modifiers_text(modifiers)},
            facts | {"modifiers": modifiers, "drm": net_of(modifiers) if is_sure else None},
            self._remarks(before, is_sure),
            before if before and len(before) > 1 else None,
            outcomes,
            figures=FIGURES,
            missing=missing,
        )

    def _is_paired(self, before: Distribution[Before] | None) -> bool | None:
        """Whether a US helicopter joins an air strike; None if air defense fire decides it."""
        fires = [unit.fires for force in self.forces if force.may_pair for unit in force.of_kind(HELICOPTER)]
        if not fires or 0 in fires:
            return bool(fires)
        paired: bool | None = only(before, "air_with_helicopter")
        return paired

    def _guesses_column(self, before: Distribution[Before] | None) -> bool:
        """Whether a column of the printed table could lie nearer to the odds than the template's."""
        table = self.charts.table("combat")
        if table.is_whole or table.labels.tolist() != CHARTS.open(None).table("combat").labels.tolist():
            return False
        ratios = [Fraction(str(each.attack)) / Fraction(str(each.defense)) for each in before or ()]
        return not ratios or bool(self.shift) or not all(map(ground.is_known_column, ratios))

    def _sum(self, side: int, total: float | None) -> str:
        force, terms = self.forces[side], []
        for unit in force.fighting:
            text = "a marker" if unit.marker else str(number(unit.strength))
            try:
                share = Fraction(SCALE if side else self._share(unit), SCALE)
                terms.append(text if share == 1 else f"{text} × {share}")
            except MissingChart:
                terms.append(f"{text} × ?")
        terms += [f"{number(unit.strength)} (helicopter)" for unit in force.of_kind(HELICOPTER)]
        text = " + ".join(terms)
        return text if total is None or text == f"{total:.10g}" else f"{text} = {total:.10g}"

    def _remarks(self, before: Distribution[Before] | None, is_sure: bool) -> list[str]:
        ours, theirs = (force.steps for force in self.forces)
        remarks = [f"Losses are steps, of which the attacker is taken to have {ours} and the defender {theirs}."]
        if only(before, "column") == "<1:2":
            return [*remarks, "Under 1:2 the result is automatic, and no modifier counts (6.1)."]
        if self._guesses_column(before):
            remarks.append("The table's columns between 1:2, 2:1 and 8:1 are taken to be whole odds.")
        if self.attack_type is None:
            remarks.append("No type of attack was named, so its modifier is not counted.")
        if self.artillery or self.defending_artillery:
            remarks.append("The limits on artillery (6.2) are checked only for guns that are listed as units.")
        return remarks + ["The bonus for air with a helicopter counts only if one arrives."] * (not is_sure)


def _units(name: str, given: object, helicopters: int, shared: dict[str, Any]) -> tuple[Unit, ...]:
    """With what the options say of all those in the combat."""
    units = []
    for unit in read_units(name, given, Unit):
        keys = shared if unit.is_combat else ["jammed"] * (unit.stacked or unit.kind == SUPPORT)
        units.append(unit.but(**{key: getattr(unit, key) or shared[key] for key in keys}))
    return (*units, *[Unit(helicopters, HELICOPTER)] * (helicopters > 0))
