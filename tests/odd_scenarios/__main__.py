"""Prints a line for each case. A hang ends it with a traceback, after the case's name."""

import faulthandler
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

from tests.games.classic.makers import written

from .extremes import EXTREMES
from .trials import cut_short, odd_files, outcome

PATIENCE = 900
"""In seconds, for one scenario. The first may have to wait for the compiler."""


def report(name, files, seed):
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    print(name, end="\t", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            found = outcome(written(Path(folder), files), seed).replace(folder, "")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            found = f"failed: {error!r} at {Path(place.filename).name}:{place.lineno}"
    print(ascii(found)[1:-1], flush=True)


game, first, last = sys.argv[1:]
warnings.simplefilter("error", RuntimeWarning)
print("an array cut short", cut_short(game), sep="\t")
for name, files in EXTREMES[game].items():
    report(name, files(), 1)
for seed in range(int(first), int(last) + 1):
    report(seed, odd_files(game, seed), seed)
