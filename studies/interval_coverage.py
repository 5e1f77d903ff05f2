"""How often each interval that the product prints holds the truth, on stand-in games whose truth is known.

    python studies/interval_coverage.py [--runs N] [--seed N] [--only NAME]

The stand-ins are fed to the product's own analysis. Its methods were chosen on seed 1, and are reported on seed 2.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import expit

from wargame_stats.analysis import turning_points
from wargame_stats.analysis.comparisons import compared
from wargame_stats.analysis.gains import POINTS, WINS, gain_of
from wargame_stats.analysis.playtests import agreement, record_table
from wargame_stats.analysis.points import best_and_worst, mean_of, usual_span
from wargame_stats.analysis.rates import picked, rates
from wargame_stats.analysis.sensitivities import effects, spread_of, survives
from wargame_stats.analysis.series import with_means
from wargame_stats.analysis.thresholds import floors_for, level_shares
from wargame_stats.chance.groups import grouped_share
from wargame_stats.chance.intervals import wilson
from wargame_stats.experiments.tuning import Tuning
from wargame_stats.runs.batches import rounds
from wargame_stats.runs.practice import PAIRS

OUT = Path(__file__).parents[1] / "reports" / "interval-coverage"
SIDES, MANY = ("red", "blue"), 400_000
Rng = np.random.Generator


class Case(NamedTuple):
    name: str
    trial: Callable[[Rng], float]
    """One run: whether what it printed held, or in what share. Printing no interval is no miss."""


def winners(won: np.ndarray, lost: np.ndarray | None = None) -> pd.DataFrame:
    return pd.DataFrame({"winner": np.select([won, ~won if lost is None else lost], SIDES, "draw")})


def within(truth: float, figure: float, margin: float | None) -> bool:
    return margin is None or abs(figure - truth) <= margin + 1e-12


POINTS_OF = {
    "bell-shaped": lambda rng, n: rng.normal(20, 8, n).round(),
    "skewed": lambda rng, n: rng.exponential(10, n).round(),
    "0, or 10 in 3% of games": lambda rng, n: 10.0 * (rng.random(n) < 0.03),
    "bell-shaped, 30 more in 5%": lambda rng, n: rng.normal(20, 8, n).round() + 30 * (rng.random(n) < 0.05),
}


def shares() -> Iterator[Case]:
    def trial(games, chance, rng):
        _, low, high = wilson(rng.binomial(games, chance), games)
        return low <= chance <= high

    for games, chance in product((5, 10, 30, 300, 2000), (0.005, 0.017, 0.1, 0.5, 0.99)):
        yield Case(f"{games} games at {chance:.1%}", partial(trial, games, chance))


def shares_to_a_margin() -> Iterator[Case]:
    def trial(margin, chance, rng):
        won = rng.random(12_000) < chance
        played = pd.DataFrame({"winner": won})
        *_, games = rounds(lambda: played, len(won), margin)
        _, low, high = wilson(won[:games].sum(), games)
        return low <= chance <= high

    for margin, chance in product((0.01, 0.03), (0.005, 0.02, 0.1, 0.5)):
        yield Case(f"±{100 * margin:g} at {chance:.1%}", partial(trial, margin, chance))


def by_pairs(rng: Rng, games: int, chance: float, spread: float) -> pd.DataFrame:
    """Each pair of players has a chance of its own, from a beta distribution with this mean and deviation."""
    strength = chance * (1 - chance) / max(spread, 1e-4) ** 2 - 1
    chances, pair = rng.beta(chance * strength, (1 - chance) * strength, PAIRS), np.arange(games) % PAIRS
    return pd.DataFrame({"winner": rng.random(games) < chances[pair], "pair": pair})


BIASES = (0.5, 0), (0.5, 0.02), (0.5, 0.05), (0.5, 0.12), (0.9, 0.04), (0.98, 0.01)


def shares_of_pairs() -> Iterator[Case]:
    def trial(games, chance, spread, rng):
        played = by_pairs(rng, games, chance, spread)
        _, low, high = grouped_share(played["winner"], played["pair"])
        return low <= chance <= high

    for games, (chance, spread) in product((8, 19, 40, 400, 2000, 20_000), BIASES):
        yield Case(f"{games} games at {chance:.0%} ± {spread:.0%}", partial(trial, games, chance, spread))


def shares_of_pairs_to_a_margin() -> Iterator[Case]:
    def trial(margin, chance, spread, rng):
        played = by_pairs(rng, 30_000, chance, spread)
        *_, games = rounds(lambda: played, len(played), margin)
        _, low, high = grouped_share(played["winner"][:games], played["pair"][:games])
        return low <= chance <= high

    for margin, (chance, spread) in product((0.02, 0.05), BIASES):
        yield Case(f"±{100 * margin:g} at {chance:.0%} ± {spread:.0%}", partial(trial, margin, chance, spread))


def differences_of_pairs() -> Iterator[Case]:
    def trial(games, spread, rng):
        a, b = (by_pairs(rng, games, chance, spread) for chance in (0.5, 0.6))
        a, b = (winners(each["winner"].to_numpy()).assign(pair=each["pair"]) for each in (a, b))
        row = compared(a, b, SIDES, False).iloc[0]
        return row["low"] <= 0.1 <= row["high"]

    for games, spread in product((30, 1000), (0, 0.03, 0.1)):
        yield Case(f"{games} games, pairs ± {spread:.0%}", partial(trial, games, spread))


def win_rates() -> Iterator[Case]:
    def trial(games, wins, draws, rng):
        luck = rng.random(games)
        row = rates(winners(luck < wins, luck > wins + draws), SIDES)
        return row["low"] <= wins + draws / 2 <= row["high"]

    for games, (wins, draws) in product((30, 1000), ((0.4, 0.2), (0.02, 0.95), (0.97, 0.02), (0.1, 0.9))):
        yield Case(f"{games} games, {wins:.0%} won, {draws:.0%} drawn", partial(trial, games, wins, draws))


def means() -> Iterator[Case]:
    def trial(games, draw, truth, rng):
        return within(truth, *mean_of(pd.Series(draw(rng, games))))

    for games, (name, draw) in product((30, 100, 1000), POINTS_OF.items()):
        yield Case(f"{games} games, {name}", partial(trial, games, draw, draw(np.random.default_rng(0), MANY).mean()))


def means_by_turn() -> Iterator[Case]:
    def trial(games, mean, rng):
        lost = rng.poisson(mean, games)
        row = with_means(pd.DataFrame({"games": [games], "sum": lost.sum(), "sum_of_squares": lost @ lost})).iloc[0]
        return within(mean, row["mean"], row["margin"])

    for games, mean in product((30, 300), (0.01, 0.1, 3)):
        yield Case(f"{games} games, {mean} losses a game", partial(trial, games, mean))


def fifths() -> Iterator[Case]:
    def played(draw, rng, games):
        points = draw(rng, games)
        return pd.DataFrame({"vp": points, "part": points / 2 + rng.normal(0, 2, games)})

    def trial(games, draw, truths, rng):
        found = best_and_worst(played(draw, rng, games), ["vp", "part"])
        return np.mean([within(truths[name][end].mean, *found[name][end]) for name in found for end in (0, 1)])

    for games, name in product((150, 2000), ("bell-shaped", "skewed")):
        truths = best_and_worst(played(POINTS_OF[name], np.random.default_rng(0), 5 * MANY), ["vp", "part"])
        yield Case(f"{games} games, {name}", partial(trial, games, POINTS_OF[name], truths))


def nine_games_in_ten() -> Iterator[Case]:
    def trial(games, rng):
        low, high = usual_span(pd.Series(rng.random(games)))
        return high - low

    for games in (19, 30, 40, 200, 2000):
        yield Case(f"{games} games", partial(trial, games))


def differences_in_wins() -> Iterator[Case]:
    def trial(games, before, after, rng):
        luck = rng.random(games)
        row = compared(winners(luck < before), winners(luck < after), SIDES, False).iloc[0]
        return row["low"] <= after - before <= row["high"]

    for games, (before, after) in product((30, 1000), ((0.5, 0.56), (0.5, 0.502), (0.97, 0.999), (0.2, 0.7))):
        yield Case(f"{games} games, {before:.1%} to {after:.1%}", partial(trial, games, before, after))


def paired_points(rng: Rng, games: int, parting: float) -> tuple[pd.Series, pd.Series]:
    """So many of the games take another course, and are then worth 8 points more."""
    before = rng.normal(20, 8, games).round()
    return pd.Series(before), pd.Series(np.where(rng.random(games) < parting, rng.normal(28, 8, games).round(), before))


def differences_in_points() -> Iterator[Case]:
    def trial(games, parting, rng):
        a, b = (winners(each > 20).assign(vp=each) for each in paired_points(rng, games, parting))
        row = compared(a, b, SIDES, False).iloc[-1]
        return row["low"] <= 8 * parting <= row["high"]

    for games, parting in product((30, 1000), (0.002, 0.05, 0.2, 1)):
        yield Case(f"{games} games, of which {parting:.1%} differ", partial(trial, games, parting))


def gains() -> Iterator[Case]:
    def in_wins(games, before, after, rng):
        luck = rng.random(games)
        other = np.where(rng.random(games) < 0.5, luck, rng.random(games))
        found = gain_of(pd.Series(100.0 * (other < after)), pd.Series(100.0 * (luck < before)), WINS)
        return within(100 * (after - before), found.mean, found.margin)

    def in_points(games, parting, rng):
        found = gain_of(*paired_points(rng, games, parting)[::-1], POINTS)
        return within(8 * parting, found.mean, found.margin)

    for games in (2, 10, 50, 300):
        for before, after in ((0.5, 0.6), (0.97, 0.995), (0.03, 0.95)):
            yield Case(f"{games} games, {before:.1%} to {after:.1%}", partial(in_wins, games, before, after))
        for parting in (0.1, 1):
            yield Case(f"{games} games, in points, {parting:.0%} differing", partial(in_points, games, parting))


def picked_settings() -> Iterator[Case]:
    """The lowest, the highest and the nearest to even, all at once, on unrelated dice."""

    def trial(games, chances, rng):
        seen = rng.binomial(games, chances) / games
        chosen = {seen.argmin(), seen.argmax(), np.abs(seen - 0.5).argmin()}
        found = {at: picked({"win_rate": seen[at], "games": games, "draws": 0}, len(chances)) for at in chosen}
        return all(low <= chances[at] <= high for at, (_, low, high) in found.items())

    curves = {
        "11 at 56%": np.full(11, 0.56),
        "49 at 97%": np.full(49, 0.97),
        "11 from 30% to 70%": np.linspace(0.3, 0.7, 11),
    }
    for games, (name, chances) in product((30, 1000), curves.items()):
        yield Case(f"{games} games each, {name}", partial(trial, games, chances))


def tuned() -> Iterator[Case]:
    class Trials(NamedTuple):
        rng: Rng
        chance: Callable[[int], float]

        def rates(self, settings, seed, games):
            return [rates(winners(self.rng.random(games) < self.chance(**each)), SIDES) for each in settings]

    def trial(games, chance, rng):
        fresh = Tuning(Trials(rng, chance), {"x": range(9)}, {"x": 0}, 0.5).run(1, games).iloc[-1]
        return fresh["low"] <= chance(fresh["x"]) <= fresh["high"]

    for games, slope in ((30, 0), (300, 0), (300, 0.03)):
        yield Case(
            f"{games} games, {100 * slope:g} points a step", partial(trial, games, lambda x, s=slope: 0.58 - s * x)
        )


def proposed_levels() -> Iterator[Case]:
    def trial(games, deviation, rng):
        points = pd.Series(rng.normal(0, deviation, games).round())
        floors = floors_for(points, [10, 40, 40, 10])
        truths = np.diff([0, *stats.norm.cdf(np.array(floors) - 0.5, 0, deviation), 1])
        found = level_shares(points, floors)
        return np.mean((found["low"] <= truths) & (truths <= found["high"]))

    for games, deviation in product((30, 2000), (3, 30)):
        yield Case(f"{games} games, points spread by {deviation}", partial(trial, games, deviation))


TRUE_RATES = {
    "45% to 55%": lambda rng, n: rng.normal(0.5, 0.05 / 1.645, n),
    "evenly from 44% to 56%": lambda rng, n: rng.uniform(0.444, 0.556, n),
    "40% to 60%": lambda rng, n: rng.normal(0.5, 0.1 / 1.645, n).clip(0, 1),
    "25% to 85%": lambda rng, n: expit(rng.normal(0.3, 0.85, n)),
    "all 62.5%": lambda rng, n: np.full(n, 0.625),
    "94% to 99.5%": lambda rng, n: expit(rng.normal(4, 0.8, n)),
    "about 30% or 70%": lambda rng, n: rng.normal(rng.choice([0.3, 0.7], n), 0.01),
    "about 40%, but 90% in an eighth": lambda rng, n: rng.normal(np.where(rng.random(n) < 1 / 8, 0.9, 0.4), 0.02),
}


def varied(draw: Callable, each: int, rng: Rng) -> np.ndarray:
    return 1.0 * (rng.random((100, each)) < draw(rng, 100)[:, None])


def spans() -> Iterator[Case]:
    def trial(each, draw, rng):
        low, high, _ = spread_of(varied(draw, each, rng))
        further = draw(rng, 2000)
        return np.mean((low <= further) & (further <= high))

    for each, (name, draw) in product((5, 40, 400), TRUE_RATES.items()):
        yield Case(f"{100 * each:,} games, {name}", partial(trial, each, draw))


def survivals() -> Iterator[Case]:
    def trial(each, mean, deviation, truth, rng):
        return survives(mean, varied(lambda rng, n: rng.normal(mean, deviation, n), each, rng)) in (truth, None)

    truths = (0.5, 0, True), (0.5, 0.025, True), (0.5, 0.04, False), (0.6, 0.05, True), (0.6, 0.08, False)
    for each, (mean, deviation, truth) in product((5, 40, 400), truths):
        yield Case(f"{100 * each:,} games, {mean:.0%} ± {deviation:.1%}", partial(trial, each, mean, deviation, truth))


def effects_of_values() -> Iterator[Case]:
    """All the values' effects at once. The first has one, and the rest none."""

    def trial(values, each, base, effect, rng):
        positions, truths = rng.random((100, values)), np.append(effect, np.zeros(values - 1))
        found = effects(positions, rng.binomial(each, base + positions @ truths) / each, 1 / each)
        return bool(((found["effect"] - truths).abs() <= found["margin"]).all())

    for values, each, (base, effect) in product((1, 40), (5, 40), ((0.4, 0.2), (0.99, 0.01))):
        name = f"{values} values, {100 * each:,} games, from {base:.0%}"
        yield Case(name, partial(trial, values, each, base, effect))


