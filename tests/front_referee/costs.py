"""The Operation Point Cost Chart (5.3, 5.5, 18.0)."""

from .arrivals import interdiction

TERRAIN = {".": 1, "f": 3, "b": 2, "w": 4, "r": 4, "x": 6, "m": 7, "c": 1}
ATTACKS = {"prepared": 6, "hasty": 3, "march": 2}


def ground_cost(game, stack, here, there):
    board, side = game.board, stack[0].side

    def occupied(place):
        return any(unit not in stack and not unit.static for unit in game.at(place, side))

    if side == "pact" and there in board.cities and there not in board.east_germany:
        return 2
    if game.highway(here, there):
        if (here, there) in board.autobahns:
            return 0.5
        bulky = len(stack) > 1 or stack[0].size == "regiment"
        along = (near for near in board.around[there] if (there, near) in board.roads and game.highway(there, near))
        queue = bulky and any(map(occupied, along))
        return 1 if queue or occupied(there) else 0.5
    if (here, there) in board.access and not occupied(there):
        return 1
    return TERRAIN[board.terrain[there]]


def river_cost(game, stack, here, there):
    if not game.lacks_intact_bridge(here, there):
        return 0
    side, blown, guns = stack[0].side, (here, there) in game.blown, any(unit.gun for unit in stack)
    game.note("blown bridge crossed" if blown else "river crossed")
    if side == "pact" and any(unit.engineer for unit in stack + game.at(here, side) + game.at(there, side)):
        game.note("guns cross beside an engineer", guns and not blown)
        return 1  # "for any Soviet unit" (18.2)
    game.require(blown or not guns, "5.34", "guns need a bridge")
    return (5 if side == "nato" else 3) - blown


def step_cost(game, stack, here, there):
    cost = ground_cost(game, stack, here, there) + river_cost(game, stack, here, there)
    if any(unit.flipped for unit in stack):
        cost += 0.5 if (here, there) in game.board.autobahns and game.highway(here, there) else 1
    return cost + interdiction(game, stack[0], there)
