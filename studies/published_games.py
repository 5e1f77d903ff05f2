"""Four published games under the classic rules.

python studies/published_games.py --data DIR --scenarios OUT
"""

import argparse
from pathlib import Path

from published_packs import GAMES, write_scenario

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--scenarios", type=Path, required=True)
given = parser.parse_args()
for name in GAMES:
    print(write_scenario(name, given.data, given.scenarios))
