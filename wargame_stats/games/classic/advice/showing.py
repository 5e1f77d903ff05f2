"""Shows a game of these rules to the searching players, and seats them at it."""

from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.engine import decisions
from wargame_stats.engine.conditions import ALWAYS
from wargame_stats.engine.decisions import NONE, Stage, wait_for
from wargame_stats.engine.position import Status, is_on_map
from wargame_stats.games.classic.advice.foresight import foresee, see_effects
from wargame_stats.games.classic.rules import door  # noqa: F401
from wargame_stats.games.classic.rules.movement import exit_points, limits_of, may_move
from wargame_stats.games.classic.rules.odds import barrage_of, share_of
from wargame_stats.games.classic.rules.rehearsal import stage_battle
from wargame_stats.games.classic.rules.rolls import choose_first_to_fire, column_in_hand
from wargame_stats.games.classic.rules.state import Part, State, Step, is_triggered
from wargame_stats.games.classic.rules.support import count_gun, count_point, lower, may_draw_on, may_lower, may_protect
from wargame_stats.games.classic.rules.tables import COUNTS, TWELFTHS, Count, Counts
from wargame_stats.games.classic.rules.tallies import amount_of, count_of, income_of
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Array, Record, by_reference, divide_up, provides, rule
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.search import model as models
from wargame_stats.players.search.changes import lift, put, settle_control
from wargame_stats.players.search.deciding import play
from wargame_stats.players.search.model import Model, Where
from wargame_stats.players.search.searcher import Searcher

UNCERTAIN_WAIT = 2
"""The turns that a unit is taken to wait, whose arrival hangs on a test that does not hold."""
USUAL_BATTLES = 3
"""That a side is taken to have in prospect, before it has moved."""


def play_by_search(state: State, searcher: Searcher, lessons: Lessons, seats: int, last_turn: int, once: bool) -> None:
    """The compiled entry point of `players.search.deciding.play`."""
    play(by_reference(state), by_reference(searcher), by_reference(lessons), seats, last_turn, once)


@provides(models.set_scene, State)
def set_scene(state: State, model: Model) -> None:
    """See `players.search.model`."""
    foresee(state, model)
    for side in range(2):
        for role in range(2):
            model.scene.support[side, role] = 0.0
    for number in range(len(state.rules.pools)):
        pool = state.rules.pools[number]
        points = _usual_share(state, number, USUAL_BATTLES + 0) * is_triggered(state, pool.trigger)
        for role in range(2):
            model.scene.support[pool.side, role] += 0.5 * points * _strength_of_a_point(model, pool, role)


@rule
def _usual_share(state: State, number: int, battles: int) -> int:
    """The points of a pool that one of so many possible battles is taken to get, if half the others are fought."""
    return int(min(divide_up(2 * state.books.pools[number], battles + 1), state.rules.pools[number].most))


@rule
def _strength_of_a_point(model: Model, pool: Record, role: int) -> float:
    return float(
        pool.strength[role] + (abs(pool.shift[role]) + 0.5 * abs(pool.drm[role])) * 0.7 * model.facts.terms.strength
    )


@provides(decisions.rehearse, State)
def rehearse(state: State, attackers: Array, hexes: Array, battles: int, lowered: int) -> bool:
    """See `engine.decisions`. Every gun that could is taken to protect, and each pool to give its usual share."""
    stage_battle(state, attackers, hexes)
    # No support and no lowering of the odds can make a forbidden attack legal.
    may_change = not state.rules.settings.is_plain and column_in_hand(state)[0] != NONE
    for unit in state.position.units[: len(state.position.units) * (may_change and state.rules.settings.has_guns)]:
        if may_protect(state, unit):
            count_gun(state, unit)
    for number in range(len(state.rules.pools) * may_change):
        role = state.rules.pools[number].side ^ state.decision.phasing
        for _ in range(_usual_share(state, number, battles) * may_draw_on(state, number, role)):
            count_point(state, number, role)
    for _ in range(lowered):
        lower(state)
    could_lower = may_change and may_lower(state)
    if state.rules.settings.return_fire and column_in_hand(state)[0] != NONE:
        choose_first_to_fire(state)
    state.game.step = Step.ROLL.value
    wait_for(state.decision, Stage.ROLL.value, NONE + 0)
    return could_lower


