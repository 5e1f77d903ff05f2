"""How far the verdict on The Battle for Fulda depends on who plays. It takes 5 to 10 minutes on two cores."""

from pathlib import Path

import wargame_stats

OUT = Path(__file__).parents[1] / "reports" / "fulda-ladder"

climbed = wargame_stats.ladder("battle-for-fulda", 300, expert_games=50, budget=50, seed=1, out=OUT, overwrite=True)
(OUT / "ladder.csv").unlink()
print(*climbed.findings, OUT, sep="\n")
