import numpy as np
import pytest

from wargame_stats.engine.position import Status
from wargame_stats.games.seven_days import rules as engine
from wargame_stats.players.regular.field import NO_AIM
from wargame_stats.players.regular.order import line_up, next_to_move


@pytest.mark.parametrize(("side", "aim", "measure"), [(0, 0, "way"), (1, NO_AIM, "near")])
def test_units_move_by_mobility_and_then_front_first(hamburg, side, aim, measure):
    rng, state = np.random.default_rng(side), engine.set_up(hamburg, 1, 0)
    field, mind, units = state.field, state.minds[side], state.field.units
    field.clock.turn, mind.plan.aim = 3, aim
    mind.outlook[measure] = distance = rng.integers(9, size=len(field.ground))
    units["status"], units["done"] = rng.integers(3, size=len(units)), rng.random(len(units)) < 0.2
    units["hex"] = rng.integers(len(field.ground), size=len(units))
    ours = [(u, unit) for u, unit in enumerate(units) if unit.side == side and not unit.done]
    places = [(unit.mobility, distance[unit.hex], u) for u, unit in ours if unit.status == Status.ON_MAP]
    due = [(u, unit) for u, unit in ours if unit.status == Status.WAITING and unit.entry and unit.arrives <= 3]
    places += [(unit.mobility, 99, u) for u, unit in due]
    line_up(field, mind)
    assert due
    assert list(iter(lambda: next_to_move(field, mind), -1)) == [u for _, _, u in sorted(places)]
