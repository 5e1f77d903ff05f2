"""Supply, attrition and replacements."""


def supplied_hexes(game, side):
    """Where a line can end. It grows from the sources, one hex at a time."""
    enemies = {unit.hex for unit in game.on_map(game.enemy(side))}
    blocked = game.uncancelled_zone(side) if game.zones["block_supply"] else set()
    reached = front = game.hexes(side, "supply") - enemies
    for _ in range(min(game.supply["length"], len(game.board.terrain))):
        front = {to for hex in front - blocked for to in game.board.open[hex]} - enemies - reached
        reached = reached | front
    return reached


def judge_supply(game, *sides):
    changed = []
    for side in sides:
        if "supply" in game.sides[side]:
            reached = supplied_hexes(game, side)
            changed += [unit for unit in game.on_map(side) if unit.supplied != (unit.hex in reached)]
    for unit in game.each_of(changed):
        unit.supplied = not unit.supplied
        what = "in supply" if unit.supplied else "out of supply"
        game.log.expect("supply", "declare", side=unit.side, unit=unit.name, hex=unit.hex, what=what)
        game.log.note(what)
    for what in ("in supply", "out of supply"):
        for _ in game.log.each("declare", what=what):
            game.log.require(False, "supply", "its supply has not changed")


def attrition(game, side):
    for unit in game.each_of(unit for unit in game.on_map(side) if not unit.supplied):
        game.expect_loss("attrition", unit)
        game.log.note("attrition")


def replacements(game, side):
    log, given = game.log, game.sides[side].get("replacements", 0)
    left = given[: log.turn][-1] if isinstance(given, list) else given
    game.options.replace(side, left)
    while log.at("wear") or log.at("declare", what="rebuilt"):
        event = log.take()
        left -= restore(game, side, event) if event.kind == "wear" else rebuild(game, side, event)
        log.require(left >= 0, "replacements", "none are left")
        game.options.replace(side, left)


def restore(game, side, event):
    unit = game.named(event, game.on_map(side), "replacements")
    game.log.require(unit.supplied and unit.hex not in game.enemy_zone(side), "replacements", "cut off, or in a zone")
    game.log.require(0 <= event.amount < unit.lost, "replacements", "no step is restored")
    game.log.note("replacement")
    steps, unit.lost = unit.lost - event.amount, event.amount
    return steps


def rebuild(game, side, event):
    unit = game.named(
        event, [unit for unit in game.units.values() if unit.side == side and not unit.left], "rebuilding"
    )
    game.log.require("rebuild_at" in game.sides[side], "rebuilding", "the side has no place for it")
    game.log.note("rebuilt")
    unit.lost, unit.states, unit.supplied, unit.waiting = unit.steps - 1, {}, True, True
    game.log.expect("rebuilding", "wear", unit=unit.name, amount=unit.lost)
    unit.place, unit.turn = game.sides[side]["rebuild_at"], game.log.turn
    return 1
