"""The search for overruns. Each is tried in a copy of the game, with any move that brings its unit up to the target."""

from wargame_stats.board.grid import SIDES
from wargame_stats.chance.streams import pick
from wargame_stats.engine.decisions import NONE, Kind, Stage, State, copy_game, give, offer_overruns
from wargame_stats.jit.rules import rule
from wargame_stats.players.orders import take
from wargame_stats.players.search.further import explores
from wargame_stats.players.search.judging import begin_phase, judge, set_moment
from wargame_stats.players.search.lookahead import EVERY_OPTION, look_ahead
from wargame_stats.players.search.model import Moment, show
from wargame_stats.players.search.plan import INERTIA, give_move, list_ends
from wargame_stats.players.search.searcher import Searcher


@rule
def _worth_of_none(state: State, searcher: Searcher) -> float:
    """It has the model take what is left of each unit's move as a later one."""
    model, searcher.notes.staged = searcher.model, NONE
    set_moment(model, Moment.FOUGHT.value)
    model.scene.moves_again = model.scene.is_amid_moves = True
    show(state, model)
    return judge(model) + INERTIA


@rule
def _try_overruns(state: State, searcher: Searcher, count: int, best: float) -> int:
    """The best of those that are listed, or `NONE`."""
    chosen = NONE
    for i in range(count):
        option = state.options.listed[i]
        copy_game(searcher.draft, state)
        give(searcher.draft, option.kind, option.unit, option.hex, option.detail)
        value = look_ahead(searcher.draft, searcher, EVERY_OPTION + 0)
        if value > best:
            best, chosen = value, i
    return pick(searcher.rng, count) if count and explores(state, searcher) else chosen


@rule
def _worth_of_approach(state: State, searcher: Searcher, at: int, target: int, worst: float) -> float:
    """Of the move to an end, and an overrun of a cell from there."""
    draft, u = searcher.draft, searcher.ends[at].unit + 0
    copy_game(draft, state)
    searcher.movers[u].chosen = at
    is_open = give_move(draft, searcher, u) and draft.decision.stage == Stage.MOVE.value
    for option in draft.options.listed[: offer_overruns(draft) if is_open else 0]:
        if option.unit == u and searcher.model.facts.cell_of[option.hex] == target:
            give(draft, option.kind, u, option.hex, option.detail)
            return look_ahead(draft, searcher, EVERY_OPTION + 0)
    return worst


@rule
def _try_approaches(state: State, searcher: Searcher, best: float) -> int:
    """The end of the best, or `NONE`. A unit tries each stack from the first end that it finds beside it."""
    facts, ends, chosen = searcher.model.facts, searcher.ends, NONE
    for u in searcher.order[: searcher.notes.movers]:
        tried, count = searcher.sequence, 0
        for at in range(searcher.movers[u].first + 1, searcher.movers[u].last * facts.pieces[u].overruns):
            is_free = ends[at].kind == Kind.MOVE.value and searcher.load[ends[at].cell] == 0
            for way in range(SIDES * is_free):
                target = ends[at].cell + facts.around[way + 1]
                is_new = searcher.load[target] > 0 and _holds_enemy(state, facts.places[target].hex + 0)
                for other in tried[: count * is_new]:
                    is_new &= other != target
                if is_new:
                    tried[count], count = target, count + 1
                    value = _worth_of_approach(state, searcher, at, target, best)
                    best, chosen = (value, at) if value > best else (best, chosen)
    return chosen


@rule
def _holds_enemy(state: State, here: int) -> bool:
    return bool(state.position.stacks[here].side == 1 - state.decision.phasing)


@rule
def overruns(state: State, searcher: Searcher, may_approach: bool) -> bool:
    """Begin the best, if any gains; or else move a unit up for one. True if it has.

    If it `may_approach`, it leaves the ends of the moves listed.
    """
    if not searcher.model.facts.terms.has_overruns or (offer_overruns(state) == 0 and not may_approach):
        return False
    begin_phase(state, searcher.model, Moment.MOVED.value)
    list_ends(state, searcher)
    least = _worth_of_none(state, searcher)
    chosen = _try_overruns(state, searcher, offer_overruns(state), least)
    at = _try_approaches(state, searcher, least) if chosen == NONE and may_approach else NONE
    begin_phase(state, searcher.model, Moment.MOVED.value)
    if chosen != NONE:
        take(state, chosen)
    elif at != NONE:
        u = searcher.ends[at].unit + 0
        searcher.movers[u].chosen = at
        give_move(state, searcher, u)
    return chosen != NONE or at != NONE
