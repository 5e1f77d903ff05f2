"""The exact course of a fight for one hex, an attack a turn, with losses carried forward."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from operator import add
from typing import Any, NamedTuple, TypeAlias

from wargame_stats.chance.chains import Walk, absorb
from wargame_stats.chance.distribution import Distribution
from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions
from wargame_stats.crt.fights import GONE, Fight, Side
from wargame_stats.crt.forces import LossOrder, Number, Units, listed
from wargame_stats.crt.return_fire import who_fires
from wargame_stats.errors import InputError

MAX_TURNS, MAX_STATES, MAX_WORK = 200, 50_000, 5_000_000
GOING, TAKEN, EMPTIED, DESTROYED, CALLED_OFF, NEVER = ENDINGS = (
    "undecided",
    "taken",
    "emptied but not taken",
    "attackers destroyed",
    "called off",
    "never decided",
)

State: TypeAlias = int
"""Both sides, and whether each has just retreated. The attackers' part and the defenders' part add up to it."""
Edges: TypeAlias = Sequence[tuple[State, int]]
_ATTACKERS = 10_000_019  # above any defenders' part; a power of two would make states collide in a dict


@dataclass(frozen=True)
class Orders:
    """How a fight is carried on."""

    turns: int | None = None
    losses: LossOrder = LossOrder.WEAKEST_FIRST
    arrivals: Mapping[int, tuple[Units, Units]] = field(default_factory=dict)
    """By turn, the attackers and defenders that join before its attack."""
    least_odds: Fraction | None = None
    least_strength: Number = 0
    stop_on_retreat: bool = False


class Survivors(NamedTuple):
    ending: str
    attackers: Units
    defenders: Units
    attacker_losses: Number
    defender_losses: Number


@dataclass(frozen=True)
class Engagement:
    """Every figure is at the end of the last turn, or without one at the end of the fight."""

    conditions: Conditions
    orders: Orders
    taken_by_turn: list[Fraction]
    """Empty without a limit of turns."""
    mean_attacks: Fraction | None
    """None if the fight may go on for ever."""
    _ends: Callable[[], Iterable[tuple[Survivors, Number]]]

    @cached_property
    def survivors(self) -> Distribution[Survivors]:
        return Distribution(self._ends())

    @property
    def endings(self) -> dict[str, Fraction]:
        chances = self.survivors.map(lambda end: end.ending)
        return {ending: chances[ending] for ending in ENDINGS if ending in chances}

    @property
    def taken(self) -> Fraction:
        return self.endings.get(TAKEN, Fraction(0))

    @property
    def expected(self) -> dict[str, Fraction]:
        return {
            "attackers_survive": self.survivors.chance(lambda end: end.attackers),
            "attackers_unhurt": self.survivors.chance(lambda end: not end.attacker_losses),
            "attacker_losses": self.survivors.mean(lambda end: end.attacker_losses),
            "defender_losses": self.survivors.mean(lambda end: end.defender_losses),
        }

    @property
    def notes(self) -> list[str]:
        late = [turn for turn in self.orders.arrivals if self.orders.turns and turn > self.orders.turns]
        order = self.orders.losses.replace("-", " ")
        counting = f"Losses are in {self.conditions.legend.losses}, taken {order} on both sides."
        notes = [
            *self.conditions.defaults(),
            *who_fires(self.conditions),
            self.conditions.counting() if self.conditions.has_own_results else counting,
        ]
        return [*notes, f"The reinforcements of turn {min(late)} come too late to count."] if late else notes

    def as_json(self) -> dict[str, Any]:
        def worn(**sides: Units) -> dict[str, int]:
            levels = {f"{side}_{self.conditions.legend.losses}": self.conditions.wear(sides[side]) for side in sides}
            return {name: level for name, level in levels.items() if level is not None}

        left = self.survivors.map(lambda end: end[:3])
        return {
            "taken_by_turn": [str(chance) for chance in self.taken_by_turn],
            "taken": str(self.taken),
            "turns": self.orders.turns,
            "losses": self.orders.losses,
            "endings": {ending: str(chance) for ending, chance in self.endings.items()},
            "mean_attacks": None if self.mean_attacks is None else str(self.mean_attacks),
            **{name: str(value) for name, value in self.expected.items()},
            "notes": self.notes,
            "survivors": [
                {"ending": ending, "attackers": listed(ours), "defenders": listed(theirs), "probability": str(chance)}
                | worn(attacker=ours, defender=theirs)
                for (ending, ours, theirs), chance in left.items()
            ],
        }


def _part(side: Side, retreats: bool = False) -> int:
    return 2 * side + retreats


def _state(attackers: Side, defenders: Side) -> State:
    return _ATTACKERS * _part(attackers) + _part(defenders)


def _sides(state: State) -> tuple[Side, Side]:
    return state // _ATTACKERS // 2, state % _ATTACKERS // 2


class _Chain:
    """The states of a fight as they come up. While attackers are yet to arrive, those present wait for them."""

    def __init__(self, fight: Fight, orders: Orders, help_coming: bool) -> None:
        self.fight, self.orders, self.help_coming = fight, orders, help_coming
        self.whole = fight.whole
        self._has_limits = orders.least_odds is not None or orders.least_strength > 0
        self.edges: dict[State, Edges] = {}
        self.endings: dict[State, str] = {}
        self.idle: set[State] = set()
        """Those in which no attack can be made."""
        self._ours: dict[tuple[Side, int], list[int]] = {}
        self._theirs: dict[tuple[Side, int], list[int]] = {}

    def meet(self, state: State) -> None:
        """Give a new state its ending, or the states that a turn leads to."""
        our_part, their_part = divmod(state, _ATTACKERS)
        ours, we_retreat, theirs, they_retreat = our_part // 2, our_part % 2, their_part // 2, their_part % 2
        if theirs == GONE or they_retreat:
            self.endings[state] = EMPTIED if ours == GONE or we_retreat else TAKEN
        elif ours == GONE and not self.help_coming:
            self.endings[state] = DESTROYED
        else:
            spent = not self.fight.attack[ours] and self.fight.conditions.has_own_results
            held_back = spent or (self._has_limits and self._too_weak(ours, theirs))
            if (held_back and not self.help_coming) or (we_retreat and self.orders.stop_on_retreat and ours != GONE):
                self.endings[state] = CALLED_OFF
            else:
                self.edges[state] = (not held_back and self._attack(ours, theirs)) or self._wait(state)

    def _too_weak(self, attackers: Side, defenders: Side) -> bool:
        orders, attack = self.orders, self.fight.attack[attackers]
        if orders.least_odds is not None:
            top, bottom = self.fight.conditions.measure(attack, self.fight.defense[defenders])
            if top < orders.least_odds * bottom:
                return True
        return attack < orders.least_strength

    def _wait(self, state: State) -> Edges:
        self.idle.add(state)
        return [(_state(*map(self.fight.rested, _sides(state))), self.whole)]

    def _attack(self, ours: Side, theirs: Side) -> Edges | None:
        """Where the sides' fates are separate, each is worked out once, however many enemies it meets."""
        fight = self.fight
        reading = fight.reading(ours, theirs)
        if reading is None:
            return None
        if reading.entangled:
            return [
                (
                    _ATTACKERS * self._rested(blow.attackers, blow.attacker_retreats)
                    + self._rested(blow.defenders, blow.defender_retreats),
                    blow.ways,
                )
                for blow in fight.blows(ours, theirs) or ()
            ]
        we, they = (ours, id(reading)), (theirs, id(reading))
        if (our_parts := self._ours.get(we)) is None:
            our_parts = self._ours[we] = [
                _ATTACKERS * self._rested(*fight.attackers_after(ours, each)) for each in reading.meanings
            ]
        if (their_parts := self._theirs.get(they)) is None:
            their_parts = self._theirs[they] = [
                self._rested(*fight.defenders_after(theirs, each)) for each in reading.meanings
            ]
        return list(zip(map(add, our_parts, their_parts), reading.ways, strict=True))

    def _rested(self, side: Side, retreats: bool) -> int:
        return _part(self.fight.rested(side), retreats)

    def step(self, state: State) -> Edges | None:
        if state not in self.edges and state not in self.endings:
            if len(self.edges) >= MAX_STATES:
                raise _too_large()
            self.meet(state)
        return self.edges.get(state)

    def named(self, ended: Iterable[tuple[State, int]]) -> list[tuple[str, State, int]]:
        return [(self.endings[state], state, weight) for state, weight in ended]

    def joined(self, going: dict[State, int], arrivals: tuple[Units, Units]) -> dict[State, int]:
        merged: dict[State, int] = defaultdict(int)
        for state, weight in going.items():
            merged[_state(*map(self.fight.joined, (0, 1), _sides(state), arrivals))] += weight
        return merged

    def to_the_end(self, going: dict[State, int]) -> tuple[list[tuple[str, State, Fraction]], Fraction | None]:
        """How the weight ends up; and the weighted number of attacks, if that is finite."""

        def steps_left(state: State) -> int:
            return sum(len(unit) for side in _sides(state) for unit in self.fight.units[side])

        ended, visits, trapped = absorb(going, self.step, steps_left)
        ends = [(self.endings.get(state, NEVER), state, weight) for state, weight in (ended | trapped).items()]
        attacks = sum((count for state, count in visits.items() if state not in self.idle), Fraction(0))
        return ends, attacks if self.idle >= trapped.keys() else None


