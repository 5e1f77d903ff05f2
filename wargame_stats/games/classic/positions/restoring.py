"""From a position's file to the arrays that a game starts with. The rules run here as plain Python."""

from collections.abc import Mapping

import numpy as np

from wargame_stats.engine.decisions import NONE, Stage, is_in_battle, wait_for
from wargame_stats.engine.log import NA, Event, drain, note
from wargame_stats.engine.options import PHASES
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.positions import books, forces, further_battles
from wargame_stats.games.classic.positions.battles import lay_battles
from wargame_stats.games.classic.positions.reading import Reading
from wargame_stats.games.classic.positions.schema import START, UnitNow, outcome_names
from wargame_stats.games.classic.rules import turn
from wargame_stats.games.classic.rules.activations import offer_chits
from wargame_stats.games.classic.rules.bridges import next_to_try
from wargame_stats.games.classic.rules.movement import begin_moves
from wargame_stats.games.classic.rules.replacements import has_replacements
from wargame_stats.games.classic.rules.set_up import next_to_place
from wargame_stats.games.classic.rules.state import Declare, Phase, State
from wargame_stats.games.classic.rules.tables import BY_LOT, BY_LOT_EACH_TURN, Does
from wargame_stats.games.classic.sitting import Start
from wargame_stats.jit.rules import Records
from wargame_stats.scenario.positions import PositionFile
from wargame_stats.scenario.scenario import SavedPosition, Scenario

_STAGES = {name: stage for stage, name in PHASES.items()} | {START: Stage.BETWEEN_TURNS}
_ONE_IS_REACHED = "one is 'reached' in the phase 'demolition', and at no other time. Mend either."


def restored(scenario: Scenario, file: PositionFile) -> tuple[Start, SavedPosition]:
    """An impossible position is refused with its cause."""
    reading = Reading(scenario, file)
    state, stage = reading.state, _stage_of(reading)
    _set_clock(reading, stage)
    _set_events(reading)
    books.lay_books(reading, stage)
    said = forces.lay_units(reading)
    forces.lay_control(reading)
    forces.count_score(reading)
    books.lay_units(reading, said)
    _begin(reading, stage, said)
    position = SavedPosition(file, reading.saved.turn, _opening(reading), scenario)
    unkept = {name: None for name, each in scenario.start.state._asdict().items() if each is None}
    field = scenario.start.field._replace(**state.position._asdict())
    return scenario.start._replace(state=state._replace(**unkept), field=field), position  # type: ignore[arg-type]


def _stage_of(reading: Reading) -> Stage:
    """And that the file has the keys of that phase, and no others."""
    saved, last = reading.saved, reading.scenario.turns
    reading.require(
        0 <= saved.turn <= last, ("turn",), f"is {saved.turn}, and the game ends with {last}. Give 0 to {last}."
    )
    usual = Stage.PLACE if not saved.turn else Stage.REPLACE if saved.side else Stage.BETWEEN_TURNS
    stage = _STAGES[saved.phase] if saved.phase else usual
    reading.require((stage == Stage.PLACE) == (not saved.turn), ("phase",), "the set-up is turn 0. Mend phase or turn.")
    has_side, in_battle = Stage.PLACE < stage < Stage.ROLL, is_in_battle(stage)
    is_plain = reading.state.rules.settings.is_plain
    cause = "this scenario has no support, and no odds are lowered. Give another phase."
    reading.require(not (in_battle and is_plain and stage < Stage.LOSE), ("phase",), cause)
    phase = next(name for name, each in _STAGES.items() if each == stage)
    for key, is_allowed, is_needed in (
        ("side", has_side, has_side),
        ("events", has_side, False),
        ("replacements", stage == Stage.REPLACE, False),
        ("battles", in_battle or stage in (Stage.DECLARE, Stage.DEMOLISH, Stage.ORDER), stage == Stage.ORDER),
        ("fighting", in_battle and is_plain, in_battle and is_plain),
        ("in_hand", in_battle and not is_plain, in_battle and not is_plain),
    ):
        given = getattr(saved, key)
        reading.require(is_allowed or not given, (key,), f"has no place in the phase '{phase}'. Take it out.")
        reading.require(given or not is_needed, (key,), f"is missing, and the phase '{phase}' needs it. Add it.")
    return stage


