"""The combat phase: declarations, and each battle's roll."""

from collections import defaultdict

from .chart import possible_rolls
from .odds import Battle, can_attack
from .results import apply_result


def combat(game, side):
    battles = declarations(game, side)
    game.options.declare(side, battles)
    if game.combat["compulsory"]:
        check_compulsion(game, side, battles)
    while battles:
        battle = battles.pop(0)
        result = roll(game, battle)
        apply_result(game, battle, result, {hex for each in battles for hex in each.hexes})


def declarations(game, side):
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
    return [declared(game, side, hexes[number], attackers[number]) for number in hexes]


def declared(game, side, hexes, attackers):
    game.log.require(len(hexes) == 1 or game.combat["compulsory"], "declarations", "several hexes")
    able = all(can_attack(game, unit, hex) for unit in attackers for hex in hexes)
    game.log.require(able, "declarations", f"not all can attack {hexes}")
    return Battle(game, side, hexes, attackers)


def check_compulsion(game, side, battles):
    engaged = {each for battle in battles for each in (*battle.hexes, *battle.attackers)}
    for unit in game.on_map(side):
        for hex in game.board.grid.around[unit.hex]:
            if can_attack(game, unit, hex):
                game.log.require({unit, hex} <= engaged, "compulsory combat", f"{unit.name} or {hex} is left out")
                game.log.note("compulsory combat")


def roll(game, battle):
    log = game.log
    for unit in game.each_of(battle.attackers):
        log.expect("declarations", "attacker", side=battle.side, unit=unit.name)
    event, reading = log.expect("declarations", "combat", side=battle.side), battle.reading()
    log.require(event.hex in battle.hexes, "declarations", "another hex was declared")
    for logged, total in zip((event.attack, event.defense), battle.totals(), strict=True):
        log.require(abs(logged - total) < 0.00501, "strengths", f"{logged} should be {total}")
    shift, drm = battle.modifier("shift"), battle.modifier("drm")
    log.require((event.amount, event.drm) == (shift, drm), "modifiers", f"the shift is {shift} and the drm {drm}")
    log.require(game.combat["compulsory"] or not reading.forbidden, "table", "the legend forbids this attack")
    log.require(reading.result or event.roll in possible_rolls(game.legend["dice"]), "dice", "no such roll")
    printed = reading.look_up(event.roll, drm + battle.of_situations("drm"))
    result = printed
    for name, situation in battle.situations.items():
        result = situation.get("convert", {}).get(result, result)
        log.note(f"situation: {name}")
    log.require(event.what == result, "table", f"column {reading.column} gives {result}")
    for happening, condition in {
        "combat": True,
        f"table: {game.table['kind']}": True,
        f"rounding: {game.legend.get('rounding', 'defender')}": True,
        f"edge: {reading.edge}": reading.edge,
        "headings": len(game.table["headings"]) > 1,
        "conversion": result != printed,
        "several hexes": len(battle.hexes) > 1,
        "attack across a river": battle.river,
        "shift": shift,
        "drm": drm,
    }.items():
        log.note(happening, condition)
    return result
