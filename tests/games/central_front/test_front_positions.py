"""Small positions, worked out from the rules. The engine's functions run here as plain Python."""

import pytest

from tests.front_referee import Scenario, judge
from wargame_stats import balance
from wargame_stats.board.stacks import NOBODY
from wargame_stats.engine.position import MP, Status
from wargame_stats.games import load_scenario
from wargame_stats.games.central_front import AttackType, rules as engine
from wargame_stats.games.central_front.mechanics.combat import Result
from wargame_stats.games.central_front.rules import (
    battle,
    costs,
    forces_in_combat,
    looking,
    movement,
    party,
    phases,
    pieces,
    retreats,
    supply,
    support,
    turn,
)
from wargame_stats.games.central_front.rules.state import NATO, PACT
from wargame_stats.players.regular.stretches import adopt
from wargame_stats.players.regular.turn_plans import Habits
from wargame_stats.players.roster import get_player

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")
COLUMNS, WEST = 10, 3
MAP = """[terrain]
{rows}
[road]
{road}
[road]
0310 0209
[river]
0105/0106 0205/0106 0205/0206 0205/0306 0305/0306
[area East Germany]
0110
[area Towns]
0309
"""
"""Flat, with a road along row 2. It bridges the river between 0205 and 0206."""
SETTINGS = """format = 1
game = "central-front"
title = "Test"
turns = 4
static_units = 1
entries = { east = "east edge", west = "0201" }
supply = { pact = "east edge", nato = "0201" }
exits = [{ hexes = "0201" }]
chemicals = { pact = [3], nato = [1] }
destroyed = []
levels = [{ name = "Lost", winner = "nato" }, { name = "Won", winner = "pact", least = 5 }]
"""
COUNTERS = """name,nationality,formation,type,size,attack,defense,overrun,range,column,soft
Regiment,soviet,A,armor,regiment,11,12,both,,A1,no
Guns,soviet,A,artillery,regiment,4,7,none,5,A2,no
Sappers,soviet,8GA,engineer,battalion,0,1,none,,,no
Tanks,us,B,armor,battalion,4,6,both,,,no
Infantry,us,B,mechanized,battalion,2,6,defense,,,no
Howitzers,us,B,sp-artillery,battalion,3,3,none,5,,no
Helicopters,us,B,helicopter,battalion,3,3,none,30,,no
"""
NAMES = [line.split(",")[0] for line in COUNTERS.splitlines()[1:]]
REGIMENT, GUNS, SAPPERS, TANKS, INFANTRY, HOWITZERS, HELICOPTERS, STATIC = range(len(NAMES) + 1)


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    folder = tmp_path_factory.mktemp("front")
    rows = "\n".join(f"0{row} " + ". " * COLUMNS for row in (3, 2, 1))
    (folder / "map.txt").write_text(MAP.format(rows=rows, road=" ".join(f"02{n:02d}" for n in range(1, COLUMNS + 1))))
    (folder / "scenario.toml").write_text(SETTINGS)
    (folder / "counters.csv").write_text(COUNTERS)
    forces = [f"{name},1,{'east' if u < TANKS else 'west'},0,0" for u, name in enumerate(NAMES)]
    (folder / "forces.csv").write_text("\n".join(["unit,turn,place,within,friction", *forces]))
    loaded = load_scenario(folder)
    assert [piece.name for piece in loaded.pieces] == [*NAMES, "Static 1"]
    return loaded


@pytest.fixture
def position(scenario, monkeypatch):
    """Makes a position in the Pact's initial phase of turn 2. `worn` has the friction of units that have any."""

    def make(placed, worn=None, blown=False):
        state = engine.set_up(scenario, 1, 0)
        habits = Habits(get_player("veteran", scenario).weights, 1, scenario.turns)
        adopt(state, habits.plan(0, state.field), habits.plan(-1, state.field), 0)
        state.field.clock.turn = 0
        turn._set_up(state, state.minds[NATO])
        if blown:
            monkeypatch.setattr(phases, "_wants_to_demolish", lambda *_: True)
            monkeypatch.setattr(phases, "die", lambda *_: 1)
            phases._demolish_bridges(state, state.minds[NATO])
        state.field.clock.turn, state.game.phasing, state.game.initial = 2, PACT, True
        for u, number in placed.items():
            state.field.units[u].friction = (worn or {}).get(u, 0)
            pieces.set_down(state, u, at(number))
        pieces.mark_map(state)
        for mind in state.minds:
            looking.look_around(state, mind)
        return state

    return make


