"""What a result does at once: losses and states."""

from math import ceil, inf

from .board import exact

STRENGTHS = {"attacker": "attack", "defender": "defense"}


def suffer(game, battle, result, lengths, firing="attacker"):
    """`lengths` gathers each role's longest retreat. The role that fired suffers first."""
    forces = {firing: None} | {"attacker": battle.attackers, "defender": battle.defenders}
    both_losses(game, result, forces)
    for role, units in forces.items():
        lengths[role] = max(lengths[role], result.get(f"{role}_retreats", 0))
        if again := put_in_state(game, units, result.get(f"{role}_state")):
            lengths[role] = max(lengths[role], suffer_again(game, units, role, game.legend["results"][again]))


def alive(units):
    return [unit for unit in units if unit.hex]


def factors(game, units, role, is_exchange):
    """Those that the units have left."""
    if not (is_exchange and role == "defender" and game.combat["exchange"] == "multiplied"):
        return sum(unit.factors(STRENGTHS[role]) for unit in units)
    times = {unit: exact(game.board.ground(unit.hex).get("defense", 1)) for unit in alive(units)}
    return sum(ceil(unit.factors("defense") * each) for unit, each in times.items())


def both_losses(game, result, forces):
    """The side that must match loses last; otherwise the one that fired is first."""
    losses = {role: result.get(f"{role}_loses", 0) for role in forces}
    before = {role: factors(game, units, role, True) for role, units in forces.items()}
    game.log.note("exchange: multiplied", "match" in losses.values() and game.combat["exchange"] == "multiplied")
    if game.combat["weaker_loses_all"] and set(losses.values()) == {"all", "match"} and forces["attacker"]:
        weaker = min(forces, key=lambda role: (before[role], losses[role] != "all"))
        game.log.note("exchange: the weaker loses all", losses[weaker] != "all")
        losses = {role: "all" if role == weaker else "match" for role in forces}
    lost = 0
    for role in sorted(forces, key=lambda role: losses[role] == "match"):
        take_loss(game, forces[role], role, losses[role], lost)
        lost = before[role] - factors(game, forces[role], role, True)


def take_loss(game, units, role, loss, to_match=0):
    """Follow one side's loss until it is met."""
    log, counted = game.log, {"all": "all", "match": "match"}.get(loss, game.legend.get("losses", "steps"))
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
            owed -= lose_step(game, unit, role, counted)
        log.note(f"losses: {counted}")


def lose_step(game, unit, role, counted):
    """Returns what the step counts for."""
    before = factors(game, [unit], role, counted == "match")
    game.lose(unit, 1)
    lost = before - factors(game, [unit], role, counted == "match")
    return {"steps": 1, "units": int(not unit.left)}.get(counted, lost)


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
    take_loss(game, units, role, "all" if "all" in losses else max(losses))
    put_in_state(game, units, result.get("defender_state") or result.get("attacker_state"))
    return max(result.get(f"{each}_retreats", 0) for each in STRENGTHS)
