"""What the reconstructions assume is marked so, and is varied."""

import pytest

from tests.edits import edit
from tests.front_referee import Scenario, judge
from wargame_stats import InputError, balance, new_scenario
from wargame_stats.api.sensitivity import factors_and_games
from wargame_stats.games import load_scenario

FRONT = ["rhein-main-raid", "battle-for-fulda", "fifth-corps"]


def ends(name, factor):
    """The changes that put one factor of `sensitivity` at its lowest, and at its highest."""
    values = factors_and_games(name, None, {}, None)[0][factor]
    return [{value.key: value.span.values[end] for value in values} for end in (0, -1)]


def entry_columns(scenario):
    return {scenario.map.grid.number(here)[2:] for piece in scenario.pieces if not piece.side for here in piece.hexes}


@pytest.mark.parametrize("name", FRONT)
def test_the_east_edge_is_assumed_and_the_pact_enters_wherever_it_lies(name):
    """20.3 puts 2348 on it, and the map has 51 columns."""
    assert "the east edge" in load_scenario(name).assumed
    assert [entry_columns(load_scenario(name, end)) for end in ends(name, "last_column")] == [{"48"}, {"51"}]


@pytest.mark.parametrize("column", [48, 49, 50])
def test_games_are_legal_with_a_nearer_east_edge(column, tmp_path):
    new_scenario(tmp_path / "near", "battle-for-fulda")
    edit(tmp_path / "near" / "scenario.toml", "value = 51", f"value = {column}")
    run = balance(tmp_path / "near", 1, seed=1, jobs=1)
    game = judge(Scenario(tmp_path / "near"), run.events(0).to_dict("records"), run.games.to_dict("records")[0])
    assert not [unit for unit in game.units.values() if unit.state == "due" and not unit.airborne]


@pytest.mark.parametrize("column", [25, 52])
def test_an_east_edge_outside_the_map_in_play_is_refused(column):
    with pytest.raises(InputError, match=f"last_column: is {column}. Give a column from 26 to 51"):
        load_scenario("battle-for-fulda", {"last_column": column})


def test_the_ranges_of_the_guns_are_varied():
    low, high = ends("battle-for-fulda", "units.soviet,rocket,battalion.range")
    assert (set(low.values()), set(high.values())) == ({4}, {6})


def test_the_number_of_hamburgs_heliborne_units_is_varied(hamburg):
    def flying(scenario):
        return len({piece.name for piece in scenario.pieces if piece.kind == "heliborne"})

    low, high = (load_scenario("hamburg", end) for end in ends("hamburg", "units.heliborne.count"))
    assert (flying(low), flying(hamburg), flying(high)) == (1, 5, 8)
    assert len(high.pieces) - len(low.pieces) == 7


def test_a_count_cannot_pass_the_limit_of_units():
    with pytest.raises(InputError, match="count passes the limit"):
        load_scenario("hamburg", {"units.all.count": 99})


@pytest.mark.parametrize(
    ("change", "message"),
    [({"entries.east": "3951"}, "entries.east: lacks two road hexes"), ({"north_of_row": 38}, "north_of_row: beyond")],
)
def test_an_edge_at_which_no_division_could_enter_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        balance("battle-for-fulda", 1, changes=change)
