"""Random play by decisions: the referee lists the options by itself, and any decision can be saved and taken up."""

import random
import tomllib
from collections import Counter

import pytest

import wargame_stats
from tests.classic_referee import Illegal
from tests.classic_referee.files import read, write
from tests.classic_referee.scenarios import describe
from tests.games.classic.makers import TUTORIAL
from tests.games.classic.playing import check_taken_up, judged, pick, played
from wargame_stats import Option

SEEDS, CROWDED = range(40), range(100, 150)
LEVELS = ["random", "regular", "veteran"]
KINDS = ["place", "replace", "move", "exit", "wait", "attack", "lose", "retreat", "stand", "advance", "done"]
AWKWARD = [
    *(f"chosen: {kind}" for kind in KINDS),
    *(f"chosen: done, in {phase}" for phase in ("replacements", "movement", "combat", "advance")),
    *(f"option: done is withheld, in {phase}" for phase in ("movement", "combat", "advance")),
    *(
        f"{case}, in {phase}"
        for case in ("option: several paths", "chosen: a path of its own", "refused: a path")
        for phase in ("movement", "retreat")
    ),
    *(f"option: withheld, since {rule} could not be met" for rule in ("compulsion", "the table")),
    "option: withheld until a forbidden battle is finished",
    "option: a battle is widened",
    "option: a round trip",
    "option: which unit retreats first",
    "option: retreats that lose more or less",
]
SAVED = [
    *(f"phase: {phase}" for phase in ("set-up", "replacements", "movement", "combat", "losses", "retreat", "advance")),
    *("first", "replacements", "events", "entered", "battles", "battles.surrounded"),
    *(f"units.{key}" for key in ("moved", "exited", "rebuilt", "supplied", "states")),
    *(f"earlier.{key}" for key in ("attacks", "each_turn", "events", "replaced", "rebuilt", "rebuilt_points")),
    *(f"fighting.{key}" for key in ("owed", "again", "factors", "fought", "defender_retreats")),
    *(f"{role} in {phase}" for role in ("attacker", "defender") for phase in ("losses", "retreat")),
]


def crowded(seed):
    """A random scenario whose units are set up face to face and hardly move, so that most decisions are of combat."""
    description = describe(seed)
    drawn, rng = description["map"], random.Random(seed)
    description["settings"] |= {"stacking": 3, "turns": 4}
    if seed % 4 == 0:  # most results shake the defenders, and a second time they fall back or lose more
        legend = description["legend"]
        legend["results"] = {code: each | {"defender_state": "shaken"} for code, each in legend["results"].items()}
        legend["states"]["shaken"] = {"again": "R2" if seed % 8 else "A2"}
    for side in ("red", "blue"):
        description["settings"]["sides"][side].pop("stacking", None)
        half = drawn["areas"][f"{side} land"]
        width = len(half) // len(drawn["rows"])
        front = half[width - 1 :: width] if side == "red" else half[::width]
        drawn["areas"][f"{side} camp"] = rng.choice([front[1:5], front[:4]])
        drawn["terrain"] |= dict.fromkeys(front, "clear")
        for row in (row for row in description["units"] if row["side"] == side):
            row |= {"size": 1, "move": min(row["move"], 2)} | ({} if row.get("turn") else {"place": f"{side} camp"})
    return description


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    described = {seed: describe(seed) for seed in SEEDS} | {seed: crowded(seed) for seed in CROWDED}
    found = [played(f"seed {seed}", each, write(each, folder / str(seed)), seed) for seed, each in described.items()]
    return found + [played(f"tutorial {seed}", read(TUTORIAL), TUTORIAL, seed) for seed in (1, 2)]


def test_the_options_are_those_that_the_referee_lists(games):
    faults, seen = [], set()
    for each in games:
        try:
            judged(each, None)
            refereed = judged(each, each.decisions)
        except Illegal as illegal:
            faults.append(f"{each.name}: {illegal}")
            continue
        seen |= refereed.log.seen.keys()
        units = [(unit.name, unit.side, unit.hex or "", unit.left) for unit in refereed.units.values()]
        assert list(each.game.units[["name", "side", "hex", "steps"]].itertuples(index=False, name=None)) == units
        assert each.game.winner == refereed.verdict["winner"]
    assert faults == []
    assert [case for case in AWKWARD if case not in seen] == []
    assert sum(len(each.decisions) for each in games) > 4000


@pytest.mark.parametrize("phase", ["set-up", "replacements", "movement", "combat", "losses", "retreat", "advance"])
@pytest.mark.parametrize("edit", [lambda options: options[1:], lambda options: [*options, Option("stand", "red A")]])
def test_the_referee_notices_an_option_too_few_or_too_many(phase, edit, games):
    each, at = next((each, at) for each in games for at, met in enumerate(each.decisions) if met.phase == phase)
    decisions = list(each.decisions)
    decisions[at] = decisions[at]._replace(options=edit(decisions[at].options))
    with pytest.raises(Illegal, match=r"^options"):
        judged(each, decisions)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_can_go_on_from_whatever_another_has_begun(level, games):
    kinds = set()
    for each in games[::3]:
        game, rng = wargame_stats.start(each.folder, each.seed), random.Random(each.seed)
        while not game.over:
            option = game.suggest(level)
            assert option in game.options
            kinds.add(option.kind)
            game.play(option if rng.random() < 0.5 else pick(game, rng))
    assert kinds >= set(KINDS) - {"wait", "exit"}


def keys_in(path):
    saved = tomllib.loads(path.read_text("utf-8"))
    keys = {*saved, f"phase: {saved['phase']}", *(f"fighting.{key}" for key in saved.get("fighting", ()))}
    keys |= {f"{table}.{key}" for table in ("units", "earlier") for row in saved.get(table, {}).values() for key in row}
    keys |= {f"battles.{key}" for battle in saved.get("battles", ()) for key in battle}
    return keys | {f"{saved.get('fighting', {}).get('role')} in {saved['phase']}"}


def test_every_kind_of_decision_is_saved_and_taken_up(games, tmp_path):
    """Moves and the set-up are most of the decisions, so only some of those are looked at."""
    tried, path, rng = Counter(), tmp_path / "position.toml", random.Random(1)
    for each in games:
        game = wargame_stats.start(each.folder, each.seed)
        for at, met in enumerate(each.decisions):
            if rng.random() < {"set-up": 0.02, "movement": 0.05, "combat": 0.1, "advance": 0.3}.get(met.phase, 1):
                keys = keys_in(game.save(path))
                if any(tried[key] < 4 for key in keys):
                    tried.update(keys)
                    check_taken_up(path, game, each, at, LEVELS)
            game.play(met.chosen)
    assert [key for key in SAVED if not tried[key]] == []
