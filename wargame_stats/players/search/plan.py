"""A plan of the whole side's moves: one end for each unit, shown in the model until its orders are given."""

from wargame_stats.engine.decisions import (
    NONE,
    Kind,
    Stage,
    State,
    give,
    has_path,
    is_to_move,
    may_follow,
    offer,
    offer_ends,
)
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.orders import take
from wargame_stats.players.search.changes import lift, put, settle_control
from wargame_stats.players.search.model import Where
from wargame_stats.players.search.searcher import MOST_ENDS, MOST_PLACES, Searcher

INERTIA = 2e-6
"""What a change must gain."""
PRIZES = 3
"""The nearest objectives by which a unit's paths are told apart."""


@rule
def list_ends(state: State, searcher: Searcher) -> None:
    """And begin a plan in which all stand still."""
    notes, model = searcher.notes, searcher.model
    notes.ends, notes.movers, notes.is_whole = 0, 0, True
    for here in range(len(searcher.first_end)):
        searcher.first_end[here], searcher.load[here] = NONE, model.cells[here].size
    for mover in searcher.movers:
        mover.is_planned = False
    for u in range(len(model.units)):
        if is_to_move(state, u):
            if notes.ends > MOST_ENDS:
                notes.is_whole = False
                break
            mover, unit = searcher.movers[u], model.units[u]
            mover.first, mover.origin, mover.is_planned = notes.ends, unit.cell, True
            _list_own_ends(state, searcher, u)
            mover.last, mover.wait = notes.ends, NONE if unit.where == Where.ON_MAP.value else unit.wait
            searcher.order[notes.movers], notes.movers = u, notes.movers + 1
    stand_still(searcher)


@rule
def stand_still(searcher: Searcher) -> None:
    """Begin a plan from the ends that are listed, in a model that holds none."""
    for u in searcher.order[: searcher.notes.movers]:
        mover = searcher.movers[u]
        mover.chosen = mover.first if mover.wait == NONE else NONE
        _pass_along(searcher, mover.chosen, 1)


@rule
def _list_own_ends(state: State, searcher: Searcher, u: int) -> None:
    """Each route is an end, and so is each exit and each place."""
    count, first, routes = offer_ends(state, u, PRIZES + 0), searcher.notes.ends, state.routes.found
    for route in routes[: state.routes.head.count if state.decision.stage == Stage.MOVE.value else 0]:
        _add_end(searcher, u, Kind.MOVE.value, route.hex + 0, NONE if route.before == NONE else first + route.before)
    stride = count // MOST_PLACES + 1 if state.decision.stage == Stage.PLACE.value else 1
    for option in state.options.listed[u % stride : count : stride]:
        if option.kind != Kind.MOVE.value:
            before = NONE if option.route == NONE else routes[option.route].before + 0
            _add_end(searcher, u, option.kind, option.hex, NONE if before == NONE else first + before)


@rule
def _add_end(searcher: Searcher, u: int, kind: int, here: int, before: int) -> None:
    at, cell = searcher.notes.ends, searcher.movers[u].origin if here == NONE else searcher.model.facts.cell_of[here]
    end, searcher.notes.ends = searcher.ends[at], at + 1
    end.unit, end.kind, end.hex, end.cell, end.before, end.promise = u, kind, here, cell, before, 0.0
    end.march = 0.0
    if kind == Kind.MOVE.value:
        end.other, searcher.first_end[cell] = searcher.first_end[cell], at


@rule
def _count_march(searcher: Searcher, at: int, sign: int) -> None:
    scene = searcher.model.scene
    scene.urged += sign * searcher.ends[at].march * scene.urge / scene.army


@rule
def is_off(end: Record) -> bool:
    """Whether an end leaves its unit off the map."""
    return bool(end.kind == Kind.EXIT.value or end.kind == Kind.SAIL.value or end.kind == Kind.WAIT.value)


@rule
def _pass_along(searcher: Searcher, at: int, sign: int) -> None:
    model = searcher.model
    while at != NONE and searcher.ends[at].hex != NONE:
        number, at = model.facts.places[searcher.ends[at].cell].objective + 0, searcher.ends[at].before + 0
        if number != NONE:
            model.objectives[number].passes += sign
            settle_control(model, number)


@rule
def stake_taken(searcher: Searcher, at: int) -> float:
    """Of the objectives on the way to an end that are not ours yet."""
    model, stake = searcher.model, 0.0
    while at != NONE:
        number, at = model.facts.places[searcher.ends[at].cell].objective, searcher.ends[at].before + 0
        if number != NONE and model.objectives[number].control != model.scene.side:
            stake += model.objectives[number].stake
    return stake


@rule
def _count_exit(searcher: Searcher, unit: Record, sign: int) -> None:
    searcher.model.scene.earned[unit.side] += sign * unit.exit_points
    searcher.model.scene.exits[unit.side] += sign
    unit.has_exited = sign > 0


@rule
def take_back(searcher: Searcher, u: int) -> None:
    """Lift a unit out of the plan."""
    mover = searcher.movers[u]
    lift(searcher.model, u)
    if mover.chosen != NONE:
        _pass_along(searcher, mover.chosen, -1)
        _count_march(searcher, mover.chosen, -1)
        if searcher.ends[mover.chosen].kind == Kind.EXIT.value:
            _count_exit(searcher, searcher.model.units[u], -1)
    mover.chosen = NONE


