"""These rules' form of each question and order of `engine.decisions`."""

from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine import decisions
from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage, Target, add_option, is_in_battle, note_order
from wargame_stats.engine.log import SPARE
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules import (
    activations,
    advances,
    arrivals,
    bridges,
    combat,
    declarations,
    movement,
    overruns,
    replacements,
    retreats,
    rolls,
    set_up,
    support,
    turn,
)
from wargame_stats.games.classic.rules.compulsion import has_duty
from wargame_stats.games.classic.rules.followers import spend
from wargame_stats.games.classic.rules.odds import has_target
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import Bridge, State, Stream, require, roll_face
from wargame_stats.games.classic.rules.tables import ReturnFire
from wargame_stats.games.classic.rules.targets import may_bombard
from wargame_stats.jit.rules import provides, rule


@provides(decisions.offer, State)
def offer(state: State, unit: int, most_prizes: int) -> int:
    """See `engine.decisions`."""
    state.options.head.count = 0
    if state.decision.stage == Stage.ROLL.value:
        rolls.offer_results(state)
    elif unit != EVERY_UNIT:
        _offer_for(state, unit, most_prizes)
    else:
        _offer_for_all(state, state.decision.stage)
        if _may_end(state):
            add_option(state.options, Kind.DONE.value, NONE + 0, NONE + 0)
    return int(state.options.head.count)


@rule
def _offer_for_all(state: State, stage: int) -> None:
    if stage == Stage.ADVANCE.value:
        advances.offer_advances(state)
    elif stage == Stage.LOSE.value:
        for u in members_of(state, state.game.role):
            _offer_for(state, u, 0)
    elif stage == Stage.MOVE.value:
        overruns.offer_overruns(state)
    elif stage <= Stage.DECLARE.value:
        for u in range(len(state.position.units)):
            _offer_for(state, u, 0)
    elif stage == Stage.ACTIVATE.value:
        activations.offer_chits(state, state.decision.side)
    elif stage == Stage.DEMOLISH.value:
        hexes = state.rules.bridges[bridges.next_to_try(state)].hexes
        add_option(state.options, Kind.DEMOLISH.value, NONE + 0, hexes[0]).detail = hexes[1]
    elif stage == Stage.ORDER.value:
        declarations.offer_battles(state)
    elif stage == Stage.SUPPORT.value:
        support.offer_support(state, state.decision.side ^ state.decision.phasing)
    elif stage == Stage.LOWER.value:
        add_option(state.options, Kind.LOWER.value, NONE + 0, NONE + 0)


@rule
def _offer_for(state: State, u: int, most_prizes: int) -> None:
    stage = state.decision.stage
    if stage == Stage.PLACE.value and u == set_up.next_to_place(state):
        set_up.offer_places(state, u, True)
    elif stage == Stage.REPLACE.value:
        replacements.offer_replacements(state, u)
    elif stage == Stage.MOVE.value and movement.may_move(state, state.position.units[u]):
        movement.offer_moves(state, u, most_prizes, True)
    elif stage == Stage.DECLARE.value:
        declarations.offer_attacks(state, u)
    elif stage == Stage.LOSE.value and combat.may_lose(state, u):
        add_option(state.options, Kind.LOSE.value, u, NONE + 0)
    elif stage == Stage.RETREAT.value and retreats.must_retreat(state, u):
        retreats.offer_retreats(state, u, most_prizes)


@rule
def _may_end(state: State) -> bool:
    stage, count = state.decision.stage, state.options.head.count
    if stage == Stage.ADVANCE.value:
        may_end, state.options.head.count = advances.offer_advances(state), count
        return may_end
    if stage == Stage.MOVE.value:
        return movement.may_end_moves(state)
    if stage == Stage.DECLARE.value:
        return declarations.may_end_declarations(state)
    return stage in (Stage.REPLACE.value, Stage.DEMOLISH.value, Stage.SUPPORT.value, Stage.LOWER.value)


