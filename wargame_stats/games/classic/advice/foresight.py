"""What the phases to come mean for the searching players: who moves and fights next, and under what effects."""

from wargame_stats.engine.conditions import holds
from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.games.classic.rules.movement import allowance, most_hexes
from wargame_stats.games.classic.rules.state import Bridge, State, outcome_for
from wargame_stats.games.classic.rules.tables import MAX_EVENTS, Does
from wargame_stats.games.classic.rules.turn import is_for_fighting, side_of
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.search.facts import MOST_TICKS
from wargame_stats.players.search.horizon import see_to_the_horizon
from wargame_stats.players.search.model import Model


@rule
def _ahead(state: State, steps: int) -> tuple[int, int]:
    """The number and the turn of the phase so many on from the one in hand."""
    count, turn = len(state.rules.phases), state.position.clock.turn
    at = (state.decision.phase if turn else count - 1) + steps
    return at % count, turn + at // count


@rule
def _is_action(state: State, phase: Record, turn: int) -> bool:
    """Whether units would move or fight in it."""
    acts = phase.does == Does.MOVE.value or is_for_fighting(phase)
    return acts and holds(
        state.rules.conditions, phase.trigger, state.books.passing, min(turn, state.position.clock.turns)
    )


@rule
def _takes_part(state: State, phase: Record, u: int) -> bool:
    return bool(state.rules.chosen[phase.units, u] and state.rules.chosen[phase.formation, u])


@rule
def effects_in(state: State, phase: Record, turn: int) -> int:
    """Those that would hold then, if no test changed."""
    found = 0
    for number in range(len(state.rules.effects)):
        found |= holds(state.rules.conditions, state.rules.effects[number].trigger, state.books.passing, turn) << number
    return int(found & phase.effects)


@rule
def _chits_left(state: State) -> tuple[int, int]:
    """Of the activations in hand: the first chit, and a bit for each from there on that could still be drawn."""
    for phase in state.rules.phases[: (state.decision.phase + 1) * (state.books.draws > 0)]:
        if (
            phase.does == Does.ACTIVATIONS.value
            and state.decision.phase < phase.next
            and state.books.draws < phase.count
        ):
            return phase.first_chit, (1 << phase.last_chit - phase.first_chit) - 1 & ~state.books.drawn
    return 0, 0


@rule
def _has_chits_left(state: State, side: int) -> bool:
    (first, left), found = _chits_left(state), False
    while left:
        found, left = found or state.rules.chits[first + lowest_bit(left)].side == side, left & left - 1
    return found


@rule
def _see_our_half(state: State, model: Model) -> None:
    """What is left of it, and who else has a go in this turn."""
    scene, clock, phases, now = (
        model.scene,
        state.position.clock,
        state.rules.phases,
        state.rules.phases[state.decision.phase],
    )
    scene.fights_next = is_for_fighting(now) or (state.rules.settings.has_overruns and now.does == Does.MOVE.value)
    scene.moves_again = scene.fights_again = scene.is_amid_moves = False
    is_ours, they_follow, we_follow = True, _has_chits_left(state, 1 - scene.side), _has_chits_left(state, scene.side)
    number = now.next if clock.turn else len(phases)
    while number < len(phases):
        phase = phases[number]
        if phase.does == Does.ACTIVATIONS.value and number > state.decision.phase:
            is_ours, they_follow, we_follow = False, True, True
        elif phase.does == Does.ACTIVATIONS.value:
            is_ours = False
        elif _is_action(state, phase, clock.turn) and side_of(state, phase) != scene.side:
            is_ours, they_follow = False, True
        elif _is_action(state, phase, clock.turn):
            we_follow |= not is_ours
            if is_ours:
                _note_own_phase(state, model, phase, now.does == Does.REPLACEMENTS.value)
        number = phase.next
    scene.is_last_half = not they_follow if clock.turn else scene.side != state.game.first
    scene.left[scene.side], scene.left[1 - scene.side] = (
        clock.turns - clock.turn + we_follow,
        clock.turns - clock.turn + they_follow,
    )


@rule
def _note_own_phase(state: State, model: Model, phase: Record, is_replacing: bool) -> None:
    scene = model.scene
    if not is_for_fighting(phase):
        scene.moves_again |= scene.fights_next or not is_replacing
        for u in range(len(model.units) * scene.moves_again):
            _add_later_move(state, model, u, phase)
    elif (scene.fights_next and not state.rules.settings.has_overruns) or is_for_fighting(
        state.rules.phases[state.decision.phase]
    ):
        scene.fights_again = True
    else:
        scene.fights_next = True
        for u in range(len(model.units)):
            model.units[u].fights = _takes_part(state, phase, u)


@rule
def _add_later_move(state: State, model: Model, u: int, phase: Record) -> None:
    unit = state.position.units[u]
    if unit.side == model.scene.side and _takes_part(state, phase, u):
        parts = _parts_of_move(state, unit, effects_in(state, phase, state.position.clock.turn), True, 1)
        model.units[u].later += parts / model.facts.terms.tick


@rule
def _see_later_activations(state: State, model: Model) -> None:
    """The moves of our formations that have yet to be activated."""
    first, left = _chits_left(state)
    while left:
        phase, left = state.rules.phases[state.rules.chits[first + lowest_bit(left)].phase], left & left - 1
        for u in range(len(model.units)):
            _add_later_move(state, model, u, phase)


