"""Air & Armor: Würzburg. Designed by Bruce Maxwell, published by Compass Games.

Numbers in brackets, here and below, are cases of its living rules.
"""

from wargame_stats.crt.options import counted
from wargame_stats.games.air_armor import bookkeeping
from wargame_stats.games.air_armor.aircraft import flak, flak_strength, hit_check, paradrop, sam
from wargame_stats.games.air_armor.attack import Attack
from wargame_stats.games.air_armor.charts import CHARTS
from wargame_stats.games.air_armor.command import counterattack, jamming, shatter, victory_level
from wargame_stats.games.air_armor.firing import absorb, combat, fire_strength, loss_bounds
from wargame_stats.games.air_armor.grid import TITLE, loss_grid
from wargame_stats.games.air_armor.hazards import bridge_strike, contamination, demolition, gas_strike, mine_attack
from wargame_stats.games.air_armor.strikes import counter_battery, reconnaissance
from wargame_stats.games.air_armor.terms import Arm, Fire, Terrain
from wargame_stats.games.air_armor.units import Unit
from wargame_stats.games.game import Game

__all__ = [
    "GAME",
    "Arm",
    "Attack",
    "Fire",
    "Terrain",
    "Unit",
    "absorb",
    "bookkeeping",
    "bridge_strike",
    "combat",
    "contamination",
    "counter_battery",
    "counterattack",
    "demolition",
    "fire_strength",
    "flak",
    "flak_strength",
    "gas_strike",
    "hit_check",
    "jamming",
    "loss_bounds",
    "mine_attack",
    "paradrop",
    "reconnaissance",
    "sam",
    "shatter",
    "victory_level",
]

GAME = Game(
    name="air-armor",
    title=TITLE,
    credit="Bruce Maxwell, Compass Games",
    mechanics=counted(
        *(reconnaissance, counter_battery, sam, flak, flak_strength, hit_check, paradrop, jamming, counterattack),
        *(mine_attack, demolition, bridge_strike, gas_strike, contamination, shatter, victory_level),
    ),
    charts=CHARTS,
    most_steps=(0, 9),  # a bare attacker is a total of fire, and nothing fires back at it
    situation=Attack,
    grid=loss_grid,
)
