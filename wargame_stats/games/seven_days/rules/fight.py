"""One attack on the map, from the support committed to the losses and the retreat (11.4 to 11.9)."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import NOBODY, has_room, holds_enemy, in_enemy_zone
from wargame_stats.chance.streams import roll
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.seven_days.mechanics.combat import resolve, unit_strength, units_lost
from wargame_stats.games.seven_days.mechanics.modifiers import Situation, Support, modifiers_for, most_support
from wargame_stats.games.seven_days.mechanics.retreat import CLOSED, converted, retreat_rank
from wargame_stats.games.seven_days.rules.pieces import eliminate, jamming, set_down
from wargame_stats.games.seven_days.rules.state import CITY, State, Stream, dice, enemy_has_air
from wargame_stats.games.seven_days.rules.support import Callers, commit, joined_by, on_call
from wargame_stats.games.seven_days.terms import Nationality, Result, Side, is_night
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.attacks import Stakes, casualty_rank, choose_support, crosses_river, wants_attack
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.moves import step_worth


@rule
def situation_of(state: State, side: int, target: int, count: int) -> Situation:
    """What modifies an attack by the first `count` of `Field.force`, which stand hex by hex."""
    field, stack = state.field, state.field.stacks[target]
    hexes, armor, jammed, last, soviet, refugees = 0, 0, 0, OFF_MAP, False, stack.refugees
    for i in range(count):
        unit = field.units[field.force[i]]
        if unit.hex != last:
            hexes, jammed, last = hexes + 1, jammed + unit.jammed, unit.hex
            refugees |= field.stacks[unit.hex].refugees
        armor = max(armor, unit.armor)
        soviet |= unit.nationality == Nationality.SOVIET
    enemy_air = stack.air * enemy_has_air(state, side)
    return Situation(
        attacker=side,
        soviet=soviet,
        terrain_drm=field.ground[target].drm,
        hexes=max(hexes, 1),
        armor=armor,
        defending_armor=stack.armor,
        air=stack.air - enemy_air,
        defending_air=enemy_air,
        ew=jamming(field, target),
        defending_ew=jammed,
        refugees=refugees,
        night=is_night(field.clock.turn),
        first_turn=field.clock.turn == 1,
    )


@rule
def attacking_force(field: Field, side: int, target: int, count: int) -> tuple[int, float, float, Callers]:
    """Its strength, its least and total value, and the support that it may call on."""
    attack, least, value, callers = 0, math.inf, 0.0, Callers(0, 0)
    team = field.units[field.force[0]].team
    for i in range(count):
        unit = field.units[field.force[i]]
        if unit.side != side or unit.team != team or not unit.attack or not unit.areas & field.ground[target].areas:
            raise AssertionError("a player proposed a unit that may not join this attack")
        attack += unit_strength(unit.attack, crosses_river(field.neighbours, field.ground, unit.hex, target))
        least, value, callers = min(least, unit.value), value + unit.value, joined_by(callers, unit)
    return attack, least, value, callers


@rule
def _defending_force(field: Field, target: int) -> Callers:
    callers, u = Callers(0, 0), field.stacks[target].first
    while u != NOBODY:
        callers, u = joined_by(callers, field.units[u]), field.units[u].next
    return callers


@rule
def _retreat_hex(field: Field, defender: Mind, target: int) -> int:
    """Where the defenders would go together, or `OFF_MAP` if they cannot (11.9)."""
    stack, areas, mobile, u = field.stacks[target], -1, NOBODY, field.stacks[target].first
    while u != NOBODY:
        if field.units[u].allowance:
            mobile = u
            areas = field.units[u].areas + 0 if areas < 0 else max(areas, field.units[u].areas)
        u = field.units[u].next
    best, chosen = (CLOSED + 0, 0.0), OFF_MAP
    for way in range(SIDES):
        there = field.neighbours[target, way]
        if mobile == NOBODY or there == OFF_MAP:
            continue
        beyond = field.stacks[there]
        enterable = field.ground[there].areas & areas != 0 and not holds_enemy(beyond, defender.side)
        room = has_room(beyond, stack.formations, stack.stacking + 0, field.clock.limits[defender.side])
        rank = retreat_rank(enterable, room, in_enemy_zone(beyond, defender.side))
        if rank != CLOSED:
            liking = step_worth(field, defender, field.units[mobile], there) - 0.1 * beyond.zones[1 - defender.side]
            if (rank, liking) > best:
                best, chosen = (rank, liking), there
    return chosen


@rule
def _least(one: Support, other: Support) -> Support:
    return Support(min(one.artillery, other.artillery), min(one.helicopters, other.helicopters))


@rule
def fight(state: State, attacker: Mind, defender: Mind, target: int, count: int, momentum: bool, fights: int) -> bool:
    """Offer the attacker this attack, and play it out if it is wanted. `fights` is how many more may follow."""
    field, side = state.field, attacker.side
    stack, in_city = field.stacks[target], field.ground[target].terrain_type == CITY
    situation = situation_of(state, side, target, count)
    attack, least, value, attackers = attacking_force(field, side, target, count)
    defenders, refuge = _defending_force(field, target), _retreat_hex(field, defender, target)
    bare = sum(modifiers_for(situation, Support(0, 0), Support(0, 0)))
    stakes = Stakes(side, target, attack, bare, refuge == OFF_MAP, least, value)

    own, other = on_call(state, attackers), on_call(state, defenders)
    pact_attacks_city = side == Side.PACT and in_city
    own_most = _least(own, most_support(state.game.prepared[side], pact_attacks_city, situation.defending_air))
    other_most = _least(other, most_support(state.game.prepared[1 - side], False, situation.air))
    if not wants_attack(field, attacker, stakes, sum(own_most), sum(other_most)):
        return False
    # Each side chooses without seeing the other's choice (11.4).
    for_attack = choose_support(field, attacker, stakes, sum(own_most), sum(other_most), fights / (sum(own) + 1))
    for_defense = choose_support(field, defender, stakes, sum(other_most), sum(own_most), fights / (sum(other) + 1))
    for i in range(count):
        field.units[field.force[i]].done = True
        note(state.log, Event.ATTACKER, side, field.force[i], target, NA, 0)
    attacking = commit(state, attackers, own_most, for_attack)
    drm = sum(modifiers_for(situation, attacking, commit(state, defenders, other_most, for_defense)))

    die = roll(dice(state, Stream.COMBAT), 1, 6)
    result = converted(resolve(state.chart, attack, stack.defense + 0, drm, side, die), in_city, refuge != OFF_MAP)
    event = note(state.log, Event.COMBAT, side, NA, target, result, int(momentum))
    event.attack, event.defense, event.drm, event.roll = attack, stack.defense, drm, die
    lost = units_lost(state.chart, result, count, stack.units + 0, stack.units - stack.stacking)
    for _ in range(lost.attackers):
        _lose_attacker(state, attacker, count)
    _mark_attacked(field, target)
    if result == Result.DR:
        _fall_back(state, target, refuge)
    else:
        for _ in range(lost.defenders):
            _lose_defender(state, defender, target)
    return True


@rule
def _mark_attacked(field: Field, target: int) -> None:
    u = field.stacks[target].first
    while u != NOBODY:
        field.units[u].attacked = True
        u = field.units[u].next


@rule
def _lose_attacker(state: State, mind: Mind, count: int) -> None:
    units, lowest, chosen = state.field.units, math.inf, NOBODY
    for i in range(count):
        u = state.field.force[i]
        rank = casualty_rank(mind, units[u])
        if is_on_map(units[u]) and rank < lowest:
            lowest, chosen = rank, u
    eliminate(state, chosen, units[chosen].hex)


@rule
def _lose_defender(state: State, mind: Mind, target: int) -> None:
    units, lowest, chosen, u = state.field.units, math.inf, NOBODY, state.field.stacks[target].first
    while u != NOBODY:
        rank = casualty_rank(mind, units[u])
        if rank < lowest:
            lowest, chosen = rank, u
        u = units[u].next
    eliminate(state, chosen, target)


@rule
def _fall_back(state: State, target: int, refuge: int) -> None:
    while state.field.stacks[target].units:
        u = state.field.stacks[target].first
        if state.field.units[u].allowance == 0:
            eliminate(state, u, target)
        else:
            note(state.log, Event.RETREAT, state.field.units[u].side, u, refuge, NA, 0)
            set_down(state, u, refuge)
