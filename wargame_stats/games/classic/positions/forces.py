"""The units of a saved position, the hexes that they hold, and the score that follows from them."""

import numpy as np

from wargame_stats.board.stacks import holds_enemy, put
from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import Status, is_on_map
from wargame_stats.games.classic.positions.reading import Key, Reading
from wargame_stats.games.classic.positions.saving import fallen, supplied_hexes
from wargame_stats.games.classic.positions.schema import Earlier, UnitNow, state_names
from wargame_stats.games.classic.rules.movement import exit_points
from wargame_stats.games.classic.rules.pieces import has_place, send_back, set_steps
from wargame_stats.games.classic.rules.set_up import places_of
from wargame_stats.games.classic.rules.state import Part
from wargame_stats.jit.rules import Record


def lay_units(reading: Reading) -> dict[int, UnitNow]:
    """Each as the file says, or else as the scenario does. It gives what was said of each."""
    said: dict[int, UnitNow] = {}
    for name, now in reading.saved.units.items():
        u = reading.named(name, reading.units, ("units", name))
        reading.require(u not in said, ("units", name), "is listed twice. Keep one.")
        said[u] = now
    said |= {u: UnitNow() for u in reading.units.values() if u not in said}
    for u, now in said.items():
        _lay_unit(reading, u, now, ("units", reading.name(u)))
    reached = supplied_hexes(reading.state)
    for u, now in said.items():
        unit = reading.state.position.units[u]
        if is_on_map(unit):
            unit.supplied = reached[unit.line][unit.hex] if now.supplied is None else now.supplied
    return said


def _lay_unit(reading: Reading, u: int, now: UnitNow, key: Key) -> None:
    state, unit = reading.state, reading.state.position.units[u]
    steps = unit.steps - unit.start_lost if now.steps is None else now.steps
    reading.require(0 <= steps <= unit.steps, key, f"has {steps} steps. Give from 0 to {unit.steps}.")
    if not steps:
        unit.status, unit.lost = Status.ELIMINATED, unit.steps
        return
    was_dead, unit.status = unit.status == Status.ELIMINATED, Status.WAITING
    if steps != unit.steps - unit.lost:
        set_steps(state, u, unit.steps - steps, NONE)
    _give_states(reading, unit, now, key)
    if now.exited:
        has_exit = (state.position.ground["exits"] >> unit.side & 1).any()
        reading.require(has_exit, key, "has exited, but its side has no exit. Take that out.")
        unit.status = Status.EXITED
    elif hexes := _hexes_of(reading, unit, now, key):
        reading.require(len(hexes) == 1, key, f"is in {len(hexes)} hexes. Give one.")
        _stand(reading, u, hexes[0], key)
    elif now.lands:
        send_back(state, unit, state.rules.sides[unit.side].port_entry, now.lands)
        reading.require(unit.entry, key, "is at sea, but its side has no ports. Take out lands.")
    elif now.rebuilt or was_dead:
        send_back(state, unit, state.rules.sides[unit.side].rebuild_entry, reading.saved.turn)
        reading.require(unit.entry and unit.arrives, key, "cannot have been rebuilt here. Take that out.")
    else:
        may_wait = unit.arrives or not reading.saved.turn
        reading.require(may_wait, key, "has no hex, and the set-up is over. Give it one, or steps = 0.")


def _hexes_of(reading: Reading, unit: Record, now: UnitNow, key: Key) -> list[int]:
    """A unit that can be set up in only one hex stands there, unless the file says otherwise."""
    given, places = reading.hexes(now.hex or "", key), places_of(reading.state, unit).tolist()
    is_unsaid = now.hex is None or not reading.saved.turn
    return given or (places if is_unsaid and len(places) == 1 and not (now.rebuilt or now.lands) else [])


def _give_states(reading: Reading, unit: Record, now: UnitNow, key: Key) -> None:
    numbers = {name: number for number, name in enumerate(state_names(reading.scenario))}
    for name, turns in now.states.items():
        number = reading.named(name, numbers, (*key, "states"))
        most = reading.state.rules.chart.states[number].turns
        reading.require(turns <= most, key, f"is {name} for {turns} more turns. Give at most {most}.")
        unit.states[number] = reading.saved.turn + turns


