"""The battles of a saved position: those that are declared, and the one in hand."""

from collections.abc import Sequence

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.crt.effects import ATTACKER, DEFENDER, first_to_lose, loss_owed, repeated
from wargame_stats.crt.legend import ALL
from wargame_stats.engine.decisions import NONE, Stage, wait_for
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.positions.books import keep_fed
from wargame_stats.games.classic.positions.reading import Key, Reading
from wargame_stats.games.classic.positions.schema import ROLES, Battle, Fighting
from wargame_stats.games.classic.rules.advances import mark_trail
from wargame_stats.games.classic.rules.combat import clear_battle
from wargame_stats.games.classic.rules.compulsion import can_be_completed
from wargame_stats.games.classic.rules.declarations import begin_declarations, can_be_allowed, declare, is_allowed
from wargame_stats.games.classic.rules.odds import has_target, way_to
from wargame_stats.games.classic.rules.rehearsal import may_fight
from wargame_stats.games.classic.rules.state import Step
from wargame_stats.games.classic.rules.tables import Advance, Losses
from wargame_stats.jit.rules import Record

_KEY = ("fighting",)


def lay_battles(reading: Reading, stage: Stage) -> None:
    """At the declarations, or at a choice within a battle."""
    state, saved, game = reading.state, reading.saved, reading.state.game
    begin_declarations(state)
    keep_fed(reading)
    game.battle = saved.fighting.fought if saved.fighting else NONE if stage == Stage.DECLARE else 0
    game.battles = game.battle + 1
    reading.require(game.battles + len(saved.battles) <= len(state.battles), ("battles",), "are too many. Give fewer.")
    wait_for(state.decision, stage, state.decision.phasing)
    in_hand = _lay_fighting(reading, saved.fighting, stage) if saved.fighting else []
    for at, battle in enumerate(saved.battles):
        if state.rules.settings.is_plain and not state.rules.settings.anywhere:
            hexes, attackers = _parties(reading, battle.hexes, battle.attackers, ("battles", at))
            _declare(reading, hexes, attackers, in_hand, ("battles", at))
        else:
            hexes = _declare_by_the_rules(reading, battle, ("battles", at))
        if battle.surrounded is not None and stage != Stage.DECLARE:
            state.position.stacks["surrounded"][hexes] = battle.surrounded
    _check_they_can_be_fought(reading, stage)


def _on_map(reading: Reading, names: Sequence[str], side: int, key: Key) -> list[int]:
    units = list(dict.fromkeys(reading.named(name, reading.units, key) for name in names))
    for u in units:
        unit = reading.state.position.units[u]
        reading.require(unit.side == side, key, f"{reading.name(u)} is of the other side. Take it out, or mend side.")
        reading.require(is_on_map(unit), key, f"{reading.name(u)} is not on the map. Take it out.")
    return units


def _parties(reading: Reading, text: str, names: Sequence[str], key: Key) -> tuple[list[int], list[int]]:
    """A battle's hexes and its attackers, each of which is free and could step into them all."""
    state, position = reading.state, reading.state.position
    hexes, attackers = reading.hexes(text, key), _on_map(reading, names, state.decision.phasing, key)
    most = len(state.battles[0].hexes) if state.rules.settings.compulsory else 1
    reading.require(0 < len(hexes) <= most, key, f"has {len(hexes)} hexes. Give at least one, and at most {most}.")
    for u in attackers:
        unit, name = position.units[u], reading.name(u)
        reading.require(unit.battle == NONE, key, f"{name} is in two battles. Take it out of one.")
        for here in hexes:
            way, where = way_to(position, unit.hex, here), reading.number(here)
            reading.require(way != NONE, key, f"{name} and {where} do not touch. Move it, or take it out.")
            is_open = state.rules.ways.costs[unit.mobility, unit.hex, way] != CLOSED or state.rules.settings.anywhere
            is_open |= state.rules.ways.hexsides[unit.hex, way].attacks > 0
            reading.require(is_open, key, f"{name} could not step into {where}, so it may not attack it. Take it out.")
    return hexes, attackers


def _declare(reading: Reading, hexes: list[int], attackers: list[int], in_hand: list[int], key: Key) -> None:
    state, number = reading.state, reading.state.game.battles
    reading.require(attackers, key, "has no attackers. Give at least one.")
    for here in hexes:
        stack, where = state.position.stacks[here], reading.number(here)
        reading.require(holds_enemy(stack, state.decision.phasing), key, f"{where} holds no enemy. Take it out.")
        reading.require(stack.battle == NONE and here not in in_hand, key, f"{where} is in two battles. Join them.")
        for u in attackers:
            is_able = has_target(state, state.position.units[u], here)
            reading.require(is_able, key, f"{reading.name(u)} has no strength against {where}. Take it out.")
    for here in hexes:
        declare(state, attackers[0], here, number)
    for u in attackers[1:]:
        declare(state, u, hexes[0], number)


def _declare_by_the_rules(reading: Reading, given: Battle, key: Key) -> list[int]:
    """It gives the battle's hexes. Once the declarations are over, one may have lost its attackers."""
    state, hexes, number = reading.state, reading.hexes(given.hexes, key), reading.state.game.battles
    attackers, is_open = (
        _on_map(reading, given.attackers, state.decision.phasing, key),
        state.decision.stage == Stage.DECLARE,
    )
    reading.require(0 < len(hexes) <= SIDES and (attackers or not is_open), key, "needs hexes and attackers.")
    is_free = (state.position.stacks["battle"][hexes] == NONE).all() and (
        state.position.units["battle"][attackers] == NONE
    ).all()
    is_legal = is_free and (not attackers or may_fight(state, np.array(attackers), np.array(hexes)))
    reading.require(is_legal, key, "these units may not attack these hexes, or are in two battles. Mend it.")
    state.battles[number].hexes[: len(hexes)], state.battles[number].count, state.game.battles = (
        hexes,
        len(hexes),
        number + 1,
    )
    state.position.stacks["battle"][hexes] = state.position.units["battle"][attackers] = number
    return hexes


