"""Replacements, which restore a step to a unit or rebuild one."""

from wargame_stats.board.stacks import in_enemy_zone
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.rules.pieces import has_place, revive, set_down, set_steps
from wargame_stats.games.classic.rules.state import Declare, State, is_triggered, require
from wargame_stats.games.classic.rules.supply import is_supplied_at, trace_lines
from wargame_stats.games.classic.rules.tables import MAX_POOLS
from wargame_stats.games.classic.rules.tallies import spend_points
from wargame_stats.jit.rules import Record, rule

_OWN = MAX_POOLS


@rule
def _cost(pool: Record, unit: Record) -> int:
    restored = unit.attacks[unit.lost - 1] - (unit.attacks[unit.lost] if unit.lost < unit.steps else 0)
    return int(max(restored, 1)) if pool.by_factor else 1


@rule
def _payer(state: State, u: int) -> int:
    """A pool, the side's own replacements, or `NONE`."""
    unit = state.position.units[u]
    for number in range(len(state.rules.pools)):
        pool = state.rules.pools[number]
        serves = pool.rebuilds != NONE and pool.side == unit.side and state.rules.chosen[pool.rebuilds, u]
        if serves and state.books.pools[number] >= _cost(pool, unit) and is_triggered(state, pool.trigger):
            return number
    return _OWN if state.game.replacements else NONE


@rule
def _is_due_a_step(state: State, u: int) -> bool:
    unit, settings = state.position.units[u], state.rules.settings
    if (
        unit.side != state.decision.phasing
        or not unit.lost
        or not unit.is_active
        or (settings.once and unit.was_replaced)
    ):
        return False
    if is_on_map(unit):
        in_zone = in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0)
        is_fit = unit.supplied and (settings.replace_in_zone or not in_zone)
    else:
        is_fit = unit.status == Status.ELIMINATED and unit.arrives <= state.position.clock.turn
    return bool(is_fit and _payer(state, u) != NONE)


@rule
def _may_appear(state: State, unit: Record, here: int) -> bool:
    """Once its line has been traced."""
    ground, side = state.position.ground[here], unit.side + 0
    is_held = has_bit(ground.rebuilds, side) and state.position.stacks[here].control == side
    is_held = is_held and (unit.line == NONE or is_supplied_at(state, side, here))
    return bool(
        (is_held or ground.entries & state.rules.sides[side].rebuild_entry != 0) and has_place(state, unit, here)
    )


@rule
def offer_replacements(state: State, u: int) -> None:
    """One option for a unit; or one for each hex in which it could be placed."""
    unit, position = state.position.units[u], state.position
    if not _is_due_a_step(state, u):
        return
    if is_on_map(unit):
        add_option(state.options, Kind.REPLACE.value, u, NONE + 0)
    elif state.rules.settings.placed:
        trace_lines(state, max(unit.line, unit.side) + 0)
        for here in range(len(position.ground)):
            if _may_appear(state, unit, here):
                add_option(state.options, Kind.REPLACE.value, u, here)
    else:
        for here in position.gates:
            ground = position.ground[here]
            if ground.entries & state.rules.sides[unit.side].rebuild_entry and ground.areas & unit.areas:
                add_option(state.options, Kind.REPLACE.value, u, NONE + 0)
                return


@rule
def has_replacements(state: State) -> bool:
    """Whether any could be taken."""
    state.options.head.count = 0
    for u in range(len(state.position.units) if state.game.replacements or len(state.rules.pools) else 0):
        offer_replacements(state, u)
        if state.options.head.count:
            return True
    return False


@rule
def replace_step(state: State, u: int, here: int) -> None:
    """Take one replacement."""
    unit, is_offered = state.position.units[u], False
    state.options.head.count = 0
    offer_replacements(state, u)
    for option in state.options.listed[: state.options.head.count]:
        is_offered |= option.hex == here
    require(is_offered)
    payer, unit.was_replaced = _payer(state, u), True
    if payer == _OWN:
        state.game.replacements -= 1
    else:
        spend_points(state, payer, _cost(state.rules.pools[payer], unit))
    if is_on_map(unit):
        set_steps(state, u, unit.lost - 1, unit.hex)
        return
    revive(state, u, Declare.REBUILT.value)
    if here != NONE:
        note(state.log, Event.PLACE, unit.side, u, here, NA, 0)
        set_down(state, u, here)
        state.scratch.laid_out = NONE
