"""What the further mechanisms add to a saved position, both ways."""

from collections.abc import Mapping

import numpy as np

from wargame_stats.engine.conditions import Test, passes
from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.positions.reading import Reading
from wargame_stats.games.classic.positions.schema import MARKS, UNIT_COUNTS, UnitNow
from wargame_stats.games.classic.rules import turn
from wargame_stats.games.classic.rules.bridges import lay_bridge
from wargame_stats.games.classic.rules.followers import feeds
from wargame_stats.games.classic.rules.state import Bridge, State
from wargame_stats.games.classic.rules.tables import Does
from wargame_stats.games.classic.rules.tallies import count_tallies, note_effects
from wargame_stats.games.classic.rules.untried import give_strengths
from wargame_stats.jit.rules import Record
from wargame_stats.scenario.positions import Tree
from wargame_stats.scenario.scenario import Scenario

_DOES = {Stage.REPLACE: [Does.REPLACEMENTS], Stage.MOVE: [Does.MOVE], Stage.ACTIVATE: [Does.ACTIVATIONS]}
_DOES |= {stage: [Does.COMBAT, Does.BOMBARD] for stage in (Stage.DECLARE, Stage.ORDER)}


def _conditions(scenario: Scenario, state: State) -> dict[str, int]:
    """Each one's number among the tests."""
    names, tests = scenario.log_names.declarations, enumerate(state.rules.conditions.tests)
    return {names[test["name"]].partition(": ")[2]: at for at, test in tests if test.kind == Test.CONDITION}


def _bridges(scenario: Scenario, state: State) -> dict[str, int]:
    return {"/".join(map(scenario.map.grid.number, each)): at for at, each in enumerate(state.rules.bridges["hexes"])}


def _chits(scenario: Scenario, state: State) -> dict[str, int]:
    """Those of the activations that the phase in hand belongs to, each with its bit."""
    for phase in state.rules.phases[: state.decision.phase + 1]:
        if phase.does == Does.ACTIVATIONS and state.decision.phase < phase.next:
            return {
                name: bit for bit, name in enumerate(scenario.log_names.formations[phase.first_chit : phase.last_chit])
            }
    return {}


def _flags_now(state: State, flags: int, with_conditions: bool = False) -> int:
    """With each comparison as the position stands; and each condition so too, or else as it is in some flags."""
    count_tallies(state)
    for number, test in enumerate(state.rules.conditions.tests):
        if test.kind != Test.CONDITION or (with_conditions and not test.for_phases):
            holds = passes(state.rules.conditions, number, state.books.tallies, flags, state.position.clock.turn)
            flags = flags & ~(1 << number) | holds << number
    return flags


def saved(scenario: Scenario, state: State) -> Tree:
    """The keys at the top of the file. Those that are empty are left to the caller to drop."""
    books, stacks, grid, conditions = (
        state.books,
        state.position.stacks,
        scenario.map.grid,
        _conditions(scenario, state),
    )
    flags, tests, is_moving = (
        int(books["passing"]),
        len(state.rules.conditions.tests),
        state.rules.phases[state.decision.phase].does == Does.MOVE,
    )
    pools = zip(scenario.log_names.support[:-1], books.pools.tolist(), books.used.tolist(), strict=False)
    return {
        "phase_number": state.decision.stage != Stage.PLACE and int(state.decision.phase + 1),
        "fought": int(state.game.fought),
        "activated": [name for name, bit in _chits(scenario, state).items() if has_bit(books.drawn, bit)],
        "conditions": [name for name, number in conditions.items() if has_bit(flags, number)],
        "judged": _flags_now(state, flags) != flags and "".join(str(flags >> at & 1) for at in range(tests)),
        "closed": is_moving and " ".join(map(grid.number, np.flatnonzero(stacks["is_closed"]).tolist())),
        "held_for": {
            name: int(books.phases_ended - books.since[at])
            for name, at in conditions.items()
            if books.since[at] != NONE
        },
        "pools": {name: {"points": points, "spent": spent} for name, points, spent in pools},
        "bridges": {
            name: Bridge(state.bridges[at]).name.lower()
            for name, at in _bridges(scenario, state).items()
            if state.bridges[at]
        },
        "queued": {
            grid.number(here): int(stacks["entered"][here])
            for here in np.flatnonzero(stacks["entered"] * is_moving).tolist()
        },
    }


def _has_lost_its_store(state: State, unit: Record) -> bool:
    """Of a unit that is fed: whether that is only because a store was in range as the battles were declared."""
    decision, units = state.decision, state.position.units
    is_fighting = Stage.PLACE < decision.stage < Stage.ROLL and turn.is_for_fighting(state.rules.phases[decision.phase])
    if not (
        is_fighting and unit.side == decision.phasing and state.rules.sides[unit.side].has_stores and is_on_map(unit)
    ):
        return False
    return not any(feeds(state, store, unit) for store in units[units["is_spent"] & (units["side"] == unit.side)])


def keep_fed(reading: Reading) -> None:
    """Those that the file marks so, once feeding has been judged."""
    for name, now in reading.saved.units.items():
        reading.state.position.units["fed"][reading.named(name, reading.units, ("units", name))] |= "fed" in now.marks


