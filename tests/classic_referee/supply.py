"""Supply and attrition."""

from itertools import product

from .board import between


def line_of(game, unit):
    """None if it needs none."""
    lines, own = game.part("lines").values(), game.sides[unit.side].get("supply")
    return next((each for each in lines if unit in game.chosen(each["units"])), own and {"sources": own})


def spread(reached, onward, closed, length):
    """Where a line can end. It grows one hex at a time, and goes on from no hex that is closed."""
    front = reached
    while front and length:
        front = {to for hex in front - closed for to in onward(hex)} - reached
        reached, length = reached | front, length - 1
    return reached


def supplied_hexes(game, side, line):
    board, enemies = game.board, {unit.hex for unit in game.on_map(game.enemy(side))}
    bases = {unit.hex for unit in game.chosen(line.get("from_units", [])) if unit.hex}
    closed = enemies | (game.uncancelled_zone(side, "supply") - bases if game.zones["block_supply"] else set())
    sources, routes = board.hexes(line.get("sources", "")), set(line.get("along", ()))

    def as_drawn(hex):
        return [to for to in board.grid.around[hex] if board.links[between(hex, to)] & routes]

    def along(hex):
        return [to for to in board.supplies[hex] if board.routes_on(hex, to) & routes]

    heads = spread(sources | bases, along, closed, -1)
    if line.get("keeps"):
        closed |= spread(sources, as_drawn, set(), -1) - heads
    return spread(heads, board.supplies.get, closed, line.get("length", game.supply["length"])) - enemies


def is_supplied(game, unit, hex):
    line = line_of(game, unit)
    if not line or hex in supplied_hexes(game, unit.side, line):
        for key in (line or {}).keys() & {"units", "from_units", "along", "keeps"}:
            game.log.note(f"line: {key}")
        return True
    game.log.note("needs no supply", hex in game.hexes(unit.side, "needs_no_supply"))
    return hex in game.hexes(unit.side, "needs_no_supply")


def judge_supply(game, *sides):
    units = [unit for side in sides for unit in game.on_map(side)]
    for unit in game.each_of(unit for unit in units if unit.supplied != is_supplied(game, unit, unit.hex)):
        unit.supplied, unit.hungry = not unit.supplied, 0
        what = "in supply" if unit.supplied else "out of supply"
        game.log.expect("supply", "declare", side=unit.side, unit=unit.name, hex=unit.hex, what=what)
        game.log.note(what)
    for side, what in product(sides, ("in supply", "out of supply")):
        for _ in game.log.each("declare", side=side, what=what):
            game.log.require(False, "supply", "its supply has not changed")


def attrition(game, side):
    units = [unit for unit in game.on_map(side) if not unit.supplied]
    for unit in units:
        unit.hungry += 1
        game.log.note("attrition: not yet", unit.hungry <= game.supply["patience"])
    for unit in game.each_of(unit for unit in units if unit.hungry > game.supply["patience"]):
        game.expect_loss("attrition", unit)
        game.log.note("attrition")
    game.conditions.judge()