@provides(models.show, State)
def show(state: State, model: Model) -> None:
    """See `players.search.model`."""
    game, scene, turn = state.game, model.scene, state.position.clock.turn
    if not state.rules.settings.is_plain:
        _show_books(state, model)
    changed, count = state.mustered[0], 0
    for u in range(len(model.units)):
        unit, own = state.position.units[u], model.units[u]
        version = unit.lost + 16 * unit.status + (unit.is_spent << 7) + ((unit.shots == 0) << 12) + (unit.attack << 16)
        version += unit.defense << 32
        for number in range(len(state.rules.chart.states)):
            version += (unit.states[number] >= turn) << 8 + number
        is_there = own.where == Where.ON_MAP.value and own.cell == model.facts.cell_of[unit.hex]
        is_same = is_there if is_on_map(unit) and not unit.is_spent else own.where == own.real_where
        own.has_exited = unit.status == Status.EXITED
        unspent = _unspent(state, unit) / model.facts.terms.tick if scene.is_amid_moves else 0.0
        if version != own.version or not is_same or unspent != own.unspent:
            own.version, changed[count], count = version, u, count + 1
            lift(model, u)
            own.later, own.unspent = max(own.later + unspent - own.unspent, 0.0), unspent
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
def _unspent(state: State, unit: Record) -> int:
    """Of its move in the phase in hand."""
    may_go_on = unit.side == state.decision.phasing and is_on_map(unit) and may_move(state, unit)
    return max(limits_of(state, unit).budget, 0) if may_go_on else 0


@rule
def _show_books(state: State, model: Model) -> None:
    """The tests, the tallies that no move changes, and the pools."""
    scene, books, effects = model.scene, state.books, (model.scene.effects[0], model.scene.effects[1])
    if scene.passing != books.passing:
        see_effects(state, model)
    for own in model.units[: len(model.units) * (effects != (scene.effects[0], scene.effects[1]))]:
        own.version = NONE
    for number in range(COUNTS):
        scene.tallies[number] = books.tallies[number]
    for number in range(len(state.rules.tallies)):
        if state.rules.tallies[number].counts == Counts.LOST.value:
            scene.tallies[Count.OWN.value + number] = count_of(state, number)
    scene.in_pools[0] = scene.in_pools[1] = scene.to_pools[0] = scene.to_pools[1] = 0.0
    for number in range(len(state.rules.pools)):
        _show_pool(state, model, number)
    for unit in state.position.units[: len(model.units) * state.rules.settings.has_guns]:
        scene.to_pools[unit.side] += is_on_map(unit) * max(unit.shots, 0) * barrage_of(unit)


@rule
def _show_pool(state: State, model: Model, number: int) -> None:
    """A point that rebuilds counts as half a usual unit."""
    scene, pool, clock = model.scene, state.rules.pools[number], state.position.clock
    strength = max(_strength_of_a_point(model, pool, ATTACKER + 0), _strength_of_a_point(model, pool, DEFENDER + 0))
    strength = strength if pool.rebuilds == NONE else 0.5 * (1.0 if pool.by_factor else model.facts.terms.strength)
    scene.in_pools[pool.side] += strength * state.books.pools[number]
    unworn = pool.wear * state.books.used[number] % TWELFTHS / TWELFTHS
    for turn in range(clock.turn + 1, min(clock.turn + 6, clock.turns) + 1):
        scene.to_pools[pool.side] += strength * max(income_of(state, number, turn) - unworn, 0.0)


