"""Points, sudden death and the result."""

from .board import exact


def held(game, side, key):
    """The points of the side's `objectives` or `each_turn`, as they stand."""
    worth = game.sides[side].get(key, {}).items()
    return sum(
        exact(points) for text, points in worth for hex in game.board.hexes(text) if game.control.get(hex) == side
    )


def parts(game):
    first, second = game.sides
    net = {name: game.points[first, name] - game.points[second, name] for name in ("each_turn", "exits", "events")}
    objectives = held(game, first, "objectives") - held(game, second, "objectives")
    return net | {
        "objectives": objectives,
        "kills": game.points[first, "kills"],
        "losses": -game.points[second, "kills"],
    }


def sudden_grounds(game, side):
    terms = game.sides[side].get("sudden_death", {})
    hexes = game.board.hexes(terms.get("holds", ""))
    lead = sum(parts(game).values()) * (1 if side == next(iter(game.sides)) else -1)
    reached = {"kills": game.kills[side], "exits": game.exits[side], "lead": lead}
    grounds = [name for name, value in reached.items() if name in terms and value >= terms[name]]
    if hexes and sum(game.control.get(hex) == side for hex in hexes) >= terms.get("count", len(hexes)):
        grounds.append("holds")
    return grounds if game.log.turn >= terms.get("from_turn", 1) else []


def end_turn(game):
    """Returns the side that wins by sudden death, or ""."""
    for side in game.sides:
        game.points[side, "each_turn"] += held(game, side, "each_turn")
    winners = [side for side in game.sides if sudden_grounds(game, side)]
    game.log.note("sudden death for both", len(winners) == 2)
    if len(winners) != 1:
        return ""
    for ground in sudden_grounds(game, winners[0]):
        game.log.note(f"sudden death: {ground}")
    return winners[0]


def verdict(game, points, sudden):
    """The rulebook names no level for a sudden death, nor for a scenario without `levels`."""
    first, second = game.sides
    if sudden:
        return {"winner": sudden}
    if "levels" not in game.settings:
        return {"winner": first if points > 0 else second if points < 0 else "draw"}
    level = [level for level in game.settings["levels"] if points >= level.get("least", points)][-1]
    game.log.note("drawn level", level["winner"] == "draw")
    return {"winner": level["winner"], "level": level["name"]}


def check_result(game, row, sudden):
    scored = parts(game) | {"handicap": exact(game.settings.get("handicap", 0))}
    points = sum(scored.values())
    due = {f"vp_{name}": value for name, value in scored.items()} | {"vp": points, "turns": game.log.turn}
    for side in game.sides:
        due |= {f"{side}_losses": game.kills[game.enemy(side)], f"{side}_exits": game.exits[side]}
    row = {"sudden": "", "vp_handicap": 0} | row
    for column, value in (due | verdict(game, points, sudden) | {"sudden": sudden}).items():
        game.log.require(row[column] == value, "victory", f"{column} is {value}, not {row[column]}")
    for name, value in scored.items():
        game.log.note(f"points: {name}", value)