@rule
def choose(searcher: Searcher, u: int, at: int) -> None:
    """Give a unit an end in place of the one that it has. With `NONE`, it waits off the map."""
    mover, model = searcher.movers[u], searcher.model
    if at != NONE:
        _pass_along(searcher, at, 1)  # first, so that an objective on both paths does not change hands
        _count_march(searcher, at, 1)
    take_back(searcher, u)
    mover.chosen = at
    if at == NONE:
        model.units[u].wait = mover.wait
        put(model, u, Where.WAITING.value, mover.origin)
    elif searcher.ends[at].kind == Kind.EXIT.value:
        _count_exit(searcher, model.units[u], 1)
    elif is_off(searcher.ends[at]):
        port, model.units[u].wait = model.facts.places[searcher.ends[at].cell].far_port[model.scene.side] + 0, 0
        put(model, u, Where.WAITING.value, port if searcher.ends[at].kind == Kind.SAIL.value else mover.origin)
    else:
        put(model, u, Where.ON_MAP.value, searcher.ends[at].cell + 0)


@rule
def has_room(searcher: Searcher, at: int) -> bool:
    """Whether an end is open to its unit, as the others are planned."""
    end, model = searcher.ends[at], searcher.model
    unit, size = model.units[end.unit], model.cells[end.cell].size
    is_there = unit.where == Where.ON_MAP.value and unit.cell == end.cell
    return bool(is_off(end) or is_there or size + unit.size <= model.facts.terms.limits[unit.side])


@rule
def may_be_ordered(searcher: Searcher, u: int) -> bool:
    """Whether the plan could still be carried out one unit at a time, now that one has changed its end."""
    mover, end = searcher.movers[u], searcher.ends[searcher.movers[u].chosen]
    could_circle = mover.wait == NONE and searcher.load[end.cell] and searcher.model.cells[mover.origin].count
    return not could_circle or end.cell == mover.origin or put_in_sequence(searcher) == searcher.notes.movers


@rule
def _shift_load(searcher: Searcher, u: int, sign: int) -> None:
    mover, size = searcher.movers[u], sign * searcher.model.units[u].size
    searcher.load[mover.origin] -= size * (mover.wait == NONE)
    if mover.chosen != NONE and not is_off(searcher.ends[mover.chosen]):
        searcher.load[searcher.ends[mover.chosen].cell] += size


@rule
def put_in_sequence(searcher: Searcher) -> int:
    """Fill `sequence` so that each unit has room as its go comes, and count those that can be fitted in."""
    order, count, before = searcher.order[: searcher.notes.movers], 0, NONE
    limit = searcher.model.facts.terms.limits[searcher.model.scene.side]
    for u in order:
        searcher.movers[u].is_ordered = False
    while before != count:
        before = count
        for u in order:
            mover = searcher.movers[u]
            if not mover.is_ordered:
                _shift_load(searcher, u, 1)
                is_away = mover.chosen == NONE or is_off(searcher.ends[mover.chosen])
                if is_away or searcher.load[searcher.ends[mover.chosen].cell] <= limit:
                    mover.is_ordered, searcher.sequence[count], count = True, u, count + 1
                else:
                    _shift_load(searcher, u, -1)
    for u in searcher.sequence[:count]:
        _shift_load(searcher, u, -1)
    return count


@rule
def give_move(state: State, searcher: Searcher, u: int) -> bool:
    """Of one unit, to the end that it has chosen. False if the rules do not allow it just now."""
    at, hexes = searcher.movers[u].chosen, 0
    kind = searcher.ends[at].kind + 0
    while at != NONE:
        state.path[hexes], hexes, at = searcher.ends[at].hex, hexes + 1, searcher.ends[at].before + 0
    is_legal = is_to_move(state, u)
    if is_legal and has_path(kind) and not searcher.model.facts.terms.is_plain:
        is_legal = may_follow(state, kind, u, hexes)
    if is_legal:
        give(state, kind, u, state.path[0], hexes)
    return is_legal


@rule
def _is_going(searcher: Searcher, u: int) -> bool:
    mover = searcher.movers[u]
    return bool(mover.chosen != NONE and (mover.chosen != mover.first or mover.wait != NONE))


@rule
def give_first_moves(state: State, searcher: Searcher) -> bool:
    """Those of the plan that may change what the others can do: up to a bridge, or to an overrun. True if any."""
    model, has_given = searcher.model, False
    for u in searcher.sequence[: put_in_sequence(searcher)]:
        if _is_going(searcher, u) and not is_off(searcher.ends[searcher.movers[u].chosen]):
            here = searcher.ends[searcher.movers[u].chosen].cell
            may_overrun = model.facts.pieces[u].overruns and model.cells[here].beside[1 - model.scene.side] > 0
            if may_overrun or model.facts.places[here].by_bridge:
                has_given |= give_move(state, searcher, u)
    return has_given


@rule
def give_moves(state: State, searcher: Searcher) -> bool:
    """Carry out the plan, in the real game or in a copy. A unit that found no place waits, if it still has none.

    False if some have moved and the rest are in each other's way, and so should be planned again.
    """
    count, given, refused = put_in_sequence(searcher), 0, 0
    for u in searcher.sequence[:count]:
        if _is_going(searcher, u) or (searcher.model.facts.terms.is_plain and searcher.movers[u].chosen != NONE):
            is_given = give_move(state, searcher, u)
            given, refused = given + is_given, refused + (not is_given)
    if given and refused:
        return False
    for u in searcher.sequence[:count]:
        if searcher.movers[u].chosen != NONE and not _is_going(searcher, u):
            give_move(state, searcher, u)
    for u in searcher.order[: searcher.notes.movers]:
        count_of_options = offer(state, u, 0) if is_to_move(state, u) and searcher.movers[u].wait != NONE else 0
        if count_of_options and (refused or state.options.listed[count_of_options - 1].kind == Kind.WAIT.value):
            take(state, count_of_options - 1)
    return bool(count == searcher.notes.movers or count == 0)