def swings() -> Iterator[Case]:
    """All the rolls' swings at once. The first has one, and the rest none."""

    def trial(games, base, swing, rng):
        fell = rng.random((games, 30)) < np.resize([0.5, 1 / 6, 0.1], 30)
        won = rng.random(games) < base + swing * fell[:, 0]
        rows = [
            (1, roll, outcome, 0, chosen.sum(), won[chosen].sum())
            for roll in range(30)
            for outcome, chosen in ((1, fell[:, roll]), (-1, ~fell[:, roll]))
        ]
        found = turning_points.swings(
            pd.DataFrame(rows, columns=["turn", "roll", "outcome", "before", "games", "wins"]), games
        )
        return bool(((found["swing"] - swing * found["outcome"] * (found["roll"] == 0)).abs() <= found["margin"]).all())

    for games, (base, swing) in product((200, 2000), ((0.4, 0.2), (0.9, 0.05), (0.985, 0.01))):
        yield Case(f"{games} games, from {base:.1%}", partial(trial, games, base, swing))


def walks(rng: Rng, games: int, usual: float, pace: np.ndarray) -> turning_points.Forecasts:
    """The lead is a random walk with steps of this pace, and is seen among five figures that mean nothing."""
    steps = rng.normal(0, pace, (games, len(pace)))
    lead = steps.cumsum(1) + stats.norm.ppf(usual) * np.linalg.norm(pace)
    course = pd.DataFrame(rng.normal(size=(lead.size, 5))).assign(lead=lead.ravel())
    course["game"], course["turn"] = (each.ravel() + first for first, each in enumerate(np.indices(lead.shape)))
    ended = winners(lead[:, -1] > 0).assign(game=range(games), turns=len(pace))
    return turning_points.forecasts(course, ended, SIDES, "")


