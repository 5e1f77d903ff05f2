"""What a result does: losses, states, retreats and the advance."""

from math import inf

from .retreats import retreats

STRENGTHS = {"attacker": "attack", "defender": "defense"}


def apply_result(game, battle, code, awaiting):
    result, forces = game.legend["results"][code], {"attacker": battle.attackers, "defender": battle.defenders}
    both_losses(game, result, forces)
    lengths = {role: result.get(f"{role}_retreats", 0) for role in forces}
    for role, units in forces.items():
        if again := put_in_state(game, units, result.get(f"{role}_state")):
            lengths[role] = max(lengths[role], suffer_again(game, units, role, game.legend["results"][again]))
    for role in ("defender", "attacker"):
        if lengths[role]:
            retreats(game, alive(forces[role]), lengths[role], awaiting)
            game.log.note(f"{role} retreats")
    advance(game, battle, may=game.combat["advance"] != "none" and not lengths["attacker"])


def alive(units):
    return [unit for unit in units if unit.hex]


def both_losses(game, result, forces):
    """The side that must match loses last; otherwise the attacker is first."""
    losses = {role: result.get(f"{role}_loses", 0) for role in forces}
    factors = 0
    for role in sorted(forces, key=lambda role: losses[role] == "match"):
        factors = take_loss(game, forces[role], STRENGTHS[role], losses[role], factors)


def take_loss(game, units, strength, loss, to_match=0):
    """Follow one side's loss until it is met. Returns the factors lost."""
    log, before = game.log, sum(unit.factors(strength) for unit in units)
    counted = {"all": "all", "match": "match"}.get(loss, game.legend.get("losses", "steps"))
    owed = {"all": inf, "match": to_match}.get(loss, loss)
    while owed > 0 and alive(units):
        game.options.lose(alive(units))
        log.require(log.at("wear") or log.at("eliminated"), "losses", f"{owed} more to lose, in {counted}")
        event = log.take()
        unit = game.named(event, alive(units), "losses")
        steps = unit.left if event.kind == "eliminated" else event.amount - unit.lost
        log.require(event.kind == "eliminated" or (0 < steps < unit.left and counted != "units"), "losses", "no loss")
        for _ in range(steps):
            log.require(owed > 0, "losses", "the loss was already met")
            owed -= lose_step(game, unit, strength, counted)
        log.note(f"losses: {counted}")
    return before - sum(unit.factors(strength) for unit in units)


def lose_step(game, unit, strength, counted):
    """Returns what the step counts for."""
    factors = unit.factors(strength)
    game.lose(unit, 1)
    return {"steps": 1, "units": int(not unit.left)}.get(counted, factors - unit.factors(strength))


def put_in_state(game, units, name):
    """Returns the state's `again` if any unit was in it already."""
    if name is None:
        return None
    state, already = game.legend["states"][name], any(name in game.states(unit) for unit in alive(units))
    for unit in game.each_of(alive(units)):
        game.log.expect("states", "declare", side=unit.side, unit=unit.name, what=f"state: {name}")
        unit.states[name] = game.log.turn + state.get("turns", inf)
        game.log.note("state")
    return state.get("again") if already else None


def suffer_again(game, units, role, result):
    """Returns the length of the retreat."""
    game.log.note("again")
    losses = [result.get(f"{each}_loses", 0) for each in STRENGTHS]
    take_loss(game, units, STRENGTHS[role], "all" if "all" in losses else max(losses))
    put_in_state(game, units, result.get("defender_state") or result.get("attacker_state"))
    return max(result.get(f"{each}_retreats", 0) for each in STRENGTHS)


def advance(game, battle, may):
    def open_to(unit):
        left = (hex for hex in battle.hexes if may and unit.move and not game.holds_enemy(hex, unit.side))
        return [hex for hex in left if game.has_room(unit, hex)]

    units = alive(battle.attackers)
    while True:
        empty = [hex for unit in units for hex in open_to(unit) if not game.stack(hex, unit.side)]
        must = game.combat["advance"] == "compulsory" and empty
        game.options.advance(battle.side, {unit: open_to(unit) for unit in units}, must)
        if not game.log.at("advance"):
            return game.log.require(not must, "advance", "one must")
        event = game.log.take()
        units.remove(unit := game.named(event, units, "advance"))
        game.log.require(event.hex in open_to(unit), "advance", "it may not go there")
        game.log.note(f"advance: {game.combat['advance']}")
        game.enter(unit, event.hex)
