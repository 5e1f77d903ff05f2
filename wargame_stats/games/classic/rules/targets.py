"""Which hexes and battles are open to a unit, once its targets have been noted."""

from wargame_stats.board.grid import hexes_apart
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.games.classic.rules.odds import barrage_of, bombards, has_strength, has_target, muster, touches_all
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Array, Record, rule


@rule
def is_open_to_attack(state: State, side: int, here: int) -> bool:
    """Whether a hex holds an enemy that fights, and none that has been attacked in this phase."""
    stack = state.position.stacks[here]
    is_open, u = holds_enemy(stack, side) and stack.defense > 0, stack.first if state.game.fought else NOBODY
    while u != NOBODY:
        is_open, u = is_open and not state.position.units[u].was_attacked, state.position.units[u].next
    return is_open


@rule
def is_in_sight(state: State, gun: Record, here: int) -> bool:
    """And in range."""
    own, other, far = state.position.ground[gun.hex], state.position.ground[here], state.rules.settings.sight
    if hexes_apart(own, other) > gun.range:
        return False
    return far == 0 or bool(state.rules.sight[gun.hex, other.row - own.row + far, other.axial - own.axial + far])


@rule
def may_bombard(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may attack a hex from a distance."""
    if not (unit.may_bombard and is_in_sight(state, unit, here)) or has_target(state, unit, here):
        return False
    return is_open_to_attack(state, unit.side + 0, here) and has_strength(state, unit, barrage_of(unit), here, 0)


@rule
def guns_among(state: State, units: Array) -> int:
    """How many."""
    count = 0
    for u in units:
        count += state.position.units[u].range > 0
    return count


@rule
def may_fire_into(state: State, unit: Record, battle: Record) -> bool:
    """Whether a gun may bombard in a battle, if that has room for another."""
    in_sight = False
    for i in range(battle.count if battle.count == 1 or state.rules.settings.several_hexes else 0):
        in_sight |= may_bombard(state, unit, battle.hexes[i])
    return in_sight


@rule
def may_join(state: State, unit: Record, battle: Record) -> bool:
    """Whether it may attack every hex of a battle in contact."""
    return bool(battle.count > 0 and touches_all(state, unit, battle))


@rule
def may_extend(state: State, number: int, here: int) -> bool:
    """Whether a battle has attackers in contact, all of which may attack a further hex, and no gun forbids that."""
    battle, in_contact = state.battles[number], False
    for u in muster(state, state.decision.phasing, number, state.mustered[0]):
        unit = state.position.units[u]
        is_far = bombards(state, unit, battle)
        if not (state.rules.settings.several_hexes if is_far else has_target(state, unit, here)):
            return False
        in_contact |= not is_far
    return in_contact
