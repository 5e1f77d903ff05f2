"""A scenario's rules, as arrays. A multiplier is a numerator and a denominator, and a rate is in twelfths."""

from enum import IntEnum
from typing import NamedTuple

from wargame_stats.engine import position
from wargame_stats.engine.conditions import Conditions
from wargame_stats.jit.rules import Array, Record, Records

MAX_STEPS, MAX_EVENTS, MAX_STATES, MAX_CLASSES = 8, 4, 4, 6
MAX_POOLS, MAX_TALLIES, MAX_EFFECTS, MAX_LINES = 6, 20, 30, 8
BY_LOT, BY_LOT_EACH_TURN = 2, 3
FIRST_SIDE = 2
"""As a phase's side: that which moves first. The other is one more."""
EVERYONE, EITHER, NO_LIMIT, FORBIDDEN, TWELFTHS = 0, -1, 9999, -9, 12
"""The first is a row of `Rules.chosen`, and `FORBIDDEN` stands for a column."""


class Count(IntEnum):
    """Where each kind of tally begins among them all."""

    TURN = 0
    POINTS = 1
    OUTCOMES = 3
    POOLS = OUTCOMES + MAX_EVENTS
    OWN = POOLS + MAX_POOLS


COUNTS = Count.OWN.value + MAX_TALLIES


class Does(IntEnum):
    """Of a phase."""

    REPLACEMENTS = 0
    MOVE = 1
    COMBAT = 2
    BOMBARD = 3
    ATTRITION = 4
    ACTIVATIONS = 5


class Counts(IntEnum):
    """What one of the scenario's own tallies counts."""

    LOST = 0
    EXITED = 1
    ON_MAP = 2
    HELD = 3


class Per(IntEnum):
    """What an exit scores by, or a tally counts by."""

    UNIT = 0
    STEP = 1
    FACTOR = 2
    HEX = 3


class Fractions(IntEnum):
    """What becomes of a multiplied unit's fraction."""

    KEEP = 0
    UP = 1
    DOWN = 2


class ZoneRetreat(IntEnum):
    """What an enemy zone does to a retreat."""

    BLOCKED = 0
    LOSES_STEP = 1
    FREE = 2


class NoRetreat(IntEnum):
    """The fate of a unit that cannot retreat."""

    ELIMINATED = 0
    LOSES_STEP = 1
    STAYS = 2


class Advance(IntEnum):
    """After combat."""

    NONE = 0
    OPTIONAL = 1
    COMPULSORY = 2


class Losses(IntEnum):
    """What the legend counts them in."""

    STEPS = 0
    UNITS = 1
    FACTORS = 2


class Order(IntEnum):
    """Of a phase's battles."""

    DECLARED = 0
    FREE = 1
    ONE_BY_ONE = 2


class ReturnFire(IntEnum):
    """When the defenders roll."""

    NONE = 0
    AT_ONCE = 1
    ATTACKER_FIRST = 2
    DEFENDER_FIRST = 3


class Fire(IntEnum):
    """The kind of a roll, by which its chart may differ."""

    USUAL = 0
    BOMBARDMENT = 1
    OVERRUN = 2
    RETURN = 3


MULTIPLIER = ("i8", 2)


def _whole(*names: str) -> list[tuple[str, str]]:
    return [(name, "i8") for name in names]


def _truths(*names: str) -> list[tuple[str, str]]:
    return [(name, "?") for name in names]


