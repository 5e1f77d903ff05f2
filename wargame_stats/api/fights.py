"""A player's questions that take more than one look-up."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from wargame_stats.analysis import engagements, plans
from wargame_stats.analysis.engagements import MAX_TURNS, Engagement, Orders
from wargame_stats.analysis.fights import Support
from wargame_stats.analysis.plans import Aim, Planner, Plans, Target
from wargame_stats.api.subjects import Subject, single_roll_subject
from wargame_stats.chance.inputs import one_whole
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.direction import better_roll
from wargame_stats.crt.forces import LossOrder, Units
from wargame_stats.crt.labels import Kind, read_value
from wargame_stats.crt.odds import placed
from wargame_stats.crt.options import from_text
from wargame_stats.errors import InputError, look_up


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
    conditions = single_roll_subject(table).conditions(options)
    ours, theirs = _units(conditions, 0, attackers, "attackers"), _units(conditions, 1, defenders, "defenders")
    arrivals: dict[int, list[Units]] = {}
    for side, (name, given) in enumerate(
        (("attacker", attacker_reinforcements), ("defender", defender_reinforcements))
    ):
        name, steps = f"{name}_reinforcements", sum(map(len, (ours, theirs)[side]))
        for turn, units in (given or {}).items():
            more = _units(conditions, side, units, name)
            arrivals.setdefault(one_whole(f"{name}' turn", turn, 1, MAX_TURNS), [(), ()])[side] = more
            if (steps := steps + sum(map(len, more))) > forces.MAX_STEPS:
                raise InputError(f"{name}: take the side past the limit of {forces.MAX_STEPS} steps. Give fewer.")
    if arrivals and conditions.has_own_results:
        raise InputError(
            "reinforcements: are not followed in this game, where they would share their wear. Leave them out."
        )
    if not any(more[0] for more in arrivals.values()):
        placed(conditions, forces.strength(ours), forces.strength(theirs))
    orders = Orders(
        None if turns is None else one_whole("turns", turns, 1, MAX_TURNS),
        _loss_order(losses),
        {turn: (more[0], more[1]) for turn, more in arrivals.items()},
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
    support_as: str = "drm",
    most_support: int | None = None,
    attacks: int = 1,
    losses: str = LossOrder.WEAKEST_FIRST,
    runners_up: int = 4,
    **options: Any,
) -> Plans:
    """The best ways to share units and support among targets.

    targets: each the defenders, or text such as "4,3 terrain=city value=2 name=Fulda", whose keys override the options.
    aim: "hexes" (the most, by value), "all", "any", "losses" (the defenders') or "net" (theirs less one's own).
    support: points to share out, each worth one of `support_as`: "drm", "shift" or "strength".
    most_support: the most that one attack may have.
    attacks: the most attacks on one target. Losses and states carry from one to the next.
    """
    subject, targets = single_roll_subject(table), [targets] if isinstance(targets, str) else targets
    one_whole("the number of targets", len(targets), 1, plans.MAX_TARGETS)
    kind = look_up("support_as", support_as, {name: name for name in Support._fields})
    support = one_whole("support", support, 0, plans.MAX_SUPPORT)
    read = [_target(subject, options, given, n, kind if support else None) for n, given in enumerate(targets, 1)]
    units = _units(read[0].conditions, 0, attackers, "attackers")
    one_whole("the number of attackers", len(units), 1, plans.MAX_UNITS)
    if any(_units(target.conditions, 0, attackers, "attackers") != units for target in read):
        raise InputError(
            "target: an option changes the attackers' strengths for one target only. Give it for all, or none."
        )
    planner = Planner(
        units,
        read,
        look_up("aim", aim, {each.value: each for each in Aim}),
        support,
        support if most_support is None else one_whole("most_support", most_support),
        one_whole("attacks", attacks, 1, plans.MAX_ATTACKS),
        _loss_order(losses),
    )
    return planner.best(1 + one_whole("runners_up", runners_up, 0, 20))


def _units(conditions: Conditions, side: int, given: object, name: str) -> Units:
    if conditions.counts != (None, None):
        raise InputError(
            f"{name}: each number here is one unit. Write them all out, and leave out the counts of units."
        )
    units = conditions.force(side, given, name, commas=True).units
    if conditions.kind in (Kind.RATIO, Kind.PERCENTAGE) and not side and not forces.strength(units):
        raise InputError(f"{name}: have no strength. Give one above 0.")
    return units


def _loss_order(name: str) -> LossOrder:
    return look_up("losses", name, {order.value: order for order in LossOrder})


def _target(subject: Subject, options: Mapping[str, Any], given: object, number: int, support: str | None) -> Target:
    place, texts = f"target {number}", {}
    if isinstance(given, str):
        given, *parts = re.split(r"\s+([\w-]+)\s*=", f" {given}")
        texts = {key.lower(): text.strip() for key, text in zip(parts[::2], parts[1::2], strict=True)}
    name, value = (
        texts.pop("name", str(number)),
        forces.read_strength(f"{place}, value", texts.pop("value", "1"), "number"),
    )
    conditions = subject.conditions({**options, **from_text(subject.question, texts, place)})
    sign = 1
    if support == "drm":
        if (better := better_roll(conditions)) is None:
            raise InputError(
                "support: the table does not show whether a high roll is good. Set better_roll in its legend."
            )
        sign = 1 if better == "high" else -1
    point = Support(**{support: sign} if support else {})
    return Target(name, conditions, _units(conditions, 1, given, place), Fraction(value), point)