def _too_large() -> InputError:
    return InputError(f"attackers: the fight passes the limit of {MAX_STATES:,} positions. Give fewer units or turns.")


class _Tally:
    """The weight of each way that the fight has ended, out of all the ways to roll every turn's dice."""

    def __init__(self, fight: Fight, whole: int) -> None:
        self.fight, self.whole = fight, whole
        self.came: tuple[Number, Number] = (0, 0)
        self.taken: Number = 0
        self.total: Number = 0
        self.weights: dict[tuple[str, State, tuple[Number, Number]], Number] = defaultdict(int)

    def arrive(self, ours: Units, theirs: Units) -> None:
        self.came = self.came[0] + self._size(ours), self.came[1] + self._size(theirs)

    def add(self, ends: Iterable[tuple[str, State, Number]], scale: int) -> None:
        for ending, state, weight in ends:
            weight *= scale
            self.weights[ending, state, self.came] += weight
            self.total += weight
            if ending is TAKEN:
                self.taken += weight

    def _size(self, units: Units) -> Number:
        return forces.size(units, self.fight.conditions.legend.losses)

    def survivors(self) -> Iterator[tuple[Survivors, Number]]:
        for (ending, state, (we_had, they_had)), weight in self.weights.items():
            ours, theirs = (self.fight.units[side] for side in _sides(state))
            yield Survivors(ending, ours, theirs, we_had - self._size(ours), they_had - self._size(theirs)), weight


