import pytest
from scipy.stats import binom, binomtest, chi2

from wargame_stats import InputError
from wargame_stats.chance.intervals import trials_needed, wilson


@pytest.mark.parametrize(("count", "trials"), [(0, 80), (10, 10), (243, 499), (3, 10), (4, 80), (10_000, 20_000)])
def test_wilson_agrees_with_scipy(count, trials):
    assert wilson(count, trials)[1:] == pytest.approx(binomtest(count, trials).proportion_ci(method="wilson"))


@pytest.mark.parametrize(("count", "trials"), [(1, 2), (1, 30), (2, 30), (3, 80)])
def test_the_smallest_counts_have_the_low_end_of_brown_cai_and_dasgupta(count, trials):
    low = chi2.ppf(0.05, 2 * count) / 2 / trials
    assert wilson(count, trials).low == pytest.approx(low, rel=1e-3)
    assert wilson(trials - count, trials).high == pytest.approx(1 - low, rel=1e-3)


@pytest.mark.parametrize("trials", [30, 300, 2000])
def test_the_coverage_has_no_deep_dip_near_an_end(trials):
    """It is least just outside an interval's end, where Wilson's own falls to 84%."""
    shares = [wilson(count, trials) for count in range(min(trials, 60) + 1)]
    for chance in (0.999 * share.low for share in shares[1:12]):
        held = [count for count, share in enumerate(shares) if share.low <= chance <= share.high]
        assert binom.pmf(held, trials, chance).sum() > 0.9


def test_lopsided_records():
    assert wilson(10, 10)[1:] == (pytest.approx(0.722, abs=5e-4), 1)
    assert wilson(0, 80)[1:] == (0, pytest.approx(0.046, abs=5e-4))
    with pytest.raises(InputError, match="no games"):
        wilson(0, 0)


@pytest.mark.parametrize("share", [0, 0.1, 0.5])
def test_trials_needed_reach_the_margin_and_little_more(share):
    trials = trials_needed(share, 0.01)
    assert wilson(round(share * trials), trials).margin == pytest.approx(0.01, rel=0.01)
