"""The balance report of Objective Hamburg, to a margin of one point, with the span over its assumed values."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import wargame_stats

OUT = Path(__file__).parents[1] / "reports" / "hamburg"

OUT.mkdir(parents=True, exist_ok=True)
with TemporaryDirectory() as folder:
    run = wargame_stats.balance("hamburg", seed=1, margin=1, sensitivity=4000, out=folder)
    for name in ("report.html", "summary.json"):
        (OUT / name).write_bytes((run.folder / name).read_bytes())
wargame_stats.replay(run, 0, OUT / "replay-0.html", overwrite=True)
checks = {
    f"random {side}": wargame_stats.balance("hamburg", 1000, seed=1, players={side: "random"}).summary["wins"]
    for side in ("pact", "nato")
}
(OUT / "against-random.json").write_text(json.dumps(checks, indent=2) + "\n", "utf-8")
print(run.verdict, OUT, sep="\n")
