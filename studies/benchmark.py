"""Speed, as ratios within one run. It takes about six minutes, and needs Linux or macOS to measure memory."""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool
import numpy as np
from tiling import write_tiled

import wargame_stats
from wargame_stats.games import air_armor, frankfurt, leningrad, load_scenario, seven_days
from wargame_stats.players.evaluator import general
from wargame_stats.players.roster import get_player
from wargame_stats.players.veteran import Veteran
from wargame_stats.runs.loop import Match, play

FIGHTS, GAMES, ENGAGE_TURNS = 10_000_000, 2000, 32
TILES = 10
ENGINES = {"7 Days to the Rhine": "hamburg", "Central Front": "battle-for-fulda", "classic": "tutorial"}
COMMAND = shutil.which("wargame-stats", path=Path(sys.executable).parent)


def best_seconds(work, runs=3):
    return min(timeit.repeat(work, number=1, repeat=runs))


def process_seconds(*words, runs):
    return best_seconds(lambda: subprocess.run(words, check=True, capture_output=True), runs)


def combat_rates():
    """Fights a second, dice included: ours, and the NumPy that one would write for this chart."""
    rng = np.random.default_rng(1)
    attack, defense, drm = rng.integers(1, 60, FIGHTS), rng.integers(1, 15, FIGHTS), rng.integers(-5, 6, FIGHTS)
    chart = np.clip((np.add.outer(np.arange(-5, 11), np.arange(-1, 16)) + 5) // 3, 0, 6).astype(np.int8)
    chart[:, 0], chart[:, -1] = 0, 6

    def plain():
        steps = np.where(attack >= defense, attack // defense - 1, -((defense - 1) // attack))
        return chart[np.clip(rng.integers(1, 7, FIGHTS) + drm, -5, 10) + 5, np.clip(steps + 3, 0, 16)]

    return FIGHTS / best_seconds(lambda: seven_days.combat(attack, defense, drm, rng=rng), 5), FIGHTS / best_seconds(
        plain, 5
    )


def chartless_rates():
    """Combats a second on the stand-ins: one roll on arrays of strengths, and a whole procedure of several units."""
    rng, size, crt = np.random.default_rng(1), FIGHTS // 5, "stand-in"
    attack, defense, drm = rng.integers(1, 60, size), rng.integers(1, 15, size), rng.integers(-5, 6, size)
    rolls = {
        "Drive on Frankfurt": lambda: frankfurt.combat(attack, defense, drm, crt=crt, rng=rng),
        "Air & Armor": lambda: air_armor.combat(attack, defense, crt=crt, rng=rng),
        "Roads to Leningrad": lambda: leningrad.combat(attack, defense, drm, crt=crt, rng=rng),
    }
    wholes = (
        frankfurt.Attack("12 + marker armor steps=2 + 3 helicopter fires=2", "marker mech steps=1", "assault", crt=crt),
        air_armor.Attack(
            "9x6-6 armor covers + 3x4-2 artillery",
            "3x4-3 mech + 1x9-9 armor role=reacting",
            **{"operation": "hasty", "terrain": "town", "jam": True, "retreat": "survive", "crt": crt},
        ),
        leningrad.Attack("12 + 5 artillery", "4 + 2 reacting + 3 artillery", er=6, defending_er=5, hexes=2, crt=crt),
    )
    rates = {f"{name}, one roll": size / best_seconds(roll) for name, roll in rolls.items()}
    for name, whole in zip(rolls, wholes, strict=True):
        rates[f"{name}, whole procedure"] = size / best_seconds(partial(whole.sample, size, rng))
    return rates


def run_seconds(scenario, games, jobs=1, runs=1):
    """Of a whole `balance` by `regular`, with its loading and its sums, but no report."""
    options = {"seed": 1, "jobs": jobs, "progress": False}
    players = dict.fromkeys(load_scenario(scenario).sides, "regular")
    return best_seconds(lambda: wargame_stats.balance(scenario, games, players=players, **options), runs)


def game_rate(scenario, games, jobs=1):
    run_seconds(scenario, 2 * jobs, jobs)
    return games / run_seconds(scenario, games, jobs, runs=2)


def seconds_and_megabytes(scenario, games):
    run_seconds(scenario, 100)
    seconds = run_seconds(scenario, games)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def growth_with_games(tutorial):
    """Each run has a process of its own. That starts from this one's peak of memory, so call it early."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart:
        (short, little), (long, much) = apart.map(partial(seconds_and_megabytes, tutorial), (GAMES, 10 * GAMES))
    return {
        "tutorial, 20,000 games, times the seconds of 2,000": long / short,
        "tutorial, 2,000 games, peak megabytes": little,
        "tutorial, 20,000 games, peak megabytes": much,
    }


def growth_with_size(folder):
    small, large = (1000 / game_rate(write_tiled(folder / f"{n} tiles", n), GAMES // 4) for n in (1, TILES))
    return {
        "tutorial, milliseconds a game": small,
        "ten times its hexes and units, milliseconds a game": large,
        "ten times its hexes and units, times the tutorial": large / small,
    }


def unused_mechanisms(folder):
    """The tutorial as it is, and with one mechanism that changes nothing, so that it takes the longer ways."""
    wargame_stats.new_scenario(idle := folder / "idle")
    with (idle / "scenario.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[tallies]\nfallen = { count = "lost", units = "red" }\n')
    scenarios, figures = [load_scenario(each) for each in (folder / "tutorial", idle)], {}
    assert [each.has_mechanisms for each in scenarios] == [False, True]
    for name, games in (("regular", GAMES), ("veteran", GAMES // 8)):
        players = [Veteran((general(),)) if name == "veteran" else get_player(name, each) for each in scenarios]
        matches = [Match(each, (player, player), 1) for each, player in zip(scenarios, players, strict=True)]
        plain, further = (best_seconds(partial(play_many, each, games)) for each in matches)
        figures[f"tutorial, {name}, with an idle mechanism, times without"] = further / plain
    return figures


def play_many(match, games):
    for number in range(games):
        play(match, number)


def engage_seconds():
    """32 steps against 32 for 32 turns, in exact fractions: ours, and icepool's on the same chain."""
    cells = [[(2, 0), (1, 0), (1, 0), (1, 1), (0, 1), (0, 1)], [(1, 0), (1, 1), (1, 1), (0, 1), (0, 1), (0, 2)]]
    cells += [[(1, 1), (1, 1), (0, 1), (1, 2), (0, 2), (0, 2)], [(1, 1), (0, 1), (1, 2), (0, 2), (0, 2), (0, 3)]]

    def turn(attack, defense, roll):
        if not attack or not defense:
            return attack, defense
        ours, theirs = cells[min(attack // defense, 3)][roll - 1]
        return max(attack - ours, 0), max(defense - theirs, 0)

    def oracle():
        end = icepool.Die([(32, 32)]).map(lambda state, roll: turn(*state, roll), icepool.d6, repeat=ENGAGE_TURNS)
        return sum(end.probability(state) for state in end.outcomes() if state[0] and not state[1])

    with TemporaryDirectory() as folder:
        path = Path(folder) / "steps.csv"
        rows = [f"{roll + 1}," + ",".join("{}/{}".format(*column[roll]) for column in cells) for roll in range(6)]
        path.write_text("\n".join(["Die,1:2,1:1,2:1,3:1", *rows]))
        results = [f'"{a}/{d}" = {{ attacker_loses = {a}, defender_loses = {d} }}' for a, d in set().union(*cells)]
        path.with_suffix(".toml").write_text("\n".join(["[results]", *results]))

        def engage():
            return wargame_stats.engage(path, "32x1", "32x1", ENGAGE_TURNS).taken_by_turn[-1]

        assert 0 < engage() == oracle()
        return best_seconds(engage, 10), best_seconds(oracle)


def starts(folder):
    """From the command to a finished run of one game, with its report: from an empty cache, and then a full one."""
    figures = {}
    for engine, scenario in ENGINES.items():
        scenario = folder / scenario if (folder / scenario).exists() else scenario
        words = COMMAND, "balance", scenario, "--games", "1", "--out", folder / engine, "--overwrite"
        figures[f"{engine}, first run with its compile, seconds"] = process_seconds(*words, runs=1)
        figures[f"{engine}, later run of one game with its report, seconds"] = process_seconds(*words, runs=2)
        waits = [first_game_seconds(scenario, folder / f"{engine} {attempt}") for attempt in range(2)]
        figures[f"{engine}, to the first game on disk with two workers, seconds"] = min(waits)
    return figures


def first_game_seconds(scenario, out):
    start, sums = time.perf_counter(), out / "journal" / "balance.sums"
    words = COMMAND, "balance", scenario, "--games", "4", "--jobs", "2", "--out", out
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        while not sums.exists():
            assert process.poll() is None
            time.sleep(0.01)
        return time.perf_counter() - start


def yardstick(script):
    return script and json.loads(subprocess.run([sys.executable, script], check=True, capture_output=True).stdout)


def whole_games(script):
    """The yardstick runs before and after Objective Hamburg, and its better rate counts."""
    before, rates, after = yardstick(script), {"Objective Hamburg": game_rate("hamburg", GAMES)}, yardstick(script)
    rates["The Battle for Fulda"] = game_rate("battle-for-fulda", GAMES // 4)
    rates["Fifth Corps"] = game_rate("fifth-corps", GAMES // 20)
    figures = {f"{name}, games a second on one core": rate for name, rate in rates.items()}
    figures["Objective Hamburg, two workers, times one"] = game_rate("hamburg", GAMES, 2) / rates["Objective Hamburg"]
    if script:
        stick = figures["the yardstick, games a second"] = max(each["games_per_second"] for each in (before, after))
        figures |= {f"{name}, times the yardstick": rate / stick for name, rate in rates.items()}
    return figures


def combats(script):
    (ours, plain), stick = combat_rates(), yardstick(script)
    rates = {"combat": ours} | chartless_rates()
    figures = {"combat, times plain NumPy": ours / plain}
    figures |= {f"{name}, million a second": rate / 1e6 for name, rate in rates.items()}
    if stick:
        figures["the yardstick, million combats a second"] = stick["combats_per_second"] / 1e6
        figures |= {f"{name}, times the yardstick": rate / stick["combats_per_second"] for name, rate in rates.items()}
    return figures


def exact_answers():
    odds = process_seconds(COMMAND, "odds", "seven-days", "26", "7", runs=10)
    engage, oracle = engage_seconds()
    return {
        "engage, milliseconds": 1000 * engage,
        "engage, times icepool": oracle / engage,
        "odds process, times importing NumPy": odds / process_seconds(sys.executable, "-c", "import numpy", runs=10),
    }


def show(figures):
    for name, figure in figures.items():
        print(f"{figure:8.3f}  {name}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "yardstick", nargs="?", help="a script that prints combats_per_second and games_per_second as JSON"
    )
    parser.add_argument("--only", choices=("starts", "growth", "size", "unused", "games", "combats", "exact"))
    asked = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["WARGAME_STATS_CACHE"] = str(scratch / "cache")
        os.environ["WARGAME_STATS_PRACTICE"] = "0"  # studies/players.py measures its cost
        wargame_stats.new_scenario(scratch / "tutorial")
        parts = {
            "starts": partial(starts, scratch),
            "growth": partial(growth_with_games, scratch / "tutorial"),
            "size": partial(growth_with_size, scratch),
            "unused": partial(unused_mechanisms, scratch),
            "games": partial(whole_games, asked.yardstick),
            "combats": partial(combats, asked.yardstick),
            "exact": exact_answers,
        }
        for part in [asked.only] if asked.only else parts:
            show(parts[part]())
