"""The games of practice that `regular` opens, and the scenarios that have them."""

import pytest

from wargame_stats.games import get_game, load_scenario
from wargame_stats.players.evaluator import General, general
from wargame_stats.players.learning.openings import opened
from wargame_stats.players.learning.practice import FURTHER_METHOD, practise
from wargame_stats.players.veteran import USUAL, Seat
from wargame_stats.runs.practice import Practice

ENGINE = get_game("classic").engine


def test_an_opening_lasts_up_to_a_third_of_the_turns():
    seat = Seat(ENGINE, load_scenario("horse-and-musket", ["turns=9"]), general(General.FURTHER), USUAL)
    clocks = [opened(seat, 1, number).field.clock for number in range(20)]
    assert {int(clock["turn"]) for clock in clocks} - {0} == {1, 2, 3}
    assert not any(clock["over"] for clock in clocks)


def test_practice_with_openings_is_repeatable_and_differs_from_that_without():
    def learned(*method):
        return practise(ENGINE, load_scenario("modern-campaign"), general(General.FURTHER), 1, range(4), 8, *method)

    assert learned() == learned() != learned(FURTHER_METHOD._replace(openings=0))


@pytest.mark.parametrize(
    ("name", "turns", "games"),
    [("tutorial", 8, 2800), ("horse-and-musket", 40, 12_000), ("horse-and-musket", 41, 2800)],
)
def test_the_default_practice(name, turns, games):
    """The second has 20 units."""
    assert Practice().games_for(load_scenario(name, [f"turns={turns}"])) == games
