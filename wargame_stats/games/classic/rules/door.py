"""These rules' form of each question and order of `engine.decisions`."""

from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine import decisions
from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage, add_option, note_order
from wargame_stats.engine.log import SPARE
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.rules import combat, declarations, movement, retreats, set_up, turn
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import Effect, State, Stream, require, roll_face
from wargame_stats.games.classic.rules.supply import may_replace, replace_step
from wargame_stats.jit.rules import provides, rule


@provides(decisions.offer, State)
def offer(state: State, unit: int, most_prizes: int) -> int:
    """See `engine.decisions`."""
    stage, options = state.decision.stage, state.options
    options.head.count = 0
    if stage == Stage.ROLL.value:
        combat.offer_results(state)
    elif stage == Stage.ADVANCE.value and unit == EVERY_UNIT:
        retreats.offer_advances(state)
    elif unit != EVERY_UNIT:
        _offer_for(state, unit, most_prizes)
    elif stage == Stage.LOSE.value:
        for u in members_of(state, state.game.role):
            _offer_for(state, u, most_prizes)
    elif stage != Stage.MOVE.value and stage != Stage.RETREAT.value:
        for u in range(len(state.position.units)):
            _offer_for(state, u, most_prizes)
    if unit == EVERY_UNIT and _may_end(state):
        add_option(options, Kind.DONE.value, NONE + 0, NONE + 0)
    return int(options.head.count)


@rule
def _offer_for(state: State, u: int, most_prizes: int) -> None:
    stage = state.decision.stage
    if stage == Stage.PLACE.value and u == set_up.next_to_place(state):
        set_up.offer_places(state, u, True)
    elif stage == Stage.REPLACE.value and may_replace(state, u):
        add_option(state.options, Kind.REPLACE.value, u, NONE + 0)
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
        may_end, state.options.head.count = retreats.offer_advances(state), count
        return may_end
    if stage == Stage.MOVE.value:
        return movement.may_end_moves(state)
    return stage == Stage.REPLACE.value or (stage == Stage.DECLARE.value and declarations.may_end_declarations(state))


@provides(decisions.give, State)
def give(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    """See `engine.decisions`."""
    stage = state.decision.stage
    if kind != Kind.MOVE.value or detail > is_on_map(state.position.units[unit]):
        note_order(state.options, kind, unit, here, detail, state.path)
    if kind == Kind.DONE.value:
        _end_stage(state)
    elif stage == Stage.MOVE.value and (kind == Kind.MOVE.value or kind == Kind.EXIT.value):
        movement.move(state, unit, state.path[:detail], kind == Kind.EXIT.value)
    elif stage == Stage.MOVE.value and kind == Kind.WAIT.value:
        movement.wait(state, unit)
    elif stage == Stage.DECLARE.value and kind == Kind.ATTACK.value:
        declarations.declare(state, unit, here, detail)
    elif stage == Stage.PLACE.value and kind == Kind.PLACE.value:
        set_up.place(state, unit, here)
        turn.go_on_placing(state)
    elif stage == Stage.REPLACE.value and kind == Kind.REPLACE.value:
        replace_step(state, unit)
        turn.go_on_replacing(state)
    else:
        _give_in_battle(state, kind, unit, here, detail)
        turn.go_on_fighting(state)


@rule
def _give_in_battle(state: State, kind: int, unit: int, here: int, detail: int) -> None:
    stage = state.decision.stage
    if stage == Stage.ROLL.value and kind == Kind.RESULT.value:
        combat.roll(state, detail)
    elif stage == Stage.LOSE.value and kind == Kind.LOSE.value:
        combat.lose(state, unit)
    elif stage == Stage.RETREAT.value and kind == Kind.RETREAT.value:
        retreats.retreat(state, unit, state.path[:detail])
    elif stage == Stage.RETREAT.value and kind == Kind.STAND.value:
        retreats.stand(state, unit)
    else:
        require(stage == Stage.ADVANCE.value and kind == Kind.ADVANCE.value)
        retreats.advance(state, unit, here)


@rule
def _end_stage(state: State) -> None:
    stage = state.decision.stage
    state.options.head.count = 0
    require(stage == Stage.AFTER_BATTLE.value or stage == Stage.AFTER_COMBAT.value or _may_end(state))
    if stage == Stage.AFTER_BATTLE.value:
        turn.next_to_fight(state)
    elif stage == Stage.AFTER_COMBAT.value:
        turn.end_player_turn(state)
    elif stage == Stage.REPLACE.value:
        state.game.replacements = 0
        turn.go_on_replacing(state)
    elif stage == Stage.MOVE.value:
        turn.begin_combat(state)
    elif stage == Stage.DECLARE.value:
        declarations.end_declarations(state)
        turn.next_to_fight(state)
    else:
        state.game.effect = Effect.END.value
        turn.go_on_fighting(state)


@provides(decisions.go_on, State)
def go_on(state: State, last_turn: int) -> None:
    """See `engine.decisions`."""
    while True:
        stage = state.decision.stage
        if stage == Stage.ROLL.value:
            stream = state.streams[Stream.COMBAT.value + state.decision.phasing]
            combat.roll(state, roll_face(stream, state.rules.chart.faces))
            turn.go_on_fighting(state)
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


@provides(decisions.is_to_move, State)
def is_to_move(state: State, unit: int) -> bool:
    """See `engine.decisions`."""
    own = state.position.units[unit]
    if state.decision.stage == Stage.PLACE.value:
        return bool(own.side == state.decision.side and set_up.is_to_place(state, own))
    return movement.may_move(state, own)


@provides(decisions.targets_of, State)
def targets_of(state: State, unit: int) -> int:
    """See `engine.decisions`."""
    return int(state.position.units[unit].targets + 0)


@provides(decisions.harms_attackers, State)
def harms_attackers(state: State, result: int) -> bool:
    """See `engine.decisions`."""
    meaning = state.rules.chart.meanings[result]
    return bool(meaning.loses[ATTACKER] or meaning.retreats[ATTACKER] or meaning.state[ATTACKER] != NONE)
