"""The combat phase: each declared battle's roll, and what its result does."""

import math

from wargame_stats.chance.streams import uniform
from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.engine.declaring import declare_battles
from wargame_stats.games.classic.engine.odds import column_of, muster, muster_defenders, odds_of
from wargame_stats.games.classic.engine.pieces import lose_steps
from wargame_stats.games.classic.engine.retreats import advance, retreat
from wargame_stats.games.classic.state import MAX_STEPS, NONE, PER_FACTOR, Choice, Declare, State, Stream, roll_face
from wargame_stats.jit.rules import Array, Record, rule
from wargame_stats.players.regular.field import Mind

ATTACKER, DEFENDER = 0, 1
_FIRST_STATE, _MOST_LOGGED = len(Declare), 2**31 - 1


@rule
def combat_phase(state: State, mind: Mind, enemy: Mind) -> None:
    declare_battles(state, mind)
    for number in range(state.game.battles):
        battle = state.battles[number]
        for i in range(battle.count):
            note(state.log, Event.DECLARE, mind.side, NA, battle.hexes[i], Declare.DEFENDS.value, number)
        for u in state.field.force[: muster(state, mind.side, number) if battle.count else 0]:
            note(state.log, Event.DECLARE, mind.side, u, battle.hexes[0], Declare.BATTLE.value, number)
    for number in range(state.game.battles):
        if state.battles[number].count:
            _fight(state, mind, enemy, number)


@rule
def _fight(state: State, mind: Mind, enemy: Mind, number: int) -> None:
    field, battle, chart, side = state.field, state.battles[number], state.rules.chart, mind.side
    attackers = field.force[: muster(state, side, number)]
    defenders = state.defenders[: muster_defenders(state, battle)]
    odds = odds_of(state, side, battle, len(attackers), len(defenders))
    face = roll_face(state.streams[Stream.COMBAT.value + side], chart.faces)
    result = state.rules.chart.cells[column_of(state, odds, 0)][face] + 0
    if result == NONE or len(attackers) == 0:
        raise AssertionError("a player proposed an attack that the table does not allow")
    for u in attackers:
        note(state.log, Event.ATTACKER, side, u, battle.hexes[0], NA, 0)
    event, one = note(state.log, Event.COMBAT, side, NA, battle.hexes[0], result, odds.shift), state.rules.settings.one
    event.attack, event.defense = _logged(odds.attack, one), _logged(odds.defense, one)
    event.drm, event.roll = odds.drm, chart.faces[face].roll
    state.game.attacks[side] += 1
    for i in range(battle.count):
        field.stacks[battle.hexes[i]].battle = NONE
    _suffer(state, mind, enemy, attackers, defenders, chart.meanings[result], battle)


@rule
def _logged(parts: int, one: int) -> int:
    return min((parts * PER_FACTOR + one // 2) // one, _MOST_LOGGED)


@rule
def _suffer(
    state: State, mind: Mind, enemy: Mind, attackers: Array, defenders: Array, meaning: Record, battle: Record
) -> None:
    """Losses, states, the defenders' retreat, the attackers' retreat, and then the advance."""
    counted, loses = state.rules.settings.losses, meaning.loses
    if loses[ATTACKER] == MATCH:
        lost = _lose(state, enemy, defenders, DEFENDER + 0, loses[DEFENDER], counted)
        _lose(state, mind, attackers, ATTACKER + 0, lost, Choice.FACTORS.value)
    else:
        lost = _lose(state, mind, attackers, ATTACKER + 0, loses[ATTACKER], counted)
        if loses[DEFENDER] == MATCH:
            _lose(state, enemy, defenders, DEFENDER + 0, lost, Choice.FACTORS.value)
        else:
            _lose(state, enemy, defenders, DEFENDER + 0, loses[DEFENDER], counted)
    ours = _put_in_state(state, mind, attackers, ATTACKER + 0, meaning.state[ATTACKER])
    theirs = _put_in_state(state, enemy, defenders, DEFENDER + 0, meaning.state[DEFENDER])
    ours, theirs = max(ours, meaning.retreats[ATTACKER]), max(theirs, meaning.retreats[DEFENDER])
    _fall_back(state, enemy, defenders, theirs)
    _fall_back(state, mind, attackers, ours)
    for i in range(0 if ours else battle.count):
        if state.field.stacks[battle.hexes[i]].side != enemy.side:
            advance(state, mind, len(attackers), battle.hexes[i])


@rule
def _fall_back(state: State, mind: Mind, members: Array, hexes: int) -> None:
    for u in members[: len(members) if hexes else 0]:
        if is_on_map(state.field.units[u]):
            retreat(state, mind, u, hexes)


@rule
def _factors(unit: Record, role: int, lost: int) -> int:
    """Printed, after so many steps."""
    return 0 if lost >= unit.steps else int(unit.attacks[lost] if role == ATTACKER else unit.defenses[lost])


@rule
def _lose(state: State, mind: Mind, members: Array, role: int, loss: int, counted: int) -> int:
    """The owner picks each step or unit, until the loss is met. Gives the printed factors that are gone."""
    units, gone, whole = state.field.units, 0, loss == ALL or counted == Choice.UNITS
    while loss > 0:
        best, chosen, factors = math.inf, NONE, 0
        for u in members:
            unit = units[u]
            if is_on_map(unit):
                drop = _factors(unit, role, unit.lost) - (0 if whole else _factors(unit, role, unit.lost + 1))
                cost = unit.value * (1.0 if whole or unit.lost + 1 == unit.steps else 0.6 / (unit.steps - unit.lost))
                cost /= max(min(drop, loss), 0.01) if counted == Choice.FACTORS else 1.0
                cost = uniform(mind.rng) if mind.plan.random else cost
                if cost < best:
                    best, chosen, factors = cost, u, drop
        if chosen == NONE:
            break
        lose_steps(state, chosen, MAX_STEPS if whole else 1, units[chosen].hex)
        gone, loss = gone + factors, loss if loss == ALL else loss - (factors if counted == Choice.FACTORS else 1)
    return gone


@rule
def _put_in_state(state: State, mind: Mind, members: Array, role: int, number: int) -> int:
    """If one is in it already, they all suffer its `again` too. Gives the hexes that this makes them retreat."""
    if number == NONE:
        return 0
    again = state.rules.chart.states[number].again
    if not _mark(state, members, number) or again == NONE:
        return 0
    worse = state.rules.chart.meanings[again]
    _lose(state, mind, members, role, max(worse.loses[ATTACKER], worse.loses[DEFENDER]), state.rules.settings.losses)
    further = worse.state[DEFENDER] if worse.state[DEFENDER] != NONE else worse.state[ATTACKER]
    if further != NONE:
        _mark(state, members, further)
    return int(max(worse.retreats[ATTACKER], worse.retreats[DEFENDER]))


@rule
def _mark(state: State, members: Array, number: int) -> bool:
    """Whether one of them was in the state already."""
    turn, already = state.field.clock.turn, False
    for u in members:
        unit = state.field.units[u]
        if is_on_map(unit):
            already |= unit.states[number] >= turn
            unit.states[number] = turn + state.rules.chart.states[number].turns
            note(state.log, Event.DECLARE, unit.side, u, unit.hex, _FIRST_STATE + number, 0)
    return already