GROUND = [
    *position.GROUND,
    ("at_the_end", "f8", 2),  # each side's points for holding it
    ("each_turn", "f8", 2),
    ("terrain", "i8"),
    ("entering", "i2", MAX_CLASSES),  # from off the map
    ("effects", "i4"),  # a bit for each that its hex allows
    ("tallies", "i4"),  # a bit for each of the scenario's own that counts it
    ("sources", "u2"),  # these two have a bit for each line of supply
    ("network", "u2"),
    *((name, "u1") for name in ("exits", "sudden", "ports", "rebuilds", "needs_no_supply", "bridges")),  # by side
    ("counts", "?"),  # whether its control matters
    ("halts", "?"),
]
HEXSIDE = [("crossing", "u1"), ("routes", "u1"), ("attacks", "i1"), *_truths("bars_retreat", "is_open")]
"""`attacks` is 1 or -1 where a kind opens or closes it to them. It `is_open` if some unit could cross."""
TERRAIN = [*_whole("shift", "drm", "effects"), ("defense", *MULTIPLIER), ("attack", "i8", (MAX_CLASSES, 2))]
TERRAIN += _truths("bars_advance")
CROSSING = [*_whole("shift", "drm", "effects"), ("attack", *MULTIPLIER), ("defense", *MULTIPLIER)]
"""The first is none."""
BRIDGE = [("hexes", "i8", 2), ("ways", "i8", 2), *_whole("side", "repaired_by", "faces")]
"""The last is its row of `Rules.event_faces`, in which an `outcome` of 1 destroys it."""
MEANING = [("loses", "i8", 2), ("retreats", "i8", 2), ("state", "i8", 2), ("guns_retreat", "?")]
"""For the side that rolls, and the other."""
STATE = [("attack", *MULTIPLIER), ("defense", *MULTIPLIER), *_whole("again", "turns")]
OUTCOME = [("move", *MULTIPLIER), ("attack", *MULTIPLIER), *_whole("shift", "drm", "side"), ("points", "f8")]
OUTCOME += _truths("delay")
FACE = _whole("roll", "ways", "outcome")
"""`ways` counts those of the faces before it too."""
PHASE = [
    *_whole("does", "side", "trigger", "next", "units", "formation"),  # the last two are rows of `Rules.chosen`
    *_whole("logged", "effects", "layer"),  # its name or `NONE`; a bit for each; its first row of `Rules.costs`
    *_whole("first_chit", "last_chit", "count"),
    *_truths("traces", "by_lot"),  # the first is false where supply cannot have changed
]
CHIT = _whole("phase", "side", "name")
EFFECT = [
    *((name, *MULTIPLIER) for name in ("move", "attack", "defense")),
    *_whole("trigger", "extra_move", "most_hexes", "shorter_retreat"),
    ("shift", "i8", 2),  # these two are by role
    ("drm", "i8", 2),
]
TALLY = [
    *_whole("counts", "per", "units", "side", "supplied", "in_zone"),
    ("at_the_end", "f8", 2),
    ("each_turn", "f8", 2),
]
POOL = [
    *_whole("side", "trigger", "wear", "most", "near", "within", "rebuilds", "first_gain", "last_gain"),
    *((name, "i8", 2) for name in ("strength", "shift", "drm")),  # by role
    ("losses", "i8", COUNTS),
    *_truths("saved", "by_factor"),
]
GAIN = _whole("points", "trigger")
LINE = [*_whole("side", "length", "routes", "from_units"), *_truths("keeps", "exists")]
"""The first two are the sides' own."""
SIDE = [
    ("step", "f8"),
    ("exit_points", "f8"),
    *_whole("exit_per", "rebuild_entry", "port_entry"),
    *_whole("holds", "kills", "exits", "from_turn"),  # these and the next are for its sudden death, and 0 is never
    ("lead", "f8"),
    ("exit_worth", "f8"),  # to the players, beyond its points
    *_truths("has_sources", "has_goal", "has_stores"),
]
SETTINGS = [
    *_whole("first", "enter", "leave", "retreat", "advance", "no_retreat", "fractions", "losses", "order"),
    *_whole("least_shift", "least_drm", "return_fire", "patience", "drop_move", "bonus", "bonus_route"),
    ("bonus_rows", "i8"),  # a bit for each row of `Ways.costs` in which that route counts
    *_whole("most_guns", "most_advancing", "sight", "store_range", "overrun_cost", "overrun_shift"),
    *_whole("unopposed", "alone"),  # the effects that have no `against`, and those that have no `with`
    *_whole("anyhow", "everywhere"),  # those that depend on neither, nor on a crossing; and not even on the ground
    ("by_standing", "i8", (2, 2)),  # the effects of a unit, by whether it is supplied and commanded
    ("adds", "i8", (MAX_EVENTS, COUNTS)),
    ("most_events", "i8"),  # in a turn
    ("longest_path", "i8"),
    ("per_point", "i8"),  # what a movement point counts in `Rules.costs`
    ("one", "i8"),  # what a factor counts in an attack
    ("worth", "f8"),  # of a victory point to the players, in units
    *((name, *MULTIPLIER) for name in ("supply_attack", "supply_defense", "supply_move", "unfed_attack")),
    *_truths("stop", "lock", "direct", "block_supply", "friends_negate", "one_hex", "compulsory", "attrition"),
    *_truths("friends_cover"),  # as `friends_negate` does for supply, but for retreats
    *_truths("anywhere", "duty_by_zones", "lower_odds", "exchange_multiplied", "weaker_loses_all"),
    *_truths("fire_in_zone", "several_hexes", "against_bombardment", "fire_displaced"),
    *_truths("enemy_steers", "bends", "further", "displace", "defenders_advance", "along_retreat"),
    *_truths("together", "moves_on", "attacks_again", "captured"),
    *_truths("enter_in_zone", "enter_empty", "queue", "garrison", "by_sea", "replace_in_zone", "once", "placed"),
    *_truths("surrounding", "scores_supply"),  # whether the legend has a situation for it, and a tally scores by it
    *_truths("has_tests", "has_guns", "has_helpless", "has_leaders", "has_overruns"),
    *_truths("has_plain_moves", "is_plain"),  # whether moves, and all the rules, are without further mechanisms
]


