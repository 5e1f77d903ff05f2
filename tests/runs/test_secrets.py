"""No player's choice changes when only hidden information or future dice do."""

from itertools import count

import numpy as np
import pytest

from wargame_stats.engine.log import Event, drain
from wargame_stats.games import load_scenario
from wargame_stats.players.regular.imagination import Imagination
from wargame_stats.players.regular.racing import Search
from wargame_stats.players.regular.turn_plans import plan_of, plans_of, posture_of
from wargame_stats.players.roster import LEVELS, STYLES, get_player
from wargame_stats.players.stored import weights_of
from wargame_stats.runs.loop import Match, whole_turn

PACT, NATO = 0, 1
PLAYERS = [name.replace("expert", "expert:16") for name in (*LEVELS, *STYLES)]


def match_of(name, player="veteran"):
    scenario = load_scenario(name)
    return Match(scenario, (get_player(player, scenario),) * 2, 5)


def veteran(match, aim):
    """A planner for that aim, whatever the order that was drawn."""
    return lambda state: plan_of(weights_of(match.scenario)[posture_of(aim, state.field.goals)], aim, state.field)


def veterans(match, state):
    return [veteran(match, aim) for aim in match.engine.aims(state)]


def before_turn(match, turn):
    """The first game that veterans have not ended by then."""
    for number in count():
        state = match.engine.set_up(match.scenario, 5, number)
        while state.field.clock["turn"] < turn - 1 and not state.field.clock["over"]:
            whole_turn(match.engine, state, veterans(match, state))
            drain(state.log)
        if not state.field.clock["over"]:
            return state


def before_phase(match, turn, side):
    state = before_turn(match, turn)
    plans = [plan(state) for plan in veterans(match, state)]
    plans[side]["ponders"] = True
    match.engine.play_turn(state, plans)
    assert state.field.clock["paused_for"] == side
    return state


def imagined(match, state, side, times):
    aim, imagination = match.engine.aims(state)[side], Imagination(match, side, 0)
    plans = plans_of(weights_of(match.scenario)[posture_of(aim, state.field.goals)], aim, match.scenario.turns)
    return [imagination.playouts(state, [plans])[0] for _ in range(times)]


def other_dice(state, side):
    """All but the player's own rng."""
    own = state.minds[side].rng["key"]
    state.streams["key"] += np.uint64(12345)
    state.minds[side].rng["key"] = own


def other_secrets(state, side):
    enemy = state.minds[1 - side]
    enemy.outlook["way"], enemy.outlook["need"], enemy.plan["aim"] = 3.0, 9.0, 2
    if hasattr(state, "support"):
        state.game["order"] = (state.game["order"] + side) % 3
        return
    if side == PACT:
        hidden = state.stations[state.stations >= 0]
        assert len(hidden)
        state.stations[:] = -1
        state.stations[np.flatnonzero(state.field.ground["city"])[: len(hidden)]] = hidden
    plot = state.plots[1 - side]
    state.game["nuclear"][1 - side] -= 1
    plot["hex"], plot["side"], plot["points"] = state.field.units["hex"].max(), 1 - side, plot["points"] + 1


@pytest.mark.parametrize("side", [PACT, NATO])
@pytest.mark.parametrize(("name", "turn"), [("hamburg", 7), ("battle-for-fulda", 3), ("fifth-corps", 8)])
def test_an_expert_imagines_the_same_games(name, turn, side):
    match, ends = match_of(name), []
    for changes in ((), (other_dice, other_secrets)):
        state = before_phase(match, turn, side)
        for change in changes:
            change(state, side)
        ends.append(imagined(match, state, side, 8))
    assert ends[0] == ends[1]
    assert len({end.merit for end in ends[0]}) > 1


