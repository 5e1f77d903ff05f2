"""A battle in hand under the further mechanisms, both ways. It is saved step by step, as the rules keep it."""

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.crt.effects import ATTACKER, DEFENDER
from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.positions.books import keep_fed
from wargame_stats.games.classic.positions.reading import Reading
from wargame_stats.games.classic.positions.schema import BATTLE_NUMBERS, PARTIES, InHand
from wargame_stats.games.classic.rules.advances import add_to_trail
from wargame_stats.games.classic.rules.combat import awaits_a_choice, clear_battle
from wargame_stats.games.classic.rules.followers import judge_feeding
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import members_of
from wargame_stats.games.classic.rules.state import GUNS, State, Step
from wargame_stats.games.classic.rules.tables import Does
from wargame_stats.scenario.positions import Tree
from wargame_stats.scenario.scenario import Scenario

_KEY = ("in_hand",)


def saved(scenario: Scenario, state: State) -> Tree:
    """The table `in_hand`."""
    game, number, units = state.game, scenario.map.grid.number, state.position.units
    names, battle = np.array([piece.name for piece in scenario.pieces]), state.battles[game.battle]
    game.role *= game.step > Step.ROLL  # until then it is left from the last battle
    trail = [[number(mark.hex), *mark.tolist()[1:]] for mark in state.trail[: game.trail]]
    return {
        "hexes": " ".join(map(number, battle.hexes[: battle.count])),
        **{party: names[members_of(state, role)].tolist() for role, party in enumerate(PARTIES)},
        "step": Step(game.step).name.lower(),
        **({"result": scenario.log_names.results[state.decision.result]} if game.rolls else {}),
        "surrounded": bool(state.position.stacks["surrounded"][battle.hexes[: battle.count]].all()),
        "retreating": names[units["must_retreat"]].tolist(),
        "chain": names[units["in_chain"]].tolist(),
        "committed": names[units["battle"] == game.battle].tolist(),
        "displaced": names[[game.displaced] * int(game.displaced != NONE)].tolist(),
        "points": state.books.in_battle[: len(state.rules.pools)].tolist(),
        "trail": trail,
        "numbers": {name: np.ravel(game[name]).astype(int).tolist() for name in BATTLE_NUMBERS},
    }


def lay(reading: Reading, given: InHand, stage: Stage) -> None:
    """It is refused unless the rules, going on from it, stop where the file says."""
    state, game, units = reading.state, reading.state.game, reading.state.position.units
    hexes = reading.hexes(given.hexes, _KEY)
    reading.require(0 < len(hexes) <= SIDES, _KEY, f"has {len(hexes)} hexes. Give from 1 to {SIDES}.")
    clear_battle(state, game.battle)
    battle = state.battles[game.battle]
    battle.hexes[: len(hexes)], battle.count = hexes, len(hexes)
    _lay_parties(reading, given, hexes)
    _lay_numbers(reading, given)
    _lay_trail(reading, given)
    for field, names, value in (
        ("must_retreat", given.retreating, True),
        ("in_chain", given.chain, True),
        ("battle", given.committed, game.battle),
    ):
        units[field][_units(reading, names)] = value
    game.displaced, state.position.stacks["surrounded"][hexes] = (
        [*_units(reading, given.displaced), NONE][0],
        given.surrounded,
    )
    state.position.stacks["battle"][hexes] = NONE if game.rolls else game.battle
    retreating = units[units["must_retreat"]]
    is_sound = (retreating["hex"] != NONE).all() and (game.displaced == NONE or units[game.displaced].must_retreat)
    judge_feeding(state)
    keep_fed(reading)
    is_sound = is_sound and awaits_a_choice(state) and state.decision.stage == stage
    reading.require(is_sound, _KEY, "does not lead to the phase that is given. Save the game again, or mend either.")


