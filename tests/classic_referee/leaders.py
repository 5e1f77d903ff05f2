"""Command, and the fate of units that do not fight."""


def is_commanded(game, unit):
    leaders = (each for each in game.on_map(unit.side) if each.command and each.formation in (None, unit.formation))
    return any(game.board.grid.distance(each.hex, unit.hex) <= each.command for each in leaders)


def judge_command(game):
    if not any(unit.command for unit in game.units.values()):
        return
    units = [unit for unit in game.units.values() if unit.hex]
    for unit in game.each_of(unit for unit in units if unit.commanded != is_commanded(game, unit)):
        unit.commanded = not unit.commanded
        what = "in command" if unit.commanded else "out of command"
        game.log.expect("command", "declare", side=unit.side, unit=unit.name, what=what)
        game.log.note(what)


def is_alone(game, unit):
    beside = (hex for hex in game.board.open[unit.hex] if game.fighters(hex, game.enemy(unit.side)))
    return not unit.fights and not game.fighters(unit.hex, unit.side) and any(beside)


def judge_the_lone(game, *sides):
    for unit in game.each_of(unit for side in sides for unit in game.on_map(side) if is_alone(game, unit)):
        hex = unit.hex
        game.expect_loss("standing alone", unit, unit.left)
        game.log.note("eliminated for standing alone")
        if game.stores["captured"] and unit in game.chosen(game.stores["units"]):
            capture(game, game.enemy(unit.side), hex)


def capture(game, side, hex):
    unit = next((each for each in game.chosen(game.stores["units"]) if each.side == side and not each.left), None)
    is_safe = not any(game.fighters(each, game.enemy(side)) for each in game.board.open[hex])
    if unit and is_safe and not game.holds_enemy(hex, side):
        game.log.expect("stores", "declare", side=side, unit=unit.name, what="captured")
        game.log.note("store captured")
        game.bring_back("stores", unit, hex)
