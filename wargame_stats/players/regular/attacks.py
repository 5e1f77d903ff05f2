"""Which attacks to make, with whom and with how much support, all from the exact odds."""

import math
from typing import NamedTuple

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.position import has_bit, is_on_map, stands_for_stack
from wargame_stats.jit.rules import Array, Record, Records, divide_up, rule
from wargame_stats.players.regular.faults import misjudged
from wargame_stats.players.regular.field import NO_AIM, Field, Mind
from wargame_stats.players.regular.moves import caution
from wargame_stats.players.regular.prospects import clearing_chance, prospect
from wargame_stats.players.regular.survey import STRIKE_DISTANCE, typical_stack

ANY_TEAM, MAX_TEAMS = -1, 8
ENOUGH = 0.85
"""An attack is strong enough with this share of the most that it could be worth."""


class Stakes(NamedTuple):
    """An attack as both sides see it, before support."""

    attacker: int
    target: int
    attack: int
    drm: int
    cut_off: bool
    least_value: float
    """Of the attackers."""
    value: float


@rule
def attack_worth(field: Field, mind: Mind, stakes: Stakes, support: int) -> float:
    """What an attack with this net support is worth to the side that judges it, attacker or defender."""
    stack, view = field.stacks[stakes.target], mind.outlook[stakes.target]
    terrain_type, drm = (
        field.ground[stakes.target].terrain_type,
        stakes.drm + support + misjudged(field, mind, stakes.target),
    )
    odds = prospect(field.prospects, stakes.attacker, terrain_type, stakes.cut_off, stakes.attack, stack.defense, drm)
    attacker_loss = odds.attacker_one * stakes.least_value + odds.attacker_all * stakes.value
    defender_loss = odds.defender_one * stack.least_value + odds.defender_all * stack.value
    cleared, own = clearing_chance(odds, stack.units == 1), caution(field.clock, mind.plan)
    if mind.side == stakes.attacker:
        return float(
            defender_loss + cleared * (mind.plan.clearing + view.capture_worth + view.opening) - own * attacker_loss
        )
    return float(attacker_loss - own * defender_loss - cleared * (mind.plan.clearing + view.need + view.keep))


@rule
def survey_targets(field: Field, mind: Mind) -> None:
    """Fill `prize` and `needed` for each enemy stack, from the strength that could close with it this move."""
    if mind.plan.random:
        return
    typical, outlook = typical_stack(field, mind.side), mind.outlook
    for view in outlook:
        view.prize = 0.0
    for unit in field.units:
        if unit.side == mind.side or not stands_for_stack(unit) or outlook[unit.hex].friends == 0:
            continue
        if field.stacks[unit.hex].defense == 0:
            continue
        here, view, stack, fronts = unit.hex, outlook[unit.hex], field.stacks[unit.hex], 0
        for way in range(SIDES):
            if field.neighbours[here, way] != OFF_MAP:
                outlook[field.neighbours[here, way]].in_contact = True
            closed = field.costs[mind.side, here, way] == CLOSED
            fronts += not closed and not holds_enemy(field.stacks[field.neighbours[here, way]], mind.side)
        most = min(view.friends * 0.7, typical * min(fronts, 3))
        view.prize = _worth_with(field, mind, here, most, typical)
        view.needed = max(most, 1.0)
        while view.needed > stack.defense and view.prize > 0:
            if _worth_with(field, mind, here, view.needed - stack.defense, typical) < ENOUGH * view.prize:
                break
            view.needed -= stack.defense
        view.prize -= mind.plan.attack_bar


@rule
def _worth_with(field: Field, mind: Mind, target: int, strength: float, typical: float) -> float:
    flanks = int(strength / (typical + 1.0)) * field.clock.flank_drm
    drm = field.ground[target].drm + flanks + int(mind.outlook[target].bonus)
    least = 1.0 if mind.plan.aim == NO_AIM else 1.3
    stakes = Stakes(mind.side, target, int(strength), drm, False, least, 3.0 * least)
    return attack_worth(field, mind, stakes, round(mind.plan.support_hope))


@rule
def prefers_to_fight_first(field: Field, mind: Mind) -> bool:
    """Fighting first suits a side that is already in contact, and moving first one that has yet to close."""
    if mind.plan.random:
        return pick(mind.rng, 2) == 0
    in_contact = closing = 0.0
    for unit in field.units:
        if unit.side == mind.side and is_on_map(unit):
            if field.stacks[unit.hex].zones[1 - mind.side]:
                in_contact += unit.attack
            elif mind.outlook[unit.hex].near <= STRIKE_DISTANCE:
                closing += unit.attack
    return bool(in_contact > 0 and in_contact >= mind.plan.fight_first * closing)


@rule
def is_cut_off(field: Field, target: int) -> bool:
    """Whether a stack seems to have no empty hex to fall back to."""
    side = field.stacks[target].side
    for way in range(SIDES):
        if field.costs[side, target, way] != CLOSED and field.stacks[field.neighbours[target, way]].side == NOBODY:
            return False
    return True


