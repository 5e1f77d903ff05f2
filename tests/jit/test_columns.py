import numpy as np

from wargame_stats.jit.columns import HEIGHT, columns, copy_columns

FIELDS = [("worth", "f4"), ("seen", "?"), ("source", "i4")]


def test_columns_hold_what_ordinary_records_would():
    rng, ours, plain = np.random.default_rng(1), columns(HEIGHT, FIELDS), np.zeros(HEIGHT, FIELDS)
    for i in [0, HEIGHT - 1, *rng.integers(HEIGHT, size=500)]:
        for name, _ in FIELDS:
            plain[name][i] = rng.integers(-99, 99)
            setattr(ours[i], name, plain[name][i])
    copy = columns(HEIGHT, FIELDS)
    copy_columns(copy, ours)
    ours["worth"] = 1
    assert all((copy[name] == plain[name]).all() for name, _ in FIELDS)
