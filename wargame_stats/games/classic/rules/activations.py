"""Formations that take their turns one at a time, by lot or by choice."""

from wargame_stats.chance.streams import pick
from wargame_stats.engine.decisions import NONE, Kind, Stage, add_option, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit
from wargame_stats.games.classic.rules.state import State, Stream, is_triggered, require
from wargame_stats.jit.rules import rule


@rule
def offer_chits(state: State, side: int) -> int:
    """List those that are left of a side, or with `NONE` of both, and count them."""
    phase, state.options.head.count = state.rules.phases[state.decision.phase], 0
    for chit in range(phase.first_chit, phase.last_chit):
        if not has_bit(state.books.drawn, chit - phase.first_chit) and side in (NONE, state.rules.chits[chit].side):
            add_option(state.options, Kind.ACTIVATE.value, NONE + 0, NONE + 0).detail = chit
    return int(state.options.head.count)


@rule
def activate(state: State, number: int) -> int:
    """A formation. It gives the number of its first phase."""
    books, phase = state.books, state.rules.phases[state.decision.phase]
    require(phase.first_chit <= number < phase.last_chit and not has_bit(books.drawn, number - phase.first_chit))
    chit = state.rules.chits[number]
    require(phase.by_lot or chit.side == state.decision.side)
    books.drawn, books.draws, books.chooser = (
        books.drawn | 1 << number - phase.first_chit,
        books.draws + 1,
        1 - chit.side,
    )
    note(state.log, Event.DECLARE, chit.side, NA, NA, chit.name, 0)
    return int(chit.phase)


@rule
def go_on(state: State, number: int) -> int:
    """With a phase of activations. It gives the number of the phase to play next, or `NONE` if a side must choose."""
    books, phase, state.decision.phase = state.books, state.rules.phases[number], number
    if books.draws == 0:
        if not is_triggered(state, phase.trigger):
            return int(phase.next)
        books.chooser = state.game.first
        note(state.log, Event.PHASE, NA, NA, NA, phase.logged, 0)
    left = offer_chits(state, NONE + 0)
    if not left or books.draws == phase.count:
        books.drawn = books.draws = 0
        return int(phase.next)
    if phase.by_lot:
        drawn = 0 if state.decision.imagined else pick(state.streams[Stream.LOTS.value], left)
        return activate(state, state.options.listed[drawn].detail)
    state.decision.phasing = books.chooser if offer_chits(state, books.chooser) else 1 - books.chooser
    wait_for(state.decision, Stage.ACTIVATE.value, state.decision.phasing)
    return NONE
