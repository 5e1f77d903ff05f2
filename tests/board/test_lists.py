"""Lists of hexes and hexsides, holes, and hexes' names."""

import re
from itertools import product

import openpyxl
import pytest

from tests.board.maps import around, listed, mistakes, named, read, sides, terrain
from wargame_stats.board.names import letter_number, letters_of
from wargame_stats.errors import InputError

HEXES = """hex,terrain,name,setup,origin
0102,clear,,red,scan
0103,woods,Alder,red,scan
0201,clear,,,
0203,Deep Snow,,,
0301,clear,Birch,,
0302,clear,Birch,blue,
0303,woods,Birch,,
"""
HEXSIDES = (
    "hex,neighbour,feature,origin\n0102,0201,river,scan\n0102,0201,rail_bridge,\n0201,0102,rail,\n0302,0303,Road,\n"
)
LISTS = {"hexes.csv": HEXES, "hexsides.csv": HEXSIDES, "zones.csv": "hex,zone\n0201,far_bank\n0301,far_bank\n"}
DRAWN = "[terrain]\n1 - . .\n2 . - .\n3 w d w\n"
SECTIONS = "[river]\n0102/0201\n[rail bridge Old]\n0102/0201\n[rail Main line]\n0102 0201\n[road]\n0302 0303\n"
TERRAIN = dict.fromkeys(("0102", "0201", "0301", "0302"), "clear") | {"0103": "woods", "0303": "woods"}


def is_the_map(hex_map):
    assert terrain(hex_map) == TERRAIN | {"0203": "deep-snow"}
    assert {kind: sides(hex_map, kind) for kind in hex_map.kinds} == {
        **{kind: {"0102/0201"} for kind in ("river", "rail-bridge", "rail")},
        "road": {"0302/0303"},
        "stream": set(),
    }
    return all(each.sum() in (0, 2) for each in hex_map.hexsides.values())


@pytest.mark.parametrize(
    ("files", "grid"),
    [
        (LISTS, {}),
        ({"hexes.csv": re.sub(r"\b0", "", HEXES).replace(",", ";"), "sides.txt": HEXSIDES.replace(",", "\t")}, {}),
        ({"hexes.txt": "My map\n\n" + HEXES.replace(",", "\t").upper(), "more.txt": SECTIONS}, {}),
        ({"map.txt": DRAWN + SECTIONS}, {}),
        ({"map.txt": DRAWN, "hexsides.csv": HEXSIDES}, {}),
        ({"map.csv": "-,.,.\n.,-,.\nw,d,w\n", "hexsides.csv": HEXSIDES}, {}),
        ({"map.csv": "hex,1,2,3\n1,,.,.\n2,.,,.\n3,w,d,w\n", "more.txt": SECTIONS}, {"blank": "off map"}),
    ],
)
def test_every_form_gives_the_same_map(tmp_path, files, grid):
    assert is_the_map(read(tmp_path, files, **grid))


def test_a_workbook_may_hold_all_the_lists(tmp_path):
    book = openpyxl.Workbook()
    for name in reversed(LISTS):
        sheet = book.create_sheet(name.removesuffix(".csv").title())
        for line in LISTS[name].splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(tmp_path / "all.xlsx")
    hex_map = read(tmp_path, {"all.xlsx": None}, is_features=True)
    assert is_the_map(hex_map)
    assert named(hex_map, hex_map.named["far-bank"]) == "0201 0301"


def test_places_areas_and_ragged_edges(tmp_path):
    hex_map = read(tmp_path, LISTS)
    assert {name: named(hex_map, hexes) for name, hexes in hex_map.named.items()} == {
        "north-edge": "0102 0201 0301",
        "south-edge": "0103 0203 0303",
        "east-edge": "0301 0302 0303",
        "west-edge": "0102 0103 0201",
        "alder": "0103",
        "birch": "0301 0302 0303",
        "red-setup": "0102 0103",
        "blue-setup": "0302",
        "far-bank": "0201 0301",
    }
    assert {named(hex_map, [here]): name for here, name in hex_map.places.items()} == {"0103": "Alder", "0302": "Birch"}


def test_an_edge_ends_where_the_outline_falls_back_sharply(tmp_path):
    rows = ["..------", "...-----", ".......-", "........", "......--"]
    hex_map = read(tmp_path, {"map.txt": "[terrain]\n" + "\n".join(f"{n} {row}" for n, row in enumerate(rows, 1))})
    assert named(hex_map, hex_map.named["east-edge"]) == "0605 0703 0804"
    assert named(hex_map, hex_map.named["north-edge"]) == "0101 0201 0302 0403 0503 0603 0703 0804"


