"""Ground combat of Drive on Frankfurt by brute force, from the rules. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

COLUMNS = {"1:2": Fraction(1, 2), "1:1.5": Fraction(2, 3), "1:1": 1, "1.5:1": Fraction(3, 2), "2:1": 2, "3:1": 3}
COLUMNS |= {"5:1": 5, "8:1": 8}
CELLS = ["2R/0", "2R/1", "1R/0", "1R/1", "0R/0", "2/0R", "1/0R", "1/1R", "0/1R", "1/2R", "0/2R"]
# Neighbouring cells all differ, so that a slip of one row or column shows.
TABLE = {
    (column, roll): CELLS[(3 * at + roll + 7) % len(CELLS)]
    for at, column in enumerate(COLUMNS)
    for roll in range(-3, 13)
}
# (nationality, steps): each marker's armor and mech values, as (attack, defense)
MARKERS = {
    ("soviet", 3): [((13, 9), (9, 12)), ((11, 7), (8, 8)), ((11, 7), (8, 8))],
    ("soviet", 2): [((7, 5), (4, 6)), ((8, 6), (7, 4)), ((10, 7), (5, 9)), ((10, 7), (5, 9))],
    ("soviet", 1): [((2, 1), (1, 2)), ((5, 3), (3, 5)), ((6, 4), (4, 3))],
    ("us", 2): [((9, 7), (5, 8)), ((12, 10), (7, 11)), ((6, 6), (4, 5))],
    ("us", 1): [((3, 2), (2, 4)), ((3, 2), (2, 4)), ((6, 5), (5, 6))],
    ("west-german", 2): [((8, 5), (6, 7)), ((7, 9), (3, 6)), ((11, 8), (9, 10))],
    ("west-german", 1): [((4, 3), (1, 3)), ((5, 6), (3, 2)), ((2, 2), (4, 7))],
}
VALUES = {
    "attack_type": {"hasty": -2, "deliberate": 1, "assault": 3},
    "terrain": {"clear": 0, "woods": -2, "rough": -1, "town": -3, "urban": -4},
    "modifiers": {"minor_river": -2, "major_river": -1, "from_clear": -1, "attacker_jammed": -3, "defender_jammed": 1},
    "halved_from_clear": {"clear": 1, "woods": 0, "rough": 1, "town": 0, "urban": 1},
    "air": {"soviet_attack": 2, "soviet_defense": -2, "nato_attack": 3, "nato_defense": -1},
    "hasty_artillery": {"soviet_unstacked": 0, "nato": 3, "nato_other_brigade": 1},
    "air_defense": {"soviet_aborts": "5-7", "soviet_kills": "8+", "nato_aborts": "6-8", "nato_kills": "9+"},
}
MISSES = {"soviet": range(5), "nato": range(6)}  # the rolls on which each side's air defense has no effect
COMBAT = ("armor", "cavalry", "mech", "infantry")


def side(nationality):
    return "soviet" if nationality == "soviet" else "nato"


def steps(unit, nationality):
    full = (3 if nationality == "soviet" else 2) if unit["kind"] in ("armor", "mech") else 1
    return unit.get("steps", full)


def fighting(units):
    """Those whose values count: parenthesized values do only where there is no combat unit (6.1)."""
    return [unit for unit in units if unit["kind"] in COMBAT] or in_hex(units)


def in_hex(units):
    return [unit for unit in units if unit["kind"] in (*COMBAT, "support") or unit.get("stacked")]


def draws(units, nationality, value):
    """Every way for the units to draw different markers, as a list of all their strengths."""
    sizes = sorted({unit["steps"] for unit in units if unit.get("marker")})
    needed = {size: sum(bool(unit.get("marker")) and unit["steps"] == size for unit in units) for size in sizes}
    for hands in product(*(permutations(MARKERS[nationality, size], needed[size]) for size in sizes)):
        piles = {size: list(hand) for size, hand in zip(sizes, hands, strict=True)}
        yield [
            piles[unit["steps"]].pop()[unit["kind"] == "mech"][value] if unit.get("marker") else unit.get("strength", 1)
            for unit in units
        ]


def flights(units, sure, enemy):
    """The chances of the helicopters' total value at the battle."""
    totals = Counter({sure: Fraction(1)})
    for unit in units:
        if unit["kind"] == "helicopter":
            rolls = list(product(range(10), repeat=unit.get("fires", 0)))
            through = Fraction(sum(all(die in MISSES[enemy] for die in dice) for dice in rolls), len(rolls))
            after = Counter()
            for total, chance in totals.items():
                after[total + unit["strength"]] += chance * through
                after[total] += chance * (1 - through)
            totals = +after
    return totals


def exposed(unit, options):
    return unit["kind"] in ("armor", "cavalry") or options.get("attack_type") == "hasty"


