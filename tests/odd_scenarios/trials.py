"""One seed's scenario: drawn, and then refused or played."""

import random
import tempfile
from pathlib import Path

import numpy as np

from tests.classic_referee import files as classic_files, scenarios as classic_scenarios
from tests.classic_referee.further import describe_further
from wargame_stats.api.diagnostics import diagnostics_of
from wargame_stats.engine.position import Status
from wargame_stats.errors import InputError
from wargame_stats.games import get_game, load_scenario, read_scenario
from wargame_stats.players.regular.racing import least_budget
from wargame_stats.players.roster import get_player
from wargame_stats.runs.loop import Match, play, turns, whole_turn

from . import drafts
from .mutations import MUTATIONS

PAIRINGS = [("random", "random"), ("novice", "regular"), ("regular", "novice")]
MOST_FOR_AN_EXPERT = 60


def texts_of(description):
    with tempfile.TemporaryDirectory() as folder:
        paths = classic_files.write(description, Path(folder)).iterdir()
        return {path.name: path.read_text("utf-8") for path in sorted(paths)}


def draft(game, rng, further):
    """With `further`, one of the classic rules has the mechanisms of docs/mechanisms.md too."""
    if rng.random() < 0.06:
        name = rng.choice(sorted(get_game(game).scenarios))
        return {name: content.decode() for name, content in load_scenario(name).files.items()}
    if game == "classic":
        return texts_of((describe_further if further else classic_scenarios.describe)(rng.random()))
    return {"seven-days": drafts.seven_days, "central-front": drafts.central_front}[game](rng)


def odd_files(game, seed):
    rng = random.Random(seed)
    files = draft(game, rng, further=seed % 5 < 3)
    for mutation in sorted(rng.choices(MUTATIONS, k=rng.choice([0, 1, 1, 1, 2, 2, 3, 4])), key=MUTATIONS.index):
        mutation(rng, files)
    return files


def outcome(folder, seed):
    """Any fault but an `InputError` is raised."""
    scenario, loader = read_scenario(folder)
    if loader.mistakes:
        return f"refused: {loader.mistakes[0]}"
    diagnostics_of(scenario, loader)
    expert = f"expert:{least_budget(scenario.turns) + 2}"
    ponders = seed % 12 == 0 and len(scenario.pieces) <= MOST_FOR_AN_EXPERT
    try:
        for names in PAIRINGS + [(expert, "novice")[:: 1 if seed % 24 else -1]] * ponders:
            play_soundly(match_of(scenario, names, seed))
        row = play(match_of(scenario, ("veteran", "random"), seed), 1).row
    except InputError as error:
        return f"refused in play: {error}"
    assert np.isfinite([value for value in row.values() if not isinstance(value, str)]).all(), row
    return "played"


def cut_short(game):
    """What comes of a turn with too few tallies. Their memory is still there, so only a bounds check can tell."""
    match = match_of(load_scenario(min(get_game(game).scenarios)), ("random", "random"), 1)
    state = match.engine.set_up(match.scenario, 1, 0)
    if match.scenario.is_searched:
        state.state = state.state._replace(tallies=state.tallies[:0])
    else:
        state = state._replace(tallies=state.tallies[:0])
    try:
        whole_turn(match.engine, state, [match.planner(side, 0) for side in (0, 1)])
    except IndexError as error:
        return str(error)
    return "unnoticed"


def match_of(scenario, names, seed):
    return Match(scenario, tuple(get_player(name, scenario) for name in names), seed)


def play_soundly(match):
    """An index of -1 passes the bounds check, and so does a number that is none. Their traces are looked for here."""
    for state, events in turns(match, 0):
        units, stacks = np.asarray(state.field.units), np.asarray(state.field.stacks)
        standing = units[units["status"] == Status.ON_MAP]
        assert np.array_equal(units["hex"] >= 0, units["status"] == Status.ON_MAP), "a unit is in no hex"
        assert np.array_equal(np.bincount(standing["hex"], minlength=len(stacks)), stacks["units"])
        assert np.array_equal(stacks["side"][standing["hex"]], standing["side"]), "enemies share a hex"
        assert (stacks["stacking"][standing["hex"]] <= state.field.clock["limits"][standing["side"]]).all()
        assert (events["hex"] < len(stacks)).all() and (events["unit"] < len(units)).all()
        for outlook in (np.asarray(mind.outlook) for mind in getattr(state, "aide", state).minds):
            assert not [name for name in outlook.dtype.names if np.isnan(outlook[name]).any()], "not a number"
