"""From a game at a decision to the keys of its file. What the rest of the file implies is left out."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from wargame_stats.board.reach import FAR
from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.crt.legend import ALL, MATCH
from wargame_stats.engine.decisions import NONE, Stage, is_in_battle
from wargame_stats.engine.options import PHASES
from wargame_stats.engine.position import Status, is_due, is_on_map
from wargame_stats.games.classic.positions import books, further_battles
from wargame_stats.games.classic.positions.schema import ROLES, outcome_names, state_names
from wargame_stats.games.classic.rules.odds import muster
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import Part, State, Step, copied_state
from wargame_stats.games.classic.rules.supply import trace_lines
from wargame_stats.games.classic.rules.tables import BY_LOT, Does
from wargame_stats.games.classic.sitting import Board
from wargame_stats.jit.rules import Array, Record, Records
from wargame_stats.scenario.limits import MAX_TURNS
from wargame_stats.scenario.positions import Tree
from wargame_stats.scenario.scenario import Scenario

COMMENTS = {
    "side": "whose half of the turn it is",
    "first": "the side that moves first in this turn",
    "replacements": "left to take",
    "units": "steps are those that are left, so 0 eliminates a unit",
    "entered": "the hexes that each side was the last to enter; a unit that you put in one takes it",
    "earlier": "what the units and hexes do not show of the game so far",
    "in_hand": "the battle in hand, as the rules keep it; to edit a position, save it between battles",
    "fighting": "the battle in hand, and the units that still have a part in it",
}


def saved(scenario: Scenario, board: Board) -> tuple[Tree, Mapping[str, str]]:
    """The keys, and comments on them."""
    state, sides = copied_state(board.state, board.state.streams), list(scenario.sides)
    stage, game = Stage(state.decision.stage), state.game
    control, is_plain = state.position.stacks["control"], state.rules.settings.is_plain
    has_battles = stage >= Stage.DECLARE and state.rules.phases[state.decision.phase].does != Does.MOVE
    tree = {
        "side": stage != Stage.PLACE and sides[state.decision.phasing],
        "phase": PHASES[stage],
        "first": state.rules.settings.first >= BY_LOT and sides[game.first],
        "replacements": int(game.replacements),
        "events": dict(outcome_names(scenario)[each] for each in game.outcomes if each != NONE),
        "units": dict(_units(scenario, state)),
        "entered": _given(
            {
                key: _hexes(scenario, sorted(np.flatnonzero((control == side) & (scenario.home != side))))
                for side, key in enumerate(sides)
            }
        ),
        "earlier": _given({key: _earlier(state, side) for side, key in enumerate(sides)}),
        "fighting": is_in_battle(stage) and is_plain and _fighting(scenario, state),
        "in_hand": is_in_battle(stage) and not is_plain and further_battles.saved(scenario, state),
        "battles": has_battles and list(_battles(scenario, state)),
    }
    if not is_plain:
        tree = {key: tree.pop(key) for key in ("side", "phase")} | books.saved(scenario, state) | tree
    return {"turn": int(state.position.clock.turn), **_given(tree)}, COMMENTS


def supplied_hexes(state: State) -> list[Array]:
    """For each line, whether a unit would be in supply in each hex; and last, for a unit that has none."""
    found, ground = [], state.position.ground
    for number, line in enumerate(state.rules.lines):
        trace_lines(state, number)
        found.append((state.position.reach.nodes["spent"] < FAR) | (ground["needs_no_supply"] >> line.side & 1 == 1))
    return [*found, np.ones(len(ground), bool)]


def _given(tree: Tree) -> Tree:
    """Without what is false, 0 or empty, and in Python's own types."""
    return {key: each.item() if isinstance(each, np.generic) else each for key, each in tree.items() if each}


def _hexes(scenario: Scenario, hexes: Iterable[int]) -> str:
    return " ".join(map(scenario.map.grid.number, hexes))


def _names(scenario: Scenario, units: Iterable[int]) -> list[str]:
    return [scenario.pieces[u].name for u in units]


def _units(scenario: Scenario, state: State) -> Iterator[tuple[str, Tree]]:
    """In the scenario's order, but with each stack together, from the bottom up."""
    units, reached = state.position.units, supplied_hexes(state)
    order: dict[int, None] = {}
    for u, unit in enumerate(units):
        stack = [state.position.stacks[unit.hex].first if is_on_map(unit) else u]
        while is_on_map(unit) and units[stack[-1]].next != NONE:
            stack.append(units[stack[-1]].next)
        order |= dict.fromkeys(reversed(stack))
    for u in order:
        yield (
            scenario.pieces[u].name,
            _unit(scenario, state, u, reached[units[u].line]) | _given(books.of_unit(scenario, state, u)),
        )


