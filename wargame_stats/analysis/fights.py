"""One attack as a step of a longer fight, with the losses and states that it leaves behind."""

from functools import cache
from typing import NamedTuple, TypeAlias

from wargame_stats.crt import forces
from wargame_stats.crt.conditions import Conditions, Position
from wargame_stats.crt.forces import LossOrder, Number, Units
from wargame_stats.crt.labels import QUOTIENTS
from wargame_stats.crt.legend import MATCH, Meaning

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


class Reading(NamedTuple):
    """The results of one column under one set of modifiers."""

    results: list[str]
    meanings: list[Meaning]
    ways: list[int]
    entangled: bool
    """Whether one side's loss may depend on the other's."""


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
        self.side(())

    def side(self, units: Units, states: States = ()) -> Side:
        key = units, states if units else ()
        if key not in self._numbers:
            self._numbers[key] = len(self.units)
            attack, defense = self.conditions.attack_strength(units), forces.strength(units)
            for name, _ in states:
                state = self.conditions.legend.states[name]
                attack, defense = attack * state.attack, defense * state.defense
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

    def reading(self, attackers: Side, defenders: Side, given: Support = UNSUPPORTED) -> Reading | None:
        """The column of an attack, or None if it cannot be made."""
        attack = self.attack[attackers]
        if not attack and (self._needs_both or attackers == GONE or self.states[attackers]):
            return None
        return self._read_column(self.conditions.rung(attack + given.strength, self.defense[defenders]), given)

    def _work_out_column(self, rung: int, given: Support) -> Reading | None:
        position = self.conditions.position(rung, given.shift)
        if position is None:
            return None
        ways = self.conditions.ways(position, given.drm)
        meanings = [self.conditions.meaning(code) for code in ways]
        entangled = any(MATCH in (each.attacker_loses, each.defender_loses) for each in meanings)
        return Reading(list(ways), meanings, list(ways.values()), entangled or self.conditions.has_own_results)

    def blows(self, attackers: Side, defenders: Side, given: Support = UNSUPPORTED) -> list[Blow] | None:
        """What one attack may leave, with the ways to roll it; or None if it cannot be made."""
        reading = self.reading(attackers, defenders, given)
        if reading is None:
            return None
        results = zip(reading.results, reading.meanings, reading.ways, strict=True)
        return [self._blow(*result, attackers, defenders) for result in results]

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
        # The result is written for one side, and falls on whichever is in the state.
        worse = self.conditions.meaning(again)
        loss = max(worse.defender_loses, worse.attacker_loses)
        side, _ = self._hit(side, loss, worse.defender_state or worse.attacker_state, may_repeat=False)
        return side, bool(worse.defender_retreats or worse.attacker_retreats)
