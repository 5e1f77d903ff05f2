"""Attacks in a move phase."""

from .board import exact
from .fighting import fight
from .odds import Battle, can_attack
from .paths import progress_of
from .stores import store_for_overrun


def could_overrun(game, unit, hex):
    return (
        unit in game.phase.units
        and not game.phase.along
        and unit not in game.phase.attacked
        and progress_of(game, unit).left >= exact(game.overruns["cost"])
        and can_attack(game, unit, hex, if_fed=True)
    )


def overruns(game, side):
    """The battle that each unit could begin against each hex."""
    found, units = {}, [unit for unit in game.chosen(game.overruns["units"]) if unit.side == side and unit.hex]
    for unit in units:
        for hex in (hex for hex in game.board.grid.around[unit.hex] if could_overrun(game, unit, hex)):
            near = [each for each in units if each.hex == unit.hex or game.overruns["together"]]
            battle = Battle(game, side, [hex], [each for each in near if could_overrun(game, each, hex)])
            battle.is_overrun, battle.is_fed = True, bool(store_for_overrun(game, battle.attackers))
            reading, least = battle.reading(), game.overruns["least"]
            if (game.combat["compulsory"] or not reading.forbidden) and (
                not least or reading.place >= reading.labelled(least)
            ):
                found[unit, hex] = battle
            game.log.note("overrun: too weak", (unit, hex) not in found)
    return found


def overrun(game, side, free):
    log, battles = game.log, overruns(game, side).values()
    spent = [event.unit for event in log.each("declare", what="spent")]
    hex = log.expect("overruns", "declare", what="overrun").hex
    spent += [event.unit for event in log.each("declare", what="spent")]
    battle = game.options.overrun() or overrun_logged(game, [each for each in battles if each.hexes == [hex]])
    log.require(battle.hexes == [hex], "overruns", "another was chosen")
    store = store_for_overrun(game, battle.attackers)
    log.require(spent == [store.name] if store else not spent, "stores", f"{store} was to be spent")
    if store:
        store.spent = True
        log.note("overrun: spends a store")
    units = list(battle.attackers)
    for unit in units:
        log.note("overrun: after its move" if unit in game.phase.progress else "overrun: before its move")
        at = progress_of(game, unit)
        game.phase.progress[unit] = at._replace(left=at.left - exact(game.overruns["cost"]))
        unit.is_rested = game.overruns["attacks_again"]
    log.note("overrun: from several hexes", len({unit.hex for unit in units}) > 1)
    fight(game, battle, [])
    free[:] = [unit for unit in free if unit not in units]
    if game.overruns["moves_on"] and not game.holds_enemy(hex, side):
        free += [unit for unit in units if unit.hex and unit not in battle.retreated]
        log.note("overrun: moves on")


def overrun_logged(game, battles):
    """The one whose attacker the log names first."""
    log, of_unit = game.log, {unit.name: battle for battle in battles for unit in battle.attackers}
    log.require(battles, "overruns", "none is allowed there")
    return next((of_unit[event.unit] for event in log.events[log.index + 1 :] if event.unit in of_unit), battles[0])
