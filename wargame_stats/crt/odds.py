"""The exact odds of one attack, with the working."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.forces import Force, Number, Units, number, strength
from wargame_stats.crt.labels import QUOTIENTS, Kind
from wargame_stats.crt.ladder import Rung
from wargame_stats.crt.table import shown
from wargame_stats.errors import InputError

FIGURES = {
    "attacker_losses": "Attacker's mean loss",
    "defender_losses": "Defender's mean loss",
    "retreats": "Chance that the defender retreats",
    "clears_hex": "Chance of clearing the hex",
    "takes_hex": "Chance of taking it: cleared, with an attacker left",
}
SHORT_NAMES = dict(
    zip(FIGURES, ("Attacker loses", "Defender loses", "Retreat", "Hex cleared", "Hex taken"), strict=True)
)


@dataclass(frozen=True)
class Odds:
    conditions: Conditions
    attack: Number
    defense: Number | None
    column: str
    modifiers: dict[str, int]
    drm: int
    results: Distribution[str]
    order: tuple[str, ...]
    """The possible results, the lowest roll's first."""
    aftermath: Distribution[Aftermath] | None
    """None unless a legend says what each possible result means."""
    wasted: Number | None
    """Attack factors that could be left out without losing the column."""
    needed: Number | None
    """Further attack factors that would reach the next column."""
    working: dict[str, str]
    notes: tuple[str, ...]

    @property
    def expected(self) -> dict[str, Fraction]:
        """The `FIGURES`, or nothing without a legend."""
        return {} if self.aftermath is None else expected(self.aftermath)

    def as_json(self) -> dict[str, Any]:
        figures = {"attack": self.attack, "defense": self.defense, "wasted": self.wasted, "needed": self.needed}
        return {
            "column": self.column,
            "results": {code: str(self.results[code]) for code in self.order},
            **{name: str(value) for name, value in self.expected.items()},
            **{name: None if value is None else number(value) for name, value in figures.items()},
            "dice": self.conditions.dice.name,
            "modifiers": self.modifiers,
            "drm": self.drm,
            "notes": list(self.notes),
        }


def expected(aftermath: Distribution[Aftermath]) -> dict[str, Fraction]:
    return {name: aftermath.mean(attrgetter(name)) for name in Aftermath._fields}


def aftermath_of(
    conditions: Conditions, results: Distribution[str], attackers: Units, defenders: Units
) -> Distribution[Aftermath] | None:
    if any(conditions.legend.meaning(result) is None for result in results):
        return None
    stacks = conditions.stack(0, attackers), conditions.stack(1, defenders)
    return results.map(lambda result: conditions.aftermath(result, *stacks))


def for_question(conditions: Conditions, has_defense: bool) -> Conditions:
    """Plain numbers over the columns can be settled by the question: one strength is firepower."""
    spans, place = conditions.heading.spans, conditions.table.place
    if conditions.kind is None and not has_defense:
        return replace(conditions, kind=Kind.FIREPOWER)
    if conditions.kind is None and spans[0].low == 0 and spans[-1].high < 50:
        note = "The columns are taken to be attack minus defense, since a defense was given and one of them is 0."
        return replace(conditions, kind=Kind.DIFFERENTIAL, notes=(*conditions.notes, note))
    if conditions.kind == Kind.FIREPOWER and has_defense:
        raise InputError(f"defense: the columns of {place} are firepower. Leave it out, or give other --columns.")
    if conditions.kind != Kind.FIREPOWER and not has_defense:
        raise InputError(f"defense: is missing, and this table goes by {conditions.kind}. Give it after the attack.")
    return conditions


def placed(conditions: Conditions, attack: Number, defense: Number) -> tuple[int, Position]:
    """An attack's rung and position. One that the table has no meaning for is refused."""
    if conditions.kind in QUOTIENTS and (attack == 0 or (defense == 0 and not conditions.legend.has_walkover)):
        name = "defense" if attack else "attack"
        raise InputError(f"{name} is 0, for which a {conditions.kind} has no meaning. Give a strength above 0.")
    rung = conditions.rung(attack, defense)
    position = conditions.position(rung)
    if position is None:
        spans, capped = conditions.heading.spans, conditions.position(len(conditions.rungs)) is None
        allowed = f"from {spans[0].label} to {spans[-1].label}" if capped else f"at {spans[0].label} or better"
        raise InputError(
            f"attack: {number(attack)} against {number(defense)} is off the table, where no attack is allowed. "
            f"Attack {allowed}."
        )
    return rung, position