def test_a_hole_touches_nothing_and_cannot_be_named(tmp_path):
    hex_map = read(tmp_path, LISTS)
    grid = hex_map.grid
    assert around(hex_map, "0201") == "0102 0301 0302"
    assert (grid.neighbours[~hex_map.present] == -1).all()
    assert named(hex_map, grid.indexes("0201..0203 0101..0301", "")) == "0201 0203 0301"
    for text in ("0202", "0101..0101"):
        with pytest.raises(InputError, match="off the map"):
            grid.indexes(text, "")


def test_a_terrain_keeps_the_letter_of_a_hole(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.board.maps.TERRAIN", {"clear": "-"})
    assert terrain(read(tmp_path, {"map.txt": "[terrain]\n1 - off-map -"})) == {"0101": "clear", "0301": "clear"}


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("hexes.csv", "0103,woods", "0103,wods", r"hexes.csv, line 3: 'wods' is unknown. Did you mean 'woods'"),
        ("hexes.csv", "0103,woods", "0103,", "hexes.csv, line 3: has no terrain"),
        ("hexes.csv", "0203,", "0201,", "hexes.csv, line 5: gives the same hex as line 4"),
        ("hexes.csv", "0203,", "02O3,", "hexes.csv, line 5: '02O3' is not a hex number"),
        ("hexes.csv", "0203,", "20203,", "hexes.csv, line 5: with this hex the map has 202 columns"),
        ("hexes.csv", "terrain", "terain", "hexes.csv, line 1: has no column named terrain. Is 'terain' meant"),
        ("hexes.csv", "hex,", "hexx,", "hexes.csv, line 1: has no column named hex"),
        ("hexsides.csv", "Road", "path", r"hexsides.csv, line 5: .*'path'.*\[hexsides.path\].*\[routes.path\]"),
        ("hexsides.csv", "0302,0303", "0301,0303", "hexsides.csv, line 5: 0301 and 0303 do not touch"),
        ("hexsides.csv", "0302,0303", "0302,0202", "hexsides.csv, line 5: hex 0202 is off the map"),
        ("hexsides.csv", "0303,Road", "0303,", "hexsides.csv, line 5: has no feature"),
        ("hexsides.csv", "neighbour", "neigbour", "hexsides.csv, line 1: has no column named neighbour"),
        ("zones.csv", "zone", "region", "zones.csv, line 1: is no list of features"),
        ("zones.csv", "0301", "0401", "zones.csv, line 3: hex 0401 is off the map"),
    ],
)
def test_a_slip_is_told_by_file_and_line(tmp_path, name, old, new, told):
    (message,) = mistakes(tmp_path, LISTS | {name: LISTS[name].replace(old, new, 1)})
    assert re.match(told, message)


SPREADSHEET, DOUBLED = ["Y", "Z", "AA", "AB", "AC"], ["Y", "Z", "AA", "BB", "CC"]


@pytest.mark.parametrize("columns", [SPREADSHEET, DOUBLED])
@pytest.mark.parametrize("is_drawn", [False, True])
def test_lettered_names(tmp_path, columns, is_drawn):
    files = {"hexes.csv": listed(f"{column}{row}" for column in columns for row in (11, 12, 13))}
    if is_drawn:
        files = {"map.csv": "\n".join(["," + ",".join(columns), *(f"{row},.,.,.,.,." for row in (11, 12, 13))])}
    hex_map, beyond = read(tmp_path, files, names="G25" if is_drawn else None), columns[3]
    assert around(hex_map, "aa12") == f"AA11 AA13 {beyond}11 {beyond}12 Z11 Z12"  # an odd column sits higher
    assert hex_map.grid.index("2812", "") == hex_map.grid.index(f"{beyond}-12", "")


def test_letters_count_both_ways():
    assert [letters_of(each) for each in (1, 26, 27, 52, 53, 200)] == ["A", "Z", "AA", "AZ", "BA", "GR"]
    assert [letters_of(each, True) for each in (26, 28, 52, 53)] == ["Z", "BB", "ZZ", "AAA"]
    assert all(letter_number(letters_of(n, way), way) == n for n, way in product(range(1, 201), (False, True)))


def test_a_lettered_map_prints_numbers_unless_it_is_told_otherwise(tmp_path):
    files = {"map.txt": "[terrain]\nA . w\nB . .\n"}
    assert [terrain(read(tmp_path, files, names=each)) for each in (None, "c7")] == [
        {"0101": "clear", "0201": "woods", "0102": "clear", "0202": "clear"},
        {"A1": "clear", "A2": "woods", "B1": "clear", "B2": "clear"},
    ]


