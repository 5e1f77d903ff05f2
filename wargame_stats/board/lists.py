"""Maps as lists: a row for each hex, or for each feature of a hexside. docs/maps.md gives the columns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from wargame_stats.board.mapfile import HexMap
from wargame_stats.board.names import NAME
from wargame_stats.errors import InputError, Mistakes, spelled
from wargame_stats.files import read_text
from wargame_stats.sheets.records import Columns, Record, read_records
from wargame_stats.sheets.rows import Row, Sheet
from wargame_stats.sheets.splitting import read_sheets
from wargame_stats.sheets.workbooks import is_workbook

PLACES, AREAS = ("name", "city"), ("area", "zone", "setup")
HEXSIDE = ("hex", "neighbour", "feature")
_ALIASES = {"neighbor": "neighbour", "col": "column", "set_up": "setup"}
_LISTS = (".csv", ".tsv", ".xlsx", ".xlsm")
_NO_LIST = "is no list of features. Head its columns hex, neighbour and feature; or hex and area."
_LOOKED_AT = 30
"""The rows among which a header is sought."""


def _columns(*known: str, keys: Sequence[str] = ("hex",)) -> Columns:
    return Columns(known, _ALIASES, keys, allows_others=True, is_key=lambda text: bool(NAME.fullmatch(text)))


_HEXES = _columns("hex", "terrain", "column", "row", "printed", *PLACES, *AREAS, keys=("hex", "column"))
_HEXSIDES, _NAMES = _columns(*HEXSIDE), _columns("hex", *PLACES, *AREAS)


class Heading(NamedTuple):
    """The header of a list."""

    place: str
    sheet: str
    names: list[str]

    def require(self, *needed: str) -> None:
        """Refuse a list that lacks one of these columns."""
        for name in (name for name in needed if name not in self.names):
            nearest = get_close_matches(name, set(self.names) - set(needed), 1)
            fix = f"Is '{nearest[0]}' meant?" if nearest else f"Give it the columns {', '.join(needed)}."
            raise InputError(f"{self.place}: has no column named {name}. {fix}")


def terrain_heading(path: Path) -> Heading | None:
    """That of the list of hexes in a map's file, or none if the map is drawn."""
    sheets = [] if _is_text_map(path) else list(read_sheets(path))
    found = _headings(path, [sheet for sheet in sheets if spelled(sheet.name) == "map"] or sheets)
    return next(iter([each for each in found if "terrain" in each.names] or found), None)


def feature_headings(path: Path, is_the_map: bool) -> list[Heading]:
    """Those of the lists in a file of features, or none if it is a text map."""
    if _is_text_map(path):
        return []
    sheets = list(read_sheets(path))
    found = [each for each in _headings(path, sheets) if not (is_the_map and "terrain" in each.names)]
    if not found and path.suffix.lower() in _LISTS:
        raise InputError(f"{path}: {_NO_LIST}")
    return found


def _is_text_map(path: Path) -> bool:
    return not is_workbook(path) and bool(re.match(r"(\s|#.*\n)*+\[", read_text(path)))


def _headings(path: Path, sheets: Iterable[Sheet]) -> list[Heading]:
    """One at most for each sheet of a workbook, or for all the ways to split a text."""
    found: dict[str, Heading] = {}
    for sheet in sheets:
        rows = [row for row in sheet.rows[:_LOOKED_AT] if not row.is_comment]
        if header := max(
            (row for row, below in pairwise([*rows, *rows[-1:]]) if _is_header(row, below)), key=_merit, default=None
        ):
            found.setdefault(
                sheet.name, Heading(f"{path}, line {header.line}", spelled(sheet.name), _HEXES.names(header))
            )
    return list(found.values())


def _merit(row: Row) -> int:
    return len({*_HEXES.names(row)} & {*_HEXES.known, *HEXSIDE})


