from fractions import Fraction
from typing import NamedTuple

import icepool
import numpy as np
import pytest

from wargame_stats import InputError
from wargame_stats.chance import stages
from wargame_stats.chance.stages import Procedure, Stage


class Pool(NamedTuple):
    total: int = 0
    best: int = 0


def pool(dice, faces=6):
    return Procedure(Pool(), [Stage(lambda s, roll: Pool(s.total + roll, np.maximum(s.best, roll)), faces)] * dice)


def test_an_exact_count_agrees_with_icepool_past_64_bits():
    totals, oracle = pool(30).exact().map(lambda each: each.total), 30 @ icepool.d6
    assert dict(totals) == {total: Fraction(ways, 6**30) for total, ways in oracle.items()}


def test_a_sample_follows_the_exact_chances_and_its_seed():
    sample = pool(3).sample(60_000, rng=1)
    assert np.mean(sample.best == 6) == pytest.approx(1 - (5 / 6) ** 3, abs=0.008)
    assert np.array_equal(sample.total, pool(3).sample(60_000, rng=1).total)
    assert not np.array_equal(sample.total[:9000], sample.total[16_384:25_384])


def test_too_many_states_or_trials_are_refused(monkeypatch):
    monkeypatch.setattr(stages, "MOST_STATES", 20)
    with pytest.raises(InputError, match="limit of 20 states"):
        pool(4).exact()
    with pytest.raises(InputError, match="trials"):
        pool(1).sample(10**9)
