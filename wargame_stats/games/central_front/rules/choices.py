"""Which attack to pay for, with what support, and how far to retreat. All are weighed from the chart's own cells."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.engine.position import MP
from wargame_stats.games.central_front.chart import COLUMNS
from wargame_stats.games.central_front.mechanics.combat import (
    attackers_gain,
    column_of,
    defenders_gain,
    gives_way,
    is_allowed,
    read_chart,
)
from wargame_stats.games.central_front.rules.forces_in_combat import attack_cost, draw_up, may_attack_from_here
from wargame_stats.games.central_front.rules.judgement import cost_of_wear, cost_to_stack, worth_of_ground
from wargame_stats.games.central_front.rules.state import State
from wargame_stats.games.central_front.rules.support import chemical_shift, gather_offers, may_take
from wargame_stats.games.central_front.terms import AttackType
from wargame_stats.jit.rules import clamp, rule
from wargame_stats.players.regular.faults import misjudged
from wargame_stats.players.regular.field import Mind

# An attack's manner is its type, plus 3 for an overrun; the last is a prepared attack from several hexes.
JOINT, MANNERS = 6, 7
RETREATED = 0.6
"""The share of a result above 1 that a defender is expected to turn into a retreat."""


@rule
def choose_attack(state: State, mind: Mind) -> bool:
    """Leave the party's best attack, with its support, in `State.attack`. False if none is worth making."""
    field, party = state.field, state.party
    if not may_attack_from_here(state):
        return False
    best, best_way, best_manner = 0.5 if mind.plan.random else mind.plan.attack_bar, -1, 0
    for way in range(SIDES):
        there = field.neighbours[party.hex, way]
        if there != OFF_MAP and holds_enemy(field.stacks[there], mind.side):
            for manner in range(JOINT if party.begun else MANNERS):
                worth = _plan_attack(state, mind, way, manner)
                if worth > best:
                    best, best_way, best_manner = worth, way, manner
    return best_way >= 0 and _plan_attack(state, mind, best_way, best_manner) > -math.inf


@rule
def _plan_attack(state: State, mind: Mind, way: int, manner: int) -> float:
    kind = AttackType.PREPARED.value if manner == JOINT else manner % 3
    if not draw_up(state, way, kind, 3 <= manner < JOINT, manner == JOINT):
        return -math.inf
    worth = choose_support(state, mind)
    if mind.plan.random:
        return worth
    return float(worth - mind.plan.tempo * attack_cost(kind, state.party.flipped) / MP)


@rule
def choose_support(state: State, mind: Mind) -> float:
    """Set what a side takes of its offers, and give the combat's worth to it with them."""
    attack, side = state.attack, mind.side
    attacking = side == state.game.phasing
    gather_offers(state, mind)
    gas, releaser = chemical_shift(state, side), attack.releaser[side]
    smoke = attacking and attack.overrun and not state.game.fog and releaser != NOBODY
    can_release = (gas > 0 or smoke) and (releaser != NOBODY or attack.by_air[side])
    best, released = -math.inf, False
    for releases in range(1 + int(can_release)):
        price, added, last = _price_of_release(state, mind) * releases, 0, -1
        shift = attack.shift + releases * (gas + smoke if attacking else -gas)
        for taken in range(attack.offers[side] + 1):
            if taken and may_take(state, side, taken - 1, releases == 1):
                offer = state.offers[side, taken - 1]
                price, added = price + offer.price, added + offer.strength
            step = ratio_step(attack.attack + added * attacking, attack.defense + added * (not attacking))
            column = column_of(state.rules.chart, step, attack.row, shift)
            if column == last or (attacking and not is_allowed(state.rules.chart, step, attack.row)):
                continue
            last = column
            worth = uniform(mind.rng) * 0.6 if mind.plan.random else _worth(state, mind, column) - price
            if worth > best:
                best, attack.taken[side], released = worth, taken, releases == 1
    attack.chemicals[side] = released and gas > 0
    if attacking:
        attack.smoke = released and smoke
    return best


@rule
def _price_of_release(state: State, mind: Mind) -> float:
    releaser = state.attack.releaser[mind.side]
    if releaser == NOBODY:
        return float(mind.plan.support_price)
    return float(mind.plan.friction * mind.plan.ammunition * cost_of_wear(state, state.field.units[releaser], 1))


@rule
def _worth(state: State, mind: Mind, column: int) -> float:
    """The mean over the die, for the side that judges."""
    attack, plan, worth = state.attack, mind.plan, 0.0
    attacking, view = mind.side == state.game.phasing, mind.outlook[attack.target]
    column = clamp(column + misjudged(state.field, mind, attack.target), 0, COLUMNS - 1)
    for face in range(1, 7):
        ours, theirs = read_chart(state.rules.chart, column, attack.kind, face)
        yields = gives_way(theirs)
        harm = cost_to_stack(state, attack.target, defenders_gain(theirs + 0, 0, attack.overrun))
        if yields and not attack.overrun:
            harm -= RETREATED * (harm - cost_to_stack(state, attack.target, 1))
            ours = attackers_gain(ours + 0, yields)
        own = _cost_to_attackers(state, ours)
        if attacking:
            opening = plan.clearing * (1.0 + 0.3 * (theirs - 2)) + view.opening + view.keep * (not attack.overrun)
            worth += harm + yields * opening - plan.friction * own
        else:
            worth += own - plan.friction * harm - yields * (plan.clearing + worth_of_ground(mind, attack.target))
    return worth / 6


@rule
def _cost_to_attackers(state: State, result: int) -> float:
    """With the point for acting, for those who would not otherwise gain it."""
    cost = 0.0
    for i in range(state.attack.count):
        unit = state.field.units[state.field.force[i]]
        cost += cost_of_wear(state, unit, result + 1) - (cost_of_wear(state, unit, 1) if unit.acting else 0.0)
    return cost


@rule
def choose_ew(state: State, mind: Mind, enemy: Mind, most: int) -> int:
    """All that may be committed, if the defender has any support to lose. What it has is open to both players."""
    if mind.plan.random:
        return pick(mind.rng, most + 1)
    gather_offers(state, enemy)
    return most if state.attack.offers[enemy.side] else 0


@rule
def choose_retreat(state: State, mind: Mind, result: int, least: int, most: int) -> int:
    """0, or from `least` to `most` hexes."""
    if mind.plan.random:
        return 0 if pick(mind.rng, 2) else least + pick(mind.rng, most - least + 1)
    here, chosen = state.attack.target, 0
    best = mind.plan.friction * cost_to_stack(state, here, result)
    for hexes in range(least, most + 1):
        cost = mind.plan.friction * cost_to_stack(state, here, result - hexes) + hexes * worth_of_ground(mind, here)
        if cost < best:
            best, chosen = cost, hexes
    return chosen
