"""Who is in a battle, and where it is read on the table."""

from typing import NamedTuple

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY, holds_enemy, in_enemy_zone, units_in
from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.crt.rungs import climbed
from wargame_stats.engine.position import Position, has_bit, is_on_map
from wargame_stats.games.classic.rules.pieces import multiplied
from wargame_stats.games.classic.rules.state import NONE, State, effects_on, outcome_for
from wargame_stats.games.classic.rules.tables import MAX_EVENTS, NO_LIMIT, Fire
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Array, Record, clamp, divide_up, rule, view_rule


class Odds(NamedTuple):
    """Of one roll."""

    attack: int
    """In parts of a factor, as is the defense."""
    defense: int
    chart: int
    shift: int
    drm: int
    most: int
    """The highest column on which it may be read."""


class Site(NamedTuple):
    """Of a battle."""

    terrain: int
    crossing: int
    surrounded: bool
    in_contact: bool
    attackers_effects: int
    """A bit for each effect that the battle allows, as has the next."""
    defenders_effects: int


@rule
def way_to(position: Position, here: int, there: int) -> int:
    """The side of a hex that faces another, or `NONE`."""
    for way in range(SIDES):
        if position.neighbours[here, way] == there:
            return way
    return NONE


@rule
def has_target(state: State, unit: Record, here: int) -> bool:
    """Whether a unit may attack a hex in contact, once its targets have been noted."""
    way = way_to(state.position, unit.hex, here) if unit.targets else NONE
    return way != NONE and has_bit(unit.targets, way)


@rule
def touches_all(state: State, unit: Record, battle: Record) -> bool:
    """Whether it may attack every hex of a battle in contact."""
    touches = True
    for i in range(battle.count):
        touches = touches and has_target(state, unit, battle.hexes[i])
    return touches


@rule
def bombards(state: State, unit: Record, battle: Record) -> bool:
    """Whether one of a battle's attackers does so from a distance."""
    return bool(unit.range and not touches_all(state, unit, battle))


@rule
def has_strength(state: State, unit: Record, factors: int, target: int, crossing: int) -> bool:
    """Whether some factors of a unit come to anything against a hex."""
    ground = state.position.ground[target]
    effects = ground.effects & state.rules.terrain[ground.terrain].effects & state.rules.settings.anyhow
    return attack_of(state, unit, factors, ground.terrain, crossing, effects) > 0


@rule
def may_attack(state: State, unit: Record, way: int) -> bool:
    """Across a side of its hex: as a rule, a hex that it could move into; and only with some strength."""
    hexside, target = state.rules.ways.hexsides[unit.hex, way], state.position.neighbours[unit.hex, way]
    could_step = state.rules.ways.costs[unit.mobility, unit.hex, way] != CLOSED
    if target == OFF_MAP or hexside.attacks < 0 or not (could_step or hexside.attacks or state.rules.settings.anywhere):
        return False
    return has_strength(state, unit, unit.attack + 0, target, hexside.crossing + 0)


@rule
def is_surrounded(state: State, here: int) -> bool:
    """Whether no unit in a hex has one beside it that it could step into, free of the enemy and of its zones."""
    position, u = state.position, state.position.stacks[here].first
    while u != NOBODY:
        unit = position.units[u]
        for way in range(SIDES if unit.defense else 0):
            if state.rules.ways.costs[unit.mobility, here, way] != CLOSED:
                stack = position.stacks[position.neighbours[here, way]]
                negated = state.rules.settings.friends_cover and stack.side == unit.side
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
    """The attackers of a declared battle, at the start of `into`. Any that bombard are last."""
    units, battle, count = state.position.units, state.battles[number], 0
    for u in into[: units_around(state.position, side, battle.hexes[0], into)]:
        if units[u].battle == number and not bombards(state, units[u], battle):
            into[count], count = u, count + 1
    for u in range(len(units) * state.rules.settings.has_guns):
        if units[u].battle == number and units[u].side == side and bombards(state, units[u], battle):
            into[count], count = u, count + 1
    return into[:count]


@view_rule
def muster_defenders(state: State, battle: Record, into: Array) -> Array:
    """Likewise, the units in its hexes that fight."""
    position, count = state.position, 0
    for i in range(battle.count):
        u = position.stacks[battle.hexes[i]].first
        while u != NOBODY:
            into[count], count, u = u, count + (position.units[u].defense > 0), position.units[u].next
    return into[:count]