def _is_header(row: Row, below: Row) -> bool:
    """Even with a name misspelt; but not the title of a drawn map, nor the labels of its columns."""
    names = _HEXES.names(row)
    if len(row.texts) < 2 or any(map(str.isdigit, names)) or not {"hex", "terrain", "neighbour"} & {*names}:
        return False
    is_over_hexes = any(map(NAME.fullmatch, below.cells)) and min(map(len, row.texts)) > 2
    return is_over_hexes or ("hex" in names and _merit(row) > 1) or _merit(row) > 2


def _records(path: Path, heading: Heading, columns: Columns, mistakes: Mistakes) -> list[Record]:
    records: list[Record] = []
    with mistakes.noted():
        records.extend(read_records(path, columns, heading.sheet))
    return records


def hex_rows(path: Path, heading: Heading, mistakes: Mistakes) -> list[Record]:
    """Of a list that gives each hex its terrain."""
    heading.require(*(("column", "row") if {"column", "row"} <= {*heading.names} else ("hex",)), "terrain")
    records = _records(path, heading, _HEXES, mistakes)
    if not records:
        raise InputError(*mistakes, f"{heading.place}: has no hex under it. Give a row for each.")
    return records


def add_list(hex_map: HexMap, path: Path, heading: Heading, mistakes: Mistakes) -> None:
    """One of hexsides, or of hexes with their areas or names."""
    hex_map.unmarked += 1
    if {"neighbour", "feature"} & {*heading.names}:
        heading.require(*HEXSIDE)
        _add_hexsides(hex_map, _records(path, heading, _HEXSIDES, mistakes), mistakes)
        return
    if not {*PLACES, *AREAS} & {*heading.names}:
        raise InputError(f"{heading.place}: {_NO_LIST}")
    heading.require("hex")
    located = []
    for record in _records(path, heading, _NAMES, mistakes):
        with mistakes.noted():
            located.append((hex_map.grid.index(cell(record, "hex"), record.place), record))
    add_names(hex_map, located, mistakes)


def cell(record: Record, column: str) -> str:
    """One that must be filled."""
    if column not in record.cells:
        raise InputError(f"{record.place}: has no {column}. Fill that cell, or remove the row.")
    return record.cells[column]


def _items(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, re.split("[;,]", text)))


def _add_hexsides(hex_map: HexMap, records: Iterable[Record], mistakes: Mistakes) -> None:
    told: set[str] = set()
    for record in records:
        with mistakes.noted():
            here, there = (hex_map.grid.index(cell(record, each), record.place) for each in HEXSIDE[:2])
            for kind in map(spelled, _items(cell(record, "feature"))):
                if kind in hex_map.kinds:
                    hex_map.join(kind, here, there, record.place)
                elif kind not in told:
                    told.add(kind)
                    raise undeclared(record.place, kind, hex_map.kinds)


def undeclared(place: str, kind: str, known: Mapping[str, object]) -> InputError:
    """The error for a feature that is neither a hexside nor a route."""
    hint = "".join(f" Did you mean '{each}'?" for each in get_close_matches(kind, known, 1))
    return InputError(
        f"{place}: the feature '{kind}' is unknown.{hint} In scenario.toml, add [hexsides.{kind}] if it lies between "
        f"hexes, or [routes.{kind}] if it leads from one to the next."
    )


def add_names(hex_map: HexMap, located: Iterable[tuple[int, Record]], mistakes: Mistakes) -> None:
    """The places and areas that rows give to their hexes."""
    groups: dict[tuple[bool, str], dict[int, tuple[str, str]]] = defaultdict(dict)
    for here, (place, cells) in located:
        places = [(True, cells[column]) for column in PLACES if column in cells]
        areas = [
            (False, name + " setup" * (column == "setup"))
            for column in AREAS
            if column in cells
            for name in _items(cells[column])
        ]
        for is_place, name in places + areas:
            groups[is_place, spelled(name)][here] = name, place
    for (is_place, _), hexes in groups.items():
        name, place = next(iter(hexes.values()))
        with mistakes.noted():
            (hex_map.add_place if is_place else hex_map.add_to_area)(name, list(hexes), place)
