"""One combat, by the six steps of 8.0."""

from wargame_stats.board.stacks import NOBODY
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.central_front.mechanics.combat import (
    MAX_RESULT,
    Result,
    column_of,
    defenders_gain,
    gives_way,
    longest_retreat,
    read_chart,
    settled,
    shortest_retreat,
)
from wargame_stats.games.central_front.mechanics.rolls import MOST_EW, jams
from wargame_stats.games.central_front.rules.choices import choose_ew, choose_retreat, choose_support
from wargame_stats.games.central_front.rules.forces_in_combat import attack_cost, has_line_unit
from wargame_stats.games.central_front.rules.party import (
    declare_done,
    drop_the_fallen,
    pay_for_acting,
    spend,
    start_acting,
)
from wargame_stats.games.central_front.rules.pieces import room_for_friction, set_zone, wear
from wargame_stats.games.central_front.rules.retreats import advance, find_retreat, retreat
from wargame_stats.games.central_front.rules.state import PACT, Roll, State, Stream, die
from wargame_stats.games.central_front.rules.support import chemical_shift, commit, is_releasing, wear_support
from wargame_stats.games.central_front.terms import DESTROYED, SPENT, Arm
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Mind


@rule
def fight(state: State, mind: Mind, enemy: Mind) -> None:
    """Resolve `State.attack`."""
    field, attack, own = state.field, state.attack, state.party.count
    _declare(state, mind.side)
    attack.attack += commit(state, mind.side)
    attack.shift += attack.smoke + attack.chemicals[mind.side] * chemical_shift(state, mind.side)
    if _jam(state, mind, enemy):
        attack.taken[enemy.side], attack.chemicals[enemy.side] = 0, False
    else:
        choose_support(state, enemy)
        attack.defense += commit(state, enemy.side)
        attack.shift -= attack.chemicals[enemy.side] * chemical_shift(state, enemy.side)
    column = column_of(state.rules.chart, ratio_step(attack.attack, attack.defense), attack.row, attack.shift)
    rolled = die(state, Stream.COMBAT)
    result = read_chart(state.rules.chart, column, attack.kind, rolled)
    event = note(
        state.log, Event.COMBAT, mind.side, NA, attack.target, result.attacker * (MAX_RESULT + 1) + result.defender, 0
    )
    event.attack, event.defense, event.drm, event.roll = attack.attack, attack.defense, attack.shift, rolled
    _apply(state, mind, enemy, result)
    for i in range(own, attack.count):
        declare_done(state, field.force[i])
    for i in range(own, attack.count):
        pay_for_acting(state, field.force[i])


@rule
def _declare(state: State, side: int) -> None:
    field, attack = state.field, state.attack
    spend(state, attack_cost(attack.kind, state.party.flipped))
    for i in range(state.party.count, attack.count):
        start_acting(state, field.force[i])
    note(state.log, Event.DECLARE, side, NA, attack.target, attack.kind, int(attack.overrun))
    for i in range(attack.count):
        note(state.log, Event.ATTACKER, side, field.force[i], attack.target, NA, 0)
    state.game.attacks += side == PACT


@rule
def _jam(state: State, mind: Mind, enemy: Mind) -> bool:
    """19.2. The points are those of the first attacker whose formation has any."""
    for i in range(state.attack.count):
        formation = state.field.units[state.field.force[i]].formation
        if state.ew[formation]:
            points = choose_ew(state, mind, enemy, min(state.ew[formation], MOST_EW))
            if points == 0:
                return False
            state.ew[formation] -= points
            rolled = die(state, Stream.EW)
            note(state.log, Event.ROLL, mind.side, NA, NA, Roll.EW.value, points).roll = rolled
            return bool(jams(points, rolled))
    return False


@rule
def _apply(state: State, mind: Mind, enemy: Mind, result: Result) -> None:
    field, attack = state.field, state.attack
    hexes, freshest, u = _choose_retreat(state, enemy, result.defender), DESTROYED, field.stacks[attack.target].first
    while u != NOBODY:
        freshest, u = min(freshest, DESTROYED - room_for_friction(field.units[u])), field.units[u].next
    outcome = settled(result, freshest, hexes, attack.overrun)
    _wear_defenders(state, defenders_gain(result.defender, hexes, attack.overrun), hexes > 0)
    wear_support(state, enemy.side, defenders_gain(result.defender, 0, attack.overrun))  # no retreat spares it (10.5)
    if hexes:
        retreat(state, enemy.side, hexes)
    for i in range(attack.count):
        wear(state, field.force[i], outcome.attacker)
    wear_support(state, mind.side, outcome.attacker)
    drop_the_fallen(state)
    if outcome.overrun:
        for u in range(len(field.units)):
            if field.units[u].hex == attack.target and is_on_map(field.units[u]):
                set_zone(state, u, False)
    elif attack.overrun:
        state.party.stopped = True  # 8.76
    elif outcome.advance:
        state.path[0] = attack.target
        advance(state, mind, max(hexes, 1))


@rule
def _choose_retreat(state: State, mind: Mind, result: int) -> int:
    field, attack = state.field, state.attack
    worst, soft, u = 0, False, field.stacks[attack.target].first
    while u != NOBODY:
        unit = field.units[u]
        if not unit.static:
            worst, soft = max(worst, unit.friction + _owed_in_retreat(state, u)), soft or unit.soft
        u = unit.next
    if attack.overrun or not gives_way(result):
        return 0
    most = longest_retreat(result, worst, soft, False, find_retreat(state, mind, result - 1))
    return choose_retreat(state, mind, result, shortest_retreat(result, worst), most) if most else 0


@rule
def _owed_in_retreat(state: State, u: int) -> int:
    """Guns that leave a static unit behind must outlive their points for firing, or nobody would retreat (8.82)."""
    unit = state.field.units[u]
    if has_line_unit(state, unit.hex, False) or not has_line_unit(state, unit.hex, True):
        return 0
    releases = is_releasing(state, unit.side + 0) and state.attack.releaser[unit.side] == u
    return int(unit.friction < SPENT) + int(releases)


@rule
def _wear_defenders(state: State, gained: int, retreats: bool) -> None:
    """Guns that stand with line units fire, and gain a point for it (9.12)."""
    field, here = state.field, state.attack.target
    covered, u = has_line_unit(state, here, True), field.stacks[here].first
    while u != NOBODY:
        unit = field.units[u]
        below = unit.next
        if not (unit.static and retreats):
            wear(state, u, gained + (covered and unit.arm != Arm.LINE and unit.friction < SPENT))
        u = below
