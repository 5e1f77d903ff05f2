"""A whole game: the set-up, and each turn's lot and events."""

from math import trunc

from .board import exact
from .chart import possible_rolls
from .conditions import Ended
from .names import Numbering
from .options import Options
from .phases import play_phases
from .pools import pay_income
from .position import Game
from .tallies import weighed
from .victory import check_result, end_turn, parts, verdict
from .wording import numbers


def judge(description, events, row, decisions=None):
    """Replay a game's events and check its row of results, if it has one. Returns the game as it ended."""
    numbering = Numbering(description["map"])
    game, ending = Game(description, map(numbering.event, events)), {}
    if decisions is not None:
        game.options = Options(game, map(numbering.decision, decisions))
    try:
        play(game)
    except Ended as ended:
        (ending,) = ended.args
    game.log.require(game.log.at("end"), "sequence", "the game is over")
    game.options.end()
    if row is not None:
        check_result(game, row, ending)
    game.verdict = verdict(game, sum(parts(game).values()) + exact(game.settings.get("handicap", 0)), ending)
    return game


def play(game):
    game.log.expect("sequence", "phase", what="set up")
    set_up(game, first := first_side(game))
    while game.log.turn < game.settings["turns"]:
        game.log.turn += 1
        game.log.expect("sequence", "phase", what="events")
        if game.settings.get("first") == "lot-each-turn" and game.log.turn > 1:
            first = first_side(game)
        game.outcomes = {}
        game.conditions.judge()
        pay_income(game)
        random_events(game)
        game.conditions.judge()
        play_phases(game, first)
        end_turn(game)


def first_side(game):
    first = game.settings.get("first", next(iter(game.sides)))
    if first in game.sides:
        return first
    side = game.log.expect("lot", "roll", what="first move").side
    game.log.require(side in game.sides, "lot", "no such side")
    game.log.note(first)
    return side


def set_up(game, first):
    for unit in game.each_of(unit for unit in game.units.values() if unit.lost and unit.left):
        game.log.expect("set-up", "wear", unit=unit.name, amount=unit.lost)
    places = {unit: game.board.hexes(unit.place) for unit in game.units.values() if unit.left and not unit.turn}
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
            game.place(unit, hex)


def random_events(game):
    log = game.log
    for name, terms in game.part("events").items():
        if log.turn not in numbers(terms.get("turns", "1..99")):
            continue
        event, rolls = log.expect("events", "roll"), possible_rolls(terms["dice"])
        log.require(event.roll in rolls, "dice", "no such roll")
        roll = min(max(event.roll + trunc(weighed(game, terms.get("add", {}))), rolls[0]), rolls[-1])
        log.note("event: add", roll != event.roll)
        rolled = next((key for key, each in terms["outcomes"].items() if roll in numbers(each["rolls"])), "none")
        log.require(event.what == f"{name}: {rolled}", "events", f"the roll gives {name}: {rolled}")
        game.outcomes[f"{name}.{rolled}"] = outcome = terms["outcomes"].get(rolled, {})
        if "points" in outcome:
            game.points[outcome["side"], "events"] += exact(outcome["points"])
        for key in outcome.keys() & {"move", "attack", "shift", "drm"}:
            log.note(f"event: {key}")
