"""Retreats, a unit at a time."""


def retreats(game, units, length, awaiting):
    log, fate, trapped = game.log, game.combat["no_retreat"], set()
    game.options.retreat(units, length, awaiting)
    while units:
        ways = {unit: paths(game, unit, length, awaiting) for unit in units}
        # One that stays leaves no trace, so it need only have been trapped at some moment.
        trapped |= {unit for unit in units if not ways[unit]}
        unit = game.units.get(log.next.unit)
        if unit in units and log.at("retreat"):
            follow(game, unit, ways[unit])
            log.note(f"retreat of {length}")
        elif fate == "stays":
            log.require(set(units) <= trapped, "retreats", "a unit that could retreat has stayed")
            log.note("no retreat: stays")
            return
        else:
            unit = unit if unit in units else units[0]
            log.require(not ways[unit], "retreats", f"{unit.name} could go by {ways[unit][:1]}")
            game.expect_loss("retreats", unit, unit.left if fate == "eliminated" else 1)
            log.note(f"no retreat: {fate}")
        units.remove(unit)
        game.options.retreat(units, length, awaiting)


def paths(game, unit, length, awaiting):
    barred = awaiting | {other.hex for other in game.on_map(game.enemy(unit.side))}
    if game.zones["retreat"] == "blocked":
        barred |= game.uncancelled_zone(unit.side)
    grid, found = game.board.grid, [[unit.hex]] if unit.move else []
    for far in range(1, length + 1):
        found = [
            [*path, hex]
            for path in found
            for hex in grid.around[path[-1]]
            if hex not in barred and grid.distance(unit.hex, hex) == far and game.could_step(unit, path[-1], hex)
        ]
    return [path[1:] for path in found if game.has_room(unit, path[-1])]


def follow(game, unit, ways):
    log, rule = game.log, game.zones["retreat"]
    zone, uncancelled = game.enemy_zone(unit.side), game.uncancelled_zone(unit.side)
    while unit.hex and (not ways or ways[0]):
        hex = log.expect("retreats", "retreat", side=unit.side, unit=unit.name).hex
        ways = [way[1:] for way in ways if way[0] == hex]
        log.require(ways, "retreats", "no retreat leads that way")
        log.note("retreat")
        log.note(f"retreat into a zone: {rule if hex in uncancelled else 'cancelled'}", hex in zone)
        game.enter(unit, hex)
        if hex in uncancelled and rule == "loses-step":
            game.expect_loss("retreats", unit)