def _set_clock(reading: Reading, stage: Stage) -> None:
    state, saved, rule = reading.state, reading.saved, reading.state.rules.settings.first
    is_between = stage == Stage.BETWEEN_TURNS
    state.position.clock.turn = saved.turn - is_between
    if saved.side:
        state.decision.phasing = reading.side(saved.side, ("side",))
    if saved.first:
        state.game.first = reading.side(saved.first, ("first",))
        is_possible = rule >= BY_LOT or rule == state.game.first
        reading.require(is_possible, ("first",), "the scenario has the other side move first. Take it out.")
    elif rule < BY_LOT:
        state.game.first = rule
    else:
        is_to_be_drawn = is_between and rule == BY_LOT_EACH_TURN and saved.turn > 1
        reading.require(is_to_be_drawn, ("first",), "is missing. Name the side that won the lot for the first move.")


def _set_events(reading: Reading) -> None:
    outcomes: dict[str, dict[str, int]] = {}
    for number, (event, outcome) in enumerate(outcome_names(reading.scenario)):
        outcomes.setdefault(event, {})[outcome] = number
    numbered = {event: (number, own) for number, (event, own) in enumerate(outcomes.items())}
    for event, outcome in reading.saved.events.items():
        number, own = reading.named(event, numbered, ("events", event))
        reading.state.game.outcomes[number] = reading.named(outcome, own, ("events", event))


def _begin(reading: Reading, stage: Stage, said: Mapping[int, UnitNow]) -> None:
    """Stop the rules at the stage, or at the next if nothing is left to do in it."""
    state, left = reading.state, reading.saved.replacements
    if stage == Stage.PLACE:
        forces.check_room_to_set_up(reading)
        is_over = next_to_place(state) == NONE
        reading.require(not is_over, ("phase",), f'every unit is set up. Give turn = 1 and phase = "{START}".')
        turn.go_on_placing(state)
    elif stage == Stage.REPLACE:
        most = state.rules.incomes[reading.saved.turn, state.decision.phasing]
        state.game.replacements = most if left is None else min(left, most)
        wait_for(state.decision, stage, state.decision.phasing)
        if not has_replacements(state) and state.rules.settings.is_plain:
            turn.end_phase(state)
        elif not has_replacements(state):
            reading.require(False, ("phase",), "there is no replacement to take. Give the phase that follows.")
    elif stage == Stage.ACTIVATE:
        wait_for(state.decision, stage, state.decision.phasing)
        reading.require(offer_chits(state, state.decision.side), ("side",), "has no formation left to activate.")
    elif state.rules.phases[state.decision.phase].does == Does.MOVE and stage != Stage.BETWEEN_TURNS:
        begin_moves(state)
        wait_for(state.decision, Stage.MOVE, state.decision.phasing)
    elif stage != Stage.BETWEEN_TURNS:
        lay_battles(reading, stage)
    if state.decision.stage == Stage.MOVE:
        books.lay_moves(reading, said)
    if given := reading.saved.in_hand:
        state.game.battle, state.game.battles = 0, max(state.game.battles, 1)
        further_battles.lay(reading, given, stage)
    else:
        reading.require((stage == Stage.DEMOLISH) == (next_to_try(state) != NONE), ("bridges",), _ONE_IS_REACHED)
    if stage == Stage.DEMOLISH:
        wait_for(state.decision, stage, state.rules.bridges[next_to_try(state)].side)
    state.position.clock.paused_for = state.decision.side


def _opening(reading: Reading) -> Records:
    """Events that lay the position out, and then name the phase that goes on."""
    state, log, stage = reading.state, reading.state.log, reading.state.decision.stage
    drain(log)
    note(log, Event.PHASE, NA, NA, NA, Phase.SAVED_POSITION, 0)
    for u in range(len(state.position.units)):
        _note_unit(state, u, reading.saved.turn)
    control = state.position.stacks["control"]
    for here in np.flatnonzero(control != reading.scenario.home).tolist():
        note(log, Event.CONTROL, control[here], NA, here, NA, 0)
    if stage == Stage.PLACE:
        note(log, Event.PHASE, NA, NA, NA, Phase.SET_UP, 0)
    elif stage != Stage.BETWEEN_TURNS:
        logged = state.rules.phases[state.decision.phase].logged
        note(log, Event.PHASE, state.decision.phasing, NA, NA, Phase.MOVEMENT if logged == NONE else logged, 0)
    return drain(log).copy()


def _note_unit(state: State, u: int, now: int) -> None:
    unit = state.position.units[u]
    if is_on_map(unit):
        note(state.log, Event.PLACE, unit.side, u, unit.hex, NA, 0)
        marks = [len(Declare) + number for number, last in enumerate(unit.states) if last >= max(now, 1)]
        for what in [Declare.OUT_OF_SUPPLY] * (not unit.supplied) + marks:
            note(state.log, Event.DECLARE, unit.side, u, unit.hex, what, 0)
    if 0 < unit.lost < unit.steps:
        note(state.log, Event.WEAR, unit.side, u, unit.hex, NA, unit.lost)
