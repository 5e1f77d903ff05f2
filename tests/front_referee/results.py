"""What follows from a combat result: friction, retreats and advances (8.5, 8.7 to 8.9)."""

from collections import defaultdict

from tests.referee.board import distance

from .board import westward
from .costs import ground_cost
from .movement import obeys_doctrine
from .position import ENEMY, fits, one_nation


def read_paths(game, kind):
    paths = defaultdict(list)
    for event in game.log.each(kind):
        paths[game.unit(event)].append(event.hex)
    return paths


def apply_result(fight, attacker_loss, printed_loss):
    game, defenders = fight.game, fight.defenders
    loss = max(0, printed_loss - fight.overrun)
    stamina = max(unit.limit + 1 - unit.level for unit in defenders)
    if game.log.at("retreat"):
        game.note_of(fight.defense_support.exposed, "helicopter over a retreat")
    paths = read_paths(game, "retreat")
    path = next(iter(paths.values()), [])
    mobile = [unit for unit in defenders if not unit.static]
    if path:
        loss -= len(path)
        check_retreat(fight, mobile, path, loss)
    for unit in defenders:
        fired = unit.gun and fight.manned and unit.level < 5
        game.wear(unit, loss + fired)
        if path and unit.static and unit.state != "destroyed":
            game.destroy(unit)
    fight.defense_support.pay(loss + len(path))  # an overrun lessens a helicopter's result; a retreat does not (10.5)
    reach = len(path) or max(0, loss - stamina)
    attacker_loss = max(0, attacker_loss - bool(reach))
    for unit in fight.attackers:
        game.wear(unit, attacker_loss)
    fight.attack_support.pay(attacker_loss)
    if path:
        survivors = [unit for unit in mobile if unit.state == "on map"]
        together = set(survivors) <= set(paths) <= set(mobile) and all(other == path for other in paths.values())
        game.require(together, "8.86", "the stack retreats as one")
        residents = game.at(path[-1], mobile[0].side)
        for unit in survivors:
            for here in path:
                game.put(unit, here)
                game.reveal_around(unit)
        game.average(survivors, residents)
    if fight.overrun:
        follow_overrun(fight, printed_loss >= 2)
    advance(fight, [fight.target, *path[:-1]], reach)
    game.audit("8.5")


def follow_overrun(fight, successful):
    fight.game.note("overrun" if successful else "failed overrun")
    if successful:
        fight.game.overrun.update(fight.defenders)
    for stack in fight.stacks:
        if successful:
            stack.breach = fight.target
        else:
            stack.stopped = "8.76"


def check_retreat(fight, stack, path, loss):
    game = fight.game
    game.require(stack and not fight.overrun, "8.77", "there is no retreat from this")
    game.require(not any(unit.helicopter for unit in stack), "10.52", "helicopters never retreat")
    game.require(loss >= 1 + any(unit.soft for unit in stack), "8.8", "too little friction is taken first")
    game.require(all(unit.level + loss <= 5 for unit in stack), "8.82", "a unit would not survive")
    here = fight.target
    for count, there in enumerate(path, 1):
        options = retreat_options(game, stack, fight.target, here, count)
        game.require(there in options, "8.83", f"from {here} it may retreat to {options}, not {there}")
        here = there
    game.note("retreat")


def retreat_options(game, stack, start, here, count):
    side, enemy = stack[0].side, ENEMY[stack[0].side]
    options = [
        there
        for there in game.board.around[here]
        if distance(start, there) == count
        and not game.at(there, enemy)
        and (game.at(there, side) or not game.controllers(there, enemy))
        and not game.lacks_intact_bridge(here, there)
        and (side == "pact" or there not in game.scenario.closed_to_nato)
        and fits(stack + game.at(there, side))
    ]
    options = [there for there in options if not game.at(there, side)] or options
    options = [there for there in options if one_nation(stack + game.at(there, side))] or options
    costs = {there: ground_cost(game, stack, here, there) for there in options}
    cheapest = [there for there in options if costs[there] == min(costs.values())]
    return [there for there in options if game.highway(here, there)] or cheapest


def advance(fight, trail, reach):
    game, side = fight.game, fight.side
    paths = read_paths(game, "advance")
    for unit, path in paths.items():
        game.require(not fight.overrun, "8.95", "no advance follows an overrun")
        game.require(not fight.surprise, "15.23", "no advance follows a surprise attack")
        game.require(unit.side == side and unit.hex in fight.origins and not unit.static, "8.97", f"{unit} is not near")
        game.require(not unit.helicopter, "8.96", "helicopters never advance")
        game.require(len(path) <= reach, "8.91", f"the advance is at most {reach} hexes")
        game.require(path[0] == fight.target, "8.94", "an advance begins in the defender's hex")
        eastward, astray, halted = not westward(unit.hex, fight.target), False, False
        for count, there in enumerate(path):
            here = unit.hex
            game.require(not halted, "8.94", f"{unit} must stop in {here}")
            game.require(there in game.board.around[here] and not game.at(there, ENEMY[side]), "8.94", "no way there")
            game.require(not (count and game.unbridged(here, there)), "8.99", "a river is in the way")
            game.require(not (unit.gun and game.unbridged(here, there)), "5.34", "guns need a bridge")
            game.require(side == "pact" or there not in game.scenario.closed_to_nato, "15.3", f"{there} is closed")
            game.require(not (count and eastward) or obeys_doctrine(game, [unit], here, there), "15.11", "doctrine")
            game.put(unit, there)
            game.reveal_around(unit)
            fight.phase.arrivals.follow(unit, there)
            astray |= trail[count : count + 1] != [there]
            halted = astray and game.controllers(there, ENEMY[side])
        game.note(f"{side} advance")
    for unit in paths:
        stack = game.at(unit.hex, side)
        game.require(fits(stack) and one_nation(stack), "8.98", f"{stack} may not stack")
