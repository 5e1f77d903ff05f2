"""Drive on Frankfurt. Designed by Jon Southard, published by Pacific Rim in CounterAttack 1, 1987.

Numbers in brackets, here and below, are sections of its rules.
"""

from wargame_stats.crt.options import counted
from wargame_stats.games.frankfurt.attack import Attack
from wargame_stats.games.frankfurt.barrage import bombardment
from wargame_stats.games.frankfurt.charts import CHARTS
from wargame_stats.games.frankfurt.command import (
    activation,
    air_allocation,
    end_of_impulses,
    jamming,
    marker_removal,
    nato_air_strikes,
    pregame_impulses,
    victory_level,
)
from wargame_stats.games.frankfurt.conditions import CREDIT, TITLE, conditions
from wargame_stats.games.frankfurt.flights import air_defense, air_defense_fires
from wargame_stats.games.frankfurt.ground import (
    aftermath,
    attack_strength,
    combat,
    is_blocked,
    may_retreat_into,
    spread_losses,
)
from wargame_stats.games.frankfurt.markers import strength_markers
from wargame_stats.games.frankfurt.movement import (
    advance,
    best_attack_type,
    helicopter_radius,
    hq_returns,
    may_stack,
    movement_allowance,
)
from wargame_stats.games.frankfurt.units import Kind, Unit
from wargame_stats.games.game import Game

__all__ = [
    "GAME",
    "Attack",
    "Kind",
    "Unit",
    "activation",
    "advance",
    "aftermath",
    "air_allocation",
    "air_defense",
    "air_defense_fires",
    "attack_strength",
    "best_attack_type",
    "bombardment",
    "combat",
    "end_of_impulses",
    "helicopter_radius",
    "hq_returns",
    "is_blocked",
    "jamming",
    "marker_removal",
    "may_retreat_into",
    "may_stack",
    "movement_allowance",
    "nato_air_strikes",
    "pregame_impulses",
    "spread_losses",
    "strength_markers",
    "victory_level",
]

GAME = Game(
    name="frankfurt",
    title=TITLE,
    credit=CREDIT,
    conditions=conditions,
    toggles={"no retreat": {"no_retreat": True}},
    mechanics=counted(
        *(bombardment, air_defense, strength_markers, jamming, marker_removal, activation, nato_air_strikes),
        *(air_allocation, end_of_impulses, pregame_impulses, victory_level),
    ),
    charts=CHARTS,
    most_steps=(3, 3),
    situation=Attack,
)
