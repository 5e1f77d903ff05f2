"""A phase of combat or bombardment: the declarations, and the order of the battles."""

from collections import defaultdict

from .declaring import Declared, Declaring
from .fighting import fight
from .odds import Battle
from .stores import unspent, use_up


def combat(game, side):
    order = game.combat["order"]
    battles = declarations(game, side, unspent(game, side) if game.phase.do == "combat" else [])
    battle = None
    while battles:
        battle = next_battle(game, side, battles) if order == "free" and battle else battles[0]
        battles.remove(battle)
        fight(game, battle, [] if order == "one-by-one" else battles)
        if order == "one-by-one":
            battles = declarations(game, side, [])
            game.log.note("order: declared anew", battles)
    if game.phase.do == "combat":
        use_up(game, side)
        for unit in (unit for unit in game.units.values() if unit.side == side):
            game.log.note("overrun: no attack after it", unit.hex and not unit.is_rested)
            unit.is_rested = True


def next_battle(game, side, battles):
    log = game.log
    hex = next(
        (each.hex for each in log.events[log.index + 1 :] if each.kind == "combat" or each.what == "called off"), ""
    )
    battle = next((each for each in battles if hex in each.hexes), battles[0])
    game.options.order(side, battles, battle)
    log.note("order: a later battle first", battle is not battles[0])
    return battle


def declarations(game, side, stores):
    log = game.log
    for event in log.each("declare", what="spent"):
        store = game.named(event, stores, "stores")
        game.options.spend(Declaring(game, side), stores, store)
        stores.remove(store)
        store.spent = True
        log.note("store spent")
    declaring = Declaring(game, side)
    battles = [declared(game, declaring, *each) for each in logged(game, side)]
    game.options.declare(declaring, battles, stores)
    left_out = declaring.left_out(battles, declaring.duties)
    log.require(not left_out, "compulsory combat", f"{left_out} are left out")
    log.note("compulsory combat", declaring.duties)
    log.require(declaring.may_end(battles), "table", "the legend forbids an attack")
    if game.combat["order"] == "one-by-one":
        keeping = [each for each in battles if not declaring.lets_a_duty_lapse(each)]
        log.note("order: a duty is kept", keeping[:1] != battles[:1])
        battles = keeping[:1] or battles
    return [Battle(game, side, *each) for each in battles]


def logged(game, side):
    """The hexes and the units of each battle."""
    log, hexes, attackers, free = game.log, defaultdict(list), defaultdict(list), game.on_map(side)
    while log.at("declare", what="defends") or log.at("declare", what="battle"):
        event = log.take()
        if event.what == "defends":
            log.require(all(event.hex not in each for each in hexes.values()), "attacks once", "the hex is taken")
            hexes[event.amount].append(event.hex)
        else:
            free.remove(unit := game.named(event, free, "attacks once"))
            attackers[event.amount].append(unit)
    log.require(hexes.keys() == attackers.keys(), "declarations", "a battle lacks a side")
    return [(tuple(hexes[number]), attackers[number]) for number in hexes]


def declared(game, declaring, hexes, units):
    attackers = tuple(unit for unit in units if all((unit, hex) in declaring.pairs for hex in hexes))
    battle = Declared(hexes, attackers, tuple(unit for unit in units if unit not in attackers))
    game.log.require(declaring.is_sound(battle), "declarations", f"not all can attack {hexes}")
    game.log.require(len(battle.guns) <= game.fire["most_guns"], "declarations", "too many guns")
    return battle
