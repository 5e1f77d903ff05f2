"""Edits that take a scenario's files to their limits, or just past. Each is given the files' text by name."""

import csv
import io
import re
import tomllib
from copy import deepcopy

from tests.classic_referee.files import toml
from wargame_stats.players.regular.weights import NOT_TRAINED, UNTRAINED, WEIGHTS

from .plain import changed

USUAL = [0, 0, 0, 1, 1, 2, 3, 4, 8, 9, 10, 20, 50, 98, 99, 199, 999]
WILD = [-1, -9, -50, 0.5, 1 / 12, 100, 128, 256, 1000, 9999, 32768, 2**31, 2**64, 1e300, "", "x"]
WORDS = [
    "",
    " ",
    ",",
    "0",
    "0000",
    "9999",
    "1..",
    "0101..9999",
    "nan",
    "all",
    "town",
    "drop",
    "none",
    "\u00b2",
    "a.b",
    "\0",
]
LISTS = ("units.csv", "support.csv", "counters.csv", "forces.csv")
TERRAIN_ROW = re.compile(r"^(\d\d) ((?: *\S)(?: \S)*) *$", re.MULTILINE)


def odd_number(rng):
    return rng.choice(USUAL if rng.random() < 0.8 else WILD)


def slots(tree):
    """Each table or list, with each of its keys."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from slots(value)


def in_settings(edit):
    def mutation(rng, files):
        name = "combat.toml" if "combat.toml" in files and rng.random() < 0.35 else "scenario.toml"
        tree = tomllib.loads(files[name])
        edit(rng, [(table, key) for table, key in slots(tree) if key not in ("format", "game")])
        files[name] = toml(tree)

    return mutation


@in_settings
def odd_setting(rng, found):
    for table, key in some_of(rng, [(table, key) for table, key in found if type(table[key]) in (int, float)], 2):
        table[key] = odd_number(rng)


@in_settings
def one_value_for_a_key(rng, found):
    """Such as every cost, or every retreat."""
    numbers = [(table, key) for table, key in found if type(table[key]) in (int, float)]
    for _, chosen in some_of(rng, numbers, 1):
        value = rng.choice([odd_number(rng), odd_number(rng), 1 / 12, "prohibited"])
        for table, key in numbers:
            table[key] = value if key == chosen else table[key]


@in_settings
def missing_setting(rng, found):
    table, key = rng.choice(found)
    if isinstance(table[key], dict | list) and rng.random() < 0.5:
        table[key].clear()
    else:
        del table[key]


@in_settings
def misplaced_setting(rng, found):
    """Another's value, or one of the wrong kind."""
    (table, key), (other, its) = rng.choice(found), rng.choice(found)
    table[key] = deepcopy(rng.choice([other[its], rng.choice(WORDS), rng.choice([[], {}, True, [0], {"": 0}])]))


def some_of(rng, items, most):
    return rng.sample(items, min(len(items), rng.randint(1, most)))


def in_a_list(edit):
    def mutation(rng, files):
        name = rng.choice([name for name in files if name in LISTS])
        reader = csv.DictReader(io.StringIO(files[name]))
        if rows := list(reader):
            files[name] = list_text(reader.fieldnames, edit(rng, rows))

    return mutation


