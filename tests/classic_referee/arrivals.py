"""Which reinforcements are due, and where they may enter."""


def open_ports(game, side):
    """As a phase begins."""
    ports = {hex for hex in game.hexes(side, "ports") if game.control.get(hex) == side}
    return {hex for hex in ports if game.stack(hex, side) or not game.arrivals["garrison"]}


def due(game, side):
    units = [unit for unit in game.phase.units if unit.waiting and unit.turn <= game.log.turn]
    ready = [unit for unit in units if game.conditions.hold({"when": unit.when})]
    is_delayed = any(game.of_events(side, "delay"))
    game.log.note("delay", is_delayed and ready)
    game.log.note("arrival: held back by its test", units != ready)
    return [] if is_delayed or game.phase.along else ready


def entries(game, unit):
    """The cost of each, zones aside."""
    ports = game.hexes(unit.side, "ports")
    hexes = [hex for hex in (ports if unit.at_sea else game.board.hexes(unit.place)) if game.could_stand(unit, hex)]
    if unit.drops:
        return {hex: 0 for hex in hexes if game.has_room(unit, hex)}
    barred = {
        "a closed port": ports - game.phase.open_ports,
        "a zone": set() if game.arrivals["in_zone"] else game.enemy_zone(unit.side),
        "a friend": {each.hex for each in game.on_map(unit.side) if game.arrivals["empty"]},
    }
    for cause, closed in barred.items():
        game.log.note(f"arrival: barred by {cause}", closed & set(hexes))
        hexes = [hex for hex in hexes if hex not in closed]
    return {hex: game.board.entry_cost(unit.mobility, hex) * (1 + queued(game, hex)) for hex in hexes}


def queued(game, hex):
    return game.phase.entered[hex] if game.arrivals["queue"] else 0


def may_wait(game, unit):
    return unit in game.chosen(game.arrivals["may_wait"])


def is_doomed(game, unit):
    """If it has no place."""
    return unit.drops and not may_wait(game, unit)


def may_sail(game, unit):
    has_begun = unit in game.phase.progress or game.phase.along
    return game.arrivals["by_sea"] and unit.move and unit.hex in game.phase.open_ports and not has_begun