@rule
def _times(top: int, bottom: int, multiplier: Array, applies: bool) -> tuple[int, int]:
    return (top * multiplier[0], bottom * multiplier[1]) if applies else (top, bottom)


@rule
def share_of(unit: Record, full: int) -> int:
    """Of a strength at range: what the unit's steps have left."""
    return int(divide_up(full * (unit.steps - unit.lost), unit.steps))


@rule
def barrage_of(unit: Record) -> int:
    """In factors."""
    return int(unit.attack + 0) if unit.barrage == NONE else share_of(unit, unit.barrage + 0)


@rule
def attack_of(state: State, unit: Record, factors: int, terrain: int, crossing: int, effects: int) -> int:
    """Some factors of a unit, with all that multiplies them in a battle that allows some effects."""
    rules, turn, effects = state.rules, state.position.clock.turn, effects & effects_on(state, unit)
    multiplier = rules.terrain[terrain].attack[unit.mobility]
    top, bottom = _times(multiplier[0], multiplier[1], rules.crossings[crossing].attack, True)
    top, bottom = _times(top, bottom, rules.settings.supply_attack, not unit.supplied)
    top, bottom = _times(top, bottom, rules.settings.unfed_attack, not unit.fed)
    for number in range(len(rules.chart.states)):
        top, bottom = _times(top, bottom, rules.chart.states[number].attack, unit.states[number] >= turn)
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, unit.side + 0)
        if outcome != NONE:
            top, bottom = _times(top, bottom, rules.outcomes[outcome].attack, True)
    while effects:
        top, bottom = _times(top, bottom, rules.effects[lowest_bit(effects)].attack, True)
        effects &= effects - 1
    return multiplied(state, factors, top, bottom, rules.settings.one)


@rule
def defense_of(state: State, unit: Record, in_cover: bool, crossing: int, effects: int) -> int:
    """Likewise, with or without its terrain."""
    rules, turn, effects = state.rules, state.position.clock.turn, effects & effects_on(state, unit)
    top, bottom = _times(1, 1, rules.terrain[state.position.ground[unit.hex].terrain].defense, in_cover)
    top, bottom = _times(top, bottom, rules.crossings[crossing].defense, True)
    top, bottom = _times(top, bottom, rules.settings.supply_defense, not unit.supplied)
    for number in range(len(rules.chart.states)):
        top, bottom = _times(top, bottom, rules.chart.states[number].defense, unit.states[number] >= turn)
    while effects:
        top, bottom = _times(top, bottom, rules.effects[lowest_bit(effects)].defense, True)
        effects &= effects - 1
    return multiplied(state, unit.defense + 0, top, bottom, rules.settings.one)


@rule
def _crossing_of(state: State, unit: Record, battle: Record) -> int:
    crossing = NO_LIMIT
    for i in range(battle.count):
        way = way_to(state.position, unit.hex, battle.hexes[i])
        crossing = min(crossing, state.rules.ways.hexsides[unit.hex, way].crossing + 0)
    return crossing


@rule
def _allowed_effects(state: State, own: Array, enemies: Array) -> int:
    """Those whose `with` and `against` are met."""
    opposed, joined = state.rules.settings.unopposed, state.rules.settings.alone
    for u in own:
        joined |= state.position.units[u].joins
    for u in enemies:
        opposed |= state.position.units[u].opposes
    return int(opposed & joined)


@rule
def site_of(state: State, battle: Record, attackers: Array, defenders: Array) -> Site:
    """Of several hexes' terrains, the one listed last counts."""
    position, rules, terrain, surrounded, crossing = state.position, state.rules, 0, True, NO_LIMIT
    for i in range(battle.count):
        terrain = max(terrain, position.ground[battle.hexes[i]].terrain)
        surrounded = surrounded and position.stacks[battle.hexes[i]].surrounded
    for u in attackers:
        if is_on_map(position.units[u]) and not bombards(state, position.units[u], battle):
            crossing = min(crossing, _crossing_of(state, position.units[u], battle))
    in_contact, ours, theirs = crossing != NO_LIMIT, 0, 0
    crossing *= in_contact
    if state.game.effects:
        here = (
            position.ground[battle.hexes[0]].effects
            & rules.terrain[terrain].effects
            & rules.crossings[crossing].effects
        )
        ours, theirs = (
            here & _allowed_effects(state, attackers, defenders),
            here & _allowed_effects(state, defenders, attackers),
        )
    return Site(terrain, crossing, surrounded, in_contact, ours, theirs)


