"""Retreats, a unit at a time."""

from .results import alive
from .ways_back import WaysBack


def retreats(game, battle, lengths, code, later):
    back = WaysBack(game, battle, later)
    for role, units in (("defender", battle.defenders), ("attacker", battle.attackers)):
        if lengths[role] and (shortest := {unit: back.shortest(unit, lengths[role]) for unit in alive(units)}):
            withdraw(back, steering(game, units[0].side), shortest, lengths[role])
            game.log.note(f"{role} retreats")
    if code in game.fire["retreat_after"]:
        withdraw(back, battle.side, dict.fromkeys(alive(battle.guns), 0), 1)
        game.log.note("retreat: of a bombarding gun", battle.retreated & set(battle.guns))


def steering(game, side):
    game.log.note(f"retreat: steered by the {game.retreats['steered_by']}")
    return side if game.retreats["steered_by"] == "owner" else game.enemy(side)


def withdraw(back, side, shortest, length, chain=()):
    """`shortest` has the least that each unit may go. One that stands leaves no trace, unless it loses by that."""
    game, log, fate = back.game, back.game.log, back.game.combat["no_retreat"]
    units, trapped = list(shortest), set()
    while units:
        ways = {unit: back.paths(unit, shortest[unit], length, chain) for unit in units}
        trapped |= {unit for unit in units if not ways[unit]}
        is_silent = {unit: not shortest[unit] or (fate == "stays" and unit in trapped) for unit in units}
        unit = game.options.retreat(side, ways, shortest) or game.units.get(log.next.unit)
        if unit in units and log.at("retreat", unit=unit.name):
            log.note(f"retreat of {length}")
            follow(back, side, unit, ways[unit], length, chain)
        elif unit in units and shortest[unit] and fate != "stays" and not log.at("declare"):
            log.require(not ways[unit], "retreats", f"{unit.name} could go by {ways[unit][:1]}")
            game.expect_loss("retreats", unit, unit.left if fate == "eliminated" else 1)
            log.note(f"no retreat: {fate}")
        else:
            unit = unit if unit in units else units[0]
            log.require(is_silent[unit], "retreats", f"{unit.name} may not simply stay")
            log.note("no retreat: stays" if shortest[unit] else "retreat: need not")
        units.remove(unit)


def follow(back, side, unit, ways, length, chain):
    game, log, rule, start, path = back.game, back.game.log, back.game.zones["retreat"], unit.hex, ()
    zone, uncancelled = game.enemy_zone(unit.side), game.uncancelled_zone(unit.side)
    while unit.hex and log.at("retreat", unit=unit.name):
        path += (hex := log.take().hex,)
        log.require(any(way[: len(path)] == path for way in ways), "retreats", "no retreat leads that way")
        log.note("retreat")
        log.note(f"retreat into a zone: {rule if hex in uncancelled else 'cancelled'}", hex in zone)
        game.enter(unit, hex)
        if hex in uncancelled and rule == "loses-step":
            game.expect_loss("retreats", unit)
    back.battle.retreated.add(unit)
    back.battle.trails.setdefault(start, path)
    if unit.hex:
        log.require(path in ways, "retreats", "it may not stop there")
        log.note("retreat: shorter", len(path) < length)
        log.note("retreat: further", len(path) > length)
        log.note("retreat: bends", game.board.grid.distance(start, unit.hex) < len(path))
        if not game.has_room(unit, unit.hex):
            displace(back, side, back.displaced_by(unit, unit.hex, chain), (*chain, unit))


def displace(back, side, unit, chain):
    game = back.game
    game.log.expect("retreats", "declare", unit=unit.name, what="displaced")
    game.log.note("displaced")
    game.log.note("displaced in a chain", chain[1:])
    game.phase.displaced.add(unit)
    for battle in back.later:
        battle.displaced.add(unit)
    withdraw(back, side, {unit: 1}, 1, chain)
