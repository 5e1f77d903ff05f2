"""The exact odds of one attack, with the working."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt import unit_counts
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.fights import GONE, Fight
from wargame_stats.crt.forces import LossOrder, Number, Units, commas_list_units, number
from wargame_stats.crt.labels import QUOTIENTS, Kind
from wargame_stats.crt.legend import Timing
from wargame_stats.crt.named_columns import named_rung
from wargame_stats.crt.return_fire import one_fire_only, who_fires
from wargame_stats.crt.rungs import Rung
from wargame_stats.crt.table import shown
from wargame_stats.crt.unit_counts import Case, Expected, Figures, Outcomes, Sides, bare, is_unstated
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


class ReturnRoll(NamedTuple):
    """The defenders' fire, at their full strength."""

    when: Timing
    conditions: Conditions
    column: str
    drm: int
    results: dict[str, Fraction]
    """The lowest roll's first."""

    def as_json(self) -> dict[str, Any]:
        results = {code: str(chance) for code, chance in self.results.items()}
        return {"when": self.when, "column": self.column, "drm": self.drm, "results": results}


@dataclass(frozen=True)
class Odds:
    conditions: Conditions
    attack: Number | None
    """None, as the defense is, if a column was named instead."""
    defense: Number | None
    column: str
    modifiers: dict[str, int]
    drm: int
    results: Distribution[str]
    order: tuple[str, ...]
    """The possible results, the lowest roll's first."""
    aftermath: Distribution[Aftermath] | None
    """None unless both sides' units are known, and a legend says what each possible result means."""
    expected: Expected
    """Those of the `FIGURES` that are determined. There are none without a legend."""
    by_units: dict[str, dict[Case, Fraction]]
    """Those that depend on the number of units in a bare total, for each case."""
    return_fire: ReturnRoll | None
    wasted: Number | None
    """Attack factors that could be left out without losing the column."""
    needed: Number | None
    """Further attack factors that would reach the next column."""
    working: dict[str, str]
    notes: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        figures = {"attack": self.attack, "defense": self.defense, "wasted": self.wasted, "needed": self.needed}
        return {
            "column": self.column,
            "results": {code: str(self.results[code]) for code in self.order},
            **{name: str(value) for name, value in self.expected.items()},
            **unit_counts.cases_as_json(self.by_units),
            **({"return_fire": self.return_fire.as_json()} if self.return_fire else {}),
            **{name: None if value is None else number(value) for name, value in figures.items()},
            "dice": self.conditions.dice.name,
            "modifiers": self.modifiers,
            "drm": self.drm,
            "notes": list(self.notes),
        }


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
    if conditions.kind is None and conditions.reply is None and spans[0].low == 0 and spans[-1].high < 50:
        note = "The columns are taken to be attack minus defense, since a defense was given and one of them is 0."
        return replace(conditions, kind=Kind.DIFFERENTIAL, notes=(*conditions.notes, note))
    if conditions.kind == Kind.FIREPOWER and has_defense and conditions.reply is None:
        raise InputError(
            f"defense: the columns of {place} are firepower, and the defenders do not fire back. "
            "Leave it out, or give --return-fire at-once, or other --columns."
        )
    if conditions.kind != Kind.FIREPOWER and not has_defense:
        raise InputError(
            f"defense: is missing, and this table goes by {conditions.kind}. "
            f"Give it after the attack, or name a column such as {spans[len(spans) // 2].label}."
        )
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


class Attack(NamedTuple):
    """A question's sides, and where they stand on the table."""

    rung: int
    position: Position
    strengths: tuple[Number, Number] | None
    """As they fight. None if a column was named."""
    pairs: Sequence[Sides]
    """The two sides; or several that they might be, where a strength that matters is not known."""


def work_out(conditions: Conditions, attack: object, defense: object | None) -> Odds:
    """The odds of an attack, which is given by its sides or by a column's label."""
    rung = named_rung(conditions, attack) if defense is None and isinstance(attack, str) else None
    if rung is None:
        conditions = for_question(conditions, defense is not None)
        made = attack_of(conditions, attack, defense)
    else:
        made = _of_column(conditions, rung, str(attack))
    ways, position = conditions.ways(made.position), made.position
    results, both_fire = Distribution(ways.items()), conditions.reply is not None and defense is not None
    outcomes, (ours, theirs) = _outcomes(conditions, results, both_fire), _stacks(conditions, made)
    names = list(FIGURES) if both_fire else unit_counts.own_figures(conditions)
    figures = unit_counts.figures_of(conditions, outcomes, made.pairs, names) if outcomes else Figures({}, {})
    modifiers = {**conditions.modifiers, "beyond the table": position.drm}
    notes = (
        *conditions.notes,
        *conditions.assumptions(made.rung, made.strengths, position),
        *_conversions(conditions, position),
        *_of_commas(attack, defense),
        *(_of_timing(conditions) if both_fire else one_fire_only(conditions) or who_fires(conditions)),
        *(_of_losses(conditions, made, figures, names) if outcomes else [_no_losses(conditions, results)]),
    )
    return Odds(
        conditions,
        made.strengths[0] if made.strengths else None,
        made.strengths[1] if made.strengths and defense is not None else None,
        conditions.label(position),
        {name: value for name, value in modifiers.items() if value},
        conditions.net_drm(position),
        results,
        tuple(ways),
        outcomes(ours, theirs) if outcomes and ours and theirs and len(names) == len(FIGURES) else None,
        Expected(figures.determined),
        figures.by_units,
        _return_roll(conditions, made) if both_fire else None,
        *(_spare(conditions, made.rung, *made.strengths) if made.strengths else (None, None)),
        working=_working(conditions, made),
        notes=notes,
    )


