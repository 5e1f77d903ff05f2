"""Roads to Leningrad. Designed by Vance von Borries, published by GMT Games, 2004.

The only source is a player's summary of its sequence of combat.
"""

from wargame_stats.crt.options import counted
from wargame_stats.games.game import Game
from wargame_stats.games.leningrad.attack import Attack
from wargame_stats.games.leningrad.charts import CHARTS
from wargame_stats.games.leningrad.command import share_points
from wargame_stats.games.leningrad.conditions import CREDIT, TITLE, conditions
from wargame_stats.games.leningrad.mechanics import (
    aftermath,
    artillery_strength,
    artillery_support,
    attack_strength,
    combat,
    er_check,
)
from wargame_stats.games.leningrad.units import Unit

__all__ = [
    "GAME",
    "Attack",
    "Unit",
    "aftermath",
    "artillery_strength",
    "artillery_support",
    "attack_strength",
    "combat",
    "er_check",
    "share_points",
]

GAME = Game(
    name="leningrad",
    title=TITLE,
    credit=CREDIT,
    conditions=conditions,
    toggles={"no retreat": {"no_retreat": True}},
    mechanics=counted(er_check, artillery_support),
    charts=CHARTS,
    situation=Attack,
)
