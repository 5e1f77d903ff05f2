"""The text map. docs/scenarios.md gives the format."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, Grid, Layout, opposite
from wargame_stats.board.terrain_rows import laid_out, rows_out_of_order, sheet_rows, text_rows
from wargame_stats.diagnostics import Diagnostic
from wargame_stats.errors import InputError, Mistakes, look_up, spelled
from wargame_stats.files import read_text
from wargame_stats.jit.rules import Array
from wargame_stats.sources import Source, read_range, read_source

WATER = "water"
EDGES = ("north", "south", "east", "west")
MAX_NAMED = 200_000
"""The hexes of all areas together."""
_HEAD = re.compile(r"\[\s*([\w-]+)\s*([^\]]*?)\s*\]\s*(\w*)\s*(.*)")


class Section(NamedTuple):
    place: str
    kind: str
    name: str
    source: Source | None
    lines: list[tuple[str, str]]
    """Each line's place and text."""


class Named(NamedTuple):
    """A name as the map gives it."""

    place: str
    name: str
    hex: int | None
    """None for an area."""


class Kind(NamedTuple):
    """Of hexside, or of route."""

    is_route: bool
    colour: str | None = None


KINDS = {"river": Kind(False), "access": Kind(False), "autobahn": Kind(True), "road": Kind(True)}
"""Those of the built-in games."""