def _units(reading: Reading, names: list[str]) -> list[int]:
    return list(dict.fromkeys(reading.named(name, reading.units, _KEY) for name in names))


def _lay_parties(reading: Reading, given: InHand, hexes: list[int]) -> None:
    state, game, units = reading.state, reading.state.game, reading.state.position.units
    parties = [_units(reading, getattr(given, party)) for party in PARTIES]
    reading.require(not set(parties[ATTACKER]) & set(parties[GUNS]), _KEY, "has a unit twice. Keep one.")
    for role, party in enumerate(parties):
        is_own = (units["side"][party] == state.decision.phasing ^ role % GUNS).all()
        reading.require(
            is_own and (role != GUNS or units["range"][party].all()),
            _KEY,
            f"its {PARTIES[role]} cannot be that. Mend them.",
        )
        game.members[role] = len(party)
        members_of(state, role)[:] = party
    units["targets"][parties[GUNS]], is_to_roll = 0, Step[given.step.upper()] <= Step.SECOND_ROLL
    for unit in (units[u] for u in parties[ATTACKER] if is_on_map(units[u]) and is_to_roll):
        ways = [way_to(state.position, unit.hex, here) for here in hexes]
        reading.require(NONE not in ways, _KEY, "has an attacker that does not touch its hexes. Move it.")
        unit.targets = sum(1 << way for way in ways)
    is_there = np.isin(units["hex"][parties[DEFENDER]], [*hexes, NONE]).all()
    reading.require(is_there or not is_to_roll, _KEY, "has a defender that is not in its hexes. Move it.")


def _lay_numbers(reading: Reading, given: InHand) -> None:
    state, game, chart = reading.state, reading.state.game, reading.state.rules.chart
    for name, numbers in given.numbers.items():
        reading.require(len(numbers) == np.size(game[name]), _KEY, f"{name} needs {np.size(game[name])} numbers.")
        game[name] = np.reshape(numbers, np.shape(game[name]))
    reading.require(len(given.points) == len(state.rules.pools), _KEY, "points needs a number for each pool.")
    game.step, state.books.in_battle[: len(given.points)] = Step[given.step.upper()], given.points
    if game.step > Step.ROLL:
        results = {name: number for number, name in enumerate(reading.scenario.log_names.results)}
        state.decision.result = reading.named(given.result or "", results, (*_KEY, "result"))
    is_moving = state.rules.phases[state.decision.phase].does == Does.MOVE
    for name, least, most in (
        ("role", ATTACKER, GUNS if game.step > Step.GUN_RETREAT else DEFENDER),
        ("firing", ATTACKER, DEFENDER),
        ("further", NONE, max(len(chart.states) - 1, 0)),
        ("retreats", 0, max(chart.meanings["retreats"].max(), 1)),
        ("rolls", int(game.step > Step.ROLL), 2 * (game.step > Step.ROLL)),
        ("is_overrun", is_moving, is_moving),
    ):
        reading.require(
            np.all((least <= game[name]) & (game[name] <= most)), _KEY, f"{name} must be from {least:d} to {most:d}."
        )
    reading.require(0 <= game.at_first[2] < len(chart.cells), _KEY, "at_first names no chart. Save the game again.")


def _lay_trail(reading: Reading, given: InHand) -> None:
    state, followed = reading.state, sum(bool(mark[3]) for mark in given.trail)
    roots = sum(mark[1] == NONE for mark in given.trail)
    is_short = roots <= 2 * SIDES and len(given.trail) - roots <= followed * (len(state.trail) // (2 * SIDES) - 1)
    reading.require(is_short and followed <= roots, _KEY, "its trail is too long. Save the game again.")
    for at, (here, before, role, is_followed) in enumerate(given.trail):
        reading.require(NONE <= before < at, _KEY, "a hex of its trail follows none before it. Save the game again.")
        state.trail[add_to_trail(state, reading.hexes(here, _KEY)[0], before, role)].is_followed = is_followed
