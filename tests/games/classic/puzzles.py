"""For each mechanism, a tiny scenario that Red can win only by using it.

`<<this|that>>` stands for `this`, and for `that` once the mechanism is taken out. Unless a puzzle says otherwise, Red
wins by controlling the goal at the end, and the table is sure: 1:1 destroys the attackers, 2:1 does nothing, and 3:1
destroys the defenders. A map of one row is a chain of hexes.
"""

import re
from typing import NamedTuple

from tests.games.classic.makers import written

TERRAIN = """[terrain]
clear = { letter = "." }
woods = { blocks_sight = true }
marsh = { cost = 4 }
lake = { letter = "~", cost = "prohibited" }
"""
LEGEND = """dice = "1d6"
below = "no-attack"
[results]
AE = { attacker_loses = "all" }
NE = {}
DR = { defender_retreats = 1 }
D2 = { defender_retreats = 2 }
EX = { attacker_loses = "match", defender_loses = "all" }
DE = { defender_loses = "all" }
"""
LEVELS = 'levels = [{ name = "Lost", winner = "blue" }, { name = "Won", winner = "red", least = %d }]\n'


class Puzzle(NamedTuple):
    map: str
    units: str
    """Each row has a name, a side, an attack, a defense, a move and a place, and then any such as `range=3`."""
    rules: str
    goal: str = ""
    turns: int = 1
    red: str = ""
    blue: str = ""
    table: str = "AE,NE,DE"
    legend: str = ""
    share: float = 1
    """Of the games, the least that Red should win."""


def units_of(text):
    rows = []
    for line in text.strip().splitlines():
        cells = [cell.strip() for cell in line.split(",")]
        row = dict(zip(("name", "side", "attack", "defense", "move", "place"), cells, strict=False))
        rows.append(row | dict(cell.split("=", 1) for cell in cells[6:] if cell))
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return "\n".join(",".join(cells) for cells in (columns, *([row.get(each, "") for each in columns] for row in rows)))


def write(puzzle, folder, has_mechanism):
    def chosen(value):
        return re.sub(r"<<(.*?)\|(.*?)>>", r"\1" if has_mechanism else r"\2", value, flags=re.DOTALL)

    puzzle = Puzzle(*(chosen(each) if isinstance(each, str) else each for each in puzzle))
    levels = LEVELS % len(puzzle.goal.split()) if puzzle.goal else ""
    goal = f'objectives = {{ "{puzzle.goal}" = 1 }}\n' if puzzle.goal else ""
    files = {
        "scenario.toml": f'format = 1\ngame = "classic"\ntitle = "Puzzle"\nturns = {puzzle.turns}\n{levels}'
        f"{puzzle.rules}\n{TERRAIN}[sides.red]\n{goal}{puzzle.red}\n[sides.blue]\n{puzzle.blue}\n",
        "map.txt": "[terrain]\n" + puzzle.map,
        "units.csv": units_of(puzzle.units),
        "combat.csv": f"Die,1:1,2:1,3:1\n1-3,{puzzle.table}\n4-6,{puzzle.table}\n",
        "combat.toml": puzzle.legend + "\n" + LEGEND,
    }
    return written(folder, files)


def strip(hexes):
    return "01" + " ." * hexes + "\n"


def ending(when, winner="red", at="once"):
    return f'{{ name = "{winner} by {at}", winner = "{winner}", when = "{when}", at = "{at}" }}'


