"""7 Days to the Rhine, volume 5: Objective Hamburg. Designed by Ty Bomba, published by Decision Games, 2021.

Numbers in brackets, here and below, are sections of its rules.
"""

from pathlib import Path

from wargame_stats.games.game import Game
from wargame_stats.games.seven_days.chances import MECHANICS
from wargame_stats.games.seven_days.conditions import conditions
from wargame_stats.games.seven_days.mechanics.attrition import (
    artillery_attrition,
    heliborne_attrition,
    helicopter_attrition,
    refugees,
    resupply,
)
from wargame_stats.games.seven_days.mechanics.combat import attack_strength, combat, combat_chances, losses
from wargame_stats.games.seven_days.mechanics.modifiers import modifiers, support_limits
from wargame_stats.games.seven_days.mechanics.retreat import retreat, retreat_hexes
from wargame_stats.games.seven_days.mechanics.superiority import (
    air_superiority,
    air_superiority_by_turn,
    air_superiority_chain,
    electronic_warfare,
    electronic_warfare_by_turn,
    electronic_warfare_chain,
)
from wargame_stats.games.seven_days.terms import Nationality, Result, Side, Terrain

__all__ = [
    "GAME",
    "Nationality",
    "Result",
    "Side",
    "Terrain",
    "air_superiority",
    "air_superiority_by_turn",
    "air_superiority_chain",
    "artillery_attrition",
    "attack_strength",
    "combat",
    "combat_chances",
    "electronic_warfare",
    "electronic_warfare_by_turn",
    "electronic_warfare_chain",
    "heliborne_attrition",
    "helicopter_attrition",
    "losses",
    "modifiers",
    "refugees",
    "resupply",
    "retreat",
    "retreat_hexes",
    "support_limits",
]

GAME = Game(
    name="seven-days",
    title="7 Days to the Rhine: Objective Hamburg",
    credit="Ty Bomba, Decision Games, 2021",
    conditions=conditions,
    variants={terrain.name.lower(): {"terrain": terrain.name} for terrain in Terrain},
    toggles={"no retreat": {"no_retreat": True}, "NATO attacks": {"attacker": "nato"}},
    mechanics=MECHANICS,
    scenarios={"hamburg": Path(__file__).parent / "scenarios" / "hamburg"},
    engine_module=f"{__name__}.rules",
)
