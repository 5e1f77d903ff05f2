"""The combat phase: the order of attacks, advances, momentum and probing attacks (11.3, 11.5, 11.10 to 11.12)."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import NOBODY, holds_enemy, in_enemy_zone
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import is_on_map, may_stand, stands_for_stack
from wargame_stats.games.seven_days.mechanics.modifiers import Support, modifiers_for
from wargame_stats.games.seven_days.rules.fight import fight, situation_of
from wargame_stats.games.seven_days.rules.pieces import set_down
from wargame_stats.games.seven_days.rules.state import Advance, State
from wargame_stats.games.seven_days.terms import Side
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.attacks import force_rating, rate_target, spare_units
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.moves import step_worth

NO_ATTACK = -math.inf
PROBE_BAR = 0.05
"""The least that a probe must gain."""


@rule
def show_modifiers(state: State, mind: Mind) -> None:
    """Tell the player what markers and the turn add to an attack on each enemy stack."""
    field = state.field
    for unit in field.units:
        if unit.side != mind.side and is_on_map(unit):
            modifiers = modifiers_for(situation_of(state, mind.side, unit.hex, 0), Support(0, 0), Support(0, 0))
            mind.outlook[unit.hex].bonus = sum(modifiers) - modifiers.terrain


@rule
def combat_phase(state: State, attacker: Mind, defender: Mind) -> None:
    field = state.field
    for unit in field.units:
        unit.done = unit.attacked = False
    for view in attacker.outlook:
        view.prize = NO_ATTACK
    for unit in field.units:
        if unit.side == defender.side and stands_for_stack(unit):
            rate_target(field, attacker, unit.hex)
    while True:
        target, fights = _best_target(field, attacker)
        if target == OFF_MAP:
            break
        count = rate_target(field, attacker, target)
        if count and _best_target(field, attacker)[0] != target:
            continue  # earlier attacks have taken some of its attackers
        if count and not _was_attacked(field, target):
            count = spare_units(field, attacker, target, count)
            if fight(state, attacker, defender, target, count, False, fights) and field.stacks[target].units == 0:
                count = _advance(state, attacker, target, count)
                _follow_up(state, attacker, defender, count, True, fights)
        attacker.outlook[target].prize = NO_ATTACK
    for u in range(len(field.units)):
        if field.units[u].side == attacker.side and _is_free(field.units[u]):
            count = probe(state, attacker, _free_stack(field, u), Advance.PROBE.value)
            _follow_up(state, attacker, defender, count, False, 1)


@rule
def _is_free(unit: Record) -> bool:
    return bool(is_on_map(unit) and unit.attack > 0 and not unit.done)


@rule
def _best_target(field: Field, mind: Mind) -> tuple[int, int]:
    """The stack most worth attacking, and how many could still be attacked."""
    best, chosen, count = NO_ATTACK, OFF_MAP, 0
    for unit in field.units:
        if (unit.side != mind.side) & stands_for_stack(unit):
            prize = mind.outlook[unit.hex].prize
            count += prize > NO_ATTACK
            if prize > best:
                best, chosen = prize, unit.hex
    return chosen, count


@rule
def _was_attacked(field: Field, target: int) -> bool:
    u = field.stacks[target].first
    while u != NOBODY and not field.units[u].attacked:
        u = field.units[u].next
    return bool(u != NOBODY)


@rule
def _advance(state: State, mind: Mind, target: int, count: int) -> int:
    """Advance the keenest of the attackers, and leave them in `Field.force`. The Pact must advance one (11.10)."""
    field, advanced = state.field, 0
    while True:
        best, chosen = -math.inf if advanced == 0 and mind.side == Side.PACT else 0.0, -1
        for i in range(advanced, count):
            unit = field.units[field.force[i]]
            if is_on_map(unit) and _may_step(field, unit, target):
                worth = step_worth(field, mind, unit, target)
                if worth > best:
                    best, chosen = worth, i
        if chosen < 0:
            return advanced
        field.force[advanced], field.force[chosen] = field.force[chosen], field.force[advanced]
        _step(state, mind, field.force[advanced], target, Advance.AFTER_COMBAT.value)
        advanced += 1


@rule
def _may_step(field: Field, unit: Record, there: int) -> bool:
    return may_stand(field.ground[there], field.stacks[there], unit, field.clock.limits[unit.side])


@rule
def _step(state: State, mind: Mind, u: int, there: int, kind: int) -> None:
    note(state.log, Event.ADVANCE, mind.side, u, there, kind, 0)
    set_down(state, u, there)
    state.field.units[u].done = True
    mind.outlook[there].capture_worth = 0.0


@rule
def _follow_up(state: State, attacker: Mind, defender: Mind, count: int, may_probe: bool, fights: int) -> None:
    """One momentum attack by the units that have just advanced, which may be a probe unless that is how they came."""
    if count == 0:
        return
    field, best, target = state.field, NO_ATTACK, OFF_MAP
    leader = field.units[field.force[0]]
    for way in range(SIDES):
        there = field.neighbours[leader.hex, way]
        if (
            there != OFF_MAP
            and holds_enemy(field.stacks[there], leader.side)
            and field.ground[there].areas & leader.areas
        ):
            worth = force_rating(field, attacker, there, count)
            if worth > best:
                best, target = worth, there
    if target != OFF_MAP and fight(state, attacker, defender, target, count, True, fights):
        attacker.outlook[target].prize = NO_ATTACK
        if field.stacks[target].units == 0:
            _advance(state, attacker, target, count)
    elif may_probe:
        probe(state, attacker, count, Advance.MOMENTUM_PROBE.value)


@rule
def _free_stack(field: Field, u: int) -> int:
    """Put a unit into `Field.force`, with those of its stack and team that have yet to attack, and count them."""
    count, other = 1, field.stacks[field.units[u].hex].first
    field.force[0] = u
    while other != NOBODY:
        if other != u and _is_free(field.units[other]) and field.units[other].team == field.units[u].team:
            field.force[count] = other
            count += 1
        other = field.units[other].next
    return count


@rule
def probe(state: State, mind: Mind, count: int, kind: int) -> int:
    """Let a stack that is next to the enemy step into an empty hex in an enemy zone. Counts those that go (11.12)."""
    field = state.field
    leader = field.units[field.force[0]]
    next_to_enemy, best, chosen = False, PROBE_BAR, OFF_MAP
    for way in range(SIDES):
        there = field.neighbours[leader.hex, way]
        next_to_enemy |= there != OFF_MAP and holds_enemy(field.stacks[there], mind.side)
    for way in range(SIDES if next_to_enemy else 0):
        there = field.neighbours[leader.hex, way]
        if there == OFF_MAP or field.stacks[there].units or not in_enemy_zone(field.stacks[there], mind.side):
            continue
        worth = step_worth(field, mind, leader, there) if _may_step(field, leader, there) else 0.0
        if worth > best:
            best, chosen = worth, there
    if chosen == OFF_MAP:
        return 0
    going = 0
    for i in range(count):
        u = field.force[i]
        if i == 0 or step_worth(field, mind, field.units[u], chosen) > 0:
            _step(state, mind, u, chosen, kind)
            field.force[going] = u
            going += 1
    return going
