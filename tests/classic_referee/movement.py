"""A move phase, with reinforcements and exits."""

from .arrivals import due, is_doomed, may_sail, may_wait, open_ports
from .board import exact
from .leaders import is_exposed, judge_the_lone
from .overruns import overrun
from .paths import Progress, march_of


def movement(game, side):
    log, game.phase.open_ports = game.log, open_ports(game, side)
    locked = game.enemy_zone(side) if game.zones["lock"] else ()
    free = [unit for unit in game.phase.units if unit.hex and unit.hex not in locked] + due(
        game, side
    )  # those that may still move
    kept_out = set()
    while True:
        kept_out |= {unit for unit in free if unit.waiting and not has_a_place(game, unit)}
        if game.options.move(side, free) == "done" or not act(game, side, free, kept_out):
            break
        free[:] = [unit for unit in free if unit.left]
    for unit in (unit for unit in free if unit.waiting):
        log.require(unit in kept_out or may_wait(game, unit), "reinforcements", f"{unit.name} could have entered")
        log.require(not is_doomed(game, unit), "reinforcements", f"{unit.name} was to be eliminated")
        log.note("reinforcement waits" if unit in kept_out else "arrival: put off")
    judge_the_lone(game, side)


def has_a_place(game, unit):
    march = march_of(game, unit)
    return any(game.has_room(unit, hex) and march.follow((hex,)) for hex in march.entries)


def act(game, side, free, kept_out):
    """Follow whatever the side does next. Returns False if its moves are over."""
    log, unit = game.log, game.units.get(game.log.next.unit)
    if log.at("move"):
        move(game, log.take(), free)
    elif log.at("declare", what="overrun") or log.at("declare", what="spent"):
        overrun(game, side, free)
    elif log.at("declare", what="sailed"):
        sail(game, game.named(log.take(), [each for each in free if may_sail(game, each)], "sailing"), free)
    elif log.at("eliminated") and unit in kept_out and unit in free and is_doomed(game, unit):
        game.expect_loss("reinforcements", unit, unit.left)
        log.note("drop: lost")
        after_a_move(game, side)
    elif log.at("eliminated") and unit in game.on_map(game.enemy(side)) and is_exposed(game, unit.side, unit.hex):
        after_a_move(game, side)  # one that went nowhere, which has no row
    else:
        return False
    return True


def sail(game, unit, free):
    game.log.expect("sailing", "exit", unit=unit.name, hex=unit.hex)
    free.remove(unit)
    unit.hex, unit.waiting, unit.at_sea, unit.turn, unit.when = None, True, True, game.log.turn + 1, None
    unit.supplied = unit.commanded = True
    game.log.note("sailed")
    after_a_move(game, unit.side)


def move(game, event, free):
    log, unit = game.log, game.named(event, free, "moves once" if event.hex else "reinforcements")
    log.require(event.hex == (unit.hex or ""), "movement", "it is not there")
    log.note("moves again", unit in game.phase.progress)
    march = march_of(game, unit)
    at = march.start
    for step in log.each("step", unit=unit.name, side=unit.side):
        after = march.step(at, step.hex)
        log.require(isinstance(after, Progress), after, "that step is forbidden")
        (note_step if at.hex else note_arrival)(march, at, after)
        game.phase.entered[step.hex] += not at.hex and not unit.drops
        game.enter(unit, (at := after).hex)
    if log.at("exit", unit=unit.name):
        log.require(log.take().hex == unit.hex and march.may_end("exit", at), "exits", "not from there, or too far")
        leave(game, unit)
    else:
        log.require(at != march.start, "movement", "a move without a step")
        log.require(march.may_end("move", at), "stacking", "the hex is too full")
    unit.drops, game.phase.progress[unit] = False, at._replace(stop=None)
    if at.stop != "demolition":
        free.remove(unit)
    after_a_move(game, unit.side)


def after_a_move(game, side):
    judge_the_lone(game, game.enemy(side))
    game.conditions.judge()
    game.bridges.decide()


def leave(game, unit):
    terms = game.sides[unit.side]["exit"]
    game.points[unit.side, "exits"] += unit.worth(terms.get("per", "unit")) * exact(terms.get("points", 1))
    game.exits[unit.side] += 1
    unit.hex, unit.exited = None, True
    game.log.note(f"exit per {terms.get('per', 'unit')}")


def note_arrival(march, at, after):
    log, unit = march.game.log, march.unit
    log.note("reinforcement")
    log.note("entry beyond its means", after.left < 0)
    log.note("drop", unit.drops)
    log.note("arrival: by sea", unit.at_sea)
    log.note("arrival: in a queue", march.entries[after.hex][1])


def note_step(march, at, after):
    game, board, unit, zone = march.game, march.board, march.unit, march.zone
    for happening, condition in {
        "through a zone" if at.hexes else "out of a zone": at.hex in zone,
        "zone to zone": at.hex in zone and after.hex in zone,
        "zone cost: leave": march.toll("leave", at.hex),
        "zone cost: enter": march.toll("enter", after.hex),
        "one hex": after.left < 0,
        "last point spent": after.left == 0 and after.hex not in zone,
        "stopped by a zone": after.stop == "zones",
        "stopped": after.stop or after.hex in zone,
        f"stopped: {after.stop}": after.stop,
        "stopped: most hexes": after.hexes == march.most,
        "river crossing": "river" in board.kinds_on(at.hex, after.hex),
        "road through prohibited terrain": board.ground_cost(unit.mobility, after.hex) is None,
        "out of prohibited terrain, off the road": board.ground_cost(unit.mobility, at.hex) is None
        and not board.routes_on(at.hex, after.hex),
        "through a full hex": not game.has_room(unit, after.hex),
        "a free step": after.free > at.free,
        "along a route": game.phase.along,
        **{f"step across: {name}": True for name in board.kinds_on(at.hex, after.hex)},
    }.items():
        game.log.note(happening, condition)
