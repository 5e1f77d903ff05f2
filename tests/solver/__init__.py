"""An exact solver for tiny `classic` scenarios, against which players are measured. It shares no code with them.

`VALUES` is {set: {seed: Red's chance}}. Tune on the set "choose", and keep "measure" for the figures that are reported.
Where the rulebook is silent, the attacker shares out its losses first, and a side picks the order of its retreats.
"""

from .drawing import draw
from .reading import read
from .rules import Unsupported
from .sets import load
from .solving import MOST_STATES, TooBig, chance
from .writing import save

__all__ = ["VALUES", "TooBig", "Unsupported", "chance", "draw", "read", "save", "solve", "write"]

VALUES = load()


def write(seed, folder):
    """Write the files of a seed's scenario into `folder`, and give its path."""
    return save(draw(seed), folder)


def solve(folder, cap=MOST_STATES):
    """Red's chance under perfect play of the scenario in `folder`. Raises `Unsupported` or `TooBig`."""
    return chance(read(folder), cap)
