"""One battle, from its support to its advances."""

from .advances import advances
from .chart import Reading, possible_rolls
from .leaders import judge_the_lone
from .pools import support
from .results import suffer
from .retreats import retreats
from .stores import is_fed


def fight(game, battle, later):
    gone = battle.displaced
    battle.muster(
        *([unit for unit in units if unit.hex and unit not in gone] for units in (battle.attackers, battle.guns))
    )
    game.phase.attacked.update(battle.attackers + battle.guns)
    game.untried.reveal(battle.attackers + battle.guns + battle.defenders)
    if is_joined(game, battle):
        lower_odds(game, battle)
        lengths, code = exchange_fire(game, battle)
        retreats(game, battle, lengths, code, later)
        judge_the_lone(game, *game.sides)
        advances(game, battle, lengths)
        judge_the_lone(game, *game.sides)
    else:
        game.log.expect("declarations", "declare", hex=battle.hexes[0], what="called off")
        game.log.note("called off")
    game.conditions.judge()
    game.bridges.decide()


def is_joined(game, battle):
    """Whether it comes to a roll."""
    if not (battle.attackers + battle.guns and battle.defenders):
        return False
    game.phase.defended.update(battle.defenders)
    if not battle.is_overrun:
        support(game, battle)
    return game.combat["compulsory"] or not battle.reading().forbidden


def lower_odds(game, battle):
    while game.combat["lower_odds"] and not battle.is_overrun and (now := battle.reading()).place > 0:
        if now.is_fixed:
            return
        game.options.lower(battle.side)
        if not game.log.at("declare", what="lowered"):
            return
        game.log.take()
        game.log.note("lowered")
        game.log.note("lowered from beyond the table", now.forbidden)
        battle.highest = now.place - 1


def exchange_fire(game, battle):
    """Returns how far each role must retreat, and the attacker's result."""
    terms = game.legend.get("return_fire", "none") if battle.attackers else "none"
    terms = terms if isinstance(terms, dict) else {"when": terms}
    when, lengths, code = terms.get("when", "at-once"), {"attacker": 0, "defender": 0}, None
    roles = {"none": ["attacker"], "defender-first": ["defender", "attacker"]}.get(when, ["attacker", "defender"])
    at_first = battle.return_fire()
    for gun in battle.guns:
        game.shoot(gun)
    for role in roles:
        is_able = all(any(unit.hex for unit in each) for each in (battle.attackers or battle.guns, battle.defenders))
        if when != "at-once" and (lengths[role] or not is_able):
            game.log.note("return fire: one side is silenced")
        elif role == "attacker":
            suffer(game, battle, game.legend["results"][code := roll(game, battle)], lengths)
        elif result := roll_back(game, battle, terms, at_first if when == "at-once" else battle.return_fire()):
            suffer(game, battle, reversed_roles(game.legend["results"][result]), lengths, firing="defender")
            game.log.note(f"return fire: {when}")
    return lengths, code


def reversed_roles(result):
    other = {"attacker": "defender", "defender": "attacker"}
    return {other[key[:8]] + key[8:]: value for key, value in result.items() if key[:8] in other}


def roll_back(game, battle, terms, strength):
    log = game.log
    shift, drm = (terms.get(key, 0) + battle.of_situations(f"defending_{key}") for key in ("shift", "drm"))
    reading = Reading(game, "", strength, 0, shift)
    if reading.forbidden:
        return None
    log.expect("return fire", "declare", what="return fire")
    event = log.expect("return fire", "combat", side=game.enemy(battle.side))
    log.require(abs(event.attack - strength) < 0.00501, "strengths", f"the defenders fire with {strength}")
    log.require(event.what == reading.look_up(event.roll, drm), "table", f"it is on column {reading.column}")
    return event.what


def roll(game, battle):
    log = game.log
    for unit in game.each_of(battle.attackers + battle.guns):
        log.expect("declarations", "attacker", side=battle.side, unit=unit.name)
    event, reading = log.expect("declarations", "combat", side=battle.side), battle.reading()
    log.require(event.hex in battle.hexes, "declarations", "another hex was declared")
    for logged, total in zip((event.attack, event.defense), battle.totals(), strict=True):
        log.require(abs(logged - total) < 0.00501, "strengths", f"{logged} should be {total}")
    shift, drm = battle.modifier("shift"), battle.modifier("drm")
    log.require((event.amount, event.drm) == (shift, drm), "modifiers", f"the shift is {shift} and the drm {drm}")
    log.require(reading.result or event.roll in possible_rolls(game.legend["dice"]), "dice", "no such roll")
    result = printed = reading.look_up(event.roll, drm + battle.of_situations("drm"))
    for name, situation in battle.situations.items():
        result = situation.get("convert", {}).get(result, result)
        log.note(f"situation: {name}")
    log.require(event.what == result, "table", f"column {reading.column} gives {result}")
    log.note("conversion", result != printed)
    note_battle(game, battle, reading, event)
    return result


def note_battle(game, battle, reading, event):
    attackers, hex = [unit for unit in battle.attackers if unit.hex], battle.hexes[0]
    for happening, condition in {
        "combat": True,
        f"table: {game.table['kind']}": True,
        f"rounding: {game.legend.get('rounding', 'defender')}": True,
        f"edge: {reading.edge}": reading.edge,
        "headings": len(game.table["headings"]) > 1,
        "heading of a crossing": battle.heading() not in ("", battle.ground.get("heading", battle.terrain)),
        "several hexes": len(battle.hexes) > 1,
        f"attack across a {battle.crossing}": battle.crossing,
        "attack where it could not step": any(not game.could_step(unit, unit.hex, hex) for unit in attackers),
        "bombardment: with others" if attackers else "bombardment: alone": battle.guns,
        "bombardment: of several hexes": battle.guns and len(battle.hexes) > 1,
        "unfed attack": any(map(battle.is_unfed, attackers)),
        "fed only as declared": any(not (battle.is_unfed(unit) or is_fed(game, unit)) for unit in attackers),
        "shift": event.amount,
        "drm": event.drm,
    }.items():
        game.log.note(happening, condition)
