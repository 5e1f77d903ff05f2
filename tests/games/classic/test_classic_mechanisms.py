"""The veteran takes up each mechanism, with no tactics written for it."""

import pytest

import wargame_stats
from tests.games.classic.puzzles import PUZZLES, write

GAMES = 8
PRACTICE = {}
"""The games that it needs, where the general evaluator is not enough."""


def red_share(folder, practice=0):
    return wargame_stats.balance(folder, GAMES, seed=1, jobs=1, practice=practice).summary["wins"]["red"]["share"]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_veteran_wins_by_a_mechanism(name, tmp_path):
    assert red_share(write(PUZZLES[name], tmp_path, True), PRACTICE.get(name, 0)) >= PUZZLES[name].share


def can_red_win(game):
    """By every line of play. The dice of one seed stand for all, since they decide nothing."""
    if game.over:
        return game.winner == "red"

    def after(option):
        other = game.copy()
        other.play(option)
        return can_red_win(other)

    return (any if game.side == "red" else all)(map(after, game.options))


@pytest.mark.parametrize("name", PUZZLES)
def test_no_play_wins_without_it(name, tmp_path):
    assert not can_red_win(wargame_stats.start(write(PUZZLES[name], tmp_path, False), seed=1))
