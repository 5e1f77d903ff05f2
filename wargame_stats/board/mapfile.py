"""A map, and its text form. docs/maps.md gives the format."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES, Grid, opposite
from wargame_stats.board.terrain_rows import MAX_PLAIN_SIZE, laid_out, text_rows
from wargame_stats.diagnostics import Diagnostic
from wargame_stats.errors import InputError, Mistakes, look_up, spelled
from wargame_stats.files import read_text
from wargame_stats.jit.rules import Array
from wargame_stats.sources import Source, read_range, read_source

WATER = "water"
EDGES = ("north", "south", "east", "west")
MAX_NAMED = 200_000
"""The hexes of all areas together."""
MAX_STEP = 3
"""An edge ends where the outline falls back by more hexes at once."""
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


KINDS = {"river": Kind(False), "access": Kind(True), "autobahn": Kind(True), "road": Kind(True)}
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

    @classmethod
    def bare(cls, grid: Grid, terrain: Array, kinds: Mapping[str, Kind]) -> "HexMap":
        """With nothing on it but terrain."""
        return cls(grid, terrain, dict(kinds), {name: np.zeros((len(grid), SIDES), bool) for name in kinds})

    def join(self, kind: str, here: int, there: int, place: str) -> None:
        """Lay a hexside between two hexes, or a route from one to the other."""
        side = self.grid.side(here, there, place)
        self.hexsides[kind][here, side] = self.hexsides[kind][there, opposite(side)] = True

    def add_to_area(self, name: str, hexes: list[int], place: str) -> None:
        """The area is made if it is new."""
        if spelled(name) not in self.areas:
            self.names.append(Named(place, name, None))
        self.areas.setdefault(spelled(name), []).extend(hexes)
        self.in_areas += len(hexes)
        if self.in_areas - len(hexes) <= MAX_NAMED < self.in_areas:
            raise InputError(f"{place}: the areas together pass the limit of {MAX_NAMED:,} hexes. Give fewer.")

    def add_place(self, name: str, hexes: list[int], place: str) -> None:
        """One of several hexes is an area, with its label in the middle."""
        at = np.column_stack(self.grid.printed)[hexes] if len(hexes) > 1 else np.zeros((1, 2))
        self.places[hexes[np.hypot(*(at - at.mean(0)).T).argmin()]] = name
        if len(hexes) > 1:
            self.add_to_area(name, hexes, place)
        else:
            self.names.append(Named(place, name, hexes[0]))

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
        return self.grid.present

    @property
    def land(self) -> Array:
        return np.asarray((self.terrain != WATER) & self.present)

    @cached_property
    def named(self) -> dict[str, list[int]]:
        """The hexes of each edge, place and area."""
        rows, columns = self.grid.printed
        north = rows if self.grid.layout.northward else -rows
        outward = (north, columns), (-north, columns), (columns, rows), (-columns, rows)
        named = {f"{edge}-edge": self._edge(*way) for edge, way in zip(EDGES, outward, strict=True)}
        for _, name, here in self.names:
            if here is not None:
                named.setdefault(spelled(name), []).append(here)
        return named | self.areas

    def _edge(self, along: Array, lines: Array) -> list[int]:
        """The last hex of each row or column, from the outermost of them as far as the outline runs on smoothly."""
        last = np.full(lines.max() + 1, along.min() - MAX_STEP - 1)
        np.maximum.at(last, lines[self.present], along[self.present])
        stretch = np.cumsum(abs(np.diff(last, prepend=last[0])) > MAX_STEP)
        is_outer = np.isin(stretch, stretch[last >= last.max() - 1])
        return np.flatnonzero(self.present & (along == last[lines]) & is_outer[lines]).tolist()

    def area(self, name: str, place: str) -> Array:
        """Whether each hex lies in the named area."""
        if not self.areas:
            raise InputError(f"{place}: the map has no areas. Add the section [area {name}] to it.")
        return np.isin(np.arange(len(self.grid)), look_up(place, name, self.areas))


def read_map(path: Path, letters: Mapping[str, str], mistakes: Mistakes, unused: Collection[str] = ()) -> HexMap:
    """Read a built-in game's map, whose terrain is in these `letters`. Refuse the sections that it has no rule for."""
    sections = list(read_sections(path, mistakes))
    rows = text_rows(terrain_lines(path, sections), letters, MAX_PLAIN_SIZE)
    kinds = {name: kind for name, kind in KINDS.items() if name not in unused}
    hex_map = HexMap.bare(*laid_out(rows, letters, None, mistakes), kinds)
    add_sections(hex_map, sections, mistakes)
    return hex_map


