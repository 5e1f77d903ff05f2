"""One attack as a step of a longer fight, with the losses and states that it leaves behind."""

from collections import Counter
from functools import cache
from math import prod
from typing import NamedTuple, TypeAlias

from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Aftermath, Conditions, Position
from wargame_stats.crt.effects import repeated
from wargame_stats.crt.forces import LossOrder, Number, Units
from wargame_stats.crt.labels import QUOTIENTS
from wargame_stats.crt.legend import MATCH, Meaning, Timing

FOR_GOOD = -1
States: TypeAlias = tuple[tuple[str, int], ...]
"""Each state that a side is in, with the ends of turn that it has left."""
Side: TypeAlias = int
"""The number of one side's units and states in a `Fight`. Numbers keep the many look-ups of a long fight cheap."""
GONE: Side = 0


class Support(NamedTuple):
    """What is added to one attack."""

    drm: int = 0
    shift: int = 0
    strength: int = 0


UNSUPPORTED = Support()


class Blow(NamedTuple):
    attackers: Side
    defenders: Side
    attacker_retreats: bool
    defender_retreats: bool
    ways: int


class ColumnResults(NamedTuple):
    """The results of one column under one set of modifiers."""

    results: list[str]
    meanings: list[Meaning]
    ways: list[int]
    entangled: bool
    """Whether one side's loss may depend on the other's."""


def _reading(conditions: Conditions, position: Position, drm: int = 0) -> ColumnResults:
    ways = conditions.ways(position, drm)
    meanings = [conditions.meaning(code) for code in ways]
    matches = any(MATCH in (each.attacker_loses, each.defender_loses) for each in meanings)
    entangled = matches or conditions.has_own_results or conditions.reply is not None
    return ColumnResults(list(ways), meanings, list(ways.values()), entangled)


def _turned(blow: Blow) -> Blow:
    """As the other side sees it."""
    return Blow(blow.defenders, blow.attackers, blow.defender_retreats, blow.attacker_retreats, blow.ways)


def _unanswered(blow: Blow, silent: Conditions) -> Blow:
    """The same, however the dice of a side that does not fire would have fallen."""
    return blow._replace(ways=blow.ways * silent.all_ways)


