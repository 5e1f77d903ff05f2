"""How `regular` takes the choices of the further mechanisms: by rules of thumb, which are legal and not absurd."""

import math

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.stacks import in_enemy_zone
from wargame_stats.chance.streams import pick
from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage
from wargame_stats.engine.position import has_bit, is_on_map, may_stand
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.advice.battle_worth import battle_worth
from wargame_stats.games.classic.rules.declarations import may_spend_now
from wargame_stats.games.classic.rules.door import give, offer
from wargame_stats.games.classic.rules.followers import feeds, is_within
from wargame_stats.games.classic.rules.overruns import party_of
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.orders import take
from wargame_stats.players.regular.field import Mind

USUAL_SUPPORT, WORTH_FEEDING = 3, 2
"""The points of a pool that it gives one battle, and the attackers for which it spends a store."""
WORTH_SERVING = 2
"""The hexes that a leader or a store goes out of its way for each friend."""


@rule
def choose_otherwise(state: State, mind: Mind) -> None:
    """It activates, demolishes, fights and supports in the order offered, and never lowers the odds."""
    count, first = offer(state, EVERY_UNIT + 0, 0), state.options.listed[0]
    is_enough = (
        first.kind == Kind.SUPPORT.value and first.unit == NONE and state.books.in_battle[first.detail] >= USUAL_SUPPORT
    )
    declines = is_enough or state.decision.stage == Stage.LOWER.value
    take(state, pick(mind.rng, count) if mind.plan.random else (count - 1) * declines)


@rule
def spends_a_store(state: State, aide: Aide, mind: Mind) -> bool:
    """The one that feeds most of its units that face the enemy, if those are enough. True if it has."""
    units, best, chosen = state.position.units, WORTH_FEEDING - 1, NONE
    for u in range(len(units) * state.rules.sides[mind.side].has_stores):
        count = 0
        for unit in units[: len(units) * may_spend_now(state, units[u])]:
            is_hungry = unit.side == mind.side and unit.attack > 0 and not unit.fed and feeds(state, units[u], unit)
            count += is_hungry and in_enemy_zone(state.position.stacks[unit.hex], mind.side)
        if count > best:
            best, chosen = count, u
    if chosen != NONE:
        give(state, Kind.SPEND.value, chosen, NONE + 0, 0)
    return chosen != NONE


@rule
def overruns(state: State, aide: Aide, mind: Mind) -> bool:
    """The first that is worth its risk. True if it has begun one."""
    for at in range(offer(state, EVERY_UNIT + 0, 0)):
        option = state.options.listed[at]
        if option.kind == Kind.OVERRUN.value:
            aide.battles[0].hexes[0], aide.battles[0].count = option.hex, 1
            for u in range(len(aide.of_unit)):
                aide.of_unit[u] = NONE
            for u in party_of(state, state.position.units[option.unit], option.hex):
                aide.of_unit[u] = 0
            if battle_worth(state, aide, mind, 0) > max(mind.plan.attack_bar, 0.0):
                take(state, at)
                return True
    return False


@rule
def port_to_keep(state: State, aide: Aide, u: int) -> int:
    """Where ports need a garrison: one in a unit's reach that has no other, unless a weaker friend could yet come."""
    field, unit = aide.field, aide.field.units[u]
    for here in field.reach.reached[
        : field.reach.progress.reached * (state.rules.settings.garrison and unit.defense > 0)
    ]:
        is_open = here == unit.hex or may_stand(
            field.ground[here], field.stacks[here], unit, field.clock.limits[unit.side]
        )
        if has_bit(state.position.ground[here].ports, unit.side + 0) and is_open and not _is_kept(state, u, here + 0):
            return int(here)
    return OFF_MAP


@rule
def _is_kept(state: State, u: int, here: int) -> bool:
    """By a friend that has ended its move there, or could be by a weaker one."""
    units, is_kept = state.position.units, False
    for other in range(len(units)):
        friend = units[other]
        if other != u and friend.side == units[u].side and friend.defense > 0 and is_on_map(friend):
            hexes = friend.move * (not friend.done and units[u].hex != here)
            is_kept |= is_within(state, friend.hex, here, hexes) and (
                friend.hex == here or friend.attack < units[u].attack
            )
    return is_kept


@rule
def _serves(state: State, follower: Record, here: int, unit: Record) -> bool:
    """Whether a leader in some hex would command a friend, or a store feed it."""
    hexes = state.rules.settings.store_range if follower.is_store else follower.command + 0
    is_own = follower.is_store or follower.formation in (0, unit.formation + 0)
    return bool(is_own and is_within(state, here, unit.hex, hexes))


@rule
def _list_unserved(state: State, aide: Aide, u: int) -> int:
    """The friends that fight, and that no other of a leader's or a store's kind serves. It counts them."""
    units, follower, count = state.position.units, state.position.units[u], 0
    for friend in range(len(units) * (follower.is_store or follower.command >= 0)):
        is_unserved = units[friend].side == follower.side and units[friend].defense > 0 and is_on_map(units[friend])
        for other in range(len(units) * is_unserved):
            is_like = other != u and units[other].side == follower.side and units[other].is_store == follower.is_store
            if is_like and is_on_map(units[other]) and _serves(state, units[other], units[other].hex, units[friend]):
                is_unserved = False
        aide.enlisted[count], count = friend, count + is_unserved
    return count


@rule
def hex_behind_the_line(state: State, aide: Aide, mind: Mind, u: int) -> int:
    """For a gun, at its range from the nearest enemy; and for a leader or a store, where it serves most friends."""
    field, unit, unserved = aide.field, aide.field.units[u], aide.enlisted[: _list_unserved(state, aide, u)]
    best, chosen, wanted = -math.inf, OFF_MAP, max(unit.range + 0, 2)
    for here in field.reach.reached[: field.reach.progress.reached]:
        view, stack = mind.outlook[here], field.stacks[here]
        if here == unit.hex or may_stand(field.ground[here], stack, unit, field.clock.limits[mind.side]):
            apart = wanted if view.source == OFF_MAP else hexes_apart(field.ground[here], field.ground[view.source]) + 0
            is_alone = unit.defense == 0 and stack.defense == 0
            worth = (
                0.01 * (here == unit.hex)
                - max(apart - wanted, 3 * (wanted - apart))
                - view.exposure * (1 + 20 * is_alone)
            )
            for friend in unserved:
                worth += WORTH_SERVING * _serves(state, unit, here, field.units[friend])
            if worth - view.penalty > best:
                best, chosen = worth - view.penalty, here
    return chosen
