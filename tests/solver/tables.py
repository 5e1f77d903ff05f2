"""The combat tables of the drawn scenarios."""

from .scenario import Table

RESULTS = {
    "AE": {"attacker_loses": "all"},
    "AX": {"attacker_loses": 1, "attacker_retreats": 1},
    "AL": {"attacker_loses": 1},
    "AR": {"attacker_retreats": 1},
    "NE": {},
    "EX": {"attacker_loses": 1, "defender_loses": 1},
    "DR": {"defender_retreats": 1},
    "DL": {"defender_loses": 1},
    "DX": {"defender_loses": 1, "defender_retreats": 1},
    "D2": {"defender_loses": 2},
    "DE": {"defender_loses": "all"},
}


def table(odds, *rows):
    """A table from its labels and rows, each with spaces between its cells."""
    cells = [row.split() for row in rows]
    used = {code: result for code, result in RESULTS.items() if any(code in row for row in cells)}
    return Table([tuple(map(int, label.split(":"))) for label in odds.split()], cells, used)


FLUID = table(
    "1:2 1:1 2:1 3:1 4:1",
    "AX  AR  AR  NE  DR",
    "AX  AR  NE  DR  DR",
    "AR  NE  DR  DR  DX",
    "AR  DR  DR  DX  DX",
    "NE  DR  DX  DX  DE",
    "DR  DX  DX  DE  DE",
)
BLOODY = table(
    "1:2 1:1 3:2 2:1 3:1",
    "AE  AX  AL  AL  EX",
    "AX  AL  AR  EX  DX",
    "AL  AR  EX  DR  DX",
    "AR  EX  DR  DX  D2",
    "EX  DR  DX  D2  DE",
    "DR  DX  D2  DE  DE",
)
GRINDING = table(
    "1:3 1:2 1:1 2:1 3:1 5:1",
    "AE  AX  AL  AR  NE  DL",
    "AX  AL  AR  EX  DL  DX",
    "AX  AR  NE  DL  DR  DX",
    "AL  NE  EX  DR  DX  D2",
    "AR  EX  DR  DX  DX  DE",
    "NE  DR  DX  DX  DE  DE",
)
TABLES = (FLUID, BLOODY, GRINDING)
