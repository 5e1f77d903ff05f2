"""Untried units. Their strengths are drawn only as they are revealed, so the game holds no secret."""

from wargame_stats.chance.streams import pick
from wargame_stats.engine.log import Event, note
from wargame_stats.games.classic.rules.pieces import show_strengths
from wargame_stats.games.classic.rules.state import NONE, Mark, State, Stream
from wargame_stats.jit.rules import Array, rule, view_rule


@view_rule
def _undrawn(state: State, word: int, into: Array) -> Array:
    """The units of a word whose strengths no unit has yet."""
    units, count = state.position.units, 0
    for u in range(len(units)):
        is_left = units[u].untried == word
        for other in units[: len(units) * is_left]:
            is_left &= other.identity != u
        into[count], count = u, count + is_left
    return into[:count]


@rule
def give_strengths(state: State, word: int) -> None:
    """To each unit of a word: those that it has drawn, or else the mean of those that are left."""
    left, strengths = _undrawn(state, word, state.mustered[0]), state.rules.strengths
    for u in range(len(state.position.units)):
        unit = state.position.units[u]
        for lost in range(unit.steps * (unit.untried == word)):
            attack = defense = 0
            for other in left:
                attack, defense = attack + strengths[other, 0, lost], defense + strengths[other, 1, lost]
            if unit.identity == NONE:
                unit.attacks[lost] = (2 * attack + len(left)) // (2 * len(left))
                unit.defenses[lost] = (2 * defense + len(left)) // (2 * len(left))
            else:
                unit.attacks[lost] = strengths[unit.identity, 0, lost]
                unit.defenses[lost] = strengths[unit.identity, 1, lost]
        if unit.untried == word and unit.lost < unit.steps:
            show_strengths(state, unit)


@rule
def reveal(state: State, u: int) -> None:
    """If it is still untried. In a copy that is only imagined, it stays so."""
    unit = state.position.units[u]
    if unit.untried and unit.identity == NONE and not state.decision.imagined:
        left = _undrawn(state, unit.untried + 0, state.mustered[0])
        unit.identity = left[pick(state.streams[Stream.LOTS.value], len(left))]
        note(state.log, Event.DECLARE, unit.side, u, unit.hex, Mark.REVEALED.value, unit.identity + 0)
        give_strengths(state, unit.untried + 0)
