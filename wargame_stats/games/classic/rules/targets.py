"""Which hexes and battles are open to a unit, once its targets have been noted."""

from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import has_bit
from wargame_stats.games.classic.rules.odds import muster, way_to
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Record, rule


@rule
def has_target(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may attack a hex."""
    way = way_to(state.position, unit.hex, here) if unit.targets else NONE
    return way != NONE and has_bit(unit.targets, way)


@rule
def may_join(state: State, unit: Record, battle: Record) -> bool:
    """Whether it may attack every hex of a battle."""
    for i in range(battle.count):
        if not has_target(state, unit, battle.hexes[i]):
            return False
    return bool(battle.count > 0)


@rule
def may_extend(state: State, number: int, here: int) -> bool:
    """Whether every attacker of a battle may attack a further hex."""
    for u in muster(state, state.decision.phasing, number, state.mustered[0]):
        if not has_target(state, state.position.units[u], here):
            return False
    return True