@rule
def _see_next_move(state: State, model: Model, u: int) -> None:
    """All that a unit could move before it next fights. Of several routes and classes, it goes by the longest move."""
    unit, own, settings, longest = state.position.units[u], model.units[u], state.rules.settings, -1
    own.ticks[0], own.ticks[1], own.way, own.one_hex, own.moves_first = 0, 0, unit.mobility, False, False
    for steps in range(1, len(state.rules.phases) + 1):
        number, turn = _ahead(state, steps)
        phase = state.rules.phases[number]
        if side_of(state, phase) == unit.side and _is_action(state, phase, turn) and _takes_part(state, phase, u):
            if phase.does == Does.COMBAT.value and unit.side != model.scene.side:
                break
            if phase.does == Does.MOVE.value:
                parts = _add_move(state, model, u, effects_in(state, phase, turn), turn == state.position.clock.turn)
                own.way, longest = (phase.layer + unit.mobility, parts) if parts > longest else (own.way, longest)
                own.moves_first, own.one_hex = True, own.one_hex or settings.one_hex
    for supplied in range(2):
        own.ticks[supplied] = min(own.ticks[supplied] // model.facts.terms.tick, MOST_TICKS)


@rule
def _add_move(state: State, model: Model, u: int, effects: int, with_events: bool) -> int:
    """To its `ticks`, as yet in parts of a point. It gives those that it has in supply."""
    unit, own, parts = state.position.units[u], model.units[u], 0
    for supplied in range(2):
        parts = _parts_of_move(state, unit, effects, with_events, supplied)
        own.one_hex |= most_hexes(state, _held_for(state, unit, effects, supplied)) == 1
        own.ticks[supplied] += parts
    return parts


@rule
def _held_for(state: State, unit: Record, effects: int, supplied: int) -> int:
    return int(effects & unit.effects & state.rules.settings.by_standing[supplied, int(unit.commanded)])


@rule
def _parts_of_move(state: State, unit: Record, effects: int, with_events: bool, supplied: int) -> int:
    settings, held = state.rules.settings, _held_for(state, unit, effects, supplied)
    parts = allowance(state, unit, supplied == 1, with_events, held)
    parts = min(parts, (settings.drop_move + 1) * settings.per_point) if unit.drops else parts
    return int(min(parts, most_hexes(state, held) * settings.per_point))


@rule
def see_effects(state: State, model: Model) -> None:
    """Those of each side's next battles."""
    model.scene.passing = state.books.passing
    for steps in range(len(state.rules.phases) * (len(state.rules.effects) > 0), -1, -1):
        number, turn = _ahead(state, steps)
        phase = state.rules.phases[number]
        if is_for_fighting(phase):
            model.scene.effects[side_of(state, phase)] = effects_in(state, phase, turn)


@rule
def _see_events(state: State, model: Model, side: int) -> None:
    scene, turns = model.scene, state.position.clock.turns
    scene.replacements[side] = scene.weather[side] = scene.mud[side] = 0.0
    for turn in range(turns - scene.left[side] + 1, turns + 1):
        scene.replacements[side] += state.rules.incomes[turn, side]
    for event in range(MAX_EVENTS):
        number = outcome_for(state, event, side)
        if number != NONE:
            outcome = state.rules.outcomes[number]
            scene.weather[side] += 0.5 * (outcome.shift + outcome.drm) + outcome.attack[0] / outcome.attack[1] - 1.0
            scene.mud[side] += (not scene.is_last_half) * (1.0 - outcome.move[0] / outcome.move[1])


@rule
def _lay_hexside(model: Model, here: int, way: int, form: int) -> None:
    facts, bit, slot = model.facts, 1 << way, model.facts.slots[way]
    place, other, there = facts.places[here], facts.place_forms[form, here], here + facts.around[way + 1]
    place.touching, place.zoning = (
        place.touching & ~bit | other.touching & bit,
        place.zoning & ~bit | other.zoning & bit,
    )
    place.rivers, place.crossings[way] = place.rivers & ~bit | other.rivers & bit, other.crossings[way]
    for mobility in range(len(place.steps)):
        place.steps[mobility] = place.steps[mobility] & ~bit | other.steps[mobility] & bit
    for row in range(len(facts.edges)):
        edges, laid, cell = facts.edges[row, there >> 6], facts.edge_forms[form, row, there >> 6], 1 << (there & 63)
        for kind in range(len(edges)):
            edges[kind, slot] = edges[kind, slot] & ~cell | laid[kind, slot] & cell


@rule
def _see_bridges(state: State, model: Model) -> None:
    facts = model.facts
    for bridge in state.rules.bridges:
        facts.places[facts.cell_of[bridge.hexes[0]]].by_bridge = facts.places[
            facts.cell_of[bridge.hexes[1]]
        ].by_bridge = False
    for number in range(len(state.bridges)):
        bridge, is_down = state.rules.bridges[number], int(state.bridges[number] == Bridge.DESTROYED.value)
        for end in range(2):
            here = facts.cell_of[bridge.hexes[end]]
            facts.places[here].by_bridge |= (
                state.bridges[number] == Bridge.UNTRIED.value and bridge.side != model.scene.side
            )
            if is_down != model.bridges[number]:
                _lay_hexside(model, here, bridge.ways[end], is_down)
        model.bridges[number] = is_down


@rule
def foresee(state: State, model: Model) -> None:
    """As `players.search.model.set_scene`."""
    scene, clock = model.scene, state.position.clock
    scene.side, scene.turn, scene.phase = state.decision.phasing, clock.turn, state.decision.phase
    scene.turn_ends = 0 if state.decision.stage == Stage.OVER.value else clock.turns - max(clock.turn, 1) + 1
    for u in range(len(model.units)):
        model.units[u].fights, model.units[u].later, model.units[u].unspent = True, 0.0, 0.0
        _see_next_move(state, model, u)
    _see_our_half(state, model)
    see_to_the_horizon(model)
    _see_later_activations(state, model)
    for side in range(2):
        _see_events(state, model, side)
    see_effects(state, model)
    _see_bridges(state, model)
