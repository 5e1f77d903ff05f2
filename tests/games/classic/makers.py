"""Small scenarios whose answers can be known."""

from fractions import Fraction
from pathlib import Path

import wargame_stats

TUTORIAL = Path(wargame_stats.__file__).parent / "games/classic/scenarios/tutorial"

REGULARS = {"red": "regular", "blue": "regular"}
"""For many games whose players do not matter."""

DUEL = {
    "scenario.toml": """format = 1
game = "classic"
title = "Duel"
turns = 3
[sides.red]
sudden_death = { kills = 1 }
[sides.blue]
objectives = { 0201 = 1 }
[terrain]
clear = { letter = "." }
swamp = { letter = "s", cost = 2 }
[combat]
compulsory = true
""",
    "map.txt": "[terrain]\n01 . .\n",
    "units.csv": "name,side,attack,defense,move,steps,place\nRam,red,4,9,0,2,0101\nWall,blue,0,2,0,2,0201\n",
    "combat.csv": "Die,1:1,2:1,4:1\n1,A,A,N\n2,A,N,N\n3,N,N,D\n4,N,D,D\n5,N,D,D\n6,D,X,D\n",
    "combat.toml": """dice = "1d6"
[results]
A = { attacker_loses = 1 }
N = {}
D = { defender_loses = 1 }
X = { attacker_loses = 1, defender_loses = 1 }
""",
}
"""Two units that cannot move. Red must attack each turn, and wins if it destroys Blue in time. Nobody has a choice."""


def duel_chance(turns=3, red=2, blue=2):
    """That Red wins, with so many steps on each side. Worked from the table, by hand."""
    if not blue or not red or not turns:
        return Fraction(not blue)
    column = {(2, 2): "ANNDDX", (1, 1): "ANNDDX", (1, 2): "AANNND", (2, 1): "NNDDDD"}[red, blue]
    return sum(duel_chance(turns - 1, red - (each in "AX"), blue - (each in "DX")) for each in column) / 6


def written(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def mirror(folder):
    """Each side's half is the other's, turned about. The first move is by lot."""
    top = ["w . . . . h . . . .", ". . . w . . . . . .", ". t . . . . w . . .", ". . . . t . . . h ."]
    rows = [*top, *(row[::-1] for row in reversed(top))]
    units = ["name,side,type,count,attack,move,steps,place"]
    for side, place in (("red", "0101..0108 0201..0208"), ("blue", "0901..0908 1001..1008")):
        units += [f"{side} foot,{side},foot,5,4,3,2,{place}", f"{side} horse,{side},horse,2,3,5,1,{place}"]
    sides = "".join(
        f'[sides.{side}]\nkill = 1\nobjectives = {{ "0203 0906" = 3, "0504 0605" = 2 }}\n' for side in ("red", "blue")
    )
    return written(
        folder,
        {
            "scenario.toml": 'format = 1\ngame = "classic"\ntitle = "Mirror"\nturns = 6\nfirst = "lot"\nstacking = 2\n'
            f'{sides}[terrain]\nclear = {{ letter = "." }}\nwoods = {{ cost = 2, shift = -1 }}\n'
            "hills = { cost = 2, drm = -1 }\ntown = { defense = 2 }\n",
            "map.txt": "[terrain]\n" + "\n".join(f"{number} {row}" for number, row in enumerate(rows, 1)),
            "units.csv": "\n".join(units),
            **{name: (TUTORIAL / name).read_text("utf-8") for name in ("combat.csv", "combat.toml")},
        },
    )
