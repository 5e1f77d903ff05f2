"""The Game-Turn Preparation Phase: air power, strikes, nuclear attacks and initiative."""

from collections import Counter

from . import chart
from .board import column
from .position import ENEMY
from .supply import recover

AIR_TABLE = ["pact", "nato", "none", "pact", "pact", "nato", "nato", "none"]


def prepare(game):
    """Returns the first player."""
    log = game.log
    log.expect("4.0", "phase", what="preparation")
    game.ew_spent.clear()
    if game.turn > 1:
        recover(game)
    game.audit("4.0")  # no friction is removed on the first turn
    declare_chemicals(game)
    if "air_points" in game.scenario.settings:
        air_power(game)
    if log.at("roll", what="strike"):
        strike(game)
    interdict(game)
    declare_chemicals(game)
    resolve_plots(game)
    declare_chemicals(game)
    plot(game)
    declare_chemicals(game)
    keep_off_map(game)
    declare_chemicals(game)
    first = initiative(game)
    declare_chemicals(game)
    return first


def declare_chemicals(game):
    for _ in game.log.each("declare", what="chemicals"):
        allowed = game.scenario.by_turn("chemicals", "nato", game.turn)
        game.require(allowed and game.nato_chemical_turn is None, "21.52", "NATO has no turn of chemicals to declare")
        game.nato_chemical_turn = game.turn


def air_power(game):
    event = game.log.expect("10.6", "roll", what="air")
    line = game.log.die(event) + (1 if game.turn % 2 else -1)
    side = "pact" if game.turn == 1 else AIR_TABLE[line]
    points = game.scenario.settings["air_points"].get(side, 0)
    if line == 6 and side == "nato":
        points //= 3
    game.superiority, game.air_points, game.fog = side, points, line >= 6
    due = side, points, int(game.fog)
    game.require((event.side, event.amount, event.drm) == due, "10.7", f"the table gives {due}")


def strike(game):
    terms, struck, count = game.scenario.settings.get("strike"), set(), 0
    for event in game.log.each("roll", what="strike"):
        game.require(terms and game.turn == 1, "20.5", "there is no pre-emptive strike now")
        game.require(game.at(event.hex, "nato"), "20.51", "the hex has no target")
        area = {event.hex, *(game.board.around[event.hex] if terms["area"] else ())}
        targets = {unit for here in area for unit in game.at(here, "nato")}
        game.require(not targets & struck, "21.43", "a unit is struck twice")
        struck |= targets
        count += 1
        for unit in targets:
            game.wear(unit, chart.blast(8, game.log.die(event)))
    game.require(count <= terms["targets"], "20.51", "there are too many targets")
    game.air_points = 0
    game.audit("20.52")


def interdict(game):
    for event in game.log.each("marker", what="interdiction"):
        game.interdicted.add(event.hex)
        allowed = game.scenario.settings.get("interdiction", 0)
        game.require(game.turn == 1 and len(game.interdicted) <= allowed, "14.31", "no interdiction is left")


def friends_near(game, here, side):
    return any(game.at(there, side) for there in (here, *game.board.around[here]))


def resolve_plots(game):
    for event in game.log.each("roll", what="nuclear"):
        side, here, points = event.side, event.hex, event.amount
        game.require((side, here, points) in game.plots, "19.4", "this attack was not plotted")
        game.plots.remove((side, here, points))
        if side == "pact":
            game.first_pact_blast = game.first_pact_blast or game.turn
        targets = game.at(here, ENEMY[side])
        sheltered = game.turn <= game.scenario.settings.get("us_sheltered_until", 0) and column(here) < 27
        if sheltered and all(unit.nationality == "us" for unit in targets):
            points //= 2
        happens = bool(targets and points and not friends_near(game, here, side))
        game.require(bool(event.roll) == happens, "19.51", f"whether the attack takes place is {happens}")
        if happens:
            game.note("nuclear attack")
            for unit in targets:
                game.wear(unit, chart.blast(points, game.log.die(event)))
        game.audit("19.5")
    game.require(not game.plots, "19.5", f"{game.plots} were not resolved")


def plot(game):
    board, scenario, spent = game.board, game.scenario, Counter()
    for event in game.log.each("declare", what="nuclear plot"):
        side, here, points = event.side, event.hex, event.amount
        spent.update({side: points, (side, here): points})
        game.nuclear_spent[side] += points
        stock = scenario.settings.get("nuclear_points", {}).get(side, 0) * scenario.options.get("nuclear", True)
        game.require(points > 0 and spent[side, here] <= 10 and spent[side] <= 20, "19.41", "too many points")
        game.require(game.nuclear_spent[side] <= stock, "19.3", "the points are used up")
        game.require(here in board.hexes - board.cities, "19.42", "no attack may be plotted there")
        game.require(not friends_near(game, here, side), "19.43", "friendly units are too near")
        if side == "nato":
            game.require(here not in board.towns - board.east_germany, "19.44", "it is a West German town")
            game.require((game.first_pact_blast or game.turn) < game.turn, "19.45", "NATO may only reply")
        game.plots.append((side, here, points))


def keep_off_map(game):
    for event in game.log.each("declare", what="off map"):
        unit = game.unit(event)
        allowed = unit.helicopter and unit.side == "pact" and game.scenario.settings.get("off_map_helicopters")
        game.require(allowed and unit.state == "due" and unit.turn == game.turn, "20.32", "it may not stay off the map")
        game.lift(unit, "off map")


def initiative(game):
    fixed = game.turn == 1 or game.scenario.options.get("pact_initiative")
    event = game.log.expect("4.0", "roll", what="initiative")
    dice = event.attack, event.defense
    game.require(dice == (0, 0) if fixed else all(1 <= die <= 6 for die in dice), "4.0", "these are not its dice")
    first = "pact" if fixed or event.attack > event.defense else "nato"
    game.require(event.side == first, "4.0", f"{first} is the first player")
    return first