def turns_of_the_tide() -> Iterator[Case]:
    """The truth is what the same forecast gives from 100,000 games. Shares that are so by definition are left out."""

    def trial(games, usual, pace, truths, name, rng):
        found = turning_points.by_turn(walks(rng, games, usual, pace))
        held = (found[f"{name}_low"] <= truths[name]) & (truths[name] <= found[f"{name}_high"])
        return (held[:-1] if name == "settled" else held[1:]).mean()

    paces = {"steady": np.ones(5), "late": np.array([0.05, 0.05, 0.3, 1, 1])}
    for usual, (kind, pace) in product((0.5, 0.6, 0.85), paces.items()):
        truths = turning_points.by_turn(walks(np.random.default_rng(0), 100_000, usual, pace))
        for games, name in product((200, 2000), ("settled", "lead_changes")):
            yield Case(
                f"{name}, {games} games at {usual:.0%}, {kind}", partial(trial, games, usual, pace, truths, name)
            )


def records() -> Iterator[Case]:
    def trial(plays, games, chances, rng):
        return agreement(record_table(rng.multinomial(plays, chances), rng.multinomial(games, chances)), "Red")[0]

    for plays, games, chances in product((5, 100), (100, 20_000), ((0.4, 0.2, 0.4), (0.98, 0, 0.02))):
        yield Case(f"{plays} plays and {games:,} games at {chances[0]:.0%}", partial(trial, plays, games, chances))


