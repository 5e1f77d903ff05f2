"""Each limit of docs/scenarios.md, just passed and far passed, on a command line that has little memory."""

import json
import os
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from tests.games.classic.makers import written
from tests.odd_scenarios.plain import PLAIN, added, central_front, changed, classic, number, seven_days, terrain
from tests.odd_scenarios.trials import match_of
from wargame_stats.engine.position import Status
from wargame_stats.games import load_scenario, read_scenario
from wargame_stats.runs.loop import turns

ROOT = Path(__file__).parents[2]
HUGE = 10**18


def wide_map(make):
    return lambda n: make() | {"map.txt": terrain(2, n, ".")}


def tall_map(make):
    return lambda n: make() | {"map.txt": terrain(n, 2, ".")}


def more_rows(files, name, row, count):
    return added(files, name, "\n".join(row.format(n=n) for n in range(count)))


def many_units(game):
    name, row = {
        "classic": ("units.csv", "X{n},red,1,1,1,1,0101"),
        "seven-days": ("units.csv", "X{n},us,F,1,armor,0,0101"),
        "central-front": ("forces.csv", "X{n},1,east"),
    }[game]
    return lambda n: more_rows(PLAIN[game](), name, row, n - 8)


def named(count, value):
    return {f"n{n}": value for n in range(count)}


def big_areas(count):
    """Each is a row of 99 hexes."""
    return added(classic(2, 99), "map.txt", "".join(f"[area A{n}]\n0101..0199\n" for n in range(count)))


def big_places(count):
    """Each is a different way to name 1,980 hexes."""
    files = added(classic(20, 99), "map.txt", "[area all]\n" + " ".join(f"{n:02}01..{n:02}99" for n in range(1, 21)))
    rows = (f'X{n},red,1,1,1,1,"all, {number(n // 99 + 1, n % 99 + 1)}"' for n in range(count))
    return added(files, "units.csv", "\n".join(rows))


def classic_entries(count):
    rows = "".join(f"X{n},red,1,1,1,{number(n // 99 + 1, n % 99 + 1)}\n" for n in range(count))
    return classic(20, 99) | {"units.csv": f"name,side,attack,move,turn,place\nB,blue,1,1,0,2099\n{rows}"}


def mobilities(count):
    rows = "".join(f"X{n},{('red', 'blue')[n % 2]},n{n},1,1,1,0101\n" for n in range(count))
    files = classic(road={"cost": named(count, 1)})
    return files | {"units.csv": f"name,side,type,attack,move,turn,place\n{rows}"}


def events(count, **outcome):
    return classic(events=named(count, {"outcomes": {"on": {"rolls": "1"} | outcome}}))


def extreme_events(count):
    """Each widens the shifts and modifiers with which the table must be laid out."""
    ends = {"low": {"rolls": "1", "shift": -9, "drm": -50}, "high": {"rolls": "2", "shift": 9, "drm": 50}}
    return rolls(100) | {"scenario.toml": classic(events=named(count, {"outcomes": ends}))["scenario.toml"]}


def rolls(count):
    table = f"Die,1:2,1:1,2:1,3:1\n1-20,A1,A1,NE,DR\n21-50,A1,NE,DR,DR\n51-{count},NE,DR,DR,D1\n"
    files = classic()
    return files | {"combat.csv": table, "combat.toml": files["combat.toml"].replace("1d6", f"1d{count}")}


def front_gates(rows):
    return central_front(rows, 20, entries={"east": " ".join(f"{n:02}01..{n:02}20" for n in range(1, rows + 1))})


def regiments(count):
    return changed(central_front(50, 40, 2 * count), "units.soviet.size=regiment")


def nested(depth):
    return added(classic(), "scenario.toml", "handicap = " + "[" * depth + "]" * depth)


def long_number(digits):
    return added(classic(), "scenario.toml", "handicap = " + "9" * digits)