@rule
def _modifiers(state: State, side: int, site: Site, ours: int, theirs: int) -> tuple[int, int]:
    """The shift and the modifier, with the effects that hold for some attacker and for some defender."""
    rules = state.rules
    shift = rules.terrain[site.terrain].shift + rules.crossings[site.crossing].shift
    shift += state.game.is_overrun * rules.settings.overrun_shift
    drm = rules.terrain[site.terrain].drm + rules.crossings[site.crossing].drm
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, side)
        if outcome != NONE:
            shift, drm = shift + rules.outcomes[outcome].shift, drm + rules.outcomes[outcome].drm
    for number in range(len(rules.effects) if ours | theirs else 0):
        effect, attacks, defends = rules.effects[number], has_bit(ours, number), has_bit(theirs, number)
        shift += attacks * effect.shift[ATTACKER] + defends * effect.shift[DEFENDER]
        drm += attacks * effect.drm[ATTACKER] + defends * effect.drm[DEFENDER]
    return shift, drm


@rule
def odds_of(state: State, side: int, battle: Record, attackers: Array, defenders: Array) -> Odds:
    """Of the attacker's roll, without support. A unit that is no longer on the map adds nothing."""
    units, site, is_fed = state.position.units, site_of(state, battle, attackers, defenders), True
    attack = defense = ours = theirs = 0
    for u in attackers:
        unit = units[u]
        if is_on_map(unit):
            is_far = bombards(state, unit, battle)
            factors, crossing = (
                (barrage_of(unit), 0) if is_far else (unit.attack + 0, _crossing_of(state, unit, battle))
            )
            attack += attack_of(state, unit, factors, site.terrain, crossing, site.attackers_effects)
            ours, is_fed = ours | effects_on(state, unit), is_fed and unit.fed
    for u in defenders:
        if is_on_map(units[u]):
            defense += defense_of(state, units[u], True, site.crossing, site.defenders_effects)
            theirs |= effects_on(state, units[u])
    shift, drm = _modifiers(state, side, site, ours & site.attackers_effects, theirs & site.defenders_effects)
    fire = (
        Fire.OVERRUN.value if state.game.is_overrun else Fire.USUAL.value if site.in_contact else Fire.BOMBARDMENT.value
    )
    chart = state.rules.chart.numbers[site.terrain, site.crossing, fire, int(site.surrounded)]
    return Odds(attack, defense, chart, shift, drm, NO_LIMIT if is_fed else state.rules.chart.bounds[chart, 0])


@rule
def _place_of(state: State, odds: Odds, error: int) -> tuple[int, int]:
    """The rungs that it reaches, and its place among the shifts."""
    chart, settings = state.rules.chart, state.rules.settings
    top, bottom = chart.measures[odds.chart, 0], chart.measures[odds.chart, 1]
    reached = climbed(
        chart.rungs[odds.chart],
        top[0] * odds.attack + top[1] * odds.defense + top[2] * settings.one,
        bottom[0] * odds.attack + bottom[1] * odds.defense + bottom[2] * settings.one,
    )
    shift = clamp(odds.shift + error - settings.least_shift, 0, chart.cells.shape[2] - 1)
    while shift and chart.columns[odds.chart, reached, shift] > odds.most:
        shift -= 1
    return reached, shift


@rule
def column_number(state: State, odds: Odds) -> int:
    """From 0 for the first on the table; or `FORBIDDEN`."""
    reached, shift = _place_of(state, odds, 0)
    return int(state.rules.chart.columns[odds.chart, reached, shift] + 0)


@view_rule
def column_of(state: State, odds: Odds, error: int) -> Array:
    """Its results by face, which are `NONE` if the attack is not allowed. A player's `error` is in columns."""
    reached, shift = _place_of(state, odds, error)
    drm = clamp(odds.drm - state.rules.settings.least_drm, 0, state.rules.chart.cells.shape[3] - 1)
    return state.rules.chart.cells[odds.chart, reached, shift, drm]  # type: ignore[no-any-return]