@rule
def muster(field: Field, side: int, target: int, team: int) -> int:
    """Put into `field.force` all of a team's units that could attack a hex, and count them."""
    count = 0
    for way in range(SIDES):
        there = field.neighbours[target, way]
        u = field.stacks[there].first if there != OFF_MAP and field.stacks[there].side == side else NOBODY
        while u != NOBODY:
            unit = field.units[u]
            able = not unit.done and unit.attack > 0 and unit.areas & field.ground[target].areas != 0
            if able and (team == ANY_TEAM or unit.team == team):
                field.force[count] = u
                count += 1
            u = unit.next
    return count


@rule
def crosses_river(neighbours: Array, ground: Records, here: int, target: int) -> bool:
    for way in range(SIDES):
        if neighbours[target, way] == here:
            return has_bit(ground[target].halving, way)
    raise AssertionError("a player proposed an attack on a hex that is not adjacent")


@rule
def force_rating(field: Field, mind: Mind, target: int, count: int) -> float:
    """The worth of an attack by the first `count` of `field.force`, which stand hex by hex."""
    if mind.plan.random:
        return uniform(mind.rng)
    attack, hexes, armor, last, least, value = 0, 0, 0, OFF_MAP, math.inf, 0.0
    for i in range(count):
        unit = field.units[field.force[i]]
        halved = crosses_river(field.neighbours, field.ground, unit.hex, target)
        attack += divide_up(unit.attack, 2) if halved else unit.attack
        hexes += unit.hex != last
        last, armor = unit.hex, max(armor, unit.armor)
        least, value = min(least, unit.value), value + unit.value
    drm = field.ground[target].drm + int(mind.outlook[target].bonus) + (hexes - 1) * field.clock.flank_drm
    drm += 0 if field.stacks[target].armor else armor
    stakes = Stakes(mind.side, target, attack, drm, is_cut_off(field, target), least, value)
    return attack_worth(field, mind, stakes, round(mind.plan.support_hope))


@rule
def rate_target(field: Field, mind: Mind, target: int) -> int:
    """Set a stack's `prize` to the worth of the best attack on it now, and leave that attack in `field.force`."""
    best, best_team, teams = -math.inf, 0, 0
    for i in range(muster(field, mind.side, target, ANY_TEAM)):
        teams |= 1 << field.units[field.force[i]].team
    for team in range(MAX_TEAMS):
        if has_bit(teams, team):
            worth = force_rating(field, mind, target, muster(field, mind.side, target, team))
            if worth > best:
                best, best_team = worth, team
    mind.outlook[target].prize = best
    return muster(field, mind.side, target, best_team)


@rule
def spare_units(field: Field, mind: Mind, target: int, count: int) -> int:
    """Take out of `field.force` the units that the attack can do without, and count the rest."""
    whole = mind.outlook[target].prize
    for i in range(count - 1, -1, -1):
        if count == 1:
            break
        u = field.force[i]
        for j in range(i, count - 1):
            field.force[j] = field.force[j + 1]
        if mind.plan.random:
            spared = pick(mind.rng, 4) == 0
        else:
            allowed = 0.12 if _has_other_target(field, mind, field.units[u].hex, target) else 0.0
            spared = allowed > 0 and force_rating(field, mind, target, count - 1) >= whole - allowed
        if spared:
            count -= 1
        else:
            for j in range(count - 1, i, -1):
                field.force[j] = field.force[j - 1]
            field.force[i] = u
    return count


@rule
def _has_other_target(field: Field, mind: Mind, here: int, target: int) -> bool:
    for way in range(SIDES):
        there = field.neighbours[here, way]
        if there != OFF_MAP and there != target and mind.outlook[there].prize > -math.inf:
            return True
    return False


@rule
def wants_attack(field: Field, mind: Mind, stakes: Stakes, own_support: int, enemy_support: int) -> bool:
    """Whether to go ahead, given the most support that each side could commit."""
    if mind.plan.random:
        return pick(mind.rng, 2) == 0
    return bool(attack_worth(field, mind, stakes, own_support - _guess(enemy_support)) > mind.plan.attack_bar)


@rule
def _guess(enemy_support: int) -> int:
    return int(divide_up(2 * min(enemy_support, 6), 3))


@rule
def choose_support(field: Field, mind: Mind, stakes: Stakes, own: int, enemy: int, scarcity: float) -> int:
    """How many of `own` markers to commit, not knowing how many of its own the enemy will.

    `scarcity` is the number of fights still to come for each marker left.
    """
    if mind.plan.random:
        return pick(mind.rng, own + 1)
    sign = 1 if mind.side == stakes.attacker else -1
    price, best, chosen = mind.plan.support_price * min(scarcity, 2.0) + 1e-3, -math.inf, 0
    for markers in range(own + 1):
        worth = attack_worth(field, mind, stakes, sign * (markers - _guess(enemy))) - price * markers
        if worth > best:
            best, chosen = worth, markers
    return chosen


@rule
def casualty_rank(mind: Mind, unit: Record) -> float:
    """The unit of lowest rank is the one to lose."""
    return uniform(mind.rng) if mind.plan.random else float(unit.value)
