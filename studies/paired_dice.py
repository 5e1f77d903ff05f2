"""What paired dice save: how many times as many games a comparison would need on unrelated ones."""

import wargame_stats
from wargame_stats.games import load_scenario

CHANGES = [
    ("battle-for-fulda", "handicap=-10"),
    ("battle-for-fulda", "air_points.nato=10"),
    ("hamburg", "resupply=true"),
    ("tutorial", "turns=9"),
    ("tutorial", "units.Relief.turn=4"),
    ("tutorial", "units.Foot.count=5"),
]

for name, change in CHANGES:
    saving = wargame_stats.compare(
        name, games=400, changes=change, seed=1, players=dict.fromkeys(load_scenario(name).sides, "regular")
    ).set_index("measure")["saving"]
    print(
        f"| `{name} --set {change}` | {saving.iloc[0]:.1f} | {saving.get('vp', float('nan')):.1f} |".replace("nan ", "")
    )
