"""Small positions, worked out from the rules. The engine's functions run here as plain Python."""

import numpy as np
import pytest

from wargame_stats.engine.log import Event, drain
from wargame_stats.games import load_scenario
from wargame_stats.games.seven_days import Nationality, Side, rules as engine
from wargame_stats.games.seven_days.rules import arrivals, battle, fight, pieces, reach, support, turn
from wargame_stats.games.seven_days.rules.state import Advance, Move
from wargame_stats.players.regular.stretches import adopt
from wargame_stats.players.regular.turn_plans import Habits
from wargame_stats.players.roster import get_player

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")
SETTINGS = """format = 1
game = "seven-days"
title = "Test"
turns = 12
set_up_range = 1
entries = { east = "2230..2630" }
[orders]
pincer = { exit = "2201..2601", needed = 1, checked = "every-turn" }
town = { hold = "Town", needed = 1, checked = "last-turn" }
"""
RED, RED_2, RED_3, BLUE, RECON, FLYER = range(6)
UNITS = """name,nationality,formation,type,strength,turn,place
Red,soviet,A,armor,10,1,east
Red 2,soviet,A,mechanized,9,1,east
Red 3,soviet,B,mechanized,9,1,east
Blue,us,C,mechanized,4,0,2424
Recon,us,C,recon,3,9,east
Flyer,soviet,D,heliborne,2,1,east
"""


@pytest.fixture
def position(tmp_path):
    """Makes a position on a clear map of rows 22 to 26, with an autobahn along row 26."""

    def make(placed, turn_number=2, layers="", markers="", level="veteran"):
        rows = "\n".join(f"{row} " + ". " * 30 for row in range(22, 27))
        road = " ".join(f"26{column:02d}" for column in range(1, 31))
        areas = "[area East Germany]\n2230..2630\n[area Town]\n2205"
        (tmp_path / "map.txt").write_text(f"[terrain]\n{rows}\n[autobahn]\n{road}\n{areas}\n{layers}")
        (tmp_path / "scenario.toml").write_text(SETTINGS)
        (tmp_path / "units.csv").write_text(UNITS)
        (tmp_path / "support.csv").write_text("nationality,kind,markers,turn\n" + markers)
        scenario = load_scenario(tmp_path)
        state = engine.set_up(scenario, 1, 0)
        habits = Habits(get_player(level, scenario).weights, 1, scenario.turns)
        adopt(state, habits.plan(0, state.field), habits.plan(-1, state.field), 0)
        state.field.clock.turn = turn_number
        for u, number in placed.items():
            pieces.set_down(state, u, at(number))
        return state

    return make


