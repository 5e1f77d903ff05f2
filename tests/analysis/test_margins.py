import math

import pytest

from wargame_stats.analysis.gains import Gain
from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.points import Mean


@pytest.mark.parametrize(
    ("figure", "margin", "places", "text"),
    [
        (12.34, 3.21, 0, "+12 ± 3"),
        (12.34, 0.21, 0, "+12.3 ± 0.2"),
        (12.34, 0.5, 0, "+12.3 ± 0.5"),
        (-1.2341, 0.0042, 1, "-1.234 ± 0.004"),
        (2.0, 0.0, 1, "+2.0 ± 0.0"),
        (2.0, 1e-15, 1, "+2.0 ± 0.0"),
        (2.0, math.nan, 1, "+2.0 ± nan"),
    ],
)
def test_a_small_margin_is_not_shown_as_none(figure, margin, places, text):
    assert with_margin(figure, margin, places) == text


def test_means_and_gains_of_long_runs_keep_their_margins():
    assert (str(Mean(40.123, 0.02)), str(Mean(40.123, None))) == ("40.12 ± 0.02", "40.1")
    assert str(Gain(1.0, 0.01, 0.02)) == "+1.00 ± 0.02"