def test_dotted_names_as_a_spreadsheet_saves_them(tmp_path):
    names = [str(float(f"{column}.{row:02}")) for column in (1, 2) for row in range(1, 13)]
    hex_map = read(tmp_path, {"hexes.csv": listed(names), "more.txt": "[places]\n1.05: Ash\n[road]\n1.05-1.06"})
    assert around(hex_map, "1.10") == "1.09 1.11 2.09 2.10"
    assert named(hex_map, hex_map.grid.indexes("1.09..1.11 2.5", "")) == "1.09 1.10 1.11 2.05"
    assert (named(hex_map, hex_map.named["ash"]), sides(hex_map, "road")) == ("1.05", {"1.05/1.06"})
    with pytest.raises(InputError, match=r"could be 1\.01 or 1\.10"):
        hex_map.grid.index("1.1", "")


@pytest.mark.parametrize(
    ("names", "beside"), [("1.1 1.11 1.12", "1.10 1.12"), ("1.1 1.10 1.11", "1.10"), ("1.9 1.10 1.11", "1.10")]
)
def test_a_list_shows_whether_its_dotted_names_lost_a_zero(tmp_path, names, beside):
    assert around(read(tmp_path, {"hexes.csv": listed(names.split())}), "1.11") == beside


@pytest.mark.parametrize(
    ("hexes", "slant", "first_row", "beside"),
    [
        ("rows", "rising", "top", "A1 A2 B1 B3 C2 C3"),  # C2 is below B2 on its left, so C3 is on its right
        ("rows", "falling", "top", "A2 A3 B1 B3 C1 C2"),
        ("rows", "rising", "bottom", "A2 A3 B1 B3 C1 C2"),
        ("columns", "rising", "top", "A1 A2 B1 B3 C2 C3"),  # C2 is right of B2 and higher, so C3 is lower
        ("columns", "falling", "top", "A2 A3 B1 B3 C1 C2"),
        ("columns", "falling", "bottom", "A1 A2 B1 B3 C2 C3"),
    ],
)
def test_numbers_that_run_diagonally(tmp_path, hexes, slant, first_row, beside):
    files = {"hexes.csv": listed(map("".join, product("ABCD", "1234")))}
    numbers = "row-column" if hexes == "rows" else "column-row"
    hex_map = read(tmp_path, files, hexes=hexes, numbers=numbers, slant=slant, first_row=first_row)
    assert around(hex_map, "B2") == beside
    assert around(hex_map, "C2") == beside.translate(str.maketrans("ABC", "BCD"))


def test_printed_names(tmp_path):
    files = {"hexes.csv": "hex,terrain,printed\n0101,clear,A7\n0102,clear,B7\n0202,woods,B8\n"}
    assert around(read(tmp_path, files), "B7") == "0101 0202"
    assert around(read(tmp_path, files, names="printed"), "0102") == "A7 B8"
    files["hexes.csv"] += "0203,clear,B8\n"
    assert "line 5: another hex is named B8" in mistakes(tmp_path, files, names="printed")[0]


def test_a_column_and_a_row_say_where_a_hex_lies(tmp_path):
    own = "hex,column,row,terrain\n1701,1,1,clear\n1702,1,2,clear\n1802,2,2,woods\n"
    assert around(read(tmp_path, {"hexes.csv": own}), "1802") == "1702"
    unnamed = re.sub(r"(?m)^\w+,", "", own)
    assert around(read(tmp_path, {"hexes.csv": unnamed}), "0202") == "0102"
    slip = own.replace("170", "010").replace("1802,2,2", "0202,2,3")
    assert mistakes(tmp_path, {"hexes.csv": slip}) == [
        "hexes.csv, line 4: hex 0202 is not in column 2 and row 3. Mend either."
    ]


@pytest.mark.parametrize(
    ("columns", "rows", "form"), [(120, 4, "{:02}{:02}"), (12, 120, "{:02}{:03}"), (101, 101, "{:03}{:03}")]
)
def test_long_numbers_are_parted_rightly(tmp_path, columns, rows, form):
    names = [form.format(column + 1, row + 1) for column in range(columns) for row in range(rows)]
    hex_map = read(tmp_path, {"hexes.csv": listed(name.lstrip("0") for name in names)})
    assert (list(terrain(hex_map)), len(hex_map.grid)) == (names, len(names))


def test_names_that_cannot_serve_are_refused(tmp_path):
    tall = "[terrain]\n" + "".join(f"{row} . .\n" for row in range(1, 121))
    assert "too few digits" in mistakes(tmp_path, {"map.txt": tall}, names="0705")[0]
    from_zero = {"map.txt": "[terrain]\n0 . .\n1 . .\n"}
    assert "Count letters from 1" in mistakes(tmp_path, from_zero, names="A1", numbers="row-column")[0]
    assert "is for a list of hexes" in mistakes(tmp_path, from_zero, slant="rising")[0]
