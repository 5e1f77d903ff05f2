"""Fits the weights of `regular` to a scenario by self-play, with separable CMA-ES (Ros and Hansen, 2008).

In each generation every candidate meets every candidate of the other side, and a pool of earlier players and styles.
The games form a Latin square, so that each has the same opponents and the same dice, and one game serves both sides.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product

import numpy as np
import pandas as pd

from wargame_stats.analysis.gains import WINS, Gain, gain, unit_of
from wargame_stats.jit.rules import Array
from wargame_stats.players.regular.turn_plans import posture_of
from wargame_stats.players.regular.variations import VARIATIONS, Player
from wargame_stats.players.regular.weights import NOT_TRAINED, WEIGHTS, Posture, Weights
from wargame_stats.players.stored import weights_of
from wargame_stats.runs.answers import Fixture, answers, tables
from wargame_stats.runs.loop import Match, merit_of, turns
from wargame_stats.runs.workers import Progress, Workers
from wargame_stats.scenario.scenario import Scenario
from wargame_stats.scenario.victory import level_reached

CANDIDATES, POOL, SPREAD, RESTART = 16, 8, 0.35, 12
SIZE = CANDIDATES + POOL
LEAST_GAMES, TRIAL_SHARE, LEAST_TRIAL = 1200, 20, 40
GAIN_COLUMNS = ["side", "games", "unit", "gain", "margin", "win_rate_gain", "win_rate_margin", "adopted"]
WIN = 2.0
"""What a win adds to a game's points, in their standard deviations. Points and wins then count about alike."""