def attack_of(conditions: Conditions, attack: object, defense: object | None) -> Attack:
    """An attack by its sides as they were written. A firepower table needs no defense."""
    commas = commas_list_units(attack, defense)
    ours = conditions.force(0, attack, "attack", commas)
    if defense is None:
        usual = conditions.legend.usual_stack
        targets = [bare(usual), *[bare(100 + usual)] * conditions.legend.goes_by_strength]
    else:
        targets = [conditions.force(1, defense, "defense", commas)]
    strengths = conditions.fighting_strength(0, ours.units), conditions.fighting_strength(1, targets[0].units)
    rung, position = placed(conditions, *strengths)
    regrouped = {"attack": (ours.regrouped, strengths[1]), "defense": (strengths[0], targets[0].regrouped)}
    for name, (one, other) in regrouped.items():
        if one is not None and other is not None and _is_elsewhere(conditions, one, other, position):
            raise InputError(
                f"{name}: each unit is rounded by itself here, so the column depends on the units in the total. "
                "Write them out, such as 9+9+8, or 1x9 for a single one."
            )
    return Attack(rung, position, strengths, [(ours, theirs) for theirs in targets])


def _is_elsewhere(conditions: Conditions, attack: Number, defense: Number, position: Position) -> bool:
    return not (attack or defense) or conditions.position(conditions.rung(attack, defense)) != position


def _of_column(conditions: Conditions, rung: int, label: str) -> Attack:
    position = conditions.position(rung)
    if position is None:
        raise InputError(f"attack: no attack is allowed at {label}. Name a column of the table.")
    unshifted = Position(min(max(rung + conditions.lowest, 0), len(conditions.heading.spans) - 1))
    return Attack(rung, position, None, unit_counts.standing_for(conditions, unshifted))


def _outcomes(conditions: Conditions, results: Distribution[str], both_fire: bool) -> Outcomes | None:
    """None unless the legend says what each result means."""
    if any(conditions.legend.meaning(code) is None for code in results):
        return None
    if not both_fire:
        return unit_counts.one_roll(conditions, results)
    fight = Fight(conditions, LossOrder.WEAKEST_FIRST)

    def outcomes(attackers: Units, defenders: Units) -> Distribution[Aftermath]:
        sides = fight.joined(0, GONE, attackers), fight.joined(1, GONE, defenders)
        return Distribution((fight.aftermath(*sides, blow), blow.ways) for blow in fight.blows(*sides) or ())

    return outcomes


def _stacks(conditions: Conditions, made: Attack) -> list[Units | None]:
    """Each side's units, or None if their number or a strength that matters is not known."""
    return [
        None
        if is_unstated(conditions, side, force) or (not force.working and len(made.pairs) > 1)
        else unit_counts.stack_of(conditions, side, force)
        for side, force in enumerate(made.pairs[0])
    ]


def _return_roll(conditions: Conditions, made: Attack) -> ReturnRoll | None:
    assert conditions.reply is not None
    fight, reply = Fight(conditions, LossOrder.WEAKEST_FIRST), conditions.reply.conditions()
    position = fight.reply_position(*(fight.side(force.units) for force in made.pairs[0]))
    if position is None:
        return None
    results = {code: Fraction(count, reply.all_ways) for code, count in reply.ways(position).items()}
    return ReturnRoll(conditions.reply.when, reply, reply.label(position), reply.net_drm(position), results)


def _working(conditions: Conditions, made: Attack) -> dict[str, str]:
    working = {}
    for side, (name, force) in enumerate(zip(("Attack", "Defense"), made.pairs[0], strict=True)):
        if force.working:
            working[name] = force.working
            if made.strengths and (multiplier := conditions.multipliers[side]) != 1:
                working[name] += f", times {multiplier} = {number(made.strengths[side]):g}"
    if conditions.shift:
        unshifted = conditions.position(made.rung, -conditions.shift) or made.position
        working["Shift"] = f"{conditions.shift:+d} from {conditions.label(unshifted)}"
    return working


def _of_commas(*sides: object) -> list[str]:
    pairs = [side for side in sides if isinstance(side, str) and side.replace(",", "", 1).isdigit() and "," in side]
    return [f"{pair} is read as two units. A decimal is written {pair.replace(',', '.')}." for pair in pairs[:1]]


def _of_timing(conditions: Conditions) -> list[str]:
    assert conditions.reply is not None
    note = "Each side's results are shown at its full strength; the figures allow for the losses to the first fire."
    return who_fires(conditions) + [note] * (conditions.reply.when != Timing.AT_ONCE)


def _of_losses(conditions: Conditions, made: Attack, figures: Figures, wanted: list[str]) -> list[str]:
    notes = [conditions.counting(*_stacks(conditions, made))]
    if figures.by_units:
        notes.append(
            "For one case only, write the units out, as in 10+9+7 or 1x7, or give --attacking-units and "
            "--defending-units."
        )
    splits = any(force.bare and conditions.stated_count(i) != 1 for i, force in enumerate(made.pairs[0]))
    if splits and (
        conditions.legend.goes_by_strength or (conditions.reply and conditions.reply.when != Timing.AT_ONCE)
    ):
        notes.append("The units of a bare total are taken to be equally strong.")
    if set(wanted) - set(figures.determined) - set(figures.by_units):
        notes.append("Figures that depend on both sides' strengths are left out.")
    return notes


def _conversions(conditions: Conditions, position: Position) -> list[str]:
    printed = [code for code, _ in conditions.printed_ways(position)]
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
    scale = next((10**n for n in range(9) if (attack * 10**n).denominator == (defense * 10**n).denominator == 1), 1)
    return Fraction(max(math.ceil(exact * scale) if rung.inclusive else math.floor(exact * scale) + 1, 0), scale)