def at(number):
    return (number // 100 - 1) * COLUMNS + number % 100 - 1


def cost_to(state, u, number):
    """In operation points, or None if the hex is out of the unit's reach."""
    party.form_party(state, u)
    party.lift_party(state)
    movement._find_reach(state, costs.ALLOWANCE, False)
    reach = state.field.reach
    return reach.nodes[at(number)].spent / MP if at(number) in reach.reached[: reach.progress.reached] else None


def attack_west(state, overrun=False):
    party.form_party(state, REGIMENT)
    return forces_in_combat.draw_up(state, WEST, AttackType.PREPARED.value, overrun, False)


def move(state, monkeypatch, roll=1):
    """Gives the operation points that the regiment spends."""
    monkeypatch.setattr(movement, "die", lambda *_: roll)
    party.form_party(state, REGIMENT)
    movement.try_to_move(state, state.minds[PACT])
    return 12 - state.party.left / MP


@pytest.mark.parametrize(("flipped", "spent"), [(False, 6 + 0.5), (True, 7 + 1.5)])
def test_a_unit_exits_from_an_enemy_zone_on_a_roll_of_3(flipped, spent, position, monkeypatch):
    """6.21, 5.42, 5.12 and 20.72."""
    state = position({REGIMENT: 201, TANKS: 202}, {REGIMENT: 1})
    state.field.units[REGIMENT].flipped = flipped
    assert move(state, monkeypatch, roll=3) == spent
    assert (state.field.units[REGIMENT].status, state.game.score.sum()) == (Status.EXITED, 11 - 2)


def test_a_roll_of_4_holds_it_and_costs_a_friction_point(position, monkeypatch):
    """6.22."""
    state = position({REGIMENT: 201, TANKS: 202})
    move(state, monkeypatch, roll=4)
    party.finish_party(state)
    unit = state.field.units[REGIMENT]
    assert (unit.hex, unit.friction, state.game.score.sum()) == (at(201), 1, 0)


def test_a_unit_that_enters_a_zone_at_an_exit_stops_there(position, monkeypatch):
    """5.22."""
    state = position({REGIMENT: 203, TANKS: 101})
    move(state, monkeypatch)
    movement.try_to_move(state, state.minds[PACT])
    assert state.field.units[REGIMENT].status == Status.ON_MAP


def test_a_regiment_pays_a_whole_point_to_exit_past_a_friend_on_the_road(position, monkeypatch):
    """5.32 and 5.42."""
    state = position({REGIMENT: 201, GUNS: 201})
    assert (move(state, monkeypatch), state.field.units[REGIMENT].status) == (1, Status.EXITED)


def test_guns_that_cross_a_destroyed_bridge_are_in_supply_beyond_it(position):
    """18.14, 11.12 and 10.31."""
    assert cost_to(position({GUNS: 206}, blown=True), GUNS, 205) == 2 + 1
    state = position({GUNS: 205}, {GUNS: 3}, blown=True)
    supply.recover(state, PACT)
    assert state.field.units[GUNS].friction == 1


def test_an_unbridged_river_stops_guns_and_supply(position):
    """5.34 and 11.12. NATO holds the bridge."""
    assert cost_to(position({GUNS: 106, HELICOPTERS: 205}), GUNS, 105) is None
    state = position({GUNS: 105, HELICOPTERS: 205}, {GUNS: 3})
    supply.recover(state, PACT)
    assert state.field.units[GUNS].friction == 3


def test_an_overrun_may_cross_a_destroyed_bridge_but_no_unbridged_river(position):
    """8.7."""
    assert attack_west(position({REGIMENT: 206, TANKS: 205}, blown=True), overrun=True)
    assert not attack_west(position({REGIMENT: 106, TANKS: 105}), overrun=True)


@pytest.mark.parametrize(("blown", "hexes"), [(False, 1), (True, 0)])
def test_a_retreat_needs_an_intact_bridge(blown, hexes, position):
    """8.83. The regiment's zone closes every other hex."""
    state = position({REGIMENT: 207, TANKS: 206}, blown=blown)
    attack_west(state)
    pieces.set_down(state, SAPPERS, at(106))
    pieces.set_down(state, GUNS, at(306))
    assert retreats.find_retreat(state, state.minds[NATO], 1) == hexes


@pytest.mark.parametrize("bank", [106, 105])
def test_guns_cross_a_river_beside_an_engineer_for_one_more_point(bank, position):
    """18.2."""
    assert cost_to(position({GUNS: 106, SAPPERS: bank, HELICOPTERS: 205}), GUNS, 105) == 1 + 1


@pytest.mark.parametrize(
    ("beside", "friction", "releaser"), [(205, 3, HOWITZERS), (205, 4, NOBODY), (202, 0, NOBODY)], ids=str
)
def test_a_gun_under_attack_may_release_chemicals_if_it_fires_and_has_room(beside, friction, releaser, position):
    """10.41, 10.1 and 10.33."""
    state = position({REGIMENT: 206, HOWITZERS: 205, TANKS: beside}, {HOWITZERS: friction})
    attack_west(state)
    support.gather_offers(state, state.minds[NATO])
    assert (state.attack.releaser[NATO], state.attack.offers[NATO]) == (releaser, 0)


def test_it_gains_the_result_and_two_points(position):
    """10.15 and 10.32."""
    state = position({REGIMENT: 206, HOWITZERS: 205, TANKS: 205})
    attack_west(state)
    support.gather_offers(state, state.minds[NATO])
    state.attack.chemicals[NATO] = True
    battle._apply(state, *state.minds, Result(0, 1))
    assert state.field.units.friction[[HOWITZERS, TANKS]].tolist() == [3, 1]


@pytest.mark.parametrize(("overrun", "ground", "flying"), [(False, 1, 3 + 1), (True, 2, 2 + 1)])
def test_a_retreat_spares_a_defending_helicopter_nothing(overrun, ground, flying, position, monkeypatch):
    """10.5, 9.12 and 8.73, on a result of 0/3 from which the tanks retreat as far as they may."""
    monkeypatch.setattr(battle, "choose_retreat", lambda state, mind, result, least, most: most)
    state = position({REGIMENT: 205, TANKS: 204, HELICOPTERS: 101})
    attack_west(state, overrun)
    support.gather_offers(state, state.minds[NATO])
    state.attack.taken[NATO] = 1
    battle._apply(state, *state.minds, Result(0, 3))
    assert state.field.units.friction[[TANKS, HELICOPTERS]].tolist() == [ground, flying]


@pytest.mark.parametrize(
    ("others", "side", "offers"),
    [
        ({GUNS: 104}, PACT, 1),
        ({GUNS: 104, INFANTRY: 103}, PACT, 0),
        ({HOWITZERS: 305}, NATO, 1),
        ({HELICOPTERS: 305}, NATO, 0),
    ],
)
def test_a_gun_fires_from_the_zone_of_an_enemy_that_is_in_the_combat(others, side, offers, position):
    """10.22 and 10.53."""
    state = position({REGIMENT: 205, TANKS: 204} | others)
    attack_west(state)
    support.gather_offers(state, state.minds[side])
    assert state.attack.offers[side] == offers


@pytest.mark.parametrize(("number", "left"), [(1, 3), (2, 2)])
def test_friction_is_removed_on_every_turn_but_the_first(number, left, position):
    """4.0 A."""
    state = position({TANKS: 202}, {TANKS: 3})
    state.field.clock.turn = number
    turn._prepare(state, *state.minds)
    assert state.field.units[TANKS].friction == left


@pytest.mark.parametrize(("friction", "hexes"), [(3, 2), (4, 0)])
def test_a_gun_leaves_a_static_unit_behind_only_if_it_would_survive(friction, hexes, position, monkeypatch):
    """8.82. Of a result of 3 it must take 1, and it gains 1 more for firing."""
    monkeypatch.setattr(battle, "choose_retreat", lambda state, mind, result, least, most: most)
    state = position({REGIMENT: 205, HOWITZERS: 204, STATIC: 204}, {HOWITZERS: friction})
    attack_west(state)
    assert battle._choose_retreat(state, state.minds[NATO], 3) == hexes


@pytest.mark.parametrize(("gun", "defense"), [(HOWITZERS, 2), (GUNS, 1)])
def test_a_lone_gun_defends_with_2_only_if_it_is_self_propelled(gun, defense, position):
    """10.13. Neither is a soft target."""
    assert forces_in_combat._defense(position({gun: 204}), at(204), False) == defense


def test_the_referee_agrees_in_whole_games_on_so_crowded_a_map(scenario):
    run = balance(scenario.folder, 60, seed=1, jobs=1, players=dict.fromkeys(scenario.sides, "random"))
    rules, seen = Scenario(scenario.folder), set()
    for number, outcome in enumerate(run.games.to_dict("records")):
        seen |= set(judge(rules, run.events(number).to_dict("records"), outcome).log.seen)
    assert "chemicals from the attacked hex" in seen