class Fight:
    def __init__(self, conditions: Conditions, order: LossOrder) -> None:
        self.conditions, self.order = conditions, order
        self.units: list[Units] = []
        self.states: list[States] = []
        self.attack: list[Number] = []
        self.defense: list[Number] = []
        self._numbers: dict[tuple[Units, States], Side] = {}
        self._hits: list[dict[tuple[Number, str, bool], tuple[Side, bool]]] = []
        self._read_column = cache(self._work_out_column)
        self._needs_both = conditions.kind in QUOTIENTS
        self._reply = conditions.reply and conditions.reply.conditions()
        self._read_reply = cache(self._work_out_reply)
        self.whole = conditions.all_ways * (self._reply.all_ways if self._reply else 1)
        """The ways to roll one attack's dice, with those of any return fire."""
        self.side(())

    def side(self, units: Units, states: States = ()) -> Side:
        key = units, states if units else ()
        if key not in self._numbers:
            self._numbers[key] = len(self.units)
            suffered = [self.conditions.legend.states[name] for name, _ in states]
            attack = self.conditions.attack_strength(units, prod(each.attack for each in suffered))
            defense = self.conditions.fighting_strength(1, units, prod(each.defense for each in suffered))
            self.units.append(units)
            self.states.append(key[1])
            self.attack.append(forces.tidy(attack))
            self.defense.append(forces.tidy(defense))
            self._hits.append({})
        return self._numbers[key]

    def joined(self, which: int, side: Side, more: Units) -> Side:
        """The attackers (0) or the defenders (1) after more units have come."""
        return self.side(self.conditions.gathered(which, more, self.units[side]), self.states[side]) if more else side

    def rested(self, side: Side) -> Side:
        """A side after the end of a turn."""
        states = self.states[side]
        if not states:
            return side
        return self.side(self.units[side], tuple((name, max(left - 1, FOR_GOOD)) for name, left in states if left != 1))

    def position(self, attackers: Side, defenders: Side, given: Support = UNSUPPORTED) -> Position | None:
        rung = self.conditions.rung(self.attack[attackers] + given.strength, self.defense[defenders])
        return self.conditions.position(rung, given.shift)

    def reading(self, attackers: Side, defenders: Side, given: Support = UNSUPPORTED) -> ColumnResults | None:
        """The column of an attack, or None if it cannot be made."""
        attack = self.attack[attackers]
        if not attack and (self._needs_both or attackers == GONE or self.states[attackers]):
            return None
        return self._read_column(self.conditions.rung(attack + given.strength, self.defense[defenders]), given)

    def _work_out_column(self, rung: int, given: Support) -> ColumnResults | None:
        position = self.conditions.position(rung, given.shift)
        return position and _reading(self.conditions, position, given.drm)

    def reply_position(self, attackers: Side, defenders: Side) -> Position | None:
        """The column of the defenders' return fire, or None if they have none."""
        reply, defense = self._reply, self.defense[defenders]
        if reply is None or GONE in (attackers, defenders):
            return None
        rung = reply.rung(defense, self.attack[attackers]) if defense or reply.kind not in QUOTIENTS else None
        if rung is None or (not defense and (self.states[defenders] or rung + reply.lowest < 0)):
            return None
        return reply.position(rung)

    def _work_out_reply(self, position: Position) -> ColumnResults:
        assert self._reply is not None
        return _reading(self._reply, position)

    def blows(self, attackers: Side, defenders: Side, given: Support = UNSUPPORTED) -> list[Blow] | None:
        """What one attack and any return fire may leave, with the ways out of `whole`; or None if it cannot be made."""
        reading = self.reading(attackers, defenders, given)
        if reading is None:
            return None
        start, reply = Blow(attackers, defenders, False, False, 1), self.conditions.reply
        if reply is None:
            return self._fire(start, reading)
        ways: Counter[tuple[Side, Side, bool, bool]] = Counter()
        for blow in self._exchange(start, reply.when, given):
            ways[blow[:4]] += blow.ways
        return [Blow(*left, count) for left, count in ways.items()]

    def _exchange(self, start: Blow, when: Timing, given: Support) -> list[Blow]:
        """Both sides' fire. Whoever fires second does so with what is left, and not at all after a retreat."""

        def attack(so_far: Blow, basis: Blow) -> list[Blow]:
            over = basis.attacker_retreats or basis.defender_retreats or GONE in basis[:2]
            reading = None if over else self.reading(basis.attackers, basis.defenders, given)
            return self._fire(so_far, reading) if reading else [_unanswered(so_far, self.conditions)]

        def answer(so_far: Blow, basis: Blow) -> list[Blow]:
            assert self._reply is not None
            over = basis.attacker_retreats or basis.defender_retreats
            position = None if over else self.reply_position(basis.attackers, basis.defenders)
            if position is None:
                return [_unanswered(so_far, self._reply)]
            return [_turned(each) for each in self._fire(_turned(so_far), self._read_reply(position))]

        first, second = (answer, attack) if when == Timing.DEFENDER_FIRST else (attack, answer)
        return [
            each for half in first(start, start) for each in second(half, start if when == Timing.AT_ONCE else half)
        ]

    def _fire(self, before: Blow, reading: ColumnResults) -> list[Blow]:
        """One roll by the attackers, on top of what has already happened."""
        results = zip(reading.results, reading.meanings, reading.ways, strict=True)
        return [
            Blow(ours, theirs, routed or before.attacker_retreats, driven or before.defender_retreats, n * before.ways)
            for ours, theirs, routed, driven, n in (self._blow(*result, *before[:2]) for result in results)
        ]

    def aftermath(self, attackers: Side, defenders: Side, blow: Blow) -> Aftermath:
        """What a blow has done to these sides."""
        counted = self.conditions.legend.losses
        ours, theirs = (
            forces.size(self.units[before], counted) - forces.size(self.units[after], counted)
            for before, after in ((attackers, blow.attackers), (defenders, blow.defenders))
        )
        clears = blow.defenders == GONE or blow.defender_retreats
        takes = clears and blow.attackers != GONE and not blow.attacker_retreats
        return Aftermath(ours, theirs, clears and blow.defenders != GONE, clears, takes)

    def _blow(self, result: str, meaning: Meaning, ways: int, attackers: Side, defenders: Side) -> Blow:
        if self.conditions.has_own_results:
            ours, theirs, retreats = self.conditions.struck(result, self.units[attackers], self.units[defenders])
            return Blow(self.side(ours), self.side(theirs), False, retreats, ways)
        if MATCH in (meaning.attacker_loses, meaning.defender_loses):
            counted = self.conditions.legend.losses
            ours, theirs = forces.suffer(meaning, self.units[attackers], self.units[defenders], counted, self.order)
            attackers, defenders = self.side(ours, self.states[attackers]), self.side(theirs, self.states[defenders])
            meaning = meaning._replace(attacker_loses=0, defender_loses=0)
        attackers, routed = self.attackers_after(attackers, meaning)
        defenders, driven = self.defenders_after(defenders, meaning)
        return Blow(attackers, defenders, routed, driven, ways)

    def attackers_after(self, side: Side, meaning: Meaning) -> tuple[Side, bool]:
        """What a result leaves of them, and whether they retreat."""
        side, retreats = self._hit(side, meaning.attacker_loses, meaning.attacker_state)
        return side, retreats or meaning.attacker_retreats > 0

    def defenders_after(self, side: Side, meaning: Meaning) -> tuple[Side, bool]:
        side, retreats = self._hit(side, meaning.defender_loses, meaning.defender_state)
        return side, retreats or meaning.defender_retreats > 0

    def _hit(self, side: Side, loss: int, state: str, may_repeat: bool = True) -> tuple[Side, bool]:
        """A side after a loss and a state; and whether being put in that state again makes it retreat."""
        known, key = self._hits[side], (loss, state, may_repeat)
        if key not in known:
            known[key] = self._work_out_hit(side, loss, state, may_repeat)
        return known[key]

    def _work_out_hit(self, side: Side, loss: int, state: str, may_repeat: bool) -> tuple[Side, bool]:
        legend, states = self.conditions.legend, dict(self.states[side])
        units = forces.lose(self.units[side], loss, legend.losses, self.order)
        again = legend.states[state].again if state in states and may_repeat else None
        if state:
            turns = legend.states[state].turns
            states[state] = FOR_GOOD if turns is None else turns + 1
        side = self.side(units, tuple(sorted(states.items())))
        if again is None:
            return side, False
        worse = self.conditions.meaning(again)
        loss, retreats, further = repeated(
            (worse.attacker_loses, worse.defender_loses),
            (worse.attacker_retreats, worse.defender_retreats),
            (worse.attacker_state, worse.defender_state),
            "",
        )
        return self._hit(side, loss, further, may_repeat=False)[0], retreats > 0