@dataclass
class HexMap:
    grid: Grid
    terrain: Array
    """Each hex's terrain, by name."""
    kinds: dict[str, Kind]
    hexsides: dict[str, Array]
    """For each kind, whether it lies on or crosses each side of each hex."""
    areas: dict[str, list[int]] = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    names: list[Named] = field(default_factory=list)
    """Each line of a place, and each section of an area."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    unmarked: int = 0
    """The sections that name no source."""
    in_areas: int = 0
    """The hexes that they list, all told."""

    def marks(self, usual: Source = Source.ASSUMED) -> Counter[Source]:
        return Counter(self.sources + [usual] * self.unmarked)

    def _sides(self, kind: str) -> Array:
        return self.hexsides[kind] if kind in self.hexsides else np.zeros((len(self.grid), SIDES), bool)

    @property
    def rivers(self) -> Array:
        return self._sides("river")

    @property
    def roads(self) -> Array:
        return self._sides("road")

    @property
    def autobahns(self) -> Array:
        return self._sides("autobahn")

    @property
    def access(self) -> Array:
        """Hexsides that a minor road crosses."""
        return self._sides("access")

    @property
    def present(self) -> Array:
        """Whether each hex is on the map. One that is not has the terrain ""."""
        return np.asarray(self.terrain != "")

    @property
    def land(self) -> Array:
        return np.asarray(self.terrain != WATER)

    @cached_property
    def named(self) -> dict[str, list[int]]:
        """The hexes of each edge, place and area."""
        rows, columns = self.grid.printed
        north = rows if self.grid.layout.northward else -rows
        named: dict[str, list[int]] = {
            f"{edge}-edge": np.flatnonzero(along == along.max()).tolist()
            for edge, along in zip(EDGES, (north, -north, columns, -columns), strict=True)
        }
        for _, name, here in self.names:
            if here is not None:
                named.setdefault(spelled(name), []).append(here)
        return named | self.areas

    def area(self, name: str, place: str) -> Array:
        """Whether each hex lies in the named area."""
        if not self.areas:
            raise InputError(f"{place}: the map has no areas. Add the section [area {name}] to it.")
        return np.isin(np.arange(len(self.grid)), look_up(place, name, self.areas))


def read_map(
    path: Path | None,
    letters: Mapping[str, str],
    mistakes: Mistakes,
    unused: Collection[str] = (),
    layout: Layout | None = None,
    sheet: Path | None = None,
    kinds: Mapping[str, Kind] = KINDS,
) -> HexMap:
    """Read a map whose terrain is written in these `letters`, and refuse the sections that a game has no rule for.

    With a `layout`, the line that stands first is the map's top. With a `sheet`, that holds the terrain.
    """
    sections = list(_sections(path, mistakes)) if path else []
    drawn = [section for section in sections if section.kind == "terrain"]
    if sheet and drawn:
        raise InputError(f"{drawn[0].place}: gives the terrain, and so does {sheet.name}. Keep one.")
    if not sheet and (len(drawn) != 1 or not drawn[0].lines):
        raise InputError(f"{path}: has {len(drawn)} [terrain] sections. Give one, with a line for each row.")
    rows = sheet_rows(sheet, letters) if sheet else text_rows(drawn[0].lines, letters)
    grid, terrain = laid_out(rows, letters, layout, mistakes)
    hex_map = HexMap(grid, terrain, dict(kinds), {name: np.zeros((len(grid), SIDES), bool) for name in kinds})
    hex_map.diagnostics += rows_out_of_order(rows) if layout else ()
    readers: dict[str, Callable[[HexMap, Section, Mistakes], None] | None] = {
        "terrain": None,
        **{
            name: partial(_chains if kinds[name].is_route else _hexsides, each)
            for name, each in hex_map.hexsides.items()
        },
        "area": _area,
        "places": _places,
    }
    readers = {kind: read for kind, read in readers.items() if kind not in unused}
    for section in sections:
        with mistakes.noted():
            if read := look_up(section.place, section.kind, readers):
                read(hex_map, section, mistakes)
        hex_map.sources += [section.source] if section.source else []
        hex_map.unmarked += section.source is None
    return hex_map


def _sections(path: Path, mistakes: Mistakes) -> Iterator[Section]:
    section = None
    for number, line in enumerate(read_text(path).split("\n"), 1):
        place, text = f"{path}, line {number}", line.partition("#")[0].strip()
        if head := _HEAD.fullmatch(text):
            kind, name, mark, plausible = head.groups()
            source = None
            with mistakes.noted():
                read_range(plausible, place)
                source = read_source(mark, place) if mark else None
            section = Section(place, kind.lower(), name, source, [])
            yield section
        elif text and section is None:
            mistakes.append(f"{place}: stands before any section. Begin with [terrain], or start the line with #.")
        elif text and section is not None:
            section.lines.append((place, text))


def _join(grid: Grid, hexsides: Array, here: int, there: int, place: str) -> None:
    side = grid.side(here, there, place)
    hexsides[here, side] = hexsides[there, opposite(side)] = True


def _words(section: Section) -> Iterator[tuple[str, str]]:
    return (
        (place, word)
        for place, text in section.lines
        for word in re.sub(r"\s*/\s*", "/", re.sub("[,;]", " ", text)).split()
    )


def _hexsides(hexsides: Array, hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    grid = hex_map.grid
    for place, pair in _words(section):
        with mistakes.noted():
            if pair.count("/") != 1:
                raise InputError(f"{place}: '{pair}' is not a hexside. Give the hexes on its two banks: 2541/2441.")
            here, there = (grid.index(number, place) for number in pair.split("/"))
            _join(grid, hexsides, here, there, place)


def _chains(hexsides: Array, hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    """A line goes on with the chain above if it begins beside that one's end. A `;` ends a chain anywhere."""
    grid, here = hex_map.grid, None
    joins: list[tuple[str, int, int]] = []  # each line's place, the end of the line above, and its own start
    for place, text in section.lines:
        for at, word in enumerate(re.findall(r";|[A-Za-z]+-\d+|[^\s,;>\u2013\u2192-]+", text)):
            last, here = here, None
            with mistakes.noted():
                here = None if word == ";" else grid.index(word, place)
                if here is None:
                    continue
                if hex_map.terrain[here] == WATER:
                    raise InputError(f"{place}: hex {grid.number(here)} is water. Take the road around it.")
                if last is not None and at == 0:
                    joins.append((place, last, here))
                elif last is not None:
                    _join(grid, hexsides, last, here, place)
    has_several = any(here not in (last, *grid.neighbours[last]) for _, last, here in joins)
    for place, last, here in joins:
        ends = f"it begins at {grid.number(here)}, and the line above ends at {grid.number(last)}"
        key = f"map.{section.kind}.{grid.number(here)}"
        if here in grid.neighbours[last]:
            if has_several and not hexsides[last, grid.side(last, here, place)]:
                fix = f"Begin it with {grid.number(last)} if they are one, or with a ; if they are two."
                hex_map.diagnostics.append(Diagnostic(key, f"{place}: {ends}, so they are joined. {fix}"))
            _join(grid, hexsides, last, here, place)
        elif hexsides[here].sum() <= 1 >= hexsides[last].sum() and _one_between(grid, last, here):
            fix = "Add the hex between if they are one, or begin it with a ; if they are two."
            hex_map.diagnostics.append(Diagnostic(key, f"{place}: {ends}, so they are not joined. {fix}"))


def _one_between(grid: Grid, here: int, there: int) -> bool:
    return here != there and bool(set(grid.neighbours[here]) & set(grid.neighbours[there]) - {OFF_MAP})


def _area(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    hexes = hex_map.areas.setdefault(spelled(section.name), [])
    hex_map.names.append(Named(section.place, section.name, None))
    for place, text in section.lines:
        with mistakes.noted():
            more = hex_map.grid.indexes(text, place) if hex_map.in_areas <= MAX_NAMED else []
            hexes += more
            hex_map.in_areas += len(more)
            if more and hex_map.in_areas > MAX_NAMED:
                raise InputError(f"{place}: the areas together pass the limit of {MAX_NAMED:,} hexes. Give fewer.")


def _places(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    for place, text in section.lines:
        number, *words = re.sub(r"^(\w+)\s*[,;:=]", r"\1 ", text).split()
        with mistakes.noted():
            here, name = hex_map.grid.index(number, place), " ".join(words)
            hex_map.places[here] = name
            hex_map.names.append(Named(place, name, here))
