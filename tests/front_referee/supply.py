"""Supply lines and the removal of friction (9.2, 11.0)."""

from .position import ENEMY


def supplied_hexes(game, side, is_barrier):
    board, enemies = game.board, game.on_map(ENEMY[side])
    zones = {there for unit in enemies if unit.zone for there in board.around[unit.hex]} - board.cities
    barred = zones - {unit.hex for unit in game.on_map(side) if unit.zone}
    barred |= {unit.hex for unit in enemies}
    reached = set(game.scenario.sources[side])
    if side == "nato":
        reached -= game.exited_from
        if game.scenario.full_rules:
            barred |= board.east_germany
    frontier = list(reached)
    while frontier:
        here = frontier.pop()
        if here in barred or (board.terrain[here] == "m" and here not in board.road_hexes):
            continue
        for there in board.around[here]:
            if there not in reached and not is_barrier(here, there):
                reached.add(there)
                frontier.append(there)
    return reached


def recover(game):
    supplied = {side: supplied_hexes(game, side, game.unbridged) for side in ENEMY}
    if game.blown and "supply over a blown bridge" not in game.concerned:
        beyond = supplied["pact"] - supplied_hexes(game, "pact", game.lacks_intact_bridge)
        guns = [unit for unit in game.on_map("pact") if unit.artillery and unit.level and unit.hex in beyond]
        game.note_of(guns, "supply over a blown bridge")
    for unit in game.units.values():
        if unit.state not in ("on map", "off map") or unit.static:
            continue
        unit.flipped = False
        if game.restricted(unit, "unready"):
            points = 0
        elif unit.hex in supplied[unit.side] or (unit.side == "pact" and not unit.artillery):
            points = 2 if unit.artillery else 1
        else:
            points = int(unit.airborne)
            game.note("out of supply", unit.level > 0)
        game.wear(unit, -points)
    game.audit("9.2")
