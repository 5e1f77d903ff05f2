"""Advances after a battle."""

from .results import alive


def advances(game, battle, lengths):
    if game.combat["advance"] == "none":
        return
    left = [hex for hex in sorted(battle.origins) if not game.stack(hex, battle.side)]
    count = 0
    if not lengths["attacker"]:
        count = advance(game, battle, alive(battle.attackers), battle.hexes, game.advances["most"])
    if game.advances["defenders"] and not lengths["defender"]:
        count = advance(game, battle, alive(battle.defenders), left, game.advances["most"] - count)
        game.log.note("advance: by a defender", count)


def ways_forward(game, battle, unit, hexes):
    terrains, found = game.advances["into"] or game.board.kinds, []
    for hex in (hex for hex in hexes if unit.move and game.board.terrain[hex] in terrains):
        path = [unit.hex]
        for step in (hex, *(battle.trails.get(hex, ())[:8] if game.advances["along_retreat"] else ())):
            if game.holds_enemy(step, unit.side) or not game.could_step(unit, path[-1], step):
                break
            path.append(step)
            found += [tuple(path[1:])] * game.has_room(unit, step)
    return found


def advance(game, battle, units, hexes, most):
    """Returns how many did."""
    log, count = game.log, 0
    while units and count < most:
        side, ways = units[0].side, {unit: ways_forward(game, battle, unit, hexes) for unit in units}
        empty = [way for unit in units for way in ways[unit] if not way[1:] and not game.stack(way[0], side)]
        must = game.combat["advance"] == "compulsory" and side == battle.side and empty
        game.options.advance(side, ways, must)
        if not log.at("advance", side=side):
            log.require(not must, "advance", "one must")
            return count
        units.remove(unit := game.named(log.next, units, "advance"))
        path = ()
        for event in log.each("advance", unit=unit.name):
            path += (event.hex,)
            log.require(any(way[: len(path)] == path for way in ways[unit]), "advance", "it may not go there")
            log.note(f"advance: {game.combat['advance']}")
            game.enter(unit, event.hex)
        log.require(path in ways[unit], "advance", "it may not stop there")
        log.note("advance: along the retreat", path[1:])
        count += 1
    log.note("advance: no more may", units)
    return count