def _stand(reading: Reading, u: int, here: int, key: Key) -> None:
    state, position = reading.state, reading.state.position
    unit, stack, where = position.units[u], position.stacks[here], reading.number(here)
    other, limit = reading.name(stack.first), position.clock.limits[unit.side]
    terrain, in_hand = reading.scenario.map.terrain[here], reading.saved.in_hand
    displaced = [reading.named(name, reading.units, key) for name in in_hand.displaced] if in_hand else []
    is_displacing = any(each == u or position.units[each].hex == here for each in displaced)
    for holds, cause in (
        (position.ground[here].areas & unit.areas, f"may not stand in {where}, since {terrain} is prohibited to it"),
        (not holds_enemy(stack, unit.side), f"is in {where} with {other}, so both sides are in one hex"),
        (
            has_place(state, unit, here) or is_displacing,
            f"is in {where} with {other}, which is overstacked: the limit is {limit}",
        ),
    ):
        reading.require(holds, key, f"{cause}. Move it.")
    put(state.rules.ways.touching, position.stacks, position.units, u, here)
    unit.status = Status.ON_MAP


def lay_control(reading: Reading) -> None:
    """A hex is its occupier's; or else as `control` says, then `entered`, and then the scenario."""
    stacks = reading.state.position.stacks
    for table, given in (("entered", reading.saved.entered), ("control", reading.saved.control)):
        claimed: set[int] = set()
        for side, text, key in reading.by_side(given, table):
            for here in reading.hexes(text, key):
                where, occupier = reading.number(here), reading.name(stacks[here].first)
                reading.require(here not in claimed, key, f"{where} is given to both sides. Take it from one.")
                is_free = table == "entered" or not holds_enemy(stacks[here], side)
                reading.require(is_free, key, f"it cannot control {where}, since {occupier} is there. Take it out.")
                stacks[here].control = side
                claimed.add(here)
    stacks["control"] = np.where(stacks["side"] == NONE, stacks["control"], stacks["side"])


def count_score(reading: Reading) -> None:
    """Losses and exits count as the units stand, so that the points follow an edit."""
    state, game, units = reading.state, reading.state.game, reading.state.position.units
    given = {side: each for side, each, _ in reading.by_side(reading.saved.earlier, "earlier")}
    for side, enemy in ((0, 1), (1, 0)):
        earlier, own = given.get(side, Earlier()), units[units["side"] == side]
        dead, gone, lost = fallen(own), own[own["status"] == Status.EXITED], (own["lost"] - own["start_lost"]).clip(0)
        game.steps[side], game.kills[enemy] = lost.sum() + earlier.replaced, len(dead) + earlier.rebuilt
        game.exits[side], game.attacks[side] = len(gone), earlier.attacks
        for_steps = game.steps[side] * state.rules.sides[enemy].step
        game.score[enemy, Part.KILLS] = for_steps + dead["points"].sum() + earlier.rebuilt_points
        game.score[side, Part.EXITS] = sum(exit_points(state, side, u.steps - u.lost, u.attack) for u in gone)
        game.score[side, Part.EACH_TURN], game.score[side, Part.EVENTS] = earlier.each_turn, earlier.events


def check_room_to_set_up(reading: Reading) -> None:
    """Each unit that has yet to be placed must find a hex, wherever those before it go."""
    state, position = reading.state, reading.state.position
    before: list[dict[frozenset[int], int]] = [{}, {}]  # the sizes so far, by side and area
    for u in state.rules.set_up_order:
        unit = position.units[u]
        if unit.status == Status.WAITING:
            own, size, sizes = frozenset(places_of(state, unit).tolist()), int(unit.stacking), before[unit.side]
            free = position.clock.limits[unit.side] - position.stacks["stacking"]
            free[position.stacks["side"] == 1 - unit.side] = 0
            taken = sum(min(total, free[list(area & own)].sum()) for area, total in sizes.items())
            has_room = taken < (free[list(own)] - size + 1).clip(0).sum()
            reading.require(has_room, ("units", reading.name(u)), "has no sure room to set up. Give it a hex.")
            sizes[own] = sizes.get(own, 0) + size
