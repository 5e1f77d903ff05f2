"""From the packs of four published games, and our rules files in `published/`, to scenario folders.

A pack is a folder with a game's `hexes.csv`, `hexsides.csv`, `units.csv` and `combat.csv`. Those are their publishers',
so everything here that tells of a map, a counter or a table is derived from them.
"""

import shutil
from pathlib import Path

import pandas as pd

RULES = Path(__file__).with_name("published")
VEHICLES = ["armor", "recon", "mechanized", "self_propelled_artillery"]
AIRBORNE = ["parachute", "glider", "airborne_artillery"]
STACKING, ROMMELS_REACH = 3, 2
SPARE_STORES = {"axis": 5, "allied": 6}
"""With the one that it starts with, a side has counters for its limit and for three that it captures."""


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def write(frame, path):
    frame.to_csv(path, index=False, lineterminator="\n")


def moscow(pack, out):
    hexes, units = read(pack / "hexes.csv"), read(pack / "units.csv")
    cities = hexes[hexes["city"] != ""]
    owners = cities["city"].isin(["Smolensk", "Roslavl"]).map({True: "german cities", False: "soviet cities"})
    write(cities[["hex"]].assign(area=owners), out / "areas.csv")
    start = units.pop("start")
    in_line, in_pool = start.str.contains("soviet setup"), start.str.startswith("pool")
    units["place"] = units["side"].map({"german": "german setup", "soviet": ""})
    units.loc[in_line, "place"] = hexes.loc[hexes["setup"] == "soviet", "hex"].to_numpy()  # these armies are alike
    units["start_steps"] = 2 - in_line - 2 * in_pool
    units["turn"] = start.str.extract(r"from turn (\d+)")[0].fillna("0")
    return units.rename(columns={"full": "attack", "reduced": "reduced_attack"})


def waterloo(pack, out):
    return read(pack / "units.csv")


def arnhem(pack, out):
    shutil.copyfile(pack / "zones.csv", out / "zones.csv")
    table = read(pack / "combat.csv")
    table["line"] = table["line"].str.removeprefix("die ")
    table.to_csv(out / "combat.csv", index=False, header=False)
    units = read(pack / "units.csv")
    markers = units[units["type"] == "drop_zone"]
    write(pd.DataFrame({"hex": markers["place"], "area": markers["formation"] + " drop zone"}), out / "areas.csv")
    return units.drop(markers.index).assign(
        mobility=units["type"].isin(VEHICLES).map({True: "vehicle", False: "foot"}),
        drop=units["type"].isin(AIRBORNE).map({True: "yes", False: "no"}),
    )


def convoys(pack):
    """The Axis supply table, as an event for each of its periods."""
    table = read(pack / "supply.csv").set_index("die")
    for name, (heading, fates) in zip(("early", "middle", "late"), table.items(), strict=True):
        turns, rolls = heading.removeprefix("turns ").replace("-", ".."), ", ".join(fates.index[fates == "arrives"])
        yield f'\n[events.{name}]\nturns = "{turns}"\noutcomes.arrives = {{ rolls = "{rolls}" }}\n'


def afrika_korps(pack, out):
    with (out / "scenario.toml").open("a", encoding="utf-8") as settings:
        settings.writelines(convoys(pack))
    units = read(pack / "units.csv")
    stores = units[units["type"] == "supply"]
    spares = stores.assign(
        name=stores["side"].str.title() + " Stores", count=stores["side"].map(SPARE_STORES), start_steps=0, place=""
    )
    units = pd.concat([units.assign(count=1, start_steps=1), spares], ignore_index=True)
    units["size"] = (units["attack"] != "0").astype(int)
    units["command"] = units["type"].map({"leader": str(ROMMELS_REACH)})
    units["mobility"] = "wheels"
    at_start = units[(units["turn"] == "0") & (units["size"] > 0)]
    units.loc[at_start.index[at_start.groupby("place").cumcount() >= STACKING], ["turn", "formation"]] = "1", "crowded"
    return units


GAMES = {"moscow": moscow, "waterloo": waterloo, "arnhem": arnhem, "afrika-korps": afrika_korps}
"""Each writes whatever further files its game needs, and gives its list of units."""


def write_scenario(name, data, folder):
    """That of one game, from the folder of packs."""
    pack, out = data / name, folder / name
    shutil.copytree(RULES / name, out, dirs_exist_ok=True)
    for file in ("hexes.csv", "hexsides.csv", "combat.csv"):
        shutil.copyfile(pack / file, out / file)
    write(GAMES[name](pack, out), out / "units.csv")
    return out
