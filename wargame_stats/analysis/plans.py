"""The best way to share units and support among targets. All attacks are committed before any die is rolled."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.analysis.fights import GONE, UNSUPPORTED, Fight, Side, Support
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.forces import LossOrder, Units, number

MAX_UNITS, MAX_TARGETS, MAX_SUPPORT, MAX_ATTACKS = 60, 12, 30, 8
MAX_CHOICES, MAX_PAIRINGS = 30_000, 1_500_000
"""Past either the search is not exact: ways to attack the targets one by one, and ways to combine those."""
TRIALS, RESTARTS = 4000, 6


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
                {"units": [number(unit[0]) for unit in reversed(units)], "support": support, "column": column}
                for units, support, column in each.attacks
            ]
            return {"target": each.target, "attacks": attacks} | {k: str(v) for k, v in each.prospect._asdict().items()}

        plans = [{"value": str(plan.value), "targets": [order(each) for each in plan.orders]} for plan in self.plans]
        return {"aim": self.aim, "exact": self.exact, "plans": plans, "notes": self.notes}


class Planner:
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

    def best(self, count: int) -> Plans:
        splits = self._search_all(count)
        found = splits if splits is not None else self._search_some(count)
        return Plans(
            self.aim, [self._plan(split) for split in found], splits is not None, self.targets[0].conditions.defaults()
        )

    def units(self, attack: Attack) -> Units:
        return tuple(sorted(kind for kind, n in zip(self.kinds, attack.counts, strict=True) for _ in range(n)))

    def _support(self, t: int, attack: Attack) -> Support:
        return Support(*(attack.support * each for each in self.targets[t].support))

    def _prospect(self, t: int, choice: Choice) -> Prospect | None:
        """None if an attack is not allowed. Later attacks are not made once the hex is empty."""
        fight, target = self.fights[t], self.targets[t]
        whole, counted = target.conditions.dice.total, target.conditions.legend.losses
        start = fight.joined(1, GONE, target.defenders)
        going: dict[Side, int] = {start: whole ** len(choice)}
        taken = defenders_lost = attackers_lost = forces.tidy(0)

        def size(side: Side) -> forces.Number:
            return forces.size(fight.units[side], counted)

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
                    share = weight // whole * blow.ways
                    attackers_lost += share * (size(ours) - size(blow.attackers))
                    defenders_lost += share * (size(theirs) - size(blow.defenders))
                    if blow.defenders != GONE and not blow.defender_retreats:
                        going[blow.defenders] += share
                    elif blow.attackers != GONE and not blow.attacker_retreats:
                        taken += share
        return Prospect(*(Fraction(each, whole ** len(choice)) for each in (taken, defenders_lost, attackers_lost)))

    def _worth(self, t: int, prospect: Prospect) -> Fraction:
        value = self.targets[t].value
        if self.aim in (Aim.ALL, Aim.ANY):
            return prospect.takes_hex
        if self.aim == Aim.HEXES:
            return value * prospect.takes_hex
        return value * prospect.defender_losses - (prospect.attacker_losses if self.aim == Aim.NET else 0)

    def _joined(self, one: Any, other: Any) -> Any:
        return one * other if self.aim == Aim.ALL else one + other - one * other if self.aim == Aim.ANY else one + other

    def _score(self, t: int, choice: Choice) -> Score | None:
        prospect = self.prospect(t, choice)
        if prospect is None:
            return None
        committed = sum(float(forces.strength(self.units(attack))) + attack.support for attack in choice)
        return float(self._worth(t, prospect)), -float(prospect.attacker_losses), -committed

    def _add(self, one: Score, other: Score) -> Score:
        """Rounded, so that sums which are equal as fractions tie."""
        return round(self._joined(one[0], other[0]), 13), round(one[1] + other[1], 10), one[2] + other[2]

    def _total(self, split: Split) -> Score | None:
        total: Score = (float(self.aim == Aim.ALL), 0.0, 0.0)
        for t, choice in enumerate(split):
            score = self.score(t, choice)
            if score is None:
                return None
            total = self._add(total, score)
        return total

    def _rank(self, attack: Attack) -> tuple[Any, ...]:
        return sum(kind[0] * n for kind, n in zip(self.kinds, attack.counts, strict=True)), attack

    def _choices(
        self, counts: tuple[int, ...], support: int, attacks: int, after: Attack | None = None
    ) -> Iterator[Choice]:
        yield ()
        for taken in islice(product(*(range(n + 1) for n in counts)), 1, None) if attacks else ():
            left = tuple(had - n for had, n in zip(counts, taken, strict=True))
            for points in range(min(support, self.most_support) + 1):
                attack = Attack(taken, points)
                if after is None or self._rank(attack)[0] <= self._rank(after)[0]:
                    yield from ((attack, *rest) for rest in self._choices(left, support - points, attacks - 1, attack))

    def _used(self, choice: Choice) -> tuple[int, ...]:
        """The units of each kind, and then the support."""
        return tuple(
            map(sum, zip([0] * (len(self.kinds) + 1), *((*each.counts, each.support) for each in choice), strict=True))
        )

    def _lean(self, t: int, choices: Sequence[Choice]) -> list[tuple[tuple[int, ...], Score, Choice, int]]:
        """Leave out choices that do no more than one with a part of their units. The number says what each does."""
        alike: dict[tuple[Prospect | None, int], list[tuple[tuple[int, ...], Score, Choice]]] = defaultdict(list)
        for choice in sorted(choices, key=lambda choice: (sum(self._used(choice)), len(choice))):
            prospect, score, used = self.prospect(t, choice), self.score(t, choice), self._used(choice)
            if (
                prospect
                and score
                and not any(all(map(int.__le__, less, used)) for less, _, _ in alike[prospect, len(choice)])
            ):
                alike[prospect, len(choice)].append((used, score, choice))
        return [(*each, does) for does, group in enumerate(alike.values()) for each in group]

    def _search_all(self, count: int) -> list[Split] | None:
        """The best few splits for each amount used, target by target. None if that is too much work."""
        most = MAX_CHOICES // len(self.targets)
        if math.prod(n + 1 for n in self.counts) > most:
            return None
        choices = list(islice(self._choices(self.counts, self.support, self.attacks), most + 1))
        if len(choices) > most:
            return None
        stock, pairings = (*self.counts, self.support), 0
        best: dict[tuple[int, ...], _Ranking] = {(0,) * len(stock): {(): (self._total(()) or (0, 0, 0), ())}}
        for t in range(len(self.targets)):
            lean, before, best = self._lean(t, choices), best, defaultdict(dict)
            pairings += len(lean) * len(before)
            if pairings > MAX_PAIRINGS:
                return None
            for (had, ranking), (used, score, choice, does) in product(before.items(), lean):
                total = tuple(map(int.__add__, had, used))
                if all(map(int.__le__, total, stock)):
                    into = best[total if t < len(self.targets) - 1 else ()]
                    for did, (so_far, split) in ranking.items():
                        _offer(into, (*did, does), self._add(so_far, score), (*split, choice), count)
        return _ranked(best[()])

    def _search_some(self, count: int) -> list[Split]:
        """Simulated annealing over which attack each unit and point of support joins. It is seeded, so it repeats."""
        rng, slots = random.Random(0), len(self.targets) * self.attacks
        items = [kind for kind, n in enumerate(self.counts) for _ in range(n)] + [len(self.kinds)] * self.support
        ranking: _Ranking = {}
        scale = 0.1 * float(max(target.value for target in self.targets))
        for restart in range(RESTARTS):
            where = [rng.randrange(slots) if restart else slots for _ in items]
            now = -math.inf
            for trial in range(TRIALS):
                tried, one, other = where.copy(), rng.randrange(len(items)), rng.randrange(len(items))
                if rng.random() < 0.4:
                    tried[one], tried[other] = tried[other], tried[one]
                else:
                    tried[one] = rng.randrange(slots + 1)
                    tried[other] = tried[one] if rng.random() < 0.3 else tried[other]
                split = self._split(items, tried)
                split = tuple(choice if self.score(t, choice) else () for t, choice in enumerate(split))
                score = self._total(split) or (0.0, 0.0, 0.0)
                _offer(ranking, tuple(self.prospect(t, choice) for t, choice in enumerate(split)), score, split, count)
                height = self._height(split, score)
                if height >= now + scale * (1 - trial / TRIALS) ** 3 * math.log(1 - rng.random()):
                    where, now = tried, height
        return _ranked(ranking)

    def _height(self, split: Split, score: Score) -> float:
        """What the annealing climbs. A chance of taking all is flat at 0 until every target is attacked."""
        if self.aim != Aim.ALL:
            return score[0] + 1e-3 * score[1]
        return sum(math.log(0.01 + (self.score(t, choice) or score)[0]) for t, choice in enumerate(split))

    def _split(self, items: list[int], where: list[int]) -> Split:
        tallies = [[0] * (len(self.kinds) + 1) for _ in range(len(self.targets) * self.attacks + 1)]
        for kind, slot in zip(items, where, strict=True):
            tallies[slot][kind] += 1
        attacks = [Attack(tuple(tally[:-1]), min(tally[-1], self.most_support)) for tally in tallies[:-1]]
        each = (attacks[start : start + self.attacks] for start in range(0, len(attacks), self.attacks))
        return tuple(tuple(sorted((a for a in some if any(a.counts)), key=self._rank, reverse=True)) for some in each)

    def _plan(self, split: Split) -> Plan:
        orders, value = [], Fraction(self.aim == Aim.ALL)
        for t, (target, fight, choice) in enumerate(zip(self.targets, self.fights, split, strict=True)):
            prospect, attacks = self.prospect(t, choice), []
            assert prospect is not None
            for attack in choice:
                units = self.units(attack)
                position = fight.position(
                    fight.joined(0, GONE, units), fight.joined(1, GONE, target.defenders), self._support(t, attack)
                )
                attacks.append((units, attack.support, target.conditions.label(position) if position else ""))
            orders.append(Order(target.name, attacks, prospect))
            value = self._joined(value, self._worth(t, prospect))
        return Plan(value, orders)


_Ranking: TypeAlias = dict[tuple[Any, ...], tuple[Score, Split]]
"""The best splits, each under what it does, so that no two runners-up do just the same."""


def _offer(ranking: _Ranking, does: tuple[Any, ...], score: Score, split: Split, count: int) -> None:
    if does not in ranking or score > ranking[does][0]:
        ranking[does] = score, split
        if len(ranking) > count:
            del ranking[min(ranking, key=lambda key: ranking[key][0])]


def _ranked(ranking: _Ranking) -> list[Split]:
    return [split for _, split in sorted(ranking.values(), key=lambda each: each[0], reverse=True)]
