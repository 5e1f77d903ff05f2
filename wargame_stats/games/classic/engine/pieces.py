"""Putting units on the map and taking them off, their steps, and what multiplies their factors."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import lift, put
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, may_stand
from wargame_stats.games.classic.state import Choice, Part, State
from wargame_stats.jit.rules import Record, divide_up, rule


@rule
def pick_up(state: State, u: int) -> None:
    if state.field.units[u].hex != OFF_MAP:
        lift(state.rules.touching, state.field.stacks, state.field.units, u)


@rule
def has_place(state: State, unit: Record, here: int) -> bool:
    field = state.field
    return may_stand(field.ground[here], field.stacks[here], unit, field.clock.limits[unit.side])


@rule
def set_down(state: State, u: int, here: int) -> None:
    unit = state.field.units[u]
    pick_up(state, u)
    if not has_place(state, unit, here):
        raise AssertionError("a player proposed a hex in which the unit may not stand")
    put(state.rules.touching, state.field.stacks, state.field.units, u, here)
    unit.status = Status.ON_MAP
    take_control(state.field.stacks, state.log, unit.side, here)


@rule
def set_steps(state: State, u: int, lost: int, here: int) -> None:
    """Give a unit that is in a hex, passing through it or off the map its strengths after so many steps."""
    unit, standing = state.field.units[u], state.field.units[u].hex
    pick_up(state, u)
    unit.lost, unit.attack, unit.defense = lost, unit.attacks[lost], unit.defenses[lost]
    unit.value = unit.full_value * (0.3 + 0.7 * (unit.steps - lost) / unit.steps)
    note(state.log, Event.WEAR, unit.side, u, here, NA, lost)
    if standing != OFF_MAP:
        put(state.rules.touching, state.field.stacks, state.field.units, u, standing)


@rule
def lose_steps(state: State, u: int, steps: int, here: int) -> None:
    """So many, or all that it has."""
    unit, game = state.field.units[u], state.game
    steps, enemy = min(steps, unit.steps - unit.lost), 1 - unit.side
    game.steps[unit.side] += steps
    game.score[enemy, Part.KILLS.value] += steps * state.rules.sides[enemy].step
    if unit.lost + steps < unit.steps:
        set_steps(state, u, unit.lost + steps, here)
        return
    note(state.log, Event.ELIMINATED, unit.side, u, here, NA, 0)
    pick_up(state, u)
    unit.status, unit.lost = Status.ELIMINATED, unit.steps
    game.kills[enemy] += 1
    game.score[enemy, Part.KILLS.value] += unit.points


@rule
def multiplied(state: State, factors: int, top: int, bottom: int, parts: int) -> int:
    """In so many parts of a factor, once the scenario's rule for fractions has been applied."""
    fractions = state.rules.settings.fractions
    if fractions == Choice.KEEP:
        return factors * top * parts // bottom
    return int(parts * (divide_up(factors * top, bottom) if fractions == Choice.UP else factors * top // bottom))