@rule
def _show_unit(state: State, model: Model, u: int) -> None:
    unit, own, scene = state.position.units[u], model.units[u], model.scene
    _show_strengths(state, model, unit, own)
    _show_stakes(state, model, u)
    next_move = model.facts.terms.turns - scene.left[own.side] + 1
    # One of ours stays in doubt, as it is while we plan the move that would bring it, so that the move gets the credit.
    is_held = not is_triggered(state, unit.trigger + 0) or (unit.trigger != ALWAYS and own.side == scene.side)
    own.supplied, own.led, own.fed, own.wait = True, True, True, max(unit.arrives - next_move, UNCERTAIN_WAIT * is_held)
    own.enters = unit.status == Status.WAITING and 0 < unit.arrives <= next_move and unit.entry != 0 and not is_held
    own.entry, own.real_where = lowest_bit(unit.entry) if own.enters else 0, Where.NOWHERE.value
    if is_on_map(unit) and not unit.is_spent:
        put(model, u, Where.ON_MAP.value, model.facts.cell_of[unit.hex])
    elif unit.status == Status.WAITING and unit.arrives <= min(
        model.facts.terms.turns, scene.turn + model.facts.terms.horizon
    ):
        own.real_where = Where.WAITING.value
        put(model, u, Where.WAITING.value, model.facts.pieces[u].home)


@rule
def _multiplier(state: State, effects: int, role: int) -> float:
    found = 1.0
    while effects:
        effect, effects = state.rules.effects[lowest_bit(effects)], effects & effects - 1
        given = effect.defense if role else effect.attack
        found *= given[0] / given[1]
    return found


@rule
def _show_strengths(state: State, model: Model, unit: Record, own: Record) -> None:
    settings = state.rules.settings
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
    for role in range(2):
        held = unit.effects & settings.everywhere & model.scene.effects[unit.side ^ role]
        whole = _multiplier(state, held & settings.by_standing[1, 1], role)
        cut = settings.supply_defense if role else settings.supply_attack
        own.if_cut[role] = (
            cut[0] / cut[1] * _multiplier(state, held & settings.by_standing[0, 1], role) / max(whole, 1e-3)
        )
        own.if_unled[role] = _multiplier(state, held & settings.by_standing[1, 0], role) / max(whole, 1e-3)
        own.attack, own.defense = (
            own.attack * (1.0 if role else whole),
            own.defense * (max(whole, 1e-3) if role else 1.0),
        )
    is_gun = unit.range > 0 and unit.shots != 0
    own.barrage, own.protection = is_gun * barrage_of(unit), is_gun * share_of(unit, unit.protective_fire + 0)
    own.effects, own.opposes, own.hunger = unit.effects, unit.opposes, unit.hunger / (1.0 + settings.patience)


@rule
def _show_stakes(state: State, model: Model, u: int) -> None:
    """What its loss and its exit would be worth, in points and in tallies."""
    unit, own, of_points = state.position.units[u], model.units[u], model.facts.terms.of_points
    own.bounty = (unit.points + own.steps * state.rules.sides[1 - unit.side].step) * of_points[1 - unit.side]
    own.exit_points = exit_points(state, unit.side + 0, own.steps, unit.attack + 0)
    own.exit_worth = own.exit_points * of_points[unit.side]
    for number in range(len(state.rules.tallies)):
        tally, worth = state.rules.tallies[number], model.facts.tallies[number].worth[0] * (1 - 2 * unit.side)
        amount = amount_of(unit, tally.per, unit.lost) * (
            state.rules.chosen[tally.units, u] and tally.counts != Counts.HELD.value
        )
        own.amounts[number] = amount
        own.bounty += amount * max(-worth, 0.0) * (tally.counts == Counts.LOST.value)
        own.bounty += amount * max(worth, 0.0) * model.facts.tallies[number].of_survivors
        own.exit_worth += amount * max(worth, 0.0) * (tally.counts == Counts.EXITED.value)
