"""Who is in a battle, and where it is read on the table."""

from typing import NamedTuple

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY, holds_enemy, in_enemy_zone
from wargame_stats.engine.position import has_bit
from wargame_stats.games.classic.engine.pieces import multiplied
from wargame_stats.games.classic.state import MAX_EVENTS, NONE, State, outcome_for
from wargame_stats.jit.rules import Array, Record, clamp, rule
from wargame_stats.players.regular.field import Field


class Odds(NamedTuple):
    attack: int
    """In parts of a factor, as is the defense."""
    defense: int
    chart: int
    shift: int
    drm: int


@rule
def way_to(field: Field, here: int, there: int) -> int:
    """The side of a hex that faces another, or `NONE`."""
    for way in range(SIDES):
        if field.neighbours[here, way] == there:
            return way
    return NONE


@rule
def may_attack(state: State, unit: Record, target: int) -> bool:
    """A hex that it could move into, were it empty; and only if it has some strength against that hex."""
    way = way_to(state.field, unit.hex, target)
    if way == NONE or state.rules.costs[unit.mobility, unit.hex, way] == CLOSED:
        return False
    ground = state.field.ground[target]
    return bool(attack_of(state, unit, ground.terrain, has_bit(ground.rivers, opposite(way))) > 0)


@rule
def is_surrounded(state: State, here: int) -> bool:
    """Whether no unit in a hex has one beside it that it could step into, free of the enemy and of its zones."""
    field, u = state.field, state.field.stacks[here].first
    while u != NOBODY:
        unit = field.units[u]
        for way in range(SIDES):
            if state.rules.costs[unit.mobility, here, way] != CLOSED:
                stack = field.stacks[field.neighbours[here, way]]
                negated = state.rules.settings.friends_negate and stack.side == unit.side
                if not holds_enemy(stack, unit.side) and (negated or not in_enemy_zone(stack, unit.side + 0)):
                    return False
        u = unit.next
    return True


@rule
def muster(state: State, side: int, number: int) -> int:
    """Put a battle's attackers into `Field.force`, and count them."""
    field, count = state.field, 0
    for there in field.neighbours[state.battles[number].hexes[0]]:
        u = field.stacks[there].first if there != OFF_MAP and field.stacks[there].side == side else NOBODY
        while u != NOBODY:
            if field.units[u].battle == number:
                field.force[count], count = u, count + 1
            u = field.units[u].next
    return count


@rule
def muster_defenders(state: State, battle: Record) -> int:
    """Likewise, into `State.defenders`."""
    count = 0
    for i in range(battle.count):
        u = state.field.stacks[battle.hexes[i]].first
        while u != NOBODY:
            state.defenders[count], count, u = u, count + 1, state.field.units[u].next
    return count


@rule
def _times(top: int, bottom: int, multiplier: Array, applies: bool) -> tuple[int, int]:
    return (top * multiplier[0], bottom * multiplier[1]) if applies else (top, bottom)


@rule
def attack_of(state: State, unit: Record, terrain: int, across: bool) -> int:
    rules, turn = state.rules, state.field.clock.turn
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
    rules, turn = state.rules, state.field.clock.turn
    multiplier = rules.terrain[state.field.ground[unit.hex].terrain].defense
    top, bottom = _times(multiplier[0], multiplier[1], rules.settings.river_defense, behind_river)
    top, bottom = _times(top, bottom, rules.settings.supply_defense, not unit.supplied)
    for number in range(len(rules.chart.states)):
        top, bottom = _times(top, bottom, rules.chart.states[number].defense, unit.states[number] >= turn)
    return multiplied(state, unit.defense + 0, top, bottom, rules.settings.one)


@rule
def _is_across(state: State, unit: Record, battle: Record) -> bool:
    """Whether a river lies between a unit and every hex of the battle."""
    for i in range(battle.count):
        if not has_bit(state.field.ground[unit.hex].rivers, way_to(state.field, unit.hex, battle.hexes[i])):
            return False
    return True


@rule
def odds_of(state: State, side: int, battle: Record, attackers: int, defenders: int) -> Odds:
    """Of the units that have been mustered. Of several hexes' terrains, the one listed last counts."""
    field, rules, terrain, surrounded = state.field, state.rules, 0, True
    for i in range(battle.count):
        terrain = max(terrain, field.ground[battle.hexes[i]].terrain)
        surrounded = surrounded and field.stacks[battle.hexes[i]].surrounded
    attack, defense, river = 0, 0, True
    for u in field.force[:attackers]:
        across = _is_across(state, field.units[u], battle)
        attack, river = attack + attack_of(state, field.units[u], terrain, across), river and across
    for u in state.defenders[:defenders]:
        defense += _defense_of(state, field.units[u], river)
    shift = rules.terrain[terrain].shift + river * rules.settings.river_shift
    drm = rules.terrain[terrain].drm + river * rules.settings.river_drm
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, side)
        if outcome != NONE:
            shift, drm = shift + rules.outcomes[outcome].shift, drm + rules.outcomes[outcome].drm
    return Odds(attack, defense, rules.terrain[terrain].chart[int(river), int(surrounded)], shift, drm)


@rule
def column_of(state: State, odds: Odds, error: int) -> tuple[int, int, int, int]:
    """Its place in `Chart.cells`. A player's `error` is in columns."""
    chart, settings, reached = state.rules.chart, state.rules.settings, 0
    for rung in chart.rungs[odds.chart]:
        reached += rung[0] * odds.attack + rung[1] * odds.defense + rung[2] * settings.one >= rung[3]
    shift = clamp(odds.shift + error - settings.least_shift, 0, chart.cells.shape[2] - 1)
    return odds.chart, reached, shift, odds.drm - settings.least_drm
