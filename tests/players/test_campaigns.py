"""What the players need for long campaigns: a road's bonus, places to stand in, ports, and the urge to march."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import wargame_stats
from tests.games.classic.makers import REGULARS
from tests.games.classic.puzzles import Puzzle, strip, write
from tests.players.test_search import ENGINE, halves
from wargame_stats.games import load_scenario
from wargame_stats.jit.rules import one_record
from wargame_stats.players.evaluator import General, general
from wargame_stats.players.learning.lessons import new_lessons, note_result
from wargame_stats.players.search.horizon import DISCOUNT
from wargame_stats.players.search.model import SCENE
from wargame_stats.players.search.searcher import NOTES
from wargame_stats.players.veteran import USUAL, Seat, searcher_of

ROAD = strip(14) + "[road]\n" + " ".join(f"{column:02}01" for column in range(3, 13))


@pytest.mark.parametrize(
    ("name", "turns", "which"),
    [
        ("tutorial", 30, General.PLAIN),
        ("modern-campaign", 16, General.FURTHER),
        ("modern-campaign", 17, General.CAMPAIGN),
    ],
)
def test_which_general_evaluator_serves(name, turns, which):
    assert General.of(load_scenario(name, [f"turns={turns}"])) == which


def test_a_verdict_on_a_campaign_says_how_it_was_played():
    run = wargame_stats.balance("horse-and-musket", 1, seed=1, jobs=1, changes=["turns=17"])
    assert "only some turns ahead" in run.summary["verdict"]["sentence"]


def test_far_from_the_end_a_position_is_taught_its_later_gains_discounted():
    """With a trace of 1 and no luck, each target is its margin and a share of the next one's lead over that."""
    lessons = new_lessons(60)._replace(head=SimpleNamespace(count=3, game_began=0, trace=1.0))
    scene, notes = one_record(SCENE), one_record(NOTES)
    kept = lessons.lessons[:3]
    kept[...] = np.zeros(3, kept.dtype)
    kept["is_far"], kept["sign"], kept["margin"] = True, (1, 1, -1), (0.0, 0.1, -0.2)
    scene["side"], scene["outlook"], scene["is_far"] = 1, -0.6, True
    note_result(lessons, scene, notes)
    assert kept["outlook"] == pytest.approx([0.1 + DISCOUNT * 0.5, 0.1 + DISCOUNT * 0.5, -0.6])


def test_the_general_evaluators_differ():
    assert len({general(which) for which in General}) == len(General)


@pytest.mark.parametrize(("red", "westmost"), [(1, 7), (8, 9), (10, 11)])
def test_it_foresees_a_ride_along_a_road(red, westmost, tmp_path):
    """Blue has three points and four free steps, and is two hexes from the road. A zone stops it."""
    units = f"Wall,red,1,9,0,{red:02}01\nRider,blue,1,1,3,1401"
    scenario = load_scenario(write(Puzzle(ROAD, units, "[road]\nbonus = 4", "0101", turns=2), tmp_path, True))
    _, _, model = next(halves(scenario))
    cells = np.unpackbits(model.reach[1].view(np.uint8), bitorder="little")[model.facts.cell_of]
    assert [scenario.map.grid.number(here) for here in np.flatnonzero(cells)] == [
        f"{c:02}01" for c in range(westmost, 15)
    ]


@pytest.mark.parametrize(("hexes", "objectives", "areas"), [("0301 0901", 2, 0), ("0301..3001", 0, 1)])
def test_a_few_hexes_to_stand_in_are_objectives_and_many_are_an_area(hexes, objectives, areas, tmp_path):
    rules = f'[tallies]\nposts = {{ count = "on-map", units = "red", per = "hex", hexes = "{hexes}" }}'
    puzzle = Puzzle(strip(32), "Foot,red,1,1,1,0101\nWall,blue,0,3,0,3201", rules, red="objectives = { posts = 1 }")
    facts = searcher_of(ENGINE, load_scenario(write(puzzle, tmp_path, True))).model.facts
    assert (len(facts.goals), len(facts.areas)) == (objectives, areas)


@pytest.mark.parametrize(("urge", "end"), [(100, "1401"), (-100, "0601")])
def test_an_urge_marches_a_side_on_what_it_lacks(urge, end, tmp_path):
    units, rules = "Foot,red,1,1,4,1001\nWall,blue,0,3,0,3201", '[effects.rain]\nturns = "9"\nshift = -1'
    scenario = load_scenario(write(Puzzle(strip(32), units, rules, "3201", turns=20), tmp_path, True))
    board, seat = (
        ENGINE.set_up(scenario, 1, 0),
        Seat(ENGINE, scenario, general(General.FURTHER), USUAL._replace(tries=9)),
    )
    replace(seat, urges=(urge, 0)).decide(board, 3, 1, False)
    assert scenario.map.grid.number(board.field.units[0].hex) == end


@pytest.mark.parametrize("needed", [0, 1])
def test_an_urge_marches_a_side_off_only_once_an_ending_is_half_met(needed, tmp_path):
    """The exit is three quarters of a move away, and to leave counts as one more."""
    rules = '[tallies]\naway = { count = "exited", units = "red" }\nfallen = { count = "lost", units = "blue" }\n'
    rules += f'[[victory]]\nname = "It"\nwinner = "red"\nwhen = "away >= 2 and fallen >= {needed}"'
    units = "Foot,red,1,1,4,0401\nPost,red,1,1,0,0501\nWall,blue,0,3,0,0901"
    puzzle = Puzzle(strip(9), units, rules, turns=4, red='exit = { hexes = "0101", points = 0 }')
    scenario = load_scenario(write(puzzle, tmp_path, True))
    board, seat = ENGINE.set_up(scenario, 1, 0), Seat(ENGINE, scenario, general(General.FURTHER), USUAL, urges=(1, 0))
    seat.decide(board, 3, 0, False)
    searcher = seat.search(board, 1, 1, True, [1, 2])
    marches = searcher.ends["march"][: searcher.notes["ends"]]
    assert marches.max() == (0 if needed else 3 / 4 + 1)


def test_regular_keeps_its_port_open_with_its_weaker_unit(tmp_path):
    units = "Guard,red,5,5,3,0301\nLevy,red,1,1,3,0201\nLate,red,5,5,3,0101,turn=3\nWall,blue,0,3,0,1401"
    puzzle = Puzzle(
        strip(14), units, "stacking = 2\n[arrivals]\ngarrison = true", "1401", 3, red='ports = "0101"\nhome = "0101"'
    )
    events = wargame_stats.balance(write(puzzle, tmp_path, True), 1, seed=1, players=REGULARS).events(0)
    steps = events.query("kind == 'step'").groupby("unit")["hex"].agg(list)
    assert steps["Levy"] == ["0101"] and steps["Late"][0] == "0101" and "0101" not in steps["Guard"]
