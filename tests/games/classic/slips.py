"""A scenario that gives every key of the further mechanisms, each on a line of its own."""

from tests.games.classic.makers import TUTORIAL

SETTINGS = """format = 1
game = "classic"
title = "Everything"
turns = 8
stacking = 3
omitted = ["Fog"]

[sides.red]
supply = "west edge"
ports = "0101 0103"
needs_no_supply = "0102"
rebuild_at = "0101"
rebuild_in = "0202"
objectives = { towns = 2 }
each_turn = { fallen = 1 }
exit = { hexes = "0601" }

[sides.blue]
kill = 1

[terrain.clear]
letter = "."

[terrain.woods]
halts = true
zones = false
blocks_sight = true

[movement]
leaves_prohibited = true

[tallies.fallen]
count = "lost"
units = "blue"
per = "factor"

[tallies.towns]
count = "held"
side = "red"
hexes = "0502"

[tallies.ahead]
count = "on-map"
units = "red"
supplied = true
in_zone = false

[conditions.shaken]
when = "fallen >= 4"
turns = "2..8"
for_good = true
for_phases = 2

[[phases]]
do = "replacements"

[[phases]]
do = "move"
side = "red"
name = "by rail"
units = "foot"
along = "rail"
when = "not shaken"
turns = "1..4"

[[phases]]
do = "activations"
formations = ["first", "blue"]
order = "in-turn"
count = 2
phases = [{ do = "move" }, { do = "combat" }]

[[phases]]
do = "attrition"

[routes.rail]
cost = 0.5
reserved = true
bonus = 2
colour = "#333333"

[hexsides.bridge]
cost = 1
attack = 0.5
defense = 2
shift = -1
drm = -1
zones = true
supply = true
attacks = true
retreats = false
blocks_sight = false
cancels = ["river"]
crosses = ["river"]
colour = "#884400"

[hexsides.bridge.demolition]
side = "blue"
rolls = "1..2"
dice = "1d6"
repaired_by = "foot"

[effects.march]
units = "red"
when = "shaken"
turns = "1..7"
phases = ["by rail"]
commanded = true
supplied = true
move = 2
extra_move = 1
most_hexes = 3

[effects.fight]
terrain = ["woods"]
hexes = "0402"
across = ["bridge"]
against = "blue"
with = "foot"
attack = 2
defense = 2
shift = 1
drm = 1
shift_against = -1
drm_against = -1

[effects.stand]
shorter_retreat = 1

[fire]
in_zone = false
most_guns = 2
several_hexes = true
against_bombardment = true
displaced = true
retreat_after = ["AR"]

[pools.air]
side = "red"
points = [1, 2]
gains = [{ points = 1, when = "shaken", turns = "2..3" }]
wear = "1/4"
losses = { fallen = 0.5 }
saved = true
when = "sky.clear"
turns = "1..8"
attack = 1
defense = 1
shift = 1
drm = 1
shift_against = -1
drm_against = -1
most = 2
near = "foot"
within = 3

[pools.depot]
side = "red"
points = 1
rebuilds = "foot"
cost = "factor"

[events.sky]
add = { fallen = "1/3" }
outcomes.clear = { rolls = "4..6" }

[combat]
compulsory = true
anywhere = true
duty = "zones"
order = "free"
lower_odds = true
exchange = "multiplied"
weaker_loses_all = true

[retreats]
steered_by = "enemy"
bends = true
further = true
displace = true

[advances]
defenders = true
along_retreat = true
into = ["woods"]
most = 2

[overruns]
units = "foot"
cost = 1
least = "3:1"
shift = -1
together = true
moves_on = false
attacks_again = false

[supply]
patience = 1

[lines.own]
units = "foot"
sources = "0101"
from_units = "wagon"
length = 4
along = ["rail"]
keeps = true

[stores]
units = "wagon"
range = 3
unfed_attack = 0.5
unfed_column = "2:1"
captured = true

[arrivals]
may_wait = "foot"
in_zone = false
empty = true
queue = true
drop_move = 1
garrison = true
by_sea = true

[replacements]
in_zone = true
once = true
placed = true

[[victory]]
name = "Rout"
winner = "red"
when = "shaken and towns == 1"
turns = "3..8"
at = "turn"
"""
UNITS = """name,side,type,formation,attack,defense,move,steps,turn,place,\
range,barrage,protective_fire,shots,command,start_steps,when,drop,untried
Rifles,red,foot,first,9,4,4,2,0,0102,,,,,,,,,green
Wagon,red,wagon,first,0,0,4,1,0,0102,,,,,,,,,
Guard,blue,infantry,,4,2,4,2,0,0502,,,,,,,,,
Everyman,red,foot,first,4,4,4,2,2,0201,3,2,1,5,4,1,shaken,yes,green
"""
MAP = "[terrain]\n01 . . . . . .\n02 . . . w . .\n03 . . . . . .\n"
MAP += "[river]\n0302/0402\n[bridge]\n0302/0402\n[rail]\n0101 0201 0301\n"
FILES = {
    "scenario.toml": SETTINGS,
    "units.csv": UNITS,
    "map.txt": MAP,
    **{name: (TUTORIAL / name).read_text("utf-8") for name in ("combat.csv", "combat.toml")},
}
