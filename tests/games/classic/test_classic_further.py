"""Random scenarios that combine the further mechanisms, judged by the referee."""

import random
import tomllib
from collections import Counter

import pytest

import wargame_stats
from tests.classic_referee import Illegal, judge
from tests.classic_referee.files import write
from tests.classic_referee.further import describe_further
from tests.classic_referee.tampering import FURTHER_PLANTS
from tests.games.classic.playing import check_taken_up, ending_or_fault, judged, judged_game, played, tampered
from wargame_stats import Option
from wargame_stats.games import load_scenario

SEEDS = [*range(32), 289]
LEVEL_SEEDS = [*range(100, 131), 139, 146, 147, 154, 155, 156, 161, 175, 177, 189, 204, 213, 243, 280, 376]
"""The later ones have what seldom happens."""
LEVELS = ["random", "regular", "veteran"]
PHASES = ["activation", "demolition", "order", "support", "odds"]
SAVED = {"set-up": 0.01, "movement": 0.03, "combat": 0.05}  # the share of their decisions that are looked at
KINDS = ["activate", "overrun", "sail", "demolish", "spend", "fight", "support", "lower"]
LIMITS = ["when", "turns", "phases", "commanded", "supplied", "terrain", "hexes", "across", "against", "with"]
GIFTS = ["move", "extra_move", "most_hexes", "attack", "defense", "shift", "drm", "shift_against", "drm_against"]
HAPPENINGS = {
    "chosen": KINDS,
    "tally": ["lost", "exited", "on-map", "held"],
    "condition": ["met", "lapsed", "for good", "for phases"],
    "phase": ["bombard", "skipped", "for some units"],
    "activation": ["chits", "in-turn"],
    "stopped": ["halts", "demolition", "most hexes"],
    "step across": ["stream", "ridge", "ford", "ferry", "bridge"],
    "demolition": ["destroyed", "stands", "declined"],
    "effect": [*LIMITS, *GIFTS, "shorter_retreat"],
    "sight": ["blocked", "blocked on one side"],
    "gun": ["out of shots", "one too many"],
    "bombardment": ["alone", "with others", "of several hexes"],
    "situation": ["bombardment", "overrun", "stream"],
    "pool": ["gains", "wear", "losses", "saved", "too far"],
    "event": ["add"],
    "duty": ["none outside a zone"],
    "order": ["declared anew", "a later battle first"],
    "exchange": ["multiplied", "the weaker loses all"],
    "return fire": ["at-once", "defender-first", "attacker-first", "one side is silenced"],
    "retreat": ["steered by the enemy", "bends", "further", "shorter", "need not", "of a bombarding gun"],
    "advance": ["by a defender", "along the retreat", "no more may"],
    "overrun": [
        "before its move",
        "after its move",
        "too weak",
        "from several hexes",
        "moves on",
        "no attack after it",
    ],
    "line": ["units", "from_units", "along", "keeps"],
    "attrition": ["not yet"],
    "unfed": ["a lower column"],
    "arrival": ["held back by its test", "put off", "in a queue", "by sea"],
    "drop": ["lost"],
    "replacement": ["from a pool", "of several points", "in a zone"],
    "rebuilt": ["for the first time", "at once", "in a further hex"],
    "ending": ["at once", "at turn", "at end"],
}
OTHER_HAPPENINGS = [
    *(f"tally per {per}" for per in ("step", "factor", "hex")),
    *(f"{key} for a tally" for key in ("objectives", "each_turn")),
    *(f"arrival: barred by {cause}" for cause in ("a closed port", "a zone", "a friend")),
    *("a free step", "along a route", "out of prohibited terrain, off the road", "moves again", "repaired"),
    *("attack across a stream", "attack across a ridge", "heading of a crossing", "attack where it could not step"),
    *("in command", "out of command", "eliminated for standing alone", "needs no supply", "revealed as another"),
    *("protective fire", "points for the attacker", "points for the defender", "support against a bombardment"),
    *("called off", "displaced", "displaced in a chain", "drop"),
    *(
        "store spent",
        "store used up",
        "store captured",
        "unfed attack",
        "fed only as declared",
        "overrun: spends a store",
    ),
]


def written(seed, factory):
    description = describe_further(seed)
    return description, write(description, factory.mktemp("further"))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """By random decisions."""
    return [played(f"seed {seed}", *written(seed, tmp_path_factory), seed) for seed in SEEDS]


@pytest.fixture(scope="module")
def refereed(games):
    return [ending_or_fault(each) for each in games]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Of games by the levels."""
    found = []
    for seed in LEVEL_SEEDS:
        description, folder = written(seed, tmp_path_factory)
        found.append(judged_game(description, load_scenario(folder), [LEVELS[seed % 3], LEVELS[seed // 3 % 3]], seed))
    return found


def test_the_options_are_those_that_the_referee_lists(games, refereed):
    assert [each for each in refereed if isinstance(each, str)] == []
    assert [each.game.winner for each in games] == [each.verdict["winner"] for each in refereed]


def test_games_of_the_levels_are_legal(logs):
    assert [f"{each.name}: {each.fault}" for each in logs if each.fault] == []


def test_the_games_put_each_mechanism_to_use(refereed, logs):
    seen = {it for game in (*refereed, *(each.game for each in logs)) if hasattr(game, "log") for it in game.log.seen}
    due = [f"{topic}: {case}" for topic, cases in HAPPENINGS.items() for case in cases] + OTHER_HAPPENINGS
    assert [happening for happening in due if happening not in seen] == []


@pytest.mark.parametrize("name", FURTHER_PLANTS)
def test_a_planted_fault_is_caught(name, logs):
    with pytest.raises(Illegal) as caught:
        judge(*tampered(FURTHER_PLANTS[name], logs))
    assert caught.value.rule == FURTHER_PLANTS[name].rule, caught.value


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("edit", [lambda options: options[1:], lambda options: [*options, Option("stand", "red A")]])
def test_the_referee_notices_an_option_too_few_or_too_many(phase, edit, games):
    at, each = min(
        ((at, each) for each in games for at, met in enumerate(each.decisions) if met.phase == phase),
        key=lambda pair: pair[0],
    )
    decisions = list(each.decisions)
    decisions[at] = decisions[at]._replace(options=edit(decisions[at].options))
    with pytest.raises(Illegal, match=r"^options"):
        judged(each, decisions)


def keys_in(table, above=""):
    """Those of a saved position, at any depth, without the names of its units."""
    for key, value in table.items():
        name = above if above == "units" else f"{above}.{key}".lstrip(".")
        yield name
        for each in value if isinstance(value, list) else [value]:
            yield from keys_in(each, name + "." * (above == "units")) if isinstance(each, dict) else ()


def test_every_kind_of_decision_is_saved_and_taken_up(games, tmp_path):
    """A position is taken up if its phase, or one of its keys, has seldom been tried."""
    tried, path, rng = Counter(), tmp_path / "position.toml", random.Random(1)
    for each in games:
        game = wargame_stats.start(each.folder, each.seed)
        for at, met in enumerate(each.decisions):
            if rng.random() < SAVED.get(met.phase, 0.3):
                keys = {met.phase, *keys_in(tomllib.loads(game.save(path).read_text("utf-8")))}
                if any(tried[key] < 2 for key in keys):
                    tried.update(keys)
                    check_taken_up(path, game, each, at, ["regular"], lend_dice=True)
            game.play(met.chosen)
    assert [phase for phase in PHASES if not tried[phase]] == []
