"""Artillery and helicopter markers: committing them (11.4) and losing them (4.7, 4.8)."""

from typing import NamedTuple

from wargame_stats.chance.streams import roll
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit
from wargame_stats.games.seven_days.mechanics.attrition import guns_lost, helicopter_lost, resupply_turns
from wargame_stats.games.seven_days.mechanics.modifiers import Support
from wargame_stats.games.seven_days.rules.state import ARTILLERY, HELICOPTER, Roll, State, Stream, dice, player_turn
from wargame_stats.jit.rules import Record, rule


class Callers(NamedTuple):
    """A bit for each nationality whose markers the units in a fight may call on."""

    artillery: int
    helicopters: int


@rule
def joined_by(callers: Callers, unit: Record) -> Callers:
    """Heliborne units call on helicopters only (10.6.1)."""
    bit = 1 << unit.supported_as
    return Callers(callers.artillery | (0 if unit.flies else bit), callers.helicopters | bit)


@rule
def is_on_hand(state: State, marker: Record) -> bool:
    return bool(not marker.lost and marker.ready <= player_turn(state.field.clock.turn, state.game.phasing))


@rule
def _answers(state: State, marker: Record, callers: Callers) -> bool:
    nationalities = callers.artillery if marker.kind == ARTILLERY else callers.helicopters
    return not marker.used and has_bit(nationalities, marker.nationality) and is_on_hand(state, marker)


@rule
def on_call(state: State, callers: Callers) -> Support:
    artillery = helicopters = 0
    for marker in state.support:
        if _answers(state, marker, callers):
            artillery += marker.kind == ARTILLERY
            helicopters += marker.kind == HELICOPTER
    return Support(artillery, helicopters)


@rule
def commit(state: State, callers: Callers, most: Support, markers: int) -> Support:
    """Use so many markers: artillery first, since helicopters can be added to any fight."""
    artillery = min(markers, most.artillery)
    if markers - artillery > most.helicopters:
        raise AssertionError("a player proposed more support than it may commit")
    guns, helicopters = artillery, markers - artillery
    for marker in state.support:
        if (guns if marker.kind == ARTILLERY else helicopters) and _answers(state, marker, callers):
            marker.used = True
            guns -= marker.kind == ARTILLERY
            helicopters -= marker.kind == HELICOPTER
            note(state.log, Event.SUPPORT, marker.side, NA, NA, marker.kind, marker.nationality)
    return Support(artillery, markers - artillery)


@rule
def wear_artillery(state: State) -> None:
    """Markers on hand go first, and then those soonest to arrive (4.7)."""
    for nationality in range(len(state.game.piles)):
        lost, state.game.piles[nationality] = guns_lost(state.game.piles[nationality], nationality)
        for _ in range(lost):
            first, soonest = -1, 0
            for i in range(len(state.support)):
                marker = state.support[i]
                if marker.kind == ARTILLERY and marker.nationality == nationality and not marker.lost:
                    # Of those on hand, one that has fired is the less to lose.
                    due = -int(marker.used) if is_on_hand(state, marker) else marker.ready
                    if first < 0 or due < soonest:
                        first, soonest = i, due
            if first >= 0:
                state.support[first].lost = True
                note(state.log, Event.ROLL, state.support[first].side, NA, NA, Roll.GUNS_LOST.value, nationality)


@rule
def refit_markers(state: State) -> None:
    """Used markers come back, subject to the optional rules (4.7.1, 4.8)."""
    stream = dice(state, Stream.ADMINISTRATION)
    for side in range(2):
        delay = 0
        for marker in state.support:
            if marker.side != side or not marker.used or marker.lost:
                continue
            marker.used = False
            if marker.kind == HELICOPTER and state.game.helicopter_attrition and helicopter_lost(roll(stream, 1, 6)):
                marker.lost = True
                note(state.log, Event.ROLL, side, NA, NA, Roll.HELICOPTER_LOST.value, marker.nationality)
            if marker.kind == ARTILLERY and state.game.resupply:
                if delay == 0:
                    delay = resupply_turns(side, roll(stream, 1, 6))
                    note(state.log, Event.ROLL, side, NA, NA, Roll.RESUPPLY.value, delay)
                marker.ready = player_turn(state.field.clock.turn + delay, 0)