@provides(decisions.give, State)
def give(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    """See `engine.decisions`."""
    stage = state.decision.stage
    if kind != Kind.MOVE.value or detail > is_on_map(state.position.units[unit]):
        note_order(state.options, kind, unit, here, detail, state.path)
    if kind == Kind.DONE.value:
        _end_stage(state)
    elif stage == Stage.MOVE.value:
        _give_in_moves(state, kind, unit, here, detail)
    elif is_in_battle(stage):
        _give_in_battle(state, kind, unit, here, detail)
        turn.go_on_fighting(state)
    elif stage == Stage.DECLARE.value and kind == Kind.ATTACK.value:
        declarations.declare(state, unit, here, detail)
    elif stage == Stage.PLACE.value and kind == Kind.PLACE.value:
        set_up.place(state, unit, here)
        turn.go_on_placing(state)
    elif stage == Stage.REPLACE.value and kind == Kind.REPLACE.value:
        replacements.replace_step(state, unit, here)
        if not (state.decision.imagined or replacements.has_replacements(state)):
            turn.end_phase(state)
    else:
        _give_otherwise(state, kind, unit, here, detail)


@rule
def _give_in_moves(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    if kind == Kind.OVERRUN.value:
        overruns.overrun(state, unit, here)
        turn.go_on_fighting(state)
        return
    if kind == Kind.WAIT.value:
        movement.wait(state, unit)
    elif kind == Kind.SAIL.value:
        arrivals.sail(state, unit)
    else:
        require(kind == Kind.MOVE.value or kind == Kind.EXIT.value)
        movement.move(state, unit, state.path[:detail], kind == Kind.EXIT.value)
    turn.after_a_move(state)


@rule
def _give_in_battle(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    stage = state.decision.stage
    if kind == Kind.RESULT.value and detail == NONE:
        require(state.decision.imagined)
        rolls.choose_first_to_fire(state)
        state.game.firing = ATTACKER
        rolls.take_result(state, here)
    elif stage == Stage.ROLL.value and kind == Kind.RESULT.value:
        rolls.roll(state, detail)
    elif stage == Stage.LOSE.value and kind == Kind.LOSE.value:
        combat.lose(state, unit)
    elif stage == Stage.RETREAT.value and kind == Kind.RETREAT.value:
        retreats.retreat(state, unit, state.path[:detail])
    elif stage == Stage.RETREAT.value and kind == Kind.STAND.value:
        retreats.stand(state, unit)
    elif stage == Stage.SUPPORT.value and kind == Kind.SUPPORT.value:
        support.support(state, unit, detail)
    elif stage == Stage.LOWER.value and kind == Kind.LOWER.value:
        support.lower(state)
    else:
        require(stage == Stage.ADVANCE.value and kind == Kind.ADVANCE.value)
        advances.advance(state, unit, here)


@rule
def _give_otherwise(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    stage = state.decision.stage
    if stage == Stage.DECLARE.value and kind == Kind.SPEND.value:
        require(declarations.may_spend_now(state, state.position.units[unit]))
        spend(state, unit)
        declarations.begin_declarations(state)
    elif stage == Stage.ACTIVATE.value and kind == Kind.ACTIVATE.value:
        turn.play_from(state, activations.activate(state, detail))
    elif stage == Stage.DEMOLISH.value and kind == Kind.DEMOLISH.value:
        bridges.demolish(state, bridges.next_to_try(state))
        _go_on_from_a_bridge(state)
    else:
        require(stage == Stage.ORDER.value and kind == Kind.FIGHT.value)
        declarations.bring_forward(state, here)
        turn.go_on_with_phase(state)


@rule
def _go_on_from_a_bridge(state: State) -> None:
    if not state.decision.imagined:
        turn.go_on_with_phase(state)


@rule
def _end_stage(state: State) -> None:
    stage = state.decision.stage
    state.options.head.count = 0
    require(stage == Stage.AFTER_BATTLE.value or stage == Stage.AFTER_PHASE.value or _may_end(state))
    if stage == Stage.AFTER_BATTLE.value:
        turn.go_on_with_phase(state)
    elif stage == Stage.AFTER_PHASE.value or stage == Stage.REPLACE.value:
        turn.end_phase(state)
    elif stage == Stage.MOVE.value:
        turn.end_moves(state)
    elif stage == Stage.DECLARE.value:
        declarations.end_declarations(state)
        turn.go_on_with_phase(state)
    elif stage == Stage.DEMOLISH.value:
        state.bridges[bridges.next_to_try(state)] = Bridge.STANDS.value
        _go_on_from_a_bridge(state)
    else:
        state.game.step += 1
        turn.go_on_fighting(state)


@provides(decisions.go_on, State)
def go_on(state: State, last_turn: int) -> None:
    """See `engine.decisions`."""
    while True:
        stage = state.decision.stage
        if stage == Stage.ROLL.value:
            stream = state.streams[Stream.COMBAT.value + state.decision.phasing]
            rolls.roll(state, roll_face(stream, state.rules.chart.faces))
            turn.go_on_fighting(state)
            if state.decision.pauses:
                return
        elif stage == Stage.BETWEEN_TURNS.value and state.position.clock.turn < last_turn:
            if state.log.head.count > SPARE:
                return
            turn.begin_turn(state)
        else:
            return


@provides(decisions.offer_ends, State)
def offer_ends(state: State, unit: int, most_prizes: int) -> int:
    """See `engine.decisions`."""
    state.options.head.count = 0
    if state.decision.stage == Stage.PLACE.value:
        set_up.offer_places(state, unit, False)
    else:
        movement.offer_moves(state, unit, most_prizes, False)
    return int(state.options.head.count)


@provides(decisions.offer_results, State)
def offer_results(state: State) -> int:
    """See `engine.decisions`."""
    state.options.head.count = 0
    rolls.offer_results(state)
    return int(state.options.head.count)


@provides(decisions.offer_overruns, State)
def offer_overruns(state: State) -> int:
    """See `engine.decisions`."""
    state.options.head.count = 0
    overruns.offer_overruns(state)
    return int(state.options.head.count)


@provides(decisions.is_to_move, State)
def is_to_move(state: State, unit: int) -> bool:
    """See `engine.decisions`."""
    own = state.position.units[unit]
    if state.decision.stage == Stage.PLACE.value:
        return bool(own.side == state.decision.side and set_up.is_to_place(state, own))
    return state.decision.stage == Stage.MOVE.value and movement.may_move(state, own)


@provides(decisions.may_follow, State)
def may_follow(state: State, kind: int, unit: int, hexes: int) -> bool:
    """See `engine.decisions`."""
    return movement.is_legal_move(state, state.position.units[unit], state.path[:hexes], kind == Kind.EXIT.value)


@provides(decisions.may_target, State)
def may_target(state: State, unit: int, here: int) -> int:
    """See `engine.decisions`."""
    own = state.position.units[unit]
    if has_target(state, own, here):
        return Target.COMPULSORY.value if has_duty(state, own, here) else Target.ADJACENT.value
    return Target.DISTANT.value if may_bombard(state, own, here) else Target.NONE.value


@provides(decisions.harms_attackers, State)
def harms_attackers(state: State, result: int) -> bool:
    """See `engine.decisions`."""
    meaning = state.rules.chart.meanings[result]
    is_own = state.rules.settings.return_fire != ReturnFire.NONE.value or meaning.guns_retreat
    return bool(is_own or meaning.loses[ATTACKER] or meaning.retreats[ATTACKER] or meaning.state[ATTACKER] != NONE)
