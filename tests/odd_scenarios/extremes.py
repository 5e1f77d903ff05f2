"""Valid scenarios that press on one buffer, loop or division each. All must play."""

from .plain import central_front, changed, classic, seven_days

_ROUT = "Die,1:1,2:1\n" + "".join(f"{roll},D2,D2\n" for roll in range(1, 7))
_FASTER = {
    "rush": {"turns": "1..2", "outcomes": {"on": {"rolls": "1..6", "move": 10}}},
    "mud": {"turns": "3", "outcomes": {"on": {"rolls": "1..6", "move": "1/12"}}},
}
_FAR_APART = {"red": {"objectives": {"west edge": 1}, "home": "east edge"}, "blue": {}}
_NUCLEAR = {"options": {"nuclear": True}, "nuclear_points": {"pact": 999, "nato": 999}}
_SUPPORTED = {"air_points": {"pact": 99, "nato": 99}, "chemicals": {"pact": [99], "nato": [99]}}


def _one_long_march():
    """Blue never arrives, and the lot of the events lets Red cross a map whose rows are joined only at their ends."""
    files = classic(9, 99, 2, sides=_FAR_APART, events=_FASTER, grid={"numbers": "row-column", "hexes": "rows"})
    walls = {2: ["."] + ["~"] * 98, 0: ["~"] * 98 + ["."]}
    rows = "".join(f"{row} {' '.join(walls.get(row % 4, ['.'] * 99))}\n" for row in range(1, 10))
    lake = 'terrain.lake={ letter = "~", cost = "prohibited" }'
    places = ["units.red.place=0199", "units.blue.place=0101", "units.blue.turn=9", "sides.red.objectives={ 0901 = 1 }"]
    return changed(files | {"map.txt": f"[terrain]\n{rows}"}, lake, *places, "units.red.move=30", "units.blue.move=0")


EXTREMES = {
    "classic": {
        "a side with no attack": lambda: changed(classic(), "units.red.attack=0"),
        "one hex": lambda: changed(classic(1, 1), "units.all.turn=1"),
        "all in two hexes": lambda: changed(classic(1, 2, 200, combat={"compulsory": True}), "units.all.size=0"),
        "a longer retreat than the map": lambda: changed(
            classic() | {"combat.csv": _ROUT}, "legend.results.D2.defender_retreats=1000"
        ),
        "long retreats": lambda: changed(
            classic(30, 30, 60, 6, zones={"retreat": "loses-step"}) | {"combat.csv": _ROUT},
            *("legend.results.D2.defender_retreats=20", "units.all.steps=8", "units.all.move=99"),
        ),
        "the greatest strengths": lambda: changed(
            classic(1, 2, 200, river={"attack": "1/12"}, supply={"attack": 10, "defense": "11/12", "length": 0}),
            *("units.all.size=0", "units.all.attack=999", "units.all.defense=999", "terrain.clear.defense=10"),
        ),
        "events that quicken and slow": _one_long_march,
    },
    "seven-days": {
        "one hex": lambda: seven_days(1, 1, 1),
        "all fly": lambda: changed(seven_days(30, 30, 120), "units.all.type=heliborne"),
        "no attack in NATO": lambda: changed(seven_days(), "units.us.type=static"),
        "one static stack": lambda: changed(
            seven_days(units=300, set_up_range=0), "units.us.type=static", "units.us.place=0404"
        ),
        "the most support": lambda: changed(seven_days(4, 4, 6), "support.all.markers=99", "resupply=true"),
        "the longest columns": lambda: seven_days(1, 99, 2, 9),
    },
    "central-front": {
        "no attack": lambda: changed(central_front(), "units.all.attack=0"),
        "the smallest map": lambda: central_front(2, 4, 3, full_rules=False, interdiction=8, **_NUCLEAR),
        "one row": lambda: central_front(1, 9, 6, entries={"east": "0108 0109"}, **_SUPPORTED),
        "the most support": lambda: central_front(units=24, strike={"targets": 99}, **_SUPPORTED, **_NUCLEAR),
        "a long queue": lambda: central_front(2, 40, 280, 4) | {"forces.csv": _only_soviets(140)},
        "a static unit in every hex": lambda: central_front(6, 12, 30, 6, "c", static_units=99),
    },
}


def _only_soviets(count):
    return "unit,turn,place\n" + "".join(f"U{n},1,east\n" for n in range(count))
