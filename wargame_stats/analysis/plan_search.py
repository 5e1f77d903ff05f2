"""The search for the best plans: through every split while they are few enough, and otherwise by annealing."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import Any, TypeAlias

from wargame_stats.analysis.attack_plans import Aim, Attack, Choice, Planner, Plans, Prospect, Score, Split
from wargame_stats.crt.return_fire import who_fires

MAX_CHOICES, MAX_PAIRINGS = 30_000, 1_500_000
"""Past either the search is not exact: ways to attack the targets one by one, and ways to combine those."""
TRIALS, RESTARTS = 4000, 6

_Ranking: TypeAlias = dict[tuple[Any, ...], tuple[Score, Split]]
"""The best splits, each under what it does, so that no two runners-up do just the same."""


def best_plans(planner: Planner, count: int) -> Plans:
    splits = _search_all(planner, count)
    plans = [planner.plan(split) for split in (_search_some(planner, count) if splits is None else splits)]
    fire = dict.fromkeys(note for target in planner.targets for note in who_fires(target.conditions))
    return Plans(planner.aim, plans, splits is not None, [*planner.targets[0].conditions.defaults(), *fire])


def _rank(planner: Planner, attack: Attack) -> tuple[Any, ...]:
    return sum(kind[0] * n for kind, n in zip(planner.kinds, attack.counts, strict=True)), attack


def _choices(
    planner: Planner, counts: tuple[int, ...], support: int, attacks: int, after: Attack | None = None
) -> Iterator[Choice]:
    yield ()
    for taken in islice(product(*(range(n + 1) for n in counts)), 1, None) if attacks else ():
        left = tuple(had - n for had, n in zip(counts, taken, strict=True))
        for points in range(min(support, planner.most_support) + 1):
            attack = Attack(taken, points)
            if after is None or _rank(planner, attack)[0] <= _rank(planner, after)[0]:
                yield from ((attack, *rest) for rest in _choices(planner, left, support - points, attacks - 1, attack))


def _used(planner: Planner, choice: Choice) -> tuple[int, ...]:
    """The units of each kind, and then the support."""
    kinds = range(len(planner.kinds))
    return *(sum(attack.counts[kind] for attack in choice) for kind in kinds), sum(attack.support for attack in choice)


def _lean(planner: Planner, t: int, choices: Sequence[Choice]) -> list[tuple[tuple[int, ...], Score, Choice, int]]:
    """Leave out choices that do no more than one with a part of their units. The number says what each does."""
    alike: dict[tuple[Prospect | None, int], list[tuple[tuple[int, ...], Score, Choice]]] = defaultdict(list)
    for choice in sorted(choices, key=lambda choice: (sum(_used(planner, choice)), len(choice))):
        prospect, score, used = planner.prospect(t, choice), planner.score(t, choice), _used(planner, choice)
        if prospect and score:
            group = alike[prospect, len(choice)]
            if not any(all(map(int.__le__, less, used)) for less, _, _ in group):
                group.append((used, score, choice))
    return [(*each, does) for does, group in enumerate(alike.values()) for each in group]


def _search_all(planner: Planner, count: int) -> list[Split] | None:
    """The best few splits for each amount used, target by target. None if that is too much work."""
    most = MAX_CHOICES // len(planner.targets)
    if math.prod(n + 1 for n in planner.counts) > most:
        return None
    choices = list(islice(_choices(planner, planner.counts, planner.support, planner.attacks), most + 1))
    if len(choices) > most:
        return None
    stock, pairings = (*planner.counts, planner.support), 0
    best: dict[tuple[int, ...], _Ranking] = {(0,) * len(stock): {(): (planner.total(()) or (0, 0, 0), ())}}
    for t in range(len(planner.targets)):
        lean, before, best = _lean(planner, t, choices), best, defaultdict(dict)
        pairings += len(lean) * len(before)
        if pairings > MAX_PAIRINGS:
            return None
        for (had, ranking), (used, score, choice, does) in product(before.items(), lean):
            total = tuple(map(int.__add__, had, used))
            if all(map(int.__le__, total, stock)):
                into = best[total if t < len(planner.targets) - 1 else ()]
                for did, (so_far, split) in ranking.items():
                    _offer(into, (*did, does), planner.add(so_far, score), (*split, choice), count)
    return _ranked(best[()])


def _search_some(planner: Planner, count: int) -> list[Split]:
    """Simulated annealing over which attack each unit and point of support joins. It is seeded, so it repeats."""
    rng, slots = random.Random(0), len(planner.targets) * planner.attacks
    items = [kind for kind, n in enumerate(planner.counts) for _ in range(n)] + [len(planner.kinds)] * planner.support
    ranking: _Ranking = {}
    scale = 0.1 * float(max(target.value for target in planner.targets))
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
            split = _split(planner, items, tried)
            split = tuple(choice if planner.score(t, choice) else () for t, choice in enumerate(split))
            score = planner.total(split) or (0.0, 0.0, 0.0)
            _offer(ranking, tuple(planner.prospect(t, choice) for t, choice in enumerate(split)), score, split, count)
            height = _height(planner, split, score)
            if height >= now + scale * (1 - trial / TRIALS) ** 3 * math.log(1 - rng.random()):
                where, now = tried, height
    return _ranked(ranking)


def _height(planner: Planner, split: Split, score: Score) -> float:
    """What the annealing climbs. A chance of taking all is flat at 0 until every target is attacked."""
    if planner.aim != Aim.ALL:
        return score[0] + 1e-3 * score[1]
    return sum(math.log(0.01 + (planner.score(t, choice) or score)[0]) for t, choice in enumerate(split))


def _split(planner: Planner, items: list[int], where: list[int]) -> Split:
    tallies = [[0] * (len(planner.kinds) + 1) for _ in range(len(planner.targets) * planner.attacks + 1)]
    for kind, slot in zip(items, where, strict=True):
        tallies[slot][kind] += 1
    attacks = [Attack(tuple(tally[:-1]), min(tally[-1], planner.most_support)) for tally in tallies[:-1]]
    each = (attacks[start : start + planner.attacks] for start in range(0, len(attacks), planner.attacks))
    made = ([attack for attack in some if any(attack.counts)] for some in each)
    return tuple(tuple(sorted(some, key=partial(_rank, planner), reverse=True)) for some in made)


def _offer(ranking: _Ranking, does: tuple[Any, ...], score: Score, split: Split, count: int) -> None:
    if does not in ranking or score > ranking[does][0]:
        ranking[does] = score, split
        if len(ranking) > count:
            del ranking[min(ranking, key=lambda key: ranking[key][0])]


def _ranked(ranking: _Ranking) -> list[Split]:
    return [split for _, split in sorted(ranking.values(), key=lambda each: each[0], reverse=True)]
