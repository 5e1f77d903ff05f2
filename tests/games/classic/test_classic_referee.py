"""Games of random scenarios, judged by a referee that shares no code with the engine."""

import random
from pathlib import Path

import pytest

import wargame_stats
from tests.classic_referee import Illegal, judge
from tests.classic_referee.files import read, write
from tests.classic_referee.scenarios import describe
from tests.classic_referee.tampering import PLANTS
from tests.games.classic.playing import judged_game, tampered
from wargame_stats.games import load_scenario

TUTORIAL = Path(wargame_stats.__file__).parent / "games/classic/scenarios/tutorial"
SEEDS = range(100)
LEVELS = ["regular", "regular", "veteran", "random", "random", "novice", "reckless", "passive"]

HAPPENINGS = [
    *("lot", "lot-each-turn", "delay", *(f"event: {key}" for key in ("move", "attack", "shift", "drm"))),
    *("river crossing", "road through prohibited terrain", "through a full hex", "one hex", "last point spent"),
    *("stopped by a zone", "out of a zone", "through a zone", "zone to zone", "zone cost: enter", "zone cost: leave"),
    *("reinforcement", "reinforcement waits", "entry beyond its means"),
    *(f"exit per {per}" for per in ("unit", "step", "factor")),
    *("out of supply", "in supply", "attrition", "replacement", "rebuilt"),
    *(f"{what} out of supply" for what in ("move", "attack", "defense")),
    *(f"fractions: {rule}" for rule in ("keep", "up", "down")),
    *("compulsory combat", "several hexes", "attack across a river", "shift", "drm", "conversion", "headings"),
    *("situation: river", "situation: surrounded", "situation: town"),
    *(f"table: {kind}" for kind in ("ratio", "differential", "percentage", "firepower")),
    *(f"rounding: {rule}" for rule in ("defender", "attacker", "nearest", "nearest-whole")),
    *(f"edge: {rule}" for rule in ("result", "drm", "no-attack")),
    *(f"losses: {counted}" for counted in ("steps", "units", "factors", "all", "match")),
    *("state", "again", "attack in a state", "defense in a state"),
    *("attacker retreats", "defender retreats", *(f"retreat of {length}" for length in (1, 2, 3))),
    *(f"retreat into a zone: {rule}" for rule in ("cancelled", "loses-step", "free")),
    *(f"no retreat: {fate}" for fate in ("eliminated", "loses-step", "stays")),
    *("advance: optional", "advance: compulsory"),
    *(f"points: {part}" for part in ("objectives", "each_turn", "exits", "kills", "losses", "events", "handicap")),
    *(f"sudden death: {ground}" for ground in ("holds", "kills", "exits", "lead")),
    "drawn level",
]


def judged_games(description, folder, seed):
    scenario = load_scenario(folder)
    for number in range(2):
        levels = random.Random(2 * seed + number).choices(LEVELS, k=2)
        if seed == 0:
            levels[number] = "expert:25"
        yield judged_game(description, scenario, levels, seed, number)


def random_games(seed, folder):
    description = describe(seed)
    return judged_games(description, write(description, folder / str(seed)), seed)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classic")
    return [game for seed in SEEDS for game in random_games(seed, folder)]


def faults(games):
    return [f"{game.name}: {game.fault}" for game in games if game.fault]


def test_games_of_random_scenarios_are_legal(games):
    assert faults(games) == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_games_of_the_tutorial_are_legal(seed):
    assert faults(judged_games(read(TUTORIAL), TUTORIAL, seed)) == []


@pytest.mark.parametrize(("edge", "shift"), [("below", 6), ("above", -6)])
def test_a_forbidden_attack_that_is_compulsory_is_not_shifted_to_the_far_end(edge, shift, tmp_path):
    games = []
    for seed in range(1, 9):
        description = describe(seed)
        description["legend"] |= {edge: "no-attack", "shifts_leave": False}
        description["settings"]["combat"]["compulsory"] = True
        for terrain in description["settings"]["terrain"].values():
            terrain["shift"] = shift
        games += judged_games(description, write(description, tmp_path / str(seed)), seed)
    assert faults(games) == []
    assert any("edge: no-attack" in each.game.log.seen for each in games)


def test_the_games_put_each_rule_to_use(games):
    seen = {happening for each in games if each.game for happening in each.game.log.seen}
    assert [happening for happening in HAPPENINGS if happening not in seen] == []


def test_there_is_fighting_on_every_layout(games):
    grids = [each.game.board.grid for each in games if each.game and "combat" in each.game.log.seen]
    assert len({(grid.in_columns, grid.shifted, grid.column_first, grid.rows[0] == 1) for grid in grids}) == 16


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_fault_is_caught(name, games):
    with pytest.raises(Illegal) as caught:
        judge(*tampered(PLANTS[name], games))
    assert caught.value.rule == PLANTS[name].rule, caught.value


def test_the_referee_imports_nothing_of_the_engine():
    sources = list((Path(__file__).parents[2] / "classic_referee").rglob("*.py"))
    assert sources
    assert [source.name for source in sources if "wargame_stats" in source.read_text(encoding="utf-8")] == []
