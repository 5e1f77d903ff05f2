"""A battle's roll, and the defenders' return fire."""

from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.odds import Odds, column_of, defense_of, site_of
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import GUNS, PER_FACTOR, Mark, State, Step, require
from wargame_stats.games.classic.rules.support import all_attackers, odds_in_hand
from wargame_stats.games.classic.rules.tables import NO_LIMIT, Fire, ReturnFire
from wargame_stats.jit.rules import Array, Record, divide_up, rule, view_rule

_MOST_LOGGED = 2**31 - 1


@rule
def _return_odds(state: State) -> Odds:
    """The two sides change places."""
    defenders, firepower = members_of(state, DEFENDER + 0), 0
    site = site_of(state, state.battles[state.game.battle], all_attackers(state), defenders)
    for u in defenders:
        if is_on_map(state.position.units[u]):
            firepower += defense_of(state, state.position.units[u], False, 0, site.defenders_effects)
    chart = state.rules.chart.numbers[site.terrain, site.crossing, Fire.RETURN.value, int(site.surrounded)]
    return Odds(firepower, odds_in_hand(state).attack, chart, 0, 0, NO_LIMIT + 0)


@rule
def odds_of_the_roll(state: State) -> Odds:
    """Of the side that is to roll."""
    game = state.game
    if game.firing == ATTACKER:
        return odds_in_hand(state)
    if state.rules.settings.return_fire == ReturnFire.AT_ONCE.value:
        return Odds(game.at_first[0], game.at_first[1], game.at_first[2], 0, 0, NO_LIMIT + 0)
    return _return_odds(state)


@view_rule
def column_in_hand(state: State) -> Array:
    """The results of the next roll, by face."""
    return column_of(state, odds_of_the_roll(state), 0)


@rule
def _is_answered(state: State) -> bool:
    return bool(state.rules.settings.return_fire != ReturnFire.NONE.value and state.game.members[ATTACKER] > 0)


@rule
def choose_first_to_fire(state: State) -> None:
    """Once all support is in."""
    game = state.game
    if _is_answered(state):
        odds = _return_odds(state)
        game.at_first[0], game.at_first[1], game.at_first[2] = odds.attack, odds.defense, odds.chart
        is_first = state.rules.settings.return_fire == ReturnFire.DEFENDER_FIRST.value
        game.firing = is_first and column_of(state, odds, 0)[0] != NONE


@rule
def is_anyone_left(state: State, role: int) -> bool:
    """Of the battle in hand."""
    found = False
    for u in members_of(state, role):
        found |= is_on_map(state.position.units[u])
    return found


@rule
def passes_the_dice(state: State) -> bool:
    """Whether the other side has yet to roll. If so, it becomes the one that fires."""
    game, other, timing = state.game, 1 - state.game.firing, state.rules.settings.return_fire
    if game.rolls > 1 or not _is_answered(state) or (other == DEFENDER and timing == ReturnFire.DEFENDER_FIRST.value):
        return False
    is_able = is_anyone_left(state, other) and is_anyone_left(state, 1 - other) and not game.retreats[other]
    game.firing = other
    return bool((is_able or timing == ReturnFire.AT_ONCE.value) and column_in_hand(state)[0] != NONE)


@rule
def offer_results(state: State) -> None:
    """Each result once, with a face that gives it and all its ways. There are none if the table forbids the attack."""
    column, faces, options, before = column_in_hand(state), state.rules.chart.faces, state.options, 0
    for face in range(len(column) if column[0] != NONE else 0):
        at = 0
        while at < options.head.count and column[options.listed[at].detail] != column[face]:
            at += 1
        if at == options.head.count:
            add_option(options, Kind.RESULT.value, NONE + 0, column[face] + 0).detail = face
        options.listed[at].ways, before = options.listed[at].ways + faces[face].ways - before, faces[face].ways


@rule
def _logged(parts: int, one: int) -> int:
    return min((parts * PER_FACTOR + one // 2) // one, _MOST_LOGGED)


@rule
def roll(state: State, face: int) -> None:
    """Read a face of the dice on the table."""
    game, here, odds = state.game, state.battles[state.game.battle].hexes[0], odds_of_the_roll(state)
    side, result, one = (
        state.decision.phasing ^ game.firing,
        column_of(state, odds, 0)[face] + 0,
        state.rules.settings.one,
    )
    require(result != NONE)
    if game.firing == DEFENDER:
        note(state.log, Event.DECLARE, side, NA, here, Mark.RETURN_FIRE.value, 0)
    for u in all_attackers(state)[: NO_LIMIT * (game.firing == ATTACKER)]:
        note(state.log, Event.ATTACKER, side, u, here, NA, 0)
    event = note(state.log, Event.COMBAT, side, NA, here, result, odds.shift)
    event.attack, event.defense = _logged(odds.attack, one), _logged(odds.defense, one)
    event.drm, event.roll = odds.drm, state.rules.chart.faces[face].roll
    take_result(state, result)


@rule
def factors_of(state: State, unit: Record, role: int, lost: int) -> int:
    """What a unit counts in a loss of factors, once it has lost so many steps."""
    if lost >= unit.steps or role == ATTACKER:
        return int(unit.attacks[lost] + 0) if lost < unit.steps else 0
    if not (state.rules.settings.exchange_multiplied and MATCH in (state.game.loses[0], state.game.loses[1])):
        return int(unit.defenses[lost] + 0)
    cover = state.rules.terrain[state.position.ground[unit.hex].terrain].defense
    return int(divide_up(unit.defenses[lost] * cover[0], cover[1]))


@rule
def _total_factors(state: State, role: int) -> int:
    total = 0
    for u in members_of(state, role):
        total += factors_of(state, state.position.units[u], role, state.position.units[u].lost)
    return total


@rule
def take_result(state: State, result: int) -> None:
    """Note what it will cost each side."""
    game, meaning, battle = state.game, state.rules.chart.meanings[result], state.battles[state.game.battle]
    game.attacks[state.decision.phasing] += game.rolls == 0
    for i in range(battle.count):
        state.position.stacks[battle.hexes[i]].battle = NONE
    state.decision.result, game.step, game.owed, game.factors = result, Step.FIRST_LOSS.value, 0, 0
    game.rolls, game.retreats[GUNS] = game.rolls + 1, game.retreats[GUNS] | (meaning.guns_retreat and not game.firing)
    for role in range(2):
        game.loses[role] = meaning.loses[role ^ game.firing]
        game.retreats[role] = max(game.retreats[role], meaning.retreats[role ^ game.firing])
    loser = int(game.loses[DEFENDER] == ALL)
    is_exchange = state.rules.settings.weaker_loses_all and game.loses[loser] == ALL and game.loses[1 - loser] == MATCH
    if is_exchange and game.members[ATTACKER] and _total_factors(state, 1 - loser) < _total_factors(state, loser):
        game.loses[loser], game.loses[1 - loser] = MATCH, ALL
