import pytest

from wargame_stats.games import load_scenario
from wargame_stats.players.regular.variations import Player
from wargame_stats.players.roster import get_player
from wargame_stats.players.stored import weights_of
from wargame_stats.runs.blunders import _has_hole, count_blunders
from wargame_stats.runs.events import event_table
from wargame_stats.runs.loop import Match, turns


def counted(name, pact, nato, games=3):
    scenario = load_scenario(name)
    players = [
        get_player(each, scenario)
        if isinstance(each, str)
        else Player("planted", {key: posture | each for key, posture in weights_of(scenario).items()})
        for each in (pact, nato)
    ]
    match = Match(scenario, tuple(players), 1)
    each = [count_blunders(match, number) for number in range(games)]
    return match, [{key: sum(game[side][key] for game in each) for key in each[0][side]} for side in range(2)]


@pytest.mark.parametrize(("name", "bad"), [("hamburg", "AE|AL"), ("battle-for-fulda", "[12]/0")])
def test_attacks_are_counted_as_the_log_has_them(name, bad):
    match, (pact, _) = counted(name, "random", "veteran", 1)
    results = event_table(match, 0).query("kind == 'combat' and side == 'pact'")["what"]
    assert (pact["attacks"], pact["costly_attacks"]) == (len(results), results.str.fullmatch(bad).sum())
    assert pact["attacks"]


@pytest.mark.parametrize(
    ("side", "fault", "blunder"),
    [
        (1, {"disorder": 1.0}, "idle"),
        (0, {"support_price": 0.5}, "unused_support"),
    ],
)
def test_a_planted_fault_raises_its_count(side, fault, blunder):
    sound = counted("hamburg", "veteran", "veteran")[1][side]
    faulty = counted("hamburg", *[("veteran", fault), (fault, "veteran")][1 - side])[1][side]
    assert faulty[blunder] > sound[blunder]


def test_a_line_has_a_hole_until_its_zones_cross_the_map():
    match, _ = counted("hamburg", "veteran", "veteran", 1)
    field = next(state.field for state, _ in turns(match, 0) if state.field.clock["turn"] == 1)
    stacks, line = field.stacks, field.ground["axial"] + field.ground["row"] // 2
    stacks["zones"], stacks["side"], stacks["first"] = 0, -1, -1
    land = field.ground["areas"] != 0
    stacks["side"][land & (line == line.max() - 2)] = 0
    goal = land & (line == line.min() + 2)
    assert _has_hole(field, 1, goal)
    stacks["zones"][abs(line - (line.min() + line.max()) // 2) <= 1, 1] = 1
    assert not _has_hole(field, 1, goal)
