"""One battle: its roll, and then each effect of its result, with a stop wherever a side must choose."""

from wargame_stats.crt.effects import (
    ATTACKER,
    DEFENDER,
    first_to_lose,
    loses_whole_unit,
    loss_owed,
    repeated,
    still_owed,
)
from wargame_stats.engine.decisions import NONE, Kind, Stage, add_option, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.odds import Odds, column_of, muster, muster_defenders, odds_of
from wargame_stats.games.classic.rules.pieces import lose_steps, members_of
from wargame_stats.games.classic.rules.retreats import offer_advances
from wargame_stats.games.classic.rules.state import (
    MAX_STEPS,
    PER_FACTOR,
    Advance,
    Declare,
    Effect,
    Losses,
    State,
    require,
)
from wargame_stats.jit.rules import Array, Record, rule, view_rule

_FIRST_STATE, _MOST_LOGGED = len(Declare), 2**31 - 1


@rule
def begin_battle(state: State, number: int) -> None:
    """Muster both sides, and wait for the roll."""
    game = state.game
    game.battle = number
    game.members[ATTACKER] = len(muster(state, state.decision.phasing, number, state.members[ATTACKER]))
    game.members[DEFENDER] = len(muster_defenders(state, state.battles[number], state.members[DEFENDER]))
    wait_for(state.decision, Stage.ROLL.value, NONE + 0)


@rule
def _odds_in_hand(state: State) -> Odds:
    attackers, defenders = members_of(state, ATTACKER + 0), members_of(state, DEFENDER + 0)
    return odds_of(state, state.decision.phasing, state.battles[state.game.battle], attackers, defenders)


@view_rule
def column_in_hand(state: State) -> Array:
    """The results of the battle in hand, by face."""
    return column_of(state, _odds_in_hand(state), 0)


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
    game, side, battle, odds = (
        state.game,
        state.decision.phasing,
        state.battles[state.game.battle],
        _odds_in_hand(state),
    )
    result, one = column_of(state, odds, 0)[face] + 0, state.rules.settings.one
    require(result != NONE)
    for u in members_of(state, ATTACKER + 0):
        note(state.log, Event.ATTACKER, side, u, battle.hexes[0], NA, 0)
    event = note(state.log, Event.COMBAT, side, NA, battle.hexes[0], result, odds.shift)
    event.attack, event.defense = _logged(odds.attack, one), _logged(odds.defense, one)
    event.drm, event.roll = odds.drm, state.rules.chart.faces[face].roll
    game.attacks[side] += 1
    for i in range(battle.count):
        state.position.stacks[battle.hexes[i]].battle = NONE
    state.decision.result, game.effect, game.owed, game.factors = result, Effect.FIRST_LOSS.value, 0, 0
    for role in range(2):
        game.retreats[role] = state.rules.chart.meanings[result].retreats[role]


@rule
def _is_anyone_left(state: State, unmoved: bool) -> bool:
    """In the role in hand; or anyone who has yet to retreat."""
    for u in members_of(state, state.game.role):
        if is_on_map(state.position.units[u]) and not (unmoved and state.position.units[u].done):
            state.decision.unit = u
            return True
    return False


@rule
def awaits_a_choice(state: State) -> bool:
    """Go on with the battle in hand. False once it is over."""
    game, decision = state.game, state.decision
    while True:
        if game.owed > 0 and _is_anyone_left(state, False):
            wait_for(decision, Stage.LOSE.value, decision.phasing ^ game.role)
            return True
        game.owed = 0
        if Effect.DEFENDER_RETREAT.value < game.effect <= Effect.ADVANCE.value and _is_anyone_left(state, True):
            wait_for(decision, Stage.RETREAT.value, decision.phasing ^ game.role)
            return True
        if game.effect >= Effect.ADVANCE.value:
            return game.effect == Effect.ADVANCE.value and _awaits_an_advance(state)
        _suffer(state, game.effect, state.rules.chart.meanings[decision.result])
        game.effect += 1


@rule
def _awaits_an_advance(state: State) -> bool:
    state.options.head.count = 0
    if state.rules.settings.advance != Advance.NONE and not state.game.retreats[ATTACKER]:
        offer_advances(state)
    wait_for(state.decision, Stage.ADVANCE.value, state.decision.phasing)
    return bool(state.options.head.count > 0)


@rule
def _suffer(state: State, effect: int, meaning: Record) -> None:
    game, in_factors = state.game, state.rules.settings.losses == Losses.FACTORS
    if effect <= Effect.SECOND_LOSS.value:
        game.role = first_to_lose(meaning.loses[ATTACKER]) ^ (effect == Effect.SECOND_LOSS.value)
        game.owed, game.in_factors = loss_owed(meaning.loses[game.role], in_factors, game.factors)
    elif effect == Effect.ATTACKER_STATE.value or effect == Effect.DEFENDER_STATE.value:
        game.role, game.in_factors = effect == Effect.DEFENDER_STATE.value, in_factors
        _put_in_state(state, meaning.state[game.role])
    elif effect >= Effect.DEFENDER_RETREAT.value:
        game.role = effect == Effect.DEFENDER_RETREAT.value
        for u in members_of(state, game.role):
            state.position.units[u].done = game.retreats[game.role] == 0
    elif game.further != NONE:
        _mark(state, game.further)


@rule
def _put_in_state(state: State, number: int) -> None:
    """If one is in it already, they all suffer its `again` too."""
    game, chart = state.game, state.rules.chart
    game.further = NONE
    if number != NONE and _mark(state, number) and chart.states[number].again != NONE:
        worse = chart.meanings[chart.states[number].again]
        game.owed, hexes, game.further = repeated(worse.loses, worse.retreats, worse.state, NONE + 0)
        game.retreats[game.role] = max(game.retreats[game.role], hexes)


@rule
def _mark(state: State, number: int) -> bool:
    """Whether one of them was in the state already."""
    turn, already = state.position.clock.turn, False
    for u in members_of(state, state.game.role):
        unit = state.position.units[u]
        if is_on_map(unit):
            already |= unit.states[number] >= turn
            unit.states[number] = turn + state.rules.chart.states[number].turns
            note(state.log, Event.DECLARE, unit.side, u, unit.hex, _FIRST_STATE + number, 0)
    return already


@rule
def is_hit_whole(state: State) -> bool:
    """Whether the next unit to take the loss in hand is eliminated by it, whatever its steps."""
    return loses_whole_unit(state.game.owed, state.rules.settings.losses == Losses.UNITS and not state.game.in_factors)


@rule
def factors_hit(state: State, unit: Record) -> int:
    """The printed factors that a unit would lose by taking the next of the loss in hand."""
    factors = unit.attacks if state.game.role == ATTACKER else unit.defenses
    is_last = is_hit_whole(state) or unit.lost + 1 == unit.steps
    return int(factors[unit.lost] - (0 if is_last else factors[unit.lost + 1]))


@rule
def may_lose(state: State, u: int) -> bool:
    """Whether a unit may take the next of the loss in hand."""
    for member in members_of(state, state.game.role):
        if member == u:
            return is_on_map(state.position.units[u])
    return False


@rule
def lose(state: State, u: int) -> None:
    """Take the next step of the loss in hand from a unit, or the whole unit."""
    require(may_lose(state, u))
    game, unit = state.game, state.position.units[u]
    factors = factors_hit(state, unit)
    lose_steps(state, u, MAX_STEPS if is_hit_whole(state) else 1, unit.hex)
    game.owed, game.factors = still_owed(game.owed, game.in_factors, factors), game.factors + factors
