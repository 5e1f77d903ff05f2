"""What the players take a scenario's tallies to be worth."""

import pytest

from tests.games.classic.makers import written
from tests.games.classic.slips import FILES, SETTINGS
from wargame_stats.games import load_scenario
from wargame_stats.games.classic.advice.aims import aims_of


def worth_of_reds_army(folder, winner, when):
    """To Red."""
    more = '[tallies.army]\ncount = "on-map"\nunits = "red"\n'
    more += f'[[victory]]\nname = "It"\nwinner = "{winner}"\nwhen = "{when}"'
    start = load_scenario(written(folder, FILES | {"scenario.toml": SETTINGS + more})).start
    return aims_of(start.rules, start.field.ground, start.field.units, 8).of_tallies[-1, 0]


@pytest.mark.parametrize(
    ("winner", "when"),
    [
        *(("blue", when) for when in ("army == 0", "0 == army", "army < 1", "army <= 0")),
        *(("red", when) for when in ("army == 3", "3 == army", "army >= 3", "2 < army")),
    ],
)
def test_a_side_wants_its_own_army_however_the_test_is_written(winner, when, tmp_path):
    assert worth_of_reds_army(tmp_path, winner, when) > 0
