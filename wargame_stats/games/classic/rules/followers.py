"""Leaders, stores and other units that do not fight."""

from wargame_stats.board.grid import SIDES, hexes_apart
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, is_on_map
from wargame_stats.games.classic.rules.pieces import has_place, lose_steps, remove, revive, set_down
from wargame_stats.games.classic.rules.state import Mark, State, require
from wargame_stats.games.classic.rules.tables import MAX_STEPS
from wargame_stats.jit.rules import Record, rule


@rule
def is_within(state: State, here: int, there: int, hexes: int) -> bool:
    """Whether two hexes are no further apart than that."""
    return bool(hexes_apart(state.position.ground[here], state.position.ground[there]) <= hexes)


@rule
def is_commanded(state: State, unit: Record) -> bool:
    """As the units now stand."""
    for leader in state.position.units:
        leads = leader.command >= 0 and leader.side == unit.side and leader.formation in (0, unit.formation + 0)
        if (
            leads
            and is_on_map(leader)
            and is_on_map(unit)
            and is_within(state, leader.hex, unit.hex, leader.command + 0)
        ):
            return True
    return not is_on_map(unit)


@rule
def judge_command(state: State) -> None:
    """Of every unit."""
    for u in range(len(state.position.units) * state.rules.settings.has_leaders):
        unit = state.position.units[u]
        if unit.commanded != is_commanded(state, unit):
            unit.commanded = not unit.commanded
            what = Mark.IN_COMMAND.value if unit.commanded else Mark.OUT_OF_COMMAND.value
            if is_on_map(unit):
                note(state.log, Event.DECLARE, unit.side, u, unit.hex, what, 0)


@rule
def _is_exposed(state: State, side: int, here: int) -> bool:
    position, is_beside = state.position, False
    for way in range(SIDES if position.stacks[here].defense == 0 else 0):
        there = position.neighbours[here, way]
        if state.rules.ways.hexsides[here, way].is_open:
            is_beside |= holds_enemy(position.stacks[there], side) and position.stacks[there].defense > 0
    return is_beside


@rule
def catch_the_helpless(state: State, side: int) -> None:
    """Those of a side that do not fight, and stand alone beside the enemy."""
    units = state.position.units
    for u in range(len(units) * state.rules.settings.has_helpless):
        is_helpless = units[u].side == side and units[u].defense == 0 and is_on_map(units[u])
        if is_helpless and _is_exposed(state, side, units[u].hex + 0):
            here, taken = units[u].hex, 0
            for other in range(u, len(units)):
                if units[other].hex == here:
                    taken += units[other].is_store and not units[other].is_spent
                    lose_steps(state, other, MAX_STEPS + 0, here)
            for other in range(len(units) * state.rules.settings.captured):
                spare = units[other]
                if taken and spare.side != side and spare.is_store and spare.status == Status.ELIMINATED:
                    taken -= _capture(state, other, here)


@rule
def _capture(state: State, u: int, here: int) -> bool:
    unit = state.position.units[u]
    if not has_place(state, unit, here) or _is_exposed(state, unit.side + 0, here + 0):
        return False
    revive(state, u, Mark.CAPTURED.value)
    note(state.log, Event.PLACE, unit.side, u, here, NA, 0)
    set_down(state, u, here)
    unit.done = True
    return True


@rule
def may_spend(state: State, unit: Record) -> bool:
    """Whether it is a store that the phasing side has yet to spend."""
    return bool(unit.is_store and unit.side == state.decision.phasing and is_on_map(unit) and not unit.is_spent)


@rule
def feeds(state: State, store: Record, unit: Record) -> bool:
    """Whether a store is near enough to a unit."""
    return (
        is_on_map(store) and is_on_map(unit) and is_within(state, store.hex, unit.hex, state.rules.settings.store_range)
    )


@rule
def judge_feeding(state: State) -> None:
    """Of the phasing side's units."""
    side, units = state.decision.phasing, state.position.units
    for unit in units[: len(units) * state.rules.sides[side].has_stores]:
        unit.fed = unit.side != side
    for store in units[: len(units) * state.rules.sides[side].has_stores]:
        for unit in units[: len(units) * (store.is_spent and store.side == side)]:
            unit.fed |= feeds(state, store, unit)


@rule
def spend(state: State, u: int) -> None:
    """A store."""
    unit = state.position.units[u]
    require(may_spend(state, unit))
    unit.is_spent = True
    note(state.log, Event.DECLARE, unit.side, u, unit.hex, Mark.SPENT.value, 0)
    judge_feeding(state)


@rule
def use_up_stores(state: State) -> None:
    """As a combat phase ends. They score nothing for the enemy."""
    for u in range(len(state.position.units) * state.rules.sides[state.decision.phasing].has_stores):
        unit = state.position.units[u]
        if unit.is_spent and unit.side == state.decision.phasing:
            remove(state, u, unit.hex)
