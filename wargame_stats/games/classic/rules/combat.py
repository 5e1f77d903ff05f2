"""One battle, step by step, with a stop wherever a side must choose or the dice be rolled."""

from wargame_stats.crt.effects import (
    ATTACKER,
    DEFENDER,
    first_to_lose,
    loses_whole_unit,
    loss_owed,
    repeated,
    still_owed,
)
from wargame_stats.engine.decisions import NONE, Stage, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules.advances import awaits_an_advance, mark_trail
from wargame_stats.games.classic.rules.followers import catch_the_helpless
from wargame_stats.games.classic.rules.odds import bombards, muster, muster_defenders
from wargame_stats.games.classic.rules.pieces import lose_steps, members_of
from wargame_stats.games.classic.rules.retreats import awaits_a_retreat
from wargame_stats.games.classic.rules.rolls import (
    choose_first_to_fire,
    column_in_hand,
    factors_of,
    is_anyone_left,
    passes_the_dice,
)
from wargame_stats.games.classic.rules.state import GUNS, Declare, Mark, State, Step, require
from wargame_stats.games.classic.rules.support import all_attackers, fire, may_lower, offer_support
from wargame_stats.games.classic.rules.tables import MAX_POOLS, MAX_STEPS, NO_LIMIT, Losses
from wargame_stats.games.classic.rules.untried import reveal
from wargame_stats.jit.rules import Record, rule

_FIRST_STATE = len(Declare)


@rule
def begin_battle(state: State, number: int) -> None:
    """Muster both sides."""
    game, battle, units = state.game, state.battles[number], state.position.units
    clear_battle(state, number)
    for u in muster(state, state.decision.phasing, number, state.members[ATTACKER]):
        game.members[GUNS if bombards(state, units[u], battle) else ATTACKER] += 1
    game.members[DEFENDER] = len(muster_defenders(state, battle, state.members[DEFENDER]))
    mark_trail(state)
    if state.rules.settings.is_plain:
        game.step = Step.ROLL.value
        return
    for u in all_attackers(state):
        units[u].has_attacked = True
        reveal(state, u)
    for u in members_of(state, DEFENDER + 0):
        units[u].was_attacked = not game.is_overrun
        reveal(state, u)
    for u in members_of(state, GUNS + 0):
        fire(units[u])


@rule
def clear_battle(state: State, number: int) -> None:
    """Take a battle in hand, with nobody in it yet."""
    game = state.game
    game.battle, game.step, game.firing, game.most, game.displaced = number, 0, ATTACKER, NO_LIMIT, NONE
    game.rolls = game.advanced = game.shift = game.drm = game.protecting = game.owed = game.trail = 0
    for role in range(3):
        game.members[role] = game.retreats[role] = game.added[role % GUNS] = 0
    for pool in range(MAX_POOLS * (len(state.rules.pools) > 0)):
        state.books.in_battle[pool] = 0


@rule
def awaits_a_choice(state: State) -> bool:
    """Go on with the battle in hand, as far as a choice or a roll. False once it is over."""
    game, decision = state.game, state.decision
    while game.step < Step.END.value:
        if game.owed > 0 and is_anyone_left(state, game.role):
            wait_for(decision, Stage.LOSE.value, decision.phasing ^ game.role)
            return True
        game.owed = 0
        if Step.DEFENDER_RETREAT.value < game.step <= Step.CAPTURES.value and awaits_a_retreat(state):
            return True
        if _waits_at(state, game.step):
            return True
        game.step += 1
    return False


@rule
def _waits_at(state: State, step: int) -> bool:
    """Take a step of the battle. True if it stops there, and is to be asked again after each order."""
    if step <= Step.ROLL.value:
        return _awaits_the_roll(state, step)
    if step == Step.SECOND_ROLL.value:
        wait_for(state.decision, Stage.ROLL.value, NONE + 0)
        return passes_the_dice(state)
    if step >= Step.ADVANCE.value:
        return awaits_an_advance(state, step - Step.ADVANCE.value)
    if step == Step.CAPTURES.value:
        catch_the_helpless(state, 1 - state.decision.phasing)
        catch_the_helpless(state, state.decision.phasing)
    else:
        _suffer(state, step, state.rules.chart.meanings[state.decision.result])
    return False


@rule
def _awaits_the_roll(state: State, step: int) -> bool:
    game, decision, battle = state.game, state.decision, state.battles[state.game.battle]
    has_both = game.members[DEFENDER] > 0 and game.members[ATTACKER] + game.members[GUNS] > 0
    if step < Step.LOWERING.value:
        state.options.head.count = 0
        offer_support(state, step)
        wait_for(decision, Stage.SUPPORT.value, decision.phasing ^ step)
        return bool(has_both and state.options.head.count > 0)
    if step == Step.LOWERING.value:
        wait_for(decision, Stage.LOWER.value, decision.phasing)
        return has_both and may_lower(state)
    if state.rules.settings.is_plain or (has_both and column_in_hand(state)[0] != NONE):
        choose_first_to_fire(state)
        wait_for(decision, Stage.ROLL.value, NONE + 0)
        return True
    note(state.log, Event.DECLARE, decision.phasing, NA, battle.hexes[0], Mark.CALLED_OFF.value, 0)
    for i in range(battle.count):
        state.position.stacks[battle.hexes[i]].battle = NONE
    game.step = Step.END.value
    return False


@rule
def _suffer(state: State, step: int, meaning: Record) -> None:
    game, in_factors = state.game, state.rules.settings.losses == Losses.FACTORS
    if step <= Step.SECOND_LOSS.value:
        game.role = first_to_lose(game.loses[game.firing]) ^ game.firing ^ (step == Step.SECOND_LOSS.value)
        game.owed, game.in_factors = loss_owed(game.loses[game.role], in_factors, game.factors)
    elif step == Step.ATTACKER_STATE.value or step == Step.DEFENDER_STATE.value:
        game.role, game.in_factors = (step == Step.DEFENDER_STATE.value) ^ game.firing, in_factors
        _put_in_state(state, meaning.state[game.role ^ game.firing])
    elif step >= Step.DEFENDER_RETREAT.value:
        game.role = GUNS if step == Step.GUN_RETREAT.value else int(step == Step.DEFENDER_RETREAT.value)
        for u in members_of(state, game.role):
            unit = state.position.units[u]
            unit.must_retreat = game.retreats[game.role] > 0 and is_on_map(unit)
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
    """The factors that a unit would lose by taking the next of the loss in hand."""
    after = unit.steps if is_hit_whole(state) else unit.lost + 1
    return factors_of(state, unit, state.game.role, unit.lost) - factors_of(state, unit, state.game.role, after)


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
