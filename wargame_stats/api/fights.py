"""A player's questions that take more than one look-up."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from wargame_stats.analysis import attack_plans as plans, engagements
from wargame_stats.analysis.attack_plans import Aim, Planner, Plans, Target
from wargame_stats.analysis.engagements import MAX_TURNS, Engagement, Orders
from wargame_stats.analysis.plan_search import best_plans
from wargame_stats.api.subjects import Subject, single_roll_subject
from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import better_roll
from wargame_stats.crt.fights import Support
from wargame_stats.crt.forces import LossOrder, Units
from wargame_stats.crt.labels import QUOTIENTS, read_value
from wargame_stats.crt.odds import placed
from wargame_stats.crt.options import COUNTS, from_text, in_group, one_of
from wargame_stats.errors import InputError


def engage(
    table: str | Path,
    attackers: object,
    defenders: object,
    turns: int | None = None,
    *,
    losses: str = LossOrder.WEAKEST_FIRST,
    attacker_reinforcements: Mapping[int, object] | None = None,
    defender_reinforcements: Mapping[int, object] | None = None,
    stop_below: str | None = None,
    stop_strength: float | str = 0,
    stop_on_retreat: bool = False,
    **options: Any,
) -> Engagement:
    """The exact course of a fight for one hex, an attack a turn, for so many turns or to its end.

    attackers, defenders: units, as a list or as text such as "6,6,4". "6/3" has two steps, and "3x4" is three units.
    losses: "weakest-first" or "strongest-first", on both sides.
    reinforcements: turn to the units that join before its attack.
    stop_below, stop_strength: call it off under these odds, such as "2:1", or under this attack strength.
    stop_on_retreat: call it off when the attacker is made to retreat.
    """
    conditions = _conditions(single_roll_subject(table), options)
    ours, theirs = _units(conditions, 0, attackers, "attackers"), _units(conditions, 1, defenders, "defenders")
    our_help = _reinforcements(conditions, 0, ours, attacker_reinforcements or {}, "attacker_reinforcements")
    their_help = _reinforcements(conditions, 1, theirs, defender_reinforcements or {}, "defender_reinforcements")
    if not our_help:
        placed(conditions, conditions.fighting_strength(0, ours), conditions.fighting_strength(1, theirs))
    orders = Orders(
        None if turns is None else one_whole("turns", turns, 1, MAX_TURNS),
        one_of("losses", losses, LossOrder),
        {turn: (our_help.get(turn, ()), their_help.get(turn, ())) for turn in our_help | their_help},
        None if stop_below is None else read_value(str(stop_below), conditions.kind, "stop_below"),
        forces.read_strength("stop_strength", str(stop_strength)),
        stop_on_retreat,
    )
    return engagements.engage(conditions, ours, theirs, orders)


def plan(
    table: str | Path,
    attackers: object,
    targets: Sequence[object],
    aim: str = Aim.HEXES,
    *,
    support: int = 0,
    support_as: str | None = None,
    most_support: int | None = None,
    attacks: int = 1,
    losses: str = LossOrder.WEAKEST_FIRST,
    runners_up: int = 4,
    **options: Any,
) -> Plans:
    """The best ways to share units and support among targets.

    targets: each the defenders, or text such as "4,3 terrain=city value=2 name=Fulda", whose keys override the options.
    aim: "hexes" (the most, by value), "all", "any", "losses" (the defenders') or "net" (theirs less one's own).
    support: points to share out, each worth one of `support_as`: "drm", "shift" or "strength". By default it is
        "drm", unless the game's own support is another.
    most_support: the most that one attack may have.
    attacks: the most attacks on one target. Losses and states carry from one to the next.
    """
    subject, targets = single_roll_subject(table), [targets] if isinstance(targets, str) else targets
    one_whole("the number of targets", len(targets), 1, plans.MAX_TARGETS)
    kind = None if support_as is None else one_of("support_as", support_as, Support._fields)
    support = one_whole("support", support, 0, plans.MAX_SUPPORT)
    read = [_target(subject, options, given, n) for n, given in enumerate(targets, 1)]
    if support:
        read = [target._replace(support=_point_of_support(target.conditions, kind)) for target in read]
    units = _units(read[0].conditions, 0, attackers, "attackers")
    one_whole("the number of attackers", len(units), 1, plans.MAX_UNITS)
    if any(_units(target.conditions, 0, attackers, "attackers") != units for target in read):
        raise InputError(
            "target: an option changes the attackers' strengths for one target only. Give it for all, or none."
        )
    planner = Planner(
        units,
        read,
        one_of("aim", aim, Aim),
        support,
        support if most_support is None else one_whole("most_support", most_support),
        one_whole("attacks", attacks, 1, plans.MAX_ATTACKS),
        one_of("losses", losses, LossOrder),
    )
    return best_plans(planner, 1 + one_whole("runners_up", runners_up, 0, 20))


def _conditions(subject: Subject, options: Mapping[str, Any]) -> Conditions:
    for name in filter(options.get, in_group(subject.question, COUNTS)):
        raise InputError(f"{name}: is for a single attack. Leave it out; here each number is one unit that fights.")
    return subject.conditions(options)


def _reinforcements(
    conditions: Conditions, side: int, present: Units, given: Mapping[int, object], name: str
) -> dict[int, Units]:
    if given and conditions.has_own_results:
        raise InputError(f"{name}: are not followed in this game, where they would share their wear. Leave them out.")
    arrivals = {
        one_whole(f"{name}' turn", turn, 1, MAX_TURNS): _units(conditions, side, units, name)
        for turn, units in given.items()
    }
    if sum(len(unit) for units in (present, *arrivals.values()) for unit in units) > forces.MAX_STEPS:
        raise InputError(f"{name}: take the side past the limit of {forces.MAX_STEPS} steps. Give fewer.")
    return arrivals


def _units(conditions: Conditions, side: int, given: object, name: str) -> Units:
    units = conditions.force(side, given, name, commas=True).units
    if conditions.kind in QUOTIENTS and not side and not forces.strength(units):
        raise InputError(f"{name}: have no strength. Give one above 0.")
    return units


def _target(subject: Subject, options: Mapping[str, Any], given: object, number: int) -> Target:
    place, texts = f"target {number}", {}
    if isinstance(given, str):
        given, *parts = re.split(r"\s+([\w-]+)\s*=", f" {given}")
        texts = {key.lower(): text.strip() for key, text in zip(parts[::2], parts[1::2], strict=True)}
    name = texts.pop("name", str(number))
    value = forces.read_strength(f"{place}, value", texts.pop("value", "1"), "number")
    conditions = _conditions(subject, {**options, **from_text(subject.question, texts, place)})
    return Target(name, conditions, _units(conditions, 1, given, place), Fraction(value))


def _point_of_support(conditions: Conditions, kind: str | None) -> Support:
    kind = kind or conditions.usual_support
    if kind != "drm":
        return Support(**{kind: 1})
    if conditions.table.has_two_rolls:
        raise InputError("support: each side has a roll on this table. Give --support-as shift or strength.")
    if (better := better_roll(conditions)) is None:
        raise InputError("support: the table does not show whether a high roll is good. Set better_roll in its legend.")
    return Support(drm=1 if better == "high" else -1)
