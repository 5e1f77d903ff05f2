"""The combat sequence of Roads to Leningrad by brute force. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from itertools import product

COLUMNS = {
    "assault": {"1:2": Fraction(1, 2), "1:1": 1, "1.5:1": Fraction(3, 2), "2:1": 2, "3:1": 3, "4:1": 4, "6:1": 6},
    "mobile": {"1:4": Fraction(1, 4), "1:1.5": Fraction(2, 3), "1:1": 1, "2:1": 2, "2.5:1": Fraction(5, 2), "5:1": 5},
}
ROLLS = {"assault": range(-2, 15), "mobile": range(12)}
CELLS = ["D3/R", "D2", "D1/R", "A1/D2/R", "R", "A2/D1", "A1/R", "-", "AR/D1", "A1", "A2/AR"]
# Neighbouring cells all differ, so that a slip of one row or column shows.
TABLES = {
    name: {
        (column, roll): CELLS[(roll - 3 * at) % len(CELLS)] for at, column in enumerate(labels) for roll in ROLLS[name]
    }
    for name, labels in COLUMNS.items()
}
VALUES = {
    "terrain": {"clear": 0, "woods": 2, "marsh": -1, "swamp": 3, "hill": 4, "town": 1},
    "modifiers": {"strongpoint": 2, "stream": 2, "river": 3, "attacking_air": -2, "defending_air": 3},
    "halved": {"river": 1},
    "limits": {"differential": 3, "net_modifier": 7},
    "command": {"point": -2},
    "air_check": {"mobile": -1, "woods": 2, "cloudy": 3, "rain": 4},
    "artillery_check": {"mobile": 2, "assault": -2, "woods": 3},
    "ground_check": {"mobile": -1, "assault": 1, "three_hexes": 2},
}
DIE = range(1, 11)


def arm(units, kind):
    return [unit for unit in units if unit["kind"] == kind]


def ground(units):
    return [unit for unit in units if unit["kind"] not in ("artillery", "air")]


def worn(unit):
    return unit["er"] - 2 * unit.get("disrupted", 0) - unit.get("unsupplied", 0)


def lead(units, rating=worn):
    return next((unit for unit in units if unit.get("lead")), None) or max(units, key=rating)


def printed(unit):
    return unit["er"]


def over_the_die(effect):
    return [(value, Fraction(count, 10)) for value, count in Counter(map(effect, DIE)).items()]


def check_modifier(check, options, points):
    values = VALUES[f"{check}_check"]
    holds = [options.get("sequence"), options.get("terrain"), options.get("weather")]
    holds.append("three_hexes" if options.get("hexes", 1) >= 3 else None)
    return sum(values.get(name, 0) for name in holds) + VALUES["command"]["point"] * options.get(points, 0)


def air_support(units, options, points):
    planes, drm = arm(units, "air"), check_modifier("air", options, points)
    if not planes:
        return [(0, 1)]
    return over_the_die(lambda die: sum(u["strength"] for u in planes) * (die + drm <= lead(planes, printed)["er"]))


def fire(units, options, points, soft):
    guns, drm = arm(units, "artillery"), check_modifier("artillery", options, points)

    def support(die):
        failed, total = die + drm > lead(guns, printed)["er"], 0
        if failed and die + drm >= 10:
            return 0
        for gun in guns:
            value = gun["strength"]
            for halving in failed, soft, gun.get("halved"):
                value = max(value // 2, 1) if halving else value
            total += value
        return total

    return over_the_die(support) if guns else [(0, 1)]


def coordination(attackers, options):
    if options.get("hexes", 1) == 1 and not any(unit.get("disrupted") for unit in attackers):
        return [(0, 1)]
    drm = check_modifier("ground", options, "ground_points")
    return over_the_die(lambda die: 0 if die + drm <= lead(attackers)["er"] else 2)


def reactions(reserves):
    def tries(unit):
        return over_the_die(lambda die: die + VALUES["command"]["point"] * unit.get("points", 0) <= unit["er"])

    for rolled in product(*map(tries, reserves)):
        chance = Fraction(1)
        for _, each in rolled:
            chance *= each
        yield [unit for unit, (passed, _) in zip(reserves, rolled, strict=True) if passed], chance


def standing(present, leader, options):
    if not (options.get("no_retreat") and options.get("strongpoint") and sum(u.get("steps", 2) for u in present) > 1):
        return [(False, 1)]
    drm = VALUES["command"]["point"] * options.get("no_retreat_points", 0)
    return over_the_die(lambda die: die + drm <= worn(leader))


def combined_arms(attackers, present, options):
    able = {unit["kind"] for unit in attackers if not unit.get("disrupted") and not unit.get("river")}
    return (
        {"armor", "motorized"} <= able
        and not any(unit["kind"] in ("armor", "anti-tank") for unit in present)
        and options.get("terrain") not in ("swamp", "town")
        and not options.get("strongpoint")
        and options.get("weather") != "rain"
    )


def mobile_allowed(attackers, options):
    return (
        options.get("sequence") == "mobile"
        and options.get("weather") != "rain"
        and bool(arm(attackers, "armor"))
        and options.get("terrain") not in ("town", "hill", "swamp")
        and not options.get("strongpoint")
        and not all(unit.get("river") for unit in ground(attackers))
    )


def within(limit, value):
    return max(-VALUES["limits"][limit], min(VALUES["limits"][limit], value))


def modifier(attackers, leader, options):
    others = VALUES["modifiers"]
    total = VALUES["terrain"][options.get("terrain", "clear")]
    total += sum(others[name] for name in ("strongpoint", "stream") if options.get(name))
    total += others["river"] * all(unit.get("river") for unit in attackers)
    total += within("differential", worn(leader) - worn(lead(attackers)))
    obstacle = options.get("stream") or options.get("strongpoint") or options.get("terrain") == "town"
    return total + options.get("drm", 0) - bool(obstacle and any(unit.get("engineer") for unit in attackers))


def ground_strength(attackers):
    halved = sum(unit["strength"] for unit in attackers if unit.get("halved") or unit.get("river"))
    return sum(unit["strength"] for unit in attackers) - halved + halved // 2


def column_of(attack, defense, options):
    ratios = COLUMNS[options.get("use_table", "assault")]
    reached = max(sum(attack >= ratio * defense for ratio in ratios.values()) - 1, 0)
    return list(ratios)[min(max(reached + options.get("shift", 0), 0), len(ratios) - 1)]


def aftermath(cell, ours, theirs, stands):
    parts = cell.split("/")
    lost = min(ours, sum(int(part[1]) for part in parts if part in ("A1", "A2")))
    killed = min(theirs, sum(int(part[1]) for part in parts if part[0] == "D") + (stands and "R" in parts))
    retreats = "R" in parts and not stands and killed < theirs
    cleared = retreats or killed == theirs
    return lost, killed, retreats, cleared, cleared and lost < ours and "AR" not in parts


def completed(units, er, gun):
    extra = [{"kind": "artillery", "strength": gun}] if gun else []
    return [{"kind": "infantry", "er": er} | unit for unit in units + extra]


def before_the_roll(attackers, defenders, present, leader, options):
    """The chances of (column, modifier, No Retreat), given who has reacted."""
    troops, found = ground(attackers), Counter()
    attack, defense = ground_strength(troops), sum(unit["strength"] for unit in present)
    soft = options.get("terrain") == "swamp" or (options.get("terrain"), options.get("weather")) == ("marsh", "rain")
    base = modifier(troops, leader, options) - combined_arms(troops, present, options)
    for (stands, a), (air, b), (cover, c), (guns, d), (reply, e), (muddle, f) in product(
        standing(present, leader, options),
        air_support(attackers, options, "air_points"),
        air_support(defenders, options, "defending_air_points"),
        fire(attackers, options, "artillery_points", soft),
        fire(defenders, options, "defending_artillery_points", False),
        coordination(troops, options),
    ):
        sky = air * VALUES["modifiers"]["attacking_air"] + cover * VALUES["modifiers"]["defending_air"]
        column = column_of(attack + min(guns, attack), defense + min(reply, defense), options)
        found[column, within("net_modifier", base + stands + muddle + sky), stands] += a * b * c * d * e * f
    return found


def fight(attackers, defenders, options):
    """The chances of (column, modifier, result, both sides' losses, retreat, hex cleared, hex taken)."""
    attackers = completed(attackers, options.get("er"), options.get("artillery"))
    defenders = completed(defenders, options.get("defending_er"), options.get("defending_artillery"))
    holders = [unit for unit in ground(defenders) if not unit.get("reacting")]
    leader, table, found = lead(holders), options.get("use_table", "assault"), Counter()
    refused = Fraction(sum(die <= leader["er"] for die in DIE), 10) if options.get("refusal") else Fraction(0)
    found["refused", 0, "refused", 0, 0, True, True, True] = refused
    ours = sum(unit.get("steps", 2) for unit in ground(attackers))
    for joined, first in reactions([unit for unit in defenders if unit.get("reacting")]):
        theirs = sum(unit.get("steps", 2) for unit in holders + joined)
        states = before_the_roll(attackers, defenders, holders + joined, leader, options)
        for (column, drm, stands), second in states.items():
            chance = (1 - refused) * first * second / 10
            for die in DIE:
                cell = TABLES[table][column, min(max(die + drm, ROLLS[table][0]), ROLLS[table][-1])]
                found[column, drm, cell, *aftermath(cell, ours, theirs, stands)] += chance
    return dict(+found)
