"""The sequence of play. Each function runs on from one point in it, as far as the next stage."""

from wargame_stats.chance.streams import pick, wind_to_turn
from wargame_stats.engine.conditions import Judged
from wargame_stats.engine.decisions import NONE, Stage, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import note_course
from wargame_stats.games.classic.rules import activations, declarations
from wargame_stats.games.classic.rules.bridges import next_to_try, repair_bridges
from wargame_stats.games.classic.rules.combat import awaits_a_choice, begin_battle
from wargame_stats.games.classic.rules.events import roll_events
from wargame_stats.games.classic.rules.followers import catch_the_helpless, judge_command, use_up_stores
from wargame_stats.games.classic.rules.movement import begin_moves
from wargame_stats.games.classic.rules.overruns import end_overrun
from wargame_stats.games.classic.rules.replacements import has_replacements
from wargame_stats.games.classic.rules.set_up import next_to_place, note_starting_losses
from wargame_stats.games.classic.rules.state import Phase, State, Stream, is_triggered
from wargame_stats.games.classic.rules.supply import trace_supply, wither
from wargame_stats.games.classic.rules.tables import BY_LOT, BY_LOT_EACH_TURN, FIRST_SIDE, Does, Order
from wargame_stats.games.classic.rules.tallies import fill_pools, judge_tests
from wargame_stats.games.classic.rules.victory import count_points
from wargame_stats.jit.rules import Record, rule


@rule
def begin_turn(state: State) -> None:
    """Turn 0 is the set-up."""
    clock, first = state.position.clock, state.rules.settings.first
    clock.turn += 1
    wind_to_turn(state.streams, clock.turn)
    note(state.log, Event.PHASE, NA, NA, NA, Phase.EVENTS.value if clock.turn else Phase.SET_UP.value, 0)
    if clock.turn == 0:
        state.game.first = first if first < BY_LOT else 0
    if (first >= BY_LOT and clock.turn == 0) or (first == BY_LOT_EACH_TURN and clock.turn > 1):
        state.game.first = pick(state.streams[Stream.LOTS.value], 2)
        note(state.log, Event.ROLL, state.game.first, NA, NA, 0, 0)
    if clock.turn == 0:
        note_starting_losses(state)
        go_on_placing(state)
    else:
        roll_events(state)
        play_from(state, 0)


@rule
def go_on_placing(state: State) -> None:
    """To the next unit of the set-up."""
    u = next_to_place(state)
    if u == NONE:
        _end_turn(state)
    else:
        state.decision.phasing = state.position.units[u].side
        wait_for(state.decision, Stage.PLACE.value, state.decision.phasing)


@rule
def side_of(state: State, phase: Record) -> int:
    """Whose a phase is, in this turn."""
    return int(phase.side if phase.side < FIRST_SIDE else state.game.first ^ phase.side - FIRST_SIDE)


@rule
def is_for_fighting(phase: Record) -> bool:
    """Whether battles are declared in it."""
    return bool(phase.does == Does.COMBAT.value or phase.does == Does.BOMBARD.value)


@rule
def play_from(state: State, number: int) -> None:
    """From the beginning of a phase, or the end of the turn if there is none of that number."""
    while number != NONE and number < len(state.rules.phases) and not state.position.clock.over:
        phase = state.rules.phases[number]
        if phase.does == Does.ACTIVATIONS.value:
            number = activations.go_on(state, number)
        elif not is_triggered(state, phase.trigger):
            number = phase.next
        elif _begin_phase(state, number):
            return
        else:
            number = _close_phase(state)
    if number != NONE:
        _end_turn(state)


@rule
def enter_phase(state: State, number: int) -> None:
    """Make it the one in hand, with no unit yet having acted in it."""
    phase, game, chosen = state.rules.phases[number], state.game, state.rules.chosen
    side, game.layer, game.fought, game.battle = side_of(state, phase), phase.layer, 0, NONE
    state.decision.phase, state.decision.phasing = number, side
    for u in range(len(state.position.units)):
        unit = state.position.units[u]
        unit.is_active = unit.side == side and chosen[phase.units, u] and chosen[phase.formation, u]
        unit.spent = unit.bonus_spent = unit.hexes_entered = 0
        unit.has_moved = unit.has_attacked = unit.was_attacked = unit.has_fired = False
        unit.was_displaced = unit.was_replaced = False
        unit.drops &= unit.hex == NONE


@rule
def _begin_phase(state: State, number: int) -> bool:
    """False if it has nothing to decide."""
    phase = state.rules.phases[number]
    enter_phase(state, number)
    side = state.decision.phasing
    if phase.logged != NONE:
        note(state.log, Event.PHASE, side, NA, NA, phase.logged, 0)
    if phase.traces:
        state.scratch.laid_out = NONE
        trace_supply(state, side)
    if is_for_fighting(phase):
        trace_supply(state, 1 - side)
    judge_command(state)
    judge_tests(state, Judged.ALWAYS.value)
    return not state.position.clock.over and _awaits_orders(state, phase.does, side)


