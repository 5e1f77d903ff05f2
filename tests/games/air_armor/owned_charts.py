"""Made-up charts, unlike the stand-in and each other, typed into the files that an owner is given."""

import re

import wargame_stats


def cover(*rows):
    terrains, kinds = ("light_woods", "heavy_woods", "town", "city"), ("mech", "motorized", "leg", "engineer")
    return {terrain: dict(zip(kinds, row, strict=True)) for terrain, row in zip(terrains, rows, strict=True)}


def modifiers(*values):
    return dict(zip(("nato_hasty_attack", "close_terrain", "nato_in_town", "out_of_command"), values, strict=True))


RISING = {
    "combat": [-3, -3, -2, 0, 0, 1, 2, 2, 2, 3],
    **cover((2, 3, 4, 1), (4, 2, 5, 1), (5, 4, 2, 1), (3, 6, 7, 1)),
    "guns_doubled": 0,
    "mines": 1,
    "jamming": {"no_reaction": (6, 99), "one_gun": (3, 6), "no_fire_call": (7, 99)},
    "jamming_modifiers": modifiers(-1, -2, -3, 4),
    "anti_aircraft": (10, 12),
}
FALLING = {
    "combat": [3, 1, 1, 1, 0, -1, -1, -2, -3, -3],
    **cover((2, 2, 3, 2), (2, 3, 3, 2), (4, 5, 6, 3), (6, 5, 8, 4)),
    "guns_doubled": 1,
    "mines": 2,
    "jamming": {"no_reaction": (4, 7), "one_gun": (5, 99), "no_fire_call": (9, 99)},
    "jamming_modifiers": modifiers(-3, -1, -2, 1),
    "anti_aircraft": (8, 11),
}
EVERY_MODIFIER = RISING | {
    "combat": [-3, -2, -1, 0, 1, 2, 3, 3, 3, 3],
    **cover((2, 2, 2, 1), (2, 2, 2, 1), (2, 2, 2, 1), (2, 2, 2, 1)),
    "guns_doubled": 1,
    "anti_aircraft": (10, 11),
}
DUG_IN = EVERY_MODIFIER | cover((2, 9, 9, 1), (9, 9, 9, 1), (9, 9, 9, 1), (9, 9, 9, 1))

# What only the other mechanics read.
OTHERS = {
    "flak_sixths": {"air": '{ "0" = 5, "1" = 4, "2" = 1 }', "helicopter": '{ "0" = 9, "1" = 4, "2" = 2 }'},
    "reconnaissance": {
        terrain: f'{{ "1" = "{need}+", "2-3" = "{need + 1}+", "4+" = "{need + 3}+" }}'
        for terrain, need in {"clear": 2, "light_woods": 3, "heavy_woods": 6, "town": 5, "city": 7, "empty": 4}.items()
    },
    "counter_battery": {
        kind: f'{{ "0-5" = "{need}+", "6-15" = "{need + 2}+", "16+" = "never" }}'
        for need, kind in enumerate(
            [f"{army}_{gun}" for army in ("us", "other") for gun in ("towed", "self_propelled", "rocket")], 2
        )
    },
    "demolition": {"set_road": '"4+"', "set_autobahn": '"7+"', "engineer_road": '"3+"', "engineer_autobahn": '"6+"'},
    "bridge_factor": {"military": 3, "road": 5, "autobahn": 8},
    "bridge_halvings": {"artillery": 2, "low_air": 1, "high_air": 0},
}


def sections(chart):
    either, both = chart["anti_aircraft"]
    rolls = {key: f'"{low}+"' if high == 99 else f'"{low}-{high}"' for key, (low, high) in chart["jamming"].items()}
    return OTHERS | {
        **{name: chart[name] for name in ("light_woods", "heavy_woods", "town", "city", "jamming_modifiers")},
        "overrun": {"artillery_doubled": chart["guns_doubled"]},
        "mines": {"lost": f'"{chart["mines"]} or less"'},
        "jamming": rolls,
        "anti_aircraft": {"check_or_abort": f'"{either}-{both - 1}"', "check_and_abort": f'"{both}+"'},
    }


def type_in(folder, chart):
    wargame_stats.new_charts(folder, "air-armor")
    values, section, lines = sections(chart), None, []
    for line in (folder / "charts.toml").read_text("utf-8").splitlines():
        if heading := re.match(r"\[(\w+)\]", line):
            section = heading[1]
        key = line.partition(" = ")[0]
        lines.append(f"{key} = {values[section][key]}" if key in values.get(section, ()) else line)
    (folder / "charts.toml").write_text("\n".join(lines), "utf-8")
    table = (folder / "combat.csv").read_text("utf-8")
    for modifier in chart["combat"]:
        table = table.replace("?", f"{modifier:+}", 1)
    (folder / "combat.csv").write_text(table, "utf-8")
    return str(folder)
