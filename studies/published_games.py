"""Four published games under the classic rules: Battle for Moscow, Napoleon at Waterloo, Arnhem and Afrika Korps.

    python studies/published_games.py --data DIR --scenarios OUT
    python studies/published_games.py --data DIR --report [--only GAME] [--yardstick SCRIPT]

The first writes their scenario folders, and plays nothing. The second plays them, for hours, and writes the report. It
keeps the figures of any game that it does not play. DIR has a pack for each game, which is not part of this project.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
from published_checks import cost, garrison
from published_packs import GAMES, write_scenario
from published_page import page

import wargame_stats
from wargame_stats.games import load_scenario

OUT = Path(__file__).parents[1] / "reports" / "published-games"
SEED, PRACTICE_SEEDS = 2027, (0, 1, 2)
THIRD_EDITION = {
    "owner_retreats": ["retreats.steered_by=owner"],
    "lower_odds": ["combat.lower_odds=true"],
    "no_bombard_in_zone": ["fire.in_zone=false"],
    "bombard_joins_multi": ["fire.several_hexes=true"],
    "gun_retreat_any": ['fire.retreat_after=["Ar", "AE", "EX"]'],
    "displacement_1979": ["fire.displaced=true"],
    "prussians_turn_3": ["units.prussian.turn=3"],
    "prussians_may_wait": ["arrivals.may_wait=prussian"],
}
"""Waterloo's options, as changes for `--set`. The others alter nothing here, or are not in the pack.

`displacement_1979` is only half modelled: a displaced gun may fire, but nothing shields one that has yet to bombard
for the sake of a compulsory attack.
"""
HEXWAR = [
    change
    for option, changes in THIRD_EDITION.items()
    if option not in ("gun_retreat_any", "prussians_turn_3")
    for change in changes
]
READINGS = {
    "waterloo": {
        "The second edition": [],
        "HexWar's likely rules": HEXWAR,
        "The same, with the Prussians on turn 3": HEXWAR + THIRD_EDITION["prussians_turn_3"],
    }
}


def matches(name, sides, practice):
    """Each one's reading, options of practice, and levels."""
    readings, veterans = READINGS.get(name, {"The rules": []}), dict.fromkeys(sides, "veteran")
    for reading, changes in readings.items():
        for seed in PRACTICE_SEEDS:
            yield reading, changes, {"practice": practice, "practice_seed": seed}, veterans
    first, changes = next(iter(readings.items()))
    for levels in (("veteran", "regular"), ("regular", "veteran"), ("regular", "regular")):
        options = {"practice": practice} if "veteran" in levels else {}
        yield first, changes, options, dict(zip(sides, levels, strict=True))


def rows_of(folder, given, reading, changes, practice, players):
    """One for each side of a match."""
    summary = wargame_stats.balance(
        folder, given.games, seed=SEED, jobs=given.jobs, players=players, changes=changes, **practice
    ).summary
    match = {"reading": reading, "players": " v ".join(players.values())}
    match |= {
        "practice_seed": practice.get("practice_seed", 0),
        "practice": summary.get("practice", {}).get("games", 0),
    }
    print(folder.name, *match.values(), {side: wins["count"] for side, wins in summary["wins"].items()}, flush=True)
    return [match | {"games": summary["games"], "side": side} | wins for side, wins in summary["wins"].items()]


def check(folder, given):
    """The sentence of a game's further check, if it has one."""
    match = wargame_stats.balance(folder, 1, seed=SEED, jobs=given.jobs, practice=given.practice).match
    if folder.name == "moscow":
        return garrison(match, folder.parent)
    return cost(match, given.yardstick) if folder.name == "waterloo" and given.yardstick else None


def report(folders, given):
    given.out.mkdir(parents=True, exist_ok=True)
    for folder in folders:
        played = matches(folder.name, list(load_scenario(folder).sides), given.practice)
        rows = pd.DataFrame(row for match in played for row in rows_of(folder, given, *match))
        rows.to_csv(given.out / f"{folder.name}.csv", index=False, float_format="%.4f", lineterminator="\n")
        if sentence := check(folder, given):
            (given.out / f"{folder.name}.txt").write_text(sentence + "\n", "utf-8")
        (given.out / "README.md").write_text(page(given.out, SEED, READINGS), "utf-8")
    print(given.out)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder of packs")
    parser.add_argument("--scenarios", type=Path, help="write the scenario folders here")
    parser.add_argument("--report", action="store_true", help="play the games, and write the report")
    parser.add_argument("--only", choices=GAMES, action="append", help="just this game; may be repeated")
    parser.add_argument("--games", type=int, default=400, help="in each match")
    parser.add_argument("--practice", type=int, help="games of practice; by default the usual")
    parser.add_argument("--jobs", type=int, help="workers; by default one for each core")
    parser.add_argument("--yardstick", type=Path, help="a script that prints games_per_second as JSON")
    parser.add_argument("--out", type=Path, default=OUT, help="the report's folder")
    given = parser.parse_args()
    if not (given.scenarios or given.report):
        parser.error("give --scenarios OUT, --report, or both")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            folders = [
                write_scenario(name, given.data, given.scenarios or Path(scratch)) for name in given.only or GAMES
            ]
        except FileNotFoundError as error:
            parser.error(f"{error.filename} is missing. Give --data the folder that holds the packs")
        if given.report:
            report(folders, given)
        else:
            print(*folders, sep="\n")


if __name__ == "__main__":
    main()
