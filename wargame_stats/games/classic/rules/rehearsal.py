"""Copies of a game in which a player tries things out. They pause after each battle, and never roll a die."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import NOBODY, put
from wargame_stats.engine import decisions
from wargame_stats.engine.decisions import NONE
from wargame_stats.games.classic.rules.bridges import lay_bridge
from wargame_stats.games.classic.rules.combat import begin_battle
from wargame_stats.games.classic.rules.declarations import withdraw
from wargame_stats.games.classic.rules.pieces import members_of, pick_up
from wargame_stats.games.classic.rules.state import State
from wargame_stats.games.classic.rules.targets import guns_among, may_fire_into, may_join
from wargame_stats.jit.rules import Array, Record, overwrite, overwrite_all, provides, rule


@provides(decisions.copy_game, State)
def copy_game(state: State, other: State) -> None:
    """See `engine.decisions`."""
    overwrite_all(state.position.units, other.position.units)
    overwrite_all(state.position.stacks, other.position.stacks)
    overwrite(state.position.clock, other.position.clock)
    overwrite_all(state.battles[: other.game.battles], other.battles[: other.game.battles])
    state.scratch.laid_out = NONE
    if not state.rules.settings.is_plain:
        overwrite(state.books, other.books)
    for number in range(len(state.bridges)):
        if state.bridges[number] != other.bridges[number]:
            lay_bridge(state, number, other.bridges[number])
    _copy_decision(state, other)


@rule
def _copy_decision(state: State, other: State) -> None:
    overwrite(state.game, other.game)
    overwrite(state.decision, other.decision)
    for role in range(3):
        overwrite_all(members_of(state, role), members_of(other, role))
    overwrite_all(state.trail[: other.game.trail], other.trail[: other.game.trail])
    state.decision.pauses, state.decision.imagined, state.log.head.count = True, True, 0


@rule
def _draft(state: State, hexes: Array) -> Record:
    battle = state.battles[state.game.battles]
    for i in range(len(hexes)):
        battle.hexes[i] = hexes[i]
    battle.count = len(hexes)
    return battle


@provides(decisions.may_fight, State)
def may_fight(state: State, attackers: Array, hexes: Array) -> bool:
    """See `engine.decisions`."""
    battle, in_contact, is_able, far = _draft(state, hexes), False, True, 0
    for u in attackers:
        unit = state.position.units[u]
        touches = may_join(state, unit, battle)
        in_contact, far = in_contact or touches, far + (not touches)
        is_able &= touches or may_fire_into(state, unit, battle)
    has_room = far == 0 or guns_among(state, attackers) <= state.rules.settings.most_guns
    return is_able and has_room and (in_contact or len(hexes) == 1)


@rule
def stage_battle(state: State, attackers: Array, hexes: Array) -> None:
    """Declare one, and take it in hand."""
    _draft(state, hexes)
    for u in attackers:
        state.position.units[u].battle = state.game.battles
    state.game.battles += 1
    begin_battle(state, state.game.battles - 1)


@provides(decisions.rewind, State)
def rewind(state: State, other: State) -> None:
    """Under the plain rules a battle changes only its own units, and the hexes that they enter."""
    if not state.rules.settings.is_plain:
        copy_game(state, other)
        return
    position, was = state.position, other.position
    for role in range(2):
        for u in members_of(state, role):
            unit = position.units[u]
            if unit.hex != was.units[u].hex or unit.lost != was.units[u].lost:
                pick_up(state, u)
    for role in range(2):
        for u in members_of(state, role):
            unit = position.units[u]
            is_lifted, below = unit.hex == OFF_MAP, unit.next
            overwrite(unit, was.units[u])
            unit.next = below
            if is_lifted and unit.hex != OFF_MAP:
                put(state.rules.ways.touching, position.stacks, position.units, u, unit.hex)
    for role in range(2):
        for u in members_of(state, role):
            _restack(state, other, position.units[u].hex)
    for event in state.log.events[: state.log.head.count]:
        if event.hex != OFF_MAP:
            position.stacks[event.hex].control = was.stacks[event.hex].control
    battle = state.battles[state.game.battle]
    for i in range(battle.count if state.game.battle != NONE else 0):
        position.stacks[battle.hexes[i]].battle = was.stacks[battle.hexes[i]].battle
    _copy_decision(state, other)


@rule
def _restack(state: State, other: State, here: int) -> None:
    """Put a hex's units back in their order, on which that of the options depends."""
    if here != OFF_MAP:
        u = state.position.stacks[here].first = other.position.stacks[here].first
        while u != NOBODY:
            state.position.units[u].next = other.position.units[u].next
            u = other.position.units[u].next


@provides(decisions.next_battle, State)
def next_battle(state: State) -> int:
    """See `engine.decisions`."""
    return int(state.game.battles)


@provides(decisions.withdraw_attacks, State)
def withdraw_attacks(state: State) -> None:
    """See `engine.decisions`."""
    withdraw(state, 0)
