"""Learns the general evaluator from randomly drawn scenarios, and writes it into the package.

Two learners play and study side by side, and take the mean of their weights after each round. Each scenario's victory
threshold follows the results of its games, so that either side may win. A run can be stopped, and goes on from its last
checkpoint with an empty memory.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
from drawn_scenarios import write_drawn

from wargame_stats import InputError
from wargame_stats.games import get_game, load_scenario
from wargame_stats.players.evaluator import GENERAL, SHAPE, Evaluator
from wargame_stats.players.learning.descent import new_learner
from wargame_stats.players.learning.lessons import new_lessons
from wargame_stats.players.learning.practice import Method, play_and_note, seat_for, study
from wargame_stats.players.search import network
from wargame_stats.players.veteran import searcher_of

METHOD = Method(rate=1e-3, replays=4, rows=3_000_000, choices=24, decay=0.01)
SCENARIOS, GAMES, MOST_ROWS = 8, 6, 100
"""In a round, each learner plays so many scenarios, and so many games of each."""
ENGINE = get_game("classic").engine


def untaught(seed: int) -> Evaluator:
    """Random layers, and outputs of nothing: it plays for the points in hand."""
    rng, weights = np.random.default_rng(seed), np.zeros(SHAPE)
    for start, count in zip(network.STARTS, network.INPUTS, strict=False):
        for first, inputs in ((start + 1, count), (start + count + 2, SHAPE[1])):
            weights[first : first + inputs] = rng.uniform(-1, 1, (inputs, SHAPE[1])) * (4 / inputs) ** 0.5
    return Evaluator(weights)


class Pupil:
    """One learner, with scenarios of its own."""

    def __init__(self, start: Evaluator, seed: int, scenarios: int, folder: Path) -> None:
        self.rng, self.seed, self.played = np.random.default_rng(seed), seed, 0
        self.learner = new_learner(start.weights, MOST_ROWS, seed)
        self.lessons = new_lessons(METHOD.rows, METHOD.choices, METHOD.trace)
        self.scenarios, self.centres = [], {}
        for number in range(seed * 10**6, seed * 10**6 + scenarios):
            with suppress(InputError):
                self.scenarios.append(load_scenario(write_drawn(folder / str(number), number)))

    def round(self, evaluator: Evaluator, rate: float) -> np.ndarray:
        before = int(self.lessons.head["count"])
        for index in self.rng.integers(len(self.scenarios), size=SCENARIOS):
            self.play(self.scenarios[index], evaluator)
        self.learner.weights[:] = evaluator.weights
        return study(self.learner, self.lessons, int(self.lessons.head["count"]) - before, rate, METHOD).weights

    def play(self, scenario, evaluator: Evaluator) -> None:
        """The threshold goes to just above or below one of the scenario's last few results."""
        terms, leads = searcher_of(ENGINE, scenario).model.facts.terms, self.centres.setdefault(scenario.digest, [])
        seat = seat_for(ENGINE, scenario, evaluator, self.lessons, METHOD)
        for _ in range(GAMES):
            if leads:
                side = self.rng.choice([-1, 1], p=[0.85, 0.15] if max(leads) > min(leads) else None)
                lead = self.rng.choice([each for each in leads if side > 0 or each > min(leads)] or leads)
                terms["centre"] = lead + side * (terms["draws"] + terms["grain"]) / 2
            self.played += 1
            leads[:] = [
                *leads[-7:],
                round(2 * (play_and_note(seat, self.seed, self.played) * terms["stakes"] + terms["centre"])) / 2,
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument("--scenarios", type=int, default=600, help="for each learner")
    parser.add_argument("--learners", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=METHOD.rate)
    parser.add_argument("--start", type=Path, help="an evaluator to go on from")
    parser.add_argument("--out", type=Path, default=GENERAL)
    given = parser.parse_args()
    evaluator, first = Evaluator(np.load(given.start)) if given.start else untaught(given.seed), 0
    if (checkpoint := given.out.with_suffix(".checkpoint.npz")).exists():
        kept = np.load(checkpoint)
        evaluator, first = Evaluator(kept["weights"]), int(kept["rounds"])
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(given.learners) as threads:
        pupils = [
            Pupil(evaluator, 10 * given.seed + each, given.scenarios, Path(folder)) for each in range(given.learners)
        ]
        pupils[0].round(evaluator, 0)  # compiles, in one thread
        began = time.monotonic()
        for done in range(first + 1, given.rounds + 1):
            rate = given.rate * min((done - first) / 20, 1, 1.5 * (1 - done / given.rounds) + 0.01)
            learned = list(threads.map(Pupil.round, pupils, [evaluator] * len(pupils), [rate] * len(pupils)))
            evaluator = Evaluator(sum(learned) / np.float32(len(learned)))
            if done % 50 == 0:
                np.savez(checkpoint, weights=evaluator.weights, rounds=done)
                notes = pupils[0].learner.notes
                error = (notes["error"] / notes["positions"]) ** 0.5
                print(f"Round {done}, {time.monotonic() - began:.0f} s: error {error:.4f}", flush=True)
                notes["error"] = notes["positions"] = 0
    np.save(given.out, evaluator.weights)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
