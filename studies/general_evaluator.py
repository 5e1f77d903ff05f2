"""Learns a general evaluator from randomly drawn scenarios, and writes it into the package.

That of the plain rules starts from random weights. That of the further mechanisms starts from it, and that of campaigns
from the second. Each takes half an hour to an hour of one core.

Each scenario's victory threshold follows the results of its games, so that either side may win. A run that was stopped
goes on from its last checkpoint, with an empty memory.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from drawn_campaigns import write_campaign
from drawn_mechanisms import write_further
from drawn_scenarios import write_drawn

from wargame_stats import InputError
from wargame_stats.games import get_game, load_scenario
from wargame_stats.players.evaluator import SHAPE, Evaluator, General, general
from wargame_stats.players.learning.descent import new_learner
from wargame_stats.players.learning.lessons import new_lessons
from wargame_stats.players.learning.practice import Method, play_and_note, seat_for, study, urged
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
SEED, DRAWN, MOST_ROWS = 1, 1000, 140
SCENARIOS, GAMES = 10, 5
"""A round has so many scenarios, and so many games of each."""
ENGINE = get_game("classic").engine


class Schooling(NamedTuple):
    """Of one general evaluator."""

    start: General | None
    write: Callable[..., Path]
    rounds: int
    method: Method
    drawn: int = DRAWN


SCHOOLINGS = {
    General.PLAIN: Schooling(None, write_drawn, 3000, METHOD._replace(rate=1e-3)),
    General.FURTHER: Schooling(General.PLAIN, write_further, 1400, METHOD._replace(rate=7e-4)),
    General.CAMPAIGN: Schooling(
        General.FURTHER,
        write_campaign,
        200,
        METHOD._replace(rate=6e-4, trace=0.75, exploration=0.015, choices=48, urges=(0, 0, 0, 0.05, 0.2)),
        500,
    ),
}


def untaught(rng: np.random.Generator) -> Evaluator:
    """Random layers, and outputs of nothing: it plays for the points in hand."""
    weights = np.zeros(SHAPE)
    for start, count in zip(network.STARTS, network.INPUTS, strict=False):
        for first, inputs in ((start + 1, count), (start + count + 2, SHAPE[1])):
            weights[first : first + inputs] = rng.uniform(-1, 1, (inputs, SHAPE[1])) * (4 / inputs) ** 0.5
    return Evaluator(weights)


class Pupil:
    """An evaluator, with its scenarios and its memory."""

    def __init__(self, start: Evaluator, rng: np.random.Generator, folder: Path, schooling: Schooling) -> None:
        self.evaluator, self.rng, self.played, self.method = start, rng, 0, schooling.method
        self.learner = new_learner(start.weights, MOST_ROWS, SEED)
        self.lessons = new_lessons(self.method.rows, self.method.choices, self.method.trace)
        self.scenarios, self.leads = [], {}
        for seed in range(schooling.drawn):
            with suppress(InputError):
                self.scenarios.append(load_scenario(schooling.write(folder / str(seed), seed)))

    def play_round(self, rate: float, guidance: float) -> None:
        before = int(self.lessons.head["count"])
        for index in self.rng.integers(len(self.scenarios), size=SCENARIOS):
            self.play(self.scenarios[index], guidance)
        self.evaluator = study(self.learner, self.lessons, int(self.lessons.head["count"]) - before, rate, self.method)

    def play(self, scenario: Scenario, guidance: float) -> None:
        """The threshold goes to just above or below one of the scenario's last few results, unless it has endings."""
        terms, leads = searcher_of(ENGINE, scenario).model.facts.terms, self.leads.setdefault(scenario.digest, [])
        seat = seat_for(ENGINE, scenario, self.evaluator, self.lessons, self.method)
        for _ in range(GAMES):
            if leads and not len(scenario.start.rules.conditions.endings):
                side = self.rng.choice([-1, 1], p=[0.85, 0.15] if max(leads) > min(leads) else None)
                lead = self.rng.choice([each for each in leads if side > 0 or each > min(leads)] or leads)
                terms["centre"] = lead + side * (terms["draws"] + terms["grain"]) / 2
            self.played += 1
            seat = urged(seat, self.method, SEED, self.played, guidance)
            lead = play_and_note(seat, SEED, self.played) * terms["stakes"] + terms["centre"]
            leads[:] = [*leads[-7:], round(2 * lead) / 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", type=General, choices=list(General))
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--out", type=Path)
    given, rng = parser.parse_args(), np.random.default_rng(SEED)
    schooling = SCHOOLINGS[given.which]
    given.out, given.rounds = given.out or given.which.path, given.rounds or schooling.rounds
    start, first, began = general(schooling.start) if schooling.start else untaught(rng), 0, time.monotonic()
    if (checkpoint := given.out.with_suffix(".checkpoint.npz")).exists():
        kept = np.load(checkpoint)
        start, first = Evaluator(kept["weights"]), int(kept["rounds"])
    with tempfile.TemporaryDirectory() as folder:
        pupil = Pupil(start, rng, Path(folder), schooling)
    for done in range(first + 1, given.rounds + 1):
        left = 1 - done / given.rounds
        pupil.play_round(schooling.method.rate * min((done - first) / 20, 1, 1.3 * left + 0.01), min(2 * left, 1))
        if done % 25 == 0:
            np.savez(checkpoint, weights=pupil.evaluator.weights, rounds=done)
            notes = pupil.learner.notes
            error, notes["error"], notes["positions"] = (notes["error"] / notes["positions"]) ** 0.5, 0, 0
            print(f"Round {done}, {time.monotonic() - began:.0f} s: error {error:.4f}", flush=True)
    np.save(given.out, pupil.evaluator.weights)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
