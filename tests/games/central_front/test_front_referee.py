"""Whole games of Fifth Corps, judged by a referee that shares no code with the engine."""

from collections import namedtuple
from itertools import zip_longest
from pathlib import Path

import pytest

import wargame_stats
from tests.edits import edit
from tests.front_referee import Illegal, Scenario, judge
from tests.front_referee.tampering import PLANTS, Plant, planted, site, then

SCENARIOS = Path(wargame_stats.__file__).parent / "games/central_front/scenarios"
NAMES = ["rhein-main-raid", "battle-for-fulda", "fifth-corps"]

# Games of each scenario, by the Pact's player and NATO's.
GAMES = {("veteran", "veteran"): 32, ("veteran", "random"): 6, ("random", "veteran"): 6, ("random", "random"): 6}
GAMES |= {("novice", "reckless"): 1, ("reckless", "passive"): 1, ("passive", "novice"): 1, ("expert:20",) * 2: 1}
# NATO seldom gets to advance after combat. It does in one of these.
MORE_GAMES = {"fifth-corps": {("reckless", "random"): 12}}

HAPPENINGS = [
    *("static revealed", "averaging", "out of supply", "nuclear attack", "airdrop", "exit"),
    *("river crossed", "blown bridge crossed", "zone left", "held in a zone"),
    *("direct fire", "indirect fire", "helicopter", "air", "chemicals", "smoke", "electronic warfare"),
    *("overrun", "failed overrun", "retreat", "pact advance", "nato advance"),
    # A log cannot show a legal choice that is never offered, so these must be seen to be taken.
    *("exit from a zone", "guns cross beside an engineer", "fire from a zone"),
    *("overrun at a blown bridge", "helicopter over a retreat", "supply over a blown bridge"),
    *(f"shift: {name}" for name in ("town", "river", "surrounded", "several hexes", "fog or smoke", "surprise")),
    *(f"shift: {name}" for name in ("attacker's chemicals", "defender's chemicals", "unready")),
]

Judged = namedtuple("Judged", "name scenario table outcome seen fault")


def records(table):
    columns = {name: table[name].tolist() for name in table}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def judged_games(name):
    scenario = Scenario(SCENARIOS / name)
    for seed, ((pact, nato), count) in [*enumerate(GAMES.items(), 1), *enumerate(MORE_GAMES.get(name, {}).items(), 1)]:
        players = {"pact": pact, "nato": nato}
        run = wargame_stats.balance(name, count, seed=seed, jobs=1, players=players, progress=False)
        for number, outcome in enumerate(run.games.to_dict("records")):
            table = run.events(number)
            try:
                seen, fault = set(judge(scenario, records(table), outcome).log.seen), None
            except Illegal as illegal:
                seen, fault = set(), str(illegal)
            yield Judged(f"{name}, {pact} v {nato}, seed {seed}, game {number}", scenario, table, outcome, seen, fault)


@pytest.fixture(scope="module")
def games():
    return {name: list(judged_games(name)) for name in NAMES}


@pytest.fixture(scope="module")
def legal_games(games):
    """The scenarios take turns, so that a plant soon finds the one it needs."""
    return [game for group in zip_longest(*games.values()) for game in group if game and not game.fault]


@pytest.mark.parametrize("name", NAMES)
def test_games_are_legal(name, games):
    assert [f"{game.name}: {game.fault}" for game in games[name] if game.fault] == []


def test_the_games_put_the_rarer_rules_to_use(legal_games):
    assert [happening for happening in HAPPENINGS if not any(happening in game.seen for game in legal_games)] == []


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_fault_is_caught(name, legal_games):
    for game in legal_games:
        if events := planted(PLANTS[name], records(game.table)):
            with pytest.raises(Illegal) as caught:
                judge(game.scenario, events, game.outcome)
            assert caught.value.rule == PLANTS[name].rule, caught.value
            return
    pytest.fail("no game has a site for this plant")


@pytest.mark.parametrize(
    ("happening", "rule", "slip"), [("helicopter over a retreat", "8.5", -1), ("supply over a blown bridge", "9.2", 1)]
)
def test_a_wrong_level_of_friction_is_caught_in_the_rarer_cases(happening, rule, slip, legal_games):
    """A helicopter that the retreat of others has spared; a unit that a blown bridge has cut off."""
    for game in (game for game in legal_games if happening in game.seen):
        events = records(game.table)
        start, name = judge(game.scenario, events, game.outcome).concerned[happening]
        event = next(each for each in events[start:] if each["unit"] == name and each["kind"] in ("wear", "eliminated"))
        event |= {"kind": "wear", "amount": (event["amount"] if event["kind"] == "wear" else 6) + slip}
        with pytest.raises(Illegal) as caught:
            judge(game.scenario, events, game.outcome)
        assert caught.value.rule == rule
        return
    pytest.fail("no game has such a case")


def test_friction_that_is_removed_on_the_first_turn_is_caught(tmp_path):
    wargame_stats.new_scenario(tmp_path / "worn", "battle-for-fulda")
    edit(tmp_path / "worn" / "forces.csv", "54/2J,0,3340,5,0", "54/2J,0,3340,5,3")
    run = wargame_stats.balance(tmp_path / "worn", 1, seed=1, jobs=1)
    scenario, events, outcome = Scenario(tmp_path / "worn"), records(run.events(0)), records(run.games)[0]
    judge(scenario, events, outcome)
    recovery = Plant("4.0", site("phase", turn=1), then(kind="wear", unit="54/2J", amount=2))
    with pytest.raises(Illegal, match=r"4\.0: 54/2J should be at level 3, not 2"):
        judge(scenario, planted(recovery, events), outcome)


@pytest.mark.parametrize(
    ("field", "value", "rule"),
    [("vp", 999, "victory points"), ("level", "Draw", "victory level"), ("winner", "none", "victory level")],
)
def test_a_false_outcome_is_caught(field, value, rule, legal_games):
    game = legal_games[0]
    with pytest.raises(Illegal) as caught:
        judge(game.scenario, records(game.table), game.outcome | {field: value})
    assert caught.value.rule == rule


def test_the_referee_imports_nothing_of_the_engine():
    sources = list((Path(__file__).parents[2] / "front_referee").glob("*.py"))
    assert sources
    assert [source.name for source in sources if "wargame_stats" in source.read_text(encoding="utf-8")] == []