def list_text(columns, rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def party(rng, rows):
    """One row, all, or all of one side, type or turn."""
    model = rng.choice(rows)
    traits = [key for key in model if key in ("side", "nationality", "type", "turn")]
    key = rng.choice([*traits, *traits, next(iter(model)), None])
    return [row for row in rows if row.get(key) == model.get(key)]


@in_a_list
def odd_cells(rng, rows):
    columns = [key for key in rows[0] if key != "place" and any(row[key].isdigit() for row in rows)]
    for column in some_of(rng, columns, 1):
        value = str(odd_number(rng))
        for row in party(rng, rows):
            row[column] = value
    return rows


@in_a_list
def copied_cells(rng, rows):
    """Such as all in one hex, or all of one type."""
    model, column = rng.choice(rows), rng.choice(list(rows[0])[1:])
    for row in party(rng, rows):
        row[column] = model[column]
    return rows


@in_a_list
def odd_word(rng, rows):
    rng.choice(rows)[rng.choice(list(rows[0]))] = rng.choice(WORDS)
    return rows


@in_a_list
def missing_rows(rng, rows):
    gone = party(rng, rows)
    return [row for row in rows if row not in gone]


def repeated_rows(rng, files):
    """Under new names, in each list that has the unit."""
    lists = {name: list(csv.DictReader(io.StringIO(files[name]))) for name in files if name in LISTS}
    names = [row.get("name") for rows in lists.values() for row in rows if "name" in row]
    chosen, copies = some_of(rng, names, 2), rng.choice([3, 8, 30, 130])
    for name, rows in lists.items():
        if rows:
            key = next(iter(rows[0]))
            more = [row | {key: f"{row[key]}+{n}"} for row in rows if row[key] in chosen for n in range(copies)]
            files[name] = list_text(list(rows[0]), rows + more)


def one_terrain(rng, files):
    """Over most of the map, or all."""
    if rows := TERRAIN_ROW.findall(files.get("map.txt", "")):
        letter, share = rng.choice(sorted({each for _, row in rows for each in row.split()})), rng.choice([0.5, 0.9, 1])
        files["map.txt"] = TERRAIN_ROW.sub(
            lambda row: " ".join([row[1], *(letter if rng.random() < share else each for each in row[2].split())]),
            files["map.txt"],
        )


def cropped_map(rng, files):
    """Every hex that the files name is moved onto what is left. Roads along a row stay, and rivers go."""
    if not (rows := TERRAIN_ROW.findall(files.get("map.txt", ""))):
        return
    size, first = rng.choice([1, 2, 2, 3, 5]), min(int(number) for number, _ in rows)
    kept = [f"{int(n) - first + 1:02} {' '.join(row.split()[:size])}" for n, row in rows if int(n) < first + size]
    areas = re.findall(r"\[(?:area|places)[^\[]*", re.sub("#.*", "", files["map.txt"]))
    files["map.txt"] = "\n".join(["[terrain]", *kept, *areas])
    for name in files.keys() & {"scenario.toml", "map.txt", *LISTS}:
        files[name] = re.sub(
            r"(?<![\w/])(?<!\d\.)(\d\d)(\d\d)(?![\w/])",
            lambda hex: f"{min(int(hex[1]), size):02}{min(int(hex[2]), size):02}",
            files[name],
        )
    if "forces.csv" in files:
        for row in range(1, size + 1):
            files["map.txt"] += f"\n[road R{row}]\n" + " ".join(f"{row:02}{n:02}" for n in range(1, size + 1))


def missing_section(rng, files):
    name = rng.choice(sorted(files.keys() & {"map.txt", "features.txt"}))
    sections = re.split(r"(?m)^(?=\[)", files[name])
    del sections[rng.randrange(len(sections))]
    files[name] = "".join(sections)


def odd_table(rng, files):
    """One result nearly everywhere; or few columns."""
    if "combat.csv" not in files:
        return changed_chart(rng, files)
    lines = [line.split(",") for line in files["combat.csv"].splitlines()]
    code, width = rng.choice(lines[-1][1:]), rng.choice([2, 3, 99, 99])
    for line in (line for line in lines if line[0].isdigit()):
        line[1:] = [code if rng.random() < 0.9 else each for each in line[1:]]
    files["combat.csv"] = "\n".join(",".join(line[:width]) for line in lines)


def changed_chart(rng, files):
    if "support.csv" in files:
        code = rng.choice(["AE", "AL", "DR", "EX", "DL", "DE"])
        files |= changed(files, *(f"chart.{odds}:1.{roll}={code}" for odds in (1, 2, 3) for roll in range(7)))


def odd_change(rng, files):
    listed = {
        "support.csv": ["units.all.strength", "units.all.turn", "support.all.markers", "terrain.clear.drm"],
        "forces.csv": ["units.all.attack", "units.all.within", "air_points.pact", "first_column", "static_units"],
        "combat.csv": ["units.all.move", "units.red.attack", "units.all.size", "units.blue.count", "supply.move"],
    }
    keys = [key for name, own in listed.items() if name in files for key in own]
    key = rng.choice([*keys, *keys, "turns", "handicap", "terrain.marsh.cost"])
    files |= changed(files, f"{key}{rng.choice(['', '', '+', '*'])}={odd_number(rng)}")


def extreme_weights(rng, files):
    share = rng.choice([0.1, 0.5, 1])
    postures = {
        name: {key: rng.choice(WEIGHTS[key].range) for key in (*posture, *NOT_TRAINED) if rng.random() < share}
        for name, posture in UNTRAINED.items()
    }
    if rng.random() < 0.1:
        postures["defend"]["caution"] = odd_number(rng)
    files["players.toml"] = toml(postures)


MUTATIONS = [
    *[odd_setting, odd_cells, copied_cells, odd_change, extreme_weights] * 2,
    *[one_value_for_a_key, missing_setting, misplaced_setting, odd_word, missing_rows, repeated_rows],
    *[one_terrain, missing_section, odd_table, cropped_map],
]
"""In the order in which they are made. Cropping comes last, since it can leave a key twice in the settings."""