def engage(conditions: Conditions, attackers: Units, defenders: Units, orders: Orders) -> Engagement:
    fight = Fight(conditions, orders.losses)
    faces = fight.whole
    turns = max(orders.arrivals, default=0) if orders.turns is None else orders.turns
    last_help = max((turn for turn, (ours, _) in orders.arrivals.items() if ours), default=0)
    alone, awaiting = _Chain(fight, orders, False), _Chain(fight, orders, True)
    tally, taken_by_turn, work = _Tally(fight, faces**turns), [], 0
    attacks: Number = 0
    going = {_state(fight.joined(0, GONE, attackers), fight.joined(1, GONE, defenders)): 1}
    tally.arrive(*(fight.units[side] for side in _sides(next(iter(going)))))

    starts = sorted({1, *orders.arrivals} & set(range(1, turns + 1)))
    for start, stop in pairwise([*starts, turns + 1]):
        chain = awaiting if start < last_help else alone
        if start in orders.arrivals:
            going = chain.joined(going, orders.arrivals[start])
            tally.arrive(*orders.arrivals[start])
        walk = Walk(going, chain.step)
        tally.add(chain.named(walk.ended), faces ** (turns - start + 1))
        for turn in range(start, stop):
            scale = faces ** (turns - turn)
            attacks += (tally.whole - tally.total) - sum(map(walk.weight, chain.idle)) * faces * scale
            walk.advance()
            tally.add(chain.named(walk.ended), scale)
            taken_by_turn.append(Fraction(tally.taken, tally.whole))
            if (work := work + len(chain.edges)) > MAX_WORK:
                raise _too_large()
        going = walk.going()

    if orders.turns is not None:
        tally.add(((GOING, state, weight) for state, weight in going.items()), 1)
        return Engagement(conditions, orders, taken_by_turn, Fraction(attacks, tally.whole), tally.survivors)
    ends, more = alone.to_the_end(going)
    tally.add(ends, 1)
    return Engagement(conditions, orders, [], None if more is None else (attacks + more) / tally.whole, tally.survivors)