class Chart(NamedTuple):
    """The combat table, laid out for every attack."""

    numbers: Array
    """The chart of a roll: by terrain, crossing, `Fire`, and whether the defenders are surrounded."""
    measures: Array
    """By chart: what an attack, a defense and a factor count in the numerator of the odds, and in the denominator."""
    rungs: Array
    """By chart and rung, each as a `crt.rungs.Rung`."""
    cells: Array
    """Results, by chart, rungs reached, shift, modifier and face; or `NONE` where no attack is allowed."""
    columns: Array
    """By the first three of those."""
    bounds: Array
    """By chart: the highest column of an attack that is not fed, and the lowest of an overrun."""
    faces: Records
    meanings: Records
    states: Records


class Ways(NamedTuple):
    """By hex and side; or in `Rules.bridge_forms`, by bridge, whether it is destroyed, and end."""

    costs: Array
    """With one more axis in front: the class of unit, and then those again for each route that a phase goes along."""
    passable: Array
    """1 if supply crosses."""
    touching: Array
    """The neighbour that a zone reaches."""
    hexsides: Records


class Rules(NamedTuple):
    """They never change, but for the `ways` of a scenario with bridges, of which each game has its own."""

    settings: Record
    sides: Records
    terrain: Records
    crossings: Records
    chart: Chart
    ways: Ways
    bridges: Records
    bridge_forms: Ways
    sight: Array
    """By hex, and then by the rows and the axial columns to another. It is empty if nothing blocks sight."""
    counting: Array
    """The hexes whose control matters."""
    places: Array
    set_up_order: Array
    chosen: Array
    """Whether each unit is in each choice of units."""
    strengths: Array
    """By unit, role and steps lost: as they are listed, for those that are untried."""
    incomes: Array
    """By turn: each side's own replacements, and then each pool's points."""
    event_turns: Array
    """By event and turn."""
    event_faces: Records
    """By event and face. The bridges' dice follow."""
    outcomes: Records
    phases: Records
    chits: Records
    conditions: Conditions
    tallies: Records
    effects: Records
    pools: Records
    gains: Records
    lines: Records
