"""Compiled rules check no bounds, so no scenario may lead them astray. Here they are compiled with the checks."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.odd_scenarios.extremes import EXTREMES

SEEDS = 150


@pytest.fixture(scope="module", params=EXTREMES)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def outcomes(game):
    done = subprocess.run(
        [sys.executable, "-m", "tests.odd_scenarios", game, "1", str(SEEDS)],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=3600,
    )
    assert done.returncode == 0, done.stdout[-200:] + done.stderr
    return dict(line.split("\t") for line in done.stdout.splitlines())


def test_the_check_fires_in_the_compiled_rules(outcomes):
    assert outcomes["an array cut short"] == "index is out of bounds"


def test_the_extremes_play(game, outcomes):
    assert {name: outcomes[name] for name in EXTREMES[game]} == dict.fromkeys(EXTREMES[game], "played")


def test_an_odd_scenario_is_refused_or_played(outcomes):
    drawn = {seed: outcomes[str(seed)] for seed in range(1, SEEDS + 1)}
    assert {seed: found for seed, found in drawn.items() if not found.startswith(("played", "refused"))} == {}
    counts = Counter(found.partition(":")[0] for found in drawn.values())
    assert min(counts["played"], counts["refused"]) >= SEEDS // 4
