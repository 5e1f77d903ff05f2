"""Victory points for exits, and the levels of victory (14.6, 20.7, 20.8, 21.7, 21.8)."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.errors import look_up
from wargame_stats.files import read_toml
from wargame_stats.games.central_front.terms import SPENT
from wargame_stats.jit.rules import Values, divide_up, rule, where
from wargame_stats.scenario.victory import VictoryLevel, level_reached

SCENARIOS = {
    name: Path(__file__).parents[1] / "scenarios" / name
    for name in ("rhein-main-raid", "battle-for-fulda", "fifth-corps")
}


@rule
def points_for_exit(attack: Values, friction: Values, multiplier: Values, halved: Values) -> Values:
    """`friction` includes the point for the move itself."""
    left = attack - friction
    return where(left <= 0, 1, where(halved, divide_up(left, 2), left) * multiplier)


def exit_points(attack: ArrayLike, friction: ArrayLike, multiplier: ArrayLike = 1, halved: ArrayLike = False) -> Values:
    """The `multiplier` is that of The Battle for Fulda (20.73). In Fifth Corps a road exit is `halved` (21.72)."""
    return points_for_exit(
        *inputs.together(
            attack=inputs.whole("attack", attack),
            friction=inputs.whole("friction", friction, 1, SPENT),
            multiplier=inputs.whole("multiplier", multiplier, 1, 100),
            halved=inputs.flags("halved", halved),
        )
    )


def victory_level(scenario: str, vp: ArrayLike) -> Values:
    """The printed name of the level for each total."""
    settings = read_toml(look_up("scenario", scenario, SCENARIOS) / "scenario.toml")
    levels = [VictoryLevel(each["name"], each.get("least"), each["winner"]) for each in settings["levels"]]
    return np.array([level.name for level in levels])[level_reached(levels, inputs.numbers("vp", vp))]
