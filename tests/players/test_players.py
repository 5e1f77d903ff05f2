import numpy as np
import pytest

from wargame_stats import balance
from wargame_stats.engine.log import drain
from wargame_stats.games.seven_days import rules as engine
from wargame_stats.players.regular.turn_plans import Habits
from wargame_stats.players.stored import weights_of


@pytest.mark.parametrize(("weak", "least", "most"), [("nato", 0.8, 1), ("pact", 0, 0.05)])
def test_the_veteran_beats_the_random_player(weak, least, most):
    run = balance("hamburg", 120, seed=11, jobs=1, players={weak: "random"})
    assert least <= run.summary["wins"]["pact"]["share"] <= most


def test_a_southern_axis_leads_south(tmp_path):
    def mean_row(south):
        (tmp_path / "axis.toml").write_text(f"[drive]\nsouth = {south}")
        run = balance("battle-for-fulda", 1, seed=1, jobs=1, players={"pact": tmp_path / "axis.toml"})
        return run.events(0).query("side == 'pact' and kind == 'step'")["hex"].str[:2].astype(int).mean()

    assert mean_row(1) < mean_row(-1) - 3  # rows count up to the north


def played(scenario, turns, aim, change=lambda state, turn: None):
    state, habits, logs = engine.set_up(scenario, 5, 0), Habits(weights_of(scenario), 1, scenario.turns), []
    for turn in range(turns + 1):
        change(state, turn)
        engine.play_turn(state, [habits.plan(each, state.field) for each in (aim, -1)])
        logs.append(drain(state.log).copy())
    return logs


def test_nato_does_not_see_the_order(hamburg):
    """The Pact plays for the same aim throughout, while the order that it really drew differs."""

    def with_order(order):
        return np.concatenate(played(hamburg, 5, 1, lambda state, _: setattr(state.game, "order", order))).tolist()

    assert with_order(0) == with_order(1) == with_order(2)


def test_nato_sets_up_alike_whatever_the_pact_plans(hamburg):
    first, *others = (played(hamburg, 1, aim) for aim in range(3))
    for other in others:
        assert other[0].tolist() == first[0].tolist()
        assert other[1].tolist() != first[1].tolist()