@pytest.mark.parametrize("side", [PACT, NATO])
def test_an_expert_makes_the_same_plan_and_it_is_not_the_veterans(side):
    match, plans = match_of("battle-for-fulda"), []
    for budget, changes in ((50, ()), (50, (other_dice,)), (50, (other_secrets,)), (1, ())):
        state = before_phase(match, 3, side)
        for change in changes:
            change(state, side)
        plans.append(Search(match, side, 0, budget).plan(state).tolist())
    assert plans[0] == plans[1] == plans[2] != plans[3]


@pytest.mark.parametrize("side", [PACT, NATO])
@pytest.mark.parametrize("name", ["hamburg", "battle-for-fulda"])
def test_imagining_leaves_the_game_as_it_was(name, side):
    match, games = match_of(name), []
    for times in (0, 2):
        state = before_phase(match, 3, side)
        imagined(match, state, side, times)
        whole_turn(match.engine, state, veterans(match, state))
        games.append((drain(state.log).tobytes(), state.field.units.tobytes(), state.tallies.tobytes()))
    assert games[0] == games[1]


def turn_played(match, turn, change):
    state = before_turn(match, turn)
    change(state)
    whole_turn(match.engine, state, [veteran(match, 0), match.planner(NATO, 0)])
    return drain(state.log).copy()


@pytest.mark.parametrize("player", PLAYERS)
def test_nato_plays_alike_whatever_the_order(player):
    """The Pact plays for one aim, while the order that it really drew differs."""
    match = match_of("hamburg", player)
    logs = [turn_played(match, 12, lambda state, n=n: state.game.__setitem__("order", n)).tobytes() for n in range(3)]
    assert logs[0] == logs[1] == logs[2]


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(("name", "turn", "combat"), [("hamburg", 4, 3), ("battle-for-fulda", 2, 2)])
def test_nothing_differs_before_the_die_that_does(name, turn, combat, player):
    match, logs = match_of(name, player), []
    for added in (0, 1):
        state = before_turn(match, turn)
        state.streams["key"][combat] += np.uint64(added)
        whole_turn(match.engine, state, [match.planner(side, 0) for side in range(2)])
        logs.append(drain(state.log).copy())
    common = min(map(len, logs))
    differ = np.flatnonzero(logs[0][:common] != logs[1][:common])
    if player == "passive":
        assert not len(differ) and Event.COMBAT not in logs[0]["kind"]
        return
    one, other = (log[differ[0]] for log in logs)
    assert (one["kind"], other["kind"], one["roll"] == other["roll"]) == (Event.COMBAT, Event.COMBAT, False)
    assert one[["hex", "attack", "defense", "drm"]] == other[["hex", "attack", "defense", "drm"]]


@pytest.mark.parametrize("player", PLAYERS)
def test_the_pact_plays_alike_until_it_finds_a_static_unit(player):
    match, logs = match_of("battle-for-fulda", player), []
    for hidden in (True, False):
        state, events, pact = before_turn(match, 1), [], match.planner(PACT, 0)
        state.stations[:] = -1
        if hidden:  # in Fulda
            state.stations[match.scenario.map.grid.index("1738", "")] = np.flatnonzero(state.field.units["static"])[0]
        while not state.field.clock["over"]:
            whole_turn(match.engine, state, [pact, veteran(match, -1)])
            events.append(drain(state.log).copy())
        logs.append(np.concatenate(events))
    one, other = logs
    found = [*np.flatnonzero(one["kind"] == Event.PLACE), len(one)][0]
    its_move = np.flatnonzero(np.isin(one["kind"][:found], (Event.DECLARE, Event.COMBAT)))[-1]
    assert its_move > 20
    assert one[:its_move].tolist() == other[:its_move].tolist()


def test_an_expert_tells_the_order_from_the_marches():
    match, right = match_of("hamburg"), 0
    for number in range(12):
        state, search = match.engine.set_up(match.scenario, 5, number), Search(match, NATO, number, 1)
        for _ in range(6):
            whole_turn(match.engine, state, [match.planner(PACT, number), search.plan])
            drain(state.log)
        right += search.imagination.enemy_aims(state.field)[state.game["order"]]
    assert right > 9  # by lot it would be 4
