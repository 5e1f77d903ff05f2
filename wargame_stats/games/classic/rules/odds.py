"""Who is in a battle, and where it is read on the table."""

from typing import NamedTuple

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY, holds_enemy, in_enemy_zone, units_in
from wargame_stats.crt.rungs import climbed
from wargame_stats.engine.position import Position, has_bit
from wargame_stats.games.classic.rules.pieces import multiplied
from wargame_stats.games.classic.rules.state import MAX_EVENTS, NONE, State, outcome_for
from wargame_stats.jit.rules import Array, Record, clamp, rule, view_rule


class Odds(NamedTuple):
    attack: int
    """In parts of a factor, as is the defense."""
    defense: int
    chart: int
    shift: int
    drm: int


@rule
def way_to(position: Position, here: int, there: int) -> int:
    """The side of a hex that faces another, or `NONE`."""
    for way in range(SIDES):
        if position.neighbours[here, way] == there:
            return way
    return NONE


@rule
def may_attack(state: State, unit: Record, target: int) -> bool:
    """A hex that it could move into, were it empty; and only if it has some strength against that hex."""
    way = way_to(state.position, unit.hex, target)
    if way == NONE or state.rules.costs[unit.mobility, unit.hex, way] == CLOSED:
        return False
    ground = state.position.ground[target]
    return bool(attack_of(state, unit, ground.terrain, has_bit(ground.rivers, opposite(way))) > 0)


@rule
def is_surrounded(state: State, here: int) -> bool:
    """Whether no unit in a hex has one beside it that it could step into, free of the enemy and of its zones."""
    position, u = state.position, state.position.stacks[here].first
    while u != NOBODY:
        unit = position.units[u]
        for way in range(SIDES):
            if state.rules.costs[unit.mobility, here, way] != CLOSED:
                stack = position.stacks[position.neighbours[here, way]]
                negated = state.rules.settings.friends_negate and stack.side == unit.side
                if not holds_enemy(stack, unit.side) and (negated or not in_enemy_zone(stack, unit.side + 0)):
                    return False
        u = unit.next
    return True


@rule
def units_around(position: Position, side: int, here: int, into: Array) -> int:
    """List a side's units beside a hex, and count them."""
    count = 0
    for there in position.neighbours[here]:
        if there != OFF_MAP and position.stacks[there].side == side:
            count += units_in(position.stacks, position.units, there, into[count:])
    return count


@view_rule
def muster(state: State, side: int, number: int, into: Array) -> Array:
    """The attackers of a declared battle, at the start of `into`."""
    count = 0
    for u in into[: units_around(state.position, side, state.battles[number].hexes[0], into)]:
        if state.position.units[u].battle == number:
            into[count], count = u, count + 1
    return into[:count]


@view_rule
def muster_defenders(state: State, battle: Record, into: Array) -> Array:
    """Likewise, the units in its hexes."""
    count = 0
    for i in range(battle.count):
        count += units_in(state.position.stacks, state.position.units, battle.hexes[i], into[count:])
    return into[:count]


@rule
def _times(top: int, bottom: int, multiplier: Array, applies: bool) -> tuple[int, int]:
    return (top * multiplier[0], bottom * multiplier[1]) if applies else (top, bottom)


@rule
def attack_of(state: State, unit: Record, terrain: int, across: bool) -> int:
    rules, turn = state.rules, state.position.clock.turn
    multiplier = rules.terrain[terrain].attack[unit.mobility]
    top, bottom = _times(multiplier[0], multiplier[1], rules.settings.river_attack, across)
    top, bottom = _times(top, bottom, rules.settings.supply_attack, not unit.supplied)
    for number in range(len(rules.chart.states)):
        top, bottom = _times(top, bottom, rules.chart.states[number].attack, unit.states[number] >= turn)
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, unit.side + 0)
        if outcome != NONE:
            top, bottom = _times(top, bottom, rules.outcomes[outcome].attack, True)
    return multiplied(state, unit.attack + 0, top, bottom, rules.settings.one)


@rule
def _defense_of(state: State, unit: Record, behind_river: bool) -> int:
    rules, turn = state.rules, state.position.clock.turn
    multiplier = rules.terrain[state.position.ground[unit.hex].terrain].defense
    top, bottom = _times(multiplier[0], multiplier[1], rules.settings.river_defense, behind_river)
    top, bottom = _times(top, bottom, rules.settings.supply_defense, not unit.supplied)
    for number in range(len(rules.chart.states)):
        top, bottom = _times(top, bottom, rules.chart.states[number].defense, unit.states[number] >= turn)
    return multiplied(state, unit.defense + 0, top, bottom, rules.settings.one)


@rule
def _is_across(state: State, unit: Record, battle: Record) -> bool:
    """Whether a river lies between a unit and every hex of the battle."""
    for i in range(battle.count):
        if not has_bit(state.position.ground[unit.hex].rivers, way_to(state.position, unit.hex, battle.hexes[i])):
            return False
    return True


@rule
def odds_of(state: State, side: int, battle: Record, attackers: Array, defenders: Array) -> Odds:
    """Of several hexes' terrains, the one listed last counts."""
    position, rules, terrain, surrounded = state.position, state.rules, 0, True
    for i in range(battle.count):
        terrain = max(terrain, position.ground[battle.hexes[i]].terrain)
        surrounded = surrounded and position.stacks[battle.hexes[i]].surrounded
    attack, defense, river = 0, 0, True
    for u in attackers:
        across = _is_across(state, position.units[u], battle)
        attack, river = attack + attack_of(state, position.units[u], terrain, across), river and across
    for u in defenders:
        defense += _defense_of(state, position.units[u], river)
    shift = rules.terrain[terrain].shift + river * rules.settings.river_shift
    drm = rules.terrain[terrain].drm + river * rules.settings.river_drm
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, side)
        if outcome != NONE:
            shift, drm = shift + rules.outcomes[outcome].shift, drm + rules.outcomes[outcome].drm
    return Odds(attack, defense, rules.terrain[terrain].chart[int(river), int(surrounded)], shift, drm)


@view_rule
def column_of(state: State, odds: Odds, error: int) -> Array:
    """Its results by face, which are `NONE` if the attack is not allowed. A player's `error` is in columns."""
    chart, settings = state.rules.chart, state.rules.settings
    top, bottom = chart.measures[odds.chart, 0], chart.measures[odds.chart, 1]
    reached = climbed(
        chart.rungs[odds.chart],
        top[0] * odds.attack + top[1] * odds.defense + top[2] * settings.one,
        bottom[0] * odds.attack + bottom[1] * odds.defense + bottom[2] * settings.one,
    )
    shift = clamp(odds.shift + error - settings.least_shift, 0, chart.cells.shape[2] - 1)
    return chart.cells[odds.chart, reached, shift, odds.drm - settings.least_drm]  # type: ignore[no-any-return]