@rule
def _awaits_orders(state: State, does: int, side: int) -> bool:
    if does == Does.REPLACEMENTS.value:
        state.game.replacements = state.rules.incomes[state.position.clock.turn, side]
        fill_pools(state, side)
        wait_for(state.decision, Stage.REPLACE.value, side)
        return has_replacements(state)
    if does == Does.MOVE.value:
        begin_moves(state)
        wait_for(state.decision, Stage.MOVE.value, side)
        return True
    if does == Does.ATTRITION.value:
        wither(state, side)
        judge_tests(state, Judged.ALWAYS.value)
        return False
    wait_for(state.decision, Stage.DECLARE.value, side)
    return declarations.begin_declarations(state) or state.decision.pauses


@rule
def _close_phase(state: State) -> int:
    """It gives the number of the next."""
    phase, state.game.replacements, state.game.layer = state.rules.phases[state.decision.phase], 0, 0
    if not state.rules.settings.is_plain:
        state.books.phases_ended += 1
        if phase.does == Does.COMBAT.value:
            use_up_stores(state)
            for unit in state.position.units:
                unit.rests &= not unit.is_active
    return int(phase.next)


@rule
def end_phase(state: State) -> None:
    """To the next."""
    play_from(state, _close_phase(state))


@rule
def _pause_or_end_phase(state: State, pauses: bool) -> None:
    if pauses:
        wait_for(state.decision, Stage.AFTER_PHASE.value, NONE + 0)
    else:
        end_phase(state)


@rule
def end_moves(state: State) -> None:
    """A game that pauses does so here, unless the side's combat follows."""
    phases, side = state.rules.phases, state.decision.phasing
    catch_the_helpless(state, side)
    number = phases[state.decision.phase].next
    then = phases[min(number, len(phases) - 1)]
    fights = number < len(phases) and is_for_fighting(then) and side_of(state, then) == side
    _pause_or_end_phase(state, state.decision.pauses and not (fights and is_triggered(state, then.trigger)))


@rule
def after_a_move(state: State) -> None:
    """Back to the moves, by way of any bridge that it has reached."""
    if not state.rules.settings.is_plain:
        catch_the_helpless(state, 1 - state.decision.phasing)
        judge_tests(state, Judged.ALWAYS.value)
        go_on_with_phase(state)


@rule
def _has_ended_battle(state: State) -> bool:
    """Go on with the one in hand. False if the game waits, within it or just after."""
    if awaits_a_choice(state):
        return False
    state.game.fought += 1
    if not state.rules.settings.is_plain:
        catch_the_helpless(state, 1 - state.decision.phasing)
        catch_the_helpless(state, state.decision.phasing)
        if state.game.is_overrun:
            end_overrun(state)
        judge_tests(state, Judged.ALWAYS.value)
    wait_for(state.decision, Stage.AFTER_BATTLE.value, NONE + 0)
    return not state.decision.pauses or state.position.clock.over


@rule
def go_on_fighting(state: State) -> None:
    """To the next choice in the battle in hand, or else beyond it."""
    if _has_ended_battle(state):
        go_on_with_phase(state)


@rule
def go_on_with_phase(state: State) -> None:
    """From between two moves or battles, or from the end of the declarations."""
    decision, game = state.decision, state.game
    while not state.position.clock.over:
        if next_to_try(state) != NONE:
            wait_for(decision, Stage.DEMOLISH.value, state.rules.bridges[next_to_try(state)].side)
            return
        if state.rules.phases[decision.phase].does == Does.MOVE.value:
            wait_for(decision, Stage.MOVE.value, decision.phasing)
            return
        number, order = declarations.next_declared(state, game.battle), state.rules.settings.order
        if number == NONE:
            if order == Order.ONE_BY_ONE.value and game.battle != NONE and declarations.begin_declarations(state):
                wait_for(decision, Stage.DECLARE.value, decision.phasing)
            else:
                _pause_or_end_phase(state, decision.pauses)
            return
        is_chosen = game.battle == NONE or decision.stage == Stage.ORDER.value
        if order == Order.FREE.value and not is_chosen and declarations.next_declared(state, number) != NONE:
            wait_for(decision, Stage.ORDER.value, decision.phasing)
            return
        begin_battle(state, number)
        if not _has_ended_battle(state):
            return
    _end_turn(state)


@rule
def _end_turn(state: State) -> None:
    position = state.position
    if not position.clock.over:
        repair_bridges(state)
    count_points(state)
    note_course(position.course, position.units, position.clock.turn, state.log.head.count)
    wait_for(state.decision, Stage.OVER.value if position.clock.over else Stage.BETWEEN_TURNS.value, NONE + 0)