def of_unit(scenario: Scenario, state: State, u: int) -> Tree:
    """Likewise, a unit's."""
    unit, was = state.position.units[u], scenario.without_position.start.field.units[u]
    if state.rules.settings.is_plain:
        return {"counts": {"hunger": int(unit.hunger)} if unit.hunger and state.rules.settings.patience else {}}
    marks = [name for name, field in MARKS.items() if unit[field] != (field == "commanded")]
    marks = [name for name in marks if name != "fed" or _has_lost_its_store(state, unit)]
    is_at_sea = unit.status == Status.WAITING and unit.entry == state.rules.sides[unit.side].port_entry != 0
    return {
        "marks": [name for name in marks if name != "dropped" or is_on_map(unit)],
        "counts": {name: int(unit[name]) for name in UNIT_COUNTS if unit[name] != was[name]},
        "revealed_as": unit.identity != NONE and scenario.pieces[unit.identity].name,
        "lands": is_at_sea and unit.arrives != was.arrives and int(unit.arrives),
    }


def _phase_of(reading: Reading, stage: Stage) -> int:
    """That of its `phase_number`, or else the first that fits its side and its phase."""
    state, given = reading.state, reading.saved.phase_number
    fitting = [
        number + 1
        for number, phase in enumerate(state.rules.phases)
        if phase.does
        in _DOES.get(stage, [Does.COMBAT, Does.BOMBARD, *[Does.MOVE] * bool(given or stage == Stage.DEMOLISH)])
        and (phase.does == Does.ACTIVATIONS or turn.side_of(state, phase) == state.decision.phasing)
    ]
    reading.require(fitting, ("phase",), "the side has no such phase in its turn. Give another.")
    reading.require(
        given in (None, *fitting), ("phase_number",), f"is no such phase of the side. Give one of {fitting}."
    )
    return (given or fitting[0]) - 1


def lay_books(reading: Reading, stage: Stage) -> None:
    """The phase, the pools, the conditions and the bridges; before any unit is laid."""
    state, saved_, books, scenario = reading.state, reading.saved, reading.state.books, reading.scenario
    if Stage.PLACE < stage < Stage.ROLL:
        side = state.decision.phasing
        turn.enter_phase(state, _phase_of(reading, stage))
        state.decision.phasing, state.game.fought = side, saved_.fought
    chits, conditions = _chits(scenario, state) if saved_.side else {}, _conditions(scenario, state)
    pools = {name: number for number, name in enumerate(scenario.log_names.support[:-1])}
    for name in dict.fromkeys(saved_.activated):
        books.drawn, books.draws = books.drawn | 1 << reading.named(name, chits, ("activated",)), books.draws + 1
    is_within = chits and stage != Stage.ACTIVATE
    reading.require(books.draws or not is_within, ("activated",), "must name the formation that is in play. Add it.")
    for name, pool in saved_.pools.items():
        number = reading.named(name, pools, ("pools", name))
        books.pools[number], books.used[number] = pool.points, pool.spent
    for name in saved_.conditions:
        books["passing"] |= 1 << reading.named(name, conditions, ("conditions",))
    for name, phases in saved_.held_for.items():
        books.phases_ended = max(saved_.held_for.values())
        books.since[reading.named(name, conditions, ("held_for", name))] = books.phases_ended - phases
    for name, fate in saved_.bridges.items():
        lay_bridge(state, reading.named(name, _bridges(scenario, state), ("bridges", name)), Bridge[fate.upper()])
    if chits:
        books.chooser = state.decision.phasing ^ bool(is_within)


def lay_units(reading: Reading, said: Mapping[int, UnitNow]) -> None:
    """Their marks; and then the tests, which follow from the units."""
    state, units, judged = reading.state, reading.state.position.units, reading.saved.judged
    units["drops"] &= units["hex"] == NONE
    for u, now in said.items():
        key = ("units", reading.name(u))
        for name in now.marks:
            units[u][MARKS[name]] = MARKS[name] != "commanded"
        for name, count in now.counts.items():
            units[u][name] = count
        reading.require(units[u].bonus_spent <= state.rules.settings.bonus, key, "has spent more than the bonus.")
        if now.revealed_as:
            other = reading.named(now.revealed_as, reading.units, key)
            is_free = units[u].untried == units[other].untried != 0 and other not in units["identity"]
            reading.require(is_free, key, f"cannot have the strengths of {now.revealed_as}. Name another of its kind.")
            units[u].identity = other
    for word in np.unique(units["untried"][units["untried"] > 0]):
        give_strengths(state, word)
    if state.rules.settings.has_tests:
        is_untold = not reading.saved.model_fields_set & {"conditions", "phase_number"} and bool(reading.saved.side)
        state.books["passing"] = _flags_now(state, state.books["passing"], is_untold)
        state.books["passing"] = int(judged[::-1], 2) if judged else state.books["passing"]
        note_effects(state)


def lay_moves(reading: Reading, said: Mapping[int, UnitNow]) -> None:
    """Once the moves have been begun: who has moved, and the ports as they stood then."""
    stacks, units = reading.state.position.stacks, reading.state.position.units
    for u, now in said.items():
        is_as_said = reading.saved.phase_number and units[u].is_active and (is_on_map(units[u]) or units[u].trigger)
        units[u].done = now.moved or (units[u].done and not (is_as_said and units[u].move))
    if reading.saved.phase_number:
        stacks["is_closed"] = np.isin(np.arange(len(stacks)), reading.hexes(reading.saved.closed or "", ("closed",)))
    for name, count in reading.saved.queued.items():
        stacks["entered"][reading.hexes(name, ("queued", name))] = count
