"""The same battle written another way, which should not change its verdict.

They serve a plain scenario: a map.csv of letters with its hexes in columns, and only objectives and kills to score.
"""

import re
import shutil
from pathlib import Path

import pandas as pd

STRENGTHS = ["attack", "defense", "reduced_attack", "reduced_defense"]


def _edit(path: Path, pattern: str, change) -> None:
    path.write_text(re.sub(pattern, change, path.read_text("utf-8")), "utf-8")


def _edit_units(folder: Path, change) -> None:
    change(pd.read_csv(folder / "units.csv", dtype={"place": str})).to_csv(folder / "units.csv", index=False)


def turn_over(folder: Path) -> None:
    """North becomes south, and east becomes west."""
    rows = [line.split(",") for line in (folder / "map.csv").read_text("utf-8").split()]
    width, height = len(rows[0]), len(rows)
    (folder / "map.csv").write_text("\n".join(",".join(row[::-1]) for row in rows[::-1]), "utf-8")
    for name in ("scenario.toml", "units.csv"):
        _edit(
            folder / name, r"\b(\d\d)(\d\d)\b", lambda at: f"{width + 1 - int(at[1]):02d}{height + 1 - int(at[2]):02d}"
        )
    settings = (folder / "scenario.toml").read_text("utf-8")
    shifted = "odd" if ('shifted = "odd"' in settings) != (width % 2 == 1) else "even"
    settings = re.sub(r'\[grid\]\nshifted = "\w+"\n', "", settings)
    (folder / "scenario.toml").write_text(f'{settings}\n[grid]\nshifted = "{shifted}"\n', "utf-8")


def list_backward(folder: Path) -> None:
    """The units."""
    _edit_units(folder, lambda units: units[::-1])


def multiply_strengths(folder: Path) -> None:
    """By 10."""
    _edit_units(folder, lambda units: units.assign(**{name: 10 * units[name] for name in STRENGTHS if name in units}))


def multiply_points(folder: Path) -> None:
    """By 10."""
    _edit(folder / "scenario.toml", r'((?:"\d{4}"|\bkill|\bleast) = )(-?\d+)', lambda at: f"{at[1]}{10 * int(at[2])}")


DISGUISES = {
    "Map turned over": turn_over,
    "Units listed backward": list_backward,
    "Strengths times 10": multiply_strengths,
    "Points times 10": multiply_points,
}


def disguised(scenario: Path, name: str, folder: Path) -> Path:
    """A copy, with one of the `DISGUISES`."""
    DISGUISES[name](Path(shutil.copytree(scenario, folder)))
    return folder