FIELD = "01 . . . . .\n02 . . . . .\n03 . . . . .\n"
BRIDGE = "[river]\ncost = 'prohibited'\n[hexsides.bridge]\ncancels = ['river']\n"
BRIDGED = strip(7) + "[river]\n0301/0401\n[bridge]\n0301/0401\n"
OTHERWISE = '{ name = "Time", winner = "blue", at = "end" }'
PUZZLES = {
    "a second move": Puzzle(
        strip(7),
        "Tank,red,9,9,3,0101\nWall,blue,0,3,0,0301",
        'phases = [{ do = "move" }, { do = "combat" }<<, { do = "move", name = "exploit", units = "Tank" }|>>]',
        "0601",
    ),
    "a move before the move": Puzzle(
        strip(8),
        "Tank,red,9,9,3,0101\nWall,blue,0,3,0,0701",
        'phases = [<<{ do = "move", name = "first", units = "Tank" }, |>>{ do = "move" }, { do = "combat" }]',
        "0701",
    ),
    "rail": Puzzle(
        "01 . . . . . . . . .\n02 . . . . . . . . .\n[rail]\n0101 0201 0301 0401 0501 0601 0701\n",
        "Foot,red,3,3,2,0101\nWall,blue,0,3,0,0102,zone=no",
        'phases = [<<{ do = "move", name = "rail", along = "rail" }, |>>{ do = "move" }]\n'
        '[routes.rail]\ncost = "1/3"\nreserved = true',
        "0901",
    ),
    "a phase of bombardment": Puzzle(
        strip(6),
        "Gun,red,9,1,0,0101,range=3\nFoot,red,1,1,4,0201\nWall,blue,0,3,0,0401",
        'phases = [<<{ do = "bombard" }, |>>{ do = "move" }, { do = "combat" }]',
        "0601",
    ),
    "activation in turn": Puzzle(
        strip(7),
        "Scout,red,1,1,5,0101\nRam,red,9,9,0,0201\nWall,blue,0,3,0,0301",
        '<<phases = [{ do = "activations", order = "in-turn", formations = ["Scout", "Ram", "Wall"] }]|>>',
        "0601",
    ),
    "chits": Puzzle(
        strip(7),
        "One,red,9,9,4,0201\nOther,red,9,9,4,0201\nWall,blue,0,3,0,0301",
        'stacking = 2\n<<phases = [{ do = "activations", formations = ["One", "Other", "Wall"] }]|>>',
        "0601",
    ),
    "a scheduled turn": Puzzle(
        strip(3),
        "Foot,red,3,3,1,0101\nWall,blue,0,3,0,0201",
        '<<[effects.night]\nturns = "2"\nattack = 3|>>',
        "0201",
        turns=3,
    ),
    "a ford": Puzzle(
        FIELD + "[river]\n0201/0301 0201/0302 0202/0302 0202/0303 0203/0303\n[ford]\n0203/0303\n",
        "Foot,red,3,3,4,0201\nWall,blue,0,3,0,0101,zone=no",
        "[river]\ncost = 'prohibited'\n[hexsides.ford]\ncost = 1\n<<cancels = ['river']|>>",
        "0401",
        turns=2,
    ),
    "a slope": Puzzle(
        FIELD + "[slope]\n0202/0302\n",
        "Foot,red,3,3,2,0101\nWall,blue,0,3,0,0302",
        "[hexsides.slope]\n<<attack = 3|>>",
        "0302",
    ),
    "a trail": Puzzle(
        "01 . m m m .\n02 . m m m .\n[trail]\n0101 0102 0202 0302 0402 0502 0501\n",
        "Foot,red,3,3,3,0101\nWall,blue,0,3,0,0301,zone=no",
        "[routes.trail]\ncost = <<1|4>>",
        "0501",
        turns=2,
    ),
    "a route's bonus": Puzzle(
        strip(9) + "[road]\n0201 0301 0401 0501 0601 0701\n",
        "Foot,red,3,3,2,0101\nWall,blue,0,3,0,0901",
        "[road]\n<<bonus = 5|>>",
        "0801",
    ),
    "demolition": Puzzle(
        BRIDGED,
        "Clerk,red,0,1,0,0101,zone=no\nTank,blue,0,9,6,0701",
        BRIDGE + '<<demolition = { side = "red", rolls = "1..6" }|>>',
        "0201",
        red='home = "0201"',
    ),
    "repair": Puzzle(
        BRIDGED,
        "Tank,red,1,1,3,0201\nSapper,red,1,1,2,0101\nWall,blue,0,3,0,0701",
        "stacking = 2\n" + BRIDGE + 'demolition = { side = "blue", rolls = "1..6"<<, repaired_by = "Sapper"|>> }',
        "0601",
        turns=2,
    ),
    "ports": Puzzle(
        "01 . . ~ ~ . . . .\n",
        "Foot,red,3,3,2,0201\nWall,blue,0,3,0,0801",
        "<<[arrivals]\nby_sea = true|>>",
        "0601",
        turns=3,
        red='home = "0101 0501"\nports = "0101 0501"',
    ),
    "a gun and its sight": Puzzle(
        "01 . . ~ . .\n02 . w ~ . .\n03 . w ~ . .\n",
        "Gun,red,7,1,2,0103,<<range=3|>>\nFoot,red,2,2,1,0502\nWall,blue,0,3,0,0402",
        "",
        "0402",
    ),
    "protective fire": Puzzle(
        strip(7),
        "Gun,red,0,1,2,0101,range=2,<<protective_fire=2|>>\nGuard,red,0,2,0,0501\nTank,blue,6,6,1,0701",
        "",
        "0501",
    ),
    "air points": Puzzle(
        strip(4),
        "Foot,red,6,6,2,0101\nWall,blue,0,3,0,0301",
        '<<[pools.air]\nside = "red"\npoints = 1\nshift = 1|>>',
        "0301",
    ),
    "support in defense": Puzzle(
        strip(4),
        "Guard,red,0,2,0,0201\nTank,blue,6,6,1,0401",
        '<<[pools.air]\nside = "red"\npoints = 1\ndefense = 1|>>',
        "0201",
    ),
    "air superiority": Puzzle(
        strip(6),
        "Scout,red,0,1,2,0301\nFoot,red,6,6,1,0401\nWall,blue,0,3,0,0601",
        '[tallies]\nairfields = { count = "held", side = "red", hexes = "0101" }\n'
        '[events.sky]\nadd = { airfields = <<5|-5>> }\nturns = "2"\noutcomes.red = { rolls = "6" }\n'
        '[pools.air]\nside = "red"\npoints = 1\nwhen = "sky.red"\nshift = 1',
        "0601",
        turns=2,
    ),
    "artillery that wears out": Puzzle(
        strip(4),
        "Foot,red,6,6,1,0101\nPicket,blue,0,3,0,0201\nWall,blue,0,4,0,0301",
        '<<[pools.guns]\nside = "red"\npoints = 3\nwear = 1\nattack = 3|>>',
        "0301",
        turns=2,
    ),
    "a shift by type": Puzzle(
        FIELD,
        "Horse,red,3,3,5,0101\nFoot,red,3,3,2,0102\nWall,blue,0,3,0,0302",
        '<<[effects.combined]\nunits = "Horse"\nwith = "Foot"\nshift = 1|>>',
        "0302",
    ),
    "a shift by ground": Puzzle(
        "01 . w . . . . .\n",
        "Foot,red,6,6,2,0401\nWoodsman,blue,0,3,0,0201\nWall,blue,0,3,0,0601",
        '<<[effects.rangers]\nunits = "red"\nterrain = ["woods"]\nshift = 1|>>',
        "0101",
        turns=2,
    ),
    "an overrun": Puzzle(
        strip(7),
        "Tank,red,9,9,6,0101\nWall,blue,0,3,0,0301",
        '<<[overruns]\nunits = "Tank"\ncost = 1|>>',
        "0601",
    ),
    "lower odds": Puzzle(
        strip(3),
        "Foot,red,9,9,1,0101\nWall,blue,0,3,0,0201",
        "<<[combat]\nlower_odds = true|>>",
        "0201",
        table="AE,DE,EX",
    ),
    "a retreat steered by the winner": Puzzle(
        FIELD,
        "Foot,red,9,9,1,0302\nWall,blue,0,3,1,0402",
        '[zones]\nlock = true\n<<[retreats]\nsteered_by = "enemy"|>>',
        "0402 0502",
        red='home = "0502"',
        table="AE,NE,DR",
    ),
    "displacement": Puzzle(
        strip(4),
        "Tank,blue,9,9,0,0101\nFront,red,0,3,1,0201\nRear,red,0,3,1,0301",
        'first = "blue"\n<<[retreats]\ndisplace = true|>>',
        "0401",
        blue="kill = 1",
        table="AE,NE,DR",
    ),
    "an advance along a retreat": Puzzle(
        strip(6),
        "Foot,red,9,9,1,0101\nWall,blue,0,3,1,0201",
        "[zones]\nlock = true\n<<[advances]\nalong_retreat = true|>>",
        "0301",
        table="AE,NE,D2",
    ),
    "a defender's advance": Puzzle(
        strip(4),
        "Foot,red,0,9,2,0101\nWall,blue,1,3,0,0401",
        "[combat]\ncompulsory = true\n<<[advances]\ndefenders = true|>>",
        "0401",
    ),
    "an exchange": Puzzle(
        FIELD,
        "Foot,red,2,2,3,0102\nMilitia,red,3,3,3,0101\nWall,blue,0,3,0,0302",
        "",
        "0302",
        table="<<EX|NE>>,NE,NE",
    ),
    "return fire": Puzzle(
        strip(5),
        "Foot,red,0,9,2,0101\nWall,blue,1,3,0,0401",
        "[combat]\ncompulsory = true",
        "0401",
        turns=2,
        table="NE,NE,DE",
        legend='<<return_fire = "at-once"|>>',
    ),
    "morale": Puzzle(
        strip(5),
        "Foot,red,6,6,3,0301\nPicket,blue,0,2,0,0101\nWall,blue,0,3,0,0501",
        '[tallies]\nfallen = { count = "lost", units = "blue" }\n[conditions]\n'
        'shaken = { when = "fallen >= 1", for_good = true }\n'
        '<<[effects.wavering]\nunits = "blue"\nwhen = "shaken"\nshift_against = 1|>>',
        "0501",
        turns=2,
    ),
    "a unit that starts reduced": Puzzle(
        strip(5),
        "Guard,red,12,12,0,0101,steps=2,start_steps=1\nFoot,red,10,10,2,0201,steps=2,start_steps=1\nWall,blue,0,3,0,0501",
        "",
        "0501",
        red="<<replacements = 1|>>",
    ),
    "a unit in the pool": Puzzle(
        "01 . . ~ . . . .\n",
        "Clerk,red,0,1,0,0201\nLevy,red,3,3,1,,start_steps=0\nWall,blue,0,3,0,0701",
        "[replacements]\nplaced = true",
        "0501",
        red='replacements = 1\nhome = "0401"\nrebuild_at = "0101"\n<<rebuild_in = "0401"|>>',
    ),
    "untried units": Puzzle(
        "01 . . ~ . . . . . . . . .\n",
        "Foot,red,9,9,1,0101\nWall,blue,0,9,0,0201,<<untried=new|>>\n"
        + "\n".join(f"Mob {n},blue,0,1,0,{n:02}01,<<untried=new|>>" for n in range(4, 13)),
        "",
        "0201",
        share=0.6,
    ),
    "a leader": Puzzle(
        strip(7),
        "General,red,0,0,3,0101,size=0,command=2\nFoot,red,3,3,1,0501\nWall,blue,0,3,0,0701",
        '<<[effects.inspired]\nunits = "red"\ncommanded = true\nattack = 3|>>',
        "0701",
    ),
    "stores": Puzzle(
        strip(7),
        "Wagon,red,0,0,3,0101,size=0\nFoot,red,9,9,1,0501\nWall,blue,0,3,0,0701",
        '<<[stores]\nunits = "Wagon"\nrange = 2\nunfed_attack = "1/3"|[effects.hungry]\nattack = "1/3">>',
        "0701",
    ),
    "a line of supply": Puzzle(
        strip(8),
        "Depot,red,0,1,3,0101\nFoot,red,9,9,1,0601\nWall,blue,0,3,0,0801",
        '[supply]\nattack = "1/3"\nmove = 1\n[lines.carried]\nunits = "Foot"\nsources = "0101"\nlength = 3\n'
        '<<from_units = "Depot"|>>',
        "0801",
    ),
    "an air drop": Puzzle(
        "01 . . ~ m . ~ m . .\n",
        "Clerk,red,0,1,0,0101\nParas,red,3,3,1,0201 0401 0701,turn=1,<<drop=yes|>>\nWall,blue,0,3,0,0901,zone=no",
        "[arrivals]\ndrop_move = 1",
        "0501",
    ),
    "an arrival on a condition": Puzzle(
        "01 . . . . . ~ . .\n",
        "Scout,red,1,1,2,0301\nAlly,red,3,3,2,0801,turn=1,when=beacon >= <<1|2>>\nWall,blue,0,3,0,0501,zone=no",
        '[tallies]\nbeacon = { count = "held", side = "red", hexes = "0101" }',
        "0701",
        turns=2,
    ),
    "rebuilding on a condition": Puzzle(
        "01 . . . . . ~ . .\n",
        "Scout,red,1,1,2,0301\nLevy,red,3,3,2,,start_steps=0\nWall,blue,0,3,0,0501,zone=no",
        '[tallies]\nmine = { count = "held", side = "red", hexes = "0101" }\n'
        '<<[pools.works]\nside = "red"\nrebuilds = "Levy"\ngains = [{ points = 1, when = "mine >= 1" }]|>>',
        "0701",
        turns=2,
        red='rebuild_at = "0801"',
    ),
    "losses and exits together": Puzzle(
        strip(6),
        "Foot,red,9,9,4,0301\nWall,blue,0,3,0,0501",
        f"victory = [<<{ending('fallen >= 1 and away >= 1')}, |>>{OTHERWISE}]\n[tallies]\n"
        'fallen = { count = "lost", units = "blue" }\naway = { count = "exited", units = "red" }',
        turns=2,
        red='exit = { hexes = "0101", points = 0 }',
    ),
    "first to": Puzzle(
        "01 . . . . . ~ . .\n",
        "Scout,red,1,1,2,0301\nRaider,blue,1,1,1,0801",
        f"victory = [<<{ending('ahead', at='end')}, |>>{OTHERWISE}]\n[tallies]\n"
        'ours = { count = "held", side = "red", hexes = "0101" }\n'
        'theirs = { count = "held", side = "blue", hexes = "0701" }\n'
        '[conditions]\nahead = { when = "ours >= 1 and theirs < 1", for_good = true }',
        turns=2,
    ),
    "a ratio of points": Puzzle(
        strip(7),
        "Foot,red,3,3,2,0301\nWall,blue,0,3,0,0701,zone=no",
        f"victory = [<<{ending('red.points > 4 * blue.points', at='end')}, |>>{OTHERWISE}]",
        red='objectives = { "0101" = 6, "0501" = 3 }',
        blue='home = "0501"\nobjectives = { "0501" = 2 }',
    ),
}