def terrain_lines(path: Path, sections: Sequence[Section]) -> list[tuple[str, str]]:
    """Those of the one section [terrain]."""
    drawn = [section for section in sections if section.kind == "terrain"]
    if len(drawn) != 1 or not drawn[0].lines:
        raise InputError(f"{path}: has {len(drawn)} [terrain] sections. Give one, with a line for each row.")
    return drawn[0].lines


def add_sections(hex_map: HexMap, sections: Sequence[Section], mistakes: Mistakes) -> None:
    """All but the terrain."""
    readers: dict[str, Callable[[HexMap, Section, Mistakes], None] | None] = {
        "terrain": None,
        **{name: _chains if kind.is_route else _hexsides for name, kind in hex_map.kinds.items()},
        **({"access": _hexsides} if hex_map.kinds == KINDS else {}),  # a route, but written as hexsides
        "area": _area,
        "places": _places,
    }
    for section in sections:
        heading = f"{spelled(f'{section.kind} {section.name}')}-"  # a kind's name may have several words
        kind = max((name for name in readers if heading.startswith(f"{name}-")), key=len, default=section.kind)
        kind = kind if len(kind) > len(section.kind) else spelled(section.kind)
        with mistakes.noted():
            if read := look_up(section.place, kind, readers):
                read(hex_map, section._replace(kind=kind), mistakes)
        hex_map.sources += [section.source] if section.source else []
        hex_map.unmarked += section.source is None


def read_sections(path: Path, mistakes: Mistakes) -> Iterator[Section]:
    """Of a text map."""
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


def _words(section: Section) -> Iterator[tuple[str, str]]:
    return (
        (place, word)
        for place, text in section.lines
        for word in re.sub(r"\s*/\s*", "/", re.sub("[,;]", " ", text)).split()
    )


def _hexsides(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    grid = hex_map.grid
    for place, pair in _words(section):
        with mistakes.noted():
            if pair.count("/") != 1:
                raise InputError(f"{place}: '{pair}' is not a hexside. Give the hexes on its two banks: 2541/2441.")
            here, there = (grid.index(number, place) for number in pair.split("/"))
            hex_map.join(section.kind, here, there, place)


def _chains(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    """A line goes on with the chain above if it begins beside that one's end. A `;` ends a chain anywhere."""
    grid, hexsides, here = hex_map.grid, hex_map.hexsides[section.kind], None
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
                    hex_map.join(section.kind, last, here, place)
    has_several = any(here not in (last, *grid.neighbours[last]) for _, last, here in joins)
    for place, last, here in joins:
        ends = f"it begins at {grid.number(here)}, and the line above ends at {grid.number(last)}"
        key = f"map.{section.kind}.{grid.number(here)}"
        if here in grid.neighbours[last]:
            if has_several and not hexsides[last, grid.side(last, here, place)]:
                fix = f"Begin it with {grid.number(last)} if they are one, or with a ; if they are two."
                hex_map.diagnostics.append(Diagnostic(key, f"{place}: {ends}, so they are joined. {fix}"))
            hex_map.join(section.kind, last, here, place)
        elif hexsides[here].sum() <= 1 >= hexsides[last].sum() and _one_between(grid, last, here):
            fix = "Add the hex between if they are one, or begin it with a ; if they are two."
            hex_map.diagnostics.append(Diagnostic(key, f"{place}: {ends}, so they are not joined. {fix}"))


def _one_between(grid: Grid, here: int, there: int) -> bool:
    return here != there and bool(set(grid.neighbours[here]) & set(grid.neighbours[there]) - {OFF_MAP})


def _area(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    hex_map.areas.setdefault(spelled(section.name), [])
    hex_map.names.append(Named(section.place, section.name, None))
    for place, text in section.lines:
        with mistakes.noted():
            if hex_map.in_areas <= MAX_NAMED:
                hex_map.add_to_area(section.name, hex_map.grid.indexes(text, place), place)


def _places(hex_map: HexMap, section: Section, mistakes: Mistakes) -> None:
    for place, text in section.lines:
        number, *words = re.sub(r"^([\w.-]+)\s*[,;:=]", r"\1 ", text).split()
        with mistakes.noted():
            hex_map.add_place(" ".join(words), [hex_map.grid.index(number, place)], place)