def work_out(conditions: Conditions, attack: object, defense: object | None) -> Odds:
    conditions = for_question(conditions, defense is not None)
    attackers = conditions.force(0, attack, "attack")
    defenders = Force(((conditions.legend.usual_stack,),), "")
    if defense is not None:
        defenders = conditions.force(1, defense, "defense")
    strengths = strength(attackers.units), strength(defenders.units)
    rung, position = placed(conditions, *strengths)
    ways = conditions.ways(position)
    results = Distribution(ways.items())
    aftermath = aftermath_of(conditions, results, attackers.units, defenders.units)

    working = {"Attack": attackers.working, "Defense": defenders.working}
    if conditions.shift:
        unshifted = conditions.position(rung, -conditions.shift) or position
        working["Shift"] = f"{conditions.shift:+d} from {conditions.label(unshifted)}"
    losses = conditions.counting(attackers.units, defenders.units) if aftermath else _no_losses(conditions, results)
    notes = (
        *conditions.notes,
        *conditions.assumptions(*strengths, position),
        *_conversions(conditions, position),
        losses,
    )
    modifiers = {**conditions.modifiers, "beyond the table": position.drm}
    return Odds(
        conditions,
        strengths[0],
        None if defense is None else strengths[1],
        conditions.label(position),
        {name: value for name, value in modifiers.items() if value},
        conditions.net_drm(position),
        results,
        tuple(ways),
        aftermath,
        *_spare(conditions, rung, *strengths),
        working={name: text for name, text in working.items() if text},
        notes=notes,
    )


def _conversions(conditions: Conditions, position: Position) -> list[str]:
    printed = [conditions.printed(position, roll) for roll in conditions.dice.ways]
    converted = {code: conditions.converted(code) for code in printed}
    return [f"{shown(code)} counts as {shown(other)} here." for code, other in converted.items() if other != code]


def _no_losses(conditions: Conditions, results: Distribution[str]) -> str:
    if not conditions.legend.place:
        return "Losses need a legend that says what the results mean; check drafts one."
    missing = ", ".join(shown(code) for code in results if conditions.legend.meaning(code) is None)
    return f"Losses are left out, since the legend does not say what these mean: {missing}."


def _spare(conditions: Conditions, rung: int, attack: Number, defense: Number) -> tuple[Number | None, Number | None]:
    """The factors wasted, and those needed for the next column."""
    here, rungs = conditions.position(rung), conditions.rungs
    same = [each for each in range(len(rungs) + 1) if conditions.position(each) == here]
    if defense == 0 and conditions.kind in QUOTIENTS:
        return None, None
    # On the end column by default, the first rung is still where that column begins.
    first = same[0] or int(conditions.lowest < 0 and 1 in same and rung > 0 and conditions.edge(-1).result is None)
    wasted = attack - _least_attack(conditions, rungs[first - 1], attack, defense) if first else None
    onward = same[-1] < len(rungs) and conditions.position(same[-1] + 1) is not None
    return wasted, _least_attack(conditions, rungs[same[-1]], attack, defense) - attack if onward else None


def _least_attack(conditions: Conditions, rung: Rung, attack: Number, defense: Number) -> Fraction:
    """The least attack that reaches a rung, in as many decimal places as the strengths have."""
    at_zero, bottom = conditions.measure(0, defense)
    exact = Fraction(rung.value * bottom - at_zero, conditions.measure(1, defense)[0] - at_zero)
    scale = next(10**n for n in range(9) if (attack * 10**n).denominator == (defense * 10**n).denominator == 1)
    return Fraction(max(math.ceil(exact * scale) if rung.inclusive else math.floor(exact * scale) + 1, 0), scale)
