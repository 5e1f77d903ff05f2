"""Which guns may fire from a distance."""

from .sight import sees


def reaches(game, gun, hex):
    if not gun.is_gun or game.board.grid.distance(gun.hex, hex) > gun.range:
        return False
    is_displaced = gun in game.phase.displaced and not game.fire["displaced"]
    game.log.note("gun: out of shots", not gun.shots)
    return gun.shots > 0 and not is_displaced and sees(game, gun.hex, hex)


def has_room_for_a_gun(game, units):
    has_room = sum(unit.is_gun for unit in units) < game.fire["most_guns"]
    game.log.note("gun: one too many", not has_room)
    return has_room


def protectors(game, battle):
    side, busy = game.enemy(battle.side), game.phase.fired | game.phase.defended
    guns = [gun for gun in game.on_map(side) if gun.factors("protective_fire") and gun not in busy]
    guns = [gun for gun in guns if gun.hex not in game.enemy_zone(side)]
    guns = [gun for gun in guns if any(reaches(game, gun, hex) for hex in battle.hexes)]
    return guns if guns and has_room_for_a_gun(game, battle.defenders + battle.protectors) else []
