"""Learns a general evaluator from randomly drawn scenarios, and writes it into the package.

That of the plain rules starts from random weights. With `--further`, that of the further mechanisms starts from it.
Each takes about half an hour of one core.

Each scenario's victory threshold follows the
results of its games, so that either side may win. A run that was stopped goes on from its last checkpoint, with an
empty memory.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from drawn_mechanisms import write_further
from drawn_scenarios import write_drawn

from wargame_stats import InputError
from wargame_stats.games import get_game, load_scenario
from wargame_stats.players.evaluator import GENERAL, SHAPE, Evaluator, general
from wargame_stats.players.learning.descent import new_learner
from wargame_stats.players.learning.lessons import new_lessons
from wargame_stats.players.learning.practice import Method, play_and_note, seat_for, study
from wargame_stats.players.search import network
from wargame_stats.players.veteran import THOROUGH, searcher_of
from wargame_stats.scenario.scenario import Scenario

METHOD = Method(
    trace=0.8,
    exploration=0.03,
    tiny_exploration=0.1,
    tiny_effort=THOROUGH._replace(further_exploration=0.1),
    replays=5,
    rows=6_000_000,
    choices=24,
    decay=0.01,
)
SEED, DRAWN, MOST_ROWS = 1, 1000, 100
SCENARIOS, GAMES = 10, 5
"""A round has so many scenarios, and so many games of each."""
ROUNDS, RATES = (3000, 1400), (1e-3, 7e-4)
"""For the plain rules, and for the further mechanisms."""
ENGINE = get_game("classic").engine


def untaught(rng: np.random.Generator) -> Evaluator:
    """Random layers, and outputs of nothing: it plays for the points in hand."""
    weights = np.zeros(SHAPE)
    for start, count in zip(network.STARTS, network.INPUTS, strict=False):
        for first, inputs in ((start + 1, count), (start + count + 2, SHAPE[1])):
            weights[first : first + inputs] = rng.uniform(-1, 1, (inputs, SHAPE[1])) * (4 / inputs) ** 0.5
    return Evaluator(weights)


class Pupil:
    """An evaluator, with its scenarios and its memory."""

    def __init__(self, start: Evaluator, rng: np.random.Generator, folder: Path, write: Callable[..., Path]) -> None:
        self.evaluator, self.rng, self.played = start, rng, 0
        self.learner = new_learner(start.weights, MOST_ROWS, SEED)
        self.lessons = new_lessons(METHOD.rows, METHOD.choices, METHOD.trace)
        self.scenarios, self.leads = [], {}
        for seed in range(DRAWN):
            with suppress(InputError):
                self.scenarios.append(load_scenario(write(folder / str(seed), seed)))

    def play_round(self, rate: float) -> None:
        before = int(self.lessons.head["count"])
        for index in self.rng.integers(len(self.scenarios), size=SCENARIOS):
            self.play(self.scenarios[index])
        self.evaluator = study(self.learner, self.lessons, int(self.lessons.head["count"]) - before, rate, METHOD)

    def play(self, scenario: Scenario) -> None:
        """The threshold goes to just above or below one of the scenario's last few results, unless it has endings."""
        terms, leads = searcher_of(ENGINE, scenario).model.facts.terms, self.leads.setdefault(scenario.digest, [])
        seat = seat_for(ENGINE, scenario, self.evaluator, self.lessons, METHOD)
        for _ in range(GAMES):
            if leads and not len(scenario.start.rules.conditions.endings):
                side = self.rng.choice([-1, 1], p=[0.85, 0.15] if max(leads) > min(leads) else None)
                lead = self.rng.choice([each for each in leads if side > 0 or each > min(leads)] or leads)
                terms["centre"] = lead + side * (terms["draws"] + terms["grain"]) / 2
            self.played += 1
            lead = play_and_note(seat, SEED, self.played) * terms["stakes"] + terms["centre"]
            leads[:] = [*leads[-7:], round(2 * lead) / 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--further", action="store_true")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--out", type=Path)
    given, rng = parser.parse_args(), np.random.default_rng(SEED)
    given.out, given.rounds = given.out or GENERAL[given.further], given.rounds or ROUNDS[given.further]
    start, first, began = general() if given.further else untaught(rng), 0, time.monotonic()
    if (checkpoint := given.out.with_suffix(".checkpoint.npz")).exists():
        kept = np.load(checkpoint)
        start, first = Evaluator(kept["weights"]), int(kept["rounds"])
    with tempfile.TemporaryDirectory() as folder:
        pupil = Pupil(start, rng, Path(folder), write_further if given.further else write_drawn)
    for done in range(first + 1, given.rounds + 1):
        pupil.play_round(RATES[given.further] * min((done - first) / 20, 1, 1.3 * (1 - done / given.rounds) + 0.01))
        if done % 100 == 0:
            np.savez(checkpoint, weights=pupil.evaluator.weights, rounds=done)
            notes = pupil.learner.notes
            error, notes["error"], notes["positions"] = (notes["error"] / notes["positions"]) ** 0.5, 0, 0
            print(f"Round {done}, {time.monotonic() - began:.0f} s: error {error:.4f}", flush=True)
    np.save(given.out, pupil.evaluator.weights)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
