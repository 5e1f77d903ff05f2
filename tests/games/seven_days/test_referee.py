"""Whole games, judged by a referee that shares no code with the engine."""

import shutil
from collections import Counter, namedtuple
from pathlib import Path

import pytest

import wargame_stats
from tests.referee import Illegal, judge, read_scenario
from tests.referee.tampering import PLANTS, Site
from wargame_stats.games import load_scenario
from wargame_stats.players.roster import get_player
from wargame_stats.runs.events import event_table
from wargame_stats.runs.loop import Match, play

HAMBURG = Path(wargame_stats.__file__).parent / "games/seven_days/scenarios/hamburg"

# Games by the Pact's player and NATO's.
GAMES = {("veteran", "veteran"): 26, ("veteran", "random"): 8, ("random", "veteran"): 8, ("random", "random"): 8}
GAMES |= {("novice", "reckless"): 2, ("reckless", "passive"): 2, ("passive", "novice"): 2, ("expert:16",) * 2: 2}
EDITED_GAMES = {("veteran", "veteran"): 2, ("veteran", "random"): 4, ("random", "veteran"): 2, ("random", "random"): 4}

# The recon units are there to make slips from zone to zone common.
ADDED_UNITS = [
    *(f"{n}H/6PG,west-german,6PG,heliborne,2,,0,,,,3138,,assumed" for n in range(3)),
    *(f"{n}M/3P,west-german,3P,mountain,2,,0,,,,1829,,assumed" for n in range(2)),
    *(f"{n}C/3P,west-german,3P,recon,4,,0,,,,2337,,assumed" for n in range(9)),
]

HAPPENINGS = [
    *("move, then fight", "fight, then move", "EW tie", "air disrupted", "guns lost", "home guard", "drop"),
    *("column", "jammed move", "night disengagement", "recon disengagement", "recon slip", "heliborne loss"),
    *("border crossing", "river crossing", "step under air", "step among refugees"),
    *("normal exit", "column exit", "heliborne exit"),
    *("AL", "ENG", "DR", "EX", "DL", "DE", "automatic result", "DR in a city", "retreat", "retreat into a zone"),
    *("pact advance", "nato advance", "momentum attack", "probe", "momentum probe", "attack after a probe"),
    *("attack across a river", "artillery", "helicopter", "city barrage"),
    *(f"modifier: {name}" for name in ("terrain", "several hexes", "armor", "night", "refugees", "own air")),
    *(f"modifier: {name}" for name in ("enemy air", "jammed attackers", "jammed defenders")),
]
EDITED_HAPPENINGS = ["resupply", "helicopter lost", "mountain step"]

Judged = namedtuple("Judged", "name scenario table outcome seen fault")


def judged_games(folder, pairings):
    scenario, own_reading = load_scenario(folder), read_scenario(folder)
    for seed, (levels, count) in enumerate(pairings.items()):
        match = Match(scenario, tuple(get_player(level, scenario) for level in levels), seed=seed)
        for number in range(count):
            table, outcome = event_table(match, number), play(match, number).row
            try:
                seen, fault = judge(own_reading, table.to_dict("records"), outcome).log.seen, None
            except Illegal as illegal:
                seen, fault = {}, str(illegal)
            yield Judged(f"{' v '.join(levels)}, seed {seed}, game {number}", own_reading, table, outcome, seen, fault)


@pytest.fixture(scope="module")
def games():
    return list(judged_games(HAMBURG, GAMES))


@pytest.fixture(scope="module")
def edited_games(tmp_path_factory):
    """With both optional rules, and with kinds of unit that the scenario lacks."""
    folder = shutil.copytree(HAMBURG, tmp_path_factory.mktemp("referee") / "edited")
    settings, units = folder / "scenario.toml", folder / "units.csv"
    text = settings.read_text(encoding="utf-8")
    for option in ("helicopter_attrition", "resupply"):
        text = text.replace(f"{option} = false", f"{option} = true")
    settings.write_text(text, encoding="utf-8")
    units.write_text("\n".join([*units.read_text(encoding="utf-8").splitlines(), *ADDED_UNITS, ""]), encoding="utf-8")
    return list(judged_games(folder, EDITED_GAMES))


def faults(games):
    return [f"{game.name}: {game.fault}" for game in games if game.fault]


def missing(happenings, games):
    seen = Counter(happening for game in games for happening in game.seen)
    return [happening for happening in happenings if not seen[happening]]


def test_games_are_legal(games):
    assert faults(games) == []


def test_games_with_optional_rules_and_added_units_are_legal(edited_games):
    assert faults(edited_games) == []


def test_the_games_put_the_rarer_rules_to_use(games, edited_games):
    assert missing(HAPPENINGS, games + edited_games) == []
    assert missing(EDITED_HAPPENINGS, edited_games) == []
    assert {game.outcome["order"] for game in games} == set(games[0].scenario.orders)


def site_indexes(plant, game):
    if plant.happening:
        return game.seen.get(plant.happening, [])
    return game.table.index[(game.table[list(plant.fields)] == list(plant.fields.values())).all(axis=1)]


def tampered(plant, games):
    """The first site that suits the plant, with its fault planted."""
    for game in games:
        indexes = site_indexes(plant, game)
        if game.fault or not len(indexes):
            continue
        events, outcome = game.table.to_dict("records"), dict(game.outcome)
        for index in indexes:
            if plant.edit(site := Site(game.scenario, events, outcome, index)):
                return site
    pytest.fail("no game has a site for this plant")


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_fault_is_caught(name, games, edited_games):
    site = tampered(PLANTS[name], edited_games + games)
    with pytest.raises(Illegal) as caught:
        judge(site.scenario, site.events, site.outcome)
    assert caught.value.rule == PLANTS[name].rule, caught.value


def test_the_referee_imports_nothing_of_the_engine():
    sources = (Path(__file__).parents[2] / "referee").glob("*.py")
    assert [source.name for source in sources if "wargame_stats" in source.read_text(encoding="utf-8")] == []