class Fit:
    """The search for one posture's weights."""

    def __init__(self, start: Posture, seed: int, spread: float) -> None:
        self.start, self.names = start, [name for name in start if name not in NOT_TRAINED]
        self.ends = np.array([[WEIGHTS[name].to_scale(end) for end in WEIGHTS[name].range] for name in self.names]).T
        mean = np.array([WEIGHTS[name].to_scale(start[name]) for name in self.names])
        self.means, self.points, self.seed, self.spread = [mean], [mean], seed, spread

    def posture(self, point: Array) -> Posture:
        values = (float(f"{WEIGHTS[name].from_scale(at):.3g}") for name, at in zip(self.names, point, strict=True))
        return self.start | dict(zip(self.names, values, strict=True))

    def ask(self) -> list[Posture]:
        """Noise makes the search narrow too soon, so it is begun again at its full spread every so often."""
        from cmaes import SepCMA  # it loads scipy.stats, for which no other command should wait

        if (generation := len(self.means) - 1) % RESTART == 0:
            mean, seed = np.clip(self.means[-1], *self.ends), (self.seed + generation) % 2**32
            self.optimiser = SepCMA(mean, self.spread, seed=seed, population_size=CANDIDATES)
        self.points = [self.optimiser.ask() for _ in range(CANDIDATES)]
        return [self.posture(point) for point in self.points]

    def tell(self, merits: Array) -> None:
        """A point beyond a weight's range plays as if on its end, and ranks a little lower."""
        beyond = np.array([np.sum((point - np.clip(point, *self.ends)) ** 2) for point in self.points])
        self.optimiser.tell(list(zip(self.points, 0.2 * np.std(merits) * beyond - merits, strict=True)))
        self.means.append(self.optimiser.mean.copy())

    def pool(self) -> list[Posture]:
        """Players from the start to the latest, evenly spaced, and a style."""
        past = [self.posture(self.means[round(at)]) for at in np.linspace(0, len(self.means) - 1, POOL - 1)]
        return [*past, VARIATIONS[("reckless", "passive")[len(self.means) % 2]](past[-1])]

    @property
    def best(self) -> Posture:
        """The mean over the later half, which evens out the luck of single generations."""
        return self.posture(np.mean(self.means[-max(len(self.means) // 2, 1) :], axis=0))


@dataclass
class Training:
    scenario: Scenario
    sides: Sequence[int]
    """Those that learn. Any other plays the scenario's own weights throughout."""
    seed: int
    spread: float = SPREAD

    def __post_init__(self) -> None:
        self.match = self._match(weights_of(self.scenario), weights_of(self.scenario))
        self.goals = next(turns(self.match, 0))[0].field.goals
        pairs = sorted({self.postures(number) for number in range(100)})
        self.dice = {pair: self._numbers(pair) for pair in pairs}
        names = dict.fromkeys(pair[side] for side in self.sides for pair in pairs)
        seeds = np.random.SeedSequence(self.seed).generate_state(len(names)).tolist()
        self.own = [{pair[side] for pair in pairs} for side in range(2)]
        self.fits = {
            name: Fit(weights_of(self.scenario)[name], seed, self.spread)
            for name, seed in zip(names, seeds, strict=True)
        }

    def _match(self, *weights: Weights) -> Match:
        return Match(self.scenario, tuple(Player("candidate", each) for each in weights), self.seed)

    def postures(self, number: int) -> tuple[str, ...]:
        """Those that the sides take in one game."""
        engine = self.match.engine
        return tuple(
            posture_of(aim, self.goals) for aim in engine.aims(engine.set_up(self.scenario, self.seed, number))
        )

    def _numbers(self, pair: tuple[str, ...]) -> Iterator[int]:
        return (number for number in count() if self.postures(number) == pair)

    def run(self, games: int, workers: Workers, progress: Progress) -> Weights:
        """The fitted postures, after at most so many games, or one generation."""
        played = 0
        while True:
            spent = self._generation(workers)
            played += spent
            progress(played, games)
            if played + spent > games:
                return {name: fit.best for name, fit in self.fits.items()}

    def _generation(self, workers: Workers) -> int:
        entrants = {name: [*fit.ask(), *fit.pool()] for name, fit in self.fits.items()}
        squares = {pair: list(self._square(pair, entrants.get)) for pair in self.dice}
        merits = iter(_merits(self.scenario, [game for each in squares.values() for *_, game in each], workers))
        totals = {name: np.zeros(SIZE) for name in self.fits}
        for pair, square in squares.items():
            for (*places, _), merit in zip(square, merits, strict=False):
                for side in self.sides:
                    totals[pair[side]][places[side]] += merit * (1 - 2 * side)
        for name, fit in self.fits.items():
            fit.tell(totals[name][:CANDIDATES])
        return sum(map(len, squares.values()))

    def _square(
        self, pair: tuple[str, ...], entrants: Callable[[str], list[Posture] | None]
    ) -> Iterator[tuple[int, int, Fixture]]:
        """Each game with its two entrants' places. One in which no candidate plays is left out."""
        numbers, weights = list(islice(self.dice[pair], SIZE)), weights_of(self.scenario)
        players = [
            [Player("candidate", weights | {name: each}) for each in entrants(name) or [weights[name]] * SIZE]
            for name in pair
        ]
        for places in np.ndindex(SIZE, SIZE):
            if any(places[side] < CANDIDATES for side in self.sides):
                seated = tuple(players[side][places[side]] for side in range(2))
                number = numbers[sum(places) % SIZE]
                yield places[0], places[1], Fixture(Match(self.scenario, seated, self.seed), range(number, number + 1))


def _merits(scenario: Scenario, games: Sequence[Fixture], workers: Workers) -> Array:
    """For the first side."""
    merits = np.array(list(answers(workers, merit_of, games, len(games))))
    if not scenario.scoring:
        return merits
    levels, results = scenario.scoring.levels, dict(zip(scenario.sides, (1.0, 0.0), strict=True))
    wins = np.array([results.get(levels[level_reached(levels, points)].winner, 0.5) for points in merits])
    return np.asarray(merits + WIN * merits.std() * wins)


def trial_games(games: int) -> int:
    """Those that measure the gain from so many of training."""
    return min(max(games // TRIAL_SHARE, LEAST_TRIAL), 1000)


def train_weights(
    scenario: Scenario, sides: Sequence[int], games: int, seed: int, spread: float, workers: Workers, progress: Progress
) -> tuple[Weights, pd.DataFrame]:
    """The scenario's postures after training, and each side's gain on fresh dice.

    The dice are drawn from the seed, and are not those of a run with the same seed.
    """
    practice, trial = np.random.SeedSequence(seed).generate_state(2, np.uint64).tolist()
    training, names = Training(scenario, sides, practice, spread), list(scenario.sides)
    old = Player("old", weights_of(scenario))
    new = Player("new", weights_of(scenario) | training.run(games, workers, progress))
    entrants = [[old, *[new] * (side in sides)] for side in range(2)]
    numbers = range(trial_games(games))
    fixtures = {
        (pair[0].name, pair[1].name): Fixture(Match(scenario, pair, trial), numbers) for pair in product(*entrants)
    }
    met = dict(zip(fixtures, tables(workers, fixtures.values(), len(fixtures) * len(numbers)), strict=True))
    weights = {name: weights_of(scenario)[name] for name in sorted(training.own[0]) + sorted(training.own[1])}
    rows = []
    for side in sides:
        pairs = [
            [met[(enemy.name, own) if side else (own, enemy.name)] for own in ("new", "old")]
            for enemy in entrants[1 - side]
        ]
        gains = [gain(after, before, names, names[side]) for after, before in pairs]
        wins = [gain(after, before, names, names[side], WINS) for after, before in pairs]
        adopted = sum(each.mean / each.error for each in gains + wins if each.error) > 0
        weights |= {name: training.fits[name].best for name in training.own[side] if adopted}
        rows.append((names[side], len(numbers), unit_of(pairs[0][0]), *_told(gains[0]), *_told(wins[0]), adopted))
    return weights, pd.DataFrame(rows, columns=GAIN_COLUMNS)


def _told(each: Gain) -> tuple[float, float]:
    return each.mean, each.margin
