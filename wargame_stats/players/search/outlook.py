"""How the game would end if nothing more changed: the lead in points, the tallies, and the endings."""

from wargame_stats.engine.conditions import Judged, Test, excess, first_ending, passes
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import count_bits, lowest_bit
from wargame_stats.jit.rules import Record, inlined_rule, rule
from wargame_stats.players.search.model import Model, Where

NOT_YET = 0.8
"""How much of a condition is met whose test holds, but has not for long enough."""


@inlined_rule
def lead_of(model: Model) -> float:
    """Our points less theirs, with what the tallies are worth, from midway between winning and losing."""
    scene, terms, ours = model.scene, model.facts.terms, model.scene.side
    own, theirs = terms.of_points[ours], terms.of_points[1 - ours]
    lead = (
        own * (scene.earned[ours] + scene.held[ours]) - theirs * scene.earned[1 - ours] - theirs * scene.held[1 - ours]
    )
    return float(lead - (terms.centre + terms.offset - scene.for_tallies) * (1 - 2 * ours))


@inlined_rule
def _by_points(model: Model, lead: float) -> float:
    edge = model.facts.terms.draws / 2.0
    return 1.0 if lead > edge else 0.0 if lead < -edge else 0.5


@inlined_rule
def result_of(model: Model) -> float:
    """1 if we would win, 0 if we would lose, and a half for a draw."""
    return _by_points(model, lead_of(model)) if model.facts.terms.is_plain else float(model.scene.result)


@rule
def _count(model: Model, number: int, tally: Record) -> float:
    """One that our moves could change."""
    places, total = model.facts.places, 0.0
    for goal in range(len(model.objectives) if tally.holder != NONE else 0):
        counts = places[model.facts.goals[goal].cell].tallies >> number & 1
        total += counts * (model.objectives[goal].control == tally.holder)
    for unit in model.units[: len(model.units) * (tally.holder == NONE)]:
        counts = tally.exited and unit.has_exited
        if tally.on_map and unit.amounts[number] and unit.where == Where.ON_MAP.value:
            in_zone = model.cells[unit.cell].zones[1 - unit.side] > 0
            counts = tally.supplied in (NONE, unit.supplied + 0) and tally.in_zone in (NONE, in_zone + 0)
            counts &= places[unit.cell].tallies >> number & 1 == 1 and (unit.next == NONE or not tally.per_hex)
        total += unit.amounts[number] * counts
    return total


@rule
def _count_tallies(model: Model) -> None:
    scene, first = model.scene, model.facts.terms.first_points
    scene.for_tallies = 0.0
    for side in range(2):
        scene.tallies[first + side] = scene.earned[side] + scene.held[side]
    for number in range(len(model.facts.tallies)):
        tally = model.facts.tallies[number]
        if tally.on_map or tally.exited or tally.holder != NONE:
            scene.tallies[tally.number] = _count(model, number, tally)
        count = scene.tallies[tally.number]
        scene.for_tallies += count * (tally.worth[0] + tally.worth[1] * scene.turn_ends)
        scene.for_tallies -= max(count - tally.enough, 0.0) * tally.pull
        for side in range(2):
            scene.tallies[first + side] += count * (tally.at_the_end[side] + tally.each_turn[side] * scene.turn_ends)


@rule
def _share_of_trigger(model: Model, number: int, flags: int) -> tuple[float, float]:
    """Of its nearest clause: how much of the tests is met on average, and at least."""
    conditions, best = model.facts.conditions, (0.0, 0.0)
    for clause in conditions.clauses[conditions.triggers[number].first : conditions.triggers[number].last]:
        total, least, tests = 0.0, 1.0, clause.on
        while tests:
            reached, tests = model.scene.reached[lowest_bit(tests)], tests & tests - 1
            total, least = total + reached, min(least, reached)
        mean = total / max(count_bits(clause.on), 1) * (flags & clause.off == 0)
        best = (mean, least) if mean > best[0] else best
    return best


@rule
def _judge_tests(model: Model) -> int:
    """It gives the flags, and notes how much of each test is met."""
    scene, conditions, flags = model.scene, model.facts.conditions, model.scene.passing
    for number in range(len(conditions.tests)):
        test, holds = conditions.tests[number], passes(conditions, number, scene.tallies, flags, scene.turn)
        if test.kind == Test.CONDITION.value:
            share = 1.0 if holds else _share_of_trigger(model, test.trigger, flags)[0]
            holds &= test.for_phases == 0 or flags >> number & 1 == 1
            scene.reached[number] = share * (1.0 if holds or not test.for_phases else NOT_YET)
        else:
            short = abs(excess(test, scene.tallies))
            whole = abs(test.times[0] * scene.tallies[test.tallies[0]]) + short + (test.kind == Test.ABOVE.value)
            scene.reached[number] = 1.0 if holds else 1.0 - (short + (test.kind == Test.ABOVE.value)) / max(whole, 1e-9)
        flags = flags & ~(1 << number) | holds << number
    return int(flags)


@rule
def foresee_endings(model: Model) -> None:
    """Fill in the scene's tallies, each side's `progress`, and the `result`."""
    scene, terms, conditions = model.scene, model.facts.terms, model.facts.conditions
    _count_tallies(model)
    flags = _judge_tests(model)
    scene.progress[0] = scene.progress[1] = scene.laggard[0] = scene.laggard[1] = 0.0
    for ending in conditions.endings:
        mean, least = _share_of_trigger(model, ending.trigger, flags)
        share = mean * (1.0 if ending.judged < Judged.END.value else NOT_YET)
        if ending.winner != NONE and share > scene.progress[ending.winner]:
            scene.progress[ending.winner], scene.laggard[ending.winner] = share, least
    scene.is_decided = first_ending(conditions, flags, scene.turn, Judged.ALWAYS.value) != NONE and scene.turn > 0
    moment = Judged.ALWAYS.value if scene.is_decided else Judged.END.value
    number = first_ending(conditions, flags, scene.turn if scene.is_decided else terms.turns, moment)
    if number == NONE:
        lead = scene.tallies[terms.first_points] - scene.tallies[terms.first_points + 1] - terms.centre
        scene.result = _by_points(model, lead * (1 - 2 * scene.side))
    else:
        winner = conditions.endings[number].winner
        scene.result = 0.5 if winner == NONE else 1.0 * (winner == scene.side)
