"""Putting units on the map and taking them off, their steps, and what multiplies their factors."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import lift, put, recount
from wargame_stats.crt.effects import ATTACKER, rounded
from wargame_stats.engine.conditions import ALWAYS
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, may_stand
from wargame_stats.games.classic.rules.state import GUNS, Part, State, require
from wargame_stats.games.classic.rules.tables import Fractions
from wargame_stats.jit.rules import Array, Record, rule, view_rule


@rule
def pick_up(state: State, u: int) -> None:
    if state.position.units[u].hex != OFF_MAP:
        lift(state.rules.ways.touching, state.position.stacks, state.position.units, u)


@rule
def has_place(state: State, unit: Record, here: int) -> bool:
    position = state.position
    return here == unit.hex or may_stand(
        position.ground[here], position.stacks[here], unit, position.clock.limits[unit.side]
    )


@rule
def set_down(state: State, u: int, here: int) -> None:
    unit = state.position.units[u]
    pick_up(state, u)
    require(has_place(state, unit, here))
    put(state.rules.ways.touching, state.position.stacks, state.position.units, u, here)
    unit.status = Status.ON_MAP
    take_control(state.position.stacks, state.log, unit.side, here)


@rule
def is_prize(state: State, side: int, here: int) -> bool:
    """Whether a hex counts for victory, and the side does not hold it."""
    return bool(state.position.ground[here].counts and state.position.stacks[here].control != side)


@rule
def show_strengths(state: State, unit: Record) -> None:
    """Give a unit those of the steps that it has, where it stands."""
    unit.attack, unit.defense, unit.value = unit.attacks[unit.lost], unit.defenses[unit.lost], unit.values[unit.lost]
    if unit.hex != OFF_MAP:
        recount(state.position.stacks[unit.hex], state.position.units)


@rule
def set_steps(state: State, u: int, lost: int, here: int) -> None:
    """Give a unit that is in a hex, passing through it or off the map its strengths after so many steps."""
    unit, standing = state.position.units[u], state.position.units[u].hex
    pick_up(state, u)
    unit.lost = lost
    show_strengths(state, unit)
    note(state.log, Event.WEAR, unit.side, u, here, NA, lost)
    if standing != OFF_MAP:
        put(state.rules.ways.touching, state.position.stacks, state.position.units, u, standing)


@rule
def lose_steps(state: State, u: int, steps: int, here: int) -> None:
    """So many, or all that it has."""
    unit, game = state.position.units[u], state.game
    steps, enemy = min(steps, unit.steps - unit.lost), 1 - unit.side
    game.steps[unit.side] += steps
    game.score[enemy, Part.KILLS.value] += steps * state.rules.sides[enemy].step
    if unit.lost + steps < unit.steps:
        set_steps(state, u, unit.lost + steps, here)
        return
    remove(state, u, here)
    game.kills[enemy] += 1
    game.score[enemy, Part.KILLS.value] += unit.points


@rule
def remove(state: State, u: int, here: int) -> None:
    """Eliminate a unit, with no points for it."""
    unit = state.position.units[u]
    note(state.log, Event.ELIMINATED, unit.side, u, here, NA, 0)
    pick_up(state, u)
    unit.status, unit.lost, unit.is_spent, unit.must_retreat = Status.ELIMINATED, unit.steps, False, False


@rule
def send_back(state: State, unit: Record, entry: int, turn: int) -> None:
    """Make a reinforcement of a unit that is off the map."""
    unit.status, unit.entry, unit.arrives, unit.trigger, unit.drops = Status.WAITING, entry, turn, ALWAYS, False
    unit.supplied, unit.commanded, unit.hunger = True, True, 0


@rule
def revive(state: State, u: int, what: int) -> None:
    """Bring an eliminated unit back on its last step, in no state, and log it as `what`."""
    unit = state.position.units[u]
    note(state.log, Event.DECLARE, unit.side, u, OFF_MAP, what, 0)
    send_back(state, unit, state.rules.sides[unit.side].rebuild_entry, state.position.clock.turn)
    for number in range(len(unit.states)):
        unit.states[number] = 0
    set_steps(state, u, unit.lost - 1, OFF_MAP + 0)


@rule
def multiplied(state: State, factors: int, top: int, bottom: int, parts: int) -> int:
    """In so many parts of a factor, once the scenario's rule for fractions has been applied."""
    fractions = state.rules.settings.fractions
    if fractions == Fractions.KEEP:
        return factors * top * parts // bottom
    return int(parts * rounded(factors * top, bottom, fractions == Fractions.UP))


@view_rule
def members_of(state: State, role: int) -> Array:
    """Those of the battle in hand that had a role as it began."""
    start = state.game.members[ATTACKER] * (role == GUNS)
    return state.members[role % GUNS, start : start + state.game.members[role]]