def _check_they_can_be_fought(reading: Reading, stage: Stage) -> None:
    """As they are declared, the table may forbid one that more attackers could mend."""
    state, first, may_mend = reading.state, reading.state.game.battle + 1, stage == Stage.DECLARE
    if state.rules.settings.compulsory and stage == Stage.DECLARE:
        cause = "leave a unit or a hex that must fight with no battle to join. Take some out."
        reading.require(can_be_completed(state), ("battles",), cause)
    for number in range(first, state.game.battles if may_mend or state.rules.settings.is_plain else 0):
        if not is_allowed(state, number):
            cause = "the table forbids this attack. Change its attackers, or take it out."
            reading.require(may_mend and can_be_allowed(state, number), ("battles", int(number - first)), cause)
            may_mend = False


def _lay_fighting(reading: Reading, given: Fighting, stage: Stage) -> list[int]:
    """It gives the battle's hexes."""
    state, game, units = reading.state, reading.state.game, reading.state.position.units
    hexes, attackers = _parties(reading, given.hexes, given.attackers, _KEY)
    clear_battle(state, game.battle)
    members, battle = (attackers, _defenders(reading, given, hexes)), state.battles[game.battle]
    battle.hexes[: len(hexes)], battle.count, units["battle"][attackers] = hexes, len(hexes), game.battle
    for role, own in enumerate(members):
        state.members[role, : len(own)], game.members[role] = own, len(own)
    mark_trail(state)
    _read_result(reading, given)
    game.role = ATTACKER if stage == Stage.ADVANCE else ROLES.index(given.role)
    reading.require(members[game.role], _KEY, f"has no {ROLES[game.role]} left to decide about. Mend it.")
    state.decision.side, state.decision.unit = state.decision.phasing ^ game.role, members[game.role][0]
    if stage == Stage.LOSE:
        _owe(reading, given, state.rules.chart.meanings[state.decision.result])
    elif stage == Stage.RETREAT:
        reading.require(game.retreats[game.role], _KEY, f"{given.result} makes no {given.role} retreat. Mend role.")
        game.step, units["must_retreat"][members[game.role]] = Step.GUN_RETREAT - game.role, True
    else:
        may_advance = state.rules.settings.advance != Advance.NONE and not game.retreats[ATTACKER]
        reading.require(may_advance, _KEY, "the rules allow no advance after this result. Mend phase.")
        game.step = Step.ADVANCE
    return hexes


def _defenders(reading: Reading, given: Fighting, hexes: list[int]) -> list[int]:
    units, enemy = reading.state.position.units, 1 - reading.state.decision.phasing
    if given.defenders is None:
        return [u for u, unit in enumerate(units) if unit.side == enemy and unit.hex in hexes]
    defenders = _on_map(reading, given.defenders, enemy, _KEY)
    for u in defenders:
        reading.require(units[u].hex in hexes, _KEY, f"{reading.name(u)} is not in its hexes. Move it, or take it out.")
    return defenders


def _read_result(reading: Reading, given: Fighting) -> None:
    state, meanings = reading.state, reading.state.rules.chart.meanings
    results = {name: number for number, name in enumerate(reading.scenario.log_names.results)}
    state.decision.result = reading.named(given.result, results, (*_KEY, "result"))
    for role, hexes in enumerate((given.attacker_retreats, given.defender_retreats)):
        state.game.retreats[role] = meanings[state.decision.result].retreats[role] if hexes is None else hexes
    state.game.loses, state.game.rolls = meanings[state.decision.result].loses, 1
    longest = meanings["retreats"].max()
    reading.require(state.game.retreats.max() <= longest, _KEY, f"no retreat is over {longest} hexes. Give fewer.")


def _owe(reading: Reading, given: Fighting, meaning: Record) -> None:
    """The loss of the result, or that of a state which is suffered again."""
    game, chart = reading.state.game, reading.state.rules.chart
    game.in_factors, game.factors = reading.state.rules.settings.losses == Losses.FACTORS, given.factors
    if given.again:
        number = meaning.state[game.role]
        has_again = number != NONE and chart.states[number].again != NONE
        reading.require(has_again, _KEY, f"{given.result} gives the {given.role} no state with an again. Take it out.")
        worse = chart.meanings[chart.states[number].again]
        due, hexes, game.further = repeated(worse.loses, worse.retreats, worse.state, NONE)
        game.retreats[game.role] = max(game.retreats[game.role], hexes)
        game.step = Step.DEFENDER_FURTHER_STATE if game.role == DEFENDER else Step.ATTACKER_FURTHER_STATE
    else:
        due, game.in_factors = loss_owed(meaning.loses[game.role], game.in_factors, game.factors)
        is_first = game.role == first_to_lose(meaning.loses[ATTACKER])
        game.step = Step.SECOND_LOSS if is_first else Step.ATTACKER_STATE
    reading.require(due > 0, _KEY, f"{given.result} costs the {given.role} nothing. Mend role, or give factors.")
    reading.require((given.owed or 0) <= due, _KEY, f"owed is more than the whole loss, {due}. Lower it.")
    game.owed = due if due == ALL else given.owed or due
