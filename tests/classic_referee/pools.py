"""Pools of points, and the support that a battle is given before its roll."""

from math import floor, inf

from .board import exact
from .fire import protectors
from .tallies import weighed

GIFTS = {"attacker": ("attack", "shift", "drm"), "defender": ("defense", "shift_against", "drm_against")}


def this_turn(game, given):
    return given[: game.log.turn][-1] if isinstance(given, list) else given


def pay_income(game, rebuilding=None):
    """To the pools that serve battles, or to those that rebuild for one side."""
    for name, terms in game.part("pools").items():
        if (terms["side"] if "rebuilds" in terms else None) != rebuilding:
            continue
        gains = sum(each["points"] for each in terms.get("gains", ()) if game.conditions.hold(each))
        wear, losses = game.spent[name] * exact(terms.get("wear", 0)), weighed(game, terms.get("losses", {}))
        kept = game.pools[name] if terms.get("saved") else 0
        game.pools[name] = kept + max(0, this_turn(game, terms.get("points", 0)) + gains - floor(wear + losses))
        for key, value in {"gains": gains, "wear": wear >= 1, "losses": losses >= 1, "saved": kept}.items():
            game.log.note(f"pool: {key}", value)


def spend(game, name, points):
    game.pools[name] -= points
    game.spent[name] += points


def serves(game, name, battle, role):
    terms, distance = game.part("pools")[name], game.board.grid.distance
    most = terms.get("most", 1 if any(key.startswith(("shift", "drm")) for key in terms) else inf)
    near = [unit.hex for unit in game.chosen(terms.get("near", [])) if unit.hex]
    is_near = all(any(distance(hex, each) <= terms["within"] for each in near) for hex in battle.hexes)
    game.log.note("pool: too far", "near" in terms and not is_near)
    return (
        any(terms.get(key) for key in GIFTS[role])
        and game.pools[name] > 0
        and game.conditions.hold(terms)
        and battle.points.count(name) < most
        and ("near" not in terms or is_near)
    )


def support(game, battle):
    add_support(game, battle, "attacker", battle.side)
    if battle.attackers or game.fire["against_bombardment"]:
        add_support(game, battle, "defender", game.enemy(battle.side))


def add_support(game, battle, role, side):
    own = [name for name, terms in game.part("pools").items() if terms["side"] == side]
    while True:
        pools = [name for name in own if serves(game, name, battle, role)]
        guns = protectors(game, battle) if role == "defender" else []
        game.options.support(side, guns, pools)
        if not game.log.at("support", side=side):
            return
        event = game.log.take()
        if event.unit:
            battle.protectors.append(gun := game.named(event, guns, "support"))
            game.shoot(gun)
            game.log.note("protective fire")
        else:
            game.log.require(event.what in pools, "support", "that pool cannot serve")
            battle.points.append(event.what)
            spend(game, event.what, 1)
            game.log.note(f"points for the {role}")
        game.log.note("support against a bombardment", role == "defender" and not battle.attackers)
