"""The two sets of solved scenarios, and the rule that picks them."""

import json
from itertools import count, islice
from pathlib import Path

from .compiling import compiled_search
from .drawing import draw
from .rules import prepare

FILE = Path(__file__).with_name("values.json")
SETS = {"choose": (1, 24), "measure": (3001, 30)}  # the first seed tried, and how many are kept
LEAST, MOST = 0.15, 0.85
CAP = 750_000


def pick(name):
    """A set, as {seed: chance}: the first seeds that solve within `CAP` states to between `LEAST` and `MOST`."""
    first, size = SETS[name]
    values = ((seed, compiled_search(*prepare(draw(seed)), LEAST, MOST, CAP)) for seed in count(first))
    return dict(islice(((seed, round(value, 12)) for seed, value in values if LEAST < value < MOST), size))


def load():
    """The stored sets, as {name: {seed: chance}}."""
    stored = json.loads(FILE.read_text("utf-8"))
    return {name: {int(seed): value for seed, value in values.items()} for name, values in stored.items()}


def store(values, path):
    """Write values as JSON."""
    path.write_text(json.dumps(values, indent=1) + "\n", "utf-8")
