from dataclasses import replace

import numpy as np
import pytest

from wargame_stats.engine.log import drain
from wargame_stats.games import load_scenario
from wargame_stats.players.regular.imagination import Playout
from wargame_stats.players.regular.racing import Expert, Search
from wargame_stats.players.roster import get_player
from wargame_stats.runs.loop import Match, play, whole_turn


def match_of(name):
    scenario = load_scenario(name)
    return Match(scenario, (get_player("veteran", scenario),) * 2, 5)


@pytest.mark.parametrize("name", ["hamburg", "battle-for-fulda"])
def test_one_that_pauses_but_cannot_afford_a_race_is_the_veteran(name):
    match = match_of(name)
    rows = [
        [play(each, number).row for number in range(3)] for each in (match, replace(match, players=(Expert(1),) * 2))
    ]
    assert rows[0] == rows[1]


@pytest.mark.parametrize("side", [0, 1])
def test_it_keeps_within_its_budget(side):
    match = match_of("rhein-main-raid")
    state, search = match.engine.set_up(match.scenario, 5, 0), Search(match, side, 0, 40)
    planners = [search.plan if each == side else match.planner(each, 0) for each in range(2)]
    while not state.field.clock["over"]:
        whole_turn(match.engine, state, planners)
        drain(state.log)
    assert 0 < search.imagination.turns <= 40 * 3


def raced(merit, number):
    """The plan that wins a race, if playouts are judged by this function; and the one in hand."""
    match = match_of("rhein-main-raid")
    state, search = match.engine.set_up(match.scenario, 5, 0), Search(replace(match, seed=number), 0, 0, 1)
    search.imagination.playouts = lambda state, plans: [Playout(merit(each[0]), -1) for each in plans]
    return search._race(state, 0, 200)[0], search.habits.plans(0, state.field)[0]


def test_a_race_finds_a_planted_best_through_noise():
    rng = np.random.default_rng(1)
    pairs = [raced(lambda plan: np.log(plan["stack_toll"]) + rng.normal(0, 1), number) for number in range(20)]
    assert np.mean([np.log(won["stack_toll"] / usual["stack_toll"]) for won, usual in pairs]) > 0.9  # by lot, 0


def test_the_plan_in_hand_wins_a_tie():
    won, usual = raced(lambda plan: 1.0, 1)
    assert won == usual
