"""Advances after combat."""

from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.engine.decisions import NONE, Kind, Stage, add_option, wait_for
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.bridges import enter_hex
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import has_place, members_of, set_down
from wargame_stats.games.classic.rules.state import LONGEST_TRAIL, State, require
from wargame_stats.games.classic.rules.tables import Advance
from wargame_stats.jit.rules import Array, Record, rule


@rule
def add_to_trail(state: State, here: int, before: int, role: int) -> int:
    """And give its place there."""
    mark = state.trail[state.game.trail]
    mark.hex, mark.before, mark.role, mark.is_followed = here, before, role, False
    state.game.trail += 1
    return int(state.game.trail - 1)


@rule
def root_at(state: State, here: int) -> int:
    """The place in the trail of a hex in which either side began the battle, or `NONE`."""
    for at in range(state.game.trail):
        if state.trail[at].hex == here and state.trail[at].before == NONE:
            return at
    return NONE


@rule
def mark_trail(state: State) -> None:
    """Begin it with the hexes of the battle in hand, and those of its attackers."""
    battle = state.battles[state.game.battle]
    for i in range(battle.count):
        add_to_trail(state, battle.hexes[i], NONE + 0, DEFENDER + 0)
    for u in members_of(state, ATTACKER + 0)[: 0 if state.rules.settings.is_plain else len(state.position.units)]:
        if root_at(state, state.position.units[u].hex) == NONE:
            add_to_trail(state, state.position.units[u].hex, NONE + 0, ATTACKER + 0)


@rule
def leave_trail(state: State, path: Array) -> None:
    """Of a retreat, if it is the first from its hex. The path runs from its end back to that hex."""
    at = root_at(state, path[-1]) if state.rules.settings.along_retreat else NONE
    if at != NONE and not state.trail[at].is_followed:
        state.trail[at].is_followed = True
        for i in range(min(len(path) - 1, LONGEST_TRAIL)):
            at = add_to_trail(state, path[len(path) - 2 - i], at, state.trail[at].role + 0)


@rule
def _may_follow(state: State, unit: Record, at: int) -> bool:
    """Whether a unit could go along the trail as far as a place in it."""
    position, here = state.position, NONE
    while at != NONE:
        here, at = state.trail[at].hex + 0, state.trail[at].before + 0
        start = unit.hex if at == NONE else state.trail[at].hex + 0
        way = way_to(position, start, here)
        if way == NONE or state.rules.ways.costs[unit.mobility, start, way] == CLOSED:
            return False
        if holds_enemy(position.stacks[here], unit.side + 0):
            return False
    return not state.rules.terrain[position.ground[here].terrain].bars_advance


@rule
def way_of_advance(state: State, unit: Record, here: int) -> int:
    """The first place in the trail by which a unit of the advancing side could get to a hex, or `NONE`."""
    game = state.game
    is_free = is_on_map(unit) and unit.battle == game.battle and unit.move > 0 and unit.hex != here
    if is_free and game.advanced < state.rules.settings.most_advancing and has_place(state, unit, here):
        for at in range(game.trail):
            if state.trail[at].hex == here and state.trail[at].role != game.role and _may_follow(state, unit, at):
                return at
    return NONE


@rule
def offer_advances(state: State) -> bool:
    """List them, and tell whether the side may do without."""
    must, may_end = state.rules.settings.advance == Advance.COMPULSORY and state.game.role == ATTACKER, True
    for at in range(state.game.trail):
        here = state.trail[at].hex + 0
        for u in members_of(state, state.game.role):
            if way_of_advance(state, state.position.units[u], here) == at:
                add_option(state.options, Kind.ADVANCE.value, u, here)
                may_end &= not must or state.trail[at].before != NONE or state.position.stacks[here].units > 0
    return may_end


@rule
def awaits_an_advance(state: State, role: int) -> bool:
    """Whether a side has any to choose. The defenders have none once an attacker has advanced."""
    game, settings = state.game, state.rules.settings
    if settings.advance == Advance.NONE or game.retreats[role] or (role == DEFENDER and not settings.defenders_advance):
        return False
    if role == DEFENDER and game.role != DEFENDER:
        for u in members_of(state, DEFENDER + 0):
            state.position.units[u].battle = NONE if game.advanced else game.battle
    game.role, state.options.head.count = role, 0
    offer_advances(state)
    wait_for(state.decision, Stage.ADVANCE.value, state.decision.phasing ^ role)
    return bool(state.options.head.count > 0)


@rule
def advance(state: State, u: int, here: int) -> None:
    """Into a hex that the enemy has left."""
    unit, is_member, hexes = state.position.units[u], False, 0
    for member in members_of(state, state.game.role):
        is_member |= member == u
    at = way_of_advance(state, unit, here)
    require(is_member and at != NONE)
    while at != NONE:
        state.path[hexes], hexes, at = state.trail[at].hex, hexes + 1, state.trail[at].before + 0
    for i in range(hexes - 1, -1, -1):
        note(state.log, Event.ADVANCE, unit.side, u, state.path[i], 0, 0)
        enter_hex(state, unit.side + 0, state.path[i])
    set_down(state, u, here)
    unit.battle, state.game.advanced = NONE, state.game.advanced + 1
