"""Hexsides that can be demolished and repaired."""

from wargame_stats.board.stacks import in_enemy_zone
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.state import NONE, Bridge, Mark, State, Stream, roll_face
from wargame_stats.jit.rules import Record, overwrite, rule


@rule
def _lies_at(bridge: Record, here: int) -> bool:
    return bool(here == bridge.hexes[0] or here == bridge.hexes[1])


@rule
def is_by_untried_bridge(state: State, side: int, here: int) -> bool:
    """Whether a unit of a side would have to stop in a hex, while the enemy decides."""
    found = False
    for number in range(len(state.bridges) if has_bit(state.position.ground[here].bridges, 1 - side) else 0):
        bridge = state.rules.bridges[number]
        found |= state.bridges[number] == Bridge.UNTRIED.value and bridge.side != side and _lies_at(bridge, here)
    return found


@rule
def enter_hex(state: State, side: int, here: int) -> None:
    """Take control of it, and reach any bridge of the enemy's there."""
    take_control(state.position.stacks, state.log, side, here)
    for number in range(len(state.bridges) if state.position.ground[here].bridges else 0):
        bridge = state.rules.bridges[number]
        if state.bridges[number] == Bridge.UNTRIED.value and bridge.side != side and _lies_at(bridge, here):
            state.bridges[number] = Bridge.REACHED.value


@rule
def next_to_try(state: State) -> int:
    """The first bridge that has been reached and not yet decided, or `NONE`."""
    for number in range(len(state.bridges)):
        if state.bridges[number] == Bridge.REACHED.value:
            return number
    return NONE


@rule
def lay_bridge(state: State, number: int, fate: int) -> None:
    """Give it a fate, and the ways across it to match. The zones of units beside it are the caller's to mend."""
    bridge, ways, forms = state.rules.bridges[number], state.rules.ways, state.rules.bridge_forms
    state.bridges[number], state.scratch.laid_out, form = fate, NONE, int(fate == Bridge.DESTROYED.value)
    for end in range(2):
        here, way, at = bridge.hexes[end], bridge.ways[end], 2 * number + form
        ways.passable[here, way], ways.touching[here, way] = forms.passable[at, end], forms.touching[at, end]
        overwrite(ways.hexsides[here, way], forms.hexsides[at, end])
        for row in range(len(ways.costs)):
            ways.costs[row, here, way] = forms.costs[row, at, end]


@rule
def _cast_across(state: State, bridge: Record, sign: int) -> None:
    for end in range(2):
        there = state.rules.ways.touching[bridge.hexes[end], bridge.ways[end]]
        for unit in state.position.units:
            if there != NONE and unit.hex == bridge.hexes[end] and unit.exerts_zone:
                state.position.stacks[there].zones[unit.side] += sign


@rule
def change_bridge(state: State, number: int, fate: int) -> None:
    """As `lay_bridge`, with the zones."""
    _cast_across(state, state.rules.bridges[number], -1)
    lay_bridge(state, number, fate)
    _cast_across(state, state.rules.bridges[number], 1)


@rule
def demolish(state: State, number: int) -> None:
    """Roll for a bridge. In a copy that is only imagined, it falls."""
    bridge, falls = state.rules.bridges[number], True
    if not state.decision.imagined:
        faces = state.rules.event_faces[bridge.faces]
        face = faces[roll_face(state.streams[Stream.LOTS.value], faces)]
        falls, what = face.outcome == 1, len(state.rules.outcomes) + 1 + face.outcome
        note(state.log, Event.ROLL, bridge.side, NA, bridge.hexes[0], what, 0).roll = face.roll
    change_bridge(state, number, Bridge.DESTROYED.value if falls else Bridge.STANDS.value)


@rule
def repair_bridges(state: State) -> None:
    """As a turn ends."""
    position = state.position
    for number in range(len(state.bridges)):
        bridge, is_mended = state.rules.bridges[number], False
        for u in range(len(position.units) * (state.bridges[number] == Bridge.DESTROYED.value)):
            unit = position.units[u]
            if state.rules.chosen[bridge.repaired_by, u] and is_on_map(unit) and _lies_at(bridge, unit.hex):
                is_mended |= not in_enemy_zone(position.stacks[unit.hex], unit.side + 0)
        if is_mended:
            note(state.log, Event.DECLARE, NA, NA, bridge.hexes[0], Mark.REPAIRED.value, 0)
            change_bridge(state, number, Bridge.STANDS.value)
