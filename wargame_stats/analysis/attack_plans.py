"""Ways to share units and support among targets. All attacks are committed before any die is rolled."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.fights import GONE, UNSUPPORTED, Fight, Side, Support
from wargame_stats.crt.forces import LossOrder, Units

MAX_UNITS, MAX_TARGETS, MAX_SUPPORT, MAX_ATTACKS = 60, 12, 30, 8


class Aim(StrEnum):
    HEXES = "hexes"
    ALL = "all"
    ANY = "any"
    LOSSES = "losses"
    NET = "net"


AIMS = {
    Aim.HEXES: "mean value of the hexes taken",
    Aim.ALL: "chance of taking every hex",
    Aim.ANY: "chance of taking at least one hex",
    Aim.LOSSES: "defenders' mean loss, by value",
    Aim.NET: "defenders' mean loss, by value, less the attackers'",
}


class Target(NamedTuple):
    name: str
    conditions: Conditions
    defenders: Units
    value: Fraction
    support: Support = UNSUPPORTED
    """What one point of support does here."""


class Attack(NamedTuple):
    counts: tuple[int, ...]
    """How many of each kind of unit."""
    support: int


Choice: TypeAlias = tuple[Attack, ...]
"""The attacks on one target, the strongest first."""
Split: TypeAlias = tuple[Choice, ...]
Score: TypeAlias = tuple[float, float, float]
"""The aim; then, to settle ties, fewer losses and less committed."""


class Prospect(NamedTuple):
    takes_hex: Fraction
    defender_losses: Fraction
    attacker_losses: Fraction


class Order(NamedTuple):
    """What one plan does about one target."""

    target: str
    attacks: list[tuple[Units, int, str]]
    """Each attack's units, support, and column against the defenders as they now stand."""
    prospect: Prospect


class Plan(NamedTuple):
    value: Fraction
    orders: list[Order]


@dataclass(frozen=True)
class Plans:
    aim: Aim
    plans: list[Plan]
    """The best first."""
    exact: bool
    """Whether every split was weighed. The figures of each plan are exact either way."""
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        def order(each: Order) -> dict[str, Any]:
            attacks = [
                {"units": forces.listed(units), "support": support, "column": column}
                for units, support, column in each.attacks
            ]
            return {"target": each.target, "attacks": attacks} | {k: str(v) for k, v in each.prospect._asdict().items()}

        plans = [{"value": str(plan.value), "targets": [order(each) for each in plan.orders]} for plan in self.plans]
        return {"aim": self.aim, "exact": self.exact, "plans": plans, "notes": self.notes}


class Planner:
    """What each split of the units comes to. A target is named by its place among them."""

    def __init__(
        self,
        units: Units,
        targets: Sequence[Target],
        aim: Aim,
        support: int,
        most_support: int,
        attacks: int,
        order: LossOrder,
    ) -> None:
        self.kinds, self.counts = zip(*Counter(reversed(units)).items(), strict=True)
        self.targets, self.aim, self.attacks = targets, aim, attacks
        self.support, self.most_support = support, min(most_support, support)
        self.fights = [Fight(target.conditions, order) for target in targets]
        self.prospect = cache(self._prospect)
        self.score = cache(self._score)

    def units(self, attack: Attack) -> Units:
        return tuple(sorted(kind for kind, n in zip(self.kinds, attack.counts, strict=True) for _ in range(n)))

    def _support(self, t: int, attack: Attack) -> Support:
        return Support(*(attack.support * each for each in self.targets[t].support))

    def _prospect(self, t: int, choice: Choice) -> Prospect | None:
        """None if an attack is not allowed. Later attacks are not made once the hex is empty."""
        fight, target = self.fights[t], self.targets[t]
        whole, start = fight.whole, fight.joined(1, GONE, target.defenders)
        going: dict[Side, int] = {start: whole ** len(choice)}
        taken = defenders_lost = attackers_lost = forces.tidy(0)
        for attack in choice:
            ours, given = fight.joined(0, GONE, self.units(attack)), self._support(t, attack)
            if fight.blows(ours, start, given) is None:
                return None
            before, going = going, defaultdict(int)
            for theirs, weight in before.items():
                blows = fight.blows(ours, theirs, given)
                if blows is None:
                    going[theirs] += weight
                for blow in blows or ():
                    share, done = weight // whole * blow.ways, fight.aftermath(ours, theirs, blow)
                    attackers_lost += share * done.attacker_losses
                    defenders_lost += share * done.defender_losses
                    taken += share * done.takes_hex
                    if not done.clears_hex:
                        going[blow.defenders] += share
        return Prospect(*(Fraction(each, whole ** len(choice)) for each in (taken, defenders_lost, attackers_lost)))

    def _worth(self, t: int, prospect: Prospect) -> Fraction:
        value = self.targets[t].value
        if self.aim in (Aim.ALL, Aim.ANY):
            return prospect.takes_hex
        if self.aim == Aim.HEXES:
            return value * prospect.takes_hex
        return value * prospect.defender_losses - (prospect.attacker_losses if self.aim == Aim.NET else 0)

    def _joined(self, one: Any, other: Any) -> Any:
        if self.aim == Aim.ALL:
            return one * other
        return one + other - one * other if self.aim == Aim.ANY else one + other

    def _score(self, t: int, choice: Choice) -> Score | None:
        prospect = self.prospect(t, choice)
        if prospect is None:
            return None
        committed = sum(float(forces.strength(self.units(attack))) + attack.support for attack in choice)
        return float(self._worth(t, prospect)), -float(prospect.attacker_losses), -committed

    def add(self, one: Score, other: Score) -> Score:
        """Rounded, so that sums which are equal as fractions tie."""
        return round(self._joined(one[0], other[0]), 13), round(one[1] + other[1], 10), one[2] + other[2]

    def total(self, split: Split) -> Score | None:
        total: Score = (float(self.aim == Aim.ALL), 0.0, 0.0)
        for t, choice in enumerate(split):
            score = self.score(t, choice)
            if score is None:
                return None
            total = self.add(total, score)
        return total

    def plan(self, split: Split) -> Plan:
        orders, value = [], Fraction(self.aim == Aim.ALL)
        for t, (target, fight, choice) in enumerate(zip(self.targets, self.fights, split, strict=True)):
            prospect, attacks = self.prospect(t, choice), []
            assert prospect is not None
            for attack in choice:
                units = self.units(attack)
                sides = fight.joined(0, GONE, units), fight.joined(1, GONE, target.defenders)
                position = fight.position(*sides, self._support(t, attack))
                attacks.append((units, attack.support, target.conditions.label(position) if position else ""))
            orders.append(Order(target.name, attacks, prospect))
            value = self._joined(value, self._worth(t, prospect))
        return Plan(value, orders)