def at(number):
    return (number // 100 - 22) * 30 + number % 100 - 1


def costs(state, u, move=Move.NORMAL):
    """The movement points that a unit would spend on each hex in its reach."""
    unit = state.field.units[u]
    origin = unit.hex
    if reach.is_pinned(state, unit):
        return {}
    pieces.pick_up(state.field, u)
    state.game.mobility = -1
    reach.lay_out(state, unit.side, unit.mobility)
    reach.find_reach(state, unit, origin, reach.mover_for(state, unit, move, 0), 0)
    pieces.set_down(state, u, origin)
    reached = state.field.reach.reached[: state.field.reach.progress.reached]
    return {(h // 30 + 22) * 100 + h % 30 + 1: state.field.reach.nodes[h].spent / 2 for h in reached.tolist()}


def test_set_up_within_one_hex_of_2424(position):
    """The example of 2.2.1."""
    state = position({}, turn_number=0, level="random")
    arrivals.deploy(state, state.minds[Side.NATO])
    offered = state.field.reach.reached[: state.field.reach.progress.reached]
    assert set(offered) == {at(number) for number in (2424, 2423, 2425, 2324, 2325, 2524, 2525)}


def test_a_column_on_the_autobahn_goes_24_hexes(position):
    """The note to 10.9."""
    assert min(number for number in costs(position({RED: 2628}), RED, Move.COLUMN) if number > 2600) == 2604


def test_a_unit_reaches_every_hex_within_six(position):
    found = costs(position({RED: 2215}), RED)
    assert [number for number in sorted(found) if number < 2300] == list(range(2209, 2222))


def test_river_crossings(position):
    river = "[river]\n2415/2414 2415/2315 2415/2316 2415/2416 2415/2515 2415/2516"
    assert costs(position({RED: 2415}, layers=river), RED)[2414] == 3
    assert costs(position({BLUE: 2415}, layers=river), BLUE)[2414] == 2


def test_zones_by_day_and_night(position):
    assert costs(position({RED: 2415, BLUE: 2414}), RED) == {}
    by_night = costs(position({RED: 2415, BLUE: 2414}, turn_number=3), RED)
    assert (by_night[2416], by_night[2315]) == (2, 4)
    state = position({RED: 2414, RECON: 2415})
    state.field.units[RECON].allowance = 6  # three points: too few to go round
    by_recon = costs(state, RECON)
    assert (by_recon[2416], by_recon[2315]) == (2, 3)


def test_a_split_stack_keeps_its_ew_marker(position):
    """The example of 6.2."""
    state = position({RED: 2215, RED_2: 2215})
    pieces.jam(state.field, at(2215), 1)
    pieces.set_down(state, RED, at(2213))
    assert state.field.units["jammed"][[RED, RED_2]].tolist() == [1, 1]
    assert max(costs(state, RED).values()) == 3


def test_one_jammed_stack_hinders_the_whole_attack(position):
    """The example of 6.4, and the note to 11.7."""
    state = position({RED: 2415, RED_2: 2415, RED_3: 2413, BLUE: 2414}, layers="[river]\n2414/2415")
    pieces.jam(state.field, at(2415), 2)
    state.field.force[:3] = RED, RED_2, RED_3
    situation = fight.situation_of(state, Side.PACT, at(2414), 3)
    assert (situation.defending_ew, situation.hexes, situation.armor) == (2, 2, 2)
    assert fight.attacking_force(state.field, Side.PACT, at(2414), 3)[0] == 5 + 5 + 9


def test_attrition_reaches_markers_yet_to_arrive(position):
    """The first example of 4.7."""
    state = position({}, markers="us,artillery,1,4\nus,artillery,3,3\nus,artillery,2,0")
    state.game.piles[Nationality.US] = 12
    support.wear_artillery(state)
    assert state.support["lost"].tolist() == [False, True, False, False, True, True]


def test_a_marker_of_turn_2_comes_with_its_owners_turn(position):
    """The example of 12.1.1."""
    state = position({}, markers="us,artillery,1,2")
    assert not support.is_on_hand(state, state.support[0])
    state.game.phasing = Side.NATO
    assert support.is_on_hand(state, state.support[0])


@pytest.mark.parametrize(("enemy", "probes"), [(2414, 1), (2413, 0)])
def test_a_probe_needs_an_adjacent_enemy(position, enemy, probes):
    """The example of 11.12. With the enemy two hexes off, there is an empty hex in its zone but no probe."""
    state = position({RED: 2415, BLUE: enemy})
    mind = state.minds[Side.PACT]
    mind.outlook["way"] = 10 * (np.arange(150) == at(2415))
    state.field.force[0] = RED
    assert battle.probe(state, mind, 1, Advance.PROBE) == probes
    assert (drain(state.log)["kind"] == Event.ADVANCE).sum() == probes


@pytest.mark.parametrize(("order", "over"), [(0, True), (1, False)])
def test_exits_count_only_under_the_pincer_order(position, order, over):
    """The example of 12.6.2."""
    state = position({})
    state.game.order, state.field.goals[0].count = order, 5
    turn.judge(state)
    assert state.field.clock.over == over


def test_an_illegal_proposal_is_an_error(position):
    state = position({RED: 2415, BLUE: 2410})
    with pytest.raises(AssertionError, match="may not stand"):
        pieces.set_down(state, RED_3, at(2415))
    state.field.force[0] = RED
    with pytest.raises(AssertionError, match="not adjacent"):
        fight.fight(state, *state.minds, at(2410), 1, False, 1)
