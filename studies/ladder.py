"""How far the verdict on The Battle for Fulda depends on who plays. It takes 3 to 10 minutes on two cores."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import wargame_stats

OUT = Path(__file__).parents[1] / "reports" / "fulda-ladder"

with TemporaryDirectory() as folder:
    climbed = wargame_stats.ladder("battle-for-fulda", 300, expert_games=50, budget=50, seed=1, out=folder)
    OUT.mkdir(parents=True, exist_ok=True)
    for name in ("ladder.html", "ladder.json"):
        shutil.copyfile(Path(folder, name), OUT / name)
print(*climbed.findings, OUT, sep="\n")
