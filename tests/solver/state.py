"""A position, packed into one integer. Units 0 to 2 are Red's and 3 to 5 Blue's; a set of hexes is a mask of bits."""

GONE = 31  # the hex of an eliminated unit

# Each unit has five bits for its hex and one for a lost step. The other fields follow, as (first bit, mask).
HELD = (36, 3)  # the objectives that Red controls
HALF = (38, 7)  # player turns gone
PHASE = (41, 15)
TARGETS = (45, 63)  # two bits an attacker: 0, or 1 + the first enemy in the hex that it is yet to attack
ACTIVE = (51, 7)  # a bit for each of the moving side's units: it has moved, or it attacks in this battle
BATTLE = (54, 31)  # the hex
RESULT = (59, 15)

MOVE, DECLARE, PICK, ROLL, ATTACKER_LOSS, DEFENDER_LOSS, DEFENDER_RETREAT, ATTACKER_RETREAT, ADVANCE, OVER = range(10)


def get(state, field):
    """The value of a field."""
    return state >> field[0] & field[1]


def put(state, field, value):
    """The state with a field changed."""
    return state & ~(field[1] << field[0]) | value << field[0]


def mover(state):
    """The side whose turn it is: 0 for Red, 1 for Blue."""
    return get(state, HALF) & 1


def hex_of(state, unit):
    """Where a unit stands, or `GONE`."""
    return state >> 6 * unit & 31


def worn(state, unit):
    """1 if a unit has lost a step, or else 0."""
    return state >> 6 * unit + 5 & 1


def eliminate(state, unit):
    """The state without a unit."""
    return put(state, (6 * unit, 63), GONE)


def take(state, side, objectives):
    """The state in which a side has gained control of some objectives."""
    held = get(state, HELD)
    return put(state, HELD, held & ~objectives if side else held | objectives)


def enter(rules, state, unit, hex):
    """The state in which a unit stands in a hex, and controls it."""
    return take(put(state, (6 * unit, 31), hex), unit // 3, rules.objective[hex])


def stack(state, side, hex):
    """A side's units in a hex, as three bits."""
    found = 0
    for each in range(3):
        found |= int(hex_of(state, 3 * side + each) == hex) << each
    return found


def count(units):
    """How many of three bits are set."""
    return (units & 1) + (units >> 1 & 1) + (units >> 2)


def presence(rules, state, side):
    """The hexes that a side stands in, and those in its zones."""
    hexes = zones = 0
    for unit in range(3 * side, 3 * side + 3):
        hexes |= 1 << hex_of(state, unit)
        zones |= rules.around[hex_of(state, unit)]
    return hexes, zones


def lowest(rules, hexes):
    """The first of a set of hexes."""
    return rules.logarithm[(hexes & -hexes) % 37]
