import json
import tomllib
from collections import Counter

import pytest

import wargame_stats
from tests.games.frankfurt import frankfurt_twin as twin

OTHER_VALUES = {
    "activation": {"us": "2+"},
    "soviet_strikes": {"turn_3": 5, "turn_5": 1, "turn_7": 3},
    "air_bombardment": {"soviet": 6},
    "bombardment_terrain": {"woods": -2, "rough": 0, "town": -1, "urban": -3},
    "spotting": {
        "us": {"0-4": 0, "5-8": 1, "9+": 3},
        "west_german": {"0-4": 0, "5-8": 1, "9+": 3},
        "soviet": {"0-1": 0, "2+": 2},
    },
    "star": {"artillery": 1, "ew": 0},
    "jamming": {
        "soviet_area": {"0-6": "2+", "7-12": "6+"},
        "soviet_formation": "8+",
        "nato_area": {"0-3": "4 or less", "4-8": "never"},
        "nato_formation": "3-6",
    },
}
# In column n of 4, counted from 1, n rolls of the ten give * and n more give D.
BOMBARDMENT = """\
"armor, cavalry, base",5,10,20,30
"mech, hq",4,8,12,16
"infantry, artillery, ew",2,3,6,9
""" + "".join(
    f"{roll}," + ",".join("*" if roll >= 10 - n else "D" if roll >= 10 - 2 * n else "-" for n in range(1, 5)) + "\n"
    for roll in range(10)
)


def as_toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items()) + " }"
    return json.dumps(value)


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """The template, filled in with charts that are unlike the stand-in."""
    folder = tmp_path_factory.mktemp("frankfurt") / "charts"
    wargame_stats.new_charts(folder, "frankfurt")
    values = tomllib.loads((folder / "charts.toml").read_text("utf-8"))
    for section, filled in (twin.VALUES | OTHER_VALUES).items():
        values[section] |= filled
    (folder / "charts.toml").write_text("".join(f"{key} = {as_toml(item)}\n" for key, item in values.items()))
    rows = [["Die roll", *twin.COLUMNS]]
    rows += [[str(roll), *(twin.TABLE[column, roll] for column in twin.COLUMNS)] for roll in range(-3, 13)]
    (folder / "combat.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    markers = [
        f"{nationality},{steps},{armor[0]}-{armor[1]},{mech[0]}-{mech[1]},{count}\n"
        for (nationality, steps), mix in twin.MARKERS.items()
        for (armor, mech), count in Counter(mix).items()
    ]
    (folder / "markers.csv").write_text("nationality,steps,armor,mech,count\n" + "".join(markers))
    (folder / "bombardment.csv").write_text(BOMBARDMENT)
    return str(folder)
