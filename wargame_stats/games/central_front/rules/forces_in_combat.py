"""Who takes part in a combat, how strong they are, and the shifts that follow (8.1 to 8.4, 8.7, 10, 15.1, 15.2)."""

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.engine.position import MP, has_bit
from wargame_stats.games.central_front.mechanics.combat import Situation, chart_row, shifts_for
from wargame_stats.games.central_front.mechanics.friction import defending_fire
from wargame_stats.games.central_front.rules.costs import ATTACK_COST, follows_doctrine, is_unbridged, is_westward
from wargame_stats.games.central_front.rules.pieces import can_act, in_zone, is_line, is_unready
from wargame_stats.games.central_front.rules.state import NATO, NO_DIVISION, State
from wargame_stats.games.central_front.terms import SPENT, Arm, AttackType
from wargame_stats.jit.rules import Record, rule


@rule
def attack_cost(kind: int, flipped: bool) -> int:
    return int(ATTACK_COST[kind] + MP * flipped)


@rule
def may_attack_from_here(state: State) -> bool:
    """The whole stack must attack (8.32), and within the stacking limit."""
    field, party = state.field, state.party
    if party.hex == OFF_MAP or not is_line(field.units[party.units[0]]):
        return False
    line, u = 0, field.stacks[party.hex].first
    while u != NOBODY:
        line, u = line + is_line(field.units[u]), field.units[u].next
    return bool(line == party.count)


@rule
def draw_up(state: State, way: int, kind: int, overrun: bool, joint: bool) -> bool:
    """Fill `State.attack` and `Field.force` with an attack by the party, before support. False if it is not allowed."""
    field, party, attack, side = state.field, state.party, state.attack, state.game.phasing
    target = field.neighbours[party.hex, way]
    if attack_cost(kind, party.flipped) > party.left or (overrun and not _may_overrun(state, way, target)):
        return False
    attack.target, attack.kind, attack.overrun, attack.joint, attack.count = target, kind, overrun, joint, party.count
    for i in range(party.count):
        field.force[i] = party.units[i]
        if joint and not goes_with(state, field.units[party.units[i]], i):
            return False
    if joint:
        for there in field.neighbours[target]:
            if there != OFF_MAP and there != party.hex and field.stacks[there].side == side:
                _join(state, there)
    attack.attack = 0
    for i in range(attack.count):
        unit = field.units[field.force[i]]
        attack.attack += unit.overrun_attack if overrun else unit.attack
    attack.defense = _defense(state, target, overrun)
    _find_shifts(state)
    return bool(attack.attack > 0 and (not joint or attack.count > party.count))


@rule
def _may_overrun(state: State, way: int, target: int) -> bool:
    """8.7, 8.79, 15.12."""
    field, unit = state.field, state.field.units[state.party.units[0]]
    may_head_there = is_westward(way) or not follows_doctrine(state, unit)
    barred = field.ground[target].city or is_unbridged(state, state.party.hex, way)
    return bool(not barred and not field.units[field.stacks[target].first].overrun and may_head_there)


@rule
def _join(state: State, here: int) -> None:
    """Add a stack to a multi-hex attack, if all of it may come (8.33)."""
    field, attack = state.field, state.attack
    count, u = attack.count, field.stacks[here].first
    while u != NOBODY:
        unit = field.units[u]
        if is_line(unit):
            slow = state.game.initial and field.clock.turn == unit.slow
            affordable = not slow or attack_cost(AttackType.PREPARED.value, unit.flipped) <= 6 * MP
            if unit.done or not (can_act(state, unit) and affordable and goes_with(state, unit, count)):
                return
            field.force[count], count = u, count + 1
        u = unit.next
    attack.count = count


@rule
def goes_with(state: State, unit: Record, count: int) -> bool:
    """Whether it may fight beside the first so many of `Field.force`."""
    akin = True
    for i in range(count):
        akin &= are_akin(unit, state.field.units[state.field.force[i]])
    return akin


@rule
def are_akin(one: Record, other: Record) -> bool:
    """Of one nationality; and for the Pact, of one division or of none (8.33, 10.23, 10.24)."""
    apart = one.division != other.division and one.division != NO_DIVISION and other.division != NO_DIVISION
    return bool(one.nationality == other.nationality and not apart)


@rule
def has_line_unit(state: State, here: int, or_static: bool) -> bool:
    u = state.field.stacks[here].first
    while u != NOBODY:
        unit = state.field.units[u]
        if is_line(unit) or (or_static and unit.static):
            return True
        u = unit.next
    return False


@rule
def _defense(state: State, here: int, overrun: bool) -> int:
    """10.11, 10.13, 10.52, 21.62."""
    total, u, covered = 0, state.field.stacks[here].first, has_line_unit(state, here, True)
    while u != NOBODY:
        unit = state.field.units[u]
        as_overrun = overrun or is_unready(state, unit)
        if unit.arm == Arm.LINE:
            total += unit.overrun_defense if as_overrun else unit.defense
        elif unit.arm == Arm.ARTILLERY:
            exposed, hard = not covered or unit.friction == SPENT, unit.self_propelled and not unit.soft
            total += defending_fire(unit.defense + 0, as_overrun, exposed, hard)
        else:
            total += 1
        u = unit.next
    return total


@rule
def _find_shifts(state: State) -> None:
    field, attack, side = state.field, state.attack, state.game.phasing
    target, ground = attack.target, state.field.ground[attack.target]
    hexes, across, from_east, engineer, surrounded = 0, 0, 0, False, True
    for way in range(SIDES):
        there, attacks = field.neighbours[target, way], False
        in_play = there != OFF_MAP and field.ground[there].areas != 0
        surrounded &= in_play and (holds_enemy(field.stacks[there], 1 - side) or in_zone(state, 1 - side, there))
        for i in range(attack.count):
            if field.units[field.force[i]].hex == there:
                attacks, engineer = True, engineer or field.units[field.force[i]].engineer
        hexes += attacks
        across += attacks and has_bit(ground.rivers, way)
        from_east += attacks and is_westward(opposite(way))
    unready, u = False, field.stacks[target].first
    surprised = side == NATO and state.rules.settings.full_rules and not attack.overrun
    while u != NOBODY:
        unready |= is_unready(state, field.units[u])
        surprised &= not field.units[u].airborne
        u = field.units[u].next
    river, surprise = int(across > 0) + int(across == hexes), from_east * surprised
    attack.row, attack.surprise, attack.shift = chart_row(ground.terrain, engineer), surprise > 0, 0
    situation = Situation(
        ground.terrain,
        ground.town,
        river,
        engineer,
        surrounded,
        hexes,
        attack.overrun,
        state.game.fog,
        0,
        0,
        surprise,
        unready,
    )
    for shift in shifts_for(situation):
        attack.shift += shift
