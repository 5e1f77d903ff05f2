"""What the rules allow but a designer can hardly mean: orders that the Pact could never carry out."""

from collections.abc import Iterator

import numpy as np

from wargame_stats.board.reach import FAR
from wargame_stats.diagnostics import Diagnostic, Severity
from wargame_stats.games.seven_days.rules.state import Arrival
from wargame_stats.games.seven_days.terms import Side
from wargame_stats.jit.rules import Array
from wargame_stats.scenario.loader import Loader
from wargame_stats.scenario.marches import NOT_THERE, in_turns, within_march
from wargame_stats.scenario.scenario import Scenario


def diagnostics(scenario: Scenario, loader: Loader) -> Iterator[Diagnostic]:
    field, reach = scenario.start.field, _reach(scenario)
    marching = (field.units["side"] == Side.PACT) & (field.units["arrives"] <= scenario.turns)
    for bit, (name, goal) in enumerate(zip(scenario.variants, field.goals, strict=True)):
        order, own = ("orders", name), field.ground["goals"] >> bit & 1 == 1
        held = (own & (reach | (scenario.home == Side.PACT))).sum()
        if goal.is_exit and goal.needed > marching.sum():
            yield loader.diagnostic(order, f"needs {goal.needed} units, of {marching.sum()} that arrive. Need fewer.")
        elif goal.is_exit and not reach[own].any():
            yield loader.diagnostic(order, f"no unit of the Pact can reach its exit {in_turns(scenario.turns)}")
        elif not goal.is_exit and held < goal.needed:
            text = f"needs {goal.needed} hexes, and the Pact can reach {held} {in_turns(scenario.turns)}"
            yield loader.diagnostic(order, text)
    used = {value.value for key, value in loader.values.items() if key.endswith(".place")}
    for table in ("entries", "drops"):
        for name in (name for name in getattr(loader.found, table) if name not in used):
            yield loader.unused((table, name), "no unit has it for its place.", Severity.SPARE)
    for name in (name for name in loader.found.drops if name in loader.found.entries):
        yield loader.diagnostic(("drops", name), "is the name of an entry too. Rename one.", Severity.SLIP)


def _reach(scenario: Scenario) -> Array:
    """In column all the way, or by air."""
    field = scenario.start.field
    left = np.full(field.costs.shape[:2], NOT_THERE)
    for unit, piece in zip(field.units, scenario.pieces, strict=True):
        if unit.side == Side.PACT and piece.turn <= scenario.turns:
            beside = field.routes.nodes["neighbours"][unit.place].tolist() * (unit.arrival == Arrival.DROP).item()
            pace = FAR if unit.flies else 2 * int(unit.allowance)
            np.maximum.at(left[unit.mobility], [*piece.hexes, *beside], pace * (scenario.turns - piece.turn + 1))
    return np.asarray(
        np.any([within_march(field.neighbours, *each) for each in zip(field.costs, left, strict=True)], 0)
    )
