"""A phase of replacements."""

from .pools import pay_income, spend, this_turn
from .supply import is_supplied


def replacements(game, side):
    log, own = game.log, this_turn(game, game.sides[side].get("replacements", 0))
    pay_income(game, side)
    while True:
        units = [unit for unit in game.units.values() if unit.side == side and (own or payer(game, unit))]
        legal = {unit: places for unit in units if (places := places_for(game, unit))}
        game.options.replace(side, legal)
        if not (log.at("wear") or log.at("declare", what="rebuilt")):
            return
        event = log.take()
        unit = game.named(event, legal, "replacements" if event.kind == "wear" else "rebuilding")
        if paid := payer(game, unit):
            spend(game, *paid)
            log.note("replacement: from a pool")
            log.note("replacement: of several points", paid[1] > 1)
        else:
            own -= 1
        game.phase.replaced.add(unit)
        (restore if event.kind == "wear" else rebuild)(game, unit, event, legal[unit])


def payer(game, unit):
    """The first pool that can pay for its next step, and the price."""
    attacks = unit.printed["attack"]
    for name, terms in game.part("pools").items():
        price = max(1, attacks[unit.lost - 1] - attacks[unit.lost]) if terms.get("cost") == "factor" else 1
        is_open = terms["side"] == unit.side and game.pools[name] >= price and game.conditions.hold(terms)
        if is_open and unit in game.chosen(terms.get("rebuilds", [])):
            return name, price
    return None


def places_for(game, unit):
    """The hexes where it could be placed at once; or just None, for any other replacement that it may have."""
    rules, side = game.replacements, unit.side
    if not unit.lost or (rules["once"] and unit in game.phase.replaced):
        return []
    if unit.left:
        return [None] * bool(unit.hex and unit.supplied and (rules["in_zone"] or unit.hex not in game.enemy_zone(side)))
    hexes = game.hexes(side, "rebuild_at")
    if unit.turn > game.log.turn:
        return []
    if not rules["placed"]:
        return [None] * any(game.board.entry_cost(unit.mobility, hex) for hex in hexes)
    hexes |= {
        hex for hex in game.hexes(side, "rebuild_in") if game.control.get(hex) == side and is_supplied(game, unit, hex)
    }
    return [hex for hex in hexes if game.could_stand(unit, hex) and game.has_room(unit, hex)]


def restore(game, unit, event, places):
    game.log.require(unit.left and event.amount == unit.lost - 1, "replacements", "no step is restored")
    game.log.note("replacement")
    game.log.note("replacement: in a zone", unit.hex in game.enemy_zone(unit.side))
    unit.lost -= 1


def rebuild(game, unit, event, places):
    log = game.log
    log.require(not unit.left, "rebuilding", "it is not eliminated")
    log.note("rebuilt")
    log.note("rebuilt: for the first time", unit.lost_at_first == unit.steps)
    hex = next(each.hex for each in log.events[log.index :] if each.kind in ("place", "end")) if places[0] else None
    log.require(hex in places, "rebuilding", "it may not be placed there")
    log.note("rebuilt: at once", hex)
    log.note("rebuilt: in a further hex", hex and hex not in game.hexes(unit.side, "rebuild_at"))
    game.bring_back("rebuilding", unit, hex)
    unit.place = game.sides[unit.side].get("rebuild_at", "")
