"""Points, sudden death and the result."""

from .board import exact
from .conditions import Ended
from .supply import judge_supply
from .tallies import held, tally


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
    game.bridges.repair()
    scored = [
        name for terms in game.sides.values() for key in ("objectives", "each_turn") for name in terms.get(key, ())
    ]
    if any("supplied" in game.part("tallies").get(name, ()) for name in scored):
        judge_supply(game, *game.sides)
    for side in game.sides:
        game.points[side, "each_turn"] += held(game, side, "each_turn")
    game.conditions.judge("turn", *["end"] * (game.log.turn == game.settings["turns"]))
    winners = [side for side in game.sides if sudden_grounds(game, side)]
    game.log.note("sudden death for both", len(winners) == 2)
    if len(winners) == 1:
        for ground in sudden_grounds(game, winners[0]):
            game.log.note(f"sudden death: {ground}")
        raise Ended({"winner": winners[0]})


def verdict(game, points, ending):
    """The rulebook names no level for a sudden death, nor for a scenario without `levels`."""
    first, second = game.sides
    if ending:
        return {"winner": ending["winner"]} | ({"level": ending["name"]} if "name" in ending else {})
    if "levels" not in game.settings:
        return {"winner": first if points > 0 else second if points < 0 else "draw"}
    level = [level for level in game.settings["levels"] if points >= level.get("least", points)][-1]
    game.log.note("drawn level", level["winner"] == "draw")
    return {"winner": level["winner"], "level": level["name"]}


def check_result(game, row, ending):
    scored = parts(game) | {"handicap": exact(game.settings.get("handicap", 0))}
    points = sum(scored.values())
    due = {f"vp_{name}": value for name, value in scored.items()} | {"vp": points, "turns": game.log.turn}
    for side in game.sides:
        due |= {f"{side}_losses": game.kills[game.enemy(side)], f"{side}_exits": game.exits[side]}
    due |= {name: tally(game, name) for name in game.part("tallies")}
    due["sudden"] = ending.get("name", ending.get("winner", ""))
    row = {"sudden": "", "vp_handicap": 0} | row
    for column, value in (due | verdict(game, points, ending)).items():
        game.log.require(row[column] == value, "victory", f"{column} is {value}, not {row[column]}")
    for name, value in scored.items():
        game.log.note(f"points: {name}", value)
