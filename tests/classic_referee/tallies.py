"""The numbers that a game keeps, as its position stands."""

from .board import exact


def names(game):
    return ["turn", *(f"{side}.points" for side in game.sides), *game.part("pools"), *game.part("tallies")]


def tally(game, name):
    if name == "turn":
        return game.log.turn
    if name in game.part("pools"):
        return game.pools[name]
    if name.endswith(".points"):
        side = name.removesuffix(".points")
        return held(game, side, "objectives") + sum(each for (who, _), each in game.points.items() if who == side)
    terms = game.part("tallies")[name]
    value = COUNTS[terms["count"]](game, terms, terms.get("per", "unit"))
    game.log.note(f"tally: {terms['count']}", value)
    game.log.note(f"tally per {terms.get('per')}", value)
    return value


def weighed(game, rates):
    return sum(tally(game, name) * exact(rate) for name, rate in rates.items())


def held(game, side, key):
    """The points of the side's `objectives` or `each_turn`, as they stand."""
    total = 0
    for text, points in game.sides[side].get(key, {}).items():
        is_tally = text in game.part("tallies")
        count = tally(game, text) if is_tally else count_held(game, {"side": side, "hexes": text}, None)
        game.log.note(f"{key} for a tally", is_tally and count)
        total += count * exact(points)
    return total


def count_held(game, terms, per):
    return sum(game.control.get(hex) == terms["side"] for hex in game.board.hexes(terms["hexes"]))


def count_lost(game, terms, per):
    return sum(max(0, unit.worth(per, unit.lost_at_first) - unit.worth(per)) for unit in game.chosen(terms["units"]))


def count_exited(game, terms, per):
    return sum(unit.worth(per) for unit in game.chosen(terms["units"]) if unit.exited)


def count_on_map(game, terms, per):
    hexes = game.board.hexes(terms["hexes"]) if "hexes" in terms else game.board.terrain
    units = [unit for unit in game.chosen(terms["units"]) if unit.hex in hexes]
    if "supplied" in terms:
        units = [unit for unit in units if unit.supplied == terms["supplied"]]
    if "in_zone" in terms:
        units = [unit for unit in units if (unit.hex in game.enemy_zone(unit.side)) == terms["in_zone"]]
    return len({unit.hex for unit in units}) if per == "hex" else sum(unit.worth(per) for unit in units)


COUNTS = {"held": count_held, "lost": count_lost, "exited": count_exited, "on-map": count_on_map}
