"""The phases of one turn."""

from itertools import groupby

from .combat import combat
from .leaders import judge_command
from .movement import movement
from .position import Phase
from .replacements import replacements
from .supply import attrition, judge_supply

RULES = {"replacements": replacements, "move": movement, "combat": combat, "bombard": combat, "attrition": attrition}
NAMES = {"move": "movement", "bombard": "bombardment"}
USUAL = [{"do": "replacements", "row": "movement"}, {"do": "move", "row": None}, {"do": "combat"}]


def play_phases(game, first):
    phases = game.settings.get("phases") or USUAL + [{"do": "attrition", "row": None}] * game.supply["attrition"]
    for is_for_each, run in groupby(phases, lambda terms: "side" not in terms and terms["do"] != "activations"):
        run = list(run)
        for side, terms in [
            (side, terms) for side in ((first, game.enemy(first)) if is_for_each else [None]) for terms in run
        ]:
            if terms["do"] == "activations":
                activations(game, terms, first)
            else:
                play_phase(game, terms, side or terms["side"], game.units.values())


def is_played(game, terms):
    game.log.note("phase: skipped", not game.conditions.hold(terms))
    return game.conditions.hold(terms)


def play_phase(game, terms, side, among):
    if not is_played(game, terms):
        return
    do, units = terms["do"], [unit for unit in game.chosen(terms.get("units", "all")) if unit.side == side]
    name = terms.get("name", NAMES.get(do, do))
    game.phase = Phase(do, name, [unit for unit in units if unit in among], terms.get("along"))
    if row := terms.get("row", name):
        game.log.expect("sequence", "phase", side=side, what=row)
    game.log.note(f"phase: {do}")
    game.log.note("phase: for some units", "units" in terms)
    judge_supply(game, *(game.sides if do in ("combat", "bombard") else [side]))
    judge_command(game)
    game.conditions.judge()
    RULES[do](game, side)
    game.conditions.end_phase()


def activations(game, terms, side):
    log, order, left = game.log, terms.get("order", "chits"), {text: game.chosen(text) for text in terms["formations"]}
    if not is_played(game, terms):
        return
    log.expect("sequence", "phase", what=terms.get("name", "activations"))
    for _ in range(min(terms.get("count", len(left)), len(left))):
        names = list(left)
        if order == "in-turn":
            side = side if any(units[0].side == side for units in left.values()) else game.enemy(side)
            names = [name for name in left if left[name][0].side == side]
            game.options.activate(side, names)
        event = log.expect("activations", "declare")
        name = event.what.removeprefix("activated: ")
        log.require(name in names and event.side == left[name][0].side, "activations", f"it is one of {names}")
        log.note(f"activation: {order}")
        units, side = left.pop(name), game.enemy(event.side)
        for each in terms.get("phases", [{"do": "move"}, {"do": "combat"}]):
            play_phase(game, each, event.side, units)
