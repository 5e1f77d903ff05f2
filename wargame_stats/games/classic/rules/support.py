"""What the sides may do before a battle's roll: add points and protective fire, and lower the odds."""

from wargame_stats.board.stacks import in_enemy_zone
from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.followers import is_within
from wargame_stats.games.classic.rules.odds import Odds, column_number, odds_of, share_of
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import GUNS, Mark, State, is_triggered, require
from wargame_stats.games.classic.rules.tallies import spend_points
from wargame_stats.games.classic.rules.targets import guns_among, is_in_sight
from wargame_stats.jit.rules import Array, Record, rule, view_rule


@view_rule
def all_attackers(state: State) -> Array:
    """Of the battle in hand: those in contact, and then the guns."""
    return state.members[ATTACKER, : state.game.members[ATTACKER] + state.game.members[GUNS]]


@rule
def odds_in_hand(state: State) -> Odds:
    """Of the attacker's roll, with the support so far."""
    game, one = state.game, state.rules.settings.one
    battle, defenders = state.battles[game.battle], members_of(state, DEFENDER + 0)
    bare = odds_of(state, state.decision.phasing, battle, all_attackers(state), defenders)
    attack, defense = bare.attack + one * game.added[ATTACKER], bare.defense + one * game.added[DEFENDER]
    return Odds(attack, defense, bare.chart, bare.shift + game.shift, bare.drm + game.drm, min(bare.most, game.most))


@rule
def _is_open_to(state: State, role: int) -> bool:
    is_answered = state.game.members[ATTACKER] > 0 or state.rules.settings.against_bombardment
    return bool(not state.game.is_overrun and (role == ATTACKER or is_answered))


@rule
def may_protect(state: State, unit: Record) -> bool:
    """Whether a gun may add its protective fire to the battle in hand."""
    game, settings, battle = state.game, state.rules.settings, state.battles[state.game.battle]
    if not (unit.protective_fire and unit.side != state.decision.phasing and is_on_map(unit) and unit.shots):
        return False
    is_busy = unit.has_fired or unit.was_attacked or (unit.was_displaced and not settings.fire_displaced)
    if is_busy or in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0) or not _is_open_to(state, DEFENDER + 0):
        return False
    in_sight = False
    for i in range(battle.count):
        in_sight |= is_in_sight(state, unit, battle.hexes[i])
    return in_sight and game.protecting + guns_among(state, members_of(state, DEFENDER + 0)) < settings.most_guns


@rule
def _is_near(state: State, pool: Record, here: int) -> bool:
    found = pool.near == NONE
    for u in range(0 if found else len(state.position.units)):
        unit = state.position.units[u]
        found |= state.rules.chosen[pool.near, u] and is_on_map(unit) and is_within(state, unit.hex, here, pool.within)
    return bool(found)


@rule
def may_draw_on(state: State, number: int, role: int) -> bool:
    """Whether one side of the battle in hand may add a point of a pool."""
    pool, books, battle = state.rules.pools[number], state.books, state.battles[state.game.battle]
    serves = pool.side == state.decision.phasing ^ role and (pool.strength[role] or pool.shift[role] or pool.drm[role])
    if not (serves and books.pools[number] and books.in_battle[number] < pool.most and _is_open_to(state, role)):
        return False
    is_near = is_triggered(state, pool.trigger)
    for i in range(battle.count):
        is_near = is_near and _is_near(state, pool, battle.hexes[i])
    return is_near


@rule
def offer_support(state: State, role: int) -> None:
    """List its guns, and then its pools."""
    for u in range(len(state.position.units) if role == DEFENDER and state.rules.settings.has_guns else 0):
        if may_protect(state, state.position.units[u]):
            add_option(state.options, Kind.SUPPORT.value, u, NONE + 0).detail = NONE
    for number in range(len(state.rules.pools)):
        if may_draw_on(state, number, role):
            add_option(state.options, Kind.SUPPORT.value, NONE + 0, NONE + 0).detail = number


@rule
def count_point(state: State, number: int, role: int) -> None:
    """Let a point of a pool count in the battle in hand."""
    game, pool = state.game, state.rules.pools[number]
    state.books.in_battle[number] += 1
    game.added[role] += pool.strength[role]
    game.shift, game.drm = game.shift + pool.shift[role], game.drm + pool.drm[role]


@rule
def count_gun(state: State, unit: Record) -> None:
    """Likewise a gun's protective fire."""
    state.game.added[DEFENDER] += share_of(unit, unit.protective_fire + 0)
    state.game.protecting += 1


@rule
def fire(unit: Record) -> None:
    """Note that a gun has fired from a distance."""
    unit.has_fired, unit.shots = True, unit.shots - (unit.shots > 0)


@rule
def support(state: State, u: int, number: int) -> None:
    """Add a gun, or else a point of a pool."""
    side, role, here = (
        state.decision.side,
        state.decision.side ^ state.decision.phasing,
        state.battles[state.game.battle].hexes[0],
    )
    if u == NONE:
        require(0 <= number < len(state.rules.pools) and may_draw_on(state, number, role))
        note(state.log, Event.SUPPORT, side, NA, here, number, 1)
        count_point(state, number, role)
        spend_points(state, number, 1)
    else:
        unit = state.position.units[u]
        require(role == DEFENDER and may_protect(state, unit))
        note(state.log, Event.SUPPORT, side, u, here, len(state.rules.pools), share_of(unit, unit.protective_fire + 0))
        count_gun(state, unit)
        fire(unit)


@rule
def may_lower(state: State) -> bool:
    """Whether the next column down allows an attack."""
    if not state.rules.settings.lower_odds or state.game.is_overrun:
        return False
    odds = odds_in_hand(state)
    now = column_number(state, odds)
    lower = column_number(state, Odds(odds.attack, odds.defense, odds.chart, odds.shift, odds.drm, now - 1))
    return 0 <= lower < now


@rule
def lower(state: State) -> None:
    """Go down one column."""
    require(may_lower(state))
    state.game.most = column_number(state, odds_in_hand(state)) - 1
    note(
        state.log,
        Event.DECLARE,
        state.decision.phasing,
        NA,
        state.battles[state.game.battle].hexes[0],
        Mark.LOWERED.value,
        1,
    )
