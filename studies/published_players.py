"""Each level and style against `regular`, in both seats of the published games' scenarios.

    python studies/published_players.py [SCENARIO[:BUDGET] ...]

It measures the scenarios that are named, or all, and keeps the others' figures. A budget of 0 leaves the expert out.
"""

import sys
import time
from itertools import chain
from pathlib import Path

import pandas as pd

from wargame_stats.analysis.gains import Gain, gain, unit_of
from wargame_stats.api.settings import players_of
from wargame_stats.chance.intervals import Z
from wargame_stats.games import load_scenario
from wargame_stats.players.regular import weights
from wargame_stats.players.regular.racing import DEFAULT_BUDGET
from wargame_stats.runs.answers import Fixture, answers, row_of
from wargame_stats.runs.loop import Match
from wargame_stats.runs.workers import workers_for

OUT = Path(__file__).parents[1] / "reports" / "published-players"
UNTRAINED = Path(weights.__file__).with_name("untrained.toml")
GAMES, SEED = 300, 2027
SCENARIOS = {"hamburg": DEFAULT_BUDGET, "rhein-main-raid": DEFAULT_BUDGET, "battle-for-fulda": 60, "fifth-corps": 30}
"""With the expert's budget, which is less where games are slow."""
STEPS = {
    "Novice over random": ("novice", "random"),
    "Regular over novice": ("regular", "novice"),
    "Expert over regular": ("expert", "regular"),
    "Regular over passive": ("regular", "passive"),
    "Regular over reckless": ("regular", "reckless"),
    "Regular over untrained": ("regular", "untrained"),
}


def timed(match, number):
    """A game's row, with the seconds of processor time that it took."""
    start = time.process_time()
    return row_of(match, number) | {"seconds": time.process_time() - start}


def measured(name, budget):
    scenario = load_scenario(name)
    sides, given = list(scenario.sides), {"untrained": UNTRAINED, "expert": f"expert:{budget}"}
    steps = {step: pair for step, pair in STEPS.items() if budget or "expert" not in pair}
    with workers_for([Match(scenario, players_of(scenario, {}), SEED)]) as workers:

        def played(side, player):
            players = players_of(scenario, {side: given.get(player, player)})
            return pd.DataFrame(answers(workers, timed, [Fixture(Match(scenario, players, SEED), range(GAMES))], GAMES))

        for side in sides:
            runs = {player: played(side, player) for player in dict.fromkeys(chain(*steps.values()))}
            for step, (upper, lower) in steps.items():
                found, cost = gain(runs[upper], runs[lower], sides, side), runs[upper]["seconds"].sum()
                row = {"side": side, "step": step, "unit": unit_of(runs[upper]), **found._asdict()}
                cost /= runs["regular"]["seconds"].sum()
                yield row | ({"budget": budget, "cost": round(cost)} if upper == "expert" else {})


def section(name):
    table = pd.read_csv(OUT / f"{name}.csv")
    lines = [
        f"## {load_scenario(name).title}",
        "",
        f"| In {table['unit'][0]} | As the Pact | As NATO |",
        "|---|---|---|",
    ]
    for step, both in table.groupby("step", sort=False):
        gains = [Gain(mean, error, Z * error) for mean, error in both[["mean", "error"]].to_numpy()]
        lines.append(f"| {step} | " + " | ".join(f"{each}{'' if each.is_clear else ' †'}" for each in gains) + " |")
    if "cost" not in table:
        return "\n".join([*lines, "", "The expert has not been measured here."])
    expert = table.dropna(subset="cost")
    costs = " and ".join(f"{cost:.0f}" for cost in expert["cost"])
    budget = f"The expert had a budget of {expert['budget'].max():.0f}."
    return "\n".join([*lines, "", f"{budget} A game of its took as much processor time as {costs} of `regular`'s."])


OUT.mkdir(parents=True, exist_ok=True)
for wanted in sys.argv[1:] or SCENARIOS:
    name, _, budget = wanted.partition(":")
    rows = pd.DataFrame(measured(name, int(budget or SCENARIOS[name])))
    rows.to_csv(OUT / f"{name}.csv", index=False, float_format="%.3f", lineterminator="\n")
opening = f"""# The players of the published games, measured

From `studies/published_players.py`. Each player meets `regular` in {GAMES} games of seed {SEED},
which training never uses.
A gain is the mean of the differences between games on the same dice, with its 95% interval. † marks one that is not
above 0 by two standard errors. The untrained player has the weights that training started from."""
sections = [section(name) for name in SCENARIOS if (OUT / f"{name}.csv").exists()]
(OUT / "README.md").write_text("\n\n".join([opening, *sections]) + "\n", "utf-8")
print(OUT)