FIGURES = {
    "A share: `balance`, `ladder`, `record`, `compare`": (shares, 0.95),
    "The same, played to a `--margin`": (shares_to_a_margin, 0.95),
    "A share, among pairs of players": (shares_of_pairs, 0.95),
    "That share, played to a `--margin`": (shares_of_pairs_to_a_margin, 0.95),
    "`compare`: a difference, among pairs of players": (differences_of_pairs, 0.95),
    "A win rate with draws: `sweep`, `tune`, `sensitivity`": (win_rates, 0.95),
    "A mean of points": (means, 0.95),
    "A mean by turn": (means_by_turn, 0.95),
    "A mean of the best or worst fifth": (fifths, 0.95),
    "The points of nine games in ten": (nine_games_in_ten, 0.9),
    "`compare`: a difference in wins": (differences_in_wins, 0.95),
    "`compare`: a difference in points": (differences_in_points, 0.95),
    "`ladder`, `train`: a gain": (gains, 0.95),
    "`sweep`: the settings that it picks out, all at once": (picked_settings, 0.95),
    "`tune`: the best setting, on fresh dice": (tuned, 0.95),
    "`thresholds`: a proposed level's share": (proposed_levels, 0.95),
    "`sensitivity`: the settings in its span": (spans, 0.9),
    "`sensitivity`: whether the verdict survives, unless left open": (survivals, 0.95),
    "`sensitivity`: the effects, all at once": (effects_of_values, 0.95),
    "Swings, all at once": (swings, 0.95),
    "Turning points": (turns_of_the_tide, 0.95),
    "`record --against`: agreeing with a run that is right": (records, 0.95),
}
"""Each with its cases, and the coverage that the product claims for it."""