def _unit(scenario: Scenario, state: State, u: int, reached: Array) -> Tree:
    unit, turn, was = state.position.units[u], state.position.clock.turn, scenario.without_position.start.field.units[u]
    steps = int(unit.steps - unit.lost)
    if unit.status in (Status.ELIMINATED, Status.EXITED):
        return {"steps": steps} | _given({"exited": unit.status == Status.EXITED})
    is_moving = (
        state.rules.phases[state.decision.phase].does == Does.MOVE and turn > 0 and unit.side == state.decision.phasing
    )
    lasts = zip(state_names(scenario), unit.states, strict=False)
    marks = {
        "moved": is_moving and unit.done and (unit.move > 0 if is_on_map(unit) else is_due(unit, turn)),
        "rebuilt": not is_on_map(unit)
        and (unit.entry, unit.arrives, unit.status) != (was.entry, was.arrives, was.status),
        "states": {name: int(min(last - turn, MAX_TURNS)) for name, last in lasts if last >= max(turn, 1)},
    }
    found = {"hex": _hexes(scenario, [unit.hex] * is_on_map(unit)), "steps": steps} | _given(marks)
    return found | ({"supplied": bool(unit.supplied)} if is_on_map(unit) and unit.supplied != reached[unit.hex] else {})


def fallen(units: Records) -> Records:
    """Those that are eliminated, and did not begin so."""
    return units[(units["status"] == Status.ELIMINATED) & (units["start_lost"] < units["steps"])]


def _earlier(state: State, side: int) -> Tree:
    game, units = state.game, state.position.units[state.position.units["side"] == side]
    dead, for_steps = fallen(units), game.steps[side] * state.rules.sides[1 - side].step
    return _given(
        {
            "attacks": game.attacks[side],
            "each_turn": game.score[side, Part.EACH_TURN],
            "events": game.score[side, Part.EVENTS],
            "replaced": game.steps[side] - (units["lost"] - units["start_lost"]).clip(0).sum(),
            "rebuilt": game.kills[1 - side] - len(dead),
            "rebuilt_points": game.score[1 - side, Part.KILLS] - for_steps - dead["points"].sum(),
        }
    )


def _battles(scenario: Scenario, state: State) -> Iterator[Tree]:
    """Those that are still to be fought."""
    for number in range(state.game.battle + 1, state.game.battles):
        hexes = state.battles[number].hexes[: state.battles[number].count]
        if len(hexes):
            attackers = _names(scenario, muster(state, state.decision.phasing, number, state.mustered[0]))
            is_settled = state.rules.settings.surrounding and state.decision.stage > Stage.DECLARE
            surrounded = {"surrounded": bool(state.position.stacks["surrounded"][hexes].all())} if is_settled else {}
            yield {"hexes": _hexes(scenario, hexes), "attackers": attackers, **surrounded}


def _fighting(scenario: Scenario, state: State) -> Tree:
    game, stage, battle = state.game, state.decision.stage, state.battles[state.game.battle]
    meaning, is_losing = state.rules.chart.meanings[state.decision.result], stage == Stage.LOSE
    parts = [[u for u in members_of(state, role) if _has_a_part(state, role, u)] for role in (ATTACKER, DEFENDER)]
    found = {"hexes": _hexes(scenario, battle.hexes[: battle.count])}
    lists = {f"{role}s": _names(scenario, units) for role, units in zip(ROLES, parts, strict=True)}
    return (found | lists) | _given(
        {
            "result": scenario.log_names.results[state.decision.result],
            "role": stage != Stage.ADVANCE and ROLES[game.role],
            "owed": is_losing and game.owed != ALL and game.owed,
            "again": is_losing and game.step > Step.ATTACKER_STATE,
            "factors": is_losing and MATCH in meaning.loses and game.factors,
            **{f"{role}_retreats": _if_longer(game, meaning, at) for at, role in enumerate(ROLES)},
            "fought": game.battle,
        }
    )


def _if_longer(game: Record, meaning: Record, role: int) -> int:
    return int(game.retreats[role] * (game.retreats[role] != meaning.retreats[role]))


def _has_a_part(state: State, role: int, u: int) -> bool:
    unit, stage = state.position.units[u], state.decision.stage
    if stage == Stage.ADVANCE:
        return is_on_map(unit) and role == ATTACKER and unit.battle == state.game.battle
    if stage == Stage.RETREAT and role == state.game.role:
        return bool(unit.must_retreat)
    return is_on_map(unit) and (stage == Stage.LOSE or role == ATTACKER)
