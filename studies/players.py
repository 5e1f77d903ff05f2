"""How far the verdicts of the classic rules can be believed. It takes about half an hour on two cores.

    python studies/players.py [--solved DIR] [--battles DIR] [--only PART ...]

`--solved` is a folder of scenarios with a values.json of the first side's chance under perfect play. `--battles` is a
folder of plain scenarios of about 20 units. Each part writes a table, and the page is made from all that there are.
"""

import argparse
import json
import os
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from disguises import DISGUISES, disguised
from players_page import OUT, write_page
from tiling import write_tiled

import wargame_stats
from wargame_stats.players.veteran import Veteran
from wargame_stats.runs.answers import Fixture, tables
from wargame_stats.runs.loop import Match
from wargame_stats.runs.practice import Practice
from wargame_stats.runs.workers import workers_for

sys.path.append(str(Path(__file__).parents[1]))
from tests import solver
from tests.classic_referee import files, scenarios

SEED = 2027
"""Of every game that is measured. Practice and the general evaluator draw their dice from others."""
MATCH, EXPERT_MATCH, DISGUISED, DRAWN, FURTHER = 500, 40, 1000, 12, 4
"""The games of a match and of a disguised battle; how many scenarios are drawn; and how many have further practice."""


def played(scenario, games=None, **options):
    return wargame_stats.balance(scenario, games, seed=SEED, progress=False, **options)


def score(games, side):
    """A draw counts a half."""
    return 100 * ((games["winner"] == side) + (games["winner"] == "draw") / 2).mean()


def first_score(run):
    return score(run.games, next(iter(run.match.scenario.sides)))


def perfect(given):
    """The verdict against the exact chance."""
    own = {
        solver.write(int(seed), given.scratch / f"tiny-{seed}"): value
        for seed, value in solver.VALUES["measure"].items()
    }
    outside = json.loads((given.solved / "values.json").read_text("utf-8")) if given.solved else {}
    for kind, values in (("outside", {given.solved / name: value for name, value in outside.items()}), ("drawn", own)):
        for folder, value in values.items():
            yield {"set": kind, "scenario": folder.name, "perfect": 100 * value, "verdict": first_score(played(folder))}


def drawn_with_every_option(scratch):
    """The first of the referee's scenarios that can be played, and in which `regular` wins 10 to 90% against itself."""
    found, seed = [], 1000
    while len(found) < DRAWN:
        (folder := scratch / f"drawn-{seed}").mkdir()
        files.write(scenarios.describe(seed), folder)
        seed += 1
        try:
            is_open = 10 <= first_score(played(folder, 200, players=dict.fromkeys(("red", "blue"), "regular"))) <= 90
        except wargame_stats.InputError:
            continue
        found += [folder] * bool(is_open)
    return found


def regular(given):
    """The veteran in each seat against `regular`, beside `regular` in that seat."""
    sets = {"battles": given.battles, "tutorial": ["tutorial"], "drawn": drawn_with_every_option(given.scratch)}
    for kind, each in sets.items():
        for scenario in each:
            base = played(scenario, MATCH, players=dict.fromkeys(("red", "blue"), "regular")).games
            for sign, side, other in ((1, "red", "blue"), (-1, "blue", "red")):
                games = played(scenario, MATCH, players={other: "regular"}).games
                row = {"set": kind, "scenario": Path(scenario).name, "side": side, "games": MATCH}
                points = sign * (games["vp"] - base["vp"]).mean()
                yield row | {"veteran": score(games, side), "regular": score(base, side), "points_gained": points}


def steadiness(given):
    """The verdict on each battle, in each disguise and with another seed of practice."""
    for battle in given.battles:
        usual = first_score(played(battle))
        runs = {
            name: played(disguised(battle, name, given.scratch / f"{battle.name} {name}"), DISGUISED)
            for name in DISGUISES
        }
        for name, run in (runs | {"Another seed of practice": played(battle, DISGUISED, practice_seed=1)}).items():
            yield {"scenario": battle.name, "change": name, "usual": usual, "changed": first_score(run)}


def expert(given):
    """The expert in each seat against the veteran."""
    for scenario in ("tutorial", *given.battles):
        for side in ("red", "blue"):
            games = played(scenario, EXPERT_MATCH, players={side: "expert"}).games
            yield {"scenario": Path(scenario).name, "side": side, "games": len(games), "expert": score(games, side)}


def further(given):
    """A veteran with five times the practice, in each seat against one with the usual."""
    for scenario in ("tutorial", *given.battles)[:FURTHER]:
        usual = played(scenario)
        loaded, old = usual.match.scenario, usual.match.players[0]
        new = Veteran(played(scenario, 1, practice=5 * Practice().games_for(loaded)).match.players[0].evaluators)
        matches = [Match(loaded, seats, SEED) for seats in ((new, old), (old, new))]
        with workers_for(matches) as workers:
            both = list(tables(workers, [Fixture(match, range(2 * MATCH)) for match in matches], 4 * MATCH))
        for side, games in zip(loaded.sides, both, strict=True):
            row = {"scenario": Path(scenario).name, "side": side, "games": len(games)}
            yield row | {"usual": score(usual.games, side), "further": score(games, side)}


def seconds(scenario, games, **options):
    """Of processor time, for a whole `balance` in this process."""
    began = time.process_time()
    played(scenario, games, jobs=1, **options)
    return time.process_time() - began


def timings(scratch):
    """In a process of its own, whose practice is not in the cache."""
    quick, tiny = {"players": dict.fromkeys(("red", "blue"), "regular")}, solver.write(1, scratch / "timed")
    small, large = (write_tiled(scratch / f"{tiles} tiles", tiles) for tiles in (1, 10))
    fresh = {"practice_seed": int.from_bytes(os.urandom(3))}
    seconds(small, 1, **quick), seconds(small, 1, practice=4), seconds(large, 1, practice=0)
    practice, tiny_practice = seconds(small, 1, **fresh), seconds(tiny, 1, **fresh)
    run = seconds(small, 2000, **fresh)
    return {
        "A veteran game of the tutorial, in games of regular": run / seconds(small, 2000, **quick),
        "Ten times its hexes and units, in games of the tutorial": 10
        * seconds(large, 50, practice=0)
        / seconds(small, 500, practice=0),
        "Its default practice, in default runs": practice / run,
        "Default practice of a tiny scenario, in seconds of one core": tiny_practice,
        "The most memory of the process that did all this, in MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        / 1024,
    }


def cost(given):
    """Ratios within one run."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as apart:
        yield from (
            {"what": what, "figure": figure} for what, figure in apart.submit(timings, given.scratch).result().items()
        )


PARTS = {part.__name__: part for part in (perfect, regular, steadiness, expert, further, cost)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--solved", type=Path)
    parser.add_argument("--battles", type=lambda folder: sorted(Path(folder).glob("*/")), default=[])
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    warnings.simplefilter("ignore", wargame_stats.ScenarioWarning)
    OUT.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        given.scratch = Path(scratch)
        for name in given.only:
            rows = [print(row, flush=True) or row for row in PARTS[name](given)]
            if rows:
                pd.DataFrame(rows).to_csv(OUT / f"{name}.csv", index=False, float_format="%.2f", lineterminator="\n")
    write_page()


if __name__ == "__main__":
    main()