def coverage(case: Case, runs: int, seed: int) -> float:
    rng = np.random.default_rng([seed, *case.name.encode()])
    return float(np.mean([case.trial(rng) for _ in range(runs)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--only", nargs="+", help="print the cases of these functions, and write nothing")
    given = parser.parse_args()
    summary, details = ["| Figure | Claimed | Mean | Worst | In the case |", "|---|--:|--:|--:|---|"], []
    for title, (cases, claimed) in FIGURES.items():
        if not given.only or cases.__name__ in given.only:
            found = {case.name: coverage(case, given.runs, given.seed) for case in cases()}
            worst, mean = min(found, key=found.__getitem__), np.mean(list(found.values()))
            summary.append(f"| {title} | {claimed:.0%} | {mean:.1%} | {found[worst]:.1%} | {worst} |")
            rows = "\n".join(f"| {name} | {share:.1%} |" for name, share in found.items())
            details.append(f"## {title}\n\n| Case | Held |\n|---|--:|\n{rows}")
            print(details[-1] if given.only else summary[-1], flush=True)
    if not given.only:
        about = f"From `studies/interval_coverage.py`, with {given.runs:,} runs of each case on seed {given.seed}."
        OUT.mkdir(parents=True, exist_ok=True)
        page = ["# How often the intervals hold the truth", about, "\n".join(summary), *details]
        (OUT / "README.md").write_text("\n\n".join(page) + "\n", "utf-8")


if __name__ == "__main__":
    main()
