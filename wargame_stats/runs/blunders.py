"""What a wargamer would call blunders, counted from a game's log and from the map after each turn.

Each is a sign and not a proof: a unit may rest for good reason, and a sound attack may fail.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY
from wargame_stats.engine.log import Event
from wargame_stats.engine.position import Status
from wargame_stats.jit.rules import Array, Records
from wargame_stats.players.protocols import Engine, State
from wargame_stats.players.regular.field import NO_AIM, Field
from wargame_stats.runs.loop import Match, turns
from wargame_stats.scenario.log_names import LogNames

BLUNDERS = {
    "idle": "Turns spent by a fresh unit doing nothing, over 6 hexes from the enemy and from the hexes that count",
    "holes": "Turns that end with a way open, through no zone, from the enemy to a goal",
    "unused_support": "Markers or air points left over, on turns when it fought",
    "costly_attacks": "Attacks that cost it more than the defender",
    "missed_encirclements": "Retreats that it let an enemy make through the last empty hex",
    "missed_exits": "Units that end the game on or beside an exit of their aim, out of enemy zones",
}
NEAR = 6


def count_blunders(match: Match, number: int) -> list[dict[str, int]]:
    """Each side's in one game, with its `attacks`."""
    counts: list[Counter[str]] = [Counter(dict.fromkeys([*BLUNDERS, "attacks"], 0)) for _ in range(2)]
    engine, where, worn = match.engine, {}, set()  # type: ignore[var-annotated]
    laid_out = [events for _, events in match.scenario.opening]
    for state, played in turns(match, number):
        events, laid_out = np.concatenate([*laid_out, played]), []
        for side, name in _in_the_log(match.scenario.log_names, state.field, events, where):
            counts[side][name] += 1
        for event in events[events["kind"] == Event.WEAR.value]:
            worn.add(event["unit"]) if event["amount"] else worn.discard(event["unit"])
        for side in range(2) if state.field.clock["turn"] else ():
            counts[side].update(_after_a_turn(engine, state, events, side, worn))
    return [dict(each) for each in counts]


def _in_the_log(log_names: LogNames, field: Field, events: Records, where: dict[int, int]) -> Iterator[tuple[int, str]]:
    """`where` follows each unit's hex from turn to turn."""
    cornered = None
    for kind, side, unit, here, what, *_ in events.tolist():
        if kind == Event.COMBAT:
            yield side, "attacks"
            yield from [(side, "costly_attacks")] * (log_names.results[what] in log_names.setbacks)
            ways_out = set(field.neighbours[here][field.costs[1 - side, here] != CLOSED].tolist())
            cornered = side if len(ways_out - set(where.values())) == 1 else None
        elif kind == Event.RETREAT and cornered is not None:
            yield cornered, "missed_encirclements"
            cornered = None
        if kind in (Event.PLACE, Event.STEP, Event.RETREAT, Event.ADVANCE):
            where[unit] = here
        elif kind in (Event.ELIMINATED, Event.EXIT):
            where.pop(unit, None)


def _after_a_turn(engine: Engine, state: State, events: Records, side: int, worn: set[int]) -> dict[str, int]:
    field, aims = state.field, engine.aims(state)
    units, stacks = np.asarray(field.units), np.asarray(field.stacks)
    goal = np.asarray(field.ground)["goals"] >> max(aims) & 1 == 1
    mine = (units["side"] == side) & (units["status"] == Status.ON_MAP) & (units["allowance"] > 0)
    acted = np.isin(np.arange(len(units)), [*events["unit"][events["kind"] != Event.WEAR.value], *worn])
    busy = _within(field, goal | (stacks["side"] == 1 - side), NEAR)
    counts = {
        "idle": int((mine & ~acted & ~busy[units["hex"]] & (units["range"] == 0)).sum()),
        "unused_support": engine.unspent(state, events)[side] * bool((events["kind"] == Event.COMBAT.value).any()),
    }
    if aims[side] == NO_AIM:
        counts["holes"] = int(_has_hole(field, side, goal))
    elif field.clock["turn"] == field.clock["turns"]:
        exits = goal & (np.asarray(field.ground)["points"] == 0) & bool(field.goals[aims[side]]["is_exit"])
        beside = _within(field, exits, 1) & (stacks["zones"][:, 1 - side] == 0)
        counts["missed_exits"] = int((mine & beside[units["hex"]]).sum())
    return counts


def _within(field: Field, hexes: Array, steps: int) -> Array:
    for _ in range(steps):
        hexes = hexes | np.append(hexes, False)[field.neighbours].any(axis=1)
    return hexes


def _has_hole(field: Field, side: int, goal: Array) -> bool:
    stacks = np.asarray(field.stacks)
    free = (stacks["zones"][:, side] == 0) & (stacks["side"] != side)
    crossable, reached = field.costs[1 - side] != CLOSED, stacks["side"] == 1 - side
    fresh = reached
    while fresh.any() and not (reached & goal & (stacks["first"] == NOBODY)).any():
        entered = np.zeros(len(stacks), bool)
        entered[field.neighbours[fresh][crossable[fresh]]] = True
        fresh = entered & free & ~reached
        reached = reached | fresh
    return bool(fresh.any())