def from_clear(unit, options):
    return exposed(unit, options) and (unit.get("from_clear") or options.get("from_clear"))


def halved(strength, unit, options):
    terrain, value = options.get("terrain", "clear"), Fraction(str(strength))
    if terrain == "urban" and exposed(unit, options):
        value /= 2
    if unit.get("river") or options.get("river"):
        value /= 2
    if from_clear(unit, options) and VALUES["halved_from_clear"][terrain]:
        value /= 2
    return value


def guns(units, key):
    return sum(unit.get(key, 0) for unit in units if unit["kind"] == "artillery" and not unit.get("jammed"))


def modifier(attackers, defenders, options, us, them):
    """All but the bonus of air strikes with a US helicopter."""
    others, ground, kind = VALUES["modifiers"], fighting(attackers), options.get("attack_type")
    total = options.get("drm", 0) + VALUES["attack_type"].get(kind, 0)
    total += VALUES["terrain"][options.get("terrain", "clear")]
    if options.get("minor_river"):
        total += others["minor_river"]
    if options.get("river") or all(unit.get("river") for unit in ground):
        total += others["major_river"]
    if any(from_clear(unit, options) for unit in ground):
        total += others["from_clear"]
    if options.get("attacker_jammed") or any(unit.get("jammed") for unit in ground):
        total += others["attacker_jammed"]
    if options.get("defender_jammed") or any(unit.get("jammed") for unit in fighting(defenders)):
        total += others["defender_jammed"]
    total += options.get("artillery", 0) + guns(attackers, "hasty_modifier" if kind == "hasty" else "modifier")
    total -= options.get("defending_artillery", 0)
    if len([unit for unit in in_hex(defenders) if unit.get("strength", 1)]) == 1:  # a lone gun cannot support itself
        defenders = [unit for unit in defenders if not unit.get("stacked")]
    if options.get("defender_jammed"):
        defenders = [unit for unit in defenders if not unit.get("stacked")]
    total -= guns(defenders, "hasty_modifier")
    total += options.get("air", 0) * VALUES["air"][f"{side(us)}_attack"]
    return total + options.get("defending_air", 0) * VALUES["air"][f"{side(them)}_defense"]


def column_of(attack, defense, shift):
    reached = [label for label, ratio in COLUMNS.items() if attack >= ratio * defense]
    if not reached:
        return "<1:2"
    return list(COLUMNS)[min(max(len(reached) - 1 + shift, 0), len(COLUMNS) - 1)]


def aftermath(cell, ours, theirs, options):
    left, right = cell.split("/")
    lost = ours if "R" in left and options.get("attacker_blocked") else min(int(left[0]), ours)
    killed = theirs if "R" in right and options.get("no_retreat") else min(int(right[0]), theirs)
    cleared = "R" in right or killed == theirs
    taken = cleared and lost < ours and "R" not in left
    return lost, killed, "R" in left and lost < ours, "R" in right and killed < theirs, cleared, taken


def strengths(units, nationality, sure, enemy, value, worth):
    """The chances of a side's (total strength, whether a helicopter is there)."""
    ground, found = fighting(units), Counter()
    hands = list(draws(ground, nationality, value))
    for hand, (flown, chance) in product(hands, flights(units, sure, side(enemy)).items()):
        found[sum(map(worth, hand, ground)) + flown, flown > 0] += chance / len(hands)
    return found.items()


def fight(attackers, defenders, options):
    """The chances of (column, result, both sides' losses, both sides' retreats, hex cleared, hex taken)."""
    us, them = "soviet", options.get("nato", "us")
    if options.get("attacker") == "nato":
        us, them = them, us
    attackers = [{"kind": options.get("kind")} | unit for unit in attackers]
    ours = sum(steps(unit, us) for unit in fighting(attackers))
    theirs = sum(steps(unit, them) for unit in in_hex(defenders))
    base, found = modifier(attackers, defenders, options, us, them), Counter()
    attacks = strengths(attackers, us, options.get("helicopters", 0), them, 0, lambda n, u: halved(n, u, options))
    defenses = strengths(defenders, them, options.get("defending_helicopters", 0), us, 1, lambda n, _: n)
    for ((attack, flying), first), ((defense, covered), second) in product(attacks, defenses):
        drm = base + (us == "us" and flying and options.get("air", 0) > 0)
        drm -= them == "us" and covered and options.get("defending_air", 0) > 0
        column = column_of(attack, defense, options.get("shift", 0))
        for die in range(10):
            cell = "2R/0" if column == "<1:2" else TABLE[column, min(max(die + drm, -3), 12)]
            found[column, cell, *aftermath(cell, ours, theirs, options)] += first * second / 10
    return dict(found)
