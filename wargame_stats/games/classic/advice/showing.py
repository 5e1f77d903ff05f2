"""Shows a game of these rules to the searching players, and seats them at it."""

from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.position import Status, is_on_map
from wargame_stats.games.classic.rules import door, rehearsal  # noqa: F401
from wargame_stats.games.classic.rules.movement import allowance, exit_points
from wargame_stats.games.classic.rules.state import MAX_EVENTS, Part, State, outcome_for
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Record, by_reference, provides, rule
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.search import model as models
from wargame_stats.players.search.deciding import play
from wargame_stats.players.search.facts import MOST_TICKS
from wargame_stats.players.search.model import Model, Where, lift, put, settle_control
from wargame_stats.players.search.searcher import Searcher


def play_by_search(state: State, searcher: Searcher, lessons: Lessons, seats: int, last_turn: int, once: bool) -> None:
    """The compiled entry point of `players.search.deciding.play`."""
    play(by_reference(state), by_reference(searcher), by_reference(lessons), seats, last_turn, once)


@provides(models.set_scene, State)
def set_scene(state: State, model: Model) -> None:
    """See `players.search.model`."""
    scene, clock, ours = model.scene, state.position.clock, state.decision.phasing
    scene.side, scene.turn, scene.is_last_half = ours, clock.turn, ours != state.game.first
    this_turn = clock.turn > 0 and not scene.is_last_half
    scene.left[ours], scene.left[1 - ours] = clock.turns - clock.turn, clock.turns - clock.turn + this_turn
    scene.turn_ends = 0 if state.decision.stage == Stage.OVER.value else clock.turns - max(clock.turn, 1) + 1
    for side in range(2):
        scene.replacements[side] = scene.weather[side] = scene.mud[side] = 0.0
        for turn in range(clock.turns - scene.left[side] + 1, clock.turns + 1):
            scene.replacements[side] += state.rules.replacements[turn, side]
        for event in range(MAX_EVENTS):
            number = outcome_for(state, event, side)
            if number != NONE:
                outcome = state.rules.outcomes[number]
                scene.weather[side] += 0.5 * (outcome.shift + outcome.drm) + outcome.attack[0] / outcome.attack[1] - 1.0
                scene.mud[side] += this_turn * (1.0 - outcome.move[0] / outcome.move[1])
    for u in range(len(model.units)):
        for supplied in range(2):
            parts = allowance(state, state.position.units[u], supplied == 1, this_turn)
            model.units[u].ticks[supplied] = min(parts // model.facts.terms.tick, MOST_TICKS)


@provides(models.show, State)
def show(state: State, model: Model) -> None:
    """See `players.search.model`."""
    game, scene, turn = state.game, model.scene, state.position.clock.turn
    changed, count = state.mustered[0], 0
    for u in range(len(model.units)):
        unit, own = state.position.units[u], model.units[u]
        version = unit.lost + 16 * unit.status
        for number in range(len(state.rules.chart.states)):
            version += (unit.states[number] >= turn) << 8 + number
        is_there = own.where == Where.ON_MAP.value and own.cell == model.facts.cell_of[unit.hex]
        if version != own.version or not (is_there if is_on_map(unit) else own.where == own.real_where):
            own.version, changed[count], count = version, u, count + 1
            lift(model, u)
    for u in changed[:count]:  # only now, since one may have taken an enemy's place
        _show_unit(state, model, u)
    for number in range(len(model.objectives)):
        objective = model.objectives[number]
        objective.real_control, objective.passes = state.position.stacks[model.facts.goals[number].hex].control, 0
        if objective.control != objective.real_control:
            settle_control(model, number)
    for side in range(2):
        scene.kills[side], scene.exits[side], scene.earned[side] = game.kills[side], game.exits[side], 0.0
        for part in range(Part.EACH_TURN.value, game.score.shape[1]):
            scene.earned[side] += game.score[side, part]


@rule
def _show_unit(state: State, model: Model, u: int) -> None:
    unit, own, scene = state.position.units[u], model.units[u], model.scene
    _show_strengths(state, unit, own)
    next_move = model.facts.terms.turns - scene.left[own.side] + 1
    own.supplied, own.wait = True, max(unit.arrives - next_move, 0)
    own.enters = unit.status == Status.WAITING and 0 < unit.arrives <= next_move and unit.entry != 0
    own.entry, own.real_where = lowest_bit(unit.entry) if own.enters else 0, Where.NOWHERE.value
    if is_on_map(unit):
        put(model, u, Where.ON_MAP.value, model.facts.cell_of[unit.hex])
    elif unit.status == Status.WAITING and unit.arrives <= model.facts.terms.turns:
        own.real_where = Where.WAITING.value
        put(model, u, Where.WAITING.value, model.facts.pieces[u].home)


@rule
def _show_strengths(state: State, unit: Record, own: Record) -> None:
    own.steps, own.worn, own.attack, own.defense = (
        unit.steps - unit.lost,
        unit.lost / unit.steps,
        unit.attack,
        unit.defense,
    )
    for number in range(len(state.rules.chart.states)):
        if unit.states[number] >= max(state.position.clock.turn, 1):
            given = state.rules.chart.states[number]
            own.attack *= given.attack[0] / given.attack[1]
            own.defense *= given.defense[0] / given.defense[1]
    own.bounty = unit.points + own.steps * state.rules.sides[1 - unit.side].step
    own.exit_points = exit_points(state, unit.side + 0, own.steps, unit.attack + 0)