ORDER = {"exit": "0101", "needed": 1, "checked": "every-turn"}
# Each limit's words in the message, a scenario of any size, and sizes just past and far past it.
LIMITS = {
    "classic rows": ("200", tall_map(classic), 201, 100_000),
    "counted units": ("2,?000", lambda n: changed(classic(), f"units.all.count={n}"), 251, HUGE),
    "static units": ("2,000|99", lambda n: central_front(99, 40, 1990, static_units=n), 11, HUGE),
    "bytes": ("2,000,000", lambda n: added(classic(), "map.txt", "#" * n), 2_000_000, 30_000_000),
    "values": ("5,000", lambda n: changed(classic(), f"sides.red.replacements={[1] * n}"), 5001, 100_000),
    "values in a file": ("5,000", lambda n: central_front(chemicals={"pact": [1] * n}), 5001, 100_000),
    "nesting": ("20|nested too deep", nested, 21, 100_000),
    "digits": ("nested too deep, or a number too long", long_number, 200_001, 1_900_000),
    "changes": ("1,000", lambda n: changed(classic(), *["turns=3"] * n), 1001, 30_000),
    "areas": ("200,000", big_areas, 2021, 20_000),
    "places": ("200,000", big_places, 102, 1900),
    "range": ("100,000", lambda n: changed(seven_days(), f"units.U0.strength_range=0..{n}"), 100_001, 999_999_999),
    "marked range": ("9999", lambda n: seven_days(set_up_range={"value": 1, "range": [0, n]}), 10_000, HUGE),
    "classic strength": ("999", lambda n: changed(classic(), f"units.U0.attack={n}"), 1000, HUGE),
    "move": ("99", lambda n: changed(classic(), f"units.U0.move={n}"), 100, HUGE),
    "multiplied move": ("3,999", lambda n: changed(events(n, move=10), "units.U0.move=40"), 2, 4),
    "steps": ("8", lambda n: changed(classic(), f"units.U0.steps={n}"), 9, HUGE),
    "stacking": ("20", lambda n: classic(stacking=n), 21, HUGE),
    "cost": ("20", lambda n: changed(classic(), f"terrain.woods.cost={n}"), 21, HUGE),
    "terrains": ("30", lambda n: classic(terrain=named(n, {})), 31, 4000),
    "mobilities": ("6", mobilities, 7, 1500),
    "events": ("4", events, 5, 1000),
    "states": ("4", lambda n: added(classic(), "combat.toml", "\n".join(f"[states.s{i}]" for i in range(n))), 5, 4000),
    "classic entries": ("62", classic_entries, 63, 1900),
    "rolls": ("100", rolls, 101, 1000),
    "cells": ("2,000,000", extreme_events, 2, 4),
    "multipliers": ("1,000", lambda n: changed(events(3, attack=10), f"supply.attack={n}"), 1.5, 10),
    "formations": ("62", lambda n: seven_days(40, 99, 6 * n, formations=n - 1), 63, 300),  # and the heliborne
    "entries": ("62", lambda n: seven_days(entries=named(n - 1, "0101") | {"east": "0108"}), 63, 4000),
    "orders": ("62", lambda n: seven_days(orders=named(n, ORDER)), 63, 1000),
    "support": ("1,000", lambda n: more_rows(seven_days(), "support.csv", "us,artillery,99,0", n), 11, 1900),
    "front entries": ("8", lambda n: central_front(entries=named(n - 1, "0101") | {"east": "0108"}), 9, 4000),
    "gates": ("400", front_gates, 21, 99),
    "regiments": ("62", regiments, 63, 1000),
    "divisions": ("62", lambda n: central_front(50, 40, 2 * n, divisions=n), 63, 1000),
    "air points": ("99", lambda n: central_front(air_points={"pact": n}), 100, HUGE),
}
for game, make in PLAIN.items():
    side = 200 if game == "classic" else 99
    LIMITS[f"{game} columns"] = (str(side), wide_map(make), side + 1, 200_000)
    LIMITS[f"{game} units"] = ("2,000", many_units(game), 2001, 30_000)
    LIMITS[f"{game} turns"] = ("99", lambda n, make=make: make(turns=n), 100, HUGE)
CASES = [(name, size) for name, (_, _, *sizes) in LIMITS.items() for size in sizes]
GAMES = [("games", 1_000_001), ("games", HUGE)]


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    pytest.importorskip("resource")
    home = tmp_path_factory.mktemp("limits")
    lines = [
        ["balance", str(written(home / f"case-{n}", LIMITS[name][1](size))), "--games", "1", "--jobs", "1"]
        for n, (name, size) in enumerate(CASES)
    ] + [["balance", "tutorial", "--games", str(size), "--jobs", "1"] for _, size in GAMES]
    done = subprocess.run(
        [sys.executable, "-m", "tests.odd_scenarios.capped"],
        input=json.dumps(lines),
        env=os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"},
        cwd=home,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    found = map(json.loads, done.stdout.replace(json.dumps(str(home))[1:-1], "").splitlines())
    return dict(zip(CASES + GAMES, found, strict=True))


@pytest.mark.parametrize(("name", "size"), CASES + GAMES)
def test_past_a_limit_is_refused_in_one_message(answers, name, size):
    (status, message), limit = answers[name, size], LIMITS[name][0] if name in LIMITS else "1,?000,?000"
    assert status == 2
    assert re.fullmatch(rf"Error: .*(limit of|to|at most|than|than the|, and|has lists) ({limit})\b.*\n", message)
    assert len(message) < 500


@pytest.mark.parametrize("game", PLAIN)
def test_a_scenario_at_the_limits_plays(game, tmp_path):
    scenario = load_scenario(written(tmp_path, PLAIN[game](99, 99, 2000, 99)))
    assert (len(scenario.map.grid), len(scenario.pieces), scenario.turns) == (99 * 99, 2000, 99)
    *_, (state, _) = islice(turns(match_of(scenario, ("veteran", "veteran"), 1), 0), 3)
    assert (state.field.units["status"] == Status.ON_MAP).sum() > 1000


def test_a_reading_stops_after_many_mistakes(tmp_path):
    files = added(classic(), "map.txt", "[river]\n" + " ".join(f"x{n}" for n in range(100_000)))
    mistakes = read_scenario(written(tmp_path, files))[1].mistakes
    assert len(mistakes) == 201
    assert "stopped after 200 mistakes" in mistakes[-1]
