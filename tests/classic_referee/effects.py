"""What the scenario's effects give to a unit."""

OF_FORCES = {"across", "against", "with"}
LIMITS = ("when", "turns", "phases", "commanded", "supplied", "terrain", "hexes", *OF_FORCES)


def given(game, units, key, battle=None):
    """The `key` of each effect that holds for any of the units."""
    found = []
    for terms in game.part("effects").values():
        if key in terms and any(holds(game, terms, unit, battle) for unit in units):
            found.append(terms[key])
            for each in (key, *(limit for limit in LIMITS if limit in terms)):
                game.log.note(f"effect: {each}")
    return found


def holds(game, terms, unit, battle):
    return (
        unit in game.chosen(terms.get("units", "all"))
        and game.conditions.hold(terms)
        and game.phase.name in terms.get("phases", [game.phase.name])
        and terms.get("commanded", unit.commanded) == unit.commanded
        and terms.get("supplied", unit.supplied) == unit.supplied
        and (battle is None or fits(game, terms, unit, battle))
    )


def fits(game, terms, unit, battle):
    if battle.is_trial and terms.keys() & OF_FORCES:
        return False
    forces = [battle.attackers + battle.guns, battle.defenders]
    own, enemy = forces if unit.side == battle.side else forces[::-1]
    return (
        battle.terrain in terms.get("terrain", [battle.terrain])
        and ("hexes" not in terms or battle.hexes[0] in game.board.hexes(terms["hexes"]))
        and battle.crossing in terms.get("across", [battle.crossing])
        and ("with" not in terms or any(each in own for each in game.chosen(terms["with"])))
        and ("against" not in terms or any(each in enemy for each in game.chosen(terms["against"])))
    )
