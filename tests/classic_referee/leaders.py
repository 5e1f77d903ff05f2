"""Command, and the fate of units that do not fight."""

from .stores import stores_of, unspent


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


def is_exposed(game, side, hex):
    return not game.fighters(hex, side) and any(game.fighters(each, game.enemy(side)) for each in game.board.open[hex])


def judge_the_lone(game, *sides):
    while lone := [unit for side in sides for unit in game.on_map(side) if is_exposed(game, side, unit.hex)]:
        first = next(game.each_of(lone))
        hex, stack = first.hex, game.stack(first.hex, first.side)
        booty = [unit for unit in stack if unit in unspent(game, first.side) and game.stores["captured"]]
        for unit in game.each_of(stack):
            game.expect_loss("standing alone", unit, unit.left)
            game.log.note("eliminated for standing alone")
        for _ in booty:
            capture(game, game.enemy(first.side), hex)


def capture(game, side, hex):
    unit = next((each for each in stores_of(game, side) if not each.left and game.could_stand(each, hex)), None)
    if unit and game.has_room(unit, hex) and not is_exposed(game, side, hex):
        game.log.expect("stores", "declare", side=side, unit=unit.name, what="captured")
        game.log.note("store captured")
        game.bring_back("stores", unit, hex)
