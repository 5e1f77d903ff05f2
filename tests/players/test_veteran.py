"""Small checks of the veteran and the expert. Their strength is shown by studies/players.py."""

from dataclasses import replace

import numpy as np
import pytest

import wargame_stats
from tests import solver
from tests.classic_referee import judge
from tests.classic_referee.files import write
from tests.classic_referee.scenarios import describe
from wargame_stats.engine.log import Event, drain
from wargame_stats.games import load_scenario
from wargame_stats.players import veteran
from wargame_stats.players.roster import get_player
from wargame_stats.runs.events import event_table
from wargame_stats.runs.loop import Match, play, whole_turn


def match_of(scenario, *levels):
    return Match(scenario, tuple(get_player(level, scenario) for level in levels), 5)


@pytest.mark.parametrize(("level", "tiny", "seeds"), [("veteran", 0, 40), ("veteran", 99, 6), ("expert:16", 0, 6)])
def test_the_referee_passes_their_games(level, tiny, seeds, tmp_path, monkeypatch):
    """The thorough search, which is for tiny scenarios, is tried on these larger ones too."""
    monkeypatch.setattr(veteran, "TINY", tiny)
    for seed in range(200, 200 + seeds):
        (folder := tmp_path / str(seed)).mkdir()
        write(description := describe(seed), folder)
        match = match_of(load_scenario(folder), level, level)
        judge(description, event_table(match, 0).to_dict("records"), play(match, 0).row)


def log_with_other_dice(match, first):
    """From a turn on, if it comes. Each row is an event, with its turn first."""
    board, planners, rows = match.engine.set_up(match.scenario, 5, 0), [match.planner(side, 0) for side in (0, 1)], []
    for turn in range(match.scenario.turns + 1):
        if turn == first:
            board.state.streams["key"][1:3] += np.uint64(1)  # those of both sides' attacks
        whole_turn(match.engine, board, planners)
        rows += [(turn, *event) for event in drain(board.log).tolist()]
    return rows


@pytest.mark.parametrize("level", ["regular", "veteran", "expert:16"])
@pytest.mark.parametrize("turn", [0, 3])
def test_no_choice_changes_when_only_future_dice_do(level, turn):
    match = match_of(load_scenario("tutorial"), level, level)
    one, other = log_with_other_dice(match, None), log_with_other_dice(match, turn)
    ours, theirs = next(pair for pair in zip(one, other, strict=False) if pair[0] != pair[1])
    assert ours[0] >= turn and ours[1] == Event.COMBAT and ours[-1] != theirs[-1]


def test_a_game_does_not_depend_on_those_before_it():
    match = match_of(load_scenario("tutorial"), "veteran", "veteran")
    forward = [play(match, number).row for number in range(6)]
    play(replace(match, seed=6), 0)
    assert [play(match, number).row for number in reversed(range(6))] == forward[::-1]


@pytest.mark.parametrize(("side", "other", "sign"), [("red", "blue", 1), ("blue", "red", -1)])
def test_the_veteran_does_better_than_regular_even_without_practice(side, other, sign):
    def points(level):
        players = {side: level, other: "regular"}
        return wargame_stats.balance("tutorial", 200, seed=2, jobs=1, practice=0, players=players).games["vp"]

    assert sign * (points("veteran") - points("regular")).mean() > 0.5


@pytest.mark.parametrize("seed", list(solver.VALUES["measure"])[:2])
def test_practice_brings_a_verdict_near_perfect_play(seed, tmp_path):
    run = wargame_stats.balance(solver.write(int(seed), tmp_path), 500, seed=1, jobs=1, practice=3200)
    assert run.summary["wins"]["red"]["share"] == pytest.approx(solver.VALUES["measure"][seed], abs=0.12)


def test_a_handicap_changes_how_it_plays():
    runs = [
        wargame_stats.balance("tutorial", 5, seed=1, jobs=1, practice=0, changes={"handicap": each}) for each in (0, 6)
    ]
    assert not set(runs[0].games["checksum"]) & set(runs[1].games["checksum"])
