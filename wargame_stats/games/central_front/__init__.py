"""Fifth Corps, the first game of the Central Front series. Designed by James F. Dunnigan, published by SPI, 1980.

Numbers in brackets, here and below, are cases of its first-edition rules.
"""

from wargame_stats.games.central_front.chances import MECHANICS
from wargame_stats.games.central_front.conditions import conditions
from wargame_stats.games.central_front.mechanics.combat import combat, combat_faces, may_attack, settle, shifts
from wargame_stats.games.central_front.mechanics.friction import (
    artillery_attrition,
    artillery_defense,
    average_friction,
    fire_strength,
    recover_friction,
)
from wargame_stats.games.central_front.mechanics.rolls import (
    airdrop,
    airpower,
    bridge_demolition,
    electronic_warfare,
    initiative,
    leave_zone,
    strike,
)
from wargame_stats.games.central_front.mechanics.scoring import SCENARIOS, exit_points, victory_level
from wargame_stats.games.central_front.terms import Arm, AttackType, River, Side, Terrain
from wargame_stats.games.game import Game

__all__ = [
    "GAME",
    "Arm",
    "AttackType",
    "River",
    "Side",
    "Terrain",
    "airdrop",
    "airpower",
    "artillery_attrition",
    "artillery_defense",
    "average_friction",
    "bridge_demolition",
    "combat",
    "combat_faces",
    "electronic_warfare",
    "exit_points",
    "fire_strength",
    "initiative",
    "leave_zone",
    "may_attack",
    "recover_friction",
    "settle",
    "shifts",
    "strike",
    "victory_level",
]

GAME = Game(
    name="central-front",
    title="Central Front: Fifth Corps",
    credit="James F. Dunnigan and John H. Butterfield, SPI, 1980",
    conditions=conditions,
    variants={
        f"{terrain.name}, {kind.name}".lower().replace("_", " "): {"terrain": terrain.name, "attack_type": kind.name}
        for terrain in Terrain
        for kind in AttackType
    },
    toggles={"town": {"town": True}, "all across a river": {"river": "all"}},
    mechanics=MECHANICS,
    scenarios=SCENARIOS,
    engine_module=f"{__name__}.rules",
)
