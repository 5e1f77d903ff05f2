"""The numbers that a game keeps, the tests of them, and what follows from those: effects, endings and pools."""

from wargame_stats.board.stacks import NOBODY, in_enemy_zone
from wargame_stats.engine.conditions import Test, first_ending, passes
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.rules.state import NONE, Part, State, is_triggered
from wargame_stats.games.classic.rules.tables import EITHER, MAX_EVENTS, MAX_POOLS, TWELFTHS, Count, Counts, Per
from wargame_stats.jit.rules import Array, Record, rule


@rule
def amount_of(unit: Record, per: int, lost: int) -> int:
    """What a unit counts for, once it has lost so many steps."""
    if lost >= unit.steps:
        return 0
    return int(unit.steps - lost if per == Per.STEP.value else unit.attacks[lost] if per == Per.FACTOR.value else 1)


@rule
def _counts_on_map(state: State, number: int, u: int) -> bool:
    tally, unit = state.rules.tallies[number], state.position.units[u]
    if not (state.rules.chosen[tally.units, u] and is_on_map(unit)):
        return False
    in_zone = in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0)
    fits = tally.supplied in (EITHER, unit.supplied + 0) and tally.in_zone in (EITHER, in_zone + 0)
    return fits and has_bit(state.position.ground[unit.hex].tallies, number)


@rule
def _is_last_of_its_hex(state: State, number: int, u: int) -> bool:
    below = state.position.units[u].next
    while below != NOBODY and not _counts_on_map(state, number, below):
        below = state.position.units[below].next
    return bool(below == NOBODY)


@rule
def count_of(state: State, number: int) -> int:
    """One of the scenario's own tallies."""
    tally, position, total = state.rules.tallies[number], state.position, 0
    for here in state.rules.counting[: len(state.rules.counting) * (tally.counts == Counts.HELD.value)]:
        total += has_bit(position.ground[here].tallies, number) and position.stacks[here].control == tally.side
    for u in range(0 if tally.counts == Counts.HELD.value else len(position.units)):
        unit = position.units[u]
        if tally.counts == Counts.ON_MAP.value:
            if _counts_on_map(state, number, u) and (
                tally.per != Per.HEX.value or _is_last_of_its_hex(state, number, u)
            ):
                total += amount_of(unit, tally.per, unit.lost)
        elif state.rules.chosen[tally.units, u]:
            now = amount_of(unit, tally.per, unit.lost)
            lost = max(amount_of(unit, tally.per, unit.start_lost + 0) - now, 0)
            total += lost if tally.counts == Counts.LOST.value else now * (unit.status == Status.EXITED)
    return total


@rule
def objective_points(state: State, side: int, each_turn: bool) -> float:
    """What a side's objectives score as the game ends, or else as each turn does, once its own tallies are counted."""
    points = 0.0
    for here in state.rules.counting:
        points += _award(state.position.ground[here], side, each_turn) * (state.position.stacks[here].control == side)
    for number in range(len(state.rules.tallies)):
        points += _award(state.rules.tallies[number], side, each_turn) * state.books.tallies[Count.OWN.value + number]
    return points


@rule
def _award(objective: Record, side: int, each_turn: bool) -> float:
    return float(objective.each_turn[side] if each_turn else objective.at_the_end[side])


@rule
def count_tallies(state: State) -> None:
    """Bring them all up to date."""
    tallies = state.books.tallies
    tallies[Count.TURN.value] = state.position.clock.turn
    for event in range(MAX_EVENTS):
        tallies[Count.OUTCOMES.value + event] = state.game.outcomes[event]
    for pool in range(MAX_POOLS):
        tallies[Count.POOLS.value + pool] = state.books.pools[pool]
    for number in range(len(state.rules.tallies)):
        tallies[Count.OWN.value + number] = count_of(state, number)
    for side in range(2):
        tallies[Count.POINTS.value + side] = objective_points(state, side, False)
        for part in range(Part.EACH_TURN.value, state.game.score.shape[1]):
            tallies[Count.POINTS.value + side] += state.game.score[side, part]


@rule
def _judge_test(state: State, number: int) -> None:
    books, conditions = state.books, state.rules.conditions
    test, was = conditions.tests[number], has_bit(books.passing, number)
    now = passes(conditions, number, books.tallies, books.passing, state.position.clock.turn)
    if test.for_phases:
        books.since[number] = (
            NONE if not now else books.phases_ended if books.since[number] == NONE else books.since[number]
        )
        now = now and books.phases_ended - books.since[number] >= test.for_phases
    books.passing ^= (now != was) << number
    if now != was and test.kind == Test.CONDITION.value:
        note(state.log, Event.DECLARE, NA, NA, NA, test.name, now + 0)


@rule
def note_effects(state: State) -> None:
    """Those that hold in the phase in hand."""
    state.game.effects = 0
    for number in range(len(state.rules.effects)):
        state.game.effects |= is_triggered(state, state.rules.effects[number].trigger) << number
    state.game.effects &= state.rules.phases[state.decision.phase].effects


@rule
def judge_tests(state: State, moment: int) -> None:
    """An ending that holds sets the clock, and the caller must then end the turn."""
    clock, conditions = state.position.clock, state.rules.conditions
    if not state.rules.settings.has_tests or clock.over:
        return
    count_tallies(state)
    for number in range(len(conditions.tests)):
        _judge_test(state, number)
    note_effects(state)
    state.books.ending = first_ending(conditions, state.books.passing, clock.turn, moment)
    if state.books.ending != NONE:
        clock.over, clock.winner = True, conditions.endings[state.books.ending].winner


@rule
def weighed(state: State, rates: Array) -> int:
    """The sum of the tallies at some rates, in halves of a twelfth."""
    total = 0
    for number in range(len(rates)):
        total += rates[number] * int(2 * state.books.tallies[number])
    return total


@rule
def income_of(state: State, number: int, turn: int) -> int:
    """Of a pool, as its tests and its wear now stand."""
    pool, income = state.rules.pools[number], state.rules.incomes[turn, 2 + number]
    for gain in state.rules.gains[pool.first_gain : pool.last_gain]:
        income += gain.points * is_triggered(state, gain.trigger)
    worn = (2 * pool.wear * state.books.used[number] + weighed(state, pool.losses)) // (2 * TWELFTHS)
    return int(max(income - worn, 0))


@rule
def fill_pools(state: State, rebuilding: int) -> None:
    """Those that rebuild the units of a side; or with `NONE`, those that serve in battle."""
    for number in range(len(state.rules.pools)):
        pool = state.rules.pools[number]
        if rebuilding == (NONE if pool.rebuilds == NONE else pool.side):
            state.books.pools[number] *= pool.saved
            state.books.pools[number] += income_of(state, number, state.position.clock.turn)
    for number in range(len(state.rules.pools)):
        state.books.tallies[Count.POOLS.value + number] = state.books.pools[number]


@rule
def spend_points(state: State, number: int, points: int) -> None:
    """Of a pool."""
    state.books.pools[number] -= points
    state.books.used[number] += points
