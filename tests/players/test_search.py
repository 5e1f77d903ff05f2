"""The searching players' picture of a position, against the rules and against a fresh look."""

import re

import numpy as np
import pytest

from tests.classic_referee.files import write
from tests.classic_referee.scenarios import describe
from wargame_stats import InputError, new_scenario
from wargame_stats.engine.decisions import NONE, Kind, Stage
from wargame_stats.games import get_game, load_scenario
from wargame_stats.games.classic.rules.door import give, offer_ends
from wargame_stats.players.evaluator import general
from wargame_stats.players.search.model import Where
from wargame_stats.players.search.network import OBJECTIVE_FEATURES, UNIT_FEATURES
from wargame_stats.players.veteran import THOROUGH, USUAL, Seat

ENGINE = get_game("classic").engine
AS_THE_PHASE_BEGAN = [17, 18]


def long_tutorial(folder):
    """With 30 empty rows to the south, which make the model turn the map."""
    new_scenario(folder)
    text, rows = (folder / "map.txt").read_text("utf-8"), (f"{row}{' .' * 14}\n" for row in range(11, 41))
    (folder / "map.txt").write_text(re.sub(r"(?m)^10 .*\n", lambda last: last[0] + "".join(rows), text), "utf-8")
    return load_scenario(folder)


@pytest.fixture(scope="module")
def scenarios(tmp_path_factory):
    found = [load_scenario("tutorial"), long_tutorial(tmp_path_factory.mktemp("long") / "tutorial")]
    for seed in range(100):
        write(describe(seed), folder := tmp_path_factory.mktemp("drawn"))
        try:
            found.append(load_scenario(folder))
        except InputError:
            continue
    return found


def halves(scenario, effort=USUAL):
    """A game as each half of a turn ends, with the model as all that half's changes have left it."""
    board, seat = ENGINE.set_up(scenario, 1, 0), Seat(ENGINE, scenario, general(), effort._replace(exploration=0.2))
    board.state.decision["pauses"] = True
    while True:
        searcher = seat.search(board, 3, scenario.turns, False, [1, 2], halves=1)
        if board.state.decision["stage"] == Stage.OVER:
            return
        yield board, seat, searcher.model
        give(board.state, Kind.DONE, NONE, NONE, 0)


def features(model):
    on_map, units = model.units["where"] == Where.ON_MAP, len(model.units)
    own = np.delete(model.rows[:units][on_map, :UNIT_FEATURES], AS_THE_PHASE_BEGAN, axis=1)
    return np.concatenate([own.ravel(), model.rows[units:-1, :OBJECTIVE_FEATURES].ravel(), model.head_inputs[96:]])


@pytest.mark.parametrize("effort", [USUAL, THOROUGH._replace(plans=2, rehearsals=2, passes=1, in_sequence=False)])
def test_what_is_kept_up_through_a_search_is_what_a_fresh_look_sees(scenarios, effort):
    compared = 0
    for scenario in scenarios:
        for board, seat, model in halves(scenario, effort):
            if model.scene["left"].any():
                kept, pools = features(model), model.pools.copy()
                assert pools[2] == pytest.approx(model.embeddings[len(model.units) :].sum(0), abs=1e-3)
                seat.search(ENGINE.imagined(board, 1), 3, scenario.turns, False, [1, 2], halves=1)
                np.testing.assert_allclose(kept, features(model), atol=1e-4, err_msg=scenario.title)
                compared += 1
    assert compared > 200


def test_it_foresees_the_enemys_supply_and_reach_as_the_rules_give_them(scenarios):
    compared = cut_off = entering = 0
    for scenario in scenarios:
        for board, _, model in halves(scenario):
            rules, state = scenario.start.rules, ENGINE.imagined(board, 1).state
            if model.scene["is_last_half"] or model.facts.terms["tick"] > 1 or rules.settings["attrition"]:
                continue
            give(state, Kind.DONE, NONE, NONE, 0)
            if state.decision["stage"] == Stage.REPLACE:
                give(state, Kind.DONE, NONE, NONE, 0)
            for u, unit in enumerate(state.position.units):
                if not unit.done and (unit.hex != NONE or model.units[u].enters):
                    ends = {*state.options.listed["hex"][: offer_ends(state, u, 0)].tolist(), unit.hex} - {NONE}
                    cells = np.unpackbits(model.reach[u].view(np.uint8), bitorder="little")
                    assert set(np.flatnonzero(cells[model.facts.cell_of])) == ends, scenario.title
                    assert model.units[u].supplied == unit.supplied
                    compared, cut_off, entering = (
                        compared + 1,
                        cut_off + (not unit.supplied),
                        entering + (unit.hex == NONE),
                    )
    assert compared > 300 and cut_off > 10 and entering > 5
