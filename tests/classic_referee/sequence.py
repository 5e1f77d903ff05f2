"""The sequence of play."""

from .board import exact
from .chart import possible_rolls
from .combat import combat
from .movement import movement
from .options import Options
from .position import Game
from .supply import attrition, judge_supply, replacements
from .victory import check_result, end_turn, parts, verdict


def judge(description, events, row, decisions=None):
    """Replay a game's events and check its row of results, if it has one. Returns the game as it ended."""
    game = Game(description, events)
    if decisions is not None:
        game.options = Options(game, decisions)
    game.log.expect("sequence", "phase", what="set up")
    first, sudden = first_side(game), ""
    set_up(game, first)
    while not sudden and game.log.turn < game.settings["turns"]:
        game.log.turn += 1
        game.log.expect("sequence", "phase", what="events")
        if game.settings.get("first") == "lot-each-turn" and game.log.turn > 1:
            first = first_side(game)
        random_events(game)
        for side in (first, game.enemy(first)):
            player_turn(game, side)
        sudden = end_turn(game)
    game.log.require(game.log.at("end"), "sequence", "the game is over")
    game.options.end()
    if row is not None:
        check_result(game, row, sudden)
    game.verdict = verdict(game, sum(parts(game).values()) + exact(game.settings.get("handicap", 0)), sudden)
    return game


def first_side(game):
    first = game.settings.get("first", next(iter(game.sides)))
    if first in game.sides:
        return first
    side = game.log.expect("lot", "roll", what="first move").side
    game.log.require(side in game.sides, "lot", "no such side")
    game.log.note(first)
    return side


def set_up(game, first):
    places = {unit: game.board.hexes(unit.place) for unit in game.units.values() if not unit.turn}
    for unit, hexes in places.items():
        places[unit] = {hex for hex in hexes if game.board.entry_cost(unit.mobility, hex) is not None}
    fixed = [unit for unit, hexes in places.items() if len(hexes) == 1]
    others = [
        [unit for unit in places if unit.side == side and unit not in fixed] for side in (game.enemy(first), first)
    ]
    for group in (fixed, *others):
        for unit in game.each_of(group):
            game.options.place([each for each in group if each.waiting], places)
            hex = game.log.expect("set-up", "place", side=unit.side, unit=unit.name).hex
            game.log.require(hex in places[unit] and not game.holds_enemy(hex, unit.side), "set-up", "not its place")
            game.log.require(game.has_room(unit, hex), "stacking", "the hex is too full")
            game.enter(unit, hex)


def numbers(text):
    """Those of `2, 3` or `10..12`."""
    spans = [part.split("..") for part in text.split(",")]
    return {number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}


def random_events(game):
    log, game.outcomes = game.log, []
    for name, terms in game.settings.get("events", {}).items():
        if log.turn not in numbers(terms.get("turns", "1..99")):
            continue
        event = log.expect("events", "roll")
        log.require(event.roll in possible_rolls(terms["dice"]), "dice", "no such roll")
        rolled = next((key for key, each in terms["outcomes"].items() if event.roll in numbers(each["rolls"])), "none")
        log.require(event.what == f"{name}: {rolled}", "events", f"the roll gives {name}: {rolled}")
        game.outcomes.append(outcome := terms["outcomes"].get(rolled, {}))
        if "points" in outcome:
            game.points[outcome["side"], "events"] += exact(outcome["points"])
        for key in outcome.keys() & {"move", "attack", "shift", "drm"}:
            log.note(f"event: {key}")


def player_turn(game, side):
    game.log.expect("sequence", "phase", side=side, what="movement")
    judge_supply(game, side)
    replacements(game, side)
    movement(game, side)
    game.log.expect("sequence", "phase", side=side, what="combat")
    judge_supply(game, *game.sides)
    combat(game, side)
    if game.supply["attrition"]:
        judge_supply(game, side)
        attrition(game, side)
